//! Orders that make quicksort quadratic.

use super::attack::Attack;
use super::blueprint::{list_data_fields, map_rank};
use crate::spec::model::Model;

const CURE: &str = "Use the library's sort, or a random pivot with a three-way partition.";

/// The rank of each of `count` elements.
type Order = fn(usize) -> Vec<usize>;

const ORDERS: [(&str, Order); 6] = [
    ("a worst case for quicksort with a middle pivot", |count| defeat_middle_pivot(count, 0)),
    ("a worst case for quicksort with a median of three", defeat_median_of_three),
    ("an organ-pipe order", |count| {
        (0..count).map(|index| (2 * index).min(2 * (count - index) - 1)).collect()
    }),
    ("a worst case for quicksort with a middle pivot", |count| defeat_middle_pivot(count, 1)),
    ("a worst case for quicksort with a first or last pivot", |count| (0..count).collect()),
    ("a list of equal values", |count| vec![count - 1; count]),
];

pub fn list_attacks(model: &Model) -> Vec<Attack> {
    let mut fields = list_data_fields(model);
    fields.retain(|&id| {
        let field = &model.fields[id];
        !model.groups[field.group].shape.sorted && !field.is_positional && field.hull.width() >= 100
    });
    let attacks = ORDERS.into_iter().filter(|_| !fields.is_empty()).map(|(name, order)| {
        let fields = fields.clone();
        Attack::new(name, CURE, move |blueprint| {
            blueprint.fill_fields(&fields, |_, count, range| {
                Some(order(count).into_iter().map(move |rank| map_rank(rank, count, range)))
            })
        })
    });
    attacks.collect()
}

/// Undoes partitions that each move the maximum from the middle to the end. `rounding` is 1 if the
/// middle index rounds up.
fn defeat_middle_pivot(count: usize, rounding: usize) -> Vec<usize> {
    let mut ranks: Vec<_> = (0..count).collect();
    (2..count).for_each(|last| ranks.swap(last, (last + rounding) / 2));
    ranks
}

/// Undoes partitions in which the last element is the maximum, and the middle one is the next.
fn defeat_median_of_three(count: usize) -> Vec<usize> {
    let mut ranks: Vec<_> = (0..count).collect();
    (2..count).rev().step_by(2).rev().for_each(|last| ranks.swap(last - 1, last / 2));
    ranks
}
