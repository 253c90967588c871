//! Converts the output of `regex-syntax` to a pattern.

use regex_syntax::hir::{self, Hir, HirKind, Look};

use super::node::{Class, Counts, Node};
use crate::spec::arithmetic::{Fault, Operator};
use crate::spec::expr::Expr;
use crate::spec::state::State;

/// The most of a count that has none, like `+`.
pub const UNBOUNDED: i128 = 1 << 40;

/// The count with index `k` goes through `regex-syntax` as `{FIRST_PLACEHOLDER + k}`.
pub const FIRST_PLACEHOLDER: usize = 2;

#[derive(Debug)]
pub struct Pattern {
    pub root: Node,
    /// The least and the most of each repetition.
    pub counts: Vec<[Expr; 2]>,
    /// Every letter that it has anywhere.
    pub letters: Class,
}

impl Pattern {
    /// `source` has a placeholder for each of `counts`. An error says what is wrong with it.
    pub fn new(source: &str, counts: Vec<[Expr; 2]>) -> Result<Self, String> {
        let mut parser = regex_syntax::ParserBuilder::new();
        let hir = parser.unicode(false).utf8(false).nest_limit(50).build().parse(source);
        let hir = hir.map_err(|error| match error {
            regex_syntax::Error::Parse(error) => error.kind().to_string(),
            _ => "a class can only hold ASCII letters".to_owned(),
        })?;
        let mut pattern = Self { root: Node::Sequence(vec![]), counts, letters: Class::new([]) };
        pattern.root = pattern.convert(&hir)?;
        Ok(pattern)
    }

    /// Any text of `letters` whose length is within `lengths`.
    pub fn from_letters(letters: impl IntoIterator<Item = u8>, lengths: [i128; 2]) -> Self {
        let letters = Class::new(letters);
        let root = Node::Repeat(Node::Letter(letters.clone()).into(), 0);
        Self { root, counts: vec![lengths.map(Expr::Number)], letters }
    }

    fn convert(&mut self, hir: &Hir) -> Result<Node, String> {
        let mut all = |parts: &[Hir]| -> Result<Vec<_>, _> {
            parts.iter().map(|part| self.convert(part)).collect()
        };
        Ok(match hir.kind() {
            HirKind::Empty | HirKind::Look(Look::Start | Look::End) => Node::Sequence(vec![]),
            HirKind::Look(_) => return Err("only `^` and `$` can be asserted".to_owned()),
            HirKind::Concat(parts) => Node::Sequence(all(parts)?),
            HirKind::Alternation(parts) => Node::Either(all(parts)?),
            HirKind::Capture(group) => self.convert(&group.sub)?,
            HirKind::Literal(hir::Literal(letters)) => {
                let letters = letters.iter().map(|&letter| self.letter([letter]));
                Node::Sequence(letters.collect::<Result<_, _>>()?)
            }
            HirKind::Class(class) => {
                let class = match class {
                    hir::Class::Bytes(class) => Some(class.clone()),
                    hir::Class::Unicode(class) => class.to_byte_class(),
                };
                let class = class.ok_or("a class can only hold ASCII letters")?;
                let letters = class.iter().flat_map(|range| range.start()..=range.end());
                self.letter(letters.filter(|letter| (b' '..=b'~').contains(letter)))?
            }
            HirKind::Repetition(repetition) => {
                let placeholder = (repetition.min as usize).checked_sub(FIRST_PLACEHOLDER);
                let index = placeholder.unwrap_or_else(|| {
                    let most = repetition.max.map_or(UNBOUNDED, i128::from);
                    self.counts.push([repetition.min.into(), most].map(Expr::Number));
                    self.counts.len() - 1
                });
                Node::Repeat(self.convert(&repetition.sub)?.into(), index)
            }
        })
    }

    fn letter(&mut self, letters: impl IntoIterator<Item = u8>) -> Result<Node, String> {
        let class = Class::new(letters);
        if class.letters.is_empty() || class.letters.iter().any(u8::is_ascii_control) {
            return Err("a field holds only printable letters and spaces".to_owned());
        }
        self.letters = Class::new(self.letters.letters.iter().chain(&class.letters).copied());
        Ok(Node::Letter(class))
    }

    /// The length of the shortest text for end 0, and of the longest for end 1.
    pub fn length(&self, end: usize) -> Expr {
        let extreme = [Operator::Min, Operator::Max][end];
        self.root.reduce(extreme, &|inner: Expr, count| {
            inner.join(Operator::Multiply, self.counts[count][end].clone())
        })
    }

    /// An upper bound on the number of texts.
    pub fn variety(&self) -> Option<Expr> {
        let longest = self.length(1);
        let letters = Expr::Number(self.letters.letters.len() as i128);
        let is_fixed = self.length(0) == longest;
        is_fixed.then(|| letters.join(Operator::Power, longest))
    }

    pub fn counts(&self, state: &State) -> Result<Counts, Fault> {
        let value = |count| Ok(state.value(count)?.clamp(0, UNBOUNDED) as usize);
        self.counts.iter().map(|[least, most]| Ok([value(least)?, value(most)?])).collect()
    }
}
