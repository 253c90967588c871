//! One program to build in one profile. Each language's build function takes a [`Job`].

use std::hash::Hash;
use std::path::Path;

use super::cache::CacheEntry;
use super::context::BuildContext;
use super::directory::BuildDirectory;
use crate::program::error::Error;
use crate::program::exec::CommandSpec;
use crate::program::executable::{Build, localize};
use crate::program::language::Language;
use crate::program::source::Source;

/// The purpose of a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuildProfile {
    /// As the judge builds it. Time and memory are judged only on this one.
    Release,
    /// With run-time checks for undefined behaviour, and debug information.
    Sanitized,
    /// Discards the program's output, and writes its `Observations` to stdout instead.
    Coverage,
}

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub context: &'a BuildContext<'a>,
    pub language: &'static Language,
    pub profile: BuildProfile,
    /// The file with the entry point.
    pub source: &'a Source,
    /// The program's other source files, all in or below the directory of `source`.
    pub companions: &'a [Source],
}

impl Job<'_> {
    /// Runs `build`, unless the cache has a build of the same `text` with the same `settings`.
    ///
    /// `build` finds `text` in the file `copy`, and the companions beside it under their own
    /// names. Compile errors are rewritten to name the user's file instead of `copy`.
    pub fn build_cached(
        &self,
        copy: &str,
        text: &[u8],
        settings: impl Hash,
        build: impl Fn(&mut BuildDirectory) -> Result<(), Error>,
    ) -> Result<Build, Error> {
        let companions: Vec<_> = self.list_companions().collect();
        let entry =
            self.context.find_or_build((copy, text, &companions, settings), |directory| {
                companions.iter().try_for_each(|(name, bytes)| directory.write(name, bytes))?;
                directory.write(copy, text)?;
                build(directory).map_err(|error| self.localize_error(error, directory.path, copy))
            })?;
        Ok(self.create_build(entry, copy))
    }

    /// The name of each companion relative to the directory of `source`, and its contents.
    pub fn list_companions(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        let directory = self.source.path.with_file_name("");
        self.companions.iter().filter_map(move |companion| {
            Some((companion.path.strip_prefix(&directory).ok()?, &*companion.bytes))
        })
    }

    /// The text of all source files, for scanning.
    pub fn join_texts(&self) -> String {
        let sources = [self.source].into_iter().chain(self.companions);
        sources.map(Source::text).collect::<Vec<_>>().join("\n")
    }

    pub fn create_build(&self, directory: CacheEntry, copy: &str) -> Build {
        let (source, included) = (self.source.clone(), self.companions.into());
        Build { language: self.language, source, included, directory, copy: copy.into() }
    }

    /// Rewrites a compile error to name the user's file instead of `copy` in `directory`.
    pub fn localize_error(&self, error: Error, directory: &Path, copy: &str) -> Error {
        match error {
            Error::Compile { status, output } => {
                Error::Compile { status, output: localize(&output, directory, copy, self.source) }
            }
            error => error,
        }
    }
}

/// The command in the environment variable `variable`, such as `ccache gcc -std=c17`.
pub(super) fn read_tool_variable(variable: &str) -> Option<CommandSpec> {
    let value = std::env::var(variable).ok()?;
    // A value with unbalanced quotes is taken as one word, so that the error names it.
    let words = shlex::split(&value).filter(|_| !Path::new(&value).is_file());
    let words = words.unwrap_or_else(|| vec![value]);
    let (program, arguments) = words.split_first()?;
    Some(CommandSpec::new(program).with(arguments))
}
