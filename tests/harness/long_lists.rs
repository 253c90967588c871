//! The cost of shrinking is near linear in the size of a case, wherever its long lists are.

use std::cell::Cell;
use std::time::{Duration, Instant};

use serde::{Deserialize, Deserializer, Serialize};
use twinjudge::differential::shrink;
use twinjudge::differential::twins::Pair;
use twinjudge::problem::{Data, Entropy};

use crate::twins::Any;

const LIST_LENGTH: usize = 500;

thread_local!(static DESERIALIZED_COUNT: Cell<usize> = const { Cell::new(0) });

/// A number that counts its deserializations. Every candidate is deserialized, even one that is
/// skipped, so the count measures the shrinker's work without a clock.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct Item(u32);

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        DESERIALIZED_COUNT.update(|count| count + 1);
        u32::deserialize(deserializer).map(Self)
    }
}

/// Random items, of which exactly two are above `u16::MAX`.
fn generate_list(entropy: &mut Entropy) -> Vec<Item> {
    let mut items: Vec<_> = (2..LIST_LENGTH).map(|_| Item(entropy.below(1 << 16) as u32)).collect();
    for _ in 0..2 {
        items.insert(entropy.below(items.len()), Item(1 << 20));
    }
    items
}

fn has_two_large_items(items: &[Item]) -> bool {
    items.iter().filter(|item| item.0 > u16::MAX.into()).count() >= 2
}

#[track_caller]
fn assert_shrinks_cheaply<C: Data + 'static>(
    generate_case: fn(&mut Entropy) -> C,
    fails: fn(&C) -> bool,
    expected: C,
) {
    for seed in 0..5 {
        let case = generate_case(&mut Entropy::new(seed));
        DESERIALIZED_COUNT.set(0);
        let deadline = Instant::now() + Duration::from_secs(3600);
        let actual = shrink(&Pair::<Any<C>>::default(), case, deadline, fails);
        assert_eq!(actual, expected, "seed {seed}");
        let count = DESERIALIZED_COUNT.get();
        assert!(count < 300 * LIST_LENGTH, "seed {seed}: {count} items were deserialized");
    }
}

const MINIMAL_LIST: [Item; 2] = [Item(1 << 16), Item(1 << 16)];

#[test]
fn a_list_at_the_root() {
    assert_shrinks_cheaply(generate_list, |items| has_two_large_items(items), MINIMAL_LIST.into());
}

#[test]
fn a_list_whose_total_causes_the_failure() {
    assert_shrinks_cheaply(
        |entropy| (0..LIST_LENGTH).map(|_| Item(1 + entropy.below(3) as u32)).collect::<Vec<_>>(),
        |items| items.iter().map(|item| u64::from(item.0)).sum::<u64>() >= 900,
        vec![Item(900)],
    );
}

#[test]
fn a_list_after_other_fields() {
    assert_shrinks_cheaply(
        |entropy| (generate_list(entropy), entropy.number(), generate_list(entropy)),
        |(first, _, second)| has_two_large_items(first) && has_two_large_items(second),
        (MINIMAL_LIST.into(), 0, MINIMAL_LIST.into()),
    );
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Query {
    items: Vec<Item>,
    text: String,
}

#[test]
fn a_list_and_a_string_in_a_nested_struct() {
    assert_shrinks_cheaply(
        |entropy| vec![Query { items: generate_list(entropy), text: "xyz".repeat(200) }],
        |queries| {
            queries.iter().any(|query| has_two_large_items(&query.items) && query.text.len() > 1)
        },
        vec![Query { items: MINIMAL_LIST.into(), text: "  ".into() }],
    );
}
