//! Solves for the start value instead of trying each.
//!
//! The row of three digits is a linear function, modulo 10, of the first row (`weights`). For each
//! width of number, the start values fall into two parts:
//!
//! - Those that give every letter that width. Their high digits add the same amount whatever the
//!   name, so a table gives the high digits that go with each choice of low ones (`even`).
//! - The last 30 before a power of ten, where some letters may be wider. They are screened all at
//!   once modulo 2, and the few that pass are scored (`mixed`).

mod even;
mod lanes;
mod mixed;
#[cfg(test)]
mod tests;
mod weights;

use std::iter;

use fearless_simd::{Simd, dispatch};

use super::types::{Answer, Case, MAX_LETTERS};
use crate::problem::{Text, Vectors};

/// The least start value that scores 100.
pub fn solve(vectors: Vectors, case: &Case) -> Answer {
    let name = offsets(case);
    dispatch!(vectors.level(), simd => least_start(simd, &name))
}

/// The score for one start value.
pub fn score(case: &Case, st: u16) -> u8 {
    let mut row = Vec::with_capacity(5 * case.letters().len());
    for letter in case.letters().bytes().rev() {
        let number = u32::from(st) + u32::from(letter - b'A');
        row.extend(
            iter::successors(Some(number), |rest| (*rest >= 10).then_some(rest / 10))
                .map(|rest| rest % 10),
        );
    }
    row.reverse();
    if row.len() < 3 {
        return row.into_iter().fold(0, |score, digit| 10 * score + digit as u8);
    }
    let weighted = row.iter().zip(&weights::of_row(row.len())[weights::PADDING..]);
    match weighted.map(|(&digit, &weight)| weight * digit as u16).sum::<weights::Triple>().digits()
    {
        [1, 0, 0] => 100,
        [a, b, c] => (a + b) % 10 * 10 + (b + c) % 10,
    }
}

/// Answers names for as long as each is followed at once by white space.
pub(super) fn skim(vectors: Vectors, text: &mut Text, answers: &mut Vec<Answer>) {
    let rest = dispatch!(vectors.level(), simd => skim_names(simd, text.rest(), answers));
    text.advance(text.rest().len() - rest.len());
}

#[inline(always)]
fn skim_names<'a>(simd: impl Simd, mut bytes: &'a [u8], answers: &mut Vec<Answer>) -> &'a [u8] {
    let mut name = [0; MAX_LETTERS];
    loop {
        let mut length = 0;
        for (slot, letter) in name.iter_mut().zip(bytes) {
            *slot = (letter | 0x20).wrapping_sub(b'a');
            if *slot >= 26 {
                break;
            }
            length += 1;
        }
        match &bytes[length..] {
            [b'\n' | b' ', rest @ ..] | [b'\r', b'\n', rest @ ..] => bytes = rest,
            _ => return bytes,
        }
        if length > 0 {
            answers.push(least_start(simd, &name[..length]));
        }
    }
}

/// A name as each letter's distance from A.
fn offsets(case: &Case) -> Vec<u8> {
    case.letters().bytes().map(|letter| letter - b'A').collect()
}

/// A name of which each letter adds as much as it can to one digit of the row of three, at a start
/// that is not in a mixed zone. If any name overflows a byte there, it is one like this.
pub(super) fn heaviest_name(length: usize, st: u16, digit: usize) -> Vec<u8> {
    let (cut, lane) = even::cut_for(length, st);
    let heaviest = |shares: &[u8]| (0..26).max_by_key(|&offset| shares[usize::from(offset)]);
    cut.letters.iter().filter_map(|shares| heaviest(&shares[digit][lane..])).collect()
}

/// What the search finds in each zone, whether or not [`solve`] would get that far.
pub(super) fn least_in_each_zone(vectors: Vectors, case: &Case) -> [Option<u16>; 7] {
    let name = offsets(case);
    dispatch!(vectors.level(), simd => [
        mixed::least_start::<1>(simd, &name),
        even::least_start::<2>(simd, &name),
        mixed::least_start::<2>(simd, &name),
        even::least_start::<3>(simd, &name),
        mixed::least_start::<3>(simd, &name),
        even::least_start::<4>(simd, &name),
        mixed::least_start::<4>(simd, &name),
    ])
}

#[inline(always)]
fn least_start(simd: impl Simd, name: &[u8]) -> Answer {
    // Closures would keep the parts from being compiled for `simd`, which rules out `or_else`.
    macro_rules! first_of {
        ($($part:expr),*) => {
            $(if let found @ Some(_) = $part {
                return Answer(found);
            })*
        };
    }
    first_of!(
        mixed::least_start::<1>(simd, name),
        even::least_start::<2>(simd, name),
        mixed::least_start::<2>(simd, name),
        even::least_start::<3>(simd, name),
        mixed::least_start::<3>(simd, name),
        even::least_start::<4>(simd, name),
        mixed::least_start::<4>(simd, name)
    );
    Answer(None)
}
