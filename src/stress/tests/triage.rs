//! Which wrong answers and crashes are confirmed, and what they shrink to.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::fixture::*;
use super::script::{Response, ScriptedProgram};
use crate::problems::numpuzz::NumPuzz;
use crate::program::{BuildProfile, CancellationToken};
use crate::stress::problem::interface::SearchSpace;
use crate::stress::{Clue, Error, Role, Shrinking, Verdict};
use crate::sync::lock;

#[test]
fn wrong_answer_shrinks_to_the_smallest_input() {
    let solution =
        script_array(|values, _| print_sum_unless(values.len() >= 3 && values[2] >= 17, values));
    let report = run_stress(&create_sum_problem(ARRAY_SPEC), &solution);
    assert_eq!(get_failure(&report), (Verdict::WrongAnswer, "3\n0 0 17\n"));
    let failure = report.failure.unwrap();
    assert_eq!((&failure.expected[..], &failure.actual[..]), (&b"17\n"[..], &b"-1\n"[..]));
    assert_eq!(failure.shrinking, Shrinking::Finished);
}

#[test]
fn shrinking_keeps_the_verdict() {
    // The search never finds the crash, as the generator's only inputs are wrong answers.
    let solution = script_array(|values, _| match values[0] {
        ..40 => Response::segfault(),
        _ => Response::print("-1\n"),
    });
    let report = run_stress(&create_large_value_problem(), &solution);
    assert_eq!(get_failure(&report), (Verdict::WrongAnswer, "1\n40\n"));
}

#[test]
fn solution_never_gets_an_input_that_the_validator_rejects() {
    let is_valid = |values: &[u64]| values[0] % 2 == 1;
    let solution = script_array(|values, _| print_sum_unless(values.len() >= 3, values));
    let mut jury = create_jury(&[&script_sum()]);
    jury.validator = create_validator(is_valid);
    let report = run_stress(&create_problem(Some(ARRAY_SPEC), jury), &solution);
    assert_eq!(get_failure(&report), (Verdict::WrongAnswer, "3\n1 0 0\n"));
    assert!(solution.list_runs().iter().all(|run| is_valid(&parse_array(&run.input))));
}

#[test]
fn failure_only_under_the_server_is_not_reported() {
    for fail in [|| Response::print("?"), Response::segfault, Response::hang] {
        let solution = script_numpuzz(
            move |cases, run| if run.is_spawned { solve_numpuzz(cases) } else { fail() },
        );
        let report = run_stress(&NumPuzz, &solution);
        assert_eq!((report.verdict(), report.tally.cases()), (Verdict::Accepted, CASE_COUNT));

        let solution = script_array(
            move |values, run| if run.is_spawned { print_sum(values) } else { fail() },
        );
        let report = run_stress(&create_sum_problem(ARRAY_SPEC), &solution);
        assert_eq!((report.verdict(), report.tally.cases()), (Verdict::Accepted, CASE_COUNT));
    }
}

#[test]
fn failure_that_the_server_hides_is_found_and_shrunk() {
    let solution =
        script_array(|values, run| print_sum_unless(run.is_spawned && values.len() >= 4, values));
    let report = run_stress(&create_sum_problem(ARRAY_SPEC), &solution);
    assert_eq!(get_failure(&report), (Verdict::WrongAnswer, &*format_zeros(4)));
}

#[test]
fn server_does_not_mislead_shrinking() {
    let solution = script_numpuzz(|cases, run| {
        let is_wrong = count_letters(cases) >= if run.is_spawned { 5 } else { 1 };
        if is_wrong { Response::print("?") } else { solve_numpuzz(cases) }
    });
    assert_eq!(get_failure(&run_stress(&NumPuzz, &solution)), (Verdict::WrongAnswer, "aaaaa\n"));

    // Only shrinking reaches the inputs on which the server and a new process differ.
    let solution = script_array(|values, run| {
        print_sum_unless(values[0] >= if run.is_spawned { 50 } else { 5 }, values)
    });
    let report = run_stress(&create_large_value_problem(), &solution);
    assert_eq!(get_failure(&report), (Verdict::WrongAnswer, "1\n50\n"));
}

#[test]
fn failure_that_never_recurs_is_nondeterministic_unless_a_server_showed_it() {
    let run_with_one_failure = |is_spawned| {
        let has_failed = AtomicBool::new(false);
        let solution = script_array(move |values, run| {
            let is_target = run.is_spawned == is_spawned;
            print_sum_unless(is_target && !has_failed.swap(true, Ordering::Relaxed), values)
        });
        // A single task, so no discarded speculative run can use up the failure.
        run_stress(&create_sum_problem("n: 1..1\na[n]: 1..5"), &solution)
    };
    assert_eq!(run_with_one_failure(false).verdict(), Verdict::Accepted);
    let report = run_with_one_failure(true);
    assert_eq!(get_failure(&report), (Verdict::Nondeterministic, "1\n1\n"));
    let failure = report.failure.unwrap();
    assert_eq!((failure.actual, failure.other_actual), (b"-1\n".into(), Some(b"1\n".into())));
}

#[test]
fn solution_that_fails_every_other_run_is_nondeterministic() {
    let run_counts = Mutex::new(HashMap::<Vec<u64>, u32>::new());
    let solution = script_array(move |values, _| {
        let mut run_counts = lock(&run_counts);
        let run_count = run_counts.entry(values.into()).or_default();
        *run_count += 1;
        print_sum_unless(values.len() >= 3 && *run_count % 2 == 1, values)
    });
    let failure = run_stress(&create_sum_problem(ARRAY_SPEC), &solution).failure.unwrap();
    assert_eq!(failure.verdict, Verdict::Nondeterministic);
    assert_eq!((failure.actual, failure.other_actual), (b"-1\n".into(), Some(failure.expected)));
}

#[test]
fn solution_whose_wrong_output_varies_is_nondeterministic() {
    let run_count = AtomicU64::new(0);
    let solution = ScriptedProgram::new(move |_| {
        Response::print(format!("x{}\n", run_count.fetch_add(1, Ordering::Relaxed)))
    });
    assert_eq!(run_stress(&NumPuzz, &solution).verdict(), Verdict::Nondeterministic);
}

#[test]
fn nondeterministic_reference_is_blamed() {
    let run_count = AtomicU64::new(1);
    let reference = script_array(move |values, _| match values.len() {
        ..3 => print_sum(values),
        _ => Response::print(format!("-{}\n", run_count.fetch_add(1, Ordering::Relaxed))),
    });
    let problem = create_problem(Some(ARRAY_SPEC), create_jury(&[&reference]));
    let (role, _, fault) = get_jury_error(Settings::default().run(&problem, &script_sum()));
    assert_eq!(role, Role::Reference);
    assert!(fault.contains("gives different answers"), "{fault}");
}

#[test]
fn failure_is_confirmed_by_a_second_run_of_the_reference_after_its_cache_is_evicted() {
    // An output of this size exceeds the cache's capacity, so storing it evicts every entry.
    const PADDING_BYTES: usize = 65 << 20;
    for is_deterministic in [true, false] {
        let has_run = AtomicBool::new(false);
        let reference = script_array(move |values, _| match values {
            [5] if !has_run.swap(true, Ordering::Relaxed) => {
                let mut output = vec![b' '; PADDING_BYTES];
                output[0] = b'6';
                Response::print(output)
            }
            [5] if is_deterministic => Response::print("6\n"),
            _ => print_sum(values),
        });
        let problem = create_problem(Some("n: 1..1\na[n]: 4..5"), create_jury(&[&reference]));
        let report = run_stress(&problem, &script_sum());
        let runs = reference.list_runs();
        assert!(runs.iter().any(|run| run.input == b"1\n5\n" && run.is_spawned));
        let expected = if is_deterministic { Verdict::WrongAnswer } else { Verdict::Accepted };
        assert_eq!(report.verdict(), expected);
    }
}

#[test]
fn reference_that_fails_only_under_its_server_does_not_fail_the_solution() {
    for fail in [|| Response::print("-1\n"), Response::segfault] {
        let reference = script_array(move |values, run| {
            if run.is_spawned || values.len() < 2 { print_sum(values) } else { fail() }
        });
        let problem = create_problem(Some(ARRAY_SPEC), create_jury(&[&reference]));
        let report = run_stress(&problem, &script_sum());
        assert_eq!((report.verdict(), report.tally.uncompared), (Verdict::Accepted, 0));
    }
}

#[test]
fn wrong_output_of_only_the_sanitized_build_is_undefined_behaviour() {
    let solution = script_array(|values, run| {
        print_sum_unless(run.profile == BuildProfile::Sanitized && values.len() >= 2, values)
    });
    let report = run_stress(&create_sum_problem(ARRAY_SPEC), &solution.with_sanitized_build());
    assert_eq!(get_failure(&report), (Verdict::UndefinedBehaviour, &*format_zeros(2)));
    assert_eq!(report.failure.unwrap().clues, [Clue::UninitializedMemory]);
}

#[test]
fn shrinking_that_reaches_its_timeout_says_so() {
    let settings = Settings::default();
    // Shrinking a nine-digit value takes dozens of runs, each of a second.
    let solution = script_array(|values, _| {
        print_sum_unless(values[0] >= 1_234_567, values).with_time(TIME_LIMIT / 2)
    });
    let problem = create_large_value_problem();
    let solution = solution.with_clock(&settings.clock);
    let failure = settings.run(&problem, &solution).unwrap().failure.unwrap();
    assert_eq!((failure.verdict, failure.shrinking), (Verdict::WrongAnswer, Shrinking::OutOfTime));
    assert!(parse_array(&failure.input)[0] > 1_234_567);
}

/// The server fails on more inputs than a new process does, so an unconfirmed run would show.
#[test]
fn interrupt_at_any_run_never_reports_an_unconfirmed_failure() {
    // The first input is spawned. It passes, so that the first failure comes from the server.
    let first_input = create_large_value_problem().generate_sample(0, 0, CancellationToken::NEVER);
    let first_value = parse_array(first_input.unwrap().unwrap().get_text())[0];
    for fail in [|| Response::print("-1\n"), Response::hang] {
        let mut outcome_counts = [0; 2];
        let last_runs = (0..40).chain([u64::MAX]);
        for (last_run, is_command) in last_runs.flat_map(|index| [(index, false), (index, true)]) {
            let (settings, run_count) = (Settings::default(), AtomicU64::new(0));
            let interrupt = settings.interrupt.clone();
            let solution = script_array(move |values, run| {
                if run_count.fetch_add(1, Ordering::Relaxed) == last_run {
                    interrupt.store(true, Ordering::Relaxed);
                }
                let threshold = if run.is_spawned { 50 } else { 5 };
                let is_failure = values[0] >= threshold && values[0] != first_value;
                if is_failure { fail() } else { print_sum(values) }
            });
            let solution = if is_command { solution.with_shared_directory() } else { solution };
            let problem = create_large_value_problem();
            let result = settings.run(&problem, &solution);
            outcome_counts[usize::from(result.is_ok())] += 1;
            let failure = match result {
                Err(Error::Interrupted) => continue,
                result => result.unwrap().failure.expect("an interrupted search does not pass"),
            };
            assert!(parse_array(&failure.input)[0] >= 50, "interrupt at run {last_run}");
            let is_confirmed = solution.list_runs().iter().any(|run| {
                let had_time_limit = !run.is_timeout || run.cpu_time == TIME_LIMIT;
                run.input == failure.input && run.is_spawned && had_time_limit
            });
            assert!(is_confirmed, "interrupt at run {last_run}");
        }
        assert!(!outcome_counts.contains(&0), "errors and reports: {outcome_counts:?}");
    }
}

#[test]
fn interrupt_during_shrinking_reports_the_confirmed_failure() {
    let settings = Settings::default();
    let interrupt = settings.interrupt.clone();
    let solution = script_array(move |values, _| {
        // Only shrinking gives a value this small.
        interrupt.fetch_or(values[0] < 50, Ordering::Relaxed);
        print_sum_unless(values[0] >= 50, values)
    });
    let problem = create_large_value_problem();
    let failure = settings.run(&problem, &solution).unwrap().failure.unwrap();
    assert_eq!(
        (failure.verdict, failure.shrinking),
        (Verdict::WrongAnswer, Shrinking::Interrupted)
    );
}
