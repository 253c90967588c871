//! Memory for native code.
//!
//! It is mapped twice, to write and to execute. So no mapping is ever both, and adding code takes no
//! system call.
//!
//! The arena only grows, until it is full and starts again. A processor notices that code has been
//! overwritten. An emulator such as QEMU watches addresses, sees no write to those that it ran, and
//! would go on running its translation of the old code. So each arena tries this out, and if old code
//! lingers, it is mapped afresh whenever it starts again. Doing that everywhere would cost 15%.

#![allow(unsafe_code)]

use std::os::fd::OwnedFd;

use memmap2::{Mmap, MmapMut, MmapOptions};
use rustix::fs::{MemfdFlags, ftruncate, memfd_create};
use rustix::process::{Resource, getrlimit};

const ARENA_BYTES: usize = 512 << 10;

/// Code starts on a cache line.
const ALIGNMENT: usize = 64;

pub struct Arena {
    file: OwnedFd,
    writable: MmapMut,
    runnable: Mmap,
    /// The length of the code at the start, which is kept for good.
    permanent: usize,
    used: usize,
    is_rewrite_seen: bool,
}

impl Arena {
    /// Returns `None` if the system forbids it.
    pub fn new(permanent: &[u8]) -> Option<Self> {
        // Passing this limit would be a fatal signal, and not an error.
        if getrlimit(Resource::Fsize).current.is_some_and(|bytes| bytes < ARENA_BYTES as u64) {
            return None;
        }
        let file = memfd_create("twinjudge", MemfdFlags::CLOEXEC).ok()?;
        ftruncate(&file, ARENA_BYTES as u64).ok()?;
        // SAFETY: the file has no name and is never handed out, so only this mapping changes it.
        let mut writable = unsafe { MmapOptions::new().map_mut(&file) }.ok()?;
        writable[..permanent.len()].copy_from_slice(permanent);
        // SAFETY: as above, and no reference into this mapping is ever made.
        let runnable = unsafe { MmapOptions::new().map_exec(&file) }.ok()?;
        let used = permanent.len();
        let mut arena =
            Self { file, writable, runnable, permanent: used, used, is_rewrite_seen: false };
        arena.is_rewrite_seen = arena.runs_as_written(1) && arena.runs_as_written(2);
        // The next code goes beyond the trial's, which may linger. That is dropped on a restart.
        arena.used += 2 * ALIGNMENT;
        Some(arena)
    }

    /// Writes a function that returns `number`, over the last one, and sees whether it does.
    fn runs_as_written(&mut self, number: u8) -> bool {
        const MOV_EAX: u8 = 0xb8;
        const RET: u8 = 0xc3;
        let start = self.used.next_multiple_of(ALIGNMENT);
        self.writable[start..][..6].copy_from_slice(&[MOV_EAX, number, 0, 0, 0, RET]);
        // SAFETY: whichever version of it runs, the code there only returns a number.
        let function: extern "sysv64" fn() -> u32 =
            unsafe { std::mem::transmute(self.address(start)) };
        // Some emulators translate only the code that runs often.
        (0..1000).all(|_| function() == u32::from(number))
    }

    /// Makes this arena behave as it would under an emulator.
    #[cfg(test)]
    pub fn distrusting(self) -> Self {
        Self { is_rewrite_seen: false, ..self }
    }

    /// The address at which the code at this offset runs, until the next [`restart`](Self::restart).
    pub fn address(&self, offset: usize) -> usize {
        self.runnable.as_ptr() as usize + offset
    }

    /// The most bytes that can still be appended.
    pub fn room(&self) -> usize {
        ARENA_BYTES - self.used.next_multiple_of(ALIGNMENT)
    }

    /// Lets `write` add code, given the permanent code, the free bytes and their address. It returns
    /// how many it used.
    pub fn append(&mut self, write: impl FnOnce(&[u8], &mut [u8], usize) -> usize) {
        let start = self.used.next_multiple_of(ALIGNMENT);
        let address = self.address(start);
        let (old, free) = self.writable.split_at_mut(start);
        self.used = start + write(&old[..self.permanent], free, address);
    }

    /// Drops all but the permanent code, which may move. Does nothing if the system refuses.
    pub fn restart(&mut self) {
        if !self.is_rewrite_seen {
            // SAFETY: as in `new`.
            let Ok(runnable) = (unsafe { MmapOptions::new().map_exec(&self.file) }) else { return };
            self.runnable = runnable;
        }
        self.used = self.permanent;
    }
}
