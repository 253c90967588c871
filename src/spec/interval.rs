//! Arithmetic on ranges: `[1, 3] + [10, 20]` is `[11, 23]`. A result may be too wide, but it
//! holds every value that exact arithmetic could give.

use std::cmp::Ordering;

use super::arithmetic::{HUGE, Operator, add, gcd, multiply, power};

/// Both ends are included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ANY: Self = Self::new(-HUGE, HUGE);
    pub const FALSE: Self = Self::point(0);
    pub const TRUE: Self = Self::point(1);
    pub const MAYBE: Self = Self::new(0, 1);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub const fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn as_point(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    /// One less than the number of values.
    pub fn width(self) -> i128 {
        add(self.high, -self.low)
    }

    /// The member nearest to `value`.
    pub fn clamp(self, value: i128) -> i128 {
        value.min(self.high).max(self.low)
    }

    /// The part that lies in `other`, or else the end nearest to it.
    pub fn toward(self, other: Self) -> Self {
        Self::new(self.clamp(other.low), self.clamp(other.high.max(other.low)))
    }

    pub fn negated(self) -> Self {
        Self::new(-self.high, -self.low)
    }

    pub fn abs(self) -> Self {
        Self::new(self.clamp(0).abs(), self.low.abs().max(self.high.abs()))
    }

    pub fn apply(self, operator: Operator, other: Self) -> Self {
        let truth = |can_fail: bool, can_hold: bool| Self::new((!can_fail).into(), can_hold.into());
        match operator {
            Operator::Add => Self::new(sum(self.low, other.low), sum(self.high, other.high)),
            Operator::Subtract => self.apply(Operator::Add, other.negated()),
            Operator::Multiply => self.corners(other, multiply),
            Operator::Divide if other.contains(0) => self.corners(Self::new(-1, 1), multiply),
            Operator::Divide => self.corners(other, |left, right| left / right),
            Operator::Remainder => self.remainder(other.abs()),
            Operator::Power => self.power(other),
            Operator::Min => Self::new(self.low.min(other.low), self.high.min(other.high)),
            Operator::Max => Self::new(self.low.max(other.low), self.high.max(other.high)),
            Operator::Gcd => match (self.as_point(), other.as_point()) {
                (Some(left), Some(right)) => Self::point(gcd(left, right)),
                _ => {
                    // A divisor of a non-zero number is at most its magnitude.
                    let magnitudes = [self.abs(), other.abs()];
                    let bound = magnitudes.iter().filter(|it| it.low > 0).map(|it| it.high).min();
                    bound.map_or(Self::new(0, magnitudes[0].high.max(magnitudes[1].high)), |it| {
                        Self::new(1, it)
                    })
                }
            },
            Operator::And => truth(
                self.contains(0) || other.contains(0),
                self != Self::FALSE && other != Self::FALSE,
            ),
            Operator::Or => truth(
                self.contains(0) && other.contains(0),
                self != Self::FALSE || other != Self::FALSE,
            ),
            _ => {
                let orders = [
                    (Ordering::Less, self.low < other.high),
                    (Ordering::Equal, self.low <= other.high && other.low <= self.high),
                    (Ordering::Greater, self.high > other.low),
                ];
                let can_be = |outcome| {
                    orders.iter().any(|&(order, can)| can && operator.accepts(order) == outcome)
                };
                truth(can_be(false), can_be(true))
            }
        }
    }

    fn corners(self, other: Self, apply: impl Fn(i128, i128) -> i128) -> Self {
        let [a, b] = [apply(self.low, other.low), apply(self.low, other.high)];
        let [c, d] = [apply(self.high, other.low), apply(self.high, other.high)];
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    fn remainder(self, divisor: Self) -> Self {
        if divisor.low > 0 {
            // With one quotient throughout, as in `[13, 15] % 6`, the remainder is a difference.
            let quotient = self.apply(Operator::Divide, divisor);
            if quotient.as_point().is_some() {
                return self.apply(Operator::Subtract, quotient.corners(divisor, multiply));
            }
        }
        let most = (divisor.high - 1).max(0);
        Self::new(self.low.clamp(-most, 0), self.high.clamp(0, most))
    }

    fn power(self, exponent: Self) -> Self {
        let size = self.abs().corners(exponent, power);
        match exponent.as_point() {
            _ if self.low >= 0 => size,
            Some(even) if even % 2 == 0 => size,
            Some(_) => self.corners(exponent, power),
            None => Self::new(-size.high, size.high),
        }
    }

    /// The least `x` for which `allows([low, x])`, given that it allows all that holds a range
    /// which it allows.
    pub fn least(self, allows: &impl Fn(Self) -> bool) -> Option<i128> {
        let reaches = |high| allows(Self { high, ..self });
        if self.is_empty() || !reaches(self.high) {
            return None;
        }
        if self.width() == 0 || reaches(self.low) {
            return Some(self.low);
        }
        if !reaches(self.high - 1) {
            return Some(self.high);
        }
        // Steps grow until one gets there, and then halve, so that a near answer is found soon.
        let mut rejected = self.low;
        let mut allowed = self.high - 1;
        let mut step = 1;
        while allowed - rejected > 1 {
            let middle = rejected + step.min((allowed - rejected) / 2);
            step = multiply(step, 16);
            *(if reaches(middle) { &mut allowed } else { &mut rejected }) = middle;
        }
        Some(allowed)
    }

    /// The mirror image of [`Self::least`].
    pub fn greatest(self, allows: &impl Fn(Self) -> bool) -> Option<i128> {
        self.negated().least(&|range: Self| allows(range.negated())).map(|value| -value)
    }

    /// From the least to the greatest. They cross where only a fraction between them would do.
    pub fn hull(self, allows: &impl Fn(Self) -> bool) -> Option<Self> {
        let (least, greatest) = (self.least(allows)?, self.greatest(allows)?);
        Some(Self::new(least.min(greatest), least.max(greatest)))
    }

    /// The allowed value that is next below `start`, or else next above it.
    pub fn nearest(self, start: i128, allows: &impl Fn(Self) -> bool) -> Option<i128> {
        let mirrored = |range: Self| allows(range.negated());
        let below = Self { high: start, ..self }.negated().first(&mirrored).map(|value| -value);
        below.or_else(|| Self { low: start, ..self }.first(allows))
    }

    /// A range may be allowed though none of its values is, so this goes on past a few of those.
    fn first(mut self, allows: &impl Fn(Self) -> bool) -> Option<i128> {
        for _ in 0..40 {
            let value = self.least(allows)?;
            if allows(Self::point(value)) {
                return Some(value);
            }
            self.low = value + 1;
        }
        allows(Self::point(self.high)).then_some(self.high)
    }
}

/// An end that is huge stays so.
fn sum(left: i128, right: i128) -> i128 {
    if left.abs() == HUGE {
        left
    } else if right.abs() == HUGE {
        right
    } else {
        add(left, right)
    }
}
