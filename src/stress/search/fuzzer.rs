//! Runs a [`Schedule`] on the worker pool. Results are absorbed in task order, so the earliest
//! failure wins, whichever core finds it.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use super::corpus::HIDDEN;
use super::outcome::{CandidateFailure, TaskEnd, TaskOutcome};
use super::outputs::OutputDistribution;
use super::schedule::{Budget, FixedStep, OPENING_CASE_COUNT, Schedule, Step};
use super::scheduler::Scheduler;
use super::stats::{Stats, Usage};
use super::task::{SearchContext, Task, TaskKind, TaskSpec};
use crate::program::CancellationToken;
use crate::stress::error::Error;
use crate::stress::judge::solution_judge::Isolation;
use crate::stress::pool::run_with_pool;
use crate::sync::lock;

/// At most this many search tasks are in flight, so feedback reaches a task this much later.
const WINDOW: usize = 16;

/// The search ends after this many consecutive tasks without a new input.
const MAX_IDLE_TASK_COUNT: usize = 64;

/// A search that has run fewer than its minimum number of cases goes on until this time has passed
/// in all steps together. That leaves the final steps 4 of the 15 seconds of a default run.
const EXTENDED_DEADLINE: Duration = Duration::from_secs(11);

/// With a budget of at most `EXTENDED_DEADLINE`, a fixed step starts only its first task after this.
const RUN_DEADLINE: Duration = Duration::from_millis(13_600);

/// What the search has found out, apart from failures.
#[derive(Default)]
pub struct SearchResults {
    pub stats: Stats,
    pub usage: Usage,
    pub outputs: OutputDistribution,
    pub solution_edges: BTreeSet<u32>,
    /// The least limit on cases under which the search is the same up to here.
    pub required_case_count: u64,
}

pub struct Fuzzer<'a> {
    context: SearchContext<'a>,
    budget: Budget,
    min_case_count: u64,
    steps: VecDeque<Step<'a>>,
    scheduler: Scheduler<'a>,
    results: SearchResults,
    /// The search tasks that have been created and not absorbed, the oldest first.
    pending: VecDeque<TaskSpec<'a>>,
    absorbed_task_count: u32,
    idle_task_count: usize,
    used_case_count: u64,
    granted_case_count: u64,
    search_time: Duration,
    /// The next task of the current fixed step, and the time that step has taken.
    fixed_progress: (usize, Duration),
    /// The part of the last failing task that ran before its failure.
    failed_outcome: TaskOutcome,
}

type TaskResult = (TaskOutcome, Result<(), TaskEnd>);
type StepResult = Result<Option<CandidateFailure>, Error>;

impl<'a> Fuzzer<'a> {
    /// The search outlasts `budget.time` while fewer than `min_case_count` cases have run.
    pub fn new(
        context: SearchContext<'a>,
        schedule: Schedule<'a>,
        budget: Budget,
        min_case_count: u64,
    ) -> Self {
        Self {
            context,
            budget,
            min_case_count,
            steps: schedule.steps.into(),
            scheduler: Scheduler::new(schedule.stages),
            results: SearchResults::default(),
            pending: VecDeque::new(),
            absorbed_task_count: 0,
            idle_task_count: 0,
            used_case_count: 0,
            granted_case_count: 0,
            search_time: Duration::ZERO,
            fixed_progress: Default::default(),
            failed_outcome: TaskOutcome::default(),
        }
    }

    /// Searches up to the next failure. Calling it again repeats the task that failed.
    pub fn find_failure(
        &mut self,
        report_progress: &dyn Fn(u64),
        cancellation: CancellationToken,
    ) -> StepResult {
        while let Some(step) = self.steps.pop_front() {
            let result = match &step {
                &Step::Search { case_count, timeout } => {
                    self.run_search(case_count, timeout, report_progress, cancellation)
                }
                Step::Fixed(step) if (step.is_needed)(&self.results.stats) => {
                    self.run_fixed(step, cancellation)
                }
                Step::Fixed(_) => Ok(None),
            };
            if !matches!(result, Ok(None)) {
                self.steps.push_front(step);
                return result;
            }
        }
        Ok(None)
    }

    /// The results, with the runs that led up to the last failure if `is_failure_confirmed`.
    pub fn finish(mut self, is_failure_confirmed: bool) -> SearchResults {
        if is_failure_confirmed {
            self.results.stats.add(self.failed_outcome.stats);
        }
        self.results
    }

    fn run_search(
        &mut self,
        case_count: u64,
        timeout: Option<Duration>,
        report_progress: &dyn Fn(u64),
        cancellation: CancellationToken,
    ) -> StepResult {
        let context = self.context;
        let start = context.stopwatch.get_elapsed();
        // A server's run is handed from process to process, and one more worker fills the gaps.
        let has_spare_worker = context.judge.get_isolation() == Isolation::Server
            && !context.judge.shares_working_directory();
        let worker_count = context.judge.get_core_count() + usize::from(has_spare_worker);
        let result = run_with_pool(
            worker_count,
            cancellation,
            |task, token| run_task(context, task, token),
            |queue| {
                loop {
                    let (deadline, now) =
                        (self.get_deadline(start), context.stopwatch.get_elapsed());
                    if self.used_case_count >= case_count
                        || timeout.is_some_and(|timeout| now >= start + timeout)
                    {
                        return Ok(None);
                    }
                    // The first task always starts, so that any budget tests something.
                    if self.absorbed_task_count == 0
                        || deadline.is_none_or(|deadline| now < deadline)
                    {
                        self.create_search_tasks();
                        let unsubmitted = self.pending.iter().skip(queue.len());
                        unsubmitted.for_each(|spec| {
                            queue.push((spec.clone(), deadline.filter(|_| spec.case_offset > 0)))
                        });
                    }
                    let Some(result) = queue.pop() else { return Ok(None) };
                    let outcome = match self.split_result(result)? {
                        Ok(outcome) => outcome,
                        Err(failure) => return Ok(Some(failure)),
                    };
                    let spec = self.pending.pop_front().expect("each result has a task");
                    self.absorbed_task_count += 1;
                    self.idle_task_count =
                        if outcome.used_case_count == 0 { self.idle_task_count + 1 } else { 0 };
                    let cost = outcome.cost;
                    let entry_count = self.absorb(outcome, self.absorbed_task_count);
                    self.scheduler.record_task(spec.stage.get_name(), cost, entry_count);
                    report_progress(self.results.stats.cases());
                }
            },
        );
        self.search_time += context.stopwatch.get_elapsed() - start;
        result
    }

    /// The stopwatch time at which the budget ends, for a search step that began at `start`.
    fn get_deadline(&self, start: Duration) -> Option<Duration> {
        let deadline = start.saturating_add(self.budget.time?.saturating_sub(self.search_time));
        Some(if self.results.stats.cases() < self.min_case_count {
            deadline.max(EXTENDED_DEADLINE)
        } else {
            deadline
        })
    }

    /// Fills the window, as far as the budget of cases allows.
    fn create_search_tasks(&mut self) {
        while self.pending.len() < WINDOW && self.idle_task_count < MAX_IDLE_TASK_COUNT {
            let reserved_count =
                self.used_case_count + self.pending.iter().map(|spec| spec.case_count).sum::<u64>();
            let available_count =
                self.budget.cases.unwrap_or(u64::MAX).saturating_sub(reserved_count);
            let choice =
                (available_count > 0).then(|| self.scheduler.choose_task(self.granted_case_count));
            let Some((stage, index, size)) = choice.flatten() else { return };
            let (case_count, case_offset) = (size.min(available_count), self.granted_case_count);
            let sequence = self.absorbed_task_count + self.pending.len() as u32 + 1;
            self.pending.push_back(TaskSpec {
                stage,
                kind: TaskKind::Search { samples_sanitizer: case_offset >= OPENING_CASE_COUNT },
                index,
                case_count,
                case_offset,
                visible_sequence: sequence.saturating_sub(WINDOW as u32),
            });
            self.granted_case_count += case_count;
            self.results.required_case_count =
                self.results.required_case_count.max(reserved_count + case_count);
        }
    }

    fn run_fixed(&mut self, step: &FixedStep<'a>, cancellation: CancellationToken) -> StepResult {
        let context = self.context;
        if let TaskKind::Replay(profile) = step.kind
            && step.stage.get_task_size(0).is_some()
        {
            let _pause = context.stopwatch.pause();
            if !context.judge.prepare_build(profile, cancellation)? {
                return Ok(None);
            }
        }
        let worker_count = context.judge.get_core_count();
        let start = context.stopwatch.get_elapsed();
        let is_short = self.budget.time.is_some_and(|time| time <= EXTENDED_DEADLINE);
        let step_start = start.saturating_sub(self.fixed_progress.1);
        // Tests run before the search, so it may build on them. Later steps must not change it.
        let sequence = if step.kind == TaskKind::Stored { 0 } else { HIDDEN };
        let result = run_with_pool(
            worker_count,
            cancellation,
            |task, token| run_task(context, task, token),
            |queue| {
                loop {
                    while queue.len() < 2 * worker_count
                        && let index = self.fixed_progress.0 + queue.len()
                        && let deadline = step.quota.and_then(|quota| {
                            quota.get_deadline(index, step_start, is_short.then_some(RUN_DEADLINE))
                        })
                        && deadline
                            .is_none_or(|deadline| context.stopwatch.get_elapsed() < deadline)
                        && let Some(case_count) = step.stage.get_task_size(index)
                    {
                        let (stage, kind, visible_sequence) =
                            (step.stage.clone(), step.kind, self.absorbed_task_count);
                        queue.push((
                            TaskSpec {
                                stage,
                                kind,
                                index,
                                case_count,
                                case_offset: 0,
                                visible_sequence,
                            },
                            deadline,
                        ));
                    }
                    let Some(result) = queue.pop() else { return Ok(None) };
                    match self.split_result(result)? {
                        Ok(outcome) => _ = self.absorb(outcome, sequence),
                        Err(failure) => return Ok(Some(failure)),
                    }
                    self.fixed_progress.0 += 1;
                }
            },
        );
        self.fixed_progress.1 += context.stopwatch.get_elapsed() - start;
        if matches!(result, Ok(None)) {
            self.fixed_progress = Default::default();
        }
        result
    }

    fn split_result(
        &mut self,
        (outcome, end): TaskResult,
    ) -> Result<Result<TaskOutcome, CandidateFailure>, Error> {
        match end {
            Ok(()) | Err(TaskEnd::OutOfBudget) => Ok(Ok(outcome)),
            Err(TaskEnd::Error(error)) => Err(error),
            Err(TaskEnd::Failure(failure)) => {
                self.failed_outcome = outcome;
                Ok(Err(*failure))
            }
        }
    }

    /// Adds a finished task to the results and the corpus. Returns how many entries were kept.
    fn absorb(&mut self, outcome: TaskOutcome, sequence: u32) -> usize {
        let SearchResults { stats, usage, outputs, solution_edges, .. } = &mut self.results;
        self.used_case_count += outcome.used_case_count;
        stats.add(outcome.stats);
        usage.add(outcome.usage);
        solution_edges.extend(outcome.solution_edges);
        let mut corpus = lock(self.context.corpus);
        for record in outcome.inputs {
            let (is_new, is_newly_compared) =
                corpus.add_input(record.hash, record.is_compared, sequence);
            stats.distinct += if is_new { record.case_count as u64 } else { 0 };
            if is_newly_compared {
                stats.distinct_compared += record.case_count as u64;
                record.computed_output.iter().for_each(|output| outputs.add(output));
            }
        }
        let entries = outcome.entries.into_iter().filter(|_| sequence != HIDDEN);
        entries
            .map(|(entry, features)| usize::from(corpus.add_entry(entry, &features, sequence)))
            .sum()
    }
}

fn run_task(
    context: SearchContext,
    (spec, deadline): (TaskSpec, Option<Duration>),
    cancellation: CancellationToken,
) -> TaskResult {
    let mut task = Task::new(&spec, context, deadline, cancellation);
    let end = task.check_deadline().and_then(|()| spec.stage.run_task(&mut task));
    (task.outcome, end)
}
