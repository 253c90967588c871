//! A reference's output cache, its failures and its budget, each against a model.

use std::time::Duration;

use super::fixture::*;
use super::script::{Response, ScriptedProgram};
use crate::program::{CancellationToken, ExecutionMode, Limit};
use crate::spec::{Scale, Spec};
use crate::stress::input::TestInput;
use crate::stress::judge::jury::Jury;
use crate::stress::judge::program::NamedFiles;
use crate::stress::judge::reference::Reference;
use crate::stress::judge::reference_budget::{InputSize, JURY_TIMEOUT, Priority, ReferenceBudget};
use crate::stress::{Error, Role, Verdict};

const STARTUP_TIME: Duration = Duration::from_millis(1);

fn create_reference(program: &ScriptedProgram, output_file: Option<&str>) -> Reference {
    let files = NamedFiles { input: None, output: output_file.map(Into::into) };
    Reference::new(create_jury_program(Role::Reference, "reference", program), files)
}

fn compute_output(reference: &Reference, input: &TestInput) -> Result<Option<Vec<u8>>, Error> {
    let output = reference.compute_output(
        input,
        Priority::Normal,
        Duration::ZERO,
        CancellationToken::NEVER,
    )?;
    Ok(output.map(|text| text.to_vec()))
}

#[test]
fn cache_distinguishes_inputs_that_differ_at_any_one_index() {
    let describe_input = |text: &[u8]| {
        format!(
            "{} {:?}",
            text.len(),
            memchr::memchr3(b'1', b' ', b'\n', text).map(|at| (at, text[at]))
        )
    };
    let program = ScriptedProgram::new(move |run| Response::print(describe_input(run.input)));
    let reference = create_reference(&program, None);
    let mut changes = Vec::new();
    for length in [1, 2, 17, 130, 260] {
        changes.extend((0..length).flat_map(|index| b"1 \n".map(|byte| (length, index, byte))));
    }
    for length in [5000, 140_000] {
        let indices = (6..18).flat_map(|exponent| [(1 << exponent) - 1, 1 << exponent]);
        let indices = indices.filter(|&index| index < length).chain([0, length / 3, length - 1]);
        changes.extend(indices.map(|index| (length, index, b'1')));
    }
    changes.extend([1 << 20, (1 << 20) + 1, 1_199_999].map(|index| (1_200_000, index, b'1')));
    for _ in 0..2 {
        for &(length, index, byte) in &changes {
            let mut text = vec![b'0'; length];
            text[index] = byte;
            let expected = describe_input(&text);
            let output = compute_output(&reference, &TestInput::from_text(text)).unwrap().unwrap();
            assert_eq!(String::from_utf8(output).unwrap(), expected);
        }
    }
    assert_eq!(program.list_runs().len(), changes.len(), "each input runs once");
}

#[test]
fn cache_keeps_no_output_from_before_a_change_of_mode_or_output_file() {
    let program = ScriptedProgram::new(|run| {
        Response::print([run.is_spawned, run.output_file.is_none()].map(u8::from))
    });
    let changes = [Reference::disable_server, Reference::switch_to_stdout];
    for order in [[0, 1, 0, 1], [1, 1, 0, 0]] {
        let reference = create_reference(&program, Some("out.txt"));
        let input = TestInput::from_text(*b"1\n");
        let mut expected = [0, 0];
        for index in order {
            assert_eq!(compute_output(&reference, &input).unwrap().unwrap(), expected);
            assert_eq!(changes[index](&reference), expected[index] == 0, "{order:?}");
            expected[index] = 1;
        }
    }
}

#[test]
fn reference_may_write_to_the_named_file_or_to_stdout() {
    let solution = script_array(|values, _| print_sum_unless(values.len() >= 2, values));
    for writes_file in [false, true] {
        let program = script_array(move |values, run| {
            if run.output_file.is_some() == writes_file {
                print_sum(values)
            } else {
                Response::default()
            }
        });
        let references = vec![create_reference(&program, Some("out.txt"))];
        let problem = create_problem(Some(ARRAY_SPEC), Jury { references, ..Jury::default() });
        let report = run_stress(&problem, &solution);
        assert_eq!(get_failure(&report), (Verdict::WrongAnswer, &*format_zeros(2)));
    }
}

#[test]
fn failure_gives_no_output_and_is_an_error_if_no_limit_or_guard_explains_it() {
    let failures: [(fn() -> Response, bool); 9] = [
        (Response::segfault, true),
        (|| Response::raise("IndexError"), true),
        (|| Response::raise("AssertionError"), false),
        (|| Response::raise("MemoryError"), false),
        (|| Response::raise("RecursionError"), false),
        (|| Response::exit(1), false),
        (|| Response::exceed(Limit::Memory), false),
        (|| Response::exceed(Limit::Output), false),
        (Response::hang, false),
    ];
    let spec = Spec::parse(ARRAY_SPEC).unwrap();
    let inputs = [
        ("1\n0\n", true),
        ("5\n0 0 0 0 10\n", true),
        ("5\n0 0 0 0 11\n", false),
        ("6\n0 0 0 0 0 0\n", false),
    ];
    for (index, (fail, is_crash)) in failures.into_iter().enumerate() {
        for (text, is_tiny) in inputs {
            let input = TestInput::from(spec.read(text.as_bytes()).unwrap());
            let reference = create_reference(&ScriptedProgram::new(move |_| fail()), None);
            let expected = if is_crash && is_tiny { None } else { Some(None) };
            assert_eq!(
                compute_output(&reference, &input).ok(),
                expected,
                "failure {index}, {text:?}"
            );
            assert!(!reference.has_answered());
            assert_eq!(reference.get_smallest_failure().is_some(), expected.is_some());
            let required =
                reference.require_output(&input, ExecutionMode::Server, CancellationToken::NEVER);
            assert!(matches!(required, Err(Error::Jury { .. })), "failure {index}: {required:?}");
        }
    }
}

fn create_size(length: u64, magnitude: u64) -> InputSize {
    InputSize { scale: Scale { length, magnitude }, byte_count: 16 * length as usize }
}

fn create_budget() -> ReferenceBudget {
    let mut budget = ReferenceBudget::default();
    budget.record_startup_time(STARTUP_TIME);
    budget
}

#[test]
fn timeout_follows_from_the_priority_the_size_and_the_solution_time() {
    for length in [1, 1000, 1_000_000] {
        for solution_time in [0, 10, 700, 3000].map(Duration::from_millis) {
            let usual = Duration::from_nanos(250_000_000 + 600 * 16 * length) + 5 * solution_time;
            for (priority, timeout) in [
                (Priority::Optional, usual),
                (Priority::Normal, usual),
                (Priority::Extended, usual.max(Duration::from_secs(3))),
                (Priority::Required, JURY_TIMEOUT),
            ] {
                let grant =
                    create_budget().request_run(create_size(length, 9), priority, solution_time);
                assert_eq!(
                    grant.map(|grant| (grant.timeout, grant.is_probe)),
                    Some((JURY_TIMEOUT.min(timeout + 2 * STARTUP_TIME), false)),
                    "{priority:?}, length {length}, {solution_time:?}"
                );
            }
        }
    }
}

#[test]
fn timeout_leaves_only_a_probe_for_exactly_the_sizes_that_dominate_it() {
    let lengths = [1, 63, 64, 65, 1024, 1025, 9000];
    let magnitudes = [1, 2, 3, 4, 749, 750, 1000, 3 << 60, 1 << 62];
    let sizes = lengths.map(|length| magnitudes.map(|magnitude| create_size(length, magnitude)));
    for &slow in sizes.as_flattened() {
        let mut budget = create_budget();
        let grant = budget.request_run(slow, Priority::Normal, Duration::ZERO).unwrap();
        budget.record_run(slow, grant, grant.timeout, true);
        for &size in sizes.as_flattened() {
            let is_close =
                4 * u128::from(size.scale.magnitude) >= 3 * u128::from(slow.scale.magnitude);
            let dominates =
                size.scale.length >= slow.scale.length && (is_close || slow.byte_count > 16 << 10);
            let expected =
                if dominates { (size.byte_count <= 1024).then_some(true) } else { Some(false) };
            let grant = budget.request_run(size, Priority::Normal, Duration::ZERO);
            assert_eq!(grant.map(|grant| grant.is_probe), expected, "{size:?} after {slow:?}");
        }
    }
}

#[test]
fn optional_slow_run_is_granted_exactly_while_the_credit_covers_the_earlier_ones() {
    let size = create_size(100, 1000);
    for work_time in [5, 40, 200].map(Duration::from_millis) {
        for solution_time in [0, 300, 9000].map(Duration::from_micros) {
            let mut budget = create_budget();
            let (mut credit, mut spent_time) = (Duration::ZERO, Duration::ZERO);
            let mut run_count = 0;
            for index in 0..3000 {
                credit += Duration::from_micros(200).max(solution_time / 3);
                let grant = budget.request_run(size, Priority::Optional, solution_time);
                assert_eq!(grant.is_some(), spent_time <= credit, "request {index}, {work_time:?}");
                if let Some(grant) = grant {
                    budget.record_run(size, grant, work_time + 2 * STARTUP_TIME, false);
                    run_count += 1;
                    spent_time += if run_count > 150 { work_time } else { Duration::ZERO };
                }
            }
        }
    }
}
