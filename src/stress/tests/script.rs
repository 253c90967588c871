//! A [`Program`] that is a closure, and a [`Clock`] that only scripted runs advance.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::program::{
    BuildProfile, CancellationToken, Executable, ExecutionMode, Limit, Request, Run, Runner,
};
use crate::stress::clock::Clock;
use crate::stress::error::Error;
use crate::stress::judge::builds::OptionalBuild;
use crate::stress::judge::program::Program;
use crate::sync::lock;

/// Clones share their time.
#[derive(Clone)]
pub struct ScriptedClock(Arc<Mutex<Instant>>);

impl ScriptedClock {
    /// It starts a year ahead, since `minimize` also compares its deadline with the system clock.
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(Instant::now() + Duration::from_hours(365 * 24))))
    }

    pub fn advance(&self, interval: Duration) {
        *lock(&self.0) += interval;
    }
}

impl Clock for ScriptedClock {
    fn now(&self) -> Instant {
        *lock(&self.0)
    }
}

/// What a script knows of one run.
pub struct Invocation<'a> {
    pub input: &'a [u8],
    pub arguments: &'a [&'a str],
    pub files: &'a [(&'a str, &'a [u8])],
    pub output_file: Option<&'a str>,
    pub profile: BuildProfile,
    pub is_spawned: bool,
}

/// What a run does if no time limit stops it.
#[derive(Default)]
pub struct Response {
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    status: ExitStatus,
    exceeded: Option<Limit>,
    cpu_time: Duration,
}

impl Response {
    pub fn print(stdout: impl Into<Vec<u8>>) -> Self {
        Self { stdout: stdout.into(), ..Self::default() }
    }

    pub fn exit(code: i32) -> Self {
        Self { status: ExitStatus::from_raw(code << 8), ..Self::default() }
    }

    pub fn segfault() -> Self {
        Self { status: ExitStatus::from_raw(11), ..Self::default() }
    }

    /// An uncaught Python exception of the class `name`.
    pub fn raise(name: &str) -> Self {
        Self::exit(1).with_stderr(format!("Traceback (most recent call last):\n{name}\n"))
    }

    /// A run that is killed for exceeding `limit`.
    pub fn exceed(limit: Limit) -> Self {
        Self { status: ExitStatus::from_raw(9), exceeded: Some(limit), ..Self::default() }
    }

    pub fn with_stderr(self, stderr: impl Into<Vec<u8>>) -> Self {
        Self { stderr: stderr.into(), ..self }
    }

    pub fn hang() -> Self {
        Self::default().with_time(Duration::MAX)
    }

    pub fn with_time(self, cpu_time: Duration) -> Self {
        Self { cpu_time, ..self }
    }
}

/// A run that was not cancelled.
#[derive(Clone)]
pub struct RunRecord {
    pub input: Vec<u8>,
    pub is_spawned: bool,
    pub is_timeout: bool,
    pub cpu_time: Duration,
}

/// Clones share their script and their records.
#[derive(Clone)]
pub struct ScriptedProgram {
    script: Arc<dyn Fn(&Invocation) -> Response + Send + Sync>,
    executable: Arc<Executable>,
    records: Arc<Mutex<Vec<RunRecord>>>,
    clock: Option<ScriptedClock>,
    has_sanitized_build: bool,
    shares_working_directory: bool,
}

impl ScriptedProgram {
    /// A program with a server and only a release build, whose runs take no wall-clock time.
    pub fn new(script: impl Fn(&Invocation) -> Response + Send + Sync + 'static) -> Self {
        Self {
            script: Arc::new(script),
            executable: Executable::command("scripted".as_ref(), &[]).into(),
            records: Arc::default(),
            clock: None,
            has_sanitized_build: false,
            shares_working_directory: false,
        }
    }

    /// Each run advances `clock` by its CPU time, as on a single core.
    pub fn with_clock(self, clock: &ScriptedClock) -> Self {
        Self { clock: Some(clock.clone()), ..self }
    }

    pub fn with_sanitized_build(self) -> Self {
        Self { has_sanitized_build: true, ..self }
    }

    /// As for a command. Triage then confirms a timeout on one core.
    pub fn with_shared_directory(self) -> Self {
        Self { shares_working_directory: true, ..self }
    }

    /// Includes speculative runs, whose number depends on the number of cores.
    pub fn list_runs(&self) -> Vec<RunRecord> {
        lock(&self.records).clone()
    }

    pub fn sum_cpu_time(&self) -> Duration {
        lock(&self.records).iter().map(|run| run.cpu_time).sum()
    }
}

impl Program for ScriptedProgram {
    fn wait_for_build(
        &self,
        profile: BuildProfile,
        _: CancellationToken,
    ) -> Result<OptionalBuild, Error> {
        let has_build = profile == BuildProfile::Release
            || profile == BuildProfile::Sanitized && self.has_sanitized_build;
        Ok(if has_build {
            OptionalBuild::Ready(self.executable.clone())
        } else {
            OptionalBuild::Absent
        })
    }

    fn get_release_build(&self) -> &Executable {
        &self.executable
    }

    fn shares_working_directory(&self) -> bool {
        self.shares_working_directory
    }

    fn run(
        &self,
        profile: BuildProfile,
        request: Request,
        cancellation: CancellationToken,
    ) -> Result<Run, Error> {
        if cancellation.is_cancelled() {
            return Err(Error::Interrupted);
        }
        let Request { input, arguments, files, output_file, .. } = request;
        let is_spawned = request.mode == ExecutionMode::Spawn;
        let Response { stdout, stderr, status, exceeded, cpu_time } = (self.script)(&Invocation {
            input,
            arguments,
            files,
            output_file,
            profile,
            is_spawned,
        });
        let is_timeout = cpu_time > request.time.cpu;
        let cpu = cpu_time.min(request.time.cpu);
        self.clock.iter().for_each(|clock| clock.advance(cpu));
        let record = RunRecord { input: input.into(), is_spawned, is_timeout, cpu_time: cpu };
        lock(&self.records).push(record);
        let run = Run { cpu, is_spawned, ..Run::default() };
        Ok(match is_timeout {
            true => Run { exceeded: Some(Limit::Time), status: ExitStatus::from_raw(9), ..run },
            false => Run { stdout, stderr, status, exceeded, ..run },
        })
    }

    fn get_runner(&self, _: BuildProfile) -> Option<&Runner> {
        None
    }
}
