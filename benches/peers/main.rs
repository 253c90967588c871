//! Times the release binary against its peers, side by side, and prints a Markdown table.
//!
//! `cargo bench --bench peers -- [SEED] [WORD]` makes its inputs from SEED, and keeps to the parts
//! whose names hold WORD. Notes on single problems go to stderr.

mod caught;
mod cli;
mod draw;
mod edit;
mod hypothesis;
mod long_loops;
mod measure;
mod plain;
mod problem_set;
mod rate;
mod stress;
mod workloads;
#[path = "../../tests/support/wrong_solutions.rs"]
mod wrong_solutions;

use std::fmt::Display;
use std::time::{Duration, SystemTime};

use measure::Bench;
use problem_set::{HARD_SET, HELD_OUT_SET, STRUCTURED_SET};
use twinjudge::problem::Entropy;

/// The baseline takes minutes over a million names, so it is timed on this many.
const BASELINE_NAMES: usize = 2000;

const PROGRAMS_PER_FAMILY: usize = 5;

const SAMPLES: [(&str, &str); 3] = [
    ("interpreter", include_str!("../../tests/samples/interpreter.in")),
    ("yuanfen", include_str!("../../tests/samples/yuanfen.in")),
    ("numpuzz", include_str!("../../tests/samples/numpuzz.in")),
];

type Part = fn(&Bench, &mut Entropy);

fn main() {
    let arguments: Vec<_> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() % 1_000_000;
    let seed = arguments.iter().find_map(|word| word.parse().ok()).unwrap_or_else(now);
    let filter = arguments.iter().find(|word| word.parse::<u64>().is_err());
    let bench = Bench::new();

    println!("Seed {seed}\n\n| Work | Peer | twinjudge | Result | Target |\n|---|--:|--:|--:|--:|");
    let parts: [(&str, Part); _] = [
        ("names", names),
        ("clicks", clicks),
        ("programs", programs),
        ("loops", loops),
        ("samples", samples),
        ("memory", memory),
        ("stress", stress::rows),
        ("caught", caught::measure_main_set),
        ("hard", |bench, entropy| caught::measure_set(bench, HARD_SET, entropy)),
        ("held-out", |bench, entropy| caught::measure_set(bench, HELD_OUT_SET, entropy)),
        ("structured", |bench, entropy| caught::measure_set(bench, STRUCTURED_SET, entropy)),
        ("ablation", caught::measure_ablation),
        ("right", caught::measure_right_solutions),
        ("shrink", caught::measure_large_starts),
        ("rate", rate::rows),
        ("edit", edit::rows),
        ("hypothesis", hypothesis::rows),
        ("draw", draw::rows),
    ];
    for (name, part) in parts {
        if filter.is_none_or(|word| name.contains(word.as_str())) {
            part(&bench, &mut Entropy::new(seed));
        }
    }
}

fn row(work: &str, peer: Duration, ours: Duration, target: &str) {
    println!(
        "| {work} | {peer:.2?} | {ours:.2?} | {:.1}x | {target} |",
        peer.div_duration_f64(ours)
    );
}

/// A row with no peer.
fn figure(work: &str, result: impl Display, target: &str) {
    println!("| {work} | | | {result} | {target} |");
}

fn names(bench: &Bench, entropy: &mut Entropy) {
    let names = workloads::names(entropy, 1_000_000);
    let (peer, _) = bench.race("yuanfen", names[..BASELINE_NAMES].concat().as_bytes());
    let ours = bench.time("yuanfen", names.concat().as_bytes());
    row("Yuan Fen, a million names", peer * (names.len() / BASELINE_NAMES) as u32, ours, "2,000x");
}

fn clicks(bench: &Bench, entropy: &mut Entropy) {
    let (peer, ours) = bench.race("numpuzz", &workloads::clicks(entropy, 50_000_000));
    row("NumPuzz, 50 MB", peer, ours, "20x");
}

fn programs(bench: &Bench, entropy: &mut Entropy) {
    let (peer, ours) = bench.race("interpreter", &workloads::looping_programs(entropy, 10_000));
    row("Interpreter, 10,000 programs that loop", peer, ours, "4x");
    let (peer, ours) = bench.race("interpreter", &workloads::generated_programs(entropy, 10_000));
    row("Interpreter, 10,000 programs from `gen`", peer, ours, "4x");
}

fn loops(bench: &Bench, entropy: &mut Entropy) {
    let mut means = Vec::new();
    for (name, body) in long_loops::FAMILIES {
        let race = |_| bench.race("interpreter", &long_loops::program(entropy, body));
        let races: Vec<_> = (0..PROGRAMS_PER_FAMILY).map(race).collect();
        let peer = geometric_mean(races.iter().map(|race| race.0));
        let ours = geometric_mean(races.iter().map(|race| race.1));
        let ratios = races.iter().map(|(peer, ours)| peer.div_duration_f64(*ours));
        let worst = ratios.fold(f64::INFINITY, f64::min);
        row(&format!("Interpreter, long loops: {name} (worst {worst:.1}x)"), peer, ours, "2x");
        means.push((peer, ours));
    }
    let peer = geometric_mean(means.iter().map(|mean| mean.0));
    let ours = geometric_mean(means.iter().map(|mean| mean.1));
    row("Interpreter, long loops: geometric mean", peer, ours, "5x");
}

fn samples(bench: &Bench, _: &mut Entropy) {
    for (problem, sample) in SAMPLES {
        let (peer, ours) = bench.race(problem, sample.as_bytes());
        row(&format!("Sample of {problem}, start to exit"), peer, ours, "0.5x");
    }
}

fn memory(bench: &Bench, entropy: &mut Entropy) {
    let programs = workloads::looping_programs(entropy, 500);
    let programs = &programs[programs.iter().position(|&byte| byte == b'\n').unwrap()..];
    let inputs: [(&[_], &[u8]); _] = [
        (&["yuanfen"], &workloads::names(entropy, 100_000).concat().into_bytes()),
        (&["numpuzz"], &workloads::clicks(entropy, 1_000_000)),
        (&["interpreter", "--judge", "zoj"], programs),
    ];
    for (arguments, piece) in inputs {
        if let Some(peak) = bench.peak_kibibytes(arguments, piece, 500_000_000) {
            let work = format!("Peak memory on 500 MB, {}", arguments[0]);
            figure(&work, format_args!("{:.1} MiB", peak / 1024.0), "32 MiB");
        }
    }
}

fn geometric_mean(times: impl ExactSizeIterator<Item = Duration>) -> Duration {
    let count = times.len() as f64;
    Duration::from_secs_f64((times.map(|time| time.as_secs_f64().ln()).sum::<f64>() / count).exp())
}
