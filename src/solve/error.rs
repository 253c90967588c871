//! Why solving stopped, and where.

use std::{fmt, io};

/// Why an input was not answered to its end.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input is not in the problem's format.
    #[error("{position}: expected {expected}, found {found}")]
    Syntax {
        /// Where the offending text is.
        position: Position,
        /// What would have been accepted.
        expected: String,
        /// What was there, quoted and escaped.
        found: String,
    },
    /// A case has no answer that a judge would take.
    #[error("case {case}: {reason}")]
    Refused {
        /// The number of the case.
        case: u64,
        /// Why not.
        reason: String,
    },
    /// Reading failed.
    #[error("cannot read the input: {0}")]
    Read(io::Error),
    /// Writing failed.
    #[error("cannot write the output: {0}")]
    Write(io::Error),
}

/// A place in the input. Both numbers start at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: u64,
    /// The column.
    pub column: u64,
}

impl Default for Position {
    fn default() -> Self {
        Self { line: 1, column: 1 }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// How far some text moves a [`Position`].
#[derive(Clone, Copy)]
pub(super) struct Extent {
    newlines: u64,
    last_line: u64,
}

impl Extent {
    pub(super) fn of(bytes: &[u8]) -> Self {
        let line_start = memchr::memrchr(b'\n', bytes).map_or(0, |newline| newline + 1);
        Self {
            newlines: memchr::memchr_iter(b'\n', bytes).count() as u64,
            last_line: String::from_utf8_lossy(&bytes[line_start..]).chars().count() as u64,
        }
    }

    pub(super) fn after(self, start: Position) -> Position {
        let column = if self.newlines == 0 { start.column } else { 1 };
        Position { line: start.line + self.newlines, column: column + self.last_line }
    }
}
