//! An answer depends on one lane in thousands, so these tests look at the lanes themselves.

use fearless_simd::dispatch;

use super::*;
use crate::problem::{Backend, Entropy};
use crate::problems::yuanfen::reference;
use crate::problems::yuanfen::types::ZONES;

fn case(name: &[u8]) -> Case {
    Case(name.iter().map(|&offset| char::from(b'A' + offset)).collect())
}

/// For every length, the name with the largest numbers and a random one.
fn names() -> impl Iterator<Item = Vec<u8>> {
    let mut entropy = Entropy::new(1);
    (1..=MAX_LETTERS).flat_map(move |length| {
        [vec![25; length], (0..length).map(|_| entropy.below(26) as u8).collect()]
    })
}

#[test]
fn no_name_overflows_a_byte() {
    let back_ends = Vectors::all();
    let low_parts = (0..10).chain(70..100).chain(970..1000);
    let starts = low_parts.flat_map(|low| [10, 100, 1000].map(|power| (power, low)));
    for st in starts.filter(|&(power, low)| low < power).map(|(power, low)| power + low) {
        for (length, digit) in (20..=MAX_LETTERS).flat_map(|length| [0, 1, 2].map(|d| (length, d)))
        {
            let (cut, lane) = even::cut_for(length, st);
            let name = heaviest_name(length, st, digit);
            let shares = cut.letters.iter().zip(&name);
            let sum: u16 =
                shares.map(|(by, &at)| u16::from(by[digit][lane + usize::from(at)])).sum();
            // The scalar fallback is slow, so the back ends take turns.
            let vectors = back_ends[(length + lane) % back_ends.len()];
            let row = dispatch!(vectors.level(), simd => cut.low_shares(simd, &name))[lane];
            let found = row / [100, 10, 1][digit] % 10;
            assert_eq!(found, sum % 10, "{:?} at {st} on {vectors:?}", case(&name));
        }
    }
}

fn check_mixed<const WIDTH: usize>(name: &[u8]) {
    let screens: Vec<_> = (Vectors::all().into_iter())
        .map(|vectors| dispatch!(vectors.level(), simd => mixed::screen::<WIDTH>(simd, name)))
        .collect();
    for (lane, st) in ZONES[2 * WIDTH - 2].clone().enumerate() {
        let mut row = reference::first_row(&case(name), st);
        let length = row.len();
        if length < 3 {
            continue;
        }
        (3..length).for_each(|_| reference::fold(&mut row));
        assert_eq!(mixed::row_of_three::<WIDTH>(name, lane, length), row[..], "{name:?} at {st}");
        let passes = length > 64 || row.iter().map(|digit| digit % 2).eq([1, 0, 0]);
        for (candidates, lengths) in &screens {
            let found = (candidates >> lane & 1 == 1, lengths[lane]);
            assert_eq!(found, (passes, length as u64), "{name:?} at {st}");
        }
    }
}

#[test]
fn every_start_of_mixed_widths_has_the_references_row() {
    let mut entropy = Entropy::new(2);
    // A row stops fitting in its integer at 13 to 64 letters.
    let more =
        (0..500).map(|_| (0..1 + entropy.below(34)).map(|_| entropy.below(26) as u8).collect());
    for name in names().chain(more) {
        check_mixed::<1>(&name);
        check_mixed::<2>(&name);
        check_mixed::<3>(&name);
        check_mixed::<4>(&name);
    }
}

/// Each length has its own tables. The reference would take minutes over them all, so [`score`]
/// stands in for it, and is held against it at each start that is found.
#[test]
fn every_length_of_name_has_the_right_start_in_every_zone() {
    for name in names().skip(1).step_by(2).map(|name| case(&name)) {
        let expected = ZONES.map(|mut zone| zone.find(|&st| score(&name, st) == 100));
        assert!(expected.iter().flatten().all(|&st| reference::score(&name, st) == 100));
        for vectors in Vectors::all() {
            assert_eq!(least_in_each_zone(vectors, &name), expected, "{name:?} on {vectors:?}");
        }
    }
}
