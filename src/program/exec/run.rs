//! The limits of a run, and its result.

use std::process::ExitStatus;
use std::time::Duration;

/// The time limits of one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLimits {
    pub cpu: Duration,
    /// The limit on time spent sleeping or blocked.
    pub idle: Duration,
}

impl TimeLimits {
    /// Uses `time` for both limits.
    pub const fn uniform(time: Duration) -> Self {
        Self { cpu: time, idle: time }
    }
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: TimeLimits,
    /// Resident bytes of the whole process tree.
    pub memory: u64,
    /// Bytes of stdout, or of the output file.
    pub output: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
    Output,
}

/// The result of one run.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub exceeded: Option<Limit>,
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub cpu: Duration,
    pub idle: Duration,
    pub peak_bytes: u64,
    /// Whether the run was a new process, started as a judge starts it. Otherwise a server ran it,
    /// and `cpu` and `peak_bytes` are estimates.
    pub is_spawned: bool,
}

impl Run {
    pub fn is_success(&self) -> bool {
        self.exceeded.is_none() && self.status.success()
    }

    /// The smallest uniform time limit that the run meets.
    pub fn time(&self) -> Duration {
        self.cpu.max(self.idle)
    }
}
