//! A fast lower bound on the number of valid inputs, from the variants of one.

use std::collections::HashSet;

use super::data::Data;
use super::expr::{Expr, Place};
use super::model::{FieldId, GroupId, Kind, Model, ROOT, Shape};
use super::pattern::{Node, Pattern};
use super::state::State;
use super::write;

/// How many valid inputs differ from `data` only in its independent numbers, in one text field, or
/// in the order of one run.
pub fn count_variants(model: &Model, data: &Data) -> u64 {
    let mut is_referenced = vec![false; model.fields.len()];
    let places = list_expressions(model).flat_map(|(_, expr)| expr.places());
    let pooled = model.pools.iter().flat_map(|pool| pool.sources.iter().chain(&pool.selectors));
    let ends = model.groups.iter().flat_map(|group| &group.graph).flat_map(|graph| &graph.ends);
    places
        .map(Place::field)
        .chain(pooled.chain(ends).copied())
        .for_each(|id| is_referenced[id] = true);
    let is_unshaped =
        |group| model.around(group).all(|it| model.groups[it].shape == Shape::default());
    let (texts, numbers): (Vec<_>, Vec<_>) = (0..model.fields.len())
        .filter(|&id| !is_referenced[id] && is_unshaped(model.fields[id].group))
        .partition(|&id| model.fields[id].pattern().is_some());
    let mut state = State::new(model);
    state.data = data.clone();
    let count_values = |id| count_field_variants(&state, id);
    let number_count = numbers.into_iter().map(count_values).fold(1, u64::saturating_mul);
    let groups = (1..model.groups.len())
        .filter(|&id| is_unshaped(model.groups[id].parent) && is_permutable(model, id));
    let order_counts = groups.map(|id| {
        let iterations = data.runs[id].latest().take(20);
        let texts: HashSet<_> =
            iterations.map(|index| write::text(model, data, id, index)).collect();
        (1..=texts.len() as u64).product()
    });
    texts.into_iter().map(count_values).chain(order_counts).fold(number_count, u64::max)
}

/// Every bound, count and rule, with the group in which it is evaluated.
fn list_expressions(model: &Model) -> impl Iterator<Item = (GroupId, &Expr)> {
    let bounds = model.fields.iter().flat_map(|it| [(it.group, &it.low), (it.group, &it.high)]);
    let counts = model.groups.iter().filter_map(|it| Some((it.parent, it.count.as_ref()?)));
    bounds.chain(counts).chain(model.rules.iter().map(|rule| (rule.group, &rule.test)))
}

/// Whether every order of the iterations of a valid run of group `id` is valid.
fn is_permutable(model: &Model, id: GroupId) -> bool {
    let group = &model.groups[id];
    let depends_on_order = |(site, expr): (GroupId, &Expr)| {
        let is_indexed = |place: &Place| {
            matches!(place, Place::Element(..) | Place::Cell(..))
                && group.fields.contains(&place.field())
        };
        expr.places().any(is_indexed)
            || expr.parts().any(|part| match part {
                Expr::Position(_) | Expr::RowNumber => true,
                Expr::Fold(fold) => {
                    model.encloses(fold.rows.group, site)
                        || fold.lists.iter().any(|it| it.group != fold.rows.group)
                }
                _ => false,
            })
    };
    !(group.shape.sorted || group.shape.convex)
        && model.pools.is_empty()
        && !list_expressions(model).any(depends_on_order)
}

/// A lower bound on the values of the whole column of field `id`, which nothing else depends on.
fn count_field_variants(state: &State, id: FieldId) -> u64 {
    let (model, data) = (state.model, &state.data);
    let (field, column) = (&model.fields[id], &data.columns[id]);
    match (&field.kind, &field.low, &field.high) {
        _ if column.len() == 0 => 1,
        // Every integer with more digits than the shortest, and fewer than the longest, is in range.
        _ if let Some(range) = &field.big_range => {
            let [fewest, most] = range.get_digit_counts();
            if most > fewest + 1 { raise(10, most - 2) } else { 1 }
        }
        // There are at least 2^(k-1) balanced texts of k pairs.
        (Kind::Text(pattern), ..) if field.is_balanced => {
            let pair_count = pattern.root.run().map_or(0, |_| column.text(0).len() / 2);
            raise(2, pair_count.saturating_sub(1))
        }
        (Kind::Text(pattern), ..) if pattern.letters.contains(b' ') => 1,
        (Kind::Text(pattern), ..) => match pattern.root.run() {
            Some(class) => raise(class.letters.len() as i128, column.letters.len()),
            None => count_matches(pattern, &pattern.root),
        },
        // In a model with `needs_reparse`, one value may be a sentinel.
        (Kind::Number { .. }, Expr::Number(_), Expr::Number(_)) => {
            raise(field.hull.width() + i128::from(!model.needs_reparse), column.len())
        }
        (Kind::Number { .. }, ..) if field.group == ROOT => {
            state.bounds(id).map_or(1, |bounds| raise(bounds.width(), 1))
        }
        // From its third element on, `parent[n]: 1..i` has three values or more.
        (Kind::Number { .. }, Expr::Number(..=1), Expr::Position(group))
            if model.groups[*group].is_array =>
        {
            raise(3, data.runs[*group].latest().len().saturating_sub(2))
        }
        _ => 1,
    }
}

/// A lower bound on the number of matches of `node`, from its longest run of one class.
fn count_matches(pattern: &Pattern, node: &Node) -> u64 {
    match (node, node.run()) {
        (Node::Repeat(_, count), Some(class))
            if let [_, Expr::Number(most @ 0..)] = pattern.counts[*count] =>
        {
            raise(class.letters.len() as i128, most.min(64) as usize)
        }
        (Node::Sequence(parts) | Node::Either(parts), _) => {
            parts.iter().map(|it| count_matches(pattern, it)).max().unwrap_or(1)
        }
        _ => 1,
    }
}

fn raise(base: i128, exponent: usize) -> u64 {
    u64::try_from(base.max(1)).unwrap_or(u64::MAX).saturating_pow(exponent.min(64) as u32)
}
