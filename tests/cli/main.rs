//! The binary, from end to end.

mod baselines;
mod conventions;
mod corpus;
mod errors;
mod explain;
mod generate;
#[cfg(unix)]
mod readme;
#[path = "../support/run.rs"]
mod run;
mod solve;
mod streaming;
mod validate;

const PROBLEMS: [&str; 3] = ["interpreter", "yuanfen", "numpuzz"];
