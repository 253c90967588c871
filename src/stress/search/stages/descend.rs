//! Steers the operands of one comparison to equality.
//!
//! If an operand occurs in the input, the other operand replaces it. If it is computed, the secant
//! method moves one number of the input at a time.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::spec_stage::InputSpace;
use crate::program::{ComparisonOperands, Observations};
use crate::spec::Input;
use crate::stress::input::TestInput;
use crate::stress::judge::reference_budget::Priority;
use crate::stress::search::feedback::{Feature, Site, get_distance};
use crate::stress::search::outcome::TaskEnd;
use crate::stress::search::task::Task;

pub const TASK_SIZE: u64 = 24;

const INPUTS_PER_TASK: usize = 4;
const VARIABLES_PER_DESCENT: usize = 4;
const STEPS_PER_VARIABLE: usize = 6;

/// A comparison that no random input has made equal is this much likelier to be chosen.
const RARE_SITE_WEIGHT: u32 = 30;

pub fn test_comparisons(space: &InputSpace, task: &mut Task) -> Result<(), TaskEnd> {
    for _ in 0..INPUTS_PER_TASK {
        let scale = space.scales.choose_short_scale(0, &mut task.rng);
        let stored = task.choose_input().filter(|_| task.rng.random());
        let Some(input) = stored.or_else(|| space.spec.generate(task.rng.random(), scale).ok())
        else {
            continue;
        };
        let (input, pinned_index) = pin_variable(space, input, task);
        let Some(execution) = task.test_input(input.clone(), Some(Priority::Optional))? else {
            continue;
        };

        let mut sites = Vec::new();
        for (target, observations) in task.trace_for_feedback(&execution)? {
            for (site, operands) in find_closest_operands(&observations) {
                let site = (target, site);
                let is_rare = !task.has_feature(Feature::RandomEquality { site }.get_key());
                let weight = if is_rare { RARE_SITE_WEIGHT } else { 1 };
                sites.extend((operands.left != operands.right).then_some((site, operands, weight)));
            }
        }
        let Ok(&(site, operands, _)) = sites.choose_weighted(&mut task.rng, |&(.., weight)| weight)
        else {
            continue;
        };
        for (from, to) in [(operands.left, operands.right), (operands.right, operands.left)] {
            test_and_trace(space.spec.replace_operand(&input, from, to, task.rng.random()), task)?;
        }
        descend(space, task, (input, pinned_index), site, get_distance(&operands))?;
    }
    Ok(())
}

/// Half of the time, moves one variable to a bound, and returns its index so that it stays there.
/// A rare branch is often wrong only in a corner.
fn pin_variable(space: &InputSpace, input: Input, task: &mut Task) -> (Input, Option<usize>) {
    let variables = space.spec.list_variables(&input);
    if variables.len() < 2 || task.rng.random() {
        return (input, None);
    }
    let index = task.rng.random_range(..variables.len());
    let variable = variables[index];
    let bound = if task.rng.random_bool(0.7) { variable.low } else { variable.high };
    space
        .spec
        .set_variable(&input, variable, bound)
        .map_or((input, None), |pinned| (pinned, Some(index)))
}

/// Tests the input at which `site` is closest to equality, and at equality its neighbours too.
fn descend(
    space: &InputSpace,
    task: &mut Task,
    (mut input, pinned_index): (Input, Option<usize>),
    site: Site,
    mut distance: i128,
) -> Result<(), TaskEnd> {
    let spec = space.spec;
    let mut indices = Vec::from_iter(0..spec.list_variables(&input).len());
    indices.retain(|&index| Some(index) != pinned_index);
    indices.shuffle(&mut task.rng);
    for index in indices.into_iter().take(VARIABLES_PER_DESCENT) {
        let start = input.clone();
        let Some(&variable) = spec.list_variables(&start).get(index) else { continue };
        let mut previous = (variable.value, distance);
        let mut value = variable.value + if variable.value < variable.high { 1 } else { -1 };
        for _ in 0..STEPS_PER_VARIABLE {
            let Some(candidate) = spec.set_variable(&start, variable, value) else { break };
            let Some(new_distance) = measure_distance(task, &candidate, site)? else { break };
            if new_distance == 0 {
                return [0, -1, 1].into_iter().try_for_each(|offset| {
                    test_and_trace(spec.set_variable(&start, variable, value + offset), task)
                });
            }
            if new_distance.unsigned_abs() < distance.unsigned_abs() {
                (input, distance) = (candidate, new_distance);
            }
            let slope =
                new_distance.saturating_sub(previous.1) as f64 / (value - previous.0) as f64;
            let step = (new_distance as f64 / slope).round() as i128;
            previous = (value, new_distance);
            value = value.saturating_sub(step).clamp(variable.low, variable.high);
            if slope == 0.0 || value == previous.0 {
                break;
            }
        }
    }
    test_and_trace(Some(input), task)
}

fn measure_distance(
    task: &mut Task,
    input: &Input,
    (target, site): Site,
) -> Result<Option<i128>, TaskEnd> {
    let input = TestInput::from(input.clone());
    if !task.validate_input(&input)? {
        return Ok(None);
    }
    let trace = task.trace(&input, &[target])?;
    Ok(trace.first().and_then(|(_, observations)| {
        find_closest_operands(observations).get(&site).map(get_distance)
    }))
}

fn find_closest_operands(observations: &Observations) -> BTreeMap<u32, ComparisonOperands> {
    let mut closest = BTreeMap::new();
    for operands in &observations.comparisons {
        let known = closest.entry(operands.site).or_insert(*operands);
        *known = std::cmp::min_by_key(*known, *operands, |operands| {
            get_distance(operands).unsigned_abs()
        });
    }
    closest
}

fn test_and_trace(input: Option<Input>, task: &mut Task) -> Result<(), TaskEnd> {
    if let Some(execution) = input.map(|input| task.test_new_input(input)).transpose()?.flatten() {
        task.trace_for_feedback(&execution)?;
    }
    Ok(())
}
