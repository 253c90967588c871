//! The inputs to pyenv's choice of interpreter. Running a shim to find out takes about 100 ms.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::program::build::manifest;

/// While this is unchanged, a shim selects the same version.
#[derive(Hash)]
pub struct PyenvState {
    versions: PathBuf,
    installed: String,
    variables: [Option<OsString>; 2],
    version_files: Vec<Vec<u8>>,
}

impl PyenvState {
    /// `None` unless `program` is one of pyenv's shims.
    pub fn read(program: &Path) -> Option<Self> {
        let root = program.parent().filter(|directory| directory.ends_with("shims"))?.parent()?;
        let versions = root.join("versions");
        let is_pyenv = memchr::memmem::find(&fs::read(program).ok()?, b"PYENV_ROOT").is_some();
        let installed = manifest::create_stamp(&fs::metadata(&versions).ok().filter(|_| is_pyenv)?);

        // pyenv searches upward from these, and a symbolic link can make the last two differ.
        let starts = ["PYENV_DIR", "PWD"].into_iter().filter_map(env::var_os).map(PathBuf::from);
        let starts: Vec<_> = starts.chain(env::current_dir()).collect();
        let directories = starts.iter().flat_map(|start| start.ancestors());
        let files = directories.map(|it| it.join(".python-version")).chain([root.join("version")]);
        Some(Self {
            versions,
            installed,
            variables: ["PYENV_VERSION", "PYENV_HOOK_PATH"].map(env::var_os),
            version_files: files.flat_map(fs::read).collect(),
        })
    }

    /// False for the version `system`, which depends on `PATH` as well.
    pub fn manages(&self, interpreter: &Path) -> bool {
        interpreter.starts_with(&self.versions)
    }
}
