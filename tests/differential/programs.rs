//! The generators of programs reach their hard cases, and those shrink to a few words.

use std::collections::BTreeSet;

use twinjudge::problem::{Generate, Problem};
use twinjudge::problems::interpreter::reference::{self, Effect};
use twinjudge::problems::interpreter::{Case, Halt, Interpreter, Judge, Outcome, RAM_WORDS};

use crate::support::{sample, sample_lazily, shrunk};
use Feature::*;

const RULES: Interpreter = Interpreter { judge: Judge::Uva, halt: None, max_steps: 1_000_000 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    Sum(u32),
    ProductOf1000,
    WideProduct,
    NestedLoop,
    ComputedJump,
    JumpToStart,
    LoadOfStored,
    RewrittenWordRun,
    StoredJump,
    BlankWordRun,
    LastWordRun,
    WordAfterLoaded,
    WordAfterRun,
    LastWordLoaded,
    LongRun,
    Skip,
    Wrap,
    NeverHalts,
}

fn features(case: &Case) -> BTreeSet<Feature> {
    let (steps, mut seen) = match RULES.reference(case).outcome {
        Outcome::Halts(steps) => (steps, BTreeSet::from_iter((steps > 100_000).then_some(LongRun))),
        Outcome::NeverHalts(_) => (5000, [NeverHalts].into()),
        Outcome::OutOfSteps => (5000, [].into()),
    };
    let mut state = reference::load(case);
    let (given, mut targets, mut loop_ends) = (state.ram, [None; RAM_WORDS], Vec::new());
    for _ in 0..steps.min(20_000) {
        let (at, word) = (usize::from(state.pc), state.ram[usize::from(state.pc)]);
        let [d, s] =
            [word / 10 % 10, word % 10].map(|index| u32::from(state.registers[usize::from(index)]));
        let is_stored = |address: usize| state.ram[address] != given[address];
        let (is_rewritten, is_load_of_stored) =
            (is_stored(at), word / 100 == 8 && is_stored(s as usize));
        let effect = reference::step(&mut state, Halt::Only100);
        let (jumped, to) = (effect == Effect::Jumped, usize::from(state.pc));
        let went_back = jumped && to <= at;
        let happened = [
            (Sum(d + s), word / 100 == 6 && (999..=1001).contains(&(d + s))),
            (ProductOf1000, word / 100 == 7 && d * s == 1000),
            (WideProduct, word / 100 == 7 && d * s > 65_535),
            (NestedLoop, went_back && loop_ends.iter().any(|&end| to < end && end < at)),
            (ComputedJump, jumped && targets[at].replace(to).is_some_and(|before| before != to)),
            (JumpToStart, jumped && to == 0),
            (LoadOfStored, is_load_of_stored),
            (RewrittenWordRun, is_rewritten && at < case.words().len()),
            (StoredJump, is_rewritten && jumped && word > 0),
            (BlankWordRun, at >= case.words().len()),
            (LastWordRun, at == 999 && case.words().len() == RAM_WORDS),
            (WordAfterLoaded, word / 100 == 8 && s as usize == case.words().len()),
            (WordAfterRun, at == case.words().len()),
            (LastWordLoaded, word / 100 == 8 && s as usize + 1 == case.words().len()),
            (Skip, effect == Effect::Skipped),
            (Wrap, effect == Effect::Next && to == 0),
        ];
        seen.extend(
            happened.into_iter().filter(|(_, happened)| *happened).map(|(feature, _)| feature),
        );
        if went_back && !loop_ends.contains(&at) {
            loop_ends.push(at);
        }
    }
    seen
}

#[test]
fn each_family_reaches_its_hard_cases() {
    let wanted: [(&str, &[Feature]); _] = [
        ("arithmetic", &[WideProduct]),
        ("around-1000", &[Sum(999), Sum(1000), Sum(1001), ProductOf1000]),
        ("loops", &[NestedLoop, ComputedJump]),
        ("memory", &[LoadOfStored]),
        ("self-modifying", &[RewrittenWordRun]),
        ("stored-jump", &[StoredJump]),
        ("blank-ram", &[BlankWordRun]),
        ("past-the-end", &[WordAfterLoaded, WordAfterRun]),
        ("read-back", &[WordAfterLoaded, LastWordLoaded]),
        ("full-ram", &[LastWordRun]),
        ("wandering", &[JumpToStart, ComputedJump]),
        ("mixed", &[NestedLoop, StoredJump, LoadOfStored]),
        ("long", &[LongRun]),
        ("raw", &[Skip, NeverHalts]),
        ("wild", &[Skip, RewrittenWordRun]),
        ("wrap-around", &[Wrap]),
        ("endless", &[NeverHalts]),
        ("far-flung", &[LastWordRun, RewrittenWordRun]),
        ("marathon", &[RewrittenWordRun, LoadOfStored]),
        ("operation-pairs", &[LoadOfStored, WideProduct]),
        ("aliased-memory", &[LoadOfStored]),
    ];
    assert!(
        wanted
            .iter()
            .map(|(name, _)| *name)
            .eq(Interpreter::FAMILIES.iter().map(|family| family.name))
    );
    for (family, wanted) in wanted {
        for feature in wanted {
            let mut matches =
                sample_lazily(&RULES, family, 150).filter(|case| features(case).contains(feature));
            assert!(matches.nth(2).is_some(), "{family} rarely has {feature:?}");
        }
    }
}

#[test]
fn strict_families_are_strict_for_every_judge() {
    for (judge, family) in Judge::ALL
        .into_iter()
        .flat_map(|judge| Interpreter::strict_families().into_iter().map(move |f| (judge, f)))
    {
        sample(&Interpreter { judge, ..RULES }, family.name, 150);
    }
}

#[test]
fn what_the_statement_leaves_open_is_not_strict() {
    let is_strict =
        |judge, words: &str| Interpreter { judge, ..RULES }.is_strict(&words.parse().unwrap());
    assert!(!is_strict(Judge::Uva, "150 100") && is_strict(Judge::Kattis, "150 100"));
    assert!(
        !is_strict(Judge::Uva, "211 001") && !is_strict(Judge::Uva, "021 211 226 237 031 000 100")
    );
    let steps_200205 = "225 426 722 234 311 031 321 032 100";
    assert!(is_strict(Judge::Uva, steps_200205) && !is_strict(Judge::Poj, steps_200205));
}

#[test]
fn a_wrong_value_shows_in_the_step_count() {
    let programs = sample(&RULES, "arithmetic", 200);
    let shows = |case: &&Case| {
        let mut words = case.words().to_vec();
        words[0] ^= 1;
        RULES.reference(&Case::new(words).unwrap()) != RULES.reference(case)
    };
    assert!(programs.iter().filter(shows).count() > programs.len() / 2);
}

#[test]
fn long_programs_shrink_to_what_a_person_can_follow() {
    let mut programs = sample(&RULES, "mixed", 150);
    let mut sizes = Vec::new();
    programs.retain(|case| case.words().len() > 100);
    for feature in
        [Sum(1000), WideProduct, LoadOfStored, RewrittenWordRun, StoredJump, ComputedJump]
    {
        let has_it = |case: &Case| features(case).contains(&feature);
        let small: Vec<_> = programs
            .iter()
            .filter(|case| has_it(case))
            .take(3)
            .map(|case| shrunk::<Interpreter>(case.clone(), has_it))
            .collect();
        assert_eq!(small.len(), 3);
        for case in small {
            assert!(case.words().len() <= 20 && RULES.is_strict(&case), "{feature:?}: {case}");
            sizes.push(case.words().len());
        }
    }
    sizes.sort_unstable();
    assert!(sizes[sizes.len() / 2] <= 8, "{sizes:?}");
}

#[test]
fn code_and_data_move_down_across_a_gap() {
    // Arithmetic gives the jump to 729 and the load from 738, so no constant can be relabelled.
    let start = "219 521 721 721 021 ";
    let end = "612 831 200 200 200 200 200 200 100";
    let case: Case = format!("{start}{}{end}", "000 ".repeat(724)).parse().unwrap();
    let loads_the_word_after = |case: &Case| features(case).contains(&WordAfterLoaded);
    assert!(RULES.is_strict(&case) && loads_the_word_after(&case));
    assert!(shrunk::<Interpreter>(case, loads_the_word_after).words().len() <= 4);
}

#[test]
fn a_misread_end_shrinks_to_a_few_words_from_any_family() {
    let rules = Interpreter { max_steps: 20_000, ..RULES };
    // A solution that leaves a marker in the word after the program.
    let fails = |case: &Case| {
        let marked = Case::new([case.words(), &[999]].concat());
        marked.is_some_and(|marked| rules.reference(&marked) != rules.reference(case))
    };
    for family in ["past-the-end", "read-back", "blank-ram", "wandering"] {
        let failing: Vec<_> = sample_lazily(&RULES, family, 1000).filter(fails).take(8).collect();
        assert!(!failing.is_empty(), "{family}");
        for case in failing {
            let small = shrunk::<Interpreter>(case, fails);
            assert!(small.words().len() <= 12, "{family}: {small}");
        }
    }
}
