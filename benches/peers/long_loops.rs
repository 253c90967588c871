//! Programs of at least 10^8 steps: three nested counted loops around a random body of one kind.
//!
//! Registers 0 to 4 are data, 5 is scratch, 6 holds addresses, and 7 to 9 count.

use twinjudge::problem::{Entropy, Format, Problem};
use twinjudge::problems::interpreter::generate::assembly::{Item, Label, assemble, word};
use twinjudge::problems::interpreter::{Interpreter, Outcome};

const FEWEST_STEPS: u64 = 100_000_000;

const SCRATCH: u16 = 5;
const POINTER: u16 = 6;
const INNER: u16 = 7;

/// The inner counter runs from here to 999, so as an address it walks through RAM above the code.
const INNER_START: u16 = 200;

const MARK: Label = Label(0);

type Body = fn(&mut Dice) -> Vec<Item>;

pub const FAMILIES: [(&str, Body); 5] = [
    ("adds, copies and constant products", |dice| dice.words(4, 16, &[3, 4, 5, 6])),
    ("register products", |dice| dice.words(4, 12, &[7])),
    ("a data-dependent branch", branch),
    ("loads and stores", memory),
    ("a rewritten instruction", rewrite),
];

fn branch(dice: &mut Dice) -> Vec<Item> {
    // Register 0 follows a long sequence, and the jump tests it for a multiple of 2, 4 or 5.
    let mix = [
        word(4, 0, dice.pick(&[3, 7, 9])),
        word(6, 0, dice.pick(&[1, INNER, 8])),
        word(3, 0, dice.pick(&[1, 3, 7])),
    ];
    let test = [
        Item::Constant { register: SCRATCH, value: dice.pick(&[500, 250, 200]) },
        word(7, SCRATCH, 0),
    ];
    let jump = [Item::Address { register: POINTER, label: MARK }, word(0, POINTER, SCRATCH)];
    [&mix[..], &test, &jump, &dice.words(1, 4, &[3, 4, 6]), &[Item::Label(MARK)]].concat()
}

fn memory(dice: &mut Dice) -> Vec<Item> {
    let register = dice.data();
    let load =
        [word(8, SCRATCH, INNER), word(6, register, SCRATCH), word(8, dice.data(), dice.data())];
    [&load[..], &dice.words(1, 5, &[3, 4, 6]), &[word(9, register, INNER)]].concat()
}

fn rewrite(dice: &mut Dice) -> Vec<Item> {
    // Register 0 flips between two words, which may differ in any digit.
    let (first, second) = (dice.word(&[2, 3, 4, 5, 6]), dice.word(&[3, 4, 6, 7]));
    let flip = [
        Item::Address { register: POINTER, label: MARK },
        word(8, 0, POINTER),
        Item::Constant { register: SCRATCH, value: 999 },
        word(7, 0, SCRATCH),
        Item::Constant { register: SCRATCH, value: (first + second) % 1000 },
        word(6, 0, SCRATCH),
        word(9, 0, POINTER),
    ];
    [&flip[..], &dice.words(0, 3, &[3, 6]), &[Item::Label(MARK), Item::Word(first)]].concat()
}

/// The input for one program with a body of this kind.
pub fn program(entropy: &mut Entropy, body: Body) -> Vec<u8> {
    let mut dice = Dice(entropy);
    let seeds: Vec<_> = (0..5).map(|register| word(2, register, dice.pick(&[3, 7, 9]))).collect();
    let (body, rules) = (body(&mut dice), Interpreter::default());
    let with_turns = |turns: u16| {
        let loops = [(INNER, INNER_START), (8, 900), (9, 1000 - turns)];
        let nest = loops.into_iter().fold(body.clone(), |body, (register, value)| {
            let label = Label(register.into());
            let back = [
                word(3, register, 1),
                Item::Address { register: POINTER, label },
                word(0, POINTER, register),
            ];
            [&[Item::Constant { register, value }, Item::Label(label)], &body[..], &back].concat()
        });
        assemble(&[&seeds[..], &nest, &[Item::Word(100)]].concat()).expect("it fits")
    };
    let Outcome::Halts(steps) = rules.reference(&with_turns(1)).outcome else {
        panic!("the loops are counted")
    };
    rules.input(&[with_turns((FEWEST_STEPS * 11 / 10).div_ceil(steps) as u16)])
}

pub struct Dice<'a>(&'a mut Entropy);

impl Dice<'_> {
    fn pick(&mut self, choices: &[u16]) -> u16 {
        choices[self.0.below(choices.len())]
    }

    fn data(&mut self) -> u16 {
        self.pick(&[1, 2, 3, 4])
    }

    fn word(&mut self, operations: &[u16]) -> u16 {
        let operation = self.pick(operations);
        let last =
            if operation < 5 { 1 + self.0.below(9) as u16 } else { self.pick(&[0, 1, 2, 3, 4]) };
        100 * operation + 10 * self.data() + last
    }

    fn words(&mut self, fewest: usize, most: usize, operations: &[u16]) -> Vec<Item> {
        (0..fewest + self.0.below(most - fewest + 1))
            .map(|_| Item::Word(self.word(operations)))
            .collect()
    }
}
