//! Generates a match of a pattern, of about a given length.

use std::hint::select_unpredictable;

use super::order::{copy_with_edits, pick_outlier_index};
use super::rng::Rng;
use super::style::{Alphabet, Style};
use crate::spec::pattern::{Class, Counts, Node};

pub struct TextWriter<'a> {
    pub counts: &'a Counts,
    pub style: Style,
    pub rng: &'a mut Rng,
    /// An earlier text to copy from.
    pub earlier: &'a [u8],
    pub buffer: TextBuffer<'a>,
}

/// A text, with the character class of each offset.
#[derive(Default)]
pub struct TextBuffer<'a> {
    pub text: Vec<u8>,
    /// Each class, with the end of the letters that came from it.
    pub classes: Vec<(usize, &'a Class)>,
}

impl<'a> TextWriter<'a> {
    /// With no `length`, alternatives are equally likely and repetition counts are minimal.
    pub fn write_node(&mut self, node: &'a Node, length: Option<usize>) {
        let [shortest, longest] = node.lengths(self.counts);
        let length = length.map(|length| length.min(longest).max(shortest));
        if let Some(class) = node.run() {
            return self.write_run(class, length.unwrap_or(shortest));
        }
        match node {
            Node::Letter(_) => unreachable!("a letter is a run"),
            Node::Sequence(parts) => {
                let mut after = [shortest, longest];
                let start = self.buffer.text.len();
                for part in parts {
                    let own = part.lengths(self.counts);
                    after = [0, 1].map(|end| after[end].saturating_sub(own[end]));
                    let share =
                        length.map(|length| self.pick_part_length(start + length, own, after));
                    self.write_node(part, share);
                }
            }
            Node::Either(parts) => {
                let distance = |part: &Node| {
                    let [shortest, longest] = part.lengths(self.counts);
                    length.map_or(0, |it| shortest.saturating_sub(it) + it.saturating_sub(longest))
                };
                let best = parts.iter().map(distance).min();
                let fitting: Vec<_> =
                    parts.iter().filter(|it| Some(distance(it)) == best).collect();
                let part = self.rng.pick(&fitting);
                self.write_node(part, length);
            }
            Node::Repeat(inner, count) => {
                let own = inner.lengths(self.counts);
                let [least, most] = self.counts[*count];
                let times = length.map_or(least, |length| {
                    let fewest = length.div_ceil(own[1].max(1)).clamp(least, most);
                    let most = (length / own[0].max(1)).clamp(fewest, most);
                    fewest + self.rng.below(most - fewest + 1)
                });
                // Repetitions past the length could only be empty.
                let times = if own[0] == 0 { times.min(length.unwrap_or(0)) } else { times };
                let start = self.buffer.text.len();
                for left in (0..times).rev() {
                    let after = own.map(|each| each.saturating_mul(left));
                    let share = length.map(|length| {
                        let rest = (start + length).saturating_sub(self.buffer.text.len());
                        let twice_fair = (2 * rest / (left + 1)).clamp(own[0], own[1]);
                        self.pick_part_length(start + length, [own[0], twice_fair], after)
                    });
                    self.write_node(inner, share);
                }
            }
        }
    }

    /// A length within `own`, such that the later parts, of total length `after`, can finish at
    /// `end`.
    fn pick_part_length(&mut self, end: usize, own: [usize; 2], after: [usize; 2]) -> usize {
        let rest = end.saturating_sub(self.buffer.text.len());
        let least = rest.saturating_sub(after[1]).max(own[0]);
        let most = rest.saturating_sub(after[0]).min(own[1]).max(least);
        least + self.rng.below(most - least + 1)
    }

    fn write_run(&mut self, class: &'a Class, length: usize) {
        let start = self.buffer.text.len();
        self.buffer.text.resize(start + length, class.letters[0]);
        self.buffer.classes.push((start + length, class));
        let (text, rng, all) = (&mut self.buffer.text[start..], &mut *self.rng, &class.letters[..]);
        if all.len() == 1 || length == 0 {
            return;
        }
        let parameter_seed = self.style.parameter_seed as usize;
        let preferred = match parameter_seed % 4 {
            0 => 0,
            1 => all.len() - 1,
            _ => parameter_seed / 4 % all.len(),
        };
        match self.style.alphabet {
            Alphabet::Few(_) if class.contains_all(b"()") => fill_balanced(text, class, rng),
            Alphabet::Mostly | Alphabet::Few(1) if self.style.has_single_outlier => {
                text.fill(all[preferred]);
                text[pick_outlier_index(length, rng)] = rng.pick(all);
            }
            Alphabet::All => fill(text, all, rng),
            Alphabet::First(count) => fill(text, &all[..count.min(all.len())], rng),
            Alphabet::Last => text.fill(all[all.len() - 1]),
            Alphabet::Few(count) => {
                let step = if parameter_seed & 1 << 20 == 0 {
                    1
                } else {
                    1 + (parameter_seed >> 21) % all.len()
                };
                let few = [0, 1, 2, 3, 4].map(|at| all[(preferred + at * step) % all.len()]);
                fill(text, &few[..count.min(all.len())], rng);
            }
            Alphabet::Mostly => {
                let odds = [3, 5, 10, length.max(2)][(parameter_seed >> 20) % 4];
                let threshold = u64::MAX / odds as u64;
                text.fill_with(|| {
                    let bits = rng.bits();
                    select_unpredictable(bits < threshold, pick_by_bits(all, bits), all[preferred])
                });
            }
            Alphabet::Balanced => fill_balanced(text, class, rng),
        }
        self.style.order.arrange(text, rng);
        if self.style.copies_earlier && class.contains_all(self.earlier) {
            copy_with_edits(text, self.earlier, rng);
        }
    }
}

/// The option that the lowest 16 bits pick.
fn pick_by_bits<T: Copy>(options: &[T], bits: u64) -> T {
    options[(usize::from(bits as u16) * options.len()) >> 16]
}

fn fill(text: &mut [u8], letters: &[u8], rng: &mut Rng) {
    let mut four = || {
        let bits = rng.bits();
        [0, 16, 32, 48].map(|shift| pick_by_bits(letters, bits >> shift))
    };
    let (fours, rest) = text.as_chunks_mut();
    fours.fill_with(&mut four);
    if !rest.is_empty() {
        rest.copy_from_slice(&four()[..rest.len()]);
    }
}

fn fill_balanced(text: &mut [u8], class: &Class, rng: &mut Rng) {
    let brackets = [*b"()", *b"[]", *b"{}", *b"<>"].into_iter();
    let mut pairs: Vec<_> = brackets.filter(|pair| class.contains_all(pair)).collect();
    if pairs.is_empty() {
        pairs.push([class.letters[0], class.letters[1]]);
    }
    // The closing bracket of each open one, from index 1 to `depth`.
    let mut closers = vec![0; text.len() + 2];
    let mut depth = 0;
    for (left, letter) in (1..text.len() + 1).rev().zip(text) {
        let bits = rng.bits();
        let [opening, closing] = pick_by_bits(&pairs, bits);
        let closes = (depth > 0) & ((depth + 1 >= left) | (bits >> 63 == 1));
        *letter = select_unpredictable(closes, closers[depth], opening);
        closers[depth + 1] = closing;
        depth = depth + 1 - 2 * usize::from(closes);
    }
}

impl TextBuffer<'_> {
    fn get_class(&self, at: usize) -> &Class {
        self.classes[self.classes.partition_point(|&(end, _)| end <= at)].1
    }

    /// Writes `needle` at up to `times` more offsets, without overwriting the `settled` letters.
    pub fn insert_occurrences(
        &mut self,
        needle: &[u8],
        times: usize,
        settled: &[u8],
        rng: &mut Rng,
    ) {
        let mut offsets: Vec<_> = (0..(self.text.len() + 1).saturating_sub(needle.len())).collect();
        rng.shuffle(&mut offsets);
        let mut inserted_count = 0;
        for start in offsets {
            let fits = needle.iter().zip(start..).all(|(&letter, at)| {
                self.get_class(at).contains(letter) && !settled.contains(&self.text[at])
            });
            let window = &mut self.text[start..start + needle.len()];
            if inserted_count < times && fits && window != needle {
                window.copy_from_slice(needle);
                inserted_count += 1;
            }
        }
    }

    /// Breaks up to `times` occurrences of `needle`, with letters that are not `settled`.
    pub fn remove_occurrences(
        &mut self,
        needle: &[u8],
        times: usize,
        settled: &[u8],
        rng: &mut Rng,
    ) {
        let mut offsets: Vec<_> = memchr::memmem::find_iter(&self.text, needle).collect();
        rng.shuffle(&mut offsets);
        for start in offsets.into_iter().take(times) {
            let at = start + rng.below(needle.len());
            let letters = &self.get_class(at).letters;
            let is_other = |letter: &u8| *letter != self.text[at] && !settled.contains(letter);
            // A letter from elsewhere in the text preserves its style, such as a grid that is
            // mostly open.
            let neighbour = rng.pick(&self.text);
            let from = rng.below(letters.len());
            let mut options = std::iter::once(neighbour)
                .filter(|letter| letters.contains(letter))
                .chain(letters[from..].iter().chain(&letters[..from]).copied());
            if let Some(letter) = options.find(is_other) {
                self.text[at] = letter;
            }
        }
    }
}
