//! Structural edits of an input's values. The result may be invalid until it is assembled.

use std::mem;
use std::ops::Range;

use super::assemble::{Assembler, UNSET};
use crate::spec::data::Data;
use crate::spec::edit::buffer::EditBuffer;
use crate::spec::edit::cut::list_linked_groups;
use crate::spec::edit::cut::{self, Axis};
use crate::spec::edit::indices::get_index_base;
use crate::spec::expr::Link;
use crate::spec::generate::Rng;
use crate::spec::model::{FieldId, GroupId, Model, Role};
use crate::spec::{Input, Scale, Spec};

/// The origin of a row or a letter that is random instead of a copy.
pub const BLANK: usize = usize::MAX;

pub struct Template<'a> {
    pub model: &'a Model,
    pub data: Data,
    /// The scale of the random values that assembly adds.
    pub defaults: Scale,
}

impl<'a> Template<'a> {
    pub fn new(spec: &'a Spec, input: &Input) -> Self {
        let defaults = Scale { length: 2, magnitude: input.scale().magnitude.saturating_add(2) };
        Self { model: &spec.model, data: input.data().clone(), defaults }
    }

    pub fn assemble(&self, rng: &mut Rng) -> Option<Data> {
        Assembler::new(self.model, &self.data, self.defaults, rng).assemble().or_else(|| {
            // Noise seldom restores convexity, but the repair reduces a polygon to its convex hull.
            self.model.groups.iter().find(|group| group.shape.convex)?;
            EditBuffer::new(self.model, self.data.clone()).repair()
        })
    }

    /// Assembles the template, and validates the result with the reader.
    pub fn build_input(&self, spec: &Spec, rng: &mut Rng) -> Option<Input> {
        spec.read(&spec.write(&self.assemble(rng)?)).ok()
    }

    /// Every value of a size, and every text of variable length.
    pub fn list_axes(&self) -> Vec<Axis> {
        let fields = cut::axis_fields(self.model);
        fields.flat_map(|field| cut::axes(self.model, &self.data, field)).collect()
    }

    /// The non-empty numeric fields that are not sizes.
    pub fn list_value_fields(&self) -> Vec<FieldId> {
        let is_value = |&id: &FieldId| self.model.fields[id].role == Role::Value;
        let fields = self.model.list_number_fields().filter(is_value);
        fields.filter(|&id| self.data.columns[id].len() > 0).collect()
    }

    /// The text fields that have at least one value.
    pub fn list_text_fields(&self) -> Vec<FieldId> {
        let has_text = |&id: &FieldId| {
            self.model.fields[id].pattern().is_some() && self.data.columns[id].len() > 0
        };
        (0..self.model.fields.len()).filter(has_text).collect()
    }

    /// In a `distinct` run, the element that already equals `value` receives the previous value.
    pub fn set_number(&mut self, field: FieldId, index: usize, value: i128) {
        let id = self.model.fields[field].group;
        let (group, runs) = (&self.model.groups[id], &self.data.runs[id]);
        let numbers = &mut self.data.columns[field].numbers;
        if group.shape.distinct
            && group.get_only_number(self.model).is_some()
            && let Some(other) =
                runs.iterations(runs.owner(index)).find(|&other| numbers.get(other) == value)
        {
            numbers.set(other, numbers.get(index));
        }
        numbers.set(index, value);
    }

    /// Applies `edit` to the texts of `field` at `indices`.
    pub fn edit_texts(
        &mut self,
        field: FieldId,
        indices: Range<usize>,
        mut edit: impl FnMut(&mut Vec<u8>),
    ) {
        let old = mem::take(&mut self.data.columns[field]);
        for index in 0..old.len() {
            let mut text = old.text(index).to_vec();
            if indices.contains(&index) {
                edit(&mut text);
            }
            self.data.columns[field].push_owned_text(text);
        }
    }

    /// Replaces the rows of each of `runs` with copies of the rows that `select` returns for it. An
    /// index past the last row of `group` continues into the rows of `donor`.
    pub fn select_rows(
        &mut self,
        group: GroupId,
        runs: Range<usize>,
        donor: Option<&Data>,
        mut select: impl FnMut(Range<usize>) -> Vec<usize>,
    ) {
        let (model, data) = (self.model, &mut self.data);
        let mut old = Data::new(model);
        for inner in (group..model.groups.len()).filter(|&inner| model.encloses(group, inner)) {
            mem::swap(&mut old.runs[inner], &mut data.runs[inner]);
            for &field in &model.groups[inner].own_fields {
                mem::swap(&mut old.columns[field], &mut data.columns[field]);
            }
        }
        let row_count = old.runs[group].total();
        for run in 0..old.runs[group].len() {
            data.runs[group].open();
            let rows = old.runs[group].iterations(run);
            for row in if runs.contains(&run) { select(rows) } else { rows.collect() } {
                match donor.filter(|_| row != BLANK) {
                    _ if row < row_count => data.copy_iteration(model, &old, group, row),
                    Some(donor) => data.copy_iteration(model, donor, group, row - row_count),
                    None => push_blank_row(model, data, group),
                }
            }
        }
    }

    /// Gives `axis` one position for each of `origins`, as a copy of that old position, in every
    /// text and every group along it except `excluded`. Indices into `axis` keep their values.
    pub fn remap_axis(&mut self, axis: Axis, origins: &[usize], excluded: &[GroupId]) {
        let model = self.model;
        for (group, link) in list_linked_groups(model, axis.field) {
            if !excluded.contains(&group) {
                let runs =
                    self.data.under(model, axis.field, axis.index, model.groups[group].parent);
                self.select_rows(group, runs, None, |rows| map_elements(link, origins, rows));
            }
        }
        for (field, link) in list_linked_texts(model, axis.field) {
            let indices = self.data.under(model, axis.field, axis.index, model.fields[field].group);
            self.edit_texts(field, indices, |text| {
                let letters = map_elements(link, origins, 0..text.len()).into_iter();
                *text = letters.map(|index| text.get(index).copied().unwrap_or(0)).collect();
            });
        }
        if model.fields[axis.field].pattern().is_none() {
            self.data.columns[axis.field].numbers.set(axis.index, origins.len() as i128);
        }
    }

    /// Maps the zero-based position of each index into `axis`, except in the fields `excluded`.
    pub fn map_indices(&mut self, axis: Axis, excluded: &[FieldId], map: impl Fn(i128) -> i128) {
        for id in self.list_value_fields() {
            let field = &self.model.fields[id];
            if field.target == Some(axis.field) && !excluded.contains(&id) {
                let base = get_index_base(self.model, id, axis.field);
                let indices = self.data.under(self.model, axis.field, axis.index, field.group);
                self.data.columns[id].numbers.update(indices, |value| match value {
                    value if value < base => value,
                    value => base + map(value - base),
                });
            }
        }
    }

    /// Inserts copies of the positions `origins` before `position`. Indices follow their elements.
    pub fn insert_positions(&mut self, axis: Axis, position: usize, origins: &[usize]) {
        let all = (0..position).chain(origins.iter().copied()).chain(position..axis.length);
        self.remap_axis(axis, &all.collect::<Vec<_>>(), &[]);
        let (position, count) = (position as i128, origins.len() as i128);
        self.map_indices(axis, &[], |old| if old < position { old } else { old + count });
    }
}

fn push_blank_row(model: &Model, data: &mut Data, group: GroupId) {
    data.runs[group].advance();
    for &field in &model.groups[group].own_fields {
        match model.fields[field].pattern() {
            Some(_) => data.columns[field].push_text(&[0]),
            None => data.columns[field].numbers.push(UNSET),
        }
    }
    model.groups[group].children.iter().for_each(|&child| data.runs[child].open());
}

/// The source of each new element of a run whose length is `link` applied to the axis length.
fn map_elements(link: Link, origins: &[usize], elements: Range<usize>) -> Vec<usize> {
    // In `parent[n-1]`, the first position has no element.
    let (slope, skipped) = (link.slope as usize, (-link.offset).max(0) as usize);
    let get_source = |origin: usize, part: usize| match elements.len().checked_sub(1) {
        Some(last) if origin != BLANK => {
            elements.start + (origin * slope + part).saturating_sub(skipped).min(last)
        }
        _ => BLANK,
    };
    let sources = origins.iter().flat_map(|&it| (0..slope).map(move |part| get_source(it, part)));
    let trailing = elements.len().saturating_sub(link.offset.max(0) as usize);
    sources.skip(skipped).chain(elements.clone().skip(trailing)).collect()
}

/// The texts whose length is a linear function of `axis`, including `axis` itself if it is a text.
pub fn list_linked_texts(model: &Model, axis: FieldId) -> impl Iterator<Item = (FieldId, Link)> {
    let texts = model.fields.iter().enumerate().filter(|(_, field)| field.pattern().is_some());
    texts.filter_map(move |(id, text)| {
        let identity = Link { field: axis, slope: 1, offset: 0 };
        if id == axis {
            return Some((id, identity));
        }
        let is_linked = text.low == text.high && text.low.fields().eq([axis]);
        is_linked.then(|| (id, text.low.link().unwrap_or(identity)))
    })
}
