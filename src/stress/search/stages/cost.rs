//! Finds short inputs that make the solution do the most work, and extends their patterns to full size.

use rand::RngExt;

use super::spec_stage::InputSpace;
use crate::spec::mutate::MutationOptions;
use crate::spec::{Input, Scale};
use crate::stress::input::TestInput;
use crate::stress::search::corpus::Entry;
use crate::stress::search::feedback::Target;
use crate::stress::search::outcome::TaskEnd;
use crate::stress::search::task::{Task, count_executed_edges};
use crate::sync::lock;

/// Each of these lengths has its own costliest input.
const LENGTHS: [u64; 3] = [MAX_LENGTH, 24, 12];
pub const MAX_LENGTH: u64 = 48;

/// A task generates this many fresh inputs, and then mutates the costliest.
const FRESH_INPUT_COUNT: usize = 6;
const MUTATION_COUNT: usize = 40;

/// How many ways of extending a pattern are tried, on the costliest input of each length.
pub const EXTENSION_COUNT: usize = 10 * LENGTHS.len();

pub fn maximize_cost(space: &InputSpace, task: &mut Task) -> Result<(), TaskEnd> {
    let max_length = LENGTHS[task.spec.index % LENGTHS.len()];
    // The total hides a quadratic loop behind the linear work of a short input; one edge's count does not.
    let counts_hottest_edge = task.rng.random();
    let measure = |task: &mut Task, input: &Input| {
        let input = TestInput::from(input.clone());
        let trace = if task.validate_input(&input)? {
            task.trace(&input, &[Target::Solution])?
        } else {
            Vec::new()
        };
        Ok::<_, TaskEnd>(trace.first().map(|(_, observations)| {
            let total = count_executed_edges(observations);
            let hottest =
                observations.edges.iter().map(|&(_, count)| u64::from(count)).max().unwrap_or(0);
            (if counts_hottest_edge { hottest } else { total }, total)
        }))
    };

    let champion = find_costliest_entry(task, max_length);
    let mut best: Option<((u64, u64), Input)> = None;
    for step in 0..FRESH_INPUT_COUNT + MUTATION_COUNT {
        let candidate = match (&best, &champion) {
            (_, Some(champion)) if step == 0 && task.rng.random_bool(0.7) => {
                Some(champion.input.clone())
            }
            _ if step < FRESH_INPUT_COUNT => {
                let scale = Scale {
                    length: max_length,
                    ..space.scales.choose_short_scale(0, &mut task.rng)
                };
                space.spec.generate(task.rng.random(), scale).ok()
            }
            (Some((_, parent)), _) => {
                let options =
                    MutationOptions { dictionary: &space.dictionary, donor: None, max_length };
                space.spec.mutate(parent, task.rng.random(), options)
            }
            (None, _) => break,
        };
        if let Some(candidate) = candidate.filter(|input| input.get_length() <= max_length)
            && let Some(cost) = measure(task, &candidate)?
            && best.as_ref().is_none_or(|(best_cost, _)| cost >= *best_cost)
        {
            best = Some((cost, candidate));
        }
    }
    if let Some(((_, total), input)) =
        best.filter(|((_, total), _)| champion.and_then(|entry| entry.cost) < Some(*total))
    {
        task.outcome.entries.push((Entry { input, cost: Some(total) }, Vec::new()));
    }
    Ok(())
}

pub fn test_extended_pattern(space: &InputSpace, task: &mut Task) -> Result<(), TaskEnd> {
    let (pattern_seed, max_length) =
        (task.spec.index / LENGTHS.len(), LENGTHS[task.spec.index % LENGTHS.len()]);
    let extend = |entry: Entry| {
        space.spec.extend_pattern(&entry.input, space.spec.full_scale().length, pattern_seed as u64)
    };
    let extended = find_costliest_entry(task, max_length).and_then(extend);
    extended.map_or(Ok(()), |input| task.test_input(input, None).map(drop))
}

fn find_costliest_entry(task: &Task, max_length: u64) -> Option<Entry> {
    let corpus = lock(task.context.corpus);
    let entries = corpus.get_entries(task.spec.visible_sequence).iter();
    let costly =
        entries.filter(|entry| entry.cost.is_some() && entry.input.get_length() <= max_length);
    costly.max_by_key(|entry| entry.cost).cloned()
}
