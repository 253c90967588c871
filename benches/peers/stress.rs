//! How soon `stress` reports a wrong solution, and how fast it checks a right one.

use std::fs;
use std::time::Instant;

use twinjudge::problem::Entropy;

use crate::measure::{Bench, TWINJUDGE, median};
use crate::plain;
use crate::wrong_solutions::MISTAKES;

const OUR_CASES: u32 = 500_000;
const SHELL_CASES: u32 = 500;

/// What people write by hand: a generator, a reference and the solution, started for each case.
const SHELL_LOOP: &str = r#"for seed in $(seq "$1"); do
    "$2" gen numpuzz --seed "$seed" --cases 1 > case
    [ "$("$2" solve numpuzz --engine reference < case)" = "$(./numpuzz < case)" ] || exit 1
done"#;

pub fn rows(bench: &Bench, entropy: &mut Entropy) {
    let seed = entropy.number();
    let stress = |arguments: &[&str]| bench.report(bench.stress(seed).args(arguments)).unwrap();

    let report_time = |mistake: &crate::wrong_solutions::Mistake| {
        fs::write(bench.path("wrong.c"), mistake.source()).unwrap();
        let report = stress(&[mistake.problem, "wrong.c"]);
        assert_eq!(report.verdict, mistake.verdict.to_string(), "{}", mistake.name);
        report.time
    };
    let times: Vec<_> = MISTAKES.iter().map(report_time).collect();
    let (count, longest) = (times.len(), *times.iter().max().unwrap());
    let work =
        format!("`stress`, start to shrunk report, median of {count} (longest {longest:.1?})");
    crate::figure(&work, format_args!("{:.2?}", median(times)), "2 s");

    let ours = stress(&["numpuzz", "--cases", &OUR_CASES.to_string(), "--", "./numpuzz"]);
    assert!(ours.accepted());
    let mut shell = plain::command("sh");
    shell
        .args(["-c", SHELL_LOOP, "sh", &SHELL_CASES.to_string(), TWINJUDGE])
        .current_dir(bench.path(""));
    let start = Instant::now();
    assert!(shell.status().unwrap().success());
    crate::row(
        "`stress` on NumPuzz, a case, against a shell loop",
        start.elapsed() / SHELL_CASES,
        ours.time / OUR_CASES,
        "50x",
    );
}
