//! Formats commands that a user can paste into a shell.

use std::ffi::OsStr;

pub fn format_command(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    Vec::from_iter(words.into_iter().map(quote_word)).join(" ")
}

/// A control character is written as an escape, so that printing the word cannot drive a terminal.
pub fn quote_word(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    let escape = |character: char| match character {
        '\'' | '\\' => format!("\\{character}"),
        '\n' => "\\n".into(),
        _ if character.is_control() => {
            character.to_string().bytes().map(|byte| format!("\\x{byte:02x}")).collect()
        }
        _ => character.into(),
    };
    match shlex::try_quote(&word) {
        Ok(quoted) if !word.contains(char::is_control) => quoted.into(),
        _ => format!("$'{}'", word.chars().map(escape).collect::<String>()),
    }
}
