//! Extends the elements along an axis, and continues the pattern of their numbers.

use std::ops::Range;

use super::template::Template;
use crate::spec::edit::cut::Axis;
use crate::spec::edit::cut::list_linked_groups;
use crate::spec::edit::indices::get_index_base;
use crate::spec::generate::Rng;
use crate::spec::interval::Interval;
use crate::spec::model::Role;

/// How an axis gains positions.
#[derive(Clone, Debug)]
pub enum Extension {
    /// Copies of a span of positions follow that span.
    Repeat(Range<usize>, CopyValues),
    /// Each position becomes a block of positions.
    Stretch(BlockValues),
}

/// The numbers in the copies of a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopyValues {
    Equal,
    /// They continue the arithmetic progression that the span is part of.
    Progression,
    /// Each copy lies above all previous values.
    Shifted,
    /// Each copy lies slightly above the previous one, and below the next rank.
    Interleaved,
    Minimum,
    Maximum,
    /// Random, between the largest existing value and the upper bound.
    Larger,
}

/// The numbers in the block of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockValues {
    Equal,
    /// They lead linearly to the next position's value.
    Interpolated,
    /// They increase, and blocks keep the order of their positions' values.
    Ascending,
    Descending,
}

impl Extension {
    /// The old index of each of `new_length` elements, and the number of its copy.
    fn list_origins(&self, old_length: usize, new_length: usize) -> Vec<(usize, usize)> {
        match self {
            Self::Repeat(span, _) => {
                let added = new_length - old_length;
                let copies =
                    (0..added).map(|it| (span.start + it % span.len(), 1 + it / span.len()));
                let suffix = (span.end..old_length).map(|it| (it, added.div_ceil(span.len())));
                (0..span.end).map(|it| (it, 0)).chain(copies).chain(suffix).collect()
            }
            Self::Stretch(_) => (0..new_length)
                .map(|index| (index * old_length / new_length, index))
                .map(|(old, index)| (old, index - (old * new_length).div_ceil(old_length)))
                .collect(),
        }
    }

    fn extend_values(
        &self,
        old: &[i128],
        length: usize,
        bounds: Interval,
        rng: &mut Rng,
    ) -> Vec<i128> {
        let mut sorted = old.to_vec();
        sorted.sort_unstable();
        let (minimum, maximum) = (sorted[0], sorted[old.len() - 1]);
        let factor = length.div_ceil(old.len()) as i128;
        let scale_rank = |value: i128| sorted.partition_point(|&it| it < value) as i128 * factor;
        let origins = self.list_origins(old.len(), length).into_iter().enumerate();
        let values = origins.map(|(index, (origin, copy))| {
            let (value, copy) = (old[origin], copy as i128);
            match self {
                Self::Repeat(span, values) => match values {
                    CopyValues::Progression => value + copy * estimate_stride(old, span),
                    CopyValues::Interleaved => minimum + scale_rank(value) + copy,
                    _ if !(span.end..span.end + length - old.len()).contains(&index) => value,
                    CopyValues::Equal => value,
                    CopyValues::Shifted => value + copy * (maximum - minimum + 1),
                    CopyValues::Minimum => bounds.low,
                    CopyValues::Maximum => bounds.high,
                    CopyValues::Larger => {
                        rng.within(bounds.toward(Interval::new(maximum, bounds.high)))
                    }
                },
                Self::Stretch(BlockValues::Equal) => value,
                Self::Stretch(BlockValues::Interpolated) => {
                    let segment = origin.min(old.len().saturating_sub(2));
                    let slope = old.get(segment + 1).map_or(0, |next| next - old[segment]);
                    minimum + (value - minimum) * factor + slope * copy
                }
                Self::Stretch(BlockValues::Ascending) => minimum + scale_rank(value) + copy,
                Self::Stretch(BlockValues::Descending) => {
                    minimum + scale_rank(value) + factor - 1 - copy
                }
            }
        });
        fit_values(values.collect(), bounds)
    }
}

/// The difference between a value in `span` and the value one period later.
fn estimate_stride(values: &[i128], span: &Range<usize>) -> i128 {
    match (values.get(span.end), span.start.checked_sub(span.len())) {
        (Some(next), _) => next - values[span.start],
        (None, Some(previous)) => values[span.start] - values[previous],
        (None, None) => {
            let rise = values[values.len() - 1] - values[0];
            rise * span.len() as i128 / (values.len() as i128 - 1).max(1)
        }
    }
}

/// Translates `values` into `bounds`, and compresses them if their range is wider.
fn fit_values(mut values: Vec<i128>, bounds: Interval) -> Vec<i128> {
    let minimum = values.iter().copied().min().unwrap_or(0);
    let width = values.iter().max().map_or(0, |maximum| maximum - minimum);
    let start = minimum.min(bounds.high - width).max(bounds.low);
    let ratio = bounds.width() as f64 / width as f64;
    for value in &mut values {
        let offset = *value - minimum;
        *value =
            start + if width > bounds.width() { (offset as f64 * ratio) as i128 } else { offset };
    }
    values
}

/// Extends `axis` to `length`. The size that an index points into must be extended before it.
pub fn extend_axis(
    template: &mut Template,
    axis: Axis,
    length: usize,
    extension: &Extension,
    rng: &mut Rng,
) {
    if axis.length == 0 || length <= axis.length {
        return;
    }
    let (model, old) = (template.model, template.data.clone());
    let origins = extension.list_origins(axis.length, length).into_iter().map(|it| it.0);
    template.remap_axis(axis, &origins.collect::<Vec<_>>(), &[]);
    for (group, link) in list_linked_groups(model, axis.field) {
        let parent = model.groups[group].parent;
        let [old_runs, runs] =
            [&old, &template.data].map(|data| data.under(model, axis.field, axis.index, parent));
        // In a square matrix, the new rows are copies of extended old rows.
        if old_runs != runs {
            continue;
        }
        let fields = template.list_value_fields().into_iter();
        for id in fields.filter(|&id| model.encloses(group, model.fields[id].group)) {
            let field = &model.fields[id];
            let mut bounds = field.hull;
            if let Some(target) = field.target.filter(|&it| model.fields[it].role == Role::Size)
                && model.fields[target].pattern().is_none()
                && let Some(size) = template.data.columns[target].numbers.last()
            {
                bounds.high = bounds.clamp(size - 1 + get_index_base(model, id, target));
            }
            for run in runs.clone() {
                let rows = old.runs[group].iterations(run);
                let source = old.descend(model, group, rows.clone(), field.group);
                let data = &mut template.data;
                let target =
                    data.descend(model, group, data.runs[group].iterations(run), field.group);
                let mut extension = extension.clone();
                if let Extension::Repeat(span, _) = &mut extension {
                    let [start, end] = [span.start, span.end].map(|position| {
                        let offset = link.slope * position as i128 + link.offset.min(0);
                        rows.start + offset.clamp(0, rows.len() as i128) as usize
                    });
                    let values = old.descend(model, group, start..end, field.group);
                    *span = values.start - source.start..values.end - source.start;
                    if values.is_empty() {
                        continue;
                    }
                }
                if !source.is_empty() && target.len() > source.len() {
                    let values: Vec<_> = old.columns[id].numbers.range(source).collect();
                    let values = extension.extend_values(&values, target.len(), bounds, rng);
                    data.columns[id].numbers.overwrite(target.start, values);
                }
            }
        }
    }
}

/// The axes that occur a fixed number of times in a test, in the last test of the input.
pub fn list_outer_axes(template: &Template) -> Vec<Axis> {
    let (model, data) = (template.model, &template.data);
    let is_outer = |axis: &Axis| {
        let field = &model.fields[axis.field];
        field.role != Role::Tests
            && model.around(field.group).all(|group| match model.is_tests(group) {
                true => {
                    data.ascend(model, field.group, axis.index, group) + 1
                        == data.runs[group].total()
                }
                false => model.groups[group].hull.high <= 4,
            })
    };
    let axes = template.list_axes();
    let outer: Vec<_> = axes.iter().copied().filter(is_outer).collect();
    if outer.is_empty() { axes.into_iter().take(1).collect() } else { outer }
}
