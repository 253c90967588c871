//! The solution is never blamed for what another program, a spec or a sample gets wrong.

use crate::run::TestDirectory;
use crate::{ECHO, ECHO_REFERENCE, assert_contains, assert_stress_error, create_directory, stress};

/// A correct solution `a.py` and reference `b.py`, which `files` extend or overwrite.
fn create_problem(files: &[(&str, &str)]) -> TestDirectory {
    create_directory(&[&[("a.py", ECHO), ("b.py", ECHO_REFERENCE)], files].concat())
}

#[track_caller]
fn assert_jury_error(files: &[(&str, &str)], options: &str, parts: &[&str]) {
    let arguments =
        format!("a.py --reference b.py --spec 'n: 1..1e9' --cases 20 --no-adversarial {options}");
    assert_stress_error(&create_problem(files), &arguments, parts);
}

#[test]
fn a_broken_reference_is_named_with_the_input() {
    assert_jury_error(&[("b.py", "print(")], "", &["the reference b.py does not compile"]);
    assert_jury_error(
        &[("b.py", "input()\n1 / 0")],
        "",
        &["the reference b.py fails at line 2 (ZeroDivisionError", "on this input", ":\n  "],
    );
    assert_jury_error(
        &[("b.py", "import os\nprint(os.getpid())")],
        "",
        &["the reference b.py gives different answers"],
    );
    assert_jury_error(
        &[("b.py", "exit(3)"), ("g.py", "import sys\nprint(5, sys.argv[1][-1], sep='')")],
        "--generator g.py",
        &["the reference b.py answered nothing", "\n  5"],
    );
}

#[test]
fn a_reference_that_cannot_answer_large_inputs_only_limits_the_comparison() {
    // How many inputs a reference gets after a timeout depends on its measured run times.
    for (guard, case_count, min_compared, failure) in [
        ("assert n <= 1000", 60, 21, "AssertionError"),
        ("while n > 1000: pass", 20, 1, "still running"),
    ] {
        let directory =
            create_problem(&[("b.py", &format!("n = int(input())\n{guard}\nprint(n)"))]);
        let report = stress(
            &directory,
            &format!(
                "a.py --reference b.py --spec 'n: 1..1e9' --cases {case_count} --no-adversarial"
            ),
        );
        assert_eq!(report["verdict"], "accepted", "{report}");
        assert!(
            report["compared"].as_u64() >= Some(min_compared)
                && report["uncompared"].as_u64() > Some(0),
            "{report}"
        );
        assert!(
            report["compared_up_to"]["value"].as_u64().unwrap() <= 1000
                && report["full_size_seconds"].is_f64(),
            "{report}"
        );
        assert_contains(&report["reference_trouble"], &[failure]);
    }
}

#[test]
fn a_reference_that_misbehaves_in_the_fork_server_is_spawned() {
    let is_forked = "import sys\nforked = sys._getframe().f_back is not None\n";
    // In the last, a crash disables the server after a wrong output for 1 has been cached.
    for statement in [
        "print(input() + 'x' * forked)",
        "print(input())\nexit(forked)",
        "n = input()\nprint(n + 'x' * forked)\nassert not forked or n == '1' or misspelt",
    ] {
        let directory = create_problem(&[("b.py", &format!("{is_forked}{statement}"))]);
        assert_eq!(
            stress(&directory, "a.py --reference b.py --spec 'n: 1..9' --cases 5")["verdict"],
            "accepted"
        );
    }
}

#[test]
fn a_reference_that_overflows_is_the_one_to_blame() {
    let narrow =
        "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n * n); }";
    let directory = create_problem(&[("a.py", "print(int(input()) ** 2)"), ("b.c", narrow)]);
    let output =
        directory.run("stress a.py --reference b.c --spec 'n: 1..1e5' --seed 1 --cases 5000", "");
    assert_contains(&output.stderr, &["  46341"]);
    output.assert_error(
        "the reference b.c has undefined behaviour at line 2 (signed integer overflow",
    );
}

#[test]
fn with_no_reference_a_pass_does_not_claim_to_be_accepted() {
    assert_contains(
        create_problem(&[]).run("stress a.py --spec 'n: 1..9' --cases 5", "").ok(),
        &["No crash on 5 cases", "there is no reference"],
    );
}

#[test]
fn a_broken_checker_is_named() {
    if crate::is_installed("node") {
        assert_jury_error(
            &[("c.js", "missing()")],
            "--checker c.js",
            &["the checker c.js fails at line 1"],
        );
    }
    assert_jury_error(
        &[("c.py", "1 / 0")],
        "--checker c.py",
        &["the checker c.py fails at line 1"],
    );
    assert_jury_error(
        &[("c.py", "exit(3)")],
        "--checker c.py",
        &["the checker c.py ends with exit status: 3"],
    );
    assert_jury_error(
        &[("c.py", "")],
        "--checker c.py --convention kattis",
        &["the checker c.py follows the other convention"],
    );
    assert_jury_error(
        &[("c.py", "exit('no')")],
        "--checker c.py",
        &["the checker c.py rejects the reference's own output (no)"],
    );
}

#[test]
fn a_checker_gives_the_verdict_and_the_reason_in_either_convention() {
    let testlib = "import sys\nn, actual, expected = (open(name).read() for name in sys.argv[1:])\n\
                   if actual != expected:\n    print('not', expected.strip(), file=sys.stderr)\n    exit(2)";
    let kattis = "import sys\nexpected = open(sys.argv[2]).read()\nif sys.stdin.read() == expected: exit(42)\n\
                  open(sys.argv[3] + 'judgemessage.txt', 'w').write('not ' + expected)\nexit(43)";
    for (checker, convention, verdict) in
        [(testlib, "testlib", "presentation error"), (kattis, "kattis", "wrong answer")]
    {
        let directory =
            create_problem(&[("a.py", "print(min(int(input()), 6))"), ("c.py", checker)]);
        let report = stress(
            &directory,
            &format!(
                "a.py --reference b.py --spec 'n: 1..99' --checker c.py --convention {convention}"
            ),
        );
        assert_eq!([&report["verdict"], &report["difference"]["checker"]], [verdict, "not 7"]);
    }
}

#[test]
fn no_program_sees_what_the_validator_rejects() {
    let even_only = "n = int(input())\nassert n % 2 == 0\nprint(n)";
    let directory = create_problem(&[
        ("a.py", "print(min(int(input()), 6))"),
        ("b.py", even_only),
        ("v.py", "exit(43 if int(input()) % 2 else 42)"),
    ]);
    let report = stress(
        &directory,
        "a.py --reference b.py --spec 'n: 1..99' --validator v.py --convention kattis",
    );
    assert!(report["input"] == "8\n" && report["rejected"].as_u64() > Some(0), "{report}");
}

#[test]
fn a_broken_validator_or_generator_is_named() {
    assert_jury_error(
        &[("v.py", "exit('never')")],
        "--validator v.py",
        &["the validator v.py rejects every input", "never"],
    );
    assert_jury_error(
        &[("v.py", "1 / 0")],
        "--validator v.py",
        &["the validator v.py fails at line 1"],
    );
    assert_jury_error(
        &[("g.py", "1 / 0")],
        "--generator g.py",
        &["the generator g.py fails at line 1", "when its argument is"],
    );
    assert_jury_error(
        &[("g.py", "print(0)")],
        "--generator g.py",
        &["the generator g.py writes input that does not fit the spec, at 1:1"],
    );
}

#[test]
fn a_sample_is_checked_against_the_spec_and_the_reference_first() {
    assert_jury_error(
        &[("s.in", "5\n"), ("s.out", "5.0\n")],
        "--tests s.in",
        &["Try --tolerance 1e-9"],
    );
    assert_jury_error(&[("s.in", "0\n")], "--tests s.in", &["s.in: it is not valid input, at 1:1"]);
    assert_jury_error(
        &[("s.in", "5\n"), ("s.out", "6\n")],
        "--tests s.in",
        &["s.out differs from the reference's: it has \"6\" where the reference has \"5\""],
    );
}
