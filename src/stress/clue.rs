//! Observations about a failure that point at its cause.

use std::fmt;

use crate::program::SourceLocation;

/// An observation about a failure that points at its cause.
#[derive(Clone, Debug, PartialEq)]
pub enum Clue {
    /// The solution printed nothing for other inputs either. This line, if any, opens a file.
    PrintsNothing(Option<SourceLocation>),
    /// Each of the input's cases passes when it is the only one.
    PassesAlone,
    /// The outputs differ only in letter case.
    OnlyLetterCase,
    /// The outputs differ only in numbers that are within this tolerance of each other.
    OnlyLastDigits(f64),
    /// The outputs differ only in integers that are congruent modulo 2 to this power.
    CongruentOutputs(u32),
    /// The output changes when uninitialized memory is filled with other bytes.
    UninitializedMemory,
    /// The solution overflowed a stack of this many bytes, if the size is known.
    StackOverflow(Option<u64>),
    /// The solution and the interactor each waited for the other's output.
    Deadlock,
    /// The run time grows about as the input's length to this power.
    TimeGrowth(f64),
    /// The input is an adversarial one.
    Attack {
        /// What it attacks.
        name: &'static str,
        /// The usual fix.
        cure: &'static str,
    },
}

impl Clue {
    /// The line of the solution that the clue is about.
    pub fn get_location(&self) -> Option<&SourceLocation> {
        match self {
            Self::PrintsNothing(location) => location.as_ref(),
            _ => None,
        }
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::PrintsNothing(None) => write!(f, "it prints nothing for any input"),
            Self::PrintsNothing(Some(_)) => write!(
                f,
                "it prints nothing for any input, and it opens a file where a judge gives stdin and stdout"
            ),
            Self::PassesAlone => {
                write!(f, "each case passes alone, so look at what is kept from one to the next")
            }
            Self::OnlyLetterCase => write!(f, "the outputs differ only in letter case"),
            Self::OnlyLastDigits(_) => {
                write!(f, "the outputs differ only in the last digits of numbers")
            }
            Self::CongruentOutputs(bits) => write!(
                f,
                "the outputs are equal modulo 2^{bits}, so a {bits}-bit integer probably overflows in the solution or in the reference"
            ),
            Self::UninitializedMemory => write!(
                f,
                "the output is wrong when new memory is not zero, so it probably reads an uninitialized value"
            ),
            Self::StackOverflow(bytes) => {
                let size = bytes.map_or("the judges' usual size".into(), |bytes| {
                    format!("{} KiB", bytes >> 10)
                });
                write!(
                    f,
                    "it overflowed a stack of {size}; if your judge's is larger, set --stack-limit"
                )
            }
            Self::Deadlock => write!(
                f,
                "it waits for input while the interactor waits for its output; flush stdout after every line"
            ),
            Self::TimeGrowth(exponent) if *exponent > 4.0 => {
                write!(f, "time grows faster than n^4")
            }
            Self::TimeGrowth(exponent) => write!(f, "time grows about as n^{exponent}"),
            Self::Attack { name, cure } => write!(
                f,
                "the input is an attack ({name}). {cure} --no-adversarial skips attacks, for a judge that has no hacks"
            ),
        }
    }
}
