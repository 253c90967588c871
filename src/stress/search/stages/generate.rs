//! Fresh random inputs: from the spec, from the dictionary, or from the user's generator.

use rand::RngExt;

use super::scales::SMALL_LENGTH;
use super::spec_stage::InputSpace;
use crate::program::CancellationToken;
use crate::spec::Input;
use crate::stress::error::Error;
use crate::stress::input::{InputFormat, TestInput};
use crate::stress::judge::generator::InputGenerator;
use crate::stress::judge::reference_budget::Priority;
use crate::stress::search::outcome::TaskEnd;
use crate::stress::search::stats::Origin;
use crate::stress::search::task::{Stage, Task, create_rng};

pub const TASK_SIZE: u64 = 16;

/// Every `CORNER_INTERVAL`th input has each field at one of its bounds, and half of those have the
/// greatest length. That is where a bound or an infinity turns out to be too small.
const CORNER_INTERVAL: usize = 29;

/// Random input number `index`, with the name of its family. The first inputs are the smallest.
pub fn generate_input(
    space: &InputSpace,
    seed: u64,
    index: usize,
) -> Option<(&'static str, Input)> {
    let mut rng = create_rng(seed, "input", index);
    let scale = space.scales.choose_scale(index, &mut rng);
    if index.is_multiple_of(CORNER_INTERVAL) && space.scales.has_all_lengths(index) {
        let length = [scale.length, space.scales.get_max_length()][index / CORNER_INTERVAL % 2];
        return Some(("corner", space.spec.generate_corner(rng.random(), length).ok()?));
    }
    let family = if scale.length <= SMALL_LENGTH { "small" } else { "large" };
    Some((family, space.spec.generate(rng.random(), scale).ok()?))
}

pub fn test_random_inputs(space: &InputSpace, task: &mut Task) -> Result<(), TaskEnd> {
    for index in list_input_indices(task) {
        if let Some((family, input)) = generate_input(space, task.context.seed, index)
            && let input = TestInput::from(input)
            && !task.has_seen(&input)
        {
            task.test_cases(input, &[Origin::Family(family)], Some(Priority::Optional))?;
        }
    }
    Ok(())
}

pub fn test_dictionary_inputs(space: &InputSpace, task: &mut Task) -> Result<(), TaskEnd> {
    for _ in 0..TASK_SIZE {
        let scale = space.scales.choose_scale(usize::MAX, &mut task.rng);
        if let Some(input) =
            space.spec.generate_with_dictionary(task.rng.random(), scale, &space.dictionary)
        {
            task.test_new_input(input)?;
        }
    }
    Ok(())
}

fn list_input_indices(task: &Task) -> std::ops::Range<usize> {
    let start = task.spec.index * TASK_SIZE as usize;
    start..start + TASK_SIZE as usize
}

pub struct GeneratorStage<'a> {
    pub generator: &'a InputGenerator,
    pub format: &'a dyn InputFormat,
}

impl GeneratorStage<'_> {
    pub fn generate_input(
        &self,
        seed: u64,
        index: usize,
        cancellation: CancellationToken,
    ) -> Result<TestInput, Error> {
        self.generator.generate_input(
            create_rng(seed, "input", index).random(),
            self.format,
            cancellation,
        )
    }
}

impl Stage for GeneratorStage<'_> {
    fn get_name(&self) -> &'static str {
        "generator"
    }

    fn get_task_size(&self, _: usize) -> Option<u64> {
        Some(TASK_SIZE)
    }

    fn run_task(&self, task: &mut Task) -> Result<(), TaskEnd> {
        for index in list_input_indices(task) {
            let input = self.generate_input(task.context.seed, index, task.cancellation)?;
            if !task.has_seen(&input) {
                // Its inputs come in no order of size, so a timeout predicts nothing.
                task.test_input(input, Some(Priority::Required))?;
            }
        }
        Ok(())
    }
}
