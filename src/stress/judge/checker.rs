//! The user's output checker, and the exit statuses that it shares with an interactor.

use std::sync::atomic::{AtomicBool, Ordering};

use super::compare::{Comparison, Difference};
use super::jury_program::{Convention, JuryProgram, has_crashed};
use crate::program::{
    CancellationToken, Diagnosis, ExecutionMode, Request, Run, is_failed_assertion,
};
use crate::stress::error::Error;

pub const KATTIS_MESSAGE_FILE: &str = "feedback/judgemessage.txt";

#[derive(Clone, Copy)]
pub struct CheckerInput<'a> {
    pub input: &'a [u8],
    /// `None` gives the checker an empty answer file.
    pub expected: Option<&'a [u8]>,
    pub actual: &'a [u8],
}

/// How a checker or an interactor ended.
pub enum Ruling {
    Verdict(Comparison),
    /// testlib's `quitp`, whose maximum is unknown.
    Score(f64),
    /// An uncaught exception or a signal, as a predicate that follows the program's name.
    Crash(String),
    /// Any other end without a verdict, likewise.
    Fault(String),
}

impl Ruling {
    pub fn from_run(program: &JuryProgram, convention: Convention, run: &Run) -> Self {
        if has_crashed(run) {
            let description = program.describe_failure(run);
            return if run.exceeded.is_some() {
                Self::Fault(description)
            } else {
                Self::Crash(description)
            };
        }
        let stderr = program.get_stderr(run);
        let get_message = || {
            let assertion = Diagnosis::from_crash(program.program.get_release_build(), run);
            Difference::Checker(match (assertion, convention) {
                (Some(assertion), _) => assertion.message,
                (None, Convention::Testlib) => stderr.lines().last().unwrap_or_default().into(),
                (None, Convention::Kattis) => stderr.lines().collect::<Vec<_>>().join("; "),
            })
        };
        let find_line = |prefix| stderr.lines().find_map(|line| line.strip_prefix(prefix));
        let score =
            find_line("points").and_then(|rest| rest.split_whitespace().next()?.parse().ok());
        match (convention, run.status.code()) {
            // `_pc(k)` exits with `k`, so also with 0.
            (Convention::Testlib, _)
                if find_line("partially correct").is_some() || is_failed_assertion(run) =>
            {
                Self::Verdict(Comparison::Wrong(get_message()))
            }
            (Convention::Testlib, Some(7)) if let Some(score) = score => Self::Score(score),
            (Convention::Testlib, Some(0)) | (Convention::Kattis, Some(42)) => {
                Self::Verdict(Comparison::Right)
            }
            (Convention::Testlib, Some(1)) | (Convention::Kattis, Some(43)) => {
                Self::Verdict(Comparison::Wrong(get_message()))
            }
            (Convention::Testlib, Some(2)) => Self::Verdict(Comparison::BadlySpaced(get_message())),
            (Convention::Testlib, Some(42 | 43)) | (Convention::Kattis, Some(0..=2))
                if !is_failed_assertion(run) =>
            {
                Self::Fault(format!(
                    "follows the other convention, it seems: it ends with {}",
                    run.status
                ))
            }
            _ => Self::Fault(program.describe_failure(run)),
        }
    }
}

pub struct Checker {
    pub program: JuryProgram,
    convention: Convention,
    has_accepted: AtomicBool,
}

impl Checker {
    pub fn new(program: JuryProgram, convention: Convention) -> Self {
        Self { program, convention, has_accepted: false.into() }
    }

    /// Judges `files.actual`. A crash is a rejection if the checker accepts a correct output, and a
    /// score is a pass if the expected output scores no more.
    pub fn check_output(
        &self,
        files: CheckerInput,
        mode: ExecutionMode,
        cancellation: CancellationToken,
    ) -> Result<Comparison, Error> {
        let reject = |message| Ok(Comparison::Wrong(Difference::Checker(message)));
        let ruling = self.run(files, mode, cancellation)?;
        let baseline = match (&ruling, files.expected) {
            (Ruling::Score(_) | Ruling::Crash(_), Some(expected)) => {
                Some(self.run(CheckerInput { actual: expected, ..files }, mode, cancellation)?)
            }
            _ if self.has_accepted.load(Ordering::Relaxed) => {
                Some(Ruling::Verdict(Comparison::Right))
            }
            _ => None,
        };
        let fault = match (ruling, baseline) {
            (Ruling::Verdict(comparison), _) => return Ok(comparison),
            (Ruling::Score(score), Some(Ruling::Score(best))) if score >= best => {
                return Ok(Comparison::Right);
            }
            (Ruling::Score(score), Some(Ruling::Score(best))) => {
                return reject(format!("points {score}, where the expected output gets {best}"));
            }
            (Ruling::Score(score), Some(Ruling::Verdict(Comparison::Right))) => {
                return reject(format!("points {score}, which is less than full marks"));
            }
            (Ruling::Crash(crash), Some(Ruling::Verdict(Comparison::Right) | Ruling::Score(_))) => {
                return reject(format!("on this output, the checker {crash}"));
            }
            (Ruling::Score(score), _) => {
                format!("gives {score} points, and needs a --reference that gets full marks,")
            }
            (Ruling::Crash(fault) | Ruling::Fault(fault), _) if files.expected.is_none() => {
                format!(
                    "{fault}, with an empty answer file (if it needs an answer, add --reference),"
                )
            }
            (Ruling::Crash(fault) | Ruling::Fault(fault), _) => fault,
        };
        Err(self.program.blame(&fault, files.input))
    }

    pub fn run(
        &self,
        files: CheckerInput,
        mode: ExecutionMode,
        cancellation: CancellationToken,
    ) -> Result<Ruling, Error> {
        Ok(self.execute(files, mode, has_crashed, cancellation)?.0)
    }

    /// The ruling and stdout of a run whose crash is expected, and so is not confirmed by a spawn.
    pub fn probe(
        &self,
        files: CheckerInput,
        cancellation: CancellationToken,
    ) -> Result<(Ruling, Vec<u8>), Error> {
        self.execute(files, ExecutionMode::Server, |_| false, cancellation)
    }

    fn execute(
        &self,
        files: CheckerInput,
        mode: ExecutionMode,
        is_fault: fn(&Run) -> bool,
        cancellation: CancellationToken,
    ) -> Result<(Ruling, Vec<u8>), Error> {
        let CheckerInput { input, expected, actual } = files;
        let program = &self.program;
        let files =
            [("input", input), ("answer", expected.unwrap_or_default()), ("output", actual)];
        let request = match self.convention {
            Convention::Testlib => Request {
                arguments: &program.list_arguments(&["input", "output", "answer"]),
                files: &files,
                ..program.create_request(b"", mode)
            },
            Convention::Kattis => Request {
                arguments: &program.list_arguments(&["input", "answer", "feedback/"]),
                files: &files[..2],
                feedback: Some(KATTIS_MESSAGE_FILE),
                ..program.create_request(actual, mode)
            },
        };
        let run = program.run(request, is_fault, cancellation)?;
        let ruling = Ruling::from_run(program, self.convention, &run);
        if matches!(ruling, Ruling::Verdict(Comparison::Right)) {
            self.has_accepted.store(true, Ordering::Relaxed);
        }
        Ok((ruling, run.stdout))
    }
}
