//! Waiting for descriptors.

use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// The interval between checks of limits and of cancellation.
pub const TICK: Duration = Duration::from_millis(5);

/// Waits up to `timeout` for any of the events, and returns which of them occurred.
pub fn wait_for_events<const N: usize>(
    events: [Option<(BorrowedFd, PollFlags)>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let mut entries: Vec<_> = events
        .iter()
        .flatten()
        .map(|(descriptor, flags)| PollFd::new(descriptor, *flags))
        .collect();
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    rustix::io::retry_on_intr(|| poll(&mut entries, Some(&timeout)))?;
    let mut results = entries.iter().map(|entry| !entry.revents().is_empty());
    Ok(events.map(|event| event.is_some() && results.next() == Some(true)))
}

/// Waits up to `timeout` until a read would not block, and returns for which descriptors.
pub fn wait_readable<const N: usize>(
    descriptors: [Option<BorrowedFd>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    wait_for_events(descriptors.map(|descriptor| Some((descriptor?, PollFlags::IN))), timeout)
}
