//! Making cases, and making them smaller.

use std::iter;
use std::ops::Range;

use arbitrary::Arbitrary;

use super::family::{Family, Reach};
use super::format::Format;

/// One generator and one shrinker, which serve proptest, libFuzzer, the corpus and stress alike.
///
/// The [`Arbitrary`] bound picks the rules to test under. They must keep every run short.
pub trait Generate: Format + for<'a> Arbitrary<'a> {
    /// The kinds of case, simplest first. At least one is strict.
    const FAMILIES: &[Family<Self>];

    /// The most cases in one strict input.
    fn most_cases(&self) -> usize;

    /// Whether the statement promises that a solution handles this case.
    fn is_strict(&self, case: &Self::Case) -> bool;

    /// Simpler cases than this one, the boldest first. Following them must come to an end.
    fn smaller(&self, case: &Self::Case) -> impl Iterator<Item = Self::Case>;

    /// The families whose cases are all strict.
    fn strict_families() -> Vec<&'static Family<Self>> {
        Self::FAMILIES.iter().filter(|family| family.reach == Reach::Strict).collect()
    }
}

/// The spans worth deleting from a list of `length` items: all, halves, quarters, down to each one.
pub fn spans(length: usize) -> impl Iterator<Item = Range<usize>> {
    iter::successors(Some(length), |&size| (size > 1).then(|| size.div_ceil(2)))
        .filter(|&size| size > 0)
        .flat_map(move |size| (0..length).step_by(size).map(move |at| at..length.min(at + size)))
}

/// `items` with each of its [`spans`] deleted in turn.
pub fn deletions<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    spans(items.len()).map(|span| [&items[..span.start], &items[span.end..]].concat())
}
