//! The arcs out of each vertex of a graph.

/// Each vertex has a linked list of its arcs, and all the lists share one vector.
pub struct Adjacency<T> {
    heads: Vec<Option<u32>>,
    arcs: Vec<(T, Option<u32>)>,
}

impl<T: Copy> Adjacency<T> {
    pub fn new(vertices: usize) -> Self {
        Self { heads: vec![None; vertices], arcs: Vec::new() }
    }

    pub fn add(&mut self, from: usize, arc: T) {
        let next = self.heads[from].replace(self.arcs.len() as u32);
        self.arcs.push((arc, next));
    }

    pub fn from(&self, vertex: usize) -> impl Iterator<Item = T> {
        let arc = |index: Option<u32>| index.map(|index| self.arcs[index as usize]);
        std::iter::successors(arc(self.heads[vertex]), move |&(_, next)| arc(next)).map(|it| it.0)
    }
}
