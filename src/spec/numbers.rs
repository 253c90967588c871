//! A vector of 128-bit numbers that takes 32 bits for each while they all fit.
//!
//! Touching fresh memory is most of the cost of a large generated input, and of each copy while shrinking.

use std::ops::Range;

#[derive(Clone, Debug)]
pub enum Numbers {
    Narrow(Vec<i32>),
    Wide(Vec<i128>),
}

/// Runs the same code on the vector of either width.
macro_rules! either_width {
    ($numbers:expr, $vector:ident => $body:expr) => {
        match $numbers {
            Numbers::Narrow($vector) => $body,
            Numbers::Wide($vector) => $body,
        }
    };
}
pub(super) use either_width;

impl Default for Numbers {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

impl Numbers {
    pub fn len(&self) -> usize {
        either_width!(self, vector => vector.len())
    }

    pub fn reserve(&mut self, more: usize) {
        either_width!(self, vector => vector.reserve(more));
    }

    pub fn truncate(&mut self, length: usize) {
        either_width!(self, vector => vector.truncate(length));
    }

    pub fn sort(&mut self, range: Range<usize>) {
        either_width!(self, vector => vector[range].sort_unstable());
    }

    #[inline]
    pub fn get(&self, index: usize) -> i128 {
        match self {
            Self::Narrow(vector) => vector[index].into(),
            Self::Wide(vector) => vector[index],
        }
    }

    pub fn last(&self) -> Option<i128> {
        self.len().checked_sub(1).map(|index| self.get(index))
    }

    pub fn range(&self, range: Range<usize>) -> impl Iterator<Item = i128> {
        range.map(|index| self.get(index))
    }

    pub fn iter(&self) -> impl Iterator<Item = i128> {
        self.range(0..self.len())
    }

    #[inline]
    pub fn push(&mut self, value: i128) {
        match (&mut *self, i32::try_from(value)) {
            (Self::Narrow(vector), Ok(value)) => vector.push(value),
            _ => self.widen().push(value),
        }
    }

    pub fn set(&mut self, index: usize, value: i128) {
        match (&mut *self, i32::try_from(value)) {
            (Self::Narrow(vector), Ok(value)) => vector[index] = value,
            _ => self.widen()[index] = value,
        }
    }

    pub fn update(&mut self, range: Range<usize>, change: impl Fn(i128) -> i128) {
        range.for_each(|index| self.set(index, change(self.get(index))));
    }

    pub fn update_all(&mut self, change: impl Fn(i128) -> i128) {
        self.update(0..self.len(), change);
    }

    pub fn overwrite(&mut self, start: usize, values: Vec<i128>) {
        values.into_iter().zip(start..).for_each(|(value, index)| self.set(index, value));
    }

    fn widen(&mut self) -> &mut Vec<i128> {
        match self {
            Self::Wide(vector) => vector,
            Self::Narrow(_) => {
                *self = Self::Wide(self.iter().collect());
                self.widen()
            }
        }
    }
}

impl Extend<i128> for Numbers {
    fn extend<I: IntoIterator<Item = i128>>(&mut self, values: I) {
        let values = values.into_iter();
        self.reserve(values.size_hint().0);
        values.for_each(|value| self.push(value));
    }
}
