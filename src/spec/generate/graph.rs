//! The edges of a graph with a given shape.

use std::collections::HashSet;

use super::rng::Rng;
use super::style::TreeShape;
use crate::spec::interval::Interval;
use crate::spec::model::Shape;

pub const WRONG_COUNT: &str = "no such graph has this many edges on this many vertices";

/// Edges between vertices numbered from 0. Until they are shuffled, those of a graph with no cycles
/// point from the lower number to the higher.
pub struct Edges {
    pairs: Vec<[u32; 2]>,
    used: usize,
    vertices: Interval,
    /// The distance between the labels of consecutive numbers, if only some vertices are used.
    stride: i128,
}

/// `None` if no graph of this shape has `count` edges, which is at least 1.
pub fn generate_edges(
    shape: Shape,
    vertices: Interval,
    count: usize,
    tree_shape: TreeShape,
    rng: &mut Rng,
) -> Option<Edges> {
    let all = vertices.width() + 1;
    let used = all.clamp(0, 2 * count as i128 + 1) as usize;
    let both_ways = shape.directed && !shape.acyclic;
    let pairs = used.saturating_mul(used.max(1) - 1) / if both_ways { 1 } else { 2 };
    let is_possible = used > 0
        && (!shape.connected || all - 1 <= count as i128)
        && (!shape.forest || count < used)
        && (!shape.simple || count <= pairs)
        && (!shape.acyclic || used > 1);
    if !is_possible {
        return None;
    }
    let mut edges = Vec::with_capacity(count);
    if shape.connected || shape.forest || tree_shape != TreeShape::Random && !rng.one_in(4) {
        edges.extend(generate_tree(used, tree_shape, rng));
        if !shape.connected {
            // Omitting random edges gives components of all sizes.
            if rng.one_in(2) {
                rng.shuffle(&mut edges);
            }
            edges.truncate(if shape.forest { count } else { count - rng.below(count.min(3)) });
        }
    }
    if edges.len() < count {
        add_edges(&mut edges, count, shape, used, pairs, rng);
    }
    let stride = if rng.one_in(2) { (all - 1) / (used as i128 - 1).max(1) } else { 1 };
    Some(Edges { pairs: edges, used, vertices, stride })
}

fn generate_tree(
    size: usize,
    tree_shape: TreeShape,
    rng: &mut Rng,
) -> impl Iterator<Item = [u32; 2]> {
    let spine = (size / 2).max(1);
    let legs = 2 + rng.below(size.isqrt());
    (1..size).map(move |child| {
        let parent = match tree_shape {
            TreeShape::Random => rng.below(child),
            TreeShape::Star => 0,
            TreeShape::Caterpillar if child > spine => rng.below(spine),
            TreeShape::Broom if child > spine => spine,
            TreeShape::Path | TreeShape::Caterpillar | TreeShape::Broom => child - 1,
            TreeShape::Binary => (child - 1) / 2,
            TreeShape::Deep => child - 1 - rng.below(child.min(3)),
            TreeShape::Spider => child.saturating_sub(legs),
        };
        [parent as u32, child as u32]
    })
}

fn add_edges(
    edges: &mut Vec<[u32; 2]>,
    count: usize,
    shape: Shape,
    size: usize,
    pairs: usize,
    rng: &mut Rng,
) {
    let both_ways = shape.directed && !shape.acyclic;
    let mut seen = HashSet::new();
    if shape.simple {
        seen.reserve(count);
        seen.extend(edges.iter().copied());
    }
    // In a dense graph most random pairs are taken, so choose among those that are not.
    if shape.simple && count > pairs / 2 {
        let all = (0..size as u32).flat_map(|from| (0..size as u32).map(move |to| [from, to]));
        let is_free = |&[from, to]: &[u32; 2]| {
            (from < to || both_ways && from > to) && !seen.contains(&[from, to])
        };
        let mut free: Vec<_> = all.filter(is_free).collect();
        rng.shuffle(&mut free);
        return edges.extend_from_slice(&free[..count - edges.len()]);
    }
    // Edges between nearby numbers keep the diameter large.
    let mut reach = if rng.one_in(3) { 2 + 2 * count / size } else { size };
    while edges.len() < count {
        let from = rng.below(size);
        let to = (from + rng.below(reach.min(size))) % size;
        let edge = if both_ways && rng.one_in(2) {
            [from.max(to), from.min(to)]
        } else {
            [from.min(to), from.max(to)]
        };
        let edge = edge.map(|end| end as u32);
        let is_bad_loop = from == to && (shape.simple || shape.acyclic);
        if is_bad_loop || shape.simple && !seen.insert(edge) {
            reach += usize::from(rng.one_in(size));
        } else {
            edges.push(edge);
        }
    }
}

impl Edges {
    pub fn get_edge(&self, edge: usize) -> [i128; 2] {
        [0, 1].map(|side| self.get_end(edge, side))
    }

    #[inline]
    pub fn get_end(&self, edge: usize, side: usize) -> i128 {
        self.vertices.low + i128::from(self.pairs[edge][side]) * self.stride
    }

    /// Shuffles the labels, the edges, and the ends of those that have no direction.
    pub fn shuffle(&mut self, shape: Shape, rng: &mut Rng) {
        let mut labels: Vec<u32> = (0..self.used as u32).collect();
        // The first vertex is often a root or a source, so it often remains the root of the tree.
        let keeps_first = shape.directed && shape.connected || rng.one_in(3);
        rng.shuffle(&mut labels[usize::from(keeps_first)..]);
        rng.shuffle(&mut self.pairs);
        for pair in &mut self.pairs {
            let flip = usize::from(!shape.directed) & rng.bits() as usize;
            *pair = [labels[pair[flip] as usize], labels[pair[1 - flip] as usize]];
        }
    }
}
