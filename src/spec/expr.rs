//! Expressions whose names have been looked up. Decimals are scaled to integers by now.

use super::arithmetic::Operator;
use super::ids::{FieldId, GroupId};

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i128),
    Field(Place),
    /// `i`: the iteration or the element that a group is at.
    Position(GroupId),
    /// `i` inside a fold: the row that it is at.
    RowNumber,
    Abs(Box<Expr>),
    IsPrime(Box<Expr>),
    HasPath(Box<PathQuery>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Length(Text),
    Count(Text, Vec<u8>),
    Compare(Operator, Box<[Text; 2]>),
    Fold(Box<Fold>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Text {
    Literal(Vec<u8>),
    Field(Place),
    Letter(Box<Text>, Box<Expr>),
}

/// Whether the first of `vertices` reaches the second, in the latest run of the repeat `graph`.
#[derive(Clone, Debug, PartialEq)]
pub struct PathQuery {
    pub graph: GroupId,
    pub vertices: [Expr; 2],
}

/// One value of a field.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Latest(FieldId),
    /// The one in the row that a fold is at.
    Row(List),
    /// `a[index]`
    Element(List, Box<Expr>),
    /// `a[row][column]`
    Cell(List, Box<[Expr; 2]>),
}

/// The values that a field took in the latest run of a group around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct List {
    pub field: FieldId,
    pub group: GroupId,
}

/// A term for each row of a list, joined by an operator: `sum(n*m)`, `max(a)`, or with `And`, a
/// condition on each element.
#[derive(Clone, Debug, PartialEq)]
pub struct Fold {
    /// Where its running totals are kept.
    pub id: usize,
    pub operator: Operator,
    pub term: Expr,
    /// The list that gives the rows: the deepest in the term, and the last of those.
    pub rows: List,
    /// Every list that the term takes a row from.
    pub lists: Vec<List>,
}

/// `slope * field + offset`, such as the count `n - 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub field: FieldId,
    pub slope: i128,
    pub offset: i128,
}

impl Place {
    pub fn field(&self) -> FieldId {
        match self {
            Self::Latest(field) => *field,
            Self::Row(list) | Self::Element(list, _) | Self::Cell(list, _) => list.field,
        }
    }
}

impl Text {
    pub fn field(&self) -> Option<FieldId> {
        match self {
            Self::Field(place) => Some(place.field()),
            _ => None,
        }
    }
}

/// Something found inside an expression.
#[derive(Clone, Copy)]
enum Part<'a> {
    Expr(&'a Expr),
    Text(&'a Text),
    Place(&'a Place),
}

impl Expr {
    pub fn latest(field: FieldId) -> Self {
        Self::Field(Place::Latest(field))
    }

    /// Joins two expressions, and works out what needs no input.
    pub fn join(self, operator: Operator, right: Self) -> Self {
        if let (Self::Number(left), Self::Number(right)) = (&self, &right)
            && let Ok(result) = operator.apply(*left, *right)
        {
            return Self::Number(result);
        }
        match (operator, self, right) {
            (Operator::Multiply, Self::Number(1), other)
            | (Operator::Multiply, other, Self::Number(1))
            | (Operator::Add, Self::Number(0), other) => other,
            (Operator::Min | Operator::Max, left, right) if left == right => left,
            (_, left, right) => Self::Binary(operator, left.into(), right.into()),
        }
    }

    pub fn plus(self, amount: i128) -> Self {
        self.join(Operator::Add, Self::Number(amount))
    }

    /// This expression and all inside it.
    fn gather(&self) -> Vec<Part<'_>> {
        let mut parts = vec![Part::Expr(self)];
        let mut visited = 0;
        while let Some(&part) = parts.get(visited) {
            match part {
                Part::Expr(Self::Field(place)) | Part::Text(Text::Field(place)) => {
                    parts.push(Part::Place(place));
                }
                Part::Expr(Self::HasPath(path)) => {
                    parts.extend(path.vertices.iter().map(Part::Expr))
                }
                Part::Expr(Self::Abs(inner) | Self::IsPrime(inner))
                | Part::Place(Place::Element(_, inner)) => {
                    parts.push(Part::Expr(inner));
                }
                Part::Expr(Self::Binary(_, left, right)) => {
                    parts.extend([Part::Expr(left), Part::Expr(right)]);
                }
                Part::Expr(Self::Length(text) | Self::Count(text, _)) => {
                    parts.push(Part::Text(text));
                }
                Part::Expr(Self::Compare(_, texts)) => parts.extend(texts.iter().map(Part::Text)),
                Part::Expr(Self::Fold(fold)) => parts.push(Part::Expr(&fold.term)),
                Part::Text(Text::Letter(text, index)) => {
                    parts.extend([Part::Text(text), Part::Expr(index)]);
                }
                Part::Place(Place::Cell(_, indices)) => {
                    parts.extend(indices.iter().map(Part::Expr));
                }
                _ => {}
            }
            visited += 1;
        }
        parts
    }

    /// This expression and all expressions inside it.
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        self.gather().into_iter().filter_map(|part| match part {
            Part::Expr(expr) => Some(expr),
            _ => None,
        })
    }

    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.gather().into_iter().filter_map(|part| match part {
            Part::Place(place) => Some(place),
            _ => None,
        })
    }

    pub fn folds(&self) -> impl Iterator<Item = &Fold> {
        self.parts().filter_map(|part| match part {
            Self::Fold(fold) => Some(&**fold),
            _ => None,
        })
    }

    /// Every field that it reads, some perhaps twice.
    pub fn fields(&self) -> impl Iterator<Item = FieldId> {
        self.gather().into_iter().filter_map(|part| match part {
            Part::Place(place) => Some(place.field()),
            Part::Expr(Self::Fold(fold)) => Some(fold.rows.field),
            _ => None,
        })
    }

    /// A copy of some arithmetic, with the parts replaced for which `replace` has something.
    pub fn rewrite(&self, replace: &impl Fn(&Expr) -> Option<Expr>) -> Expr {
        replace(self).unwrap_or_else(|| match self {
            Self::Abs(inner) => Self::Abs(inner.rewrite(replace).into()),
            Self::Binary(operator, left, right) => {
                left.rewrite(replace).join(*operator, right.rewrite(replace))
            }
            Self::Field(Place::Element(list, index)) => {
                Self::Field(Place::Element(*list, index.rewrite(replace).into()))
            }
            _ => self.clone(),
        })
    }

    pub fn link(&self) -> Option<Link> {
        let Self::Binary(operator, left, right) = self else {
            let Self::Field(Place::Latest(field)) = *self else { return None };
            return Some(Link { field, slope: 1, offset: 0 });
        };
        let (link, number) = match (&**left, &**right) {
            (inner, &Self::Number(number)) => (inner.link()?, number),
            (&Self::Number(number), inner) if *operator != Operator::Subtract => {
                (inner.link()?, number)
            }
            _ => return None,
        };
        let small = |result: Result<i128, _>| result.ok().filter(|value| value.abs() < 1 << 30);
        let offset = small(operator.apply(link.offset, number))?;
        match operator {
            Operator::Add | Operator::Subtract => Some(Link { offset, ..link }),
            Operator::Multiply if number > 0 => {
                Some(Link { slope: small(operator.apply(link.slope, number))?, offset, ..link })
            }
            _ => None,
        }
    }
}
