//! How the expected outputs were distributed. A search that saw only one answer tested little.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

/// Counting stops at this many distinct lines.
const MAX_LINE_COUNT: usize = 1000;

/// The frequency of each line in the expected outputs of distinct inputs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OutputDistribution {
    line_counts: HashMap<Vec<u8>, u64>,
    first_output: Option<Arc<[u8]>>,
    has_different_outputs: bool,
    output_count: u64,
}

impl OutputDistribution {
    pub(super) fn add(&mut self, output: &Arc<[u8]>) {
        self.output_count += 1;
        self.has_different_outputs |=
            self.first_output.get_or_insert_with(|| output.clone()) != output;
        let mut lines = output.trim_ascii().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        while !self.is_saturated()
            && let Some(line) = lines.next()
        {
            // A long line is told apart by its length and its start, which bounds the memory.
            let key = if line.len() > 64 {
                [&line[..64], &line.len().to_le_bytes()].concat()
            } else {
                line.into()
            };
            *self.line_counts.entry(key).or_default() += 1;
        }
    }

    /// How many outputs were counted.
    pub fn get_output_count(&self) -> u64 {
        self.output_count
    }

    /// Whether every output was the same, or repeated one short line, as for several tests.
    pub fn is_constant(&self) -> bool {
        let is_one_line =
            self.line_counts.len() == 1 && self.line_counts.keys().all(|line| line.len() <= 64);
        self.output_count > 0 && (!self.has_different_outputs || is_one_line)
    }

    /// Whether there were too many distinct lines to count them all.
    pub fn is_saturated(&self) -> bool {
        self.line_counts.len() >= MAX_LINE_COUNT
    }

    /// The start of each counted line with its share from 0 to 1, the most frequent first.
    pub fn list_shares(&self) -> Vec<(String, f64)> {
        let total: u64 = self.line_counts.values().sum();
        let mut lines: Vec<_> = self.line_counts.iter().collect();
        lines.sort_by_key(|&(line, count)| (Reverse(count), line));
        let get_share = |(line, &count): (&Vec<u8>, &u64)| {
            (
                String::from_utf8_lossy(&line[..line.len().min(20)]).into_owned(),
                count as f64 / total as f64,
            )
        };
        lines.into_iter().map(get_share).collect()
    }
}
