//! Grows valid inputs step by step, for a validator that rejects large random ones.

use rand::RngExt;

use super::spec_stage::InputSpace;
use crate::stress::input::TestInput;
use crate::stress::judge::reference_budget::Priority;
use crate::stress::search::outcome::TaskEnd;
use crate::stress::search::task::Task;

/// A task ends after this many steps, or once the validator has read this many bytes.
const MAX_STEP_COUNT: usize = 300;
const MAX_VALIDATED_BYTES: usize = 12 << 20;

pub fn test_grown_inputs(space: &InputSpace, task: &mut Task) -> Result<(), TaskEnd> {
    let Some(mut input) = task.choose_input() else { return Ok(()) };
    let full_length = space.spec.get_full_length();
    let (mut tested_length, mut validated_bytes) = (input.get_length(), 0);
    for _ in 0..MAX_STEP_COUNT {
        if 2 * tested_length > full_length || validated_bytes > MAX_VALIDATED_BYTES {
            break;
        }
        let Some(larger) = space.spec.grow(&input, task.rng.random()) else { continue };
        validated_bytes += larger.text().len();
        let candidate = TestInput::from(larger.clone());
        // The solution gets an input each time the length has grown by half.
        let is_valid = if 2 * larger.get_length() >= 3 * tested_length {
            let is_valid = task.test_input(candidate, Some(Priority::Normal))?.is_some();
            tested_length = if is_valid { larger.get_length() } else { tested_length };
            is_valid
        } else {
            task.validate_input(&candidate)?
        };
        if is_valid {
            input = larger;
        }
    }
    Ok(())
}
