//! UVa 12414, Calculating Yuan Fen: find the least start value that gives a name a score of 100.
//!
//! For a start value ST, the letters A to Z stand for the numbers ST to ST + 25. Their digits form
//! a row. Each next row holds the last digits of the sums of neighbours. The score is the first row
//! that is `100` or has at most two digits.
//!
//! ```
//! use twinjudge::problem::{Format, Text, Vectors};
//! use twinjudge::problems::yuanfen::{Answer, YuanFen, optimized, reference};
//!
//! let case = YuanFen.parse(&mut Text::new("JYFTYR\n"))?.expect("one name is one case");
//! assert_eq!(reference::score(&case, 81), 1);
//! assert_eq!(reference::solve(&case), Answer(Some(148)));
//! assert_eq!(optimized::solve(Vectors::default(), &case), Answer(Some(148)));
//! # Ok::<(), twinjudge::problem::SyntaxError>(())
//! ```

mod explain;
mod format;
mod generate;
pub mod optimized;
pub mod reference;
mod types;

use std::fmt::Debug;

use crate::problem::{Engine, Problem, Vectors};
pub use explain::View;
use types::ZONES;
pub use types::{Answer, Case, MAX_LETTERS, MAX_ST, YuanFen};

impl Problem for YuanFen {
    const NAME: &str = "yuanfen";
    const TITLE: &str = "Calculating Yuan Fen";
    const NUMBER: u32 = 12414;

    type Case = Case;
    type Answer = Answer;
    type Backend = Vectors;

    fn reference(&self, case: &Case) -> Answer {
        reference::solve(case)
    }

    fn optimized(&self, vectors: Vectors, case: &Case) -> Answer {
        optimized::solve(vectors, case)
    }

    /// The answer, and the least start in each zone: a hit in one zone hides all those above it.
    fn evidence(&self, engine: Engine<Vectors>, case: &Case) -> impl PartialEq + Debug {
        match engine {
            Engine::Reference => {
                let least =
                    ZONES.map(|mut zone| zone.find(|&st| reference::score(case, st) == 100));
                (Answer(least.into_iter().flatten().next()), least)
            }
            Engine::Optimized(vectors) => {
                (optimized::solve(vectors, case), optimized::least_in_each_zone(vectors, case))
            }
        }
    }
}
