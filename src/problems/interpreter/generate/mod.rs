//! Families of programs, and their smaller neighbours.
//!
//! A program of random words halts or hangs within a few steps, so most families are built from
//! statements that are known to end.

pub mod assembly;
mod builder;
mod edges;
mod families;
mod listing;
mod operands;
mod shrink;
mod statements;
mod wandering;

use super::reference::{self, Effect};
use super::rules::{Interpreter, Judge};
use super::types::{Case, Outcome};
use crate::problem::{Family, Generate};

impl Generate for Interpreter {
    const FAMILIES: &[Family<Self>] = families::ALL;

    fn most_cases(&self) -> usize {
        match self.judge {
            // The statement gives no limit.
            Judge::Uva | Judge::Zoj => 25,
            Judge::Poj | Judge::Kattis => 1,
        }
    }

    fn is_strict(&self, case: &Case) -> bool {
        let rules = Self { judge: self.judge, halt: None, max_steps: self.judge.most_steps() };
        if !matches!(reference::run(&rules, case).0.outcome, Outcome::Halts(_)) {
            return false;
        }
        let mut state = reference::load(case);
        loop {
            match reference::step(&mut state, rules.halts_on()) {
                Effect::Halted => return true,
                Effect::Skipped => return false,
                Effect::Next if state.pc == 0 => return false,
                Effect::Next | Effect::Jumped => {}
            }
        }
    }

    fn smaller(&self, case: &Case) -> impl Iterator<Item = Case> {
        shrink::neighbours(case, self.halts_on())
    }
}
