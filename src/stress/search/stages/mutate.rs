//! Mutations of the corpus, with and without coverage feedback.

use rand::RngExt;

use super::generate::TASK_SIZE;
use super::spec_stage::InputSpace;
use crate::spec::mutate::MutationOptions;
use crate::stress::search::feedback::Feature;
use crate::stress::search::outcome::TaskEnd;
use crate::stress::search::task::Task;

/// A parent gets this many mutations, unless one of them has a new feature and replaces it.
const MUTATIONS_PER_PARENT: u64 = 4;

/// A mutant may be this much longer than its parent.
const LENGTH_MARGIN: u64 = 8;

/// Uses only the feedback that needs no instrumentation, so it works in every language.
pub fn test_mutants(space: &InputSpace, task: &mut Task) -> Result<(), TaskEnd> {
    mutate_corpus(space, task, false)
}

pub fn trace_mutants(space: &InputSpace, task: &mut Task) -> Result<(), TaskEnd> {
    mutate_corpus(space, task, true)
}

/// Seeds the corpus with the random inputs that reach new code.
pub fn trace_random_inputs(space: &InputSpace, task: &mut Task) -> Result<(), TaskEnd> {
    for _ in 0..TASK_SIZE {
        let scale = space.scales.choose_short_scale(0, &mut task.rng);
        let Ok(input) = space.spec.generate(task.rng.random(), scale) else { continue };
        let Some(execution) = task.test_new_input(input)? else { continue };
        let trace = task.trace_for_feedback(&execution)?;
        let equalities = trace.iter().flat_map(|(target, observations)| {
            let equal =
                observations.comparisons.iter().filter(|operands| operands.left == operands.right);
            equal.map(|operands| {
                Feature::RandomEquality { site: (*target, operands.site) }.get_key()
            })
        });
        task.offer_input(&execution.input, equalities.collect());
    }
    Ok(())
}

fn mutate_corpus(space: &InputSpace, task: &mut Task, is_traced: bool) -> Result<(), TaskEnd> {
    let (mut parent, mut remaining_count) = (None, 0);
    for _ in 0..task.spec.case_count {
        if remaining_count == 0 {
            (parent, remaining_count) = (task.choose_input(), MUTATIONS_PER_PARENT);
        }
        remaining_count -= 1;
        let Some(input) = &parent else { break };
        let donor = task.choose_input();
        let max_length = input.get_length() + LENGTH_MARGIN;
        let options =
            MutationOptions { dictionary: &space.dictionary, donor: donor.as_ref(), max_length };
        let Some(mutant) = space.spec.mutate(input, task.rng.random(), options) else { continue };
        let entry_count = task.outcome.entries.len();
        if let Some(execution) = task.test_new_input(mutant.clone())?.filter(|_| is_traced) {
            task.trace_for_feedback(&execution)?;
        }
        if task.outcome.entries.len() > entry_count {
            (parent, remaining_count) = (Some(mutant), MUTATIONS_PER_PARENT);
        }
    }
    Ok(())
}
