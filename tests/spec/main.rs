//! The input language, through its public interface.

mod adversarial;
mod enumeration;
mod errors;
mod full_size;
mod generation;
mod manual;
mod mutation;
mod random;
mod reading;
mod rejection;
mod shrinking;
mod structures;

use std::time::{Duration, Instant};

use twinjudge::shrink::{Ending, minimize};
use twinjudge::spec::{Input, Scale, Spec};

fn spec(text: &str) -> Spec {
    Spec::parse(text).unwrap_or_else(|error| panic!("{}", error.render("spec")))
}

fn text(input: &Input) -> &str {
    std::str::from_utf8(input.text()).unwrap()
}

/// The integers on each line.
fn lines(input: &Input) -> Vec<Vec<i128>> {
    let numbers = |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect();
    text(input).lines().map(numbers).collect()
}

/// Inputs over a grid of small scales, as a search does.
fn generate_inputs(spec: &Spec, count: u64) -> impl Iterator<Item = Input> {
    (0..count).map(|seed| {
        let length = [1, 2, 3, 4, 6, 8, 16][seed as usize % 7];
        let magnitude = [2, 10, 1000, u64::MAX][seed as usize % 4];
        spec.generate(seed, Scale { length, magnitude }).unwrap()
    })
}

/// Shrinks until nothing helps, and also returns the number of tests that this took.
fn shrink(spec: &Spec, mut input: Input, fails: impl Fn(&Input) -> bool) -> (Input, usize) {
    let mut tests = 0;
    let never = Instant::now() + Duration::from_secs(3600);
    let ending = minimize(spec, &mut input, never, |candidates| {
        Ok::<_, ()>(candidates.inspect(|_| tests += 1).find(|(_, input)| fails(input)))
    });
    assert_eq!(ending, Ok(Ending::Settled));
    (input, tests)
}
