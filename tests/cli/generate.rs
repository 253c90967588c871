//! `twinjudge gen`

use std::fs;

use crate::PROBLEMS;
use crate::run::{TestDirectory, run};

#[test]
fn a_seed_gives_the_same_input_on_every_platform() {
    assert_eq!(run("gen yuanfen --seed 1 --cases 2 --family random", "").ok(), "QLUYN\nHQMPZYR\n");
    assert_eq!(run("gen numpuzz --seed 1 --cases 3 --family short", "").ok(), "i\nhdba\nahfi\n");
    assert_eq!(
        run("gen interpreter --seed 13 --judge poj --family wandering", "").ok(),
        "410\n024\n304\n534\n316\n040\n100\n"
    );
}

#[test]
fn a_fresh_seed_is_shown_and_can_be_used_again() {
    let first = run("gen numpuzz", "");
    assert_eq!(first.stdout.lines().count(), 100);
    assert_eq!(run(&format!("gen numpuzz --{}", first.stderr), "").ok(), first.stdout);
}

#[test]
fn each_judge_gets_its_own_layout() {
    for judge in ["uva", "zoj", "poj", "kattis"] {
        let input = run(&format!("gen interpreter --seed 1 --judge {judge}"), "").ok();
        assert!(!run(&format!("solve interpreter --judge {judge}"), input).ok().is_empty());
    }
    run("gen interpreter --seed 1 --judge poj --cases 2", "")
        .assert_error("one input cannot hold 2 cases");
}

#[test]
fn only_strict_families_are_offered() {
    run("gen interpreter --family endless", "").assert_error("possible values: arithmetic");
}

#[test]
fn a_suite_is_pairs_of_input_and_output() {
    for problem in PROBLEMS {
        let directory = TestDirectory::new();
        assert_eq!(
            directory.run(&format!("gen {problem} --seed 1 --cases 30 --out suite"), "").status,
            Some(0)
        );
        let paths: Vec<_> = fs::read_dir(directory.path("suite"))
            .unwrap()
            .map(|file| file.unwrap().path())
            .collect();
        let inputs: Vec<_> =
            paths.iter().filter(|path| path.extension().unwrap() == "in").collect();
        assert!(inputs.len() >= 5 && paths.len() == 2 * inputs.len());
        for input in inputs {
            let answers = directory
                .run(&format!("solve {problem} --engine reference"), directory.read(input))
                .ok();
            assert_eq!(answers, directory.read(input.with_extension("out")));
        }
    }
}

#[test]
fn a_suite_keeps_to_the_limit_and_overwrites_nothing() {
    let directory = TestDirectory::new();
    directory.write("suite/short-1-1.in", "mine");
    directory.run("gen numpuzz --seed 1 --cases 130 --family short --out suite", "");
    assert_eq!(directory.read("suite/short-1-1.in"), "mine");
    assert_eq!(directory.read("suite/short-1-1-2.in").lines().count(), 100);
    assert_eq!(directory.read("suite/short-1-2.in").lines().count(), 30);
}

#[test]
#[cfg(target_os = "linux")]
fn the_cases_come_even_if_the_seed_cannot_be_shown() {
    let (directory, full) = (TestDirectory::new(), fs::File::create("/dev/full").unwrap());
    let cases = crate::run::CommandOutput::of(directory.command("gen numpuzz").stderr(full)).ok();
    assert_eq!(cases.lines().count(), 100);
}

const TREE: &str = "--spec 'n: 2..1000; repeat n-1 tree { u, v: 1..n }'";

#[test]
fn a_spec_gives_one_valid_input_of_each_size() {
    for (size, lines) in [("small", 2..=8), ("large", 100..=1000), ("max", 1000..=1000)] {
        let input = run(&format!("gen {TREE} --seed 1 --size {size}"), "").ok();
        assert!(lines.contains(&input.lines().count()), "{size}: {input}");
        run(&format!("validate {TREE}"), input).ok();
    }
    for seed in 0..12 {
        let graph = "--spec 'n: 2..100, m: 1..200; repeat m simple { u, v: 1..n }'";
        assert!(
            run(&format!("gen {graph} --seed {seed} --size max"), "").ok().starts_with("100 200\n")
        );
    }
    run(&format!("gen {TREE} --cases 2"), "").assert_error("--out writes several");
    run("gen --seed 1", "").assert_error("twinjudge gen --spec");
}

#[test]
#[cfg(unix)]
fn a_suite_from_a_spec_has_what_the_reference_can_answer() {
    let directory = TestDirectory::new();
    directory.write("half.py", "n = int(input())\nassert n < 1000\nprint(n // 2)");
    directory.write("even.py", "exit(int(input()) % 2)");
    let output = directory.run(
        "gen --spec 'n: 1..1e9' --seed 1 --out test --reference half.py --validator even.py",
        "",
    );
    assert!(output.status == Some(0) && output.stderr.contains("left out"), "{output:?}");
    let files: Vec<_> =
        fs::read_dir(directory.path("test")).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(files.len() >= 20);
    for file in files {
        let [n, half] = ["in", "out"]
            .map(|end| directory.read(file.with_extension(end)).trim().parse::<u32>().unwrap());
        assert_eq!(n, 2 * half);
    }
}
