//! Builds programs that halt by construction, and whose step count depends on what they compute.

use arbitrary::{Result, Unstructured};

use super::assembly::{Item, LONGEST_CONSTANT, Label, word};

/// Programs stay below this address, and store their data from it up.
pub const DATA: u16 = 800;

/// No statement is longer, leaving aside the statements inside it.
const LONGEST_STATEMENT: usize = 6 * LONGEST_CONSTANT;

/// What [`Builder::reveal`] can take, in words and in steps.
const REVEAL_WORDS: usize = 12 + 3 * LONGEST_CONSTANT;
const REVEAL_STEPS: u64 = 2000 + REVEAL_WORDS as u64;

const DEEPEST: usize = 3;

/// One kind of statement.
pub type Statement = fn(&mut Builder) -> Result<()>;

/// A loop whose counter climbs from 1,000 less `turns` to 0.
#[derive(Clone, Copy)]
pub struct Counted {
    pub counter: u16,
    pub turns: u16,
}

pub struct Builder<'a, 'b> {
    pub u: &'a mut Unstructured<'b>,
    /// Scratch registers, which no statement expects to keep their values.
    pub pointer: u16,
    pub scratch: u16,
    /// The loops around the statement being built, outermost first.
    pub loops: Vec<Counted>,
    counters: [u16; DEEPEST],
    data: [u16; 5],
    statements: &'a [Statement],
    items: Vec<Item>,
    labels: usize,
    nesting: usize,
    words_left: usize,
    steps_left: u64,
}

impl<'a, 'b> Builder<'a, 'b> {
    /// A builder of programs that take at most `steps` steps.
    pub fn new(
        u: &'a mut Unstructured<'b>,
        statements: &'a [Statement],
        steps: u64,
    ) -> Result<Self> {
        let mut registers = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        for index in 0..registers.len() - 1 {
            registers.swap(index, u.int_in_range(index..=9)?);
        }
        let [a, b, c, d, e, pointer, scratch, outer, middle, inner] = registers;
        Ok(Self {
            u,
            pointer,
            scratch,
            loops: Vec::new(),
            counters: [outer, middle, inner],
            data: [a, b, c, d, e],
            statements,
            items: Vec::new(),
            labels: 0,
            nesting: 0,
            words_left: usize::from(DATA) - REVEAL_WORDS,
            steps_left: steps - REVEAL_STEPS,
        })
    }

    pub fn push(&mut self, items: impl IntoIterator<Item = Item>) {
        for item in items {
            let words = match item {
                Item::Word(_) => 1,
                Item::Constant { .. } | Item::Address { .. } => LONGEST_CONSTANT,
                Item::Label(_) => 0,
            };
            self.words_left = self.words_left.saturating_sub(words);
            self.steps_left = self.steps_left.saturating_sub(words as u64 * self.repeats());
            self.items.push(item);
        }
    }

    pub fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels)
    }

    /// A register that statements may change.
    pub fn data_register(&mut self) -> Result<u16> {
        self.u.choose(&self.data).copied()
    }

    /// Any arithmetic word that changes a data register.
    pub fn arithmetic_word(&mut self) -> Result<u16> {
        let operation = *self.u.choose(&[3, 6, 4, 7, 3, 6, 7, 5, 2])?;
        Ok(100 * operation + 10 * self.data_register()? + self.u.int_in_range(0..=9)?)
    }

    /// Jumps to `label` unless `condition` is 0.
    pub fn jump(&mut self, label: Label, condition: u16) {
        let register = self.pointer;
        self.push([Item::Address { register, label }, word(0, register, condition)]);
    }

    /// Gives the data registers values other than 0, which would absorb every product.
    pub fn seed(&mut self) -> Result<()> {
        for register in self.data {
            let digit = self.u.int_in_range(1..=9)?;
            self.push([word(2, register, digit)]);
        }
        Ok(())
    }

    /// From 1 to `most` statements, as far as there is room.
    pub fn block(&mut self, most: usize) -> Result<()> {
        self.nesting += 1;
        for _ in 0..self.u.int_in_range(1..=most)? {
            // The statements around this one have yet to be closed.
            let reserve = LONGEST_STATEMENT * self.nesting;
            let has_room =
                self.words_left >= reserve && self.steps_left >= reserve as u64 * self.repeats();
            if has_room && self.nesting <= 2 * DEEPEST {
                self.u.choose(self.statements)?(self)?;
            }
        }
        self.nesting -= 1;
        Ok(())
    }

    /// Runs `body` up to `turns` times, as far as there are steps and counters for it.
    pub fn repeat(&mut self, turns: u16, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let Some(&counter) = self.counters.get(self.loops.len()) else { return Ok(()) };
        let steps_per_turn = (LONGEST_STATEMENT * (self.nesting + 2)) as u64 * self.repeats();
        let turns = (self.steps_left / steps_per_turn).clamp(1, turns.into()) as u16;
        let top = self.label();
        self.push([Item::Constant { register: counter, value: 1000 - turns }, Item::Label(top)]);
        self.loops.push(Counted { counter, turns });
        body(self)?;
        self.push([word(3, counter, 1)]);
        self.jump(top, counter);
        self.loops.pop();
        Ok(())
    }

    /// Ends with a loop that turns the data registers into a step count. The halt is the caller's.
    pub fn reveal(mut self) -> Vec<Item> {
        let [sum, others @ ..] = self.data;
        let (register, label) = (self.pointer, self.label());
        self.push(others.into_iter().flat_map(|other| [word(4, sum, 3), word(6, sum, other)]));
        self.push([Item::Address { register, label }, Item::Label(label)]);
        self.push([word(3, sum, 1), word(0, register, sum)]);
        self.items
    }

    fn repeats(&self) -> u64 {
        self.loops.iter().map(|counted| u64::from(counted.turns)).product()
    }
}
