//! Runs a program in three tiers, each slower to start and faster to run than the last: an
//! interpreter, native code that is stitched from ready-made pieces, and compiled traces.

mod instruction;
mod interpret;
mod long_run;
mod machine;
#[cfg_attr(not(all(target_arch = "x86_64", target_os = "linux")), path = "no_native.rs")]
mod native;
mod scan;
mod tiers;
mod watch;

use super::rules::Interpreter;
use super::types::{Answer, Case, Outcome, State};
use crate::problem::{Backend, Text};
use interpret::{Run, Stop};
use machine::Machine;
pub use tiers::Tiers;

/// A step count this far ahead of the program counter shows that time is going into loops.
const STITCH_AFTER: u64 = 32;

/// By now, compiling a few traces is a small share of the time spent.
const TRACE_AFTER: u64 = 30_000;

impl Backend for Tiers {
    fn all() -> Vec<Self> {
        let mut all = vec![Self::Adaptive, Self::Interpreted];
        if native::is_available() {
            all.extend([Self::Stitched, Self::Traced]);
        }
        all
    }
}

/// Runs a program to its end, and returns the answer with the machine as it was left.
pub fn run(rules: &Interpreter, tiers: Tiers, case: &Case) -> (Answer, State) {
    let mut run = Run::new(Machine::new(case.words()), rules.halts_on());
    (finish(&mut run, rules.max_steps, tiers), run.machine.state())
}

/// Like [`run`], but in the state that a thread is in deep into a large input.
pub(super) fn run_as_one_of_many(
    rules: &Interpreter,
    tiers: Tiers,
    case: &Case,
) -> (Answer, State) {
    match tiers {
        Tiers::Interpreted => run(rules, tiers, case),
        _ => native::on_busy_thread(case.words(), || run(rules, tiers, case)),
    }
}

/// Answers the next program, if it has one three-digit word a line.
pub(super) fn skim(rules: &Interpreter, tiers: Tiers, text: &mut Text) -> Option<Answer> {
    let mut run = Run::new(Machine::new(&[]), rules.halts_on());
    text.advance(scan::program(text.rest(), run.machine.words_mut())?);
    Some(finish(&mut run, rules.max_steps, tiers))
}

/// Runs the first two tiers, to exactly step `until`.
fn warm_up(run: &mut Run, until: u64, tiers: Tiers) -> Stop {
    let stitch_at = |run: &Run| match tiers {
        Tiers::Stitched => 1,
        _ => u64::from(run.machine.pc) + STITCH_AFTER,
    };
    while run.steps < until.min(stitch_at(run)) {
        if run.interpret(until.min(stitch_at(run))) == Stop::Halted {
            return Stop::Halted;
        }
    }
    native::stitch(run, until, tiers);
    run.interpret(until)
}

fn finish(run: &mut Run, max_steps: u64, tiers: Tiers) -> Answer {
    let trace_after = if tiers == Tiers::Traced { 1 } else { TRACE_AFTER };
    let outcome = match warm_up(run, trace_after.min(max_steps / 2), tiers) {
        Stop::Halted => Outcome::Halts(run.steps),
        _ => long_run::finish(run, max_steps, tiers),
    };
    Answer { outcome, skipped: run.skipped }
}
