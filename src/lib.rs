//! Twin engines for online-judge problems, and the machinery that holds them against each other.
//!
//! Each of the [`problems`] has a *reference* engine that is plainly right, and an *optimized* one
//! that is as fast as the machine allows.
//!
//! ```
//! use twinjudge::problem::Problem;
//! use twinjudge::problems::yuanfen::{Answer, YuanFen};
//!
//! let name = "QWERTY".parse()?;
//! assert_eq!(YuanFen.reference(&name), Answer(Some(2277)));
//! assert_eq!(YuanFen.optimized(Default::default(), &name), Answer(Some(2277)));
//! # Ok::<(), twinjudge::problem::SyntaxError>(())
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | [`problem`] | the traits that a problem implements |
//! | [`solve`] | streams judge input through an engine |
//! | [`strict`] | says whether input is what its statement promises |
//! | [`differential`] | the oracle, fuzz targets and RON cases, also for [two plain functions](differential::twins) |
//! | [`shrink`] | the loop that makes a failing case smaller |
//! | `spec` | the language that describes any problem's input (feature `spec`) |
//! | `stress` | finds and shrinks the bug in somebody else's program (feature `stress`, Unix) |
//!
//! With `default-features = false`, none of the command line's dependencies are built.

pub mod differential;
pub mod files;
pub mod problem;
pub mod problems;
#[cfg(all(feature = "stress", unix))]
mod program;
pub mod shrink;
pub mod solve;
#[cfg(feature = "spec")]
pub mod spec;
#[cfg(all(feature = "stress", unix))]
pub mod stress;
pub mod strict;

#[cfg(all(feature = "stress", unix))]
mod sync;
mod wording;

#[cfg(feature = "spec")]
pub use wording::find_similar_word;
pub use wording::{counted, escaped};
