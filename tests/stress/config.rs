//! `--save-config`, the configuration file, and the commands that a report prints.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::run::{BINARY, CACHE, CommandOutput, TestDirectory};
use crate::{assert_contains, create_directory, get_report, stress};

const CONFIG: &str = "p/a.twinjudge.toml";
const VERSION_1: &str = include_str!("version_1.twinjudge.toml");
const OPTIONS: &str = "--spec 'n: 1..12' --reference p/jury/brute.py";

/// The solution `p/a.py` is wrong from 7 on.
fn create_problem() -> TestDirectory {
    create_directory(&[
        ("p/a.py", "print(min(int(input()), 6))"),
        ("p/jury/brute.py", "print(input())"),
        ("p/jury/validator.py", "import sys; sys.exit(input() == sys.argv[1])"),
        ("p/jury/checker.py", "import sys; sys.exit(str(sys.argv[4:]))"),
        ("p/samples/1.in", "2\n"),
        ("p/samples/1.out", "2\n"),
    ])
}

fn stress_in(directory: &TestDirectory, subdirectory: &str, arguments: &str) -> Value {
    let mut command = directory.command(&format!("stress --json {arguments}"));
    get_report(command.current_dir(directory.path(subdirectory)))
}

/// Runs a printed command in a shell.
fn run_in_shell(directory: &TestDirectory, line: &Value, suffix: &str) -> Command {
    let binary_directory = Path::new(BINARY).parent().unwrap().display();
    let mut command = Command::new("bash");
    command
        .args(["-c", &format!("{} {suffix}", line.as_str().unwrap())])
        .current_dir(directory.path(""))
        .env("XDG_CACHE_HOME", CACHE)
        .env("PATH", format!("{binary_directory}:{}", std::env::var("PATH").unwrap()));
    command
}

#[test]
fn saved_options_apply_from_any_directory() {
    let directory = create_problem();
    let first = stress_in(&directory, "", &format!("p/a.py {OPTIONS} --seed 3 --save-config"));
    assert_eq!((&first["input"], &first["config"]), (&"7\n".into(), &CONFIG.into()));
    assert_eq!(
        directory.read(CONFIG),
        "version = 1\nspec = \"n: 1..12\"\nreference = \"jury/brute.py\"\n"
    );
    let second = stress_in(&directory, "p/jury", "../a.py");
    assert_eq!((&second["input"], &second["cases"]), (&"7\n".into(), &1.into()));
    assert_eq!(second["config"], "../a.twinjudge.toml");
}

#[test]
fn a_version_1_file_is_read_and_saved_again_unchanged() {
    let directory = create_problem();
    directory.write(CONFIG, VERSION_1);
    let report = stress_in(&directory, "", "p/a.py --save-config");
    assert_eq!((&report["input"], &report["seed"]), (&"9\n".into(), &5.into()));
    assert!(report["saved"].as_str().unwrap().starts_with("p/failures/"));
    assert_eq!(directory.read(CONFIG), VERSION_1);

    stress_in(&directory, "p", "a.py --save-config --reference jury/./brute.py --time-limit 3");
    let expected =
        VERSION_1.replace("2.5", "3").replace("[\"jury/brute.py\"]", "\"jury/brute.py\"");
    assert_eq!(directory.read(CONFIG), expected);
}

#[test]
fn a_flag_overrides_its_key_and_the_keys_that_it_conflicts_with() {
    let directory = create_problem();
    let keys = "spec = 'n: 1..12'\nbrute = 'jury/brute.py'\nchecker = 'jury/checker.py'\n";
    directory.write(CONFIG, format!("{keys}checker-args = 'x'\n"));
    directory.write("spec", "n: 1..6");
    let arguments = "stress p/a.py --spec-file spec --tolerance 0 --save-config";
    let output = directory.run(arguments, "");
    assert_eq!(output.status, Some(0), "{output:?}");
    assert_contains(output.stderr, &["removed spec, checker, checker-args"]);
    assert_contains(directory.read(CONFIG), &["brute = 'jury/brute.py'", "\"../spec\""]);
}

#[test]
fn arguments_that_look_like_a_number_are_saved_as_text() {
    let directory = create_problem();
    let options = "--spec 'n: 1..12' --checker p/jury/checker.py --checker-args 1e-6";
    directory.run(&format!("stress p/a.py {options} --save-config"), "");
    assert_contains(directory.read(CONFIG), &["checker-args = \"1e-6\""]);
}

#[test]
fn invalid_options_are_not_saved() {
    let directory = create_problem();
    directory.run("stress p/a.py --save-config", "").assert_error("--spec");
    assert!(!directory.path(CONFIG).exists());
    directory.write(CONFIG, VERSION_1);
    directory.run("stress p/a.py --spec 'n: 1..' --save-config", "").assert_error("^");
    assert_eq!(directory.read(CONFIG), VERSION_1);
}

#[test]
fn an_error_in_the_file_has_a_location_and_advice() {
    let directory = create_problem();
    for (line, location, advice) in [
        ("refrence = 'b.py'", "2:1", "did you mean `reference`?"),
        ("time_limit = 2", "2:1", "did you mean `time-limit`?"),
        ("watch = true", "2:1", "only be given on the command line"),
        ("reference = b.py", "2:13", "text goes in quotes"),
        ("version = 2", "2:11", "reads `version = 1`"),
        ("cases = 0", "2:9", "--cases"),
        ("ignore-case = 'yes'", "2:15", "expected true or false"),
        ("checker-args = 1e-6", "2:16", "in quotes"),
        ("spec-file = 'spec'", "2:1", "cannot be used with `spec`"),
        ("problem = 'numpuzz'", "1:1", "numpuzz is built in"),
        ("problem = 'other'", "2:11", "twinjudge list"),
    ] {
        directory.write(CONFIG, format!("spec = 'n: 1..12'\n{line}\n"));
        let output = directory.run("stress p/a.py", "");
        assert_contains(&output.stderr, &[&format!("{CONFIG}:{location}"), "^"]);
        output.assert_error(advice);
    }
}

#[test]
fn a_built_in_problem_is_saved_with_its_own_options() {
    let directory = create_problem();
    stress(&directory, "interpreter p/a.py --judge kattis --save-config");
    assert_contains(directory.read(CONFIG), &["problem = \"interpreter\"", "judge = \"kattis\""]);
    assert_contains(&stress(&directory, "p/a.py")["explain"], &["interpreter --judge kattis"]);
    let generate = |options: &str| directory.run(&format!("gen {options} --seed 1"), "").ok();
    assert_eq!(generate(&format!("--config {CONFIG}")), generate("interpreter --judge kattis"));
}

#[test]
fn gen_and_validate_read_the_file() {
    let directory = create_problem();
    directory.write(CONFIG, VERSION_1);
    let validate = |input| directory.run(&format!("validate --config {CONFIG}"), input).status;
    assert_eq!((validate("6\n"), validate("7\n")), (Some(0), Some(1)));
    let output = directory.run(&format!("validate --config {CONFIG}"), "8\n");
    assert_contains(output.stderr, &["the validator is not run"]);
    let output =
        directory.run(&format!("gen --config {CONFIG} --seed 1 --cases 3 --out suite"), "");
    assert_eq!(output.status, Some(0), "{output:?}");
    let paths = directory.path("suite").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let inputs = Vec::from_iter(paths.filter(|path| path.extension().unwrap() == "in"));
    assert_eq!(inputs.len(), 3);
    for path in inputs {
        assert_eq!(directory.read(path.with_extension("out")), directory.read(path));
    }
}

#[test]
fn the_reproduce_and_debug_lines_run_in_a_shell() {
    let directory = create_problem();
    directory.write("p/it's.py", "n = int(input())\nprint(n * (n < 7 or [][0]))\n");
    let options = "--spec 'n: 1..1e9\nwhere n != 7' --reference p/jury/brute.py --cases 200";
    let report = stress_in(&directory, "", &format!("\"p/it's.py\" {options}"));
    assert_eq!(report["input"], "8\n");

    directory.write("commands", "p n * 111\nquit\n");
    let debugger = CommandOutput::of(&mut run_in_shell(&directory, &report["debug"], "< commands"));
    assert_contains(debugger.stdout, &["888"]);
    assert_contains(&report["debug"], &[" twinjudge-failures/"]);

    std::fs::remove_dir_all(directory.path("twinjudge-failures")).unwrap();
    let again = get_report(&mut run_in_shell(&directory, &report["reproduce"], "--json"));
    assert_eq!((&again["input"], &again["cases"]), (&report["input"], &report["cases"]));
}
