//! Pairs of different strings that have the same polynomial hash.

use std::collections::HashMap;

use num_bigint::BigInt;

use crate::spec::generate::Rng;

/// Up to this modulus, the birthday attack needs under a million samples.
const MAX_BIRTHDAY_BITS: u64 = 36;

pub type TextPair = [Vec<u8>; 2];

#[derive(Clone, Debug)]
pub struct PolynomialHash {
    pub base: BigInt,
    pub modulus: BigInt,
}

/// The Thue-Morse word of length 1024 and its complement collide modulo 2^64 for every odd base.
pub fn make_thue_morse_pair(alphabet: &[u8]) -> TextPair {
    [0, 1].map(|parity| {
        (0..1024_u32).map(|index| alphabet[(index.count_ones() as usize + parity) % 2]).collect()
    })
}

/// With an even base, a letter 64 positions from either end has a weight of 0 modulo 2^64.
pub fn make_even_base_pair(alphabet: &[u8]) -> TextPair {
    let padding = [alphabet[0]; 64];
    [0, 1].map(|index| [&padding[..], &[alphabet[index]], &padding].concat())
}

/// Two palindromes of at most `max_length` that collide in all `hashes`, whose moduli are coprime.
/// Palindromes collide whichever end has the highest power of the base.
pub fn find_collision(
    hashes: &[PolynomialHash],
    alphabet: &[u8],
    max_length: usize,
    rng: &mut Rng,
) -> Option<TextPair> {
    let modulus: BigInt = hashes.iter().map(|hash| &hash.modulus).product();
    let halves = if modulus.bits() <= MAX_BIRTHDAY_BITS {
        let max_index = (4u64 << modulus.bits()) - 1;
        let half_length = max_index.checked_ilog(alphabet.len() as u64)? as usize + 1;
        if 2 * half_length > max_length {
            return None;
        }
        let weights = compute_weights(hashes, &modulus, half_length);
        run_birthday_attack(&weights, u128::try_from(&modulus).ok()?, alphabet, rng)?
    } else {
        // Each round of differencing removes about log2(length) bits from the weights.
        let first_exponent = (2 * modulus.bits()).isqrt().min(30) as u32 - 1;
        let half_lengths = (first_exponent..18).map(|exponent| 1 << exponent);
        half_lengths.take_while(|&length| 2 * length <= max_length).find_map(|half_length| {
            run_tree_attack(&compute_weights(hashes, &modulus, half_length), alphabet)
        })?
    };
    Some(halves.map(|half| half.iter().chain(half.iter().rev()).copied().collect()))
}

/// The weight of each letter in the first half of a palindrome, modulo the product of the moduli.
/// Empty if that product exceeds 128 bits.
fn compute_weights(hashes: &[PolynomialHash], product: &BigInt, half_length: usize) -> Vec<u128> {
    let mut weights = vec![BigInt::ZERO; half_length];
    for hash in hashes {
        let mut power = product / &hash.modulus;
        for index in (0..half_length).chain((0..half_length).rev()) {
            weights[index] = (&weights[index] + &power) % product;
            power = power * &hash.base % product;
        }
    }
    weights.iter().map(|it| u128::try_from(it).ok()).collect::<Option<_>>().unwrap_or_default()
}

fn run_birthday_attack(
    weights: &[u128],
    modulus: u128,
    alphabet: &[u8],
    rng: &mut Rng,
) -> Option<TextPair> {
    let make_text = |seed: u64| -> Vec<u8> {
        let mut rng = Rng::new(seed);
        weights.iter().map(|_| rng.pick(alphabet)).collect()
    };
    let mut seeds_by_hash = HashMap::new();
    (0..8 * modulus.isqrt()).find_map(|_| {
        let seed = rng.bits();
        let text = make_text(seed);
        let terms = text.iter().zip(weights).map(|(&letter, weight)| u128::from(letter) * weight);
        let other = make_text(seeds_by_hash.insert((terms.sum::<u128>() % modulus) as u64, seed)?);
        (other != text).then_some([other, text])
    })
}

/// Sorts the weights and replaces adjacent pairs with their differences, until one is 0.
fn run_tree_attack(weights: &[u128], alphabet: &[u8]) -> Option<TextPair> {
    // Node `weights.len() + k` is the difference of the two nodes in `children[k]`.
    let mut children: Vec<[usize; 2]> = Vec::new();
    let mut level: Vec<_> = weights.iter().copied().zip(0..).collect();
    let root = loop {
        level.sort_unstable();
        if let (0, node) = *level.first()? {
            break node;
        }
        let differences = level.as_chunks().0.iter().map(|&[smaller, larger]| {
            children.push([larger.1, smaller.1]);
            (larger.0 - smaller.0, weights.len() + children.len() - 1)
        });
        level = differences.collect();
    };
    let mut pair = [(); 2].map(|()| vec![alphabet[0]; weights.len()]);
    let mut pending = vec![(root, 0)];
    while let Some((node, side)) = pending.pop() {
        match node.checked_sub(weights.len()) {
            Some(inner) => pending.extend(children[inner].into_iter().zip([side, 1 - side])),
            None => pair[side][node] = alphabet[1],
        }
    }
    Some(pair)
}
