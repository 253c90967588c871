//! A task is a few executions of one [`Stage`] on one worker. This is all that a stage can do.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::corpus::{Corpus, Entry};
use super::feedback::{Target, list_coverage_features, list_output_features};
use super::outcome::{CandidateFailure, TaskEnd, TaskOutcome};
use super::stats::Origin;
use crate::program::{BuildProfile, CancellationToken, ExecutionMode, Observations};
use crate::spec;
use crate::stress::clock::Stopwatch;
use crate::stress::error::Error;
use crate::stress::input::TestInput;
use crate::stress::judge::compare::Comparison;
use crate::stress::judge::execution::{Execution, RunOptions};
use crate::stress::judge::reference_budget::Priority;
use crate::stress::judge::solution_judge::Judge;
use crate::stress::judge::tracer::trace_input;
use crate::sync::lock;

pub type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// Every `SANITIZER_INTERVAL`th input also runs on the sanitized build, which is several times slower.
const SANITIZER_INTERVAL: u64 = 13;

/// An input that takes the release build longer is left to the sanitized runs at full size.
const MAX_SANITIZER_SAMPLE_TIME: Duration = Duration::from_millis(3);

/// Some problems have no long input. One process per step is enough to measure their time and memory.
const MAX_SERVED_LARGE_BYTES: usize = 4 << 10;

/// This many executed edges cost about as much as one run.
const EDGES_PER_COST_UNIT: u64 = 5000;

/// A source of inputs. It keeps no state, so a task can be run again.
pub trait Stage: Sync + Send {
    /// Identifies the stage, and seeds its random numbers.
    fn get_name(&self) -> &'static str;

    /// The most cases of task number `index`. `None` if the stage has no such task.
    fn get_task_size(&self, index: usize) -> Option<u64>;

    fn run_task(&self, task: &mut Task) -> Result<(), TaskEnd>;
}

/// Which builds a task's inputs go to, and how they are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TaskKind {
    /// Counted as cases, with a share on the sanitized build if `samples_sanitizer`.
    Search { samples_sanitizer: bool },
    /// Counted as cases, and always spawned.
    Stored,
    /// Counted outside the budget, and spawned unless short, as time and memory matter.
    Large,
    /// Only on this instrumented build.
    Replay(BuildProfile),
}

#[derive(Clone)]
pub struct TaskSpec<'a> {
    pub stage: Arc<dyn Stage + 'a>,
    pub kind: TaskKind,
    /// The task's number within its stage.
    pub index: usize,
    pub case_count: u64,
    /// The cases that earlier tasks were granted.
    pub case_offset: u64,
    /// The latest task whose results this one sees.
    pub visible_sequence: u32,
}

/// What all the tasks of a search share.
#[derive(Clone, Copy)]
pub struct SearchContext<'a> {
    pub judge: &'a Judge<'a>,
    pub corpus: &'a Mutex<Corpus>,
    pub stopwatch: &'a Stopwatch<'a>,
    pub seed: u64,
}

/// The observations of each program that has a coverage build.
pub type Trace = Vec<(Target, Observations)>;

pub struct Task<'a> {
    pub rng: Rng,
    pub spec: &'a TaskSpec<'a>,
    pub context: SearchContext<'a>,
    pub cancellation: CancellationToken<'a>,
    pub outcome: TaskOutcome,
    /// Stopwatch time after which no further run starts.
    deadline: Option<Duration>,
    /// The inputs and the features of this task.
    seen_keys: HashSet<u64>,
}

/// The random numbers of item `index` of the stream `name`.
pub fn create_rng(seed: u64, name: &str, index: usize) -> Rng {
    Rng::seed_from_u64(xxh3_64_with_seed(name.as_bytes(), seed).wrapping_add(index as u64))
}

/// Whether case number `ordinal` runs in a new process, in case a server hides a failure. That can
/// cost hundreds of served runs, so the interval grows: these are the squares of multiples of 4.
fn is_spawn_sample(ordinal: u64) -> bool {
    ordinal.is_multiple_of(16) && ordinal.isqrt().pow(2) == ordinal
}

impl<'a> Task<'a> {
    pub fn new(
        spec: &'a TaskSpec,
        context: SearchContext<'a>,
        deadline: Option<Duration>,
        cancellation: CancellationToken<'a>,
    ) -> Self {
        let rng = create_rng(context.seed, spec.stage.get_name(), spec.index);
        Self {
            rng,
            spec,
            context,
            cancellation,
            outcome: TaskOutcome::default(),
            deadline,
            seen_keys: HashSet::new(),
        }
    }

    /// Tests an input of this task's stage. `None` if it is invalid or has run before.
    pub fn test_new_input(
        &mut self,
        input: impl Into<TestInput>,
    ) -> Result<Option<Execution>, TaskEnd> {
        let input = input.into();
        if self.has_seen(&input) {
            Ok(None)
        } else {
            self.test_input(input, Some(Priority::Optional))
        }
    }

    /// Tests an input of this task's stage, even if it has run before. `None` if it is invalid.
    pub fn test_input(
        &mut self,
        input: impl Into<TestInput>,
        priority: Option<Priority>,
    ) -> Result<Option<Execution>, TaskEnd> {
        self.test_cases(input.into(), &[Origin::Family(self.spec.stage.get_name())], priority)
    }

    pub fn has_seen(&mut self, input: &TestInput) -> bool {
        let (hash, is_search) =
            (input.get_hash(), matches!(self.spec.kind, TaskKind::Search { .. }));
        !self.seen_keys.insert(hash)
            || is_search && lock(self.context.corpus).has_input(hash, self.spec.visible_sequence)
    }

    /// Validates `input`, whose cases have `origins`, and runs it as the task's kind says.
    pub fn test_cases(
        &mut self,
        input: TestInput,
        origins: &[Origin],
        priority: Option<Priority>,
    ) -> Result<Option<Execution>, TaskEnd> {
        let ordinal = self.spec.case_offset + self.outcome.used_case_count;
        if matches!(self.spec.kind, TaskKind::Search { .. } | TaskKind::Stored) {
            if self.outcome.used_case_count + origins.len() as u64 > self.spec.case_count {
                return Err(TaskEnd::OutOfBudget);
            }
            self.check_deadline()?;
            self.outcome.used_case_count += origins.len() as u64;
        }
        if !self.validate_input(&input)? {
            self.outcome.stats.rejected +=
                u64::from(!matches!(self.spec.kind, TaskKind::Replay(_)));
            return Ok(None);
        }
        let (mode, samples_sanitizer) = match self.spec.kind {
            TaskKind::Replay(BuildProfile::Coverage) => {
                return self.trace(&input, &[Target::Solution]).map(|_| None);
            }
            TaskKind::Replay(_) => {
                return self.run_sanitized(input, origins[0], priority).map(|()| None);
            }
            TaskKind::Search { samples_sanitizer } if !is_spawn_sample(ordinal) => {
                (ExecutionMode::Server, samples_sanitizer)
            }
            TaskKind::Search { samples_sanitizer } => (ExecutionMode::Spawn, samples_sanitizer),
            TaskKind::Large
                if self.spec.index > 0 && input.get_text().len() <= MAX_SERVED_LARGE_BYTES =>
            {
                (ExecutionMode::Server, false)
            }
            TaskKind::Stored | TaskKind::Large => (ExecutionMode::Spawn, false),
        };
        let execution = self.run_release(input, origins, mode, priority)?;
        if samples_sanitizer
            && execution.input.get_hash().is_multiple_of(SANITIZER_INTERVAL)
            && execution.run.cpu <= MAX_SANITIZER_SAMPLE_TIME
        {
            let priority = priority.filter(|_| execution.comparison == Comparison::Right);
            self.run_sanitized(execution.input.clone(), origins[0], priority)?;
        }
        Ok(Some(execution))
    }

    pub fn validate_input(&mut self, input: &TestInput) -> Result<bool, TaskEnd> {
        self.check_deadline()?;
        let jury = self.context.judge.jury;
        self.outcome.cost += u64::from(jury.validator.is_some());
        Ok(jury.validate_input(input, self.cancellation)?)
    }

    /// Runs a valid `input` on the coverage builds of `targets`.
    pub fn trace(&mut self, input: &TestInput, targets: &[Target]) -> Result<Trace, TaskEnd> {
        self.check_deadline()?;
        let SearchContext { judge, stopwatch, .. } = self.context;
        let mut trace = Vec::new();
        for &target in targets {
            let is_reference = target == Target::Reference;
            let Some(observations) =
                trace_input(judge, is_reference, input, stopwatch, self.cancellation)?
            else {
                continue;
            };
            self.outcome.cost += 1 + count_executed_edges(&observations) / EDGES_PER_COST_UNIT;
            if target == Target::Solution {
                self.outcome.stats.traced += 1;
                self.outcome
                    .solution_edges
                    .extend(observations.edges.iter().map(|&(edge, _)| edge));
            }
            trace.push((target, observations));
        }
        Ok(trace)
    }

    /// Traces the input of `execution` on both programs, and offers it to the corpus.
    pub fn trace_for_feedback(&mut self, execution: &Execution) -> Result<Trace, TaskEnd> {
        let is_compared = execution.comparison == Comparison::Right;
        let targets = &[Target::Solution, Target::Reference][..1 + usize::from(is_compared)];
        let trace = self.trace(&execution.input, targets)?;
        let features = trace
            .iter()
            .flat_map(|(target, observations)| list_coverage_features(*target, observations));
        self.offer_input(&execution.input, features.collect());
        Ok(trace)
    }

    /// Keeps `input` for the corpus if one of `features` is new.
    pub fn offer_input(&mut self, input: &TestInput, mut features: Vec<u64>) {
        let Some(input) = input.get_parsed().filter(|input| Corpus::accepts_input(input)) else {
            return;
        };
        let corpus = lock(self.context.corpus);
        features.retain(|&key| {
            !corpus.has_feature(key, self.spec.visible_sequence) && self.seen_keys.insert(key)
        });
        if !features.is_empty() {
            self.outcome.entries.push((Entry { input: input.clone(), cost: None }, features));
        }
    }

    pub fn has_feature(&self, feature: u64) -> bool {
        lock(self.context.corpus).has_feature(feature, self.spec.visible_sequence)
    }

    /// A random input of the corpus. Newer ones are likelier, as they have had fewer mutations,
    /// and so are shorter ones, as the reference can answer them.
    pub fn choose_input(&mut self) -> Option<spec::Input> {
        let corpus = lock(self.context.corpus);
        let entries = corpus.get_entries(self.spec.visible_sequence);
        let count = Some(entries.len()).filter(|&count| count > 0)?;
        let mut choose_index =
            || self.rng.random_range(..count).max(self.rng.random_range(..count));
        let contenders = [choose_index(), choose_index()].map(|index| &entries[index].input);
        contenders.into_iter().min_by_key(|input| input.tokens()).cloned()
    }

    fn run_release(
        &mut self,
        input: TestInput,
        origins: &[Origin],
        mode: ExecutionMode,
        priority: Option<Priority>,
    ) -> Result<Execution, TaskEnd> {
        let judge = self.context.judge;
        let is_large = self.spec.kind == TaskKind::Large;
        if is_large {
            self.outcome.stats.full_size += 1;
        } else {
            origins
                .iter()
                .for_each(|&origin| *self.outcome.stats.origins.entry(origin).or_default() += 1);
        }
        let options = RunOptions {
            mode,
            priority,
            ..RunOptions::spawn(judge.timeouts.get_search_limits(&input))
        };
        self.outcome.cost += 1 + u64::from(priority.is_some());
        let execution = self.execute(input, options, origins[0])?;

        self.outcome.record_execution(&execution, is_large);
        // The solution's output does not depend on which inputs the reference could afford.
        self.offer_input(
            &execution.input,
            list_output_features(&execution.input, &execution.run.stdout),
        );
        Ok(execution)
    }

    /// Runs a valid `input` on the sanitized build, if there is one.
    pub fn run_sanitized(
        &mut self,
        input: TestInput,
        origin: Origin,
        priority: Option<Priority>,
    ) -> Result<(), TaskEnd> {
        let SearchContext { judge, stopwatch, .. } = self.context;
        let pause = stopwatch.pause();
        if judge.prepare_build(BuildProfile::Sanitized, self.cancellation)? {
            drop(pause);
            let limits =
                judge.timeouts.get_sanitized_limits(judge.timeouts.get_search_limits(&input));
            let options = RunOptions {
                profile: BuildProfile::Sanitized,
                mode: ExecutionMode::Server,
                priority,
                ..RunOptions::spawn(limits)
            };
            let execution = self.execute(input, options, origin)?;
            self.outcome.stats.checked += u64::from(execution.run.is_success());
        }
        Ok(())
    }

    fn execute(
        &mut self,
        input: TestInput,
        options: RunOptions,
        origin: Origin,
    ) -> Result<Execution, TaskEnd> {
        match self.context.judge.execute(input, options, self.cancellation)? {
            execution if execution.is_failure() => {
                Err(TaskEnd::Failure(CandidateFailure { execution, origin, clue: None }.into()))
            }
            execution => Ok(execution),
        }
    }

    pub fn check_deadline(&self) -> Result<(), TaskEnd> {
        if self.cancellation.is_cancelled() {
            return Err(Error::Interrupted.into());
        }
        let is_late =
            self.deadline.is_some_and(|deadline| self.context.stopwatch.get_elapsed() >= deadline);
        if is_late { Err(TaskEnd::OutOfBudget) } else { Ok(()) }
    }
}

pub fn count_executed_edges(observations: &Observations) -> u64 {
    observations.edges.iter().map(|&(_, count)| u64::from(count)).sum()
}
