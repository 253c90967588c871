//! One run of the solution, with its verdict.

use super::compare::Comparison;
use super::reference_budget::Priority;
use super::verdict::Verdict;
use crate::program::{BuildProfile, Diagnosis, ExecutionMode, Run, TimeLimits, Transcript};
use crate::stress::input::TestInput;

#[derive(Clone, Copy, Debug)]
pub struct RunOptions {
    pub profile: BuildProfile,
    pub mode: ExecutionMode,
    pub limits: TimeLimits,
    /// The priority of the expected output. `None` if the output is not to be compared.
    pub priority: Option<Priority>,
    /// Whether an interactive run records its messages.
    pub records_transcript: bool,
}

impl RunOptions {
    /// A run of the release build in a new process, with no comparison.
    pub fn spawn(limits: TimeLimits) -> Self {
        Self {
            profile: BuildProfile::Release,
            mode: ExecutionMode::Spawn,
            limits,
            priority: None,
            records_transcript: false,
        }
    }

    pub fn with_priority(self, priority: Priority) -> Self {
        Self { priority: Some(priority), ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Execution {
    /// With its expected output, if that was computed.
    pub input: TestInput,
    pub options: RunOptions,
    pub run: Run,
    /// [`Verdict::Accepted`] unless the run failed.
    pub verdict: Verdict,
    pub comparison: Comparison,
    /// The sanitizer's report, for a run of the sanitized build.
    pub sanitizer_report: Option<Diagnosis>,
    pub is_deadlocked: bool,
    pub transcript: Transcript,
}

impl Execution {
    pub fn is_failure(&self) -> bool {
        self.verdict.is_failure()
    }

    /// Whether the run was stopped by its timeout, which may be shorter than the time limit.
    pub fn is_timeout(&self) -> bool {
        self.verdict == Verdict::TimeLimit && !self.is_deadlocked
    }
}
