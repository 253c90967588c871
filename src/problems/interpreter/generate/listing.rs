//! Turns a program back into assembly. A run shows which constants serve as addresses.

use std::ops::RangeInclusive;

use super::assembly::{Item, Label, assemble, extend_constant, word};
use crate::problems::interpreter::reference::{self, Effect};
use crate::problems::interpreter::rules::Halt;
use crate::problems::interpreter::types::{Case, RAM_WORDS};

/// How much of a run is watched.
const WATCHED_STEPS: usize = 100_000;

/// An item, and the address that it came from.
pub type Placed = (usize, Item);

/// A program as assembly, in which each old address is a label.
pub struct Listing {
    pub code: Vec<Placed>,
    uses: Vec<Uses>,
    length: usize,
}

impl Listing {
    pub fn of(case: &Case, halt: Halt) -> Self {
        let words = case.words();
        let uses = watch(case, halt);
        let mut code = Vec::new();
        let mut at = 0;
        while let Some(&word) = words.get(at) {
            let start = at;
            at += 1;
            if word / 100 != 2 {
                code.push((start, Item::Word(word)));
                continue;
            }
            let (register, mut value) = (word / 10 % 10, word % 10);
            while let Some(next) =
                words.get(at).and_then(|&word| extend_constant(register, value, word))
                && !uses[at].is_landing
            {
                value = next;
                at += 1;
            }
            code.push(match uses[start].makes_address && usize::from(value) <= words.len() {
                true => (start, Item::Address { register, label: Label(value.into()) }),
                false => (start, Item::Constant { register, value }),
            });
        }
        Self { code, uses, length: words.len() }
    }

    /// The program for an edited copy of the code.
    pub fn assemble(&self, code: Vec<Placed>) -> Option<Case> {
        let mut placed: Vec<_> =
            (0..=self.length).map(|at| (at, Item::Label(Label(at)))).chain(code).collect();
        placed.sort_by_key(|&(address, _)| address);
        assemble(&placed.into_iter().map(|(_, item)| item).collect::<Vec<_>>())
    }

    /// The code that the run executed.
    pub fn executed(&self) -> Vec<Placed> {
        self.code.iter().copied().filter(|&(at, _)| self.uses[at].is_executed).collect()
    }

    /// The code that the run executed and the data that it needs, free to move.
    ///
    /// An address that is the result of arithmetic does not follow its label. So each jump, load and
    /// store is given the address that it used: `311 711 412 021` might reach 200 by luck, and
    /// becomes `311 711 412 <r2 = label 200> 021`. The arithmetic is then dead, and can be deleted.
    pub fn pinned(&self) -> Vec<Placed> {
        let mut code = Vec::new();
        let mut is_needed = [false; RAM_WORDS];
        for &(at, item) in &self.code {
            match self.pin(at, item) {
                Some((address, items)) => {
                    is_needed[address] = true;
                    code.extend(items.map(|item| (at, item)));
                }
                None => code.push((at, item)),
            }
        }
        code.retain(|&(at, _)| self.uses[at].is_executed || is_needed[at]);
        // A slide through many words of 000 does no more than one of them.
        code.dedup_by(|(at, item), (_, before)| {
            !is_needed[*at] && [*item, *before] == [Item::Word(0); 2]
        });
        code
    }

    /// The address to pin a word to, and the items that then stand for the word.
    fn pin(&self, at: usize, item: Item) -> Option<(usize, [Item; 2])> {
        let Item::Word(given) = item else { return None };
        let reach = self.uses[at].reach.clone().filter(|_| !self.uses[at].is_stored_to)?;
        let (operation, d, s) = (given / 100, given / 10 % 10, given % 10);
        let is_fixed = reach.start() == reach.end();
        // Of a walk through RAM, the end of the program is the likeliest place to matter.
        let address = self.length.clamp(*reach.start(), *reach.end());
        let (register, item) = match operation {
            8 => (d, word(8, d, d)),
            9 if is_fixed => (s, item),
            0 if is_fixed => (d, item),
            _ => return None,
        };
        let pointer = match address <= self.length {
            true => Item::Address { register, label: Label(address) },
            false => Item::Constant { register, value: address as u16 },
        };
        Some((address, [pointer, item]))
    }
}

/// What a run did with the word at one address.
#[derive(Clone, Default)]
struct Uses {
    is_executed: bool,
    is_stored_to: bool,
    /// It was jumped to or stored to, so no constant runs on across it.
    is_landing: bool,
    /// It is a `2dn` whose value went on to be jumped to, loaded from or stored to.
    makes_address: bool,
    /// The lowest and highest addresses that it jumped to, loaded from or stored to.
    reach: Option<RangeInclusive<usize>>,
}

impl Uses {
    fn reaches(&mut self, address: usize) {
        let (lowest, highest) = self.reach.take().unwrap_or(address..=address).into_inner();
        self.reach = Some(lowest.min(address)..=highest.max(address));
    }
}

fn watch(case: &Case, halt: Halt) -> Vec<Uses> {
    let mut uses = vec![Uses::default(); RAM_WORDS];
    let mut state = reference::load(case);
    // For each register, the address of the `2dn` that its value grew from.
    let mut origins = [None::<usize>; 10];
    for _ in 0..WATCHED_STEPS {
        let at = usize::from(state.pc);
        let word = usize::from(state.ram[at]);
        let (operation, d, s) = (word / 100, word / 10 % 10, word % 10);
        uses[at].is_executed = true;
        if let (0, Some(origin), _) | (8 | 9, _, Some(origin)) = (operation, origins[d], origins[s])
        {
            uses[origin].makes_address = true;
        }
        let address = usize::from(state.registers[s]);
        match operation {
            2 => origins[d] = Some(at),
            5 => origins[d] = origins[s],
            8 => {
                origins[d] = None;
                uses[at].reaches(address);
            }
            9 => {
                uses[address].is_stored_to = true;
                uses[address].is_landing = true;
                uses[at].reaches(address);
            }
            _ => {}
        }
        match reference::step(&mut state, halt) {
            Effect::Halted => break,
            Effect::Jumped => {
                uses[usize::from(state.pc)].is_landing = true;
                uses[at].reaches(state.pc.into());
            }
            Effect::Next | Effect::Skipped => {}
        }
    }
    uses
}
