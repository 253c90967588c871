//! The library's report, followed by the saved files and the follow-up commands.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use twinjudge::escaped;
use twinjudge::problem::style::FAINT;
use twinjudge::stress::{Clue, Comparison, Difference, Failure, Report, Saved, TestProblem};

use crate::cli::{get_terminal_width, print_note};

pub struct CommandReport<'a, P: TestProblem> {
    pub problem: &'a str,
    pub report: &'a Report<P>,
    pub config_path: Option<PathBuf>,
    pub saved: Option<Saved>,
    /// The option under which the output would have passed.
    pub lenient_option: Option<String>,
    pub explain: Option<String>,
    pub debug: Option<String>,
    pub reproduce: String,
}

impl<P: TestProblem> CommandReport<'_, P> {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.report.write(out, get_terminal_width())?;
        let mut rows = Vec::new();
        rows.extend(
            self.lenient_option
                .iter()
                .map(|option| ("Try", format!("{option}, if the judge allows that"))),
        );
        rows.extend(self.config_path.iter().map(|path| ("Config", path.display().to_string())));
        if let Some(Saved { input, has_expected, actual, stderr }) = &self.saved {
            rows.push((
                "Saved",
                format!("{}{}", input.display(), if *has_expected { " (and .out)" } else { "" }),
            ));
            rows.extend(actual.iter().chain(stderr).map(|path| ("", path.display().to_string())));
        }
        rows.extend(self.explain.clone().map(|command| ("Explain", command)));
        rows.extend(self.debug.clone().map(|command| ("Debug", command)));
        rows.extend(self.report.failure.as_ref().map(|_| ("Reproduce", self.reproduce.clone())));
        if !rows.is_empty() {
            writeln!(out)?;
        }
        rows.iter().try_for_each(|(label, text)| {
            writeln!(out, "{FAINT}{label:11}{FAINT:#}{}", escaped(text))
        })
    }
}

/// An unwritable `directory` is only a warning, so that the user still gets the report.
pub fn save_failure<P: TestProblem>(
    failure: &Failure<P>,
    rules: &P,
    directory: &Path,
) -> Option<Saved> {
    let warn = |error: &_| {
        print_note(format_args!("warning: the failure is not saved: {}", escaped(error)))
    };
    failure.save_all(rules, directory).inspect_err(warn).ok()
}

/// The option under which `failure` would have passed. Only a custom problem takes those for clues.
pub fn find_lenient_option<P: TestProblem>(
    failure: &Failure<P>,
    is_custom: bool,
) -> Option<String> {
    match failure.comparison {
        Comparison::BadlySpaced(Difference::At { .. }) => Some("--ignore-whitespace".into()),
        _ => failure.clues.iter().filter(|_| is_custom).find_map(get_lenient_option),
    }
}

/// The option that ignores what `clue` says is the only difference.
pub fn get_lenient_option(clue: &Clue) -> Option<String> {
    match clue {
        Clue::OnlyLetterCase => Some("--ignore-case".into()),
        Clue::OnlyLastDigits(tolerance) => Some(format!("--tolerance {tolerance:e}")),
        _ => None,
    }
}
