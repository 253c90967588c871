//! Every timeout of the solution.
//!
//! Waiting for the whole time limit on each slow input would stall the search. A run therefore gets
//! a short timeout, derived from earlier runs of its size, and triage confirms a timeout under the
//! whole limit.

use std::sync::Mutex;
use std::time::Duration;

use crate::program::TimeLimits;
use crate::stress::input::TestInput;
use crate::sync::lock;

/// A run may take this many times as long as the slowest one so far that was no larger.
pub const TIMEOUT_FACTOR: u32 = 4;

/// The sanitized build may be this many times slower than the release build.
const SANITIZER_FACTOR: u32 = 10;

const MIN_SEARCH_TIMEOUT: Duration = Duration::from_millis(250);
const MIN_SHRINK_TIMEOUT: Duration = Duration::from_millis(30);
const TIMEOUT_PER_BYTE: Duration = Duration::from_nanos(250);

/// Symbolizing a sanitizer's stack trace may take this long, however short the time limit.
const SYMBOLIZER_TIMEOUT: Duration = Duration::from_secs(2);

/// A program may sleep this much longer than the time limit, as sleeping takes no CPU time.
const IDLE_GRACE: Duration = Duration::from_millis(1250);

/// Inputs of up to `2^this` bytes form the first size class. Each further class is twice as large.
const FIRST_CLASS_BITS: u32 = 15;

pub struct TimeoutPolicy {
    time_limit: Duration,
    /// The longest run time in each size class.
    max_run_times: Mutex<[Duration; usize::BITS as usize]>,
}

impl TimeoutPolicy {
    pub fn new(time_limit: Duration) -> Self {
        Self { time_limit, max_run_times: Mutex::new([Duration::ZERO; _]) }
    }

    /// Records that the release build needs at least `run_time` for `input`.
    pub fn record_run_time(&self, input: &TestInput, run_time: Duration) {
        let max_run_time = &mut lock(&self.max_run_times)[get_size_class(input)];
        *max_run_time = run_time.max(*max_run_time);
    }

    pub fn get_search_limits(&self, input: &TestInput) -> TimeLimits {
        self.get_adaptive_limits(input, MIN_SEARCH_TIMEOUT)
    }

    /// The limits for a smaller version of an input that failed after `run_time`.
    pub fn get_shrink_limits(&self, input: &TestInput, run_time: Duration) -> TimeLimits {
        self.get_adaptive_limits(input, MIN_SHRINK_TIMEOUT.max(run_time * TIMEOUT_FACTOR))
    }

    /// The limits of a coverage build. An input that is slower is not worth mutating.
    pub fn get_trace_limits(&self, input: &TestInput) -> TimeLimits {
        TimeLimits::uniform(MIN_SHRINK_TIMEOUT + TIMEOUT_PER_BYTE * input.get_text().len() as u32)
    }

    /// The time limit for each case of `input`. Only these limits can give a verdict.
    pub fn get_full_limits(&self, input: &TestInput) -> TimeLimits {
        add_idle_grace(self.time_limit.saturating_mul(input.case_count as u32))
    }

    /// The limits for a batch of cases that took `total_time` when they ran one by one.
    pub fn get_batch_limits(&self, total_time: Duration) -> TimeLimits {
        add_idle_grace(self.time_limit.saturating_add(total_time * TIMEOUT_FACTOR))
    }

    /// The limits of the sanitized build, where the release build would get `limits`.
    pub fn get_sanitized_limits(&self, limits: TimeLimits) -> TimeLimits {
        TimeLimits::uniform(limits.cpu.saturating_mul(SANITIZER_FACTOR) / TIMEOUT_FACTOR)
    }

    /// The limits of a sanitized run whose report will be shown.
    pub fn get_diagnosis_limits(&self, input: &TestInput) -> TimeLimits {
        let sanitized = self.get_sanitized_limits(self.get_search_limits(input));
        TimeLimits::uniform(sanitized.cpu + SYMBOLIZER_TIMEOUT)
    }

    fn get_adaptive_limits(&self, input: &TestInput, min_timeout: Duration) -> TimeLimits {
        let max_run_times = lock(&self.max_run_times);
        let max_run_time = max_run_times[..=get_size_class(input)].iter().copied().max();
        let timeout = min_timeout.max(max_run_time.unwrap_or_default() * TIMEOUT_FACTOR)
            + TIMEOUT_PER_BYTE * input.get_text().len() as u32;
        let full_limits = self.get_full_limits(input);
        if timeout < full_limits.cpu { TimeLimits::uniform(timeout) } else { full_limits }
    }
}

fn get_size_class(input: &TestInput) -> usize {
    input.get_text().len().bit_width().saturating_sub(FIRST_CLASS_BITS) as usize
}

fn add_idle_grace(cpu: Duration) -> TimeLimits {
    TimeLimits { cpu, idle: cpu.saturating_add(IDLE_GRACE) }
}
