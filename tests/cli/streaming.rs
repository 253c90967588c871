//! Pipes that stay open, never end, or close early.

use std::io::{Read, Write};
use std::process::{Child, Stdio};

use crate::run::{CommandOutput, TestDirectory};

#[path = "../differential/deadline.rs"]
mod deadline;
use deadline::deadline;

fn spawn(directory: &TestDirectory, arguments: &str) -> Child {
    directory
        .command(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn each_answer_comes_as_its_case_ends() {
    let _deadline = deadline();
    let dialogues = [
        ("yuanfen", [("A\n", "100\n"), ("LYXM\n", "96\n")]),
        (
            "numpuzz",
            [("\n", "Case #1:\n0 0 0\n0 0 0\n0 0 0\n"), ("e\n", "Case #2:\n0 1 0\n1 1 1\n0 1 0\n")],
        ),
        ("interpreter", [("2\n\n100\n\n", "1\n"), ("210\n100\n\n", "\n2\n")]),
    ];
    for (problem, dialogue) in dialogues {
        let directory = TestDirectory::new();
        let mut child = spawn(&directory, &format!("solve {problem}"));
        for (typed, expected) in dialogue {
            child.stdin.as_ref().unwrap().write_all(typed.as_bytes()).unwrap();
            let mut answer = vec![0; expected.len()];
            child.stdout.as_mut().unwrap().read_exact(&mut answer).unwrap();
            assert_eq!(answer, expected.as_bytes());
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn answers_do_not_wait_for_a_slow_case_after_them() {
    let _deadline = deadline();
    let runaway = "311 001 321 002 331 003 341 004 100";
    for (engine, gap) in [("optimized", "\n"), ("optimized", " "), ("reference", "\n")] {
        let directory = TestDirectory::new();
        directory.write(
            "programs",
            format!("4\n\n100\n\n210\n100\n\n{}\n\n100\n", runaway.replace(' ', gap)),
        );
        let mut child = spawn(
            &directory,
            &format!("solve interpreter programs --engine {engine} --max-steps 100000000000"),
        );
        let mut answers = [0; 5];
        let read = child.stdout.as_mut().unwrap().read_exact(&mut answers);
        child.kill().unwrap();
        read.unwrap();
        assert_eq!(&answers, b"1\n\n2\n");
        // Had they come only with the error, it would be on stderr by now.
        assert_eq!(child.wait_with_output().unwrap().stderr, b"");
    }
}

#[test]
fn answers_that_went_out_early_are_not_repeated_or_past_the_count() {
    let slow = "311 001 328 002 338 003 100\n\n";
    let programs = format!("100\n\n{slow}210 100\n\n{slow}100\n\n");
    let solve = |count| {
        TestDirectory::new()
            .run("solve interpreter --engine reference", format!("{count}\n\n{programs}"))
    };
    assert_eq!(solve(5).ok(), "1\n\n31281501\n\n2\n\n31281501\n\n1\n");
    assert_eq!(solve(2).assert_error("expected 2 cases, found 5"), "1\n\n31281501\n");
}

#[test]
fn a_case_that_never_ends_is_refused_at_its_limit() {
    let _deadline = deadline();
    let endless = [
        ("yuanfen", "A", "at most 100 letters"),
        ("numpuzz", "a", "at most 1048576 clicks"),
        ("numpuzz", " ", "a case of at most 2 MiB"),
        ("interpreter --judge zoj", "1", "a word from 000 to 999"),
        ("interpreter --judge zoj", "200\n", "at most 1000 words"),
        ("interpreter", "1", "the number of cases"),
    ];
    for (arguments, piece, message) in endless {
        let directory = TestDirectory::new();
        let child = spawn(&directory, &format!("solve {arguments}"));
        let block = piece.repeat(1 << 16);
        let mut blocks =
            (0..200).map(|_| child.stdin.as_ref().unwrap().write_all(block.as_bytes()));
        assert!(blocks.any(|written| written.is_err()), "{arguments} went on reading");
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    }
}

#[test]
fn a_name_that_is_far_too_long_is_refused_without_waiting_for_more() {
    let _deadline = deadline();
    let directory = TestDirectory::new();
    let mut child = spawn(&directory, "solve yuanfen");
    let mut still_open = child.stdin.take().unwrap();
    still_open.write_all(&[b'A'; 300]).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let _deadline = deadline();
    let directory = TestDirectory::new();
    directory.write("lines", "\n".repeat(100_000));
    for arguments in
        ["solve numpuzz lines", "explain numpuzz lines", "gen numpuzz --seed 1 --cases 99999999999"]
    {
        let mut child = spawn(&directory, arguments);
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]), "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_an_error() {
    let directory = TestDirectory::new();
    directory.write("names", "LYXM\n");
    for arguments in
        ["solve yuanfen names", "explain yuanfen names", "gen numpuzz --seed 1", "list"]
    {
        let full = std::fs::File::create("/dev/full").unwrap();
        CommandOutput::of(directory.command(arguments).stdout(full))
            .assert_error("cannot write the output");
    }
}
