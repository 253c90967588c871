//! Large inputs of many cases.

use twinjudge::problem::{Entropy, Format, Generate, Problem, Sampler};
use twinjudge::problems::interpreter::generate::assembly::{Item, Label, assemble, word};
use twinjudge::problems::interpreter::{Case, Interpreter, Outcome};

const MOST_STEPS: usize = 10_000;

/// Lines of 4 to 10 random letters.
pub fn names(entropy: &mut Entropy, count: usize) -> Vec<String> {
    let name = |_| {
        let letters = (0..4 + entropy.below(7)).map(|_| char::from(b'A' + entropy.below(26) as u8));
        letters.chain(['\n']).collect()
    };
    (0..count).map(name).collect()
}

/// Lines of 0 to 200 random clicks.
pub fn clicks(entropy: &mut Entropy, bytes: usize) -> Vec<u8> {
    let mut text = Vec::new();
    while text.len() < bytes {
        text.extend((0..entropy.below(201)).map(|_| b'a' + entropy.below(9) as u8));
        text.push(b'\n');
    }
    text
}

/// Programs from the strict families, without those that pass 10,000 steps.
pub fn generated_programs(entropy: &mut Entropy, count: usize) -> Vec<u8> {
    let rules = Interpreter { max_steps: MOST_STEPS as u64, ..Interpreter::default() };
    let families = Interpreter::strict_families();
    let cases = Sampler::new(&rules, &families, entropy.number()).map(|(_, case)| case);
    let halting = cases.filter(|case| matches!(rules.reference(case).outcome, Outcome::Halts(_)));
    rules.input(&halting.take(count).collect::<Vec<_>>())
}

/// Programs of any length up to 1,000 words and any run up to 10,000 steps: a few counted loops, one
/// after another, over random arithmetic and loads.
pub fn looping_programs(entropy: &mut Entropy, count: usize) -> Vec<u8> {
    Interpreter::default().input(&(0..count).map(|_| looping_program(entropy)).collect::<Vec<_>>())
}

fn looping_program(entropy: &mut Entropy) -> Case {
    let loops = 1 + entropy.below(5);
    let (words, steps) = (entropy.below(930) / loops, entropy.below(MOST_STEPS - 100) / loops);
    let mut items = Vec::new();
    for label in (0..loops).map(Label) {
        let body = 1 + entropy.below(words.max(1));
        let turns =
            (steps.saturating_sub(words - body.min(words)) / (body + 2)).clamp(1, 999) as u16;
        items.extend([
            Item::Constant { register: 8, value: 1000 - turns },
            Item::Address { register: 9, label },
        ]);
        let mut random_word = |_| {
            word(2 + entropy.below(7) as u16, entropy.below(8) as u16, entropy.below(10) as u16)
        };
        items.extend((body..words).map(&mut random_word));
        items.push(Item::Label(label));
        items.extend((0..body).map(random_word));
        items.extend([word(3, 8, 1), word(0, 9, 8)]);
    }
    items.push(Item::Word(100));
    assemble(&items).expect("it fits")
}
