//! What a search without a failure has shown, and whether that is enough for a pass.

use std::fmt;
use std::time::Duration;

use crate::counted;
use crate::stress::judge::verdict::Verdict;
use crate::stress::search::outputs::OutputDistribution;
use crate::stress::search::stats::{Stats, Usage};

/// A pass needs this many distinct inputs.
const MIN_INPUT_COUNT: u64 = 100;

/// What a search without a failure has shown.
#[derive(Clone, Debug)]
pub struct ComparisonSummary {
    /// Whether outputs could be judged, beyond the answers that came with tests.
    pub can_judge_output: bool,
    /// Whether any input was generated.
    pub has_generated_inputs: bool,
    /// Whether the user chose the number of cases.
    pub has_case_limit: bool,
    /// Whether every valid input ran, and had its output judged if any could.
    pub is_exhaustive: bool,
    /// How many cases the statement allows in one run.
    pub max_case_count: usize,
    /// The length of the largest input that the spec allows, if it generates the inputs.
    pub full_length: Option<u64>,
    /// How the first reference failed on the smallest input that it did not answer, as a predicate.
    pub reference_failure: Option<String>,
    /// The references' outputs.
    pub outputs: OutputDistribution,
    /// The lines of the solution that no traced input reached.
    pub unreached_lines: Vec<usize>,
    /// The CPU time for one case.
    pub time_limit: Duration,
}

/// Why a search without a failure is inconclusive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// Too few distinct inputs were tested.
    FewInputs {
        /// How many were.
        input_count: u64,
        /// What limited them most.
        bottleneck: Bottleneck,
    },
    /// The reference gave the same output to this many distinct inputs, and no other.
    ConstantOutput(u64),
    /// No input within a tenth of the full size ran.
    SmallInputs {
        /// The greatest length that ran.
        max_length: u64,
        /// The greatest that the spec allows.
        full_length: u64,
        /// Whether the validator rejected any input.
        has_rejections: bool,
    },
}

/// What limited the number of tested inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bottleneck {
    /// The validator rejected most inputs.
    Validator,
    /// The reference did not answer most inputs.
    Reference,
    /// Most inputs were repeats.
    Variety,
    /// The budget ended.
    Time,
}

impl ComparisonSummary {
    /// [`Verdict::Accepted`], [`Verdict::NoCrash`] or [`Verdict::Inconclusive`].
    pub fn get_verdict(&self, stats: &Stats) -> Verdict {
        match self.list_shortfalls(stats)[..] {
            [_, ..] => Verdict::Inconclusive,
            [] if self.can_judge_output || stats.distinct_compared == stats.distinct => {
                Verdict::Accepted
            }
            [] => Verdict::NoCrash,
        }
    }

    /// Whether the slowest run came within a factor of two of the time limit.
    pub fn is_near_time_limit(&self, usage: &Usage) -> bool {
        2 * usage.slowest >= self.time_limit
    }

    /// What a pass would have needed.
    pub fn list_shortfalls(&self, stats: &Stats) -> Vec<Shortfall> {
        let mut shortfalls = Vec::new();
        if self.is_exhaustive {
            return shortfalls;
        }
        let input_count =
            if self.can_judge_output { stats.distinct_compared } else { stats.distinct };
        // Even a chosen number of cases cannot make a pass out of nothing.
        if input_count == 0
            || input_count < MIN_INPUT_COUNT && self.has_generated_inputs && !self.has_case_limit
        {
            let bottleneck = match () {
                () if stats.distinct >= MIN_INPUT_COUNT => Bottleneck::Reference,
                () if stats.rejected > stats.cases() => Bottleneck::Validator,
                () if stats.distinct > 2 * input_count => Bottleneck::Reference,
                () if stats.cases() > 4 * stats.distinct => Bottleneck::Variety,
                () => Bottleneck::Time,
            };
            shortfalls.push(Shortfall::FewInputs { input_count, bottleneck });
        }
        if self.outputs.is_constant() && self.outputs.get_output_count() >= MIN_INPUT_COUNT {
            shortfalls.push(Shortfall::ConstantOutput(self.outputs.get_output_count()));
        }
        if let Some(full_length) =
            self.full_length.filter(|&length| stats.max_length.saturating_mul(10) < length)
        {
            shortfalls.push(Shortfall::SmallInputs {
                max_length: stats.max_length,
                full_length,
                has_rejections: stats.rejected > 0,
            });
        }
        shortfalls
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::FewInputs { input_count, bottleneck } => {
                let advice = match bottleneck {
                    Bottleneck::Validator => {
                        "The validator rejects most inputs: state more of its rules in the spec, or use --generator."
                    }
                    Bottleneck::Reference => {
                        "The reference answers few inputs: add a faster --reference, or lower the spec's bounds."
                    }
                    Bottleneck::Variety => {
                        "Most inputs are repeats: give the generator more variety."
                    }
                    Bottleneck::Time => "Raise --time, or choose the number with --cases.",
                };
                write!(
                    f,
                    "The search tested only {}, and a pass needs {MIN_INPUT_COUNT}. {advice}",
                    counted(input_count, "distinct input")
                )
            }
            Self::ConstantOutput(input_count) => write!(
                f,
                "The reference gave the same answer to all {input_count} distinct inputs, so no other answer was tested. Add an input that has another with --tests, or narrow the spec."
            ),
            Self::SmallInputs { max_length, full_length, has_rejections } => {
                let advice = match has_rejections {
                    true => {
                        "The validator rejected the large inputs: add one with --tests, or state its rules in the spec."
                    }
                    false => {
                        "The spec's conditions obstruct large inputs: build them into its ranges, or add a large input with --tests."
                    }
                };
                write!(
                    f,
                    "No input within a tenth of the full size ran: the greatest length was {max_length}, of {full_length}. {advice}"
                )
            }
        }
    }
}
