//! How one field's values are distributed in one input. Uniform values alone seldom tie, overflow
//! or align.

use super::order::Order;
use super::rng::Rng;
use crate::spec::model::Field;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub distribution: ValueDistribution,
    pub order: Order,
    pub alphabet: Alphabet,
    pub tree_shape: TreeShape,
    /// Whether an array or a text starts as a copy of an earlier one.
    pub copies_earlier: bool,
    /// Whether a word is exactly an earlier one.
    pub reuses_words: bool,
    /// One value in `outlier_odds` ignores the distribution. With 0, none does.
    pub outlier_odds: usize,
    /// Whether one element or letter differs from all the others.
    pub has_single_outlier: bool,
    /// Determines the distribution's parameters, such as the centre of its window.
    pub parameter_seed: u64,
}

/// Where in its range a number falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueDistribution {
    Uniform,
    Top,
    Bottom,
    /// At the bottom for the lower end of a pair like `l, r`, and otherwise at the top.
    Widest,
    NearTop,
    NearBottom,
    NearZero,
    /// Of two or three digits at most, whatever the other fields reach.
    Small,
    /// In a narrow window somewhere.
    Window,
    /// At either end, or at 0.
    Ends,
    /// Within a few of either end.
    NearEnds,
    /// With any number of digits equally likely.
    Logarithmic,
    /// Powers of two and ten, squares, moduli, and their neighbours.
    Boundaries,
    /// Primes, their powers, products of two, and pseudoprimes.
    FewFactors,
    /// Written with only two digits, like 1211 and 12.
    FewDigits,
    Exactly(u64),
    /// The same value each time.
    Constant,
    /// All even, or all odd.
    Parity,
    /// Within a few of the number before it.
    NearPrevious,
    /// One of a few values.
    Pool,
    Multiples,
    /// Products of small primes.
    Smooth,
    /// An earlier value, that value plus or minus 1, or a sum or product of earlier values.
    Derived,
    /// In steps of 1 from a random start, wrapping from the top to the bottom.
    Consecutive,
    /// In equal steps.
    Rising,
    Falling,
    /// Each value in a distribution of its own.
    Mixed,
}

/// Which letters of a class are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    All,
    /// This many, from the start of the class, from its end or from a random index.
    Few(usize),
    /// This many from the start.
    First(usize),
    Last,
    Mostly,
    /// Brackets that match, or any two letters used as such.
    Balanced,
}

/// The tree that a graph is built on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeShape {
    Random,
    Path,
    Star,
    Caterpillar,
    Binary,
    Broom,
    /// Each vertex's parent is one of the last three.
    Deep,
    Spider,
}

impl Style {
    pub const UNIFORM: Self = Self {
        distribution: ValueDistribution::Uniform,
        order: Order::Unchanged,
        alphabet: Alphabet::All,
        tree_shape: TreeShape::Random,
        copies_earlier: false,
        reuses_words: false,
        outlier_odds: 0,
        has_single_outlier: false,
        parameter_seed: 0,
    };

    pub fn is_constant(&self) -> bool {
        use ValueDistribution::*;
        self.outlier_odds == 0 && matches!(self.distribution, Top | Bottom | Widest | Constant)
    }

    /// Constant at one end of the range. An index can also vary, or it would touch only one
    /// element.
    pub fn sample_corner(field: &Field, rng: &mut Rng) -> Self {
        let distributions = [
            ValueDistribution::Top,
            ValueDistribution::Bottom,
            ValueDistribution::Widest,
            ValueDistribution::Uniform,
        ];
        let distribution = rng.pick(&distributions[..if field.target.is_some() { 4 } else { 2 }]);
        let Self { alphabet, tree_shape, parameter_seed, .. } = Self::sample(rng);
        Self { distribution, alphabet, tree_shape, parameter_seed, ..Self::UNIFORM }
    }

    pub fn sample(rng: &mut Rng) -> Self {
        use {Order::*, TreeShape::*};
        let style = Self {
            distribution: if rng.one_in(8) {
                ValueDistribution::Mixed
            } else {
                ValueDistribution::sample(rng)
            },
            order: rng.weighted(&[
                (28, Unchanged),
                (2, Sorted),
                (2, Reversed),
                (2, NearlySorted),
                (1, Rotated),
                (1, Mountain),
                (2, Palindrome),
                (2, Periodic),
                (2, Runs),
            ]),
            alphabet: rng.weighted(&[
                (8, Alphabet::All),
                (1, Alphabet::Few(1)),
                (6, Alphabet::Few(2)),
                (3, Alphabet::Few(3)),
                (1, Alphabet::Few(5)),
                (2, Alphabet::First(2)),
                (2, Alphabet::First(3)),
                (5, Alphabet::Mostly),
                (2, Alphabet::Balanced),
            ]),
            tree_shape: rng.weighted(&[
                (8, Random),
                (2, Path),
                (1, Star),
                (2, Caterpillar),
                (1, Binary),
                (1, Broom),
                (3, Deep),
                (1, Spider),
            ]),
            copies_earlier: rng.one_in(4),
            reuses_words: false,
            outlier_odds: rng.pick(&[0, 0, 0, 4, 8, 50]),
            has_single_outlier: false,
            parameter_seed: rng.bits(),
        };
        if !rng.one_in(6) {
            return style;
        }
        let distribution = rng.pick(&ValueDistribution::HOMOGENEOUS);
        Self {
            distribution,
            order: Unchanged,
            copies_earlier: false,
            outlier_odds: 0,
            has_single_outlier: true,
            ..style
        }
    }
}

impl ValueDistribution {
    pub const EXTREMES: [Self; 7] = [
        Self::Top,
        Self::Top,
        Self::Bottom,
        Self::Bottom,
        Self::NearTop,
        Self::NearBottom,
        Self::Ends,
    ];

    /// The distributions with similar values, among which an outlier is distinct.
    const HOMOGENEOUS: [Self; 8] = [
        Self::Constant,
        Self::Constant,
        Self::Parity,
        Self::Top,
        Self::NearTop,
        Self::NearBottom,
        Self::NearZero,
        Self::Small,
    ];

    /// Any but `Mixed`.
    pub fn sample(rng: &mut Rng) -> Self {
        rng.weighted(&[
            (24, Self::Uniform),
            (3, Self::Top),
            (1, Self::Bottom),
            (1, Self::Widest),
            (5, Self::NearTop),
            (3, Self::NearBottom),
            (3, Self::NearZero),
            (4, Self::Small),
            (3, Self::Window),
            (4, Self::Ends),
            (4, Self::NearEnds),
            (6, Self::Logarithmic),
            (8, Self::Boundaries),
            (5, Self::FewFactors),
            (4, Self::FewDigits),
            (3, Self::NearPrevious),
            (1, Self::Parity),
            (4, Self::Pool),
            (3, Self::Multiples),
            (2, Self::Smooth),
            (10, Self::Derived),
            (1, Self::Rising),
            (1, Self::Falling),
        ])
    }
}
