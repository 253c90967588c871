//! How large each generated input is.

use std::iter;

use rand::seq::IndexedRandom;

use crate::spec::Scale;
use crate::stress::search::task::Rng;

/// After these, each length is twice the previous one.
const SHORT_LENGTHS: [u64; 12] = [1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24];

/// Each magnitude with its weight. Most logic fails on small values. The steps between those and
/// the full range let a reference that is slow in a value answer the largest that it can.
const MAGNITUDES: [(u64, u64); 14] = [
    (2, 2),
    (3, 3),
    (5, 4),
    (10, 4),
    (20, 2),
    (100, 3),
    (1000, 2),
    (10_000, 1),
    (100_000, 1),
    (1_000_000, 1),
    (10_000_000, 1),
    (1_000_000_000, 2),
    (1_000_000_000_000, 1),
    // A double is exact only up to about half of this.
    (20_000_000_000_000_000, 1),
];

/// The weight of the spec's full range, whose bounds expose overflow and wrong infinities.
const FULL_MAGNITUDE_WEIGHT: u64 = 7;

/// Longer inputs are left to the large steps: one could cost as much as thousands of small ones.
const MAX_RANDOM_LENGTH: u64 = 2048;

/// The next length becomes available after this many inputs.
const INPUTS_PER_LENGTH: usize = 10;

/// Lengths up to this one are about equally frequent. Beyond it, frequency is inversely
/// proportional to length, so that every length gets about the same time.
pub const SMALL_LENGTH: u64 = 16;

/// Lengths and magnitudes are chosen independently: overflow needs a few huge values, and a tie
/// needs many small ones.
pub struct Scales {
    lengths: Vec<u64>,
    magnitudes: Vec<(u64, u64)>,
    /// The lengths between the random inputs and the full size.
    pub intermediate_lengths: Vec<u64>,
    /// Magnitudes up to the full one, each three times the previous one.
    pub rising_magnitudes: Vec<u64>,
}

impl Scales {
    pub fn new(full_scale: Scale) -> Self {
        let list_multiples =
            |factor| iter::successors(Some(32u64), move |length| length.checked_mul(factor));
        let max_length = full_scale.length.min(MAX_RANDOM_LENGTH);
        let lengths = SHORT_LENGTHS
            .into_iter()
            .chain(list_multiples(2))
            .take_while(|&length| length < max_length);
        let magnitudes =
            MAGNITUDES.into_iter().filter(|&(magnitude, _)| magnitude < full_scale.magnitude);
        Self {
            lengths: lengths.chain([max_length]).collect(),
            magnitudes: magnitudes.chain([(full_scale.magnitude, FULL_MAGNITUDE_WEIGHT)]).collect(),
            intermediate_lengths: list_multiples(4)
                .take_while(|&length| length < full_scale.length)
                .collect(),
            rising_magnitudes: iter::successors(Some(100u64), |magnitude| magnitude.checked_mul(3))
                .take_while(|&magnitude| magnitude / 3 < full_scale.magnitude)
                .collect(),
        }
    }

    /// The scale of input number `index`. The first inputs are the smallest.
    pub fn choose_scale(&self, index: usize, rng: &mut Rng) -> Scale {
        let lengths = &self.lengths[..self.lengths.len().min(2 + index / INPUTS_PER_LENGTH)];
        let magnitudes = &self.magnitudes[..self.magnitudes.len().min(1 + index / 4)];
        // Length 1 has few inputs, so it is less frequent than the next lengths.
        let get_weight = |&length: &u64| {
            if length == 1 { 1 << 18 } else { (SMALL_LENGTH << 20) / (SMALL_LENGTH + length) }
        };
        let length = *lengths.choose_weighted(rng, get_weight).expect("there is a length");
        Scale { length, magnitude: choose_value(magnitudes, rng) }
    }

    /// A short length, and any magnitude above `min_magnitude` that the spec has.
    pub fn choose_short_scale(&self, min_magnitude: u64, rng: &mut Rng) -> Scale {
        let start = self.magnitudes.partition_point(|&(magnitude, _)| magnitude <= min_magnitude);
        let magnitude = choose_value(&self.magnitudes[start.min(self.magnitudes.len() - 1)..], rng);
        Scale { length: choose_value(&[(1, 1), (2, 4), (3, 3), (5, 2), (8, 1)], rng), magnitude }
    }

    pub fn has_all_lengths(&self, index: usize) -> bool {
        index / INPUTS_PER_LENGTH > self.lengths.len()
    }

    pub fn get_max_length(&self) -> u64 {
        self.lengths[self.lengths.len() - 1]
    }
}

fn choose_value(weighted_values: &[(u64, u64)], rng: &mut Rng) -> u64 {
    weighted_values.choose_weighted(rng, |&(_, weight)| weight).expect("there is a value").0
}
