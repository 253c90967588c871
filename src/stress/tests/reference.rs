//! Which inputs a slow or limited reference gets, and how several references combine.

use std::collections::HashSet;
use std::time::Duration;

use super::fixture::*;
use super::script::{Response, ScriptedProgram};
use crate::spec::Scale;
use crate::stress::judge::reference_budget::{InputSize, JURY_TIMEOUT, Priority, ReferenceBudget};
use crate::stress::{Note, Role, Verdict};

const SPEC: &str = "n: 1..1000\na[n]: 0..1000";

/// Takes 2^n microseconds: a second at length 20.
fn script_exponential_sum() -> ScriptedProgram {
    script_array(|values, _| {
        print_sum(values).with_time(Duration::from_micros(1 << values.len().min(50)))
    })
}

fn create_size(length: u64, magnitude: u64) -> InputSize {
    InputSize { scale: Scale { length, magnitude }, byte_count: 20 * length as usize }
}

/// The budget after a fast run on a tiny input, and a run on `size` that needs `time`.
fn create_budget(size: InputSize, time: Duration) -> ReferenceBudget {
    let mut budget = ReferenceBudget::default();
    for (size, time) in [(create_size(1, 1), Duration::from_millis(1)), (size, time)] {
        let grant = budget.request_run(size, Priority::Normal, Duration::ZERO).unwrap();
        budget.record_run(size, grant, time.min(grant.timeout), time > grant.timeout);
    }
    budget
}

#[test]
fn timeout_rules_out_only_inputs_that_are_as_large_in_length_and_magnitude() {
    let mut budget = create_budget(create_size(100, 1000), Duration::MAX);
    let mut is_granted = |length, magnitude, priority| {
        budget.request_run(create_size(length, magnitude), priority, Duration::ZERO).is_some()
    };
    assert!(!is_granted(100, 1000, Priority::Normal) && !is_granted(200, 2000, Priority::Optional));
    assert!(is_granted(99, 1_000_000, Priority::Normal) && is_granted(5000, 749, Priority::Normal));
    assert!(!is_granted(5000, 750, Priority::Normal), "close magnitudes count as equal");
    assert!(
        is_granted(100, 1000, Priority::Extended) && !is_granted(9000, 1000, Priority::Extended)
    );
    assert!(is_granted(9000, 1000, Priority::Required));
}

#[test]
fn timeout_on_a_long_input_applies_to_every_magnitude() {
    let mut budget = create_budget(create_size(50_000, 1000), Duration::MAX);
    assert_eq!(budget.request_run(create_size(50_000, 1), Priority::Normal, Duration::ZERO), None);
}

#[test]
fn short_input_that_is_predicted_to_time_out_gets_a_probe() {
    let size = create_size(2, 1_000_000_000);
    let grant =
        create_budget(size, Duration::MAX).request_run(size, Priority::Normal, Duration::ZERO);
    assert!(
        grant.is_some_and(|it| it.is_probe && it.timeout < Duration::from_millis(20)),
        "{grant:?}"
    );
}

#[test]
fn optional_slow_runs_get_a_bounded_share_of_the_time() {
    let (size, run_time) = (create_size(100, 1000), Duration::from_millis(100));
    let mut budget = create_budget(size, run_time);
    let mut run_count = 0;
    for _ in 0..10_000 {
        if let Some(grant) = budget.request_run(size, Priority::Optional, Duration::ZERO) {
            budget.record_run(size, grant, run_time, false);
            run_count += 1;
        }
    }
    assert!((5..200).contains(&run_count), "{run_count}");
}

#[test]
fn fast_run_supersedes_a_slow_run_on_a_smaller_input() {
    let mut budget = create_budget(create_size(100, 1000), Duration::from_millis(100));
    let (size, large_size) = (create_size(150, 1000), create_size(5000, 1000));
    assert_eq!(budget.request_run(large_size, Priority::Normal, Duration::ZERO), None);
    let grant = budget.request_run(size, Priority::Normal, Duration::ZERO).unwrap();
    budget.record_run(size, grant, Duration::from_millis(1), false);
    assert!(budget.request_run(large_size, Priority::Normal, Duration::ZERO).is_some());
}

#[test]
fn reference_gets_more_time_than_the_solution_took_up_to_the_jury_timeout() {
    let mut budget = create_budget(create_size(1, 1), Duration::ZERO);
    let mut get_timeout = |solution_time| {
        budget.request_run(create_size(9, 9), Priority::Normal, solution_time).unwrap().timeout
    };
    assert!(get_timeout(Duration::from_secs(1)) > Duration::from_secs(2));
    assert_eq!(get_timeout(JURY_TIMEOUT), JURY_TIMEOUT);
}

#[test]
fn slow_reference_answers_small_inputs_and_the_solution_passes() {
    let (reference, solution) = (script_exponential_sum(), script_sum());
    let report = run_stress(&create_problem(Some(SPEC), create_jury(&[&reference])), &solution);
    let stats = &report.tally;
    assert_eq!(report.verdict(), Verdict::Accepted);
    assert!(stats.compared > CASE_COUNT / 2 && stats.uncompared > 0, "{stats:?}");
    assert!((12..=22).contains(&stats.max_compared.0) && stats.max_length > 1000, "{stats:?}");
    // Each core may start a run before the first timeout is known, but most long inputs get none.
    let has_long_timeout = |time| time > Duration::from_millis(100);
    let timeout_count = reference
        .list_runs()
        .iter()
        .filter(|run| run.is_timeout && has_long_timeout(run.cpu_time))
        .count();
    assert!(
        (1..stats.uncompared / 2).contains(&(timeout_count as u64)),
        "{timeout_count}, {stats:?}"
    );
}

#[test]
fn slow_reference_does_not_hide_a_crash_on_a_large_input() {
    let solution =
        script_array(
            |values, _| if values.len() >= 60 { Response::segfault() } else { print_sum(values) },
        );
    let problem = create_problem(Some(ARRAY_SPEC), create_jury(&[&script_exponential_sum()]));
    let report = run_stress(&problem, &solution);
    assert_eq!(get_failure(&report), (Verdict::RuntimeError, &*format_zeros(60)));
    assert!(!report.failure.unwrap().has_expected);
}

#[test]
fn reference_with_a_slow_startup_is_still_compared() {
    let reference = script_array(|values, _| print_sum(values).with_time(JURY_TIMEOUT / 4));
    let problem = create_problem(Some(ARRAY_SPEC), create_jury(&[&reference]));
    let report = run_stress(&problem, &script_sum());
    assert_eq!((report.verdict(), report.tally.uncompared), (Verdict::Accepted, 0));
    assert_eq!(report.summary.unwrap().reference_failure, None);
}

#[test]
fn reference_runs_once_for_each_input_across_tests() {
    let reference = script_sum();
    let problem = create_problem(Some(ARRAY_SPEC), create_jury(&[&reference]));
    for _ in 0..2 {
        assert_eq!(run_stress(&problem, &script_sum()).verdict(), Verdict::Accepted);
    }
    let runs = reference.list_runs();
    assert_eq!(runs.iter().map(|run| &run.input).collect::<HashSet<_>>().len(), runs.len());
}

#[test]
fn second_reference_answers_what_the_first_cannot() {
    let solution = script_array(|values, _| print_sum_unless(values.len() >= 60, values));
    let slow_reference = script_exponential_sum();
    let problem = create_problem(Some(ARRAY_SPEC), create_jury(&[&slow_reference]));
    assert_eq!(run_stress(&problem, &solution).verdict(), Verdict::Accepted);

    let problem = create_problem(Some(ARRAY_SPEC), create_jury(&[&slow_reference, &script_sum()]));
    let report = run_stress(&problem, &solution);
    assert_eq!(get_failure(&report), (Verdict::WrongAnswer, &*format_zeros(60)));
}

#[test]
fn reference_that_disagrees_with_a_more_trusted_one_is_blamed() {
    let wrong_reference = script_array(|values, _| print_sum_unless(values.len() >= 3, values));
    let problem = create_problem(Some(ARRAY_SPEC), create_jury(&[&script_sum(), &wrong_reference]));
    let (_, path, fault) = get_jury_error(Settings::default().run(&problem, &script_sum()));
    assert_eq!(path, *"reference-1");
    assert!(fault.contains("disagrees with the reference reference-0"), "{fault}");
}

#[test]
fn reference_may_refuse_large_inputs() {
    for refuse in [Response::segfault, || Response::exit(1)] {
        let reference = script_array(
            move |values, _| if values.len() > 10 { refuse() } else { print_sum(values) },
        );
        let problem = create_problem(Some(ARRAY_SPEC), create_jury(&[&reference]));
        let report = run_stress(&problem, &script_sum());
        assert_eq!((report.verdict(), report.tally.max_compared.0), (Verdict::Accepted, 10));
        assert!(report.summary.unwrap().reference_failure.is_some());
    }
}

#[test]
fn broken_reference_is_blamed() {
    let cases = [
        (0, Response::hang as fn() -> Response, "is still running"),
        (0, Response::default, "prints nothing"),
        (2, Response::segfault, "SIGSEGV"),
    ];
    for (min_length, fail, expected) in cases {
        let reference =
            script_array(
                move |values, _| {
                    if values.len() >= min_length { fail() } else { print_sum(values) }
                },
            );
        let problem = create_problem(Some(ARRAY_SPEC), create_jury(&[&reference]));
        let (role, _, fault) = get_jury_error(Settings::default().run(&problem, &script_sum()));
        assert_eq!(role, Role::Reference);
        assert!(fault.contains(expected), "{fault}");
    }
}

#[test]
fn reference_that_is_slow_on_most_inputs_answers_enough_for_a_pass() {
    let reference = script_array(|values, _| {
        print_sum(values).with_time(Duration::from_millis(if values.len() > 1 { 50 } else { 1 }))
    });
    let problem = create_problem(Some("n: 1..9\na[n]: 0..9"), create_jury(&[&reference]));
    let stats = run_stress(&problem, &script_sum()).tally;
    assert!(stats.distinct_compared >= 100 && stats.uncompared > 0, "{stats:?}");
}

#[test]
fn brute_force_whose_mask_overflows_accuses_nobody() {
    let get_shifts: [fn(&[u64]) -> u64; 2] = [|values| values.len() as u64, |values| values[0]];
    let specs = ["n: 1..40\na[n]: 0..9", "n: 1..2\na[n]: 0..60"];
    for (get_shift, spec) in get_shifts.into_iter().zip(specs) {
        let reference = script_array(move |values, _| match get_shift(values) {
            31.. => Response::print("-1"),
            shift => print_sum(values).with_time(Duration::from_nanos(1 << shift)),
        });
        let problem = create_problem(Some(spec), create_jury(&[&reference]));
        let report = run_stress(&problem, &script_sum());
        assert_eq!(report.verdict(), Verdict::Accepted, "{spec}");
        assert!(matches!(report.notes[..], [Note::ReferenceOutOfRange(_)]), "{:?}", report.notes);
    }
}

#[test]
fn failure_past_30_items_stands_if_the_reference_is_no_slower_on_fewer() {
    let solution = script_array(|values, _| print_sum_unless(values.len() > 30, values));
    let report = run_stress(&create_sum_problem("n: 1..40\na[n]: 0..9"), &solution);
    assert_eq!(get_failure(&report), (Verdict::WrongAnswer, &*format_zeros(31)));
}
