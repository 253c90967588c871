//! All that the rest of the crate knows of a problem.
//!
//! | Trait | Gives | Unlocks |
//! |---|---|---|
//! | [`Problem`] | the types and the two engines | answering a case |
//! | [`Format`] | the judge's input and output | `solve` |
//! | [`Generate`] | families of cases, and smaller neighbours | `differential`, `stress` |
//! | [`Explain`] | the working | the `explain` command |

mod engines;
mod explain;
mod family;
mod format;
mod generate;
mod sampler;
mod text;
mod vectors;

pub use engines::{Backend, Data, Engine, Problem};
pub use explain::{Explain, style};
pub use family::{Family, Reach};
/// The vector library that [`Vectors`] dispatches through, at the version that it uses.
pub use fearless_simd;
pub use format::{Count, Format, push_number};
pub use generate::{Generate, deletions, spans};
pub use sampler::{Entropy, Sampler};
pub(crate) use text::{EMPTY_INPUT, NO_BREAK_SPACE, trim_end};
pub use text::{Span, SyntaxError, Text};
pub use vectors::Vectors;

/// The `--help` heading for rules that no strict case depends on.
pub const BEYOND_STRICT: &str = "Beyond the statement";
