//! The user's programs that `gen --spec` runs.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use twinjudge::spec::Input;
use twinjudge::stress::{Arguments, Convention, CustomProblem, ProblemConfig, parse_file_name};

use crate::cli::signals;
use crate::cli::spec_options::HEADING;

#[derive(clap::Args)]
pub struct ProgramOptions {
    /// A trusted solution, which writes the .out files of a suite
    #[arg(long, visible_alias = "brute", value_name = "FILE", help_heading = HEADING, requires = "out")]
    reference: Vec<PathBuf>,
    /// A program that rejects input, for a guarantee that the spec cannot state
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    validator: Option<PathBuf>,
    /// Arguments for the validator
    #[arg(long, value_name = "WORDS", help_heading = HEADING, allow_hyphen_values = true)]
    validator_args: Option<Arguments>,
    /// The file that the reference reads, in place of stdin
    #[arg(long, value_name = "NAME", help_heading = HEADING, value_parser = parse_file_name)]
    input_file: Option<String>,
    /// The file that the reference writes, in place of stdout
    #[arg(long, value_name = "NAME", help_heading = HEADING, value_parser = parse_file_name)]
    output_file: Option<String>,
    /// How the validator is called
    #[arg(long, value_enum, default_value_t, help_heading = HEADING)]
    convention: Convention,
}

pub struct Programs<'a> {
    problem: CustomProblem,
    interrupt: &'a AtomicBool,
}

impl ProgramOptions {
    pub fn has_reference(&self) -> bool {
        !self.reference.is_empty()
    }

    /// Builds the programs for `work`, and leaves nothing of them running.
    pub fn run_with_programs(&self, work: impl FnOnce(&Programs) -> Result<()>) -> Result<()> {
        let Self { reference, validator, validator_args, input_file, output_file, convention } =
            self;
        let config = ProblemConfig {
            references: reference.clone(),
            validator_args: validator_args.clone(),
            input_file: input_file.clone(),
            output_file: output_file.clone(),
            validator: validator.clone(),
            convention: *convention,
            ..ProblemConfig::default()
        };
        let run = |interrupt: &AtomicBool| {
            let programs =
                Programs { problem: CustomProblem::build(config, interrupt)?, interrupt };
            work(&programs)?;
            Ok(programs.problem.require_reference_output()?)
        };
        // With no child process to clean up, signals keep their default action.
        if reference.is_empty() && validator.is_none() {
            run(&AtomicBool::new(false))
        } else {
            signals::defer_signals(|signals| run(&signals.interrupt))
        }
    }
}

impl Programs<'_> {
    pub fn validate_input(&self, input: &Input) -> Result<bool> {
        Ok(self.problem.validate_input(input, self.interrupt)?)
    }

    pub fn compute_expected_output(&self, input: &Input) -> Result<Option<Vec<u8>>> {
        Ok(self.problem.compute_expected_output(input, self.interrupt)?)
    }
}
