//! Cooperative cancellation.

use std::sync::atomic::{AtomicBool, Ordering};

/// Signals that a result is no longer needed. Blocking operations poll it every few milliseconds.
#[derive(Clone, Copy)]
pub struct CancellationToken<'a>(Trigger<'a>);

#[derive(Clone, Copy)]
enum Trigger<'a> {
    Never,
    Flag(&'a AtomicBool),
    Child { parent: &'a CancellationToken<'a>, condition: &'a (dyn Fn() -> bool + Sync) },
}

impl<'a> CancellationToken<'a> {
    /// A token that is never cancelled.
    pub const NEVER: Self = Self(Trigger::Never);

    /// A token that is cancelled while `flag` is set.
    pub fn new(flag: &'a AtomicBool) -> Self {
        Self(Trigger::Flag(flag))
    }

    /// A token that is cancelled with this one, and also while `condition` returns true.
    pub fn with_condition(&'a self, condition: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self(Trigger::Child { parent: self, condition })
    }

    pub fn is_cancelled(&self) -> bool {
        match self.0 {
            Trigger::Never => false,
            Trigger::Flag(flag) => flag.load(Ordering::Relaxed),
            Trigger::Child { parent, condition } => parent.is_cancelled() || condition(),
        }
    }
}
