//! How many of the problem set's bugs `stress` finds, how soon, and how small it makes the input.

use std::fs;
use std::path::{Path, PathBuf};

use twinjudge::problem::Entropy;

use crate::cli::Report;
use crate::measure::{Bench, median};
use crate::plain::{self, Program};
use crate::problem_set::{HARD_SET, HELD_OUT_SET, MAIN_SET, Problem, STRUCTURED_SET, tokens};

/// A maximal input counts as a large start from this many tokens.
const LARGE_TOKENS: usize = 100_000;

/// How many maximal inputs are generated in search of one that fails.
const LARGE_ATTEMPT_COUNT: u64 = 5;

/// A shrunk input and the smallest one known, in tokens.
struct Sizes {
    shrunk: usize,
    smallest: usize,
}

/// The stages that the ablation leaves out, each group in turn.
const STAGE_GROUPS: [&[&str]; 9] = [
    &["dictionary"],
    &["boundary"],
    &["mutation"],
    &["coverage"],
    &["comparison"],
    &["cost", "pattern"],
    &["growth"],
    &["adversarial"],
    &[
        "dictionary",
        "mutation",
        "traced",
        "coverage",
        "comparison",
        "cost",
        "pattern",
        "growth",
        "adversarial",
    ],
];

/// The bugs of the main set, with the time to each report and the size of its input.
pub fn measure_main_set(bench: &Bench, entropy: &mut Entropy) {
    let (seed, problems) = (entropy.number(), Problem::list_all(MAIN_SET));
    let mut times = Vec::new();
    let mut sizes = Vec::new();
    for problem in &problems {
        let wrong = problem.write_wrong(&bench.path(""));
        if let Some(report) = run_with_warm_cache(bench, problem, &wrong, seed) {
            times.push(report.time);
            sizes.extend(compare_size(problem, &report));
        }
    }
    print_share("Wrong solutions caught", times.len(), problems.len(), "132 of 134");
    if let Some(&worst) = times.iter().max() {
        let work = format!("Time to the report, builds cached, median (worst {worst:.1?})");
        crate::figure(&work, format_args!("{:.2?}", median(times)), "");
    }
    print_size_rows("Shrunk", &sizes);
}

pub fn measure_set(bench: &Bench, set: &str, entropy: &mut Entropy) {
    let problems = Problem::list_all(set);
    let caught_count = list_caught(bench, &problems, &[], entropy.number()).len();
    print_share(&format!("Wrong solutions caught, {set}"), caught_count, problems.len(), "");
}

/// How many of the hard set's caught bugs are still caught without each group of stages.
pub fn measure_ablation(bench: &Bench, entropy: &mut Entropy) {
    let (seed, problems) = (entropy.number(), Problem::list_all(HARD_SET));
    let caught = list_caught(bench, &problems, &[], seed);
    for stages in STAGE_GROUPS {
        let caught_count = list_caught(bench, caught.iter().copied(), stages, seed).len();
        print_share(
            &format!("Still caught without {}", stages.join(", ")),
            caught_count,
            caught.len(),
            "",
        );
    }
}

fn list_caught<'a>(
    bench: &Bench,
    problems: impl IntoIterator<Item = &'a Problem>,
    disabled_stages: &[&str],
    seed: u64,
) -> Vec<&'a Problem> {
    let is_caught = |problem: &&Problem| {
        let wrong = problem.write_wrong(&bench.path(""));
        let mut stress = bench.stress_problem(problem, &wrong, problem.find_brute(), seed);
        stress.args(disabled_stages.iter().flat_map(|stage| ["--disable-stage", stage]));
        let report = filter_failure(problem, bench.report(&mut stress));
        report.inspect(|report| _ = compare_size(problem, report)).is_some()
    };
    problems.into_iter().filter(is_caught).collect()
}

pub fn measure_right_solutions(bench: &Bench, entropy: &mut Entropy) {
    let seed = entropy.number();
    for set in [MAIN_SET, HARD_SET, HELD_OUT_SET, STRUCTURED_SET] {
        let problems = Problem::list_all(set);
        let [mut judged_count, mut accused_count, mut inconclusive_count] = [0; 3];
        for problem in &problems {
            match bench.report(&mut bench.stress_problem(
                problem,
                &problem.right(),
                problem.find_brute(),
                seed,
            )) {
                Ok(report) => {
                    eprintln!("{}: the right solution gets {}", problem.name, report.verdict);
                    judged_count += 1;
                    accused_count += usize::from(report.is_failure());
                    inconclusive_count += usize::from(report.verdict == "inconclusive");
                }
                Err(error) => {
                    eprintln!("{}: NO VERDICT on the right solution: {error}", problem.name)
                }
            }
        }
        print_share(
            &format!("Right solutions given a verdict, {set}"),
            judged_count,
            problems.len(),
            "100%",
        );
        print_share("Of those, accused", accused_count, judged_count, "0%");
        print_share("Of those, inconclusive", inconclusive_count, judged_count, "");
    }
}

/// No brute force can run a maximal input, so the right solution is the reference here.
pub fn measure_large_starts(bench: &Bench, entropy: &mut Entropy) {
    let (seed, problems) = (entropy.number(), Problem::list_all(MAIN_SET));
    let mut starts = 0;
    let mut sizes = Vec::new();
    for problem in problems.iter().filter(|problem| problem.smallest_tokens().is_some()) {
        let wrong = problem.write_wrong(&bench.path(""));
        let Some(start) = write_large_failure(bench, problem, &wrong, seed) else { continue };
        starts += 1;
        let mut stress = bench.stress_problem(problem, &wrong, Some(problem.right()), seed);
        let report = filter_failure(problem, bench.report(stress.arg("--tests").arg(start)));
        sizes.extend(report.and_then(|report| compare_size(problem, &report)));
    }
    print_share("Failing maximal inputs reported", sizes.len(), starts, "100%");
    print_size_rows("Shrunk from a maximal input", &sizes);
}

/// Writes a maximal input that is known to fail. If `stress` were given one that passes, it would
/// go on to find a small failure of its own, and that would be taken for good shrinking.
fn write_large_failure(
    bench: &Bench,
    problem: &Problem,
    wrong: &Path,
    seed: u64,
) -> Option<PathBuf> {
    // With a checker or a tolerance, two outputs may differ and both be right.
    if !problem.options().is_empty() {
        return None;
    }
    let spec = fs::read_to_string(problem.spec()).unwrap();
    let generate = |attempt| plain::stdout(&mut bench.gen_max(&spec, seed.wrapping_add(attempt)));
    let mut inputs = (0..LARGE_ATTEMPT_COUNT)
        .map(generate)
        .filter(|input| tokens(input) >= LARGE_TOKENS)
        .peekable();
    inputs.peek()?;
    let programs = [wrong, &problem.right()].map(|source| Program::build(bench, source));
    let path = bench.path("large.in");
    let fails = |input| {
        fs::write(&path, input).unwrap();
        let [wrong, right] = programs.each_ref().map(|it| it.reading(&path).output().unwrap());
        wrong.stdout != right.stdout
    };
    inputs.any(fails).then_some(path)
}

/// The finding against the brute force, after a first run has filled the cache of builds.
pub fn run_with_warm_cache(
    bench: &Bench,
    problem: &Problem,
    wrong: &Path,
    seed: u64,
) -> Option<Report> {
    let mut stress = bench.stress_problem(problem, wrong, problem.find_brute(), seed);
    filter_failure(problem, bench.report(&mut stress))?;
    filter_failure(problem, bench.report(&mut stress))
}

/// The report on a wrong solution, if it was caught. A miss is named on stderr.
pub fn filter_failure(problem: &Problem, report: Result<Report, String>) -> Option<Report> {
    match report {
        Ok(report) if report.is_failure() => return Some(report),
        Ok(report) => eprintln!("{}: MISSED in {} cases", problem.name, report.cases),
        Err(error) => eprintln!("{}: NO VERDICT on the wrong solution: {error}", problem.name),
    }
    None
}

fn compare_size(problem: &Problem, report: &Report) -> Option<Sizes> {
    let Report { verdict, input, time, .. } = report;
    let shrunk = tokens(input);
    let smallest = problem.smallest_tokens();
    let known = smallest.map(|tokens| format!(" (smallest known {tokens})")).unwrap_or_default();
    eprintln!("{}: {verdict} in {time:.2?}, {shrunk} tokens{known}", problem.name);
    Some(Sizes { shrunk, smallest: smallest? })
}

fn print_size_rows(work: &str, sizes: &[Sizes]) {
    let no_larger = sizes.iter().filter(|it| it.shrunk <= it.smallest).count();
    let close = sizes.iter().filter(|it| 4 * it.shrunk <= 5 * it.smallest).count();
    print_share(&format!("{work} to the fewest tokens known"), no_larger, sizes.len(), "50%");
    print_share(&format!("{work} to within 1.25x of that"), close, sizes.len(), "90%");
}

fn print_share(work: &str, part: usize, whole: usize, target: &str) {
    let percent = 100.0 * part as f64 / whole.max(1) as f64;
    crate::figure(work, format_args!("{part} of {whole} ({percent:.0}%)"), target);
}
