//! The supported languages. `build/toolchain.rs` maps each to the function that builds it.

use std::path::Path;
use std::time::Duration;

#[derive(Debug, PartialEq, Eq)]
pub struct Language {
    /// File extensions, the most common first.
    extensions: &'static [&'static str],
    /// The default time limit for one test case.
    pub time_limit: Duration,
}

const NATIVE_LIMIT: Duration = Duration::from_secs(2);
const MANAGED_LIMIT: Duration = Language::GENEROUS_TIME_LIMIT;

pub const C: &Language = &Language::new(&["c"], NATIVE_LIMIT);
pub const CPP: &Language = &Language::new(&["cpp", "cc", "cxx", "c++", "C"], NATIVE_LIMIT);
pub const RUST: &Language = &Language::new(&["rs"], NATIVE_LIMIT);
pub const GO: &Language = &Language::new(&["go"], NATIVE_LIMIT);
pub const JAVA: &Language = &Language::new(&["java"], MANAGED_LIMIT);
pub const KOTLIN: &Language = &Language::new(&["kt"], MANAGED_LIMIT);
pub const PYTHON: &Language = &Language::new(&["py"], MANAGED_LIMIT);
pub const JAVASCRIPT: &Language = &Language::new(&["js", "mjs", "cjs"], MANAGED_LIMIT);

const LANGUAGES: [&Language; 8] = [C, CPP, RUST, GO, JAVA, KOTLIN, PYTHON, JAVASCRIPT];

/// The most common extension of each language, for error messages: `.c .cpp ...`.
pub fn extensions() -> String {
    LANGUAGES.map(|language| format!(".{}", language.extensions[0])).join(" ")
}

impl Language {
    /// The time limit for interpreted and JVM languages, and for programs in an unknown language.
    pub const GENEROUS_TIME_LIMIT: Duration = Duration::from_secs(10);

    const fn new(extensions: &'static [&'static str], time_limit: Duration) -> Self {
        Self { extensions, time_limit }
    }

    /// The language that the extension of `path` implies.
    pub fn from_path(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?;
        let find_language = |extension: &str| {
            LANGUAGES.into_iter().find(|language| language.extensions.contains(&extension))
        };
        find_language(extension).or_else(|| find_language(&extension.to_ascii_lowercase()))
    }
}
