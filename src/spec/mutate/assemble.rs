//! Builds valid values from a template: [`Data`] that may violate any bound, count or shape.
//!
//! Each value moves to the nearest one that its bounds and the rules allow. A run that is too short
//! repeats cyclically, a value that the template lacks is random, and an iteration that violates a
//! rule or a shape is retried with increasing noise.

use super::order::{restore_paths, separate_values, sort_run};
use super::text::{adjust_letter_count, fit_pattern};
use crate::spec::Scale;
use crate::spec::arithmetic::{add, multiply, unit};
use crate::spec::conform::{conform_text, find_nearest_allowed};
use crate::spec::data::{Data, Value};
use crate::spec::feasibility::FeasibilityAnalysis;
use crate::spec::generate::Rng;
use crate::spec::interval::Interval;
use crate::spec::limits;
use crate::spec::model::{FieldId, GroupId, Item, Model, ROOT, Role, Step};
use crate::spec::pattern::{Matcher, Pattern};
use crate::spec::shape::ShapeCheck;
use crate::spec::state::State;

/// A template number that stands for a random value.
pub const UNSET: i128 = i128::MIN;

/// An iteration that cost more work than this is not retried.
const MAX_RETRIED_WORK: usize = 1000;

pub struct Assembler<'a> {
    model: &'a Model,
    template: &'a Data,
    /// The size, and the maximum magnitude, of values that the template lacks.
    defaults: Scale,
    rng: &'a mut Rng,
    state: State<'a>,
    matchers: Vec<Matcher>,
    /// Values that a shape has planned for the current iteration.
    planned: Vec<Option<i128>>,
    /// 0 on the first attempt at an iteration. Then numbers move by up to `2^(noise / 2)`.
    noise: usize,
    /// The remaining retries. `None` disables them.
    pub retry_budget: Option<usize>,
    /// If set, receives the feasible range of each number, by field.
    pub ranges: Option<&'a mut Vec<Vec<Interval>>>,
}

impl<'a> Assembler<'a> {
    pub fn new(model: &'a Model, template: &'a Data, defaults: Scale, rng: &'a mut Rng) -> Self {
        Self {
            model,
            template,
            defaults,
            rng,
            state: State::new(model),
            matchers: model.fields.iter().map(|_| Matcher::default()).collect(),
            planned: vec![None; model.fields.len()],
            noise: 0,
            retry_budget: Some(40),
            ranges: None,
        }
    }

    /// The result is valid in most cases. Only the reader can confirm that.
    pub fn assemble(mut self) -> Option<Data> {
        self.fill_iteration(ROOT, Some(0))?;
        Some(self.state.data)
    }

    /// `source` is the template's iteration. Without one, each field cycles through its column.
    fn fill_iteration(&mut self, group: GroupId, source: Option<usize>) -> Option<()> {
        self.model.groups[group].body.iter().try_for_each(|step| match step {
            Step::Line(items) => items.iter().try_for_each(|item| match *item {
                Item::Literal(_) => Some(()),
                Item::Field(field) => self.fill_field(field, source),
                Item::Array(array) => self.fill_run(array, source),
            }),
            &Step::Repeat(repeat) => {
                if let Some(count) = self.model.get_hidden_count(repeat) {
                    self.fill_field(count, source)?;
                }
                self.fill_run(repeat, source)
            }
            Step::Choice(alternatives) => {
                let (chosen, source) = self.choose_alternative(alternatives, source);
                self.state.choose(alternatives, chosen);
                self.fill_iteration(chosen, source)
            }
            &Step::Require(rule) => self.state.holds(&self.model.rules[rule].test).then_some(()),
        })
    }

    /// A template without runs selects an alternative until its columns are exhausted.
    fn choose_alternative(
        &mut self,
        alternatives: &[GroupId],
        source: Option<usize>,
    ) -> (GroupId, Option<usize>) {
        let (template, data) = (self.template, &self.state.data);
        let is_pending = |field: FieldId| data.columns[field].len() < template.columns[field].len();
        let selected = alternatives.iter().find_map(|&id| match source {
            Some(run) => template.runs[id].iterations(run).next().map(|row| (id, Some(row))),
            None => self.model.groups[id].fields.clone().any(is_pending).then_some((id, None)),
        });
        selected.filter(|&(id, _)| self.noise < 4 && self.state.can_supply(id)).unwrap_or_else(
            || {
                let first = self.rng.below(alternatives.len());
                let mut candidates = alternatives[first..].iter().chain(alternatives).copied();
                (candidates.find(|&id| self.state.can_supply(id)).unwrap_or(alternatives[0]), None)
            },
        )
    }

    fn fill_run(&mut self, id: GroupId, run: Option<usize>) -> Option<()> {
        let count = self.state.iterations(id).ok()?;
        if self.state.data.runs[id].total() + count > limits::GENERATED_VALUES as usize {
            return None;
        }
        let rows = run.map_or(0..0, |run| self.template.runs[id].iterations(run));
        let get_source = |offset: usize| Some(rows.start + offset.checked_rem(rows.len())?);
        self.state.open(id, count);
        let distinct = self.plan_distinct(id, (0..count).map(get_source));
        let mut shape = ShapeCheck::new(&self.state, id, count).ok()?;
        let (outer_noise, mut last_noise) = (self.noise, 0_usize);
        for offset in 0..count {
            self.retry_budget = self.retry_budget.map(|budget| budget + 16);
            if let Some((field, values)) = &distinct {
                self.planned[*field] = Some(values[offset]);
            }
            loop {
                let (work, budget) = (self.state.work(), self.retry_budget);
                let iteration = self.state.advance(id);
                self.plan_edge(id, offset);
                if self.fill_iteration(id, get_source(offset)).is_some()
                    && shape.check_iteration(&self.state.data, iteration).is_ok()
                {
                    break;
                }
                // The budget that nested iterations added is discarded with them.
                let is_cheap = self.state.work() < work + MAX_RETRIED_WORK;
                let budget = budget.min(self.retry_budget).filter(|_| is_cheap)?;
                self.retry_budget = Some(budget.checked_sub(1)?);
                self.state.rewind(id, iteration);
                self.planned[self.model.groups[id].fields.clone()].fill(None);
                // Adjacent iterations need similar noise, so the level resumes near the last one.
                self.noise = (self.noise + 1).max(last_noise.saturating_sub(1)).min(128);
                last_noise = self.noise;
            }
            self.noise = outer_noise;
        }
        shape.finish().ok()?;
        if self.model.groups[id].shape.sorted {
            sort_run(&mut self.state, id);
        }
        restore_paths(&mut self.state, id)
    }

    /// The field of a `distinct` run of numbers, and its values.
    fn plan_distinct(
        &mut self,
        id: GroupId,
        sources: impl Iterator<Item = Option<usize>>,
    ) -> Option<(FieldId, Vec<i128>)> {
        let (model, group) = (self.model, &self.model.groups[id]);
        let field = group.get_only_number(model).filter(|_| group.shape.distinct)?;
        let declared = &model.fields[field];
        let bounds = [&declared.low, &declared.high];
        if declared.is_positional && bounds.iter().any(|bound| model.varies_in(bound, id)) {
            return None;
        }
        let domain = self.state.bounds(field).ok().filter(|domain| !domain.is_empty())?;
        let indices = sources.zip(self.state.data.columns[field].len()..);
        let mut values: Vec<_> = indices
            .map(|(source, index)| self.propose_number(field, source.unwrap_or(index), domain))
            .collect();
        separate_values(&mut values, domain);
        Some((field, values))
    }

    /// A graph that the template lacks starts with a random spanning tree.
    fn plan_edge(&mut self, id: GroupId, offset: usize) -> Option<()> {
        let group = &self.model.groups[id];
        let graph =
            group.graph.as_ref().filter(|it| self.template.columns[it.ends[0]].len() == 0)?;
        let vertices = self.state.vertices(graph).ok().filter(|range| !range.is_empty())?;
        let next = vertices.low + offset as i128 + 1;
        let mut ends = match vertices.contains(next) && self.noise == 0 {
            true => [self.rng.within(Interval::new(vertices.low, next - 1)), next],
            false => [(); 2].map(|()| self.rng.within(vertices)),
        };
        if group.shape.acyclic || !group.shape.directed {
            ends.sort_unstable();
        }
        graph.ends.iter().zip(ends).for_each(|(&field, end)| self.planned[field] = Some(end));
        Some(())
    }

    fn fill_field(&mut self, id: FieldId, source: Option<usize>) -> Option<()> {
        let field = &self.model.fields[id];
        let domain = self.state.bounds(id).ok().filter(|domain| !domain.is_empty())?;
        let index = source.unwrap_or(self.state.data.columns[id].len());
        if field.pool.is_some() {
            return self.fill_selector(id, index, domain);
        }
        if let Some(pattern) = field.pattern() {
            return self.fill_text(id, pattern, index, domain);
        }
        let mut value =
            self.planned[id].take().unwrap_or_else(|| self.propose_number(id, index, domain));
        if self.noise > 0 && field.role == Role::Value && !self.rng.one_in(3) {
            let radius = 1 << (self.noise / 2);
            value = self.rng.within(domain.toward(Interval::new(value - radius, value + radius)));
        }
        let value = find_nearest_allowed(&self.state, id, domain, value)?;
        if let Some(ranges) = &mut self.ranges {
            let analysis = FeasibilityAnalysis::new(&self.state, id);
            ranges[id].push(domain.hull(&|trial| analysis.allows(trial)).unwrap_or(domain));
        }
        let omitted_zeros = self.template.columns[id].omitted_zeros.get(index);
        self.state.data.columns[id].push_number(value, omitted_zeros);
        Some(())
    }

    fn propose_number(&mut self, id: FieldId, index: usize, domain: Interval) -> i128 {
        let column = &self.template.columns[id];
        let value = index.checked_rem(column.len()).map(|index| column.numbers.get(index));
        let value = value.filter(|&value| value != UNSET);
        domain.clamp(value.unwrap_or_else(|| self.generate_default(id, domain)))
    }

    /// A number, or a text's length, for a value that the template lacks.
    fn generate_default(&mut self, id: FieldId, domain: Interval) -> i128 {
        let (field, length) = (&self.model.fields[id], i128::from(self.defaults.length));
        match field.role {
            Role::Tests => 1,
            Role::Exponent => length.max(1).ilog2().into(),
            Role::Size => {
                // Nested sizes multiply, so the enclosing iterations share one total.
                let counts = self.model.around(field.group).map(|group| {
                    (self.state.position(group) + self.state.count_iterations_left(group)) as i128
                });
                (16 * length / counts.fold(1, multiply).max(1)).max(1).min(length)
            }
            Role::Value if field.target.is_some() => self.rng.within(domain),
            Role::Value => {
                let radius = multiply(self.defaults.magnitude.into(), unit(field.places()));
                let center = domain.clamp(0);
                let window = Interval::new(add(center, -radius), add(center, radius));
                self.rng.within(domain.toward(window))
            }
        }
    }

    /// The template's value if the selector `id` can select it, and otherwise a random one.
    fn fill_selector(&mut self, id: FieldId, index: usize, domain: Interval) -> Option<()> {
        let value = match self.model.fields[id].pattern() {
            Some(_) => (index < self.template.columns[id].len())
                .then(|| self.template.get_value(self.model, id, index)),
            None => Some(Value::Number(self.propose_number(id, index, domain))),
        };
        let value = value.filter(|value| self.noise == 0 && self.state.can_select(id, value));
        let value = value.or_else(|| self.state.pick_selectable(id, |it| self.rng.below(it)))?;
        self.state.data.columns[id].push_value(value);
        Some(())
    }

    fn fill_text(
        &mut self,
        id: FieldId,
        pattern: &Pattern,
        index: usize,
        lengths: Interval,
    ) -> Option<()> {
        let column = &self.template.columns[id];
        let source = index.checked_rem(column.len()).map(|index| column.text(index));
        let length = match source {
            Some(text) => (text.len() + self.noise / 4) as i128,
            None => self.generate_default(id, lengths),
        };
        let length = find_nearest_allowed(&self.state, id, lengths, length)?;
        if self.state.data.columns[id].letters.len() as i128 + length > limits::GENERATED_LETTERS {
            return None;
        }
        let length = usize::try_from(length).ok()?;
        let mut text: Vec<_> =
            source.unwrap_or_default().iter().copied().cycle().take(length).collect();
        // No pattern matches NUL, so `fit_pattern` replaces it with a random letter.
        text.resize(length, 0);
        for _ in 0..self.noise.min(2 * length) {
            text[self.rng.below(length)] = 0;
        }
        let counts = pattern.counts(&self.state).ok()?;
        if !self.matchers[id].matches(pattern, counts.clone(), &text)? {
            text = fit_pattern(pattern, &counts, &text, self.rng);
        }
        for needle in &self.model.fields[id].needles {
            adjust_letter_count(&self.state, id, needle, &mut text, self.rng);
        }
        self.state.add_work(text.len() / 16);
        self.state.data.columns[id].push_owned_text(conform_text(&self.model.fields[id], text));
        Some(())
    }
}
