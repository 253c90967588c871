//! Numbers with the most divisors, or the most prime factors.

use super::attack::Attack;
use super::blueprint::get_capacity;
use crate::spec::model::Model;

/// Their product exceeds 2^64.
const PRIMES: [i128; 16] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53];

const CURE: &str = "Allow for 1,344 divisors and 9 prime factors up to 1e9, and for 103,680 and 15 \
                    up to 1e18.";

pub fn list_attacks(model: &Model) -> Vec<Attack> {
    let mut fields: Vec<_> = model.plain_fields().collect();
    fields.retain(|&id| model.fields[id].places() == 0 && model.fields[id].hull.high >= 10_000);
    let make_attack = |name, list_values: fn(i128) -> Vec<i128>| {
        let fields = fields.clone();
        Attack::new(name, CURE, move |blueprint| {
            blueprint.fill_fields(&fields, |_, _, range| {
                let mut values = list_values(range.high.max(1));
                values.retain(|&value| range.contains(value));
                (!values.is_empty()).then_some(values)
            })
        })
    };
    let mut attacks = vec![
        make_attack("highly composite numbers", |limit| vec![find_highly_composite(limit)]),
        make_attack("products of the first primes", |limit| vec![find_primorial(limit)]),
    ];
    if fields.iter().any(|&id| get_capacity(model, id) > 2) {
        attacks.push(make_attack("the divisors of a highly composite number", list_divisors));
    }
    if fields.is_empty() { Vec::new() } else { attacks }
}

/// The number up to `limit` with the most divisors.
fn find_highly_composite(limit: i128) -> i128 {
    /// The best divisor count and number among the multiples of `number` by powers of `primes`.
    fn search(number: i128, primes: &[i128], max_exponent: u32, limit: i128) -> (u32, i128) {
        let mut best = (1, number);
        let Some((prime, larger_primes)) = primes.split_first() else { return best };
        let multiples = (1..=max_exponent).map(|exponent| (exponent, number * prime.pow(exponent)));
        for (exponent, multiple) in multiples.take_while(|&(_, multiple)| multiple <= limit) {
            let (divisor_count, result) = search(multiple, larger_primes, exponent, limit);
            best = best.max((divisor_count * (exponent + 1), result));
        }
        best
    }
    search(1, &PRIMES, 64, limit).1
}

fn find_primorial(limit: i128) -> i128 {
    let products = (0..=PRIMES.len()).map(|count| PRIMES[..count].iter().product());
    products.take_while(|&product| product <= limit).last().unwrap_or(1)
}

/// The divisors of the highly composite number up to `limit`, descending.
fn list_divisors(limit: i128) -> Vec<i128> {
    let (number, mut divisors) = (find_highly_composite(limit), vec![1]);
    for prime in PRIMES {
        let powers = (0..).map(|it| prime.pow(it)).take_while(|power| number % power == 0);
        divisors = powers.flat_map(|power| divisors.iter().map(move |it| it * power)).collect();
    }
    divisors.sort_unstable_by_key(|&divisor| -divisor);
    divisors
}
