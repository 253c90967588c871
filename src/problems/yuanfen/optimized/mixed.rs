//! The start values up to a power of ten, where some letters are a digit wider than others.
//!
//! At ST = 98, ABC is the row 9899100, and at 99 it is 99100101. Each start has its own row length,
//! so no weights are shared. But a row can only fold to 100 if its parities fold to odd, even, even.
//! The parities fit in one integer, and a fold is `row ^ row >> 1`. Two folds are `row ^ row >> 2`,
//! as the middle terms cancel, and likewise 4, 8 and so on. That screens all the start values at
//! once, and leaves about one in eight to score:
//!
//! ```text
//! for each letter:                 row = row << its width | the parities of its digits
//! for each bit k of length - 3:    row ^= row >> 2^k
//! keep the start values whose row ends in binary 100
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::lanes::{CARRY_ZONE, LANES};
use super::weights::{self, Triple};

/// The numbers that letters can stand for at the start values of one zone.
struct Zone {
    first: u16,
    /// How many start values there are, the power of ten included.
    starts: usize,
    /// Most significant first, with leading zeros.
    digits: [[u8; 5]; 2 * LANES],
    widths: [u64; 2 * LANES],
    parities: [u64; 2 * LANES],
}

impl Zone {
    const fn new(width: usize) -> Self {
        let power = 10usize.pow(width as u32);
        let (first, starts) =
            if width == 1 { (1, 9) } else { (power - CARRY_ZONE, CARRY_ZONE + 1) };
        let (mut digits, mut widths, mut parities) = ([[0; 5]; _], [0; _], [0; _]);
        let mut lane = 0;
        while lane < 2 * LANES {
            let (mut number, mut place) = (first + lane, 0);
            while number > 0 {
                digits[lane][4 - place] = (number % 10) as u8;
                parities[lane] += (number as u64 % 2) << place;
                (number, place) = (number / 10, place + 1);
            }
            widths[lane] = place as u64;
            lane += 1;
        }
        Self { first: first as u16, starts, digits, widths, parities }
    }
}

/// The least ST in the zone at the top of `WIDTH` digits that scores 100.
#[inline(always)]
pub fn least_start<const WIDTH: usize>(simd: impl Simd, name: &[u8]) -> Option<u16> {
    let zone = const { &Zone::new(WIDTH) };
    let (mut candidates, lengths) = screen::<WIDTH>(simd, name);
    candidates &= (1 << zone.starts) - 1;
    while candidates != 0 {
        let lane = candidates.trailing_zeros() as usize % LANES;
        let length = lengths[lane] as usize;
        if length >= 3 && row_of_three::<WIDTH>(name, lane, length) == [1, 0, 0] {
            return Some(zone.first + lane as u16);
        }
        candidates &= candidates - 1;
    }
    None
}

/// A bit for each start value that may score 100, and the length of each one's first row.
#[inline(always)]
pub(super) fn screen<const WIDTH: usize>(simd: impl Simd, name: &[u8]) -> (u64, [u64; LANES]) {
    let zone = const { &Zone::new(WIDTH) };
    let vectors = zone.starts.div_ceil(8);
    let mut rows = [u64x8::splat(simd, 0); LANES / 8];
    let mut lengths = rows;
    for &offset in name {
        for vector in 0..vectors {
            let lane = 8 * vector + usize::from(offset) % LANES;
            let widths = u64x8::from_slice(simd, &zone.widths[lane..][..8]);
            let parities = u64x8::from_slice(simd, &zone.parities[lane..][..8]);
            rows[vector] = (rows[vector] << widths) + parities;
            lengths[vector] += widths;
        }
    }

    let (mut candidates, mut all_lengths) = (0, [0; LANES]);
    for vector in 0..vectors {
        let (mut row, folds) = (rows[vector], lengths[vector] - 3);
        for bit in [1, 2, 4, 8, 16, 32] {
            row = (folds & bit).simd_eq(0).select(row, row ^ (row >> bit as u32));
        }
        // A row that did not fit in its integer cannot be ruled out.
        let passed = (row & 0b111).simd_eq(0b100) | lengths[vector].simd_gt(64);
        candidates += passed.to_bitmask() << (8 * vector);
        lengths[vector].store_slice(&mut all_lengths[8 * vector..][..8]);
    }
    (candidates, all_lengths)
}

/// What a first row of `length` digits folds down to, for one start value.
#[inline(always)]
pub(super) fn row_of_three<const WIDTH: usize>(name: &[u8], lane: usize, length: usize) -> [u8; 3] {
    let zone = const { &Zone::new(WIDTH) };
    let weights = weights::of_row(length);
    let (mut sum, mut end) = (Triple::default(), weights::PADDING);
    for &offset in name {
        let lane = lane + usize::from(offset) % LANES;
        end += zone.widths[lane] as usize;
        // A narrow number starts with a zero here, which adds nothing.
        let digits = &zone.digits[lane][4 - WIDTH..];
        for (&weight, &digit) in weights[end - WIDTH - 1..end].iter().zip(digits) {
            sum = sum + weight * u16::from(digit);
        }
    }
    sum.digits()
}
