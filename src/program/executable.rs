//! A program that is ready to run, and the mapping of its messages to the user's source.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::Duration;

use super::build::cache::CacheEntry;
use super::exec::CommandSpec;
use super::language::{C, CPP, JAVASCRIPT, Language, PYTHON};
use super::source::{Source, SourceLocation};

#[derive(Debug)]
pub struct Executable {
    pub(super) launch: CommandSpec,
    /// The command that starts its server, if it has one.
    pub(super) server: Option<CommandSpec>,
    pub(super) origin: Origin,
    /// Notes for the user on anything unusual about its build.
    pub notes: Vec<String>,
    pub warnings: Vec<Warning>,
}

#[derive(Debug)]
pub(super) enum Origin {
    /// A command line, which runs in the current directory.
    Command,
    /// A file that was executable already.
    File,
    Built(Box<Build>),
}

#[derive(Debug)]
pub(super) struct Build {
    pub language: &'static Language,
    pub source: Source,
    /// The user's own headers.
    pub included: Vec<Source>,
    pub directory: CacheEntry,
    /// The name of the source's copy in `directory`.
    pub copy: String,
}

/// A compiler warning of a kind that usually indicates a bug.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// The compiler's message.
    pub message: String,
    /// The line that it refers to.
    pub location: SourceLocation,
}

impl Executable {
    pub fn command(program: &OsStr, arguments: &[OsString]) -> Self {
        Self::new(CommandSpec::new(program).with(arguments), Origin::Command)
    }

    pub(super) fn new(launch: CommandSpec, origin: Origin) -> Self {
        Self { launch, server: None, origin, notes: Vec::new(), warnings: Vec::new() }
    }

    pub(super) fn built(launch: CommandSpec, build: Build) -> Self {
        Self::new(launch, Origin::Built(build.into()))
    }

    /// Whether its runtime flushes stdout on every exit. The buffered writers of Java, Go and Rust
    /// can lose their contents.
    pub fn flushes_on_exit(&self) -> bool {
        self.build().is_some_and(|build| [C, CPP, PYTHON, JAVASCRIPT].contains(&build.language))
    }

    /// Whether its runs share the current directory, unless a request names files.
    pub fn shares_working_directory(&self) -> bool {
        matches!(self.origin, Origin::Command)
    }

    /// The default time limit of its language.
    pub fn time_limit(&self) -> Duration {
        self.build().map_or(Language::GENEROUS_TIME_LIMIT, |build| build.language.time_limit)
    }

    pub fn source(&self) -> Option<&Source> {
        self.build().map(|build| &build.source)
    }

    /// Rewrites `messages` to name the user's file instead of the copy that was built.
    pub fn localize(&self, messages: &[u8]) -> Vec<u8> {
        match (self.build(), str::from_utf8(messages)) {
            (Some(Build { source, directory, copy, .. }), Ok(text)) => {
                localize(text, directory.path(), copy, source).into()
            }
            _ => messages.into(),
        }
    }

    /// The innermost line of the user's own code in a stack trace that has been localized.
    pub fn locate(&self, trace: &str) -> Option<SourceLocation> {
        let build = self.build()?;
        let sources = build.included.iter().chain([&build.source]);
        let mentions = sources.flat_map(|source| source.mentions(trace));
        let innermost = if trace.contains("most recent call last") {
            mentions.max_by_key(|(at, _)| *at)
        } else {
            mentions.min_by_key(|(at, _)| *at)
        };
        innermost.map(|(_, location)| location)
    }

    /// The extension of the copy that was built, which identifies the runtime.
    pub(super) fn get_built_extension(&self) -> Option<&str> {
        Path::new(&self.build()?.copy).extension()?.to_str()
    }

    fn build(&self) -> Option<&Build> {
        match &self.origin {
            Origin::Built(build) => Some(build),
            Origin::Command | Origin::File => None,
        }
    }
}

pub(super) fn localize(messages: &str, directory: &Path, copy: &str, source: &Source) -> String {
    messages
        .replace(&format!("{}/", directory.display()), "")
        .replace(&format!("./{copy}"), copy)
        .replace(copy, &source.path.to_string_lossy())
}
