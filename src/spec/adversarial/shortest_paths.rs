//! Weighted graphs against SPFA, and against Dijkstra's algorithm without a test for stale entries.
//!
//! The source is the first vertex, and it reaches every other one along the edges' directions.

use super::attack::Attack;
use super::blueprint::{Blueprint, get_capacity};
use crate::spec::generate::Rng;
use crate::spec::interval::Interval;
use crate::spec::model::{FieldId, Model, Shape};
use crate::spec::mutate::graph::EdgeList;

const SPFA_CURE: &str = "Use Dijkstra's algorithm with a heap, since SPFA takes O(nm) time.";
const DIJKSTRA_CURE: &str = "Skip a heap entry whose distance exceeds the vertex's best distance.";

struct Limits {
    vertex_count: usize,
    edge_count: usize,
    /// The largest weight, relative to the smallest positive one.
    max_weight: usize,
    shape: Shape,
}

/// The ends of an edge, and its weight relative to the smallest positive one.
type Edge = ([usize; 2], usize);

type Builder = fn(&Limits, &mut Rng) -> Vec<Edge>;

const BUILDERS: [(&str, &str, Builder); 3] = [
    ("a graph with many stale heap entries", DIJKSTRA_CURE, build_hub),
    ("a path with shortcuts, against SPFA", SPFA_CURE, build_path_with_shortcuts),
    ("a long, narrow grid, against SPFA", SPFA_CURE, build_grid),
];

pub fn list_attacks(model: &Model) -> Vec<Attack> {
    let graphs = EdgeList::find_all(model).into_iter().filter_map(|list| {
        let has_cycles = !model.groups[list.group].shape.forest;
        let is_large = get_capacity(model, list.ends[0]) >= 1000;
        let edge_count = list.get_edge_count_field(model).filter(|_| has_cycles && is_large)?;
        let weight = list_attributes(model, list).max_by_key(|&id| model.fields[id].hull.high)?;
        (model.fields[weight].hull.high >= 50).then_some((list, edge_count, weight))
    });
    let attacks = graphs.take(1).flat_map(|(list, edge_count, weight)| {
        BUILDERS.map(|(name, cure, build)| {
            Attack::new(name, cure, move |it| fill_graph(it, list, edge_count, weight, build))
        })
    });
    attacks.collect()
}

/// The numbers that belong to an edge: in its row, or in an array with the same count.
pub fn list_attributes(model: &Model, list: EdgeList) -> impl Iterator<Item = FieldId> {
    let link = model.groups[list.group].link;
    model.plain_fields().filter(move |&id| {
        let group = model.fields[id].group;
        group == list.group || link.is_some() && model.groups[group].link == link
    })
}

fn fill_graph(
    blueprint: &mut Blueprint,
    list: EdgeList,
    edge_count: FieldId,
    weight: FieldId,
    build: Builder,
) -> Option<()> {
    let model = blueprint.model;
    let (_, weights) = blueprint.measure_field(weight)?;
    let min_weight = weights.clamp(1);
    let limits = Limits {
        vertex_count: blueprint.measure_size(list.vertex_count).filter(|&count| count >= 8)?,
        edge_count: blueprint.measure_size(edge_count).filter(|&count| count >= 8)?,
        max_weight: (weights.high - min_weight).min(1 << 30) as usize,
        shape: model.groups[list.group].shape,
    };
    let edges = build(&limits, &mut blueprint.rng);
    let vertex_count = edges.iter().flat_map(|edge| edge.0).max()? + 1;
    blueprint.set_numbers(list.vertex_count, [vertex_count as i128]);
    blueprint.set_numbers(edge_count, [edges.len() as i128]);
    // Other attributes are neutral, so that only the weight determines distances.
    for id in list_attributes(model, list) {
        blueprint.set_numbers(id, [0]);
    }
    for (side, end) in list.ends.into_iter().enumerate() {
        blueprint.set_numbers(end, edges.iter().map(|edge| list.base + edge.0[side] as i128));
    }
    blueprint.set_numbers(weight, edges.iter().map(|edge| min_weight + edge.1 as i128));
    // A single vertex after the sizes is the source. Of two, the second is the destination.
    let is_endpoint = |&id: &FieldId| {
        model.fields[id].target == Some(list.vertex_count) && get_capacity(model, id) == 1
    };
    let endpoints = model.list_number_fields().filter(is_endpoint).filter(|&id| id != edge_count);
    for (id, vertex) in endpoints.zip([0, vertex_count - 1]) {
        blueprint.set_numbers(id, [list.base + vertex as i128]);
    }
    Some(())
}

/// Each of many vertices improves the distance of one hub, which has many edges to scan.
fn build_hub(limits: &Limits, _: &mut Rng) -> Vec<Edge> {
    let spoke_count =
        (limits.vertex_count / 2).min(limits.edge_count / 3).min(limits.max_weight / 2);
    let hub = spoke_count + 1;
    let spokes = (1..hub).flat_map(|it| [([0, it], it), ([it, hub], 2 * (spoke_count - it))]);
    let leaves = (hub + 1..limits.vertex_count).map(|leaf| ([hub, leaf], limits.max_weight));
    spokes.chain(leaves).take(limits.edge_count).collect()
}

/// The source has a shortcut to each vertex of a path, and an earlier shortcut is always better.
/// Each one starts a wave of updates along the rest of the path.
fn build_path_with_shortcuts(limits: &Limits, rng: &mut Rng) -> Vec<Edge> {
    let shortcut_count =
        (limits.vertex_count - 1).min(limits.edge_count / 3).min(limits.max_weight / 2);
    let last = (limits.vertex_count - 1).min(limits.edge_count + 1 - shortcut_count);
    // A relative weight of 0 stands for 1, or for the spec's minimum.
    let shortcuts = (1..=shortcut_count).map(|vertex| ([0, vertex], 2 * vertex));
    let mut edges: Vec<_> = shortcuts.chain((1..last).map(|it| ([it, it + 1], 0))).collect();
    // A random order is independent of the direction in which adjacency lists are traversed.
    rng.shuffle(&mut edges);
    edges
}

/// Edges across the grid are light, and edges along it have random weights.
fn build_grid(limits: &Limits, rng: &mut Rng) -> Vec<Edge> {
    let Shape { directed, acyclic, simple, .. } = limits.shape;
    let adds_reverse = !acyclic && (directed || !simple);
    let vertex_count = limits.vertex_count.min(limits.edge_count / (2 + usize::from(adds_reverse)));
    let width = (vertex_count / 2).clamp(1, 8);
    let weights = Interval::new(0, limits.max_weight as i128);
    let mut edges = Vec::new();
    for vertex in 1..vertex_count {
        if vertex % width > 0 {
            edges.push(([vertex - 1, vertex], 0));
            edges.extend(adds_reverse.then_some(([vertex, vertex - 1], 0)));
        }
        if let Some(previous) = vertex.checked_sub(width) {
            edges.push(([previous, vertex], rng.within(weights) as usize));
        }
    }
    rng.shuffle(&mut edges);
    edges
}
