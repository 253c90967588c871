//! The memory that native code reads and writes, and the reasons that it returns.

use std::mem::offset_of;

use crate::problems::interpreter::optimized::machine::Machine;
use crate::problems::interpreter::types::RAM_WORDS;

/// In [`Context::trusted`], a word that no code relies on.
pub const UNTRUSTED: u16 = 0x7fff;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// The program counter is at an address that has no code.
    NoCode,
    /// The code ahead might take more steps than are left.
    OutOfFuel,
    /// The next word is one for the interpreter: a 1xx, or a store to trusted code.
    Interpret,
    /// The machine may be back in the watched state.
    Watched,
}

impl Exit {
    pub const ALL: [Self; 4] = [Self::NoCode, Self::OutOfFuel, Self::Interpret, Self::Watched];
}

#[repr(C)]
pub struct Context {
    /// The steps that may still be taken. It is not updated until native code returns.
    pub fuel: u64,
    pub machine: Machine,
    /// A state that the machine has been in.
    pub watched: Machine,
    /// Where RAM last differed from the watched state. Native code compares only that word.
    pub witness: u64,
    /// The word that the code takes for granted at each address. Storing there has to clear it.
    pub trusted: [u16; RAM_WORDS],
    /// The code for each address, and for the one past the end.
    pub entries: [usize; RAM_WORDS + 1],
    /// The code for the word 000, which those for the other words follow.
    pub word_routines: usize,
}

impl Context {
    pub fn choose_witness(&mut self) {
        let differs = |&address: &usize| self.machine.ram[address] != self.watched.ram[address];
        self.witness = (0..RAM_WORDS).find(differs).unwrap_or(0) as u64;
    }
}

/// Offsets from the start of a [`Machine`].
pub const PC: i32 = offset_of!(Machine, pc) as i32;
pub const REGISTERS: i32 = offset_of!(Machine, registers) as i32;
pub const RAM: i32 = offset_of!(Machine, ram) as i32;

/// Offsets from the start of a [`Context`].
pub const FUEL: i32 = offset_of!(Context, fuel) as i32;
pub const MACHINE: i32 = offset_of!(Context, machine) as i32;
pub const WATCHED: i32 = offset_of!(Context, watched) as i32;
pub const WITNESS: i32 = offset_of!(Context, witness) as i32;
pub const TRUSTED: i32 = offset_of!(Context, trusted) as i32;
pub const ENTRIES: i32 = offset_of!(Context, entries) as i32;
pub const WORD_ROUTINES: i32 = offset_of!(Context, word_routines) as i32;
