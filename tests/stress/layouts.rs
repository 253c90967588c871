//! `--tests`, in the layouts of the usual contest tools.

use serde_json::json;

use crate::run::TestDirectory;
use crate::{create_directory, stress};

/// Every fixture's input is 7, and its answer tells which file was read.
const SOLUTION: &str = "print(0)";

fn create_cph_file(answer: &str) -> String {
    let tests = json!([{ "id": 1, "input": "", "output": "" }, { "id": 2, "input": "7", "output": answer }]);
    json!({ "tests": tests, "timeLimit": 3000, "memoryLimit": 256, "interactive": false })
        .to_string()
}

#[track_caller]
fn assert_expected(directory: &TestDirectory, arguments: &str, expected: &str) {
    let report = stress(directory, arguments);
    assert_eq!(report["verdict"], "wrong answer", "{arguments}");
    assert_eq!(report["expected"].as_str().unwrap().trim(), expected, "{arguments}");
    std::fs::remove_dir_all(directory.path("twinjudge-failures")).unwrap();
}

#[test]
fn every_layout_is_read_as_a_directory_and_as_a_file() {
    for (input, answer) in [
        ("t/sample-1.in", "t/sample-1.out"),
        ("t/secret/1.in", "t/secret/1.ans"),
        ("t/01", "t/01.a"),
        ("t/a_input0.txt", "t/a_output0.txt"),
        ("t/in_1.txt", "t/out_1.txt"),
        ("t/a.in1", "t/a.ans1"),
        ("t/in/example_00.in", "t/out/example_00.out"),
    ] {
        let directory = create_directory(&[("a.py", SOLUTION), (input, "7\n"), (answer, "49\n")]);
        for path in ["t", input] {
            assert_expected(&directory, &format!("a.py --tests {path}"), "49");
        }
    }
    let path = ".cph/.a.py_0f3c.prob";
    let directory = create_directory(&[("a.py", SOLUTION), (path, &create_cph_file("49"))]);
    for path in [".", ".cph", path] {
        assert_expected(&directory, &format!("a.py --tests {path}"), "49");
    }
}

#[test]
fn a_lone_carriage_return_ends_a_line_in_a_test_and_in_the_configuration() {
    let directory = create_directory(&[
        ("a.py", "print(int(input()) * int(input()))"),
        ("a.twinjudge.toml", "version = 1\rtests = 't'\r"),
        ("t/1.in", "6\r7\r"),
        ("t/1.out", "42\r"),
    ]);
    assert_eq!(stress(&directory, "a.py")["verdict"], "accepted");
}

#[test]
fn a_kattis_package_has_files_that_are_not_tests() {
    let directory = create_directory(&[
        ("a.py", SOLUTION),
        ("data/invalid_input/1.in", "seven\n"),
        ("data/invalid_output/1.in", "7\n"),
        ("data/invalid_output/1.ans", "1\n"),
        ("data/sample/1.in", "7\n"),
        ("data/sample/1.out", "2\n"),
        ("data/sample/1.ans", "49\n"),
    ]);
    assert_expected(&directory, "a.py --tests data --spec 'n: 1..9'", "49");
}

#[test]
fn only_the_solutions_own_tests_are_read() {
    for (solution, [input, answer], [other_input, other_answer]) in [
        ("b.py", ["b.in1", "b.ans1"], ["a.in1", "a.ans1"]),
        ("b.py", ["b_input0.txt", "b_output0.txt"], ["ab_input0.txt", "ab_output0.txt"]),
        ("b.py", ["B/1.in", "B/1.out"], ["A/1.in", "A/1.out"]),
        ("y/main.py", ["y/test/1.in", "y/test/1.out"], ["x/test/1.in", "x/test/1.out"]),
        ("y/main.py", ["y/main.in1", "y/main.ans1"], ["x/main.in1", "x/main.ans1"]),
    ] {
        let own_files = [(solution, SOLUTION), (input, "7\n"), (answer, "49\n")];
        let directory = create_directory(&own_files);
        directory.write(other_input, "7\n");
        directory.write(other_answer, "1\n");
        assert_expected(&directory, &format!("{solution} --tests ."), "49");
    }
    let directory = create_directory(&[
        ("b.py", SOLUTION),
        ("c.py", SOLUTION),
        (".cph/.a.py_1.prob", &create_cph_file("1")),
        (".cph/.b.cpp_2.prob", &create_cph_file("2")),
        (".cph/.b.py_3.prob", &create_cph_file("49")),
    ]);
    assert_expected(&directory, "b.py --tests .", "49");
    directory.run("stress c.py --tests .", "").assert_error("not for this solution");
}

#[test]
fn a_cph_file_supplies_limits_that_flags_override() {
    let directory = create_directory(&[
        ("a.py", "data = b'x' * (80 << 20); print(49)"),
        ("slow.py", "import time\nwhile time.process_time() < 0.4: pass\nprint(49)"),
        ("memory.prob", &create_cph_file("49").replace("256", "62.5")),
        ("time.prob", &create_cph_file("49").replace("3000", "100")),
    ]);
    assert_eq!(stress(&directory, "slow.py --tests time.prob")["verdict"], "time limit");
    assert_eq!(stress(&directory, "a.py --tests memory.prob")["verdict"], "memory limit");
    let report = stress(&directory, "a.py --tests memory.prob --memory-limit 256");
    assert_eq!(report["verdict"], "accepted");
}

#[test]
fn an_unusable_cph_file_is_an_error() {
    for (contents, message) in [
        ("{}".into(), "not a cph file"),
        (create_cph_file("49").replace("false", "true"), "--interactor"),
    ] {
        let directory = create_directory(&[("a.py", SOLUTION), ("a.prob", &contents)]);
        directory.run("stress a.py --tests a.prob", "").assert_error(message);
    }
}
