//! The interface between the supervisor and the ways to start a program.

use std::io;
use std::os::fd::BorrowedFd;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::Pid;

/// The exit status and resource usage of a run.
pub struct Exit {
    pub status: ExitStatus,
    pub cpu: Duration,
    pub peak_bytes: u64,
    pub is_spawned: bool,
}

/// Runs one program repeatedly, one run at a time. Every successful `start` is followed by `finish`.
pub trait Executor: Send {
    /// Starts a run. The caller keeps `stdio` open until `finish` if there is an exit descriptor.
    fn start(&mut self, arguments: &[&str], stdio: [BorrowedFd; 3]) -> io::Result<()>;

    /// The root of the process tree that executes the run.
    fn get_pid(&self) -> Pid;

    /// The CPU time that the root had used before the run.
    fn get_cpu_baseline(&self) -> Duration {
        Duration::ZERO
    }

    /// A descriptor that becomes readable when the run ends. Without one, the root must be a child
    /// of this process, and the supervisor polls it.
    fn get_exit_descriptor(&self) -> Option<BorrowedFd<'_>>;

    /// Kills whatever remains of the run, and collects its status.
    fn finish(&mut self, has_exited: bool) -> io::Result<Exit>;

    /// Whether another run, with `argument_count` arguments, can start.
    fn is_reusable(&self, _argument_count: usize) -> bool {
        true
    }

    /// Whether the last run was aborted, as it needs a newly forked process.
    fn needs_fork(&self) -> bool {
        false
    }

    /// Why the executor itself failed, as opposed to the program.
    fn get_failure(&self) -> Option<&str> {
        None
    }
}
