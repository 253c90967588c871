//! Fetches, decodes and executes one word at a time.

use super::rules::{Halt, Interpreter};
use super::types::{Answer, Case, LOOKAHEAD, Loop, Outcome, RAM_WORDS, Skipped, State};

/// About what this engine does in half a second.
pub const BRIEF_STEPS: u64 = 100_000_000;

/// What a step did, beyond changing registers and RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It went on to the next word.
    Next,
    /// It took a jump.
    Jumped,
    /// It passed over a word from 101 to 199.
    Skipped,
    /// It halted.
    Halted,
}

/// The machine before its first step.
pub fn load(case: &Case) -> State {
    let mut ram = [0; RAM_WORDS];
    ram[..case.words().len()].copy_from_slice(case.words());
    State { pc: 0, registers: [0; 10], ram }
}

/// Executes one word.
pub fn step(State { pc, registers: r, ram }: &mut State, halt: Halt) -> Effect {
    let word = ram[usize::from(*pc)];
    let (n, d, s) = (word % 10, usize::from(word / 10 % 10), usize::from(word % 10));
    *pc = (*pc + 1) % 1000;
    match word / 100 {
        1 if word == 100 || halt == Halt::Any1xx => return Effect::Halted,
        1 => return Effect::Skipped,
        2 => r[d] = n,
        3 => r[d] = (r[d] + n) % 1000,
        4 => r[d] = r[d] * n % 1000,
        5 => r[d] = r[s],
        6 => r[d] = (r[d] + r[s]) % 1000,
        7 => r[d] = (u32::from(r[d]) * u32::from(r[s]) % 1000) as u16,
        8 => r[d] = ram[usize::from(r[s])],
        9 => ram[usize::from(r[s])] = r[d],
        _ if r[s] != 0 => {
            *pc = r[d];
            return Effect::Jumped;
        }
        _ => {}
    }
    Effect::Next
}

/// Runs a program to its end, and returns the answer with the machine as it was left.
pub fn run(rules: &Interpreter, case: &Case) -> (Answer, State) {
    let halt = rules.halts_on();
    let halfway = rules.max_steps / 2;
    let mut state = load(case);
    let mut earlier = state.clone();
    let mut skipped = None;
    for steps in 1..=rules.max_steps {
        let (address, word) = (state.pc, state.ram[usize::from(state.pc)]);
        match step(&mut state, halt) {
            Effect::Halted => return (Answer { outcome: Outcome::Halts(steps), skipped }, state),
            Effect::Skipped => skipped = skipped.or(Some(Skipped { word, address })),
            Effect::Next | Effect::Jumped => {}
        }
        if state == earlier {
            return (Answer { outcome: loop_within(steps, &state, halt), skipped }, state);
        }
        // The state halfway decides. The earlier copies only find the same loop sooner: their gaps
        // double, so one of them is soon both inside the loop and longer than it.
        if steps == halfway || steps < halfway && steps.is_power_of_two() {
            earlier = state.clone();
        }
    }
    let outcome = loop_within(rules.max_steps.min(LOOKAHEAD), &state, halt);
    (Answer { outcome, skipped }, state)
}

/// The answer, unless it would take more than [`BRIEF_STEPS`] steps to find.
pub fn run_briefly(rules: &Interpreter, case: &Case) -> Option<Answer> {
    let brief = Interpreter { max_steps: rules.max_steps.min(BRIEF_STEPS), ..*rules };
    let (answer, _) = run(&brief, case);
    (answer.outcome != Outcome::OutOfSteps || brief == *rules).then_some(answer)
}

/// The loop that brings the machine back to `start` within so many steps, if one does.
fn loop_within(steps: u64, start: &State, halt: Halt) -> Outcome {
    let (mut state, mut lowest, mut highest) = (start.clone(), start.pc, start.pc);
    for period in 1..=steps {
        if step(&mut state, halt) == Effect::Halted {
            break;
        }
        if state == *start {
            return Outcome::NeverHalts(Loop { period, lowest, highest });
        }
        (lowest, highest) = (lowest.min(state.pc), highest.max(state.pc));
    }
    Outcome::OutOfSteps
}
