//! Random selections that the mutators share.

use std::ops::Range;

use crate::spec::generate::Rng;

/// `None` if `options` is empty.
pub fn pick_any<T: Copy>(rng: &mut Rng, options: &[T]) -> Option<T> {
    (!options.is_empty()).then(|| rng.pick(options))
}

/// A length in `1..=maximum` whose logarithm is about uniform. `None` if `maximum` is 0.
pub fn pick_length(rng: &mut Rng, maximum: usize) -> Option<usize> {
    let exponent = rng.below(maximum.checked_ilog2()? as usize + 2);
    Some(1 + rng.below(maximum.min(1 << exponent)))
}

/// A non-empty subrange of `range`, of at most `max_length`.
pub fn pick_span(rng: &mut Rng, range: Range<usize>, max_length: usize) -> Option<Range<usize>> {
    let length = pick_length(rng, range.len().min(max_length))?;
    let start = range.start + rng.below(range.len() - length + 1);
    Some(start..start + length)
}
