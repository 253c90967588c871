//! The types and limits that both engines share.

use serde::{Deserialize, Serialize};

/// The number of words of RAM, and the modulus of all arithmetic.
pub const RAM_WORDS: usize = 1000;

/// How far past the step limit the engines look for a loop.
///
/// A program that has not halted by the limit is either [`Outcome::NeverHalts`] or
/// [`Outcome::OutOfSteps`]. Which one must not depend on when an engine happens to look, so it is
/// defined. The program never halts if
///
/// - its state halfway to the limit comes back by the limit, or
/// - its state at the limit comes back within `LOOKAHEAD` steps, or as many as the limit if fewer.
///
/// `311 001 321 002 231 003` repeats every 2,002,002 steps, which is too long for the second test.
/// So it never halts under a limit of 4,004,003 or more, and is out of steps under any lower one.
pub const LOOKAHEAD: u64 = 1 << 20;

/// A program of 1 to 1,000 words, each below 1,000. Make one with [`Case::new`] or [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Case(Vec<u16>);

impl Case {
    /// The program of these words, if they make one.
    pub fn new(words: Vec<u16>) -> Option<Self> {
        let fits = (1..=RAM_WORDS).contains(&words.len()) && words.iter().all(|&word| word < 1000);
        fits.then_some(Self(words))
    }

    /// The words, which fill RAM from address 0.
    pub fn words(&self) -> &[u16] {
        &self.0
    }
}

/// What became of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// How it ended.
    pub outcome: Outcome,
    /// The first word from 101 to 199 that it executed without halting.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skipped: Option<Skipped>,
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// It halted after this many steps, the halt included.
    Halts(u64),
    /// The machine's state repeats.
    NeverHalts(Loop),
    /// It reached the step limit.
    OutOfSteps,
}

/// A cycle of machine states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loop {
    /// The steps in one turn.
    pub period: u64,
    /// The lowest address executed.
    pub lowest: u16,
    /// The highest address executed.
    pub highest: u16,
}

/// A word from 101 to 199 that did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skipped {
    /// The word.
    pub word: u16,
    /// Where it was.
    pub address: u16,
}

/// Everything in the machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// The address of the next word to execute.
    pub pc: u16,
    /// The registers.
    pub registers: [u16; 10],
    /// The RAM.
    pub ram: [u16; RAM_WORDS],
}
