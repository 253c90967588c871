//! Lists of index pairs: chains against union-find without union by rank, and constraints that
//! never contradict each other, so that no early exit ends the program's work.

use super::attack::Attack;
use super::blueprint::{Blueprint, get_capacity, list_long_fields, map_rank};
use crate::spec::generate::Rng;
use crate::spec::interval::Interval;
use crate::spec::model::{FieldId, Model, Role};

const CHAIN_NAME: &str = "a chain of unions";
const CHAIN_CURE: &str = "Use union by size together with path compression.";
const CONSISTENT_NAME: &str = "constraints with no contradiction";
const CONSISTENT_CURE: &str = "Bound the work for each line, since no early exit applies.";

/// The pair that connects the new vertex `vertex` to the earlier ones.
type Attachment = fn(usize, &mut Rng) -> [usize; 2];

/// The numbers in a row besides its pair.
#[derive(Clone, Copy)]
enum Attributes {
    /// Sorting by weight keeps the order of the rows.
    Ascending,
    /// Nearest to 0, which is consistent with any sum or difference of 0.
    Neutral,
    Random,
}

/// A forest of constraints cannot have a contradiction, whatever they mean.
const FORESTS: [(&str, &str, Attachment, Attributes); 6] = [
    (CHAIN_NAME, CHAIN_CURE, |vertex, _| [0, vertex], Attributes::Ascending),
    (CHAIN_NAME, CHAIN_CURE, |vertex, _| [vertex, 0], Attributes::Ascending),
    (CONSISTENT_NAME, CONSISTENT_CURE, |vertex, _| [vertex - 1, vertex], Attributes::Neutral),
    (CHAIN_NAME, CHAIN_CURE, |vertex, _| [vertex, vertex - 1], Attributes::Ascending),
    (CHAIN_NAME, CHAIN_CURE, |vertex, _| [vertex - 1, vertex], Attributes::Ascending),
    (CONSISTENT_NAME, CONSISTENT_CURE, |it, rng| [rng.below(it), it], Attributes::Random),
];

pub fn list_attacks(model: &Model) -> Vec<Attack> {
    let (pairs, fields) = (list_pairs(model), list_long_fields(model));
    let is_ordered = pairs.iter().any(|&[from, to]| {
        let shape = model.groups[model.fields[from].group].shape;
        shape.directed && shape.connected || model.fields[from].low != model.fields[to].low
    });
    let mut attacks = Vec::new();
    for (name, cure, attach, attributes) in FORESTS.into_iter().filter(|_| !pairs.is_empty()) {
        if !is_ordered || attach(1, &mut Rng::new(0)).is_sorted() {
            let pairs = pairs.clone();
            attacks.push(Attack::new(name, cure, move |it| {
                fill_forest(it, &pairs, attach, attributes)
            }));
        }
    }
    let allows_repeats = |&id: &FieldId| {
        let group = &model.groups[model.fields[id].group];
        !group.shape.distinct && group.graph.is_none()
    };
    if fields.len() > 1 && fields.iter().all(allows_repeats) {
        // A line cannot contradict its own copies. Its range is the widest, to maximize the work.
        let attack = Attack::new(CONSISTENT_NAME, CONSISTENT_CURE, move |blueprint| {
            let model = blueprint.model;
            blueprint.fill_fields(&fields, |ordinal, count, range| {
                let field = &model.fields[fields[ordinal]];
                let is_upper_end = field.target.is_some() && !field.is_lower_end;
                let is_first_end = pairs.iter().any(|pair| pair[0] == fields[ordinal]);
                let value = if is_upper_end && !is_first_end { range.high } else { range.clamp(0) };
                Some(vec![value; count])
            })
        });
        attacks.insert(attacks.len().min(3), attack);
    }
    attacks
}

/// For each long repeat or alternative, its first two indices into one numeric size.
fn list_pairs(model: &Model) -> Vec<[FieldId; 2]> {
    let pairs = model.groups.iter().filter_map(|group| {
        let is_index = |id: &FieldId| {
            let field = &model.fields[*id];
            field.role == Role::Value && field.target.is_some() && field.hull.width() >= 100
        };
        let mut indices = group.own_fields.iter().copied().filter(is_index);
        let pair = [indices.next()?, indices.next()?];
        let [from, to] = pair.map(|id| model.fields[id].target);
        (from == to && get_capacity(model, pair[0]) >= 1000).then_some(pair)
    });
    pairs.collect()
}

fn fill_forest(
    blueprint: &mut Blueprint,
    pairs: &[[FieldId; 2]],
    attach: Attachment,
    attributes: Attributes,
) -> Option<()> {
    let model = blueprint.model;
    let fields = list_long_fields(model);
    // Queries name the first vertex, which is the deepest in a chain.
    blueprint.fill_fields(&fields, |ordinal, count, range| {
        let field = &model.fields[fields[ordinal]];
        let get_value = |rank| match attributes {
            _ if field.target.is_some() => Some(range.low),
            Attributes::Ascending => Some(map_rank(rank, count, range)),
            Attributes::Neutral => Some(range.clamp(0)),
            Attributes::Random => None,
        };
        let is_data = model.groups[field.group].is_array;
        (0..count).map(get_value).collect::<Option<Vec<_>>>().filter(|_| !is_data)
    });
    for (ordinal, &pair) in pairs.iter().enumerate() {
        let (row_count, from_range) = blueprint.measure_field(pair[0])?;
        let vertices = Interval::new(from_range.low, blueprint.measure_field(pair[1])?.1.high);
        let row_count = row_count.min(usize::try_from(vertices.width()).ok()?);
        let rows: Vec<_> = (1..=row_count).map(|it| attach(it, &mut blueprint.rng)).collect();
        for (side, field) in pair.into_iter().enumerate() {
            blueprint.set_numbers(field, rows.iter().map(|row| vertices.low + row[side] as i128));
        }
        // Further rows would close cycles.
        let link = model.groups[model.fields[pair[0]].group].link.filter(|link| link.slope == 1);
        if let Some(link) = link.filter(|it| Some(it.field) != model.fields[pair[0]].target)
            && ordinal == 0
        {
            blueprint.set_numbers(link.field, [row_count as i128 - link.offset]);
        }
    }
    Some(())
}
