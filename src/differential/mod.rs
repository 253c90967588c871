//! Holds the two engines of a problem against each other.
//!
//! A [`Trial`] is drawn from any bytes, by proptest or libFuzzer. [`Trial::check`] is the oracle. A
//! trial that fails is shrunk, and kept as a [`Regression`]. For two plain functions, start at
//! [`twins`].
//!
//! ```
//! use twinjudge::differential::{Regression, Trial};
//! use twinjudge::problems::yuanfen::YuanFen;
//!
//! let trial = Trial { rules: YuanFen, case: "QWERTY".parse()? };
//! trial.check()?;
//! let ron = Regression::new(trial, "A name from the sample.").to_ron();
//! assert!(ron.contains("answer: Some(2277)"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod corpus;
mod finding;
pub mod fuzz;
pub mod import;
mod oracle;
mod panics;
mod regression;
mod shrink;
#[cfg(feature = "proptest")]
pub mod testing;
pub mod twins;

pub use oracle::{Disagreement, Transcript, Trial, check_text};
pub use regression::{FORMAT_VERSION, Regression};
pub use shrink::shrink;
