//! Valid programs, tests and options are not refused, and a run can always be stopped.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use crate::{ECHO, create_directory, get_report, is_installed, signal, stress, wait_until};

#[test]
fn an_es_module_runs_as_under_node() {
    for source in [
        "const fs = await import('fs'); process.stdout.write(fs.readFileSync(0));",
        "import{readFileSync as read}from'fs';process.stdout.write(read(0))",
    ] {
        if is_installed("node") {
            let directory =
                create_directory(&[("a.js", source), ("s.in", "7\n"), ("s.out", "7\n")]);
            assert_eq!(stress(&directory, "a.js --tests s.in")["verdict"], "accepted");
        }
    }
}

#[test]
fn an_assertion_with_a_message_in_a_rust_validator_is_a_rejection() {
    let validator = "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();\n\
                     assert!(line != \"3\", \"{line} is excluded\"); }";
    let solution = "print(input().replace('3', '0'))";
    let directory = create_directory(&[("a.py", solution), ("b.py", ECHO), ("v.rs", validator)]);
    let report = stress(&directory, "a.py --reference b.py --validator v.rs --spec 'n: 1..5'");
    assert!(report["verdict"] == "accepted" && report["rejected"] == 1, "{report}");
}

#[test]
fn trailing_spaces_are_removed_from_a_test_with_no_spec() {
    let validator = "import sys\nassert sys.stdin.read() == '1 2\\n3\\n'";
    let directory = create_directory(&[
        ("a.py", ECHO),
        ("v.py", validator),
        ("s.in", "1 2  \r\n3 "),
        ("s.out", "1 2\n"),
    ]);
    assert_eq!(stress(&directory, "a.py --validator v.py --tests s.in")["verdict"], "accepted");
}

#[test]
fn a_slow_input_before_a_hanging_one_is_not_taken_for_interference() {
    let source = "import time\nn = input()\n\
                  while n == '2' and time.process_time() < 0.5 or n == '4': pass";
    let directory = create_directory(&[("a.py", source)]);
    let report = stress(&directory, "--spec 'n: 1..4' --time-limit 1 -- python3 a.py");
    assert_eq!([&report["verdict"], &report["input"]], ["time limit", "4\n"]);
    assert_eq!(report["notes"], serde_json::json!([]));
}

#[test]
fn the_reproduce_command_parses_with_a_value_that_starts_with_a_hyphen() {
    let directory = create_directory(&[("a.py", "print(0)"), ("-b.py", ECHO)]);
    let report = stress(&directory, "a.py --reference=-b.py --spec 'n: 1..9'");
    let arguments = report["reproduce"].as_str().unwrap().split_once("twinjudge ").unwrap().1;
    assert_eq!(get_report(directory.command(arguments).arg("--json"))["verdict"], "wrong answer");
}

#[test]
fn a_second_interrupt_ends_a_step_that_defers_the_first() {
    // The first run fails, and the validator then blocks in the verification of that failure,
    // which one interrupt does not cancel.
    let directory = create_directory(&[("s.in", "1\n")]);
    let [failed, verifying] = ["failed", "verifying"].map(|name| directory.path(name));
    directory.write("a.py", format!("open({failed:?}, 'w')\nexit(1)"));
    directory.write(
        "v.py",
        format!(
            "import os, time\nparent = os.getppid()\nif os.path.exists({failed:?}):\n    \
             open({verifying:?}, 'w')\n    while os.getppid() == parent: time.sleep(0.01)"
        ),
    );
    let mut command = directory.command("stress a.py --validator v.py --tests s.in");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(wait_until(|| verifying.exists()));
    // Pending signals of one kind merge, so the loop repeats it until the process has exited.
    let child = std::cell::RefCell::new(child);
    assert!(wait_until(|| {
        signal("INT", child.borrow().id().into());
        child.borrow_mut().try_wait().unwrap().is_some()
    }));
    let output = child.into_inner().wait_with_output().unwrap();
    assert_eq!(
        (output.status.signal(), &output.stdout[..], &output.stderr[..]),
        (Some(2), &[][..], &[][..])
    );
}
