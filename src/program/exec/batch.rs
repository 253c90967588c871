//! A run that is not interactive: stdin is a file, and stdout is captured.

use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;
use std::time::Duration;

use super::capture::{PipeCapture, StdoutKind, create_anonymous_file, read_file_prefix};
use super::command::CommandSpec;
use super::poll::wait_readable;
use super::run::{Limit, Limits, Run};
use super::spawn::{ProcessOptions, SpawnExecutor};
use super::supervisor::{Invocation, Supervisor};
use crate::program::cancellation::CancellationToken;
use crate::program::error::Error;

/// Most runs end within this time, so their output is read afterwards, which saves a context switch.
const OUTPUT_READ_DELAY: Duration = Duration::from_millis(2);

/// Spawns `command` once, in `directory` or else in the current directory.
pub fn run(
    command: &CommandSpec,
    directory: Option<&Path>,
    input: &[u8],
    limits: Limits,
    cancellation: CancellationToken,
) -> Result<Run, Error> {
    let executor = &mut SpawnExecutor::new(command, directory, ProcessOptions::default())?;
    let invocation = Invocation { executor, arguments: &[], limits, output_file: None };
    run_batch(invocation, input, StdoutKind::Pipe, cancellation)
        .map_err(|error| executor.classify_error(error))
}

/// Runs a program on `input` until it exits or exceeds a limit.
pub fn run_batch(
    invocation: Invocation,
    input: &[u8],
    stdout_kind: StdoutKind,
    cancellation: CancellationToken,
) -> Result<Run, Error> {
    let output_limit = invocation.limits.output;
    // Judges give a file, which can be mapped, and cannot block this process if it is never read.
    let stdin = create_anonymous_file(input)?;
    let (mut pipe, file, writer) = match stdout_kind {
        StdoutKind::Pipe => PipeCapture::create().map(|(pipe, writer)| (pipe, None, writer))?,
        StdoutKind::File => {
            let file = create_anonymous_file(b"")?;
            let writer = OwnedFd::from(file.try_clone()?);
            (PipeCapture::default(), Some(file), writer)
        }
    };
    let mut supervisor = Supervisor::start(invocation, stdin.as_fd(), writer.as_fd())?;

    if let [exit @ Some(_), _] = supervisor.get_descriptors() {
        wait_readable([exit], OUTPUT_READ_DELAY)?;
    }
    let exceeded = loop {
        if cancellation.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let [exit, stderr] = supervisor.get_descriptors();
        let [has_exited, has_stderr, has_stdout] =
            wait_readable([exit, stderr, pipe.get_descriptor()], supervisor.get_poll_timeout())?;
        if has_stdout {
            pipe.read_chunk()?;
        }
        if supervisor.handle_events([has_exited, has_stderr])? || pipe.bytes.len() > output_limit {
            break None;
        }
        if supervisor.is_sample_due() {
            if let Some(file) = &file
                && file.metadata()?.len() > output_limit as u64
            {
                break None;
            }
            let usage = supervisor.sample_usage();
            if let Some(limit) = supervisor.check_limits(usage, false) {
                break Some(limit);
            }
        }
    };

    let mut run = supervisor.finish(exceeded)?;
    pipe.drain()?;
    run.stdout = match file {
        Some(file) => read_file_prefix(&file, output_limit.saturating_add(1))?,
        None => pipe.bytes,
    };
    if run.stdout.len() > output_limit {
        run.exceeded = Some(Limit::Output);
    }
    Ok(run)
}
