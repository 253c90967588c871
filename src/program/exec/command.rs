//! A command line, and its conversion to the arguments of `exec`. No shell is involved.

use std::ffi::{CString, OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};
use std::{env, io};

use rustix::fs::{Access, access};

use crate::program::error::Error;

/// Variables that no judge sets, and that would colour output, hide a missing flush, disable
/// assertions or change an encoding.
const REMOVED_VARIABLES: [&str; 7] = [
    "FORCE_COLOR",
    "CLICOLOR_FORCE",
    "PYTHON_COLORS",
    "PYTHONUNBUFFERED",
    "PYTHONOPTIMIZE",
    "PYTHONINSPECT",
    "PYTHONIOENCODING",
];

/// A program, its arguments, and the variables that are added to its environment.
#[derive(Clone, Debug, Hash)]
pub struct CommandSpec {
    pub words: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
}

impl CommandSpec {
    pub fn new(program: impl Into<OsString>) -> Self {
        Self { words: vec![program.into()], variables: Vec::new() }
    }

    pub fn with(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.words.extend(arguments.into_iter().map(|argument| argument.as_ref().into()));
        self
    }

    pub fn with_variable(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.variables.retain(|(known, _)| *known != name);
        self.variables.push((name, value.into()));
        self
    }

    /// The absolute path of the file that would be run.
    pub fn program(&self) -> Result<PathBuf, Error> {
        let name = Path::new(&self.words[0]);
        let found = if name.as_os_str().as_bytes().contains(&b'/') {
            Some(name.into())
        } else {
            let search_path = env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
            env::split_paths(&search_path).map(|it| it.join(name)).find(|path| is_runnable(path))
        };
        let found = found.ok_or_else(|| rustix::io::Errno::NOENT.into());
        found.and_then(path::absolute).map_err(|error| self.failed(error))
    }

    pub fn failed(&self, error: io::Error) -> Error {
        Error::Spawn(self.words[0].display().to_string(), error)
    }

    pub(super) fn build_environment(&self) -> io::Result<Vec<CString>> {
        let is_inherited = |name: &OsStr| {
            let added_names = self.variables.iter().map(|(name, _)| name);
            !added_names.chain(&REMOVED_VARIABLES).any(|other| name == *other)
        };
        let inherited = env::vars_os().filter(|(name, _)| is_inherited(name));
        let added = self.variables.iter().map(|(name, value)| (name.into(), value.clone()));
        inherited
            .chain(added)
            .map(|(name, value)| to_c_string([name, value].join("=".as_ref())))
            .collect()
    }
}

pub fn is_runnable(path: &Path) -> bool {
    path.is_file() && access(path, Access::EXEC_OK).is_ok()
}

pub(super) fn to_c_string(text: impl AsRef<OsStr>) -> io::Result<CString> {
    Ok(CString::new(text.as_ref().as_bytes())?)
}
