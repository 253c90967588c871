//! Makes random specs, and writes them out.

use std::fmt;

use arbitrary::Unstructured;

/// Names are numbers, written `x0`, `x1` and so on.
pub type Name = usize;

#[derive(Clone)]
pub enum Term {
    Number(i128),
    Value(Name),
    Position,
    Sum(Name),
    Length(Name),
    Binary(Box<Term>, &'static str, Box<Term>),
    IsPrime(Box<Term>),
    Gcd(Box<Term>, Box<Term>),
}

pub enum Domain {
    Integer(Term, Term),
    /// `-1.50..1.50`
    Decimal,
    /// `/[ab]{low,high}/`
    Letters(Term, Term),
    /// `/[a()\[\]]{1,6}/ balanced`
    Brackets,
    /// `-10^20..10^25`
    BigInteger,
}

pub enum Statement {
    Literal(&'static str),
    /// Each field has a name and a domain. The last may be an array, with a length and shapes.
    Line {
        fields: Vec<(Name, Domain)>,
        array: Option<(Term, Vec<&'static str>)>,
    },
    Where(Term),
    /// With several alternatives, each starts with its own literal.
    Repeat {
        count: Term,
        is_distinct: bool,
        alternatives: Vec<Vec<Statement>>,
    },
    /// One to four iterations, and then `"end"`.
    Until(Vec<Statement>),
    Graph {
        count: Term,
        shapes: Vec<&'static str>,
        first: i128,
        last: Term,
        /// Whether `has_path(first, last)` follows.
        has_path: bool,
    },
    /// `convex` points with coordinates in `-9..9`.
    Polygon(Term),
    /// Iterations that add a number of `1..5`, or select an earlier one.
    Events {
        name: Name,
        count: Term,
        /// Whether the added numbers are `take 1..5`.
        is_unique: bool,
        /// `y: choose`, `y: take` or `take`.
        selector: &'static str,
    },
}

#[derive(Clone, Default)]
struct Scope {
    /// Numbers that are small enough to be counts.
    small: Vec<Name>,
    numbers: Vec<Name>,
    lists: Vec<Name>,
    depth: usize,
}

struct SpecGenerator<'a, 'b> {
    bytes: &'a mut Unstructured<'b>,
    names: usize,
}

pub fn block(bytes: &mut Unstructured) -> Vec<Statement> {
    SpecGenerator { bytes, names: 0 }.block(&mut Scope::default())
}

fn binary(left: Term, operator: &'static str, right: Term) -> Term {
    Term::Binary(left.into(), operator, right.into())
}

impl SpecGenerator<'_, '_> {
    fn below(&mut self, end: usize) -> usize {
        self.bytes.choose_index(end).unwrap()
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        self.bytes.choose(options).ok().copied()
    }

    fn some_of(&mut self, words: &[&'static str]) -> Vec<&'static str> {
        words.iter().copied().filter(|_| self.below(3) == 1).collect()
    }

    fn count(&mut self, scope: &Scope) -> Term {
        match (self.pick(&scope.small).map(Term::Value), self.below(6)) {
            (Some(value), 0..3) => value,
            (Some(value), 3) => binary(value, "-", Term::Number(1)),
            (Some(value), 4) => binary(Term::Number(2), "*", value),
            _ => Term::Number(self.below(4) as i128),
        }
    }

    fn term(&mut self, scope: &Scope) -> Term {
        let (number, list) = (self.pick(&scope.numbers), self.pick(&scope.lists));
        match (self.below(10), number, list) {
            (0..4, Some(name), _) => Term::Value(name),
            (4 | 5, _, Some(name)) => Term::Sum(name),
            (6, _, Some(name)) => Term::Length(name),
            (7, ..) if scope.depth > 0 => Term::Position,
            (8, Some(name), _) => {
                let operator = self.pick(&["+", "-", "*", "%", "/"]).unwrap();
                binary(Term::Value(name), operator, Term::Number(2 + self.below(3) as i128))
            }
            (9, Some(name), _) => Term::Gcd(Term::Value(name).into(), self.count(scope).into()),
            _ => Term::Number(self.pick(&[1, 2, 5, 12, 30, 1_000_000_000]).unwrap()),
        }
    }

    fn line(&mut self, scope: &mut Scope) -> Statement {
        let length = (self.below(3) == 1).then(|| self.count(scope));
        let count = 1 + self.below(3);
        let mut fields = Vec::new();
        for index in 1..=count {
            let name = self.names;
            self.names += 1;
            let is_array = index == count && length.is_some();
            let low = Term::Number(self.pick(&[1, 0, 1, -3]).unwrap());
            let kind = self.below(10);
            let domain = match kind {
                0..3 => Domain::Integer(Term::Number(kind.min(1) as i128), Term::Number(6)),
                3 | 4 => Domain::Integer(low, self.term(scope)),
                5 => Domain::Integer(self.count(scope), Term::Number(40)),
                6 => Domain::Letters(Term::Number(1), self.count(scope)),
                7 => Domain::Decimal,
                8 => Domain::Brackets,
                _ => Domain::BigInteger,
            };
            if kind < 6 {
                (if is_array { &mut scope.lists } else { &mut scope.numbers }).push(name);
                scope.small.extend((kind < 3 && !is_array).then_some(name));
            }
            fields.push((name, domain));
        }
        let array = length.map(|length| (length, self.some_of(&["sorted", "distinct"])));
        Statement::Line { fields, array }
    }

    /// A block inside a repeat, whose numbers are lists afterwards.
    fn inner(&mut self, scope: &Scope, lists: &mut Vec<Name>) -> Vec<Statement> {
        let first = self.names;
        let mut inner = Scope { depth: scope.depth + 1, ..scope.clone() };
        let block = self.block(&mut inner);
        lists.extend(inner.numbers.iter().chain(&inner.lists).filter(|&&name| name >= first));
        block
    }

    fn block(&mut self, scope: &mut Scope) -> Vec<Statement> {
        let mut block = vec![self.line(scope)];
        for _ in 0..self.below(5 - 2 * scope.depth) {
            let mut lists = Vec::new();
            block.push(match self.below(12) {
                0 | 1 => self.line(scope),
                2..5 => {
                    let operator = self.pick(&["<=", "<=", "!=", "==", ">"]).unwrap();
                    Statement::Where(binary(self.term(scope), operator, self.term(scope)))
                }
                5 | 6 => {
                    let mut alternatives = vec![self.inner(scope, &mut lists)];
                    if self.below(3) == 1 {
                        alternatives.push(self.inner(scope, &mut lists));
                        alternatives[0].insert(0, Statement::Literal("add"));
                        alternatives[1].insert(0, Statement::Literal("ask"));
                    }
                    let is_distinct = self.below(4) == 1;
                    Statement::Repeat { count: self.count(scope), is_distinct, alternatives }
                }
                7 => Statement::Until(self.inner(scope, &mut lists)),
                8 => Statement::Polygon(binary(self.count(scope), "+", Term::Number(2))),
                9 => {
                    self.names += 1;
                    let selector = self.pick(&["y: choose", "y: take", "take"]).unwrap();
                    let (count, is_unique) = (self.count(scope), self.below(3) == 1);
                    Statement::Events { name: self.names - 1, count, is_unique, selector }
                }
                10 => Statement::Where(Term::IsPrime(self.term(scope).into())),
                _ => {
                    let mut shapes = self.some_of(&["simple", "connected", "acyclic", "directed"]);
                    shapes.extend(shapes.is_empty().then_some("tree"));
                    let first = self.below(2) as i128;
                    let last = binary(self.count(scope), "+", Term::Number(first));
                    let has_path = self.below(2) == 1;
                    Statement::Graph { count: self.count(scope), shapes, first, last, has_path }
                }
            });
            scope.lists.extend(lists);
        }
        block
    }
}

impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Value(name) => write!(out, "x{name}"),
            Self::Position => write!(out, "i"),
            Self::Sum(name) => write!(out, "sum(x{name})"),
            Self::Length(name) => write!(out, "len(x{name})"),
            Self::IsPrime(term) => write!(out, "is_prime({term})"),
            Self::Gcd(left, right) => write!(out, "gcd({left}, {right})"),
            Self::Binary(left, operator, right) => write!(out, "({left} {operator} {right})"),
        }
    }
}

pub fn write(block: &[Statement]) -> String {
    let lines = block.iter().map(|statement| match statement {
        Statement::Literal(text) => format!("{text:?}"),
        Statement::Line { fields, array } => {
            let fields = fields.iter().zip(1..).map(|((name, domain), nth)| {
                let domain = match domain {
                    Domain::Integer(low, high) => format!("{low}..{high}"),
                    Domain::Brackets => r"/[a()\[\]]{1,6}/ balanced".to_owned(),
                    Domain::BigInteger => "-10^20..10^25".to_owned(),
                    Domain::Decimal => "-1.50..1.50".to_owned(),
                    Domain::Letters(low, high) => format!("/[ab]{{{low},{high}}}/"),
                };
                match array.as_ref().filter(|_| nth == fields.len()) {
                    Some((length, shapes)) => {
                        format!("x{name}[{length}]: {domain} {}", shapes.join(" "))
                    }
                    None => format!("x{name}: {domain}"),
                }
            });
            fields.collect::<Vec<_>>().join(", ")
        }
        Statement::Where(condition) => format!("where {condition}"),
        Statement::Repeat { count, is_distinct, alternatives } => {
            let inside: Vec<_> = alternatives.iter().map(|block| write(block)).collect();
            let shape = if *is_distinct { "distinct" } else { "" };
            format!("repeat {count} {shape} {{ {} }}", inside.join(" | "))
        }
        Statement::Until(block) => format!("repeat 1..4 {{ {} }}; \"end\"", write(block)),
        Statement::Graph { count, shapes, first, last, has_path } => {
            let path = if *has_path {
                format!("; where has_path({first}, {last})")
            } else {
                String::new()
            };
            format!("repeat {count} {} {{ u, v: {first}..{last} }}{path}", shapes.join(" "))
        }
        Statement::Polygon(count) => format!("repeat {count} convex {{ px, py: -9..9 }}"),
        Statement::Events { name, count, is_unique, selector } => {
            let take = if *is_unique { "take " } else { "" };
            format!(r#"repeat {count} {{ "-", {selector} x{name} | "+", x{name}: {take}1..5 }}"#)
        }
    });
    lines.collect::<Vec<_>>().join("; ")
}
