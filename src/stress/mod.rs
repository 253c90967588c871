//! Finds the bug in somebody else's program, and shrinks it.
//!
//! The program is given valid input only: the user's tests, earlier failures and stored cases, and
//! then generated ones from small to large. It runs with the caller's own rights, so this is not a
//! sandbox. The problem is any type that implements [`Generate`](crate::problem::Generate), or a
//! [`CustomProblem`].
//!
//! ```
//! use twinjudge::problems::yuanfen::YuanFen;
//! use twinjudge::stress::{Solution, Stress, Verdict};
//!
//! let pessimist = Solution::command("sed", ["s/.*/:(/"]);
//! let report = Stress::new(&YuanFen, &pessimist).run(|_| {})?;
//! assert_eq!(report.verdict(), Verdict::WrongAnswer);
//! report.write(&mut std::io::stdout(), 80)?;
//! assert_eq!(report.failure.unwrap().cases.len(), 1);
//! # Ok::<(), twinjudge::stress::Error>(())
//! ```

mod clock;
mod clue;
mod error;
mod input;
mod judge;
mod note;
mod pool;
mod problem;
mod report;
mod run;
mod search;
mod solution;
mod store;
#[cfg(test)]
mod tests;
mod triage;

pub use clue::Clue;
pub use error::{Error, Role};
pub use judge::compare::{Comparison, Difference};
pub use judge::jury_program::Convention;
pub use judge::verdict::Verdict;
pub use note::Note;
pub use problem::config::{Arguments, ProblemConfig, parse_file_name};
pub use problem::custom::CustomProblem;
pub use problem::interface::TestProblem;
pub use report::failure::{Failure, GeneratedInput, Saved};
pub use report::result::Report;
pub use report::summary::{Bottleneck, ComparisonSummary, Shortfall};
pub use run::{Progress, Stress};
pub use search::outputs::OutputDistribution;
pub use search::schedule::Budget;
pub use search::stats::{Origin, Stats, Usage};
pub use solution::{BuildOptions, Solution};
pub use store::layout::TestSuite;
pub use store::saved_failure::SavedFailure;
pub use triage::shrink::Shrinking;

pub use crate::program::{
    Diagnosis, JudgeProfile, Side, SourceLocation, Transcript, Warning, adopt_orphans,
    scan_dependencies, spawn_detached,
};
