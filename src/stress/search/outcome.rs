//! What a task returns to the fuzzer.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::corpus::Entry;
use super::stats::{Origin, Stats, Usage};
use crate::spec;
use crate::stress::clue::Clue;
use crate::stress::error::Error;
use crate::stress::judge::compare::Comparison;
use crate::stress::judge::execution::Execution;

/// Why a task ends before its stage is done with it.
pub enum TaskEnd {
    OutOfBudget,
    Failure(Box<CandidateFailure>),
    Error(Error),
}

impl From<Error> for TaskEnd {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// An unconfirmed failure. `triage_failure` must reproduce it in a new process before it is reported.
pub struct CandidateFailure {
    pub execution: Execution,
    pub origin: Origin,
    /// What the stage knows about the input.
    pub clue: Option<Clue>,
}

#[derive(Default)]
pub struct TaskOutcome {
    pub stats: Stats,
    pub usage: Usage,
    /// The cases taken from the budget.
    pub used_case_count: u64,
    /// The work done, in runs of a program.
    pub cost: u64,
    pub inputs: Vec<InputRecord>,
    /// Candidates for the corpus, each with its features.
    pub entries: Vec<(Entry, Vec<u64>)>,
    pub solution_edges: HashSet<u32>,
}

pub struct InputRecord {
    pub hash: u64,
    pub case_count: usize,
    pub is_compared: bool,
    /// The reference's output.
    pub computed_output: Option<Arc<[u8]>>,
}

impl TaskOutcome {
    /// Counts a run of the release build that passed.
    pub fn record_execution(&mut self, execution: &Execution, is_large: bool) {
        let Execution { input, run, comparison, .. } = execution;
        let Self { stats, usage, inputs, .. } = self;
        let is_compared = *comparison == Comparison::Right;
        stats.compared += u64::from(is_compared);
        stats.uncompared += u64::from(!is_compared && execution.options.priority.is_some());
        stats.largest_run = stats.largest_run.max(input.case_count);
        if let Some(parsed) = input.get_parsed() {
            stats.max_length = stats.max_length.max(parsed.get_length());
            if is_compared {
                let spec::Scale { length, magnitude } = parsed.scale();
                stats.record_compared_scale((length, magnitude));
            }
        }
        usage.add(Usage {
            slowest: run.cpu,
            slowest_at_full_size: if is_large { run.cpu } else { Duration::ZERO },
            peak_bytes: if run.is_spawned { run.peak_bytes } else { 0 },
        });
        let computed =
            input.expected.as_ref().filter(|expected| expected.reference_index.is_some());
        let computed_output = computed.map(|expected| expected.text.clone());
        inputs.push(InputRecord {
            hash: input.get_hash(),
            case_count: input.case_count,
            is_compared,
            computed_output,
        });
    }
}
