//! Makes an input smaller, and keeps it valid.
//!
//! An edit changes an `EditBuffer` without regard for the rules. `repair` then moves each value
//! back within its bounds, and the reader decides whether the result is valid.

mod passes;
mod sample;
mod values;

use self::passes::{Action, Pass};
use super::data::Data;
use super::generate::{Rng, Target};
use super::model::{ROOT, Role};
use super::{Input, Scale, Spec};
use crate::shrink::Shrinker;
use crate::spec::edit::buffer::EditBuffer;
use crate::spec::edit::cut::{self, Cut, Repair};

/// One way to change an input.
#[derive(Debug)]
pub struct Edit(Action);

impl Shrinker for Spec {
    type Case = Input;
    type Pass = Pass;
    type Edit = Edit;
    /// Tokens, then bytes, then the order of the text.
    type Measure = (usize, usize, Input);

    fn passes(&self) -> impl Iterator<Item = Pass> {
        passes::list_passes()
    }

    fn edits(&self, input: &Input, pass: &Pass) -> impl Iterator<Item = Edit> {
        pass.list_actions(&self.model, input).into_iter().map(Edit)
    }

    fn apply(&self, input: &Input, Edit(action): Edit) -> Option<Input> {
        let buffer = || EditBuffer::new(&self.model, input.data().clone());
        let is_deletion = !matches!(action, Action::Change(_));
        let buffer = match action {
            Action::Window { size, offset, repair } => {
                self.keep_window(buffer(), size, offset, repair)?
            }
            Action::Cut(cut) => buffer().with(|buffer| buffer.cut(&cut)),
            Action::Change(change) if change.is_no_op(&self.model, input.data()) => return None,
            Action::Change(change) => buffer().with(|buffer| buffer.change(&change)),
            Action::Mutate(seed) => self.mutate_randomly(input, &mut Rng::new(seed))?,
            Action::Regenerate(seed) => return self.regenerate(input, seed),
        };
        let text = self.write(&buffer.repair()?);
        let edited = (text != input.text()).then(|| self.read(&text).ok())??;
        // A deletion that repair padded back could decrement a total a billion times.
        let is_shorter = edited.tokens() < input.tokens() || text.len() < input.text().len();
        (is_shorter || !is_deletion).then_some(edited)
    }

    fn measure(&self, input: &Input) -> Self::Measure {
        (input.tokens(), input.text().len(), input.clone())
    }
}

impl Spec {
    /// Each of an input's several tests, as an input of its own. It is empty if there is only one,
    /// and leaves out those that the spec does not allow alone.
    pub fn tests_alone(&self, input: &Input) -> Vec<Input> {
        let (model, all) = (&*self.model, input.data());
        let Some(count) = model.fields.iter().position(|field| field.role == Role::Tests) else {
            return Vec::new();
        };
        let tests = model.groups[ROOT].children[0];
        let alone = |test| {
            let mut data = Data::new(model);
            for &field in &model.groups[ROOT].own_fields {
                data.columns[field] = all.columns[field].clone();
            }
            data.columns[count].numbers.set(0, 1);
            data.runs[tests].open();
            data.copy_iteration(model, all, tests, test);
            self.read(&self.write(&data)).ok()
        };
        let iterations = all.runs[tests].latest();
        if iterations.len() < 2 { Vec::new() } else { iterations.filter_map(alone).collect() }
    }

    /// `input` with every size cut to at most `length`, if that is valid.
    #[cfg(feature = "stress")]
    pub(crate) fn truncate(&self, input: &Input, length: u64) -> Option<Input> {
        self.apply(
            input,
            Edit(Action::Window { size: length as usize, offset: 0, repair: Repair::Relabel }),
        )
    }

    /// Cuts one size after another, since each cut moves what the later ones refer to.
    fn keep_window<'a>(
        &'a self,
        mut buffer: EditBuffer<'a>,
        size: usize,
        offset: usize,
        repair: Repair,
    ) -> Option<EditBuffer<'a>> {
        for field in cut::axis_fields(&self.model) {
            let size = size.max(self.model.fields[field].hull.low as usize);
            let long =
                cut::axes(&self.model, &buffer.data, field).filter(|axis| axis.length > size);
            let cuts = long.map(|axis| {
                let start = (axis.length - size) * offset / 256;
                Cut::keeping(axis, start..start + size, repair)
            });
            let cuts: Vec<_> = cuts.collect();
            if !cuts.is_empty() {
                cuts.iter().for_each(|cut| buffer.cut(cut));
                buffer = EditBuffer::new(&self.model, buffer.repair()?);
            }
        }
        Some(buffer)
    }

    /// Where no deletion alone preserves a failure, a deletion with a few changed values often
    /// does.
    fn mutate_randomly(&self, input: &Input, rng: &mut Rng) -> Option<EditBuffer<'_>> {
        let (model, data) = (&*self.model, input.data());
        let axes = cut::axis_fields(model).flat_map(|field| cut::axes(model, data, field));
        let axes: Vec<_> = axes.filter(|axis| axis.spare(model) > 0).collect();
        let axis = (!axes.is_empty()).then(|| rng.pick(&axes))?;
        let size = if rng.one_in(3) { axis.spare(model).min(2) } else { 1 };
        let start = rng.below(axis.length - size + 1);
        let repair = rng.pick(&[Repair::Relabel, Repair::Drop, Repair::Clamp]);
        let mut buffer = EditBuffer::new(model, data.clone());
        buffer.cut(&Cut::deleting(axis, start..start + size, repair));
        let mut buffer = EditBuffer::new(model, buffer.repair()?);
        (0..1 + rng.below(3)).for_each(|_| buffer.perturb_value(rng));
        Some(buffer)
    }

    /// The smallest failing input may be unrelated to `input`.
    fn regenerate(&self, input: &Input, seed: u64) -> Option<Input> {
        let reached = input.scale();
        let magnitudes = [3, 10, 5, reached.magnitude, 30, reached.magnitude.saturating_mul(4)];
        let magnitude = magnitudes[seed as usize % magnitudes.len()];
        let length = reached.length.min(8).saturating_sub(seed / 6 % 3).max(1);
        // The pass has many seeds, and retries are slow at a scale that has no valid input.
        let target = Target::Random(Scale { length, magnitude });
        let generated = self.create_request(target, seed).attempt().ok()?;
        let is_shorter =
            generated.tokens() == input.tokens() && generated.scale().length < reached.length;
        (generated.tokens() < input.tokens() || is_shorter).then_some(generated)
    }
}
