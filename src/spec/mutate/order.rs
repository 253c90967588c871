//! Restores the properties of a whole run: `distinct`, `sorted` and `has_path`.

use crate::spec::data::Data;
use crate::spec::interval::Interval;
use crate::spec::model::GroupId;
use crate::spec::state::State;

/// Makes `values` distinct within `domain`, and preserves their relative order.
pub fn separate_values(values: &mut [i128], domain: Interval) {
    let mut order: Vec<_> = (0..values.len()).collect();
    order.sort_by_key(|&index| values[index]);
    let mut minimum = domain.low;
    for (index, larger_count) in order.into_iter().zip((0..values.len() as i128).rev()) {
        values[index] = values[index].min(domain.high - larger_count).max(minimum);
        minimum = values[index] + 1;
    }
}

/// Sorts the latest run of `group`.
pub fn sort_run(state: &mut State, group: GroupId) {
    let (model, data) = (state.model, &state.data);
    let rows = data.runs[group].latest();
    let mut order: Vec<_> = rows.clone().collect();
    order.sort_by(|&left, &right| data.compare(model, group, [left, right]));
    if order.is_sorted() {
        return;
    }
    let mut sorted = Data::new(model);
    sorted.runs[group].open();
    order.into_iter().for_each(|row| sorted.copy_iteration(model, data, group, row));
    state.rewind(group, rows.start);
    (0..rows.len()).for_each(|row| state.data.copy_iteration(model, &sorted, group, row));
}

/// Relabels the graph in the latest run of `group` for its `has_path` conditions.
pub fn restore_paths(state: &mut State, group: GroupId) -> Option<()> {
    let graph = state.model.groups[group].graph.as_ref();
    let Some(graph) = graph.filter(|graph| !graph.paths.is_empty()) else { return Some(()) };
    let rows = state.data.runs[group].latest();
    let mut edges = state.data.list_pairs(graph.ends, rows.clone());
    state.satisfy_paths(group, graph, &mut edges).ok()?;
    for (side, end) in graph.ends.into_iter().enumerate() {
        let labels = edges.iter().map(|edge| edge[side]).collect();
        state.data.columns[end].numbers.overwrite(rows.start, labels);
    }
    state.invalidate_caches(group, rows.start);
    Some(())
}
