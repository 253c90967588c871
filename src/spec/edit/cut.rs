//! A deletion of part of an input, which applies to everything that shares its size.
//!
//! A size like `n` is an *axis*: the positions from 1 to `n`. Deleting position 3 lowers `n`, takes
//! the third element out of `a[n]` and the third letter out of `/[ab]{n}/`, and relabels what points
//! into them. A text whose length is free is an axis of its own.

use std::ops::Range;

use crate::spec::data::Data;
use crate::spec::expr::Link;
use crate::spec::model::{FieldId, GroupId, Model, Role};

/// One value of a size, or one text.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub field: FieldId,
    pub index: usize,
    pub length: usize,
}

#[derive(Debug)]
pub struct Cut {
    pub axis: Axis,
    /// The positions to delete: two spans in order, of which the second is often empty.
    pub spans: [Range<usize>; 2],
    pub repair: Repair,
}

/// What else changes with a deletion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    /// An index follows its element. If that is deleted, it moves to a neighbour.
    Relabel,
    /// An index follows its element. If that is deleted, so is the edge or the query that holds it.
    Drop,
    /// Indices are only values, which stay as they are or become their ranks. For a text, the texts
    /// beside it lose the same letters.
    Clamp,
    /// Deleted values are added to a neighbour.
    Merge,
    /// The remaining values move to their upper bound.
    Raise,
    Lower,
    /// Deleted values are subtracted from this field.
    Deduct(FieldId),
    /// This edge is deleted, and its end `into` replaces the deleted vertex.
    Contract {
        group: GroupId,
        iteration: usize,
        into: usize,
    },
}

pub fn axis_fields(model: &Model) -> impl Iterator<Item = FieldId> {
    (0..model.fields.len()).filter(|&id| {
        let field = &model.fields[id];
        field.role != Role::Value && field.low != field.high
    })
}

pub fn axes(model: &Model, data: &Data, field: FieldId) -> impl Iterator<Item = Axis> {
    let column = &data.columns[field];
    let is_text = model.fields[field].pattern().is_some();
    (0..column.len()).map(move |index| {
        let length =
            if is_text { column.text(index).len() as i128 } else { column.numbers.get(index) };
        Axis { field, index, length: length.clamp(0, i32::MAX.into()) as usize }
    })
}

/// The groups whose count is set by `axis`.
pub fn list_linked_groups(model: &Model, axis: FieldId) -> impl Iterator<Item = (GroupId, Link)> {
    let links = model.groups.iter().enumerate().filter_map(|(id, group)| Some((id, group.link?)));
    links.filter(move |(_, link)| link.field == axis)
}

/// The numeric fields that have a value for each position of `axis`, and are no indices.
pub(super) fn list_value_fields(model: &Model, axis: FieldId) -> impl Iterator<Item = FieldId> {
    model.plain_fields().filter(move |&field| {
        list_linked_groups(model, axis)
            .any(|(group, _)| model.encloses(group, model.fields[field].group))
    })
}

impl Axis {
    /// How many positions can be deleted.
    pub fn spare(self, model: &Model) -> usize {
        (self.length as i128 - model.fields[self.field].hull.low.max(0)).max(0) as usize
    }
}

impl Repair {
    /// Whether it does anything on this axis that `Relabel` does not.
    pub fn suits(self, model: &Model, axis: FieldId) -> bool {
        let declared = &model.fields[axis];
        let is_indexed = model.fields.iter().any(|field| field.target == Some(axis));
        let mut values = list_value_fields(model, axis);
        match self {
            Self::Relabel | Self::Contract { .. } => true,
            Self::Drop => is_indexed,
            Self::Clamp => {
                let is_shifted = list_linked_groups(model, axis).any(|(_, link)| link.offset != 0);
                is_indexed || is_shifted || declared.pattern().is_some()
            }
            Self::Merge | Self::Raise => values.next().is_some(),
            Self::Lower => values.any(|field| model.fields[field].hull.low < 0),
            Self::Deduct(total) => {
                model.fields[total].group == declared.group && values.next().is_some()
            }
        }
    }
}

impl Cut {
    pub fn deleting(axis: Axis, span: Range<usize>, repair: Repair) -> Self {
        Self { axis, spans: [span, axis.length..axis.length], repair }
    }

    pub fn keeping(axis: Axis, span: Range<usize>, repair: Repair) -> Self {
        Self { axis, spans: [0..span.start, span.end..axis.length], repair }
    }

    pub fn deletes(&self, position: usize) -> bool {
        self.spans.iter().any(|span| span.contains(&position))
    }

    /// The number of remaining positions before `position`.
    pub fn rank(&self, position: usize) -> usize {
        let deleted =
            self.spans.iter().map(|span| position.clamp(span.start, span.end) - span.start);
        position - deleted.sum::<usize>()
    }

    /// Whether `element` is deleted, in a run of `link` elements. In `parent[n-1]` the first
    /// position has no element, so the first remaining position loses its own.
    pub(super) fn deletes_element(&self, link: Link, element: usize) -> bool {
        let missing = if self.repair == Repair::Clamp { 0 } else { (-link.offset).max(0) as usize };
        let position = (element + missing) / link.slope as usize;
        self.deletes(position) || link.slope == 1 && self.rank(position) < missing
    }
}
