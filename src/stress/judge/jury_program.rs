//! A reference, checker, validator, generator or interactor. Its faults are errors, never verdicts.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use super::builds::{Builds, SanitizerPolicy};
use super::program::{BuiltProgram, Program, RunnerOptions};
use super::reference_budget::JURY_TIMEOUT;
use crate::program::{
    BuildProfile, CancellationToken, Diagnosis, ExecutionMode, JudgeProfile, Limit, Request, Run,
    TimeLimits, is_failed_assertion, is_uncaught_exception,
};
use crate::stress::error::{Error, Role};

const RUNNER_OPTIONS: RunnerOptions =
    RunnerOptions { memory_limit: 2 << 30, stack_limit: Some(256 << 20), has_assertions: true };

/// How much of an input an error shows.
const EXCERPT_LINE_COUNT: usize = 12;
const EXCERPT_LINE_LENGTH: usize = 100;

/// How a checker, a validator and an interactor are called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Convention {
    /// `checker input output answer` and `interactor input output` exit with 0, 1 or 2; a validator with 0
    #[default]
    Testlib,
    /// `checker input answer feedback/` and the like for an interactor exit with 42 or 43; a validator with 42
    Kattis,
}

pub struct JuryProgram {
    role: Role,
    pub path: PathBuf,
    pub program: Box<dyn Program>,
    /// The user's arguments, which follow those of the convention.
    pub arguments: Vec<String>,
    is_server_disabled: AtomicBool,
    /// Whether [`Self::disable_server`] has been called.
    is_server_blamed: AtomicBool,
}

impl JuryProgram {
    pub fn new(role: Role, path: PathBuf, program: Box<dyn Program>) -> Self {
        let (is_server_disabled, is_server_blamed) = Default::default();
        Self { role, path, program, arguments: Vec::new(), is_server_disabled, is_server_blamed }
    }

    pub fn build(
        role: Role,
        path: PathBuf,
        sanitizer: SanitizerPolicy,
        cancellation: CancellationToken,
    ) -> Result<Self, Error> {
        let fault = match Builds::build(&path, JudgeProfile::default(), sanitizer, cancellation) {
            Ok(builds) => {
                return Ok(Self::new(
                    role,
                    path,
                    Box::new(BuiltProgram::new(builds.into(), RUNNER_OPTIONS)),
                ));
            }
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(Error::Compile { output, .. }) => format!("does not compile\n{output}"),
            Err(error) => format!("cannot be built: {error}"),
        };
        Err(Error::Jury { role, path, fault })
    }

    /// A request with [`JURY_TIMEOUT`], in `mode` unless the server is disabled.
    pub fn create_request<'a>(&self, stdin: &'a [u8], mode: ExecutionMode) -> Request<'a> {
        let mode = if self.is_server_disabled.load(Ordering::Relaxed) {
            ExecutionMode::Spawn
        } else {
            mode
        };
        Request::new(stdin, mode, TimeLimits::uniform(JURY_TIMEOUT))
    }

    /// `leading` and then the user's arguments.
    pub fn list_arguments<'a>(&'a self, leading: &[&'a str]) -> Vec<&'a str> {
        leading.iter().copied().chain(self.arguments.iter().map(String::as_str)).collect()
    }

    /// Runs the release build. A server's run that `is_fault` is repeated in a new process, so that
    /// the program is not blamed for what the server did.
    pub fn run(
        &self,
        request: Request,
        is_fault: impl Fn(&Run) -> bool,
        cancellation: CancellationToken,
    ) -> Result<Run, Error> {
        let run = |request| match self.program.run(BuildProfile::Release, request, cancellation) {
            Err(error @ Error::Spawn(..)) => {
                Err(self.create_error(format!("does not start: {error}")))
            }
            result => result,
        };
        let first = run(request)?;
        if first.is_spawned || first.exceeded.is_some() || !is_fault(&first) {
            return Ok(first);
        }
        let second = run(Request { mode: ExecutionMode::Spawn, ..request })?;
        if !is_fault(&second) {
            self.is_server_disabled.store(true, Ordering::Relaxed);
        }
        Ok(second)
    }

    /// Spawns a process for every later run. Returns whether this is the first call: until then
    /// the server may be the source of a result, even if [`Self::run`] has since stopped using it.
    pub fn disable_server(&self) -> bool {
        self.is_server_disabled.store(true, Ordering::Relaxed);
        !self.is_server_blamed.swap(true, Ordering::Relaxed)
    }

    /// How `run` failed, as a predicate that follows the program's name.
    pub fn describe_failure(&self, run: &Run) -> String {
        match (run.exceeded, Diagnosis::from_crash(self.program.get_release_build(), run)) {
            (Some(Limit::Time), _) => {
                format!("is still running after {:.1} s", run.time().as_secs_f64())
            }
            (Some(Limit::Memory), _) => "runs out of memory".into(),
            (Some(Limit::Output), _) => "exceeds the output limit".into(),
            (None, Some(Diagnosis { message, location: Some(location), .. })) => {
                format!("fails at line {} ({message})", location.line)
            }
            (None, _) => match self.get_stderr(run).lines().last() {
                Some(line) => format!("ends with {} ({line})", run.status),
                None => format!("ends with {}", run.status),
            },
        }
    }

    /// The trimmed stderr of `run`, with the user's own file names.
    pub fn get_stderr(&self, run: &Run) -> String {
        String::from_utf8_lossy(&self.program.get_release_build().localize(&run.stderr))
            .trim()
            .into()
    }

    /// An error that shows `input`. `fault` is a predicate that follows the program's name.
    pub fn blame(&self, fault: &str, input: &[u8]) -> Error {
        let excerpt = format_excerpt(input);
        self.create_error(format!(
            "{fault} on this input, so the solution is not to blame:\n{excerpt}"
        ))
    }

    pub fn create_error(&self, fault: String) -> Error {
        Error::Jury { role: self.role, path: self.path.clone(), fault }
    }
}

/// Whether `run` ended without a verdict, even if its exit status looks like one. A failed
/// assertion is a verdict: jury programs often reject that way.
pub fn has_crashed(run: &Run) -> bool {
    let is_abnormal = is_uncaught_exception(run) || run.status.code().is_none();
    run.exceeded.is_some() || is_abnormal && !is_failed_assertion(run)
}

pub fn format_excerpt(input: &[u8]) -> String {
    let text = String::from_utf8_lossy(input);
    let clip_line = |line: &str| match line.char_indices().nth(EXCERPT_LINE_LENGTH) {
        Some((end, _)) => format!("  {}...", &line[..end]),
        None => format!("  {line}"),
    };
    let ellipsis = text.lines().nth(EXCERPT_LINE_COUNT).map(|_| "  ...".into());
    text.lines()
        .take(EXCERPT_LINE_COUNT)
        .map(clip_line)
        .chain(ellipsis)
        .collect::<Vec<_>>()
        .join("\n")
}
