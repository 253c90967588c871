//! Why no input could be made, and what to tell the spec's author.

use super::arithmetic::Fault;
use super::error::{Error, Span};
use super::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GenerationError {
    pub span: Span,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Condition,
    EmptyRange,
    NegativeCount,
    /// With what the shape needs.
    Shape(&'static str),
    Fault(Fault),
    Sentinel,
    Ambiguous,
    TooLarge,
    TooSlow,
}

impl Cause {
    pub const TOO_FEW_VALUES: Self =
        Self::Shape("`distinct` needs at least as many possible values as there are elements");

    pub const EMPTY_POOL: Self =
        Self::Shape("`choose` needs an earlier value, and `take` one that has not been taken");

    pub fn at(self, span: Span) -> GenerationError {
        GenerationError { span, cause: self }
    }
}

impl GenerationError {
    /// The report for a spec that has small inputs, but whose full-size ones fail with this error.
    pub fn report_at_full_size(self) -> Error {
        match self.cause {
            Cause::TooLarge | Cause::TooSlow => self.into(),
            _ => Error::from(self).prefix_message("no full-size input could be generated"),
        }
    }
}

impl From<GenerationError> for Error {
    fn from(GenerationError { span, cause }: GenerationError) -> Self {
        match cause {
            Cause::Condition => span.error(
                "no generated input satisfies this condition",
                "check it against the ranges above; if it is only rare, build it into a range, \
                 like `r: l..n`",
            ),
            Cause::EmptyRange => span.error(
                "this range is empty",
                "the lower end comes first, and must not be above the upper one",
            ),
            Cause::NegativeCount => {
                span.error("this count is negative", "raise the range that it depends on")
            }
            Cause::Shape(need) => span.error("this shape cannot be met", need),
            Cause::Fault(fault) => span.error(
                format!("this needs {fault}"),
                match fault {
                    Fault::Missing => {
                        "positions run from 1 to the length; `max(1, a[i-1])` is 1 at the first"
                    }
                    Fault::NegativeExponent => "write a small decimal like `1e-6`",
                    _ => "narrow the ranges that it depends on",
                },
            ),
            Cause::Sentinel => span.error(
                "every iteration looks like the line that ends this repeat",
                "give the iterations a range that the last line is outside of",
            ),
            Cause::Ambiguous => span.error(
                "what this spec generates cannot be read back",
                "start alternatives with different literals, end an uncounted repeat with a \
                 literal line, and put text with spaces last on its line",
            ),
            Cause::TooSlow => span.error(
                "generating this at full size takes too long",
                "lower the count, or state its conditions as ranges, like `r: l..n`",
            ),
            Cause::TooLarge => span.error(
                "this makes the input too large",
                format!(
                    "an input has at most {} million values and {} MiB; lower the count",
                    limits::INPUT_VALUES / 1_000_000,
                    limits::INPUT_BYTES >> 20
                ),
            ),
        }
    }
}
