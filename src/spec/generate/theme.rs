//! What the styles of one input have in common. Some bugs need a pattern across fields, which
//! independent styles would seldom produce.

use super::rng::Rng;
use super::style::{Style, ValueDistribution};
use crate::spec::model::{Model, ROOT};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Varied,
    /// Every field is at or near an end of what the scale allows, whatever else its style does.
    Extreme,
    /// No field has a pattern.
    Unstructured,
    /// Numbers lie close together, however large they are.
    Clustered,
    /// Some fields are huge and the rest tiny, as a brute force is often slow in only one.
    Skewed,
    /// Each array or text is a few edits from the one before.
    Related,
    /// Some fields have new words, and the others repeat those.
    References,
}

impl Theme {
    pub fn sample(model: &Model, rng: &mut Rng) -> Self {
        let words = || model.fields.iter().filter(|field| field.pattern().is_some());
        let has_list_of_words = words().count() > 1 && words().any(|it| it.group != ROOT);
        rng.weighted(&[
            (13, Self::Varied),
            (4, Self::Extreme),
            (6, Self::Unstructured),
            (2, Self::Clustered),
            (3, Self::Skewed),
            (4, Self::Related),
            (if has_list_of_words { 8 } else { 0 }, Self::References),
        ])
    }

    /// Adapts one field's `style` to the theme.
    pub fn apply(self, style: Style, rng: &mut Rng) -> Style {
        use ValueDistribution::*;
        let unstructured = Style {
            alphabet: style.alphabet,
            parameter_seed: style.parameter_seed,
            ..Style::UNIFORM
        };
        match self {
            Self::Varied => style,
            Self::Extreme => {
                Style { distribution: rng.pick(&ValueDistribution::EXTREMES), ..style }
            }
            Self::Unstructured => unstructured,
            Self::Clustered => Style { distribution: NearPrevious, ..unstructured },
            Self::Skewed => {
                let distributions = [NearTop, Uniform, Boundaries, NearZero, NearZero, Small];
                Style { distribution: rng.pick(&distributions), ..unstructured }
            }
            Self::References if rng.one_in(2) => Style { reuses_words: true, ..style },
            Self::References => Style { distribution: style.distribution, ..Style::UNIFORM },
            // An edit shows best where the items differ.
            Self::Related if rng.one_in(3) => Style { copies_earlier: true, ..style },
            Self::Related => Style { copies_earlier: true, ..Style::UNIFORM },
        }
    }
}
