//! Traverses the model in input order, and retries each iteration that violates a rule or a shape.

use std::{iter, mem};

use super::generator::{Generated, Generator, WORK_LIMIT};
use super::number::sample_number;
use super::plan::Plan;
use super::style::ValueDistribution;
use crate::spec::arithmetic::multiply;
use crate::spec::data::{Data, OmittedZeros};
use crate::spec::generation_error::{Cause, GenerationError};
use crate::spec::model::{FieldId, GroupId, Item, ROOT, Step, Watch};
use crate::spec::shape::{ShapeCheck, ShapeViolation};
use crate::spec::{limits, write};

/// A run's work is projected to its end once the attempt has done this much.
const PROJECTION_THRESHOLD: usize = 1_000_000;
/// A run that is projected to take the attempt past this much work is retried with fewer iterations.
const PROJECTED_WORK_LIMIT: usize = WORK_LIMIT * 3 / 4;

/// In an input with at most this many tests, each has its own styles.
const MAX_STYLED_TESTS: usize = 100;

impl Generator<'_> {
    pub fn generate_data(mut self) -> Generated<Data> {
        self.assign_styles();
        let outcome = self.generate_steps(ROOT);
        self.history.work += self.state.work();
        // The reader accepts `2.5` and `3` for `0.00..9.99`, so some columns omit their trailing zeros.
        for (field, column) in self.model.fields.iter().zip(&mut self.state.data.columns) {
            if field.places() > 0 && self.profile.worst_case.is_none() && self.rng.one_in(4) {
                column.omitted_zeros = OmittedZeros::all(column.len());
            }
        }
        outcome.map(|()| self.state.data)
    }

    fn generate_steps(&mut self, group: GroupId) -> Generated {
        self.model.groups[group].body.iter().try_for_each(|step| match step {
            Step::Line(items) => items.iter().try_for_each(|item| match *item {
                Item::Literal(_) => Ok(()),
                Item::Field(field) => self.generate_field(field),
                Item::Array(array) => self.generate_run(array),
            }),
            &Step::Repeat(repeat) => {
                self.model.get_hidden_count(repeat).map_or(Ok(()), |it| self.generate_field(it))?;
                self.generate_run(repeat)
            }
            Step::Choice(alternatives) => {
                let chosen = self.choose_alternative(group, alternatives);
                self.state.choose(alternatives, chosen);
                self.generate_steps(chosen)
            }
            &Step::Require(rule) => {
                let rule = &self.model.rules[rule];
                if self.state.holds(&rule.test) { Ok(()) } else { Err(rule.error) }
            }
        })
    }

    fn generate_field(&mut self, id: FieldId) -> Generated {
        let field = &self.model.fields[id];
        match (field.pool, field.pattern()) {
            (Some(pool), _) => self.generate_selection(id, &self.model.pools[pool]),
            (None, Some(pattern)) => self.generate_text(id, pattern),
            (None, None) => self.generate_number(id),
        }
    }

    fn generate_run(&mut self, id: GroupId) -> Generated {
        let group = &self.model.groups[id];
        let count = self.state.iterations(id)?;
        self.check_work_limit(group.span)?;
        if self.state.data.runs[id].total() + count > limits::INPUT_VALUES {
            return Err(Cause::TooLarge.at(group.span));
        }
        group.count.iter().for_each(|expr| self.record_planned_length(group.parent, expr, count));
        self.state.open(id, count);
        let plan = self.plan_run(id, count)?;
        // Generating by column is faster, but only by iteration can a field derive from another.
        let is_by_column = match plan {
            Plan::None if self.model.is_tests(id) && count <= MAX_STYLED_TESTS => false,
            Plan::None => count > 64 || group.fields.len() == 1 && !group.shape.distinct,
            Plan::Distinct(..) => true,
            Plan::Edges(..) | Plan::Pairs(..) => !group.shape.distinct,
        };
        if group.is_independent && is_by_column && count > 0 {
            self.generate_columns(id, count, plan)?;
        } else {
            self.generate_iterations(id, count, plan)?;
        }
        self.arrange_run(id);
        Ok(())
    }

    fn generate_columns(&mut self, id: GroupId, count: usize, plan: Plan) -> Generated {
        let (fields, first) = (&self.model.groups[id].own_fields, self.state.data.runs[id].total());
        let can_have_duplicates =
            self.model.groups[id].shape.distinct && matches!(plan, Plan::None);
        self.write_plan(plan, count);
        for &field in fields {
            if self.state.data.columns[field].len() > first {
                continue;
            }
            let (range, style) =
                (self.cap_to_scale(field, self.get_domain(field)?), self.get_style(field));
            let (state, rng) = (&mut self.state, &mut *self.rng);
            if style.distribution == ValueDistribution::Uniform {
                state.data.columns[field].numbers.extend((0..count).map(|_| rng.within(range)));
            } else if style.is_constant() {
                let value = sample_number(state, field, range, &style, rng);
                state.data.columns[field].numbers.extend(iter::repeat_n(value, count));
            } else {
                state.data.columns[field].numbers.reserve(count);
                for index in 0..count {
                    state.data.runs[id].end_at(first + index + 1);
                    let value = sample_number(state, field, range, &style, rng);
                    state.data.columns[field].numbers.push(value);
                }
            }
        }
        self.state.data.runs[id].end_at(first + count);
        self.state.add_work(1 + count * fields.len() / 2);
        if can_have_duplicates { self.replace_duplicate_rows(id) } else { Ok(()) }
    }

    fn generate_iterations(&mut self, id: GroupId, count: usize, mut plan: Plan) -> Generated {
        let group = &self.model.groups[id];
        let to_error = |violation: ShapeViolation| match group.graph {
            None if !group.shape.convex => Cause::TOO_FEW_VALUES.at(group.span),
            _ => Cause::Shape(violation.expected).at(group.span),
        };
        let shape = ShapeCheck::new(&self.state, id, count);
        let mut shape = shape.map_err(|fault| Cause::Fault(fault).at(group.span))?;
        let (is_tests, outer_rejection_count) = (self.model.is_tests(id), self.rejections.count);
        let mut checkpoint_work = self.state.work();
        for index in 0..count {
            if index.is_power_of_two() {
                let work =
                    self.state.work() - mem::replace(&mut checkpoint_work, self.state.work());
                self.check_projected_work(id, count - index, work / index.div_ceil(2))?;
            }
            for rejection_count in 0.. {
                self.check_work_limit(group.span)?;
                if is_tests && (rejection_count > 0 || index > 0 && count <= MAX_STYLED_TESTS) {
                    self.assign_styles();
                }
                self.rejections.count = if is_tests {
                    rejection_count / 4
                } else {
                    rejection_count.max(outer_rejection_count)
                };
                let (start_work, rejected_work) = (self.state.work(), self.rejections.work);
                let iteration = self.state.advance(id);
                self.apply_plan(id, &mut plan, index, rejection_count);
                let outcome =
                    self.generate_steps(id).and_then(|()| self.check_sentinel(id, iteration));
                let outcome = outcome.and_then(|()| {
                    shape.check_iteration(&self.state.data, iteration).map_err(to_error)
                });
                let Err(error) = outcome else { break };
                self.history.obstruction.get_or_insert(error);
                self.state.rewind(id, iteration);
                self.fields[group.fields.clone()].iter_mut().for_each(|field| field.planned = None);
                self.rejections.work = rejected_work + (self.state.work() - start_work);
                self.check_retry(id, index, rejection_count, error)?;
            }
        }
        self.rejections.count = outer_rejection_count;
        shape.finish().map_err(to_error)
    }

    /// Returns `error` if iteration `index` of group `id` is not to be retried.
    fn check_retry(
        &mut self,
        id: GroupId,
        index: usize,
        rejection_count: usize,
        error: GenerationError,
    ) -> Generated {
        let group = &self.model.groups[id];
        // The last of n distinct iterations can take about n tries.
        let max_rejections =
            if group.shape.distinct || group.graph.is_some() { 100 + 20 * index } else { 30 };
        let useful_work = self.state.work() - self.rejections.work;
        if error.cause == Cause::TooSlow {
            return Err(error);
        } else if rejection_count <= max_rejections
            && self.rejections.work <= 10_000 + 50 * useful_work
        {
            return Ok(());
        }
        // A run that ran out of values is retried with slightly fewer iterations.
        let can_run_out =
            group.shape.distinct || group.shape.simple || error.cause == Cause::EMPTY_POOL;
        if can_run_out && index > 0 {
            if matches!(error.cause, Cause::Shape(_)) && self.is_exhausted(id, index) {
                self.history.planned_length = 0;
            }
            self.limit_iterations(id, index - index / 16);
        }
        Err(error)
    }

    /// Whether `count` different iterations can be all that group `id` allows. Otherwise a condition may
    /// only have hidden the rest from the generator.
    fn is_exhausted(&self, id: GroupId, count: usize) -> bool {
        let is_stated =
            |watch: &Watch| self.model.rules[watch.rule].error.cause == Cause::Condition;
        let fields = self.model.groups[id].fields.clone();
        let conditioned = fields.filter(|&it| self.model.fields[it].watches.iter().any(is_stated));
        let counts = conditioned.map(|it| self.get_domain(it).map_or(1, |it| it.width() + 1));
        counts.fold(1, multiply) <= 64 * count as i128
    }

    /// An iteration must not begin with the line that ends its repeat.
    fn check_sentinel(&self, id: GroupId, iteration: usize) -> Generated {
        let group = &self.model.groups[id];
        let Some(sentinel) = &group.sentinel else { return Ok(()) };
        let text = write::text(self.model, &self.state.data, id, iteration);
        let is_sentinel = text.strip_prefix(&sentinel[..]).is_some_and(|it| it.starts_with(b"\n"));
        if is_sentinel { Err(Cause::Sentinel.at(group.span)) } else { Ok(()) }
    }

    /// A condition like `x != a` reads a whole array in each iteration, which is quadratic at full size.
    fn check_projected_work(
        &mut self,
        id: GroupId,
        remaining_count: usize,
        iteration_work: usize,
    ) -> Generated {
        let work = self.state.work();
        let is_slow = work > PROJECTION_THRESHOLD
            && work + iteration_work * remaining_count > PROJECTED_WORK_LIMIT;
        if is_slow && self.limit_iterations(id, WORK_LIMIT / 2 / iteration_work.max(1)) {
            return Err(Cause::TooSlow.at(self.model.groups[id].span));
        }
        Ok(())
    }
}
