//! Random specs, compared with a naive checker that shares no logic with the library.

mod checker;
mod specs;

use std::cell::Cell;

use arbitrary::Unstructured;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use twinjudge::spec::{Input, Spec};

use crate::{generate_inputs, shrink, text};

const CASES: u32 = 500;

/// Replaces one word of an input, which may or may not leave it valid.
fn mutate(input: &str, choice: usize) -> String {
    let mut words: Vec<_> = input.split_inclusive([' ', '\n']).map(str::to_owned).collect();
    let at = choice % words.len();
    if words[at].len() > 1 {
        let replacement =
            ["0", "1", "2", "3", "-1", "7", "ab", "0.5", "([])", "(]"][choice / words.len() % 10];
        words[at] = format!("{replacement}{}", &words[at][words[at].len() - 1..]);
    }
    words.concat()
}

#[test]
fn every_generated_or_shrunk_input_is_valid() {
    let config = Config {
        cases: CASES,
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Config::default()
    };
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(1), ..config });
    let (possible, obstructed) = (Cell::new(0), Cell::new(0));
    let outcome = runner.run(&proptest::collection::vec(any::<u8>(), 200), |bytes| {
        let block = specs::block(&mut Unstructured::new(&bytes));
        let source = specs::write(&block);
        let spec = match Spec::parse(&source) {
            Ok(spec) => spec,
            Err(error) => {
                let reasons = ["is empty", "no generated input", "cannot be met", "is negative"];
                let is_impossible = reasons.iter().any(|it| error.to_string().contains(it));
                prop_assert!(is_impossible, "{}", error.render("spec"));
                return Ok(());
            }
        };
        possible.set(possible.get() + 1);
        let check = |input: &Input| {
            assert!(checker::accepts(&block, text(input)), "{source}\n{input:?}");
            assert_eq!(spec.read(input.text()).as_ref(), Ok(input), "{source}");
        };
        for (input, choice) in generate_inputs(&spec, 20).zip(&bytes) {
            check(&input);
            let mutant = mutate(text(&input), usize::from(*choice) * 31);
            let is_read = spec.read(mutant.as_bytes()).is_ok();
            prop_assert_eq!(is_read, checker::accepts(&block, &mutant), "{}\n{:?}", source, mutant);
        }
        let seed = u64::from(bytes[1]);
        let corner = spec.generate_corner(seed, 5).unwrap();
        let mut streamed = Vec::new();
        corner.write_to(&mut streamed).unwrap();
        assert_eq!(streamed, corner.text());
        check(&corner);
        if let Some(all) = spec.enumerate(100) {
            all.iter().for_each(check);
            prop_assert!(
                generate_inputs(&spec, 20).all(|input| all.contains(&input)),
                "{}",
                source
            );
        }
        // A condition that cannot be met at full size is an error, which has to be rare.
        let largest = spec.generate_maximum(u64::from(bytes[0] % 20));
        obstructed.set(obstructed.get() + u32::from(largest.is_err()));
        let largest = largest.unwrap_or(corner);
        check(&largest);
        let kept = largest.tokens().min(8);
        shrink(&spec, largest, |input| {
            check(input);
            input.tokens() >= kept
        });
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(obstructed.get() <= CASES / 20, "{} specs have no worst case", obstructed.get());
    assert!(possible.get() > CASES / 2, "only {} specs allow any input", possible.get());
}
