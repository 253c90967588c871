//! Loops that vary what a trace compiler knows of each operand, and which operands alias.
//!
//! A loop body is a series of fragments. Each initializes some registers as constants or as run-time
//! values, executes a few operations on them, and adds the results to a checksum, so that any wrong
//! value reaches the final state.

use arbitrary::{Error, Result, Unstructured};

use super::assembly::{LONGEST_CONSTANT, spell};
use crate::problem::Entropy;
use crate::problems::interpreter::reference;
use crate::problems::interpreter::rules::Halt;
use crate::problems::interpreter::types::{Case, RAM_WORDS, State};

/// The first iteration is interpreted while it is recorded. The others run as compiled code.
const ITERATION_COUNT: u16 = 4;

/// The data is at addresses `0..CELL_COUNT`, and the address after it is written but never read.
/// The prologue occupies these words, and has run before the first store.
const CELL_COUNT: u16 = 3;

/// An upper bound on the words of one fragment and the end of the loop.
const RESERVED_WORDS: usize = 120;

/// The most words that `LoopBuilder::initialize_register` emits.
const INITIALIZER_WORDS: usize = LONGEST_CONSTANT + 2;

/// How many sets of values are tried for one sequence of operations.
const ATTEMPT_COUNT: usize = 24;

const JUMP: u16 = 0;
const SET: u16 = 2;
const ADD_DIGIT: u16 = 3;
const MULTIPLY_BY_DIGIT: u16 = 4;
const COPY: u16 = 5;
const ADD: u16 = 6;
const LOAD: u16 = 8;
const STORE: u16 = 9;

/// What a compiler can infer about a register from the words that initialize it.
#[derive(Clone, Copy, PartialEq)]
enum Knowledge {
    Constant,
    /// A run-time value below 1,000.
    Reduced,
    /// A run-time sum that still needs `% 1000`.
    Unreduced,
}

fn choose_knowledge(u: &mut Unstructured) -> Result<Knowledge> {
    use Knowledge::{Constant, Reduced, Unreduced};
    u.choose(&[Constant, Constant, Reduced, Unreduced]).copied()
}

fn encode_word(opcode: u16, d: u16, s: u16) -> u16 {
    100 * opcode + 10 * d + s
}

struct LoopBuilder {
    words: Vec<u16>,
    loop_start: u16,
    /// The registers that fragments operate on.
    operands: [u16; 5],
    /// Set to 999 before the loop, and so a run-time value within it.
    minus_one: u16,
    /// Points to the address that is never read.
    sink_pointer: u16,
    counter: u16,
    checksum: u16,
    scratch: u16,
}

impl LoopBuilder {
    fn new(u: &mut Unstructured) -> Result<Self> {
        let mut registers = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        for index in 0..registers.len() - 1 {
            registers.swap(index, u.int_in_range(index..=9)?);
        }
        let [operands @ .., minus_one, sink_pointer, counter, checksum, scratch] = registers;
        let constants =
            [(minus_one, 999), (sink_pointer, CELL_COUNT), (counter, 1000 - ITERATION_COUNT)];
        let words: Vec<_> =
            constants.into_iter().flat_map(|(register, value)| spell(register, value)).collect();
        let loop_start = words.len() as u16;
        Ok(Self {
            words,
            loop_start,
            operands,
            minus_one,
            sink_pointer,
            counter,
            checksum,
            scratch,
        })
    }

    fn has_room(&self) -> bool {
        self.words.len() + RESERVED_WORDS < RAM_WORDS
    }

    fn push_word(&mut self, opcode: u16, d: u16, s: u16) {
        self.words.push(encode_word(opcode, d, s));
    }

    fn initialize_register(&mut self, register: u16, value: u16, knowledge: Knowledge) {
        if knowledge == Knowledge::Constant {
            return self.words.extend(spell(register, value));
        }
        self.words.extend(spell(register, (value + 1) % 1000));
        self.push_word(ADD, register, self.minus_one);
        if knowledge == Knowledge::Reduced {
            self.push_word(STORE, register, self.sink_pointer);
        }
    }

    /// The multiplier 3 is coprime to 1,000, so an error in the checksum is never multiplied away.
    fn update_checksum(&mut self, register: u16) {
        self.push_word(MULTIPLY_BY_DIGIT, self.checksum, 3);
        self.push_word(ADD, self.checksum, register);
    }

    fn finish_program(mut self) -> Result<Case> {
        self.push_word(ADD_DIGIT, self.counter, 1);
        self.words.extend(spell(self.scratch, self.loop_start));
        self.push_word(JUMP, self.scratch, self.counter);
        self.words.push(100);
        Case::new(self.words).ok_or(Error::IncorrectFormat)
    }
}

/// Fragments of three uniformly random operations on three registers.
///
/// The operations and their registers are chosen first, and values that make them safe afterwards,
/// so that a jump or a store is as likely in each position as an addition.
pub fn generate_operation_pairs(u: &mut Unstructured) -> Result<Case> {
    let mut builder = LoopBuilder::new(u)?;
    let [a, b, c, ..] = builder.operands;
    let registers = [a, b, c];
    let mut entropy = Entropy::new(u.arbitrary()?);
    // Every iteration starts with zeroed cells, so `state` is exact for all of them.
    let mut state = State { pc: 0, registers: [0; 10], ram: [0; RAM_WORDS] };
    builder.push_word(SET, a, 0);
    for cell in 0..CELL_COUNT {
        builder.push_word(SET, b, cell);
        builder.push_word(STORE, a, b);
    }
    while builder.has_room() && !u.is_empty() {
        let mut operations = [[0; 3]; 3];
        for operation in &mut operations {
            let opcode = *u.choose(&[JUMP, 2, 3, 4, 5, 6, 7, 8, 9])?;
            *operation = [opcode, *u.choose(&registers)?, *u.choose(&registers)?];
        }
        // A jump can only be taken if its own address is known before the registers are initialized.
        let may_jump = operations.iter().any(|&[opcode, ..]| opcode == JUMP) && u.arbitrary()?;
        let start = may_jump.then_some(builder.words.len() + registers.len() * INITIALIZER_WORDS);
        let attempt = |_| try_values(&state, registers, operations, start, &mut entropy);
        let Some((values, words, next_state)) = (0..ATTEMPT_COUNT).find_map(attempt) else {
            continue;
        };
        state = next_state;

        for (register, value) in registers.into_iter().zip(values) {
            builder.initialize_register(register, value, choose_knowledge(u)?);
        }
        if let Some(start) = start {
            builder.words.resize(start, encode_word(SET, builder.scratch, 0));
        }
        builder.words.extend(words);
        registers.into_iter().for_each(|register| builder.update_checksum(register));
    }
    builder.finish_program()
}

/// Chooses random register values and digits for `operations`, and simulates them at address `start`.
/// Returns the values, the words and the resulting state, unless an access falls outside the cells
/// or a jump goes anywhere but to the next word. A jump is taken only if `start` is given.
fn try_values(
    state: &State,
    registers: [u16; 3],
    operations: [[u16; 3]; 3],
    start: Option<usize>,
    entropy: &mut Entropy,
) -> Option<([u16; 3], [u16; 3], State)> {
    let mut state = state.clone();
    let values = registers.map(|register| {
        let value = match (entropy.below(4), start) {
            (0, _) => entropy.below(1000),
            (1 | 2, Some(start)) => start + 1 + entropy.below(operations.len()),
            _ => entropy.below(CELL_COUNT.into()),
        };
        state.registers[usize::from(register)] = value as u16;
        value as u16
    });
    let mut words = [0; 3];
    for (index, [opcode, d, s]) in operations.into_iter().enumerate() {
        let address = start.unwrap_or(CELL_COUNT.into()) + index;
        let [target, source] = [d, s].map(|register| state.registers[usize::from(register)]);
        let last_digit = match opcode {
            SET | ADD_DIGIT | MULTIPLY_BY_DIGIT => entropy.below(10) as u16,
            LOAD | STORE if source >= CELL_COUNT => return None,
            JUMP if source != 0 && (start.is_none() || usize::from(target) != address + 1) => {
                return None;
            }
            _ => s,
        };
        words[index] = encode_word(opcode, d, last_digit);
        (state.pc, state.ram[address]) = (address as u16, words[index]);
        reference::step(&mut state, Halt::Only100);
    }
    Some((values, words, state))
}

/// Loads and stores through three pointers into the cells, which are reassigned and copied at random.
pub fn generate_aliased_memory(u: &mut Unstructured) -> Result<Case> {
    let mut builder = LoopBuilder::new(u)?;
    let [a, b, pointers @ ..] = builder.operands;
    let initialize_pointer = |builder: &mut LoopBuilder, pointer, u: &mut Unstructured| {
        let cell = u.int_in_range(0..=CELL_COUNT - 1)?;
        builder.initialize_register(pointer, cell, choose_knowledge(u)?);
        Ok(())
    };
    for pointer in pointers {
        initialize_pointer(&mut builder, pointer, u)?;
    }
    while builder.has_room() && !u.is_empty() {
        let (value, pointer) = (*u.choose(&[a, b])?, *u.choose(&pointers)?);
        match u.int_in_range(0..=12)? {
            0..4 => {
                builder.push_word(LOAD, value, pointer);
                builder.update_checksum(value);
            }
            4..7 => builder.push_word(STORE, value, pointer),
            7 => builder.push_word(ADD, value, builder.checksum),
            8 => builder.initialize_register(value, u.int_in_range(0..=999)?, choose_knowledge(u)?),
            9 => builder.push_word(COPY, pointer, *u.choose(&pointers)?),
            // Adds 1,000, which changes what is known of the pointer but not its address.
            10 => {
                builder.push_word(ADD, pointer, builder.minus_one);
                builder.push_word(ADD_DIGIT, pointer, 1);
            }
            _ => initialize_pointer(&mut builder, pointer, u)?,
        }
    }
    builder.finish_program()
}
