//! Where there is no code generator, the interpreter runs every program to its end.

use super::interpret::{Run, Stop};
use super::tiers::Tiers;

pub fn is_available() -> bool {
    false
}

pub fn on_busy_thread<T>(_: &[u16], work: impl FnOnce() -> T) -> T {
    work()
}

pub fn stitch(_: &mut Run, _: u64, _: Tiers) {}

pub enum Compiler {}

impl Compiler {
    pub fn new(_: Tiers) -> Option<Self> {
        None
    }

    pub fn retire(self) {}

    pub fn advance(&mut self, _: &mut Run, _: u64) -> Stop {
        match *self {}
    }
}
