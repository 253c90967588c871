//! `Spec::read` against a separate validator for each format, on damaged input.
//!
//! The verdict, the line, the column and the clean text must be equal. Small inputs are damaged at
//! every index, and large ones at the powers of two, where blocks and counters end, and at random.

mod details;
mod formats;
mod magnitudes;
mod rewinds;
mod structures;
mod validator;

use std::collections::BTreeSet;

use twinjudge::problem::Entropy;
use twinjudge::spec::Spec;

use formats::{FORMATS, Format, Sample};
use structures::STRUCTURE_FORMATS;
use validator::{Checked, Validator, clean_text};

const MALFORMED_TOKENS: [&str; 12] = [
    "",
    " 1",
    "1 1",
    "+1",
    "01",
    "-0",
    "1.",
    "1x",
    "x",
    "1\n",
    "\t1",
    "340282366920938463463374607431768211457",
];

#[derive(Clone, Copy, Debug)]
enum Damage {
    SwapWithPrevious,
    CopyPrevious,
    CopyEarlier,
    /// Replaces one token by a nearby number, a bound, or a token of another item.
    ChangeValue,
    /// Reverses the first two tokens of an item, or of a copy of an earlier one.
    ReverseEdge,
    BreakSyntax,
    ChangeCount,
}

const DAMAGES: [Damage; 7] = {
    use Damage::*;
    [
        SwapWithPrevious,
        CopyPrevious,
        CopyEarlier,
        ChangeValue,
        ReverseEdge,
        BreakSyntax,
        ChangeCount,
    ]
};

/// The text of `sample` after `damage` to the item at `index`.
fn render_damaged(sample: &Sample, damage: Damage, index: usize, entropy: &mut Entropy) -> String {
    let mut items: Vec<&str> = sample.items.iter().map(String::as_str).collect();
    let (previous, earlier) = (index.saturating_sub(1), entropy.below(index.max(1)));
    let mut tokens: Vec<String> = items[index].split(' ').map(str::to_owned).collect();
    let token_index = entropy.below(tokens.len());
    match damage {
        Damage::SwapWithPrevious => {
            tokens = vec![items[previous].into()];
            items[previous] = items[index];
        }
        Damage::CopyPrevious => tokens = vec![items[previous].into()],
        Damage::CopyEarlier => tokens = vec![items[earlier].into()],
        Damage::ChangeValue => {
            let old = tokens[token_index].parse::<i128>().unwrap_or(0);
            let [index, count] = [index, items.len()].map(|number| number as i128);
            let values = [
                old - 1,
                old + 1,
                -old,
                0,
                1,
                index + 1,
                index + 2,
                count + 1,
                count + 2,
                1_000_000_001,
            ];
            let other = items[entropy.below(items.len())].split(' ').nth(token_index).unwrap_or("");
            tokens[token_index] =
                values.get(entropy.below(values.len() + 3)).map_or(other.into(), i128::to_string);
        }
        Damage::ReverseEdge => {
            tokens =
                items[[index, earlier][entropy.below(2)]].split(' ').map(str::to_owned).collect();
            let end = tokens.len().min(2);
            tokens[..end].reverse();
        }
        Damage::BreakSyntax => {
            let token = &mut tokens[token_index];
            match MALFORMED_TOKENS.get(entropy.below(MALFORMED_TOKENS.len() + 4)) {
                Some(replacement) => *token = (*replacement).into(),
                None => token
                    .insert(entropy.below(token.len() + 1), ['/', ':', '0', 'b'][entropy.below(4)]),
            }
        }
        Damage::ChangeCount => {}
    }
    let item = tokens.join(" ");
    items[index] = &item;
    if let Damage::ChangeCount = damage {
        match entropy.below(3) {
            0 => items.truncate(index),
            1 => _ = items.remove(index),
            _ => items.insert(index, &item),
        }
    }
    sample.render_items(&items)
}

/// Returns the rule that `text` violates, or `"valid"`.
fn assert_same_verdict(
    validate: impl FnOnce(&mut Validator) -> Checked,
    spec: &Spec,
    text: &str,
    context: &str,
) -> &'static str {
    let expected = Validator::validate_text(text, validate).err();
    let result = spec.read(text.as_bytes());
    let actual = result.as_ref().err();
    assert_eq!(
        actual.map(|mismatch| (mismatch.line, mismatch.column)),
        expected.map(|violation| violation.position),
        "`{}`, {context}: the reader gave {actual:?}, and the validator {expected:?}",
        spec.text(),
    );
    if let Ok(input) = &result {
        assert_eq!(crate::text(input), clean_text(text), "`{}`, {context}", spec.text());
    }
    expected.map_or("valid", |violation| violation.rule)
}

/// Applies each of `damages` at each of `indices`, and returns the rules that were violated.
fn check_format(
    format: &Format,
    spec: &Spec,
    item_count: usize,
    indices: &[usize],
    damages: &[Damage],
) -> BTreeSet<&'static str> {
    let mut entropy = Entropy::new(item_count as u64);
    let sample = (format.generate)(item_count, &mut entropy);
    let items: Vec<_> = sample.items.iter().map(String::as_str).collect();
    assert_eq!(
        assert_same_verdict(format.validate, spec, &sample.render_items(&items), "undamaged"),
        "valid"
    );
    let mut rules = BTreeSet::new();
    for &index in indices {
        for &damage in damages {
            let mut text = render_damaged(&sample, damage, index, &mut entropy);
            match entropy.below(12) {
                0 => text = text.replace('\n', "\r\n"),
                1 => text = text.replace('\n', " \n") + "\n",
                2 => _ = text.pop(),
                _ => {}
            }
            let context = format!("{damage:?} at index {index} of {item_count}");
            rules.insert(assert_same_verdict(format.validate, spec, &text, &context));
        }
    }
    rules
}

#[test]
fn damage_at_every_index_of_a_small_input() {
    for format in FORMATS.iter().chain(STRUCTURE_FORMATS) {
        let spec = crate::spec(format.spec);
        let mut rules = BTreeSet::new();
        for item_count in [2, 3, 4, 5, 6, 7, 8, 9, 66] {
            rules.extend(check_format(
                format,
                &spec,
                item_count,
                &Vec::from_iter(0..item_count),
                &DAMAGES,
            ));
        }
        for rule in format.rules {
            assert!(rules.contains(rule), "no damage violates {rule:?} in `{}`", format.spec);
        }
    }
}

#[test]
fn damage_at_the_block_boundaries_of_a_large_input() {
    let mut entropy = Entropy::new(1);
    for format in FORMATS.iter().chain(STRUCTURE_FORMATS) {
        let spec = crate::spec(format.spec);
        for (item_count, indices) in
            [(300, [128, 256, 299]), (4200, [1024, 4096, entropy.below(4200)])]
        {
            check_format(format, &spec, item_count, &indices, &DAMAGES[..5]);
        }
    }
}

#[test]
fn lines_and_columns_are_counted_past_16_bits() {
    for format in &FORMATS[..2] {
        let rules = check_format(
            format,
            &crate::spec(format.spec),
            66_000,
            &[65_536],
            &[Damage::SwapWithPrevious],
        );
        assert_eq!(rules, ["sorted"].into());
    }
}
