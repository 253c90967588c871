//! `twinjudge explain`

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow;

use anyhow::{Result, bail};
use clap::{ArgMatches, Args, Command, FromArgMatches};
use twinjudge::problem::style::STRONG;
use twinjudge::solve::each_case;

use super::for_problem::{CliProblem, ProblemCommand};
use super::input::{Input, replace_rules_with_flags};
use super::{Status, counted, get_terminal_width, print_to_stdout};

#[derive(Args)]
pub struct ExplainOptions {
    #[command(flatten)]
    input: Input,
    /// Show only this case, counting from 1
    #[arg(long, value_name = "N")]
    case: Option<NonZeroU64>,
}

impl ProblemCommand for ExplainOptions {
    type Output = Status;

    const USAGE: &str = "explain <PROBLEM> [FILE] [OPTIONS]";
    const EXAMPLES: &str = "\
Examples:
  echo JYFTYR | twinjudge explain yuanfen --st 81
  twinjudge explain interpreter programs.txt --case 2";

    fn add_options<P: CliProblem>(command: Command) -> Command {
        P::augment_args(P::View::augment_args(command))
    }

    fn run<P: CliProblem>(self, matches: &ArgMatches) -> Result<Status> {
        let (rules, view) = (P::from_arg_matches(matches)?, P::View::from_arg_matches(matches)?);
        let (input, selected_case) = (self.input.open()?, self.case.map(NonZeroU64::get));
        let (mut case_number, mut read_result) = (0, Ok(()));
        print_to_stdout(|out| {
            let mut write_result = Ok(());
            read_result = each_case(&rules, input, |case| {
                case_number += 1;
                if selected_case.is_none_or(|selected_case| selected_case == case_number) {
                    let gap = if selected_case.is_none() && case_number > 1 { "\n" } else { "" };
                    write_result = writeln!(out, "{gap}{STRONG}Case {case_number}{STRONG:#}")
                        .and_then(|()| {
                            rules.explain(
                                &case,
                                &view,
                                get_terminal_width(),
                                &mut RuleFlagWriter(out),
                            )
                        })
                        .and_then(|()| out.flush());
                }
                let is_done = write_result.is_err() || selected_case == Some(case_number);
                if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            write_result
        })?;
        read_result.map_err(|error| self.input.locate_error(&error))?;
        let (name, selected_case) = (self.input.get_name(), selected_case.unwrap_or(1));
        if case_number < selected_case {
            bail!(
                "{name}: there is no case {selected_case}: the input has {}",
                counted(case_number, "case")
            );
        }
        Ok(Status::Success)
    }
}

/// Forwards text, with each rule name replaced by its flag. Formatting writes each message whole.
struct RuleFlagWriter<'a, W>(&'a mut W);

impl<W: Write> Write for RuleFlagWriter<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match str::from_utf8(bytes) {
            Ok(text) if text.contains('`') => {
                self.0.write_all(replace_rules_with_flags(text).as_bytes())?
            }
            _ => self.0.write_all(bytes)?,
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
