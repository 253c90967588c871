//! Exact comparison of decimal tokens. An `f64` cannot tell 10^18 from 10^18 + 1.

use num_bigint::BigInt;

/// A token with more digits or a larger exponent is compared as text.
const MAX_DIGIT_COUNT: usize = 10_000;

/// The error that each kind of tolerance allows. A number passes if it is within either.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Tolerance {
    pub fn accepts(self, expected: &[u8], actual: &[u8]) -> bool {
        let (Ok(expected), Ok(actual)) = (str::from_utf8(expected), str::from_utf8(actual)) else {
            return false;
        };
        self.compare_floats(expected, actual).or_else(|| self.compare_exactly(expected, actual))
            == Some(true)
    }

    /// The fast path. `None` if rounding could change the result.
    fn compare_floats(self, expected: &str, actual: &str) -> Option<bool> {
        let (expected, actual): (f64, f64) = (expected.parse().ok()?, actual.parse().ok()?);
        let bound = self.absolute.max(self.relative * expected.abs());
        let margin = bound - (expected - actual).abs();
        // The constant term covers subnormal numbers, whose rounding error is not relative.
        let rounding_error = 1e-14 * (expected.abs() + actual.abs() + bound) + f64::MIN_POSITIVE;
        (margin.abs() > rounding_error).then_some(margin > 0.0)
    }

    fn compare_exactly(self, expected: &str, actual: &str) -> Option<bool> {
        let (expected, actual) = (Decimal::parse(expected)?, Decimal::parse(actual)?);
        let absolute = Decimal::parse(&format!("{:e}", self.absolute))?;
        let mut relative = Decimal::parse(&format!("{:e}", self.relative))?;
        relative.mantissa *= &expected.mantissa;
        relative.exponent += expected.exponent;
        let numbers = [expected, actual, absolute, relative];
        let exponent = numbers.iter().map(|number| number.exponent).min()?;
        let [expected, actual, absolute, relative] = numbers.map(|number| {
            number.mantissa * BigInt::from(10).pow((number.exponent - exponent) as u32)
        });
        Some((expected - actual).magnitude() <= absolute.magnitude().max(relative.magnitude()))
    }
}

/// `mantissa * 10^exponent`.
struct Decimal {
    mantissa: BigInt,
    exponent: i64,
}

impl Decimal {
    fn parse(text: &str) -> Option<Self> {
        let (significand, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (integer, fraction) = significand.split_once('.').unwrap_or((significand, ""));
        let exponent = i64::from(exponent.parse::<i32>().ok()?);
        let is_bounded = text.len().max(exponent.unsigned_abs() as usize) <= MAX_DIGIT_COUNT;
        // `BigInt` also accepts underscores, which `f64` and judges do not.
        (is_bounded && text.parse::<f64>().is_ok()).then_some(())?;
        let mantissa = format!("{integer}{fraction}").parse().ok()?;
        Some(Self { mantissa, exponent: exponent - fraction.len() as i64 })
    }
}

/// Whether both tokens are different integers that are congruent modulo `2^bit_count`.
pub fn are_congruent(expected: &[u8], actual: &[u8], bit_count: u32) -> bool {
    let parse =
        |token: &[u8]| BigInt::parse_bytes(token.get(..MAX_DIGIT_COUNT).map_or(token, |_| b""), 10);
    parse(expected).zip(parse(actual)).is_some_and(|(expected, actual)| {
        (expected - actual).trailing_zeros().is_some_and(|zeros| zeros >= bit_count.into())
    })
}
