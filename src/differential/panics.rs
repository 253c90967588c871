//! Turns a panic into a value, and prints nothing for it.
//!
//! A panic hook runs before `catch_unwind` can. The usual one prints, which buries a report under a
//! message for each attempt at shrinking, and libFuzzer's aborts. So a hook of our own goes in front
//! of whichever is there, and passes on every panic that nobody here is waiting for.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

thread_local! {
    /// How many calls of [`catch`] this thread is in, or `None` if it has never made one.
    static DEPTH: Cell<Option<u32>> = const { Cell::new(None) };
    static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// How many values of [`Hush`] there are.
static HUSHES: AtomicUsize = AtomicUsize::new(0);

/// What `work` returns, or else where it panicked and why.
pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    install_hook();
    let depth = DEPTH.get().unwrap_or(0);
    DEPTH.set(Some(depth + 1));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    DEPTH.set(Some(depth));
    let description = LAST_PANIC.take();
    result.map_err(|_| description.unwrap_or_else(|| "a panic".into()))
}

/// While this lives, panics are silent on the threads that an engine starts as well.
///
/// Those are told from other tests' threads only by having no name, so it is kept to the times when
/// panics are expected.
pub(super) struct Hush(());

impl Hush {
    pub fn new() -> Self {
        HUSHES.fetch_add(1, Relaxed);
        Self(())
    }
}

impl Drop for Hush {
    fn drop(&mut self) {
        HUSHES.fetch_sub(1, Relaxed);
    }
}

fn install_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match DEPTH.get() {
            Some(1..) => LAST_PANIC.set(Some(describe(panic))),
            None if HUSHES.load(Relaxed) > 0 && thread::current().name().is_none() => {}
            _ => usual_hook(panic),
        }));
    });
}

fn describe(panic: &PanicHookInfo) -> String {
    let payload = panic.payload();
    let message = (payload.downcast_ref::<&str>().copied())
        .or_else(|| payload.downcast_ref::<String>().map(String::as_str));
    let place = panic.location().map(|place| format!(" at {place}"));
    format!("a panic{}: {}", place.unwrap_or_default(), message.unwrap_or("no message"))
}
