//! The types and limits that both engines share.

use std::ops::RangeInclusive;

use arbitrary::Arbitrary;
use serde::{Deserialize, Serialize};

/// The most letters in an accepted name.
pub const MAX_LETTERS: usize = 100;

/// The greatest start value. The least is 1.
pub const MAX_ST: u16 = 10_000;

/// The ranges of start values that the optimized engine searches, each in its own way.
pub(super) const ZONES: [RangeInclusive<u16>; 7] =
    [1..=9, 10..=69, 70..=100, 100..=969, 970..=1000, 1000..=9969, 9970..=MAX_ST];

/// The problem. It has no rules to choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Arbitrary, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct YuanFen;

/// A name of 1 to [`MAX_LETTERS`] letters. Make one with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Case(pub(super) String);

impl Case {
    /// The name, in capitals.
    pub fn letters(&self) -> &str {
        &self.0
    }
}

/// The least start value that scores 100, if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Answer(pub Option<u16>);
