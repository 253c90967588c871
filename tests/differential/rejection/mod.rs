//! `solve` against an independent model of each format, on damaged input.
//!
//! Both engines share the parsers and the line counting, so comparing them cannot find a bug there.
//! The cases, the output, the verdict, the line and the column must all equal the model's.

mod model;

use std::ops::ControlFlow;
use std::str::FromStr;

use twinjudge::problem::{Entropy, Format, SyntaxError};
use twinjudge::problems::interpreter::{Interpreter, Judge};
use twinjudge::problems::numpuzz::{MAX_CLICKS, NumPuzz};
use twinjudge::problems::yuanfen::YuanFen;
use twinjudge::solve::{Error, Solver, Splitting, each_case, read_cases};
use twinjudge::strict;

use crate::deadline::deadline;
use model::{Parsed, Position};

/// Approximate input sizes in bytes, each with its number of trials. The largest spans three default
/// chunks, and takes the line or the column past 2^16.
const SIZES: [(usize, usize); 4] = [(12, 500), (300, 200), (10_000, 24), (280_000, 4)];

/// Inserted text. U+FFFD is encoded as the invalid byte 0xFF in UTF-8.
const FRAGMENTS: [&str; 26] = [
    "", "", " ", "\t", "\u{a0}", "\n", "\n\n", "\r\n", "\r", "\0", "/", "0", "1", "9", ":", "@",
    "A", "J", "[", "`", "i", "j", "{", "é", "€", "\u{fffd}",
];

#[derive(Debug, PartialEq)]
enum Verdict {
    Accepted,
    Malformed(Position),
    /// The number of a case that does not halt.
    Refused(u64),
}

fn get_verdict(result: Result<(), Error>) -> Verdict {
    match result {
        Ok(()) => Verdict::Accepted,
        Err(Error::Syntax { position, .. }) => {
            Verdict::Malformed((position.line as usize, position.column as usize))
        }
        Err(Error::Refused { case, .. }) => Verdict::Refused(case),
        Err(error) => panic!("{error}"),
    }
}

fn choose_item<T: Copy>(entropy: &mut Entropy, items: &[T]) -> T {
    items[entropy.below(items.len())]
}

/// Inserts, replaces or deletes one character of `text`, or truncates it. The offset is uniform, near
/// the end, or next to a multiple of a power of two.
fn damage_text(text: &mut String, entropy: &mut Entropy) {
    let (uniform, block_size) = (entropy.below(text.len() + 1), 1 << entropy.below(18));
    let aligned = (uniform.next_multiple_of(block_size) + entropy.below(3)).saturating_sub(1);
    let near_end = text.len() - entropy.below(text.len() / 16 + 1);
    let start = text.floor_char_boundary(choose_item(entropy, &[uniform, aligned, near_end]));
    let end = match entropy.below(16) {
        0 => text.len(),
        1..8 => start,
        _ => text.ceil_char_boundary(start + 1),
    };
    text.replace_range(start..end, choose_item(entropy, &FRAGMENTS));
}

fn encode_text(text: &str, entropy: &mut Entropy) -> Vec<u8> {
    let get_units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    let utf8 = text.split('\u{fffd}').map(str::as_bytes).collect::<Vec<_>>().join(&0xff);
    match entropy.below(10) {
        0 => get_units().flat_map(u16::to_le_bytes).collect(),
        1 => get_units().flat_map(u16::to_be_bytes).collect(),
        2 => ["\u{feff}", text].concat().into_bytes(),
        _ => utf8,
    }
}

/// Checks `each_case`, and `Solver` with the default and a random splitting, against `expected`.
fn assert_matches_model<P>(rules: &P, text: &str, expected: &Parsed, entropy: &mut Entropy)
where
    P: Format<Case: FromStr<Err = SyntaxError>>,
{
    let bytes = encode_text(text, entropy);
    let context = format!(
        "{rules:?} on {} bytes: {}",
        bytes.len(),
        bytes[..bytes.len().min(400)].escape_ascii()
    );
    let expected_cases: Vec<P::Case> =
        expected.cases.iter().map(|case| case.parse().unwrap()).collect();
    let mut expected_verdict = expected.error.map_or(Verdict::Accepted, Verdict::Malformed);

    let mut cases = Vec::new();
    let result = each_case(rules, &bytes[..], |case| {
        cases.push(case);
        ControlFlow::Continue(())
    });
    assert_eq!(get_verdict(result), expected_verdict, "{context}");
    assert!(cases == expected_cases, "wrong cases from {context}");

    let mut answers: Vec<_> =
        cases.iter().map(|case| rules.optimized(Default::default(), case)).collect();
    if let Some(index) = answers.iter().position(|answer| rules.refusal(answer).is_some()) {
        answers.truncate(index);
        expected_verdict = Verdict::Refused(index as u64 + 1);
    }
    let expected_output = rules.output(answers);
    let chunk_bytes = bytes.len() / 50 + 1 + entropy.below(bytes.len() / 4 + 1);
    let random_splitting = Splitting { chunk_bytes, threads: Some(1 + entropy.below(3)) };
    for splitting in [Splitting::default(), random_splitting] {
        let mut output = Vec::new();
        let result =
            Solver { splitting, ..Solver::new(rules) }.run(&bytes[..], &mut output, |_| {});
        assert_eq!(get_verdict(result), expected_verdict, "{splitting:?}, {context}");
        assert!(output == expected_output, "wrong output from {splitting:?}, {context}");
    }
}

/// `generate_text` returns valid input of about the given size.
fn check_format<P>(
    rules: &P,
    generate_text: impl Fn(usize, &mut Entropy) -> String,
    parse_text: impl Fn(&str) -> Parsed,
) where
    P: Format<Case: FromStr<Err = SyntaxError>>,
{
    let _deadline = deadline();
    let mut entropy = Entropy::new(1);
    for (size, trial_count) in SIZES {
        let mut rejection_count = 0;
        for trial in 0..trial_count {
            let mut text = generate_text(size, &mut entropy);
            if entropy.below(4) == 0 {
                text = text.replace('\n', "\r\n");
            }
            for _ in 0..entropy.below(4) {
                damage_text(&mut text, &mut entropy);
            }
            // Every size gets an error after its last case, on a long line, and after many lines.
            match trial {
                0 => text = generate_text(size, &mut entropy) + "\n?",
                1 => text = " ".repeat(size) + "?",
                2 => text = "\n".repeat(size / 4) + "?",
                _ => {}
            }
            let expected = parse_text(&text);
            rejection_count += usize::from(expected.error.is_some());
            assert_matches_model(rules, &text, &expected, &mut entropy);
        }
        let is_mixed = (trial_count / 4..trial_count * 9 / 10).contains(&rejection_count);
        assert!(is_mixed || trial_count < 10, "{rejection_count} of {trial_count} were rejected");
    }
}

fn generate_letters(alphabet: &[u8], length: usize, entropy: &mut Entropy) -> String {
    (0..length).map(|_| char::from(choose_item(entropy, alphabet))).collect()
}

#[test]
fn numpuzz_matches_the_model() {
    let generate_text = |size, entropy: &mut Entropy| {
        let max_length = choose_item(entropy, &[3, 70, size]).min(size);
        let mut text = String::new();
        while text.len() < size {
            text += &generate_letters(b"abcdefghiAI", entropy.below(max_length + 1), entropy);
            text.push('\n');
        }
        text
    };
    check_format(&NumPuzz, generate_text, model::parse_clicks);
}

#[test]
fn yuanfen_matches_the_model() {
    let generate_text = |size, entropy: &mut Entropy| {
        let separator = choose_item(entropy, &["\n", "\n", " ", "\t", "\u{a0}"]);
        let mut text = String::new();
        while text.len() < size {
            let length =
                if size > 100 && entropy.below(20) == 0 { 100 } else { 1 + entropy.below(6) };
            text += &generate_letters(b"AQZaqz", length, entropy);
            // Solving a name costs far more than parsing it, so large inputs are mostly separators.
            text += &separator.repeat(1 + entropy.below(size / 8));
        }
        text
    };
    check_format(&YuanFen, generate_text, model::parse_names);
}

#[test]
fn interpreter_matches_the_model_for_every_judge() {
    for judge in Judge::ALL {
        let generate_text = |size: usize, entropy: &mut Entropy| {
            let max_length =
                choose_item(entropy, &[3, 40, 1000]).max(size / 300).min(size / 4).min(1000);
            let (mut text, mut count) = (String::new(), 0);
            while text.len() < size && (count == 0 || matches!(judge, Judge::Uva | Judge::Zoj)) {
                let separator = choose_item(entropy, &["\n", "\n", "\n", " "]);
                let length = max_length.min(1 + entropy.below(2 * max_length));
                for _ in 1..length {
                    text += &format!("{}{separator}", 200 + entropy.below(700));
                }
                text += "100\n\n";
                count += 1;
            }
            if judge == Judge::Uva { format!("{count}\n\n{text}") } else { text }
        };
        let rules = Interpreter { judge, halt: None, max_steps: 1100 };
        check_format(&rules, generate_text, |text| model::parse_programs(judge, text));
    }
}

/// Damage seldom lands in the few characters that decide whether the first word is a count.
#[test]
fn every_short_header_matches_the_model() {
    let _deadline = deadline();
    let mut entropy = Entropy::new(2);
    let words = [
        "",
        "0",
        "1",
        "2",
        "01",
        "12",
        "001",
        "002",
        "100",
        "0002",
        "2x",
        "2 2",
        "1 x",
        "18446744073709551616",
    ];
    for (judge, word) in Judge::ALL.into_iter().flat_map(|judge| words.map(|word| (judge, word))) {
        for (prefix, separator) in ["", "\n \n"]
            .into_iter()
            .flat_map(|prefix| [" ", "\n", "\n\n"].map(|separator| (prefix, separator)))
        {
            for program_count in 0..4 {
                let text = format!("{prefix}{word}{separator}{}", "100\n\n ".repeat(program_count));
                let rules = Interpreter { judge, halt: None, max_steps: 10 };
                assert_matches_model(
                    &rules,
                    &text,
                    &model::parse_programs(judge, &text),
                    &mut entropy,
                );
            }
        }
    }
}

#[test]
fn each_length_limit_is_exact() {
    let mut entropy = Entropy::new(3);
    let rules = Interpreter { judge: Judge::Zoj, ..Interpreter::default() };
    for excess in [0, 1] {
        let clicks = format!("a\n {}\nb", "e".repeat(MAX_CLICKS + excess));
        let name = format!("A\n{}\nB", "Q".repeat(100 + excess));
        let program = format!("100\n\n{}100\n", "200\n".repeat(999 + excess));
        let expected = [
            model::parse_clicks(&clicks),
            model::parse_names(&name),
            model::parse_programs(rules.judge, &program),
        ];
        assert!(expected.iter().all(|parsed| parsed.error.is_some() == (excess == 1)));
        assert_matches_model(&NumPuzz, &clicks, &expected[0], &mut entropy);
        assert_matches_model(&YuanFen, &name, &expected[1], &mut entropy);
        assert_matches_model(&rules, &program, &expected[2], &mut entropy);
    }
}

#[test]
fn a_strictness_error_has_the_position_of_the_damage() {
    for line_count in [0, 1, 255, 256, 5000, 66_000] {
        let prefix = "QWERTY\n".repeat(line_count);
        for (line, column) in [("QWErTY\n", 4), ("QWE\n", 1)] {
            let position = strict::read(&YuanFen, format!("{prefix}{line}LYXM\n").as_bytes())
                .unwrap_err()
                .position;
            assert_eq!((position.line, position.column), (line_count as u64 + 1, column));
        }
    }
}

/// A line of several words may be a program, but one that overflows cannot be.
#[test]
fn a_bad_count_suggests_another_judge_only_if_it_has_several_words() {
    for (line, has_hint) in [("18446744073709551616", false), ("2 2", true), ("210 220 100", true)]
    {
        let error = read_cases(&Interpreter::default(), line.as_bytes()).unwrap_err().to_string();
        assert_eq!(error.contains("judge=zoj"), has_hint, "{error}");
    }
}
