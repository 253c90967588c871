//! `twinjudge corpus`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ArgMatches;
use twinjudge::differential::corpus::{self, Entry};
use twinjudge::differential::import::{self, Overflow, Selection, Source, select};
use twinjudge::differential::{Disagreement, fuzz};
use twinjudge::each_problem;
use twinjudge::problem::style::{BAD, GOOD};
use twinjudge::problem::{Generate, Problem};

use super::for_problem::{CliProblem, ForProblem, ProblemCommand};
use super::input::Input;
use super::{Status, counted, print_to_stdout, report_error};

const MAX_INPUT_MIB: u64 = 64;

#[derive(clap::Subcommand)]
pub enum Corpus {
    /// Run RON cases through every engine
    #[command(after_help = "Example:\n  twinjudge corpus replay corpus/yuanfen")]
    Replay {
        /// A file, or a directory to search [default: ./corpus, or else the built-in cases]
        path: Option<PathBuf>,
    },
    /// Keep judge input, a failed test's output or a libFuzzer artifact as a RON case
    Add(ForProblem<Add>),
    /// Write the built-in cases as seeds for the fuzz targets, one directory for each problem
    #[command(after_help = "Example:\n  twinjudge corpus seeds target/seeds")]
    Seeds {
        /// The output directory
        #[arg(value_name = "DIR")]
        output_directory: PathBuf,
    },
}

impl Corpus {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Replay { path } => replay_all(path.as_deref()),
            Self::Add(add) => add.run(),
            Self::Seeds { output_directory } => {
                each_problem!(P => write_seeds::<P>(&output_directory))
                    .into_iter()
                    .collect::<Result<()>>()?;
                Ok(Status::Success)
            }
        }
    }
}

fn replay_all(path: Option<&Path>) -> Result<Status> {
    let path = path.or(Some(Path::new("corpus")).filter(|local| local.is_dir()));
    let entries = path.map_or_else(|| Ok(corpus::built_in()), corpus::read)?;
    ensure!(!entries.is_empty(), "no .ron files in {}", path.unwrap_or(Path::new("")).display());
    let (mut passed_count, mut status) = (0, Status::Success);
    for entry in &entries {
        match replay_entry(entry) {
            Ok(Ok(())) => passed_count += 1,
            Ok(Err(disagreement)) => {
                print_to_stdout(|out| {
                    writeln!(out, "{BAD}{}{BAD:#}: {disagreement}", entry.path.display())
                })?;
                status = status.max(Status::Disagreement);
            }
            Err(error) => status = report_error(&error),
        }
    }
    let style = if status == Status::Success { GOOD } else { BAD };
    let total =
        counted(entries.len() as u64, if path.is_some() { "case" } else { "built-in case" });
    print_to_stdout(|out| writeln!(out, "{style}{passed_count} of {total} passed{style:#}"))?;
    Ok(status)
}

fn replay_entry(entry: &Entry) -> Result<Result<(), Disagreement>> {
    let name = entry.problem()?;
    let replays = each_problem!(P => (P::NAME == name).then(|| Ok(entry.parse::<P>()?.replay())));
    replays.into_iter().flatten().next().unwrap_or_else(|| {
        #[cfg(unix)]
        if let Some(saved) = twinjudge::stress::SavedFailure::read(&entry.path).transpose() {
            let replayed = saved.and_then(|saved| saved.replay());
            return replayed
                .map(Ok)
                .map_err(|reason| anyhow!("{}: {reason}", entry.path.display()));
        }
        let known = each_problem!(P => P::NAME).join(", ");
        bail!("{}: the problem {name:?} is not one of {known}", entry.path.display())
    })
}

fn write_seeds<P: Generate>(output_directory: &Path) -> Result<()> {
    for (index, regression) in corpus::built_in_for::<P>().iter().enumerate() {
        corpus::save_files(
            &output_directory.join(P::NAME),
            &index.to_string(),
            &[("seed", &fuzz::seed(regression))],
        )?;
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct Add {
    #[command(flatten)]
    input: Input,
    /// A sentence on the mistake that the case would catch
    #[arg(long, value_name = "TEXT", default_value = "A case that was worth keeping.")]
    guards: String,
    /// The name of the file; a number is added if it is taken
    #[arg(long, default_value = "case", value_parser = parse_file_stem)]
    name: String,
    /// The corpus, which has a directory for each problem
    #[arg(long, value_name = "DIR", default_value = "corpus")]
    corpus: PathBuf,
    /// What the input is [default: judged by its name and contents]
    #[arg(long, value_enum, value_name = "KIND")]
    from: Option<Source>,
}

impl ProblemCommand for Add {
    type Output = Status;

    const USAGE: &str = "corpus add <PROBLEM> [FILE] [OPTIONS]";
    const EXAMPLES: &str = "\
Examples:
  echo HPBGN | twinjudge corpus add yuanfen --name last-start --guards 'Stopping at 9,999.'
  cargo test 2>&1 | twinjudge corpus add interpreter
  twinjudge corpus add numpuzz fuzz/artifacts/numpuzz_text/crash-5ba9";

    fn run<P: CliProblem>(self, matches: &ArgMatches) -> Result<Status> {
        let rules = P::from_arg_matches(matches)?;
        let name = self.input.get_name();
        let bytes = twinjudge::files::read_at_most(self.input.open()?, MAX_INPUT_MIB)
            .context(name.clone())?;

        let source = self.from.unwrap_or_else(|| Source::of::<P>(self.input.get_path(), &bytes));
        let Selection { regressions, overflow } = select(&rules, source, &bytes, &self.guards)
            .map_err(|error| match error {
                import::Error::Input(error) => self.input.locate_error(&error),
                error => anyhow!("{name}: {error}"),
            })?;
        if let Some(Overflow { cases, compared }) = overflow {
            let kept = regressions.len();
            super::print_note(format_args!(
                "note: keeping the first {kept} of {cases} cases; the engines agree on the first {compared}"
            ));
        }
        let mut status = Status::Success;
        for regression in regressions {
            let path = corpus::save(&self.corpus.join(P::NAME), &self.name, &regression)?;
            print_to_stdout(|out| writeln!(out, "{}", path.display()))?;
            if let Err(disagreement) = regression.replay() {
                super::print_note(format_args!("{disagreement}"));
                status = Status::Disagreement;
            }
        }
        Ok(status)
    }
}

fn parse_file_stem(name: &str) -> Result<String> {
    let stem = name.strip_suffix(".ron").unwrap_or(name);
    ensure!(!stem.is_empty() && !stem.contains(std::path::is_separator), "it must be a file name");
    Ok(stem.into())
}
