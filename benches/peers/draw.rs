//! Drawing one input at full size, against a plain C++ generator.

use std::time::Duration;

use twinjudge::problem::Entropy;

use crate::measure::Bench;
use crate::plain::{self, Program};
use crate::problem_set::tokens;

/// A seed picks a shape, such as a path or a star, and some are quicker to draw than others.
const SEEDS: u32 = 5;

/// What `programs/generator.cpp` makes, by the name that it takes.
const INPUTS: [(&str, &str); 4] = [
    ("array", "n: 1..2e5; a[n]: 1..1e9"),
    ("tree", "n: 1..2e5; repeat n-1 tree { u, v: 1..n }"),
    ("simple graph", "n: 2..1e5, m: 1..2e5; repeat m simple { u, v: 1..n }"),
    ("string", "n: 1..1e6; s: /[a-z]{n}/"),
];

pub fn rows(bench: &Bench, entropy: &mut Entropy) {
    let generator = Program::build(bench, &plain::source("generator.cpp"));
    for (kind, spec) in INPUTS {
        let mut totals = [Duration::ZERO; 2];
        for _ in 0..SEEDS {
            let seed = entropy.number();
            let mut peer = generator.command();
            peer.args([kind, &seed.to_string()]);
            let mut commands = [peer, bench.gen_max(spec, seed)];
            let [peer, ours] = commands.each_mut().map(plain::stdout);
            assert_eq!(size(&peer), size(&ours), "each {kind} has the same size");
            for (total, time) in totals.iter_mut().zip(bench.time_each(commands, b"")) {
                *total += time;
            }
        }
        let [peer, ours] = totals.map(|total| total / SEEDS);
        crate::row(&format!("Drawing at full size: {kind}"), peer, ours, "2x");
    }
}

/// The line of counts, and how many tokens there are.
fn size(input: &str) -> (Option<&str>, usize) {
    (input.lines().next(), tokens(input))
}
