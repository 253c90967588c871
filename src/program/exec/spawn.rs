//! The executor that starts a new process for each run, as a judge does.

use std::ffi::CString;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;

use rustix::process::{Pid, Resource};

use super::command::{CommandSpec, to_c_string};
use super::executor::{Executor, Exit};
use super::reaper;
use super::sys::{self, ChildSetup};
use crate::program::error::Error;

/// The most by which this process is assumed to grow while a child starts.
#[cfg(target_os = "linux")]
const PEAK_MARGIN_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub struct ProcessOptions {
    pub stack_bytes: u64,
    /// Bounds a file that a program floods while this process is stopped and cannot enforce limits.
    pub file_size_bytes: Option<u64>,
    /// Whether the child may outlive the thread that starts it. It must then detect by itself that
    /// this process has died.
    pub outlives_thread: bool,
}

impl Default for ProcessOptions {
    /// Judges give a large stack, and a verdict must not depend on the user's shell.
    fn default() -> Self {
        Self { stack_bytes: 256 << 20, file_size_bytes: None, outlives_thread: false }
    }
}

pub struct SpawnExecutor {
    name: String,
    program: CString,
    arguments: Vec<CString>,
    environment: Vec<CString>,
    directory: Option<CString>,
    options: ProcessOptions,
    has_start_failed: bool,
    child: Option<Child>,
}

struct Child {
    pid: Pid,
    pidfd: Option<OwnedFd>,
    /// Linux counts this process's peak towards the child's, so a peak up to this is not evidence.
    inherited_bytes: u64,
}

impl SpawnExecutor {
    /// Prepares to run `command` in `directory`, or else in the current directory.
    pub fn new(
        command: &CommandSpec,
        directory: Option<&Path>,
        options: ProcessOptions,
    ) -> Result<Self, Error> {
        Ok(Self {
            name: command.words[0].display().to_string(),
            program: to_c_string(command.program()?)?,
            arguments: command.words.iter().map(to_c_string).collect::<Result<_, _>>()?,
            environment: command.build_environment()?,
            directory: directory.map(to_c_string).transpose()?,
            options,
            has_start_failed: false,
            child: None,
        })
    }

    /// Converts the `error` of a run to [`Error::Spawn`] if the program could not be started.
    pub fn classify_error(&self, error: Error) -> Error {
        match error {
            Error::Io(cause) if self.has_start_failed => Error::Spawn(self.name.clone(), cause),
            error => error,
        }
    }

    fn get_child(&self) -> &Child {
        self.child.as_ref().expect("a run has started")
    }
}

impl Executor for SpawnExecutor {
    fn start(&mut self, arguments: &[&str], stdio: [BorrowedFd; 3]) -> io::Result<()> {
        let arguments = arguments.iter().map(to_c_string).collect::<Result<Vec<_>, _>>()?;
        // A core dump would make every crash slow, and fill the disk.
        let mut limits = vec![(Resource::Core, 0), (Resource::Stack, self.options.stack_bytes)];
        limits.extend(self.options.file_size_bytes.map(|bytes| (Resource::Fsize, bytes)));
        let setup = ChildSetup {
            program: &self.program,
            arguments: self.arguments.iter().chain(&arguments).map(AsRef::as_ref).collect(),
            environment: self.environment.iter().map(AsRef::as_ref).collect(),
            directory: self.directory.as_deref(),
            stdio,
            resource_limits: &limits,
            dies_with_thread: !self.options.outlives_thread,
        };
        let pid = reaper::register_group(|| sys::start_child(&setup));
        self.has_start_failed = pid.is_err();
        let pid = pid?;
        let (pidfd, inherited_bytes) = cfg_select! {
            target_os = "linux" => {{
                let pidfd = rustix::process::pidfd_open(pid, rustix::process::PidfdFlags::empty());
                (pidfd.ok(), sys::get_own_peak_bytes() + PEAK_MARGIN_BYTES)
            }}
            _ => { (None, 0) }
        };
        self.child = Some(Child { pid, pidfd, inherited_bytes });
        Ok(())
    }

    fn get_pid(&self) -> Pid {
        self.get_child().pid
    }

    fn get_exit_descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.get_child().pidfd.as_ref().map(AsFd::as_fd)
    }

    fn finish(&mut self, _has_exited: bool) -> io::Result<Exit> {
        let Child { pid, inherited_bytes, .. } = self.child.take().expect("a run has started");
        reaper::kill_group(pid);
        let exit = sys::reap_child(pid);
        reaper::reap_orphans(pid);
        exit.map(|exit| Exit {
            peak_bytes: if exit.peak_bytes > inherited_bytes { exit.peak_bytes } else { 0 },
            ..exit
        })
    }
}

impl Drop for SpawnExecutor {
    fn drop(&mut self) {
        if self.child.is_some() {
            let _ = self.finish(false);
        }
    }
}
