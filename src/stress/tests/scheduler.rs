//! How stages share a search, and that a seed determines it.

use std::sync::{Arc, Mutex, mpsc};

use super::fixture::*;
use super::script::ScriptedClock;
use crate::problems::numpuzz::NumPuzz;
use crate::program::CancellationToken;
use crate::spec::Spec;
use crate::stress::clock::Stopwatch;
use crate::stress::input::TestInput;
use crate::stress::judge::jury::Jury;
use crate::stress::judge::solution_judge::Judge;
use crate::stress::pool::run_with_pool;
use crate::stress::search::fuzzer::Fuzzer;
use crate::stress::search::outcome::TaskEnd;
use crate::stress::search::schedule::{Schedule, Step, WeightedStage};
use crate::stress::search::task::{SearchContext, Stage, Task};
use crate::stress::{Budget, Origin};
use crate::sync::lock;

const TASK_COUNT: u64 = 3000;

/// Each task counts as one case, and runs no program.
#[derive(Clone, Copy)]
struct ScriptedStage {
    name: &'static str,
    weight: f64,
    first_case: u64,
    task_count: usize,
    task_cost: u64,
    /// This many of the first tasks find a new feature.
    productive_task_count: usize,
}

const BASELINE: ScriptedStage = ScriptedStage {
    name: "baseline",
    weight: 1.0,
    first_case: 0,
    task_count: usize::MAX,
    task_cost: 32,
    productive_task_count: 0,
};
const VARIANT: ScriptedStage = ScriptedStage { name: "variant", ..BASELINE };

impl Stage for ScriptedStage {
    fn get_name(&self) -> &'static str {
        self.name
    }

    fn get_task_size(&self, index: usize) -> Option<u64> {
        (index < self.task_count).then_some(1)
    }

    fn run_task(&self, task: &mut Task) -> Result<(), TaskEnd> {
        (task.outcome.used_case_count, task.outcome.cost) = (1, self.task_cost);
        task.outcome.stats.origins.insert(Origin::Family(self.name), 1);
        if task.spec.index < self.productive_task_count {
            let input = Spec::parse("n: 1..1").unwrap().read(b"1\n").unwrap();
            task.offer_input(&TestInput::from(input), vec![task.spec.index as u64]);
        }
        Ok(())
    }
}

/// How many of [`TASK_COUNT`] tasks each of `stages` gets.
fn count_tasks(stages: [ScriptedStage; 2]) -> [u64; 2] {
    let (solution, jury, clock) = (script_sum(), Jury::default(), ScriptedClock::new());
    let (judge, corpus) = (Judge::new(&solution, &jury, TIME_LIMIT), Mutex::default());
    let stopwatch = Stopwatch::start(&clock);
    let context = SearchContext { judge: &judge, corpus: &corpus, stopwatch: &stopwatch, seed: 0 };
    let weighted_stages = stages.map(|stage| WeightedStage {
        stage: Arc::new(stage),
        weight: stage.weight,
        first_case: stage.first_case,
    });
    let schedule = Schedule { stages: weighted_stages.into(), steps: vec![Step::SEARCH_TO_END] };
    let budget = Budget { time: None, cases: Some(TASK_COUNT) };
    let mut fuzzer = Fuzzer::new(context, schedule, budget, 0);
    assert!(fuzzer.find_failure(&|_| {}, CancellationToken::NEVER).unwrap().is_none());
    let origins = fuzzer.finish(false).stats.origins;
    stages.map(|stage| origins.get(&Origin::Family(stage.name)).copied().unwrap_or(0))
}

/// The tasks of `variant` for each task of [`BASELINE`].
fn measure_task_ratio(variant: ScriptedStage) -> f64 {
    let [baseline_count, variant_count] = count_tasks([BASELINE, variant]);
    variant_count as f64 / baseline_count as f64
}

#[test]
fn share_of_work_follows_weight() {
    let cases = [
        (VARIANT, 1.0),
        (ScriptedStage { weight: 3.0, ..VARIANT }, 3.0),
        (ScriptedStage { task_cost: 4 * VARIANT.task_cost, ..VARIANT }, 0.25),
    ];
    for (variant, expected) in cases {
        let ratio = measure_task_ratio(variant);
        assert!((0.85..1.15).contains(&(ratio / expected)), "{ratio}, expected {expected}");
    }
}

#[test]
fn share_follows_recent_yield_without_starving_a_stage() {
    let ratio = measure_task_ratio(ScriptedStage { productive_task_count: usize::MAX, ..VARIANT });
    assert!((1.5..10.0).contains(&ratio), "{ratio}");
    let ratio = measure_task_ratio(ScriptedStage { productive_task_count: 50, ..VARIANT });
    assert!((0.85..1.25).contains(&ratio), "{ratio}");
}

#[test]
fn stage_waits_for_its_first_case_unless_no_other_has_a_task() {
    let late = ScriptedStage { first_case: TASK_COUNT - 100, weight: 1e9, ..VARIANT };
    assert_eq!(count_tasks([BASELINE, late]), [TASK_COUNT - 100, 100]);
    let finite = ScriptedStage { task_count: 10, ..BASELINE };
    assert_eq!(count_tasks([finite, late]), [10, TASK_COUNT - 10]);
    assert_eq!(count_tasks([finite, ScriptedStage { task_count: 5, ..late }]), [10, 5]);
}

#[test]
fn seed_determines_a_custom_search() {
    let search = |seed| {
        let settings = Settings { seed, ..Settings::from_budget(None, Some(3000)) };
        let report = settings.run(&create_sum_problem(ARRAY_SPEC), &script_sum()).unwrap();
        (report.tally, report.corpus, report.summary.unwrap().outputs)
    };
    let first = search(1);
    assert!(!first.1.is_empty());
    assert!(first == search(1));
    assert!(first.1 != search(2).1);
}

#[test]
fn seed_determines_a_built_in_search() {
    let search = |seed| {
        let solution = script_numpuzz(|cases, _| solve_numpuzz(cases));
        let report = Settings { seed, ..Settings::default() }.run(&NumPuzz, &solution).unwrap();
        let mut inputs: Vec<_> = solution.list_runs().into_iter().map(|run| run.input).collect();
        inputs.sort();
        inputs.dedup();
        (report.tally, inputs)
    };
    let first = search(1);
    assert!(first == search(1));
    assert!(first.1 != search(2).1);
}

#[test]
fn pool_returns_results_in_submission_order() {
    // Task 0 cannot finish before task 2 has started, by when task 1 has finished.
    let (sender, receiver) = mpsc::channel();
    let receiver = Mutex::new(receiver);
    let work = |task: u32, _: CancellationToken| {
        match task {
            0 => lock(&receiver).recv().unwrap(),
            2 => sender.send(()).unwrap(),
            _ => {}
        }
        task
    };
    let results = run_with_pool(2, CancellationToken::NEVER, work, |queue| {
        (0..3).for_each(|task| queue.push(task));
        [(); 4].map(|()| queue.pop())
    });
    assert_eq!(results, [Some(0), Some(1), Some(2), None]);
}

#[test]
fn clearing_the_pool_cancels_only_earlier_tasks() {
    let (started_sender, started) = mpsc::channel();
    let (resume, resume_receiver) = mpsc::channel();
    let (resume_receiver, log) = (Mutex::new(resume_receiver), Mutex::new(Vec::new()));
    let work = |task: u32, cancellation: CancellationToken| {
        if task == 0 {
            started_sender.send(()).unwrap();
            lock(&resume_receiver).recv().unwrap()
        }
        lock(&log).push((task, cancellation.is_cancelled()));
        task
    };
    let result = run_with_pool(1, CancellationToken::NEVER, work, |queue| {
        (0..2).for_each(|task| queue.push(task));
        started.recv().unwrap();
        queue.clear();
        queue.push(2);
        resume.send(()).unwrap();
        queue.pop()
    });
    assert_eq!((result, &lock(&log)[..]), (Some(2), &[(0, true), (2, false)][..]));
}
