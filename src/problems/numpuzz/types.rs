//! The types and limits that both engines share.

use arbitrary::Arbitrary;
use serde::{Deserialize, Serialize};

/// The most clicks in an accepted case.
pub const MAX_CLICKS: usize = 1 << 20;

/// The problem. It has no rules to choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Arbitrary, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct NumPuzz;

/// A sequence of up to [`MAX_CLICKS`] clicks. Make one with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
#[serde(into = "String")]
pub struct Case(pub(super) String);

impl Case {
    /// The clicks, as the letters `a` to `i`.
    pub fn letters(&self) -> &str {
        &self.0
    }
}

/// A board: three rows of three digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Answer(pub [[u8; 3]; 3]);
