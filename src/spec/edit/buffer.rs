//! An input with edits marked on it, which may break any rule.

use std::ops::Range;

use crate::spec::data::Data;
use crate::spec::model::{FieldId, GroupId, Model};

#[derive(Clone)]
pub struct EditBuffer<'a> {
    pub model: &'a Model,
    /// Values are changed in place, but nothing moves.
    pub data: Data,
    /// For each group, the iterations to leave out.
    pub dropped_iterations: Vec<Marks>,
    /// For each field, the letters to leave out.
    pub dropped_letters: Vec<Marks>,
}

/// A set of positions.
#[derive(Clone, Default)]
pub struct Marks(Vec<bool>);

impl Marks {
    pub fn mark(&mut self, at: usize) {
        if at >= self.0.len() {
            self.0.resize((at + 1).max(2 * self.0.len()), false);
        }
        self.0[at] = true;
    }

    /// Returns whether it was marked.
    pub fn unmark(&mut self, at: usize) -> bool {
        self.0.get_mut(at).is_some_and(std::mem::take)
    }

    pub fn has(&self, at: usize) -> bool {
        self.0.get(at) == Some(&true)
    }
}

impl<'a> EditBuffer<'a> {
    pub fn new(model: &'a Model, data: Data) -> Self {
        let dropped_iterations = vec![Marks::default(); model.groups.len()];
        let dropped_letters = vec![Marks::default(); model.fields.len()];
        Self { model, data, dropped_iterations, dropped_letters }
    }

    pub fn with(mut self, edit: impl FnOnce(&mut Self)) -> Self {
        edit(&mut self);
        self
    }

    /// The iterations of `group` in the scope of value `index` of `field`.
    pub fn iterations_under(&self, field: FieldId, index: usize, group: GroupId) -> Range<usize> {
        self.data.under(self.model, field, index, group)
    }

    /// Drops an iteration and lowers its count. Sibling groups with the same count, like a line of
    /// edge weights, drop it too.
    pub fn drop_iteration(&mut self, id: GroupId, iteration: usize) {
        let (model, group) = (self.model, &self.model.groups[id]);
        if group.count.is_none() {
            return self.drop_iteration(group.parent, self.data.runs[id].owner(iteration));
        }
        if self.dropped_iterations[id].has(iteration) {
            return;
        }
        for &sibling in &model.groups[group.parent].children {
            if sibling == id || group.link.is_some() && model.groups[sibling].link == group.link {
                self.dropped_iterations[sibling].mark(iteration);
            }
        }
        if let Some(link) = group.link.filter(|link| link.slope == 1) {
            let index = self.data.ascend(model, id, iteration, model.fields[link.field].group);
            self.data.columns[link.field].numbers.update(index..index + 1, |count| count - 1);
        }
    }
}
