//! The parameters of one attempt at an input.

use super::rng::Rng;
use super::style::{Style, ValueDistribution};
use super::worst_case::{Mix, WorstCase};
use crate::spec::input::Scale;
use crate::spec::model::Model;

/// From this length on, enough identical updates fit in an input to add up to an overflow.
const MIN_ONE_SIDED_LENGTH: u64 = 1000;

#[derive(Clone, Debug)]
pub struct GenerationProfile {
    pub scale: Scale,
    pub worst_case: Option<WorstCase>,
    /// How alternatives are mixed. With `None`, a style decides.
    pub mix: Option<Mix>,
    /// The style of each field. With `None`, they are random.
    pub styles: Option<Vec<Style>>,
    /// Replaces the distribution of the fields whose rules depend on their index. A rule like
    /// `a[i] < a[i+1]` may only hold for a whole array in equal steps.
    pub positional_distribution: Option<ValueDistribution>,
    /// Whether constrained edges keep their vertex labels in order, as `where u < v` may require.
    pub keeps_label_order: bool,
    /// Whether a worst case's sizes may be up to an eighth below the maximum, which a condition that
    /// the analysis cannot solve may exclude.
    pub has_size_slack: bool,
}

impl GenerationProfile {
    fn new(scale: Scale) -> Self {
        Self {
            scale,
            worst_case: None,
            mix: None,
            styles: None,
            positional_distribution: None,
            keeps_label_order: false,
            has_size_slack: false,
        }
    }

    pub fn for_random_input(model: &Model, scale: Scale, rng: &mut Rng) -> Self {
        // A brute force cannot answer the one-sided worst case at full size, but it may at this scale.
        let is_one_sided = scale.length >= MIN_ONE_SIDED_LENGTH && rng.one_in(2);
        let case = is_one_sided.then(|| WorstCase::pick_one_sided(model, rng)).flatten();
        Self {
            mix: case.map(|it| it.mix),
            styles: case.map(|it| it.list_styles(model)),
            ..Self::new(scale)
        }
    }

    pub fn for_corner(model: &Model, length: u64, rng: &mut Rng) -> Self {
        let styles = model.fields.iter().map(|field| Style::sample_corner(field, rng));
        Self { styles: Some(styles.collect()), ..Self::new(Scale { length, magnitude: u64::MAX }) }
    }

    pub fn for_worst_case(model: &Model, seed: u64, rng: &mut Rng) -> Self {
        let (case, has_fixed_styles) = WorstCase::from_seed(model, seed, rng);
        Self {
            worst_case: Some(case),
            mix: Some(case.mix),
            styles: has_fixed_styles.then(|| case.list_styles(model)),
            ..Self::new(Scale { length: u64::MAX, magnitude: u64::MAX })
        }
    }
}
