//! The harness for any two functions that should agree.
//!
//! Implement [`Twins`], and name [`Pair`] wherever the harness asks for a problem.
//!
//! ```
//! use twinjudge::differential::Trial;
//! use twinjudge::differential::twins::{Pair, Twins};
//!
//! struct Largest;
//!
//! impl Twins for Largest {
//!     const NAME: &str = "largest";
//!     type Case = Vec<i32>;
//!     type Answer = i32;
//!
//!     fn reference(numbers: &Vec<i32>) -> i32 {
//!         numbers.iter().copied().max().unwrap_or(0)
//!     }
//!
//!     fn optimized(numbers: &Vec<i32>) -> i32 {
//!         numbers.iter().copied().fold(0, i32::max)
//!     }
//! }
//!
//! let trial = Trial { rules: Pair::<Largest>::default(), case: vec![-40, -7, -900] };
//! assert_eq!(trial.check().unwrap_err().expected, "-7");
//! assert_eq!(trial.shrunk().case, [-1]);
//! ```

mod cuts;
mod draw;
mod functions;
mod pair;
mod simpler;

pub use arbitrary::{Result, Unstructured};
pub use draw::draw;
pub use functions::Twins;
pub use pair::Pair;
pub use simpler::simpler;
