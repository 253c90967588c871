//! Ends a test whose engine never does.
//!
//! A plain time limit would misfire on a busy machine, under an emulator, or on a case that is just
//! slow. So the limit has two parts that stretch as the test does: some seconds in which the watchdog
//! itself had a core, and then as long as the reference engine takes to run the case many times.

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::time::{Duration, Instant};
use std::{hint, process, thread};

use crate::differential::finding::Finding;
use crate::differential::oracle::Trial;
use crate::differential::panics::catch;
use crate::problem::Format;

/// The watchdog looks in this often. Waking it for every trial would slow the quick ones down.
const NAP: Duration = Duration::from_millis(500);

/// The two parts of the limit. A property runs a case some 20 times, on all the back ends together.
const CORE_TIME: Duration = Duration::from_secs(4);
const REFERENCE_RUNS: usize = 50;

/// The limit for work that has nothing to be measured against, such as the reference engine's own.
const LONG_CORE_TIME: Duration = Duration::from_secs(12);

/// The status that a failed test binary exits with.
const FAILED: i32 = 101;

/// Runs `test`. If that hangs, its trial is printed below `origin` and the process exits.
///
/// Failing just the one test would leave its thread spinning, and the other tests to wait for the
/// same bug in turn.
pub fn watch<P: Format, T>(
    origin: &str,
    corpus: Option<&Path>,
    test: impl FnOnce(Watchdog<P>) -> T,
) -> T {
    let (sender, activities) = mpsc::channel();
    let (alive, end) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || {
            let Some(hang) = first_hang(&activities, &end) else { return };
            // `eprintln!` would be captured by the test runner, and lost with it.
            let _ = writeln!(io::stderr(), "\n{}: {}", P::NAME, hang.report(origin, corpus));
            process::exit(FAILED);
        });
        let _until_the_end = alive;
        test(Watchdog(sender))
    })
}

/// A test's line to its watchdog.
pub struct Watchdog<P: Format>(Sender<Activity<P>>);

impl<P: Format> Watchdog<P> {
    /// Runs `work`, and blames this trial and text if it hangs.
    pub fn blaming<T>(
        &self,
        trial: Trial<P>,
        text: Option<Vec<u8>>,
        work: impl FnOnce() -> T,
    ) -> T {
        let _ = self.0.send(Activity::Testing(trial, text));
        let result = work();
        let _ = self.0.send(Activity::Drawing);
        result
    }
}

enum Activity<P: Format> {
    /// Generating a case, or looking for a smaller one.
    Drawing,
    Testing(Trial<P>, Option<Vec<u8>>),
}

enum Hang<P: Format> {
    During(Activity<P>),
    InReference(Trial<P>),
}

impl<P: Format> Hang<P> {
    fn report(self, origin: &str, corpus: Option<&Path>) -> String {
        match self {
            Self::During(Activity::Drawing) => {
                format!("a generator or a shrinker does not end\n{origin}")
            }
            Self::During(Activity::Testing(trial, text)) => {
                let reason = format!("the reference engine ends, but the test does not\n{origin}");
                Finding { reason, guards: "An endless loop.", trial, text }.report(corpus)
            }
            Self::InReference(trial) => {
                format!("the reference engine does not end\n{origin}\n{}", trial.fields())
            }
        }
    }
}

/// Returns `None` when the test is over, which it tells by closing both channels.
fn first_hang<P: Format>(
    activities: &Receiver<Activity<P>>,
    end: &Receiver<()>,
) -> Option<Hang<P>> {
    let news = || match activities.try_recv() {
        Err(TryRecvError::Empty) => None,
        next => Some(next.ok()),
    };
    let mut current = Activity::Drawing;
    while end.recv_timeout(NAP) == Err(RecvTimeoutError::Timeout) {
        current = match activities.try_iter().last() {
            Some(latest) => latest,
            None => match outwait(current, news) {
                Ok(next) => next?,
                Err(hang) => return Some(hang),
            },
        };
    }
    None
}

/// Waits for `news` of a slow activity, up to the limit.
fn outwait<P: Format, T>(slow: Activity<P>, news: impl Fn() -> Option<T>) -> Result<T, Hang<P>> {
    let Activity::Testing(trial, _) = &slow else {
        return spin(LONG_CORE_TIME, news).ok_or(Hang::During(slow));
    };
    if let Some(news) = spin(CORE_TIME, &news) {
        return Ok(news);
    }
    let run_reference =
        |Trial { rules, case }: &Trial<P>| drop(catch(|| hint::black_box(rules.reference(case))));
    let copy = trial.clone();
    let first_run = thread::spawn(move || run_reference(&copy));
    if spin(LONG_CORE_TIME, || first_run.is_finished().then_some(())).is_none() {
        return news().ok_or(Hang::InReference(trial.clone()));
    }
    let news = (0..REFERENCE_RUNS).find_map(|_| {
        run_reference(trial);
        news()
    });
    news.ok_or(Hang::During(slow))
}

/// Polls until there is a result, or this thread has had a core for so long.
fn spin<T>(mut core_time: Duration, poll: impl Fn() -> Option<T>) -> Option<T> {
    // A poll takes far less than this, so a longer gap is time that went to another thread.
    const LONGEST_POLL: Duration = Duration::from_micros(100);
    let mut last = Instant::now();
    while !core_time.is_zero() {
        if let Some(result) = poll() {
            return Some(result);
        }
        let now = Instant::now();
        core_time = core_time.saturating_sub((now - last).min(LONGEST_POLL));
        last = now;
    }
    None
}
