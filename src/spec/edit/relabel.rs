//! Keeps indices pointing at the same elements after a cut.

use super::buffer::EditBuffer;
use super::cut::{Cut, Repair};
use super::edges::Pairs;
use super::indices::{IndexRemap, get_index_base, list_index_fields, to_position};
use crate::spec::model::FieldId;

impl EditBuffer<'_> {
    pub(super) fn relabel(&mut self, cut: &Cut) {
        let (model, axis) = (self.model, cut.axis);
        let is_graph = |pairs: &Pairs| model.groups[pairs.group].graph.is_some();
        let graphs: Vec<_> = Pairs::list_on_axis(model, axis.field).filter(is_graph).collect();
        if cut.repair == Repair::Clamp && graphs.is_empty() {
            return self.compress_to_ranks(cut);
        }
        let mut remap = IndexRemap::default();
        match (cut.repair, graphs.first()) {
            (Repair::Contract { group, iteration, into }, _) => {
                self.drop_iteration(group, iteration);
                remap.set(cut.spans[0].start, into);
            }
            (Repair::Drop, _) => {}
            (_, Some(&graph)) => remap = self.remap_by_edges(cut, graph),
            (_, None) => remap = self.remap_by_pointers(cut),
        }
        graphs.iter().for_each(|&graph| self.relabel_edges(cut, &remap, graph));
        let is_end = |field: &FieldId| graphs.iter().any(|graph| graph.ends.contains(field));
        for field in list_index_fields(model, axis.field).filter(|field| !is_end(field)) {
            self.relabel_indices(cut, &remap, field);
        }
    }

    fn relabel_indices(&mut self, cut: &Cut, remap: &IndexRemap, id: FieldId) {
        let (model, axis) = (self.model, cut.axis);
        let field = &model.fields[id];
        let base = get_index_base(model, id, axis.field);
        let is_along_axis = model.groups[field.group].link.is_some_and(|it| it.field == axis.field);
        let can_drop = field.group != model.fields[axis.field].group && !is_along_axis;
        // The `l` of a range moves right, and its `r` moves left.
        let opens = model.fields.get(id + 1).is_some_and(|next| next.low.fields().eq([id]));
        for iteration in self.iterations_under(axis.field, axis.index, field.group) {
            let Some(old) = to_position(self.data.columns[id].numbers.get(iteration), base) else {
                continue;
            };
            let old = remap.get(old).unwrap_or(old);
            if cut.deletes(old) && cut.repair == Repair::Drop && can_drop {
                self.drop_iteration(field.group, iteration);
            }
            let new = cut.rank(old).saturating_sub(usize::from(cut.deletes(old) && !opens));
            self.data.columns[id].numbers.set(iteration, base + new as i128);
        }
    }

    /// In an array of parents or a permutation, what pointed at a deleted element points where that
    /// element did.
    fn remap_by_pointers(&self, cut: &Cut) -> IndexRemap {
        let (model, axis) = (self.model, cut.axis);
        let mut remap = IndexRemap::default();
        let pointers = list_index_fields(model, axis.field).find_map(|id| {
            let group = &model.groups[model.fields[id].group];
            let link = group.link.filter(|link| link.field == axis.field && link.slope == 1)?;
            let is_pointer = group.shape.distinct || model.fields[id].is_positional;
            (is_pointer && group.is_array).then_some((id, (-link.offset).max(0) as usize))
        });
        let Some((id, missing)) = pointers else { return remap };
        let iterations = self.iterations_under(axis.field, axis.index, model.fields[id].group);
        let values = &self.data.columns[id].numbers;
        let base = get_index_base(model, id, axis.field);
        let follow = |from: usize| {
            to_position(values.get(iterations.clone().nth(from.checked_sub(missing)?)?), base)
        };
        for start in (0..iterations.len() + missing).filter(|&start| cut.deletes(start)) {
            let mut path = Vec::new();
            let mut at = start;
            // Mapping each step to itself terminates a cycle.
            while cut.deletes(at) && remap.get(at).is_none() {
                remap.set(at, at);
                path.push(at);
                at = follow(at).unwrap_or(at);
            }
            let replacement = remap.get(at).unwrap_or(at);
            path.into_iter().for_each(|step| remap.set(step, replacement));
        }
        remap
    }

    /// Values like those of `a[n]: 1..n` become their ranks if they no longer fit.
    fn compress_to_ranks(&mut self, cut: &Cut) {
        let (model, axis) = (self.model, cut.axis);
        let fields = list_index_fields(model, axis.field);
        let fields = fields.filter(|&id| model.groups[model.fields[id].group].is_array);
        let mut kept = Vec::new();
        for id in fields {
            let group = model.fields[id].group;
            let iterations = self.iterations_under(axis.field, axis.index, group);
            let base = get_index_base(model, id, axis.field);
            let iterations =
                iterations.filter(|&iteration| !self.dropped_iterations[group].has(iteration));
            kept.extend(iterations.map(|iteration| {
                (self.data.columns[id].numbers.get(iteration) - base, id, iteration, base)
            }));
        }
        kept.sort_unstable();
        if kept.last().is_some_and(|highest| highest.0 >= cut.rank(axis.length) as i128) {
            let ties = kept.chunk_by(|one, other| one.0 == other.0).filter(|tie| tie[0].0 >= 0);
            for (tie, rank) in ties.zip(0..) {
                for &(_, id, iteration, base) in tie {
                    self.data.columns[id].numbers.set(iteration, base + rank);
                }
            }
        }
    }
}
