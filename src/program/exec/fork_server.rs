//! The executor that forks each run from a process that is loaded but has not entered the program.
//!
//! The server is `server.c` for native code and `server.py` for Python. Its stdout is a socket. It
//! forks a child in advance, and that child receives the request itself. A child that can return to
//! its initial state after a run (see `snapshot.c`) takes the next request too.
//!
//! | From | Message |
//! |---|---|
//! | server | the previous child's wait status, CPU microseconds and peak KiB; the next child's pid |
//! | child | the wait status, two zeros and its own pid, if it lives on after a run |
//! | client | the arguments, with the run's stdin, stdout and stderr attached |

use std::io::{self, IoSlice, Write};
use std::mem::MaybeUninit;
use std::os::fd::BorrowedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use rustix::process::Pid;

use super::capture::create_anonymous_file;
use super::command::CommandSpec;
use super::executor::{Executor, Exit};
use super::reaper;
use super::server_process::{ServerProcess, encode_request};
use super::spawn::ProcessOptions;
use super::sys::get_process_cpu_time;
use crate::program::cancellation::CancellationToken;
use crate::program::error::Error;

/// With this environment variable, a child of the native server executes only one run.
pub const FORK_EACH_RUN_VARIABLE: &str = "TWINJUDGE_FORK_EACH_RUN";

/// The wait status of a run that did something which its child cannot undo.
const STATUS_NEEDS_FORK: i64 = -1;

pub struct ForkServer {
    socket: UnixStream,
    /// The child that is running, or is waiting for the next request.
    child: Pid,
    /// The CPU time of the child's earlier runs.
    cpu_baseline: Duration,
    needs_fork: bool,
    /// Native code receives `argc` before the server runs, so it is fixed.
    argument_count: usize,
    server: ServerProcess,
}

impl ForkServer {
    /// Starts a server for runs that have `argument_count` arguments.
    pub fn start(
        command: &CommandSpec,
        argument_count: usize,
        directory: &Path,
        options: ProcessOptions,
        cancellation: CancellationToken,
    ) -> Result<Self, Error> {
        let (socket, server_socket) = UnixStream::pair()?;
        // Without `LD_BIND_NOW`, every child would resolve the same library functions again.
        let command = command.clone().with(vec![""; argument_count]);
        let command = command.with_variable("LD_BIND_NOW", "1");
        // Restoring a child's memory would overwrite the fields that the kernel keeps for `rseq`.
        let command = command.with_variable("GLIBC_TUNABLES", "glibc.pthread.rseq=0");
        let stdio = [create_anonymous_file(b"")?.into(), server_socket.into()];
        let replies = socket.try_clone()?.into();
        let mut server = ServerProcess::start(&command, directory, options, stdio, replies)?;
        let [_, _, _, child] = server.wait_until_ready(cancellation)?;
        let (child, cpu_baseline) = (parse_pid(child)?, Duration::ZERO);
        Ok(Self { socket, child, cpu_baseline, needs_fork: false, argument_count, server })
    }

    /// The status and usage of the run, and the child for the next one. A child that `was_killed`
    /// may have sent its own reply just before, which the server's reply supersedes.
    fn receive_reply(&mut self, was_killed: bool) -> io::Result<([i64; 3], Pid)> {
        let [result @ .., next_child] = self.server.receive_reply::<4>()?;
        let next_child =
            parse_pid(next_child).map_err(|error| self.server.record_failure(error))?;
        self.needs_fork |= result[0] == STATUS_NEEDS_FORK;
        if was_killed && next_child == self.child {
            return self.receive_reply(false);
        }
        Ok((result, next_child))
    }

    fn send_request(&mut self, request: &[u8], stdio: &[BorrowedFd]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut ancillary = SendAncillaryBuffer::new(&mut space);
        ancillary.push(SendAncillaryMessage::ScmRights(stdio));
        let sent_count = rustix::io::retry_on_intr(|| {
            sendmsg(&self.socket, &[IoSlice::new(request)], &mut ancillary, SendFlags::empty())
        })?;
        self.socket.write_all(&request[sent_count..])
    }
}

fn parse_pid(number: i64) -> io::Result<Pid> {
    let pid = i32::try_from(number).ok().filter(|&pid| pid > 1).and_then(Pid::from_raw);
    pid.ok_or_else(|| io::Error::other(format!("the server sent the invalid pid {number}")))
}

impl Executor for ForkServer {
    fn start(&mut self, arguments: &[&str], stdio: [BorrowedFd; 3]) -> io::Result<()> {
        let request = encode_request(arguments.iter().copied())?;
        reaper::register_group(|| Ok(self.child))?;
        self.send_request(&request, &stdio).map_err(|error| {
            reaper::reap_orphans(self.child);
            self.server.record_failure(error)
        })
    }

    fn get_pid(&self) -> Pid {
        self.child
    }

    fn get_cpu_baseline(&self) -> Duration {
        self.cpu_baseline
    }

    fn get_exit_descriptor(&self) -> Option<BorrowedFd<'_>> {
        Some(self.server.get_reply_descriptor())
    }

    fn finish(&mut self, has_exited: bool) -> io::Result<Exit> {
        if !has_exited {
            reaper::kill_group(self.child);
        }
        // A server that replies has killed the group, but the program may have killed its server.
        let reply = self.receive_reply(!has_exited).inspect_err(|_| reaper::kill_group(self.child));
        let has_survived = reply.as_ref().is_ok_and(|&(_, next_child)| next_child == self.child);
        if has_survived {
            reaper::unregister_group(self.child);
        } else {
            reaper::reap_orphans(self.child);
        }
        let ([status, cpu_microseconds, peak_kibibytes], next_child) = reply?;
        let total_cpu = if has_survived {
            get_process_cpu_time(self.child).unwrap_or(self.cpu_baseline)
        } else {
            Duration::from_micros(cpu_microseconds as u64)
        };
        let cpu = total_cpu.saturating_sub(self.cpu_baseline);
        self.cpu_baseline = if has_survived { total_cpu } else { Duration::ZERO };
        self.child = next_child;
        Ok(Exit {
            status: ExitStatus::from_raw(status as i32),
            cpu,
            peak_bytes: (peak_kibibytes as u64) << 10,
            is_spawned: false,
        })
    }

    fn is_reusable(&self, argument_count: usize) -> bool {
        argument_count == self.argument_count && !self.needs_fork
    }

    fn needs_fork(&self) -> bool {
        self.needs_fork
    }

    fn get_failure(&self) -> Option<&str> {
        self.server.get_failure()
    }
}
