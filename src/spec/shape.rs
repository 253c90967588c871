//! Checks one run of a group against its shape, an iteration at a time.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use super::adjacency::Adjacency;
use super::arithmetic::Fault;
use super::data::Data;
use super::interval::Interval;
use super::model::{GroupId, Model, Shape};
use super::polygon::{Point, get_orientation, is_convex};
use super::state::State;
use super::write;

/// How a run departs from its shape.
#[derive(Clone, Copy, Debug)]
pub struct ShapeViolation {
    pub expected: &'static str,
    pub found: &'static str,
}

pub struct ShapeCheck<'a> {
    model: &'a Model,
    group: GroupId,
    /// The iterations so far: as they are if each is one number, and otherwise as text.
    numbers: HashSet<i128>,
    texts: HashSet<Vec<u8>>,
    graph: Option<GraphCheck>,
    /// The vertices so far, if the group is `convex`.
    polygon: Vec<Point>,
}

struct GraphCheck {
    shape: Shape,
    vertices: Interval,
    /// Numbers for the vertices that are used, if there are too many to number them all.
    sparse: Option<HashMap<i128, usize>>,
    edges: Vec<[usize; 2]>,
    pairs: HashSet<[usize; 2]>,
    /// A disjoint-set forest.
    parents: Vec<usize>,
    joins: usize,
}

fn violation(expected: &'static str, found: &'static str) -> Result<(), ShapeViolation> {
    Err(ShapeViolation { expected, found })
}

impl<'a> ShapeCheck<'a> {
    /// For a run of at most `iterations` iterations.
    pub fn new(state: &State<'a>, group: GroupId, iterations: usize) -> Result<Self, Fault> {
        let model = state.model;
        let shape = model.groups[group].shape;
        let vertices = model.groups[group].graph.as_ref().map(|graph| state.vertices(graph));
        let graph = vertices.transpose()?.map(|vertices| GraphCheck {
            shape,
            vertices,
            sparse: (vertices.width() > 4 * iterations.min(1 << 22) as i128).then(HashMap::new),
            edges: Vec::new(),
            pairs: HashSet::new(),
            parents: Vec::new(),
            joins: 0,
        });
        Ok(Self {
            model,
            group,
            numbers: HashSet::new(),
            texts: HashSet::new(),
            graph,
            polygon: Vec::new(),
        })
    }

    /// Like [`Self::check_iteration`], and also checks `sorted` against the previous iteration.
    pub fn check_ordered_iteration(
        &mut self,
        state: &State,
        iteration: usize,
    ) -> Result<(), ShapeViolation> {
        if self.model.groups[self.group].shape.sorted
            && state.position(self.group) > 1
            && state.data.compare(self.model, self.group, [iteration - 1, iteration]).is_gt()
        {
            return violation("no decrease (`sorted`)", "less than before");
        }
        self.check_iteration(&state.data, iteration)
    }

    /// Adds the latest iteration, unless it breaks `distinct` or the graph's shape.
    pub fn check_iteration(&mut self, data: &Data, iteration: usize) -> Result<(), ShapeViolation> {
        let group = &self.model.groups[self.group];
        if group.shape.distinct {
            let is_new = match group.get_only_number(self.model) {
                Some(field) => self.numbers.insert(data.columns[field].numbers.get(iteration)),
                None => self.texts.insert(write::text(self.model, data, self.group, iteration)),
            };
            if !is_new {
                return violation("no two alike (`distinct`)", "one that came before");
            }
        }
        if let Some(coordinates) = group.get_coordinates() {
            let point = coordinates.map(|field| data.columns[field].numbers.get(iteration));
            if let [.., first, second] = self.polygon[..] {
                let expected = "a vertex at which the polygon turns left (`convex`)";
                match get_orientation([first, second, point]) {
                    Ordering::Less => return violation(expected, "a right turn"),
                    Ordering::Equal => return violation(expected, "three vertices on one line"),
                    Ordering::Greater => {}
                }
            }
            self.polygon.push(point);
        }
        match (&mut self.graph, &group.graph) {
            (Some(check), Some(graph)) => {
                check.add_edge(graph.ends.map(|end| data.columns[end].numbers.get(iteration)))
            }
            _ => Ok(()),
        }
    }

    /// Checks what only shows in the whole run.
    pub fn finish(&self) -> Result<(), ShapeViolation> {
        if self.model.groups[self.group].shape.convex && !is_convex(&self.polygon) {
            let found = if self.polygon.len() < 3 {
                "fewer than 3 vertices"
            } else {
                "one that is not convex once it is closed"
            };
            return violation("a strictly convex polygon (`convex`)", found);
        }
        self.graph.as_ref().map_or(Ok(()), GraphCheck::finish)
    }
}

impl GraphCheck {
    fn number(&mut self, vertex: i128) -> usize {
        let number = match &mut self.sparse {
            None => (vertex - self.vertices.low) as usize,
            // The first vertex keeps the number 0.
            Some(_) if vertex == self.vertices.low => 0,
            Some(numbers) => {
                let next = numbers.len() + 1;
                *numbers.entry(vertex).or_insert(next)
            }
        };
        self.parents.extend(self.parents.len()..=number);
        number
    }

    fn find_root(&mut self, mut vertex: usize) -> usize {
        while self.parents[vertex] != vertex {
            self.parents[vertex] = self.parents[self.parents[vertex]];
            vertex = self.parents[vertex];
        }
        vertex
    }

    fn add_edge(&mut self, ends: [i128; 2]) -> Result<(), ShapeViolation> {
        if !ends.iter().all(|&end| self.vertices.contains(end)) {
            return violation("an edge between the graph's vertices", "an end outside their range");
        }
        let [from, to] = ends.map(|end| self.number(end));
        if from == to && (self.shape.simple || self.shape.acyclic) {
            return violation("an edge between two vertices", "a loop");
        }
        let roots = [from, to].map(|end| self.find_root(end));
        if self.shape.forest && roots[0] == roots[1] {
            return violation("a graph with no cycle", "an edge that closes one");
        }
        let pair = if self.shape.directed { [from, to] } else { [from.min(to), from.max(to)] };
        if self.shape.simple && !self.pairs.insert(pair) {
            return violation("a new edge (`simple`)", "one that came before");
        }
        self.joins += usize::from(roots[0] != roots[1]);
        self.parents[roots[0]] = roots[1];
        self.edges.push([from, to]);
        Ok(())
    }

    fn finish(&self) -> Result<(), ShapeViolation> {
        let Shape { connected, directed, acyclic, .. } = self.shape;
        if connected && (self.joins as i128) < self.vertices.width() {
            return violation("edges that connect every vertex", "a graph in several parts");
        }
        if !directed || self.edges.is_empty() {
            return Ok(());
        }
        let count = self.parents.len();
        let mut targets = Adjacency::new(count);
        let mut entering = vec![0; count];
        for &[from, to] in &self.edges {
            targets.add(from, to);
            entering[to] += 1;
        }
        // Counts the vertices that are reached, where each needs `in_degrees[vertex]` incoming edges
        // first.
        let count_reachable = |mut in_degrees: Vec<isize>| {
            let mut queue: Vec<_> = (0..count).filter(|&vertex| in_degrees[vertex] == 0).collect();
            let mut reached = 0;
            while let Some(vertex) = queue.pop() {
                reached += 1;
                for next in targets.from(vertex) {
                    in_degrees[next] -= 1;
                    queue.extend((in_degrees[next] == 0).then_some(next));
                }
            }
            reached
        };
        if connected
            && count_reachable((0..count).map(|vertex| isize::from(vertex > 0)).collect()) < count
        {
            return violation(
                "a way from the first vertex to every other",
                "one that is out of reach",
            );
        }
        if acyclic && count_reachable(entering) < count {
            return violation("a graph with no cycle", "one with a cycle");
        }
        Ok(())
    }
}
