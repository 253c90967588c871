//! The error type of this layer.

use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;

use crate::files;

/// Why a program could not be built or run to completion.
#[derive(Debug)]
pub enum Error {
    UnknownLanguage(PathBuf),
    /// A source file is unreadable, or a source directory does not hold exactly one program.
    Source(files::Error),
    Spawn(String, io::Error),
    Compile {
        status: ExitStatus,
        output: String,
    },
    NoMain,
    /// A working directory is full or not writable.
    Directory(files::Error),
    Cancelled,
    Io(io::Error),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
