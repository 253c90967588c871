//! Families of names, and their smaller neighbours.
//!
//! One random name in many thousands has a given answer, so the hard families search for theirs.

use std::ops::RangeInclusive;

use arbitrary::{Error, Result, Unstructured};

use super::types::{Answer, Case, MAX_LETTERS, MAX_ST, YuanFen};
use super::{optimized, reference};
use crate::problem::{Entropy, Family, Generate, Vectors, deletions};

const STRICT_LETTERS: RangeInclusive<usize> = 4..=10;

/// Some lengths cannot score 100 at some starts, and some starts are never the least. So a search
/// tries so many names of one length, and so many lengths, before it aims at another start.
const NAMES_PER_LENGTH: usize = 5000;
const LENGTHS_PER_START: usize = 4;

/// About one start in eight is given up, so only a broken engine can use up this many.
const MOST_STARTS: usize = 50;

impl Generate for YuanFen {
    const FAMILIES: &[Family<Self>] = &[
        Family::strict("random", "random names of 4 to 10 letters", |_, u| {
            random(u, STRICT_LETTERS, b'A'..=b'Z')
        }),
        Family::strict(
            "few-letters",
            "names of one or two neighbouring letters, often at an end of the alphabet",
            |_, u| {
                let anywhere = u.int_in_range(b'A'..=b'Y')?;
                let first = *u.choose(&[b'A', b'Y', anywhere])?;
                let lowest = first + u.int_in_range(0..=1)?;
                let highest = u.int_in_range(lowest..=first + 1)?;
                random(u, STRICT_LETTERS, lowest..=highest)
            },
        ),
        Family::strict("extreme", "the answer is 1, 2, 9,999 or 10,000", |_, u| {
            search(u, STRICT_LETTERS, |u| u.choose(&[1, MAX_ST, 2, MAX_ST - 1]).copied())
        })
        .costly(),
        Family::strict(
            "mixed-width",
            "the answer is within 32 of a power of ten, where numbers differ in width",
            |_, u| search(u, STRICT_LETTERS, near_a_power_of_ten),
        )
        .costly(),
        Family::strict(
            "carry",
            "the answer is a multiple of 100 or up to 32 below one, where letters start to carry",
            |_, u| search(u, STRICT_LETTERS, below_a_multiple_of_100),
        )
        .costly(),
        Family::strict(
            "out-of-range",
            "no start from 1 to 10,000 scores 100, but 0 or 10,001 does",
            |_, u| search(u, STRICT_LETTERS, |u| u.choose(&[0, MAX_ST + 1]).copied()),
        )
        .costly(),
        Family::accepted("any-length", "names of 1 to 100 letters", |_, u| {
            // Long names are kept rare, because the reference takes cubic time over them.
            let longest = *u.choose(&[3, 3, 16, 16, 16, 35, 35, MAX_LETTERS])?;
            random(u, 1..=longest, b'A'..=b'Z')
        }),
        Family::accepted(
            "long-mixed",
            "long names whose answer is where numbers differ in width",
            |_, u| search(u, 11..=40, |u| Ok(*u.choose(&[100, 1000])? - u.int_in_range(1..=25)?)),
        )
        .costly(),
        Family::accepted(
            "heavy",
            "long names that push the optimized engine's sums to their limits",
            heavy,
        )
        .costly(),
    ];

    fn most_cases(&self) -> usize {
        50
    }

    fn is_strict(&self, case: &Case) -> bool {
        STRICT_LETTERS.contains(&case.letters().len())
    }

    fn smaller(&self, name: &Case) -> impl Iterator<Item = Case> {
        let letters = name.letters().as_bytes();
        let shorter = deletions(letters).filter(|letters| !letters.is_empty());
        let lowered = (0..letters.len()).filter(|&at| letters[at] != b'A').map(|at| {
            let mut letters = letters.to_vec();
            letters[at] = b'A';
            letters
        });
        shorter.chain(lowered).map(case)
    }
}

fn random(
    u: &mut Unstructured,
    lengths: RangeInclusive<usize>,
    letters: RangeInclusive<u8>,
) -> Result<Case> {
    let length = u.int_in_range(lengths)?;
    (0..length).map(|_| u.int_in_range(letters.clone())).collect::<Result<Vec<_>>>().map(case)
}

fn near_a_power_of_ten(u: &mut Unstructured) -> Result<u16> {
    let power: u16 = *u.choose(&[10, 100, 1000, MAX_ST])?;
    let anywhere = u.int_in_range(power.saturating_sub(32)..=power + 1)?;
    // At the two edges, only Z is wider, or only A is narrower.
    let starts = [power.saturating_sub(25), power - 1, anywhere, anywhere, anywhere, anywhere];
    Ok(*u.choose(&starts)?.clamp(&1, &MAX_ST))
}

fn below_a_multiple_of_100(u: &mut Unstructured) -> Result<u16> {
    // With four digits, adding 500 or 5,000 keeps a score, so higher starts never win.
    let round = match u.int_in_range(0..=9u16)? {
        thousands @ 1..=5 => 1000 * thousands + 100 * u.int_in_range(1..=5)?,
        _ => 100 * u.int_in_range(2..=9)?,
    };
    Ok(round - u.int_in_range(0..=32)?)
}

/// A name that scores 100 at a start which `aim` picks, and at no allowed start before it.
fn search(
    u: &mut Unstructured,
    lengths: RangeInclusive<usize>,
    aim: fn(&mut Unstructured) -> Result<u16>,
) -> Result<Case> {
    let mut st = aim(u)?;
    // Later choices are not from `u`: once its bytes had run out, they would all be the same.
    let mut entropy = Entropy::new(u.arbitrary()?);
    let mut length = u.int_in_range(lengths.clone())?;
    for _ in 0..MOST_STARTS {
        for _ in 0..LENGTHS_PER_START {
            let names = (0..NAMES_PER_LENGTH).map(|_| from_offsets(entropy.bytes(length)));
            let mut hits = names.filter(|name| optimized::score(name, st) == 100);
            if let Some(name) = hits.find(|name| !has_earlier_start(name, st)) {
                return Ok(name);
            }
            length = lengths.start() + entropy.below(lengths.clone().count());
        }
        st = aim(&mut Unstructured::new(&entropy.bytes(16)))?;
    }
    Err(Error::IncorrectFormat)
}

/// Whether an allowed start comes before `st`. For a start of 0, they all count as earlier.
///
/// The optimized search only rules names out, by finding a start that the reference confirms. So a
/// bug in it cannot steer the generator away from the names that would show the bug.
fn has_earlier_start(name: &Case, st: u16) -> bool {
    let Answer(found) = optimized::solve(Vectors::default(), name);
    found.is_some_and(|found| (st == 0 || found < st) && reference::score(name, found) == 100)
}

/// The heaviest name for some start, with its ends changed so that it scores 100 there if it can.
/// A sum that overflows then loses that start.
fn heavy(_: &YuanFen, u: &mut Unstructured) -> Result<Case> {
    // Starts early in their zones, so that few others come first.
    let starts = [10..=69, 100..=199, 1000..=1099, 1970..=1999];
    let st = u.choose(&starts).cloned().and_then(|starts| u.int_in_range(starts))?;
    let longest = *u.choose(&[40, 40, 40, 40, 40, 60, 60, MAX_LETTERS])?;
    let length = u.int_in_range(28..=longest)?;
    let heaviest = optimized::heaviest_name(length, st, u.int_in_range(0..=2)?);
    let mut entropy = Entropy::new(u.arbitrary()?);
    let mut names = (0..NAMES_PER_LENGTH).map(|_| {
        from_offsets([&entropy.bytes(2), &heaviest[2..length - 2], &entropy.bytes(2)].concat())
    });
    let scoring = names.find(|name| optimized::score(name, st) == 100);
    Ok(scoring.unwrap_or_else(|| from_offsets(heaviest)))
}

/// Each byte, modulo 26, is a letter's distance from A.
fn from_offsets(offsets: Vec<u8>) -> Case {
    case(offsets.into_iter().map(|offset| b'A' + offset % 26))
}

fn case(letters: impl IntoIterator<Item = u8>) -> Case {
    Case(letters.into_iter().map(char::from).collect())
}
