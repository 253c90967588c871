//! Counters of what really ran.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::Duration;

/// The family of the inputs that enumerate a small spec.
pub const ENUMERATION: &str = "enumerated";

/// Where a case came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The user's tests.
    Test,
    /// A saved failure.
    Saved,
    /// The stored cases.
    Corpus,
    /// The family or the stage of this name.
    Family(&'static str),
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Test => "tests",
            Self::Saved => "saved",
            Self::Corpus => "corpus",
            Self::Family(name) => name,
        })
    }
}

/// What a solution has been given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// The number of cases from each origin, without those of [`full_size`](Self::full_size).
    pub origins: BTreeMap<Origin, u64>,
    /// The most cases in one run.
    pub largest_run: usize,
    /// How many large or adversarial inputs ran outside the budget.
    pub full_size: u64,
    /// How many runs had their output judged.
    pub compared: u64,
    /// How many runs had no expected output.
    pub uncompared: u64,
    /// How many inputs the validator rejected. No other program saw them.
    pub rejected: u64,
    /// How many runs of the sanitized build finished.
    pub checked: u64,
    /// How many runs of the solution's coverage build finished.
    pub traced: u64,
    /// How many cases ran, counting a repeated input once.
    pub distinct: u64,
    /// How many of those had their output judged.
    pub distinct_compared: u64,
    /// The greatest [length](crate::spec::Input::get_length) of an input that ran.
    pub max_length: u64,
    /// The greatest length and the greatest value of an input whose output was judged.
    pub max_compared: (u64, u64),
    /// The attacks that the solution withstood.
    pub attacks: BTreeSet<&'static str>,
}

impl Stats {
    /// The number of cases.
    pub fn cases(&self) -> u64 {
        self.origins.values().sum()
    }

    pub(super) fn add(&mut self, other: Self) {
        for (origin, case_count) in other.origins {
            *self.origins.entry(origin).or_default() += case_count;
        }
        self.largest_run = self.largest_run.max(other.largest_run);
        self.full_size += other.full_size;
        self.compared += other.compared;
        self.uncompared += other.uncompared;
        self.rejected += other.rejected;
        self.checked += other.checked;
        self.traced += other.traced;
        self.max_length = self.max_length.max(other.max_length);
        self.record_compared_scale(other.max_compared);
        self.attacks.extend(other.attacks);
    }

    pub(super) fn record_compared_scale(&mut self, (length, magnitude): (u64, u64)) {
        self.max_compared = (self.max_compared.0.max(length), self.max_compared.1.max(magnitude));
    }
}

/// The most time and memory that the release build used, in the runs that passed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// The CPU time of the slowest run.
    pub slowest: Duration,
    /// That of the slowest [large input](Stats::full_size).
    pub slowest_at_full_size: Duration,
    /// The peak resident memory of a spawned process.
    pub peak_bytes: u64,
}

impl Usage {
    pub(super) fn add(&mut self, other: Self) {
        self.slowest = self.slowest.max(other.slowest);
        self.slowest_at_full_size = self.slowest_at_full_size.max(other.slowest_at_full_size);
        self.peak_bytes = self.peak_bytes.max(other.peak_bytes);
    }
}
