//! The options that describe a problem of the user's own, in place of a built-in one's name.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use twinjudge::problem::Problem;
use twinjudge::spec::{self, Spec};
use twinjudge::{each_problem, files};

pub const HEADING: &str = "Your own problem";

/// The spec's own limit is far lower, and gives a better message.
const MAX_FILE_MIB: u64 = 16;

#[derive(clap::Args)]
pub struct SpecOptions {
    /// The problem's input, as in 'n: 1..2e5; a[n]: -1e9..1e9'
    #[arg(long, value_name = "TEXT", help_heading = HEADING, allow_hyphen_values = true)]
    pub spec: Option<String>,
    /// The same, from a file
    #[arg(long, value_name = "FILE", help_heading = HEADING, conflicts_with = "spec")]
    pub spec_file: Option<PathBuf>,
    /// Take the options from this file, which `stress --save-config` writes
    #[cfg(unix)]
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    config: Option<PathBuf>,
}

impl SpecOptions {
    pub fn parse(&self) -> Result<Option<Spec>> {
        let from_file =
            self.spec_file.as_ref().map(|path| files::read_edited_text(path, MAX_FILE_MIB));
        let from_file =
            from_file.transpose()?.map(|text| String::from_utf8_lossy(&text).into_owned());
        let text = from_file.as_ref().or(self.spec.as_ref());
        text.map(|text| Spec::parse(text).map_err(|error| self.render_error(&error))).transpose()
    }

    pub fn render_error(&self, error: &spec::Error) -> anyhow::Error {
        let origin = self
            .spec_file
            .as_ref()
            .map_or("--spec".into(), |path| twinjudge::escaped(path.display()));
        RenderedError(error.render(&origin)).into()
    }
}

/// An error that has its own heading and colours, and in which users' text is already escaped.
#[derive(Debug)]
pub struct RenderedError(pub String);

impl fmt::Display for RenderedError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RenderedError {}

/// The error for a command with neither a problem name nor a spec. `example` follows the word `twinjudge`.
pub fn create_no_problem_error(example: &str) -> anyhow::Error {
    let names = each_problem!(P => P::NAME).join(", ");
    anyhow::anyhow!(
        "name a built-in problem ({names}), or describe your own problem's input in a line:\n\n  \
         twinjudge {example} --spec 'n: 1..2e5; a[n]: -1e9..1e9'\n\n\
         `twinjudge stress --help` shows how to write a spec."
    )
}
