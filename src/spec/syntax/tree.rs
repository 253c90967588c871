//! A spec as it was written, before its names are looked up.

use crate::spec::arithmetic::Operator;
use crate::spec::error::Span;

/// The statements between two braces, or between a brace and a `|`.
pub type Block<'a> = Vec<Statement<'a>>;

#[derive(Debug)]
pub enum Statement<'a> {
    /// A line of input. With no pieces, it is a `where` on its own.
    Line {
        pieces: Vec<Piece<'a>>,
        conditions: Vec<Term<'a>>,
    },
    Repeat(Repeat<'a>),
}

#[derive(Debug)]
pub struct Repeat<'a> {
    pub count: Term<'a>,
    /// The upper end of an uncounted repeat, whose `count` is the lower one.
    pub most: Option<Term<'a>>,
    pub shapes: Vec<Word<'a>>,
    pub alternatives: Vec<Block<'a>>,
}

#[derive(Debug)]
pub enum Piece<'a> {
    Literal(String),
    /// With no domain, it shares the next one on its line. The name of a bare `take x` is empty.
    Field {
        name: Word<'a>,
        length: Option<Term<'a>>,
        domain: Option<Box<Domain<'a>>>,
    },
}

#[derive(Debug)]
pub struct Domain<'a> {
    pub values: Values<'a>,
    pub span: Span,
    pub shapes: Vec<Word<'a>>,
}

#[derive(Debug)]
pub enum Values<'a> {
    Range(Term<'a>, Term<'a>),
    Pattern(Vec<Fragment<'a>>),
    /// `choose x` or `take x`
    Selection {
        is_take: bool,
        source: Word<'a>,
    },
    /// `take 1..m`
    TakenRange(Term<'a>, Term<'a>),
}

/// A part of a regular expression.
#[derive(Debug)]
pub enum Fragment<'a> {
    Plain(&'a str),
    /// `{least,most}`, where `{n}` is `{n,n}` and `{n,}` has no most.
    Count(Term<'a>, Option<Term<'a>>),
}

#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// An expression.
#[derive(Clone, Debug)]
pub struct Term<'a> {
    pub form: Form<'a>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Form<'a> {
    /// `2.50` is 250 with two places.
    Number {
        digits: i128,
        places: u32,
    },
    /// An integer past 128 bits: `digits`, followed by `zero_count` zeros.
    LongInteger {
        digits: String,
        zero_count: u32,
    },
    Text(String),
    Name(&'a str),
    Brackets(Box<Term<'a>>),
    Negative(Box<Term<'a>>),
    Not(Box<Term<'a>>),
    Binary(Operator, Box<Term<'a>>, Box<Term<'a>>),
    Index(Box<Term<'a>>, Box<Term<'a>>),
    Call(Word<'a>, Vec<Term<'a>>),
}

impl<'a> Term<'a> {
    /// This term and all inside it.
    pub fn parts(&self) -> Vec<&Term<'a>> {
        let mut parts = vec![self];
        let mut visited = 0;
        while let Some(&part) = parts.get(visited) {
            match &part.form {
                Form::Number { .. } | Form::LongInteger { .. } | Form::Text(_) | Form::Name(_) => {}
                Form::Brackets(inner) | Form::Negative(inner) | Form::Not(inner) => {
                    parts.push(inner);
                }
                Form::Binary(_, left, right) | Form::Index(left, right) => {
                    parts.extend([&**left, &**right]);
                }
                Form::Call(_, arguments) => parts.extend(arguments),
            }
            visited += 1;
        }
        parts
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.parts().iter().any(|part| matches!(part.form, Form::Name(found) if found == name))
    }
}
