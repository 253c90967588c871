//! Saved files are whole, and never take the place of others.

use std::path::Path;
use std::{fs, thread};

use twinjudge::files::save;

fn names(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name());
    let mut names: Vec<_> = files.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_pair_moves_on_if_either_name_is_taken_and_is_saved_only_once() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.out"), "mine").unwrap();
    for _ in 0..2 {
        let path = save(folder.path(), "a", &[("in", b"1"), ("out", b"2")]).unwrap();
        assert_eq!(path, folder.path().join("a-2.in"));
    }
    assert_eq!(names(folder.path()), ["a-2.in", "a-2.out", "a.out"]);
    assert_eq!(fs::read(folder.path().join("a.out")).unwrap(), b"mine");
}

#[test]
fn concurrent_saves_each_keep_their_own_pair() {
    let folder = tempfile::tempdir().unwrap();
    let save_and_read = |input: u8, output: u8| {
        let path = save(folder.path(), "a", &[("in", &[input]), ("out", &[output])]).unwrap();
        assert_eq!(fs::read(&path).unwrap(), [input]);
        assert_eq!(fs::read(path.with_extension("out")).unwrap(), [output]);
    };
    thread::scope(|scope| {
        for thread in 0..8 {
            scope.spawn(move || (0..20).for_each(|input| save_and_read(input, thread % 4)));
        }
    });
    assert_eq!(names(folder.path()).len(), 2 * 20 * 4);
}

#[test]
fn half_a_pair_is_not_left() {
    let folder = tempfile::tempdir().unwrap();
    let too_long = "x".repeat(300);
    save(folder.path(), "a", &[("in", b"1"), (&too_long, b"2")]).unwrap_err();
    assert_eq!(names(folder.path()), [""; 0]);
}

#[test]
fn a_saved_file_has_ordinary_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let ordinary = fs::File::create(folder.path().join("ordinary")).unwrap();
    let saved = save(folder.path(), "a", &[("in", b"1")]).unwrap();
    assert_eq!(saved.metadata().unwrap().permissions(), ordinary.metadata().unwrap().permissions());
}
