//! What is left of a run after its warm-up: long stretches, with a look for a loop between them.
//!
//! Looking is slower than running, so it gets a small share of the steps, until the rule at
//! [`LOOKAHEAD`] calls for more. With a limit of 100 million steps:
//!
//! ```text
//!   2,000,000   look for 62,500 steps, run on
//!   8,000,000   look for 250,000 steps, run on
//!  32,000,000   look for 1,000,000 steps, run on
//!  50,000,000   look all the way to the limit
//! 100,000,000   look for `LOOKAHEAD` steps more, on a copy
//! ```
//!
//! A loop that an early look finds would be found halfway too, so early looks change no outcome.

use std::ops::ControlFlow::{self, Break, Continue};

use super::interpret::{Run, Stop};
use super::native::Compiler;
use super::tiers::Tiers;
use super::watch::Watch;
use crate::problems::interpreter::types::{LOOKAHEAD, Outcome};

/// Strict programs have halted by now, and the rest have had only a millisecond or so.
const FIRST_LOOK: u64 = 2_000_000;

/// Each stretch multiplies the step count by this.
const GROWTH: u64 = 4;

/// An early look lasts for one step in so many of those taken.
const STEPS_PER_LOOK: u64 = 32;

/// Takes the run to its end. It must not be past half of `max_steps`.
pub fn finish(run: &mut Run, max_steps: u64, tiers: Tiers) -> Outcome {
    let mut runner = Runner(Compiler::new(tiers));
    let first_look = if tiers == Tiers::Traced { run.steps } else { FIRST_LOOK };
    let outcome =
        runner.run_to_limit(run, first_look, max_steps).break_value().unwrap_or_else(|| {
            let until = max_steps + max_steps.min(LOOKAHEAD);
            match runner.look(&mut run.clone(), until) {
                Break(cycle @ Outcome::NeverHalts(_)) => cycle,
                _ => Outcome::OutOfSteps,
            }
        });
    if let Some(compiler) = runner.0 {
        compiler.retire();
    }
    outcome
}

/// Traces where they can be had, and otherwise the interpreter.
struct Runner(Option<Compiler>);

impl Runner {
    fn run_to_limit(
        &mut self,
        run: &mut Run,
        first_look: u64,
        max_steps: u64,
    ) -> ControlFlow<Outcome> {
        let halfway = max_steps / 2;
        self.advance(run, halfway.min(first_look))?;
        while run.steps < halfway {
            let steps = run.steps;
            self.look(run, halfway.min(steps + steps / STEPS_PER_LOOK))?;
            self.advance(run, halfway.min(steps.saturating_mul(GROWTH)))?;
        }
        self.look(run, max_steps)
    }

    /// Runs to step `until`, unless the present state comes back first.
    fn look(&mut self, run: &mut Run, until: u64) -> ControlFlow<Outcome> {
        run.watch = Some(Box::new(Watch::new(&run.machine, run.steps)));
        self.advance(run, until)?;
        run.watch = None;
        Continue(())
    }

    fn advance(&mut self, run: &mut Run, until: u64) -> ControlFlow<Outcome> {
        let stop = match &mut self.0 {
            Some(compiler) => compiler.advance(run, until),
            None => run.interpret(until),
        };
        match stop {
            Stop::Paused => Continue(()),
            Stop::Halted => Break(Outcome::Halts(run.steps)),
            Stop::Repeated(cycle) => Break(Outcome::NeverHalts(cycle)),
        }
    }
}
