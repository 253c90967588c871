//! The first tier: an interpreter that takes a straight run of words at a time.
//!
//! On code that it has not seen, a branch on the kind of each word would be mispredicted, so all
//! six kinds of arithmetic are one operation. In a loop the branch is learnt, and sums take a
//! shorter way.

use super::instruction::{Instruction, decode};
use super::machine::Machine;
use super::watch::Watch;
use crate::problems::interpreter::rules::Halt;
use crate::problems::interpreter::types::{Loop, RAM_WORDS, Skipped};

/// Why a tier handed control back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Halted,
    /// It has used up the steps that it was given.
    Paused,
    /// The machine is back in the watched state.
    Repeated(Loop),
}

/// A machine, and what it has done so far.
#[derive(Clone)]
pub struct Run {
    pub machine: Machine,
    pub steps: u64,
    pub skipped: Option<Skipped>,
    pub watch: Option<Box<Watch>>,
    halt: Halt,
}

impl Run {
    pub fn new(machine: Machine, halt: Halt) -> Self {
        Self { machine, steps: 0, skipped: None, watch: None, halt }
    }

    /// Runs until the step count is exactly `until`, the program halts, or the watched state is back.
    pub fn interpret(&mut self, until: u64) -> Stop {
        match self.watch {
            Some(_) => self.straight_runs::<true>(until),
            None => self.straight_runs::<false>(until),
        }
    }

    /// The loop that has just closed, if the machine is in the watched state. It must have moved.
    pub fn closed_loop(&self) -> Option<Loop> {
        let watch = self.watch.as_ref().filter(|watch| watch.machine == self.machine)?;
        Some(watch.closed_at(self.steps))
    }

    pub fn watched_address(&self) -> Option<u32> {
        self.watch.as_ref().map(|watch| watch.machine.pc)
    }

    fn straight_runs<const IS_WATCHED: bool>(&mut self, until: u64) -> Stop {
        let watched = self.watched_address().filter(|_| IS_WATCHED).map(|pc| pc as usize);
        let mut pc = self.machine.pc as usize;
        let mut fuel = until - self.steps;
        let mut has_halted = false;
        while fuel > 0 && !has_halted {
            let barrier = watched.filter(|&watched| watched > pc).unwrap_or(RAM_WORDS);
            let longest = fuel.min((barrier - pc) as u64) as usize;
            let (mut steps, mut end) = straight_run::<false>(&mut self.machine, pc, longest);
            fuel -= steps as u64;
            if IS_WATCHED && let Some(watch) = &mut self.watch {
                watch.note_executed(pc..pc + steps);
            }
            while end == End::Jump(pc) && fuel >= steps as u64 && watched != Some(pc) {
                (steps, end) = straight_run::<true>(&mut self.machine, pc, steps);
                fuel -= steps as u64;
            }
            pc += steps;
            match end {
                End::Limit => {}
                End::Jump(target) => pc = target,
                End::Before(word @ 900..) => store(&mut self.machine, decode(word)),
                End::Before(word) if word == 100 || self.halt == Halt::Any1xx => has_halted = true,
                End::Before(word) => {
                    _ = self.skipped.get_or_insert(Skipped { word, address: pc as u16 - 1 })
                }
            }
            if pc == RAM_WORDS {
                pc = 0;
            }
            if watched == Some(pc) && !has_halted {
                self.move_to(pc, until - fuel);
                if let Some(cycle) = self.closed_loop() {
                    return Stop::Repeated(cycle);
                }
            }
        }
        self.move_to(pc, until - fuel);
        if has_halted { Stop::Halted } else { Stop::Paused }
    }

    fn move_to(&mut self, pc: usize, steps: u64) {
        self.machine.pc = pc as u32;
        self.steps = steps;
    }
}

/// What ended a straight run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Limit,
    Jump(usize),
    /// A store or a 1xx, which has been counted as a step but has yet to take effect.
    Before(u16),
}

/// Takes at most `longest` steps from `start`, and returns how many it took.
#[inline(always)]
fn straight_run<const IS_LOOP: bool>(
    machine: &mut Machine,
    start: usize,
    longest: usize,
) -> (usize, End) {
    let (r, ram) = (&mut machine.registers, &machine.ram);
    // Words are fetched two steps ahead, so that the processor knows early which register each one
    // writes. Otherwise every later load may have to wait for that.
    let fetch = |word: u16| u32::from(word) % 1024;
    let destination = |word: u32| usize::from(decode(word as u16).d);
    let (mut word, mut next) = (fetch(ram[start]), fetch(ram[start + 1]));
    let (mut d, mut later) = (destination(word), ram[start + 2..][..longest].iter());
    let end = loop {
        let Some(&after_next) = later.next() else { break End::Limit };
        let (next_d, Instruction { s, terms: [x, y, z], is_sum, .. }) =
            (destination(next), decode(word as u16));
        let get = |index: &u8| r[usize::from(*index)];
        if IS_LOOP && *is_sum {
            let sum = get(y) + get(z);
            r[d] = sum.min(sum.wrapping_sub(1000));
        } else if (200..800).contains(&word) {
            r[d] = modulo_1000(get(x) * get(y) + if IS_LOOP { 0 } else { get(z) });
        } else if word < 100 {
            if get(s) != 0 {
                break End::Jump(r[d] as usize);
            }
        } else if (800..900).contains(&word) {
            r[d] = ram[get(s) as usize % 1024].into();
        } else {
            break End::Before(word as u16);
        }
        (word, next, d) = (next, fetch(after_next), next_d);
    };
    (longest - later.len(), end)
}

fn store(Machine { registers: r, ram, .. }: &mut Machine, &Instruction { d, s, .. }: &Instruction) {
    ram[r[usize::from(s)] as usize % 1024] = r[usize::from(d)] as u16;
}

/// Exact below six million, and quicker than a division. The first product keeps only the fraction of
/// x / 1000, so 12,345 gives 0.345 of 2^32, and the second scales that up to 345.
#[inline(always)]
fn modulo_1000(x: u32) -> u32 {
    ((u64::from(x.wrapping_mul(u32::MAX / 1000 + 1)) * 1000) >> 32) as u32
}
