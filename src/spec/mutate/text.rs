//! Repairs a text that violates its pattern, or a rule on the count of a letter.

use crate::spec::feasibility::FeasibilityAnalysis;
use crate::spec::generate::Rng;
use crate::spec::interval::Interval;
use crate::spec::model::FieldId;
use crate::spec::pattern::{Counts, Node, Pattern};
use crate::spec::state::State;

/// A text that matches `pattern`, with the length and the letters of `proposal` where possible.
pub fn fit_pattern(pattern: &Pattern, counts: &Counts, proposal: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut writer = TextWriter { counts, proposal, rng, text: Vec::new() };
    writer.write_node(&pattern.root, 0);
    writer.text
}

struct TextWriter<'a> {
    counts: &'a Counts,
    proposal: &'a [u8],
    rng: &'a mut Rng,
    text: Vec<u8>,
}

impl TextWriter<'_> {
    /// `reserved` is the minimum length of the nodes after `node`.
    fn write_node(&mut self, node: &Node, reserved: usize) {
        let counts = self.counts;
        match node {
            Node::Letter(class) => {
                let letter = self.proposal.get(self.text.len()).filter(|&&it| class.contains(it));
                self.text.push(letter.copied().unwrap_or_else(|| self.rng.pick(&class.letters)));
            }
            Node::Sequence(parts) => {
                let mut remaining = node.lengths(counts)[0];
                for part in parts {
                    remaining = remaining.saturating_sub(part.lengths(counts)[0]);
                    self.write_node(part, reserved.saturating_add(remaining));
                }
            }
            Node::Either(parts) => {
                let room = self.get_remaining_capacity(reserved);
                let mut candidates: Vec<_> = parts.iter().collect();
                self.rng.shuffle(&mut candidates);
                let fitting = candidates.iter().find(|part| part.lengths(counts)[1] >= room);
                self.write_node(fitting.unwrap_or(&candidates[0]), reserved);
            }
            Node::Repeat(inner, count) => {
                let ([minimum, maximum], inner_length) = (counts[*count], inner.lengths(counts)[0]);
                for written in 0..maximum {
                    let room = self.get_remaining_capacity(reserved);
                    if written >= minimum && room < inner_length.max(1) {
                        break;
                    }
                    let start = self.text.len();
                    let required = minimum.saturating_sub(written + 1).saturating_mul(inner_length);
                    self.write_node(inner, reserved.saturating_add(required));
                    if self.text.len() == start {
                        break;
                    }
                }
            }
        }
    }

    fn get_remaining_capacity(&self, reserved: usize) -> usize {
        self.proposal.len().saturating_sub(self.text.len().saturating_add(reserved))
    }
}

/// Adds or removes occurrences of a one-letter `needle` until the rules of `field` allow its count.
pub fn adjust_letter_count(
    state: &State,
    field: FieldId,
    needle: &[u8],
    text: &mut [u8],
    rng: &mut Rng,
) -> Option<()> {
    let (&[letter], declared) = (needle, &state.model.fields[field]) else { return None };
    let (count, length) = (state.count(text, needle), text.len() as i128);
    let is_allowed = |trial: Interval| {
        let counts = [(needle, trial)];
        let mut analysis = FeasibilityAnalysis::new(state, field);
        analysis.counts = &counts;
        analysis.allows(Interval::point(length))
    };
    let excess = count - Interval::new(0, length).nearest(count, &is_allowed)?;
    if excess == 0 {
        return Some(());
    }
    let is_uncounted = |letter: &u8| !declared.needles.iter().any(|needle| needle == &[*letter]);
    let alphabet = &declared.pattern()?.letters.letters;
    let replacement = match excess > 0 {
        true => (text.iter().chain(alphabet).copied().find(is_uncounted))
            .or_else(|| alphabet.iter().copied().find(|&other| other != letter))?,
        false => letter,
    };
    let mut indices: Vec<_> =
        (0..text.len()).filter(|&index| (text[index] == letter) == (excess > 0)).collect();
    rng.shuffle(&mut indices);
    indices.sort_by_key(|&index| !is_uncounted(&text[index]));
    indices.iter().take(excess.unsigned_abs() as usize).for_each(|&it| text[it] = replacement);
    Some(())
}
