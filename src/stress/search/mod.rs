//! Looks for a failing input.
//!
//! ```text
//! Scheduler ─▶ Stage ─▶ Task ─▶ Judge ─▶ features ─▶ Corpus ─▶ Stage
//! ```

pub mod corpus;
mod feedback;
pub mod fuzzer;
pub mod outcome;
pub mod outputs;
pub mod schedule;
mod scheduler;
pub mod stages;
pub mod stats;
pub mod task;
