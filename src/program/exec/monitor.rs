//! Accumulates the resource usage of a run, and compares it with the limits.
//!
//! Wall time would charge a program for a loaded machine, or for Ctrl-Z. So there are two clocks:
//! CPU time, and the time during which the program was neither running nor runnable.

use std::time::{Duration, Instant};

use super::poll::TICK;
use super::procfs::TreeUsage;
use super::run::{Limit, Limits};

/// A longer interval between two samples means that this process was stopped or starved.
const MAX_SAMPLE_INTERVAL: Duration = Duration::from_millis(100);

/// A program that is always runnable but gets no CPU time is killed after this multiple of its CPU
/// limit, plus `WALL_LIMIT_MARGIN`.
const WALL_LIMIT_FACTOR: u32 = 20;
const WALL_LIMIT_MARGIN: Duration = Duration::from_secs(20);

pub struct ResourceMonitor {
    last_sample: Instant,
    wall: Duration,
    pub cpu: Duration,
    pub idle: Duration,
    pub peak_bytes: u64,
}

impl ResourceMonitor {
    pub fn new() -> Self {
        let zero = Duration::ZERO;
        Self { last_sample: Instant::now(), wall: zero, cpu: zero, idle: zero, peak_bytes: 0 }
    }

    pub fn is_sample_due(&self) -> bool {
        self.last_sample.elapsed() >= TICK
    }

    pub fn record_sample(&mut self, usage: TreeUsage, is_waiting_for_peer: bool) {
        let interval = self.last_sample.elapsed().min(MAX_SAMPLE_INTERVAL);
        self.last_sample = Instant::now();
        if usage.is_busy || !is_waiting_for_peer {
            self.wall += interval;
        }
        if !usage.is_busy && !is_waiting_for_peer {
            self.idle += interval;
        }
        self.record_totals(usage.cpu, usage.resident_bytes);
    }

    pub fn record_totals(&mut self, cpu: Duration, peak_bytes: u64) {
        self.cpu = self.cpu.max(cpu);
        self.peak_bytes = self.peak_bytes.max(peak_bytes);
    }

    pub fn find_exceeded_limit(&self, Limits { time, memory, .. }: Limits) -> Option<Limit> {
        let wall_limit =
            time.cpu.saturating_mul(WALL_LIMIT_FACTOR).saturating_add(WALL_LIMIT_MARGIN);
        if self.peak_bytes > memory {
            Some(Limit::Memory)
        } else if self.cpu > time.cpu || self.idle > time.idle || self.wall > wall_limit {
            Some(Limit::Time)
        } else {
            None
        }
    }
}
