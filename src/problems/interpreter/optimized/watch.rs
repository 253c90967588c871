//! Looking for a loop: a copy of the machine, to which it may come back.

use std::ops::Range;

use super::machine::Machine;
use crate::problems::interpreter::types::Loop;

/// While a run has one of these, every tier stops to compare whenever it comes to the watched
/// address. So the first return is never missed, and the steps until then are the loop's period.
#[derive(Clone)]
pub struct Watch {
    pub machine: Machine,
    since: u64,
    lowest: usize,
    highest: usize,
}

impl Watch {
    pub fn new(machine: &Machine, steps: u64) -> Self {
        let address = machine.pc as usize;
        Self { machine: machine.clone(), since: steps, lowest: address, highest: address }
    }

    /// Only the interpreter reports here. Traces repeat what it has run, so they add no address.
    pub fn note_executed(&mut self, addresses: Range<usize>) {
        self.lowest = self.lowest.min(addresses.start);
        self.highest = self.highest.max(addresses.end - 1);
    }

    /// The loop, given that the machine came back at this step.
    pub fn closed_at(&self, steps: u64) -> Loop {
        Loop {
            period: steps - self.since,
            lowest: self.lowest as u16,
            highest: self.highest as u16,
        }
    }
}
