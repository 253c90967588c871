//! Help, the version, completions and the list.

use crate::PROBLEMS;
use crate::run::run;

#[test]
fn every_help_has_an_example() {
    let commands =
        ["", "solve", "solve yuanfen", "explain", "gen", "list", "completions", "corpus"];
    for command in
        commands.into_iter().chain(["corpus add", "corpus replay", "corpus seeds", "validate"])
    {
        assert!(run(&format!("{command} --help"), "").ok().contains("Example"), "{command}");
    }
}

#[test]
fn only_the_options_that_apply_are_offered() {
    let offers = |command: &str, option| {
        let help = run(&format!("{command} --help"), "").ok();
        help.lines().any(|line| line.trim_start().starts_with(option))
    };
    assert!(offers("solve interpreter", "--max-steps") && !offers("solve yuanfen", "--max-steps"));
    assert!(offers("gen interpreter", "--judge") && !offers("gen interpreter", "--halt"));
    assert!(offers("explain yuanfen", "--st") && !offers("explain numpuzz", "--st"));
    run("solve numpuzz --judge zoj", "").assert_error("--judge");
}

#[test]
fn a_mistyped_problem_gets_a_suggestion() {
    run("solve yuanfan", "").assert_error("'yuanfen'");
    run("solve", "").assert_error("numpuzz");
}

#[test]
fn version_and_completions() {
    assert_eq!(run("--version", "").ok(), format!("twinjudge {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish"] {
        let script = run(&format!("completions {shell}"), "").ok();
        assert!(script.contains("yuanfen") && script.contains("max-steps"), "{shell}");
    }
}

#[test]
fn the_list_names_problems_judges_and_families() {
    let list = run("list", "").ok();
    for name in PROBLEMS.into_iter().chain(["12414", "kattis", "self-modifying", "mixed-width"]) {
        assert!(list.contains(name), "{name}");
    }
}
