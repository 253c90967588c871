//! Mutators of numbers. Assembly clamps each result to its bounds.

use super::assemble::UNSET;
use super::context::Context;
use super::random::{pick_any, pick_span};
use crate::spec::arithmetic::{add, multiply, unit};
use crate::spec::interval::Interval;
use crate::spec::model::FieldId;

/// Replaces one number with the result of `update` for its field and its value.
fn update_number(
    context: &mut Context,
    update: impl FnOnce(&mut Context, FieldId, i128) -> Option<i128>,
) -> Option<()> {
    let (field, index) = context.pick_number()?;
    let value = update(context, field, context.get_number((field, index)))?;
    context.template.set_number(field, index, value);
    Some(())
}

pub fn set_neighbor(context: &mut Context) -> Option<()> {
    update_number(context, |context, _, value| {
        let distance = context.rng.pick(&[1, 1, 1, 1, 2, 2, 3, 5, 10]);
        Some(value + context.rng.pick(&[-distance, distance]))
    })
}

pub fn scale_number(context: &mut Context) -> Option<()> {
    update_number(context, |context, _, value| {
        let bit = 1 << context.rng.below(value.unsigned_abs().bit_width() as usize + 1);
        Some(context.rng.pick(&[-value, value / 2, value * 2, value / 10, value * 10, value ^ bit]))
    })
}

pub fn set_bound(context: &mut Context) -> Option<()> {
    update_number(context, |context, field, _| {
        let Interval { low, high } = context.template.model.fields[field].hull;
        Some(context.rng.pick(&[low, low, low + 1, 0, high - 1, high, high]))
    })
}

pub fn set_random(context: &mut Context) -> Option<()> {
    update_number(context, |_, _, _| Some(UNSET))
}

pub fn copy_number(context: &mut Context) -> Option<()> {
    update_number(context, |context, _, _| {
        let source = context.pick_number()?;
        Some(context.get_number(source) + context.rng.pick(&[0, 0, 0, 0, -1, 1]))
    })
}

pub fn combine_numbers(context: &mut Context) -> Option<()> {
    update_number(context, |context, _, _| {
        let [left, right] = [context.pick_number()?, context.pick_number()?];
        let [left, right] = [left, right].map(|source| context.get_number(source));
        Some(context.rng.pick(&[left + right, left - right, multiply(left, right), left ^ right]))
    })
}

pub fn set_dictionary_number(context: &mut Context) -> Option<()> {
    update_number(context, |context, field, _| {
        let field = &context.template.model.fields[field];
        let entries = context.options.dictionary.numbers().iter();
        let entries = entries.map(|&entry| multiply(entry, unit(field.places())));
        pick_any(context.rng, &entries.filter(|&it| field.hull.contains(it)).collect::<Vec<_>>())
    })
}

/// Fills a span of one column with a constant or an arithmetic progression, or shifts it.
pub fn rewrite_span(context: &mut Context) -> Option<()> {
    let (field, index) = context.pick_number()?;
    let (rng, numbers) = (&mut *context.rng, &mut context.template.data.columns[field].numbers);
    let span = pick_span(rng, 0..numbers.len(), usize::MAX)?;
    let (start, step) = (numbers.get(index), rng.pick(&[0, 0, -1, 1, -2, 2]));
    match step != 0 && rng.one_in(2) {
        true => numbers.update(span, |value| add(value, step)),
        false => span.zip(0..).for_each(|(at, offset)| numbers.set(at, start + offset * step)),
    }
    Some(())
}

/// Changes every occurrence of one value, which preserves the equalities between numbers.
pub fn replace_equal_numbers(context: &mut Context) -> Option<()> {
    let [source, other] = [context.pick_number()?, context.pick_number()?];
    let [from, other] = [source, other].map(|number| context.get_number(number));
    let to = context.rng.pick(&[from - 1, from + 1, other]);
    let fields = &context.template.model.fields;
    for field in context.template.list_value_fields() {
        if fields[field].target == fields[source.0].target {
            let numbers = &mut context.template.data.columns[field].numbers;
            numbers.update_all(|value| if value == from { to } else { value });
        }
    }
    Some(())
}

pub fn swap_numbers(context: &mut Context) -> Option<()> {
    let [left, right] = [context.pick_number()?, context.pick_number()?];
    let values = [right, left].map(|number| context.get_number(number));
    for ((field, index), value) in [left, right].into_iter().zip(values) {
        context.template.data.columns[field].numbers.set(index, value);
    }
    Some(())
}
