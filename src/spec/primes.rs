//! A primality test that is exact for 64 bits.

const SMALL_PRIMES: [u64; 18] =
    [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61];

/// Miller-Rabin bases with no strong pseudoprime in 32 bits (Jaeschke), and in 64 bits (Sinclair).
const BASES_32: &[u64] = &[2, 7, 61];
const BASES_64: &[u64] = &[2, 325, 9375, 28_178, 450_775, 9_780_504, 1_795_265_022];

pub fn is_prime(number: u64) -> bool {
    if let Some(&factor) = SMALL_PRIMES.iter().find(|&&prime| number.is_multiple_of(prime)) {
        return number == factor;
    }
    if number == 1 {
        return false;
    }
    // Montgomery multiplication avoids a 128-bit division in each step.
    let inverse =
        (0..5).fold(number, |it, _| it.wrapping_mul(2_u64.wrapping_sub(number.wrapping_mul(it))));
    let multiply = |left: u64, right: u64| {
        let (low, high) = left.carrying_mul(right, 0);
        let (difference, borrows) =
            high.overflowing_sub(low.wrapping_mul(inverse).carrying_mul(number, 0).1);
        if borrows { difference.wrapping_add(number) } else { difference }
    };
    let to_montgomery = |value: u64| ((u128::from(value) << 64) % u128::from(number)) as u64;
    let one = to_montgomery(1);
    let two_count = (number - 1).trailing_zeros();
    let exponent = (number - 1) >> two_count;
    let bases = if number >> 32 == 0 { BASES_32 } else { BASES_64 };
    bases.iter().map(|&base| to_montgomery(base)).all(|base| {
        let power = (0..=exponent.ilog2()).rev().fold(one, |power, bit| {
            let square = multiply(power, power);
            if exponent >> bit & 1 == 1 { multiply(square, base) } else { square }
        });
        let squares = std::iter::successors(Some(power), |&it| Some(multiply(it, it)));
        power == one || squares.take(two_count as usize).any(|it| it == number - one)
    })
}
