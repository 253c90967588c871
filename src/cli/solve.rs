//! `twinjudge solve`

use std::{io, process};

use anyhow::Result;
use clap::ArgMatches;
use twinjudge::problem::Engine;
use twinjudge::solve::{Error, Event, Solver};

use super::for_problem::{CliProblem, ProblemCommand};
use super::input::{Input, replace_rules_with_flags};
use super::{Status, print_note, report_error};

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    input: Input,
    /// Which engine answers
    #[arg(long, value_enum, default_value_t)]
    engine: EngineName,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum EngineName {
    #[default]
    Optimized,
    Reference,
}

impl ProblemCommand for Solve {
    type Output = Status;

    const USAGE: &str = "solve <PROBLEM> [FILE] [OPTIONS]";
    const EXAMPLES: &str = "\
Examples:
  echo JYFTYR | twinjudge solve yuanfen
  twinjudge solve interpreter program.txt --judge kattis";

    fn run<P: CliProblem>(self, matches: &ArgMatches) -> Result<Status> {
        let rules = P::from_arg_matches(matches)?;
        let engine = match self.engine {
            EngineName::Optimized => Engine::default(),
            EngineName::Reference => Engine::Reference,
        };
        // A failure ends the process at once, as another thread may be waiting for input.
        let listener = |event: Event| match event {
            Event::Caveat { case, message } => {
                let message = replace_rules_with_flags(message);
                print_note(format_args!("note: {}: case {case}: {message}", self.input.get_name()));
            }
            Event::Failure(Error::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                process::exit(Status::Success as i32)
            }
            Event::Failure(error) => {
                process::exit(report_error(&self.input.locate_error(error)) as i32)
            }
        };
        let solver = Solver { engine, ..Solver::new(&rules) };
        solver
            .run(self.input.open()?, io::stdout(), listener)
            .map_err(|error| self.input.locate_error(&error))?;
        Ok(Status::Success)
    }
}
