//! Which vertices of a graph reach which.

use std::collections::HashMap;

use super::adjacency::Adjacency;
use super::interval::Interval;

pub type Edge = [i128; 2];

/// A breadth-first search that goes only as far as each query needs, and resumes for the same source.
pub struct Reachability {
    is_directed: bool,
    labels: Vec<i128>,
    indices: HashMap<i128, usize>,
    arcs: Adjacency<usize>,
    /// For each vertex, the number of the latest search that visited it, or 0.
    visited_by: Vec<usize>,
    search_count: usize,
    /// The vertices of the latest search in order of distance. The first `expanded` are finished.
    queue: Vec<usize>,
    expanded: usize,
    /// For an undirected graph, the connected component of each vertex.
    components: Vec<usize>,
    /// The arcs followed since the caller last reset this.
    pub work: usize,
}

impl Reachability {
    pub fn new(edges: &[Edge], is_directed: bool) -> Self {
        let (mut labels, mut indices) = (Vec::new(), HashMap::new());
        let mut get_index = |label| {
            *indices.entry(label).or_insert_with(|| {
                labels.push(label);
                labels.len() - 1
            })
        };
        let edges: Vec<_> = edges.iter().map(|edge| edge.map(&mut get_index)).collect();
        let mut arcs = Adjacency::new(labels.len());
        for &[from, to] in &edges {
            arcs.add(from, to);
            if !is_directed {
                arcs.add(to, from);
            }
        }
        let (visited_by, work) = (vec![0; labels.len()], 4 * edges.len());
        let (queue, components) = Default::default();
        let mut graph = Self {
            is_directed,
            labels,
            indices,
            arcs,
            visited_by,
            search_count: 0,
            queue,
            expanded: 0,
            components,
            work,
        };
        if !is_directed {
            for vertex in 0..graph.labels.len() {
                if graph.visited_by[vertex] == 0 {
                    graph.search(vertex, |_| false);
                }
            }
            graph.components = graph.visited_by.clone();
        }
        graph
    }

    fn search(&mut self, source: usize, is_done: impl Fn(&Self) -> bool) {
        if self.queue.first() != Some(&source) {
            self.search_count += 1;
            self.visited_by[source] = self.search_count;
            (self.queue, self.expanded) = (vec![source], 0);
        }
        while self.expanded < self.queue.len() && !is_done(self) {
            for next in self.arcs.from(self.queue[self.expanded]) {
                self.work += 1;
                if std::mem::replace(&mut self.visited_by[next], self.search_count)
                    != self.search_count
                {
                    self.queue.push(next);
                }
            }
            self.expanded += 1;
        }
    }

    /// Every vertex reaches itself.
    pub fn has_path(&mut self, [from, to]: Edge) -> bool {
        let (Some(&source), Some(&target)) = (self.indices.get(&from), self.indices.get(&to))
        else {
            return from == to;
        };
        if !self.is_directed {
            return self.components[source] == self.components[target];
        }
        let is_reached = |graph: &Self| graph.visited_by[target] == graph.search_count;
        self.search(source, is_reached);
        is_reached(self)
    }

    /// Up to `limit` vertices that `from` reaches, the nearest first. The first is `from` itself.
    pub fn list_reachable(&mut self, from: i128, limit: usize) -> Vec<i128> {
        let Some(&source) = self.indices.get(&from) else { return vec![from] };
        self.search(source, |graph| graph.queue.len() >= limit);
        self.queue.iter().take(limit).map(|&vertex| self.labels[vertex]).collect()
    }
}

/// Swaps vertex labels, which preserves a graph's shape, so that whether `from` reaches `to` becomes
/// `should_reach` if it can. A target that moves goes to the farthest vertex.
pub fn relabel_for_path(
    edges: &mut [Edge],
    is_directed: bool,
    vertices: Interval,
    [from, to]: Edge,
    should_reach: bool,
) {
    let mut graph = Reachability::new(edges, is_directed);
    if graph.has_path([from, to]) == should_reach
        || !vertices.contains(from)
        || !vertices.contains(to)
    {
        return;
    }
    let (source, target) = if should_reach {
        let tails = edges.iter().filter(|edge| edge[0] != edge[1]).take(8).map(|edge| edge[0]);
        let searches =
            [from].into_iter().chain(tails).map(|it| graph.list_reachable(it, usize::MAX));
        let Some(&[source, .., target]) = searches.max_by_key(Vec::len).as_deref() else { return };
        (source, target)
    } else {
        let mut labels = (vertices.low..=vertices.high).take(2 * edges.len() + 2);
        let Some(target) = labels.find(|&label| !graph.has_path([from, label])) else { return };
        (from, target)
    };
    let swap = |label, [one, other]: Edge| {
        if label == one {
            other
        } else if label == other {
            one
        } else {
            label
        }
    };
    let swaps = [[from, source], [to, swap(target, [from, source])]];
    edges
        .as_flattened_mut()
        .iter_mut()
        .for_each(|label| *label = swaps.into_iter().fold(*label, swap));
}
