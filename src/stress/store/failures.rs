//! The directory of saved failures, which several problems may share.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files::{self, LARGEST_TEST_MIB};
use crate::stress::input::{InputFormat, TestInput};
use crate::stress::judge::verdict::Verdict;
use crate::stress::note::Note;

/// What a RON file records of a failure.
pub struct FailureRecord<'a> {
    pub verdict: Verdict,
    pub input: &'a [u8],
    pub expected: Option<&'a [u8]>,
    /// The offset in `expected` of the first difference, if it points at a case.
    pub difference_offset: Option<usize>,
}

impl FailureRecord<'_> {
    /// The value of the RON field `guards`.
    pub fn describe(&self) -> String {
        format!("A solution got the verdict: {}.", self.verdict)
    }
}

/// Stores a problem's failures as RON, among those of other problems.
pub trait Archive: InputFormat {
    /// The problem's name in `directory`.
    fn get_archive_name(&self, directory: &Path) -> String;

    fn serialize_failure(&self, archive_name: &str, failure: &FailureRecord) -> String;

    /// The input in a RON file, or `None` if it is another problem's.
    fn load_failure(&self, path: &Path) -> Result<Option<Vec<u8>>, String>;

    /// Whether anything tells this problem's saved inputs from those of another with the same name.
    fn is_identifiable(&self) -> bool;
}

/// The problem's inputs in `directory`, each once, whether it is stored as RON or as `.in`.
pub fn load_saved_inputs(
    problem: &impl Archive,
    directory: &Path,
    add_note: impl Fn(Note),
) -> Vec<TestInput> {
    let name = problem.get_archive_name(directory);
    let own_paths = problem.is_identifiable().then(|| list_files(&directory.join(&name)));
    let mut inputs: Vec<TestInput> = Vec::new();
    for path in list_files(directory).into_iter().chain(own_paths.unwrap_or_default()) {
        let text = match path.extension().and_then(|extension| extension.to_str()) {
            Some("ron") if problem.is_identifiable() => problem.load_failure(&path),
            Some("in") => files::read_text(&path, LARGEST_TEST_MIB)
                .map(Some)
                .map_err(|error| error.cause.to_string()),
            _ => continue,
        };
        let parse = |text: Vec<u8>| {
            problem
                .parse_input(&text)
                .map_err(|mismatch| format!("it is not valid input now, at {mismatch}"))
        };
        let ron_path = directory
            .join(format!("{name}-{}.ron", path.file_stem().unwrap_or_default().display()));
        match text.and_then(|text| text.map(parse).transpose()) {
            Ok(Some(input)) if inputs.iter().all(|known| known.get_text() != input.get_text()) => {
                inputs.push(input)
            }
            // An `.in` file in another judge's layout has been read from its RON file.
            Err(reason) if !ron_path.exists() => add_note(Note::SkippedFile { path, reason }),
            _ => {}
        }
    }
    inputs
}

/// The sorted entries of `directory`, which need not exist yet.
pub fn list_files(directory: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
