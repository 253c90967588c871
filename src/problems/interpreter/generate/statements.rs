//! The statements that programs are built from. All but the last three keep a program strict.

use arbitrary::Result;

use super::assembly::{Item, word};
use super::builder::{Builder, Counted, DATA};

pub fn arithmetic(b: &mut Builder) -> Result<()> {
    let word = b.arithmetic_word()?;
    b.push([Item::Word(word)]);
    Ok(())
}

/// A run of products, long enough to overflow any integer that is not reduced.
pub fn products(b: &mut Builder) -> Result<()> {
    for _ in 0..b.u.int_in_range(2..=12)? {
        let (operation, d, s) =
            (*b.u.choose(&[7, 7, 7, 6, 4])?, b.data_register()?, b.data_register()?);
        b.push([word(operation, d, s)]);
    }
    Ok(())
}

/// A sum or product at or next to a multiple of 1,000, and then a test of whether it is 0.
pub fn around_1000(b: &mut Builder) -> Result<()> {
    let (register, scratch) = (b.data_register()?, b.scratch);
    let operation = *b.u.choose(&[3, 4, 6, 7])?;
    let (left, right) = match operation {
        3 => b.u.int_in_range(1..=9).map(|digit| (1000 - digit, digit))?,
        6 => b.u.int_in_range(1..=999).map(|value| (1000 - value, value))?,
        4 => {
            *b.u.choose(&[(500, 2), (250, 4), (200, 5), (125, 8), (111, 9), (143, 7), (999, 9)])?
        }
        _ => *b.u.choose(&[(40, 25), (8, 125), (27, 37), (13, 77), (500, 998), (999, 999)])?,
    };
    let left = (left + *b.u.choose(&[0, 0, 1, 999])?) % 1000;
    b.push([Item::Constant { register, value: left }]);
    if operation < 5 {
        b.push([word(operation, register, right)]);
    } else {
        b.push([
            Item::Constant { register: scratch, value: right },
            word(operation, register, scratch),
        ]);
    }
    skip_unless_zero(b, register, arithmetic)
}

pub fn short_loop(b: &mut Builder) -> Result<()> {
    let turns = b.u.int_in_range(1..=12)?;
    b.repeat(turns, |b| b.block(4))
}

pub fn long_loop(b: &mut Builder) -> Result<()> {
    let turns = 1000 - b.u.int_in_range(0..=950)?;
    b.repeat(turns, |b| b.block(6))
}

/// Statements that run only when a register is a multiple of 2, 4 or 5.
pub fn branch(b: &mut Builder) -> Result<()> {
    let (register, value) = (b.scratch, *b.u.choose(&[500, 250, 200])?);
    let tested = b.u.int_in_range(0..=9)?;
    b.push([Item::Constant { register, value }, word(7, register, tested)]);
    skip_unless_zero(b, register, |b| b.block(3))
}

/// A jump into a run of words, to a place that moves on with every turn of a loop.
pub fn computed_jump(b: &mut Builder) -> Result<()> {
    let turns = b.u.int_in_range(1..=8)?;
    b.repeat(turns, |b| {
        let Some(&Counted { counter, turns }) = b.loops.last() else { return Ok(()) };
        let (register, label) = (b.pointer, b.label());
        b.push([
            Item::Address { register, label },
            word(6, register, counter),
            word(0, register, counter),
        ]);
        (0..turns).try_for_each(|_| arithmetic(b))?;
        b.push([Item::Label(label)]);
        Ok(())
    })
}

/// A load from anywhere: code, data or RAM that was never given.
pub fn load(b: &mut Builder) -> Result<()> {
    let address = if b.u.arbitrary()? { b.u.int_in_range(0..=9)? } else { data_address(b)? };
    let register = b.data_register()?;
    b.push([word(8, register, address)]);
    Ok(())
}

pub fn store(b: &mut Builder) -> Result<()> {
    let (address, source) = (data_address(b)?, b.data_register()?);
    b.push([word(9, source, address)]);
    if b.u.arbitrary()? {
        let register = b.data_register()?;
        b.push([word(8, register, address)]);
    }
    Ok(())
}

/// A store into the code just ahead or, in a loop, just behind. The word may change on every turn.
pub fn rewrite(b: &mut Builder) -> Result<()> {
    let (register, label) = (b.scratch, b.label());
    let (old, new) = (b.arithmetic_word()?, b.arithmetic_word()?);
    let slot = [Item::Label(label), Item::Word(old)];
    let is_behind = !b.loops.is_empty() && b.u.arbitrary()?;
    b.push(slot.into_iter().filter(|_| is_behind));
    match b.loops.last().copied() {
        Some(Counted { counter, turns: ..=10 }) if b.u.arbitrary()? => {
            let value = new - new % 10 + 10;
            b.push([Item::Constant { register, value }, word(6, register, counter)]);
        }
        // Adding 500 on every other turn makes 2dn into 7ds and back.
        Some(Counted { counter, .. }) if b.u.arbitrary()? => {
            b.push([Item::Constant { register, value: 500 }, word(7, register, counter)]);
            let base = Item::Constant { register: b.pointer, value: 200 + new % 100 };
            b.push([base, word(6, register, b.pointer)]);
        }
        _ => b.push([Item::Constant { register, value: new }]),
    }
    b.push([Item::Address { register: b.pointer, label }, word(9, register, b.pointer)]);
    b.push(slot.into_iter().filter(|_| !is_behind));
    Ok(())
}

/// A loop, and then a store into it. When it next runs, whatever was compiled for it is stale.
pub fn late_rewrite(b: &mut Builder) -> Result<()> {
    let (old, value, turns) =
        (b.arithmetic_word()?, b.arithmetic_word()?, b.u.int_in_range(20..=60)?);
    let mut slot = None;
    b.repeat(turns, |b| {
        let label = *slot.insert(b.label());
        b.push([Item::Label(label), Item::Word(old)]);
        Ok(())
    })?;
    let (Some(label), pointer, register) = (slot, b.pointer, b.scratch) else { return Ok(()) };
    b.push([
        Item::Constant { register, value },
        Item::Address { register: pointer, label },
        word(9, register, pointer),
    ]);
    Ok(())
}

/// Stores a value under 100 and executes it, which is a jump over the next word.
pub fn stored_jump(b: &mut Builder) -> Result<()> {
    let (pointer, scratch, slot, end) = (b.pointer, b.scratch, b.label(), b.label());
    let (condition, old) = (b.u.int_in_range(0..=9)?, b.arithmetic_word()?);
    b.push([
        Item::Constant { register: scratch, value: 10 * pointer + condition },
        Item::Address { register: pointer, label: slot },
        word(9, scratch, pointer),
        Item::Address { register: pointer, label: end },
        Item::Label(slot),
        Item::Word(old),
    ]);
    arithmetic(b)?;
    b.push([Item::Label(end)]);
    Ok(())
}

/// Jumps into RAM that was never given, where 000 jumps back to the address in register 0.
///
/// It cannot be mixed with loops, whose counter may be register 0, or with stores.
pub fn blank_detour(b: &mut Builder) -> Result<()> {
    let (register, label) = (b.pointer.max(b.scratch), b.label());
    let value = 999 - b.u.int_in_range(0..=999 - DATA)?;
    b.push([
        Item::Address { register: 0, label },
        Item::Constant { register, value },
        word(0, register, register),
        Item::Label(label),
    ]);
    Ok(())
}

pub fn word_1xx(b: &mut Builder) -> Result<()> {
    let word = b.u.int_in_range(101..=199)?;
    b.push([Item::Word(word)]);
    Ok(())
}

pub fn any_word(b: &mut Builder) -> Result<()> {
    let word = b.u.int_in_range(0..=999)?;
    b.push([Item::Word(word)]);
    Ok(())
}

/// Stores any register into the code just ahead, so that any word may come to be executed.
pub fn wild_rewrite(b: &mut Builder) -> Result<()> {
    let (register, label, source) = (b.pointer, b.label(), b.u.int_in_range(0..=9)?);
    b.push([Item::Address { register, label }, word(9, source, register), Item::Label(label)]);
    arithmetic(b)
}

fn skip_unless_zero(
    b: &mut Builder,
    condition: u16,
    body: fn(&mut Builder) -> Result<()>,
) -> Result<()> {
    let end = b.label();
    b.jump(end, condition);
    body(b)?;
    b.push([Item::Label(end)]);
    Ok(())
}

/// A register that holds an address in the data: a loop's counter, which walks, or a constant.
fn data_address(b: &mut Builder) -> Result<u16> {
    match b.loops.last().copied() {
        Some(Counted { counter, turns }) if turns <= 1000 - DATA && b.u.arbitrary()? => Ok(counter),
        _ => {
            let value = *b.u.choose(&[999, 998, 900, DATA])?;
            b.push([Item::Constant { register: b.pointer, value }]);
            Ok(b.pointer)
        }
    }
}
