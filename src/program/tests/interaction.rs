//! Exit order, deadlocks, time accounting and transcripts of interactive runs.

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use super::{GENEROUS_TIME, MODES, create_runner, is_available};
use crate::program::{
    CancellationToken, ExecutionMode, Interaction, Limit, Request, Runner, Side, TimeLimits,
    run_interactive,
};

const DOUBLING: &str = include_str!("fixtures/doubling.c");

#[derive(Clone, Copy)]
struct Setup<'a> {
    solution: &'a Runner,
    interactor: &'a Runner,
    mode: ExecutionMode,
    is_recorded: bool,
    solution_time: TimeLimits,
}

impl<'a> Setup<'a> {
    fn new(solution: &'a Runner, interactor: &'a Runner, mode: ExecutionMode) -> Self {
        Self { solution, interactor, mode, is_recorded: true, solution_time: GENEROUS_TIME }
    }

    fn run(self, solution_behaviour: &str, interactor_behaviour: &str) -> Interaction {
        let solution = Request {
            arguments: &[solution_behaviour, "solution"],
            ..Request::new(b"", self.mode, self.solution_time)
        };
        let interactor = Request {
            arguments: &[interactor_behaviour, "interactor"],
            output_file: Some("result"),
            ..Request::new(b"", self.mode, GENEROUS_TIME)
        };
        let (solution, interactor) = ((self.solution, solution), (self.interactor, interactor));
        let result =
            run_interactive(solution, interactor, self.is_recorded, CancellationToken::NEVER)
                .unwrap();
        let is_spawned = [result.solution.is_spawned, result.interactor.is_spawned];
        assert_eq!(is_spawned, [self.mode == ExecutionMode::Spawn; 2]);
        result
    }
}

#[track_caller]
fn assert_accepted(result: &Interaction) {
    assert!(result.solution.is_success() && result.interactor.is_success(), "{result:?}");
    assert_eq!(result.interactor.stdout, b"done");
}

#[test]
fn the_exit_order_follows_cause_and_effect() {
    let runner = create_runner("a.c", DOUBLING);
    for (mode, is_recorded) in MODES.into_iter().flat_map(|mode| [(mode, false), (mode, true)]) {
        let setup = Setup { is_recorded, ..Setup::new(&runner, &runner, mode) };
        assert_accepted(&setup.run("right", "plain"));
        assert_accepted(&setup.run("right", "verbose"));
        for (behaviour, expected) in [
            ("crash", Side::Solution),
            ("wrong", Side::Interactor),
            ("wrong-spin", Side::Interactor),
        ] {
            let result = setup.run(behaviour, "plain");
            assert_eq!(result.first_to_exit, expected, "{behaviour}");
            assert_eq!(
                (result.interactor.status.code(), result.solution.exceeded),
                (Some(1), None)
            );
        }
        let result = setup.run("late-crash", "plain");
        assert!(result.interactor.is_success());
        assert_eq!(result.solution.status.signal(), Some(libc::SIGSEGV));
    }
}

#[test]
fn a_transcript_alternates_and_keeps_both_ends_of_a_long_interaction() {
    let runner = create_runner("a.c", DOUBLING);
    let setup = Setup::new(&runner, &runner, ExecutionMode::Server);
    let sides = [Side::Interactor, Side::Solution].into_iter().cycle();
    let expected: Vec<_> =
        sides.zip([1, 2, 2, 4, 3, 6, 0].map(|it| format!("{it}\n").into())).collect();
    assert_eq!(setup.run("right", "plain").transcript.messages, expected);

    let transcript = setup.run("right", "verbose").transcript;
    let recorded_bytes: usize = transcript.messages.iter().map(|(_, bytes)| bytes.len()).sum();
    assert!(recorded_bytes < 2 << 20);
    assert_eq!(recorded_bytes + transcript.omitted_bytes, 12 + 3_000_001);
    assert_eq!(transcript.messages[..6], expected[..6]);
    let omission = format!("(0 more lines, and {} bytes not recorded)", transcript.omitted_bytes);
    assert!(transcript.format_excerpt(|_, _| String::new()).contains(&omission));
}

#[test]
fn sleeping_is_charged_to_the_sleeper_and_is_not_a_deadlock() {
    let runner = create_runner("a.c", DOUBLING);
    let solution_time = TimeLimits { idle: Duration::from_millis(50), ..GENEROUS_TIME };
    let setup = Setup { solution_time, ..Setup::new(&runner, &runner, ExecutionMode::Spawn) };
    assert_accepted(&setup.run("right", "slow"));
    assert_accepted(&Setup { solution_time: GENEROUS_TIME, ..setup }.run("slow", "plain"));
    let result = setup.run("hang", "plain");
    assert_eq!((result.solution.exceeded, result.is_deadlocked), (Some(Limit::Time), false));
}

#[test]
fn a_missing_flush_is_a_deadlock_in_every_runtime() {
    let python = "import sys\nwhile number := int(input()):\n    \
        sys.stdout.write(f'{2 * number}\\n')\n    if sys.argv[1] == 'right': sys.stdout.flush()\n    \
        else: sys.stdin.readline()";
    let java = "class Main { public static void main(String[] a) { \
        var in = new java.util.Scanner(System.in); \
        var out = new java.io.PrintWriter(System.out, a[0].equals(\"right\")); \
        for (int n; (n = in.nextInt()) != 0; ) out.println(2 * n); } }";
    let node = "const lines = require('readline').createInterface({ input: process.stdin });\n\
        lines.on('line', (n) => n == 0 ? lines.close() : process.argv[2] == 'right' && console.log(2 * n));";
    let interactor = create_runner("a.c", DOUBLING);
    let solutions = [
        ("cc", "a.c", DOUBLING),
        ("python3", "a.py", python),
        ("javac", "A.java", java),
        ("node", "a.js", node),
    ];
    for (_, file_name, source) in solutions.iter().filter(|it| is_available(&[it.0, "--version"])) {
        let solution = create_runner(file_name, source);
        for (mode, is_recorded) in MODES.into_iter().zip([false, true]) {
            let setup = Setup { is_recorded, ..Setup::new(&solution, &interactor, mode) };
            let result = setup.run("unflushed", "plain");
            assert!(result.is_deadlocked, "{file_name} {result:?}");
            assert_eq!(result.solution.exceeded, Some(Limit::Time));
            assert_accepted(&setup.run("right", "plain"));
        }
    }
}
