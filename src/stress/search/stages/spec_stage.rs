//! A stage that derives its inputs from a spec.

use std::sync::{Arc, OnceLock};

use super::scales::Scales;
use crate::spec::mutate::Dictionary;
use crate::spec::{Input, Spec};
use crate::stress::search::outcome::TaskEnd;
use crate::stress::search::task::{Stage, Task};

/// Several steps run the first worst cases, so this many are kept, up to this size each.
const CACHED_WORST_CASE_COUNT: usize = 6;
const MAX_CACHED_BYTES: usize = 8 << 20;

/// What the stages know about a custom problem.
pub struct InputSpace<'a> {
    pub spec: &'a Spec,
    pub(super) scales: Scales,
    /// The constants in the source of the solution and of the references.
    pub dictionary: Dictionary,
    worst_cases: [OnceLock<Option<Input>>; CACHED_WORST_CASE_COUNT],
}

impl<'a> InputSpace<'a> {
    pub fn new(spec: &'a Spec, dictionary: Dictionary) -> Arc<Self> {
        Arc::new(Self {
            spec,
            scales: Scales::new(spec.full_scale()),
            dictionary,
            worst_cases: Default::default(),
        })
    }

    /// Worst case number `index`, or a random input at full scale if a condition or the limit on an
    /// input's size obstructs that. If every such input is small, the verdict is inconclusive.
    pub fn generate_worst_case(&self, index: usize) -> Option<Input> {
        let slot = self.worst_cases.get(index);
        if let Some(cached) = slot.and_then(OnceLock::get) {
            return cached.clone();
        }
        let (spec, seed) = (self.spec, index as u64);
        let input =
            spec.generate_maximum(seed).or_else(|_| spec.generate(seed, spec.full_scale())).ok();
        if let Some(slot) =
            slot.filter(|_| input.iter().all(|input| input.text().len() <= MAX_CACHED_BYTES))
        {
            slot.get_or_init(|| input.clone());
        }
        input
    }

    /// How many lengths lie between the random inputs and the full size.
    pub fn count_intermediate_lengths(&self) -> usize {
        self.scales.intermediate_lengths.len()
    }

    pub fn count_rising_magnitudes(&self) -> usize {
        self.scales.rising_magnitudes.len()
    }
}

pub type RunTask = fn(&InputSpace, &mut Task) -> Result<(), TaskEnd>;

pub struct SpecStage<'a> {
    pub name: &'static str,
    pub space: Arc<InputSpace<'a>>,
    pub task_size: u64,
    pub task_count: usize,
    pub run: RunTask,
}

impl Stage for SpecStage<'_> {
    fn get_name(&self) -> &'static str {
        self.name
    }

    fn get_task_size(&self, index: usize) -> Option<u64> {
        (index < self.task_count).then_some(self.task_size)
    }

    fn run_task(&self, task: &mut Task) -> Result<(), TaskEnd> {
        (self.run)(&self.space, task)
    }
}
