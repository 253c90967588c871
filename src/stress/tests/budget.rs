//! When a search stops.

use std::fs;
use std::time::Duration;

use super::fixture::*;
use super::script::{ScriptedClock, ScriptedProgram};
use crate::problems::numpuzz::NumPuzz;
use crate::stress::clock::Stopwatch;
use crate::stress::{Origin, Verdict};

const RUN_TIME: Duration = Duration::from_millis(10);

/// Runs that other workers may have started by the deadline.
const OVERSHOOT: Duration = RUN_TIME.saturating_mul(32);

/// A correct solution whose every run advances the clock by [`RUN_TIME`].
fn script_timed_sum(settings: &Settings) -> ScriptedProgram {
    script_array(|values, _| print_sum(values).with_time(RUN_TIME)).with_clock(&settings.clock)
}

#[test]
fn case_limit_is_exact() {
    let numpuzz_solution = script_numpuzz(|cases, _| solve_numpuzz(cases));
    let problems = [create_sum_problem(ARRAY_SPEC), create_large_value_problem()];
    for case_limit in [1, 7, 16, 17, 301, 1300] {
        let settings =
            Settings { min_case_count: 5000, ..Settings::from_budget(None, Some(case_limit)) };
        let report = settings.run(&NumPuzz, &numpuzz_solution).unwrap();
        assert_eq!((report.verdict(), report.tally.cases()), (Verdict::Accepted, case_limit));
        for problem in &problems {
            let report = settings.run(problem, &script_sum()).unwrap();
            assert_eq!((report.verdict(), report.tally.cases()), (Verdict::Accepted, case_limit));
        }
    }
}

#[test]
fn time_budget_ends_the_search() {
    let time = Duration::from_secs(2);
    for case_limit in [None, Some(100_000)] {
        let settings = Settings::from_budget(Some(time), case_limit);
        let solution = script_timed_sum(&settings);
        settings.run(&create_large_value_problem(), &solution).unwrap();
        let used_time = solution.sum_cpu_time();
        assert!((time..time + OVERSHOOT).contains(&used_time), "{used_time:?}");
    }

    let settings = Settings::from_budget(Some(time), None);
    let solution = script_numpuzz(|cases, _| solve_numpuzz(cases).with_time(10 * RUN_TIME));
    let solution = solution.with_clock(&settings.clock);
    settings.run(&NumPuzz, &solution).unwrap();
    let used_time = solution.sum_cpu_time();
    assert!((time..time + 10 * OVERSHOOT).contains(&used_time), "{used_time:?}");
}

#[test]
fn zero_time_budget_still_runs_a_case() {
    let settings = Settings::from_budget(Some(Duration::ZERO), None);
    let solution = script_array(|values, _| print_sum_unless(true, values));
    let report = settings.run(&create_large_value_problem(), &solution).unwrap();
    assert_eq!(report.verdict(), Verdict::WrongAnswer);
}

#[test]
fn search_outlasts_its_time_until_the_minimum_case_count() {
    let settings = Settings { min_case_count: 200, ..Settings::from_budget(Some(RUN_TIME), None) };
    let report = settings.run(&create_large_value_problem(), &script_timed_sum(&settings)).unwrap();
    // The tasks in flight at the minimum may have finished too.
    assert!((200..600).contains(&report.tally.cases()), "{}", report.tally.cases());
}

#[test]
fn minimum_case_count_extends_the_search_to_at_most_15_seconds() {
    let time = Duration::from_secs(1);
    let settings = Settings { min_case_count: u64::MAX, ..Settings::from_budget(Some(time), None) };
    let solution = script_array(|values, _| print_sum(values).with_time(10 * RUN_TIME));
    let solution = solution.with_clock(&settings.clock);
    settings.run(&create_large_value_problem(), &solution).unwrap();
    let used_time = solution.sum_cpu_time();
    assert!((3 * time..15 * time).contains(&used_time), "{used_time:?}");
}

#[test]
fn search_without_a_limit_ends_when_every_input_has_run() {
    let solution = script_sum();
    let problem = create_sum_problem("n: 1..2\na[n]: 0..9");
    let report = Settings::from_budget(None, None).run(&problem, &solution).unwrap();
    assert_eq!((report.verdict(), report.tally.distinct), (Verdict::Accepted, 110));
    assert!(report.summary.unwrap().is_exhaustive);
}

#[test]
fn every_test_runs_whatever_the_budget() {
    let directory = tempfile::tempdir().unwrap();
    for value in 900..940 {
        fs::write(directory.path().join(format!("{value}.in")), format!("1\n{value}\n")).unwrap();
    }
    let problem = create_sum_problem(ARRAY_SPEC);
    for (time, cases) in [(Some(Duration::ZERO), None), (None, Some(1))] {
        let tests = vec![directory.path().into()];
        let settings = Settings { tests, ..Settings::from_budget(time, cases) };
        let report = settings.run(&problem, &script_timed_sum(&settings)).unwrap();
        assert_eq!(report.tally.origins[&Origin::Test], 40);

        let solution = script_array(|values, _| {
            print_sum_unless(values == [939], values).with_time(TIME_LIMIT / 20)
        });
        let report = settings.run(&problem, &solution.with_clock(&settings.clock)).unwrap();
        assert_eq!(get_failure(&report), (Verdict::WrongAnswer, "1\n939\n"));
    }
}

#[test]
fn required_case_count_reproduces_the_failure() {
    let solution = script_array(|values, _| {
        print_sum_unless(values.len() >= 6 && values.iter().sum::<u64>() % 97 == 96, values)
    });
    let problem = create_sum_problem(ARRAY_SPEC);
    let first = Settings::from_budget(None, Some(100_000)).run(&problem, &solution).unwrap();
    let settings = Settings::from_budget(None, Some(first.required_case_count));
    let second = settings.run(&problem, &solution).unwrap();
    assert_eq!((get_failure(&second), &second.tally), (get_failure(&first), &first.tally));
}

#[test]
fn stopwatch_excludes_overlapping_pauses() {
    let clock = ScriptedClock::new();
    let stopwatch = Stopwatch::start(&clock);
    let advance = |seconds| clock.advance(Duration::from_secs(seconds));
    advance(1);
    let first_pause = stopwatch.pause();
    advance(2);
    let second_pause = stopwatch.pause();
    advance(4);
    drop(first_pause);
    advance(8);
    drop(second_pause);
    advance(16);
    assert_eq!(stopwatch.get_elapsed(), Duration::from_secs(17));
}
