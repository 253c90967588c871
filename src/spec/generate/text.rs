//! Generates one text: its length, then its letters, then the occurrences that its rules count.

use super::generator::{Generated, Generator, WORK_LIMIT};
use super::letters::{TextBuffer, TextWriter};
use super::rng::Rng;
use super::style::{Alphabet, Style, ValueDistribution};
use crate::spec::brackets::{find_bracket_pair, find_unbalanced};
use crate::spec::conform::conform_text;
use crate::spec::feasibility::{FeasibilityAnalysis, Outlook};
use crate::spec::generation_error::Cause;
use crate::spec::interval::Interval;
use crate::spec::limits;
use crate::spec::model::{FieldId, ROOT, Role};
use crate::spec::pattern::{Pattern, UNBOUNDED};
use crate::spec::state::State;

/// How many letters `+` and `*` add at most, where no rule bounds the length.
const DEFAULT_MAX_REPETITIONS: i128 = 100;

impl Generator<'_> {
    pub(super) fn generate_text(&mut self, id: FieldId, pattern: &Pattern) -> Generated {
        let field = &self.model.fields[id];
        let counts = pattern.counts(&self.state).map_err(|it| Cause::Fault(it).at(field.span))?;
        if counts.iter().any(|[least, most]| least > most) {
            return Err(Cause::EmptyRange.at(field.span));
        }
        let has_room = self.state.data.columns[id].letters.len() < limits::INPUT_BYTES;
        if let Some(word) = self.pick_earlier_word(id, pattern, &counts).filter(|_| has_room)
            && self.push_text(id, word).is_ok()
        {
            return Ok(());
        }
        let lengths = self.get_lengths(id)?;
        let mut error = Cause::EmptyRange.at(field.span);
        for attempt in 0..12 {
            self.check_work_limit(field.span)?;
            let style = if attempt == 0 { self.get_style(id) } else { Style::sample(self.rng) };
            let earlier = pick_earlier_text(&self.state, id, self.rng);
            let lengths = match earlier {
                Some(original) if style.copies_earlier => {
                    self.get_copy_lengths(id, lengths, original)
                }
                _ => lengths,
            };
            let length =
                (field.role != Role::Value).then(|| self.choose_number(id, lengths)).transpose()?;
            let letters = self.state.data.columns[id].letters.len() as i128;
            if letters + length.unwrap_or(lengths.high) > limits::INPUT_BYTES as i128 {
                return Err(Cause::TooLarge.at(field.span));
            }
            if field.group == ROOT || field.low == field.high {
                self.record_planned_length(field.group, &field.high, length.unwrap_or(0) as usize);
            }
            let remaining = self.count_remaining_iterations(id);
            let earlier = earlier.map_or(&[][..], |it| it.text(&self.state));
            let mut rng = Rng::new(self.rng.bits());
            let buffer = TextBuffer::default();
            let mut writer = TextWriter { counts: &counts, style, rng: &mut rng, earlier, buffer };
            writer.write_node(&pattern.root, length.map(|length| length as usize));
            let mut buffer = writer.buffer;
            self.state.add_work(buffer.classes.len());
            if !field.needles.is_empty() {
                adjust_needle_counts(&self.state, id, &mut buffer, remaining, self.rng);
            }
            let mut text = buffer.text;
            self.apply_text_style(id, pattern, style, &mut text);
            match self.push_text(id, text) {
                Ok(()) => return Ok(()),
                Err(broken) => error = broken,
            }
        }
        Err(error)
    }

    /// The worst cases of balanced brackets and of big integers. [`conform_text`] makes them valid.
    fn apply_text_style(
        &mut self,
        id: FieldId,
        pattern: &Pattern,
        style: Style,
        text: &mut Vec<u8>,
    ) {
        let field = &self.model.fields[id];
        if field.is_balanced
            && let Some(class) = pattern.root.run()
            && let Some([opener, closer]) =
                class.letters.iter().find_map(|&it| find_bracket_pair(it))
        {
            match style.alphabet {
                Alphabet::Last => text.fill(opener),
                Alphabet::First(1) => text.fill(closer),
                _ => {}
            }
        }
        let Some(range) = &field.big_range else { return };
        let mut is_negative = range.has_negatives() && self.rng.one_in(2);
        if let [first @ b'0', _, ..] = &mut text[..] {
            *first = b'1';
        }
        // A text above the bound is clamped to it, unless it is shortened.
        let should_shorten = match style.distribution {
            ValueDistribution::Top | ValueDistribution::Widest | ValueDistribution::Bottom => {
                let is_bottom = style.distribution == ValueDistribution::Bottom
                    && (range.has_negatives() || self.profile.worst_case.is_none());
                is_negative = is_bottom && range.has_negatives();
                text.fill(if is_bottom && !is_negative { b'0' } else { b'9' });
                // 10^1000 - 1 has the most carries.
                self.rng.one_in(2)
            }
            ValueDistribution::Boundaries => {
                text.fill(b'0');
                text[0] = b'1';
                false
            }
            // Nearly every text as long as the bound 10^1000 is above it.
            _ => true,
        };
        let [min_digit_count, max_digit_count] = range.get_digit_counts();
        if should_shorten && text.len() > min_digit_count.max(max_digit_count - 1) {
            let bound = if is_negative { &range.low[1..] } else { range.high.trim_prefix(b"-") };
            text.truncate(text.len() - usize::from(text[..] > *bound));
        }
        if is_negative {
            text.insert(0, b'-');
        }
    }

    fn push_text(&mut self, id: FieldId, text: Vec<u8>) -> Generated {
        let field = &self.model.fields[id];
        let text = conform_text(field, text);
        if let Some(pattern) = field.pattern().filter(|_| field.is_balanced) {
            let counts =
                pattern.counts(&self.state).map_err(|it| Cause::Fault(it).at(field.span))?;
            if find_unbalanced(&text).is_some()
                || self.fields[id].matcher.matches(pattern, counts, &text) != Some(true)
            {
                return Err(Cause::Shape("`balanced` needs a pattern in which brackets can match")
                    .at(field.span));
            }
        }
        self.state.add_work(1 + text.len() / 16);
        let mut analysis = FeasibilityAnalysis::new(&self.state, id);
        analysis.letters = Some(&text);
        if let Some(rule) = analysis.find_violated_rule(Interval::point(text.len() as i128)) {
            return Err(self.model.rules[rule].error);
        }
        self.state.data.columns[id].push_owned_text(text);
        Ok(())
    }

    /// A copy is mostly as long as its original, or one letter off.
    fn get_copy_lengths(
        &mut self,
        id: FieldId,
        lengths: Interval,
        original: TextIndex,
    ) -> Interval {
        let is_free = self.model.fields[id].watches.is_empty() && self.profile.worst_case.is_none();
        if !is_free || self.rng.one_in(4) {
            return lengths;
        }
        let length = original.text(&self.state).len() as i128 + self.rng.pick(&[0, 0, 0, 0, -1, 1]);
        self.cap_to_scale(id, lengths).toward(Interval::point(length))
    }

    fn get_lengths(&self, id: FieldId) -> Generated<Interval> {
        let mut lengths = self.get_domain(id)?;
        if lengths.high >= UNBOUNDED {
            let rule = FeasibilityAnalysis::new(&self.state, id)
                .find_violated_rule(Interval::point(UNBOUNDED));
            if rule.is_none_or(|rule| self.model.rules[rule].error.cause == Cause::TooLarge) {
                lengths.high = lengths.clamp(lengths.low + DEFAULT_MAX_REPETITIONS);
            }
        }
        Ok(lengths)
    }
}

/// Where a generated text is stored.
#[derive(Clone, Copy)]
struct TextIndex {
    field: FieldId,
    index: usize,
}

impl TextIndex {
    fn text<'a>(self, state: &'a State) -> &'a [u8] {
        state.data.columns[self.field].text(self.index)
    }
}

/// A recent value of this text field or of one before it.
fn pick_earlier_text(state: &State, id: FieldId, rng: &mut Rng) -> Option<TextIndex> {
    let has_text = |&field: &FieldId| !state.data.columns[field].letters.is_empty();
    let field = (0..=id).rev().filter(has_text).take(1 + rng.below(2)).last()?;
    let count = state.data.columns[field].len();
    Some(TextIndex { field, index: count - 1 - rng.below(count.min(3)) })
}

/// Changes letters until each needle occurs as often as the rules allow. `remaining` texts follow.
fn adjust_needle_counts(
    state: &State,
    id: FieldId,
    buffer: &mut TextBuffer,
    remaining: usize,
    rng: &mut Rng,
) {
    let field = &state.model.fields[id];
    let length = buffer.text.len() as i128;
    let mut settled: Vec<(&[u8], Interval)> = Vec::new();
    let mut settled_letters = Vec::new();
    let mut unsettled = length;
    for (index, needle) in field.needles.iter().enumerate() {
        let alphabet = &field.pattern().expect("only text has needles").letters.letters;
        // In a text of two letters, the count of one gives that of the other.
        let complement = match (&needle[..], &field.needles[index + 1..]) {
            ([_], [last]) if last.len() == 1 && alphabet.len() == settled_letters.len() + 2 => {
                Some(last)
            }
            _ => None,
        };
        let allows = |outlook, count: Interval| {
            let mut counts = settled.clone();
            counts.push((needle, count));
            let rest = Interval::new(unsettled - count.high, unsettled - count.low);
            counts.extend(complement.map(|last| (&last[..], rest)));
            let mut analysis = FeasibilityAnalysis::new(state, id).with_outlook(outlook);
            analysis.counts = &counts;
            analysis.allows(Interval::point(length))
        };
        let open = |count| allows(Outlook::Open, count);
        let Some(possible) = Interval::new(0, unsettled / needle.len() as i128).hull(&open) else {
            return;
        };
        let mut target_count = state.count(&buffer.text, needle);
        if remaining > 0 && !allows(Outlook::Identical, Interval::new(target_count, length)) {
            // One `S` in a grid should land in each row with the same chance.
            let spare = possible.width() as usize;
            target_count = match possible.greatest(&|count| allows(Outlook::Identical, count)) {
                Some(fair) if fair > possible.low => {
                    rng.within(Interval::new(possible.low, 2 * fair))
                }
                _ => possible.low + i128::from(rng.below(remaining + 1) < spare),
            };
        }
        let Some(target_count) = possible.nearest(possible.clamp(target_count), &open) else {
            return;
        };
        // Breaking one `11` can create another, so this takes several rounds.
        for _ in 0..30 {
            match target_count - state.count(&buffer.text, needle) {
                _ if state.work() > WORK_LIMIT => return,
                0 => break,
                more @ 1.. => {
                    buffer.insert_occurrences(needle, more as usize, &settled_letters, rng)
                }
                fewer => buffer.remove_occurrences(needle, -fewer as usize, &settled_letters, rng),
            }
            state.add_work(buffer.text.len() / 2);
        }
        settled.push((needle, Interval::point(target_count)));
        if let [letter] = needle[..] {
            settled_letters.push(letter);
            unsettled -= target_count;
        }
    }
}
