//! The saved failures of custom problems, and which problem each belongs to.
//!
//! A custom problem has no name. It has a spec, a reference and a solution, and a user changes any
//! one of them while working on it. So a failure belongs to a problem if two of the three match.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::failures::{FailureRecord, list_files};
use crate::differential::FORMAT_VERSION;
use crate::files;
use crate::spec::Spec;

/// Keeps these names apart from those of the built-in problems.
const NAME_PREFIX: &str = "for-";

/// A failure of a [`CustomProblem`](crate::stress::CustomProblem), as RON.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedFailure {
    version: u32,
    problem: String,
    guards: String,
    solution: String,
    /// The canonical path of `solution`, which matches from any working directory.
    #[serde(default)]
    solution_path: Option<String>,
    reference: Option<String>,
    spec: Option<String>,
    generator: Option<String>,
    #[serde(with = "serde_bytes")]
    input: Vec<u8>,
    #[serde(with = "serde_bytes")]
    answer: Option<Vec<u8>>,
}

impl SavedFailure {
    /// Reads a file, unless it is a case of a built-in problem.
    pub fn read(path: &Path) -> Result<Option<Self>, String> {
        #[derive(Deserialize)]
        struct Header {
            problem: String,
        }
        let text = files::read_text(path, files::LARGEST_TEST_MIB)
            .map_err(|error| error.cause.to_string())?;
        let describe_error = |error| format!("it is not a RON case ({error})");
        if !ron::de::from_bytes::<Header>(&text)
            .map_err(describe_error)?
            .problem
            .starts_with(NAME_PREFIX)
        {
            return Ok(None);
        }
        match ron::de::from_bytes::<Self>(&text).map_err(describe_error)? {
            saved @ Self { version: FORMAT_VERSION, .. } => Ok(Some(saved)),
            Self { version, .. } => Err(format!("format version {version} is unknown")),
        }
    }

    /// Checks its input against its spec, which is all that can be done without its programs.
    pub fn replay(&self) -> Result<(), String> {
        let Some(spec) = &self.spec else { return Ok(()) };
        let spec = Spec::parse(spec).map_err(|error| format!("its spec is invalid: {error}"))?;
        spec.read(&self.input)
            .map(drop)
            .map_err(|mismatch| format!("its input is invalid, at {mismatch}"))
    }
}

/// What identifies a custom problem.
pub struct ProblemIdentity {
    pub solution: String,
    pub spec: Option<String>,
    /// Hashes of the source of the first reference and of the generator.
    pub reference: Option<String>,
    pub generator: Option<String>,
}

impl ProblemIdentity {
    pub fn get_archive_name(&self, directory: &Path) -> String {
        let paths = list_files(directory)
            .into_iter()
            .filter(|path| path.extension().is_some_and(|extension| extension == "ron"));
        let saved: Vec<_> = paths.filter_map(|path| SavedFailure::read(&path).ok()?).collect();
        // The name becomes part of a path, so only one that we could have made is taken from a file.
        let is_safe =
            |character: char| character.is_alphanumeric() || matches!(character, '-' | '_');
        if let Some(own) =
            saved.iter().find(|saved| self.owns(saved) && saved.problem.chars().all(is_safe))
        {
            return own.problem.clone();
        }
        let last_word = self.solution.rsplit(' ').next().unwrap_or_default();
        let stem = Path::new(last_word).file_stem().unwrap_or_default().to_string_lossy();
        let name = format!(
            "{NAME_PREFIX}{}",
            String::from_iter(stem.chars().filter(|&it| is_safe(it)).take(40))
        );
        let mut names =
            [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
        names
            .find(|name| saved.iter().all(|other| other.problem != *name))
            .expect("the range is unbounded")
    }

    pub fn serialize_failure(&self, archive_name: &str, failure: &FailureRecord) -> String {
        let saved = SavedFailure {
            version: FORMAT_VERSION,
            problem: archive_name.into(),
            guards: failure.describe(),
            solution: self.solution.clone(),
            solution_path: self.resolve_solution_path(),
            reference: self.reference.clone(),
            spec: self.spec.clone(),
            generator: self.generator.clone(),
            input: failure.input.into(),
            answer: failure.expected.map(Into::into),
        };
        let layout = ron::ser::PrettyConfig::new().new_line("\n");
        ron::ser::to_string_pretty(&saved, layout).expect("it is plain data") + "\n"
    }

    pub fn load_failure(&self, path: &Path) -> Result<Option<Vec<u8>>, String> {
        Ok(SavedFailure::read(path)?.filter(|saved| self.owns(saved)).map(|saved| saved.input))
    }

    /// `None` for a command line.
    fn resolve_solution_path(&self) -> Option<String> {
        Some(Path::new(&self.solution).canonicalize().ok()?.display().to_string())
    }

    fn owns(&self, saved: &SavedFailure) -> bool {
        let same_solution = saved.solution == self.solution
            || saved.solution_path.is_some() && saved.solution_path == self.resolve_solution_path();
        let same_reference = saved.reference == self.reference;
        match (&saved.spec, &self.spec) {
            (Some(saved_spec), Some(spec)) => {
                let same_spec = saved_spec == spec;
                same_solution && (same_spec || same_reference)
                    || same_spec && same_reference && self.reference.is_some()
            }
            // Nothing would check the input, so the program that made it must be unchanged.
            (None, None) if self.generator.is_some() => {
                saved.generator == self.generator && (same_solution || same_reference)
            }
            (None, None) => saved.generator.is_none() && same_solution && same_reference,
            _ => false,
        }
    }
}
