//! One of the user's trusted programs. It runs once for each input that it can afford.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_128;

use super::jury_program::JuryProgram;
use super::program::NamedFiles;
use super::reference_budget::{Grant, InputSize, JURY_TIMEOUT, Priority, ReferenceBudget};
use crate::program::{
    CancellationToken, Diagnosis, ExecutionMode, Limit, Request, Run, TimeLimits,
    is_failed_assertion, is_resource_exhaustion, is_uncaught_exception,
};
use crate::spec::Scale;
use crate::stress::error::Error;
use crate::stress::input::TestInput;
use crate::sync::lock;

/// The output cache is cleared when it reaches this size.
const MAX_CACHE_BYTES: usize = 64 << 20;
const CACHE_ENTRY_OVERHEAD: usize = 128;

/// No fixed-size table of a brute force is too small for an input of this scale.
const TINY_SCALE: Scale = Scale { length: 5, magnitude: 10 };

/// A run is far slower than another if it takes this many times as long, plus the margin.
const SLOWDOWN_FACTOR: u32 = 4;
const SLOWDOWN_MARGIN: Duration = Duration::from_millis(150);

/// Exceptions that no size of input explains.
const PROGRAMMING_ERRORS: [&str; 7] = [
    "NameError",
    "UnboundLocalError",
    "AttributeError",
    "TypeError",
    "ImportError",
    "ModuleNotFoundError",
    "ReferenceError",
];

/// A crash on a line with one of these is deliberate.
const GUARD_KEYWORDS: [&str; 3] = ["raise ", "throw ", "panic"];

/// Threads that need the same output wait on the mutex of its entry.
type CacheEntry = Arc<Mutex<Option<Arc<[u8]>>>>;

pub struct Reference {
    pub program: JuryProgram,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    files: NamedFiles,
    budget: ReferenceBudget,
    outputs: HashMap<u128, CacheEntry>,
    cache_bytes: usize,
    has_answered: bool,
    /// It gets no input that is at least as large as one of these in both length and magnitude.
    excluded_scales: Vec<Scale>,
    /// The smallest input that it did not answer, and how it failed.
    smallest_failure: Option<(Vec<u8>, String)>,
}

impl Reference {
    pub fn new(program: JuryProgram, files: NamedFiles) -> Self {
        Self { program, state: State { files, ..State::default() }.into() }
    }

    /// The output for `input`, unless that exceeds the reference's budget or its own size limits.
    pub fn compute_output(
        &self,
        input: &TestInput,
        priority: Priority,
        solution_time: Duration,
        cancellation: CancellationToken,
    ) -> Result<Option<Arc<[u8]>>, Error> {
        let key = xxh3_128(input.get_text());
        let entry = lock(&self.state).outputs.entry(key).or_default().clone();
        let mut output = lock(&entry);
        if output.is_none() {
            *output = self.run_within_budget(input, priority, solution_time, cancellation)?;
            let mut state = lock(&self.state);
            state.cache_bytes +=
                CACHE_ENTRY_OVERHEAD + output.as_ref().map_or(0, |text| text.len());
            if state.cache_bytes > MAX_CACHE_BYTES {
                state.clear_cache();
            }
        }
        Ok(output.clone())
    }

    /// The output for `input`, bypassing the cache. Any failure is an error.
    pub fn require_output(
        &self,
        input: &TestInput,
        mode: ExecutionMode,
        cancellation: CancellationToken,
    ) -> Result<Vec<u8>, Error> {
        let request = self.program.create_request(input.get_text(), mode);
        match self.run(request, |run| !run.is_success(), cancellation)? {
            run if run.is_success() => {
                let mut state = lock(&self.state);
                state.budget.record_startup_time(run.time());
                state.smallest_failure.take_if(|(known, _)| known == input.get_text());
                Ok(run.stdout)
            }
            run => Err(self.program.blame(&self.program.describe_failure(&run), input.get_text())),
        }
    }

    /// Whether it takes far longer on `input` than on `baseline`.
    pub fn is_far_slower_on(
        &self,
        input: &TestInput,
        baseline: &TestInput,
        cancellation: CancellationToken,
    ) -> Result<bool, Error> {
        let run = |input: &TestInput, timeout| {
            let request = self.program.create_request(input.get_text(), ExecutionMode::Spawn);
            let request = Request { time: TimeLimits::uniform(timeout), ..request };
            self.run(request, |_| false, cancellation)
        };
        let timeout = SLOWDOWN_FACTOR * run(baseline, JURY_TIMEOUT)?.time() + SLOWDOWN_MARGIN;
        Ok(timeout < JURY_TIMEOUT && run(input, timeout)?.exceeded == Some(Limit::Time))
    }

    /// Withholds every input of at least `scale` from now on, and discards the cached outputs.
    pub fn exclude_scale(&self, scale: Scale) {
        let mut state = lock(&self.state);
        state.excluded_scales.push(scale);
        state.clear_cache();
    }

    /// Spawns a process for every later run, and discards the server's outputs. Returns whether
    /// that is a change.
    pub fn disable_server(&self) -> bool {
        lock(&self.state).clear_cache();
        self.program.disable_server()
    }

    /// Takes stdout as its output from now on. Returns whether it had a named output file before.
    pub fn switch_to_stdout(&self) -> bool {
        let mut state = lock(&self.state);
        state.clear_cache();
        state.files.output.take().is_some()
    }

    pub fn has_answered(&self) -> bool {
        lock(&self.state).has_answered
    }

    pub fn get_files(&self) -> NamedFiles {
        lock(&self.state).files.clone()
    }

    /// The smallest input that it did not answer, and how it failed.
    pub fn get_smallest_failure(&self) -> Option<(Vec<u8>, String)> {
        lock(&self.state).smallest_failure.clone()
    }

    fn run_within_budget(
        &self,
        input: &TestInput,
        priority: Priority,
        solution_time: Duration,
        cancellation: CancellationToken,
    ) -> Result<Option<Arc<[u8]>>, Error> {
        let text = input.get_text();
        let scale = input.get_parsed().map(|parsed| parsed.scale());
        if scale.is_some_and(|scale| lock(&self.state).is_excluded(scale)) {
            return Ok(None);
        }
        let size = scale.map(|scale| InputSize { scale, byte_count: text.len() });
        let grant = match size {
            Some(size) => lock(&self.state).budget.request_run(size, priority, solution_time),
            None => Some(Grant { timeout: JURY_TIMEOUT, is_probe: false }),
        };
        let Some(grant) = grant else { return Ok(None) };

        let time = TimeLimits::uniform(grant.timeout);
        let request = Request { time, ..self.program.create_request(text, ExecutionMode::Server) };
        let run = self.run(request, |run| self.is_bug(run, scale), cancellation)?;
        if self.is_bug(&run, scale) {
            return Err(self.program.blame(&self.program.describe_failure(&run), text));
        }
        let mut state = lock(&self.state);
        if let Some(size) = size {
            let time = match run.exceeded {
                Some(_) if grant.is_probe => grant.timeout.max(run.time()),
                Some(_) => grant.timeout,
                None => run.time(),
            };
            state.budget.record_run(size, grant, time, run.exceeded.is_some());
        }
        state.has_answered |= run.is_success();
        let is_smallest =
            state.smallest_failure.as_ref().is_none_or(|(known, _)| text.len() < known.len());
        if !run.is_success() && !grant.is_probe && is_smallest {
            state.smallest_failure = Some((text.into(), self.program.describe_failure(&run)));
        }
        Ok(run.is_success().then(|| run.stdout.into()))
    }

    fn run(
        &self,
        request: Request,
        is_fault: impl Fn(&Run) -> bool,
        cancellation: CancellationToken,
    ) -> Result<Run, Error> {
        self.get_files().apply(request, |request| self.program.run(request, is_fault, cancellation))
    }

    /// Whether `run` crashed for another reason than a resource limit or a size guard.
    fn is_bug(&self, run: &Run, scale: Option<Scale>) -> bool {
        let is_crash = is_uncaught_exception(run) || run.status.code().is_none();
        if !is_crash
            || run.exceeded.is_some()
            || is_resource_exhaustion(run)
            || is_failed_assertion(run)
        {
            return false;
        }
        let diagnosis = Diagnosis::from_crash(self.program.program.get_release_build(), run);
        let (message, location) = diagnosis.map(|it| (it.message, it.location)).unwrap_or_default();
        let is_guard =
            location.is_some_and(|line| GUARD_KEYWORDS.iter().any(|word| line.code.contains(word)));
        let is_tiny = scale.is_some_and(|scale| {
            scale.length <= TINY_SCALE.length && scale.magnitude <= TINY_SCALE.magnitude
        });
        !is_guard && (is_tiny || PROGRAMMING_ERRORS.iter().any(|name| message.starts_with(name)))
    }
}

impl State {
    fn is_excluded(&self, Scale { length, magnitude }: Scale) -> bool {
        self.excluded_scales.iter().any(|it| length >= it.length && magnitude >= it.magnitude)
    }

    fn clear_cache(&mut self) {
        self.outputs.clear();
        self.cache_bytes = 0;
    }
}
