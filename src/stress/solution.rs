//! The program under test, built from source or given as a command.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::error::Error;
use super::judge::builds::{Builds, OptionalBuild, SanitizerPolicy};
use crate::program::{
    self, BuildContext, BuildProfile, CancellationToken, Executable, JudgeProfile, SourceLocation,
};

/// A program that reads judge input on stdin.
pub struct Solution {
    pub(super) name: String,
    /// `None` for a command.
    pub(super) path: Option<PathBuf>,
    pub(super) judge: JudgeProfile,
    pub(super) builds: Arc<Builds>,
}

/// How to build a source file.
#[derive(Clone, Copy, Debug)]
pub struct BuildOptions {
    /// The online judge whose flags and macros to use.
    pub judge: JudgeProfile,
    /// Whether C, C++ and Rust also get a sanitized build.
    pub sanitize: bool,
}

impl Default for BuildOptions {
    fn default() -> Self {
        Self { judge: JudgeProfile::default(), sanitize: true }
    }
}

impl Solution {
    /// A command, which runs in the current directory with no shell.
    pub fn command(
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        let words: Vec<OsString> =
            [program.into()].into_iter().chain(arguments.into_iter().map(Into::into)).collect();
        let builds = Builds::from_executable(Executable::command(&words[0], &words[1..])).into();
        Self {
            name: words.join(" ".as_ref()).display().to_string(),
            path: None,
            judge: JudgeProfile::default(),
            builds,
        }
    }

    /// Builds a source file, or takes an executable as it is, unless `interrupt` is set.
    pub fn build(source: &Path, interrupt: &AtomicBool) -> Result<Self, Error> {
        Self::build_with(source, BuildOptions::default(), interrupt)
    }

    /// [`build`](Self::build), for some judge or without sanitizers.
    pub fn build_with(
        path: &Path,
        options: BuildOptions,
        interrupt: &AtomicBool,
    ) -> Result<Self, Error> {
        let sanitizer =
            if options.sanitize { SanitizerPolicy::Eagerly } else { SanitizerPolicy::Never };
        let builds =
            Builds::build(path, options.judge, sanitizer, CancellationToken::new(interrupt))?
                .into();
        Ok(Self {
            name: path.display().to_string(),
            path: Some(path.into()),
            judge: options.judge,
            builds,
        })
    }

    /// Precompiles the standard headers at the top of a C++ file, which makes its later builds faster.
    pub fn prepare_headers(path: &Path, judge: JudgeProfile) -> Result<(), Error> {
        Ok(program::prepare_headers(&BuildContext::new(judge, CancellationToken::NEVER), path)?)
    }

    /// The user's files that it was built from, headers and local modules included.
    pub fn list_source_files(&self) -> Vec<PathBuf> {
        program::list_source_files(&self.builds.release)
    }

    /// The first line that opens a file under a conditional on `ONLINE_JUDGE`.
    pub fn find_macro_dependent_redirect(&self) -> Option<SourceLocation> {
        program::find_macro_dependent_redirect(&self.builds.release)
    }

    /// A command that opens a debugger on the file `input`, for C, C++, Rust and Python.
    pub fn create_debug_command(
        &self,
        input: &Path,
        interrupt: &AtomicBool,
    ) -> Option<Vec<OsString>> {
        match self
            .builds
            .wait_for_build(BuildProfile::Sanitized, CancellationToken::new(interrupt))
            .ok()?
        {
            OptionalBuild::Ready(sanitized) => program::create_debug_command(&sanitized, input),
            _ => program::create_debug_command(&self.builds.release, input),
        }
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Solution").field("name", &self.name).finish_non_exhaustive()
    }
}
