//! The arguments of a mutator.

use std::ops::Range;

use super::dictionary::Dictionary;
use super::random::pick_any;
use super::resize::get_max_length;
use super::template::Template;
use crate::spec::Input;
use crate::spec::edit::cut::Axis;
use crate::spec::generate::Rng;
use crate::spec::model::{FieldId, GroupId};

/// What [`Spec::mutate`](crate::spec::Spec::mutate) may use besides the parent input.
#[derive(Clone, Copy, Debug)]
pub struct MutationOptions<'a> {
    /// Constants to insert.
    pub dictionary: &'a Dictionary,
    /// Another input of the same spec, to splice from.
    pub donor: Option<&'a Input>,
    /// No size grows beyond this, or beyond the parent's largest size if that is greater.
    pub max_length: u64,
}

pub struct Context<'a> {
    pub template: Template<'a>,
    pub rng: &'a mut Rng,
    pub options: MutationOptions<'a>,
}

impl Context<'_> {
    /// The field and the index of a number that is not a size.
    pub fn pick_number(&mut self) -> Option<(FieldId, usize)> {
        self.pick_value(&self.template.list_value_fields())
    }

    /// The field and the index of a text.
    pub fn pick_text(&mut self) -> Option<(FieldId, usize)> {
        self.pick_value(&self.template.list_text_fields())
    }

    fn pick_value(&mut self, fields: &[FieldId]) -> Option<(FieldId, usize)> {
        let field = pick_any(self.rng, fields)?;
        Some((field, self.rng.below(self.template.data.columns[field].len())))
    }

    pub fn get_number(&self, (field, index): (FieldId, usize)) -> i128 {
        self.template.data.columns[field].numbers.get(index)
    }

    /// A non-empty run of an array or a repeat: its group, its index and its rows.
    pub fn pick_run(&mut self) -> Option<(GroupId, usize, Range<usize>)> {
        let (groups, runs) = (&self.template.model.groups, &self.template.data.runs);
        let is_candidate = |&id: &GroupId| groups[id].count.is_some() && runs[id].total() > 0;
        let candidates: Vec<_> = (1..groups.len()).filter(is_candidate).collect();
        let group = pick_any(self.rng, &candidates)?;
        let run = runs[group].owner(self.rng.below(runs[group].total()));
        Some((group, run, runs[group].iterations(run)))
    }

    /// An axis that satisfies `predicate`. Each field has the same probability.
    pub fn pick_axis(&mut self, predicate: impl Fn(&Self, Axis) -> bool) -> Option<Axis> {
        let mut axes = self.template.list_axes();
        axes.retain(|&axis| predicate(self, axis));
        let by_field: Vec<_> = axes.chunk_by(|left, right| left.field == right.field).collect();
        let axes = pick_any(self.rng, &by_field)?;
        pick_any(self.rng, axes)
    }

    /// The number of positions that `axis` may gain.
    pub fn get_remaining_capacity(&self, axis: Axis) -> usize {
        let limit = get_max_length(self.template.model, axis.field, self.options.max_length);
        limit.saturating_sub(axis.length)
    }
}
