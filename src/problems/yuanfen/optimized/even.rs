//! The start values at which every letter has the same width.
//!
//! Take ABC at ST = 345. Its row is 345 346 347, which is 340 340 340 plus 005 006 007. Folding is
//! linear modulo 10, so the row of three is the sum of what those two rows fold to:
//!
//! - a *high share*, from 340, which is the same for every name of three letters;
//! - a *low share*, from 5 and the name, which is the same for ST = 105, 115, 125 and so on.
//!
//! Vectors work out the low share of every low part at once. For each, a table gives the least high
//! part whose share brings the sum to 100. So ten look-ups cover hundreds of start values.
//!
//! A carry into the lowest digit of the high part does no harm: Z at 345 is 340 plus 030, digit by
//! digit. But Z at 385 is 410, where adding 380 and 030 without a carry gives 310. So such a start is
//! cut higher up, as 300 and 85:
//!
//! | Cut | Low part | High part ends in | Look-ups |
//! |---|---|---|---|
//! | 1 | 0 to 9 | 0 to 6 | 10 |
//! | 2 | 70 to 99 | 0 to 8 | 30 |
//! | 3 | 970 to 999 | 0 to 8 | 30 |

use std::array;
use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::lanes::{CARRY_ZONE, LANES};
use super::weights::{self, Triple};
use crate::problems::yuanfen::types::MAX_LETTERS;

/// Above every start value, and far enough below overflow to take a low part.
const NONE: u16 = 30_000;

/// So many digits can be added to one more without overflowing a byte.
const SUMS_PER_BYTE: usize = 27;
const _: () = assert!(9 + 9 * SUMS_PER_BYTE <= u8::MAX as usize);

/// The least ST of `WIDTH` digits that scores 100, short of the carry zone at the top.
#[inline(always)]
pub fn least_start<const WIDTH: usize>(simd: impl Simd, name: &[u8]) -> Option<u16> {
    if name.len() * WIDTH < 3 {
        return None;
    }
    let cuts = cuts(name.len(), WIDTH);
    let mut least = NONE;
    for (place, cut) in (1..WIDTH).zip(cuts) {
        let rows = cut.low_shares(simd, name);
        for (low, row) in low_parts(place).zip(rows) {
            least = least.min(cut.high_parts[usize::from(row) % 1024] + low);
        }
    }
    (least < NONE).then_some(least)
}

/// The tables for each place to cut, which are made on first use.
#[inline(always)]
fn cuts(length: usize, width: usize) -> &'static [Cut] {
    static CUTS: [[OnceLock<Vec<Cut>>; 5]; MAX_LETTERS + 1] =
        [const { [const { OnceLock::new() }; _] }; _];
    CUTS[length][width]
        .get_or_init(|| (1..width).map(|place| Cut::new(length, width, place)).collect())
}

/// The cut that covers a start value, and the lane of its low part.
pub(super) fn cut_for(length: usize, st: u16) -> (&'static Cut, usize) {
    let is_carry_zone = |place| low_parts(place).contains(&(st % low_parts(place).end));
    let place = (1..=3).rfind(|&place| is_carry_zone(place)).unwrap_or(1);
    let lane = st % low_parts(place).end - low_parts(place).start;
    (&cuts(length, st.ilog10() as usize + 1)[place - 1], lane.into())
}

#[inline(always)]
fn low_parts(place: usize) -> Range<u16> {
    let end = 10u16.pow(place as u32);
    end.saturating_sub(CARRY_ZONE as u16)..end
}

/// The tables for one length of name, one width and one place to cut.
pub(super) struct Cut {
    /// `letters[i][j][lane + offset]` is what letter `i` adds to digit `j` of the row of three, where
    /// `offset` is its distance from A. So one load gets a letter's shares for all the lanes.
    pub letters: Vec<[[u8; 2 * LANES]; 3]>,
    /// For each share of a low part, the least high part that brings it to 100, or [`NONE`].
    high_parts: [u16; 1024],
}

impl Cut {
    fn new(length: usize, width: usize, place: usize) -> Self {
        let weights = &weights::of_row(length * width)[weights::PADDING..];
        let letters = weights.chunks(width).map(|weights| {
            let first = low_parts(place).start;
            let shares: [_; 2 * LANES] =
                array::from_fn(|lane| share(weights, first + lane as u16, place).digits());
            array::from_fn(|digit| shares.map(|share| share[digit]))
        });

        let columns: Vec<Triple> = (0..width)
            .map(|column| weights[column..].iter().step_by(width).copied().sum())
            .collect();
        let unit = 10u16.pow(place as u32);
        let carrying_digit = if place == 1 { 10 - CARRY_ZONE as u16 / 10 } else { 9 };
        let mut high_parts = [NONE; 1024];
        let least = 10u16.pow(width as u32 - 1);
        for high in (least..10 * least).step_by(unit.into()).rev() {
            if high / unit % 10 < carrying_digit {
                let [a, b, c] = share(&columns, high, width).digits().map(usize::from);
                // The low share that, added digit by digit, makes 1, 0 and 0.
                high_parts[(11 - a) % 10 * 100 + (10 - b) % 10 * 10 + (10 - c) % 10] = high;
            }
        }
        Self { letters: letters.collect(), high_parts }
    }

    /// The name's share for each low part, as a three-digit number.
    #[inline(always)]
    pub fn low_shares<S: Simd>(&self, simd: S, name: &[u8]) -> [u16; LANES] {
        let mut sums = [u8x32::splat(simd, 0); 3];
        for (name, letters) in name.chunks(SUMS_PER_BYTE).zip(self.letters.chunks(SUMS_PER_BYTE)) {
            for (&offset, shares) in name.iter().zip(letters) {
                let offset = usize::from(offset) % LANES;
                for (sum, shares) in sums.iter_mut().zip(shares) {
                    *sum += u8x32::from_slice(simd, &shares[offset..][..LANES]);
                }
            }
            for sum in &mut sums {
                // A subtraction that wraps gives the larger value, and so is not taken.
                for multiple in [160, 80, 40, 20, 10] {
                    *sum = sum.min(*sum - multiple);
                }
            }
        }
        let mut rows = [0; LANES];
        for sum in sums {
            for (row, digit) in rows.iter_mut().zip(sum.to_array()) {
                *row = 10 * *row + u16::from(digit);
            }
        }
        rows
    }
}

/// The weighted sum of a number's digits, from the units up to `place`.
fn share(weights: &[Triple], mut number: u16, place: usize) -> Triple {
    let mut sum = Triple::default();
    for &weight in weights.iter().rev().take(place + 1) {
        sum = sum + weight * (number % 10);
        number /= 10;
    }
    sum
}
