//! The worst cases at full size, and the lengths and values on the way up to them.

use rand::RngExt;

use super::spec_stage::InputSpace;
use crate::spec::{Input, Scale};
use crate::stress::judge::reference_budget::Priority;
use crate::stress::search::outcome::TaskEnd;
use crate::stress::search::task::Task;

/// How many kinds of worst case are tried.
pub const WORST_CASE_COUNT: usize = 24;

/// How many inputs of each magnitude [`compare_large_values`] generates.
pub const INPUTS_PER_MAGNITUDE: usize = 4;

/// Tests the solution's time and memory. It never waits for a reference.
pub fn test_worst_case(space: &InputSpace, task: &mut Task) -> Result<(), TaskEnd> {
    let priority = task.context.judge.jury.references.is_empty().then_some(Priority::Normal);
    let input = space.generate_worst_case(task.spec.index);
    test_if_generated(input, priority, task)
}

/// Compares outputs at growing lengths, and then on the worst cases, as far as the reference goes.
pub fn compare_large_input(space: &InputSpace, task: &mut Task) -> Result<(), TaskEnd> {
    let lengths = &space.scales.intermediate_lengths;
    let input = match lengths.get(task.spec.index) {
        Some(&length) => {
            space.spec.generate(task.rng.random(), Scale { length, ..space.spec.full_scale() }).ok()
        }
        None => space.generate_worst_case(task.spec.index - lengths.len()),
    };
    test_if_generated(input, Some(Priority::Normal), task)
}

/// Compares short inputs with growing values, for a reference that is slow in a value.
pub fn compare_large_values(space: &InputSpace, task: &mut Task) -> Result<(), TaskEnd> {
    let magnitude = space.scales.rising_magnitudes[task.spec.index / INPUTS_PER_MAGNITUDE];
    let scale = Scale { length: 1 + task.spec.index as u64 % 2, magnitude };
    // Generation favours small values, which the search has already compared.
    let inputs = (0..8).filter_map(|_| space.spec.generate(task.rng.random(), scale).ok());
    let input = inputs.max_by_key(|input| input.text().len());
    test_if_generated(input, Some(Priority::Extended), task)
}

/// Gives the reference a few seconds for one worst case.
pub fn compare_worst_case(space: &InputSpace, task: &mut Task) -> Result<(), TaskEnd> {
    let input = space.generate_worst_case(task.spec.index);
    test_if_generated(input, Some(Priority::Extended), task)
}

fn test_if_generated(
    input: Option<Input>,
    priority: Option<Priority>,
    task: &mut Task,
) -> Result<(), TaskEnd> {
    input.map_or(Ok(()), |input| task.test_input(input, priority).map(drop))
}
