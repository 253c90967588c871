//! The sets of problems under `benches`. `problems/README.md` describes a problem's directory.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches");

pub const MAIN_SET: &str = "problems";
pub const HARD_SET: &str = "hard-problems";
pub const HELD_OUT_SET: &str = "held-out-problems";
pub const STRUCTURED_SET: &str = "structured-problems";

pub struct Problem {
    pub name: String,
    directory: PathBuf,
}

impl Problem {
    /// Every problem of `set`, in order of name.
    pub fn list_all(set: &str) -> Vec<Self> {
        let directories =
            list_entries(&Path::new(ROOT).join(set)).into_iter().filter(|path| path.is_dir());
        directories.map(Self::from_directory).collect()
    }

    /// A problem of the main set.
    pub fn named(name: &str) -> Self {
        Self::from_directory(Path::new(ROOT).join(MAIN_SET).join(name))
    }

    fn from_directory(directory: PathBuf) -> Self {
        Self { name: directory.file_name().unwrap().display().to_string(), directory }
    }

    pub fn spec(&self) -> PathBuf {
        self.path("spec")
    }

    pub fn brute(&self) -> PathBuf {
        self.find_brute().unwrap_or_else(|| panic!("{} has no brute force", self.name))
    }

    /// Interactive and checker-only problems have none.
    pub fn find_brute(&self) -> Option<PathBuf> {
        self.find_source("brute")
    }

    pub fn right(&self) -> PathBuf {
        self.find_source("right").unwrap_or_else(|| panic!("{} has no right solution", self.name))
    }

    /// Writes the right solution with its mistake into `directory`, and returns the new file's path.
    pub fn write_wrong(&self, directory: &Path) -> PathBuf {
        let right = self.right();
        let mut source = fs::read_to_string(&right).unwrap();
        let mistake = fs::read_to_string(self.path("mistake")).unwrap();
        let mut edits = mistake.lines().skip(1);
        while let Some(line) = edits.next() {
            let old = line.strip_prefix("- ");
            let new = edits.next().and_then(|line| line.strip_prefix("+ "));
            let Some((old, new)) = old.zip(new) else {
                panic!("{}: `{line}` does not start a pair of `- ` and `+ ` lines", self.name)
            };
            assert_eq!(source.matches(old).count(), 1, "{}: `{old}` must occur once", self.name);
            source = source.replace(old, new);
        }
        let wrong = directory.join(&self.name).with_extension(right.extension().unwrap());
        fs::write(&wrong, source).unwrap();
        wrong
    }

    /// Further arguments for `stress`, with whole paths for the files that they name.
    pub fn options(&self) -> Vec<OsString> {
        let options = fs::read_to_string(self.path("options")).unwrap_or_default();
        let resolve = |word| match self.path(word) {
            file if file.is_file() => file.into(),
            _ => word.into(),
        };
        options.split_whitespace().map(resolve).collect()
    }

    /// The size of the smallest failing input known, or `None` if the bug needs a large one.
    pub fn smallest_tokens(&self) -> Option<usize> {
        fs::read_to_string(self.path("smallest.in")).ok().map(|input| tokens(&input))
    }

    fn path(&self, file: &str) -> PathBuf {
        self.directory.join(file)
    }

    /// The file with this stem, in whatever language.
    fn find_source(&self, stem: &str) -> Option<PathBuf> {
        list_entries(&self.directory)
            .into_iter()
            .find(|file| file.file_stem() == Some(stem.as_ref()))
    }
}

pub fn tokens(input: &str) -> usize {
    input.split_whitespace().count()
}

fn list_entries(directory: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(directory).unwrap_or_else(|error| panic!("{directory:?}: {error}"));
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}
