//! What a thread remembers from one program to the next, and a way to test with it.
//!
//! A thread counts its programs, and reuses its arena. Neither may change a result. But a test
//! that met them only by chance, late in a long process, would find failures that nobody can repeat.

use std::cell::Cell;

use super::executable::Executable;
use crate::problems::interpreter::types::RAM_WORDS;

/// Making the routines costs what stitching saves on about this many programs.
const PROGRAMS_BEFORE_SETUP: u32 = 100;

/// About what the code of a short program takes.
const MOST_ROOM_LEFT: usize = 16 << 10;

thread_local!(static PROGRAMS: Cell<u32> = const { Cell::new(0) });

/// Counts a program, and returns whether there have been enough to repay stitching.
pub fn is_one_of_many() -> bool {
    PROGRAMS.set(PROGRAMS.get().saturating_add(1));
    PROGRAMS.get() > PROGRAMS_BEFORE_SETUP
}

/// Does `work` as if after many programs, and then leaves the count as on a new thread.
///
/// The last of them had code at every address, and nearly filled the arena. How nearly depends on
/// `words` alone, so a program meets the arena's end at the same point in any process.
pub fn on_busy_thread<T>(words: &[u16], work: impl FnOnce() -> T) -> T {
    if let Some(mut code) = Executable::take() {
        let hash = words.iter().fold(0, |hash, &word| (31 * hash + usize::from(word)) % 65_521);
        code.add_words(0, &[311; RAM_WORDS]);
        code.leave_room(hash % MOST_ROOM_LEFT);
        code.put_back();
    }
    PROGRAMS.set(PROGRAMS_BEFORE_SETUP);
    let result = work();
    PROGRAMS.set(0);
    result
}
