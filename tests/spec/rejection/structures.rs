//! Formats with `choose`, `take`, `balanced` and integers past 64 bits.

use std::collections::{BTreeMap, BTreeSet};

use twinjudge::problem::Entropy;

use super::formats::{Format, MAX_COUNT, MAX_VALUE, Sample, shuffle_items};
use super::validator::{Checked, Validator, Violation, require_at};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Selector {
    Choose,
    Take,
    /// `take` with no name.
    Pop,
}

/// Few values are available at a time, and some twice, so that most damage matters.
fn generate_events(count: usize, selector: Selector, entropy: &mut Entropy) -> Sample {
    let mut available = Vec::new();
    let events = (0..count).map(|index| {
        if available.is_empty() || entropy.below(3) == 0 {
            available.push(1 + index / 4 + entropy.below(2));
            return format!("add {}", available[available.len() - 1]);
        }
        match (selector, entropy.below(available.len())) {
            (Selector::Choose, index) => format!("use {}", available[index]),
            (Selector::Take, index) => format!("use {}", available.swap_remove(index)),
            (Selector::Pop, index) => {
                available.swap_remove(index);
                "use".into()
            }
        }
    });
    Sample::from_lines(count, events)
}

fn validate_events(input: &mut Validator, selector: Selector) -> Checked {
    let [count] = input.read_line(1..=MAX_COUNT)?;
    // For a pop, every value has the key 0.
    let mut multiplicities = BTreeMap::<i64, i64>::new();
    for _ in 0..count {
        let (position, keyword) = (input.get_position(), input.read_token());
        require_at(position, "keyword", matches!(keyword, "add" | "use"))?;
        let position = input.get_position();
        let has_value = keyword == "add" || selector != Selector::Pop;
        let value = if has_value { input.read_integer(1..=MAX_VALUE)? } else { 0 };
        let key = if selector == Selector::Pop { 0 } else { value };
        if keyword == "add" {
            *multiplicities.entry(key).or_default() += 1;
        } else {
            let remaining =
                multiplicities.get_mut(&key).ok_or(Violation { position, rule: "never added" })?;
            require_at(position, "already taken", *remaining > 0)?;
            *remaining -= i64::from(selector != Selector::Choose);
        }
        input.end_line()?;
    }
    Ok(())
}

/// One text with a space between its letters, so that each letter is an item that can be damaged.
fn generate_brackets(count: usize, entropy: &mut Entropy) -> Sample {
    let mut closers = Vec::new();
    let letters = (1..=count).rev().map(|remaining| {
        if closers.len() == remaining || !closers.is_empty() && entropy.below(5) < 2 {
            return closers.pop().unwrap();
        }
        if closers.len() + 1 == remaining {
            return '1';
        }
        let (opener, closer) = [('(', ')'), ('[', ']'), ('{', '}')][entropy.below(3)];
        closers.push(closer);
        opener
    });
    Sample::from_array("text", letters)
}

fn validate_brackets(input: &mut Validator) -> Checked {
    require_at(input.get_position(), "keyword", input.read_token() == "text")?;
    input.end_line()?;
    let ((line, _), text) = (input.get_position(), input.read_rest_of_line());
    // The column of a letter outside the alphabet is exact only within the first word.
    let first_word = text.split(' ').next().unwrap_or_default();
    let column = first_word.find('\t').map_or(1, |index| index + 1);
    require_at((line, column), "alphabet", !text.contains('\t') && !text.is_empty())?;
    let mut open = String::new();
    for (letter, column) in text.chars().zip(1..) {
        if "([{".contains(letter) {
            open.push(letter);
        } else if ")]}".contains(letter) {
            let opener =
                open.pop().ok_or(Violation { position: (line, column), rule: "unopened" })?;
            require_at((line, column), "kind", "() [] {}".contains(&format!("{opener}{letter}")))?;
        }
    }
    require_at((line, text.len() + 1), "unclosed", open.is_empty())?;
    input.end_line()
}

/// Sorted values from -10^19 to 10^30, with both bounds and their neighbours.
fn generate_big_integers(count: usize, _: &mut Entropy) -> Sample {
    let get_value = |index: usize| match index as i128 {
        _ if count - index <= 2 => 10_i128.pow(30) + 1 - (count - index) as i128,
        index @ ..3 => index - 10_i128.pow(19),
        index => index.pow(7),
    };
    Sample::from_array(count, (0..count).map(get_value))
}

fn validate_big_integers(input: &mut Validator) -> Checked {
    let [count] = input.read_line(1..=MAX_COUNT)?;
    let mut previous = None;
    for _ in 0..count {
        let position = input.get_position();
        let value = Some(input.read_integer(-10_i128.pow(19)..=10_i128.pow(30))?);
        require_at(position, "sorted", previous <= value)?;
        require_at(position, "distinct", std::mem::replace(&mut previous, value) != value)?;
    }
    input.end_line()
}

pub const STRUCTURE_FORMATS: &[Format] = &[
    Format {
        spec: "q: 1..1e5; repeat q { \"add\", x: 1..1e9 | \"use\", y: choose x }",
        generate: |count, entropy| generate_events(count, Selector::Choose, entropy),
        validate: |input| validate_events(input, Selector::Choose),
        rules: &["never added", "syntax"],
    },
    Format {
        spec: "q: 1..1e5; repeat q { \"add\", x: 1..1e9 | \"use\", y: take x }",
        generate: |count, entropy| generate_events(count, Selector::Take, entropy),
        validate: |input| validate_events(input, Selector::Take),
        rules: &["never added", "already taken"],
    },
    Format {
        spec: "q: 1..1e5; repeat q { \"use\", take x | \"add\", x: 1..1e9 }",
        generate: |count, entropy| generate_events(count, Selector::Pop, entropy),
        validate: |input| validate_events(input, Selector::Pop),
        rules: &["never added", "already taken"],
    },
    Format {
        spec: "n: 1..1e5; repeat n { y: take 1..n+1 }",
        generate: |count, entropy| {
            Sample::from_lines(count, shuffle_items((1..=count).collect(), entropy))
        },
        validate: |input| {
            let [count] = input.read_line(1..=MAX_COUNT)?;
            let mut taken = BTreeSet::new();
            (0..count).try_for_each(|_| {
                let (position, value) = (input.get_position(), input.read_integer(1..=count + 1)?);
                require_at(position, "already taken", taken.insert(value))?;
                input.end_line()
            })
        },
        rules: &["already taken", "range"],
    },
    Format {
        spec: "\"text\"; s: /.{1,1e5}/ balanced",
        generate: generate_brackets,
        validate: validate_brackets,
        rules: &["unopened", "unclosed", "kind"],
    },
    Format {
        spec: "n: 1..1e5; a[n]: -10^19..10^30 sorted distinct",
        generate: generate_big_integers,
        validate: validate_big_integers,
        rules: &["range", "syntax", "sorted", "distinct"],
    },
];
