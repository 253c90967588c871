//! Decides which side caused a deadlock, in any language.
//!
//! Each side is replayed alone on what it had received, followed by several continuations. Output that
//! was in its buffer appears after every one of them. A reaction to further input differs among them.

use crate::program::{Run, Side, Transcript};
use crate::stress::error::Error;

/// End of file, and lines that most protocols answer differently.
pub const CONTINUATIONS: [&[u8]; 3] =
    [b"", b"0 0 0 0 0 0 0\n", b"999999999 999999999 999999999 999999999\n"];

/// What a program's stdout buffer held at the deadlock.
#[derive(Debug, PartialEq, Eq)]
pub enum Buffer {
    /// At least this line.
    Pending(Vec<u8>),
    Empty,
    /// The program is nondeterministic, or may have discarded the buffer when it ended.
    Unknown,
}

impl Buffer {
    /// `replay` runs `side` with the given stdin. `flushes_on_exit` is a property of its runtime.
    pub fn infer(
        transcript: &Transcript,
        side: Side,
        continuations: &[&[u8]],
        flushes_on_exit: bool,
        replay: impl Fn(&[u8]) -> Result<Run, Error>,
    ) -> Result<Self, Error> {
        let [sent, received] = [side, side.get_peer()].map(|it| transcript.concatenate(it));
        // The first line after `sent`, which is empty if there provably is none.
        let find_next_line = |continuation: &[u8]| {
            let run = replay(&[&received, continuation].concat())?;
            let is_flushed =
                flushes_on_exit && run.exceeded.is_none() && run.status.code().is_some();
            let rest = run.stdout.strip_prefix(&sent[..]).filter(|it| is_flushed || !it.is_empty());
            let mut lines = rest.map(|it| it.split_inclusive(|&byte| byte == b'\n'));
            Ok::<_, Error>(lines.as_mut().map(|it| it.next().unwrap_or_default().to_vec()))
        };
        let (mut first, mut is_confirmed): (Option<(&[u8], Vec<u8>)>, _) = (None, false);
        for &continuation in continuations {
            match (find_next_line(continuation)?, &first) {
                (None, _) => {}
                (Some(line), _) if line.is_empty() => return Ok(Self::Empty),
                (Some(line), None) => first = Some((continuation, line)),
                // The buffer may end in the middle of a line.
                (Some(line), Some((_, other))) if line.starts_with(other) => is_confirmed = true,
                (Some(_), Some((earlier, other))) => {
                    let is_deterministic = find_next_line(earlier)?.as_ref() == Some(other);
                    return Ok(if is_deterministic { Self::Empty } else { Self::Unknown });
                }
            }
        }
        Ok(first.filter(|_| is_confirmed).map_or(Self::Unknown, |(_, line)| Self::Pending(line)))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum DeadlockCause<'a> {
    Solution,
    /// The interactor did not flush this line.
    Interactor(&'a [u8]),
    Undecided,
}

/// A side is the cause if two of these hold: it is its turn, its buffer is pending, and its peer's is
/// empty. The interactor's buffer must be pending for it to be the cause, and otherwise must not be.
pub fn find_deadlock_cause<'a>(
    turn: Option<Side>,
    solution: &Buffer,
    interactor: &'a Buffer,
) -> DeadlockCause<'a> {
    match (turn, solution, interactor) {
        (Some(Side::Interactor), _, Buffer::Pending(line))
        | (_, Buffer::Empty, Buffer::Pending(line)) => DeadlockCause::Interactor(line),
        (Some(Side::Solution), _, Buffer::Empty)
        | (Some(Side::Solution), Buffer::Pending(_), Buffer::Unknown)
        | (_, Buffer::Pending(_), Buffer::Empty) => DeadlockCause::Solution,
        _ => DeadlockCause::Undecided,
    }
}
