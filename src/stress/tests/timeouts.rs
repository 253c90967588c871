//! The solution's timeouts, and how triage tells a hang from a slow run.

use std::time::Duration;

use super::fixture::*;
use super::script::{Response, ScriptedProgram};
use crate::problems::numpuzz::{Case, NumPuzz};
use crate::stress::input::TestInput;
use crate::stress::judge::timeout::TimeoutPolicy;
use crate::stress::{Clue, Verdict};

const LONG_ARRAY_SPEC: &str = "n: 1..600\na[n]: 0..9";

fn create_input(byte_count: usize, case_count: usize) -> TestInput {
    let mut input = TestInput::from_text(vec![b'0'; byte_count]);
    input.case_count = case_count;
    input
}

/// How many runs were stopped after a whole time limit or more.
fn count_full_timeouts(solution: &ScriptedProgram) -> usize {
    solution.list_runs().iter().filter(|run| run.is_timeout && run.cpu_time >= TIME_LIMIT).count()
}

#[test]
fn search_timeout_follows_the_slowest_run_that_was_no_larger() {
    let policy = TimeoutPolicy::new(Duration::from_secs(100));
    let inputs = [10, 100_000, 1_000_000].map(|byte_count| create_input(byte_count, 1));
    let list_timeouts = || inputs.each_ref().map(|input| policy.get_search_limits(input).cpu);
    let initial = list_timeouts();
    assert!(initial.is_sorted() && initial[2] < Duration::from_secs(1), "{initial:?}");

    let run_time = Duration::from_secs(3);
    policy.record_run_time(&inputs[1], run_time);
    policy.record_run_time(&inputs[1], Duration::ZERO);
    let [small, medium, large] = list_timeouts();
    assert_eq!(small, initial[0]);
    assert!(medium >= 2 * run_time && large >= medium, "{medium:?}, {large:?}");
}

#[test]
fn no_timeout_exceeds_the_time_limit_of_its_cases() {
    for time_limit in [Duration::from_millis(1), TIME_LIMIT] {
        let (policy, batch) = (TimeoutPolicy::new(time_limit), create_input(10, 3));
        policy.record_run_time(&batch, Duration::from_hours(1));
        let full_limits = policy.get_full_limits(&batch);
        assert_eq!(full_limits.cpu, 3 * time_limit);
        assert!(full_limits.idle > full_limits.cpu);
        assert_eq!(policy.get_search_limits(&batch), full_limits);
        assert_eq!(policy.get_shrink_limits(&batch, time_limit), full_limits);
    }
}

#[test]
fn derived_timeouts_leave_a_margin() {
    let (policy, input) = (TimeoutPolicy::new(Duration::from_secs(100)), create_input(10, 1));
    let (search_limits, run_time) = (policy.get_search_limits(&input), Duration::from_secs(1));
    assert!(policy.get_shrink_limits(&input, Duration::ZERO).cpu < search_limits.cpu);
    assert!(policy.get_shrink_limits(&input, run_time).cpu >= 2 * run_time);
    let sanitized_limits = policy.get_sanitized_limits(search_limits);
    assert!(sanitized_limits.cpu >= 2 * search_limits.cpu);
    assert!(policy.get_diagnosis_limits(&input).cpu > sanitized_limits.cpu);
}

#[test]
fn largest_time_limit_does_not_overflow() {
    let (policy, batch) = (TimeoutPolicy::new(Duration::MAX), create_input(10, 100));
    assert_eq!(policy.get_full_limits(&batch).idle, Duration::MAX);
    assert_eq!(policy.get_batch_limits(TIME_LIMIT).idle, Duration::MAX);
}

/// With a second core, the original input runs at the same time as the shrunk one.
#[test]
fn hang_is_shrunk_and_costs_one_time_limit_per_core() {
    for max_timeout_count in [1, 2] {
        let configure = |program: ScriptedProgram| {
            if max_timeout_count == 1 { program.with_shared_directory() } else { program }
        };
        let solution = configure(script_numpuzz(|cases, _| {
            if count_letters(cases) >= 3 { Response::hang() } else { solve_numpuzz(cases) }
        }));
        assert_eq!(get_failure(&run_stress(&NumPuzz, &solution)), (Verdict::TimeLimit, "aaa\n"));
        assert!((1..=max_timeout_count).contains(&count_full_timeouts(&solution)));

        let solution = configure(script_array(|values, _| {
            if values.len() >= 3 { Response::hang() } else { print_sum(values) }
        }));
        let report = run_stress(&create_sum_problem(ARRAY_SPEC), &solution);
        assert_eq!(get_failure(&report), (Verdict::TimeLimit, &*format_zeros(3)));
        assert!((1..=max_timeout_count).contains(&count_full_timeouts(&solution)));
    }
}

#[test]
fn batch_of_slow_cases_within_the_time_limit_passes() {
    let solution = script_numpuzz(|cases, _| {
        solve_numpuzz(cases).with_time(TIME_LIMIT * 9 / 10 * cases.len() as u32)
    });
    let report = Settings::from_budget(None, Some(1000)).run(&NumPuzz, &solution).unwrap();
    assert_eq!(
        (report.verdict(), report.tally.cases(), report.tally.largest_run),
        (Verdict::Accepted, 1000, 100)
    );
}

#[test]
fn time_limit_is_exact() {
    for (excess, expected) in [(0, Verdict::Accepted), (1, Verdict::TimeLimit)] {
        let solution = script_array(move |values, _| {
            let slow_time = TIME_LIMIT + Duration::from_millis(excess);
            print_sum(values).with_time(if values.len() >= 5 { slow_time } else { Duration::ZERO })
        });
        assert_eq!(run_stress(&create_sum_problem(ARRAY_SPEC), &solution).verdict(), expected);
    }
}

#[test]
fn hang_that_needs_two_cases_is_found() {
    let solution =
        script_numpuzz(
            |cases, _| if cases.len() >= 2 { Response::hang() } else { solve_numpuzz(cases) },
        );
    assert_eq!(get_failure(&run_stress(&NumPuzz, &solution)), (Verdict::TimeLimit, "\n\n"));
}

#[test]
fn slow_input_is_not_reported_in_place_of_one_that_hangs() {
    let get_time = |length: usize| match length {
        ..50 => Duration::ZERO,
        50..200 => TIME_LIMIT / 2,
        _ => Duration::MAX,
    };
    let solution = script_numpuzz(move |cases, _| {
        let max_length = cases.iter().map(|case: &Case| case.letters().len()).max().unwrap();
        solve_numpuzz(cases).with_time(get_time(max_length))
    });
    let failure = run_stress(&NumPuzz, &solution).failure.unwrap();
    assert_eq!((failure.verdict, failure.cases.len()), (Verdict::TimeLimit, 1));
    assert!(count_letters(&failure.cases) >= 200);

    let solution =
        script_array(move |values, _| print_sum(values).with_time(get_time(values.len())));
    let report = run_stress(&create_sum_problem("n: 1..250\na[n]: 0..9"), &solution);
    let (verdict, input) = get_failure(&report);
    assert_eq!(verdict, Verdict::TimeLimit);
    assert!(parse_array(input.as_bytes()).len() >= 200, "{input}");
}

#[test]
fn slow_wrong_answer_is_not_a_timeout() {
    let solution = script_array(|values, _| match values.len() {
        ..4 => print_sum(values),
        _ => Response::print("-1\n").with_time(TIME_LIMIT / 2),
    });
    let report = run_stress(&create_sum_problem(ARRAY_SPEC), &solution);
    assert_eq!(get_failure(&report), (Verdict::WrongAnswer, &*format_zeros(4)));
}

/// Each solution needs five time limits at the full length, and is fast on the search's first inputs.
#[test]
fn slow_algorithm_costs_one_time_limit_and_gets_a_growth_estimate() {
    for exponent in [2, 3] {
        let settings = Settings::from_budget(None, Some(50));
        let solution = script_array(move |values, _| {
            let work_time = (5 * TIME_LIMIT).mul_f64((values.len() as f64 / 600.0).powi(exponent));
            print_sum(values).with_time(Duration::from_millis(5) + work_time)
        });
        let solution = solution.with_clock(&settings.clock);
        let report = settings.run(&create_sum_problem(LONG_ARRAY_SPEC), &solution).unwrap();
        let failure = report.failure.unwrap();
        assert_eq!((failure.verdict, failure.time), (Verdict::TimeLimit, TIME_LIMIT));
        assert_eq!(count_full_timeouts(&solution), 1);
        let clues: Vec<_> = failure.clues.iter().map(Clue::to_string).collect();
        assert_eq!(clues, [format!("time grows about as n^{exponent}")]);
    }
}

#[test]
fn threshold_in_run_time_gets_no_growth_estimate() {
    let settings = Settings::from_budget(None, Some(50));
    let solution = script_array(|values, _| {
        let millis = match values.len() {
            ..60 => 5,
            60..500 => 100,
            _ => 10_000,
        };
        print_sum(values).with_time(Duration::from_millis(millis))
    });
    let solution = solution.with_clock(&settings.clock);
    let report = settings.run(&create_sum_problem(LONG_ARRAY_SPEC), &solution).unwrap();
    let failure = report.failure.unwrap();
    assert_eq!((failure.verdict, failure.clues), (Verdict::TimeLimit, vec![]));
}

#[test]
fn hang_only_under_the_server_does_not_cost_a_time_limit_for_each_case() {
    let solution = script_numpuzz(|cases, run| {
        if run.is_spawned || cases.len() < 50 { solve_numpuzz(cases) } else { Response::hang() }
    });
    let report = Settings::from_budget(None, Some(1500)).run(&NumPuzz, &solution).unwrap();
    assert_eq!(report.verdict(), Verdict::Accepted);
    assert!(solution.list_runs().iter().any(|run| run.is_timeout));
    assert_eq!(count_full_timeouts(&solution), 0);
}
