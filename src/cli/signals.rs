//! Defers a fatal signal until child processes and temporary directories have been cleaned up.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::Result;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::flag;

#[derive(Default)]
pub struct Signals {
    /// A signal sets this.
    pub interrupt: Arc<AtomicBool>,
    caught_signal: Arc<AtomicUsize>,
}

impl Signals {
    pub fn has_caught(&self) -> bool {
        self.caught_signal.load(Ordering::SeqCst) != 0
    }

    /// Clears [`interrupt`](Self::interrupt), unless a signal set it.
    pub fn reset_interrupt(&self) {
        self.interrupt.store(false, Ordering::SeqCst);
        self.interrupt.fetch_or(self.has_caught(), Ordering::SeqCst);
    }
}

/// Runs `work`, and then dies of the signal that it caught, as a shell expects. A second Ctrl-C
/// kills at once.
pub fn defer_signals<T>(work: impl FnOnce(&Signals) -> Result<T>) -> Result<T> {
    twinjudge::stress::adopt_orphans();
    let (signals, has_caught_sigint) = (Signals::default(), Arc::new(AtomicBool::new(false)));
    flag::register_conditional_default(SIGINT, has_caught_sigint.clone())?;
    flag::register(SIGINT, has_caught_sigint)?;
    // Under `nohup`, SIGHUP is ignored and has to stay so.
    let sighup = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    for signal in [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(sighup) {
        flag::register_usize(signal, signals.caught_signal.clone(), signal as usize)?;
        flag::register(signal, signals.interrupt.clone())?;
    }
    let result = work(&signals);
    if signals.has_caught() {
        signal_hook::low_level::emulate_default_handler(
            signals.caught_signal.load(Ordering::SeqCst) as c_int,
        )?;
    }
    result
}

#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zero is valid for every field of `sigaction`. With a null new action, the call changes
    // nothing, and only writes the current action to a live value.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
