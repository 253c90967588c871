//! The samples, and every accepted form of input.

use crate::PROBLEMS;
use crate::run::{TestDirectory, project_file, run};

#[track_caller]
fn answers(arguments: &str, input: impl AsRef<[u8]>, expected: &str) {
    for engine in ["optimized", "reference"] {
        assert_eq!(
            run(&format!("solve {arguments} --engine {engine}"), &input).ok(),
            expected,
            "{engine}"
        );
    }
}

#[test]
fn samples_however_they_were_saved() {
    for problem in PROBLEMS {
        let [input, expected] =
            ["in", "out"].map(|end| project_file(&format!("tests/samples/{problem}.{end}")));
        let marked = format!("\u{feff}{}", input.replace('\n', "\r\n"));
        let forms = [
            input.clone().into_bytes(),
            input.replace('\n', "\r\n").into(),
            input.trim_end().into(),
            input.lines().flat_map(|line| [" \t", line, "\t \n"]).collect::<String>().into(),
            input
                .lines()
                .flat_map(|line| ["\u{a0}", line, " \u{a0}\r\n"])
                .collect::<String>()
                .into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into(),
        ];
        forms.iter().for_each(|form| answers(problem, form, &expected));
    }
}

#[test]
fn a_file_a_number_and_options_first() {
    let directory = TestDirectory::new();
    directory.write("names", "QWERTY\n");
    assert_eq!(directory.run("solve 12414 names", "").ok(), "2277\n");
    assert_eq!(directory.run("solve --engine reference yuanfen -", "LYXM").ok(), "96\n");
}

#[test]
fn names() {
    answers("yuanfen", "\n\nqwerty  Lyxm\t\tHPBGN\n\n\nGZVOXX", "2277\n96\n10000\n:(\n");
    answers("yuanfen", "A\n", "100\n");
    answers("yuanfen", "", "");
    // One line of more than 2 MiB. Most of it is separators, which cost less than names.
    for separator in [" ".repeat(27), "\u{a0}".repeat(15)] {
        let line = format!("LYXM{separator}").repeat(70_000);
        assert_eq!(run("solve yuanfen", line).ok(), "96\n".repeat(70_000));
    }
}

#[test]
fn clicks() {
    let zeros = "Case #1:\n0 0 0\n0 0 0\n0 0 0\n";
    answers("numpuzz", "Cd\n", "Case #1:\n1 1 1\n1 1 1\n1 0 0\n");
    answers("numpuzz", "\n", zeros);
    answers("numpuzz", "", "");
    answers("numpuzz", "a".repeat(1 << 20) + "\n", "Case #1:\n6 6 0\n6 0 0\n0 0 0\n");
}

#[test]
fn programs() {
    answers("interpreter", "2\n\n\n\n0 10\n100\n\n\n\n100\n\n\n", "3\n\n1\n");
    answers("interpreter", "\n1\n100\n", "1\n");
    answers("interpreter", "0\n", "");
    answers("interpreter", format!("100\n{}", "\n100\n".repeat(100)), &["1\n"; 100].join("\n"));
    answers("interpreter", format!("1\n\n{}100\n", "200\n".repeat(999)), "1000\n");
}

#[test]
fn judges() {
    answers("interpreter --judge zoj", "100\n\n210\n100\n", "1\n2\n");
    answers("interpreter --judge poj", "210\n100\n", "2\n");
    answers("interpreter --judge poj", "001\n100\n", "2\n");
    answers("interpreter --judge poj", "12\n0\n100\n", "3\n");
    answers("interpreter --judge zoj", "0\n100\n\n1\u{a0}100\n", "2\n2\n");
    answers("interpreter --judge kattis", "150\n100\n", "1\n");
}

#[test]
fn a_skipped_word_is_noted_once_unless_the_user_chose() {
    let input = "3\n\n100\n\n210 150 100\n\n101 100\n";
    let noted = run("solve interpreter", input);
    assert_eq!((noted.status, &*noted.stdout), (Some(0), "1\n\n3\n\n2\n"));
    assert_eq!(noted.stderr.lines().count(), 1);
    for part in ["case 2", "word 150", "address 1", "--halt 1xx"] {
        assert!(noted.stderr.contains(part), "{}", noted.stderr);
    }
    answers("interpreter --halt 100", input, "1\n\n3\n\n2\n");
    answers("interpreter --halt 1xx", input, "1\n\n2\n\n1\n");
    answers("interpreter --judge kattis --halt 100", "150 100", "2\n");
}
