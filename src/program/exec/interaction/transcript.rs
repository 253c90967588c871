//! A record of an interaction, in bounded memory.

use std::collections::VecDeque;
use std::fmt;

use crate::counted;

/// The capacity of each of the transcript's two parts: its start and its end.
const PART_BYTES: usize = 512 << 10;

/// What a message costs in addition to its bytes.
const MESSAGE_OVERHEAD_BYTES: usize = 64;

/// An excerpt has this many lines from each end.
const EXCERPT_LINES_PER_END: usize = 8;

/// A participant in an interaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The program under test.
    Solution,
    /// The jury program that judges it.
    Interactor,
}

impl Side {
    /// The other side.
    pub fn get_peer(self) -> Self {
        if self == Self::Solution { Self::Interactor } else { Self::Solution }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Self::Solution { "solution" } else { "interactor" })
    }
}

/// What the two sides of an interaction wrote.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    /// In order, with consecutive writes of one side merged.
    pub messages: Vec<(Side, Vec<u8>)>,
    /// The byte count omitted from the middle of an interaction that exceeded about 1 MiB.
    pub omitted_bytes: usize,
}

impl Transcript {
    /// All that `sender` wrote.
    pub fn concatenate(&self, sender: Side) -> Vec<u8> {
        let messages = self.messages.iter().filter(|(side, _)| *side == sender);
        messages.flat_map(|(_, text)| text).copied().collect()
    }

    /// The side that is due to write: the last sender's peer, unless the last line is unfinished.
    pub fn find_turn(&self) -> Option<Side> {
        let (sender, text) = self.messages.last()?;
        Some(if text.ends_with(b"\n") { sender.get_peer() } else { *sender })
    }

    /// The first and the last lines, and between them a row that says how much is left out.
    pub fn format_excerpt(&self, format_line: impl Fn(Side, &[u8]) -> String) -> Vec<String> {
        let lines = Vec::from_iter(self.messages.iter().flat_map(|(side, text)| {
            text.split_inclusive(|&byte| byte == b'\n').map(move |line| (*side, line))
        }));
        let (head, rest) = lines.split_at(EXCERPT_LINES_PER_END.min(lines.len()));
        let (hidden, tail) = rest.split_at(rest.len().saturating_sub(EXCERPT_LINES_PER_END));
        let hidden_lines = counted(hidden.len(), "more line");
        let omission = match self.omitted_bytes {
            0 => (!hidden.is_empty()).then(|| format!("({hidden_lines})")),
            bytes => Some(format!("({hidden_lines}, and {} not recorded)", counted(bytes, "byte"))),
        };
        let format_row = |&(side, line): &(Side, &[u8])| format_line(side, line);
        head.iter().map(format_row).chain(omission).chain(tail.iter().map(format_row)).collect()
    }
}

#[derive(Default)]
pub struct TranscriptRecorder {
    head: Vec<(Side, Vec<u8>)>,
    head_bytes: usize,
    tail: VecDeque<(Side, Vec<u8>)>,
    tail_bytes: usize,
    omitted_bytes: usize,
}

impl TranscriptRecorder {
    pub fn record(&mut self, sender: Side, bytes: &[u8]) {
        let cost = bytes.len() + MESSAGE_OVERHEAD_BYTES;
        if self.head_bytes < PART_BYTES {
            self.head_bytes += cost;
            return self.head.push((sender, bytes.into()));
        }
        self.tail_bytes += cost;
        self.tail.push_back((sender, bytes.into()));
        while self.tail_bytes > PART_BYTES
            && let Some((_, oldest)) = self.tail.pop_front()
        {
            self.tail_bytes -= oldest.len() + MESSAGE_OVERHEAD_BYTES;
            self.omitted_bytes += oldest.len();
        }
    }

    pub fn into_transcript(self) -> Transcript {
        let mut messages: Vec<(Side, Vec<u8>)> = Vec::new();
        for (sender, bytes) in self.head.into_iter().chain(self.tail) {
            match messages.last_mut() {
                Some((last_sender, last)) if *last_sender == sender => last.extend(bytes),
                _ => messages.push((sender, bytes)),
            }
        }
        Transcript { messages, omitted_bytes: self.omitted_bytes }
    }
}
