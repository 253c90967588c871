//! Random choices.

use crate::problem::Entropy;
use crate::spec::interval::Interval;

pub struct Rng(Entropy);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Entropy::new(seed))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.number()
    }

    /// A product is much quicker than a remainder, and as even for any `end` in use.
    pub fn below(&mut self, end: usize) -> usize {
        ((u128::from(self.bits()) * end as u128) >> 64) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    #[inline]
    pub fn within(&mut self, range: Interval) -> i128 {
        match u64::try_from(range.width()) {
            Ok(_) => at_fraction(range, self.bits()),
            Err(_) => {
                let bits = u128::from(self.bits()) << 64 | u128::from(self.bits());
                range.low + (bits % (range.width() as u128 + 1)) as i128
            }
        }
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub fn weighted<T: Copy>(&mut self, options: &[(usize, T)]) -> T {
        let mut roll = self.below(options.iter().map(|option| option.0).sum());
        for &(weight, option) in options {
            match roll.checked_sub(weight) {
                Some(rest) => roll = rest,
                None => return option,
            }
        }
        unreachable!("the roll is below the sum of the weights")
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for end in (2..=items.len()).rev() {
            items.swap(end - 1, self.below(end));
        }
    }
}

/// The value that lies `fraction / 2^64` of the way through a range.
#[inline]
pub fn at_fraction(range: Interval, fraction: u64) -> i128 {
    let size = range.width() as u128 + 1;
    let fraction = u128::from(fraction);
    range.low + ((size >> 64) * fraction + ((u128::from(size as u64) * fraction) >> 64)) as i128
}
