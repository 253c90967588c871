//! A wrong solution does not pass, whatever the jury's programs fail to check.

use crate::{
    ECHO, ECHO_REFERENCE, assert_contains, assert_stress_error, create_directory, is_installed,
    stress,
};

const DIGIT: &str = "--spec 'n: 1..9'";
const WITH_CHECKER: &str = "a.py --reference b.py --checker c.py --spec 'n: 1..9'";
const WRONG_AT_5: &str = "n = int(input())\nprint(n + (n == 5))";

/// The start of a testlib-style checker in Python.
const READ_OUTPUTS: &str =
    "import sys\nactual, expected = (open(name).read().split() for name in sys.argv[2:4])\n";

fn create_checked_problem(solution: &str, checker: &str) -> crate::run::TestDirectory {
    let checker = format!("{READ_OUTPUTS}{checker}");
    create_directory(&[("a.py", solution), ("b.py", ECHO_REFERENCE), ("c.py", &checker)])
}

#[test]
fn a_reference_that_prints_nothing_is_an_error() {
    for solution in ["open('result.txt', 'w').write('0')", ECHO] {
        let reference = "open('result.txt', 'w').write(input())";
        assert_stress_error(
            &create_directory(&[("a.py", solution), ("b.py", reference)]),
            &format!("a.py --reference b.py {DIGIT}"),
            &["the reference b.py prints nothing", "--output-file"],
        );
    }
}

#[test]
fn a_checker_that_only_prints_its_verdict_is_an_error() {
    for (check, outputs) in [
        ("", "empty and corrupted"),
        ("actual[0]", "empty and corrupted"),
        ("assert actual", "corrupted"),
        ("range(99)[int(actual[0])]", "corrupted"),
    ] {
        let checker = format!("{check}\nprint('yes' if actual == expected else 'no')");
        assert_stress_error(
            &create_checked_problem(WRONG_AT_5, &checker),
            WITH_CHECKER,
            &[&format!("the checker c.py also accepts {outputs} output"), "exit status"],
        );
    }
}

#[test]
fn a_crash_of_the_checker_rejects_if_it_accepts_the_references_output() {
    for (solution, checker, message) in [
        (
            "print(input().replace('5', 'five'))",
            "exit(int(actual[0]) != int(expected[0]))",
            "ValueError",
        ),
        (WRONG_AT_5, "if actual != expected: raise Exception('unequal')\nprint('fine')", "unequal"),
    ] {
        let report = stress(&create_checked_problem(solution, checker), WITH_CHECKER);
        assert_eq!([&report["verdict"], &report["input"]], ["wrong answer", "5\n"]);
        assert_contains(&report["difference"]["checker"], &[message]);
    }
}

#[test]
fn a_partial_score_is_a_wrong_answer() {
    for (full_marks, partial_marks) in [
        (("ok", 0), ("partially correct (0) close", 0)),
        (("ok", 0), ("partially correct (50) close", 50)),
        (("ok", 0), ("points 0.5 close", 7)),
        (("points 100", 7), ("points 99 close", 7)),
    ] {
        let checker = format!(
            "message, status = {full_marks:?} if actual == expected else {partial_marks:?}\n\
             print(message, file=sys.stderr)\nexit(status)"
        );
        let report = stress(&create_checked_problem(WRONG_AT_5, &checker), WITH_CHECKER);
        assert_eq!([&report["verdict"], &report["input"]], ["wrong answer", "5\n"], "{checker}");
    }
}

#[test]
fn assertions_are_enabled_in_a_java_checker() {
    let checker = "class Check { public static void main(String[] files) throws Exception {\n\
        java.util.Scanner actual = new java.util.Scanner(new java.io.File(files[1]));\n\
        java.util.Scanner expected = new java.util.Scanner(new java.io.File(files[2]));\n\
        assert actual.next().equals(expected.next()) : \"unequal tokens\"; } }";
    if is_installed("javac") {
        let directory =
            create_directory(&[("a.py", WRONG_AT_5), ("b.py", ECHO), ("Check.java", checker)]);
        let report =
            stress(&directory, "a.py --reference b.py --checker Check.java --spec 'n: 5..5'");
        assert_eq!(report["verdict"], "wrong answer");
        assert_contains(&report["difference"]["checker"], &["unequal tokens"]);
    }
}

#[test]
fn a_reference_whose_output_on_a_sample_gets_status_2_is_an_error() {
    let extra_token = "print(input(), 'extra')";
    for solution in [extra_token, ECHO] {
        let directory = create_checked_problem(solution, "exit(0 if actual == expected else 2)");
        for (name, contents) in [("b.py", extra_token), ("s.in", "4\n"), ("s.out", "4\n")] {
            directory.write(name, contents);
        }
        assert_stress_error(
            &directory,
            &format!("{WITH_CHECKER} --tests s.in"),
            &["s.in: ", "the checker rejects the reference's output\n"],
        );
    }
}

#[test]
fn a_checker_that_fails_on_an_empty_answer_file_suggests_a_reference() {
    for checker in ["exit(actual[0] != expected[0])", "exit(actual != expected if expected else 3)"]
    {
        assert_stress_error(
            &create_checked_problem(ECHO, checker),
            &format!("a.py --checker c.py {DIGIT}"),
            &["the checker c.py", "empty answer file", "--reference"],
        );
    }
}

#[test]
fn a_generator_that_ignores_its_seed_is_an_error() {
    assert_stress_error(
        &create_directory(&[("a.py", WRONG_AT_5), ("b.py", ECHO), ("g.py", "print(8)")]),
        "a.py --reference b.py --generator g.py",
        &["the generator g.py ignores its seed"],
    );
}

#[test]
fn an_exception_in_a_thread_is_a_crash() {
    let threaded = "from threading import Thread\nn = int(input())\n\
                    Thread(target=lambda: print([1, 2, 3][n - 1])).start()";
    let directory = create_directory(&[("a.py", threaded), ("b.py", ECHO)]);
    let report = stress(&directory, &format!("a.py {DIGIT}"));
    assert_eq!([&report["verdict"], &report["input"]], ["run-time error", "4\n"]);
    assert_stress_error(
        &directory,
        &format!("b.py --reference a.py {DIGIT}"),
        &["the reference a.py fails at line 3 (IndexError"],
    );
}

#[test]
fn output_that_depends_on_uninitialized_memory_is_undefined_behaviour() {
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n\
                  volatile int *sums = malloc(1 << 18); int n; scanf(\"%d\", &n);\n\
                  sums[n] += n; printf(\"%d\\n\", sums[n]); return 0; }";
    let directory = create_directory(&[("a.c", source), ("b.py", ECHO)]);
    let report = stress(&directory, &format!("a.c --reference b.py {DIGIT}"));
    assert_eq!(report["verdict"], "undefined behaviour");
    assert_contains(&report["clues"], &["uninitialized"]);
}

#[test]
fn a_small_domain_is_enumerated() {
    // The solution has no constant or branch that would lead a search to 131.
    let solution = "n = int(input())\nprint(n + (n * n % 211 == 70) * (n * n * n % 211 == 97))";
    let directory = create_directory(&[("a.py", solution), ("b.py", ECHO)]);
    let report = stress(&directory, "a.py --reference b.py --spec 'n: 1..200' --cases 300");
    assert_eq!([&report["verdict"], &report["input"]], ["wrong answer", "131\n"]);

    let report = stress(&directory, "a.py --reference b.py --spec 'n: 1..40' --cases 300");
    assert_eq!(report["verdict"], "accepted");
    assert!(report["exhaustive"] == true && report["distinct_compared"] == 40, "{report}");
}

#[test]
fn a_decimal_is_generated_with_fewer_digits_too() {
    let directory = create_directory(&[
        ("a.py", "print(int(input().replace('.', '')))"),
        ("b.py", "print(round(float(input()) * 1000))"),
    ]);
    let report = stress(&directory, "a.py --reference b.py --spec 'x: 0.000..500.000' --cases 300");
    assert_eq!(report["verdict"], "wrong answer");
}

#[test]
fn a_tolerance_of_zero_compares_large_integers_exactly() {
    let directory = create_directory(&[("a.py", "print(2**62 + 1)"), ("b.py", "print(2**62)")]);
    let report = stress(&directory, "a.py --reference b.py --spec 'n: 1..1' --tolerance 0");
    assert_eq!(report["verdict"], "wrong answer");
}

#[test]
fn every_given_test_runs_whatever_the_case_limit() {
    let directory = create_directory(&[("a.py", WRONG_AT_5)]);
    for value in 1..=5 {
        for extension in ["in", "out"] {
            directory.write(&format!("tests/{value}.{extension}"), format!("{value}\n"));
        }
    }
    let report = stress(&directory, "a.py --tests tests --cases 2");
    assert_eq!([&report["verdict"], &report["input"]], ["wrong answer", "5\n"]);
}

#[test]
fn recursion_gets_the_judges_stack_unless_stack_limit_is_set() {
    let javascript = "const f = n => n && 1 + f(n - 1); console.log(f(40000));";
    let java = "class Deep { static int f(int n) { return n == 0 ? 0 : 1 + f(n - 1); }\n\
                public static void main(String[] a) { System.out.println(f(6000000)); } }";
    for (tool, file, source) in [("node", "a.js", javascript), ("javac", "Deep.java", java)] {
        if is_installed(tool) {
            let directory = create_directory(&[(file, source), ("s.in", "")]);
            let report = stress(&directory, &format!("{file} --tests s.in"));
            assert_eq!(report["verdict"], "run-time error", "{file}");
            assert_contains(&report["clues"], &["overflowed a stack of", "KiB", "--stack-limit"]);
            let report = stress(&directory, &format!("{file} --tests s.in --stack-limit 700"));
            assert_eq!(report["verdict"], "no crash", "{report}");
        }
    }
}

#[test]
fn a_redirection_under_online_judge_gets_a_note_or_the_judges_verdict() {
    let source = "#include <stdio.h>\nint main(void) {\n#ifndef ONLINE_JUDGE\n\
                  freopen(\"local.txt\", \"w\", stdout);\n#endif\nprintf(\"%c\\n\", getchar()); return 0; }";
    let directory = create_directory(&[("a.c", source), ("b.py", ECHO)]);
    let arguments = "a.c --reference b.py --spec 'n: 1..2' --no-sanitize";
    assert_contains(&stress(&directory, arguments)["notes"], &["a.c:4", "ONLINE_JUDGE", "--judge"]);
    for (judge, verdict) in
        [("codeforces", "accepted"), ("baekjoon", "accepted"), ("kattis", "wrong answer")]
    {
        let report = stress(&directory, &format!("{arguments} --judge {judge}"));
        assert_eq!(report["verdict"], verdict, "{judge}");
        assert!(!report["notes"].to_string().contains("--judge"), "{report}");
    }
}
