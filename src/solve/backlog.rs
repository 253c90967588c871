//! Answers that must not wait for the rest of their chunk.
//!
//! Answers are printed a chunk at a time, which is fast. But one case can take seconds, and nothing
//! shows that until it runs. So a thread keeps its answers in a [`Backlog`], where a second thread,
//! which is nearly always asleep, can print them if they are still there after a while.

use std::mem;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::problem::Count;

/// Too short to notice, and far longer than a chunk of ordinary cases takes.
const PATIENCE: Duration = Duration::from_millis(50);

/// The answers so far to the chunk that a thread is working on.
pub(super) struct Backlog<A> {
    pub ticket: u64,
    pub count: Count,
    pub answers: Vec<A>,
    /// How many of the answers have been printed early.
    pub shown: usize,
}

/// A thread's hold on its backlog.
pub(super) struct Keeper<'a, A> {
    backlog: &'a Mutex<Backlog<A>>,
    start_waker: Option<Box<dyn FnOnce() + 'a>>,
}

/// Runs `work` with a backlog, on which `show` is called now and then from another thread.
pub(super) fn keep<A: Send, R>(
    show: impl Fn(&mut Backlog<A>) + Sync,
    work: impl FnOnce(Keeper<A>) -> R,
) -> R {
    let backlog = Mutex::new(Backlog { ticket: 0, count: Count::Any, answers: vec![], shown: 0 });
    let (backlog, show) = (&backlog, &show);
    thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        let wake = move || {
            while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                show(&mut lock(backlog));
            }
        };
        // Without the thread, answers only come later.
        let start = move || _ = thread::Builder::new().spawn_scoped(scope, wake);
        work(Keeper { backlog, start_waker: Some(Box::new(start)) })
    })
}

impl<A> Keeper<'_, A> {
    /// Sets answers aside while the next case of their chunk runs.
    pub fn hold(&mut self, ticket: u64, count: Count, answers: &mut Vec<A>) {
        let mut backlog = lock(self.backlog);
        backlog.ticket = ticket;
        backlog.count = count;
        backlog.answers.append(answers);
        if let Some(start) = self.start_waker.take() {
            start();
        }
    }

    /// Puts the held answers back in front of `answers`, and returns how many have been shown.
    pub fn release(&mut self, answers: &mut Vec<A>) -> usize {
        let mut backlog = lock(self.backlog);
        answers.splice(..0, backlog.answers.drain(..));
        mem::take(&mut backlog.shown)
    }
}

/// A panic is passed on when its thread is joined.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
