//! The executor for runtimes that cannot fork: each run gets fresh globals in one long-lived process.
//!
//! The server is `TwinjudgeServer.java` for the JVM and `server.cjs` for Node.js. Neither runtime can
//! receive descriptors, so the server opens the run's streams through `/proc`.
//!
//! | From | Message |
//! |---|---|
//! | client, on the server's stdin | the paths of stdin, stdout and stderr, then the arguments |
//! | server, on its stdout | the exit code, and 1 if it can take another run; also once when ready |

use std::io::{self, PipeWriter, Write};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::Pid;

use super::command::CommandSpec;
use super::executor::{Executor, Exit};
use super::poll::wait_readable;
use super::reaper;
use super::server_process::{ServerProcess, encode_request};
use super::spawn::ProcessOptions;
use super::sys::get_process_cpu_time;
use crate::program::cancellation::CancellationToken;
use crate::program::error::Error;

/// Killing a run kills its server, so a cancelled run first gets this long to end by itself.
const KILL_DELAY: Duration = Duration::from_millis(20);

pub struct InProcessServer {
    requests: PipeWriter,
    server: ServerProcess,
    cpu_baseline: Duration,
    is_reusable: bool,
}

impl InProcessServer {
    pub fn start(
        command: &CommandSpec,
        directory: &Path,
        options: ProcessOptions,
        cancellation: CancellationToken,
    ) -> Result<Self, Error> {
        let ((stdin, requests), (replies, stdout)) = (io::pipe()?, io::pipe()?);
        let stdio = [stdin.into(), stdout.into()];
        let mut server = ServerProcess::start(command, directory, options, stdio, replies.into())?;
        let [_, _] = server.wait_until_ready(cancellation)?;
        Ok(Self { requests, server, cpu_baseline: Duration::ZERO, is_reusable: true })
    }

    fn get_cpu_time(&self) -> Duration {
        get_process_cpu_time(self.get_pid()).unwrap_or_default()
    }
}

impl Executor for InProcessServer {
    fn start(&mut self, arguments: &[&str], stdio: [BorrowedFd; 3]) -> io::Result<()> {
        let own_pid = std::process::id();
        let paths = stdio.map(|stream| format!("/proc/{own_pid}/fd/{}", stream.as_raw_fd()));
        let strings = paths.iter().map(String::as_str).chain(arguments.iter().copied());
        let request = encode_request(strings)?;
        self.cpu_baseline = self.get_cpu_time();
        self.requests.write_all(&request).map_err(|error| self.server.record_failure(error))
    }

    fn get_pid(&self) -> Pid {
        self.server.get_pid()
    }

    fn get_cpu_baseline(&self) -> Duration {
        self.cpu_baseline
    }

    fn get_exit_descriptor(&self) -> Option<BorrowedFd<'_>> {
        Some(self.server.get_reply_descriptor())
    }

    fn finish(&mut self, has_exited: bool) -> io::Result<Exit> {
        let cpu = self.get_cpu_time().saturating_sub(self.cpu_baseline);
        self.is_reusable = false;
        let has_exited =
            has_exited || wait_readable([self.get_exit_descriptor()], KILL_DELAY)? == [true];
        let wait_status = if has_exited {
            let [exit_code, is_reusable] = self.server.receive_reply()?;
            self.is_reusable = is_reusable == 1;
            i32::from(exit_code as u8) << 8
        } else {
            libc::SIGKILL
        };
        // Threads of the run may still be running.
        if !self.is_reusable {
            reaper::kill_group(self.get_pid());
        }
        Ok(Exit {
            status: ExitStatus::from_raw(wait_status),
            cpu,
            peak_bytes: 0,
            is_spawned: false,
        })
    }

    fn is_reusable(&self, _argument_count: usize) -> bool {
        self.is_reusable
    }

    fn get_failure(&self) -> Option<&str> {
        self.server.get_failure()
    }
}
