//! The jury's programs and their options.

use serde_json::{Value, json};

use crate::run::TestDirectory;
use crate::{assert_contains, create_directory, stress};

const SPEC: &str = "--spec 'n: 1..12'";

/// Accepts any two numbers whose sum is the input.
const CHECKER: &str = "\
import sys
if sum(map(int, open(sys.argv[2]).read().split())) != int(open(sys.argv[1]).read()):
    sys.exit(f'wrong sum {sys.argv[4:]}')
";

fn create_problem() -> TestDirectory {
    create_directory(&[
        ("right.py", "n = int(input()); print(n // 2, n - n // 2)"),
        ("wrong.py", "n = int(input()); print(n // 2, n - n // 2 - (n > 6))"),
        ("brute.py", "n = int(input()); print(n >> 1, (n + 1) >> 1)"),
        ("checker.py", CHECKER),
    ])
}

/// The shrunk input of a wrong answer, or else the verdict.
#[track_caller]
fn get_outcome(directory: &TestDirectory, arguments: &str) -> Value {
    let report = stress(directory, arguments);
    report[if report["verdict"] == "wrong answer" { "input" } else { "verdict" }].clone()
}

#[test]
fn a_checker_needs_no_reference_and_gets_its_arguments_unexpanded() {
    let directory = create_problem();
    let options = format!("{SPEC} --checker checker.py --checker-args \"-x 'a b' '$HOME;*'\"");
    assert_eq!(get_outcome(&directory, &format!("right.py {options}")), "accepted");
    let report = stress(&directory, &format!("wrong.py {options}"));
    assert_eq!(report["input"], "7\n");
    assert_eq!(report["difference"], json!({ "checker": "wrong sum ['-x', 'a b', '$HOME;*']" }));
}

#[test]
fn a_checker_that_reads_the_answer_asks_for_a_reference() {
    let directory = create_problem();
    for line in [
        "sys.exit(open(sys.argv[3]).read() != open(sys.argv[2]).read())",
        "sys.exit(0 if open(sys.argv[3]).read() else 3)",
        "int(open(sys.argv[3]).read().split()[0])",
    ] {
        directory.write("checker.py", format!("{CHECKER}{line}"));
        let arguments = format!("stress right.py {SPEC} --checker checker.py");
        directory.run(&arguments, "").assert_error("--reference");
    }
}

#[test]
fn references_are_checked_against_each_other() {
    let directory = create_problem();
    directory.write("other.py", "n = int(input()); print(n // 2, -(-n // 2))");
    let arguments = format!("right.py {SPEC} --reference brute.py --reference");
    assert_eq!(get_outcome(&directory, &format!("{arguments} other.py")), "accepted");
    let output = directory.run(&format!("stress {arguments} wrong.py"), "");
    output.assert_error("the reference wrong.py disagrees with the reference brute.py");
}

#[test]
fn a_generator_gets_the_seed_where_its_arguments_say() {
    let directory = create_problem();
    let generator = "import sys; _, seed, low = sys.argv; print(int(low) + int(seed[5:]) % 2)";
    directory.write("generator.py", generator);
    let options = "--generator generator.py --generator-args 'seed={seed} 500' --cases 5";
    let input = get_outcome(&directory, &format!("wrong.py --reference brute.py {options}"));
    assert!(input == "500\n" || input == "501\n", "{input}");
}

#[test]
fn a_validator_gets_its_arguments() {
    let directory = create_problem();
    directory.write("validator.py", "import sys; sys.exit(int(input()) % int(sys.argv[1]) != 0)");
    let options = "--reference brute.py --validator validator.py --validator-args 5";
    assert_eq!(get_outcome(&directory, &format!("wrong.py {SPEC} {options}")), "10\n");
}

#[test]
fn unusable_arguments_are_errors() {
    let directory = create_problem();
    for role in ["checker", "validator", "generator", "interactor"] {
        let command = format!("stress right.py {SPEC} --{role}-args");
        let output = directory.run(&format!("{command} x"), "");
        output.assert_error(&format!("--{role}-args needs --{role}"));
        directory.run(&format!("{command} \"'x\""), "").assert_error("unclosed quote");
    }
}

#[test]
fn a_directory_is_one_program() {
    let directory = create_problem();
    directory.write("jury/main.py", "from halves import split\nprint(*split(int(input())))");
    directory.write("jury/halves.py", "def split(n): return n // 2, n - n // 2");
    assert_eq!(get_outcome(&directory, &format!("wrong.py {SPEC} --reference jury")), "7\n");
}

#[test]
fn absolute_and_relative_tolerances_are_separate() {
    let directory = create_directory(&[
        ("a.py", "print(int(input()) * 1.01)"),
        ("brute.py", "print(float(input()))"),
    ]);
    for (options, outcome) in [
        ("--relative-tolerance 0.02", "accepted"),
        ("--absolute-tolerance 0.045", "5\n"),
        ("--absolute-tolerance 0.025 --relative-tolerance 0.005", "3\n"),
    ] {
        let arguments = format!("a.py {SPEC} --reference brute.py {options}");
        assert_eq!(get_outcome(&directory, &arguments), outcome, "{options}");
    }
}

#[test]
fn named_files_replace_the_standard_streams() {
    let directory = create_problem();
    let redirect = "import sys; sys.stdin = open('sum.in'); sys.stdout = open('sum.out', 'w')\n";
    for name in ["right.py", "wrong.py"] {
        directory.write(name, format!("{redirect}{}", directory.read(name)));
    }
    directory.write("sum.in", "the user's own file");
    // The reference keeps to stdin and stdout, as a brute force usually does.
    let options = format!("{SPEC} --reference brute.py --input-file sum.in --output-file sum.out");
    assert_eq!(get_outcome(&directory, &format!("right.py {options}")), "accepted");
    let report = stress(&directory, &format!("wrong.py {options}"));
    assert_eq!((&report["input"], &report["debug"]), (&json!("7\n"), &Value::Null));
    assert_eq!(directory.read("sum.in"), "the user's own file");
    assert!(!directory.path("sum.out").exists());
    let output = directory.run(&format!("stress right.py {SPEC} --input-file ../sum.in"), "");
    assert_contains(output.stderr, &["without a directory"]);
}
