//! The time to a shrunk counterexample and its size, against Hypothesis. Neither side compiles.

use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use twinjudge::problem::Entropy;

use crate::caught::run_with_warm_cache;
use crate::measure::{Bench, median};
use crate::plain::{self, PYTHON, Program};
use crate::problem_set::{Problem, tokens};

/// Of varied kinds, and all in C++. Each has a strategy in `programs/shrink_with_hypothesis.py`.
pub const TEN_PROBLEMS: [&str; 10] = [
    "almost-palindrome",
    "common-boss",
    "fair-split",
    "heaviest-matching",
    "largest-square",
    "max-subarray",
    "most-on-a-line",
    "range-add-max",
    "smallest-missing",
    "spanning-tree",
];

#[derive(Debug)]
struct Counterexample {
    time: Duration,
    tokens: usize,
}

pub fn rows(bench: &Bench, entropy: &mut Entropy) {
    let import = plain::command(&*PYTHON).args(["-c", "import hypothesis"]).output().unwrap();
    if !import.status.success() {
        return eprintln!("Hypothesis is not installed. Run `python3 -m pip install hypothesis`.");
    }
    let seed = entropy.number();
    let (peer, ours): (Vec<_>, Vec<_>) = TEN_PROBLEMS
        .map(Problem::named)
        .iter()
        .map(|problem| {
            let wrong = problem.write_wrong(&bench.path(""));
            let peer = with_hypothesis(bench, problem, &wrong, seed);
            let ours = with_twinjudge(bench, problem, &wrong, seed);
            eprintln!("{}: Hypothesis {peer:.2?}, twinjudge {ours:.2?}", problem.name);
            (peer, ours)
        })
        .unzip();
    let [peer_found, we_found] = [&peer, &ours].map(|side| side.iter().flatten().count());
    println!("| Bugs found in ten problems, against Hypothesis | {peer_found} | {we_found} | | |");
    let both = peer.into_iter().zip(ours).filter_map(|(peer, ours)| peer.zip(ours));
    let (peer, ours): (Vec<_>, Vec<_>) = both.unzip();
    comparison_rows(&peer, &ours);
}

/// Compares the problems where both sides found the bug.
fn comparison_rows(peer: &[Counterexample], ours: &[Counterexample]) {
    let times = [peer, ours].map(|side| side.iter().map(|it| it.time).collect::<Vec<_>>());
    let [Some(peer_worst), Some(our_worst)] = times.each_ref().map(|it| it.iter().max().copied())
    else {
        return;
    };
    let [peer_median, our_median] = times.map(median);
    let work = format!("Time to a shrunk counterexample, of the {} that both find", ours.len());
    crate::row(&format!("{work}: median"), peer_median, our_median, "5x");
    crate::row(&format!("{work}: worst"), peer_worst, our_worst, "5x");

    let [peer_total, our_total] =
        [peer, ours].map(|side| side.iter().map(|it| it.tokens).sum::<usize>());
    let larger = peer.iter().zip(ours).filter(|(peer, ours)| ours.tokens > peer.tokens).count();
    println!("| Their tokens in all | {peer_total} | {our_total} | larger in {larger} | in none |");
}

fn with_hypothesis(
    bench: &Bench,
    problem: &Problem,
    wrong: &Path,
    seed: u64,
) -> Option<Counterexample> {
    #[derive(Deserialize)]
    struct Found {
        seconds: f64,
        input: Option<String>,
    }

    let mut script = plain::command(&*PYTHON);
    script.arg(plain::source("shrink_with_hypothesis.py")).current_dir(bench.path(""));
    script.args([&problem.name, &seed.to_string()]);
    script.args(Program::build(bench, wrong).words).arg("--");
    script.args(Program::build(bench, &problem.brute()).words);
    let Found { seconds, input } = serde_json::from_str(&plain::stdout(&mut script)).unwrap();
    Some(Counterexample { time: Duration::from_secs_f64(seconds), tokens: tokens(&input?) })
}

fn with_twinjudge(
    bench: &Bench,
    problem: &Problem,
    wrong: &Path,
    seed: u64,
) -> Option<Counterexample> {
    let report = run_with_warm_cache(bench, problem, wrong, seed)?;
    Some(Counterexample { time: report.time, tokens: tokens(&report.input) })
}
