//! `twinjudge corpus`

use twinjudge::differential::{Trial, fuzz::CONTROL_BYTES};
use twinjudge::problems::yuanfen::YuanFen;

use crate::run::{TestDirectory, run};

const STORED: &str = r#"(
    version: 1,
    problem: "yuanfen",
    guards: "Stopping early.",
    case: "HPBGN",
    answer: Some(10000),
)
"#;

#[test]
fn judge_input_is_added_with_its_answer_and_nothing_is_overwritten() {
    let directory = TestDirectory::new();
    directory.run("corpus add yuanfen --name last --guards 'Stopping early.'", "hpbgn\n").ok();
    assert!(directory.run("corpus add yuanfen --name last", "LYXM\n").ok().contains("last-2.ron"));
    assert_eq!(directory.read("corpus/yuanfen/last.ron"), STORED);
    assert_eq!(directory.run("corpus replay", "").ok(), "2 of 2 cases passed\n");
}

#[test]
fn a_log_gives_the_case_that_it_printed() {
    let directory = TestDirectory::new();
    let log = format!("thread 'agreement' panicked:\n{STORED}\nnote: ...\n").replace('\n', "\r\n");
    directory.run("corpus add yuanfen --guards 'Stopping early.'", log).ok();
    assert_eq!(directory.read("corpus/yuanfen/case.ron"), STORED);
}

#[test]
fn an_artifact_means_what_it_meant_to_its_fuzz_target() {
    let (directory, bytes) = (TestDirectory::new(), [&[1; CONTROL_BYTES][..], b"LYXM\n"].concat());
    for target in ["case", "text"] {
        directory.write(&format!("yuanfen_{target}/crash-1f"), &bytes);
        directory
            .run(&format!("corpus add yuanfen yuanfen_{target}/crash-1f --name {target}"), "")
            .ok();
    }
    let generated = Trial::<YuanFen>::from_bytes(&bytes).unwrap().case;
    assert!(
        directory
            .read("corpus/yuanfen/case.ron")
            .contains(&format!("case: {:?}", generated.letters()))
    );
    assert!(directory.read("corpus/yuanfen/text.ron").contains(r#"text: Some(b"LYXM\n")"#));
    directory.run("corpus replay", "").ok();
}

#[test]
fn what_holds_no_good_case_is_refused() {
    run("corpus add yuanfen", "").assert_error("holds no case");
    run("corpus add yuanfen", "A?").assert_error("<stdin>:1:2");
    run("corpus add numpuzz", STORED).assert_error("expected a case of numpuzz");
    run("corpus add yuanfen --name ../away", "A").assert_error("must be a file name");
}

#[test]
fn the_first_hundred_cases_of_a_long_input_are_kept() {
    let directory = TestDirectory::new();
    let letter = |number: u32| char::from(b'A' + (number % 26) as u8);
    let name =
        |number| format!("{}{}{}\n", letter(number / 676), letter(number / 26), letter(number));
    let output = directory.run("corpus add yuanfen", (0..2000).map(name).collect::<String>());
    assert_eq!((output.status, output.stdout.lines().count()), (Some(0), 100));
    assert!(output.stderr.contains("the first 100 of 2000 cases"), "{output:?}");
    assert!(directory.read("corpus/yuanfen/case-100.ron").contains(r#"case: "ADV""#));
}

#[test]
fn a_runaway_program_is_kept_only_under_a_limit_that_it_soon_reaches() {
    let directory = TestDirectory::new();
    let runaway = "311 001 321 002 331 003 341 004 100";
    directory.run("corpus add interpreter --judge poj", runaway).assert_error("has to be quick");
    assert!(!directory.path("corpus").exists());
    directory.run("corpus add interpreter --judge poj --max-steps 100000", runaway).ok();
    assert_eq!(directory.run("corpus replay", "").ok(), "1 of 1 case passed\n");
}

/// A limit of nothing on the size of files makes every write fail, as a full disk does.
#[test]
#[cfg(unix)]
fn a_failed_write_leaves_no_file() {
    use crate::run::{BINARY, CommandOutput};
    let directory = TestDirectory::new();
    let script = r#"trap '' XFSZ; ulimit -f 0; echo QWERTY | "$0" corpus add yuanfen"#;
    let mut command = std::process::Command::new("sh");
    CommandOutput::of(command.args(["-c", script, BINARY]).current_dir(directory.path("")))
        .assert_error("case.ron");
    assert_eq!(std::fs::read_dir(directory.path("corpus/yuanfen")).unwrap().count(), 0);
}

#[test]
fn a_wrong_stored_answer_is_a_disagreement() {
    let directory = TestDirectory::new();
    directory.write("wrong.ron", STORED.replace("10000", "9999"));
    let output = directory.run("corpus replay wrong.ron", "");
    assert_eq!(output.status, Some(1));
    assert!(output.stdout.contains("wrong.ron") && output.stdout.contains("0 of 1"), "{output:?}");
}

#[test]
fn an_invalid_file_is_named_with_its_position() {
    let edits = [
        ("guards:", "gaurds:", "bad.ron:4:5: "),
        ("HPBGN", "HP3GN", "bad.ron:5:"),
        ("HPBGN", "", "expected a name"),
        ("version: 1", "version: 2", "format version 2 is unknown"),
        ("yuanfen", "sudoku", "\"sudoku\" is not one of"),
    ];
    for (good, bad, message) in edits {
        let directory = TestDirectory::new();
        directory.write("bad.ron", STORED.replace(good, bad));
        directory.run("corpus replay .", "").assert_error(message);
    }
    run("corpus replay .", "").assert_error("no .ron files");
}

#[test]
fn the_built_in_corpus_needs_no_files() {
    let directory = TestDirectory::new();
    assert!(directory.run("corpus replay", "").ok().contains("built-in cases passed"));
    directory.run("corpus seeds seeds", "").ok();
    let seeds = std::fs::read_dir(directory.path("seeds/yuanfen")).unwrap();
    let seeds = seeds.map(|seed| std::fs::read(seed.unwrap().path()).unwrap());
    let mut trials = seeds.filter_map(|seed| Trial::<YuanFen>::from_bytes(&seed));
    assert!(trials.any(|trial| trial.case.letters() == "QWERTY"));
}
