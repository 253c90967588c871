//! Detects a brute force whose bit mask has overflowed.
//!
//! A loop up to `1 << n` takes seconds at n = 30, and from 31 ends at once with a wrong answer. Java
//! and JavaScript define that shift, so no sanitizer sees it, but the run times do.

use super::context::TriageContext;
use crate::stress::error::Error;
use crate::stress::input::TestInput;
use crate::stress::judge::reference::Reference;
use crate::stress::note::Note;

/// The largest shift of 1 that fits a signed 32-bit integer.
const MAX_SHIFT: u64 = 30;

/// The largest value that is taken for a possible shift, and not for an ordinary number.
const MAX_SHIFT_VALUE: u64 = 100;

/// Whether `reference` answers `input` far sooner than a smaller version of it. It then gets no
/// input of that size again.
pub fn detect_mask_overflow(
    context: TriageContext,
    reference: &Reference,
    input: &TestInput,
) -> Result<bool, Error> {
    let Some(parsed) = input.get_parsed() else { return Ok(false) };
    let scale = parsed.scale();
    let mut smaller_inputs = Vec::new();
    // The mask of a grid has more bits than the grid has rows.
    if parsed.get_length() > MAX_SHIFT {
        let length = scale.length.saturating_sub(1).min(MAX_SHIFT);
        smaller_inputs.extend(context.format.truncate_input(input, length));
    }
    if (MAX_SHIFT + 1..=MAX_SHIFT_VALUE).contains(&scale.magnitude) {
        smaller_inputs.extend(context.format.limit_values(input, MAX_SHIFT));
    }
    for smaller in &smaller_inputs {
        if context.judge.jury.validate_input(smaller, context.cancellation)?
            && reference.is_far_slower_on(smaller, input, context.cancellation)?
        {
            reference.exclude_scale(scale);
            context.judge.add_note(Note::ReferenceOutOfRange(reference.program.path.clone()));
            return Ok(true);
        }
    }
    Ok(false)
}
