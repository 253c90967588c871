//! Generates inputs that contain dictionary entries.

use super::dictionary::Dictionary;
use super::letters::derive_word;
use super::random::{pick_any, pick_length, pick_span};
use super::resize::{MAX_CONSTANT_LENGTH, limit_lengths, resize_axis};
use super::template::Template;
use crate::spec::arithmetic::{add, multiply, unit};
use crate::spec::generate::Rng;
use crate::spec::interval::Interval;
use crate::spec::model::{FieldId, Role};
use crate::spec::{Input, Scale, Spec};

/// Returns `None`, and changes nothing, if no entry suits the input.
type Strategy = fn(&mut Template, &Dictionary, &mut Rng) -> Option<()>;

const STRATEGIES: [(usize, Strategy); 4] =
    [(2, insert_length), (5, insert_values), (3, insert_relation), (8, insert_words)];

impl Spec {
    /// A new random input with entries of `dictionary` as values, as lengths, as the letters and
    /// fragments of texts, or as the sum, product or difference of values. An entry may exceed
    /// `scale`, a length by up to a few thousand.
    ///
    /// Returns `None` if no entry suits the spec.
    pub fn generate_with_dictionary(
        &self,
        seed: u64,
        scale: Scale,
        dictionary: &Dictionary,
    ) -> Option<Input> {
        let rng = &mut Rng::new(seed);
        (0..4).filter(|_| !dictionary.is_empty()).find_map(|_| {
            let mut template = Template::new(self, &self.generate(rng.bits(), scale).ok()?);
            for _ in 0..rng.pick(&[1, 1, 2, 3]) {
                (0..8).find_map(|_| rng.weighted(&STRATEGIES)(&mut template, dictionary, rng))?;
                template.data = template.assemble(rng)?;
            }
            self.read(&self.write(&template.data)).ok()
        })
    }
}

/// An entry in `range`, for a field with `decimal_unit` as its representation of 1.
fn pick_entry(
    dictionary: &Dictionary,
    range: Interval,
    decimal_unit: i128,
    rng: &mut Rng,
) -> Option<i128> {
    let entries = dictionary.numbers().iter().map(|&entry| multiply(entry, decimal_unit));
    let entries: Vec<_> = entries.filter(|&entry| range.contains(entry)).collect();
    // Random generation already covers small values, so the larger of two entries is preferred.
    let (first, second) = (pick_any(rng, &entries)?, pick_any(rng, &entries)?);
    Some(if second.abs() > first.abs() { second } else { first })
}

fn insert_length(template: &mut Template, dictionary: &Dictionary, rng: &mut Rng) -> Option<()> {
    let axis = pick_any(rng, &template.list_axes())?;
    let field = Some(&template.model.fields[axis.field]).filter(|it| it.role != Role::Exponent)?;
    // Nested sizes multiply, so a second long axis is not added.
    let is_small = template.data.columns.iter().all(|it| it.len().max(it.letters.len()) < 1000);
    let range = Interval::new(field.hull.low.max(0), field.hull.high.min(MAX_CONSTANT_LENGTH));
    let length = pick_entry(dictionary, range, 1, rng).filter(|_| is_small)? as usize;
    let is_graph = template.model.groups.iter().any(|group| group.graph.is_some());
    let limit = if is_graph { length } else { limit_lengths(template, &[(axis, length)])[0].1 };
    resize_axis(template, axis, length.min(limit), rng)
}

/// Writes a few entries over one, some or all values of a field.
fn insert_values(template: &mut Template, dictionary: &Dictionary, rng: &mut Rng) -> Option<()> {
    let id = pick_any(rng, &template.list_value_fields())?;
    let field = &template.model.fields[id];
    let entries =
        (0..=rng.below(3)).map(|_| pick_entry(dictionary, field.hull, unit(field.places()), rng));
    let entries: Vec<_> = entries.collect::<Option<_>>()?;
    let numbers = &mut template.data.columns[id].numbers;
    let mut indices: Vec<_> = (0..numbers.len()).collect();
    rng.shuffle(&mut indices);
    indices.truncate(if rng.one_in(4) { numbers.len() } else { pick_length(rng, numbers.len())? });
    let uses_multiples = rng.one_in(6);
    for index in indices {
        let factor = if uses_multiples { 1 + rng.below(4) as i128 } else { 1 };
        numbers.set(index, multiply(rng.pick(&entries), factor));
    }
    Some(())
}

/// Makes an entry the sum, a weighted sum, the difference or the product of several values.
fn insert_relation(template: &mut Template, dictionary: &Dictionary, rng: &mut Rng) -> Option<()> {
    let (model, mut fields) = (template.model, template.list_value_fields());
    fields.retain(|&id| model.fields[id].target.is_none() && model.fields[id].places() == 0);
    let first = pick_any(rng, &fields)?;
    let (group, hull) = (model.fields[first].group, model.fields[first].hull);
    let runs = &template.data.runs[group];
    let row = rng.below(runs.total());
    fields.retain(|&id| model.fields[id].group == group);
    let rows = runs.iterations(runs.owner(row));
    // The operands are the fields of one row, or a span of one column.
    let mut operands: Vec<(FieldId, usize)> = match rng.below(3) {
        _ if fields.len() > 1 && (rows.len() == 1 || rng.one_in(2)) => {
            fields.iter().map(|&field| (field, row)).collect()
        }
        0 => pick_span(rng, rows, usize::MAX)?.map(|row| (first, row)).collect(),
        _ => rows.map(|row| (first, row)).collect(),
    };
    rng.shuffle(&mut operands);
    let (columns, relation) = (&mut template.data.columns, rng.below(6));
    let values = if let ([_, _, ..], 0 | 1) = (&operands[..], relation) {
        let is_product = relation == 0;
        let limit = if is_product { multiply(hull.high, hull.high) } else { hull.width() };
        let entry = pick_entry(dictionary, Interval::new(1, limit), 1, rng)?;
        let other = columns[operands[0].0].numbers.get(operands[0].1);
        let divisor = (1..=entry.isqrt().min(1000)).rfind(|it| entry % it == 0 && rng.one_in(2));
        let divisor = divisor.unwrap_or(entry.isqrt());
        if is_product { vec![divisor, entry / divisor] } else { vec![other, add(other, entry)] }
    } else {
        let count = operands.len() as i128;
        let range = Interval::new(multiply(hull.low, count), multiply(hull.high, count));
        let mut remainder = pick_entry(dictionary, range, 1, rng)?;
        let keeps_values = relation < 5;
        let solve_operand = |(&(field, index), later_count): (&(FieldId, usize), i128)| {
            let weight =
                if relation == 2 && later_count > 0 { 1 + rng.below(3) as i128 } else { 1 };
            let [low, high] =
                [hull.high, hull.low].map(|it| add(remainder, -multiply(it, later_count)) / weight);
            let even_share = remainder / (later_count + 1);
            let value = if keeps_values { columns[field].numbers.get(index) } else { even_share };
            let value = model.fields[field].hull.clamp(Interval::new(low, high).clamp(value));
            remainder = add(remainder, -value * weight);
            value
        };
        operands.iter().zip((0..count).rev()).map(solve_operand).collect()
    };
    for ((field, index), value) in operands.into_iter().zip(values) {
        columns[field].numbers.set(index, value);
    }
    Some(())
}

/// Rebuilds the texts from the letters of a few words, or from variants of those words.
fn insert_words(template: &mut Template, dictionary: &Dictionary, rng: &mut Rng) -> Option<()> {
    let (model, fields) = (template.model, template.list_text_fields());
    let selected = pick_any(rng, &fields)?;
    let words = dictionary.list_words(&model.fields[selected].pattern()?.letters);
    let word_count = rng.pick(&[1, 1, 1, 2, 3, 6]);
    let words = (0..word_count).map(|_| words.get(rng.below(words.len())).map(Vec::as_slice));
    let words: Vec<_> = words.collect::<Option<_>>()?;
    let (letters, mode) = (words.concat(), rng.below(4));
    for id in fields {
        let field = &model.fields[id];
        if id != selected && (rng.one_in(3) || !field.pattern()?.letters.contains_all(&letters)) {
            continue;
        }
        template.edit_texts(id, 0..usize::MAX, |text| {
            let (length, min_piece_count) = (text.len(), 1 + rng.below(3));
            if mode == 0 {
                return text.fill_with(|| rng.pick(&letters));
            }
            text.clear();
            for piece_count in 0.. {
                if piece_count >= min_piece_count && (mode == 1 || text.len() >= length) {
                    break;
                }
                text.extend(derive_word(rng.pick(&words), rng));
            }
        });
        // A text of length `n` keeps its fragments only if `n` follows it.
        let column = &template.data.columns[id];
        let link = field.low.link().filter(|it| field.low == field.high && it.slope == 1);
        if let Some(link) = link.filter(|it| template.data.columns[it.field].len() == column.len())
        {
            let lengths = (0..column.len()).map(|it| column.text(it).len() as i128 - link.offset);
            let lengths = lengths.collect();
            template.data.columns[link.field].numbers.overwrite(0, lengths);
        }
    }
    Some(())
}
