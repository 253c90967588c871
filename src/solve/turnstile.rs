//! A lock that admits threads in the order of their tickets.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

/// The turn of a turnstile that admits nobody.
const CLOSED: u64 = u64::MAX;

/// A turn usually comes sooner than a sleeping thread could be woken.
const YIELDS_BEFORE_SLEEP: u32 = 2000;

pub(super) struct Turnstile<T> {
    turn: AtomicU64,
    value: Mutex<T>,
    /// Not the lock on `value`, which may be held through a read that blocks.
    sleepers: Mutex<u32>,
    moved: Condvar,
}

impl<T> Turnstile<T> {
    pub fn new(value: T) -> Self {
        let (sleepers, moved) = Default::default();
        Self { turn: AtomicU64::new(0), value: Mutex::new(value), sleepers, moved }
    }

    /// Waits for all lower tickets to pass, then runs `visit`. Returns `None` once closed.
    pub fn pass<R>(&self, ticket: u64, visit: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.wait_for(ticket);
        if self.is_closed() {
            return None;
        }
        let result = visit(&mut *self.value.lock().ok()?);
        self.move_to(ticket + 1);
        Some(result)
    }

    /// Runs `visit` if it is this ticket's turn now, and leaves it so.
    pub fn peek<R>(&self, ticket: u64, visit: impl FnOnce(&mut T) -> R) -> Option<R> {
        if self.turn.load(Ordering::Acquire) != ticket {
            return None;
        }
        Some(visit(&mut *self.value.lock().ok()?))
    }

    pub fn close(&self) {
        self.move_to(CLOSED);
    }

    pub fn is_closed(&self) -> bool {
        self.turn.load(Ordering::Acquire) == CLOSED
    }

    pub fn into_inner(self) -> T {
        self.value.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_for(&self, ticket: u64) {
        let is_early = || self.turn.load(Ordering::Acquire) < ticket;
        for _ in 0..YIELDS_BEFORE_SLEEP {
            if !is_early() {
                return;
            }
            thread::yield_now();
        }
        let mut sleepers = self.sleepers.lock().expect("nothing panics under this lock");
        *sleepers += 1;
        *self.moved.wait_while(sleepers, |_| is_early()).expect("as above") -= 1;
    }

    fn move_to(&self, turn: u64) {
        self.turn.fetch_max(turn, Ordering::AcqRel);
        if *self.sleepers.lock().expect("nothing panics under this lock") > 0 {
            self.moved.notify_all();
        }
    }
}

#[cfg(test)]
#[path = "../../tests/differential/deadline.rs"]
#[allow(clippy::duplicate_mod, reason = "the native tests include it on one platform only")]
mod deadline;

#[test]
fn sleeping_threads_are_counted_and_pass_in_ticket_order() {
    let _deadline = deadline::deadline();
    for sleeper_count in 1..=3 {
        let turnstile = Turnstile::new(Vec::new());
        let count_sleepers = || *turnstile.sleepers.lock().unwrap();
        thread::scope(|scope| {
            for ticket in (1..=u64::from(sleeper_count)).rev() {
                let turnstile = &turnstile;
                scope.spawn(move || turnstile.pass(ticket, |order| order.push(ticket)));
            }
            while count_sleepers() < sleeper_count {
                thread::sleep(std::time::Duration::from_millis(1));
            }
            turnstile.pass(0, |order| order.push(0));
        });
        assert_eq!(count_sleepers(), 0);
        assert_eq!(turnstile.into_inner(), Vec::from_iter(0..=u64::from(sleeper_count)));
    }
}
