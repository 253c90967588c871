//! A correct solution does not fail because of how it is run, or because of another program.

use crate::{ECHO, assert_contains, assert_stress_error, create_directory, is_installed, stress};

#[test]
fn node_loses_no_output_when_it_exits_early() {
    if is_installed("node") {
        let directory = create_directory(&[
            ("a.js", "console.log('x'.repeat(3e6)); process.exit();"),
            ("b.py", "print('x' * 3000000)"),
        ]);
        assert_eq!(
            stress(&directory, "a.js --reference b.py --spec 'n: 1..2'")["verdict"],
            "accepted"
        );
    }
}

#[test]
fn a_reference_with_an_overrun_on_the_smallest_input_only_is_blamed() {
    let reference = "#include <stdio.h>\nint previous[9] = {1, 2, 3, 4, 5, 6, 7, 8};\n\
                     int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", previous[n - 2]); }";
    let solution = "print(int(input()) - 1 or 12345)";
    assert_stress_error(
        &create_directory(&[("a.py", solution), ("b.c", reference)]),
        "a.py --reference b.c --spec 'n: 1..9'",
        &["the reference b.c has undefined behaviour at line 3", ":\n  1"],
    );
}

#[test]
fn only_the_tests_of_a_kattis_package_are_run() {
    let directory = create_directory(&[
        ("a.py", ECHO),
        ("data/secret/a.in", "6\n"),
        ("data/secret/a.ans", "6\n"),
        ("data/secret/a.out", "a submission's output\n"),
        ("data/invalid_input/b.in", ""),
        ("data/invalid_output/c.in", "1\n"),
        ("data/invalid_output/c.ans", "1\n"),
        ("data/invalid_output/c.out", "2\n"),
    ]);
    let report = stress(&directory, "a.py --tests data");
    assert!(report["verdict"] == "accepted" && report["cases"] == 1, "{report}");
}

#[test]
fn only_the_generators_input_is_saved_and_replayed() {
    // The generator writes only even numbers, which the spec does not state.
    let directory = create_directory(&[
        ("a.py", "print(0)"),
        ("b.py", ECHO),
        ("g.py", "import sys\nprint(int(sys.argv[1]) % 40 * 2 + 10)"),
    ]);
    let arguments = "a.py --reference b.py --generator g.py --spec 'n: 1..99' --cases 9";
    let report = stress(&directory, arguments);
    assert_eq!(report["input"], "1\n");
    assert_eq!(report["generated_input"], directory.read(report["saved"].as_str().unwrap()));
    assert_contains(
        directory.run(&format!("stress {arguments}"), "").stdout,
        &["The generator's input", "only the spec checked", "comes from a saved failure"],
    );

    directory.write("a.py", "print(int(input()) & ~1)");
    let report = stress(&directory, arguments);
    assert!(report["verdict"] == "accepted" && report["families"]["saved"] == 1, "{report}");
}

#[test]
fn wrapping_in_rust_is_no_finding_where_the_output_is_correct() {
    let source = "fn main() {\n\
        let n: u32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\n\
        std::hint::black_box(n * 4_000_000_000);\nprintln!(\"{n}\");\n}";
    let directory = create_directory(&[
        ("a.rs", source),
        ("b.py", ECHO),
        ("wrong.py", "print(min(int(input()), 4))"),
    ]);
    assert_eq!(stress(&directory, "a.rs --reference b.py --spec 'n: 1..9'")["verdict"], "accepted");
    let report = stress(&directory, "wrong.py --reference a.rs --spec 'n: 1..9'");
    assert_eq!([&report["verdict"], &report["input"]], ["wrong answer", "5\n"]);
}

#[test]
fn a_failure_on_a_given_test_is_not_replayed_for_another_problem() {
    let directory = create_directory(&[
        ("a.py", "print(int(input()))"),
        ("first/1.in", "word\n"),
        ("first/1.out", "word\n"),
        ("second/1.in", "2\n"),
        ("second/1.out", "2\n"),
    ]);
    assert_eq!(stress(&directory, "a.py --tests first")["verdict"], "run-time error");
    assert_eq!(stress(&directory, "a.py --tests second")["verdict"], "accepted");
}

#[test]
fn congruent_outputs_get_a_clue_that_includes_the_reference() {
    for bit_count in [32, 64] {
        let directory = create_directory(&[
            ("a.py", &format!("print(2**{bit_count} - 5)")),
            ("b.py", "print(-5)"),
        ]);
        assert_contains(
            &stress(&directory, "a.py --reference b.py --spec 'n: 1..1'")["clues"],
            &[&format!("modulo 2^{bit_count}"), "in the reference"],
        );
    }
}
