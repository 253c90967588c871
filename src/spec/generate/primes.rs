//! Primes, and the composites that primality tests most often accept.

use super::rng::Rng;
use crate::spec::primes::is_prime;

/// The first Carmichael numbers, then the least composites that pass Miller and Rabin's test with
/// the first one, two, three... primes as bases.
const PSEUDOPRIMES: [u64; 11] = [
    561,
    1105,
    1729,
    2047,
    1_373_653,
    25_326_001,
    3_215_031_751,
    2_152_302_898_747,
    3_474_749_660_383,
    341_550_071_728_321,
    3_825_123_056_546_413_051,
];

/// The largest prime up to `bound`, or 1 if there is none.
pub fn find_prime_at_most(bound: u64) -> u64 {
    (2..=bound).rev().find(|&number| is_prime(number)).unwrap_or(1)
}

/// A number up to `bound` that has few prime factors, or is a pseudoprime.
pub fn sample_with_few_factors(bound: u64, rng: &mut Rng) -> u64 {
    match rng.below(8) {
        0 => find_prime_at_most(bound),
        1 => find_prime_at_most(bound.isqrt()).pow(2),
        2 => {
            let prime = find_prime_at_most(bound.isqrt());
            prime * find_prime_at_most(prime - 1)
        }
        3 => {
            let prime =
                find_prime_at_most(2 + rng.below(bound.isqrt().isqrt() as usize + 8) as u64);
            prime.pow(bound.ilog(prime))
        }
        // Such a product passes Fermat's test for half of all bases.
        4 | 5 => {
            let mut lesser = (2..=(bound / 2).isqrt()).rev();
            let prime = lesser.find(|&it| is_prime(it) && is_prime(2 * it - 1)).unwrap_or(1);
            prime * (2 * prime - 1)
        }
        _ => match PSEUDOPRIMES.partition_point(|&it| it <= bound) {
            0 => find_prime_at_most(bound),
            fitting => rng.pick(&PSEUDOPRIMES[..fitting]),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_prime_agrees_with_trial_division_and_rejects_pseudoprimes() {
        for number in 0..5000 {
            assert_eq!(
                is_prime(number),
                number > 1 && (2..number).all(|it| number % it != 0),
                "{number}"
            );
        }
        assert!(!PSEUDOPRIMES.into_iter().any(is_prime));
        assert_eq!(find_prime_at_most(u64::MAX), u64::MAX - 58);
    }
}
