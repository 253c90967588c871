//! The machine, in the layout that every tier works on.

use super::instruction::DIGITS;
use crate::problems::interpreter::types::{RAM_WORDS, State};

/// Arrays are padded, so that no index needs a bounds check.
#[derive(Clone)]
#[repr(C)]
pub struct Machine {
    pub pc: u32,
    /// The ten registers, and then the [`DIGITS`].
    pub registers: [u32; 256],
    pub ram: [u16; 1024],
}

impl Machine {
    pub fn new(words: &[u16]) -> Self {
        let mut machine = Self { pc: 0, registers: [0; _], ram: [0; _] };
        machine.registers[DIGITS.into()..][..10].copy_from_slice(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
        machine.ram[..words.len()].copy_from_slice(words);
        machine
    }

    /// Leaves the digits and the padding alone, as they never change.
    #[cfg_attr(not(all(target_arch = "x86_64", target_os = "linux")), expect(dead_code))]
    pub fn copy_from(&mut self, other: &Self) {
        self.pc = other.pc;
        self.registers[..10].copy_from_slice(&other.registers[..10]);
        self.ram = other.ram;
    }

    /// Whether the program counter, every register and every word is below 1,000.
    #[cfg_attr(not(all(target_arch = "x86_64", target_os = "linux")), expect(dead_code))]
    pub fn is_reduced(&self) -> bool {
        // With no early exit, this becomes vector code.
        let excess = self.ram.iter().fold(0, |excess, word| excess | word.saturating_sub(999));
        excess == 0 && self.pc < 1000 && self.registers[..10].iter().all(|&value| value < 1000)
    }

    pub fn words_mut(&mut self) -> &mut [u16] {
        &mut self.ram[..RAM_WORDS]
    }

    pub fn state(&self) -> State {
        State {
            pc: self.pc as u16,
            registers: std::array::from_fn(|index| self.registers[index] as u16),
            ram: std::array::from_fn(|address| self.ram[address]),
        }
    }
}

impl PartialEq for Machine {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let same_register = |index: usize| self.registers[index] == other.registers[index];
        self.pc == other.pc && (0..10).all(same_register) && self.ram == other.ram
    }
}

/// Native code indexes without bounds checks, so its safety depends on this predicate.
#[test]
fn is_reduced_detects_any_number_of_values_above_999() {
    for (value, count) in [999, 1000, 1001, 1 << 15]
        .into_iter()
        .flat_map(|value| [1, 2, 3].map(|count| (value, count)))
    {
        let assert_detected = |edit: &dyn Fn(&mut Machine)| {
            let mut machine = Machine::new(&[]);
            edit(&mut machine);
            assert_eq!(machine.is_reduced(), value < 1000, "{count} times {value}");
        };
        assert_detected(&|machine| machine.pc = value.into());
        for start in 0..=10 - count {
            assert_detected(&|machine| machine.registers[start..][..count].fill(value.into()));
        }
        for start in (0..=RAM_WORDS - count).rev().step_by(27) {
            assert_detected(&|machine| machine.ram[start..][..count].fill(value));
        }
    }
}
