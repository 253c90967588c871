//! Places strings with equal polynomial hashes where a program will compare them.

use std::cmp::Reverse;

use num_bigint::BigInt;

use super::attack::Attack;
use super::blueprint::{Blueprint, get_capacity};
use super::collision::{self, PolynomialHash, TextPair};
use super::congruence::{is_probable_prime, list_moduli};
use crate::spec::model::{FieldId, Model, Role};
use crate::spec::mutate::Dictionary;
use crate::spec::pattern::Node;

const OVERFLOW_CURE: &str = "Hash modulo a large prime such as 2^61 - 1, with a random base.";
const MODULUS_CURE: &str = "Choose the base at random, and use a modulus of about 2^61.";

const MAX_PARAMETER_SETS: usize = 6;

#[derive(Clone, Copy)]
enum Layout {
    /// The two strings are the halves of one text.
    Concatenated,
    /// They are different texts.
    Separate,
}

#[derive(Clone)]
enum Source {
    ThueMorse,
    EvenBase,
    Parameters(Vec<PolynomialHash>),
}

pub fn list_attacks(model: &Model, dictionary: &Dictionary) -> Vec<Attack> {
    let parameters = list_parameter_sets(dictionary);
    let has_modulus = !list_moduli(dictionary).is_empty();
    let mut sources: Vec<_> = parameters.into_iter().map(Source::Parameters).collect();
    sources.insert(sources.len().min(1), Source::ThueMorse);
    sources.push(Source::EvenBase);
    let mut attacks = Vec::new();
    for source in sources {
        let (name, cure, min_length) = match source {
            Source::ThueMorse => ("Thue-Morse text", OVERFLOW_CURE, 1024),
            Source::EvenBase => ("texts that collide for an even hash base", OVERFLOW_CURE, 129),
            Source::Parameters(_) => ("texts that collide for the source's hash", MODULUS_CURE, 10),
        };
        let [fields, long_fields] = [1, 2].map(|factor| list_texts(model, factor * min_length));
        let has_several = fields.iter().map(|&id| get_capacity(model, id)).sum::<i128>() > 1;
        for (layout, fields) in [
            (Layout::Separate, if has_several { fields } else { Vec::new() }),
            (Layout::Concatenated, long_fields),
        ] {
            let source = source.clone();
            attacks.extend((!fields.is_empty()).then(|| {
                Attack::new(name, cure, move |it| fill_texts(it, &fields, layout, &source))
            }));
        }
    }
    if let Some(&field) = list_texts(model, 20_000).first().filter(|_| has_modulus) {
        let name = "random text with enough substrings for a hash collision";
        let attack = Attack::new(name, MODULUS_CURE, move |it| fill_random_windows(it, field));
        attacks.insert(attacks.len().min(3), attack);
    }
    attacks
}

/// The text fields that can hold `min_length` letters, with a choice of at least two.
fn list_texts(model: &Model, min_length: i128) -> Vec<FieldId> {
    let fields = (0..model.fields.len()).filter(|&id| model.fields[id].hull.high >= min_length);
    fields.filter(|&id| get_alphabet(model, id).is_some()).collect()
}

/// The letters of the last repeated class in the pattern of `field`.
fn get_alphabet(model: &Model, field: FieldId) -> Option<&[u8]> {
    let class = match &model.fields[field].pattern()?.root {
        Node::Sequence(parts) => parts.last()?.run(),
        node => node.run(),
    };
    Some(class?.letters.trim_ascii_start()).filter(|letters| letters.len() > 1)
}

/// Plausible single and double hashes. A collision for a double hash also defeats each half.
fn list_parameter_sets(dictionary: &Dictionary) -> Vec<Vec<PolynomialHash>> {
    let moduli = list_moduli(dictionary);
    let is_base = |it: &&BigInt| **it > BigInt::from(2) && it.bits() <= 64;
    let constants = dictionary.constants();
    let mut bases: Vec<_> = constants.values.iter().filter(is_base).collect();
    // A base multiplies a variable. It is usually a prime above the alphabet's size.
    bases.sort_by_cached_key(|&base| {
        let is_modulus = moduli.iter().take(2).any(|it| it == base && it.bits() >= 29);
        let is_factor = constants.factors.contains(base);
        Reverse((base.bits() >= 5, is_factor, !is_modulus, is_probable_prime(base), base.bit(0)))
    });
    let make_hash = |base: &BigInt, modulus: &BigInt| PolynomialHash {
        base: base.clone(),
        modulus: modulus.clone(),
    };
    let mut sets = Vec::new();
    if let ([first, second, ..], [base, others @ ..]) = (&moduli[..], &bases[..]) {
        let other = others.first().map(|other| [[base, other], [other, base]]);
        for [left, right] in other.into_iter().flatten().chain([[base, base]]) {
            sets.push(vec![make_hash(left, first), make_hash(right, second)]);
        }
    }
    let mut singles: Vec<_> = (moduli.iter().enumerate())
        .flat_map(|(i, modulus)| bases.iter().enumerate().map(move |(j, it)| (i + j, it, modulus)))
        .filter(|&(_, &base, modulus)| base != modulus)
        .collect();
    singles.sort_by_key(|single| single.0);
    let mut singles = singles.into_iter().map(|(_, base, modulus)| vec![make_hash(base, modulus)]);
    singles.next().into_iter().chain(sets).chain(singles).take(MAX_PARAMETER_SETS).collect()
}

fn fill_texts(
    blueprint: &mut Blueprint,
    fields: &[FieldId],
    layout: Layout,
    source: &Source,
) -> Option<()> {
    let model = blueprint.model;
    let alphabet = get_alphabet(model, fields[0])?;
    let pair: TextPair = match source {
        Source::ThueMorse => collision::make_thue_morse_pair(alphabet),
        Source::EvenBase => collision::make_even_base_pair(alphabet),
        Source::Parameters(hashes) => {
            let max_length = (blueprint.max_length as i128).min(model.fields[fields[0]].hull.high);
            collision::find_collision(hashes, alphabet, max_length as usize, &mut blueprint.rng)?
        }
    };
    blueprint.default_length = blueprint.max_length.min(2);
    match (layout, fields) {
        (Layout::Separate, &[field]) => blueprint.set_texts(field, &pair),
        (Layout::Separate, _) => (fields.iter().zip(pair.iter().cycle()))
            .try_for_each(|(&field, text)| blueprint.set_texts(field, std::slice::from_ref(text))),
        (Layout::Concatenated, _) => {
            blueprint.default_length = blueprint.max_length.min(4);
            blueprint.set_texts(fields[0], &[pair.concat()])?;
            for &field in &fields[1..] {
                blueprint.set_texts(field, &pair[1..])?;
            }
            select_halves(blueprint, pair[0].len() as i128);
            Some(())
        }
    }
}

/// Sets window lengths to `half`, and fills queries with the usual ways to name both halves of a
/// text. Alternatives that also have other fields are taken for updates, and are not selected.
fn select_halves(blueprint: &mut Blueprint, half: i128) {
    let model = blueprint.model;
    for group in &model.groups {
        let mut fields = group.own_fields.clone();
        fields.retain(|&id| model.fields[id].role == Role::Value);
        let is_index = |id: &FieldId| model.fields[*id].target.is_some();
        let is_scalar = |id: &FieldId| get_capacity(model, *id) == 1;
        if !fields.iter().all(is_scalar) && !fields.iter().all(is_index) {
            continue;
        }
        fields.retain(|&id| {
            model.fields[id].pattern().is_none() && model.fields[id].hull.high >= half
        });
        let is_zero_based = fields.first().is_some_and(|&id| model.fields[id].hull.low == 0);
        let first = i128::from(!is_zero_based);
        let [end, second, last] = [first + half - 1, first + half, first + 2 * half - 1];
        let rows: [&[i128]; 4] = match fields.len() {
            1 => [&[half], &[second], &[first], &[end]],
            2 => [&[first, end], &[second, last], &[first, last], &[first, second]],
            3 => [
                &[first, second, half],
                &[half, first, second],
                &[first, end, second],
                &[first, half, second],
            ],
            _ => [
                &[first, end, second, last],
                &[first, second, end, last],
                &[first, half, second, 2 * half],
                &[first, half, second, half],
            ],
        };
        for (column, &id) in fields.iter().enumerate().take(4) {
            blueprint.set_numbers(id, rows.map(|row| row[column]));
        }
    }
}

/// About `sqrt(modulus)` different substrings collide for any base.
fn fill_random_windows(blueprint: &mut Blueprint, field: FieldId) -> Option<()> {
    const WINDOW_LENGTH: i128 = 50;
    let model = blueprint.model;
    let length = model.fields[field].hull.high.min(blueprint.max_length as i128);
    // The assembler replaces NUL with random letters.
    blueprint.set_texts(field, &[vec![0; length as usize]]).filter(|()| length >= 20_000)?;
    for id in model.list_number_fields().filter(|&id| get_capacity(model, id) == 1) {
        if model.fields[id].role == Role::Value {
            blueprint.set_numbers(id, [WINDOW_LENGTH]);
        }
    }
    Some(())
}
