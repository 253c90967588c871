//! What each digit of the first row adds to the row of three.
//!
//! Folding m times is multiplying by (1 + x)^m. So in a row of n digits, the one at index i adds
//! C(n - 3, i - j) times itself to digit j of the row of three. For example, `a b c d e` folds twice
//! to `a+2b+c`, `b+2c+d` and `c+2d+e`, so the weights of `c` are 1, 2 and 1.

use std::iter::Sum;
use std::ops::{Add, Mul};
use std::sync::OnceLock;

use crate::problems::yuanfen::types::MAX_LETTERS;

const LONGEST_ROW: usize = 5 * MAX_LETTERS;

/// The zero weights before a row's own, for the leading zero of a narrow first number.
pub const PADDING: usize = 1;

/// Three sums in 16-bit fields. The largest is 9 * 9 * `LONGEST_ROW`, so none spills into the next.
#[derive(Clone, Copy, Default)]
pub struct Triple(u64);

impl Triple {
    #[inline(always)]
    pub fn digits(self) -> [u8; 3] {
        let digit = |shift: u32| ((self.0 >> shift) as u16 % 10) as u8;
        [digit(0), digit(16), digit(32)]
    }
}

impl Add for Triple {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Mul<u16> for Triple {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: u16) -> Self {
        Self(self.0 * u64::from(factor))
    }
}

impl Sum for Triple {
    fn sum<I: Iterator<Item = Self>>(triples: I) -> Self {
        triples.fold(Self::default(), Add::add)
    }
}

/// The weights of a row of at least three digits, after [`PADDING`]. Each is made on first use.
#[inline(always)]
pub fn of_row(length: usize) -> &'static [Triple] {
    static ROWS: [OnceLock<Vec<Triple>>; LONGEST_ROW + 1] = [const { OnceLock::new() }; _];
    ROWS[length].get_or_init(|| binomial_weights(length))
}

fn binomial_weights(length: usize) -> Vec<Triple> {
    let mut binomials = vec![0u8; length];
    binomials[0] = 1;
    for folds in 1..=length - 3 {
        for i in (1..=folds).rev() {
            binomials[i] = (binomials[i] + binomials[i - 1]) % 10;
        }
    }
    let mut weights = vec![Triple::default(); PADDING];
    let mut window = 0;
    weights.extend(binomials.into_iter().map(|binomial| {
        window = ((window << 16) + u64::from(binomial)) & 0xffff_ffff_ffff;
        Triple(window)
    }));
    weights
}
