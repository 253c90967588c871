//! Runs the solution on one input, and gives the verdict that an online judge would.

use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use super::builds::OptionalBuild;
use super::checker::CheckerInput;
use super::compare::Comparison;
use super::execution::{Execution, RunOptions};
use super::jury::Jury;
use super::program::Program;
use super::timeout::TimeoutPolicy;
use super::verdict::Verdict;
use crate::program::{
    BuildProfile, CancellationToken, Diagnosis, ExecutionMode, Limit, Request, SourceLocation,
};
use crate::stress::error::Error;
use crate::stress::input::TestInput;
use crate::stress::note::Note;
use crate::sync::lock;

/// How much of an output that exceeds the limit is kept.
const TRUNCATED_OUTPUT_BYTES: usize = 1 << 20;

/// How many accepted inputs are kept for [`Judge::list_accepted_inputs`], and up to what size.
const ACCEPTED_INPUT_COUNT: usize = 12;
const MAX_ACCEPTED_INPUT_BYTES: usize = 4 << 10;

/// How far runs of the solution are isolated from each other. It only ever increases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Isolation {
    /// Runs may share a server.
    #[default]
    Server,
    /// Every run is a new process.
    Spawn,
    /// Runs also do not overlap, as they share a working directory.
    Serial,
}

pub struct Judge<'a> {
    pub solution: &'a dyn Program,
    pub jury: &'a Jury,
    pub timeouts: TimeoutPolicy,
    core_count: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    isolation: Isolation,
    /// Lines at which arithmetic wraps with defined behaviour, and does not change the output.
    allowed_overflows: Vec<Option<SourceLocation>>,
    accepted_inputs: Vec<TestInput>,
    notes: Vec<Note>,
    has_sanitized_run_finished: bool,
    /// The first line of stderr of a sanitized run that failed without a report.
    sanitizer_failure: Option<String>,
}

impl<'a> Judge<'a> {
    pub fn new(solution: &'a dyn Program, jury: &'a Jury, time_limit: Duration) -> Self {
        let core_count = thread::available_parallelism().map_or(1, usize::from);
        Self {
            solution,
            jury,
            timeouts: TimeoutPolicy::new(time_limit),
            core_count,
            state: Mutex::default(),
        }
    }

    /// Blocks until the solution's build for `profile` has finished, and returns whether it exists.
    pub fn prepare_build(
        &self,
        profile: BuildProfile,
        cancellation: CancellationToken,
    ) -> Result<bool, Error> {
        match (self.solution.wait_for_build(profile, cancellation)?, profile) {
            (OptionalBuild::Ready(_), _) => return Ok(true),
            (OptionalBuild::Absent, _) => {}
            (OptionalBuild::Failed(reason), BuildProfile::Coverage) => {
                self.add_note(Note::CoverageUnavailable(reason))
            }
            (OptionalBuild::Failed(reason), _) => self.add_note(Note::SanitizerUnavailable(reason)),
        }
        Ok(false)
    }

    /// Runs a [prepared](Self::prepare_build) build on a valid `input`.
    pub fn execute(
        &self,
        input: TestInput,
        mut options: RunOptions,
        cancellation: CancellationToken,
    ) -> Result<Execution, Error> {
        if self.get_isolation() > Isolation::Server {
            options.mode = ExecutionMode::Spawn;
        }
        let mut execution = self.run_solution(input, options, cancellation)?;
        let is_rejected = execution.comparison.difference().is_some();
        if execution.run.is_success() && !is_rejected {
            if options.profile == BuildProfile::Release {
                self.timeouts.record_run_time(&execution.input, execution.run.time());
            }
            self.compare_output(&mut execution, cancellation)?;
        }
        execution.verdict = match options.profile {
            BuildProfile::Sanitized => self.judge_sanitized_run(&mut execution, cancellation)?,
            _ => judge_release_run(&execution),
        };
        if execution.verdict == Verdict::OutputLimit {
            execution.run.stdout.truncate(TRUNCATED_OUTPUT_BYTES);
        } else if execution.comparison == Comparison::Right {
            self.record_accepted_input(&execution.input);
        }
        Ok(execution)
    }

    /// Sets `execution.comparison`, and computes the expected output if `execution.options` ask to.
    pub fn compare_output(
        &self,
        execution: &mut Execution,
        cancellation: CancellationToken,
    ) -> Result<(), Error> {
        let Execution { input, run, options, comparison, .. } = execution;
        let is_interactive = self.jury.interactor.is_some();
        let Some(priority) =
            options.priority.filter(|_| !is_interactive || self.jury.checker.is_some())
        else {
            return Ok(());
        };
        if input.expected.is_none() {
            // A run that was stopped says nothing about how long an answer should take.
            let solution_time = if run.exceeded.is_none() { run.time() } else { Duration::ZERO };
            input.expected =
                self.jury.compute_expected_output(input, priority, solution_time, cancellation)?;
        }
        let expected = input.expected.as_ref().map(|expected| &*expected.text);
        let files = CheckerInput { input: input.get_text(), expected, actual: &run.stdout };
        *comparison = self.jury.check_output(files, ExecutionMode::Server, cancellation)?;
        Ok(())
    }

    fn run_solution(
        &self,
        input: TestInput,
        options: RunOptions,
        cancellation: CancellationToken,
    ) -> Result<Execution, Error> {
        let request = Request {
            output_limit: input.output_limit,
            ..Request::new(input.get_text(), options.mode, options.limits)
        };
        let (run, comparison, is_deadlocked, transcript) =
            match (&self.jury.interactor, self.solution.get_runner(options.profile)) {
                (Some(interactor), Some(runner)) => {
                    let interaction = interactor.interact(
                        runner,
                        request,
                        options.records_transcript,
                        cancellation,
                    )?;
                    let comparison = interactor.get_verdict(&interaction, input.get_text())?;
                    // A checker that follows the interactor judges the interactor's output file.
                    let mut run = interaction.solution;
                    run.stdout = interaction.interactor.stdout;
                    (run, comparison, interaction.is_deadlocked, interaction.transcript)
                }
                _ => {
                    let run = self.jury.files.apply(request, |request| {
                        self.solution.run(options.profile, request, cancellation)
                    })?;
                    (run, Comparison::NotMade, false, Default::default())
                }
            };
        let verdict = Verdict::Accepted;
        Ok(Execution {
            input,
            options,
            run,
            verdict,
            comparison,
            sanitizer_report: None,
            is_deadlocked,
            transcript,
        })
    }

    /// Time and memory are not judged here. The build fills uninitialized memory, so a wrong
    /// output is evidence of undefined behaviour.
    fn judge_sanitized_run(
        &self,
        execution: &mut Execution,
        cancellation: CancellationToken,
    ) -> Result<Verdict, Error> {
        let run = &execution.run;
        if let OptionalBuild::Ready(executable) =
            self.solution.wait_for_build(BuildProfile::Sanitized, cancellation)?
        {
            execution.sanitizer_report = Diagnosis::from_sanitizer_report(&executable, run);
        }
        let mut state = lock(&self.state);
        if run.is_success() || execution.sanitizer_report.is_some() {
            state.has_sanitized_run_finished = true;
        } else if run.exceeded.is_none() {
            let first_line = String::from_utf8_lossy(&run.stderr).lines().next().map(String::from);
            state
                .sanitizer_failure
                .get_or_insert(first_line.unwrap_or_else(|| run.status.to_string()));
        }
        let is_finding = match &execution.sanitizer_report {
            Some(report) => {
                !report.is_defined_behaviour()
                    || !state.allowed_overflows.contains(&report.location)
            }
            None => run.is_success() && matches!(execution.comparison, Comparison::Wrong(_)),
        };
        Ok(if is_finding { Verdict::UndefinedBehaviour } else { Verdict::Accepted })
    }

    /// Stops reporting defined overflows at `location`.
    pub fn allow_overflow(&self, location: Option<SourceLocation>) {
        lock(&self.state).allowed_overflows.push(location);
    }

    /// The largest of the small inputs on which the solution's output was accepted.
    pub fn list_accepted_inputs(&self) -> Vec<TestInput> {
        lock(&self.state).accepted_inputs.clone()
    }

    fn record_accepted_input(&self, input: &TestInput) {
        let byte_count = input.get_text().len();
        let inputs = &mut lock(&self.state).accepted_inputs;
        let index = inputs.partition_point(|other| other.get_text().len() > byte_count);
        if byte_count <= MAX_ACCEPTED_INPUT_BYTES && index < ACCEPTED_INPUT_COUNT {
            inputs.insert(index, input.clone());
            inputs.truncate(ACCEPTED_INPUT_COUNT);
        }
    }

    pub fn get_isolation(&self) -> Isolation {
        lock(&self.state).isolation
    }

    pub fn raise_isolation(&self, isolation: Isolation) {
        let mut state = lock(&self.state);
        state.isolation = state.isolation.max(isolation);
    }

    /// Whether `execution` is as good as a run on an online judge.
    pub fn is_isolated(&self, execution: &Execution) -> bool {
        execution.run.is_spawned && (!self.shares_working_directory() || self.get_core_count() == 1)
    }

    pub fn shares_working_directory(&self) -> bool {
        self.solution.shares_working_directory()
    }

    /// How many runs may use a core at once.
    pub fn get_core_count(&self) -> usize {
        if self.get_isolation() == Isolation::Serial && self.shares_working_directory() {
            1
        } else {
            self.core_count
        }
    }

    pub fn add_note(&self, note: Note) {
        let notes = &mut lock(&self.state).notes;
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub fn list_notes(&self) -> Vec<Note> {
        let serial = (self.get_core_count() < self.core_count).then_some(Note::SerialExecution);
        let state = lock(&self.state);
        let failure = state.sanitizer_failure.clone().filter(|_| !state.has_sanitized_run_finished);
        state
            .notes
            .iter()
            .cloned()
            .chain(failure.map(Note::SanitizerUnavailable))
            .chain(serial)
            .collect()
    }
}

fn judge_release_run(execution: &Execution) -> Verdict {
    // An interactor's rejection comes with a comparison even if the solution failed afterwards.
    match (&execution.comparison, execution.run.exceeded) {
        (Comparison::Wrong(_), _) => Verdict::WrongAnswer,
        (Comparison::BadlySpaced(_), _) => Verdict::PresentationError,
        _ if execution.is_deadlocked => Verdict::TimeLimit,
        (_, Some(Limit::Time)) => Verdict::TimeLimit,
        (_, Some(Limit::Memory)) => Verdict::MemoryLimit,
        (_, Some(Limit::Output)) => Verdict::OutputLimit,
        _ if !execution.run.status.success() => Verdict::RuntimeError,
        _ => Verdict::Accepted,
    }
}
