//! Properties of the reader that a verdict and a position do not show.

use twinjudge::shrink::Shrinker;

use crate::{spec, text};

/// Each alternative has its own field, and the last line must be the number of the one that was taken.
#[test]
fn a_choice_takes_the_first_of_the_longest_matching_alternatives() {
    for code in 0..27 {
        let line_counts = [code % 3, code / 3 % 3, code / 9];
        let [a, b, c] = line_counts.map(|count| "; \"x\"".repeat(count));
        let taken = "len(a) + 2*len(b) + 3*len(c)";
        let source = format!(
            "repeat 1 {{ a: 1..1{a} | b: 1..1{b} | c: 1..1{c} }}; k: 1..3 where k == {taken}"
        );
        let spec = spec(&source);
        for line_count in line_counts {
            let expected = 1 + line_counts.iter().position(|&count| count == line_count).unwrap();
            for number in 1..=3 {
                let input = format!("1\n{}{number}\n", "x\n".repeat(line_count));
                assert_eq!(
                    spec.read(input.as_bytes()).is_ok(),
                    number == expected,
                    "`{source}` on {input:?}"
                );
            }
        }
    }
}

/// An edit writes the input again from its values, so every other field must keep its spelling.
#[test]
fn a_decimal_is_written_back_with_the_places_that_it_was_read_with() {
    let spec = spec("n: 1..2; p: -9.0000..9.0000");
    for decimal in ["7", "7.5", "7.50", "-7.500", "7.5000", "7.1234", "0.0"] {
        let input = spec.read(format!("2\n{decimal}\n").as_bytes()).unwrap();
        let expected = format!("1\n{decimal}\n");
        let is_offered = spec.passes().any(|pass| {
            spec.edits(&input, &pass)
                .filter_map(|edit| spec.apply(&input, edit))
                .any(|edited| text(&edited) == expected)
        });
        assert!(is_offered, "no edit gives {expected:?}");
    }
}

/// Decimals are held as scaled integers, which a message must not show.
#[test]
fn a_failed_comparison_quotes_its_operands_only_if_they_are_integers() {
    for (domain, input, expected) in
        [("0..9", "7 5", "found 7 against 5"), ("0.0..9.0", "0.7 0.5", "found that it fails")]
    {
        let mismatch =
            spec(&format!("p, q: {domain} where p <= q")).read(input.as_bytes()).unwrap_err();
        assert!(mismatch.to_string().ends_with(expected), "{mismatch}");
    }
}

#[test]
fn an_uncounted_repeat_ends_at_the_first_line_that_no_iteration_matches() {
    let spec = spec("repeat 2..4 { x: 1..5 }; repeat 1..9 { y: 6..9 }");
    for count in 0..7 {
        let input = "1\n".repeat(count) + "7\n8\n";
        let error_line = spec.read(input.as_bytes()).err().map(|mismatch| mismatch.line);
        assert_eq!(
            error_line,
            (!(2..=4).contains(&count)).then_some(count.min(4) + 1),
            "{input:?}"
        );
    }
}
