//! Inputs on disk: the user's tests, and saved failures.

pub mod failures;
pub mod layout;
pub mod saved_failure;
pub mod user_test;
