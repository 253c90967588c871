//! Builds and starts programs the usual way, without twinjudge.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::measure::Bench;

/// The interpreter itself: `python3` may be a version manager's script, which is slow to start.
pub static PYTHON: LazyLock<String> = LazyLock::new(|| {
    stdout(command("python3").args(["-c", "import sys; print(sys.executable, end='')"]))
});

pub struct Program {
    /// The executable, and then its arguments.
    pub words: Vec<OsString>,
}

impl Program {
    /// C++ is built with `g++ -O2`, and Python is run with `python3 -S`.
    pub fn build(bench: &Bench, source: &Path) -> Self {
        if source.extension() == Some("py".as_ref()) {
            return Self { words: vec![PYTHON.as_str().into(), "-S".into(), source.into()] };
        }
        let executable = tempfile::tempdir_in(bench.path("")).unwrap().keep().join("program");
        stdout(command("g++").arg("-O2").arg(source).arg("-o").arg(&executable));
        Self { words: vec![executable.into()] }
    }

    pub fn command(&self) -> Command {
        let mut command = command(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }

    pub fn reading(&self, input: &Path) -> Command {
        let mut command = self.command();
        command.stdin(File::open(input).unwrap());
        command
    }
}

/// A file in `benches/peers/programs`.
pub fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers/programs").join(name)
}

/// A command without Cargo's library directories, which the loader would search at every start.
pub fn command(executable: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(executable);
    command.env_remove("LD_LIBRARY_PATH");
    command
}

/// Runs a command that must succeed.
pub fn stdout(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
