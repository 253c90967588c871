//! Different numbers that are congruent modulo a constant of the source.

use std::cmp::Reverse;

use num_bigint::BigInt;

use super::attack::Attack;
use super::blueprint::Blueprint;
use crate::spec::model::{FieldId, Model};
use crate::spec::mutate::Dictionary;

const NAME: &str = "numbers that are congruent modulo a constant of the source";
const CURE: &str = "Compare exact values, or residues modulo a prime that is chosen at random.";

/// A smaller constant is usually an array's size or a hash's base.
const MIN_MODULUS_BITS: u64 = 20;
const MAX_MODULI: usize = 4;

/// The values of each field. A reference can answer so few quickly.
const VALUE_COUNT: usize = 4;

pub fn is_probable_prime(number: &BigInt) -> bool {
    let (one, exponent) = (BigInt::from(1), number - 1);
    let is_fermat_base = |base: i32| BigInt::from(base).modpow(&exponent, number) == one;
    *number > BigInt::from(3) && is_fermat_base(2) && is_fermat_base(3)
}

/// The large constants on the right of `%`, and then large primes that are not used as factors.
pub fn list_moduli(dictionary: &Dictionary) -> Vec<BigInt> {
    let constants = dictionary.constants();
    let is_modulus = |value: &&BigInt| {
        let is_unused_prime = || !constants.factors.contains(value) && is_probable_prime(value);
        let is_large = value.bits() >= MIN_MODULUS_BITS && **value > BigInt::ZERO;
        is_large && (constants.divisors.contains(value) || is_unused_prime())
    };
    let mut moduli: Vec<_> = constants.values.iter().filter(is_modulus).cloned().collect();
    moduli.sort_by_key(|modulus| Reverse((constants.divisors.contains(modulus), modulus.bits())));
    moduli.truncate(MAX_MODULI);
    moduli
}

pub fn list_attacks(model: &Model, dictionary: &Dictionary) -> Vec<Attack> {
    let candidates = list_moduli(dictionary);
    let product: BigInt = candidates.iter().product();
    // A common multiple covers every modulus, and 64-bit wraparound, at once.
    let mut moduli = vec![&product << 64_u32];
    if list_fields(model, &moduli[0]).is_empty() {
        let has_room = candidates.len() > 1 && !list_fields(model, &product).is_empty();
        moduli = if has_room { vec![product] } else { candidates };
    }
    let variants =
        [0, 1].into_iter().flat_map(|it| moduli.iter().map(move |modulus| (it, modulus)));
    let attacks = variants.filter_map(|(residue, modulus)| {
        let (fields, modulus) = (list_fields(model, modulus), modulus.clone());
        (!fields.is_empty()).then(|| {
            Attack::new(NAME, CURE, move |it| fill_congruent(it, &fields, &modulus, residue))
        })
    });
    attacks.collect()
}

/// The integer fields and the digit texts that can hold `modulus`.
fn list_fields(model: &Model, modulus: &BigInt) -> Vec<FieldId> {
    let digit_count = modulus.to_string().len() as i128;
    let has_room = |&id: &FieldId| match (&model.fields[id], model.fields[id].pattern()) {
        (field, Some(pattern)) => {
            let is_numeric = !pattern.letters.letters.iter().any(u8::is_ascii_alphabetic);
            is_numeric
                && pattern.letters.contains_all(b"0123456789")
                && field.hull.high > digit_count
        }
        (field, None) => {
            model.plain_fields().any(|it| it == id)
                && field.places() == 0
                && BigInt::from(field.hull.high) >= *modulus
        }
    };
    (0..model.fields.len()).filter(has_room).collect()
}

fn fill_congruent(
    blueprint: &mut Blueprint,
    fields: &[FieldId],
    modulus: &BigInt,
    residue: i128,
) -> Option<()> {
    blueprint.default_length = blueprint.max_length.min(VALUE_COUNT);
    for (ordinal, &id) in fields.iter().enumerate() {
        let field = &blueprint.model.fields[id];
        let factors = (0..VALUE_COUNT).map(|index| 1 + ordinal + index * fields.len());
        if field.pattern().is_some() {
            let texts = factors.map(|it| (modulus * it + residue).to_string().into_bytes());
            blueprint.set_texts(id, &texts.collect::<Vec<_>>())?;
            continue;
        }
        let modulus = i128::try_from(modulus).ok()?;
        let first = field.hull.low.max(0) + (residue - field.hull.low.max(0)).rem_euclid(modulus);
        let count = (field.hull.high - first).div_euclid(modulus).max(0) + 1;
        blueprint.set_numbers(id, factors.map(|it| first + it as i128 % count * modulus));
    }
    Some(())
}
