//! The verdict for every way that a solution or an interaction can end.

use std::cmp::Reverse;

use super::fixture::*;
use super::script::{Response, ScriptedProgram};
use crate::problem::Entropy;
use crate::program::{
    BuildProfile, CancellationToken, ExecutionMode, Interaction, Limit, Request, Run, Side,
    TimeLimits, Transcript,
};
use crate::stress::input::TestInput;
use crate::stress::judge::checker::Checker;
use crate::stress::judge::compare::Comparison;
use crate::stress::judge::execution::{Execution, RunOptions};
use crate::stress::judge::interactor::Interactor;
use crate::stress::judge::jury::Jury;
use crate::stress::judge::program::Program;
use crate::stress::judge::reference_budget::Priority;
use crate::stress::judge::solution_judge::Judge;
use crate::stress::{Convention, Role, Verdict};

const LIMITS: TimeLimits = TimeLimits::uniform(TIME_LIMIT);

/// Runs the solution on `text`, whose expected output is `7`.
fn execute_solution(judge: &Judge, text: Vec<u8>) -> Execution {
    let options = RunOptions::spawn(LIMITS).with_priority(Priority::Normal);
    let input = TestInput::from_text(text).with_expected(*b"7\n");
    judge.execute(input, options, CancellationToken::NEVER).unwrap()
}

fn create_run(respond: fn() -> Response) -> Run {
    let request = Request::new(b"", ExecutionMode::Spawn, LIMITS);
    let program = ScriptedProgram::new(move |_| respond());
    program.run(BuildProfile::Release, request, CancellationToken::NEVER).unwrap()
}

fn create_interactor(program: &ScriptedProgram) -> Interactor {
    let program = create_jury_program(Role::Interactor, "interactor", program);
    Interactor { program, convention: Convention::Testlib }
}

#[test]
fn each_end_of_a_run_has_its_verdict() {
    let cases: [(fn() -> Response, Verdict); 9] = [
        (|| Response::print("7\n"), Verdict::Accepted),
        (|| Response::print("8\n"), Verdict::WrongAnswer),
        (Response::default, Verdict::WrongAnswer),
        (|| Response::exit(1), Verdict::RuntimeError),
        (|| Response::raise("AssertionError"), Verdict::RuntimeError),
        (Response::segfault, Verdict::RuntimeError),
        (Response::hang, Verdict::TimeLimit),
        (|| Response::exceed(Limit::Memory), Verdict::MemoryLimit),
        (|| Response::exceed(Limit::Output), Verdict::OutputLimit),
    ];
    for (respond, expected) in cases {
        let (solution, jury) = (ScriptedProgram::new(move |_| respond()), Jury::default());
        let judge = Judge::new(&solution, &jury, TIME_LIMIT);
        let execution = execute_solution(&judge, b"1\n".into());
        assert_eq!(execution.verdict, expected);
        assert_eq!(execution.is_timeout(), expected == Verdict::TimeLimit);
        assert!(!Execution { is_deadlocked: true, ..execution }.is_timeout());
        assert_eq!(judge.list_accepted_inputs().len(), usize::from(expected == Verdict::Accepted));
    }
}

#[test]
fn the_12_largest_accepted_inputs_of_up_to_4_kib_are_kept() {
    let (solution, jury) = (ScriptedProgram::new(|_| Response::print("7\n")), Jury::default());
    let judge = Judge::new(&solution, &jury, TIME_LIMIT);
    let mut entropy = Entropy::new(0);
    let mut expected = Vec::new();
    for length in (0..60).map(|_| 4000 + entropy.below(120)).chain([4096, 4097]) {
        execute_solution(&judge, vec![b'0'; length]);
        expected.extend((length <= 4096).then_some(length));
        expected.sort_by_key(|&length| Reverse(length));
        expected.truncate(12);
        let inputs = judge.list_accepted_inputs();
        assert_eq!(Vec::from_iter(inputs.iter().map(|input| input.get_text().len())), expected);
    }
}

/// An assertion is the interactor's own fault only if it fails whatever the solution writes.
#[test]
fn interactors_verdict_stands_unless_the_solution_failed_first_or_its_assertion_always_fails() {
    let fail_assertion: fn() -> Response = || Response::raise("AssertionError");
    let endings = [
        (Response::default as fn() -> Response, 0),
        (|| Response::exit(1), 1),
        (fail_assertion, 2),
    ];
    for (respond, ending) in endings {
        for flags in 0..32 {
            let [repeats_on_empty, repeats_on_line, has_failed, exits_first, is_deadlocked] =
                [0, 1, 2, 3, 4].map(|bit| flags >> bit & 1 == 1);
            let replay = ScriptedProgram::new(move |run| {
                let repeats = if run.input.is_empty() { repeats_on_empty } else { repeats_on_line };
                if repeats { respond() } else { Response::raise("EOFError") }
            });
            let interaction = Interaction {
                solution: create_run(if has_failed {
                    Response::segfault
                } else {
                    Response::default
                }),
                interactor: create_run(respond),
                first_to_exit: if exits_first { Side::Solution } else { Side::Interactor },
                is_deadlocked,
                transcript: Transcript::default(),
            };
            let result = create_interactor(&replay).get_verdict(&interaction, b"1\n");
            let is_expected = match ending {
                _ if is_deadlocked || has_failed && exits_first => {
                    matches!(result, Ok(Comparison::NotMade))
                }
                0 => matches!(result, Ok(Comparison::Right)),
                2 if repeats_on_empty && repeats_on_line => result.is_err(),
                _ => matches!(result, Ok(Comparison::Wrong(_))),
            };
            assert!(is_expected, "ending {ending}, flags {flags:05b}: {result:?}");
        }
    }
}

/// `--watch` and the notes on servers see only the programs that are listed.
#[test]
fn jury_lists_the_program_of_every_role() {
    let program = script_sum();
    let checker = create_jury_program(Role::Checker, "checker", &program);
    let jury = Jury {
        checker: Some(Checker::new(checker, Convention::Testlib)),
        validator: create_validator(|_| true),
        generator: create_generator(1),
        interactor: Some(create_interactor(&program)),
        ..create_jury(&[&program, &program])
    };
    let mut paths = Vec::from_iter(jury.list_programs().map(|it| it.path.to_str().unwrap()));
    paths.sort_unstable();
    assert_eq!(
        paths,
        ["checker", "generator", "interactor", "reference-0", "reference-1", "validator"]
    );
}
