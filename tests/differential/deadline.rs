//! Keeps a wrong engine from hanging a test that is not a property.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{process, thread};

/// Far more than any guarded work takes, even on a busy machine or under an emulator.
const LIMIT: Duration = Duration::from_secs(90);

/// Fails the whole test binary unless it is dropped in time, as a thread cannot be stopped.
#[must_use]
pub fn deadline() -> impl Sized {
    let (guard, dropped) = mpsc::channel::<()>();
    let test = thread::current();
    thread::spawn(move || {
        if dropped.recv_timeout(LIMIT) == Err(RecvTimeoutError::Timeout) {
            // `eprintln!` would be captured by the test runner, and lost with it.
            let _ = writeln!(io::stderr(), "\n{} does not end", test.name().unwrap_or("a test"));
            process::exit(101);
        }
    });
    guard
}
