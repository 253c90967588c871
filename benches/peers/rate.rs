//! The time for one tiny case, against the limit for a tool that starts two processes for each.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use twinjudge::problem::Entropy;

use crate::measure::{Bench, median};
use crate::plain::{self, PYTHON, Program};
use crate::problem_set::Problem;

const TINY_SPEC: &str = "n: 1..8; a[n]: -1e9..1e9";
const TINY_INPUT: &str = "4\n31415926 -5358979 323846264 -33832795\n";

const ROUNDS: usize = 3;
const OUR_CASES: u32 = 5000;
const PEER_THREADS: u32 = 2;

/// The peer's case count is chosen so that a round takes about this long.
const PEER_ROUND_TIME: Duration = Duration::from_secs(1);

/// Each solution's description, its file, a command that shows its tools to be installed, and the
/// target. All are tested against the C++ reference.
#[rustfmt::skip]
const SOLUTIONS: [(&str, &str, &[&str], &str); 8] = [
    ("Java", "MaxSubarray.java", &["javac", "--version"], "20x"),
    ("Kotlin", "max_subarray.kt", &["kotlinc", "-version"], "20x"),
    ("Python with NumPy", "max_subarray_numpy.py", &["python3", "-c", "import numpy"], "20x"),
    ("PyPy", "max_subarray_pypy.py", &["pypy3", "--version"], "10x"),
    ("Python with a set", "max_subarray_set.py", &["python3", "--version"], "5x"),
    ("Rust", "max_subarray.rs", &["rustc", "--version"], "3x"),
    ("JavaScript", "max_subarray.js", &["node", "--version"], "3x"),
    ("Go", "max_subarray.go", &["go", "version"], "0.9x"),
];

/// A program as `stress` is given it, and as the peer starts it.
struct Candidate {
    arguments: Vec<OsString>,
    program: Program,
}

pub fn rows(bench: &Bench, entropy: &mut Entropy) {
    let problem = Problem::named("max-subarray");
    let build = |source: PathBuf| Candidate {
        program: build_program(bench, &source),
        arguments: vec![source.into()],
    };
    let mut print_row = |description: &str, solution: &Candidate, reference: &Candidate, target| {
        let mut time_ours = || time_our_case(bench, solution, reference, entropy.number());
        time_ours(); // Fills the build cache.
        let time_peer =
            |count| time_peer_case(bench, [&solution.program, &reference.program], count);
        let case_count =
            PEER_ROUND_TIME.div_duration_f64(time_peer(3) * PEER_THREADS).ceil() as u32;
        let (peer, ours) = (0..ROUNDS).map(|_| (time_peer(case_count), time_ours())).unzip();
        let (peer, ours) = (median(peer), median(ours));
        let rate = 1.0 / ours.as_secs_f64();
        crate::row(&format!("A case, {description} ({rate:.0} a second)"), peer, ours, target);
    };

    let (solution, reference) = (build(problem.right()), build(plain::source("max_subarray.cpp")));
    print_row("C++ against C++", &solution, &reference, "4x");
    print_row("C++ against Python", &solution, &build(problem.brute()), "5x");
    for (language, file_name, probe, target) in SOLUTIONS {
        let description = format!("{language} against C++");
        if plain::command(probe[0]).args(&probe[1..]).output().is_ok_and(|it| it.status.success()) {
            print_row(&description, &build(plain::source(file_name)), &reference, target);
        } else {
            crate::figure(&format!("A case, {description}"), "not installed", target);
        }
    }
    let Candidate { program, .. } = solution;
    let mut prebuilt = Candidate { arguments: program.words.clone(), program };
    print_row("an executable against C++", &prebuilt, &reference, "0.9x");
    prebuilt.arguments.insert(0, "--".into());
    print_row("a command against C++", &prebuilt, &reference, "0.9x");
}

/// Builds `source` with its language's usual commands.
fn build_program(bench: &Bench, source: &Path) -> Program {
    let directory = tempfile::tempdir_in(bench.path("")).unwrap().keep();
    let compile = |words: &[&str]| {
        plain::stdout(
            plain::command(words[0]).args(&words[1..]).arg(source).current_dir(&directory),
        );
    };
    let (executable, jar) = (directory.join("program"), directory.join("program.jar"));
    let words = match source.file_name().unwrap().to_str().unwrap() {
        "MaxSubarray.java" => {
            compile(&["javac", "-d", "."]);
            vec!["java".into(), "-cp".into(), directory.clone().into(), "MaxSubarray".into()]
        }
        "max_subarray.kt" => {
            compile(&["kotlinc", "-include-runtime", "-d", "program.jar"]);
            vec!["java".into(), "-jar".into(), jar.into()]
        }
        "max_subarray.rs" => {
            compile(&["rustc", "-O", "--edition=2021", "-o", "program"]);
            vec![executable.into()]
        }
        "max_subarray.go" => {
            compile(&["go", "build", "-o", "program"]);
            vec![executable.into()]
        }
        "max_subarray_numpy.py" => vec![PYTHON.as_str().into(), source.into()],
        "max_subarray_pypy.py" => vec!["pypy3".into(), source.into()],
        "max_subarray.js" => vec!["node".into(), source.into()],
        _ => return Program::build(bench, source),
    };
    Program { words }
}

fn time_our_case(
    bench: &Bench,
    solution: &Candidate,
    reference: &Candidate,
    seed: u64,
) -> Duration {
    let mut stress = bench.stress(seed);
    stress.args(["--spec", TINY_SPEC, "--cases", &OUR_CASES.to_string()]);
    stress.arg("--reference").args(&reference.arguments).args(&solution.arguments);
    let report = bench.report(&mut stress).unwrap();
    assert!(report.accepted(), "a correct solution got {}", report.verdict);
    report.time / report.cases
}

/// Only starts the programs and waits for them: nothing is generated or compared.
fn time_peer_case(bench: &Bench, programs: [&Program; 2], cases_per_thread: u32) -> Duration {
    let input = bench.path("tiny.in");
    fs::write(&input, TINY_INPUT).unwrap();
    let run_cases = || {
        for program in (0..cases_per_thread).flat_map(|_| programs) {
            assert!(program.reading(&input).stdout(Stdio::null()).status().unwrap().success());
        }
    };
    let start = Instant::now();
    thread::scope(|scope| {
        for _ in 0..PEER_THREADS {
            scope.spawn(run_cases);
        }
    });
    start.elapsed() / (PEER_THREADS * cases_per_thread)
}
