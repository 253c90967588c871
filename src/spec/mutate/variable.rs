//! Directed edits: set one number, or replace the operand of a comparison.

use super::assemble::Assembler;
use super::random::pick_any;
use super::resize::{MAX_CONSTANT_LENGTH, resize_axis};
use super::template::Template;
use crate::spec::edit::cut::Axis;
use crate::spec::generate::Rng;
use crate::spec::model::{FieldId, Role};
use crate::spec::{Input, Spec};

/// One number of an input that is not a size. A decimal is in units of its last digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    field: FieldId,
    index: usize,
    /// Its value in the input that it was listed from.
    pub value: i128,
    /// Its minimum, given the values before it.
    pub low: i128,
    /// Its maximum, given the values before it.
    pub high: i128,
    /// Whether it is an index into an array, a text or a graph.
    pub is_index: bool,
}

/// An occurrence of a comparison's operand in an input.
#[derive(Clone, Copy)]
enum Occurrence {
    Number(FieldId, usize),
    Letter(FieldId, usize),
    Length(Axis),
}

impl Spec {
    /// Every number of `input` that is not a size, ordered by field and then by index.
    pub fn list_variables(&self, input: &Input) -> Vec<Variable> {
        let (template, rng) = (Template::new(self, input), &mut Rng::new(0));
        let mut ranges = vec![Vec::new(); self.model.fields.len()];
        let mut assembler = Assembler::new(&self.model, input.data(), template.defaults, rng);
        assembler.retry_budget = None;
        assembler.ranges = Some(&mut ranges);
        assembler.assemble();
        let list_column = |field: FieldId| {
            let (declared, ranges) = (&self.model.fields[field], &ranges[field]);
            input.data().columns[field].numbers.iter().enumerate().map(move |(index, value)| {
                let range = ranges.get(index).unwrap_or(&declared.hull);
                let (low, high) = (range.low.min(value), range.high.max(value));
                Variable { field, index, value, low, high, is_index: declared.target.is_some() }
            })
        };
        template.list_value_fields().into_iter().flat_map(list_column).collect()
    }

    /// Sets `variable` to `value`, or to the nearest value that the spec allows. Later numbers move
    /// if their bounds require it, a `sorted` run is sorted again, and in a `distinct` array the
    /// element that equals `value` receives the previous value.
    ///
    /// Returns `None` if the result violates a rule, or if `input` has no such variable.
    pub fn set_variable(&self, input: &Input, variable: Variable, value: i128) -> Option<Input> {
        let Variable { field, index, .. } = variable;
        input.data().columns.get(field).filter(|column| index < column.len())?;
        let (mut template, rng) = (Template::new(self, input), &mut Rng::new(0));
        template.set_number(field, index, self.model.fields[field].hull.clamp(value));
        let mut assembler = Assembler::new(&self.model, &template.data, template.defaults, rng);
        assembler.retry_budget = None;
        self.read(&self.write(&assembler.assemble()?)).ok()
    }

    /// Replaces `from` with `to` where it occurs in `input` as a number, as the code of a letter or
    /// as a length of up to a few thousand. `seed` selects one occurrence, or all of them.
    ///
    /// Returns `None` if no occurrence can change.
    pub fn replace_operand(&self, input: &Input, from: i128, to: i128, seed: u64) -> Option<Input> {
        let (mut template, rng) = (Template::new(self, input), &mut Rng::new(seed));
        let mut occurrences = list_occurrences(&template, from, to);
        let selected = pick_any(rng, &occurrences)?;
        // Resizing moves values, so it is never combined with another replacement.
        occurrences.retain(|occurrence| !matches!(occurrence, Occurrence::Length(_)));
        let replaces_all = !matches!(selected, Occurrence::Length(_)) && rng.one_in(4);
        for occurrence in if replaces_all { occurrences } else { vec![selected] } {
            match occurrence {
                Occurrence::Number(field, index) => template.set_number(field, index, to),
                Occurrence::Letter(field, at) => {
                    template.data.columns[field].letters[at] = to as u8
                }
                Occurrence::Length(axis) => resize_axis(&mut template, axis, to as usize, rng)?,
            }
        }
        template.build_input(self, rng).filter(|result| result != input)
    }
}

/// The occurrences of `from` in fields that can hold `to`.
fn list_occurrences(template: &Template, from: i128, to: i128) -> Vec<Occurrence> {
    let (fields, columns) = (&template.model.fields, &template.data.columns);
    let mut occurrences = Vec::new();
    for id in template.list_value_fields().into_iter().filter(|&id| fields[id].hull.contains(to)) {
        let indices = (0..columns[id].len()).filter(|&it| columns[id].numbers.get(it) == from);
        occurrences.extend(indices.map(|index| Occurrence::Number(id, index)));
    }
    if let (Ok(from), Ok(to)) = (u8::try_from(from), u8::try_from(to)) {
        for id in template.list_text_fields() {
            if fields[id].pattern().is_some_and(|pattern| pattern.letters.contains(to)) {
                let indices = memchr::memchr_iter(from, &columns[id].letters);
                occurrences.extend(indices.map(|index| Occurrence::Letter(id, index)));
            }
        }
    }
    let is_resizable = |axis: &Axis| {
        let field = &fields[axis.field];
        let is_in_range = field.hull.contains(to) && (0..=MAX_CONSTANT_LENGTH).contains(&to);
        axis.length as i128 == from && is_in_range && field.role != Role::Exponent
    };
    occurrences
        .extend(template.list_axes().into_iter().filter(is_resizable).map(Occurrence::Length));
    occurrences
}
