//! Programs that show how they were read: where they end, and whether every word arrived.
//!
//! A solution's reader goes wrong at the edges. It repeats the last line, stores the blank line or
//! an end marker, takes `000` for the end or `078` for octal, or keeps words from the case before.
//! Ordinary programs never look at those words, so they hide all of that.

use arbitrary::{Error, Result, Unstructured};

use super::assembly::{Item, Label, assemble, word};
use crate::problems::interpreter::rules::Interpreter;
use crate::problems::interpreter::types::{Case, RAM_WORDS};

/// The address just after the program.
const END: Label = Label(0);
const HALT: Label = Label(1);
const LOOP: Label = Label(2);
const COUNT: Label = Label(3);

/// Words that a reader may take for something else.
const TELLING_WORDS: [u16; 10] = [0, 0, 1, 8, 10, 78, 99, 100, 199, 999];

/// Loads, executes or stores to the word just after the program.
pub fn past_the_end(_: &Interpreter, u: &mut Unstructured) -> Result<Case> {
    let to_end = Item::Address { register: 1, label: END };
    // While register 0 holds this, the 000 after the program jumps to the halt.
    let way_back = Item::Address { register: 0, label: HALT };
    let jump = word(0, 1, 1);
    let halt = [Item::Label(HALT), Item::Word(100)];
    match u.int_in_range(0..=5)? {
        0 | 1 => with_data(u, [&[to_end, word(8, 2, 1)][..], &count_out(2), &halt].concat(), 1),
        2 => with_data(u, [&[way_back, to_end, jump][..], &halt].concat(), 1),
        // Runs off the end, with no jump.
        3 => {
            let over = [Item::Address { register: 1, label: LOOP }, jump];
            let last = [Item::Label(LOOP), way_back, word(3, 2, u.int_in_range(0..=9)?)];
            assemble(&[&over[..], &halt, &last].concat()).ok_or(Error::IncorrectFormat)
        }
        // Stores a halt there or a little further on, and slides to it.
        _ => {
            let gap = u.int_in_range(0..=3)?;
            let plant = [word(5, 3, 1), word(3, 3, gap), word(9, 2, 3)];
            let value = Item::Constant { register: 2, value: 100 };
            with_data(u, [&[to_end, value][..], &plant, &[jump]].concat(), 1 + usize::from(gap))
        }
    }
}

/// Adds up the RAM from address 1, given or not, and turns the sum into steps.
pub fn read_back(_: &Interpreter, u: &mut Unstructured) -> Result<Case> {
    // A first word of 000 does nothing, but it looks like the end of the input.
    let mut code = vec![Item::Word(0); u.int_in_range(0..=1)?];
    code.extend([word(2, 1, 1), Item::Address { register: 4, label: LOOP }, Item::Label(LOOP)]);
    code.extend([word(8, 3, 1), word(6, 2, 3), word(3, 1, 1), word(0, 4, 1)]);
    code.extend(count_out(2));
    code.push(Item::Word(100));
    with_data(u, code, 0)
}

/// Counts a register up to 1,000, so that its value shows in the answer.
fn count_out(register: u16) -> [Item; 4] {
    let top = Item::Address { register: 9, label: COUNT };
    [top, Item::Label(COUNT), word(3, register, 1), word(0, 9, register)]
}

/// The code and then data: none, a little, or as much as leaves `spare` words of RAM.
fn with_data(u: &mut Unstructured, code: Vec<Item>, spare: usize) -> Result<Case> {
    let length = match u.int_in_range(0..=7)? {
        0..=2 => 0,
        3..=5 => u.int_in_range(1..=4)?,
        6 => u.int_in_range(5..=200)?,
        _ => RAM_WORDS - code.len() / 2,
    };
    let datum = |_| match u.arbitrary()? {
        true => u.int_in_range(0..=999).map(Item::Word),
        false => u.choose(&TELLING_WORDS).copied().map(Item::Word),
    };
    let data = (0..length).map(datum).collect::<Result<Vec<_>>>()?;
    let with_last = |kept| assemble(&[&code, &data[length - kept..], &[Item::Label(END)]].concat());
    let mut programs = (0..=length).rev().filter_map(with_last);
    programs.find(|case| case.words().len() + spare <= RAM_WORDS).ok_or(Error::IncorrectFormat)
}
