//! Comparison of numbers within a tolerance, and the clues for outputs that nearly match.

use rand::RngExt;

use crate::stress::judge::compare::{
    CompareOptions, Spacing, Tolerance, classify_near_miss, compare_outputs,
};
use crate::stress::search::task::{Rng, create_rng};
use crate::stress::{Clue, Comparison};

/// Asserts the result for each pair of an expected and an actual token, under every spacing.
#[track_caller]
fn assert_tolerance(absolute: f64, relative: f64, pairs: &[(&str, &str, bool)]) {
    for &(expected, actual, is_accepted) in pairs {
        for spacing in [Spacing::None, Spacing::WithinLines, Spacing::All] {
            let tolerance = Some(Tolerance { absolute, relative });
            let options = CompareOptions { spacing, ignore_case: false, tolerance };
            let [expected, actual] = [expected, actual].map(|token| format!("x {token} y\n"));
            let comparison = compare_outputs(expected.as_bytes(), actual.as_bytes(), options);
            let is_as_specified = match comparison {
                Comparison::Right => is_accepted,
                Comparison::Wrong(_) => !is_accepted,
                _ => false,
            };
            assert!(is_as_specified, "{expected:?}, {actual:?}, {options:?}: {comparison:?}");
        }
    }
}

#[test]
fn absolute_tolerance_includes_its_bound() {
    let pairs = [
        ("0.1", "0.100001", true),
        ("0.1", "0.099999", true),
        ("0.1", "0.1000010000000000000000001", false),
        ("0.0000005", "-0.0000005", true),
        ("1e9", "1000000000.000001", true),
        ("1e9", "1000000000.0000011", false),
    ];
    assert_tolerance(1e-6, 0.0, &pairs);
}

#[test]
fn relative_tolerance_is_a_fraction_of_the_expected_value() {
    let pairs = [
        ("100", "110", true),
        ("-100", "-90", true),
        ("90", "100", false),
        ("0", "1e-300", false),
        ("2.4e-324", "2.5e-324", true),
        ("1e400", "1.1e400", true),
        ("1e400", "1.2e400", false),
    ];
    assert_tolerance(0.0, 0.1, &pairs);
}

#[test]
fn either_tolerance_suffices() {
    let pairs = [
        ("0.1", "0.100001", true),
        ("0.1", "0.1000011", false),
        ("1e9", "1000001000", true),
        ("1e9", "1000001001", false),
    ];
    assert_tolerance(1e-6, 1e-6, &pairs);
}

#[test]
fn zero_tolerance_accepts_only_other_notations() {
    let pairs = [
        ("0", "-0.0", true),
        ("-0.0", "0e5", true),
        ("1500", "+1.5E+3", true),
        ("0.5", ".50", true),
        ("-0.05", "-5.e-2", true),
        ("0.1", "0.10000000000000000001", false),
        ("0", "1e-400", false),
        ("10", "1_0", false),
        ("16", "0x10", false),
        ("1", "1e", false),
        ("0", "-", false),
        ("0", "1e-99999999999", false),
    ];
    assert_tolerance(0.0, 0.0, &pairs);
}

#[test]
fn integers_beyond_the_precision_of_f64_are_exact() {
    let (expected, plus_1, plus_500) =
        ("1000000000000000000", "1000000000000000001", "1000000000000000500");
    assert_tolerance(1e-6, 0.0, &[(expected, plus_1, false), (expected, plus_500, false)]);
    assert_tolerance(499.0, 0.0, &[(expected, plus_500, false)]);
    assert_tolerance(500.0, 0.0, &[(expected, plus_500, true)]);
    assert_tolerance(0.0, 4.99e-16, &[(expected, plus_500, false)]);
    assert_tolerance(0.0, 5e-16, &[(expected, plus_500, true)]);
}

#[test]
fn nan_infinity_and_words_match_only_as_text() {
    let tokens = ["nan", "-nan", "inf", "-inf", "infinity", "YES", "yes", "1e308"];
    for tolerance in [0.0, 1e-6, 1e300] {
        for (expected, actual) in tokens.into_iter().flat_map(|it| tokens.map(|other| (it, other)))
        {
            assert_tolerance(tolerance, tolerance, &[(expected, actual, expected == actual)]);
        }
    }
}

/// `nanos * 10^-9`, with the decimal point at a random index and an exponent to match.
fn format_nanos(nanos: i128, rng: &mut Rng) -> String {
    let digits = nanos.unsigned_abs().to_string();
    let (integer, fraction) = digits.split_at(rng.random_range(0..=digits.len()));
    format!(
        "{}{integer}.{fraction}e{}",
        if nanos < 0 { "-" } else { "" },
        fraction.len() as i32 - 9
    )
}

#[test]
fn numbers_near_the_bound_agree_with_integer_arithmetic() {
    for index in 0..3000 {
        let rng = &mut create_rng(0, "tolerance", index);
        let expected = rng.random::<i128>() >> rng.random_range(30..127);
        let (absolute_nanos, divisor) =
            (rng.random_range(0..2000), 10i128.pow(rng.random_range(0..20)));
        let bound = (expected.abs() / divisor).max(absolute_nanos);
        let distance = bound + rng.random_range(-1..=1) * (1 + (bound >> rng.random_range(0..80)));
        let actual = if rng.random() { expected + distance } else { expected - distance };
        let parse = |text: String| text.parse().unwrap();
        assert_tolerance(
            parse(format!("{absolute_nanos}e-9")),
            parse(format!("1e-{}", divisor.ilog10())),
            &[(&format_nanos(expected, rng), &format_nanos(actual, rng), distance.abs() <= bound)],
        );
    }
}

#[test]
fn near_miss_is_classified() {
    let cases = [
        ("YES 1", "Yes 1", Some(Clue::OnlyLetterCase)),
        ("a 0.33333", "a 0.3333", Some(Clue::OnlyLastDigits(1e-4))),
        ("7 4294967301", "7 5", Some(Clue::CongruentOutputs(32))),
        ("2147483648", "-2147483648", Some(Clue::CongruentOutputs(32))),
        ("18446744073709551615", "-1", Some(Clue::CongruentOutputs(64))),
        ("2147483648", "0", None),
        ("0.5", "0.6", None),
        ("1000000", "1000001", None),
        ("YES 1", "yes", None),
        // Another notation of the same integer is no overflow.
        ("7", "007", None),
        ("0", "-0", None),
    ];
    for (expected, actual, clue) in cases {
        assert_eq!(classify_near_miss(expected.as_bytes(), actual.as_bytes()), clue, "{actual}");
    }
}
