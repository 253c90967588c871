//! UVa 10033, Interpreter: count the instructions that a program executes.
//!
//! Ten registers and 1,000 words of RAM hold values modulo 1,000. Code and data share the RAM.
//!
//! | Word | Effect | Word | Effect |
//! |---|---|---|---|
//! | `100` | halt | `6ds` | `r[d] += r[s]` |
//! | `2dn` | `r[d] = n` | `7ds` | `r[d] *= r[s]` |
//! | `3dn` | `r[d] += n` | `8da` | `r[d] = ram[r[a]]` |
//! | `4dn` | `r[d] *= n` | `9sa` | `ram[r[a]] = r[s]` |
//! | `5ds` | `r[d] = r[s]` | `0ds` | jump to `r[d]` if `r[s] != 0` |
//!
//! ```
//! use twinjudge::problem::{Format, Problem, Text};
//! use twinjudge::problems::interpreter::{Interpreter, Outcome, optimized::Tiers};
//!
//! let rules = Interpreter::default();
//! let case = rules.parse(&mut Text::new("233 434 218 221 246 934 000 250 100"))?.unwrap();
//! assert_eq!(rules.reference(&case).outcome, Outcome::Halts(8));
//! assert_eq!(rules.optimized(Tiers::default(), &case), rules.reference(&case));
//! # Ok::<(), twinjudge::problem::SyntaxError>(())
//! ```

mod explain;
mod format;
pub mod generate;
pub mod optimized;
pub mod reference;
mod rules;
mod types;

use std::fmt::Debug;

use crate::problem::{Engine, Problem};
pub use explain::View;
use optimized::Tiers;
pub use rules::{Halt, Interpreter, Judge};
pub use types::{Answer, Case, LOOKAHEAD, Loop, Outcome, RAM_WORDS, Skipped, State};

impl Problem for Interpreter {
    const NAME: &str = "interpreter";
    const TITLE: &str = "Interpreter";
    const NUMBER: u32 = 10033;

    type Case = Case;
    type Answer = Answer;
    type Backend = Tiers;

    fn reference(&self, case: &Case) -> Answer {
        reference::run(self, case).0
    }

    fn optimized(&self, tiers: Tiers, case: &Case) -> Answer {
        optimized::run(self, tiers, case).0
    }

    /// The answer and the final state. A loop has no final state.
    fn evidence(&self, engine: Engine<Tiers>, case: &Case) -> impl PartialEq + Debug {
        let (answer, state) = match engine {
            Engine::Reference => reference::run(self, case),
            Engine::Optimized(tiers) => optimized::run_as_one_of_many(self, tiers, case),
        };
        (answer, (!matches!(answer.outcome, Outcome::NeverHalts(_))).then_some(state))
    }
}
