//! Decides, from periodic samples, whether each side is waiting for the other's output.

use std::time::{Duration, Instant};

/// How long both sides must stay blocked, and in how many samples at least.
const TIMEOUT: Duration = Duration::from_millis(200);
const MIN_SAMPLE_COUNT: u32 = 5;

/// The CPU time that the background threads of two runtimes may use within `TIMEOUT`.
const BACKGROUND_CPU: Duration = Duration::from_millis(5);

/// What a side was doing when it was sampled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    /// Runnable, or it has used CPU time since the previous sample.
    Busy,
    /// Blocked on the pipe from its peer.
    Reading,
    /// Blocked on the pipe to its peer.
    Writing,
    Sleeping,
    Exited,
}

#[derive(Default)]
pub struct DeadlockDetector {
    window: Option<Window>,
}

/// Consecutive samples that are consistent with a deadlock.
struct Window {
    start_time: Instant,
    start_cpu: Duration,
    blocked_sample_count: u32,
}

impl DeadlockDetector {
    /// Returns whether the sides are deadlocked. `cpu` is the total of both.
    pub fn record_sample(
        &mut self,
        now: Instant,
        activities: [Activity; 2],
        cpu: Duration,
        are_pipes_empty: bool,
    ) -> bool {
        // A busy sample may be a background thread's, so it neither counts nor ends the window.
        let is_consistent = are_pipes_empty
            && activities.iter().all(|it| matches!(it, Activity::Busy | Activity::Reading));
        self.window.take_if(|window| !is_consistent || cpu > window.start_cpu + BACKGROUND_CPU);
        if !is_consistent || activities != [Activity::Reading; 2] {
            return false;
        }
        let new_window = Window { start_time: now, start_cpu: cpu, blocked_sample_count: 0 };
        let window = self.window.get_or_insert(new_window);
        window.blocked_sample_count += 1;
        window.blocked_sample_count >= MIN_SAMPLE_COUNT && now - window.start_time >= TIMEOUT
    }
}

#[test]
fn only_sustained_reading_without_progress_is_a_deadlock() {
    use Activity::{Busy, Reading, Sleeping};
    // The time in milliseconds of the detection, if every tenth sample has `activity` and uses
    // `cpu_microseconds`.
    let find_detection_time = |activity, cpu_microseconds: u64, are_pipes_empty| {
        let (mut detector, start) = (DeadlockDetector::default(), Instant::now());
        (0..1000).step_by(5).find(|&time| {
            let activities = [if time % 50 == 45 { activity } else { Reading }, Reading];
            let cpu = Duration::from_micros(cpu_microseconds * (time / 50));
            let now = start + Duration::from_millis(time);
            detector.record_sample(now, activities, cpu, are_pipes_empty)
        })
    };
    assert_eq!(find_detection_time(Reading, 0, true), Some(200));
    assert_eq!(find_detection_time(Busy, 100, true), Some(200));
    assert_eq!(find_detection_time(Busy, 4000, true), None);
    assert_eq!(find_detection_time(Sleeping, 0, true), None);
    assert_eq!(find_detection_time(Reading, 0, false), None);
}
