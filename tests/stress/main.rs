//! `twinjudge stress`, from end to end. These tests need a C compiler.

#![cfg(unix)]

mod any_problem;
mod blame;
mod builds;
mod cache;
mod cache_model;
mod config;
mod false_accusations;
mod false_passes;
mod interactive;
mod jury_options;
mod languages;
mod layouts;
mod lost_work;
mod own_tests;
#[allow(dead_code, reason = "the benchmark uses the rest")]
#[path = "../../benches/peers/problem_set.rs"]
mod problem_set;
mod refusals;
mod reports;
#[path = "../support/run.rs"]
mod run;
mod runtimes;
mod sites;
mod undefined;
mod unruly;
mod verdicts;
mod watch;
mod weak_passes;
#[path = "../support/wrong_solutions.rs"]
mod wrong_solutions;

use std::process::Command;
use std::thread;
use std::time::Duration;

use run::{CommandOutput, TestDirectory};
use serde_json::Value;

/// Two correct Python programs that print their input. They differ, as a reference must.
const ECHO: &str = "print(input())";
const ECHO_REFERENCE: &str = "print(int(input()))";

/// The JSON report, from a run whose exit status agrees with it.
#[track_caller]
fn stress(directory: &TestDirectory, arguments: &str) -> Value {
    get_report(&mut directory.command(&format!("stress --json --seed 1 {arguments}")))
}

#[track_caller]
fn get_report(command: &mut Command) -> Value {
    let output = CommandOutput::of(command);
    let report: Value =
        serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    let expected_status = match report["verdict"].as_str().unwrap() {
        "accepted" | "no crash" => 0,
        "inconclusive" => 3,
        _ => 1,
    };
    assert_eq!(output.status, Some(expected_status), "{report}");
    report
}

/// Asserts that `stress` exits with status 2 and no report, and that its error contains `parts`.
#[track_caller]
fn assert_stress_error(directory: &TestDirectory, arguments: &str, parts: &[&str]) {
    let output = directory.run(&format!("stress --seed 1 {arguments}"), "");
    assert!(output.status == Some(2) && output.stdout.is_empty(), "{output:?}");
    assert_contains(output.stderr, parts);
}

/// The report on a shell script, in which `solve` is a correct solution to NumPuzz.
#[track_caller]
fn stress_script(directory: &TestDirectory, options: &str, script: &str) -> Value {
    directory
        .write("script", format!("solve() {{ '{}' solve numpuzz; }}\n{script}\n", run::BINARY));
    stress(directory, &format!("numpuzz {options} -- sh script"))
}

/// Creates a temporary directory with the `(name, contents)` pairs of `files`.
fn create_directory(files: &[(&str, &str)]) -> TestDirectory {
    let directory = TestDirectory::new();
    files.iter().for_each(|(name, contents)| directory.write(name, contents));
    directory
}

/// A correct solution in C, after each `(old, new)` replacement of `edits`.
#[track_caller]
fn baseline(problem: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(
        run::project_file(&format!("benches/baselines/{problem}.c")),
        |source, (old, new)| {
            assert!(source.contains(old), "no {old:?} to replace");
            source.replace(old, new)
        },
    )
}

/// Asserts that `whole`, as text, contains each of `parts`.
#[track_caller]
fn assert_contains(whole: impl ToString, parts: &[&str]) {
    let whole = whole.to_string();
    parts.iter().for_each(|part| assert!(whole.contains(part), "no {part:?} in:\n{whole}"));
}

/// A fresh machine need not have every compiler, but the CI script installs all but Kotlin's.
fn is_installed(tool: &str) -> bool {
    let argument = match tool {
        "go" => "version",
        "kotlinc" => "-version",
        _ => "--version",
    };
    // A Mac has a `javac` that only says where to get one.
    let is_found = std::env::var_os("CI").is_some()
        && tool != "kotlinc"
        && cfg!(target_os = "linux")
        || Command::new(tool).arg(argument).output().is_ok_and(|output| output.status.success());
    if !is_found {
        eprintln!("skipped: {tool} is not installed");
    }
    is_found
}

fn wait_until(condition: impl Fn() -> bool) -> bool {
    (0..3000).any(|_| {
        condition() || {
            thread::sleep(Duration::from_millis(10));
            false
        }
    })
}

/// Waits until every process listed in the file `pids` has exited, as signals are asynchronous.
fn assert_gone(directory: &TestDirectory) {
    let pids = directory.read("pids");
    assert!(!pids.is_empty());
    let have_exited = || {
        let pid_list = pids.trim().replace('\n', ",");
        let ps = CommandOutput::of(Command::new("ps").args(["-o", "stat=", "-p", &pid_list]));
        assert_eq!(ps.stderr, "");
        ps.stdout.lines().all(|state| state.contains('Z'))
    };
    assert!(wait_until(have_exited), "some of these are still running: {pids}");
}

/// Sends a signal to a process, or with a negative number to a group.
fn signal(name: &str, target: i64) {
    CommandOutput::of(Command::new("sh").args([
        "-c",
        "kill -s $0 -- $1",
        name,
        &target.to_string(),
    ]))
    .ok();
}
