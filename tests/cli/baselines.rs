//! Both engines against the C programs, which share nothing with them.

use std::fs::File;
use std::process::Command;

use crate::run::{CommandOutput, ROOT, TestDirectory};

#[test]
fn generated_input_gets_the_same_answers() {
    for (problem, cases) in [("interpreter", 1500), ("yuanfen", 200), ("numpuzz", 20_000)] {
        let directory = TestDirectory::new();
        let source = format!("{ROOT}/benches/baselines/{problem}.c");
        CommandOutput::of(
            Command::new("cc").args(["-O2", &source, "-o"]).arg(directory.path("baseline")),
        )
        .ok();
        directory.write(
            "input",
            directory.run(&format!("gen {problem} --seed 1 --cases {cases}"), "").ok(),
        );
        let input = File::open(directory.path("input")).unwrap();
        let expected =
            CommandOutput::of(Command::new(directory.path("baseline")).stdin(input)).ok();
        assert!(expected.lines().count() >= cases);
        for engine in ["optimized", "reference"] {
            let actual =
                directory.run(&format!("solve {problem} input --engine {engine}"), "").ok();
            assert!(actual == expected, "{problem} on the {engine} engine");
        }
    }
}
