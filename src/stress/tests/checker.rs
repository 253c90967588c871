//! Every way that a checker can end, on the actual and on the expected output, against a model.

use super::fixture::*;
use super::script::{Invocation, Response, ScriptedProgram};
use crate::program::{CancellationToken, ExecutionMode, Limit};
use crate::stress::judge::checker::{Checker, CheckerInput};
use crate::stress::judge::compare::{Comparison, Difference};
use crate::stress::judge::jury::Jury;
use crate::stress::judge::self_test::require_acceptance;
use crate::stress::{Convention, Error, Role, Verdict};

const INPUT: &[u8] = b"1\n7\n";
const USER_ARGUMENT: &str = "--exact";
const MESSAGE: &str = "line 1 differs";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Behaviour {
    Accept,
    Reject,
    RejectSpacing,
    PartiallyCorrect,
    FailAssertion,
    Score(u8),
    Throw,
    Segfault,
    Hang,
    ExceedMemory,
    ReportOwnFault,
    UseOtherConvention,
}

use Behaviour::*;

/// An output is one byte: the index in this array of what the checker does on it.
const BEHAVIOURS: [Behaviour; 13] = [
    Accept,
    Reject,
    FailAssertion,
    Throw,
    Segfault,
    Hang,
    ExceedMemory,
    ReportOwnFault,
    UseOtherConvention,
    RejectSpacing,
    PartiallyCorrect,
    Score(1),
    Score(2),
];

/// The behaviours from this index on exist only under testlib.
const KATTIS_BEHAVIOUR_COUNT: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Right,
    Wrong,
    BadlySpaced,
    CheckerError,
}

/// The input, the output and the answer, located as a real checker of `convention` locates them.
fn read_files<'a>(run: &Invocation<'a>, convention: Convention) -> [&'a [u8]; 3] {
    let read_file = |index: usize| {
        let file = run.files.iter().find(|(name, _)| *name == run.arguments[index]);
        file.expect("the argument names a file").1
    };
    assert_eq!(run.arguments[3..], [USER_ARGUMENT]);
    match convention {
        Convention::Testlib => [0, 1, 2].map(read_file),
        Convention::Kattis => [read_file(0), run.input, read_file(1)],
    }
}

fn create_checker(
    convention: Convention,
    script: impl Fn([&[u8]; 3]) -> Response + Send + Sync + 'static,
) -> Checker {
    let program = ScriptedProgram::new(move |run| script(read_files(run, convention)));
    let mut program = create_jury_program(Role::Checker, "checker", &program);
    program.arguments = vec![USER_ARGUMENT.into()];
    Checker::new(program, convention)
}

fn create_table_checker(convention: Convention) -> Checker {
    let exit = move |testlib_code, kattis_code| {
        Response::exit(if convention == Convention::Testlib { testlib_code } else { kattis_code })
    };
    create_checker(convention, move |[input, output, _]| {
        assert_eq!(input, INPUT);
        match BEHAVIOURS[usize::from(output[0])] {
            Accept => exit(0, 42),
            Reject => exit(1, 43).with_stderr(MESSAGE),
            RejectSpacing => Response::exit(2).with_stderr(MESSAGE),
            PartiallyCorrect => Response::exit(0).with_stderr("partially correct (0)"),
            FailAssertion => Response::raise("AssertionError"),
            Score(points) => Response::exit(7).with_stderr(format!("points {points} of 9")),
            Throw => Response::raise("ValueError"),
            Segfault => Response::segfault(),
            Hang => Response::hang(),
            ExceedMemory => Response::exceed(Limit::Memory),
            ReportOwnFault => Response::exit(3),
            UseOtherConvention => exit(42, 0),
        }
    })
}

/// `has_accepted` is whether any run of the checker has accepted an output.
fn predict_outcome(
    convention: Convention,
    actual: Behaviour,
    expected: Option<Behaviour>,
    has_accepted: &mut bool,
) -> Outcome {
    let baseline = expected.or(has_accepted.then_some(Accept));
    *has_accepted |=
        matches!((actual, expected), (Accept, _) | (Score(_) | Throw | Segfault, Some(Accept)));
    match (actual, baseline) {
        (Accept, _) => Outcome::Right,
        (Reject | PartiallyCorrect, _) => Outcome::Wrong,
        (FailAssertion, _) if convention == Convention::Testlib => Outcome::Wrong,
        (RejectSpacing, _) => Outcome::BadlySpaced,
        (Score(points), Some(Score(best))) if points >= best => Outcome::Right,
        (Score(_) | Throw | Segfault, Some(Accept | Score(_))) => Outcome::Wrong,
        _ => Outcome::CheckerError,
    }
}

fn list_conventions() -> [(Convention, u8); 2] {
    [
        (Convention::Testlib, BEHAVIOURS.len() as u8),
        (Convention::Kattis, KATTIS_BEHAVIOUR_COUNT as u8),
    ]
}

fn check_sequence(convention: Convention, sequence: [(u8, Option<u8>); 2]) {
    let (checker, mut has_accepted) = (create_table_checker(convention), false);
    let get_behaviour = |index: u8| BEHAVIOURS[usize::from(index)];
    let behaviours =
        sequence.map(|(actual, expected)| (get_behaviour(actual), expected.map(get_behaviour)));
    for ((output, answer), (actual, expected)) in sequence.into_iter().zip(behaviours) {
        let answer = answer.as_ref().map(std::slice::from_ref);
        let files = CheckerInput { input: INPUT, expected: answer, actual: &[output] };
        let result = checker.check_output(files, ExecutionMode::Server, CancellationToken::NEVER);
        let outcome = match &result {
            Ok(Comparison::Right) => Outcome::Right,
            Ok(Comparison::Wrong(_)) => Outcome::Wrong,
            Ok(Comparison::BadlySpaced(_)) => Outcome::BadlySpaced,
            Err(Error::Jury { role: Role::Checker, fault, .. }) => {
                assert_eq!(
                    fault.contains("other convention"),
                    actual == UseOtherConvention,
                    "{fault}"
                );
                Outcome::CheckerError
            }
            other => panic!("{other:?} for {behaviours:?}"),
        };
        let predicted = predict_outcome(convention, actual, expected, &mut has_accepted);
        assert_eq!(outcome, predicted, "{convention:?}, {behaviours:?}: {result:?}");
        if matches!(actual, Reject | RejectSpacing) {
            assert_eq!(result.unwrap().difference(), Some(&Difference::Checker(MESSAGE.into())));
        }
    }
}

#[test]
fn outcome_follows_from_the_behaviour_on_both_outputs_after_any_earlier_run() {
    for (convention, count) in list_conventions() {
        let list_pairs = |answer_count| {
            let answers = (0..answer_count).map(Some).chain([None]);
            answers.flat_map(move |expected| (0..count).map(move |actual| (actual, expected)))
        };
        // The first run's expected output is absent or accepted.
        for first in list_pairs(1) {
            list_pairs(count).for_each(|second| check_sequence(convention, [first, second]));
        }
    }
}

#[test]
fn only_acceptance_or_a_score_is_allowed_on_the_references_output() {
    for (convention, count) in list_conventions() {
        for (index, behaviour) in (0..count).zip(BEHAVIOURS) {
            let checker = create_table_checker(convention);
            let result = require_acceptance(&checker, INPUT, &[index], CancellationToken::NEVER);
            assert_eq!(result.is_ok(), matches!(behaviour, Accept | Score(_)), "{behaviour:?}");
        }
    }
}

#[test]
fn self_test_passes_exactly_the_checkers_that_reject_a_number_by_exit_status() {
    let criteria: [fn(i64) -> bool; 4] =
        [|error| error == 0, |error| error >= 0, |error| error <= 0, |error| error.abs() < 100];
    let malformed_responses: [fn() -> Response; 3] =
        [|| Response::raise("ValueError"), || Response::exit(1), || Response::print("WA")];
    let parse_number = |text: &[u8]| str::from_utf8(text).ok()?.trim().parse::<i64>().ok();
    for (criterion_index, is_correct) in criteria.into_iter().enumerate() {
        for (response_index, respond_to_malformed) in malformed_responses.into_iter().enumerate() {
            for only_prints in [false, true] {
                let checker = create_checker(Convention::Testlib, move |[_, output, answer]| {
                    match parse_number(output).map(|it| it - parse_number(answer).unwrap()) {
                        None => respond_to_malformed(),
                        Some(error) if is_correct(error) => Response::print("OK"),
                        Some(_) if only_prints => Response::print("WA"),
                        Some(_) => Response::exit(1),
                    }
                });
                let jury = Jury { checker: Some(checker), ..create_jury(&[&script_sum()]) };
                let problem = create_problem(Some(ARRAY_SPEC), jury);
                let result = Settings::from_budget(None, Some(1)).run(&problem, &script_sum());
                let context = format!("criterion {criterion_index}, response {response_index}");
                if only_prints {
                    let (_, _, fault) = get_jury_error(result);
                    assert!(fault.contains("also accepts"), "{context}: {fault}");
                } else {
                    assert_eq!(result.unwrap().verdict(), Verdict::Accepted, "{context}");
                }
            }
        }
    }
}
