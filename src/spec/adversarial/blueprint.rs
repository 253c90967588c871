//! The columns that an attack sets, and the room that a spec has for them.

use crate::spec::Scale;
use crate::spec::arithmetic::multiply;
use crate::spec::data::{Column, Data};
use crate::spec::generate::Rng;
use crate::spec::interval::Interval;
use crate::spec::limits;
use crate::spec::model::{FieldId, Model, Role};
use crate::spec::mutate::assemble::Assembler;
use crate::spec::state::State;

/// A list with fewer values cannot make a quadratic algorithm slow.
const MIN_LIST_LENGTH: i128 = 1000;

pub struct Blueprint<'a> {
    pub model: &'a Model,
    pub max_length: usize,
    /// The value of each size that the attack does not set.
    pub default_length: usize,
    pub rng: Rng,
    /// Columns without runs. Each repeats cyclically, and an empty one is random.
    template: Data,
    /// A random input with the default sizes.
    baseline: Option<State<'a>>,
}

impl<'a> Blueprint<'a> {
    pub fn new(model: &'a Model, max_length: u64) -> Self {
        let max_length = max_length.min(limits::GENERATED_VALUES as u64) as usize;
        let mut template = Data::new(model);
        for id in model.list_number_fields() {
            let field = &model.fields[id];
            // A number like `h` in `y: 1..h` limits the room for a list, so it is at its maximum.
            let mut others = model.fields.iter().filter(|other| other.group != field.group);
            if field.role == Role::Value && others.any(|it| it.high.fields().any(|it| it == id)) {
                template.columns[id].numbers.push(field.hull.high);
            } else if field.role == Role::Tests && !has_sizes(model) {
                template.columns[id].numbers.push(max_length as i128);
            }
        }
        let (default_length, rng) = (max_length, Rng::new(0));
        Self { model, max_length, default_length, rng, template, baseline: None }
    }

    pub fn assemble(&mut self) -> Option<Data> {
        let defaults = Scale { length: self.default_length as u64, magnitude: u64::MAX };
        Assembler::new(self.model, &self.template, defaults, &mut self.rng).assemble()
    }

    fn get_baseline(&mut self) -> Option<&State<'a>> {
        if self.baseline.is_none() {
            let mut state = State::new(self.model);
            state.data = self.assemble()?;
            self.baseline = Some(state);
        }
        self.baseline.as_ref()
    }

    /// The number of values of `id` at the default sizes, and their range.
    pub fn measure_field(&mut self, id: FieldId) -> Option<(usize, Interval)> {
        let (model, state) = (self.model, self.get_baseline()?);
        let field = &model.fields[id];
        let evaluate = |bound, default| match model.varies_in(bound, field.group) {
            true => default,
            false => state.value(bound).map_or(default, |value| field.hull.clamp(value)),
        };
        let low = evaluate(&field.low, field.hull.low);
        let range = Interval::new(low, evaluate(&field.high, field.hull.high).max(low));
        Some((state.data.columns[id].len(), range))
    }

    /// The value of the size `id` at the default sizes.
    pub fn measure_size(&mut self, id: FieldId) -> Option<usize> {
        usize::try_from(self.get_baseline()?.data.columns[id].numbers.last()?).ok()
    }

    pub fn set_numbers(&mut self, id: FieldId, values: impl IntoIterator<Item = i128>) {
        self.template.columns[id] = Column::default();
        self.template.columns[id].numbers.extend(values);
    }

    /// Fills each of `fields` with `generate(ordinal, value_count, range)`.
    pub fn fill_fields<I: IntoIterator<Item = i128>>(
        &mut self,
        fields: &[FieldId],
        mut generate: impl FnMut(usize, usize, Interval) -> Option<I>,
    ) -> Option<()> {
        let mut filled_count = 0;
        for (ordinal, &id) in fields.iter().enumerate() {
            let (count, range) = self.measure_field(id)?;
            if let Some(values) = (count > 0).then(|| generate(ordinal, count, range)).flatten() {
                self.set_numbers(id, values);
                filled_count += 1;
            }
        }
        (filled_count > 0).then_some(())
    }

    /// Also sets the size that determines or bounds their length. `None` if they are too long.
    pub fn set_texts(&mut self, id: FieldId, texts: &[Vec<u8>]) -> Option<()> {
        let field = &self.model.fields[id];
        let length = texts.iter().map(Vec::len).max()?;
        if length > self.max_length || length as i128 > field.hull.high {
            return None;
        }
        self.template.columns[id] = Column::default();
        texts.iter().for_each(|text| self.template.columns[id].push_text(text));
        if let Some(link) = field.high.link() {
            let sizes = texts.iter().map(|text| (text.len() as i128 - link.offset) / link.slope);
            self.set_numbers(link.field, sizes);
        }
        Some(())
    }
}

fn has_sizes(model: &Model) -> bool {
    model.fields.iter().any(|field| matches!(field.role, Role::Size | Role::Exponent))
}

/// An upper bound on the number of values of `field` in an attack's input.
pub fn get_capacity(model: &Model, field: FieldId) -> i128 {
    let groups = model.around(model.fields[field].group).filter(|&id| {
        model.groups[id].count.is_some() && !(model.is_tests(id) && has_sizes(model))
    });
    groups.map(|id| model.groups[id].hull.high).fold(1, multiply).min(limits::GENERATED_VALUES)
}

/// The numeric fields that can form a long list, and whose values no shape or pool determines.
pub fn list_long_fields(model: &Model) -> Vec<FieldId> {
    let is_long = |&id: &FieldId| {
        let (field, group) = (&model.fields[id], &model.groups[model.fields[id].group]);
        let is_end = group.graph.as_ref().is_some_and(|graph| graph.ends.contains(&id));
        let is_free = !is_end && !group.shape.convex && field.pool.is_none();
        field.role == Role::Value && is_free && get_capacity(model, id) >= MIN_LIST_LENGTH
    };
    model.list_number_fields().filter(is_long).collect()
}

/// Those long lists that hold data, as opposed to the indices in a query or an edge.
pub fn list_data_fields(model: &Model) -> Vec<FieldId> {
    let mut fields = list_long_fields(model);
    fields.retain(|&id| {
        model.fields[id].target.is_none() || model.groups[model.fields[id].group].is_array
    });
    fields
}

/// The value for `rank` in `0..count`: consecutive if `range` is wide enough, otherwise with ties.
pub fn map_rank(rank: usize, count: usize, range: Interval) -> i128 {
    let count = count.max(1) as i128;
    let start = range.clamp(1).min(range.high - (count - 1)).max(range.low);
    start + rank as i128 * count.min(range.width() + 1) / count
}
