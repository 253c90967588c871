//! A confirmed failure, and the files that store it.

use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

use crate::differential::corpus::{Error, save_files};
use crate::problem::Generate;
use crate::program::{Diagnosis, Transcript};
use crate::stress::clue::Clue;
use crate::stress::judge::compare::{Comparison, Difference};
use crate::stress::judge::verdict::Verdict;
use crate::stress::problem::built_in::find_failing_case;
use crate::stress::problem::interface::TestProblem;
use crate::stress::store::failures::FailureRecord;
use crate::stress::triage::shrink::Shrinking;

/// An input that a solution fails on, and what it did.
#[derive(Clone, Debug)]
pub struct Failure<P: TestProblem> {
    /// What was wrong.
    pub verdict: Verdict,
    /// The cases of the input. There is at least one.
    pub cases: Vec<P::Case>,
    /// The input.
    pub input: Vec<u8>,
    /// The expected output. It is empty unless [`has_expected`](Self::has_expected).
    pub expected: Vec<u8>,
    /// Whether the expected output is known.
    pub has_expected: bool,
    /// The solution's output.
    pub actual: Vec<u8>,
    /// What another run printed, if the verdict is [`Verdict::Nondeterministic`].
    pub other_actual: Option<Vec<u8>>,
    /// Whether an interactor judged the run.
    pub is_interactive: bool,
    /// The messages of an interactive run.
    pub transcript: Transcript,
    /// The end of the solution's stderr, or for undefined behaviour that of the sanitized build.
    pub stderr: Vec<u8>,
    /// How the solution ended.
    pub status: ExitStatus,
    /// Its CPU time, or how long it slept if that was longer.
    pub time: Duration,
    /// How its output compares with the expected one.
    pub comparison: Comparison,
    /// What went wrong in its code, where that is known.
    pub diagnosis: Option<Diagnosis>,
    /// What else points at the cause.
    pub clues: Vec<Clue>,
    /// Whether the input is as small as it could be made.
    pub shrinking: Shrinking,
    /// The generator's input that [`input`](Self::input) was shrunk from. A generator may keep a
    /// guarantee that the spec does not, so this is the one that is saved.
    pub generated: Option<GeneratedInput>,
}

/// An input that the user's generator wrote.
#[derive(Clone, Debug)]
pub struct GeneratedInput {
    /// The input.
    pub input: Vec<u8>,
    /// Its expected output, if known.
    pub expected: Option<Vec<u8>>,
}

/// Where a failure was saved.
#[derive(Clone, Debug)]
pub struct Saved {
    /// The `.in` file.
    pub input: PathBuf,
    /// Whether the expected output is beside it as `.out`.
    pub has_expected: bool,
    /// The solution's whole output, unless there was none.
    pub actual: Option<PathBuf>,
    /// Its stderr, likewise.
    pub stderr: Option<PathBuf>,
}

impl<P: TestProblem> Failure<P> {
    /// Whether the solution crashed with nothing wrong in its output so far. Where that output ends
    /// means little, because its buffer was lost.
    pub fn was_cut_short(&self) -> bool {
        !self.status.success() && self.expected.starts_with(&self.actual)
    }

    /// Does what [`save_all`](Self::save_all) does, and returns the path of the input.
    pub fn save(&self, rules: &P, directory: &Path) -> Result<PathBuf, Error> {
        self.save_all(rules, directory).map(|saved| saved.input)
    }

    /// Writes `.in` and `.out` files in the problem's subdirectory of `directory`. A RON case, and
    /// what the solution printed, go in `directory` itself, where `oj test` does not see them.
    /// Nothing is overwritten.
    pub fn save_all(&self, rules: &P, directory: &Path) -> Result<Saved, Error> {
        let (input, expected) = match &self.generated {
            Some(generated) => (&generated.input[..], generated.expected.as_deref()),
            None => (&self.input[..], self.has_expected.then_some(&self.expected[..])),
        };
        let record = FailureRecord {
            verdict: self.verdict,
            input,
            expected,
            difference_offset: self.get_difference_offset(),
        };
        let problem = rules.get_archive_name(directory);
        let test: Vec<_> =
            [("in", input)].into_iter().chain(expected.map(|expected| ("out", expected))).collect();
        let input = save_files(
            &directory.join(&problem),
            &self.verdict.to_string().replace(' ', "-"),
            &test,
        )?;

        let name = format!("{problem}-{}", input.file_stem().unwrap_or_default().display());
        let save = |extension, contents: &[u8]| {
            (!contents.is_empty())
                .then(|| save_files(directory, &name, &[(extension, contents)]))
                .transpose()
        };
        save("ron", rules.serialize_failure(&problem, &record).as_bytes())?;
        Ok(Saved {
            actual: save("actual", &self.actual)?,
            stderr: save("stderr", &self.stderr)?,
            has_expected: expected.is_some(),
            input,
        })
    }

    /// The offset of the first difference in the expected output, unless a crash makes it meaningless.
    fn get_difference_offset(&self) -> Option<usize> {
        match self.comparison.difference() {
            Some(&Difference::At { expected, .. }) if !self.was_cut_short() => Some(expected),
            _ => None,
        }
    }
}

impl<P: Generate> Failure<P> {
    /// The index of the first case whose answer is wrong, or else of the last.
    pub fn culprit(&self, rules: &P) -> usize {
        find_failing_case(rules, &self.cases, self.get_difference_offset())
    }
}
