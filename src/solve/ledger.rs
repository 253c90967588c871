//! Keeps count across chunks, so that each can be parsed as if it stood alone.
//!
//! A thread that parses a chunk does not know what came before it. It might report "40 cases, then
//! an error at byte 312". Chunks are entered here in order, which makes that "cases 81 to 120, then
//! an error at line 977, column 3". And if the input's count was 100, only 20 of them are answered.

use super::chunks::{Chunk, Sequel};
use super::error::{Error, Extent, Position};
use crate::problem::{Count, EMPTY_INPUT, Format, SyntaxError};

#[derive(Default)]
pub(super) struct Ledger {
    /// Where the next chunk starts.
    position: Position,
    cases: u64,
    has_text: bool,
    /// Where the first case beyond the count starts. The rest are counted, to name both numbers.
    surplus: Option<Position>,
}

/// A chunk's place in the whole input.
pub(super) struct Entry {
    pub first_case: u64,
    /// How many of its cases to answer.
    pub cases: usize,
    /// The error that follows them.
    pub error: Option<Error>,
}

/// The cases that the count still allows.
pub(super) struct Wanted {
    pub first_case: u64,
    pub most: usize,
}

impl Ledger {
    pub fn wanted(&self, count: Count) -> Wanted {
        let left = match count {
            Count::Any => u64::MAX,
            Count::Exactly { cases, .. } => cases.saturating_sub(self.cases),
        };
        Wanted { first_case: self.cases + 1, most: left.try_into().unwrap_or(usize::MAX) }
    }

    /// Enters the next chunk, of which `parsed` cases were read before `error` or a refusal.
    pub fn enter<P: Format>(
        &mut self,
        problem: &P,
        chunk: Chunk,
        parsed: usize,
        mut error: Option<SyntaxError>,
    ) -> Entry {
        let start = self.position;
        let locate = |offset| Extent::of(&chunk.bytes[..offset]).after(start);
        self.position = locate(chunk.bytes.len());
        self.has_text = self.has_text || !chunk.is_blank();

        let wanted = self.wanted(chunk.count);
        let cases = wanted.most.min(parsed);
        if cases == parsed && self.surplus.is_none() {
            self.cases += parsed as u64;
        } else {
            // There are too many cases. The thread did not note where each began, and may have
            // stopped at one that it should not have run, so the chunk is read again.
            let mut text = chunk.text();
            for index in 0.. {
                let mut case_start = text.clone();
                match problem.parse(&mut text) {
                    Ok(Some(_)) => self.cases += 1,
                    end => {
                        error = end.err();
                        break;
                    }
                }
                if index == cases && self.surplus.is_none() {
                    case_start.skip_blanks();
                    self.surplus = Some(locate(case_start.offset()));
                }
            }
        }

        let error = match (error, chunk.sequel, chunk.count) {
            (Some(error), ..) | (None, Sequel::Malformed(error), _) => Some(Error::Syntax {
                position: locate(error.offset),
                expected: error.expected,
                found: error.found,
            }),
            (None, Sequel::Unreadable(error), _) => Some(Error::Read(error)),
            (None, Sequel::End, Count::Exactly { cases, hint }) if cases != self.cases => {
                Some(Error::Syntax {
                    position: self.surplus.unwrap_or(self.position),
                    expected: format!("{cases} case{}", if cases == 1 { "" } else { "s" }),
                    found: match self.has_text {
                        true => format!("{} ({hint})", self.cases),
                        false => EMPTY_INPUT.into(),
                    },
                })
            }
            (None, Sequel::End | Sequel::More, _) => None,
        };
        Entry { first_case: wanted.first_case, cases, error }
    }
}
