//! Finds the graphs of a spec, and adds vertices and edges to them.

use std::collections::VecDeque;

use super::template::{BLANK, Template};
use crate::spec::adjacency::Adjacency;
use crate::spec::edit::cut::Axis;
use crate::spec::model::{FieldId, GroupId, Model};

/// A repeat whose first two fields are the ends of an edge, with or without a shape word.
#[derive(Clone, Copy, Debug)]
pub struct EdgeList {
    pub group: GroupId,
    pub ends: [FieldId; 2],
    /// The field that holds the number of vertices.
    pub vertex_count: FieldId,
    /// The label of the first vertex.
    pub base: i128,
}

impl EdgeList {
    /// At most one for each vertex count. Further pairs of vertices are usually queries.
    pub fn find_all(model: &Model) -> Vec<Self> {
        let groups = 1..model.groups.len();
        let mut lists: Vec<_> = groups.filter_map(|group| Self::new(model, group)).collect();
        lists.sort_by_key(|list| (list.vertex_count, model.groups[list.group].graph.is_none()));
        lists.dedup_by_key(|list| list.vertex_count);
        lists
    }

    fn new(model: &Model, group: GroupId) -> Option<Self> {
        let declared = &model.groups[group];
        let ends: [FieldId; 2] = *declared.own_fields.first_chunk()?;
        let [from, to] = ends.map(|end| &model.fields[end]);
        let vertex_count = from.target.filter(|_| from.target == to.target)?;
        let is_symmetric = from.low == to.low && from.high == to.high && !from.is_positional;
        let is_graph = declared.graph.is_some() || is_symmetric && declared.count.is_some();
        let base = from.hull.low.min(to.hull.low);
        let is_sibling = model.fields[vertex_count].group == declared.parent;
        (is_graph && is_sibling && (0..=1).contains(&base)).then_some(Self {
            group,
            ends,
            vertex_count,
            base,
        })
    }

    /// The field that holds the number of edges, unless the vertex count determines that.
    pub fn get_edge_count_field(self, model: &Model) -> Option<FieldId> {
        let group = &model.groups[self.group];
        let link = group.link.filter(|link| link.slope == 1 && link.field != self.vertex_count)?;
        Some(link.field).filter(|&field| model.fields[field].group == group.parent)
    }
}

/// One run of an [`EdgeList`], with zero-based vertices.
pub struct Graph {
    pub list: EdgeList,
    pub axis: Axis,
    pub edges: Vec<[usize; 2]>,
}

/// Vertices and edges to append to a [`Graph`].
#[derive(Default)]
pub struct GraphPatch {
    /// For each new vertex, the old vertex whose attributes it copies.
    pub vertices: Vec<usize>,
    /// For each new edge, the old edge whose attributes it copies (or [`BLANK`]), and its ends.
    pub edges: Vec<(usize, [usize; 2])>,
}

/// How a copy of a subgraph attaches to the previous copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    Disjoint,
    /// All copies share the subgraph's first vertex.
    Star,
    /// The first vertex of each copy is the last vertex of the previous one.
    Chain,
    /// An edge leads from the last vertex of the previous copy to the first of the next.
    Bridge,
}

impl Graph {
    /// The graph whose vertex count is `axis`, if there is one.
    pub fn read(template: &Template, axis: Axis) -> Option<Self> {
        let lists = EdgeList::find_all(template.model);
        let list = lists.into_iter().find(|list| list.vertex_count == axis.field)?;
        let read_end = |end: FieldId, row: usize| {
            let vertex = template.data.columns[end].numbers.get(row).checked_sub(list.base)?;
            usize::try_from(vertex).ok().filter(|&vertex| vertex < axis.length)
        };
        let rows = template.data.runs[list.group].iterations(axis.index);
        let edges =
            rows.map(|row| Some([read_end(list.ends[0], row)?, read_end(list.ends[1], row)?]));
        Some(Self { list, axis, edges: edges.collect::<Option<_>>()? })
    }

    pub fn apply_patch(&self, template: &mut Template, patch: &GraphPatch) {
        let (model, list, run) = (template.model, self.list, self.axis.index);
        let group = &model.groups[list.group];
        // A sibling with the same count holds edge attributes, unless that is the vertex count.
        let link = group.link.filter(|link| link.field != list.vertex_count || link.offset != 0);
        let mut edge_groups = model.groups[group.parent].children.clone();
        edge_groups
            .retain(|&id| id == list.group || link.is_some() && model.groups[id].link == link);
        let origins: Vec<_> = (0..self.axis.length).chain(patch.vertices.iter().copied()).collect();
        template.remap_axis(self.axis, &origins, &edge_groups);
        for id in edge_groups {
            template.select_rows(id, run..run + 1, None, |rows| {
                let copies = patch.edges.iter().map(|it| rows.clone().nth(it.0).unwrap_or(BLANK));
                rows.clone().chain(copies).collect()
            });
        }
        for (offset, &(_, ends)) in patch.edges.iter().enumerate() {
            self.set_edge(template, self.edges.len() + offset, ends);
        }
        if let Some(field) = list.get_edge_count_field(model) {
            let added = patch.edges.len() as i128;
            template.data.columns[field].numbers.update(run..run + 1, |count| count + added);
        }
    }

    /// Orders the ends if every existing undirected edge has its lower end first.
    pub fn set_edge(&self, template: &mut Template, edge: usize, mut ends: [usize; 2]) {
        let (model, list) = (template.model, self.list);
        let is_constrained = !model.groups[list.group].is_independent;
        let is_ascending = || self.edges.iter().take(32).all(|[from, to]| from <= to);
        if is_constrained && !model.groups[list.group].shape.directed && is_ascending() {
            ends.sort_unstable();
        }
        let row = template.data.runs[list.group].start(self.axis.index) + edge;
        for (field, end) in list.ends.into_iter().zip(ends) {
            template.data.columns[field].numbers.set(row, list.base + end as i128);
        }
    }

    /// Up to `limit` vertices in breadth-first order from `start`, ignoring edge directions.
    pub fn list_nearest(&self, start: usize, limit: usize) -> Vec<usize> {
        let mut neighbors = Adjacency::new(self.axis.length);
        for &[from, to] in &self.edges {
            neighbors.add(from, to);
            neighbors.add(to, from);
        }
        let mut is_visited = vec![false; self.axis.length];
        let (mut order, mut queue) = (Vec::new(), VecDeque::from([start]));
        while let Some(vertex) = queue.pop_front().filter(|_| order.len() < limit) {
            if !std::mem::replace(&mut is_visited[vertex], true) {
                order.push(vertex);
                queue.extend(neighbors.from(vertex));
            }
        }
        order
    }

    /// For each vertex, its index in `subset`.
    fn index_subset(&self, subset: &[usize]) -> Vec<Option<usize>> {
        let mut indices = vec![None; self.axis.length];
        subset.iter().enumerate().for_each(|(index, &vertex)| indices[vertex] = Some(index));
        indices
    }

    /// `copy_count` copies of the subgraph that the non-empty `subset` induces.
    pub fn copy_subgraph(&self, subset: &[usize], joint: Joint, copy_count: usize) -> GraphPatch {
        let indices = self.index_subset(subset);
        let edges = self.edges.iter().enumerate();
        let edges: Vec<_> =
            edges.filter_map(|(edge, &[u, v])| Some((edge, [indices[u]?, indices[v]?]))).collect();
        let mut patch = GraphPatch::default();
        let mut last = subset[subset.len() - 1];
        for _ in 0..copy_count {
            let shared = match joint {
                Joint::Star => Some(subset[0]),
                Joint::Chain => Some(last),
                Joint::Disjoint | Joint::Bridge => None,
            };
            let (start, skipped) = (self.axis.length + patch.vertices.len(), shared.iter().len());
            let get_label = |index: usize| {
                shared.filter(|_| index == 0).unwrap_or_else(|| start + index - skipped)
            };
            patch.vertices.extend(&subset[skipped..]);
            if joint == Joint::Bridge {
                patch.edges.push((0, [last, start]));
            }
            patch.edges.extend(edges.iter().map(|&(edge, ends)| (edge, ends.map(get_label))));
            last = get_label(subset.len() - 1);
        }
        patch
    }

    /// A twin for each vertex of `subset`: a new vertex with the same neighbors, including their
    /// twins. If `are_adjacent`, an edge also joins each vertex to its twin.
    pub fn copy_twins(&self, subset: &[usize], are_adjacent: bool) -> GraphPatch {
        let indices = self.index_subset(subset);
        let get_twin = |vertex: usize| indices[vertex].map(|index| self.axis.length + index);
        let mut edges = Vec::new();
        for (edge, &[from, to]) in self.edges.iter().enumerate() {
            let [from_twin, to_twin] = [from, to].map(get_twin);
            let pairs = [from_twin.zip(Some(to)), Some(from).zip(to_twin), from_twin.zip(to_twin)];
            edges.extend(pairs.into_iter().flatten().map(|ends| (edge, ends.into())));
        }
        if are_adjacent {
            edges.extend(subset.iter().zip(self.axis.length..).map(|(&it, twin)| (0, [it, twin])));
        }
        GraphPatch { vertices: subset.to_vec(), edges }
    }

    /// Replaces each of `edges` with a path through `inner_count` new vertices.
    pub fn subdivide_edges(&self, template: &mut Template, edges: &[usize], inner_count: usize) {
        let mut patch = GraphPatch::default();
        for &edge in edges.iter().filter(|_| inner_count > 0) {
            let ([from, to], start) = (self.edges[edge], self.axis.length + patch.vertices.len());
            self.set_edge(template, edge, [from, start]);
            patch.vertices.extend(std::iter::repeat_n(to, inner_count));
            let path = start..start + inner_count;
            let successors = path.clone().skip(1).chain([to]);
            patch.edges.extend(path.zip(successors).map(|ends| (edge, ends.into())));
        }
        self.apply_patch(template, &patch);
    }
}
