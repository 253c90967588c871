//! Parses a configuration file, with a caret at each error.

use std::ops::Range;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::Result;
use clap::{Arg, ArgAction, Command};
use toml_edit::{Document, Item, Value};
use twinjudge::{escaped, files};

use super::keys::{VERSION, find_key, suggest_key, takes_text};
use crate::cli::invocation::{
    Invocation, Setting, conflicts, get_problem_command, has_value_type, summarize_error,
};
use crate::cli::spec_options::RenderedError;

const MAX_FILE_MIB: u64 = 1;

/// Reads the file at `path`. Its keys are the options of `command`.
pub fn load_config(path: &Path, command: &Command) -> Result<Invocation> {
    let text = read_file(path)?;
    ConfigParser { path, text: &text, command }.parse()
}

pub fn read_file(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&files::read_edited_text(path, MAX_FILE_MIB)?).into_owned())
}

struct ConfigParser<'a> {
    path: &'a Path,
    text: &'a str,
    command: &'a Command,
}

impl ConfigParser<'_> {
    fn parse(&self) -> Result<Invocation> {
        let help = "text goes in quotes, as in reference = 'brute.py'; a spec of several lines goes between '''";
        let document = Document::parse(self.text)
            .map_err(|error| self.create_error(error.span(), error.message(), help))?;
        if let Some(version) =
            document.get("version").filter(|version| version.as_integer() != Some(VERSION))
        {
            let help =
                format!("this twinjudge reads `version = {VERSION}`; a later one needs an upgrade");
            return Err(self.create_error(version.span(), "unknown version", &help));
        }
        let problem = document.get("problem").map(|item| self.parse_problem(item)).transpose()?;
        let options = get_problem_command(self.command, problem.as_deref());
        let mut settings = Vec::new();
        let mut earlier_options: Vec<(&str, &Arg)> = Vec::new();
        for (key, item) in document.iter().filter(|(key, _)| !["version", "problem"].contains(key))
        {
            let span = document.key(key).and_then(toml_edit::Key::span);
            let Some(option) = find_key(options, key) else {
                let help = match (&problem, find_key(self.command, key)) {
                    (Some(name), Some(_)) => {
                        format!("it is for a problem of your own, and {name} is built in")
                    }
                    _ => suggest_key(key, options),
                };
                return Err(self.create_error(span, &format!("unknown key `{key}`"), &help));
            };
            let Some(setting) = self.parse_setting(option, item, options)? else { continue };
            let mut earlier = earlier_options.iter();
            if let Some((other, _)) =
                earlier.find(|(_, other)| *other == option || conflicts(options, option, other))
            {
                let message = format!("`{key}` cannot be used with `{other}`");
                return Err(self.create_error(span, &message, "remove one of them"));
            }
            earlier_options.push((key, option));
            settings.push(setting);
        }
        Ok(Invocation { problem, settings, ..Invocation::default() })
    }

    fn parse_problem(&self, item: &Item) -> Result<String> {
        let name =
            item.as_str().map(String::from).or(item.as_integer().map(|number| number.to_string()));
        let subcommand = name.and_then(|name| self.command.find_subcommand(name));
        let error = || {
            self.create_error(
                item.span(),
                "unknown problem",
                "`twinjudge list` shows the built-in problems; for your own, give a spec",
            )
        };
        Ok(subcommand.ok_or_else(error)?.get_name().into())
    }

    /// `None` for a flag that is `false`, or an empty list.
    fn parse_setting(
        &self,
        option: &Arg,
        item: &Item,
        options: &Command,
    ) -> Result<Option<Setting>> {
        let name = option.get_long().unwrap_or_default();
        let help =
            format!("--{name}: {}", option.get_help().map(ToString::to_string).unwrap_or_default());
        let create_error = |message: &str| self.create_error(item.span(), message, &help);
        if !option.get_action().takes_values() {
            let is_set = item.as_bool().ok_or_else(|| create_error("expected true or false"))?;
            return Ok(is_set.then(|| Setting { name: name.into(), values: Vec::new() }));
        }
        let values = match item.as_value() {
            Some(Value::Array(array)) if matches!(option.get_action(), ArgAction::Append) => {
                array.iter().map(Some).collect()
            }
            value => vec![value],
        };
        let parse_value = |value: Option<&Value>| match value {
            Some(Value::String(text)) if has_value_type::<PathBuf>(option) => {
                Ok(self.path.with_file_name("").join(text.value()).into())
            }
            Some(Value::String(text)) => Ok(text.value().into()),
            _ if takes_text(option) => Err(create_error("expected one string, in quotes")),
            Some(Value::Integer(number)) => Ok(number.value().to_string().into()),
            Some(Value::Float(number)) => Ok(number.value().to_string().into()),
            _ => Err(create_error("expected one string or number")),
        };
        let setting = Setting {
            name: name.into(),
            values: values.into_iter().map(parse_value).collect::<Result<_>>()?,
        };
        if setting.values.is_empty() {
            return Ok(None);
        }
        match options.clone().no_binary_name(true).try_get_matches_from(setting.to_words()) {
            Ok(_) => Ok(Some(setting)),
            Err(error) => Err(create_error(&summarize_error(&error))),
        }
    }

    fn create_error(&self, span: Option<Range<usize>>, message: &str, help: &str) -> anyhow::Error {
        let origin = escaped(self.path.display());
        let snippet = Snippet::source(self.text)
            .path(&origin)
            .annotation(AnnotationKind::Primary.span(span.unwrap_or(0..0)));
        let report =
            Level::ERROR.primary_title(message).element(snippet).element(Level::HELP.message(help));
        RenderedError(Renderer::styled().render(&[report])).into()
    }
}
