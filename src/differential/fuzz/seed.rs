//! From a stored case back to a fuzzer's bytes.
//!
//! Rules come from bytes by `Arbitrary`, which cannot be run backwards, so the bytes are searched
//! for. A seed cannot simply spell its rules out: the fuzzer would then edit them into ones that
//! `Arbitrary` keeps clear of, such as a step limit that takes minutes to reach.

use std::cmp::Reverse;
use std::{iter, slice};

use super::parts::{CONTROL_BYTES, Parts};
use crate::differential::regression::Regression;
use crate::problem::{Entropy, Generate};

type Control = [u8; CONTROL_BYTES];

/// So many are tried for the very same rules. That finds a step limit of one in 24,000.
const TRIES_FOR_THE_SAME: usize = 1 << 18;

/// Failing that, so many are compared field by field, and so many of the nearest are run.
const TRIES_FOR_THE_NEAREST: usize = 1024;
const RUNS: usize = 16;

/// Bytes that make either target run a stored case under its own rules.
///
/// If the fuzzer cannot reach those rules, it gets the nearest that give the same answer.
pub fn seed<P: Generate>(regression: &Regression<P>) -> Vec<u8> {
    let same = reachable::<P>().find(|(_, rules)| *rules == regression.rules);
    let (control, rules) = same.or_else(|| nearest(regression)).unwrap_or_default();
    let input = || rules.input(slice::from_ref(&regression.case));
    [control.to_vec(), regression.text.clone().unwrap_or_else(input)].concat()
}

fn nearest<P: Generate>(regression: &Regression<P>) -> Option<(Control, P)> {
    // This form of `Debug` has a line for each field.
    let fields = format!("{:#?}", regression.rules);
    let mut candidates: Vec<_> = reachable::<P>().take(TRIES_FOR_THE_NEAREST).collect();
    candidates.sort_by_cached_key(|(_, rules)| {
        let theirs = format!("{rules:#?}");
        Reverse(theirs.lines().filter(|line| fields.lines().any(|ours| ours == *line)).count())
    });
    let keeps_answer =
        |(_, rules): &&(Control, P)| rules.reference(&regression.case) == regression.answer;
    candidates.iter().take(RUNS).find(keeps_answer).or(candidates.first()).cloned()
}

/// Control bytes that choose no family, each with the rules that it stands for. The simplest come first.
fn reachable<P: Generate>() -> impl Iterator<Item = (Control, P)> {
    let mut entropy = Entropy::new(0);
    let numbers = iter::once(0).chain(iter::repeat_with(move || entropy.number() << 8));
    let controls = numbers.take(TRIES_FOR_THE_SAME).map(u64::to_le_bytes);
    controls.filter_map(|control| Some((control, Parts::<P>::of(&control)?.rules)))
}
