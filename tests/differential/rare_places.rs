//! Each way to leave compiled code, at every address and at every depth in a trace.
//!
//! Random programs are short and start at 0, so they would leave most such places untried.

use twinjudge::problem::Problem;
use twinjudge::problems::interpreter::generate::assembly::{Item, Label, assemble, word};
use twinjudge::problems::interpreter::{Case, Interpreter, Outcome, RAM_WORDS};

use crate::support::agree;

const START: Label = Label(0);
const AGAIN: Label = Label(1);
const TOP: Label = Label(2);
/// The word under test, and the word after it.
const PROBE: Label = Label(3);
const NEXT: Label = Label(4);
const DATA: Label = Label(5);

/// A word in a loop, and a change that makes it behave otherwise once the loop has been compiled.
/// Registers 6 and 7 are its own.
struct Surprise {
    setup: Vec<Item>,
    probe: Item,
    change: Vec<Item>,
}

fn constant(register: u16, value: u16) -> Item {
    Item::Constant { register, value }
}

fn address(register: u16, label: Label) -> Item {
    Item::Address { register, label }
}

fn surprises() -> Vec<Surprise> {
    let surprise = |setup: &[Item], probe, change: &[Item]| Surprise {
        setup: setup.into(),
        probe,
        change: change.into(),
    };
    let (jump, store) = (word(0, 6, 7), word(9, 7, 6));
    let past_next = [address(6, NEXT), word(3, 6, 1)];
    vec![
        // A jump stops being taken, starts being taken, and goes elsewhere.
        surprise(&[&past_next[..], &[constant(7, 1)]].concat(), jump, &[word(2, 7, 0)]),
        surprise(&past_next, jump, &[word(3, 7, 1)]),
        surprise(&[address(6, NEXT), constant(7, 1)], jump, &[word(3, 6, 1)]),
        // A store moves from data to code, and a load sees what was stored.
        surprise(&[address(6, DATA), constant(7, 321)], store, &[address(6, NEXT), word(3, 7, 1)]),
        surprise(&[address(6, DATA)], word(8, 2, 6), &[word(3, 7, 9), store]),
        // A word is rewritten as 328, as 329 and as 330, which is to another register.
        surprise(&[address(6, PROBE), constant(7, 327)], word(3, 2, 1), &[word(3, 7, 1), store]),
        // A word that the statement leaves open.
        surprise(&[address(6, PROBE), constant(7, 150)], word(3, 2, 1), &[store]),
    ]
}

/// Sums and products that never settle at 0, so that an exit has values to reduce.
fn arithmetic(length: usize) -> Vec<u16> {
    [317, 621, 732, 339, 403, 603].into_iter().cycle().take(length).collect()
}

/// Runs a loop four times over, with the change in between. The loop starts near `gap`, and has
/// the words of `lead_in` before the probe. Register 5 points at data.
fn program(surprise: &Surprise, gap: usize, lead_in: &[u16], turns: u16) -> Option<Case> {
    let mut items = vec![address(9, START), word(0, 9, 9)];
    items.extend(vec![Item::Word(0); gap]);
    items.extend([Item::Label(START), constant(4, 996), address(5, DATA)]);
    items.extend(&surprise.setup);
    items.extend([
        Item::Label(AGAIN),
        constant(8, 1000 - turns),
        address(9, TOP),
        Item::Label(TOP),
    ]);
    items.extend(lead_in.iter().copied().map(Item::Word));
    items.extend([Item::Label(PROBE), surprise.probe, Item::Label(NEXT)]);
    items.extend(arithmetic(4).into_iter().map(Item::Word));
    items.extend([word(3, 8, 1), word(0, 9, 8)]);
    items.extend(&surprise.change);
    items.extend([word(3, 4, 1), address(9, AGAIN), word(0, 9, 4), Item::Word(100)]);
    items.extend([Item::Label(DATA), Item::Word(0)]);
    assemble(&items)
}

fn check(case: Case) {
    let rules = Interpreter { max_steps: 100_000, ..Interpreter::default() };
    assert!(matches!(rules.reference(&case).outcome, Outcome::Halts(_)), "{case}");
    agree(rules, case);
}

#[test]
fn at_every_address() {
    for surprise in surprises() {
        let programs = (0..RAM_WORDS).filter_map(|gap| program(&surprise, gap, &arithmetic(3), 12));
        assert!(programs.map(check).count() > 930);
    }
}

#[test]
fn at_every_depth() {
    for surprise in surprises() {
        (0..400).for_each(|depth| check(program(&surprise, 0, &arithmetic(depth), 4).unwrap()));
    }
}

/// A trace can have an exit at every step, and the last of them must be as good as the first.
#[test]
fn at_each_of_many_exits() {
    for surprise in surprises() {
        for (length, shift) in (0..220).flat_map(|length| [0, 1, 2].map(|shift| (length, shift))) {
            // Each store can exit, and none of them reduces the sums in between.
            let stores = [621, 985, 985, 985, 985, 985, 985, 985].into_iter().cycle().take(length);
            let lead_in: Vec<_> = arithmetic(3 + shift).into_iter().chain(stores).collect();
            check(program(&surprise, 0, &lead_in, 4).unwrap());
        }
    }
}

/// The registers repeat on every turn, so only one word tells the states apart.
#[test]
fn a_loop_that_counts_in_ram() {
    for counter in 12..1000 {
        let turn = [word(8, 2, 1), word(3, 2, 8), word(9, 2, 1), word(2, 2, 0), word(0, 0, 1)];
        let case = assemble(&[&[constant(1, counter)][..], &turn].concat()).unwrap();
        agree(Interpreter { max_steps: 4000, ..Interpreter::default() }, case);
    }
}

/// Only the very last words show what happens when compiled code runs off the end of RAM.
#[test]
fn across_the_end_of_ram() {
    // Each turn jumps to 997 and wraps round. On one turn in four, r8 is 0.
    let start = [word(3, 2, 2), constant(8, 125), word(7, 8, 2), constant(9, 997), word(0, 9, 9)];
    let mut words = assemble(&start).unwrap().words().to_vec();
    words.resize(RAM_WORDS, 331);
    for last in 0..1000 {
        words[999] = last;
        let rules = Interpreter { max_steps: 3000, ..Interpreter::default() };
        agree(rules, Case::new(words.clone()).unwrap());
    }
}
