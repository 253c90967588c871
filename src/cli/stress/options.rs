//! The options of `stress`.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use twinjudge::stress::{JudgeProfile, ProblemConfig};

use crate::cli::spec_options::{HEADING, SpecOptions, create_no_problem_error};

pub const DEFAULT_FAILURE_DIRECTORY: &str = "twinjudge-failures";

#[derive(clap::Args)]
pub struct StressOptions {
    /// A source file (C, C++, Rust, Go, Java, Kotlin, Python or JavaScript), or an executable
    #[arg(value_name = "SOLUTION")]
    pub files: Vec<PathBuf>,
    /// A program and its arguments, in place of a file
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// The same seed gives the same search [default: a new one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Stop the search after this many cases; full-size and adversarial inputs still follow
    #[arg(long, value_name = "N")]
    pub cases: Option<NonZeroU64>,
    /// Search for this long [default: a run ends within 15 seconds, apart from builds and runs at the time limit; no limit with --cases]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub time: Option<Duration>,
    /// The CPU time for one case [default: 2 for C, C++, Rust and Go, or else 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub time_limit: Option<Duration>,
    /// The resident memory for one run [default: 1024]
    #[arg(long, value_name = "MiB", value_parser = clap::value_parser!(u64).range(32..1 << 30))]
    pub memory_limit: Option<u64>,
    /// The stack size [default: 256 for native code, 64 on the JVM, and Node's own]
    #[arg(long, value_name = "MiB", value_parser = clap::value_parser!(u64).range(1..=4096))]
    pub stack_limit: Option<u64>,
    /// Your own tests, to run first: an input file, a directory of them or a cph file; can be repeated
    #[arg(long, value_name = "PATH")]
    pub tests: Vec<PathBuf>,
    /// Where failures are saved, to be tried first next time
    #[arg(long, value_name = "DIR", default_value = DEFAULT_FAILURE_DIRECTORY)]
    pub failures: PathBuf,
    /// Let a presentation error pass: compare tokens, and not white space
    #[arg(long)]
    pub ignore_whitespace: bool,
    /// Do not look for overruns, overflows and other undefined behaviour
    #[arg(long)]
    pub no_sanitize: bool,
    /// Leave out anti-hash and similar inputs, for a judge that has no hacks
    #[arg(long)]
    pub no_adversarial: bool,
    /// Leave out a stage of the search, to measure what it adds
    #[arg(long, value_name = "NAME", hide = true)]
    pub disable_stage: Vec<String>,
    /// Write these options, except --seed, to <stem>.twinjudge.toml beside the solution, which later runs read
    #[arg(long)]
    pub save_config: bool,
    /// Run again whenever the solution, the spec or another of the programs is saved
    #[arg(long)]
    pub watch: bool,
    /// Print one JSON object in place of the report
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub struct CustomOptions {
    #[command(flatten)]
    pub spec: SpecOptions,
    #[command(flatten)]
    pub problem: ProblemConfig,
    /// Whose compiler flags, macros and white-space rules to use [default: usual]
    #[arg(long, value_enum, ignore_case = true)]
    pub judge: Option<JudgeProfile>,
}

impl CustomOptions {
    /// Parses the spec, and rejects options that describe no problem or would have no effect.
    pub fn create_config(self, options: &StressOptions) -> Result<ProblemConfig> {
        let config = ProblemConfig {
            name: options.get_solution_name(),
            spec: self.spec.parse()?,
            is_unsanitized: options.no_sanitize,
            ..self.problem
        };
        let has_input =
            config.spec.is_some() || config.generator.is_some() || !options.tests.is_empty();
        if !has_input || options.files.len() > 1 {
            let files =
                options.files.iter().filter(|file| file.extension().is_some() || file.exists());
            let mut names = files.chain(&config.references).map(|file| file.display().to_string());
            let [solution, reference] =
                ["solution.cpp", "brute.py"].map(|example| names.next().unwrap_or(example.into()));
            let example = format!("stress {solution} --reference {reference}");
            return Err(create_no_problem_error(&example));
        }
        ensure!(
            config.checker.is_none() || !options.ignore_whitespace,
            "--ignore-whitespace cannot be used with --checker, which judges white space itself"
        );
        for (role, program, arguments) in [
            ("checker", &config.checker, &config.checker_args),
            ("validator", &config.validator, &config.validator_args),
            ("generator", &config.generator, &config.generator_args),
            ("interactor", &config.interactor, &config.interactor_args),
        ] {
            ensure!(program.is_some() || arguments.is_none(), "--{role}-args needs --{role}");
        }
        Ok(config)
    }
}

impl StressOptions {
    /// The solution's file or command line.
    pub fn get_solution_name(&self) -> String {
        let words: Vec<_> =
            self.files.iter().map(OsString::from).chain(self.command.clone()).collect();
        words.join(" ".as_ref()).display().to_string()
    }

    /// Whether the user chose the search budget.
    pub fn has_budget(&self) -> bool {
        self.time.is_some() || self.cases.is_some()
    }
}

fn parse_seconds(text: &str) -> Result<Duration> {
    let time = Duration::try_from_secs_f64(text.strip_suffix('s').unwrap_or(text).parse()?)?;
    ensure!(!time.is_zero(), "it must be more than 0");
    Ok(time.min(Duration::from_secs(1 << 30)))
}
