//! The result of a run, or of a whole test.

use std::fmt;

/// The result of a run, or of a whole test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The output is correct.
    Accepted,
    /// No run failed, but there was no expected output to compare with.
    NoCrash,
    /// No run failed, but too little was tested to call that a pass.
    Inconclusive,
    /// The output has other tokens, or the checker or the interactor rejects it.
    WrongAnswer,
    /// The output has the expected tokens, and other white space.
    PresentationError,
    /// A signal ended the program, or its exit status was not 0.
    RuntimeError,
    /// The program exceeded the time limit, or deadlocked with the interactor.
    TimeLimit,
    /// The program exceeded the memory limit.
    MemoryLimit,
    /// The program printed far more than any answer needs.
    OutputLimit,
    /// The same input gave different results.
    Nondeterministic,
    /// The sanitized build detected an overrun, an overflow or the like.
    UndefinedBehaviour,
}

impl Verdict {
    /// Whether the solution is at fault.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::NoCrash | Self::Inconclusive)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "accepted",
            Self::NoCrash => "no crash",
            Self::Inconclusive => "inconclusive",
            Self::WrongAnswer => "wrong answer",
            Self::PresentationError => "presentation error",
            Self::RuntimeError => "run-time error",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::OutputLimit => "output limit",
            Self::Nondeterministic => "nondeterministic",
            Self::UndefinedBehaviour => "undefined behaviour",
        })
    }
}
