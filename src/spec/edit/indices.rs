//! The fields that index into an axis, and how their values map to positions.

use crate::spec::model::{FieldId, Model, Role};

/// Maps deleted positions to their replacements.
#[derive(Default)]
pub struct IndexRemap(Vec<Option<u32>>);

impl IndexRemap {
    pub fn get(&self, position: usize) -> Option<usize> {
        self.0.get(position).copied().flatten().map(|replacement| replacement as usize)
    }

    pub fn set(&mut self, position: usize, replacement: usize) {
        self.0.resize(self.0.len().max(position + 1), None);
        self.0[position] = Some(replacement as u32);
    }
}

/// The fields that point into an axis.
pub fn list_index_fields(model: &Model, axis: FieldId) -> impl Iterator<Item = FieldId> {
    (0..model.fields.len()).filter(move |&id| {
        let field = &model.fields[id];
        let is_in_scope = model.encloses(model.fields[axis].group, field.group);
        field.target == Some(axis) && field.role == Role::Value && is_in_scope
    })
}

/// The value of field `id` for the first position: 0 in `0..n-1`, but 1 in `0..n` or `2..n`.
pub fn get_index_base(model: &Model, id: FieldId, axis: FieldId) -> i128 {
    let field = &model.fields[id];
    let siblings = model.groups[field.group].own_fields.iter().map(|&it| &model.fields[it]);
    let lowest = siblings.filter(|it| it.target == field.target).map(|it| it.hull.low).min();
    i128::from(lowest != Some(0) || field.hull.high >= model.fields[axis].hull.high)
}

pub fn to_position(value: i128, base: i128) -> Option<usize> {
    u32::try_from(value - base).ok().map(|position| position as usize)
}
