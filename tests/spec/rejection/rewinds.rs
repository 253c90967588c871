//! An alternative or an iteration that is rewound leaves nothing in the pools, the lists or the clean text.
//!
//! Each spec reads every short sequence of lines, and a model that never rewinds gives the verdict.

use super::validator::clean_text;
use crate::{spec, text};

const MAX_LINE_COUNT: u32 = 5;

/// A spec's selector with `y` as its name, and the lines that use it.
const SELECTORS: [(&str, &[&str]); 3] = [
    ("take x", &["use"]),
    ("y: take x", &["use 1", "use 2"]),
    ("y: choose x", &["use 1", "use 2"]),
];

/// If `source` starts with the field `q`, each input starts with the number of lines that follow.
fn check_every_sequence(source: &str, alphabet: &[&str], is_valid: impl Fn(&[&str]) -> bool) {
    let spec = spec(source);
    let mut valid_count = 0;
    for line_count in 1..=MAX_LINE_COUNT {
        for code in 0..alphabet.len().pow(line_count) {
            let get_line = |index| alphabet[code / alphabet.len().pow(index) % alphabet.len()];
            let lines = Vec::from_iter((0..line_count).map(get_line));
            let header =
                if source.starts_with("q:") { format!("{line_count}\n") } else { String::new() };
            let input = header + &lines.join(["\n", "\r\n", " \n"][code % 7 % 3]);
            let expected = is_valid(&lines).then(|| clean_text(&input));
            let actual = spec.read(input.as_bytes()).ok();
            assert_eq!(actual.as_ref().map(text), expected.as_deref(), "`{source}` on {input:?}");
            valid_count += usize::from(expected.is_some());
        }
    }
    assert!(valid_count > 20, "`{source}` accepts only {valid_count} sequences");
}

/// Whether each `use` line has a value to select.
fn has_available_values(lines: &[&str], selector: &str) -> bool {
    let mut pool = Vec::new();
    lines.iter().all(|line| match line.split_once(' ').unwrap_or((line, "")) {
        ("add", value) => {
            pool.push(value);
            true
        }
        ("use", "") => pool.pop().is_some(),
        ("use", value) if selector.contains("choose") => pool.contains(&value),
        ("use", value) => {
            pool.iter().position(|&it| it == value).map(|index| pool.remove(index)).is_some()
        }
        _ => true,
    })
}

/// Splits `lines` after the last of its leading pairs whose second line is `ok`.
fn split_pairs<'a>(lines: &'a [&'a str]) -> (Vec<&'a str>, &'a [&'a str]) {
    let pairs = lines.as_chunks().0.iter().take_while(|[_, second]| *second == "ok");
    let first_lines = Vec::from_iter(pairs.map(|[first, _]| *first));
    let rest = &lines[2 * first_lines.len()..];
    (first_lines, rest)
}

#[test]
fn an_alternative_that_fails_at_its_last_line_changes_nothing() {
    for (selector, uses) in SELECTORS {
        let (add, select) = ("\"add\", x: 1..2", format!("\"use\", {selector}"));
        let select_again = select.replace("y:", "z:");
        let alphabet = [&["add 1", "add 2"], uses].concat();
        for prefix in [add.into(), select.clone(), format!("{select}; {select_again}")] {
            let failing = format!("{prefix}; \"never\"");
            for body in
                [format!("{failing} | {add} | {select}"), format!("{add} | {select} | {failing}")]
            {
                check_every_sequence(
                    &format!("q: 1..9; repeat q {{ {body} }}"),
                    &alphabet,
                    |lines| has_available_values(lines, selector),
                );
            }
        }
    }
}

#[test]
fn a_rewound_iteration_returns_what_it_took() {
    for (selector, uses) in SELECTORS {
        let source = format!(
            "repeat 1..9 {{ \"add\", x: 1..2 }}; repeat 0..9 {{ \"use\", {selector}; \"ok\" }}; \
             repeat 0..9 {{ \"use\", {} }}",
            selector.replace("y:", "z:")
        );
        check_every_sequence(&source, &[&["add 1", "add 2", "ok"], uses].concat(), |lines| {
            let add_count = lines.iter().take_while(|line| line.starts_with("add")).count();
            let (paired, rest) = split_pairs(&lines[add_count..]);
            add_count > 0
                && paired.iter().chain(rest).all(|line| uses.contains(line))
                && has_available_values(lines, selector)
        });
    }
}

#[test]
fn a_rewound_iteration_is_in_no_list_and_no_shape() {
    let source = "repeat 0..9 sorted distinct { a: 1..3; \"ok\" }; repeat 0..9 { b: 1..3 }; \
                  where (sum(a) + 2*sum(b) + len(a)) % 3 != 0";
    check_every_sequence(source, &["1", "2", "3", "ok"], |lines| {
        let (paired, rest) = split_pairs(lines);
        let sum_lines = |lines: &[&str]| -> Option<usize> {
            lines.iter().map(|line| line.parse::<usize>().ok()).sum()
        };
        let sums = sum_lines(&paired).zip(sum_lines(rest));
        paired.is_sorted_by(|left, right| left < right)
            && sums.is_some_and(|(a, b)| !(a + 2 * b + paired.len()).is_multiple_of(3))
    });
}
