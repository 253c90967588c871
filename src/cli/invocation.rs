//! A command's arguments as data, so that they can be merged with a configuration file, saved to
//! one, and printed. The options come from clap's definitions, and are listed nowhere else.

use std::any::TypeId;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

/// The search budget is one setting with two flags, so either overrides both keys.
const BUDGET_OPTIONS: [&str; 2] = ["time", "cases"];

#[derive(Clone, Default)]
pub struct Invocation {
    /// The name of a built-in problem.
    pub problem: Option<String>,
    pub settings: Vec<Setting>,
    pub positionals: Vec<OsString>,
    /// The words after `--`.
    pub trailing: Vec<OsString>,
}

/// An option that was given.
#[derive(Clone)]
pub struct Setting {
    /// The long flag, without its dashes.
    pub name: String,
    /// Empty for a flag that takes no value.
    pub values: Vec<OsString>,
}

impl Invocation {
    /// The arguments in `matches` that were typed. `command` must be built.
    pub fn from_matches(command: &Command, matches: &ArgMatches) -> Self {
        let mut invocation = Self::default();
        let (command, matches) = match matches.subcommand() {
            Some((name, matches)) => {
                invocation.problem = Some(name.into());
                (get_problem_command(command, Some(name)), matches)
            }
            None => (command, matches),
        };
        for argument in command.get_arguments().filter(|argument| argument.get_id() != "help") {
            let id = argument.get_id().as_str();
            if matches.value_source(id) != Some(ValueSource::CommandLine) {
                continue;
            }
            let values = matches.get_raw(id).filter(|_| argument.get_action().takes_values());
            let values = values.into_iter().flatten().map(OsString::from).collect();
            match argument.get_long() {
                Some(name) => invocation.settings.push(Setting { name: name.into(), values }),
                None if argument.is_last_set() => invocation.trailing = values,
                None => invocation.positionals = values,
            }
        }
        // The options that describe the problem come first.
        let has_heading =
            |name: &str| find_option(command, name).and_then(Arg::get_help_heading).is_some();
        let (first, last): (Vec<_>, _) =
            invocation.settings.iter().cloned().partition(|setting| has_heading(&setting.name));
        invocation.settings = [first, last].concat();
        invocation
    }

    pub fn get_setting(&self, name: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.name == name)
    }

    pub fn get_path(&self, name: &str) -> Option<PathBuf> {
        self.get_setting(name)?.values.first().map(PathBuf::from)
    }

    pub fn add_setting(&mut self, name: &str, value: impl Into<OsString>) {
        self.settings.push(Setting { name: name.into(), values: vec![value.into()] });
    }

    pub fn remove_settings(&mut self, names: &[&str]) {
        self.settings.retain(|setting| !names.contains(&&*setting.name));
    }

    /// Adds the problem and the settings of `defaults` that `command` has, unless a setting of
    /// this invocation has the same name or conflicts with them.
    pub fn merge_defaults(&self, command: &Command, defaults: &Self) -> Self {
        let describes_problem =
            ["spec", "spec-file", "generator"].iter().any(|name| self.get_setting(name).is_some());
        let problem =
            self.problem.clone().or(defaults.problem.clone().filter(|_| !describes_problem));
        let command = get_problem_command(command, problem.as_deref());
        let is_budget = |option: &Arg| BUDGET_OPTIONS.contains(&option.get_id().as_str());
        let is_overridden = |default: &Arg| {
            let mut typed =
                self.settings.iter().filter_map(|setting| find_option(command, &setting.name));
            typed.any(|typed| {
                typed == default
                    || is_budget(typed) && is_budget(default)
                    || conflicts(command, typed, default)
            })
        };
        let is_kept = |setting: &&Setting| {
            find_option(command, &setting.name).is_some_and(|option| !is_overridden(option))
        };
        let settings =
            defaults.settings.iter().filter(is_kept).chain(&self.settings).cloned().collect();
        let mut merged = Self { problem, settings, ..self.clone() };
        merged.remove_settings(&["config"]);
        // A program that a conflicting flag has removed takes its arguments with it.
        for Setting { name, .. } in &defaults.settings {
            let arguments = format!("{name}-args");
            if merged.get_setting(name).is_none() && self.get_setting(&arguments).is_none() {
                merged.remove_settings(&[&arguments]);
            }
        }
        merged
    }

    /// The words that follow the command's name.
    pub fn to_words(&self) -> Vec<OsString> {
        let mut words = Vec::from_iter(self.problem.iter().map(OsString::from));
        words.extend(self.settings.iter().flat_map(Setting::to_words));
        words.extend(self.positionals.iter().cloned());
        words.extend((!self.trailing.is_empty()).then(|| "--".into()));
        words.extend(self.trailing.iter().cloned());
        words
    }
}

impl Setting {
    pub fn to_words(&self) -> Vec<OsString> {
        let flag = OsString::from(format!("--{}", self.name));
        // A separate word that starts with a dash would be parsed as a flag.
        let format_value = |value: &OsString| match value.as_encoded_bytes() {
            [b'-', ..] => vec![[&flag, value].map(OsString::as_os_str).join("=".as_ref())],
            _ => vec![flag.clone(), value.clone()],
        };
        if self.values.is_empty() {
            vec![flag.clone()]
        } else {
            self.values.iter().flat_map(format_value).collect()
        }
    }
}

/// The subcommand for the built-in `problem`, or else `command` itself.
pub fn get_problem_command<'a>(command: &'a Command, problem: Option<&str>) -> &'a Command {
    problem.and_then(|name| command.find_subcommand(name)).unwrap_or(command)
}

/// The option whose long flag, or an alias of it, is `name`.
pub fn find_option<'a>(command: &'a Command, name: &str) -> Option<&'a Arg> {
    command.get_arguments().find(|option| {
        option.get_long_and_visible_aliases().is_some_and(|names| names.contains(&name))
            || option.get_long() == Some(name)
    })
}

/// Whether either option of `command` excludes the other.
pub fn conflicts(command: &Command, one: &Arg, other: &Arg) -> bool {
    command.get_arg_conflicts_with(one).contains(&other)
        || command.get_arg_conflicts_with(other).contains(&one)
}

pub fn has_value_type<T: 'static>(option: &Arg) -> bool {
    option.get_value_parser().type_id() == TypeId::of::<T>()
}

/// The message of `error`, without its heading and the usage.
pub fn summarize_error(error: &clap::Error) -> String {
    error.to_string().trim_start_matches("error: ").split("\n\n").next().unwrap_or_default().into()
}
