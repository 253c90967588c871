//! Configures the library's search from the options, and runs it with a progress bar.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, anyhow, ensure};
use twinjudge::stress::{
    Budget, Error, JudgeProfile, Report, Solution, Stress, TestProblem, TestSuite,
};

use super::options::StressOptions;
use super::progress::ProgressBar;
use super::report::get_lenient_option;
use crate::cli::create_seed;

pub fn configure_test<'a, P: TestProblem>(
    options: &StressOptions,
    rules: &'a P,
    solution: &'a Solution,
    judge: JudgeProfile,
    is_interactive: bool,
    interrupt: &'a AtomicBool,
) -> Result<Stress<'a, P>> {
    let suite = TestSuite::read(&options.tests, options.files.first().map(PathBuf::as_path))?;
    ensure!(
        is_interactive || !suite.is_interactive,
        "the cph file is for an interactive problem, so give an --interactor"
    );
    let defaults = Stress::new(rules, solution);
    let to_bytes = |mebibytes: u64| mebibytes << 20;
    let mut stress = Stress {
        seed: options.seed.unwrap_or_else(create_seed),
        disabled_stages: options
            .disable_stage
            .iter()
            .cloned()
            .chain(options.no_adversarial.then(|| "adversarial".into()))
            .collect(),
        time_limit: options.time_limit.or(suite.time_limit).unwrap_or(defaults.time_limit),
        memory_limit: options
            .memory_limit
            .map(to_bytes)
            .or(suite.memory_limit)
            .unwrap_or(defaults.memory_limit),
        stack_limit: options.stack_limit.map(to_bytes),
        ignore_spacing: options.ignore_whitespace,
        judge,
        tests: options.tests.clone(),
        failures: Some(options.failures.clone()),
        interrupt,
        ..defaults
    };
    if options.has_budget() {
        stress.budget = Budget { time: options.time, cases: options.cases.map(NonZeroU64::get) };
        stress.min_case_count = 0;
    }
    Ok(stress)
}

pub fn run_test<P: TestProblem>(stress: Stress<P>, bar: ProgressBar) -> Result<Report<P>> {
    stress.run(bar.create_listener(stress.seed, stress.budget)).map_err(|error| match &error {
        Error::Test { clue: Some(clue), .. } if let Some(option) = get_lenient_option(clue) => {
            anyhow!("{error}\nTry {option}, if the judge allows that.")
        }
        _ => error.into(),
    })
}
