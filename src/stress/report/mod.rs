//! The result of a test, and that result on one screen.

mod excerpt;
pub mod failure;
mod failure_text;
pub mod notes;
mod pass_text;
pub mod result;
pub mod summary;
