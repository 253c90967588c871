//! A checked expression: text, or a number with a fixed count of decimal places.

use crate::spec::arithmetic::{Operator, unit};
use crate::spec::expr::{Expr, Text};

pub enum Typed {
    Number(Number),
    Text(Text),
}

/// A number that is `expr / 10^places`.
pub struct Number {
    pub expr: Expr,
    pub places: u32,
}

impl Number {
    pub fn whole(expr: Expr) -> Self {
        Self { expr, places: 0 }
    }

    pub fn with_places(self, places: u32) -> Expr {
        match places.checked_sub(self.places) {
            Some(more) => self.expr.join(Operator::Multiply, Expr::Number(unit(more))),
            None => self.expr.join(Operator::Divide, Expr::Number(unit(self.places - places))),
        }
    }

    /// Both operands get the same places, unless it is a product or a quotient.
    pub fn join(self, operator: Operator, right: Self) -> Self {
        let common = self.places.max(right.places);
        let (left_places, right_places, places) = match operator {
            Operator::Multiply => (self.places, right.places, self.places + right.places),
            Operator::Divide => (common + right.places, right.places, common),
            Operator::And | Operator::Or => (self.places, right.places, 0),
            _ if operator.is_comparison() => (common, common, 0),
            _ => (common, common, common),
        };
        let expr = self.with_places(left_places).join(operator, right.with_places(right_places));
        Self { expr, places }
    }
}
