//! Turns what a run did into *features*. An input with a new feature enters the corpus.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::Xxh3Default;

use crate::program::{ComparisonOperands, Observations};
use crate::stress::input::TestInput;
use crate::stress::judge::compare::split_tokens;

/// The corpus keeps up to this many inputs for each class of output and of length. A rare class
/// therefore gets as many mutations as a common one.
const INPUTS_PER_CLASS: u64 = 4;

/// Only this many tokens of an output are classified.
const OUTPUT_TOKEN_COUNT: usize = 16;

/// Which program a coverage build is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Solution,
    Reference,
}

/// A comparison in one of the programs.
pub type Site = (Target, u32);

#[derive(Hash)]
pub enum Feature<'a> {
    /// A word of the output, by its first letter.
    Word {
        word: &'a [u8],
        slot: u64,
    },
    /// A number of the output, by sign and bit width.
    Number {
        class: i32,
        slot: u64,
    },
    /// A valid input of about this length. Under a strict validator, long ones are rare.
    Length {
        bit_width: u32,
        slot: u64,
    },
    Edge {
        target: Target,
        edge: u32,
        count_bucket: u32,
    },
    /// The operands of a comparison were about this far apart.
    Distance {
        site: Site,
        class: i32,
    },
    /// The operands of a comparison were equal on a random input, so descent is not needed there.
    RandomEquality {
        site: Site,
    },
}

impl Feature<'_> {
    pub fn get_key(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        self.hash(&mut hasher);
        hasher.finish()
    }
}

/// The features that need no instrumentation.
pub fn list_output_features(input: &TestInput, output: &[u8]) -> Vec<u64> {
    let slot = input.get_hash() % INPUTS_PER_CLASS;
    let classify = |(_, token): (usize, &[u8])| {
        match str::from_utf8(token).ok().and_then(|token| token.parse().ok()) {
            Some(number) => Feature::Number { class: classify_number(number), slot }.get_key(),
            // The first letter tells a verdict such as `Yes` from `No`, and bounds the classes.
            None => Feature::Word { word: &token[..token.len().min(1)], slot }.get_key(),
        }
    };
    let length = input
        .get_parsed()
        .map(|parsed| Feature::Length { bit_width: parsed.get_length().bit_width(), slot });
    split_tokens(output)
        .take(OUTPUT_TOKEN_COUNT)
        .map(classify)
        .chain(length.as_ref().map(Feature::get_key))
        .collect()
}

pub fn list_coverage_features(target: Target, observations: &Observations) -> Vec<u64> {
    let edges = observations.edges.iter().map(|&(edge, count)| {
        let count_bucket = if count < 4 { count } else { 1 + count.bit_width() };
        Feature::Edge { target, edge, count_bucket }
    });
    let distances = observations.comparisons.iter().map(|operands| Feature::Distance {
        site: (target, operands.site),
        class: classify_number(get_distance(operands)) / 2
            + i32::from(operands.left != operands.right),
    });
    edges.chain(distances).map(|feature| feature.get_key()).collect()
}

pub fn get_distance(operands: &ComparisonOperands) -> i128 {
    operands.left.saturating_sub(operands.right)
}

fn classify_number(number: i128) -> i32 {
    number.signum() as i32 * number.unsigned_abs().bit_width() as i32
}
