//! Arguments and reports. The work is done by the library.

#[cfg(unix)]
mod config;
mod corpus;
mod explain;
mod for_problem;
mod generate;
mod input;
mod invocation;
mod list;
mod problems;
#[cfg(unix)]
mod signals;
mod solve;
mod spec_options;
#[cfg(unix)]
mod stress;
mod validate;

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser};
use twinjudge::counted;
use twinjudge::problem::style::BAD;

use for_problem::{AnyProblemCommand, ForAnyProblem, ForProblem};

/// Solves online-judge problems, and finds and shrinks the bug in your own solution
#[derive(Parser)]
#[command(
    name = "twinjudge",
    version,
    after_help = "\
Examples:
  twinjudge stress solution.cpp --reference brute.py --spec 'n: 1..2e5; a[n]: -1e9..1e9'
  twinjudge stress yuanfen solution.cpp

Exit status: 0 for success, 1 if a disagreement was found, 2 for bad input or usage, 3 if a
stress test was inconclusive."
)]
enum Command {
    /// Answer the judge input in a file or on stdin
    Solve(ForProblem<solve::Solve>),
    /// Find the bug in a source file or a command, and shrink it
    #[cfg(unix)]
    Stress(ForAnyProblem<stress::StressOptions>),
    /// Show why the answer to a case in a file or on stdin is what it is
    Explain(ForProblem<explain::ExplainOptions>),
    /// Write valid judge input, or a test suite
    Gen(ForAnyProblem<generate::Gen>),
    /// Say whether input is what the statement promises, and if not, where and why
    Validate(ForAnyProblem<validate::Validate>),
    /// Replay and add regression cases
    #[command(subcommand, after_help = "Example:\n  twinjudge corpus replay")]
    Corpus(corpus::Corpus),
    /// Show the problems, their judges and their families of cases
    #[command(after_help = "Example:\n  twinjudge list")]
    List,
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(twinjudge completions bash)")]
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
    #[cfg(unix)]
    #[command(hide = true)]
    PrepareHeaders(stress::PrepareHeaders),
}

/// How a command ended. The value is the exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    Disagreement = 1,
    BadInput = 2,
    #[cfg(unix)]
    Inconclusive = 3,
}

pub fn main() -> ExitCode {
    ExitCode::from(run(Command::parse()).unwrap_or_else(|error| report_error(&error)) as u8)
}

fn run(command: Command) -> Result<Status> {
    match command {
        Command::Solve(solve) => solve.run(),
        #[cfg(unix)]
        Command::Stress(options) => stress::run(options),
        Command::Explain(explain) => explain.run(),
        Command::Gen(generate) => apply_config(generate)?.run(),
        Command::Validate(validate) => apply_config(validate)?.run(),
        #[cfg(unix)]
        Command::PrepareHeaders(prepare) => prepare.run(),
        Command::Corpus(corpus) => corpus.run(),
        Command::List => print_to_stdout(list::write_problems).map(|()| Status::Success),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "twinjudge", &mut script);
            print_to_stdout(|out| out.write_all(&script)).map(|()| Status::Success)
        }
    }
}

/// Adds the keys of the `--config` file that describe the problem's input.
#[cfg(unix)]
fn apply_config<C: AnyProblemCommand>(parsed: ForAnyProblem<C>) -> Result<ForAnyProblem<C>> {
    if !parsed.has_config() {
        return Ok(parsed);
    }
    let command = ForAnyProblem::<C>::build_command();
    let typed = parsed.get_invocation(&command)?;
    let path = typed.get_path("config").unwrap_or_default();
    let mut defaults =
        config::load_config(&path, &ForAnyProblem::<stress::StressOptions>::build_command())?;
    defaults.remove_settings(&["seed", "cases"]);
    if typed.get_setting("out").is_none() {
        defaults.remove_settings(&["reference"]);
    }
    if defaults.get_setting("validator").is_some()
        && invocation::find_option(&command, "validator").is_none()
    {
        print_note(format_args!("note: only the spec is checked, and the validator is not run"));
    }
    ForAnyProblem::from_invocation(&command, &typed.merge_defaults(&command, &defaults))
}

#[cfg(not(unix))]
fn apply_config<C: AnyProblemCommand>(parsed: ForAnyProblem<C>) -> Result<ForAnyProblem<C>> {
    Ok(parsed)
}

fn report_error(error: &anyhow::Error) -> Status {
    match error.downcast_ref() {
        Some(spec_options::RenderedError(error)) => print_note(format_args!("{error}")),
        None => print_note(format_args!(
            "{BAD}error:{BAD:#} {}",
            twinjudge::escaped(format_args!("{error:#}"))
        )),
    }
    Status::BadInput
}

/// Writes a line on stderr. A write error is ignored, as it could not be reported.
fn print_note(line: fmt::Arguments) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// Stdout, which keeps colour only on a terminal.
type BufferedStdout = io::BufWriter<anstream::AutoStream<io::Stdout>>;

fn print_to_stdout(write: impl FnOnce(&mut BufferedStdout) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::new(anstream::stdout());
    ignore_broken_pipe(write(&mut out).and_then(|()| out.flush()))
}

/// A reader that closes the pipe early, such as `head`, is not an error.
fn ignore_broken_pipe(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}

fn get_terminal_width() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(80, |(width, _)| width.0.into())
}

/// A random seed of at most six digits, so that it is easy to type.
fn create_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}
