//! Programs of random words that still halt, because each word is chosen as the run first needs it.
//!
//! No structure is imposed, so they do what no statement was written for: they jump to address 0 or
//! to themselves, and execute whatever they have stored.

use arbitrary::{Error, Result, Unstructured};

use crate::problems::interpreter::reference::{self, Effect};
use crate::problems::interpreter::rules::{Halt, Interpreter};
use crate::problems::interpreter::types::{Case, RAM_WORDS, State};

/// Within the limit of every judge.
const MOST_STEPS: usize = 5000;

pub fn program(_: &Interpreter, u: &mut Unstructured) -> Result<Case> {
    let mut state = State { pc: 0, registers: [0; 10], ram: [0; RAM_WORDS] };
    let (mut words, mut is_settled) = (vec![0; RAM_WORDS], [false; RAM_WORDS]);
    // With few registers, the words have more to do with each other.
    let (mut words_left, last_register) = (u.int_in_range(1..=60)?, *u.choose(&[2, 4, 9])?);
    let (mut newest, mut end) = (0, 0);
    for _ in 0..MOST_STEPS {
        let at = usize::from(state.pc);
        if !is_settled[at] {
            (newest, end, is_settled[at]) = (at, end.max(at), true);
            if words_left == 0 {
                break;
            }
            let operation = *u.choose(&[3, 3, 3, 2, 4, 4, 5, 6, 7, 8, 9, 0, 0])?;
            let last_digit = if (2..=4).contains(&operation) { 9 } else { last_register };
            words[at] = 100 * operation
                + 10 * u.int_in_range(0..=last_register)?
                + u.int_in_range(0..=last_digit)?;
            (state.ram[at], words_left) = (words[at], words_left - 1);
        }
        let word = state.ram[at];
        if word >= 800 {
            is_settled[usize::from(state.registers[usize::from(word % 10)])] = true;
        }
        match reference::step(&mut state, Halt::Only100) {
            Effect::Jumped => {}
            Effect::Next if state.pc != 0 => {}
            Effect::Next | Effect::Skipped | Effect::Halted => break,
        }
    }
    // Nothing looked at the newest word before the run came to it, so a halt there is reached.
    words[newest] = 100;
    words.truncate(end + 1);
    Case::new(words).ok_or(Error::IncorrectFormat)
}
