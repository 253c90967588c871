//! Changes the length of an axis, and finds the lengths that a spec allows.

use super::graph::{Graph, GraphPatch};
use super::template::{BLANK, Template};
use crate::spec::arithmetic::{Operator, multiply};
use crate::spec::edit::buffer::EditBuffer;
use crate::spec::edit::cut::{Axis, Cut, Repair};
use crate::spec::expr::Expr;
use crate::spec::generate::Rng;
use crate::spec::limits;
use crate::spec::model::{FieldId, Model, Role};
use crate::spec::state::State;

/// The maximum length that a dictionary entry or a comparison operand can set.
pub const MAX_CONSTANT_LENGTH: i128 = 5000;

pub fn apply_cut(template: &mut Template, cut: &Cut) -> Option<()> {
    let mut buffer = EditBuffer::new(template.model, template.data.clone());
    buffer.cut(cut);
    template.data = buffer.repair()?;
    Some(())
}

/// Truncates `axis` to `length`, or appends random elements. A graph receives leaves.
pub fn resize_axis(
    template: &mut Template,
    axis: Axis,
    length: usize,
    rng: &mut Rng,
) -> Option<()> {
    if length < axis.length {
        return apply_cut(template, &Cut::keeping(axis, 0..length, Repair::Relabel));
    }
    let copies_elements = axis.length > 0 && rng.one_in(2);
    let origins: Vec<_> = (axis.length..length)
        .map(|_| if copies_elements { rng.below(axis.length) } else { BLANK })
        .collect();
    match Graph::read(template, axis) {
        Some(graph) => {
            let leaves = axis.length.max(1)..length;
            let edges = leaves.map(|leaf| (BLANK, [rng.below(leaf), leaf])).collect();
            graph.apply_patch(template, &GraphPatch { vertices: origins, edges });
        }
        None => template.insert_positions(axis, axis.length, &origins),
    }
    Some(())
}

/// The largest length of an axis in `field` that corresponds to at most `max_length` elements.
pub fn get_max_length(model: &Model, field: FieldId, max_length: u64) -> usize {
    let field = &model.fields[field];
    let max_length = max_length.clamp(1, limits::GENERATED_VALUES as u64);
    let limit = if field.role == Role::Exponent { max_length.ilog2().into() } else { max_length };
    field.hull.high.clamp(0, limit.into()) as usize
}

/// Moves every axis the same fraction of the way to its target length, as far as the spec allows.
pub fn limit_lengths(template: &Template, targets: &[(Axis, usize)]) -> Vec<(Axis, usize)> {
    const STEP_COUNT: usize = 1 << 24;
    let interpolate = |step: usize| {
        targets.iter().map(move |&(axis, target)| {
            (axis, axis.length + target.saturating_sub(axis.length) * step / STEP_COUNT)
        })
    };
    let mut state = State::new(template.model);
    state.data = template.data.clone();
    let constraints = list_size_constraints(template.model);
    let (mut feasible, mut infeasible, mut step) = (0, STEP_COUNT + 1, STEP_COUNT);
    while infeasible - feasible > 1 {
        let lengths: Vec<_> = interpolate(step).collect();
        let is_feasible = check_lengths(&mut state, &constraints, &lengths);
        *(if is_feasible { &mut feasible } else { &mut infeasible }) = step;
        step = feasible.midpoint(infeasible);
    }
    interpolate(feasible).collect()
}

/// The inequalities that read only numeric sizes. Assembly enforces all other rules.
fn list_size_constraints(model: &Model) -> Vec<&Expr> {
    let is_size =
        |id: FieldId| model.fields[id].role != Role::Value && model.fields[id].pattern().is_none();
    let is_inequality = |test: &Expr| {
        matches!(test, Expr::Binary(operator, ..)
            if operator.is_comparison() && !matches!(operator, Operator::Equal | Operator::Unequal))
    };
    let tests = model.rules.iter().map(|rule| &rule.test);
    tests.filter(|test| is_inequality(test) && test.fields().all(is_size)).collect()
}

fn check_lengths(state: &mut State, constraints: &[&Expr], lengths: &[(Axis, usize)]) -> bool {
    let model = state.model;
    let numbers = lengths.iter().filter(|(axis, _)| model.fields[axis.field].pattern().is_none());
    for &(axis, length) in numbers.clone() {
        state.data.columns[axis.field].numbers.set(axis.index, length as i128);
        state.invalidate_caches(model.fields[axis.field].group, 0);
    }
    let is_in_bounds = |&(axis, length): &(Axis, usize)| {
        // `State::bounds` only applies to the last value of a field.
        axis.index + 1 < state.data.columns[axis.field].len()
            || state.bounds(axis.field).is_ok_and(|bounds| length as i128 <= bounds.high)
    };
    let is_within_limit = |id: FieldId| {
        let field = &model.fields[id];
        let counts = model.around(field.group).filter(|&group| !model.is_tests(group));
        let counts =
            counts.filter_map(|group| state.value(model.groups[group].count.as_ref()?).ok());
        let text_length = field.pattern().and_then(|_| state.value(&field.low).ok());
        counts.fold(text_length.unwrap_or(1), multiply) <= limits::GENERATED_VALUES
    };
    lengths.iter().all(is_in_bounds)
        && constraints.iter().all(|test| state.holds(test))
        && (0..model.fields.len()).all(is_within_limit)
}
