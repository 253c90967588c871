//! `twinjudge validate`

use crate::PROBLEMS;
use crate::run::{TestDirectory, project_file, run};

#[track_caller]
fn departs(arguments: &str, input: &str, message: &str) {
    let output = run(&format!("validate {arguments}"), input);
    assert!(output.status == Some(1) && output.stdout.contains(message), "{output:?}");
}

#[test]
fn the_samples_are_strict_however_they_were_saved() {
    for problem in PROBLEMS {
        let input = project_file(&format!("tests/samples/{problem}.in"));
        for form in
            [format!("\u{feff}{}", input.replace('\n', " \r\n")), input.trim_end().into(), input]
        {
            assert!(run(&format!("validate {problem}"), form).ok().starts_with("<stdin>: strict"));
        }
    }
}

#[test]
fn what_is_not_strict_is_placed_and_explained() {
    departs("yuanfen", "LYXM\nLyXM\n", "<stdin>:2:2: expected \"LYXM\"");
    departs(
        "yuanfen",
        "LYXM\nABC\n",
        ":2:1: case 2 goes beyond what the statement promises: a name has 4 to 10 letters",
    );
    departs("yuanfen", &"LYXM\n".repeat(51), ":51:1: the statement allows 50 cases");
    departs("numpuzz", "ax\n", ":1:2: expected a letter from a to i");
    departs("interpreter", "1\n\n210 100\n", ":3:4: expected \"210\"");
    departs(
        "interpreter",
        "2\n\n100\n\n150\n100\n",
        ":5:1: case 2 goes beyond what the statement promises: it executes the word 150",
    );
    departs("interpreter --judge poj", "211\n001\n", "it never halts");
    run("validate interpreter --judge kattis", "150\n100\n").ok();
    run("validate interpreter", format!("30\n{}", "\n100\n".repeat(30))).ok();
}

#[test]
fn files_are_held_against_a_spec() {
    let directory = TestDirectory::new();
    directory.write("spec", "\u{feff}n: 1..5 \r\na[n]: 1..9\r\n");
    directory.write("good.in", "\u{feff}2 \r\n1 9");
    directory.write("bad.in", "2\n1 10\n");
    assert_eq!(
        directory.run("validate --spec-file spec good.in", "").ok(),
        "good.in: valid, 3 tokens\n"
    );
    let output = directory.run("validate --spec-file spec bad.in good.in", "");
    assert!(
        output.status == Some(1)
            && output.stdout.starts_with("bad.in:2:3: ")
            && output.stdout.contains("good.in: valid"),
        "{output:?}"
    );
    directory.run("validate --spec-file spec absent.in", "").assert_error("absent.in");
    directory.run("validate --spec 'a[n]: 1..9' good.in", "").assert_error("--spec:1:3");
    directory.run("validate yuanfan good.in", "").assert_error("interpreter, yuanfen, numpuzz");
    directory
        .run("validate --spec 'n: 1..5' yuanfen", "")
        .assert_error("--spec is for a problem of your own");
}
