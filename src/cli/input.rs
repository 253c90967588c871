//! A file or stdin, and errors that name it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::{Args, Command};
use twinjudge::each_problem;
use twinjudge::problem::{Explain, Problem};
use twinjudge::solve::Error;

#[derive(Args)]
pub struct Input {
    /// The file to read, or - for stdin [default: stdin]
    file: Option<PathBuf>,
}

impl Input {
    pub fn get_path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| *path != Path::new("-"))
    }

    pub fn get_name(&self) -> String {
        self.get_path().map_or("<stdin>".into(), |path| path.display().to_string())
    }

    pub fn open(&self) -> Result<Box<dyn Read + Send>> {
        Ok(match self.get_path() {
            Some(path) => Box::new(
                File::open(path).with_context(|| format!("cannot open {}", self.get_name()))?,
            ),
            None => Box::new(io::stdin()),
        })
    }

    /// Prefixes `error` with this input's name, in the `file:line:column` form that editors parse.
    pub fn locate_error(&self, error: &Error) -> anyhow::Error {
        let message = replace_rules_with_flags(&error.to_string());
        match error {
            Error::Syntax { .. } => anyhow!("{}:{message}", self.get_name()),
            Error::Refused { .. } | Error::Read(_) => anyhow!("{}: {message}", self.get_name()),
            Error::Write(_) => anyhow!("{message}"),
        }
    }
}

/// A library's message with each rule as its flag: `` `halt=1xx` `` becomes `--halt 1xx`.
pub fn replace_rules_with_flags(message: &str) -> String {
    let commands = each_problem!(P => {
        <P as Explain>::View::augment_args(P::augment_args(Command::new(P::NAME)))
    });
    let format_flag = |quoted: &str| {
        let rule = quoted.split('=').next()?;
        let mut options = commands.iter().flat_map(Command::get_arguments);
        let flag = options.find(|option| option.get_id() == rule)?.get_long()?;
        Some(format!("--{flag}{}", quoted[rule.len()..].replace('=', " ")))
    };
    // Any other backticks are the user's own, quoted from the input.
    message.split('`').fold(message.to_owned(), |message, piece| match format_flag(piece) {
        Some(flag) => message.replace(&format!("`{piece}`"), &flag),
        None => message,
    })
}
