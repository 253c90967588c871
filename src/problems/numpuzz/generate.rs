//! Families of click sequences, and their smaller neighbours.

use std::ops::RangeInclusive;

use arbitrary::{Result, Unstructured};

use super::types::{Case, MAX_CLICKS, NumPuzz};
use crate::problem::{Family, Generate, deletions};

const STRICT_CLICKS: usize = 200;

impl Generate for NumPuzz {
    const FAMILIES: &[Family<Self>] = &[
        Family::strict("short", "up to 4 clicks, and often none", |_, u| random(u, 0..=4)),
        Family::strict("random", "random clicks, of any strict length", |_, u| {
            random(u, 0..=STRICT_CLICKS)
        }),
        Family::strict("repeated", "one square, clicked again and again", |_, u| {
            let length = if u.ratio(3, 4)? { u.int_in_range(1..=200)? } else { STRICT_CLICKS };
            Ok(case(&vec![click(u)?; length]))
        }),
        Family::strict("longest", "199 or 200 clicks", |_, u| {
            random(u, STRICT_CLICKS - 1..=STRICT_CLICKS)
        }),
        Family::strict("vector-edge", "lengths next to a multiple of 16", |_, u| {
            let edge = 16 * u.int_in_range(1..=STRICT_CLICKS / 16)?;
            random(u, edge - 2..=edge + 1)
        }),
        Family::accepted(
            "buffer-edge",
            "lengths next to a power of two, up to the longest accepted line",
            |_, u| {
                // The longest lines are kept rare, because they are slow to check.
                let largest = if u.ratio(15, 16)? { 13 } else { MAX_CLICKS.ilog2() };
                let edge = 1 << u.int_in_range(8..=largest)?;
                let length = u.int_in_range(edge - 2..=edge + 1)?.min(MAX_CLICKS);
                let motif = random(u, 1..=7)?;
                Ok(Case(motif.letters().chars().cycle().take(length).collect()))
            },
        ),
    ];

    fn most_cases(&self) -> usize {
        100
    }

    fn is_strict(&self, case: &Case) -> bool {
        case.letters().len() <= STRICT_CLICKS
    }

    fn smaller(&self, clicks: &Case) -> impl Iterator<Item = Case> {
        let letters = clicks.letters();
        // Ten clicks on a square cancel, and sorting puts them side by side for deletion.
        let mut sorted = letters.as_bytes().to_vec();
        sorted.sort_unstable();
        let respelled = ('b'..='i').map(|letter| Case(letters.replace(letter, "a")));
        let reordered = [case(&sorted)].into_iter().chain(respelled);
        deletions(letters.as_bytes())
            .map(|letters| case(&letters))
            .chain(reordered.filter(move |simpler| simpler.letters() < letters))
    }
}

fn random(u: &mut Unstructured, lengths: RangeInclusive<usize>) -> Result<Case> {
    let length = u.int_in_range(lengths)?;
    (0..length).map(|_| click(u).map(char::from)).collect::<Result<_>>().map(Case)
}

fn click(u: &mut Unstructured) -> Result<u8> {
    u.int_in_range(b'a'..=b'i')
}

fn case(letters: &[u8]) -> Case {
    Case(letters.iter().copied().map(char::from).collect())
}
