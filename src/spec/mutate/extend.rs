//! Extends the pattern of a small input to a large size.

use super::graph::{Graph, GraphPatch, Joint};
use super::random::pick_span;
use super::resize::{get_max_length, limit_lengths};
use super::sequence::{BlockValues, CopyValues, Extension, extend_axis, list_outer_axes};
use super::template::Template;
use crate::spec::edit::cut::Axis;
use crate::spec::generate::Rng;
use crate::spec::{Input, Spec};

/// The part of an axis that is repeated.
#[derive(Clone, Copy)]
enum Period {
    Whole,
    First,
    Middle,
    /// The last positions, with their count.
    Last(usize),
    Random,
}

#[derive(Clone, Copy)]
enum Kind {
    Repeat(Period, CopyValues),
    Stretch(BlockValues),
    GraphCopies(Joint),
    Subdivision,
    /// Twins of one vertex.
    Twins,
}

const GRAPH_KINDS: [Kind; 6] = [
    Kind::GraphCopies(Joint::Chain),
    Kind::GraphCopies(Joint::Star),
    Kind::Subdivision,
    Kind::Twins,
    Kind::GraphCopies(Joint::Bridge),
    Kind::GraphCopies(Joint::Disjoint),
];

const SEQUENCE_KINDS: [Kind; 14] = [
    Kind::Repeat(Period::Whole, CopyValues::Equal),
    Kind::Stretch(BlockValues::Interpolated),
    Kind::Stretch(BlockValues::Equal),
    Kind::Repeat(Period::Whole, CopyValues::Progression),
    Kind::Repeat(Period::Middle, CopyValues::Equal),
    Kind::Repeat(Period::Last(1), CopyValues::Progression),
    Kind::Stretch(BlockValues::Ascending),
    Kind::Stretch(BlockValues::Descending),
    Kind::Repeat(Period::Whole, CopyValues::Shifted),
    Kind::Repeat(Period::Whole, CopyValues::Interleaved),
    Kind::Repeat(Period::Last(2), CopyValues::Progression),
    Kind::Repeat(Period::First, CopyValues::Equal),
    Kind::Repeat(Period::Random, CopyValues::Equal),
    Kind::Repeat(Period::Random, CopyValues::Progression),
];

impl Spec {
    /// Extends the pattern of `input` until its main size is `length`, or the nearest that the spec
    /// allows, in linear time. Of several tests, one is kept.
    ///
    /// The first 14 seeds (20 for a graph) enumerate the kinds of extension, with all sizes in
    /// proportion. The next round has every size at `length`, and later rounds are random. Returns
    /// `None` if the kind does not suit the spec, or if no size can grow.
    pub fn extend_pattern(&self, input: &Input, length: u64, seed: u64) -> Option<Input> {
        let (model, rng) = (&*self.model, &mut Rng::new(seed));
        let mut template = Template::new(self, input);
        let has_inner_sizes =
            template.list_axes().iter().any(|it| model.fields[it.field].group > 0);
        let tests = if has_inner_sizes { self.tests_alone(input) } else { Vec::new() };
        if let Some(test) = tests.iter().max_by_key(|test| test.text().len()) {
            template = Template::new(self, test);
        }
        let axes = list_outer_axes(&template);
        let graph = axes.iter().find_map(|&axis| Graph::read(&template, axis));
        let graph = graph.filter(|graph| graph.axis.length > 0);
        let graph_kinds = if graph.is_some() { &GRAPH_KINDS[..] } else { &[] };
        let kinds = [graph_kinds, &SEQUENCE_KINDS].concat();
        let (round, index) = (seed / kinds.len() as u64, (seed % kinds.len() as u64) as usize);
        // As a plain list, the edges of a connected graph stay valid only in a progression.
        let is_progression = matches!(kinds[index], Kind::Repeat(_, CopyValues::Progression));
        let graph = graph.filter(|graph| {
            index < graph_kinds.len()
                || model.groups[graph.list.group].shape.connected && !is_progression
        });

        let get_limit = |axis: &Axis| get_max_length(model, axis.field, length);
        let main = *axes.iter().max_by_key(|axis| (get_limit(axis), axis.length))?;
        let targets = axes.iter().map(|axis| {
            let proportional = axis.length * get_limit(&main) / main.length.max(1);
            let target = match if round < 2 { round as usize } else { rng.below(3) } {
                _ if graph.is_some() => usize::MAX,
                0 => proportional,
                2 if axis.field != main.field => axis.length,
                _ => usize::MAX,
            };
            (*axis, target.min(get_limit(axis)))
        });
        let mut targets = limit_lengths(&template, &targets.collect::<Vec<_>>());
        targets.iter().find(|&&(axis, length)| length > axis.length)?;
        let scales_indices = match kinds[index] {
            _ if round >= 2 && rng.one_in(3) => false,
            Kind::Repeat(_, values) => values == CopyValues::Equal,
            Kind::Stretch(values) => values == BlockValues::Equal,
            _ => true,
        };
        if let Some(graph) = &graph {
            let kind = *graph_kinds.get(index).unwrap_or(&graph_kinds[index % 2]);
            let is_random = seed >= graph_kinds.len() as u64;
            extend_graph(&mut template, graph, kind, &mut targets, is_random, rng)?;
        }
        for &(axis, length) in &targets {
            // Other kinds compute the indices in a list, so only single ones are scaled here.
            let mut excluded = template.list_value_fields();
            excluded.retain(|&id| !scales_indices && template.data.columns[id].len() > 1);
            let [old_last, last] = [axis.length, length].map(|length| length as i128 - 1);
            template.map_indices(axis, &excluded, |position| position * last / old_last.max(1));
        }
        for (axis, length) in targets.into_iter().filter(|(axis, _)| axis.length > 0) {
            let extension = select_extension(kinds[index], axis.length, rng)?;
            extend_axis(&mut template, axis, length, &extension, rng);
        }
        template.build_input(self, rng)
    }
}

fn select_extension(kind: Kind, length: usize, rng: &mut Rng) -> Option<Extension> {
    let (period, values) = match kind {
        Kind::Stretch(values) => return Some(Extension::Stretch(values)),
        Kind::Repeat(period, values) => (period, values),
        _ => (Period::Whole, CopyValues::Equal),
    };
    let span = match period {
        Period::Whole => 0..length,
        Period::First => 0..1,
        Period::Middle => length / 2..length / 2 + 1,
        Period::Last(count) => length.saturating_sub(count)..length,
        Period::Random => pick_span(rng, 0..length, usize::MAX)?,
    };
    Some(Extension::Repeat(span, values))
}

/// Extends `graph`, and removes its vertex count and its edge count from `targets`.
fn extend_graph(
    template: &mut Template,
    graph: &Graph,
    kind: Kind,
    targets: &mut Vec<(Axis, usize)>,
    is_random: bool,
    rng: &mut Rng,
) -> Option<()> {
    let mut take_room = |field| {
        let index = targets.iter().position(|(axis, _)| Some(axis.field) == field)?;
        let (axis, length) = targets.remove(index);
        Some(length - axis.length)
    };
    let vertex_room = take_room(Some(graph.axis.field))?;
    let edge_room =
        take_room(graph.list.get_edge_count_field(template.model)).unwrap_or(vertex_room);
    let count_copies = |vertex_count: usize, edge_count: usize| {
        Some(vertex_room.checked_div(vertex_count)?.min(edge_room / edge_count.max(1)))
    };
    let mut vertices: Vec<_> = (0..graph.axis.length).collect();
    if is_random {
        rng.shuffle(&mut vertices[1..]);
    }
    match kind {
        Kind::GraphCopies(joint) => {
            let copy = graph.copy_subgraph(&vertices, joint, 1);
            let copy_count = count_copies(copy.vertices.len(), copy.edges.len())?;
            graph.apply_patch(template, &graph.copy_subgraph(&vertices, joint, copy_count));
        }
        Kind::Twins => {
            let (vertex, first_label) = (*vertices.last()?, graph.axis.length);
            let twin = graph.copy_twins(&[vertex], false);
            let copy_count = count_copies(1, twin.edges.len())?;
            let edges = (0..copy_count).flat_map(|copy| {
                let relabel = move |end: usize| if end == first_label { end + copy } else { end };
                twin.edges.iter().map(move |&(edge, ends)| (edge, ends.map(relabel)))
            });
            let patch = GraphPatch { vertices: vec![vertex; copy_count], edges: edges.collect() };
            graph.apply_patch(template, &patch);
        }
        _ => {
            let edges: Vec<_> = (0..graph.edges.len()).collect();
            graph.subdivide_edges(template, &edges, count_copies(edges.len(), edges.len())?);
        }
    }
    // Queries on the graph spread over all of its vertices.
    let length = template.data.columns[graph.axis.field].numbers.get(graph.axis.index);
    let mut excluded = template.list_value_fields();
    let groups = &template.model.groups;
    excluded.retain(|&id| {
        let link = groups[template.model.fields[id].group].link;
        graph.list.ends.contains(&id) || link.is_some_and(|link| link.field == graph.axis.field)
    });
    let old_last = (graph.axis.length as i128 - 1).max(1);
    template.map_indices(graph.axis, &excluded, |position| position * (length - 1) / old_last);
    Some(())
}
