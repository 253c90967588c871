//! A checked spec: fields that hold values, groups that repeat them, and rules between them.
//!
//! In `n: 1..9; repeat n { k: 1..3, a[k]: 0..1 }`, the root group holds `n` and the repeat, the
//! repeat holds `k` and the array, and the array holds `a`. Each time that the input reaches a
//! group is a *run* of it, and a run has *iterations*: an array's iterations are its elements.

use std::cmp::Ordering;
use std::ops::Range;

use super::big_integer::{BigRange, compare_integers};
use super::error::Span;
use super::expr::{Expr, Link};
use super::generation_error::GenerationError;
pub use super::ids::{FieldId, GroupId, ROOT, RuleId};
use super::interval::Interval;
use super::limits;
use super::pattern::Pattern;

#[derive(Debug, Default)]
pub struct Model {
    pub fields: Vec<Field>,
    pub groups: Vec<Group>,
    pub rules: Vec<Rule>,
    pub fold_fields: Vec<FoldFields>,
    pub pools: Vec<Pool>,
    /// Whether a generated input has to be read back, as its text could mean something else.
    pub needs_reparse: bool,
}

#[derive(Debug)]
pub struct Field {
    pub name: String,
    /// Its domain in the spec.
    pub span: Span,
    pub group: GroupId,
    pub kind: Kind,
    /// The bounds of a number, or of a text's length.
    pub low: Expr,
    pub high: Expr,
    /// The parts of those two expressions.
    pub bounds_size: usize,
    /// What any field of its kind can hold: 64 bits, signed or not.
    pub capacity: Interval,
    /// What its bounds allow in any input.
    pub hull: Interval,
    pub role: Role,
    /// The size that it points into: `n` for `l: 1..n`.
    pub target: Option<FieldId>,
    /// The rules that a value of it can make impossible.
    pub watches: Vec<Watch>,
    /// What those rules count in it, like the `S` of `count(g, "S")`.
    pub needles: Vec<Vec<u8>>,
    /// Whether one of them has a sum, which its values have to share.
    pub shares_a_sum: bool,
    /// Whether its bounds or its rules tell its positions apart.
    pub is_positional: bool,
    /// Whether a range is widest with this at its least, like `l` in `l: 1..n, r: l..n`.
    pub is_lower_end: bool,
    /// The index of the pool that it selects from, if it is declared with `choose` or `take`.
    pub pool: Option<usize>,
    /// Whether it is a text whose brackets match.
    pub is_balanced: bool,
    /// The range of an integer past 64 bits, which is stored as text.
    pub big_range: Option<BigRange>,
    pub hint: Option<Hint>,
}

/// How to construct a number for a condition that bisection cannot solve.
#[derive(Debug)]
pub enum Hint {
    Prime,
    MultipleOf(Expr),
    /// A vertex that the given one reaches, in the graph of this repeat.
    ReachableFrom(GroupId, Expr),
}

/// The values that some `choose` or `take` fields select from.
#[derive(Debug)]
pub struct Pool {
    /// Whether selecting a value removes it.
    pub is_take: bool,
    /// Each iteration of this group has a pool of its own.
    pub scope: GroupId,
    /// The fields that supply the values. With none, they are the numbers of the selectors' range.
    pub sources: Vec<FieldId>,
    pub selectors: Vec<FieldId>,
}

#[derive(Debug)]
pub enum Kind {
    Number {
        places: u32,
    },
    Text(Pattern),
    /// A value that the input does not show: the count of an uncounted repeat, or a `take` with no name.
    Hidden,
}

/// Which of a scale's caps applies to a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It sets a count, or is a text of no fixed length.
    Size,
    /// It sets a count like `2^n`.
    Exponent,
    /// It is the number of tests.
    Tests,
    Value,
}

#[derive(Debug, Default)]
pub struct Group {
    pub span: Span,
    pub parent: GroupId,
    /// The number of iterations in a run. An alternative has none: it has one iteration if it is chosen.
    pub count: Option<Expr>,
    /// The parts of that expression, and what it allows in any input.
    pub count_size: usize,
    pub hull: Interval,
    pub link: Option<Link>,
    /// Whether its iterations are words on one line.
    pub is_array: bool,
    pub shape: Shape,
    pub graph: Option<Graph>,
    /// The line that ends an uncounted repeat.
    pub sentinel: Option<Vec<u8>>,
    pub body: Vec<Step>,
    /// The fields in it, at any depth.
    pub fields: Range<FieldId>,
    /// The fields and the groups directly in it.
    pub own_fields: Vec<FieldId>,
    pub children: Vec<GroupId>,
    /// Whether it holds only numbers that depend on nothing in it, and that no rule watches.
    pub is_independent: bool,
}

#[derive(Debug)]
pub enum Step {
    Line(Vec<Item>),
    Repeat(GroupId),
    Choice(Vec<GroupId>),
    Require(RuleId),
}

#[derive(Debug, PartialEq)]
pub enum Item {
    Literal(Vec<u8>),
    Field(FieldId),
    Array(GroupId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    pub distinct: bool,
    pub sorted: bool,
    pub simple: bool,
    pub connected: bool,
    pub acyclic: bool,
    pub directed: bool,
    /// No cycles even with the directions ignored. With `connected`, a tree.
    pub forest: bool,
    /// The first two fields are the vertices of a strictly convex polygon, counter-clockwise.
    pub convex: bool,
}

#[derive(Debug)]
pub struct Graph {
    pub ends: [FieldId; 2],
    /// The first and the last vertex.
    pub low: Expr,
    pub high: Expr,
    /// Pairs of vertices, each with whether a condition requires or forbids a path between them.
    pub paths: Vec<([Expr; 2], bool)>,
}

/// A condition that the spec states, or that follows from a range or a shape.
#[derive(Debug)]
pub struct Rule {
    pub test: Expr,
    pub error: GenerationError,
    pub group: GroupId,
    /// The first field that comes after it.
    pub before: FieldId,
    /// Whether every valid input makes `test` true. That excludes a cap on generated sizes, and a
    /// condition that can hold because an element is missing.
    pub is_strict: bool,
}

/// What a fold's running totals depend on.
#[derive(Debug)]
pub struct FoldFields {
    /// More values of this field only add rows.
    pub rows: FieldId,
    /// A change in one of these may change every row, like `k` in `sum(a/k)` or `a` in
    /// `sum(a[i+1] - a[i])`.
    pub others: Vec<FieldId>,
}

#[derive(Debug)]
pub struct Watch {
    pub rule: RuleId,
    /// The repeats between the field and the rule. If one has no iterations, the rule never applies.
    pub guards: Vec<GroupId>,
}

impl Model {
    /// `group` and the groups around it, inside out, without the root.
    pub fn around(&self, group: GroupId) -> impl Iterator<Item = GroupId> {
        std::iter::successors(Some(group), |&inner| Some(self.groups[inner].parent))
            .take_while(|&group| group != ROOT)
    }

    pub fn list_number_fields(&self) -> impl Iterator<Item = FieldId> {
        (0..self.fields.len()).filter(|&id| matches!(self.fields[id].kind, Kind::Number { .. }))
    }

    /// The numeric fields that are neither sizes nor indices.
    pub fn plain_fields(&self) -> impl Iterator<Item = FieldId> {
        self.list_number_fields()
            .filter(|&id| self.fields[id].role == Role::Value && self.fields[id].target.is_none())
    }

    /// The order of two texts. It is numeric if one of their `fields` is a big integer.
    pub fn compare_texts(
        &self,
        fields: [Option<FieldId>; 2],
        left: &[u8],
        right: &[u8],
    ) -> Ordering {
        let is_numeric = fields.into_iter().flatten().any(|it| self.fields[it].big_range.is_some());
        if is_numeric { compare_integers(left, right) } else { left.cmp(right) }
    }

    /// Whether `inner` is `outer` or lies in it.
    pub fn encloses(&self, outer: GroupId, inner: GroupId) -> bool {
        outer == ROOT || self.around(inner).any(|group| group == outer)
    }

    /// Whether `expr` can change from one iteration of `group` to the next.
    pub fn varies_in(&self, expr: &Expr, group: GroupId) -> bool {
        expr.fields().any(|field| self.groups[group].fields.contains(&field))
            || expr.parts().any(|part| *part == Expr::Position(group))
    }

    /// Whether even the smallest input takes a while to generate.
    pub fn is_always_large(&self) -> bool {
        let is_large = |count: i128| (1000..=limits::INPUT_VALUES as i128).contains(&count);
        let texts = self.fields.iter().filter(|field| field.pattern().is_some());
        let hulls = texts.map(|text| text.hull).chain(self.groups.iter().map(|group| group.hull));
        hulls.map(|hull| hull.low).any(is_large)
    }

    /// The steps that follow a repeat in its block.
    pub fn list_steps_after(&self, repeat: GroupId) -> impl Iterator<Item = &Step> {
        let block = self.groups[self.groups[repeat].parent].body.iter();
        block.skip_while(move |step| !matches!(step, Step::Repeat(it) if *it == repeat)).skip(1)
    }

    /// Whether each iteration of a group is a test of its own.
    pub fn is_tests(&self, group: GroupId) -> bool {
        self.groups[group].link.is_some_and(|link| self.fields[link.field].role == Role::Tests)
    }

    /// The hidden field of an uncounted repeat.
    pub fn get_hidden_count(&self, group: GroupId) -> Option<FieldId> {
        let field = self.groups[group].link?.field;
        matches!(self.fields[field].kind, Kind::Hidden).then_some(field)
    }
}

impl Field {
    pub fn pattern(&self) -> Option<&Pattern> {
        match &self.kind {
            Kind::Text(pattern) => Some(pattern),
            _ => None,
        }
    }

    pub fn places(&self) -> u32 {
        match self.kind {
            Kind::Number { places } => places,
            _ => 0,
        }
    }
}

impl Group {
    /// The fields of the x and y coordinates, if it is `convex`.
    pub fn get_coordinates(&self) -> Option<[FieldId; 2]> {
        self.own_fields.first_chunk().copied().filter(|_| self.shape.convex)
    }

    /// Its field, if each iteration is one number.
    pub fn get_only_number(&self, model: &Model) -> Option<FieldId> {
        let is_alone = self.fields.len() == 1 && self.children.is_empty();
        Some(self.fields.start)
            .filter(|&it| is_alone && matches!(model.fields[it].kind, Kind::Number { .. }))
    }
}
