//! The harness itself, as another crate uses it, on engines that are wrong on purpose.

// The manual's examples are the tests of a crate by this name.
extern crate self as sums;

mod judge_problems;
mod long_lists;
mod manual;
mod reports;
mod saving;
mod stored;
mod stress;
mod twins;

use std::panic::{self, AssertUnwindSafe};

use manual::library::{fast, slow};

/// What a failing check panics with.
fn report<T>(check: impl FnOnce() -> T) -> String {
    let panic = panic::catch_unwind(AssertUnwindSafe(check)).err().expect("the check passed");
    *panic.downcast().unwrap()
}
