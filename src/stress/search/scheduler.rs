//! Chooses the stage of each task, so that a stage's share of the work follows its weight and its yield.

use std::sync::Arc;

use super::task::Stage;

/// The weight of the latest task in a stage's averages.
const SMOOTHING: f64 = 0.1;

/// A stage that adds a corpus entry for this much cost, in runs, gets twice its weight. None gets
/// more than `MAX_YIELD_FACTOR` times it.
const COST_PER_DOUBLING: f64 = 100.0;
const MAX_YIELD_FACTOR: f64 = 3.0;

#[derive(Clone)]
pub struct WeightedStage<'a> {
    pub stage: Arc<dyn Stage + 'a>,
    pub weight: f64,
    /// The stage waits until this many cases have been granted, unless no other has a task.
    pub first_case: u64,
}

pub struct Scheduler<'a> {
    slots: Vec<Slot<'a>>,
    /// Stride scheduling: each task advances its stage by its cost over its weight, and the stage
    /// that is furthest behind goes next.
    virtual_time: f64,
}

struct Slot<'a> {
    stage: WeightedStage<'a>,
    task_count: usize,
    /// The virtual time of its next task.
    next_start: f64,
    /// Moving averages for one task.
    cost: f64,
    entry_count: f64,
}

/// A stage, the index of its next task, and that task's size.
pub type Choice<'a> = (Arc<dyn Stage + 'a>, usize, u64);

impl<'a> Scheduler<'a> {
    pub fn new(stages: Vec<WeightedStage<'a>>) -> Self {
        let create_slot = |stage: WeightedStage<'a>| {
            let cost = 2.0 * stage.stage.get_task_size(0).unwrap_or(1) as f64;
            Slot { stage, task_count: 0, next_start: 0.0, cost, entry_count: 0.0 }
        };
        Self { slots: stages.into_iter().map(create_slot).collect(), virtual_time: 0.0 }
    }

    /// `None` once every stage has run out of tasks.
    pub fn choose_task(&mut self, granted_case_count: u64) -> Option<Choice<'a>> {
        let get_size = |index: usize| {
            self.slots[index].stage.stage.get_task_size(self.slots[index].task_count)
        };
        let mut open: Vec<_> =
            (0..self.slots.len()).filter_map(|index| Some((index, get_size(index)?))).collect();
        let get_first_case = |&(index, _): &(usize, u64)| self.slots[index].stage.first_case;
        let threshold = open.iter().map(get_first_case).min()?.max(granted_case_count);
        open.retain(|choice| get_first_case(choice) <= threshold);
        let get_start = |index: usize| self.slots[index].next_start.max(self.virtual_time);
        let &(index, size) =
            open.iter().min_by(|one, other| get_start(one.0).total_cmp(&get_start(other.0)))?;
        self.virtual_time = get_start(index);
        let slot = &mut self.slots[index];
        slot.next_start = self.virtual_time + 1.0 / slot.get_task_weight();
        slot.task_count += 1;
        Some((slot.stage.stage.clone(), slot.task_count - 1, size))
    }

    /// Records that a task of the stage `name` added `entry_count` corpus entries for `cost` runs.
    pub fn record_task(&mut self, name: &str, cost: u64, entry_count: usize) {
        for slot in self.slots.iter_mut().filter(|slot| slot.stage.stage.get_name() == name) {
            // A task that did nothing must not make its stage the only one.
            slot.cost += SMOOTHING * (cost.max(8) as f64 - slot.cost);
            slot.entry_count += SMOOTHING * (entry_count as f64 - slot.entry_count);
        }
    }
}

impl Slot<'_> {
    fn get_task_weight(&self) -> f64 {
        let yield_factor =
            (1.0 + COST_PER_DOUBLING * self.entry_count / self.cost).min(MAX_YIELD_FACTOR);
        self.stage.weight * yield_factor / self.cost
    }
}
