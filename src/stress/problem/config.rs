//! The options of a custom problem. Each field is also a flag, and a key of the configuration file.

use std::path::PathBuf;
use std::str::FromStr;

use crate::spec::Spec;
use crate::stress::judge::jury_program::Convention;

/// What the user gives in place of a built-in problem. Each program is a source file, a directory
/// with one program's sources, or an executable.
#[derive(Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct ProblemConfig {
    /// The solution's path, which tells this problem's saved failures from another's
    #[cfg_attr(feature = "cli", arg(skip))]
    pub name: String,
    /// The input. Without it, input comes from the generator or from tests, and is not shrunk
    #[cfg_attr(feature = "cli", arg(skip))]
    pub spec: Option<Spec>,
    /// Whether the references are never checked for undefined behaviour
    #[cfg_attr(feature = "cli", arg(skip))]
    pub is_unsanitized: bool,
    /// A solution that you trust, however slow; can be repeated, the most trusted first
    #[cfg_attr(
        feature = "cli",
        arg(long = "reference", visible_alias = "brute", value_name = "FILE")
    )]
    pub references: Vec<PathBuf>,
    /// Let tokens differ in letter case
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "checker"))]
    pub ignore_case: bool,
    /// Let numbers differ by this much, absolutely or relatively
    #[cfg_attr(feature = "cli", arg(long, value_name = "E", value_parser = parse_tolerance, conflicts_with = "checker"))]
    pub tolerance: Option<f64>,
    /// Let numbers differ by this much
    #[cfg_attr(feature = "cli", arg(long, value_name = "E", value_parser = parse_tolerance, conflicts_with = "checker"))]
    pub absolute_tolerance: Option<f64>,
    /// Let numbers differ by this fraction of the expected one
    #[cfg_attr(feature = "cli", arg(long, value_name = "E", value_parser = parse_tolerance, conflicts_with = "checker"))]
    pub relative_tolerance: Option<f64>,
    /// A program that judges output, where many answers are right; it needs no reference
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub checker: Option<PathBuf>,
    /// A program that rejects input, for a guarantee that the spec cannot state
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub validator: Option<PathBuf>,
    /// A program that writes input, given a seed as its argument
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub generator: Option<PathBuf>,
    /// A program that talks to the solution; the spec describes its input file
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", conflicts_with_all = ["input_file", "output_file"]))]
    pub interactor: Option<PathBuf>,
    /// More arguments for the checker, quoted as for a shell
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORDS", allow_hyphen_values = true))]
    pub checker_args: Option<Arguments>,
    /// Arguments for the validator
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORDS", allow_hyphen_values = true))]
    pub validator_args: Option<Arguments>,
    /// Arguments for the generator; {seed} stands for the seed, which otherwise comes last
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORDS", allow_hyphen_values = true))]
    pub generator_args: Option<Arguments>,
    /// More arguments for the interactor
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORDS", allow_hyphen_values = true))]
    pub interactor_args: Option<Arguments>,
    /// How the checker, the validator and the interactor are called
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub convention: Convention,
    /// The file that the solution reads, in place of stdin
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", value_parser = parse_file_name))]
    pub input_file: Option<String>,
    /// The file that the solution writes, in place of stdout
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", value_parser = parse_file_name))]
    pub output_file: Option<String>,
}

/// The arguments of a jury program. They are split as a shell would, and never run by one.
#[derive(Clone, Debug, Default)]
pub struct Arguments(pub Vec<String>);

impl FromStr for Arguments {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        shlex::split(text).map(Self).ok_or("it has an unclosed quote, or ends in a backslash")
    }
}

#[cfg(feature = "cli")]
fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|error: &f64| error.is_finite() && *error >= 0.0)
        .ok_or("it must be a number such as 1e-6")
}

/// Accepts a name for [`ProblemConfig::input_file`] or [`ProblemConfig::output_file`].
pub fn parse_file_name(text: &str) -> Result<String, &'static str> {
    let is_name = std::path::Path::new(text).file_name().is_some_and(|name| name == text);
    is_name
        .then(|| text.into())
        .ok_or("it must be a file name without a directory, such as input.txt")
}
