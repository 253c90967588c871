//! Why a solution could not be judged.

use std::path::PathBuf;
use std::process::ExitStatus;
use std::{fmt, io};

use super::clue::Clue;
use crate::differential::corpus;
use crate::{files, program, spec};

/// Why a solution could not be judged.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file is not in a language that can be built, and is not executable.
    #[error("{} is not an executable file, and does not end in {}", .0.display(), program::extensions())]
    UnknownLanguage(PathBuf),
    /// The source file could not be read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Source(PathBuf, io::Error),
    /// The compiler or the solution could not be started.
    #[error("cannot run {0:?}: {1}")]
    Spawn(String, io::Error),
    /// The source file does not compile.
    #[error("the solution does not compile ({status})\n{output}")]
    Compile {
        /// The compiler's exit status.
        status: ExitStatus,
        /// What it printed.
        output: String,
    },
    /// The Java source file has nothing to run.
    #[error("no class has a main method")]
    NoMain,
    /// The temporary directory is full, or is not writable.
    #[error("cannot work in {0}")]
    Directory(files::Error),
    /// One of the user's tests could not be read.
    #[error(transparent)]
    Saved(#[from] corpus::Error),
    /// One of the user's tests shows a mistake in the spec or in a jury program.
    #[error("{}: {reason}\nThe solution is not to blame for that, so it was not run.", path.display())]
    Test {
        /// Its input file.
        path: PathBuf,
        /// What is wrong.
        reason: String,
        /// How the test's answer and the reference's differ, if only slightly.
        clue: Option<Clue>,
    },
    /// No input could be generated from the spec.
    #[error(transparent)]
    Spec(#[from] spec::Error),
    /// A program other than the solution is at fault.
    #[error("the {role} {} {fault}", path.display())]
    Jury {
        /// Which program.
        role: Role,
        /// Its file.
        path: PathBuf,
        /// What it did, and on what input.
        fault: String,
    },
    /// The fault is twinjudge's own.
    #[error(
        "twinjudge's two engines disagree, so the solution is not to blame; please report this input:\n{0}"
    )]
    EnginesDisagree(String),
    /// The operation was cancelled.
    #[error("interrupted")]
    Interrupted,
    /// Another system call failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The purpose of a jury program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Computes the expected output.
    Reference,
    /// Judges output.
    Checker,
    /// Judges input.
    Validator,
    /// Writes input.
    Generator,
    /// Exchanges messages with the solution, and judges them.
    Interactor,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl From<program::Error> for Error {
    fn from(error: program::Error) -> Self {
        match error {
            program::Error::Cancelled => Self::Interrupted,
            program::Error::UnknownLanguage(path) => Self::UnknownLanguage(path),
            program::Error::Source(files::Error { path, cause }) => Self::Source(path, cause),
            program::Error::Spawn(name, error) => Self::Spawn(name, error),
            program::Error::Compile { status, output } => Self::Compile { status, output },
            program::Error::NoMain => Self::NoMain,
            program::Error::Directory(error) => Self::Directory(error),
            program::Error::Io(error) => Self::Io(error),
        }
    }
}

/// Maps [`Error::Interrupted`] to `None`, for a step that only adds to a confirmed failure.
pub fn ignore_interrupt<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Interrupted) => Ok(None),
        result => result.map(Some),
    }
}
