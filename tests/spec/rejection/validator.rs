//! The parts of a testlib-style validator. They share no code with the library's reader.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::str::FromStr;

#[derive(Clone, Copy, Debug)]
pub struct Violation {
    /// The line and the column, both from 1.
    pub position: (usize, usize),
    pub rule: &'static str,
}

pub type Checked<T = ()> = Result<T, Violation>;

pub fn require_at(position: (usize, usize), rule: &'static str, holds: bool) -> Checked {
    if holds { Ok(()) } else { Err(Violation { position, rule }) }
}

/// What a program receives for the valid `text`, whose last line of content is not empty.
pub fn clean_text(text: &str) -> String {
    text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

pub struct Validator<'a> {
    lines: Vec<&'a str>,
    line_index: usize,
    /// The offset of the next token in its line, or past the end if there is none.
    offset: usize,
}

impl<'a> Validator<'a> {
    pub fn validate_text(
        text: &'a str,
        validate: impl FnOnce(&mut Validator) -> Checked,
    ) -> Checked {
        let lines = text.lines().map(str::trim_end).collect();
        let mut validator = Self { lines, line_index: 0, offset: 0 };
        validate(&mut validator)?;
        for (index, line) in validator.lines.iter().enumerate().skip(validator.line_index) {
            require_at((index + 1, 1), "end of input", line.is_empty())?;
        }
        Ok(())
    }

    /// Lines past the end are empty.
    fn get_line(&self) -> &'a str {
        self.lines.get(self.line_index).copied().unwrap_or_default()
    }

    pub fn get_position(&self) -> (usize, usize) {
        (self.line_index + 1, self.offset.min(self.get_line().len()) + 1)
    }

    pub fn peek_token(&self) -> &'a str {
        self.get_line()
            .get(self.offset..)
            .and_then(|rest| rest.split(' ').next())
            .unwrap_or_default()
    }

    pub fn read_token(&mut self) -> &'a str {
        let token = self.peek_token();
        self.offset += token.len() + 1;
        token
    }

    pub fn read_rest_of_line(&mut self) -> &'a str {
        let rest = self.get_line().get(self.offset..).unwrap_or_default();
        self.offset += rest.len() + 1;
        rest
    }

    pub fn read_integer<T: FromStr + ToString + Ord>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> Checked<T> {
        let (position, token) = (self.get_position(), self.read_token());
        let value = token.parse::<T>().ok().filter(|value| value.to_string() == token);
        let value = value.ok_or(Violation { position, rule: "syntax" })?;
        require_at(position, "range", range.contains(&value)).map(|()| value)
    }

    pub fn end_line(&mut self) -> Checked {
        require_at(self.get_position(), "end of line", self.offset >= self.get_line().len())?;
        (self.line_index, self.offset) = (self.line_index + 1, 0);
        Ok(())
    }

    /// A line of `N` integers in `range`.
    pub fn read_line<const N: usize>(&mut self, range: RangeInclusive<i64>) -> Checked<[i64; N]> {
        let mut values = [0; N];
        for value in &mut values {
            *value = self.read_integer(range.clone())?;
        }
        self.end_line().map(|()| values)
    }

    /// A rule about whole lines is reported at the start of the last line that was read.
    pub fn require(&self, rule: &'static str, holds: bool) -> Checked {
        require_at((self.line_index, 1), rule, holds)
    }

    /// Reads `edge_count` edges, and checks the graph shapes that `shapes` names.
    pub fn read_graph(&mut self, vertex_count: i64, edge_count: i64, shapes: &str) -> Checked {
        let [directed, simple, connected, acyclic] =
            ["directed", "simple", "connected", "acyclic"].map(|shape| shapes.contains(shape));
        let forest = shapes.contains("tree") || acyclic && !directed;
        let mut arcs = BTreeSet::new();
        let mut parents = BTreeMap::new();
        for _ in 0..edge_count {
            let [from, to] = self.read_line(1..=vertex_count)?;
            self.require("loop", from != to || !(simple || acyclic || forest))?;
            if forest {
                let roots = [from, to].map(|vertex| find_root(&parents, vertex));
                self.require("cycle", roots[0] != roots[1])?;
                parents.insert(roots[0].max(roots[1]), roots[0].min(roots[1]));
            }
            let is_new = arcs.insert((from, to));
            self.require("simple", is_new || !simple)?;
            if !directed {
                arcs.insert((to, from));
            }
        }
        if connected || shapes.contains("tree") {
            self.require("connected", count_reachable(&arcs) as i64 == vertex_count)?;
        }
        let mut is_finished = BTreeMap::new();
        let is_cyclic = acyclic
            && directed
            && arcs.iter().any(|&(from, _)| reaches_cycle(&arcs, from, &mut is_finished));
        self.require("cycle", !is_cyclic)
    }
}

type Arcs = BTreeSet<(i64, i64)>;

fn find_root(parents: &BTreeMap<i64, i64>, vertex: i64) -> i64 {
    parents.get(&vertex).map_or(vertex, |&parent| find_root(parents, parent))
}

fn list_successors(arcs: &Arcs, vertex: i64) -> impl Iterator<Item = i64> {
    arcs.range((vertex, 0)..(vertex + 1, 0)).map(|&(_, to)| to)
}

/// The number of vertices that vertex 1 reaches, itself included.
fn count_reachable(arcs: &Arcs) -> usize {
    let (mut visited, mut stack) = (BTreeSet::from([1]), vec![1]);
    while let Some(vertex) = stack.pop() {
        stack.extend(list_successors(arcs, vertex).filter(|&next| visited.insert(next)));
    }
    visited.len()
}

/// Depth-first search. A vertex maps to `false` while it is on the stack.
fn reaches_cycle(arcs: &Arcs, vertex: i64, is_finished: &mut BTreeMap<i64, bool>) -> bool {
    if let Some(&finished) = is_finished.get(&vertex) {
        return !finished;
    }
    is_finished.insert(vertex, false);
    let found = list_successors(arcs, vertex).any(|next| reaches_cycle(arcs, next, is_finished));
    is_finished.insert(vertex, true);
    found
}
