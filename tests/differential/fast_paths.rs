//! Each byte of a long case is damaged in turn, as the fast paths treat each position differently.

use twinjudge::problem::{Backend, Format, Text};
use twinjudge::problems::interpreter::{self, Interpreter};
use twinjudge::problems::numpuzz::NumPuzz;
use twinjudge::problems::yuanfen::YuanFen;

use crate::deadline::deadline;

/// Whatever the fast path answers, the parser must read the same text and get the same answers.
fn damage_each_byte<P: Format>(rules: P, case: P::Case, back_ends: &[P::Backend], bytes: &[u8]) {
    let _deadline = deadline();
    let mut clean = Vec::new();
    rules.write_case(1, &case, &mut clean);
    let mut answered = 0;
    for at in 0..clean.len() {
        for (&byte, &backend) in bytes.iter().flat_map(|b| back_ends.iter().map(move |e| (b, e))) {
            let mut input = clean.clone();
            input[at] = byte;
            let (mut skimmed, mut answers) = (Text::new(&input), Vec::new());
            rules.skim(backend, &mut skimmed, &mut answers);
            let mut parsed = Text::new(&input[..skimmed.offset()]);
            for answer in answers {
                let expected = rules.parse(&mut parsed).ok().flatten();
                let expected = expected.map(|case| rules.optimized(Default::default(), &case));
                assert_eq!(Some(answer), expected, "byte {at} as {byte:#04x}, on {backend:?}");
                answered += 1;
            }
            assert_eq!(rules.parse(&mut parsed), Ok(None), "byte {at} as {byte:#04x}");
        }
    }
    assert!(answered > clean.len() / 2, "the fast path hardly ran");
}

#[test]
fn programs() {
    // It adds up the RAM, and counts the sum out in steps.
    let code = [211, 242, 831, 623, 311, 41, 297, 321, 92, 100];
    let words = code.into_iter().chain((10..1000).map(|address| address * 7 % 1000));
    let rules = Interpreter { max_steps: 20_000, ..Interpreter::default() };
    let case = interpreter::Case::new(words.collect()).unwrap();
    // The tiers share one reader.
    damage_each_byte(rules, case, &[Default::default()], b"/9: \r\n\xb5");
}

#[test]
fn names() {
    let name = "QWERTYZAB".repeat(11) + "X";
    damage_each_byte(YuanFen, name.parse().unwrap(), &Backend::all(), b"@[`{z \r\n\0\xc1");
}

#[test]
fn clicks() {
    let line = "cdifbgahe".repeat(50);
    damage_each_byte(NumPuzz, line.parse().unwrap(), &Backend::all(), b"@J`jI \r\n\x01\xe1");
}
