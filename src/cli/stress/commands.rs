//! The `Reproduce` and `Debug` lines of a report.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use super::shell::{format_command, quote_word};
use crate::cli::config::TRANSIENT_OPTIONS;
use crate::cli::invocation::Invocation;

/// The environment variables that choose a compiler or an interpreter.
const TOOL_VARIABLES: [&str; 3] = ["CC", "CXX", "PYTHON"];

/// The `typed` command, with `seed`, and with `case_count` as its budget.
pub fn format_reproduce_command(typed: &Invocation, seed: u64, case_count: Option<u64>) -> String {
    let mut invocation = typed.clone();
    invocation.remove_settings(&["seed", "time", "cases"]);
    let is_kept = |name: &str| name == "config" || !TRANSIENT_OPTIONS.contains(&name);
    invocation.settings.retain(|setting| is_kept(&setting.name));
    invocation.add_setting("seed", seed.to_string());
    if let Some(case_count) = case_count {
        invocation.add_setting("cases", case_count.to_string());
    }
    let format_variable = |name: &str| Some(format!("{name}={} ", quote_word(env::var_os(name)?)));
    let variables = String::from_iter(TOOL_VARIABLES.into_iter().filter_map(format_variable));
    format!("{variables}twinjudge stress {}", format_command(invocation.to_words()))
}

/// Shortens a program on `PATH` to its name, and an argument below the working directory to a
/// relative path.
pub fn format_debug_command(mut words: Vec<OsString>) -> String {
    let Some((program, arguments)) = words.split_first_mut() else { return String::new() };
    if let Some(name) = Path::new(program).file_name() {
        let search_path = env::var_os("PATH").unwrap_or_default();
        let mut candidates = env::split_paths(&search_path).map(|directory| directory.join(name));
        if candidates.find(|path| path.is_file()).is_some_and(|path| path == *program) {
            *program = name.into();
        }
    }
    if let Ok(working_directory) = env::current_dir() {
        for argument in arguments {
            if let Ok(relative) = Path::new(argument).strip_prefix(&working_directory) {
                *argument = relative.into();
            }
        }
    }
    format_command(words)
}
