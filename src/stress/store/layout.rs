//! Finds tests in the layouts of the usual contest tools.
//!
//! | Tool | Input | Expected output |
//! |---|---|---|
//! | oj, Kattis | `NAME.in` | `NAME.ans`, or else `NAME.out` |
//! | Library Checker | `in/NAME.in` | `out/NAME.out` |
//! | Polygon | `01` | `01.a` |
//! | atcoder-tools | `in_1.txt` | `out_1.txt` |
//! | competitest.nvim | `STEM_input0.txt` | `STEM_output0.txt` |
//! | cpbooster | `STEM.in1` | `STEM.ans1` |
//! | cph | `.cph/.FILE_HASH.prob` | in the same file |

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use walkdir::{DirEntry, WalkDir};

use crate::files::{self, LARGEST_TEST_MIB};

/// About 12 days, or a pebibyte.
const MAX_CPH_LIMIT: f64 = 1e9;

/// Kattis packages keep these for testing validators. The last is our own default.
const IGNORED_DIRECTORIES: [&str; 5] =
    ["invalid_input", "invalid_output", "valid_output", ".git", "twinjudge-failures"];

pub struct TestFile {
    pub input_path: PathBuf,
    pub input: Vec<u8>,
    /// With the file that it came from.
    pub expected: Option<(PathBuf, Vec<u8>)>,
}

/// The tests under some paths, and the limits that a cph file among them states.
#[derive(Default)]
pub struct TestSuite {
    pub(in crate::stress) files: Vec<TestFile>,
    /// The CPU time for one case.
    pub time_limit: Option<Duration>,
    /// In bytes.
    pub memory_limit: Option<u64>,
    /// Whether a cph file says that the problem needs an interactor.
    pub is_interactive: bool,
}

/// What a file's name says about the test in it.
struct Layout {
    /// The solution that it belongs to, in a layout that names one: a stem, or for cph a file name.
    owner: Option<String>,
    /// Where its expected output may be, the likeliest first.
    expected_paths: Vec<PathBuf>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CphProblem {
    tests: Vec<CphTest>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    interactive: Option<bool>,
}

#[derive(Deserialize)]
struct CphTest {
    input: String,
    output: String,
}

impl TestSuite {
    /// Reads files, and the tests below directories. Of a directory with several problems' tests,
    /// only those of `solution` are read.
    pub fn read(paths: &[PathBuf], solution: Option<&Path>) -> Result<Self, files::Error> {
        let mut suite = Self::default();
        for path in paths {
            let input_paths = match path {
                _ if path.is_dir() => find_input_files(path, solution)?,
                // Reading a pipe could block forever, and no signal would end that.
                _ if path.exists() && !path.is_file() => {
                    return Err(create_error(path, "it is not a regular file"));
                }
                _ => vec![path.clone()],
            };
            input_paths.into_iter().try_for_each(|path| suite.add_file(path))?;
        }
        Ok(suite)
    }

    fn add_file(&mut self, input_path: PathBuf) -> Result<(), files::Error> {
        let input = files::read_edited_text(&input_path, LARGEST_TEST_MIB)?;
        if input_path.extension().is_some_and(|extension| extension == "prob") {
            return self.add_cph_tests(input_path, &input);
        }
        let candidates = match detect_layout(&input_path) {
            Some(layout) => layout.expected_paths,
            None => ["ans", "out"].map(|extension| input_path.with_extension(extension)).into(),
        };
        let expected_path =
            candidates.into_iter().find(|path| path.is_file() && *path != input_path);
        let expected = expected_path
            .map(|path| files::read_edited_text(&path, LARGEST_TEST_MIB).map(|text| (path, text)));
        self.files.push(TestFile { input_path, input, expected: expected.transpose()? });
        Ok(())
    }

    fn add_cph_tests(&mut self, path: PathBuf, json: &[u8]) -> Result<(), files::Error> {
        let problem: CphProblem = serde_json::from_slice(json)
            .map_err(|error| create_error(&path, format!("it is not a cph file: {error}")))?;
        let clamp_limit =
            |limit: Option<f64>| Some(limit?.min(MAX_CPH_LIMIT)).filter(|&it| it > 0.0);
        let time_limit =
            clamp_limit(problem.time_limit).map(|it| Duration::from_secs_f64(it / 1e3));
        let memory_limit =
            clamp_limit(problem.memory_limit).map(|it| (it * 1024.0 * 1024.0) as u64);
        self.time_limit = time_limit.or(self.time_limit);
        self.memory_limit = memory_limit.or(self.memory_limit);
        self.is_interactive |= problem.interactive == Some(true);
        // cph gives a new problem one test with both fields empty, and a new test an empty output.
        for (number, test) in (1..)
            .zip(problem.tests)
            .filter(|(_, test)| !(test.input.is_empty() && test.output.is_empty()))
        {
            let input_path = PathBuf::from(format!("{} (test {number})", path.display()));
            let expected =
                (!test.output.trim().is_empty()).then(|| (input_path.clone(), test.output.into()));
            self.files.push(TestFile { input_path, input: test.input.into(), expected });
        }
        Ok(())
    }
}

fn find_input_files(
    directory: &Path,
    solution: Option<&Path>,
) -> Result<Vec<PathBuf>, files::Error> {
    let is_ignored = |entry: &DirEntry| {
        entry.depth() > 0 && IGNORED_DIRECTORIES.iter().any(|name| entry.file_name() == *name)
    };
    let mut tests = Vec::new();
    for entry in WalkDir::new(directory)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_ignored(entry))
    {
        let path = entry.map_err(|error| files::Error::at(directory)(error.into()))?.into_path();
        tests.extend(
            detect_layout(&path).filter(|_| path.is_file()).map(|layout| (layout.owner, path)),
        );
    }
    if tests.is_empty() {
        return Err(create_error(
            directory,
            "there is no .in file in it, and no test in another known layout",
        ));
    }
    if let Some(solution) = solution {
        retain_own_directory(&mut tests, directory, solution);
    }
    let owners = BTreeSet::from_iter(tests.iter().filter_map(|(owner, _)| owner.clone()));
    let own_names = match solution {
        Some(solution) => select_owners(&owners, solution),
        None => owners.first().filter(|_| owners.len() == 1).into_iter().collect(),
    };
    tests.retain(|(name, _)| name.as_ref().is_none_or(|name| own_names.contains(&name)));
    if tests.is_empty() {
        let names = Vec::from_iter(owners).join(", ");
        let message = format!("its tests are for {names}, not for this solution; name their files");
        return Err(create_error(directory, message));
    }
    Ok(tests.into_iter().map(|(_, path)| path).collect())
}

/// In a contest's `directory`, keeps the subdirectory that holds `solution` or is named after it.
fn retain_own_directory(
    tests: &mut Vec<(Option<String>, PathBuf)>,
    directory: &Path,
    solution: &Path,
) {
    let canonical_paths = directory.canonicalize().ok().zip(solution.canonicalize().ok());
    let solution_directory = canonical_paths
        .as_ref()
        .and_then(|(directory, solution)| solution.parent()?.strip_prefix(directory).ok())
        .filter(|relative| !relative.as_os_str().is_empty());
    let is_own = |(_, path): &(_, PathBuf)| {
        let relative = path.strip_prefix(directory).unwrap_or(path);
        let mut directory_names = relative.iter().rev().skip(1);
        solution_directory.is_some_and(|own| relative.starts_with(own))
            || directory_names.any(|name| has_stem(solution, name))
    };
    if tests.iter().any(is_own) {
        tests.retain(is_own);
    }
}

/// The `owners` that mean `solution`. A cph file of the same stem in another language counts only
/// if `solution` has none, as its limits may differ.
fn select_owners<'a>(owners: &'a BTreeSet<String>, solution: &Path) -> Vec<&'a String> {
    let file_name = solution.file_name().and_then(OsStr::to_str).unwrap_or_default();
    let is_own = |owner: &&String| {
        let is_translation = !owners.contains(file_name)
            && Path::new(owner).file_stem().is_some_and(|stem| has_stem(solution, stem));
        *owner == file_name || has_stem(solution, owner.as_ref()) || is_translation
    };
    owners.iter().filter(is_own).collect()
}

fn has_stem(path: &Path, stem: &OsStr) -> bool {
    path.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem))
}

fn detect_layout(path: &Path) -> Option<Layout> {
    let name = path.file_name()?.to_str()?;
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let create_layout = |owner: Option<&str>, expected_name: String| {
        Some(Layout {
            owner: owner.map(Into::into),
            expected_paths: vec![path.with_file_name(expected_name)],
        })
    };
    if let Some(stem) = name.strip_suffix(".in") {
        let mut expected_paths =
            Vec::from(["ans", "out"].map(|extension| path.with_extension(extension)));
        if is_in_directory(path, "in") {
            expected_paths.push(path.with_file_name(format!("../out/{stem}.out")));
        }
        Some(Layout { owner: None, expected_paths })
    } else if let Some((file, _)) =
        name.strip_prefix('.').and_then(|name| name.strip_suffix(".prob")?.rsplit_once('_'))
    {
        Some(Layout { owner: Some(file.into()), expected_paths: Vec::new() })
    } else if let Some((stem, number)) =
        name.rsplit_once(".in").filter(|(_, number)| is_number(number))
    {
        create_layout(Some(stem), format!("{stem}.ans{number}"))
    } else if let Some((stem, number)) = name
        .strip_suffix(".txt")
        .and_then(|name| name.rsplit_once("_input"))
        .filter(|(_, number)| is_number(number))
    {
        create_layout(Some(stem), format!("{stem}_output{number}.txt"))
    } else if let Some(number) = name
        .strip_prefix("in_")
        .and_then(|name| name.strip_suffix(".txt"))
        .filter(|number| is_number(number))
    {
        create_layout(None, format!("out_{number}.txt"))
    } else {
        // A bare number is also a common name for an executable, so it needs its answer or its directory.
        let is_in_tests = is_in_directory(path, "tests");
        create_layout(None, format!("{name}.a"))
            .filter(|layout| is_number(name) && (is_in_tests || layout.expected_paths[0].is_file()))
    }
}

fn is_in_directory(path: &Path, name: &str) -> bool {
    std::path::absolute(path).is_ok_and(|path| path.with_file_name("").ends_with(name))
}

fn create_error(path: &Path, message: impl Into<String>) -> files::Error {
    files::Error::at(path)(io::Error::other(message.into()))
}
