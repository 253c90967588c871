//! What a search does, in what order, and when it stops.

use std::sync::Arc;
use std::time::Duration;

pub use super::scheduler::WeightedStage;
use super::stats::Stats;
use super::task::{Stage, TaskKind};

/// Most bugs show within this many cases, which is about as long as the sanitized build lags.
pub const OPENING_CASE_COUNT: u64 = 300;

/// When to stop searching. Whichever limit comes first ends the search.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The time for generated cases.
    pub time: Option<Duration>,
    /// The most cases to run. The user's tests and saved failures run regardless.
    pub cases: Option<u64>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { time: Some(Duration::from_secs(3)), cases: None }
    }
}

/// The stages that share the budget, and the steps that interleave them with fixed work.
#[derive(Default)]
pub struct Schedule<'a> {
    pub stages: Vec<WeightedStage<'a>>,
    pub steps: Vec<Step<'a>>,
}

pub enum Step<'a> {
    /// Continues the weighted stages until `case_count` cases have run in all, or for `timeout`.
    /// Where it is cut short does not change their sequence of inputs.
    Search {
        case_count: u64,
        timeout: Option<Duration>,
    },
    Fixed(FixedStep<'a>),
}

/// Runs the tasks of one stage in order, outside the budget.
pub struct FixedStep<'a> {
    pub stage: Arc<dyn Stage + 'a>,
    pub kind: TaskKind,
    /// Without one, every task runs.
    pub quota: Option<Quota>,
    /// The step is skipped if this returns false when it is reached.
    pub is_needed: fn(&Stats) -> bool,
}

/// After `min_task_count` tasks, a further one only starts within `timeout_millis` of the first.
#[derive(Clone, Copy)]
pub struct Quota {
    pub min_task_count: usize,
    pub timeout_millis: u64,
}

impl Quota {
    /// When task `index` of a step that began at `start` must stop. The first required task is exempt
    /// from `run_deadline`.
    pub fn get_deadline(
        self,
        index: usize,
        start: Duration,
        run_deadline: Option<Duration>,
    ) -> Option<Duration> {
        if index < self.min_task_count {
            return run_deadline.filter(|_| index > 0);
        }
        let deadline = start + Duration::from_millis(self.timeout_millis);
        Some(deadline.min(run_deadline.unwrap_or(Duration::MAX)))
    }
}

impl<'a> Step<'a> {
    /// Uses the rest of the budget.
    pub const SEARCH_TO_END: Self = Self::Search { case_count: u64::MAX, timeout: None };

    pub fn fixed(stage: Arc<dyn Stage + 'a>, kind: TaskKind, quota: Quota) -> Self {
        Self::Fixed(FixedStep { stage, kind, quota: Some(quota), is_needed: |_| true })
    }

    /// Makes a fixed step depend on the statistics at its start.
    pub fn only_if(self, is_needed: fn(&Stats) -> bool) -> Self {
        match self {
            Self::Fixed(step) => Self::Fixed(FixedStep { is_needed, ..step }),
            search => search,
        }
    }

    /// Runs every task of `stage`.
    pub fn complete(stage: Arc<dyn Stage + 'a>, kind: TaskKind) -> Self {
        Self::Fixed(FixedStep { stage, kind, quota: None, is_needed: |_| true })
    }
}

impl Schedule<'_> {
    /// Removes the stages with one of these `names`.
    pub fn remove_stages(&mut self, names: &[String]) {
        let is_kept = |stage: &dyn Stage| names.iter().all(|name| name != stage.get_name());
        self.stages.retain(|weighted| is_kept(&*weighted.stage));
        self.steps.retain(|step| match step {
            Step::Fixed(fixed) => is_kept(&*fixed.stage),
            Step::Search { .. } => true,
        });
    }
}
