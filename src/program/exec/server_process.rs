//! What all servers share: a process, a channel to it, and the framing of requests.
//!
//! A request is a 32-bit little-endian length, then that many bytes of NUL-terminated strings. A
//! reply is an array of 64-bit little-endian integers. A server exits when its channel closes.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;

use rustix::process::Pid;

use super::capture::{create_anonymous_file, read_file_prefix};
use super::command::CommandSpec;
use super::executor::Executor;
use super::poll::{TICK, wait_readable};
use super::spawn::{ProcessOptions, SpawnExecutor};
use crate::program::cancellation::CancellationToken;
use crate::program::error::Error;

/// The first integer of every reply, which detects stray output on the channel.
const REPLY_MAGIC: i64 = 0x7477_696e;

/// The timeout of a reply, in ticks, so that time during which this process is stopped is not counted.
const REPLY_TIMEOUT_TICKS: usize = 6000;

pub struct ServerProcess {
    process: SpawnExecutor,
    replies: File,
    stderr: File,
    failure: Option<String>,
}

impl ServerProcess {
    /// Starts `command` with the given stdin and stdout. `replies` is this side of the channel.
    pub fn start(
        command: &CommandSpec,
        directory: &Path,
        options: ProcessOptions,
        [stdin, stdout]: [OwnedFd; 2],
        replies: OwnedFd,
    ) -> Result<Self, Error> {
        let options = ProcessOptions { outlives_thread: true, ..options };
        let mut process = SpawnExecutor::new(command, Some(directory), options)?;
        let stderr = create_anonymous_file(b"")?;
        process.start(&[], [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()])?;
        Ok(Self { process, replies: replies.into(), stderr, failure: None })
    }

    pub fn get_pid(&self) -> Pid {
        self.process.get_pid()
    }

    pub fn get_reply_descriptor(&self) -> BorrowedFd<'_> {
        self.replies.as_fd()
    }

    pub fn get_failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Waits for the reply by which the server announces that it is ready.
    pub fn wait_until_ready<const N: usize>(
        &mut self,
        cancellation: CancellationToken,
    ) -> Result<[i64; N], Error> {
        let result = self.wait_for_reply(cancellation);
        if cancellation.is_cancelled() {
            return Err(Error::Cancelled);
        }
        Ok(result.map_err(|error| self.record_failure(error))?)
    }

    /// Not cancellable: an unread reply would be mistaken for the next one.
    pub fn receive_reply<const N: usize>(&mut self) -> io::Result<[i64; N]> {
        self.wait_for_reply(CancellationToken::NEVER).map_err(|error| self.record_failure(error))
    }

    /// Marks the server as failed, and returns `error` described by the server's last line of stderr.
    pub fn record_failure(&mut self, error: io::Error) -> io::Error {
        let stderr = read_file_prefix(&self.stderr, 64 << 10).unwrap_or_default();
        let stderr = String::from_utf8_lossy(&stderr);
        let reason = match (stderr.lines().rfind(|line| !line.is_empty()), error.kind()) {
            (Some(line), _) => line.into(),
            (None, io::ErrorKind::UnexpectedEof) => "the server exited".into(),
            (None, _) => error.to_string(),
        };
        io::Error::other(self.failure.insert(reason).clone())
    }

    fn wait_for_reply<const N: usize>(
        &mut self,
        cancellation: CancellationToken,
    ) -> io::Result<[i64; N]> {
        let mut bytes = vec![0; 8 * (N + 1)];
        let mut length = 0;
        for _ in (0..REPLY_TIMEOUT_TICKS).take_while(|_| !cancellation.is_cancelled()) {
            if wait_readable([Some(self.replies.as_fd())], TICK)? == [true] {
                match self.replies.read(&mut bytes[length..])? {
                    0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                    count => length += count,
                }
            }
            if !REPLY_MAGIC.to_le_bytes().starts_with(&bytes[..length.min(8)]) {
                return Err(io::Error::other("the server sent a malformed reply"));
            }
            if length == bytes.len() {
                let fields = bytes[8..].as_chunks().0;
                return Ok(std::array::from_fn(|index| i64::from_le_bytes(fields[index])));
            }
        }
        Err(io::ErrorKind::TimedOut.into())
    }
}

pub fn encode_request<'a>(strings: impl IntoIterator<Item = &'a str>) -> io::Result<Vec<u8>> {
    let mut request = vec![0; 4];
    for string in strings {
        if string.contains('\0') {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "an argument contains NUL"));
        }
        request.extend(string.bytes().chain([0]));
    }
    let length = u32::try_from(request.len() - 4).map_err(io::Error::other)?;
    request[..4].copy_from_slice(&length.to_le_bytes());
    Ok(request)
}
