//! Wall-clock time, behind a trait so that tests can script it.

use std::mem::DropGuard;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::sync::lock;

pub trait Clock: Sync {
    fn now(&self) -> Instant;
}

pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Instant {
        Instant::now()
    }
}

/// Measures search time. It is paused while any thread waits for a build or triages a failure.
pub struct Stopwatch<'a> {
    clock: &'a dyn Clock,
    state: Mutex<State>,
}

struct State {
    elapsed: Duration,
    updated_at: Instant,
    pause_count: isize,
}

impl<'a> Stopwatch<'a> {
    pub fn start(clock: &'a dyn Clock) -> Self {
        let state = State { elapsed: Duration::ZERO, updated_at: clock.now(), pause_count: 0 };
        Self { clock, state: state.into() }
    }

    pub fn get_elapsed(&self) -> Duration {
        self.update(0)
    }

    /// Pauses until the returned guard is dropped. Pauses may overlap.
    pub fn pause(&self) -> impl Sized {
        self.update(1);
        DropGuard::new(self, |stopwatch| _ = stopwatch.update(-1))
    }

    fn update(&self, pause_count_change: isize) -> Duration {
        let mut state = lock(&self.state);
        let now = self.clock.now();
        let interval = now - std::mem::replace(&mut state.updated_at, now);
        if state.pause_count == 0 {
            state.elapsed += interval;
        }
        state.pause_count += pause_count_change;
        state.elapsed
    }
}
