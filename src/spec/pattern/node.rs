//! The syntax tree of a regular expression.

use crate::spec::arithmetic::Operator;
use crate::spec::expr::Expr;

#[derive(Debug)]
pub enum Node {
    Letter(Class),
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    /// With the index of its count.
    Repeat(Box<Node>, usize),
}

/// A set of letters.
#[derive(Clone, Debug)]
pub struct Class {
    /// In rising order.
    pub letters: Vec<u8>,
    members: Box<[bool; 256]>,
}

/// The values of a pattern's counts at one place in an input.
pub type Counts = Vec<[usize; 2]>;

impl Class {
    pub fn new(letters: impl IntoIterator<Item = u8>) -> Self {
        let mut members = Box::new([false; 256]);
        letters.into_iter().for_each(|letter| members[usize::from(letter)] = true);
        let letters = (0..=u8::MAX).filter(|&letter| members[usize::from(letter)]).collect();
        Self { letters, members }
    }

    pub fn contains(&self, letter: u8) -> bool {
        self.members[usize::from(letter)]
    }

    pub fn contains_all(&self, text: &[u8]) -> bool {
        text.iter().all(|&letter| self.contains(letter))
    }
}

impl Node {
    /// A length, given how to choose among alternatives and how to repeat.
    pub fn reduce(&self, either: Operator, repeat: &impl Fn(Expr, usize) -> Expr) -> Expr {
        let join = |parts: &[Node], operator| {
            let parts = parts.iter().map(|part| part.reduce(either, repeat));
            parts.reduce(|all, part| all.join(operator, part)).unwrap_or(Expr::Number(0))
        };
        match self {
            Self::Letter(_) => Expr::Number(1),
            Self::Sequence(parts) => join(parts, Operator::Add),
            Self::Either(parts) => join(parts, either),
            Self::Repeat(inner, count) => repeat(inner.reduce(either, repeat), *count),
        }
    }

    /// The lengths of the shortest and the longest text.
    pub fn lengths(&self, counts: &Counts) -> [usize; 2] {
        let each = |part: &Node| part.lengths(counts);
        match self {
            Self::Letter(_) => [1, 1],
            Self::Sequence(parts) => parts
                .iter()
                .map(each)
                .fold([0, 0], |sum, part| [0, 1].map(|end| sum[end].saturating_add(part[end]))),
            Self::Either(parts) => parts
                .iter()
                .map(each)
                .fold([usize::MAX, 0], |all, part| [all[0].min(part[0]), all[1].max(part[1])]),
            Self::Repeat(inner, count) => {
                let inner = each(inner);
                [0, 1].map(|end| inner[end].saturating_mul(counts[*count][end]))
            }
        }
    }

    /// The class of a letter, or of a repeated letter.
    pub fn run(&self) -> Option<&Class> {
        match self {
            Self::Letter(class) => Some(class),
            Self::Repeat(inner, _) if matches!(**inner, Self::Letter(_)) => inner.run(),
            Self::Sequence(parts) if parts.len() == 1 => parts[0].run(),
            _ => None,
        }
    }
}
