//! `twinjudge explain`

use crate::run::{CommandOutput, TestDirectory, run};

#[track_caller]
fn shows(arguments: &str, input: &str, parts: &[&str]) -> String {
    let shown = run(&format!("explain {arguments}"), input).ok();
    parts.iter().for_each(|part| assert!(shown.contains(part), "no {part:?} in:\n{shown}"));
    shown
}

#[test]
fn the_triangle_of_the_statement() {
    shows(
        "yuanfen --st 81",
        "JYFTYR",
        &["J=90  Y=105", "\n901058610010598\n91153471011547\n", "\n01\n", "Score: 1\n"],
    );
    shows("yuanfen", "JYFTYR", &["ST = 148", "\n100\n", "Answer: 148"]);
    shows("yuanfen", "YTHHLS", &["Answer: :("]);
}

#[test]
fn steps_with_what_they_changed() {
    let marks = [
        "r3: 3 -> 12",
        "ram[6]: 000 -> 012",
        "[store into code]",
        "goto r1 if r2 != 0",
        "[jump to 8]",
    ];
    shows(
        "interpreter --judge poj",
        "233 434 218 221 246 934 000 250 100",
        &[&marks[..], &["Answer: 8"]].concat(),
    );
    shows("interpreter --judge poj", "150 100", &["[left open: does nothing]"]);
    shows("interpreter --judge poj", "211 222 230 021", &["repeat for ever", "never halts"]);
}

#[test]
fn a_load_shows_its_address_and_whether_that_was_given() {
    let explained = |program, part| shows("interpreter --judge poj", program, &[part]);
    explained("216 801 225 020 200 100", "[load 000 from 6]  [RAM never given]\n");
    explained("213 801 100 042", "r0: 0 -> 42  [load 042 from 3]\n");
    explained("219 901 801 100", "[load 000 from 9]\n");
    explained("213 011 100 202", "[word never given]  [jump to 2]\n");
}

#[test]
fn a_long_run_shows_its_ends() {
    let program = "221 311 021 100";
    assert!(
        shows(
            "interpreter --judge poj",
            program,
            &["1962 steps left out (--steps shows more)", "Answer: 2002"]
        )
        .lines()
        .count()
            < 50
    );
    assert!(shows("interpreter --judge poj --steps 5000", program, &[]).lines().count() > 2002);
}

#[test]
fn a_run_too_long_to_follow_still_gets_its_answer() {
    let (limited, note) = ("interpreter --judge poj --max-steps 200000000", "too long to follow");
    let runaway = "311 001 321 002 331 003 341 004 100";
    shows(
        limited,
        runaway,
        &["    20     1   001", note, "has not halted after 200000000 steps (--max-steps"],
    );
    shows(limited, "311 001 324 002 335 003 100", &[note, "Answer: 100100401"]);
}

#[test]
fn boards_and_the_shortest_solution() {
    shows("numpuzz", "cd", &["start       1: c        2: d\n1  1  1     1  0* 0*    0* 0  0\n"]);
    let shown = shows("numpuzz", "dcaaaaaaaaaa", &["same board: cd (2 clicks"]);
    assert!(shown.lines().all(|line| line.len() <= 80));
}

#[test]
fn one_case_of_many() {
    assert!(!shows("yuanfen --case 2", "JYFTYR LYXM ?", &["Case 2\nLYXM"]).contains("JYFTYR"));
    run("explain yuanfen --case 3", "JYFTYR LYXM")
        .assert_error("there is no case 3: the input has 2 cases");
    run("explain yuanfen", "LYXM ?").assert_error("<stdin>:1:6");
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let directory = TestDirectory::new();
    directory.write("clicks", "cd\n");
    let is_coloured = |variables: &[&str]| {
        let mut command = directory.command("explain numpuzz clicks");
        CommandOutput::of(
            command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1"))),
        )
        .ok()
        .contains('\x1b')
    };
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&[]) && !is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}
