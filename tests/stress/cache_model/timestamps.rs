//! After any sequence of edits, renames and restored timestamps, a cached build behaves as a fresh one.
//!
//! The program prints one digit from each of its files, so the model of a fresh build is to read
//! those digits. Most changes keep every size and modification time, and some keep the inode.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::time::{Duration, SystemTime};

use twinjudge::problem::Entropy;

use crate::run::TestDirectory;
use crate::{create_directory, get_report};

/// The source includes `first.h`, which includes `nested/second.h`, and the symbolic link `link.h`.
const HEADERS: [&str; 4] = ["first.h", "nested/second.h", "target-a.h", "target-b.h"];

#[derive(Clone, Copy, Debug)]
enum Change {
    /// Overwrites a file in place, and sets its modification time to what it was.
    EditInPlace(Target),
    /// Renames a new file with the same modification time over the old one.
    ReplaceByRename(Target),
    /// Overwrites a file, and gives it an earlier modification time.
    EditAndBackdate(Target),
    /// Exchanges `nested` with a directory of the same layout.
    SwapDirectories,
    RetargetLink,
    RenameSource,
    /// Restores every file to its contents before the last change, for which there may be a build.
    Revert,
}

#[derive(Clone, Copy, Debug)]
enum Target {
    Source,
    Header(&'static str),
    Symlinked,
}

struct Project {
    directory: TestDirectory,
    source_name: &'static str,
}

impl Project {
    fn new() -> Self {
        let compiler = std::env::var("CC").unwrap_or("cc".into());
        let directory = create_directory(&[("one.in", ""), ("one.out", "none"), ("log", "")]);
        let log = directory.path("log");
        directory.write(
            "cc",
            format!("case \"$*\" in *-o*) echo >> {log:?}; esac; exec {compiler} \"$@\""),
        );
        let project = Self { directory, source_name: "a.c" };
        let source = "#define SOURCE 0\n#include \"first.h\"\n#include \"link.h\"\n\
            int printf(const char *, ...);\n\
            int main(void) { printf(\"%d %d %d %d\", SOURCE, FIRST, SECOND, LINKED); }\n";
        let files = [
            ("a.c", source),
            (HEADERS[0], "#define FIRST 1\n#include \"nested/second.h\"\n"),
            (HEADERS[1], "#define SECOND 2\n"),
            (HEADERS[2], "#define LINKED 3\n"),
            (HEADERS[3], "#define LINKED 4\n"),
            ("spare/second.h", "#define SECOND 5\n"),
        ];
        for (name, contents) in files {
            project.write_file(
                name,
                contents,
                SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30),
            );
        }
        symlink(HEADERS[2], project.directory.path("link.h")).unwrap();
        project
    }

    fn write_file(&self, name: &str, contents: &str, modified: SystemTime) {
        self.directory.write(name, contents);
        File::open(self.directory.path(name)).unwrap().set_modified(modified).unwrap();
    }

    fn get_modified(&self, name: &str) -> SystemTime {
        fs::metadata(self.directory.path(name)).unwrap().modified().unwrap()
    }

    fn rename_file(&self, from: &str, to: &str) {
        fs::rename(self.directory.path(from), self.directory.path(to)).unwrap();
    }

    fn get_name(&self, target: Target) -> &'static str {
        match target {
            Target::Source => self.source_name,
            Target::Header(name) => name,
            Target::Symlinked => {
                HEADERS[2 + usize::from(
                    !fs::read_link(self.directory.path("link.h")).unwrap().ends_with(HEADERS[2]),
                )]
            }
        }
    }

    /// The contents of the files that the program reads, in the order of its output.
    fn read_files(&self) -> [String; 4] {
        TARGETS.map(|target| self.directory.read(self.get_name(target)))
    }

    fn apply_change(&mut self, change: Change, previous_files: &[String; 4]) {
        match change {
            Change::EditInPlace(target)
            | Change::ReplaceByRename(target)
            | Change::EditAndBackdate(target) => {
                let name = self.get_name(target);
                let (contents, modified) =
                    (increment_digit(&self.directory.read(name)), self.get_modified(name));
                match change {
                    Change::EditInPlace(_) => self.write_file(name, &contents, modified),
                    Change::EditAndBackdate(_) => {
                        self.write_file(name, &contents, modified - Duration::from_secs(60))
                    }
                    _ => {
                        self.write_file("new", &contents, modified);
                        self.rename_file("new", name);
                    }
                }
            }
            Change::SwapDirectories => {
                for (from, to) in [("nested", "old"), ("spare", "nested"), ("old", "spare")] {
                    self.rename_file(from, to);
                }
            }
            Change::RetargetLink => {
                let other =
                    HEADERS[2 + usize::from(self.get_name(Target::Symlinked) == HEADERS[2])];
                symlink(other, self.directory.path("new")).unwrap();
                self.rename_file("new", "link.h");
            }
            Change::RenameSource => {
                let other = if self.source_name == "a.c" { "b.c" } else { "a.c" };
                self.rename_file(self.source_name, other);
                self.source_name = other;
            }
            Change::Revert => {
                for (name, contents) in
                    TARGETS.map(|target| self.get_name(target)).iter().zip(previous_files)
                {
                    self.write_file(name, contents, self.get_modified(name));
                }
            }
        }
    }

    /// Checks the program's output against the model, and returns whether it was compiled.
    fn assert_fresh_output(&self, history: &[Change]) -> bool {
        let log_before = self.directory.read("log");
        let mut command = self
            .directory
            .command(&format!("stress {} --tests one.in --no-sanitize --json", self.source_name));
        command.env("CC", format!("sh '{}'", self.directory.path("cc").display()));
        let report = get_report(command.env("XDG_CACHE_HOME", self.directory.path("cache")));
        let expected =
            self.read_files().map(|contents| contents[find_digit(&contents)..][..1].to_owned());
        assert_eq!(
            report["actual"].as_str().map(str::trim),
            Some(&*expected.join(" ")),
            "after {history:?}"
        );
        self.directory.read("log") != log_before
    }
}

const TARGETS: [Target; 4] =
    [Target::Source, Target::Header(HEADERS[0]), Target::Header(HEADERS[1]), Target::Symlinked];

fn find_digit(contents: &str) -> usize {
    contents.find(|character: char| character.is_ascii_digit()).unwrap()
}

fn increment_digit(contents: &str) -> String {
    let (before, after) = contents.split_at(find_digit(contents));
    format!("{before}{}{}", (after.as_bytes()[0] - b'0' + 1) % 10, &after[1..])
}

/// Each seed applies every kind of change once, in its own order.
#[test]
fn a_cached_build_behaves_as_a_fresh_one() {
    for seed in 0..2 {
        let mut entropy = Entropy::new(seed);
        let mut changes = vec![
            Change::SwapDirectories,
            Change::RetargetLink,
            Change::RenameSource,
            Change::Revert,
            Change::Revert,
        ];
        changes.extend(TARGETS.into_iter().flat_map(|target| {
            [
                Change::EditInPlace(target),
                Change::ReplaceByRename(target),
                Change::EditAndBackdate(target),
            ]
        }));
        (1..changes.len()).for_each(|index| changes.swap(index, entropy.below(index + 1)));

        let mut project = Project::new();
        let mut previous_files = project.read_files();
        assert!(project.assert_fresh_output(&[]), "the first run did not call the compiler");
        for (index, &change) in changes.iter().enumerate() {
            let files = project.read_files();
            project.apply_change(change, &previous_files);
            previous_files = files;
            project.assert_fresh_output(&changes[..=index]);
            if index % 4 == 0 {
                assert!(
                    !project.assert_fresh_output(&changes[..=index]),
                    "an unchanged program was rebuilt"
                );
            }
        }
    }
}
