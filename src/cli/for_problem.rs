//! Gives a command one subcommand for each problem, so that each shows only its own options.

use std::marker::PhantomData;

use anyhow::{Result, anyhow, bail};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use twinjudge::each_problem;
use twinjudge::problem::Problem;

use super::invocation::{Invocation, summarize_error};
pub use super::problems::CliProblem;

/// The arguments of a command that works on any one problem.
pub trait ProblemCommand: Args {
    type Output;

    /// What is typed after `twinjudge`.
    const USAGE: &str;
    const EXAMPLES: &str;

    /// Adds the options that depend on the problem.
    fn add_options<P: CliProblem>(command: Command) -> Command {
        P::augment_args(command)
    }

    fn run<P: CliProblem>(self, matches: &ArgMatches) -> Result<Self::Output>;
}

/// A command that also works on a problem which the user describes.
pub trait AnyProblemCommand: ProblemCommand {
    /// The options that replace a problem's name.
    type CustomOptions: Args;

    fn run_custom(self, options: Self::CustomOptions) -> Result<Self::Output>;
}

/// The rules that a problem's strict options chose, with the rest at their defaults.
pub fn parse_strict_rules<P: CliProblem>(matches: &ArgMatches) -> Result<P> {
    Ok(P::StrictOptions::from_arg_matches(matches)?.into())
}

pub struct ForProblem<C> {
    matches: ArgMatches,
    command: PhantomData<C>,
}

impl<C: ProblemCommand> ForProblem<C> {
    pub fn run(self) -> Result<C::Output> {
        let (name, matches) = self.matches.subcommand().expect("a problem is required");
        let command = C::from_arg_matches(matches)?;
        let runs = each_problem!(P => (P::NAME, C::run::<P> as fn(C, &ArgMatches) -> _));
        let (_, run) = runs
            .into_iter()
            .find(|run| run.0 == name)
            .expect("clap accepts only these subcommands");
        run(command, matches)
    }

    fn create_argument_command() -> Command {
        C::augment_args(Command::new(""))
    }

    fn add_problem_subcommands(command: Command) -> Command {
        // Global options can come before the problem as well as after it.
        let own = Self::create_argument_command();
        let options = own.get_arguments().filter(|arg| !arg.is_positional());
        command
            .args(options.map(|option| option.clone().global(true)))
            .subcommands(each_problem!(P => Self::create_subcommand::<P>()))
            .arg_required_else_help(true)
            .disable_help_subcommand(true)
            .subcommand_help_heading(
                "Built-in problems (by name or number; add --help for their own options)",
            )
            .override_usage(format!("twinjudge {}", C::USAGE))
            .after_help(C::EXAMPLES)
    }

    /// Nothing is built until it is needed, which keeps start-up short.
    fn create_subcommand<P: CliProblem>() -> Command {
        let about = || format!("UVa {}, {}", P::NUMBER, P::TITLE);
        Command::new(P::NAME).alias(P::NUMBER.to_string()).about(about()).defer(|command| {
            let about = command.get_about().cloned().unwrap_or_default();
            C::add_options::<P>(command.args(Self::create_argument_command().get_positionals()))
                .about(about)
                .long_about(None)
                .after_help(C::EXAMPLES)
        })
    }
}

impl<C: ProblemCommand> Args for ForProblem<C> {
    fn augment_args(command: Command) -> Command {
        command.defer(|command| Self::add_problem_subcommands(command).subcommand_required(true))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<C> FromArgMatches for ForProblem<C> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self { matches: matches.clone(), command: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.matches = matches.clone();
        Ok(())
    }
}

/// A [`ForProblem`] in which custom options can replace the problem's name.
pub struct ForAnyProblem<C>(ForProblem<C>);

impl<C: AnyProblemCommand> ForAnyProblem<C> {
    pub fn run(self) -> Result<C::Output> {
        let matches = &self.0.matches;
        if matches.subcommand().is_none() {
            return C::from_arg_matches(matches)?
                .run_custom(C::CustomOptions::from_arg_matches(matches)?);
        }
        self.reject_custom_options()?;
        self.0.run()
    }

    /// The definition of this command alone, with its subcommands built.
    pub fn build_command() -> Command {
        let mut command = Self::augment_args(Command::new("twinjudge").no_binary_name(true));
        command.build();
        command
    }

    pub fn has_config(&self) -> bool {
        self.0.matches.contains_id("config")
    }

    pub fn get_invocation(&self, command: &Command) -> Result<Invocation> {
        self.reject_custom_options()?;
        Ok(Invocation::from_matches(command, &self.0.matches))
    }

    pub fn from_invocation(command: &Command, invocation: &Invocation) -> Result<Self> {
        match command
            .clone()
            .arg_required_else_help(false)
            .try_get_matches_from(invocation.to_words())
        {
            Ok(matches) => Ok(Self::from_arg_matches(&matches)?),
            Err(error) => Err(anyhow!("with the configuration file, {}", summarize_error(&error))),
        }
    }

    fn reject_custom_options(&self) -> Result<()> {
        let matches = &self.0.matches;
        let Some(name) = matches.subcommand_name() else { return Ok(()) };
        let custom = C::CustomOptions::augment_args(Command::new(""));
        let is_given = |option: &&clap::Arg| {
            matches.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        if let Some(option) = custom.get_arguments().find(is_given) {
            bail!(
                "--{} is for a problem of your own, and {name} is built in",
                option.get_long().unwrap_or_default()
            );
        }
        Ok(())
    }
}

impl<C: AnyProblemCommand> Args for ForAnyProblem<C> {
    fn augment_args(command: Command) -> Command {
        command.defer(|command| {
            let command =
                command.args(ForProblem::<C>::create_argument_command().get_positionals());
            C::CustomOptions::augment_args(ForProblem::<C>::add_problem_subcommands(command))
        })
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<C> FromArgMatches for ForAnyProblem<C> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        ForProblem::from_arg_matches(matches).map(Self)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.update_from_arg_matches(matches)
    }
}
