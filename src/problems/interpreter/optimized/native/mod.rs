//! The two tiers that run as x86-64 code: stitching, which is quick to start, and then traces.

#![allow(clippy::useless_conversion, reason = "dynasm converts every register that it is given")]

mod arena;
mod compiler;
mod context;
mod emit;
mod executable;
mod history;
#[cfg(test)]
mod operation_classes;
#[cfg(test)]
mod probes;
mod routines;
mod stitch;
#[cfg(test)]
mod tests;
mod trace;
mod values;

pub use compiler::Compiler;
pub use history::on_busy_thread;
pub use stitch::stitch;

/// Whether the system lets this process make and run code.
pub fn is_available() -> bool {
    executable::Executable::take().map(|code| code.put_back()).is_some()
}
