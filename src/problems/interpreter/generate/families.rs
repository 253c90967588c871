//! The named kinds of program.

use arbitrary::{Error, Result, Unstructured};

use super::assembly::{Item, Label, assemble, word};
use super::builder::{Builder, DATA, Statement};
use super::statements::*;
use super::{edges, operands, wandering};
use crate::problem::Family;
use crate::problems::interpreter::rules::{Interpreter, Judge};
use crate::problems::interpreter::types::{Case, RAM_WORDS};

const HALT: Item = Item::Word(100);

/// The step budgets of an ordinary program and of a long one. Few come near theirs.
const ORDINARY_STEPS: u64 = 10_000;
const LONG_STEPS: u64 = 1_000_000;

const EVERYTHING: &[Statement] = &[
    arithmetic,
    arithmetic,
    products,
    around_1000,
    short_loop,
    long_loop,
    branch,
    computed_jump,
    load,
    store,
    rewrite,
    late_rewrite,
    stored_jump,
];

pub const ALL: &[Family<Interpreter>] = &[
    Family::strict("arithmetic", "straight-line arithmetic", |rules, u| {
        halting(rules, u, &[arithmetic, arithmetic, products])
    }),
    Family::strict("around-1000", "sums and products at and around 1,000", |rules, u| {
        halting(rules, u, &[around_1000])
    }),
    Family::strict("loops", "nested loops, branches and computed jumps", |rules, u| {
        halting(rules, u, &[short_loop, arithmetic, branch, computed_jump, products, long_loop])
    }),
    Family::strict("memory", "loads and stores, some of which walk through RAM", |rules, u| {
        halting(rules, u, &[load, store, arithmetic, short_loop])
    }),
    Family::strict("self-modifying", "stores into the running code", |rules, u| {
        halting(rules, u, &[rewrite, late_rewrite, short_loop, short_loop, arithmetic])
    }),
    Family::strict("stored-jump", "values under 100, stored and then executed", |rules, u| {
        halting(rules, u, &[stored_jump, arithmetic])
    }),
    Family::strict("blank-ram", "runs through RAM that was never given", blank_ram),
    Family::strict(
        "past-the-end",
        "the word just after the program is loaded or executed",
        edges::past_the_end,
    ),
    Family::strict(
        "read-back",
        "the RAM is added up, so that any misread word shows",
        edges::read_back,
    ),
    Family::strict("full-ram", "all 1,000 words given, and the last one executed", full_ram),
    Family::strict(
        "wandering",
        "random words, with a halt put where the run would go wrong",
        wandering::program,
    ),
    Family::strict("mixed", "all kinds of statement together", |rules, u| {
        halting(rules, u, EVERYTHING)
    }),
    Family::strict("long", "runs of up to a million steps, or the judge's limit", |rules, u| {
        let turns = modest_turns(u)?;
        let items = in_loops(u, turns, EVERYTHING, LONG_STEPS.min(rules.judge.most_steps()))?;
        program(items, [HALT])
    }),
    Family::accepted("raw", "random words", |_, u| {
        let length = *u.choose(&[8, 30, RAM_WORDS])?;
        let length = u.int_in_range(1..=length)?;
        program(noise(u, length)?, [])
    }),
    Family::accepted("wild", "loops with random words, 1xx and random stores into code", |_, u| {
        let statements = [EVERYTHING, &[any_word, word_1xx, wild_rewrite, wild_rewrite]].concat();
        let turns = modest_turns(u)?;
        program(in_loops(u, turns, &statements, 20 * ORDINARY_STEPS)?, [HALT])
    }),
    Family::accepted("wrap-around", "the program counter passes 999", |_, u| {
        let statements = [arithmetic, branch, load, rewrite];
        program(statements_of(u, &statements)?, [word(2, 0, 0)])
    }),
    Family::accepted("endless", "programs that start again instead of halting", |_, u| {
        program(statements_of(u, EVERYTHING)?, [word(2, 1, 0), word(2, 2, 1), word(0, 1, 2)])
    }),
    Family::accepted(
        "far-flung",
        "a loop with a long body, often at the very end of RAM",
        far_flung,
    ),
    Family::accepted("marathon", "two nested loops of hundreds of turns each", |_, u| {
        let turns = [u.int_in_range(400..=999)?, u.int_in_range(400..=999)?];
        program(in_loops(u, turns, &[EVERYTHING, &[word_1xx]].concat(), 100 * LONG_STEPS)?, [HALT])
    }),
    Family::accepted(
        "operation-pairs",
        "any operations in sequence, on three shared registers",
        |_, u| operands::generate_operation_pairs(u),
    ),
    Family::accepted(
        "aliased-memory",
        "loads and stores through pointers that may be equal",
        |_, u| operands::generate_aliased_memory(u),
    ),
];

fn halting(rules: &Interpreter, u: &mut Unstructured, statements: &[Statement]) -> Result<Case> {
    let items = statements_of(u, statements)?;
    let last_digits = if rules.judge == Judge::Kattis { u.int_in_range(0..=99)? } else { 0 };
    let unreached = *u.choose(&[0, 0, 1, 5])?;
    program(items, [Item::Word(100 + last_digits)].into_iter().chain(noise(u, unreached)?))
}

fn blank_ram(_: &Interpreter, u: &mut Unstructured) -> Result<Case> {
    let items = statements_of(u, &[blank_detour, arithmetic, load])?;
    if !u.arbitrary()? {
        return program(items, [HALT]);
    }
    // Plants a halt in the blank RAM and slides to it: 000 does nothing while register 0 is 0.
    let address = Item::Constant { register: 1, value: 999 - u.int_in_range(0..=999 - DATA)? };
    let halt = Item::Constant { register: 2, value: 100 };
    program(items, [address, halt, word(9, 2, 1), word(2, 0, 0)])
}

fn full_ram(_: &Interpreter, u: &mut Unstructured) -> Result<Case> {
    let items = statements_of(u, &[arithmetic, load, short_loop])?;
    let to_the_end = [Item::Constant { register: 1, value: 999 }, word(0, 1, 1)];
    let slides: bool = u.arbitrary()?;
    let start = program(items, to_the_end.into_iter().filter(|_| !slides))?;
    let mut words = start.words().to_vec();
    while words.len() < RAM_WORDS - 1 {
        words.push(u.int_in_range(200..=899)?);
    }
    program(words.into_iter().map(Item::Word).collect(), [HALT])
}

/// It has no stores to data, as the code may be where the data would go.
fn far_flung(_: &Interpreter, u: &mut Unstructured) -> Result<Case> {
    let statements = [arithmetic, products, branch, branch, load, rewrite, stored_jump, short_loop];
    let (turns, room_after) = (u.int_in_range(5..=100)?, u.int_in_range(0..=1000usize)?);
    let mut builder = Builder::new(u, &statements, 10 * ORDINARY_STEPS)?;
    builder.seed()?;
    builder.repeat(turns, |builder| builder.block(60))?;
    let code = builder.reveal();

    // The builder numbers its labels from 1.
    let start = Label(0);
    let leap = [Item::Address { register: 9, label: start }, word(0, 9, 9)];
    let with_gap = |gap| {
        assemble(
            &[&leap, &vec![Item::Word(0); gap][..], &[Item::Label(start)], &code, &[HALT]].concat(),
        )
    };
    let room = RAM_WORDS - with_gap(0).ok_or(Error::IncorrectFormat)?.words().len();
    // High addresses take more words to spell, so the widest gap may not fit.
    let widest = room.saturating_sub(room_after.saturating_sub(500));
    (0..=widest).rev().find_map(with_gap).ok_or(Error::IncorrectFormat)
}

/// The first kind of statement is the one that a family is named for, so it is always there.
fn statements_of(u: &mut Unstructured, statements: &[Statement]) -> Result<Vec<Item>> {
    let mut builder = Builder::new(u, statements, ORDINARY_STEPS)?;
    builder.seed()?;
    statements[0](&mut builder)?;
    let most = *builder.u.choose(&[2, 6, 20])?;
    builder.block(most)?;
    Ok(builder.reveal())
}

fn modest_turns(u: &mut Unstructured) -> Result<[u16; 2]> {
    Ok([u.int_in_range(2..=100)?, u.int_in_range(5..=200)?])
}

fn in_loops(
    u: &mut Unstructured,
    [outer, inner]: [u16; 2],
    statements: &[Statement],
    steps: u64,
) -> Result<Vec<Item>> {
    let mut builder = Builder::new(u, statements, steps)?;
    builder.seed()?;
    builder.repeat(outer, |builder| builder.repeat(inner, |builder| builder.block(6)))?;
    Ok(builder.reveal())
}

fn noise(u: &mut Unstructured, length: usize) -> Result<Vec<Item>> {
    (0..length).map(|_| u.int_in_range(0..=999).map(Item::Word)).collect()
}

fn program(mut items: Vec<Item>, ending: impl IntoIterator<Item = Item>) -> Result<Case> {
    items.extend(ending);
    assemble(&items).ok_or(Error::IncorrectFormat)
}
