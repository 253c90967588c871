//! Edits that lower numbers and letters, and delete nothing.

use std::ops::Range;

use super::sample::sample;
use crate::spec::arithmetic::{add, multiply};
use crate::spec::data::Data;
use crate::spec::edit::buffer::EditBuffer;
use crate::spec::generate::Rng;
use crate::spec::input::get_letter_rank;
use crate::spec::interval::Interval;
use crate::spec::model::{Field, FieldId, Model, Role};

#[derive(Debug)]
pub enum Change {
    /// Every value of one field, or of all the plain ones.
    Column(Option<FieldId>, Step),
    /// Those values become their ranks, which keeps their order, their ties and their signs.
    Ranks(Option<FieldId>),
    Sort(FieldId),
    /// Every value that equals this one.
    Equal(i128, Step),
    One(FieldId, usize, Step),
    /// One letter for another, in every text.
    Letter {
        from: u8,
        to: u8,
    },
    Letters(FieldId, Range<usize>, u8),
}

/// A step toward a field's simplest value, which is the one nearest to 0.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// To at most this distance from it.
    To(i128),
    By(i128),
    Divide(i128),
    Positive,
}

impl Step {
    fn apply(self, field: &Field, value: i128) -> i128 {
        let simplest = field.hull.clamp(0);
        let (sign, distance) = ((value - simplest).signum(), (value - simplest).abs());
        let distance = match self {
            Self::To(near) => distance.min(near),
            Self::By(amount) if amount <= distance => distance - amount,
            Self::By(_) => distance,
            Self::Divide(divisor) => return field.hull.clamp(value / divisor),
            Self::Positive => return field.hull.clamp(value.abs()),
        };
        simplest + sign * distance
    }

    /// The smallest values, and then a binary search. After a success the pass resumes at the same
    /// index, so the list must not depend on the value.
    fn all(largest: i128) -> impl Iterator<Item = Self> {
        let bits = (0..i128::BITS - largest.leading_zeros()).rev();
        let small = [Self::To(0), Self::Positive, Self::To(1), Self::To(2), Self::To(3)];
        small.into_iter().chain(bits.map(|bit| Self::By(1 << bit)))
    }
}

fn get_max_magnitude(model: &Model) -> i128 {
    model.plain_fields().map(|id| model.fields[id].hull.abs().high).max().unwrap_or(0)
}

pub fn list_column_changes(model: &Model, data: &Data) -> Vec<Change> {
    let lists = model
        .list_number_fields()
        .filter(|&id| model.fields[id].role == Role::Value && data.columns[id].len() > 1);
    let mut changes = Vec::new();
    for scope in [None].into_iter().chain(lists.map(Some)) {
        changes.extend([Change::Column(scope, Step::To(0)), Change::Ranks(scope)]);
        let divisors = [1_000_000, 1000, 10, 3, 2].map(Step::Divide);
        let steps = [Step::To(1), Step::Positive].into_iter().chain(divisors);
        changes.extend(steps.map(|step| Change::Column(scope, step)));
        changes.extend(scope.map(Change::Sort));
    }
    // Moving everything by the same amount keeps differences, as between the ends of a range.
    if data.columns.iter().all(|column| column.len() <= 100) {
        changes.extend(Step::all(get_max_magnitude(model)).map(|step| Change::Column(None, step)));
    }
    changes
}

pub fn list_equal_value_changes(model: &Model, data: &Data) -> Vec<Change> {
    let fields = model.list_number_fields().filter(|&id| model.fields[id].role == Role::Value);
    let values: Vec<_> = fields.flat_map(|id| data.columns[id].numbers.iter()).collect();
    let is_first_duplicate = |&(at, value): &(usize, &i128)| {
        !values[..at].contains(value) && values[at + 1..].contains(value)
    };
    let duplicates = values.iter().enumerate().filter(is_first_duplicate);
    let steps = || Step::all(get_max_magnitude(model).max(8));
    duplicates.flat_map(|(_, &value)| steps().map(move |step| Change::Equal(value, step))).collect()
}

pub fn list_single_value_changes(model: &Model, data: &Data) -> Vec<Change> {
    let mut changes = Vec::new();
    for id in model.list_number_fields() {
        for index in 0..data.columns[id].len() {
            let steps = Step::all(model.fields[id].hull.width());
            changes.extend(steps.map(|step| Change::One(id, index, step)));
        }
    }
    changes
}

pub fn list_letter_changes(model: &Model, data: &Data, budget: usize) -> Vec<Change> {
    let mut changes = Vec::new();
    for (id, field) in model.fields.iter().enumerate() {
        let Some(pattern) = field.pattern() else { continue };
        let mut alphabet = pattern.letters.letters.clone();
        alphabet.sort_by_key(|&letter| get_letter_rank(letter));
        let unused = alphabet.iter().find(|letter| !data.columns[id].letters.contains(letter));
        let simplest = &alphabet[..alphabet.len().min(3)];
        let length = data.columns[id].letters.len();
        changes.extend(simplest.iter().take(2).map(|&to| Change::Letters(id, 0..length, to)));
        for &from in &alphabet {
            changes.extend(simplest.iter().chain(unused).map(|&to| Change::Letter { from, to }));
        }
        for at in sample((0..length).collect(), budget) {
            changes.extend(simplest.iter().take(2).map(|&to| Change::Letters(id, at..at + 1, to)));
        }
    }
    changes
}

impl Change {
    /// Whether it lowers nothing. Most steps do not, and this avoids their repair.
    pub fn is_no_op(&self, model: &Model, data: &Data) -> bool {
        let keeps = |step: &Step, id: FieldId, value| step.apply(&model.fields[id], value) == value;
        match self {
            Self::One(id, index, step) => keeps(step, *id, data.columns[*id].numbers.get(*index)),
            Self::Equal(value, step) => {
                model.list_number_fields().all(|id| keeps(step, id, *value))
            }
            Self::Column(scope, step) => list_fields(model, *scope)
                .all(|id| data.columns[id].numbers.iter().all(|value| keeps(step, id, value))),
            Self::Letter { from, to } => {
                get_letter_rank(*from) <= get_letter_rank(*to)
                    || !data.columns.iter().any(|column| column.letters.contains(from))
            }
            Self::Letters(id, range, to) => data.columns[*id].letters[range.clone()]
                .iter()
                .all(|&it| get_letter_rank(it) <= get_letter_rank(*to)),
            Self::Ranks(_) | Self::Sort(_) => false,
        }
    }
}

fn list_fields(model: &Model, scope: Option<FieldId>) -> impl Iterator<Item = FieldId> {
    model.plain_fields().filter(move |_| scope.is_none()).chain(scope)
}

impl EditBuffer<'_> {
    pub fn change(&mut self, change: &Change) {
        let (model, columns) = (self.model, &mut self.data.columns);
        match *change {
            Change::Column(scope, step) => {
                for id in list_fields(model, scope) {
                    columns[id].numbers.update_all(|value| step.apply(&model.fields[id], value));
                }
            }
            Change::Ranks(scope) => self.rank(&list_fields(model, scope).collect::<Vec<_>>()),
            Change::Sort(id) => {
                let length = columns[id].len();
                columns[id].numbers.sort(0..length);
            }
            Change::Equal(value, step) => {
                for id in
                    model.list_number_fields().filter(|&id| model.fields[id].role == Role::Value)
                {
                    let lower = step.apply(&model.fields[id], value);
                    columns[id].numbers.update_all(|it| if it == value { lower } else { it });
                }
            }
            Change::One(id, index, step) => {
                columns[id]
                    .numbers
                    .update(index..index + 1, |it| step.apply(&model.fields[id], it));
            }
            // The letters are swapped, so that letters which differed still do.
            Change::Letter { from, to } => {
                for letter in columns.iter_mut().flat_map(|column| &mut column.letters) {
                    *letter = if *letter == from {
                        to
                    } else if *letter == to {
                        from
                    } else {
                        *letter
                    };
                }
            }
            Change::Letters(id, ref range, to) => columns[id].letters[range.clone()].fill(to),
        }
    }

    fn rank(&mut self, fields: &[FieldId]) {
        let columns = &mut self.data.columns;
        let mut values: Vec<_> = fields.iter().flat_map(|&id| columns[id].numbers.iter()).collect();
        values.push(0);
        values.sort_unstable();
        values.dedup();
        let rank = |value: i128| values.partition_point(|&other| other < value) as i128;
        for &id in fields {
            let offset = (self.model.fields[id].hull.low - 1).max(0);
            columns[id].numbers.update_all(|value| rank(value) - rank(0) + offset);
        }
    }

    /// Changes one value or letter at random, up or down.
    pub fn perturb_value(&mut self, rng: &mut Rng) {
        let (model, columns) = (self.model, &mut self.data.columns);
        let offsets = model.fields.iter().enumerate().flat_map(|(id, field)| {
            let count = match field.pattern() {
                Some(_) => columns[id].letters.len(),
                None if field.role == Role::Value => columns[id].len(),
                None => 0,
            };
            (0..count).map(move |index| (id, index))
        });
        let offsets: Vec<_> = offsets.collect();
        if offsets.is_empty() {
            return;
        }
        let (id, index) = rng.pick(&offsets);
        if let Some(pattern) = model.fields[id].pattern() {
            let alphabet = &pattern.letters.letters;
            columns[id].letters[index] = rng.pick(&alphabet[..alphabet.len().min(4)]);
            return;
        }
        let (other, other_index) = rng.pick(&offsets);
        let other = if model.fields[other].pattern().is_some() {
            1
        } else {
            columns[other].numbers.get(other_index)
        };
        let value = columns[id].numbers.get(index);
        let hull = model.fields[id].hull;
        let reach = add(multiply(value.abs().max(other.abs()), 2), 3);
        let perturbed = match rng.below(8) {
            0 => value + 1,
            1 => value - 1,
            2 => other,
            3 => value + other,
            4 => multiply(value, rng.pick(&[2, -1, other])),
            _ => rng.within(hull.toward(Interval::new(-reach, reach))),
        };
        columns[id].numbers.set(index, hull.clamp(perturbed));
    }
}
