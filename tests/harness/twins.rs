//! Cases of any type are generated and shrunk with no code for either.

use std::collections::{BTreeMap, HashSet};

use proptest::test_runner::{TestError, TestRunner};
use serde::{Deserialize, Serialize};
use twinjudge::differential::testing::{Properties, config, trials};
use twinjudge::differential::twins::{Pair, Twins};
use twinjudge::differential::{Regression, Trial, fuzz};
use twinjudge::problem::{Data, Generate, Sampler};

use crate::report;

/// Twins that agree on any case of type `C`.
pub struct Any<C>(C);

impl<C: Data + 'static> Twins for Any<C> {
    const NAME: &str = "any";
    type Case = C;
    type Answer = ();

    fn reference(_: &C) {}
    fn optimized(_: &C) {}
}

/// What plain proptest, given the exported strategy, makes of a bug that shows where `fails` does.
#[track_caller]
fn smallest<C: Data + 'static>(fails: impl Fn(&C) -> bool) -> C {
    let result = TestRunner::new(config(3000)).run(&trials::<Pair<Any<C>>>(), |trial| {
        proptest::prop_assert!(!fails(&trial.case));
        Ok(())
    });
    let Err(TestError::Fail(_, trial)) = result else { panic!("not found: {result:?}") };
    trial.case
}

#[test]
fn numbers_reach_their_ends_and_shrink_to_the_threshold() {
    assert_eq!(smallest(|&n: &u64| n >= 362), 362);
    assert_eq!(smallest(|&n: &i32| n.checked_abs().is_none()), i32::MIN);
    assert_eq!(smallest(|&n: &u128| n == u128::MAX), u128::MAX);
    assert_eq!(smallest(|&(a, b): &(u8, bool)| a > 9 && b), (10, true));
    assert_eq!(smallest(|&x: &f64| x >= 100.0), 100.0);
}

#[test]
fn lists_get_long_and_shrink_to_what_matters() {
    // Proving a list minimal takes quadratic time, so the longest are only generated.
    let families = Pair::<Any<Vec<i32>>>::strict_families();
    let rules = Pair::default();
    assert!(Sampler::new(&rules, &families, 1).take(200).any(|(_, list)| list.len() > 256));
    assert_eq!(smallest(|list: &Vec<i32>| list.len() > 64), [0; 65]);
    assert_eq!(smallest(|list: &Vec<i32>| list.iter().any(|&n| n < -1000)), [-1001]);
    let repeats = |list: &Vec<u16>| list.windows(2).any(|two| two[0] == two[1] && two[0] > 4);
    assert_eq!(smallest(repeats), [5, 5]);
    assert_eq!(smallest(|rows: &Vec<Vec<u8>>| rows.iter().any(|row| row.len() > 1)), [[0, 0]]);
}

#[test]
fn strings_sets_and_maps_shrink() {
    assert_eq!(smallest(|text: &String| text.contains("ba")), "ba");
    assert_eq!(smallest(|text: &String| !text.is_ascii()), "¡");
    assert_eq!(smallest(|set: &HashSet<u32>| set.len() > 1), [0, 1].into());
    let has_big_value = |map: &BTreeMap<(u8, u8), Option<i64>>| map.values().any(|&n| n > Some(7));
    assert_eq!(smallest(has_big_value), [((0, 0), Some(8))].into());
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Expression {
    Add(Box<Self>, Box<Self>),
    Negate { inner: Box<Self> },
    Number(i32),
    X,
}

impl Expression {
    fn largest_number(&self) -> i32 {
        match self {
            Self::Add(left, right) => left.largest_number().max(right.largest_number()),
            Self::Negate { inner } => inner.largest_number(),
            Self::Number(number) => *number,
            Self::X => 0,
        }
    }
}

#[test]
fn a_tree_shrinks_to_the_branch_that_matters() {
    assert_eq!(smallest(|tree: &Expression| tree.largest_number() > 50), Expression::Number(51));
    Properties::<Pair<Any<Vec<Expression>>>>::new(300).check_engines();
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
#[serde(into = "u32")]
struct Odd(u32);

impl TryFrom<u32> for Odd {
    type Error = &'static str;

    fn try_from(number: u32) -> Result<Self, Self::Error> {
        if number % 2 == 1 { Ok(Self(number)) } else { Err("it is even") }
    }
}

impl From<Odd> for u32 {
    fn from(Odd(number): Odd) -> Self {
        number
    }
}

#[test]
fn what_a_type_refuses_is_neither_drawn_nor_shrunk_to() {
    assert_eq!(smallest(|&Odd(number)| number % 2 == 0 || number > 2), Odd(3));
}

/// Only lists of at least `LEAST` items are valid, and the engines differ on all of them.
struct AtLeast<const LEAST: usize>;

impl<const LEAST: usize> Twins for AtLeast<LEAST> {
    const NAME: &str = "at_least";
    type Case = Vec<bool>;
    type Answer = usize;

    fn reference(list: &Vec<bool>) -> usize {
        list.len()
    }

    fn optimized(_: &Vec<bool>) -> usize {
        usize::MAX
    }

    fn is_valid(list: &Vec<bool>) -> bool {
        list.len() >= LEAST
    }
}

#[test]
fn no_route_leads_to_a_case_that_is_not_valid() {
    let report = report(|| Properties::<Pair<AtLeast<2>>>::new(10).check_engines().clone());
    assert!(report.contains("case: [false, false],"), "{report}");

    let from_seed = |case| {
        let seed =
            fuzz::seed(&Regression::new(Trial { rules: Pair::<AtLeast<2>>::default(), case }, ""));
        Trial::<Pair<AtLeast<2>>>::from_bytes(&seed).map(|trial| trial.case)
    };
    assert_eq!(from_seed(vec![true, false]), Some(vec![true, false]));
    assert_eq!(from_seed(vec![true]), None);
}

#[test]
fn a_generator_that_finds_no_valid_case_says_so() {
    let report = report(|| Properties::<Pair<AtLeast<9999>>>::new(10).check_engines().clone());
    assert!(report.contains("write `Twins::generate`"), "{report}");
}

#[test]
fn every_kind_of_scalar_can_be_stored() {
    type Scalars = (i128, u128, f32, f64, char, String, Option<Option<()>>, [u8; 4]);
    Properties::<Pair<Any<Scalars>>>::new(3000).check_engines();
}

#[test]
fn ron_escapes_unprintable_characters_and_still_reads_them_raw() {
    type Rules = Pair<Any<(char, String, char)>>;
    for character in ('\0'..='\u{a0}').chain(['é', '\u{301}', '\u{2028}', '\u{202e}', char::MAX]) {
        let case = (character, format!("'{character}'"), character);
        let regression = Regression::new(Trial { rules: Rules::default(), case }, "");
        let ron = regression.to_ron();
        assert!(ron.contains(&format!("case: ({character:?}, ")), "{ron:?}");
        assert!(!ron.contains(|other: char| other.is_control() && other != '\n'), "{ron:?}");
        assert_eq!(Regression::from_ron(&ron).as_ref(), Ok(&regression));
        if !matches!(character, '\'' | '\\') {
            let raw = ron.replace(&format!("({character:?}"), &format!("('{character}'"));
            assert_eq!(Regression::from_ron(&raw), Ok(regression));
        }
    }
}

#[test]
fn a_report_has_no_raw_control_character() {
    let report = report(|| {
        Properties::<Pair<Any<char>>>::new(3000).for_all(
            proptest::strategy::Just(()),
            |trial, ()| {
                assert!(trial.case != '\x1b', "unexpected {}", trial.case);
                Ok(())
            },
        )
    });
    assert!(
        report.contains(r"unexpected \u{1b}") && report.contains(r"case: '\u{1b}',"),
        "{report:?}"
    );
}
