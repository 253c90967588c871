//! Matches a long text by tracking the set of positions at which each node can end.
//!
//! An automaton needs states for every repetition of `( [a-z]{1,30}){0,1e5}`. Here a repetition is a
//! breadth-first search over positions, whose depth is the count.

use std::ops::Range;

use super::node::{Class, Counts, Node};

/// The work allowed for each letter of the text. Only an ambiguous pattern needs more.
const WORK_PER_LETTER: usize = 64;

/// Sorted, disjoint ranges.
type Positions = Vec<Range<usize>>;

struct Search<'a> {
    text: &'a [u8],
    counts: &'a Counts,
    remaining_work: usize,
}

/// Whether `root` matches all of `text`, or `None` if linear time does not decide it.
pub fn match_by_positions(root: &Node, counts: &Counts, text: &[u8]) -> Option<bool> {
    let mut search = Search { text, counts, remaining_work: WORK_PER_LETTER * (text.len() + 100) };
    let ends = search.find_ends(root, Vec::from_iter(Some(0..1)))?;
    Some(ends.last().is_some_and(|last| last.contains(&text.len())))
}

/// Adds `range`, which starts no earlier than any in `positions`.
fn push_range(positions: &mut Positions, range: Range<usize>) {
    match positions.last_mut() {
        Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
        _ => positions.push(range),
    }
}

impl Search<'_> {
    fn add_work(&mut self, work: usize) -> Option<()> {
        self.remaining_work = self.remaining_work.checked_sub(work)?;
        Some(())
    }

    /// Where a match of `node` can end, if it begins at one of `starts`.
    fn find_ends(&mut self, node: &Node, starts: Positions) -> Option<Positions> {
        self.add_work(1 + starts.len())?;
        if let Some(class) = node.run() {
            return self.find_run_ends(class, node.lengths(self.counts), starts);
        }
        match node {
            Node::Letter(_) => unreachable!("a letter is a run"),
            Node::Sequence(parts) => parts.iter().try_fold(starts, |at, it| self.find_ends(it, at)),
            Node::Either(parts) => {
                let mut ranges = Vec::new();
                for part in parts {
                    ranges.extend(self.find_ends(part, starts.clone())?);
                }
                ranges.sort_by_key(|range| range.start);
                let mut ends = Vec::new();
                ranges.into_iter().for_each(|range| push_range(&mut ends, range));
                Some(ends)
            }
            Node::Repeat(inner, count) => self.find_repeat_ends(inner, self.counts[*count], starts),
        }
    }

    fn find_run_ends(
        &mut self,
        class: &Class,
        [shortest, longest]: [usize; 2],
        starts: Positions,
    ) -> Option<Positions> {
        let mut ends = Vec::new();
        for Range { mut start, end } in starts {
            let limit = (end - 1).saturating_add(longest).min(self.text.len());
            while start < end {
                let letters = self.text[start..limit].iter();
                let run_length = letters.take_while(|&&letter| class.contains(letter)).count();
                self.add_work(1 + run_length)?;
                if run_length >= shortest {
                    push_range(&mut ends, start + shortest..start + run_length + 1);
                }
                start += run_length + 1;
            }
        }
        Some(ends)
    }

    fn find_repeat_ends(
        &mut self,
        inner: &Node,
        [least, most]: [usize; 2],
        mut frontier: Positions,
    ) -> Option<Positions> {
        let least = if inner.lengths(self.counts)[0] == 0 { 0 } else { least };
        for _ in 0..least {
            frontier = self.find_ends(inner, frontier)?;
            if frontier.is_empty() {
                break;
            }
        }
        let Some(base) = frontier.first().map(|first| first.start) else { return Some(frontier) };
        // The fewest repetitions that reach a position leave the most for the rest.
        let mut is_visited = Vec::new();
        for count in least..=most {
            let Some(last) = frontier.last() else { break };
            is_visited.resize(is_visited.len().max(last.end - base), false);
            let mut unvisited = Vec::new();
            for position in frontier.into_iter().flatten() {
                self.add_work(1)?;
                if !std::mem::replace(&mut is_visited[position - base], true) {
                    push_range(&mut unvisited, position..position + 1);
                }
            }
            frontier = if count < most { self.find_ends(inner, unvisited)? } else { Vec::new() };
        }
        self.add_work(is_visited.len())?;
        let mut ends = Vec::new();
        let visited = (base..).zip(is_visited).filter(|&(_, is_visited)| is_visited);
        visited.for_each(|(position, _)| push_range(&mut ends, position..position + 1));
        Some(ends)
    }
}
