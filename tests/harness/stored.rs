//! Stored cases: files of format version 1, and the seeds that are made of them.

use twinjudge::differential::{Regression, Trial, corpus, fuzz};
use twinjudge::problem::Format;
use twinjudge::problems::interpreter::{Halt, Interpreter, Judge};
use twinjudge::problems::numpuzz::NumPuzz;
use twinjudge::problems::yuanfen::YuanFen;

/// Opens a file, replays it, and writes it back with nothing lost.
#[track_caller]
fn opened<P: Format>(problem: &str, fields: &[&str]) -> Regression<P> {
    let fields: String = fields.iter().map(|field| format!("    {field},\n")).collect();
    let ron = format!(
        "(\n    version: 1,\n    problem: {problem:?},\n    guards: \"Why.\",\n{fields})\n"
    );
    let regression = Regression::<P>::from_ron(&ron).unwrap();
    assert_eq!(regression.replay(), Ok(()));
    assert_eq!(regression.to_ron(), ron);
    regression
}

/// These are what the first release wrote. They must open for ever, so never edit them.
#[test]
fn every_field_of_version_1_opens() {
    for fields in [
        [
            "rules: (judge: Zoj, halt: Some(Any1xx), max_steps: 10000000000)",
            r#"case: "150 100""#,
            "answer: (outcome: Halts(1))",
        ],
        [
            "rules: (judge: Kattis, halt: Some(Only100), max_steps: 9)",
            r#"case: "150 100""#,
            "answer: (outcome: Halts(2), skipped: Some((word: 150, address: 0)))",
        ],
        [
            "rules: (judge: Poj, halt: None, max_steps: 1)",
            r#"case: "211 100""#,
            "answer: (outcome: OutOfSteps)",
        ],
        [
            "rules: (judge: Uva, halt: None, max_steps: 1000)",
            r#"case: "211 001""#,
            "answer: (outcome: NeverHalts((period: 2, lowest: 0, highest: 1)))",
        ],
    ] {
        opened::<Interpreter>("interpreter", &fields);
    }
    opened::<YuanFen>("yuanfen", &[r#"case: "QWERTY""#, "answer: Some(2277)"]);
    opened::<YuanFen>("yuanfen", &[r#"case: "YTHHLS""#, "answer: None"]);
    let with_text = opened::<NumPuzz>(
        "numpuzz",
        &[
            r#"case: "cd""#,
            "answer: ((1, 1, 1), (1, 1, 1), (1, 0, 0))",
            r#"text: Some(b"cd\r\n\xff")"#,
        ],
    );
    assert_eq!((&*with_text.guards, with_text.text), ("Why.", Some(b"cd\r\n\xff".to_vec())));

    let some_rules = r#"(version: 1, problem: "interpreter", guards: "", rules: (halt: Some(Any1xx)),
        case: "100", answer: (outcome: Halts(1)))"#;
    let rules = Regression::<Interpreter>::from_ron(some_rules).unwrap().rules;
    assert_eq!(rules, Interpreter { halt: Some(Halt::Any1xx), ..Interpreter::default() });
}

fn through_a_seed(stored: &Regression<Interpreter>) -> Trial<Interpreter> {
    Trial::from_bytes(&fuzz::seed(stored)).unwrap()
}

#[test]
fn a_seed_keeps_rules_that_the_fuzzer_can_reach() {
    let rules = Interpreter { judge: Judge::Kattis, halt: Some(Halt::Only100), max_steps: 7 };
    let trial = Trial { rules, case: "150 100".parse().unwrap() };
    assert_eq!(through_a_seed(&Regression::new(trial.clone(), "")), trial);
}

#[test]
fn the_seeds_of_the_corpus_differ_only_in_a_step_limit_that_is_out_of_reach() {
    let corpus = corpus::built_in_for::<Interpreter>();
    for stored in corpus.iter().filter(|stored| stored.text.is_none()) {
        let Trial { rules, case } = through_a_seed(stored);
        assert_eq!(Interpreter { max_steps: stored.rules.max_steps, ..rules }, stored.rules);
        assert_eq!(case, stored.case);
    }
}
