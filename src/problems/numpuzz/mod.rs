//! UVa 12398, NumPuzz I: from the clicks that clear a board, recover the board.
//!
//! The squares of a 3 by 3 board are `a` to `i`, row by row. A click lowers its square, and those
//! that share an edge with it, by 1. Below 0 comes 9.
//!
//! ```
//! use twinjudge::problem::{Format, Text, Vectors};
//! use twinjudge::problems::numpuzz::{Answer, NumPuzz, optimized, reference};
//!
//! let case = NumPuzz.parse(&mut Text::new("cd\n"))?.expect("one line is one case");
//! assert_eq!(reference::solve(&case), Answer([[1, 1, 1], [1, 1, 1], [1, 0, 0]]));
//! assert_eq!(optimized::solve(Vectors::default(), &case), reference::solve(&case));
//! # Ok::<(), twinjudge::problem::SyntaxError>(())
//! ```

mod explain;
mod format;
mod generate;
pub mod optimized;
pub mod reference;
mod types;

use crate::problem::{Problem, Vectors};
pub use explain::View;
pub use types::{Answer, Case, MAX_CLICKS, NumPuzz};

impl Problem for NumPuzz {
    const NAME: &str = "numpuzz";
    const TITLE: &str = "NumPuzz I";
    const NUMBER: u32 = 12398;

    type Case = Case;
    type Answer = Answer;
    type Backend = Vectors;

    fn reference(&self, case: &Case) -> Answer {
        reference::solve(case)
    }

    fn optimized(&self, vectors: Vectors, case: &Case) -> Answer {
        optimized::solve(vectors, case)
    }
}
