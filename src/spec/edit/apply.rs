//! Applies a [`Cut`] to every group, text and index that depends on its axis.

use super::buffer::EditBuffer;
use super::cut::{Axis, Cut, Repair, list_linked_groups, list_value_fields};
use super::edges::Pairs;
use crate::spec::arithmetic::add;
use crate::spec::expr::Link;
use crate::spec::model::FieldId;

impl EditBuffer<'_> {
    pub fn cut(&mut self, cut: &Cut) {
        let (model, Axis { field, index, length }) = (self.model, cut.axis);
        let remaining = cut.rank(length) + self.cut_groups(cut);
        self.cut_texts(cut);
        self.relabel(cut);
        if model.fields[field].pattern().is_none() {
            self.data.columns[field].numbers.set(index, remaining as i128);
        }
        list_value_fields(model, field).for_each(|values| self.compensate(cut, values));
    }

    /// Returns how many deleted positions are restored, as edges that keep a graph connected.
    fn cut_groups(&mut self, cut: &Cut) -> usize {
        let (model, Axis { field, index, .. }) = (self.model, cut.axis);
        let mut restored = 0;
        for (id, link) in list_linked_groups(model, field) {
            // A tree's edges are deleted with their vertices, and so is a line of their weights.
            let is_edges = Pairs::list_on_axis(model, field).any(|pairs| {
                let edges = &model.groups[pairs.group];
                let is_alike = pairs.group == id || edges.link == Some(link) && link.offset != 0;
                edges.graph.is_some() && is_alike
            });
            for run in
                self.iterations_under(field, index, model.groups[id].parent).filter(|_| !is_edges)
            {
                for (element, iteration) in self.data.runs[id].iterations(run).enumerate() {
                    if cut.deletes_element(link, element) {
                        self.dropped_iterations[id].mark(iteration);
                    }
                }
                restored = restored.max(self.reconnect(id, run).unwrap_or(0));
            }
        }
        restored
    }

    fn cut_texts(&mut self, cut: &Cut) {
        let (model, Axis { field, index, .. }) = (self.model, cut.axis);
        let is_text = model.fields[field].pattern().is_some();
        for (id, text) in model.fields.iter().enumerate().filter(|(_, it)| it.pattern().is_some()) {
            let is_beside = cut.repair == Repair::Clamp && text.group == model.fields[field].group;
            let is_as_long = text.low == text.high && text.low.fields().eq([field]);
            let link = match text.low.link().filter(|_| is_as_long) {
                Some(link) => link,
                None if is_text && (id == field || is_beside || is_as_long) => {
                    Link { field, slope: 1, offset: 0 }
                }
                None => continue,
            };
            for value in self.iterations_under(field, index, text.group) {
                for (element, at) in self.data.columns[id].letter_range(value).enumerate() {
                    if cut.deletes_element(link, element) {
                        self.dropped_letters[id].mark(at);
                    }
                }
            }
        }
    }

    /// Changes the remaining values of field `id` to compensate for the deleted ones.
    fn compensate(&mut self, cut: &Cut, id: FieldId) {
        let field = &self.model.fields[id];
        let iterations = self.iterations_under(cut.axis.field, cut.axis.index, field.group);
        let is_dropped = |iteration: &usize| self.dropped_iterations[field.group].has(*iteration);
        let values = &mut self.data.columns[id].numbers;
        let deleted = || {
            iterations
                .clone()
                .filter(is_dropped)
                .map(|iteration| values.get(iteration))
                .fold(0, add)
        };
        match cut.repair {
            Repair::Raise => values.update(iterations, |_| field.hull.high),
            Repair::Lower => values.update(iterations, |_| field.hull.low),
            Repair::Merge => {
                let gap = iterations.clone().find(is_dropped).unwrap_or(iterations.start);
                let mut neighbours = (iterations.start..gap).rev().chain(gap..iterations.end);
                if let Some(neighbour) = neighbours.find(|iteration| !is_dropped(iteration)) {
                    values.set(neighbour, add(values.get(neighbour), deleted()));
                }
            }
            Repair::Deduct(total) => {
                let deleted = deleted();
                let totals = &mut self.data.columns[total].numbers;
                totals.set(cut.axis.index, add(totals.get(cut.axis.index), -deleted));
            }
            _ => {}
        }
    }
}
