//! Which options are keys of the configuration file.

use std::path::PathBuf;

use clap::{Arg, Command};
use twinjudge::find_similar_word;
use twinjudge::stress::Arguments;

use crate::cli::invocation::{find_option, has_value_type};

pub const VERSION: i64 = 1;

/// The flags that say what one command does, and are not keys.
pub const TRANSIENT_OPTIONS: [&str; 5] = ["config", "save-config", "watch", "json", "help"];

/// The option that `key` sets.
pub fn find_key<'a>(options: &'a Command, key: &str) -> Option<&'a Arg> {
    find_option(options, key).filter(|_| !TRANSIENT_OPTIONS.contains(&key))
}

/// Whether a value of `option` is text, even if it looks like a number.
pub fn takes_text(option: &Arg) -> bool {
    has_value_type::<PathBuf>(option)
        || has_value_type::<String>(option)
        || has_value_type::<Arguments>(option)
}

pub fn suggest_key(key: &str, options: &Command) -> String {
    if TRANSIENT_OPTIONS.contains(&key) {
        return format!("--{key} can only be given on the command line");
    }
    let names = options.get_arguments().filter_map(Arg::get_long).chain(["version", "problem"]);
    match find_similar_word(key, names) {
        Some(name) => format!("did you mean `{name}`?"),
        None => "the keys are the names of the flags in `twinjudge stress --help`".into(),
    }
}
