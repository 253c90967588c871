//! Programs run as on a judge, whatever the user's environment is.

use serde_json::Value;

use crate::run::TestDirectory;
use crate::{assert_contains, create_directory, get_report, is_installed};

/// The report on `solution` for one test, whose input is `7`.
fn judge_solution(
    directory: &TestDirectory,
    solution: &str,
    expected_output: &str,
    variables: &[(&str, &str)],
) -> Value {
    directory.write("one.in", "7\n");
    directory.write("one.out", expected_output);
    let mut command = directory.command(&format!("stress {solution} --tests one.in --json"));
    get_report(command.envs(variables.iter().copied()))
}

#[test]
fn java_ignores_the_users_locale() {
    let source = "class Main { public static void main(String[] a) { \
        System.out.printf(\"%.1f é%n\", new java.util.Scanner(System.in).nextInt() / 2.0); } }";
    if is_installed("javac") {
        // `JAVA_TOOL_OPTIONS` has the effect of `LANG` even where that locale is not installed.
        let options = "-Duser.language=ru -Duser.country=RU";
        let variables = [("LANG", "ru_RU.UTF-8"), ("LC_ALL", "C"), ("JAVA_TOOL_OPTIONS", options)];
        let directory = create_directory(&[("A.java", source)]);
        let report = judge_solution(&directory, "A.java", "3.5 é\n", &variables);
        assert_eq!(report["verdict"], "accepted", "{report}");
    }
}

#[test]
fn variables_that_force_colour_or_disable_assertions_are_removed() {
    let variables = [("FORCE_COLOR", "1"), ("PYTHON_COLORS", "1"), ("PYTHONOPTIMIZE", "1")];
    let directory =
        create_directory(&[("a.js", "console.log(7)"), ("a.py", "assert False\nprint(7)")]);
    let report = judge_solution(&directory, "a.py", "7\n", &variables);
    assert_eq!(report["verdict"], "run-time error");
    assert!(!report["stderr"].as_str().unwrap().contains('\x1b'));
    if is_installed("node") {
        assert_eq!(judge_solution(&directory, "a.js", "7\n", &variables)["verdict"], "accepted");
    }
}

#[test]
fn javascript_imports_the_current_version_of_a_local_module() {
    if !is_installed("node") {
        return;
    }
    let programs = [
        ("a.js", "console.log(require('./value'))"),
        ("b.js", "import value from './value.js'; console.log(value)"),
    ];
    for (file_name, source) in programs {
        let directory =
            create_directory(&[(file_name, source), ("value.js", "module.exports = 7")]);
        let report = judge_solution(&directory, file_name, "7\n", &[]);
        assert_eq!(report["verdict"], "accepted", "{report}");
        assert_contains(&report["notes"], &["It imports value.js, which a judge will not have"]);
        directory.write("value.js", "module.exports = 8");
        assert_eq!(judge_solution(&directory, file_name, "7\n", &[])["verdict"], "wrong answer");
    }
}

#[test]
fn a_javascript_syntax_error_is_reported_for_the_intended_module_format() {
    if is_installed("node") {
        for source in ["import fs from 'fs';\nlet = = 1;", "with (Math) {}\nlet x = = 1;"] {
            let directory = create_directory(&[("a.js", source)]);
            directory.run("stress numpuzz a.js", "").assert_error("a.js:2");
        }
    }
}
