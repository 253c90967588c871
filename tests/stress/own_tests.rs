//! The user's own tests, and the files in the failure directory.

use serde_json::json;

use crate::run::TestDirectory;
use crate::{assert_contains, create_directory, stress_script};

/// Wrong on a line that no generator would generate.
const WRONG_ON_KEYWORD: &str = "cat > in.$$; grep -q badcafe in.$$ || solve < in.$$";

#[test]
fn tests_run_first_and_one_that_fails_is_shrunk() {
    let directory =
        create_directory(&[("test/a/sample-1.in", "ab\r\n"), ("mine.txt", "cd\niibadcafeii\nd")]);
    let report = stress_script(&directory, "--tests test --tests mine.txt", WRONG_ON_KEYWORD);
    assert_eq!(
        (&report["input"], &report["families"]),
        (&"badcafe\n".into(), &json!({ "tests": 4 }))
    );
}

#[test]
fn a_faulty_test_is_skipped_with_a_note() {
    let directory = create_directory(&[
        ("test/long.in", &"badcafe".repeat(30)),
        ("test/wrong.in", "badcafe\n"),
        ("test/wrong.ans", "Case #1:\n0 0 0\n0 0 0\n0 0 0\n"),
        ("test/fine.in", "e\n"),
        ("test/fine.out", "Case #1:\r\n0 1 0\r\n1 1 1\r\n0 1 0"),
    ]);
    let report = stress_script(&directory, "--tests test --cases 5", WRONG_ON_KEYWORD);
    assert_eq!((&report["verdict"], &report["families"]["tests"]), (&"accepted".into(), &1.into()));
    assert_contains(
        &report["notes"],
        &[
            "test/long.in: it is not valid input, at 1:1",
            "test/wrong.ans differs from the reference's",
        ],
    );
}

#[test]
fn missing_tests_are_an_error() {
    let directory = create_directory(&[("empty/notes.txt", "")]);
    directory.run("stress numpuzz --tests absent.in -- cat", "").assert_error("absent.in");
    directory
        .run("stress numpuzz --tests empty -- cat", "")
        .assert_error("empty: there is no .in file");
}

#[test]
fn a_saved_failure_runs_in_every_format() {
    let ron = r#"(version: 1, problem: "numpuzz", guards: "", case: "badcafe", answer: ((0, 0, 0), (0, 0, 0), (0, 0, 0)))"#;
    for (name, contents) in
        [("mine.in", "badcafe"), ("numpuzz/mine.in", "badcafe"), ("mine.ron", ron)]
    {
        let directory = TestDirectory::new();
        directory.write(&format!("twinjudge-failures/{name}"), contents);
        assert_eq!(
            stress_script(&directory, "", WRONG_ON_KEYWORD)["families"],
            json!({ "saved": 1 }),
            "{name}"
        );
    }
}

#[test]
fn a_saved_failure_that_cannot_be_read_is_skipped_with_a_note() {
    let directory = create_directory(&[
        ("twinjudge-failures/numpuzz-wrong-answer.ron", ""),
        ("twinjudge-failures/names.in", "LYXM"),
    ]);
    let report = stress_script(&directory, "--cases 5", "solve");
    assert_eq!(report["verdict"], "accepted");
    assert_contains(
        &report["notes"],
        &[
            "Skipped twinjudge-failures/numpuzz-wrong-answer.ron",
            "Skipped twinjudge-failures/names.in",
        ],
    );
}
