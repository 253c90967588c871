//! The files and pipes behind a program's standard streams.

use std::fs::File;
use std::io::{self, PipeReader};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::time::Duration;

use super::poll::wait_readable;

/// The largest capacity of a pipe.
pub const PIPE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StdoutKind {
    Pipe,
    /// For a runtime that discards its pending writes to a pipe when it exits.
    File,
}

/// Creates an unnamed file with `contents`, positioned at its start.
pub fn create_anonymous_file(contents: &[u8]) -> io::Result<File> {
    let file = cfg_select! {
        target_os = "linux" => {
            File::from(rustix::fs::memfd_create("stream", rustix::fs::MemfdFlags::CLOEXEC)?)
        }
        _ => { tempfile::tempfile()? }
    };
    file.write_all_at(contents, 0)?;
    Ok(file)
}

/// Reads at most the first `limit` bytes of `file`, without moving its offset.
pub fn read_file_prefix(file: &File, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; file.metadata()?.len().min(limit as u64) as usize];
    file.read_exact_at(&mut bytes, 0)?;
    Ok(bytes)
}

/// Collects what a program writes to a pipe.
#[derive(Default)]
pub struct PipeCapture {
    /// `None` after end of file.
    reader: Option<PipeReader>,
    pub bytes: Vec<u8>,
}

impl PipeCapture {
    /// Returns the capture and the write end of its pipe.
    pub fn create() -> io::Result<(Self, OwnedFd)> {
        let (reader, writer) = io::pipe()?;
        Ok((Self { reader: Some(reader), bytes: Vec::new() }, writer.into()))
    }

    pub fn get_descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.reader.as_ref().map(AsFd::as_fd)
    }

    /// Reads once from the pipe, which must be readable, and returns the byte count.
    pub fn read_chunk(&mut self) -> io::Result<usize> {
        let Some(reader) = &self.reader else { return Ok(0) };
        self.bytes.reserve(self.bytes.len().clamp(1 << 10, 1 << 16));
        let length = rustix::io::read(reader, rustix::buffer::spare_capacity(&mut self.bytes))?;
        if length == 0 {
            self.reader = None;
        }
        Ok(length)
    }

    /// Reads what a terminated program left in the pipe. Anything past `PIPE_BYTES` comes from a
    /// process that survived it.
    pub fn drain(&mut self) -> io::Result<()> {
        let mut byte_count = 0;
        while byte_count <= PIPE_BYTES
            && self.reader.is_some()
            && wait_readable([self.get_descriptor()], Duration::ZERO)? == [true]
        {
            byte_count += self.read_chunk()?;
        }
        Ok(())
    }
}
