//! `twinjudge validate`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{ArgMatches, Args, Command};
use twinjudge::problem::style::{BAD, GOOD};
use twinjudge::{escaped, files, strict};

use super::for_problem::{AnyProblemCommand, CliProblem, ProblemCommand, parse_strict_rules};
use super::input::replace_rules_with_flags;
use super::spec_options::{SpecOptions, create_no_problem_error};
use super::{Status, counted, print_to_stdout, report_error};

#[derive(Args)]
pub struct Validate {
    /// The files to check, or - for stdin [default: stdin]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl ProblemCommand for Validate {
    type Output = Status;

    const USAGE: &str = "validate <PROBLEM | --spec TEXT> [FILE]...";
    const EXAMPLES: &str = "\
Examples:
  twinjudge validate yuanfen test/*.in
  twinjudge validate --spec 'n: 1..2e5; a[n]: -1e9..1e9' sample.in";

    fn add_options<P: CliProblem>(command: Command) -> Command {
        P::StrictOptions::augment_args(command)
    }

    fn run<P: CliProblem>(self, matches: &ArgMatches) -> Result<Status> {
        let rules = parse_strict_rules::<P>(matches)?;
        self.check_files(|text| {
            let cases = strict::read(&rules, text).map_err(|violation| {
                let reason = violation
                    .case
                    .as_ref()
                    .map(|case| format!(": {}", rules.describe_violation(case)));
                replace_rules_with_flags(&violation.to_string()) + &reason.unwrap_or_default()
            })?;
            let max_case_count = rules.most_cases();
            if cases.len() > max_case_count && rules.has_case_limit() {
                let position = strict::start_of(&rules, &cases, max_case_count);
                return Err(format!(
                    "{position}: the statement allows {max_case_count} cases, and there are {}",
                    cases.len()
                ));
            }
            Ok(format!("strict, {}", counted(cases.len() as u64, "case")))
        })
    }
}

impl AnyProblemCommand for Validate {
    type CustomOptions = SpecOptions;

    fn run_custom(self, spec_options: SpecOptions) -> Result<Status> {
        let spec =
            spec_options.parse()?.ok_or_else(|| create_no_problem_error("validate sample.in"))?;
        self.check_files(|text| match spec.read(text) {
            Ok(input) => Ok(format!("valid, {}", counted(input.tokens() as u64, "token"))),
            Err(mismatch) => Err(mismatch.to_string()),
        })
    }
}

impl Validate {
    /// `check` returns a summary of a valid file, or `line:column: reason` for an invalid one.
    fn check_files(&self, check: impl Fn(&[u8]) -> Result<String, String>) -> Result<Status> {
        let stdin = [PathBuf::from("-")];
        let mut status = Status::Success;
        for path in if self.files.is_empty() { &stdin[..] } else { &self.files } {
            let name =
                if path == Path::new("-") { "<stdin>".into() } else { escaped(path.display()) };
            match read_input(path).map(|text| check(&text)) {
                Ok(Ok(summary)) => {
                    print_to_stdout(|out| writeln!(out, "{GOOD}{name}{GOOD:#}: {summary}"))?
                }
                Ok(Err(violation)) => {
                    print_to_stdout(|out| {
                        writeln!(out, "{BAD}{name}{BAD:#}:{}", escaped(violation))
                    })?;
                    status = status.max(Status::Disagreement);
                }
                Err(error) => status = report_error(&error),
            }
        }
        Ok(status)
    }
}

fn read_input(path: &Path) -> Result<Vec<u8>> {
    if path == Path::new("-") {
        return files::read_text_from(io::stdin(), files::LARGEST_TEST_MIB).context("<stdin>");
    }
    Ok(files::read_text(path, files::LARGEST_TEST_MIB)?)
}
