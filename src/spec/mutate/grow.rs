//! Enlarges an input in ways that tend to preserve properties that the spec does not state.

use super::graph::{EdgeList, Graph, GraphPatch, Joint};
use super::random::{pick_any, pick_length, pick_span};
use super::resize::{get_max_length, limit_lengths, resize_axis};
use super::sequence::{BlockValues, CopyValues, Extension, extend_axis, list_outer_axes};
use super::template::{BLANK, Template};
use crate::spec::edit::cut::Axis;
use crate::spec::generate::Rng;
use crate::spec::{Input, Spec};

const MAX_ATTEMPTS: usize = 6;

impl Spec {
    /// A valid input with a longer text than `input`, which is likely to keep a guarantee that only
    /// a validator checks. Steps range from one element to double the size.
    ///
    /// Returns `None` if several attempts fail, as they do at the maximum size.
    pub fn grow(&self, input: &Input, seed: u64) -> Option<Input> {
        let rng = &mut Rng::new(seed);
        (0..MAX_ATTEMPTS).find_map(|_| {
            let mut template = Template::new(self, input);
            grow_template(&mut template, rng)?;
            template.build_input(self, rng).filter(|grown| grown.text().len() > input.text().len())
        })
    }
}

fn grow_template(template: &mut Template, rng: &mut Rng) -> Option<()> {
    let model = template.model;
    let get_limit = |axis: Axis| get_max_length(model, axis.field, u64::MAX);
    let mut axes = if rng.one_in(12) { template.list_axes() } else { list_outer_axes(template) };
    axes.retain(|&axis| axis.length < get_limit(axis));
    let mut axis = pick_any(rng, &axes)?;
    // Random edges preserve few guarantees, so most steps add vertices with their edges.
    let counts_edges = |list: &EdgeList| list.get_edge_count_field(model) == Some(axis.field);
    if let Some(list) = EdgeList::find_all(model).into_iter().find(counts_edges)
        && !rng.one_in(4)
    {
        let is_vertex_axis = |it: &&Axis| it.field == list.vertex_count && it.index == axis.index;
        axis = *axes.iter().find(is_vertex_axis).unwrap_or(&axis);
    }
    let step = match rng.below(4) {
        0 => 1,
        1 => pick_length(rng, axis.length.max(1))?,
        _ => axis.length.max(1),
    };
    let target = (axis.length + step).min(get_limit(axis));
    match Graph::read(template, axis).filter(|_| axis.length > 0) {
        Some(graph) => grow_graph(template, &graph, target, rng),
        None => grow_sequence(template, axis, target, rng),
    }
}

fn grow_sequence(template: &mut Template, axis: Axis, target: usize, rng: &mut Rng) -> Option<()> {
    use CopyValues::*;
    // A size may bound this one, as `n` does in `m: 1..n`. It then grows too.
    let mut targets = vec![(axis, target)];
    if limit_lengths(template, &targets)[0].1 == axis.length {
        let double = |it: Axis| get_max_length(template.model, it.field, 2 * it.length as u64 + 1);
        targets = list_outer_axes(template).into_iter().map(|it| (it, double(it))).collect();
    }
    targets = limit_lengths(template, &targets);
    targets.retain(|&(axis, length)| length > axis.length);
    let kind = rng.below(8);
    let values = rng.pick(&[Equal, Equal, Equal, Progression, Shifted, Minimum, Maximum, Larger]);
    for &(axis, length) in &targets {
        let extension = match kind {
            _ if axis.length == 0 || kind == 0 || Graph::read(template, axis).is_some() => {
                resize_axis(template, axis, length, rng)?;
                *template = Template { data: template.assemble(rng)?, ..*template };
                continue;
            }
            1 => Extension::Stretch(BlockValues::Equal),
            2 | 3 => Extension::Repeat(0..axis.length, values),
            4 => Extension::Repeat(axis.length - 1..axis.length, values),
            5 => Extension::Repeat(pick_span(rng, 0..axis.length, usize::MAX)?, values),
            _ => Extension::Repeat(pick_span(rng, 0..axis.length, 1)?, values),
        };
        extend_axis(template, axis, length, &extension, rng);
    }
    (!targets.is_empty()).then_some(())
}

fn grow_graph(template: &mut Template, graph: &Graph, target: usize, rng: &mut Rng) -> Option<()> {
    let (model, axis) = (template.model, graph.axis);
    let shape = model.groups[graph.list.group].shape;
    let edge_room = match graph.list.get_edge_count_field(model) {
        Some(field) => get_max_length(model, field, u64::MAX).saturating_sub(graph.edges.len()),
        None => target - axis.length,
    };
    let mut count =
        (target - axis.length).min(if shape.connected { edge_room } else { usize::MAX });
    let start = if shape.directed && shape.connected { 0 } else { pick_start(graph, rng) };
    let kind = rng.below(10);
    if kind == 0 && !graph.edges.is_empty() {
        let edges = pick_span(rng, 0..graph.edges.len(), count.min(edge_room))?;
        graph.subdivide_edges(template, &edges.collect::<Vec<_>>(), 1);
        return Some(());
    }
    let joints = [Joint::Star, Joint::Chain, Joint::Bridge, Joint::Disjoint, Joint::Disjoint];
    let joint = rng.pick(&joints[..if shape.connected || shape.forest { 3 } else { 5 }]);
    let are_adjacent = rng.one_in(2);
    // Halves the step until its edges fit.
    while count > 0 {
        let shared_count = usize::from(matches!(joint, Joint::Star | Joint::Chain));
        let patch = match kind {
            0 | 1 => {
                let leaves = axis.length..axis.length + count;
                let edges = leaves.map(|leaf| (BLANK, [rng.below(leaf), leaf])).collect();
                GraphPatch { vertices: vec![start; count], edges }
            }
            2..5 if !shape.forest => {
                graph.copy_twins(&graph.list_nearest(start, count), are_adjacent)
            }
            _ => {
                let subset = graph.list_nearest(start, count + shared_count);
                let vertices_per_copy = (subset.len() - shared_count).max(1);
                graph.copy_subgraph(&subset, joint, count / vertices_per_copy)
            }
        };
        if patch.edges.len() <= edge_room {
            graph.apply_patch(template, &patch);
            return (!patch.vertices.is_empty()).then_some(());
        }
        count /= 2;
    }
    None
}

/// A random vertex or one of the highest degree, so that the densest part also keeps growing.
fn pick_start(graph: &Graph, rng: &mut Rng) -> usize {
    let mut degrees = vec![0_usize; graph.axis.length];
    graph.edges.as_flattened().iter().for_each(|&end| degrees[end] += 1);
    let densest = (0..degrees.len()).max_by_key(|&vertex| degrees[vertex]);
    densest.filter(|_| rng.one_in(2)).unwrap_or_else(|| rng.below(degrees.len()))
}
