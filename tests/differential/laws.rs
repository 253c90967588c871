//! Laws that need neither engine to be right.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::Index;
use twinjudge::differential::Trial;
use twinjudge::differential::testing::for_all;
use twinjudge::problem::{Engine, Problem};
use twinjudge::problems::interpreter::reference::{self, Effect};
use twinjudge::problems::interpreter::{self, Interpreter, Outcome};
use twinjudge::problems::numpuzz::{MAX_CLICKS, NumPuzz};
use twinjudge::problems::yuanfen::{self, MAX_ST, YuanFen};

use crate::deadline::deadline;

fn answers<P: Problem>(rules: &P, case: &P::Case) -> [P::Answer; 2] {
    [Engine::Reference, Engine::default()].map(|engine| rules.answer(engine, case))
}

#[test]
fn the_order_of_clicks_does_not_matter() {
    for_all::<NumPuzz, _>(300, any::<Index>(), |Trial { rules, case }, cut| {
        let (front, back) = case.letters().split_at(cut.index(case.letters().len() + 1));
        let reordered: String = back.chars().chain(front.chars().rev()).collect();
        prop_assert_eq!(answers(rules, &reordered.parse()?), answers(rules, case));
        Ok(())
    });
}

#[test]
fn ten_clicks_cancel() {
    for_all::<NumPuzz, _>(300, (any::<Index>(), "[a-i]"), |Trial { rules, case }, (at, letter)| {
        let mut letters = case.letters().to_owned();
        prop_assume!(letters.len() + 10 <= MAX_CLICKS);
        letters.insert_str(at.index(letters.len() + 1), &letter.repeat(10));
        prop_assert_eq!(answers(rules, &letters.parse()?), answers(rules, case));
        Ok(())
    });
}

#[test]
fn shifting_every_letter_shifts_the_start() {
    for_all::<YuanFen, _>(150, 1..MAX_ST - 25, |Trial { rules, case }, st| {
        let shift = case.letters().bytes().min().unwrap() - b'A';
        let lowered: String =
            case.letters().bytes().map(|letter| char::from(letter - shift)).collect();
        let (lowered, shift) = (lowered.parse()?, u16::from(shift));
        for score in [yuanfen::reference::score, yuanfen::optimized::score] {
            prop_assert_eq!(score(&lowered, st + shift), yuanfen::reference::score(case, st));
        }
        // Unless the shift takes the answer out of range.
        for (answer, of_lowered) in answers(rules, case).into_iter().zip(answers(rules, &lowered)) {
            if of_lowered.0.is_none_or(|st| st > shift) {
                prop_assert_eq!(
                    of_lowered.0,
                    answer.0.map(|st| st + shift).filter(|&st| st <= MAX_ST)
                );
            }
        }
        Ok(())
    });
}

/// Checks a law on the programs from whose outcome `premise` takes a value. There must be some.
fn for_all_that<T, S: Strategy>(
    cases: u32,
    premise: fn(Outcome) -> Option<T>,
    extra: S,
    law: impl Fn(&Trial<Interpreter>, T, S::Value) -> Result<(), TestCaseError>,
) {
    let met = Cell::new(0);
    for_all::<Interpreter, _>(cases, extra, |trial, extra| {
        let outcome = trial.rules.optimized(Default::default(), &trial.case).outcome;
        let Some(value) = premise(outcome) else { return Ok(()) };
        met.set(met.get() + 1);
        law(trial, value, extra)
    });
    assert!(met.get() >= 5, "only {} programs met the premise", met.get());
}

fn steps_to_halt(outcome: Outcome) -> Option<u64> {
    match outcome {
        Outcome::Halts(steps) => Some(steps),
        Outcome::NeverHalts(_) | Outcome::OutOfSteps => None,
    }
}

#[test]
fn unreachable_words_change_nothing() {
    for_all_that(400, steps_to_halt, 0..1000u16, |Trial { rules, case }, steps, filler| {
        let (mut state, mut words) = (reference::load(case), vec![filler; interpreter::RAM_WORDS]);
        let given = state.ram;
        for _ in 0..steps {
            let (pc, word) = (usize::from(state.pc), usize::from(state.ram[usize::from(state.pc)]));
            let read = if word / 100 == 8 { state.registers[word % 10].into() } else { pc };
            (words[pc], words[read]) = (given[pc], given[read]);
            reference::step(&mut state, rules.halts_on());
        }
        prop_assert_eq!(
            answers(rules, &interpreter::Case::new(words).unwrap()),
            answers(rules, case)
        );
        Ok(())
    });
}

#[test]
fn the_step_limit_is_exact() {
    for_all_that(300, steps_to_halt, Just(()), |Trial { rules, case }, steps, ()| {
        for (max_steps, outcome) in
            [(steps, Outcome::Halts(steps)), (steps - 1, Outcome::OutOfSteps)]
        {
            let rules = Interpreter { max_steps, ..*rules };
            prop_assert_eq!(rules.reference(case).outcome, outcome);
            Trial { rules, case: case.clone() }.check()?;
        }
        Ok(())
    });
}

#[test]
fn a_loop_is_reported_at_the_step_limit_only_if_it_is_no_longer_than_that() {
    let _deadline = deadline();
    let period_4 = "200 200 211 001".parse().unwrap();
    for max_steps in [3, 4] {
        let rules = Interpreter { max_steps, ..Interpreter::default() };
        for answer in answers(&rules, &period_4) {
            assert_eq!(answer.outcome == Outcome::OutOfSteps, max_steps == 3);
        }
    }
}

#[test]
fn a_program_said_never_to_halt_is_still_running_much_later() {
    let is_reported = |outcome| matches!(outcome, Outcome::NeverHalts(_)).then_some(());
    for_all_that(300, is_reported, Just(()), |Trial { rules, case }, (), ()| {
        let mut state = reference::load(case);
        for _ in 0..2 * rules.max_steps {
            prop_assert_ne!(reference::step(&mut state, rules.halts_on()), Effect::Halted);
        }
        Ok(())
    });
}
