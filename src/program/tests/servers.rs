//! Each server against a spawned process, on programs that try to tell the two apart.

use std::collections::HashSet;
use std::time::Duration;

use super::{
    GENEROUS_TIME, MEMORY_LIMIT, MODES, build_source, create_runner, is_available, run_request,
};
use crate::program::{CancellationToken, ExecutionMode, Request, Runner, TimeLimits};

const PYTHON: &str = include_str!("fixtures/behaviours.py");

/// Asserts that each behaviour has the expected outcome, and the same stdout, in both modes. An
/// outcome is an exit code, a signal or a limit, then optionally `:` and a part of stderr.
#[track_caller]
fn assert_outcomes(runner: &Runner, cases: &[(&str, &str)]) {
    for &(behaviours, expected) in cases {
        let (expected_outcome, message) = expected.split_once(':').unwrap_or((expected, ""));
        let time = match expected_outcome {
            "Time" => TimeLimits::uniform(Duration::from_millis(100)),
            _ => GENEROUS_TIME,
        };
        for behaviour in behaviours.split(' ') {
            let [served, spawned] = MODES.map(|mode| {
                let request = Request::new(behaviour.as_bytes(), mode, time);
                let run = run_request(runner, Request { output_limit: 1 << 20, ..request });
                let outcome = run.exceeded.map_or(run.status.to_string(), |it| format!("{it:?}"));
                let stderr = String::from_utf8_lossy(&run.stderr);
                let is_expected = outcome.ends_with(expected_outcome) && stderr.contains(message);
                assert!(is_expected, "{behaviour} in {mode:?}: {outcome}\n{stderr}");
                run.exceeded.is_none().then(|| String::from_utf8(run.stdout).unwrap())
            });
            assert_eq!(served, spawned, "{behaviour}");
        }
    }
}

/// Asserts that a server passes on arguments of any count, length and content.
#[track_caller]
fn assert_arguments_arrive(runner: &Runner) {
    let long = "é".repeat(32 << 10);
    for arguments in [&["a b", "", "!"][..], &[&long, &long, &long], &["", "-x"], &[""]] {
        let request =
            Request { arguments, ..Request::new(b"none", ExecutionMode::Server, GENEROUS_TIME) };
        let stdout = String::from_utf8(run_request(runner, request).stdout).unwrap();
        assert!(stdout.contains(&format!("\n<{}>", arguments.join("><"))), "{stdout:.200}");
    }
}

/// Asserts that `behaviour` ends the server, and that the run is then spawned.
#[track_caller]
fn assert_fallback(runner: &Runner, behaviour: &str, exit_code: i32, reason: &str) {
    let request = Request::new(behaviour.as_bytes(), ExecutionMode::Server, GENEROUS_TIME);
    let run = runner.run(request, CancellationToken::NEVER).unwrap();
    assert_eq!((run.is_spawned, run.status.code()), (true, Some(exit_code)));
    assert_eq!(runner.get_server_failure(), Some(reason));
    assert!(!runner.uses_server(ExecutionMode::Server));
}

fn collect_outputs(runner: &Runner, input: &str, run_count: usize) -> HashSet<Vec<u8>> {
    let request = Request::new(input.as_bytes(), ExecutionMode::Server, GENEROUS_TIME);
    (0..run_count)
        .map(|_| run_request(runner, request))
        .inspect(|run| assert!(run.is_success()))
        .map(|run| run.stdout)
        .collect()
}

#[test]
fn native_code_behaves_the_same_in_both_modes() {
    let runner = create_runner("a.cpp", include_str!("fixtures/behaviours.cpp"));
    let cases = [
        ("none map reopen descriptors mask deep thread", " 0"),
        ("stderr", " 0:message"),
        ("exit", " 3"),
        ("segv", "(SIGSEGV)"),
        ("abort throw", "(SIGABRT)"),
        ("group", "(SIGTERM)"),
        ("stop sleep spin", "Time"),
        ("flood", "Output"),
        ("allocate", "Memory"),
    ];
    assert_outcomes(&runner, &cases);
    assert_arguments_arrive(&runner);
    assert_eq!(runner.get_stack_limit(), Some(256 << 20));
    assert_outcomes(
        &runner.with_stack_limit(Some(8 << 20)),
        &[("deep", "(SIGSEGV)"), ("none", " 0")],
    );
}

/// Whether the server executes two consecutive runs of `input` in one process.
fn reuses_process(runner: &Runner, input: &str) -> bool {
    let run_and_get_pid = || {
        run_request(runner, Request::new(input.as_bytes(), ExecutionMode::Server, GENEROUS_TIME));
        runner.get_idle_server_pid()
    };
    // One of three pairs can straddle the replacement of a server.
    [(); 3].map(|()| run_and_get_pid()).array_windows().any(|[pid, next_pid]| pid == next_pid)
}

#[test]
fn a_restored_native_process_keeps_no_state() {
    let runner = create_runner("a.cpp", include_str!("fixtures/leaks.cpp"));
    let cases = [
        ("none none closed none", " 0"),
        ("exit", " 3"),
        ("segv", "(SIGSEGV)"),
        ("spin", "Time"),
        ("none none", " 0"),
    ];
    assert_outcomes(&runner, &cases);
    assert!(reuses_process(&runner, "none"));
    // CPU time cannot be reset, so a program that reads it is forked from then on.
    assert_outcomes(&runner, &[("clock none", " 0")]);
    assert!(!reuses_process(&runner, "none"));
}

#[test]
fn a_rust_process_is_restored_after_a_panic() {
    let source = "static mut COUNT: u8 = 0; fn main() { let text = std::io::read_to_string(std::io::stdin());\n\
        println!(\"{}\", unsafe { COUNT += 1; COUNT }); assert!(text.unwrap() == \"none\", \"thrown\"); }";
    let runner = create_runner("a.rs", source);
    assert_outcomes(&runner, &[("none none", " 0"), ("a b", " 101:thrown"), ("none", " 0")]);
    assert!(reuses_process(&runner, "none"));
}

#[test]
fn a_reused_python_process_keeps_no_state() {
    let interpreters = ["python3", "pypy3"].into_iter();
    for interpreter in interpreters.filter(|name| is_available(&[name, "--version"])) {
        let source = format!("#!/usr/bin/env {interpreter}\n{}", include_str!("fixtures/leaks.py"));
        let runner = create_runner("a.py", &source);
        let cases = [
            ("none settings closed path sys builtins math class none", " 0"),
            ("exit", " 3"),
            ("throw", " 1:KeyError: 'thrown'"),
            ("spin", "Time"),
            ("none", " 0"),
        ];
        assert_outcomes(&runner, &cases);
        assert!(reuses_process(&runner, "settings"));
        assert!(!reuses_process(&runner, "math"));
    }
}

#[test]
fn python_that_can_reach_other_state_is_forked_for_each_run() {
    for source in ["import os\nos.getpid()", "eval('1')", "from time import process_time"] {
        assert!(!reuses_process(&create_runner("a.py", source), ""), "{source}");
    }
    let runner = create_runner("a.py", "import os\nprint(open(0).read())");
    assert_outcomes(&runner, &[("a b c", " 0")]);
    assert!(reuses_process(&runner, ""));
}

fn check_python(source: &str) {
    let runner = create_runner("a.py", source);
    let cases = [
        ("none reopen map size unflushed replaced finalizer closed thread thread-exit", " 0"),
        ("exit", " 3"),
        ("message", " 1:message"),
        ("throw", " 1:KeyError: 'thrown'"),
        ("thread-throw raw-thread-throw", " 1:ValueError"),
        ("abort", "(SIGABRT)"),
        ("sleep", "Time"),
    ];
    assert_outcomes(&runner, &cases);
    assert_eq!(collect_outputs(&runner, "random", 3).len(), 3);
    assert_arguments_arrive(&runner);
    // The first server is replaced after 8 runs, and the second after 16 more.
    let runner = Runner::new(runner.executable, MEMORY_LIMIT);
    assert_eq!(collect_outputs(&runner, "hash", 10).len(), 2);
}

#[test]
fn cpython_behaves_the_same_in_both_modes() {
    check_python(PYTHON);
}

#[test]
fn pypy_behaves_the_same_in_both_modes() {
    if is_available(&["pypy3", "--version"]) {
        check_python(&format!("#!/usr/bin/env pypy3\nimport __pypy__\n{PYTHON}"));
    }
}

#[test]
fn numpy_is_preloaded_and_reseeded() {
    if is_available(&["python3", "-c", "import numpy"]) {
        let source =
            "import sys\nassert 'numpy' in sys.modules\nimport numpy\nprint(numpy.random.rand())";
        assert_eq!(collect_outputs(&create_runner("a.py", source), "", 3).len(), 3);
    }
}

#[test]
fn java_behaves_the_same_in_both_modes() {
    if !is_available(&["javac", "--version"]) {
        return;
    }
    let executable = build_source("A.java", include_str!("fixtures/Behaviours.java"));
    let runner = Runner::new(executable.clone(), MEMORY_LIMIT);
    let cases = [
        ("globals closed descriptor unflushed thread assert deep", " 0"),
        ("throw", " 1:\"main\" java.lang.IllegalStateException: thrown\n\tat Behaviours.main("),
        ("thread-throw", " 1:\"worker\" java.lang.NumberFormatException"),
        ("exit", " 3"),
        ("thread-exit", " 4"),
        ("allocate", "Memory"),
        ("sleep", "Time"),
        ("daemon", " 0"),
    ];
    assert_outcomes(&runner, &cases);
    assert_arguments_arrive(&runner);
    assert_eq!(runner.get_stack_limit(), Some(64 << 20));
    assert_fallback(&runner, "halt", 5, "the server exited");

    let runner =
        Runner::new(executable, MEMORY_LIMIT).with_assertions().with_stack_limit(Some(1 << 20));
    assert_outcomes(&runner, &[("assert", " 1:asserted"), ("deep", " 1:StackOverflowError")]);
}

#[test]
fn a_compact_java_source_file_reads_each_runs_own_input() {
    if is_available(&["javap", "java.lang.IO"]) {
        let source = "int runCount;\nvoid main() { IO.println(IO.readln() + ++runCount); }";
        assert_outcomes(&create_runner("a.java", source), &[("a\nb c\nd", " 0")]);
    }
}

#[test]
fn kotlin_keeps_no_state_between_runs() {
    if is_available(&["kotlinc", "-version"]) {
        let source = "var runCount = 0\nfun main() { println(readln() + ++runCount)\n\
            if (readlnOrNull() == null) kotlin.system.exitProcess(3)\n\
            kotlin.concurrent.thread { error(\"thrown\") } }";
        let cases = [("a\nb\nc", " 1:thrown"), ("d e", " 3")];
        assert_outcomes(&create_runner("a.kt", source), &cases);
    }
}

#[test]
fn javascript_behaves_the_same_in_both_modes() {
    if !is_available(&["node", "--version"]) {
        return;
    }
    let runner = create_runner("a.js", include_str!("fixtures/behaviours.js"));
    let cases = [
        ("none reopen async listener large", " 0"),
        ("exit", " 3"),
        ("code", " 4"),
        ("throw reject", " 1:Error: thrown"),
        ("deep", " 1:Maximum call stack size"),
        ("sleep spin", "Time"),
        ("flood", "Output"),
    ];
    assert_outcomes(&runner, &cases);
    assert_arguments_arrive(&runner);
    let runner = runner.with_stack_limit(Some(64 << 20));
    assert_outcomes(&runner, &[("deep", " 0")]);
    assert_fallback(&runner, "unsupported", 0, "the program imports child_process");
}

#[test]
fn an_es_module_behaves_the_same_in_both_modes() {
    if is_available(&["node", "--version"]) {
        let source = "import{readFileSync}from'fs';const text = readFileSync(0, 'utf8');\n\
            console.log((await import('node:path')).sep, globalThis.marker, text); globalThis.marker = 1;\n\
            if (text == 'unsettled') await new Promise(() => {});\n\
            if (text == 'exit') process.exit(3);\nif (text == 'throw') throw new Error('thrown');";
        let cases = [("unsettled", " 13"), ("exit", " 3"), ("throw", " 1:thrown"), ("none", " 0")];
        assert_outcomes(&create_runner("a.js", source), &cases);
    }
}
