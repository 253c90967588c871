//! Operators on exact numbers. Truth is 1 and falsehood is 0.
//!
//! A result past 128 bits becomes `±HUGE`, which still compares correctly with every value of an
//! input: `min(2^n, 1e9)` works for any `n`. What would need its digits is a [`Fault`].

use std::cmp::Ordering;

pub const HUGE: i128 = i128::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("an element that does not exist")]
    Missing,
    #[error("a division by zero")]
    DivisionByZero,
    #[error("a negative exponent")]
    NegativeExponent,
    #[error("a number of more than 128 bits")]
    Overflow,
    #[error("a primality test on more than 64 bits")]
    PrimeOverflow,
}

impl Operator {
    pub fn is_comparison(self) -> bool {
        use Operator::*;
        matches!(self, Equal | Unequal | Less | AtMost | Greater | AtLeast)
    }

    /// Whether a comparison holds between operands in this order.
    pub fn accepts(self, order: Ordering) -> bool {
        use Operator::*;
        match order {
            Ordering::Less => matches!(self, Unequal | Less | AtMost),
            Ordering::Equal => matches!(self, Equal | AtMost | AtLeast),
            Ordering::Greater => matches!(self, Unequal | Greater | AtLeast),
        }
    }

    pub fn apply(self, left: i128, right: i128) -> Result<i128, Fault> {
        let is_huge = |number: i128| number.unsigned_abs() >= HUGE as u128;
        Ok(match self {
            Self::Add if is_huge(left) || is_huge(right) => {
                let (low, high) = (left.min(right), left.max(right));
                let cancels = low < -HUGE / 2 && high > HUGE / 2;
                return (!cancels)
                    .then_some(if is_huge(low) { low } else { high })
                    .ok_or(Fault::Overflow);
            }
            Self::Add => add(left, right),
            Self::Subtract => return Self::Add.apply(left, -right),
            Self::Multiply => multiply(left, right),
            Self::Divide | Self::Remainder if right == 0 => return Err(Fault::DivisionByZero),
            Self::Divide | Self::Remainder if is_huge(left) => return Err(Fault::Overflow),
            Self::Divide => left / right,
            Self::Remainder => left % right,
            Self::Power if right < 0 => return Err(Fault::NegativeExponent),
            Self::Power => power(left, right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Gcd if is_huge(left) || is_huge(right) => return Err(Fault::Overflow),
            Self::Gcd => gcd(left, right),
            Self::And => (left != 0 && right != 0).into(),
            Self::Or => (left != 0 || right != 0).into(),
            _ if left == right && is_huge(left) => return Err(Fault::Overflow),
            _ => self.accepts(left.cmp(&right)).into(),
        })
    }
}

pub fn add(left: i128, right: i128) -> i128 {
    left.saturating_add(right).max(-HUGE)
}

pub fn multiply(left: i128, right: i128) -> i128 {
    left.saturating_mul(right).max(-HUGE)
}

/// Not negative, and 0 only for two zeros.
pub fn gcd(left: i128, right: i128) -> i128 {
    let [mut left, mut right] = [left, right].map(i128::unsigned_abs);
    while right != 0 {
        (left, right) = (right, left % right);
    }
    left as i128
}

pub fn power(base: i128, exponent: i128) -> i128 {
    // Past 128, only the exponent's parity still matters.
    let exponent = if exponent > 128 { 128 + exponent % 2 } else { exponent.max(0) };
    base.saturating_pow(exponent as u32).max(-HUGE)
}

/// What 1 is stored as, in a decimal with the given number of places.
pub fn unit(places: u32) -> i128 {
    power(10, places.into())
}
