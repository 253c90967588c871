//! Moves a proposed value to a nearby one that its field allows. Generation and repair share this.

use super::brackets::balance;
use super::data::Value;
use super::feasibility::FeasibilityAnalysis;
use super::interval::Interval;
use super::model::{Field, FieldId, Hint, ROOT};
use super::state::State;

/// How many candidates of a [`Hint`] are tried in each direction.
const CANDIDATE_COUNT: usize = 32;

/// The number, or text length, in `domain` that is nearest to `value` and leaves the rules satisfiable.
pub fn find_nearest_allowed(
    state: &State,
    id: FieldId,
    domain: Interval,
    value: i128,
) -> Option<i128> {
    let (analysis, value) = (FeasibilityAnalysis::new(state, id), domain.clamp(value));
    if analysis.allows(Interval::point(value)) {
        return Some(value);
    }
    apply_hint(state, id, domain, value)
        .or_else(|| domain.nearest(value, &|it| analysis.allows(it)))
}

/// An allowed number in `domain` that the field's [`Hint`] constructs from `value`.
pub fn apply_hint(state: &State, id: FieldId, domain: Interval, value: i128) -> Option<i128> {
    let field = &state.model.fields[id];
    let analysis = FeasibilityAnalysis::new(state, id);
    let is_allowed = |&it: &i128| domain.contains(it) && analysis.allows(Interval::point(it));
    match field.hint.as_ref()? {
        Hint::Prime => {
            let is_prime = |&number: &i128| state.is_prime(number) == Ok(true);
            let below = (domain.low.max(2)..=value).rev().filter(is_prime).take(CANDIDATE_COUNT);
            let above = (value.max(2)..=domain.high).filter(is_prime).take(CANDIDATE_COUNT);
            below.chain(above).find(is_allowed)
        }
        Hint::MultipleOf(divisor) => {
            let divisor =
                state.value(divisor).ok().filter(|it| (1..=u64::MAX.into()).contains(it))?;
            let steps = (0..CANDIDATE_COUNT as i128).flat_map(|step| [-step, step + 1]);
            steps.map(|step| (value.div_euclid(divisor) + step) * divisor).find(is_allowed)
        }
        Hint::ReachableFrom(graph, source) => {
            // A whole search for each of many queries would take quadratic time.
            let limit = if field.group == ROOT { usize::MAX } else { CANDIDATE_COUNT };
            let source = state.value(source).ok()?;
            let mut vertices = state.search_graph(*graph, |it| it.list_reachable(source, limit));
            let first = value.rem_euclid(vertices.len() as i128);
            vertices.rotate_left(first as usize);
            vertices.into_iter().take(CANDIDATE_COUNT).find(is_allowed)
        }
    }
}

/// `value` if the selector `id` can select it, and otherwise the newest value or the least free number.
pub fn conform_selection(state: &State, id: FieldId, value: Value) -> Option<Value> {
    if state.can_select(id, &value) {
        Some(value)
    } else {
        state.pick_selectable(id, |count| count - 1)
    }
}

/// Balances the brackets of `text`, or clamps it to the range of a big integer, as `field` requires.
pub fn conform_text(field: &Field, mut text: Vec<u8>) -> Vec<u8> {
    if let Some(pattern) = field.pattern().filter(|_| field.is_balanced) {
        balance(&mut text, &pattern.letters.letters);
    }
    match &field.big_range {
        Some(range) => range.clamp(&text),
        None => text,
    }
}
