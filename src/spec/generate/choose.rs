//! Chooses a number, or a text's length, that is within the scale and leaves the rules satisfiable.

use super::generator::{FieldState, Generated, Generator};
use super::number;
use super::style::{Style, ValueDistribution};
use super::theme::Theme;
use super::worst_case::Sizes;
use crate::spec::conform::apply_hint;
use crate::spec::feasibility::{FeasibilityAnalysis, Outlook};
use crate::spec::generation_error::Cause;
use crate::spec::interval::Interval;
use crate::spec::model::{FieldId, Hint, Role};

/// Up to this length, an input may hold dozens of tests.
const MAX_PACKED_LENGTH: u64 = 12;

/// A sweep is this many tests of a few numbers each, which cover much of a small magnitude in one
/// run.
const SWEEP_TESTS: i128 = 1000;
const MAX_SWEEP_MAGNITUDE: u64 = 10_000;

impl Generator<'_> {
    pub(super) fn generate_number(&mut self, id: FieldId) -> Generated {
        let domain = self.narrow_to_sorted(id, self.get_domain(id)?)?;
        let value = match self.fields[id].planned.take() {
            Some(value) if self.is_allowed(id, value) && domain.contains(value) => value,
            Some(value) => return Err(self.explain_rejection(id, Interval::point(value))),
            None => self.choose_number(id, domain)?,
        };
        self.state.data.columns[id].numbers.push(value);
        Ok(())
    }

    /// An array whose rules depend on the index cannot be sorted afterwards, so it is generated in
    /// order.
    fn narrow_to_sorted(&mut self, id: FieldId, mut domain: Interval) -> Generated<Interval> {
        let field = &self.model.fields[id];
        let group = &self.model.groups[field.group];
        if !(group.shape.sorted && group.is_array && field.is_positional) {
            return Ok(domain);
        }
        let remaining = self.state.count_iterations_left(field.group) as i128;
        let step = i128::from(group.shape.distinct);
        if let (2.., Some(last)) =
            (self.state.position(field.group), self.state.data.columns[id].numbers.last())
        {
            domain.low = domain.low.max(last + step);
        }
        if domain.is_empty() {
            return Err(Cause::Shape("`sorted` needs room after each element").at(field.span));
        }
        if self.rejections.count == 0 {
            let headroom =
                (self.cap_to_scale(id, domain).high - domain.low - remaining * step).max(0);
            domain.high = domain.clamp(domain.low + (2 * headroom / (remaining + 1)).min(headroom));
        }
        Ok(domain)
    }

    pub(super) fn choose_number(&mut self, id: FieldId, domain: Interval) -> Generated<i128> {
        if self.model.fields[id].watches.is_empty() {
            return Ok(self.pick_in_scale(id, domain));
        }
        let fair = self.find_fair_share(id, domain);
        let value = self.pick_in_scale(id, fair);
        if self.model.fields[id].hint.is_some() {
            let value = self.reuse_prime(id, fair).unwrap_or(value);
            if let Some(value) = apply_hint(&self.state, id, domain, value) {
                return Ok(value);
            }
        }
        if self.is_allowed(id, value) {
            return Ok(value);
        }
        // Along a long list the hull seldom changes, and bisecting it for each value is slow.
        if self.state.position(self.model.fields[id].group) > 1000 {
            let value = self.pick_in_scale(id, domain.toward(self.fields[id].allowed).toward(fair));
            if self.is_allowed(id, value) {
                return Ok(value);
            }
        }
        let open = self
            .find_allowed_hull(id, domain, Outlook::Open)
            .ok_or_else(|| self.explain_rejection(id, domain))?;
        self.fields[id].allowed = open;
        let value = self.pick_in_scale(id, open.toward(fair));
        let analysis = FeasibilityAnalysis::new(&self.state, id);
        let nearest = open.nearest(value, &|trial| analysis.allows(trial));
        nearest.ok_or_else(|| self.explain_rejection(id, Interval::point(value)))
    }

    /// Finding a prime takes microseconds, so a long column mostly repeats its earlier ones.
    fn reuse_prime(&mut self, id: FieldId, range: Interval) -> Option<i128> {
        let (field, column) = (&self.model.fields[id], &self.state.data.columns[id]);
        let can_reuse = matches!(field.hint, Some(Hint::Prime))
            && !self.model.groups[field.group].shape.distinct;
        let should_reuse =
            can_reuse && column.len() > 10_000 && self.rejections.count == 0 && !self.rng.one_in(8);
        should_reuse
            .then(|| column.numbers.get(self.rng.below(column.len())))
            .filter(|&it| range.contains(it))
    }

    /// From the least to the greatest value of `domain` that the rules allow.
    fn find_allowed_hull(
        &self,
        id: FieldId,
        domain: Interval,
        outlook: Outlook,
    ) -> Option<Interval> {
        let analysis = FeasibilityAnalysis::new(&self.state, id).with_outlook(outlook);
        domain.hull(&|trial| analysis.allows(trial))
    }

    /// The values whose mean is the remaining sum divided by the remaining iterations.
    fn find_fair_share(&mut self, id: FieldId, domain: Interval) -> Interval {
        let field = &self.model.fields[id];
        let remaining = self.count_remaining_iterations(id);
        if !field.shares_a_sum || !self.strategy.shares_evenly || remaining == 0 {
            return domain;
        }
        // Bisecting in every iteration would be slow, and the share changes little.
        if self.state.position(field.group) == 1 || remaining < 16 || remaining.is_power_of_two() {
            let analysis =
                FeasibilityAnalysis::new(&self.state, id).with_outlook(Outlook::Identical);
            let usual = self.cap_to_scale(id, domain);
            let is_loose =
                [usual.low, usual.high].iter().all(|&it| analysis.allows(Interval::point(it)));
            let mean = (!is_loose)
                .then(|| self.find_allowed_hull(id, domain, Outlook::Identical))
                .flatten();
            self.fields[id].share = mean.map_or(Interval::ANY, |mean| {
                let is_exact = self.profile.worst_case.is_some()
                    && (field.role != Role::Value
                        || self.fields[id].style.distribution == ValueDistribution::Top);
                let spread = Interval::new(
                    mean.low - (domain.high - mean.low) - 1,
                    mean.high + (mean.high - domain.low) + 1,
                );
                if is_exact { mean } else { spread }
            });
        }
        domain.toward(self.fields[id].share)
    }

    fn pick_in_scale(&mut self, id: FieldId, domain: Interval) -> i128 {
        let range = self.cap_to_scale(id, domain);
        let field = &self.model.fields[id];
        match (field.role, self.profile.worst_case) {
            _ if range.width() == 0 => range.low,
            (Role::Value, _) => {
                number::sample_number(&self.state, id, range, &self.get_style(id), self.rng)
            }
            (_, Some(worst)) if self.rejections.count < 2 => {
                let size = self.get_worst_case_size(id, range, worst.sizes);
                let slack = if self.profile.has_size_slack { size.max(0) / 8 } else { 0 };
                range.clamp(size - self.rng.within(Interval::new(0, slack)))
            }
            (Role::Tests, _) => range.clamp(self.pick_test_count()),
            _ if self.strategy.theme == Theme::Extreme && self.rejections.count == 0 => {
                self.rng.pick(&[range.low, range.high])
            }
            _ if self.strategy.maximizes_sizes && self.rejections.count == 0 => range.high,
            _ => match self.rng.below(16) {
                0..5 => range.high,
                5 => range.low,
                6 => range.clamp(range.high - 1),
                // Off-by-one errors show where a size equals another, or a power of two.
                7 | 8 => {
                    let distribution =
                        self.rng.pick(&[ValueDistribution::Derived, ValueDistribution::Boundaries]);
                    let style = Style { distribution, ..Style::UNIFORM };
                    number::sample_number(&self.state, id, range, &style, self.rng)
                }
                _ => self.rng.within(range),
            },
        }
    }

    fn pick_test_count(&mut self) -> i128 {
        let has_sizes = self.model.fields.iter().any(|field| field.role == Role::Size);
        if !has_sizes && self.profile.scale.magnitude <= MAX_SWEEP_MAGNITUDE && self.rng.one_in(6) {
            for FieldState { style, .. } in &mut self.fields {
                let distribution =
                    self.rng.pick(&[ValueDistribution::Uniform, ValueDistribution::Consecutive]);
                *style =
                    Style { distribution, parameter_seed: style.parameter_seed, ..Style::UNIFORM };
            }
            // A small magnitude has few values to cover.
            return SWEEP_TESTS.min(i128::from(self.profile.scale.magnitude).pow(2));
        }
        let can_pack = self.profile.scale.length <= MAX_PACKED_LENGTH;
        let counts = match self.rng.below(10) {
            0..3 => Interval::point(1),
            3 | 4 => Interval::point(2),
            5 => Interval::new(3, 5),
            _ if can_pack => Interval::new(6, 40),
            _ => Interval::new(1, 3),
        };
        self.rng.within(counts)
    }

    fn get_worst_case_size(&self, id: FieldId, range: Interval, sizes: Sizes) -> i128 {
        let find_hull = |outlook| self.find_allowed_hull(id, range, outlook);
        match (self.model.fields[id].role, sizes) {
            (Role::Tests, Sizes::MostTests) => range.high,
            (Role::Tests, Sizes::SomeTests) => range.clamp(range.high.isqrt()),
            (Role::Tests, _) => find_hull(Outlook::Largest).map_or(range.low, |it| it.high),
            (_, Sizes::Tiny(size)) if size == id => range.clamp(3),
            (_, Sizes::Halved(length)) if length == id => {
                range.clamp(find_hull(Outlook::Open).unwrap_or(range).high / 2)
            }
            // With many tests, each has a small share that is not worth the bisection.
            _ if self.count_remaining_iterations(id) > 100 => range.high,
            (_, Sizes::Even) => find_hull(Outlook::Even).map_or(range.high, |it| it.high),
            (_, Sizes::LastLargest) => find_hull(Outlook::Largest).map_or(range.high, |headroom| {
                // Here the later size needs this one to be large, as edges need vertices.
                let is_lower_bound = headroom.high == range.high
                    && find_hull(Outlook::Open).is_some_and(|open| headroom.low > open.low);
                if is_lower_bound { headroom.low } else { headroom.high }
            }),
            _ => range.high,
        }
    }
}
