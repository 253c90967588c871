//! The oracle would pass if native code were never run. These tests would not.

use std::collections::BTreeSet;

use super::probes::native_steps_in;
use super::*;
use crate::problem::{Backend, Engine, Problem};
use crate::problems::interpreter::optimized::interpret::{Run, Stop};
use crate::problems::interpreter::optimized::machine::Machine;
use crate::problems::interpreter::optimized::tiers::Tiers;
use crate::problems::interpreter::optimized::watch::Watch;
use crate::problems::interpreter::optimized::{self};
use crate::problems::interpreter::rules::{Halt, Interpreter, Judge};
use crate::problems::interpreter::types::Loop;

#[path = "../../../../../tests/differential/deadline.rs"]
mod deadline;
use deadline::deadline;

/// A wrong engine that misses a halt stops here.
const RULES: Interpreter = Interpreter { judge: Judge::Uva, halt: None, max_steps: 10_000_000 };

/// Two nested loops, of three million steps, that store to the data after their halt.
fn long_run() -> Run {
    Run::new(Machine::new(&[239, 311, 913, 1, 321, 2, 100, 0, 0, 0]), Halt::Only100)
}

#[test]
fn each_tier_runs_the_programs_that_it_is_for() {
    let _deadline = deadline();
    let going_native = |words: &str| {
        let case = words.parse().unwrap();
        let is_native =
            |&tiers: &Tiers| native_steps_in(|| optimized::run(&RULES, tiers, &case)) > 0;
        Tiers::all().into_iter().filter(is_native).collect::<Vec<_>>()
    };
    assert_eq!(going_native("311 001 100"), [Tiers::Stitched, Tiers::Traced]);
    let long = going_native("311 001 328 002 100");
    assert_eq!(long, [Tiers::Adaptive, Tiers::Stitched, Tiers::Traced]);
}

#[test]
fn the_oracle_sees_a_thread_that_has_had_many_programs_and_then_a_new_one() {
    let _deadline = deadline();
    let case = "311 001 100".parse().unwrap();
    assert!(native_steps_in(|| RULES.evidence(Engine::default(), &case)) > 1500);
    assert_eq!(native_steps_in(|| RULES.optimized(Tiers::Adaptive, &case)), 0);

    let straight = format!("{}100", "200 ".repeat(999)).parse().unwrap();
    assert_eq!(native_steps_in(|| RULES.evidence(Engine::default(), &straight)), 0);
}

#[test]
#[should_panic = "given a value above 999"]
fn native_code_refuses_a_value_that_it_could_not_index_by() {
    let _deadline = deadline();
    let mut run = long_run();
    run.machine.ram[999] = 1000;
    stitch(&mut run, 2000, Tiers::Stitched);
}

/// This is why the report that a program never halts takes no longer than running it.
#[test]
fn a_long_loop_is_measured_in_native_code() {
    let _deadline = deadline();
    let mut run = Run::new(Machine::new(&[231, 200, 311, 1, 321, 2, 3]), Halt::Only100);
    run.interpret(10);
    run.watch = Some(Box::new(Watch::new(&run.machine, run.steps)));
    let native = native_steps_in(|| {
        let stop = Compiler::new(Tiers::Adaptive).unwrap().advance(&mut run, 10_000_000);
        assert_eq!(stop, Stop::Repeated(Loop { period: 4_002_001, lowest: 0, highest: 6 }));
    });
    assert!(native > 3_900_000, "{native}");
}

#[test]
fn stitched_code_runs_until_its_fuel_is_low() {
    let _deadline = deadline();
    let mut run = long_run();
    stitch(&mut run, 20_000, Tiers::Stitched);
    assert!((19_000..=20_000).contains(&run.steps), "{}", run.steps);
}

#[test]
fn stitching_starts_once_there_have_been_many_programs() {
    let _deadline = deadline();
    let is_stitched = |_| {
        let mut run = long_run();
        stitch(&mut run, 2000, Tiers::Adaptive);
        run.steps > 0
    };
    assert_eq!((0..200).position(is_stitched), Some(100));
}

#[test]
fn traces_take_nearly_every_step() {
    let _deadline = deadline();
    for tiers in [Tiers::Adaptive, Tiers::Traced] {
        let mut run = long_run();
        let native = native_steps_in(|| Compiler::new(tiers).unwrap().advance(&mut run, 100_000));
        assert!(run.steps == 100_000 && native > 90_000, "{native} of {}", run.steps);
    }
}

#[test]
fn stitched_code_is_not_entered_without_fuel_for_the_whole_ram() {
    let _deadline = deadline();
    let mut run = Run::new(Machine::new(&[311; 1000]), Halt::Only100);
    run.interpret(1000);
    stitch(&mut run, 1999, Tiers::Stitched);
    assert_eq!(run.steps, 1000);
    stitch(&mut run, 2000, Tiers::Stitched);
    assert_eq!((run.steps, run.machine.pc), (2000, 0));
}

#[test]
fn code_is_kept_until_the_arena_is_full() {
    let mut code = executable::Executable::take().unwrap();
    code.add_words(0, &[100]);
    let fitted = (0..20_000).position(|_| {
        code.add_words(1, &[100]);
        !code.has_code(0)
    });
    assert!(fitted.is_some_and(|pieces| pieces > 3000), "{fitted:?}");
}

/// An emulator would run its translation of whatever was at that address before.
#[test]
fn where_old_code_lingers_a_full_arena_starts_again_at_another_address() {
    let mut arena = arena::Arena::new(&[0xc3]).unwrap().distrusting();
    let fill = |arena: &mut arena::Arena| {
        let mut addresses = 0..0;
        arena.append(|_, free, start| {
            addresses = start..start + free.len();
            free.len()
        });
        addresses
    };
    let before = fill(&mut arena);
    arena.restart();
    let after = fill(&mut arena);
    assert!(after.len() >= before.len());
    assert!(before.end <= after.start || after.end <= before.start);
}

#[test]
fn a_word_that_the_interpreter_rewrites_between_traces_is_not_run_stale() {
    let _deadline = deadline();
    // The loop at 2 is traced at once. The stores after it come before another trace is due.
    let one_word = [252, 262, 331, 311, 51, 243, 446, 744, 348, 946, 371, 57, 100];
    let every_word = [252, 262, 311, 51, 244, 449, 343, 448, 946, 247, 448, 345, 273, 947, 211, 51];
    for words in [&one_word[..], &every_word] {
        let mut runs = [(); 2].map(|()| Run::new(Machine::new(words), Halt::Only100));
        let mut compiler = Compiler::new(Tiers::Adaptive).unwrap();
        runs[0].interpret(2);
        compiler.advance(&mut runs[0], 20_000);
        runs.iter_mut().for_each(|run| _ = run.interpret(20_000));
        assert_eq!(runs[0].machine.state(), runs[1].machine.state());
    }
}

#[test]
fn no_address_is_run_stale_after_the_interpreter_has_stored_to_it() {
    let _deadline = deadline();
    let mut words = [331; 1000];
    words[0] = 912;
    // A short watch is interpreted, and so are the last steps before a pause.
    for (address, is_watched) in (1..1000).flat_map(|address| [(address, false), (address, true)]) {
        let [compiled, interpreted] = [Compiler::new(Tiers::Traced), None].map(|mut compiler| {
            let mut run = Run::new(Machine::new(&words), Halt::Only100);
            // The clock starts anywhere, as nothing here may depend on it.
            let start = 1 << (address % 36);
            run.steps = start;
            // Word 0 stores itself, except at step 2,001.
            for (word, to, until) in [(912, 0, 2000), (341, address, 2001), (912, 0, 5000)] {
                run.machine.registers[1..=2].copy_from_slice(&[word, to]);
                let watch = Watch::new(&run.machine, run.steps);
                run.watch = (is_watched && to > 0).then(|| Box::new(watch));
                match &mut compiler {
                    Some(compiler) => compiler.advance(&mut run, start + until),
                    None => run.interpret(start + until),
                };
            }
            compiler.into_iter().for_each(Compiler::retire);
            run.machine.state()
        });
        assert_eq!(compiled, interpreted, "at {address}");
    }
}

/// The first store to a word drops all the traces, and the new ones must stop to compare too.
#[test]
fn a_watch_sees_the_first_return_from_wherever_it_starts() {
    let _deadline = deadline();
    // An inner loop, and then a store to the first word, of the word that is there.
    let words = [200, 318, 1, 820, 920, 231, 3];
    for (start, tiers) in (600..1000).flat_map(|at| [(at, Tiers::Traced), (at, Tiers::Adaptive)]) {
        let mut run = Run::new(Machine::new(&words), Halt::Only100);
        run.interpret(start);
        run.watch = Some(Box::new(Watch::new(&run.machine, run.steps)));
        let mut compiler = Compiler::new(tiers).unwrap();
        let stop = compiler.advance(&mut run, 1_000_000);
        compiler.retire();
        assert_eq!(stop, Stop::Repeated(Loop { period: 379, lowest: 0, highest: 6 }), "{start}");
    }
}

#[test]
fn a_volatile_word_can_become_any_other() {
    let _deadline = deadline();
    for (old, new) in
        [237, 335, 433, 633].into_iter().flat_map(|old| (0..1000).map(move |new| (old, new)))
    {
        // The loop stores the word at address 4 back over itself, and then runs it.
        let mut run = Run::new(Machine::new(&[254, 865, 965, 311, old, 5]), Halt::Only100);
        let mut compiler = Compiler::new(Tiers::Traced).unwrap();
        compiler.advance(&mut run, 200);
        run.machine.ram[4] = new;
        let mut expected = run.clone();
        compiler.advance(&mut run, 400);
        compiler.retire();
        expected.interpret(run.steps);
        assert_eq!(run.machine.state(), expected.machine.state(), "{old} became {new}");
    }
}

/// A guard may admit a range of words, so each word is rewritten to those at the ends of such ranges.
#[test]
fn every_volatile_word_can_become_each_of_its_neighbours() {
    let _deadline = deadline();
    for old in 0..1000 {
        let nearby_words = [1, 999, 10, 990, 100, 900].map(|step| (old + step) % 1000);
        let range_ends = [old / 10 * 10, old / 10 * 10 + 9, old / 100 * 100, 100];
        for new in BTreeSet::from_iter(nearby_words.into_iter().chain(range_ends)) {
            let halt = if old / 100 == 1 || old % 2 == 0 { Halt::Only100 } else { Halt::Any1xx };
            let mut run = Run::new(Machine::new(&[254, 865, 965, 311, old, 5]), halt);
            let mut compiler = Compiler::new(Tiers::Traced).unwrap();
            if compiler.advance(&mut run, 120) == Stop::Paused {
                run.machine.ram[4] = new;
                let mut expected = run.clone();
                assert_eq!(
                    (compiler.advance(&mut run, 240), run.steps, run.machine.state()),
                    (expected.interpret(240), expected.steps, expected.machine.state()),
                    "{old} became {new} under {halt:?}"
                );
            }
            compiler.retire();
        }
    }
}
