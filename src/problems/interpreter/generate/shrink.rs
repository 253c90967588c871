//! The smaller neighbours of a program.
//!
//! Deleting a word moves everything after it, and breaks every address that the program builds. So
//! most neighbours are made from the program's [`Listing`], whose labels move with the code.

use super::assembly::Item;
use super::listing::{Listing, Placed};
use crate::problem::{deletions, spans};
use crate::problems::interpreter::rules::Halt;
use crate::problems::interpreter::types::Case;

pub fn neighbours(case: &Case, halt: Halt) -> impl Iterator<Item = Case> {
    let words = case.words();
    let is_smaller =
        move |other: &Case| (other.words().len(), other.words()) < (words.len(), words);
    let listing = Listing::of(case, halt);
    let pinned = listing.pinned();
    let moved_down = [listing.executed(), pinned.clone()].map(|code| listing.assemble(code));
    // Pinning adds words, so it may only pay together with a deletion.
    let edited = rewrites(listing.code.clone()).chain(rewrites(pinned));
    // A constant that is longer to spell can still pay, by leaving code that is no longer reached.
    let rewritten =
        edited.filter_map(move |code| listing.assemble(code)).filter_map(move |other| {
            if is_smaller(&other) { Some(other) } else { pruned(&other, halt) }
        });
    let halted_early = (0..words.len()).map(|end| [&words[..end], &[100]].concat());
    let lowered = (0..words.len()).flat_map(|at| {
        let simpler = [0, 200, words[at] - words[at] % 10, words[at].saturating_sub(1)];
        simpler.map(|word| [&words[..at], &[word], &words[at + 1..]].concat())
    });
    // Where the length itself is needed, the words can still be made dull.
    let blanked = spans(words.len()).filter(|span| span.len() > 1).flat_map(|span| {
        [0, 200].map(|dull| {
            [&words[..span.start], &vec![dull; span.len()], &words[span.end..]].concat()
        })
    });
    let plain =
        deletions(words).chain(halted_early).chain(blanked).chain(lowered).filter_map(Case::new);
    moved_down.into_iter().flatten().chain(rewritten).chain(plain).filter(is_smaller)
}

/// The program without the code that it never executes.
fn pruned(case: &Case, halt: Halt) -> Option<Case> {
    let listing = Listing::of(case, halt);
    listing.assemble(listing.executed())
}

/// The code with a span deleted, or with one item made simpler.
fn rewrites(code: Vec<Placed>) -> impl Iterator<Item = Vec<Placed>> {
    let length = code.len();
    let short_runs = (2..=4).flat_map(move |size| (size..=length).map(move |end| end - size..end));
    let deleted = spans(length).chain(short_runs).map(|span| (span, None));
    let simplified = code.iter().enumerate().flat_map(|(index, &(address, item))| {
        simpler(item).into_iter().map(move |item| (index..index + 1, Some((address, item))))
    });
    deleted.chain(simplified.collect::<Vec<_>>()).map(move |(span, replacement)| {
        let mut code = code.clone();
        code.splice(span, replacement);
        code
    })
}

fn simpler(item: Item) -> Vec<Item> {
    match item {
        // A counter that starts at 999 or 998 makes its loop run once or twice.
        Item::Constant { register, value } => {
            let values = (0..10).chain([value / 2, value / 10, 998, 999]);
            values.map(|value| Item::Constant { register, value }).collect()
        }
        _ => Vec::new(),
    }
}
