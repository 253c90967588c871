//! What the search has learnt: the inputs that it ran, their features, and the inputs worth mutating.
//!
//! Each record has the sequence number of the task that added it. A task sees only the records of
//! tasks that had certainly finished when it was created, so its choices do not depend on timing or
//! on the number of cores.

use std::collections::HashMap;

use crate::spec;

/// Past this many inputs, new ones are no longer recorded or counted as distinct.
const MAX_INPUT_COUNT: usize = 3_000_000;

/// Larger inputs are too slow to mutate and to trace.
const MAX_ENTRY_BYTES: usize = 4 << 10;
const MAX_ENTRY_COUNT: usize = 10_000;

/// The sequence number of records that no task sees.
pub const HIDDEN: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct Entry {
    pub input: spec::Input,
    /// The solution's executed edges, for an input that the cost stage found.
    pub cost: Option<u64>,
}

#[derive(Default)]
pub struct Corpus {
    /// By hash: the first sequence number, and whether the output has been judged.
    inputs: HashMap<u64, (u32, bool)>,
    features: HashMap<u64, u32>,
    entries: Vec<Entry>,
    /// The sequence number of each entry, ascending.
    entry_sequences: Vec<u32>,
}

impl Corpus {
    pub fn accepts_input(input: &spec::Input) -> bool {
        input.text().len() <= MAX_ENTRY_BYTES
    }

    /// Returns whether the input is new, and whether this is the first judgement of its output.
    pub fn add_input(&mut self, hash: u64, is_compared: bool, sequence: u32) -> (bool, bool) {
        if let Some((first_sequence, was_compared)) = self.inputs.get_mut(&hash) {
            *first_sequence = sequence.min(*first_sequence);
            return (false, is_compared && !std::mem::replace(was_compared, true));
        }
        let has_room = self.inputs.len() < MAX_INPUT_COUNT;
        if has_room {
            self.inputs.insert(hash, (sequence, is_compared));
        }
        (has_room, has_room && is_compared)
    }

    /// Records `features`, and keeps `entry` if one of them is new or if it has none. Returns
    /// whether it was kept.
    pub fn add_entry(&mut self, entry: Entry, features: &[u64], sequence: u32) -> bool {
        let feature_count = self.features.len();
        if self.entries.len() == MAX_ENTRY_COUNT {
            return false;
        }
        features.iter().for_each(|&feature| _ = self.features.entry(feature).or_insert(sequence));
        let is_kept = features.is_empty() || self.features.len() > feature_count;
        if is_kept {
            self.entries.push(entry);
            self.entry_sequences.push(sequence);
        }
        is_kept
    }

    pub fn has_input(&self, hash: u64, visible_sequence: u32) -> bool {
        self.inputs.get(&hash).is_some_and(|&(sequence, _)| sequence <= visible_sequence)
    }

    pub fn has_feature(&self, feature: u64, visible_sequence: u32) -> bool {
        self.features.get(&feature).is_some_and(|&sequence| sequence <= visible_sequence)
    }

    /// The visible entries, the oldest first.
    pub fn get_entries(&self, visible_sequence: u32) -> &[Entry] {
        &self.entries
            [..self.entry_sequences.partition_point(|&sequence| sequence <= visible_sequence)]
    }
}
