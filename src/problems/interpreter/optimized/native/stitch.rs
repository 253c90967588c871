//! The second tier: each word's ready-made routine, copied end to end.
//!
//! That takes about as long as interpreting the words once, and they then run twice as fast.

use super::context::Exit;
use super::executable::Executable;
use super::history;
use super::routines::LONGEST_STRAIGHT_RUN;
use crate::problems::interpreter::optimized::interpret::Run;
use crate::problems::interpreter::optimized::tiers::Tiers;
use crate::problems::interpreter::types::RAM_WORDS;

/// A program that keeps coming to new code, as in blank RAM, is better interpreted.
const MOST_PIECES: usize = 8;

/// Runs on towards step `until`. It leaves a 1xx, or a store into the code, to the interpreter.
pub fn stitch(run: &mut Run, until: u64, tiers: Tiers) {
    let is_wanted = match tiers {
        Tiers::Adaptive => history::is_one_of_many(),
        Tiers::Stitched => true,
        Tiers::Interpreted | Tiers::Traced => false,
    };
    let Some(mut code) = is_wanted.then(Executable::take).flatten() else { return };
    for _ in 0..MOST_PIECES {
        if until - run.steps < LONGEST_STRAIGHT_RUN {
            break;
        }
        let (start, ram) = (run.machine.pc as usize, &run.machine.ram);
        // What follows a halt or a 000 is often data, and a store to data should not end this tier.
        let is_last =
            |&address: &usize| matches!(ram[address], 0 | 100) || code.has_code(address as u32 + 1);
        let last = (start..RAM_WORDS).find(is_last).unwrap_or(RAM_WORDS - 1);
        code.add_words(start, &ram[start..=last]);
        if code.enter(run, until) != Exit::NoCode {
            break;
        }
    }
    code.put_back();
}
