//! A manifest against a model: it is current exactly while each dependency has the same contents.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::manifest::{self, Dependencies};

const DEPENDENCY: &str = "include/lib/x.h";

/// What there is at [`DEPENDENCY`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    NoGrandparent,
    NoParent,
    ParentIsFile,
    NoFile,
    DanglingLink,
    File,
    LinkedFile,
    LinkedParent,
}

const STATES: [State; 8] = {
    use State::*;
    [NoGrandparent, NoParent, ParentIsFile, NoFile, DanglingLink, File, LinkedFile, LinkedParent]
};

/// Files are rewritten in place if `state` is already set, so that no link or directory changes.
fn set_state(root: &Path, old_state: Option<State>, state: State, contents: &str) {
    let path = root.join(DEPENDENCY);
    let (parent, target) = (path.parent().unwrap(), root.join("target/x.h"));
    if old_state != Some(state) {
        for directory in ["include", "target"].map(|name| root.join(name)) {
            if directory.exists() {
                fs::remove_dir_all(&directory).unwrap();
            }
            fs::create_dir(directory).unwrap();
        }
        match state {
            State::NoGrandparent => fs::remove_dir(root.join("include")),
            State::NoParent => Ok(()),
            State::ParentIsFile => fs::write(parent, ""),
            State::NoFile | State::File => fs::create_dir(parent),
            State::DanglingLink | State::LinkedFile => {
                fs::create_dir(parent).and_then(|()| symlink(&target, &path))
            }
            State::LinkedParent => symlink(root.join("target"), parent),
        }
        .unwrap();
    }
    if matches!(state, State::File | State::LinkedFile | State::LinkedParent) {
        fs::write(path, contents).unwrap();
    }
}

#[test]
fn a_manifest_is_current_until_a_dependency_appears_changes_or_disappears() {
    // Versions differ in size, since two writes can have the same `ctime`.
    let start_time = SystemTime::now() + Duration::from_hours(1);
    for (old_state, new_state) in STATES.into_iter().flat_map(|old| STATES.map(|new| (old, new))) {
        let root = tempfile::tempdir().unwrap();
        let [build, path, source] = ["build", DEPENDENCY, "a.c"].map(|name| root.path().join(name));
        fs::create_dir(&build).unwrap();
        fs::write(build.join("program"), "").unwrap();
        fs::write(&source, "").unwrap();
        set_state(root.path(), None, old_state, "old");
        let old_contents = fs::read(&path).ok();
        let mut dependencies = Dependencies { files: [source].into(), ..Dependencies::default() };
        match old_contents {
            Some(_) => dependencies.files.insert(path.clone()),
            None => dependencies.search_candidates.insert(path.clone()),
        };
        manifest::write(&build, &dependencies, start_time).unwrap();
        assert!(manifest::is_current(&build), "{old_state:?}");
        let recorded = manifest::read_dependencies(&build).unwrap();
        assert_eq!(
            (recorded.files, recorded.search_candidates),
            (dependencies.files, dependencies.search_candidates),
            "{old_state:?}"
        );

        set_state(root.path(), Some(old_state), new_state, "longer");
        assert_eq!(
            manifest::is_current(&build),
            fs::read(&path).ok() == old_contents,
            "{old_state:?} became {new_state:?}"
        );
    }
}
