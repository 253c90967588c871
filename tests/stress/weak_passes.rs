//! A search that tested too little is inconclusive, and a pass claims no more than was tested.

use crate::run::TestDirectory;
use crate::{ECHO, ECHO_REFERENCE, assert_contains, assert_stress_error, create_directory, stress};

/// Asserts that the verdict is `inconclusive`, for a reason that contains `parts`.
#[track_caller]
fn assert_inconclusive(directory: &TestDirectory, arguments: &str, parts: &[&str]) {
    let report = stress(directory, arguments);
    assert_eq!(report["verdict"], "inconclusive", "{report}");
    assert_contains(&report["shortfalls"], parts);
}

#[test]
fn a_validator_that_rejects_every_large_input_is_inconclusive() {
    let directory = create_directory(&[
        ("a.py", ECHO),
        ("b.py", ECHO_REFERENCE),
        ("v.py", "assert int(input()) < 20"),
    ]);
    assert_inconclusive(
        &directory,
        "a.py --reference b.py --validator v.py --spec 'n: 1..3000; a[n]: 1..9' --cases 30 --no-adversarial",
        &["tenth of the full size", "The validator rejected the large inputs"],
    );
}

#[test]
fn a_condition_that_no_large_input_meets_is_inconclusive() {
    let spec = "--spec 'n: 1..300; a[n]: 1..1e9 distinct where a*a % 10007 == 1'";
    let directory = create_directory(&[("a.py", ECHO), ("b.py", ECHO_REFERENCE)]);
    assert_inconclusive(
        &directory,
        &format!("a.py --reference b.py {spec} --cases 20 --no-adversarial"),
        &["tenth of the full size", "conditions"],
    );
    let output = directory.run(&format!("gen {spec} --size max"), "");
    assert!(output.status == Some(2) && output.stdout.is_empty(), "{output:?}");
}

#[test]
fn one_answer_for_every_input_is_inconclusive_unless_the_search_was_exhaustive() {
    let directory = create_directory(&[
        ("a.py", "print('No')"),
        ("b.py", "print('Yes' if input() == '0' else 'No')"),
    ]);
    assert_inconclusive(
        &directory,
        "a.py --reference b.py --spec 'a[9]: 1..1000' --cases 200 --no-adversarial",
        &["the same answer", "--tests"],
    );
    let report = stress(&directory, "a.py --reference b.py --spec 'n: 1..110' --cases 200");
    assert!(report["verdict"] == "accepted" && report["exhaustive"] == true, "{report}");
}

#[test]
fn few_distinct_inputs_are_inconclusive_unless_the_user_chose_the_number() {
    let generator = "import sys\nprint(int(sys.argv[1]) % 7)";
    let directory =
        create_directory(&[("a.py", ECHO), ("b.py", ECHO_REFERENCE), ("g.py", generator)]);
    let arguments = "a.py --reference b.py --generator g.py";
    assert_inconclusive(&directory, &format!("{arguments} --time 0.3"), &["a pass needs 100"]);
    assert_eq!(stress(&directory, &format!("{arguments} --cases 9"))["verdict"], "accepted");
}

#[test]
fn a_solution_that_is_too_slow_for_the_budget_is_inconclusive() {
    let directory = create_directory(&[
        ("a.py", "import time\ntime.sleep(0.2)\nprint(input())"),
        ("b.py", ECHO),
        ("g.py", "import sys\nprint(sys.argv[1])"),
    ]);
    assert_inconclusive(
        &directory,
        "a.py --reference b.py --generator g.py --time 0.1",
        &["a pass needs 100", "Raise --time"],
    );
}

#[test]
fn a_programming_error_in_the_reference_is_an_error_at_any_size() {
    let directory = create_directory(&[
        ("a.py", "print(min(int(input()), 500))"),
        ("b.py", "n = int(input())\nprint(n if n <= 500 else misspelt(n))"),
    ]);
    assert_stress_error(
        &directory,
        "a.py --reference b.py --spec 'n: 1..1e9' --cases 300",
        &["the reference b.py fails at line 2 (NameError"],
    );
}

#[test]
fn the_solution_or_a_copy_of_it_is_no_reference() {
    let directory = create_directory(&[("a.py", ECHO), ("copy.py", ECHO)]);
    for reference in ["a.py", "copy.py"] {
        assert_stress_error(
            &directory,
            &format!("a.py --reference {reference} --spec 'n: 1..9'"),
            &[&format!("the reference {reference} is the solution itself")],
        );
    }
}

#[test]
fn a_sample_does_not_make_uncompared_inputs_accepted() {
    let directory = create_directory(&[("a.py", "print(1)"), ("s.in", "1\n"), ("s.out", "1\n")]);
    for (options, compared_count) in [("", 0), ("--tests s.in", 1)] {
        let report = stress(&directory, &format!("a.py --spec 'n: 1..9' {options}"));
        assert_eq!(report["verdict"], "no crash");
        assert_eq!(report["distinct_compared"], compared_count);
    }
}

#[test]
fn a_pass_shows_that_it_was_exhaustive_and_the_distribution_of_outputs() {
    let directory = create_directory(&[
        ("a.py", "print(['Yes', 'No'][int(input()) % 4 > 0])"),
        ("b.py", "print('No' if int(input()) % 4 else 'Yes')"),
    ]);
    assert_contains(
        directory.run("stress a.py --reference b.py --spec 'n: 1..8'", "").ok(),
        &["all 8 valid inputs ran", "8 distinct inputs", "\"No\" 75%, \"Yes\" 25%"],
    );
}

#[test]
fn a_pass_warns_of_a_run_within_a_factor_of_two_of_the_time_limit() {
    let directory =
        create_directory(&[("a.py", "import time\nwhile time.process_time() < 0.3: pass")]);
    for (time_limit, is_near) in [(0.55, true), (5.0, false)] {
        let report =
            stress(&directory, &format!("a.py --spec 'n: 1..1' --time-limit {time_limit}"));
        assert_eq!(report["near_time_limit"], is_near, "{report}");
    }
}

#[test]
fn the_sanitized_builds_notes_are_shown_and_no_note_is_repeated() {
    let source = "#include <cstdio>\n#include <vector>\n#include \"size.h\"\n\
                  int main() { std::vector<int> v(SIZE); std::printf(\"%d\", int(&v[SIZE] - &v[0])); }";
    let directory = create_directory(&[("a.cpp", source), ("size.h", "#define SIZE 3\n")]);
    let notes = stress(&directory, "a.cpp --spec 'n: 1..1'")["notes"].to_string();
    for note in ["It includes size.h", "assertions are off"] {
        assert_eq!(notes.matches(note).count(), 1, "{notes}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_server_gets_a_note() {
    let kills_server =
        "import os, sys\nif sys._getframe().f_back: os.kill(os.getppid(), 9)\nprint(input())";
    let directory =
        create_directory(&[("a.py", kills_server), ("b.py", &format!("{kills_server} "))]);
    let report = stress(&directory, "a.py --reference b.py --spec 'n: 1..9'");
    assert_eq!(report["verdict"], "accepted");
    assert_contains(
        &report["notes"],
        &["server for the solution failed", "server for b.py failed"],
    );
}
