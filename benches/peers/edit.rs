//! From saving a C++ file to the shrunk report, against one plain build of that file.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use twinjudge::problem::Entropy;

use crate::caught::filter_failure;
use crate::hypothesis::TEN_PROBLEMS;
use crate::measure::{Bench, median};
use crate::plain::Program;
use crate::problem_set::Problem;

const EDITS: usize = 3;

pub fn rows(bench: &Bench, entropy: &mut Entropy) {
    let mut builds = Vec::new();
    let mut first_runs = Vec::new();
    let mut second_runs = Vec::new();
    let mut later_runs = Vec::new();
    for problem in TEN_PROBLEMS.map(Problem::named) {
        let wrong = problem.write_wrong(&bench.path(""));
        let mut run = || {
            let seed = entropy.number();
            let mut stress = bench.stress_problem(&problem, &wrong, problem.find_brute(), seed);
            filter_failure(&problem, bench.report(&mut stress)).map(|report| report.time)
        };
        bench.empty_cache();
        first_runs.extend(run());
        // At a terminal, the headers would be precompiled while the first report is read.
        edit(&wrong, 0);
        second_runs.extend(run());
        for number in 1..=EDITS {
            edit(&wrong, number);
            later_runs.extend(run());
        }
        builds.push(build_time(bench, &wrong));
    }
    let build = median(builds);
    for (work, times, target) in [
        ("Edited file to shrunk report", later_runs, "1.67x"),
        ("The same from a script, when it has to precompile", second_runs, "1.67x"),
        ("The first run, with an empty cache", first_runs, ""),
    ] {
        let worst = times.iter().max().expect("some bug is caught");
        let work = format!("{work}, median of {} (worst {worst:.2?})", times.len());
        crate::row(&work, build, median(times), target);
    }
}

/// Adds a global, which changes the compiled program and not just its text.
fn edit(source: &Path, number: usize) {
    let mut file = File::options().append(true).open(source).unwrap();
    writeln!(file, "int edit_{number} = {number};").unwrap();
}

fn build_time(bench: &Bench, source: &Path) -> Duration {
    let start = Instant::now();
    Program::build(bench, source);
    start.elapsed()
}
