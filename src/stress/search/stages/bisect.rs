//! Finds the inputs at which the solution's output jumps, by bisecting the range of one number.
//!
//! A `<` for a `<=`, a rounded root or a sum that equals the modulus only fails next to such a
//! jump, and among a billion values no random input lands there.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::spec_stage::InputSpace;
use crate::stress::judge::reference_budget::Priority;
use crate::stress::search::outcome::TaskEnd;
use crate::stress::search::task::Task;

pub const TASK_SIZE: u64 = 96;

/// Random inputs cover every value of a narrower range.
const MIN_RANGE_WIDTH: u64 = 100;

/// How many inputs a task generates in search of a jump.
const ATTEMPT_COUNT: usize = 12;

pub fn test_boundaries(space: &InputSpace, task: &mut Task) -> Result<(), TaskEnd> {
    for _ in 0..ATTEMPT_COUNT {
        // A bisection that the budget cuts short finds nothing.
        if 2 * task.outcome.used_case_count > TASK_SIZE {
            break;
        }
        let scale = space.scales.choose_short_scale(MIN_RANGE_WIDTH, &mut task.rng);
        let Ok(input) = space.spec.generate(task.rng.random(), scale) else { continue };
        let mut variables = space.spec.list_variables(&input);
        variables.retain(|variable| {
            !variable.is_index && variable.high - variable.low >= MIN_RANGE_WIDTH.into()
        });
        let Some(&variable) = variables.choose(&mut task.rng) else { continue };

        let magnitude = i128::from(scale.magnitude).max(variable.value.abs());
        let [low, high] =
            [-magnitude, magnitude].map(|bound| bound.clamp(variable.low, variable.high));
        let other_end =
            [low, high, task.rng.random_range(low..=high)][task.rng.random_range(..3usize)];
        let mut run = |value, priority| match space.spec.set_variable(&input, variable, value) {
            Some(input) => Ok::<_, TaskEnd>(task.test_input(input, priority)?),
            None => Ok(None),
        };
        let ends = [variable.value.min(other_end), variable.value.max(other_end)];
        let jump = find_jump(ends, |value| {
            let execution = run(value, None)?;
            Ok::<_, TaskEnd>(execution.map(|execution| execution.run.stdout))
        })?;
        // Only the two sides of the jump are compared, and they are worth a slow reference's time.
        jump.into_iter()
            .flatten()
            .try_for_each(|value| run(value, Some(Priority::Normal)).map(drop))?;
    }
    Ok(())
}

/// Two adjacent values between which the output jumps. `run` gives `None` for an invalid value.
pub fn find_jump<E>(
    [mut low, mut high]: [i128; 2],
    mut run: impl FnMut(i128) -> Result<Option<Vec<u8>>, E>,
) -> Result<Option<[i128; 2]>, E> {
    let Some(mut low_output) = run(low)? else { return Ok(None) };
    let Some(mut high_output) = run(high)?.filter(|output| *output != low_output) else {
        return Ok(None);
    };
    while high - low > 1 {
        let middle = low.midpoint(high);
        let Some(output) = run(middle)? else { return Ok(None) };
        if measure_jump(&low_output, &output) >= measure_jump(&output, &high_output) {
            (high, high_output) = (middle, output);
        } else {
            (low, low_output) = (middle, output);
        }
    }
    Ok(Some([low, high]))
}

/// The distance between the first tokens that differ. Words are further apart than any numbers.
fn measure_jump(left: &[u8], right: &[u8]) -> f64 {
    if left == right {
        return 0.0;
    }
    let [left, right] = [left, right].map(String::from_utf8_lossy);
    let difference =
        left.split_whitespace().zip(right.split_whitespace()).find(|(left, right)| left != right);
    let distance = difference.and_then(|(left, right)| {
        Some((left.parse::<f64>().ok()? - right.parse::<f64>().ok()?).abs())
    });
    // Large integers that differ can round to the same float.
    distance.map_or(f64::INFINITY, |distance| distance.max(f64::MIN_POSITIVE))
}

#[test]
fn bisection_finds_the_largest_jump() {
    let find = |solve: fn(i128) -> String| {
        find_jump([1, 1_000_000_000], |value| Ok::<_, ()>(Some(solve(value).into()))).unwrap()
    };
    assert_eq!(find(|n| if n < 777_777 { "no" } else { "yes" }.into()), Some([777_776, 777_777]));
    assert_eq!(
        find(|n| format!("7 {}", (n + 900) % 1_000_000_007)),
        Some([999_999_106, 999_999_107])
    );
    assert_eq!(find(|_| "same".into()), None);
}
