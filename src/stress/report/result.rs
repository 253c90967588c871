//! The result of a test.

use std::io::{self, Write};

use super::failure::Failure;
use super::failure_text::write_failure;
use super::pass_text::write_pass;
use super::summary::ComparisonSummary;
use crate::problem::style::{BAD, CHANGED, FAINT, GOOD};
use crate::program::Warning;
use crate::stress::judge::verdict::Verdict;
use crate::stress::note::Note;
use crate::stress::problem::interface::TestProblem;
use crate::stress::search::stats::{Stats, Usage};
use crate::{counted, escaped};

/// The result of a test.
#[derive(Debug)]
pub struct Report<P: TestProblem> {
    /// The solution's file, or its command line.
    pub solution: String,
    /// The seed that gives the same search again.
    pub seed: u64,
    /// With that seed, a budget of this many cases gives the same result.
    pub required_case_count: u64,
    /// What ran, up to and including the first failure.
    pub tally: Stats,
    /// The most that the release build used, in the runs that passed.
    pub usage: Usage,
    /// What the search showed, if it found no failure.
    pub summary: Option<ComparisonSummary>,
    /// The smallest failure found, if there was one.
    pub failure: Option<Failure<P>>,
    /// The inputs that showed something new. A later test can start from them.
    pub corpus: Vec<P::Case>,
    /// The compiler's warnings that usually are a bug.
    pub warnings: Vec<Warning>,
    /// What the build needed, and what was skipped or went unchecked.
    pub notes: Vec<Note>,
}

impl<P: TestProblem> Report<P> {
    /// The verdict on the solution.
    pub fn verdict(&self) -> Verdict {
        match (&self.failure, &self.summary) {
            (Some(failure), _) => failure.verdict,
            (None, Some(summary)) => summary.get_verdict(&self.tally),
            (None, None) => Verdict::Inconclusive,
        }
    }

    /// Writes what the command shows, in ANSI colour, for a screen of `columns`. Colour only repeats
    /// what the text says, so it can be stripped. All that came from a user or a program is escaped.
    pub fn write(&self, out: &mut impl Write, columns: usize) -> io::Result<()> {
        let (verdict, seed, cases) =
            (self.verdict(), self.seed, counted(self.tally.cases(), "case"));
        let mut heading = verdict.to_string();
        heading[..1].make_ascii_uppercase();
        if let Some(failure) = &self.failure {
            write!(out, "{BAD}{heading}{BAD:#}")?;
            write_failure(
                failure,
                &format!("(seed {seed}, {cases} tried)"),
                &self.warnings,
                columns,
                out,
            )?;
        } else if let Some(summary) = &self.summary {
            let (style, preposition) =
                if verdict == Verdict::Inconclusive { (CHANGED, "after") } else { (GOOD, "on") };
            let solution = escaped(&self.solution);
            writeln!(
                out,
                "{style}{heading}{style:#} {preposition} {cases} {FAINT}({solution}, seed {seed}){FAINT:#}\n"
            )?;
            write_pass(summary, &self.tally, &self.usage, out)?;
        }
        if !self.notes.is_empty() {
            writeln!(out)?;
        }
        self.notes
            .iter()
            .try_for_each(|note| writeln!(out, "{CHANGED}Note:{CHANGED:#} {}", escaped(note)))
    }
}
