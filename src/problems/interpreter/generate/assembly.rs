//! A small assembler, so that programs can be written and rewritten without counting addresses.
//!
//! ```
//! use twinjudge::problems::interpreter::generate::assembly::{Item, Label, assemble, word};
//!
//! // r1 = 997; do r1 += 1 while r1 != 0; halt
//! let top = Label(0);
//! let program = assemble(&[
//!     Item::Constant { register: 1, value: 997 },
//!     Item::Address { register: 2, label: top },
//!     Item::Label(top),
//!     word(3, 1, 1),
//!     word(0, 2, 1),
//!     word(1, 0, 0),
//! ]);
//! assert!(program.unwrap().words().ends_with(&[311, 21, 100]));
//! ```

use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;

use crate::problems::interpreter::types::Case;

/// The most words that it takes to put a value in a register.
pub const LONGEST_CONSTANT: usize = 6;

/// The name of an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub usize);

/// A piece of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// One word.
    Word(u16),
    /// The shortest words that put a value in a register.
    Constant {
        /// From 0 to 9.
        register: u16,
        /// From 0 to 999.
        value: u16,
    },
    /// Words that put a label's address in a register.
    Address {
        /// From 0 to 9.
        register: u16,
        /// Which address.
        label: Label,
    },
    /// Names the address of the next word.
    Label(Label),
}

/// The word with these three digits.
pub fn word(operation: u16, d: u16, s: u16) -> Item {
    Item::Word(100 * operation + 10 * d + s)
}

/// The program, unless it is empty, too long, or uses a label that it does not place.
pub fn assemble(items: &[Item]) -> Option<Case> {
    // An address that needs more words moves the labels after it. Sizes only grow, so this settles.
    let mut sizes = vec![0; items.len()];
    loop {
        let (mut addresses, mut end) = (HashMap::new(), 0);
        for (item, size) in items.iter().zip(&sizes) {
            if let Item::Label(label) = item {
                addresses.insert(label, end as u16 % 1000);
            }
            end += size;
        }
        let mut words = Vec::new();
        for (item, size) in items.iter().zip(&mut sizes) {
            let start = words.len();
            match *item {
                Item::Word(word) => words.push(word),
                Item::Constant { register, value } => words.extend(spell(register, value)),
                Item::Address { register, label } => {
                    words.extend(spell(register, *addresses.get(&label)?));
                    let add_zero = 300 + 10 * register;
                    words.resize(words.len().max(start + *size), add_zero);
                }
                Item::Label(_) => {}
            }
            *size = words.len() - start;
        }
        if words.len() == end {
            return Case::new(words);
        }
    }
}

/// What a word makes of `value` in `register`, if it adds or multiplies it by a digit or squares it.
pub(super) fn extend_constant(register: u16, value: u16, word: u16) -> Option<u16> {
    let (value, digit) = (u32::from(value), u32::from(word % 10));
    let result = match word / 100 {
        _ if word / 10 % 10 != register => return None,
        3 => value + digit,
        4 => value * digit,
        7 if word % 10 == register => value * value,
        _ => return None,
    };
    Some((result % 1000) as u16)
}

pub(super) fn spell(register: u16, value: u16) -> impl Iterator<Item = u16> {
    /// The shortest words for each value in register 0, by breadth-first search.
    static SPELLINGS: LazyLock<Vec<Vec<u16>>> = LazyLock::new(|| {
        let mut spellings = vec![Vec::new(); 1000];
        let mut queue: VecDeque<_> = (0..10).map(|digit| (digit, vec![200 + digit])).collect();
        while let Some((value, words)) = queue.pop_front() {
            if spellings[usize::from(value)].is_empty() {
                for word in (300..310).chain(400..410).chain([700]) {
                    let next = extend_constant(0, value, word);
                    let next = next.filter(|&next| spellings[usize::from(next)].is_empty());
                    queue.extend(next.map(|next| (next, [&words[..], &[word]].concat())));
                }
                spellings[usize::from(value)] = words;
            }
        }
        spellings
    });
    let in_register = move |&word| word + if word == 700 { 11 * register } else { 10 * register };
    SPELLINGS[usize::from(value)].iter().map(in_register)
}
