//! Enforces the limits of one running program, and collects its stderr.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;
use std::time::Duration;

use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use super::capture::PipeCapture;
use super::executor::{Executor, Exit};
use super::monitor::ResourceMonitor;
use super::poll::TICK;
use super::procfs::{self, TreeUsage};
use super::run::{Limit, Limits, Run};

/// The length of the suffix of stderr that is kept.
const STDERR_BYTES: usize = 64 << 10;

/// The first interval between polls of a child that has no exit descriptor. It then doubles.
const INITIAL_POLL_INTERVAL: Duration = Duration::from_micros(50);

/// While the root process is busy, only every `TREE_SAMPLE_INTERVAL`th sample walks its threads and
/// descendants, which takes two reads from `/proc` for each thread.
const TREE_SAMPLE_INTERVAL: u32 = 8;

/// The parameters of one run.
pub struct Invocation<'a> {
    pub executor: &'a mut dyn Executor,
    pub arguments: &'a [&'a str],
    pub limits: Limits,
    /// A file whose size counts against the output limit.
    pub output_file: Option<&'a Path>,
}

/// A run in progress. Dropping it kills the program.
pub struct Supervisor<'a> {
    invocation: Invocation<'a>,
    monitor: ResourceMonitor,
    stderr: PipeCapture,
    _stderr_writer: OwnedFd,
    poll_interval: Duration,
    sample_count: u32,
    has_exited: bool,
    is_finished: bool,
}

impl<'a> Supervisor<'a> {
    /// Starts the program. `stdin` and `stdout` must stay open until the run is finished.
    pub fn start(
        invocation: Invocation<'a>,
        stdin: BorrowedFd,
        stdout: BorrowedFd,
    ) -> io::Result<Self> {
        let (stderr, stderr_writer) = PipeCapture::create()?;
        invocation.executor.start(invocation.arguments, [stdin, stdout, stderr_writer.as_fd()])?;
        let needs_polling = invocation.executor.get_exit_descriptor().is_none();
        Ok(Self {
            invocation,
            monitor: ResourceMonitor::new(),
            stderr,
            _stderr_writer: stderr_writer,
            poll_interval: if needs_polling { INITIAL_POLL_INTERVAL } else { TICK },
            sample_count: 0,
            has_exited: false,
            is_finished: false,
        })
    }

    pub fn get_pid(&self) -> Pid {
        self.invocation.executor.get_pid()
    }

    /// The descriptors whose readability `handle_events` takes: exit, then stderr.
    pub fn get_descriptors(&self) -> [Option<BorrowedFd<'_>>; 2] {
        [self.invocation.executor.get_exit_descriptor(), self.stderr.get_descriptor()]
    }

    /// The longest wait before the next call of `handle_events`.
    pub fn get_poll_timeout(&self) -> Duration {
        self.poll_interval
    }

    /// Returns whether the program has exited.
    pub fn handle_events(&mut self, [has_exited, has_stderr]: [bool; 2]) -> io::Result<bool> {
        if has_stderr {
            self.stderr.read_chunk()?;
            self.truncate_stderr();
        }
        self.has_exited = has_exited;
        if self.invocation.executor.get_exit_descriptor().is_none() {
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            self.has_exited = waitid(WaitId::Pid(self.get_pid()), options)?.is_some();
            self.poll_interval = TICK.min(self.poll_interval * 2);
        }
        Ok(self.has_exited)
    }

    pub fn is_sample_due(&self) -> bool {
        self.monitor.is_sample_due()
    }

    /// Measures the process tree. `is_busy` is also set if it used CPU time since the last sample.
    pub fn sample_usage(&mut self) -> TreeUsage {
        let (pid, baseline) = (self.get_pid(), self.invocation.executor.get_cpu_baseline());
        let adjust = |usage: TreeUsage| {
            let cpu = usage.cpu.saturating_sub(baseline);
            TreeUsage { cpu, is_busy: usage.is_busy || cpu > self.monitor.cpu, ..usage }
        };
        self.sample_count += 1;
        if !self.sample_count.is_multiple_of(TREE_SAMPLE_INTERVAL)
            && let Some(usage) = procfs::measure_process(pid).map(adjust)
            && usage.is_busy
        {
            return usage;
        }
        adjust(procfs::measure_tree(pid))
    }

    /// Records `usage`, and returns the limit that the run has exceeded. While
    /// `is_waiting_for_peer`, elapsed time is not charged to the program.
    pub fn check_limits(&mut self, usage: TreeUsage, is_waiting_for_peer: bool) -> Option<Limit> {
        self.monitor.record_sample(usage, is_waiting_for_peer);
        let Invocation { limits, output_file, .. } = self.invocation;
        let file_size = output_file.and_then(|path| path.metadata().ok()).map(|file| file.len());
        let is_file_too_large = file_size > Some(limits.output as u64);
        is_file_too_large.then_some(Limit::Output).or(self.monitor.find_exceeded_limit(limits))
    }

    /// Kills what remains of the program. `exceeded` is the limit for which it was stopped. The
    /// result has an empty `stdout`.
    pub fn finish(mut self, exceeded: Option<Limit>) -> io::Result<Run> {
        self.is_finished = true;
        let Exit { status, cpu, peak_bytes, is_spawned } =
            self.invocation.executor.finish(self.has_exited)?;
        self.stderr.drain()?;
        self.truncate_stderr();
        self.monitor.record_totals(cpu, peak_bytes);
        let ResourceMonitor { cpu, idle, peak_bytes, .. } = self.monitor;
        let exceeded = exceeded.or(self.monitor.find_exceeded_limit(self.invocation.limits));
        let stderr = std::mem::take(&mut self.stderr.bytes);
        Ok(Run { exceeded, status, stdout: Vec::new(), stderr, cpu, idle, peak_bytes, is_spawned })
    }

    fn truncate_stderr(&mut self) {
        let bytes = &mut self.stderr.bytes;
        bytes.drain(..bytes.len().saturating_sub(STDERR_BYTES));
    }
}

impl Drop for Supervisor<'_> {
    fn drop(&mut self) {
        if !self.is_finished {
            let _ = self.invocation.executor.finish(self.has_exited);
        }
    }
}
