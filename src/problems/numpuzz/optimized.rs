//! Counts the letters 64 at a time, and adds each count to its squares with one multiplication.
//!
//! The order of clicks does not matter, so a square's digit is the number of clicks on it and its
//! neighbours, modulo 10. The board is one integer with a byte for each square. One pass finds a
//! line's end, checks its letters and counts them:
//!
//! ```text
//! for each block of 64 bytes:
//!     clicks = the bytes before the first that is not a click
//!     for each letter: board += popcount(block == letter & clicks) * the squares that it lowers
//!     stop if the block is not all clicks
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16, u8x64};

use super::types::{Answer, Case, MAX_CLICKS};
use crate::problem::{Text, Vectors};

const BLOCK: usize = 64;
const LOWER_CASE_BIT: u8 = 0x20;

/// So many blocks can be added to a digit without overflowing its byte.
const BLOCKS_PER_BYTE: usize = 3;
const _: () = assert!(9 + BLOCK * BLOCKS_PER_BYTE <= u8::MAX as usize);

/// The click matrix: for each letter, a 1 in the byte of each square that it lowers.
const LOWERED: [u128; 9] = {
    let [a, b, c, d, e, f, g, h, i] =
        [1, 1 << 8, 1 << 16, 1 << 24, 1 << 32, 1 << 40, 1 << 48, 1 << 56, 1 << 64];
    [
        a + b + d,
        a + b + c + e,
        b + c + f,
        a + d + e + g,
        b + d + e + f + h,
        c + e + f + i,
        d + g + h,
        e + g + h + i,
        f + h + i,
    ]
};

/// The board that the clicks clear.
pub fn solve(vectors: Vectors, case: &Case) -> Answer {
    dispatch!(vectors.level(), simd => count(simd, case.letters().as_bytes()).0)
}

/// Answers lines for as long as they hold nothing but clicks.
pub(super) fn skim(vectors: Vectors, text: &mut Text, answers: &mut Vec<Answer>) {
    let rest = dispatch!(vectors.level(), simd => skim_lines(simd, text.rest(), answers));
    text.advance(text.rest().len() - rest.len());
}

#[inline(always)]
fn skim_lines<'a>(simd: impl Simd, mut bytes: &'a [u8], answers: &mut Vec<Answer>) -> &'a [u8] {
    loop {
        let (board, clicks) = count(simd, bytes);
        match &bytes[clicks..] {
            [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] if clicks <= MAX_CLICKS => bytes = rest,
            _ => return bytes,
        }
        answers.push(board);
    }
}

/// The board for the clicks at the front of `bytes`, and the number of those clicks.
#[inline(always)]
fn count(simd: impl Simd, bytes: &[u8]) -> (Answer, usize) {
    let (mut board, mut clicks) = (0, 0);
    loop {
        for _ in 0..BLOCKS_PER_BYTE {
            let squares = (load(simd, &bytes[clicks..]) | LOWER_CASE_BIT) - b'a';
            let others = squares.simd_gt(8).to_bitmask();
            // The bits below the lowest one of `others`, which are all 64 if it has none.
            board += lowered(squares, others.wrapping_sub(1) & !others);
            if others != 0 {
                let [a, b, c, d, e, f, g, h, i, ..] = digits(simd, board);
                return (
                    Answer([[a, b, c], [d, e, f], [g, h, i]]),
                    clicks + others.trailing_zeros() as usize,
                );
            }
            clicks += BLOCK;
        }
        board = u128::from_le_bytes(digits(simd, board));
    }
}

/// What the `chosen` clicks add to the board.
///
/// Four comparisons, one for each bit of a square's number, do the work of nine. The clicks on
/// square 5, or binary 0101, are `!bits[3] & bits[2] & !bits[1] & bits[0]`.
#[inline(always)]
fn lowered<S: Simd>(squares: u8x64<S>, chosen: u64) -> u128 {
    let mut bits = [0; 4];
    for (bit, mask) in bits.iter_mut().enumerate() {
        *mask = (squares & (1 << bit)).simd_eq(1 << bit).to_bitmask();
    }
    let mut board = 0;
    for (square, lowered) in LOWERED.into_iter().enumerate() {
        let agrees = |bit: usize| if square >> bit & 1 == 1 { bits[bit] } else { !bits[bit] };
        let clicks = chosen & agrees(3) & agrees(2) & agrees(1) & agrees(0);
        board += u128::from(clicks.count_ones()) * lowered;
    }
    board
}

/// Each byte, modulo 10.
#[inline(always)]
fn digits(simd: impl Simd, board: u128) -> [u8; 16] {
    let mut digits = u8x16::from_slice(simd, &board.to_le_bytes());
    // A subtraction that wraps gives the larger value, and so is not taken.
    for multiple in [160, 80, 40, 20, 10] {
        digits = digits.min(digits - multiple);
    }
    digits.to_array()
}

/// The first block of `bytes`, padded with zeros.
#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8]) -> u8x64<S> {
    match bytes.first_chunk::<BLOCK>() {
        Some(block) => u8x64::from_slice(simd, block),
        None => u8x64::from_slice(simd, &padded(bytes)),
    }
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; BLOCK] {
    let mut block = [0; BLOCK];
    block[..bytes.len()].copy_from_slice(bytes);
    block
}
