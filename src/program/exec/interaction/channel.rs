//! One direction of an interaction: from one program's stdout to the other's stdin.
//!
//! This process holds every pipe end. So the receiver sees end of file only after the sender has been
//! reaped, which makes the exit order certain, and the sender gets SIGPIPE only after `close`.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, BorrowedFd};

use rustix::event::PollFlags;
use rustix::io::{Errno, ioctl_fionbio, ioctl_fionread};

use crate::program::exec::capture::PIPE_BYTES;

const CHUNK_BYTES: usize = 64 << 10;
pub const CHUNKS_PER_PIPE: usize = PIPE_BYTES / CHUNK_BYTES;

pub struct Channel {
    sender_stdout: Option<PipeWriter>,
    /// Present if the data is recorded. Otherwise one pipe connects the programs directly.
    relay: Option<Relay>,
    receiver_stdin: Option<PipeReader>,
    has_receiver_exited: bool,
    /// The inodes of the pipes that the sender and the receiver use.
    pub sender_inode: u64,
    pub receiver_inode: u64,
}

struct Relay {
    source: PipeReader,
    sink: PipeWriter,
    /// Read from `source`, and not yet written to `sink`.
    pending: Vec<u8>,
}

fn create_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    #[cfg(target_os = "linux")]
    crate::program::exec::sys::enlarge_pipe(writer.as_fd());
    Ok((reader, writer))
}

impl Channel {
    pub fn create(is_recorded: bool) -> io::Result<Self> {
        let (mut receiver_stdin, sender_stdout) = create_pipe()?;
        let mut relay = None;
        if is_recorded {
            let (reader, sink) = create_pipe()?;
            ioctl_fionbio(&sink, true)?;
            let source = std::mem::replace(&mut receiver_stdin, reader);
            relay = Some(Relay { source, sink, pending: Vec::new() });
        }
        let get_inode = |pipe: BorrowedFd| rustix::fs::fstat(pipe).map(|stat| stat.st_ino);
        Ok(Self {
            sender_inode: get_inode(sender_stdout.as_fd())?,
            receiver_inode: get_inode(receiver_stdin.as_fd())?,
            sender_stdout: Some(sender_stdout),
            relay,
            receiver_stdin: Some(receiver_stdin),
            has_receiver_exited: false,
        })
    }

    pub fn get_sender_stdout(&self) -> BorrowedFd<'_> {
        self.sender_stdout.as_ref().expect("the sender has not exited").as_fd()
    }

    pub fn get_receiver_stdin(&self) -> BorrowedFd<'_> {
        self.receiver_stdin.as_ref().expect("the channel is open").as_fd()
    }

    /// The event after which `transfer_chunk` does not block.
    pub fn get_event(&self) -> Option<(BorrowedFd<'_>, PollFlags)> {
        match &self.relay {
            Some(relay) if relay.pending.is_empty() => Some((relay.source.as_fd(), PollFlags::IN)),
            Some(relay) => Some((relay.sink.as_fd(), PollFlags::OUT)),
            None if self.has_receiver_exited => {
                Some((self.receiver_stdin.as_ref()?.as_fd(), PollFlags::IN))
            }
            None => None,
        }
    }

    /// Forwards data to the receiver, or discards it if the receiver has exited. Newly relayed bytes
    /// are passed to `record`.
    pub fn transfer_chunk(&mut self, record: impl FnOnce(&[u8])) -> io::Result<()> {
        let Some(Relay { source, sink, pending }) = &mut self.relay else {
            if let Some(reader) = &self.receiver_stdin {
                // The receiver may have left the pipe in non-blocking mode.
                match rustix::io::read(reader, &mut [0; CHUNK_BYTES]) {
                    Ok(0) => self.receiver_stdin = None,
                    Ok(_) | Err(Errno::AGAIN) => {}
                    Err(error) => return Err(error.into()),
                }
            }
            return Ok(());
        };
        if pending.is_empty() {
            pending.reserve(CHUNK_BYTES);
            if rustix::io::read(source, rustix::buffer::spare_capacity(pending))? == 0 {
                self.relay = None;
                return Ok(());
            }
            record(pending);
        }
        let written_count = match self.has_receiver_exited {
            true => Ok(pending.len()),
            false => rustix::io::write(sink, pending),
        };
        match written_count {
            Ok(count) => drop(pending.drain(..count)),
            Err(Errno::AGAIN) => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// Whether no data is in transit.
    pub fn is_empty(&self) -> bool {
        let is_pipe_empty = |pipe: &PipeReader| ioctl_fionread(pipe) == Ok(0);
        self.receiver_stdin.as_ref().is_none_or(is_pipe_empty)
            && self
                .relay
                .as_ref()
                .is_none_or(|it| it.pending.is_empty() && is_pipe_empty(&it.source))
    }

    pub fn handle_sender_exit(&mut self) {
        self.sender_stdout = None;
    }

    pub fn handle_receiver_exit(&mut self) {
        self.has_receiver_exited = true;
        if let Some(relay) = &mut self.relay {
            relay.pending.clear();
        }
    }

    /// Makes the sender's next write raise SIGPIPE.
    pub fn close(&mut self) {
        (self.relay, self.receiver_stdin) = (None, None);
    }
}
