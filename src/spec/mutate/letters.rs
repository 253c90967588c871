//! Mutators of texts.

use super::context::Context;
use super::random::{pick_any, pick_span};
use super::template::{BLANK, list_linked_texts};
use crate::spec::generate::Rng;
use crate::spec::model::FieldId;

/// Applies `edit` to one non-empty text.
fn edit_text(
    context: &mut Context,
    (field, index): (FieldId, usize),
    edit: impl Fn(&mut [u8], &mut Rng),
) -> Option<()> {
    context.template.data.columns[field].text(index).first()?;
    context.template.edit_texts(field, index..index + 1, |text| edit(text, context.rng));
    Some(())
}

/// Writes `word` over the letters of `text` from `start`, as far as `text` extends.
fn overwrite_letters(text: &mut [u8], start: usize, word: &[u8]) {
    text.iter_mut().skip(start).zip(word).for_each(|(letter, &new)| *letter = new);
}

/// The new letter is random, adjacent in the alphabet, or one that the field already has.
pub fn set_letter(context: &mut Context) -> Option<()> {
    let (field, index) = context.pick_text()?;
    let alphabet = &context.template.model.fields[field].pattern()?.letters.letters;
    let existing = pick_any(context.rng, &context.template.data.columns[field].letters)?;
    edit_text(context, (field, index), |text, rng| {
        let index = rng.below(text.len());
        let rank = alphabet.partition_point(|&letter| letter < text[index]);
        let neighbor = alphabet[(rank + rng.pick(&[1, alphabet.len() - 1])) % alphabet.len()];
        let random = rng.pick(alphabet);
        text[index] = rng.pick(&[existing, existing, neighbor, random]);
    })
}

pub fn permute_letters(context: &mut Context) -> Option<()> {
    let target = context.pick_text()?;
    edit_text(context, target, |text, rng| {
        let [left, right] = [rng.below(text.len()), rng.below(text.len())];
        let span = left.min(right)..=left.max(right);
        match rng.below(5) {
            0 => text.swap(left, left.saturating_sub(1)),
            1 => text[span].reverse(),
            2 => text[span].rotate_left(1),
            _ => text.swap(left, right),
        }
    })
}

/// Overwrites part of a text with a span of any text of the input or of the donor.
pub fn copy_letters(context: &mut Context) -> Option<()> {
    let [target, (field, _)] = [context.pick_text()?, context.pick_text()?];
    let donor = context.options.donor.filter(|_| context.rng.one_in(2));
    let letters = &donor.map_or(&context.template.data, |it| it.data()).columns[field].letters;
    let word = letters[pick_span(context.rng, 0..letters.len(), usize::MAX)?].to_vec();
    edit_text(context, target, |text, rng| overwrite_letters(text, rng.below(text.len()), &word))
}

/// Replaces a whole text with another text of the input, or with a dictionary word.
pub fn replace_text(context: &mut Context) -> Option<()> {
    let [(field, index), source] = [context.pick_text()?, context.pick_text()?];
    let word = pick_word(context, field).filter(|_| context.rng.one_in(2));
    let word =
        word.unwrap_or_else(|| context.template.data.columns[source.0].text(source.1).to_vec());
    context.template.edit_texts(field, index..index + 1, |text| text.clone_from(&word));
    Some(())
}

pub fn overwrite_word(context: &mut Context) -> Option<()> {
    let target = context.pick_text()?;
    let word = pick_word(context, target.0)?;
    edit_text(context, target, |text, rng| {
        overwrite_letters(text, rng.below(text.len().saturating_sub(word.len()) + 1), &word);
    })
}

pub fn insert_word(context: &mut Context) -> Option<()> {
    let model = context.template.model;
    let axis = context.pick_axis(|context, axis| {
        context.get_remaining_capacity(axis) > 0
            && list_linked_texts(model, axis.field).next().is_some()
    })?;
    let (field, _) =
        pick_any(context.rng, &list_linked_texts(model, axis.field).collect::<Vec<_>>())?;
    let mut word = pick_word(context, field)?;
    word.truncate(context.get_remaining_capacity(axis));
    let position = context.rng.below(axis.length + 1);
    let template = &mut context.template;
    template.insert_positions(axis, position, &vec![BLANK; word.len()]);
    let texts = template.data.under(model, axis.field, axis.index, model.fields[field].group);
    let texts = pick_span(context.rng, texts, 1)?;
    template.edit_texts(field, texts, |text| overwrite_letters(text, position, &word));
    Some(())
}

/// A dictionary word in the alphabet of `field`, or a variant of one.
fn pick_word(context: &mut Context, field: FieldId) -> Option<Vec<u8>> {
    let alphabet = &context.template.model.fields[field].pattern()?.letters;
    let words = context.options.dictionary.list_words(alphabet);
    let word = words.get(context.rng.below(words.len()))?;
    Some(derive_word(word, context.rng))
}

/// The non-empty `word` itself, a fragment, an overlap with itself, or a copy at edit distance 1.
pub fn derive_word(word: &[u8], rng: &mut Rng) -> Vec<u8> {
    let (index, mut variant) = (rng.below(word.len()), word.to_vec());
    match rng.below(12) {
        0 | 1 => variant.truncate(index + 1),
        2 => variant = word[index..].to_vec(),
        3 => variant = word[rng.below(index + 1)..=index].to_vec(),
        4 => variant = [&word[..index], word].concat(),
        5 => variant[index] = rng.pick(word),
        6 => variant.insert(index, rng.pick(word)),
        7 if word.len() > 1 => _ = variant.remove(index),
        8 => variant.swap(index, index.saturating_sub(1)),
        _ => {}
    }
    variant
}
