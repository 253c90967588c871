//! The generators of names and clicks reach their hard cases, and those shrink.

use std::collections::BTreeSet;

use twinjudge::problem::Problem;
use twinjudge::problems::numpuzz::{MAX_CLICKS, NumPuzz};
use twinjudge::problems::yuanfen::{Case, YuanFen, reference};

use crate::support::{sample, shrunk};

fn answers(family: &str, count: usize) -> BTreeSet<u16> {
    let answer = |name| YuanFen.optimized(Default::default(), name).0;
    sample(&YuanFen, family, count).iter().filter_map(answer).collect()
}

#[test]
fn names_of_every_length() {
    let lengths = |family, count| {
        BTreeSet::from_iter(sample(&YuanFen, family, count).iter().map(|name| name.letters().len()))
    };
    assert_eq!(lengths("random", 100), (4..=10).collect());
    assert_eq!(lengths("any-length", 10_000), (1..=100).collect());
    let is_all = |name: &Case, letter| name.letters().chars().all(|other| other == letter);
    assert!(['A', 'Z'].iter().all(|&letter| {
        sample(&YuanFen, "few-letters", 100).iter().any(|name| is_all(name, letter))
    }));
}

#[test]
fn answers_at_the_ends_and_wherever_widths_are_mixed() {
    assert!(answers("extreme", 30).is_superset(&[1, 2, 9999, 10_000].into()));
    let mixed = answers("mixed-width", 1800);
    let expected = [1..10, 75..100, 975..1000, 9975..10_000].into_iter().flatten();
    assert_eq!(expected.filter(|st| !mixed.contains(st)).collect::<Vec<_>>(), [0; 0]);
    assert!(answers("long-mixed", 20).range(75..100).count() >= 3);
    let carried: BTreeSet<_> =
        answers("carry", 100).iter().filter(|&st| st % 100 >= 75).map(|st| st / 1000).collect();
    assert_eq!(carried, (0..=5).collect());
}

#[test]
fn every_name_is_what_its_family_says() {
    type Description = fn(u16) -> bool;
    let descriptions: [(&str, usize, Description); _] = [
        ("extreme", 60, |st| [1, 2, 9999, 10_000].contains(&st)),
        ("mixed-width", 100, |st| [10, 100, 1000, 10_000].iter().any(|&p| st.abs_diff(p) <= 32)),
        ("carry", 150, |st| st.next_multiple_of(100) - st <= 32),
        ("long-mixed", 30, |st| matches!(st, 75..100 | 975..1000)),
    ];
    for (family, count, is_described) in descriptions {
        for name in sample(&YuanFen, family, count) {
            let answer = YuanFen.optimized(Default::default(), &name).0;
            assert!(answer.is_some_and(is_described), "{family}: {name:?} gives {answer:?}");
        }
    }
}

#[test]
fn names_that_only_a_start_out_of_range_would_satisfy() {
    let starts = sample(&YuanFen, "out-of-range", 40).into_iter().map(|name| {
        assert_eq!(YuanFen.optimized(Default::default(), &name).0, None, "{name:?}");
        [0, 10_001].into_iter().find(|&st| reference::score(&name, st) == 100)
    });
    assert_eq!(BTreeSet::from_iter(starts), [Some(0), Some(10_001)].into());
}

#[test]
fn clicks_of_the_hard_lengths() {
    let lengths = |family, count| {
        BTreeSet::from_iter(sample(&NumPuzz, family, count).iter().map(|case| case.letters().len()))
    };
    assert!(
        lengths("short", 30).contains(&0)
            && lengths("longest", 10).contains(&200)
            && lengths("random", 100).len() > 50
    );
    assert!(
        lengths("vector-edge", 400).is_superset(
            &[15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 191, 192, 193].into()
        )
    );
    assert!(
        lengths("buffer-edge", 1500)
            .is_superset(&[255, 256, 257, 4095, 4096, 4097, 1 << 17, MAX_CLICKS].into())
    );
    assert!(sample(&NumPuzz, "repeated", 200).iter().any(|case| case.letters() == "e".repeat(200)));
}

#[test]
fn a_name_shrinks_and_stays_strict() {
    assert_eq!(
        shrunk::<YuanFen>("QWERTYZUIO".parse().unwrap(), |name| name.letters().contains('Z'))
            .letters()
            .replace('Z', ""),
        "AAA"
    );
}

#[test]
fn clicks_shrink_to_those_that_matter() {
    let case = sample(&NumPuzz, "longest", 1).pop().unwrap();
    assert_eq!(
        shrunk::<NumPuzz>(case, |case| case.letters().matches('e').count() >= 3).letters(),
        "eee"
    );
}
