//! The contents of a report, the saved files, and reproducibility.

use crate::run::{BINARY, CommandOutput, TestDirectory};
use crate::wrong_solutions::MISTAKES;
use crate::{assert_contains, create_directory, is_installed, stress, stress_script};

fn create_wrong_solution(mistake: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    directory
        .write("wrong.c", MISTAKES.iter().find(|known| known.name == mistake).unwrap().source());
    directory
}

#[test]
fn a_seed_gives_the_same_failure() {
    let directory = create_wrong_solution("at most 99 lines");
    let find_failure = || {
        let mut report = stress(&directory, "numpuzz wrong.c --cases 5000");
        std::fs::remove_dir_all(directory.path("twinjudge-failures")).unwrap();
        // Whether the last, fruitless pass of the shrinker ends in time depends on the load.
        report["shrinking"].take();
        report
    };
    let report = find_failure();
    assert_eq!(report["input"], "\n".repeat(100));
    assert_eq!(report, find_failure());
}

#[test]
fn a_failure_is_saved_and_tried_first() {
    let directory = create_wrong_solution("at most 99 lines");
    let report = stress(&directory, "numpuzz wrong.c --cases 5000");
    assert_eq!(report["input"], directory.read("twinjudge-failures/numpuzz/wrong-answer.in"));
    assert_eq!(report["expected"], directory.read("twinjudge-failures/numpuzz/wrong-answer.out"));
    assert_eq!(directory.run("corpus replay twinjudge-failures", "").ok(), "1 of 1 case passed\n");
    assert_eq!(
        stress(&directory, "numpuzz wrong.c")["families"],
        serde_json::json!({ "saved": 100 })
    );
}

#[test]
fn the_report_fits_a_screen_and_its_commands_work() {
    let directory = create_wrong_solution("at most 99 lines");
    let report = directory.run("stress numpuzz wrong.c --cases 5000", "").stdout;
    assert!(
        report.lines().count() <= 24 && report.contains("^ first difference, on line 397"),
        "{report}"
    );
    let get_command = |label| {
        report
            .split_once(label)
            .unwrap()
            .1
            .split_once("twinjudge ")
            .unwrap()
            .1
            .lines()
            .next()
            .unwrap()
    };
    assert!(directory.run(get_command("Explain"), "").ok().starts_with("Case 100\n"));
    assert_eq!(
        create_wrong_solution("at most 99 lines")
            .run(get_command("Reproduce"), "")
            .stdout
            .lines()
            .next(),
        report.lines().next()
    );
}

#[test]
fn white_space_and_control_characters_are_made_visible() {
    let directory = TestDirectory::new();
    stress_script(
        &directory,
        "",
        "printf 'Case \\t\\033[2J\\r\\n'; printf '\\033]0;last words' >&2; exit 3",
    );
    let report = directory.run("stress numpuzz -- sh script", "").stdout;
    for part in ["Run-time error: exit status: 3", "Case·\\t\\x1b[2J\\r↵", "\\u{1b}]0;last words"]
    {
        assert!(report.contains(part), "no {part} in:\n{report}");
    }
}

#[test]
fn a_crash_that_loses_the_output_points_at_the_last_case() {
    let directory = TestDirectory::new();
    directory.write(
        "script",
        format!("cat > in.$$; [ $(wc -l < in.$$) -lt 3 ] && '{BINARY}' solve numpuzz in.$$"),
    );
    directory.write("other.ron", "Not(master)");
    let report = directory.run("stress numpuzz --failures . -- sh script", "").stdout;
    assert!(report.contains("--case 3") && !report.contains("first difference"), "{report}");
}

#[test]
fn a_program_that_reads_a_file_gets_a_clue() {
    let source = crate::baseline(
        "numpuzz",
        &[("char line[256];", "char line[256];\n    freopen(\"in.txt\", \"r\", stdin);")],
    );
    let report = create_directory(&[("a.c", &source)]).run("stress numpuzz a.c", "").stdout;
    assert_contains(report, &["prints nothing for any input", "a.c:", "freopen(\"in.txt\""]);
}

#[test]
fn a_case_that_fails_only_after_another_gets_a_clue() {
    assert_contains(
        &stress(&create_wrong_solution("board not reset"), "numpuzz wrong.c --cases 5000")["clues"],
        &["passes alone"],
    );
    assert_eq!(
        stress(&create_wrong_solution("not reduced"), "numpuzz wrong.c --cases 5000")["clues"],
        serde_json::json!([])
    );
}

#[test]
fn the_caret_the_case_and_the_ron_skip_ignored_white_space() {
    let directory = create_directory(&[(
        "script",
        &format!("'{BINARY}' solve numpuzz | sed 's/$/ /; 6s/0/7/'"),
    )]);
    let report =
        directory.run("stress numpuzz --seed 1 --ignore-whitespace -- sh script", "").stdout;
    assert_contains(report, &["first difference, on line 6", "--case 2"]);
}

#[test]
fn an_exception_names_the_users_file_and_line_in_full() {
    let long =
        "a message that goes on for well over the eighty columns of a screen, to its very end";
    let python = format!("def f():\n    raise ValueError('{long}')\nf()\n");
    let java = format!(
        "class A {{\n  public static void main(String[] a) {{\n    throw new Error(\"{long}\");\n  }}\n}}"
    );
    let directory = create_directory(&[("src/mine.py", &python), ("src/Mine.java", &java)]);
    for (tool, file, line) in [("python3", "src/mine.py", 2), ("javac", "src/Mine.java", 3)] {
        if is_installed(tool) {
            let report = directory.run(&format!("stress {file} --spec 'n: 1..1'"), "").stdout;
            assert_contains(&report, &[&format!("  {file}:{line}  "), long]);
            assert!(!report.contains("Main."), "{report}");
        }
    }
}

#[test]
fn the_whole_output_is_saved_and_truncation_is_marked() {
    let directory = TestDirectory::new();
    let report = stress_script(&directory, "", "seq 31 >&2; seq 100");
    let [actual, stderr] = ["saved_actual", "saved_stderr"]
        .map(|field| directory.read(report[field].as_str().unwrap()));
    assert_eq!((actual.lines().count(), stderr.lines().count()), (100, 31));
    assert_contains(
        directory.run("stress numpuzz -- sh script", "").stdout,
        &["(after 25 more lines)"],
    );
}

#[test]
fn the_length_of_a_long_line_is_output() {
    let source = crate::baseline("numpuzz", &[("line[256]", "line[153]")]);
    let directory = create_directory(&[("a.c", &source), ("long.in", &"a".repeat(200))]);
    assert_contains(
        directory.run("stress numpuzz a.c --tests long.in", "").stdout,
        &["Input (a line of 152 characters)"],
    );
}

#[test]
fn the_reproduce_command_includes_the_compiler() {
    let source = crate::baseline(
        "numpuzz",
        &[("char line[256];", "char line[256];\n#ifdef WRONG\n    return 0;\n#endif")],
    );
    let directory = create_directory(&[("it's\x1b[2J.c", &source)]);
    let compiler = format!("{} -DWRONG", std::env::var("CC").unwrap_or("cc".into()));
    let mut command = directory.command("stress numpuzz");
    let report = CommandOutput::of(
        command
            .arg("it's\x1b[2J.c")
            .env("CC", compiler)
            .env("CLICOLOR_FORCE", "1")
            .env_remove("NO_COLOR"),
    )
    .stdout;
    assert!(!report.contains("\x1b[2J"), "{report:?}");

    let line =
        report.rsplit_once("\x1b[0m").unwrap().1.replace("twinjudge ", &format!("'{BINARY}' "));
    let mut shell = std::process::Command::new("bash");
    let rerun = CommandOutput::of(
        shell
            .args(["-c", &line])
            .current_dir(directory.path(""))
            .env("XDG_CACHE_HOME", crate::run::CACHE),
    );
    assert_contains(rerun.stdout, &["Wrong answer"]);
}

#[test]
fn control_characters_in_compiler_output_are_escaped() {
    let directory = create_directory(&[("cc", ""), ("a.c", "")]);
    directory.write("cc", "printf 'error: \\033[2J'; exit 1");
    let mut command = directory.command("stress numpuzz a.c");
    let compiler = format!("sh '{}'", directory.path("cc").display());
    CommandOutput::of(command.env("CC", compiler).env("CLICOLOR_FORCE", "1"))
        .assert_error("error: \\u{1b}[2J");
}

#[test]
fn a_pass_reports_what_was_tested() {
    let directory = create_directory(&[("a.c", &crate::baseline("numpuzz", &[]))]);
    let report = directory.run("stress numpuzz a.c --cases 20", "").ok();
    assert_contains(
        report,
        &[
            "Accepted on 20 cases (a.c, seed",
            "the full 100 cases",
            "for undefined behaviour",
            "peak memory",
        ],
    );
}

#[test]
fn the_progress_line_fits_a_narrow_terminal() {
    let pty_wrapper = "import fcntl, os, pty, struct, subprocess, sys, termios\n\
        master, slave = pty.openpty()\n\
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack('4H', 24, 40, 0, 0))\n\
        subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=slave)\n\
        os.write(slave, b'\\0'); output = b''\n\
        while not output.endswith(b'\\0'): output += os.read(master, 9999)\n\
        os.write(1, output[:-1])";
    let directory = TestDirectory::new();
    let mut command = std::process::Command::new("python3");
    command.args([
        "-c",
        pty_wrapper,
        BINARY,
        "stress",
        "numpuzz",
        "--seed",
        "123456",
        "--",
        "true",
    ]);
    let output =
        CommandOutput::of(command.current_dir(directory.path("")).env("TERM", "xterm")).ok();
    assert_contains(&output, &["seed 123456, shrinking"]);
    assert!(output.split("\r\x1b[K").all(|line| line.len() < 40), "{output:?}");
}
