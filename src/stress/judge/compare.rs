//! Token comparison of outputs. The verdict, the caret and the saved case all read its result.

use std::{iter, mem};

pub use super::numbers::Tolerance;
use super::numbers::are_congruent;
use crate::stress::clue::Clue;

/// How a solution's output compares with the expected output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// The expected output is unknown.
    NotMade,
    /// The output is accepted.
    Right,
    /// It has the expected tokens, and white space that the judge does not allow.
    BadlySpaced(Difference),
    /// It is wrong.
    Wrong(Difference),
}

/// What is wrong with an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Difference {
    /// The byte offsets of the first significant difference.
    At {
        /// In the expected output.
        expected: usize,
        /// In the solution's output.
        actual: usize,
    },
    /// The message of the checker or the interactor.
    Checker(String),
}

impl Comparison {
    /// What is wrong, if anything is known to be.
    pub fn difference(&self) -> Option<&Difference> {
        match self {
            Self::BadlySpaced(difference) | Self::Wrong(difference) => Some(difference),
            Self::NotMade | Self::Right => None,
        }
    }
}

/// Which white space must match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spacing {
    All,
    /// All but that at the end of a line, or of the output.
    WithinLines,
    #[default]
    None,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CompareOptions {
    pub spacing: Spacing,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
}

pub fn compare_outputs(expected: &[u8], actual: &[u8], options: CompareOptions) -> Comparison {
    if expected == actual {
        return Comparison::Right;
    }
    let outputs = [expected, actual];
    let are_equivalent = |expected: &[u8], actual: &[u8]| {
        expected == actual
            || options.ignore_case && expected.eq_ignore_ascii_case(actual)
            || options.tolerance.is_some_and(|tolerance| tolerance.accepts(expected, actual))
    };
    if let Some(difference) = find_difference(outputs, split_tokens, are_equivalent) {
        return Comparison::Wrong(difference);
    }
    let difference = match options.spacing {
        Spacing::All => find_difference(outputs, split_gaps, <[u8]>::eq),
        Spacing::WithinLines => find_difference(
            outputs,
            |text| split_gaps(text.trim_ascii_end()),
            |left, right| left == right || left.ends_with(b"\n") && right.ends_with(b"\n"),
        ),
        Spacing::None => None,
    };
    difference.map_or(Comparison::Right, Comparison::BadlySpaced)
}

/// The looser equivalence under which two different outputs are equal, if there is one.
pub fn classify_near_miss(expected: &[u8], actual: &[u8]) -> Option<Clue> {
    let all_tokens = |are_equivalent: &dyn Fn(&[u8], &[u8]) -> bool| {
        let is_match = |left: &[u8], right: &[u8]| left == right || are_equivalent(left, right);
        find_difference([expected, actual], split_tokens, is_match).is_none()
    };
    if all_tokens(&<[u8]>::eq_ignore_ascii_case) {
        return Some(Clue::OnlyLetterCase);
    }
    if expected.contains(&b'.') || actual.contains(&b'.') {
        let is_within = |&error: &f64| {
            all_tokens(&|left, right| {
                Tolerance { absolute: error, relative: error }.accepts(left, right)
            })
        };
        return [1e-9, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2]
            .into_iter()
            .find(is_within)
            .map(Clue::OnlyLastDigits);
    }
    let is_congruent = |&bits: &u32| all_tokens(&|left, right| are_congruent(left, right, bits));
    [64, 32].into_iter().find(is_congruent).map(Clue::CongruentOutputs)
}

/// The tokens of `text`, each with its offset.
pub fn split_tokens(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    split_with_offsets(text, u8::is_ascii_whitespace).filter(|(_, token)| !token.is_empty())
}

/// The white space before each token and after the last, split after each line feed. The last part
/// of each gap has no line feed, and may be empty.
fn split_gaps(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut token_end = 0;
    split_tokens(text).chain([(text.len(), &[][..])]).flat_map(move |(gap_end, token)| {
        let gap_start = mem::replace(&mut token_end, gap_end + token.len());
        let parts = split_with_offsets(&text[gap_start..gap_end], |&byte| byte == b'\n');
        parts.map(move |(offset, part)| {
            let start = gap_start + offset;
            (start, &text[start..gap_end.min(start + part.len() + 1)])
        })
    })
}

fn split_with_offsets(
    text: &[u8],
    is_separator: fn(&u8) -> bool,
) -> impl Iterator<Item = (usize, &[u8])> {
    text.split(is_separator).scan(0, |offset, part| {
        let start = *offset;
        *offset += part.len() + 1;
        Some((start, part))
    })
}

/// The first differing byte of the first pair of parts that are not equivalent. An output that has
/// no more parts differs at its end.
fn find_difference<'a, I: Iterator<Item = (usize, &'a [u8])>>(
    [expected, actual]: [&'a [u8]; 2],
    split: impl Fn(&'a [u8]) -> I,
    are_equivalent: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Difference> {
    let (mut expected_parts, mut actual_parts) = (split(expected), split(actual));
    loop {
        let (expected, actual) = match (expected_parts.next(), actual_parts.next()) {
            (None, None) => return None,
            (Some((_, left)), Some((_, right))) if are_equivalent(left, right) => continue,
            (Some((left_offset, left)), Some((right_offset, right))) => {
                let prefix_length = iter::zip(left, right).take_while(|(a, b)| a == b).count();
                (left_offset + prefix_length, right_offset + prefix_length)
            }
            (Some((offset, _)), None) => (offset, actual.len()),
            (None, Some((offset, _))) => (expected.len(), offset),
        };
        return Some(Difference::At { expected, actual });
    }
}
