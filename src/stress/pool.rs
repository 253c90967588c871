//! The worker pool of the search and the shrinker. Results come back in submission order, so they
//! do not depend on the number of workers.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use crate::program::CancellationToken;
use crate::sync::lock;

/// The submitted tasks whose results have not been taken. Dropping it cancels them.
pub struct TaskQueue<'a, T, R> {
    sender: Sender<Submission<T, R>>,
    results: VecDeque<Receiver<R>>,
    /// Incrementing this cancels every task that was submitted before.
    epoch: &'a AtomicU64,
}

struct Submission<T, R> {
    task: T,
    epoch: u64,
    result: Sender<R>,
}

/// Calls `coordinate` on this thread with a queue whose tasks `worker_count` threads pass to `work`.
pub fn run_with_pool<T: Send, R: Send, X>(
    worker_count: usize,
    cancellation: CancellationToken,
    work: impl Fn(T, CancellationToken) -> R + Sync,
    coordinate: impl FnOnce(&mut TaskQueue<T, R>) -> X,
) -> X {
    let (sender, receiver) = mpsc::channel::<Submission<T, R>>();
    let (receiver, current_epoch) = (Mutex::new(receiver), AtomicU64::new(0));
    let receive = || lock(&receiver).recv();
    let run_worker = || {
        while let Ok(Submission { task, epoch, result }) = receive() {
            let is_obsolete = || epoch != current_epoch.load(Ordering::Relaxed);
            if !is_obsolete() {
                let _ = result.send(work(task, cancellation.with_condition(&is_obsolete)));
            }
        }
    };
    thread::scope(|scope| {
        (0..worker_count).for_each(|_| _ = scope.spawn(run_worker));
        coordinate(&mut TaskQueue { sender, results: VecDeque::new(), epoch: &current_epoch })
    })
}

impl<T, R> TaskQueue<'_, T, R> {
    pub fn len(&self) -> usize {
        self.results.len()
    }

    pub fn push(&mut self, task: T) {
        let (result, receiver) = mpsc::channel();
        let submission = Submission { task, epoch: self.epoch.load(Ordering::Relaxed), result };
        self.sender.send(submission).expect("the receiver outlives the queue");
        self.results.push_back(receiver);
    }

    /// Blocks until the oldest task has a result. `None` if the queue is empty.
    pub fn pop(&mut self) -> Option<R> {
        Some(self.results.pop_front()?.recv().expect("a worker panicked"))
    }

    /// Cancels every task, and discards the results.
    pub fn clear(&mut self) {
        self.epoch.fetch_add(1, Ordering::Relaxed);
        self.results.clear();
    }
}

impl<T, R> Drop for TaskQueue<'_, T, R> {
    fn drop(&mut self) {
        self.clear();
    }
}
