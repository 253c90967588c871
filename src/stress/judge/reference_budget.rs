//! Decides which inputs a slow reference gets, and for how long.
//!
//! A brute force may be slow in a length or in a value, so sizes are only partially ordered: one
//! input *dominates* another if it is at least as large in both. Each slow run gives a lower bound
//! on the time of every input that dominates it.

use std::time::Duration;

use crate::spec::Scale;

/// Any jury program that takes longer than this has hung.
pub const JURY_TIMEOUT: Duration = Duration::from_secs(10);

/// The usual timeout, beyond the reference's start-up time.
const BASE_TIMEOUT: Duration = Duration::from_millis(250);
const TIMEOUT_PER_BYTE: Duration = Duration::from_nanos(600);

/// The timeout of [`Priority::Extended`].
const EXTENDED_TIMEOUT: Duration = Duration::from_secs(3);

/// A run that takes more than `1 / SLOW_RUN_DIVISOR` of its usual timeout is slow.
const SLOW_RUN_DIVISOR: u32 = 64;

/// Each [optional](Priority::Optional) request earns at least this much time for slow runs, which
/// is about half the cost of a small case. Probes get `1 / PROBE_CREDIT_DIVISOR` as much.
const CREDIT_PER_REQUEST: Duration = Duration::from_micros(200);
const PROBE_CREDIT_DIVISOR: u32 = 4;

/// A pass needs 100 comparisons, so runs cost no credit until this many have finished.
const FREE_RUN_COUNT: u64 = 150;

/// Sizes do not predict every run time: a loop from `l` to `r` is fast for two close, huge values.
/// So an input of up to `MAX_PROBE_BYTES` that is predicted to be slow gets a probe: a short run.
const PROBE_TIMEOUT: Duration = Duration::from_millis(2);
const MAX_PROBE_BYTES: usize = 1 << 10;

/// A run that is slow on an input of this many bytes is slow in its length, whatever its values.
const LONG_INPUT_BYTES: usize = 16 << 10;

/// How much an expected output is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// The usual timeout, but slow runs only get their share of the search.
    Optional,
    /// The usual timeout, unless the input is predicted to exceed it.
    Normal,
    /// [`EXTENDED_TIMEOUT`], unless the input is predicted to exceed it.
    Extended,
    /// [`JURY_TIMEOUT`], whatever is predicted.
    Required,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputSize {
    pub scale: Scale,
    pub byte_count: usize,
}

/// Permission for one run of the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grant {
    pub timeout: Duration,
    pub is_probe: bool,
}

struct SlowRun {
    size: InputSize,
    time: Duration,
    is_timeout: bool,
    /// Whether a larger input was faster. Inputs of this size may still be slow, but it predicts no time.
    is_refuted: bool,
}

/// How the run time grows with the input, from finished runs of increasing size.
#[derive(Default)]
struct Growth {
    /// The byte count and the time of the last run that was sampled.
    sample: (usize, Duration),
    /// Whether the exponent is closer to 2 than to 1.
    is_quadratic: bool,
}

impl Growth {
    /// Shorter runs, and closer sizes, would measure noise.
    const MIN_SAMPLE_TIME: Duration = Duration::from_millis(2);
    const MIN_SIZE_RATIO: usize = 3;

    fn record_run(&mut self, byte_count: usize, time: Duration) {
        let (previous_count, previous_time) = self.sample;
        if byte_count < Self::MIN_SIZE_RATIO * previous_count.max(1) {
            return;
        }
        if previous_time >= Self::MIN_SAMPLE_TIME {
            let ratio = byte_count as f64 / previous_count as f64;
            self.is_quadratic = time.div_duration_f64(previous_time) > ratio * ratio.sqrt();
        }
        self.sample = (byte_count, time);
    }
}

#[derive(Default)]
pub struct ReferenceBudget {
    /// The shortest run so far.
    startup_time: Option<Duration>,
    slow_runs: Vec<SlowRun>,
    growth: Growth,
    finished_run_count: u64,
    credit: Duration,
    slow_run_time: Duration,
    failed_probe_time: Duration,
}

impl InputSize {
    /// Values within a quarter of each other count as equal, or each new value would time out anew.
    fn dominates(self, other: Self) -> bool {
        let ignores_values = other.byte_count > LONG_INPUT_BYTES;
        self.scale.length >= other.scale.length
            && (ignores_values
                || self.scale.magnitude >= other.scale.magnitude - other.scale.magnitude / 4)
    }

    fn get_usual_timeout(self) -> Duration {
        BASE_TIMEOUT + TIMEOUT_PER_BYTE * self.byte_count as u32
    }
}

impl ReferenceBudget {
    /// `None` if an input of `size` is not worth a run. The reference gets no less than a few times
    /// `solution_time`.
    pub fn request_run(
        &mut self,
        size: InputSize,
        priority: Priority,
        solution_time: Duration,
    ) -> Option<Grant> {
        let usual_timeout = size.get_usual_timeout() + 5 * solution_time;
        let timeout = match priority {
            Priority::Required => return Some(Grant { timeout: JURY_TIMEOUT, is_probe: false }),
            Priority::Extended => usual_timeout.max(EXTENDED_TIMEOUT),
            Priority::Normal | Priority::Optional => usual_timeout,
        };
        let is_optional = priority == Priority::Optional;
        if is_optional {
            self.credit += CREDIT_PER_REQUEST.max(solution_time / 3);
        }
        let startup_time = self.startup_time.map_or(Duration::from_secs(1), |time| 2 * time);
        let has_credit = !is_optional || self.slow_run_time <= self.credit;
        let may_be_slow = size.byte_count <= MAX_PROBE_BYTES
            && self.slow_runs.iter().any(|slow_run| size.dominates(slow_run.size));
        let is_affordable = match self.predict_time(size) {
            Some(time) => time < timeout && has_credit,
            None => has_credit || !may_be_slow,
        };
        if is_affordable {
            return Some(Grant {
                timeout: JURY_TIMEOUT.min(startup_time + timeout),
                is_probe: false,
            });
        }
        let can_probe = size.byte_count <= MAX_PROBE_BYTES
            && (!is_optional || self.failed_probe_time <= self.credit / PROBE_CREDIT_DIVISOR);
        can_probe.then_some(Grant { timeout: startup_time + PROBE_TIMEOUT, is_probe: true })
    }

    /// Records a run that took `time`, and that finished unless `is_timeout`.
    pub fn record_run(&mut self, size: InputSize, grant: Grant, time: Duration, is_timeout: bool) {
        if grant.is_probe {
            self.failed_probe_time += if is_timeout { time } else { Duration::ZERO };
            return;
        }
        let mut work_time = time;
        if !is_timeout {
            self.finished_run_count += 1;
            let startup_time =
                *self.startup_time.insert(self.startup_time.map_or(time, |known| known.min(time)));
            work_time = time.saturating_sub(2 * startup_time);
            self.growth.record_run(size.byte_count, time - startup_time);
            // This run refutes the predictions of the smaller inputs that took longer to finish.
            for slow_run in
                self.slow_runs.iter_mut().filter(|slow_run| size.dominates(slow_run.size))
            {
                slow_run.is_refuted |= !slow_run.is_timeout && slow_run.time > work_time;
            }
        }
        if is_timeout || work_time > size.get_usual_timeout() / SLOW_RUN_DIVISOR {
            if self.predict_time(size) < Some(work_time) {
                self.slow_runs.push(SlowRun {
                    size,
                    time: work_time,
                    is_timeout,
                    is_refuted: false,
                });
            }
            if self.finished_run_count > FREE_RUN_COUNT {
                self.slow_run_time += work_time.min(BASE_TIMEOUT);
            }
        }
    }

    /// Records a run that finished in `time` outside the budget. If it is the first to finish, the
    /// earlier timeouts may only have been shorter than the start-up time, so they are discarded.
    pub fn record_startup_time(&mut self, time: Duration) {
        if self.startup_time.is_none() {
            *self = Self { startup_time: Some(time), ..Self::default() };
        }
    }

    /// Extrapolates the slow runs at the observed growth. `None` if none of them applies.
    fn predict_time(&self, size: InputSize) -> Option<Duration> {
        let dominated = self
            .slow_runs
            .iter()
            .filter(|slow_run| !slow_run.is_refuted && size.dominates(slow_run.size));
        let extrapolate = |slow_run: &SlowRun| {
            let ratio = size.byte_count as f64 / slow_run.size.byte_count.max(1) as f64;
            let factor = if self.growth.is_quadratic { ratio * ratio.max(1.0) } else { ratio };
            let mut seconds = slow_run.time.as_secs_f64() * factor;
            // A timeout on a short input may be due to a value, as in a loop up to its square root.
            if slow_run.is_timeout && slow_run.size.byte_count <= MAX_PROBE_BYTES {
                let magnitude = slow_run.size.scale.magnitude.max(1);
                seconds *= (size.scale.magnitude / magnitude).max(1).isqrt() as f64;
            }
            Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
        };
        dominated.map(extrapolate).max()
    }
}
