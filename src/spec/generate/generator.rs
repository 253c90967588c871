//! The state of one attempt at an input, and the queries that every kind of field needs.

use super::profile::GenerationProfile;
use super::rng::Rng;
use super::style::Style;
use super::theme::Theme;
use crate::spec::arithmetic::{add, multiply, unit};
use crate::spec::error::Span;
use crate::spec::expr::Expr;
use crate::spec::feasibility::FeasibilityAnalysis;
use crate::spec::generation_error::{Cause, GenerationError};
use crate::spec::interval::Interval;
use crate::spec::model::{FieldId, GroupId, Model, Role};
use crate::spec::pattern::Matcher;
use crate::spec::state::State;

pub type Generated<T = ()> = Result<T, GenerationError>;

/// The work of all attempts at one input. A unit takes about 25 ns.
pub const WORK_LIMIT: usize = 48_000_000;

pub struct Generator<'a> {
    pub model: &'a Model,
    pub profile: &'a GenerationProfile,
    pub rng: &'a mut Rng,
    pub history: &'a mut History,
    pub state: State<'a>,
    pub fields: Vec<FieldState>,
    pub strategy: Strategy,
    pub rejections: Rejections,
}

/// What the attempts at one input have found so far.
pub struct History {
    /// The work of the attempts that have ended.
    pub work: usize,
    /// For each size field, a limit from a run that was too slow or ran out of values.
    size_limits: Vec<i128>,
    /// A lower bound on the length of the largest worst case that an attempt set out to generate.
    pub planned_length: u64,
    /// The first error that can have made the input smaller than planned.
    pub obstruction: Option<GenerationError>,
}

pub struct FieldState {
    pub style: Style,
    /// The values that leave later iterations their share of a sum.
    pub share: Interval,
    /// The hull of the values that the field's rules last allowed.
    pub allowed: Interval,
    /// The value that a shape has planned for the current iteration.
    pub planned: Option<i128>,
    pub matcher: Matcher,
}

/// The random decisions that apply to all fields.
pub struct Strategy {
    pub theme: Theme,
    /// Whether every size is as large as the scale allows.
    pub maximizes_sizes: bool,
    /// Whether values share a sum evenly. Otherwise the first may take all of it.
    pub shares_evenly: bool,
}

#[derive(Default)]
pub struct Rejections {
    /// How often the current iteration has been rejected.
    pub count: usize,
    /// The work that went into rejected iterations.
    pub work: usize,
}

impl History {
    pub fn new(model: &Model) -> Self {
        let size_limits = vec![i128::MAX; model.fields.len()];
        Self { work: 0, size_limits, planned_length: 0, obstruction: None }
    }
}

impl<'a> Generator<'a> {
    pub fn new(
        model: &'a Model,
        profile: &'a GenerationProfile,
        rng: &'a mut Rng,
        history: &'a mut History,
    ) -> Self {
        let strategy = Strategy {
            theme: Theme::Varied,
            maximizes_sizes: profile.styles.is_some() || rng.one_in(5),
            shares_evenly: profile.styles.is_some() || !rng.one_in(4),
        };
        let fields = model.fields.iter().map(|_| FieldState {
            style: Style::UNIFORM,
            share: Interval::ANY,
            allowed: Interval::ANY,
            planned: None,
            matcher: Matcher::default(),
        });
        let (state, fields, rejections) =
            (State::new(model), fields.collect(), Rejections::default());
        Self { model, profile, rng, history, state, fields, strategy, rejections }
    }

    /// Fields often share a style, so that two arrays or two coordinates have values in common.
    pub fn assign_styles(&mut self) {
        if let Some(styles) = &self.profile.styles {
            self.fields.iter_mut().zip(styles).for_each(|(field, &style)| field.style = style);
        } else {
            let common = Style::sample(self.rng);
            let shared_thirds = self.rng.below(4);
            self.strategy.theme = Theme::sample(self.model, self.rng);
            for field in &mut self.fields {
                let style = if self.rng.below(3) < shared_thirds {
                    common
                } else {
                    Style::sample(self.rng)
                };
                field.style = self.strategy.theme.apply(style, self.rng);
            }
        }
        if let Some(distribution) = self.profile.positional_distribution {
            let fields = self.fields.iter_mut().zip(&self.model.fields);
            for (field, _) in fields.filter(|(_, declared)| declared.is_positional) {
                field.style = Style { distribution, outlier_odds: 0, ..field.style };
            }
        }
    }

    /// The style of field `id`, or the uniform one once the iteration has been rejected twice.
    pub fn get_style(&self, id: FieldId) -> Style {
        if self.rejections.count > 1 { Style::UNIFORM } else { self.fields[id].style }
    }

    pub fn get_domain(&self, id: FieldId) -> Generated<Interval> {
        let span = self.model.fields[id].span;
        let domain = self.state.bounds(id).map_err(|fault| Cause::Fault(fault).at(span))?;
        if domain.is_empty() { Err(Cause::EmptyRange.at(span)) } else { Ok(domain) }
    }

    /// The part of `domain` that the scale allows. It doubles with every third rejection.
    pub fn cap_to_scale(&self, id: FieldId, domain: Interval) -> Interval {
        let (field, scale) = (&self.model.fields[id], self.profile.scale);
        let widen = |cap: u64| multiply(cap.into(), 1 << (self.rejections.count / 3).min(64));
        let length = widen(scale.length).min(self.history.size_limits[id]);
        let cap = match field.role {
            Role::Size => length,
            Role::Exponent => i128::from(length.max(1).ilog2()) + 1,
            Role::Tests => self.history.size_limits[id],
            Role::Value if field.target.is_some() || field.pattern().is_some() => return domain,
            Role::Value => {
                // A range like 1900..2100 is measured from its end that is nearest to 0.
                let magnitude = multiply(widen(scale.magnitude), unit(field.places()));
                let nearest = field.hull.abs().low;
                if nearest > magnitude { add(nearest, magnitude) } else { magnitude }
            }
        };
        domain.toward(Interval::new(-cap, cap))
    }

    pub fn is_allowed(&self, id: FieldId, value: i128) -> bool {
        FeasibilityAnalysis::new(&self.state, id).allows(Interval::point(value))
    }

    /// The error of the rule that excludes the values `trial` for field `id`.
    pub fn explain_rejection(&self, id: FieldId, trial: Interval) -> GenerationError {
        let field = &self.model.fields[id];
        let rule = FeasibilityAnalysis::new(&self.state, id).find_violated_rule(trial);
        let rule = rule.or_else(|| field.watches.first().map(|watch| watch.rule));
        rule.map_or(Cause::EmptyRange.at(field.span), |rule| self.model.rules[rule].error)
    }

    /// The remaining iterations of the nearest group around field `id` that has any.
    pub fn count_remaining_iterations(&self, id: FieldId) -> usize {
        let groups = self.model.around(self.model.fields[id].group);
        groups
            .map(|group| self.state.count_iterations_left(group))
            .find(|&count| count > 0)
            .unwrap_or(0)
    }

    pub fn check_work_limit(&self, span: Span) -> Generated {
        let is_exceeded = self.history.work + self.state.work() > WORK_LIMIT;
        if is_exceeded { Err(Cause::TooSlow.at(span)) } else { Ok(()) }
    }

    /// Limits later runs of group `id` to `count` iterations. Returns whether that lowers its limit.
    pub fn limit_iterations(&mut self, id: GroupId, count: usize) -> bool {
        self.model.groups[id].link.is_some_and(|link| {
            let size = ((count as i128 - link.offset) / link.slope).max(0);
            let limit = &mut self.history.size_limits[link.field];
            let is_lower = size < *limit;
            *limit = size.min(*limit);
            is_lower
        })
    }

    /// Records that each iteration of `group` is to hold `length` numbers or letters, which `count` sets.
    pub fn record_planned_length(&mut self, group: GroupId, count: &Expr, length: usize) {
        let (model, state) = (self.model, &self.state);
        let is_uniform =
            |&it: &GroupId| model.groups[it].count.is_some() && !model.varies_in(count, it);
        if self.profile.worst_case.is_some()
            && model.around(group).all(|it| state.position(it) == 1)
        {
            let repeats = model.around(group).take_while(is_uniform);
            let counts = repeats.map(|it| state.count_iterations_left(it) as u64 + 1);
            let total = counts.fold(length as u64, u64::saturating_mul);
            self.history.planned_length = self.history.planned_length.max(total);
        }
    }
}
