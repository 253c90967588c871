//! The parameters of one run.

use crate::program::exec::TimeLimits;

/// How a run is started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExecutionMode {
    /// In a new process, as on a judge.
    Spawn,
    /// By a server if the program has one, and otherwise in a new process.
    Server,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub mode: ExecutionMode,
    pub time: TimeLimits,
    pub output_limit: usize,
    /// The contents of stdin. An interactive run ignores it.
    pub input: &'a [u8],
    pub arguments: &'a [&'a str],
    /// The names and contents of files to create in the run's directory.
    pub files: &'a [(&'a str, &'a [u8])],
    /// A file in the run's directory whose contents are appended to the run's stderr.
    pub feedback: Option<&'a str>,
    /// A file in the run's directory whose contents replace the run's stdout. A missing file is empty.
    pub output_file: Option<&'a str>,
}

impl<'a> Request<'a> {
    const DEFAULT_OUTPUT_LIMIT: usize = 256 << 20;

    pub fn new(input: &'a [u8], mode: ExecutionMode, time: TimeLimits) -> Self {
        Self {
            mode,
            time,
            output_limit: Self::DEFAULT_OUTPUT_LIMIT,
            input,
            arguments: &[],
            files: &[],
            feedback: None,
            output_file: None,
        }
    }

    /// The names of all files that the request reads or writes.
    pub(super) fn list_file_names(&self) -> impl Iterator<Item = &'a str> {
        self.files.iter().map(|&(name, _)| name).chain(self.feedback).chain(self.output_file)
    }
}
