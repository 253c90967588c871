//! Starts threads that begin work at once, on cores of their own.

use std::thread::{self, Scope};

/// Starts so many threads, or as many as the system can spare.
pub(super) fn spawn<'s>(scope: &'s Scope<'s, '_>, count: usize, work: &'s (impl Fn() + Sync)) {
    let leave_this_core = core_leaver();
    for _ in 0..count {
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            leave_this_core();
            work();
        });
    }
    thread::yield_now();
}

/// Linux often starts a thread on its parent's core, and leaves it there for longer than a whole
/// run takes. Ruling that core out for a moment moves it.
#[cfg(target_os = "linux")]
fn core_leaver() -> impl Fn() + Copy + Send {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
    let core = sched_getcpu();
    move || {
        if sched_getcpu() == core
            && core < CpuSet::MAX_CPU
            && let Ok(allowed) = sched_getaffinity(None)
        {
            let mut others = allowed;
            others.unset(core);
            let _ =
                sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &allowed));
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn core_leaver() -> impl Fn() + Copy + Send {
    || {}
}
