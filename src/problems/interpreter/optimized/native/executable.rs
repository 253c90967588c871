//! One program's native code, and the one call into it.
//!
//! Native code checks no bounds: it uses registers and words as indices. It is safe because
//!
//! - every value is below 1,000 on the way in, which [`Executable::enter`] checks;
//! - each [`Code`] keeps them so, which is the promise of its unsafe constructor;
//! - every entry in the [`Context`] points at live code, which only this file can change.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::mem;

use super::arena::Arena;
use super::context::{Context, Exit, UNTRUSTED};
use super::emit::Code;
use super::routines::{self, Routines, WORD_ROUTINE_BYTES};
use crate::problems::interpreter::optimized::interpret::Run;
use crate::problems::interpreter::optimized::machine::Machine;
use crate::problems::interpreter::types::RAM_WORDS;

thread_local! {
    /// Setting up takes longer than most programs, so each one is given what the last had.
    static SPARE: Cell<Option<Box<Executable>>> = const { Cell::new(None) };
}

pub struct Executable {
    context: Context,
    arena: Arena,
    routines: Routines,
    /// No address from here on has code or is trusted.
    unused_from: usize,
}

impl Executable {
    /// Returns `None` if the system forbids it.
    pub fn take() -> Option<Box<Self>> {
        SPARE.take().or_else(|| Self::new().map(Box::new))
    }

    pub fn put_back(mut self: Box<Self>) {
        self.clear();
        SPARE.set(Some(self));
    }

    fn new() -> Option<Self> {
        let (code, routines) = routines::assemble();
        let context = Context {
            fuel: 0,
            machine: Machine::new(&[]),
            watched: Machine::new(&[]),
            witness: 0,
            trusted: [UNTRUSTED; _],
            entries: [0; _],
            word_routines: 0,
        };
        let mut executable =
            Self { context, arena: Arena::new(code.bytes())?, routines, unused_from: 0 };
        executable.link();
        Some(executable)
    }

    /// Forgets all the program's code. Its bytes stay where they are, until the arena is full.
    pub fn clear(&mut self) {
        let used = ..mem::take(&mut self.unused_from);
        self.context.entries[used].fill(self.arena.address(self.routines.no_code));
        self.context.trusted[used].fill(UNTRUSTED);
    }

    /// Points the context at the routines, wherever they now are, and at no other code.
    fn link(&mut self) {
        self.clear();
        self.context.entries.fill(self.arena.address(self.routines.no_code));
        self.context.word_routines = self.arena.address(0);
    }

    fn note_used(&mut self, end: usize) {
        self.unused_from = self.unused_from.max(end);
    }

    pub fn has_code(&self, address: u32) -> bool {
        self.context.entries[address as usize] != self.arena.address(self.routines.no_code)
    }

    /// The word that the code takes for granted at an address, if there is one.
    pub fn trusted(&self, address: usize) -> Option<u16> {
        Some(self.context.trusted[address]).filter(|&word| word != UNTRUSTED)
    }

    pub fn trust(&mut self, address: usize, word: u16) {
        self.note_used(address + 1);
        self.context.trusted[address] = word;
    }

    /// Sets the state that a watchful trace compares with.
    pub fn watch(&mut self, machine: &Machine) {
        self.context.watched = machine.clone();
    }

    pub fn add_trace(&mut self, address: u32, code: &Code) {
        let bytes = code.bytes();
        if self.make_room(bytes.len()) {
            self.note_used(address as usize + 1);
            self.arena.append(|_, free, start| {
                free[..bytes.len()].copy_from_slice(bytes);
                self.context.entries[address as usize] = start;
                bytes.len()
            });
        }
    }

    /// Adds the routines of these words, which start at `address`. Only the last one dispatches:
    /// each of the others has its dispatch overwritten by the next.
    pub fn add_words(&mut self, address: usize, words: &[u16]) {
        if !self.make_room((words.len() + 1) * WORD_ROUTINE_BYTES) {
            return;
        }
        self.note_used(address + words.len());
        self.context.trusted[address..][..words.len()].copy_from_slice(words);
        self.arena.append(|routines, free, start| {
            let routines = routines.as_chunks::<WORD_ROUTINE_BYTES>().0;
            let mut length = 0;
            for (entry, &word) in self.context.entries[address..].iter_mut().zip(words) {
                free[length..][..WORD_ROUTINE_BYTES].copy_from_slice(&routines[usize::from(word)]);
                *entry = start + length;
                length += usize::from(self.routines.lengths[usize::from(word)]);
            }
            length + WORD_ROUTINE_BYTES
        });
    }

    /// Wastes the arena down to so many bytes.
    pub fn leave_room(&mut self, bytes: usize) {
        if self.make_room(bytes) {
            self.arena.append(|_, free, _| free.len() - bytes);
        }
    }

    /// Returns whether so many bytes now fit. Making room drops all the program's code.
    fn make_room(&mut self, bytes: usize) -> bool {
        if self.arena.room() < bytes {
            self.arena.restart();
            self.link();
        }
        self.arena.room() >= bytes
    }

    /// Runs native code from the machine's program counter, to step `until` at most.
    pub fn enter(&mut self, run: &mut Run, until: u64) -> Exit {
        if !self.has_code(run.machine.pc) {
            return Exit::NoCode;
        }
        assert!(run.machine.is_reduced(), "native code was given a value above 999");
        let context = &mut self.context;
        context.machine.copy_from(&run.machine);
        context.fuel = until - run.steps;
        // SAFETY: this is the address of the routine with this signature, from `routines::assemble`.
        // It reaches only those routines and live code, which touch nothing but `context`. They
        // index it by the witness, which is an address, and by values that were just checked.
        let exit = unsafe {
            let enter: extern "sysv64" fn(&mut Context) -> u32 =
                mem::transmute(self.arena.address(self.routines.enter));
            Exit::ALL[enter(context) as usize]
        };
        if context.machine.pc == RAM_WORDS as u32 {
            context.machine.pc = 0;
        }
        if cfg!(any(debug_assertions, test, fuzzing)) {
            assert!(context.machine.is_reduced(), "native code left a value above 999");
            assert!(context.fuel <= until - run.steps, "native code ran past its fuel");
        }
        if exit == Exit::Watched {
            context.choose_witness();
        }
        run.machine.copy_from(&context.machine);
        #[cfg(test)]
        super::probes::count_native_steps(until - context.fuel - run.steps);
        run.steps = until - context.fuel;
        exit
    }
}
