//! Runs that are longer than the properties' step limits allow, up to the default of 10^10.

use twinjudge::problem::{Backend, Problem};
use twinjudge::problems::interpreter::optimized::{self, Tiers};
use twinjudge::problems::interpreter::{Case, Interpreter, LOOKAHEAD, Loop, Outcome};

use crate::deadline::deadline;
use crate::support::{agree, sample};

fn limited(max_steps: u64) -> Interpreter {
    Interpreter { max_steps, ..Interpreter::default() }
}

/// The tiers that take so many steps in about a second. Past some millions, that needs native code.
fn quick_tiers(steps: u64) -> Vec<Tiers> {
    let mut tiers = Tiers::all();
    let has_native_code = tiers.contains(&Tiers::Traced);
    tiers.retain(|&tiers| steps < 20_000_000 || has_native_code && tiers != Tiers::Interpreted);
    tiers
}

fn outcome(rules: Interpreter, tiers: Tiers, case: &Case) -> Outcome {
    let _deadline = deadline();
    rules.optimized(tiers, case).outcome
}

/// Counters, innermost first, that each add their stride until they reach 1,000 and so carry into
/// the next. Returns their words, and the steps until the last one carries.
fn odometer(strides: &[u16]) -> (Vec<u16>, u64) {
    let counters = (1..).zip(strides);
    let words = counters.flat_map(|(register, stride)| [300 + 10 * register + stride, register]);
    let steps = strides.iter().fold(0, |inner, &stride| 1000 / u64::from(stride) * (inner + 2));
    (words.collect(), steps)
}

fn halting(strides: &[u16]) -> (Case, u64) {
    let (words, steps) = odometer(strides);
    (Case::new([&words[..], &[100]].concat()).unwrap(), steps + 1)
}

/// The odometer, and then a jump back to its start.
fn endless(strides: &[u16]) -> (Case, Loop) {
    let (words, steps) = odometer(strides);
    let cycle = Loop { period: steps + 2, lowest: 0, highest: words.len() as u16 + 1 };
    (Case::new([&words[..], &[291, 9]].concat()).unwrap(), cycle)
}

#[test]
fn counts_that_are_known_by_construction() {
    for strides in [&[1, 1][..], &[8, 8, 8], &[5, 5, 5], &[1, 2, 4]] {
        let (case, steps) = halting(strides);
        for tiers in quick_tiers(steps) {
            let found = outcome(Interpreter::default(), tiers, &case);
            assert_eq!(found, Outcome::Halts(steps), "{tiers:?}: {case}");
        }
    }
}

/// It passes 2^32 steps, and the default limit's halfway point.
#[test]
fn a_count_of_billions() {
    // An inner loop of sums, which traces take in their stride, keeps this to a second or two.
    let (counters, steps) = odometer(&[1, 2, 5]);
    let sums = 54;
    let words = [vec![351; sums], counters, vec![100]].concat();
    let steps = steps + sums as u64 * 1000 * 500 * 200 + 1;
    assert!(steps > Interpreter::default().max_steps / 2);
    if let Some(&tiers) = quick_tiers(steps).first() {
        let case = Case::new(words).unwrap();
        assert_eq!(outcome(Interpreter::default(), tiers, &case), Outcome::Halts(steps));
    }
}

#[test]
fn generated_programs_of_millions_of_steps() {
    let rules = limited(12_000_000);
    let is_long = |case: &Case| {
        let _deadline = deadline();
        let outcome = limited(2_500_000).optimized(Tiers::default(), case).outcome;
        outcome == Outcome::OutOfSteps
    };
    let long: Vec<_> = sample(&rules, "marathon", 12).into_iter().filter(is_long).collect();
    assert!(long.len() >= 8, "{}", long.len());
    long.into_iter().for_each(|case| agree(rules, case));
}

#[test]
fn the_tiers_leave_the_same_machine_after_a_hundred_million_steps() {
    let rules = limited(130_000_001);
    let mixing = "150 292 351 765 656 373 875 667 160 311 091 321 092 331 093".parse().unwrap();
    let _deadline = deadline();
    let expected = optimized::run(&rules, Tiers::Interpreted, &mixing);
    assert_eq!(expected.0.outcome, Outcome::OutOfSteps);
    for tiers in quick_tiers(rules.max_steps) {
        assert_eq!(optimized::run(&rules, tiers, &mixing), expected, "{tiers:?}");
    }
}

#[test]
fn a_long_loop_is_reported_once_it_fits_in_half_the_limit() {
    let (case, cycle) = endless(&[1, 1]);
    assert!(cycle.period > LOOKAHEAD);
    let least = 2 * cycle.period - 1;
    for (max_steps, expected) in [
        (cycle.period + 10, Outcome::OutOfSteps),
        (least - 1, Outcome::OutOfSteps),
        (least, Outcome::NeverHalts(cycle)),
        (5_000_000, Outcome::NeverHalts(cycle)),
    ] {
        assert_eq!(limited(max_steps).reference(&case).outcome, expected, "at {max_steps}");
        agree(limited(max_steps), case.clone());
    }
}

#[test]
fn a_long_loop_is_reported_only_if_it_starts_by_halfway() {
    // Three million steps lead to a loop of two million, whose state repeats from its first step.
    let case: Case = "291 240 311 091 321 092 297 311 091 321 092 099".parse().unwrap();
    let start = 3_002_002;
    let cycle = Loop { period: 2_002_001, lowest: 7, highest: 11 };
    for (max_steps, expected) in
        [(2 * start - 1, Outcome::OutOfSteps), (2 * start, Outcome::NeverHalts(cycle))]
    {
        assert_eq!(limited(max_steps).reference(&case).outcome, expected, "at {max_steps}");
        agree(limited(max_steps), case.clone());
    }
}

#[test]
fn a_loop_that_starts_late_is_reported_if_it_is_within_the_lookahead() {
    for (stride, is_reported) in [(2, true), (1, false)] {
        // The second odometer repeats after one or two million steps, from step 2,002,001.
        let words = [311, 1, 321, 2, 295, 311, 91, 320 + stride, 92, 99];
        let (rules, case) = (limited(3_000_000), Case::new(words.into()).unwrap());
        assert_eq!(rules.reference(&case).outcome != Outcome::OutOfSteps, is_reported);
        agree(rules, case);
    }
}

#[test]
fn loops_of_every_size_are_measured_under_the_default_limit() {
    for strides in [&[][..], &[8], &[1], &[8, 8], &[1, 4], &[8, 8, 8]] {
        let (case, cycle) = endless(strides);
        // An early look is long enough after about a hundred periods.
        for tiers in quick_tiers(100 * cycle.period) {
            let found = outcome(Interpreter::default(), tiers, &case);
            assert_eq!(found, Outcome::NeverHalts(cycle), "{tiers:?}: {case}");
        }
    }
}
