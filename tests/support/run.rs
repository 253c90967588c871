//! Runs the binary in a directory of its own.

#![allow(dead_code, reason = "each test crate uses a part")]

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const BINARY: &str = env!("CARGO_BIN_EXE_twinjudge");

/// The tests share one cache of builds, and keep out of the user's.
pub const CACHE: &str = env!("CARGO_TARGET_TMPDIR");

/// A command that takes this long has hung, which should fail its test and not hold up the rest.
const DEADLINE: Duration = Duration::from_secs(120);

pub struct TestDirectory(tempfile::TempDir);

#[derive(Debug, PartialEq)]
pub struct CommandOutput {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl TestDirectory {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary, with arguments that are quoted as for a shell.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(&self.0)
            .env("XDG_CACHE_HOME", CACHE)
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &str, stdin: impl AsRef<[u8]>) -> CommandOutput {
        self.write(".stdin", stdin);
        CommandOutput::of(self.command(arguments).stdin(File::open(self.path(".stdin")).unwrap()))
    }
}

impl CommandOutput {
    pub fn of(command: &mut Command) -> Self {
        let (_finished, waiting) = mpsc::channel::<()>();
        let name = format!("{command:?}");
        thread::spawn(move || {
            if waiting.recv_timeout(DEADLINE) == Err(RecvTimeoutError::Timeout) {
                // The test's thread is stuck, so the failure has to end the whole run.
                let _ = writeln!(io::stderr(), "still running after {DEADLINE:?}: {name}");
                std::process::exit(101);
            }
        });
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// The output of a run that went well and had nothing else to say.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.status, &*self.stderr), (Some(0), ""), "{}", self.stdout);
        self.stdout
    }

    /// The output of a run that was refused with this message.
    #[track_caller]
    pub fn assert_error(self, message: &str) -> String {
        assert_eq!(self.status, Some(2), "{self:?}");
        assert!(self.stderr.contains(message), "no {message:?} in:\n{}", self.stderr);
        self.stdout
    }
}

pub fn run(arguments: &str, stdin: impl AsRef<[u8]>) -> CommandOutput {
    TestDirectory::new().run(arguments, stdin)
}

pub fn project_file(path: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}
