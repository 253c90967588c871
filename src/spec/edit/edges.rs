//! Keeps a graph in its shape when vertices or edges are cut.

use std::collections::{HashSet, VecDeque};

use super::buffer::EditBuffer;
use super::cut::{Axis, Cut, Repair};
use super::indices::{IndexRemap, get_index_base, list_index_fields, to_position};
use crate::spec::adjacency::Adjacency;
use crate::spec::data::Data;
use crate::spec::model::{FieldId, GroupId, Model};

/// An edge's iteration, and the positions of its ends.
type Edge = (usize, [usize; 2]);

/// A group whose iterations start with two positions on one axis.
#[derive(Clone, Copy)]
pub struct Pairs {
    pub group: GroupId,
    pub ends: [FieldId; 2],
}

impl Pairs {
    pub fn list_on_axis(model: &Model, axis: FieldId) -> impl Iterator<Item = Self> {
        model.groups.iter().enumerate().filter_map(move |(group, declared)| {
            let ends = *declared.own_fields.first_chunk()?;
            let is_on_axis =
                |end: &FieldId| list_index_fields(model, axis).any(|index| index == *end);
            (declared.count.is_some() && ends.iter().all(is_on_axis))
                .then_some(Self { group, ends })
        })
    }

    fn list_edges(self, model: &Model, data: &Data, axis: Axis) -> impl Iterator<Item = Edge> {
        let base = get_index_base(model, self.ends[0], axis.field);
        data.under(model, axis.field, axis.index, self.group).filter_map(move |iteration| {
            let ends =
                self.ends.map(|end| to_position(data.columns[end].numbers.get(iteration), base));
            let [from, to] = ends.map(|end| end.filter(|&end| end < axis.length));
            Some((iteration, [from?, to?]))
        })
    }

    /// A cut for each iteration, which merges its two positions.
    pub fn list_contractions(
        self,
        model: &Model,
        data: &Data,
        axis: Axis,
    ) -> impl Iterator<Item = Cut> {
        let edges = self.list_edges(model, data, axis).filter(|(_, [one, other])| one != other);
        edges.map(move |(iteration, [one, other])| {
            let deleted = one.max(other);
            let repair = Repair::Contract { group: self.group, iteration, into: one.min(other) };
            Cut::deleting(axis, deleted..deleted + 1, repair)
        })
    }
}

impl EditBuffer<'_> {
    /// Edges that become loops, lose an end or repeat another in a simple graph are dropped.
    pub(super) fn relabel_edges(&mut self, cut: &Cut, remap: &IndexRemap, pairs: Pairs) {
        let shape = self.model.groups[pairs.group].shape;
        let base = get_index_base(self.model, pairs.ends[0], cut.axis.field);
        let mut seen = HashSet::new();
        for (iteration, old) in
            pairs.list_edges(self.model, &self.data, cut.axis).collect::<Vec<_>>()
        {
            let mut new = old.map(|end| remap.get(end).unwrap_or(end));
            // An edge that was written with its lower end first may have to stay so.
            if !shape.directed && (old[0] < old[1]) != (new[0] < new[1]) {
                new.reverse();
            }
            let pair = if shape.directed { new } else { [new[0].min(new[1]), new[0].max(new[1])] };
            if new.iter().any(|&end| cut.deletes(end))
                || new[0] == new[1] && old[0] != old[1]
                || shape.simple
                    && !seen.insert((self.data.runs[pairs.group].owner(iteration), pair))
            {
                self.drop_iteration(pairs.group, iteration);
            }
            for (end, vertex) in pairs.ends.into_iter().zip(new) {
                self.data.columns[end].numbers.set(iteration, base + cut.rank(vertex) as i128);
            }
        }
    }

    /// For each vertex, the iterations that lead from it and where they lead.
    fn build_adjacency(&self, axis: Axis, pairs: Pairs) -> Adjacency<(usize, usize)> {
        let mut arcs = Adjacency::new(axis.length);
        for (iteration, [from, to]) in pairs.list_edges(self.model, &self.data, axis) {
            arcs.add(from, (iteration, to));
            if !self.model.groups[pairs.group].shape.directed {
                arcs.add(to, (iteration, from));
            }
        }
        arcs
    }

    /// Each deleted vertex merges into the nearest that stays, so a tree is still a tree, and what
    /// was connected still is.
    pub(super) fn remap_by_edges(&self, cut: &Cut, pairs: Pairs) -> IndexRemap {
        let mut remap = IndexRemap::default();
        // Among far more vertices than edges, few have any neighbour.
        if cut.axis.length > 100 + 10 * self.data.runs[pairs.group].total() {
            return remap;
        }
        let arcs = self.build_adjacency(cut.axis, pairs);
        let mut queue: VecDeque<_> = (0..cut.axis.length).filter(|&it| !cut.deletes(it)).collect();
        while let Some(vertex) = queue.pop_front() {
            for (_, next) in arcs.from(vertex) {
                if cut.deletes(next) && remap.get(next).is_none() {
                    remap.set(next, remap.get(vertex).unwrap_or(vertex));
                    queue.push_back(next);
                }
            }
        }
        remap
    }

    /// Restores the dropped edges that keep the graph connected, and returns their number.
    pub(super) fn reconnect(&mut self, group: GroupId, run: usize) -> Option<usize> {
        let (model, declared) = (self.model, &self.model.groups[group]);
        let ends = declared.graph.as_ref().filter(|_| declared.shape.connected)?.ends;
        let field =
            model.fields[ends[0]].target.filter(|&it| model.fields[it].group == declared.parent)?;
        let length = usize::try_from(self.data.columns[field].numbers.get(run)).ok();
        let length =
            length.filter(|length| (1..=self.data.runs[group].total() + 1).contains(length))?;
        let arcs = self.build_adjacency(Axis { field, index: run, length }, Pairs { group, ends });
        let dropped = &mut self.dropped_iterations[group];
        let mut is_reached = vec![false; length];
        let mut restored = 0;
        // A 0-1 breadth-first search, in which only dropped edges have a cost.
        let mut queue = VecDeque::from([(None, 0)]);
        while let Some((iteration, vertex)) = queue.pop_front() {
            if std::mem::replace(&mut is_reached[vertex], true) {
                continue;
            }
            restored += usize::from(iteration.is_some_and(|iteration| dropped.unmark(iteration)));
            for (iteration, next) in arcs.from(vertex).filter(|&(_, next)| !is_reached[next]) {
                match dropped.has(iteration) {
                    true => queue.push_back((Some(iteration), next)),
                    false => queue.push_front((Some(iteration), next)),
                }
            }
        }
        Some(restored)
    }
}
