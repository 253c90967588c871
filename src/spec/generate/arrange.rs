//! Reorders a finished run according to its shape or its style.

use super::generator::Generator;
use super::number;
use super::order::{Order, copy_with_edits, pick_outlier_index};
use super::style::{Style, ValueDistribution};
use crate::spec::data::Data;
use crate::spec::model::{FieldId, GroupId};
use crate::spec::numbers::{Numbers, either_width};

impl Generator<'_> {
    pub(super) fn arrange_run(&mut self, id: GroupId) {
        let group = &self.model.groups[id];
        match group.get_only_number(self.model) {
            _ if self.model.is_tests(id) => {}
            Some(field) if group.is_array || group.is_independent => {
                self.arrange_numbers(id, field)
            }
            _ if group.shape.sorted => self.sort_iterations(id),
            _ => {}
        }
    }

    fn arrange_numbers(&mut self, id: GroupId, field: FieldId) {
        let (group, declared) = (&self.model.groups[id], &self.model.fields[field]);
        if declared.is_positional {
            return;
        }
        let style = self.get_style(field);
        let is_free = group.is_independent && !group.shape.distinct;
        let earlier = (style.copies_earlier && group.is_independent)
            .then(|| self.find_earlier_array(field))
            .flatten();
        let iterations = self.state.data.runs[id].latest();
        if style.has_single_outlier && is_free && iterations.len() > 1 {
            let at = iterations.start + pick_outlier_index(iterations.len(), self.rng);
            self.make_outlier(field, at);
        }
        let numbers = &mut self.state.data.columns[field].numbers;
        let order =
            if is_free || style.order.keeps_values() { style.order } else { Order::Unchanged };
        either_width!(numbers, vector => {
            // The last values of a sum are forced, and should not always be at the end.
            if declared.shares_a_sum {
                self.rng.shuffle(&mut vector[iterations.clone()]);
            }
            order.arrange(&mut vector[iterations.clone()], self.rng);
        });
        if let Some(earlier) = earlier {
            let mut copy: Vec<_> = numbers.range(iterations.clone()).collect();
            copy_with_edits(&mut copy, &earlier, self.rng);
            if is_free || is_distinct(copy.clone()) {
                numbers.overwrite(iterations.start, copy);
            }
        }
        if group.shape.sorted {
            numbers.sort(iterations.clone());
        }
        self.state.invalidate_caches(id, iterations.start);
    }

    /// Changes the value at index `at` by 1, or resamples it from another distribution.
    fn make_outlier(&mut self, field: FieldId, at: usize) {
        use ValueDistribution::*;
        let Ok(domain) = self.get_domain(field) else { return };
        let range = self.cap_to_scale(field, domain);
        let value = if self.rng.one_in(4) {
            range.clamp(self.state.data.columns[field].numbers.get(at) + self.rng.pick(&[-1, 1]))
        } else {
            let distribution = self.rng.pick(&[Top, NearTop, NearTop, Bottom, NearZero, Uniform]);
            let style = Style { distribution, parameter_seed: self.rng.bits(), ..Style::UNIFORM };
            number::sample_number(&self.state, field, range, &style, self.rng)
        };
        self.state.data.columns[field].numbers.set(at, value);
    }

    /// The previous array's values, or else this field's previous run, if they are all in range.
    fn find_earlier_array(&self, id: FieldId) -> Option<Vec<i128>> {
        let (model, data) = (self.model, &self.state.data);
        let get_only_number =
            |field: FieldId| model.groups[model.fields[field].group].get_only_number(model);
        let source = (0..id).rev().find_map(get_only_number).unwrap_or(id);
        let runs = &data.runs[model.fields[source].group];
        let run = runs.len().checked_sub(1 + usize::from(source == id))?;
        let numbers = &data.columns[source].numbers;
        let iterations =
            Some(runs.iterations(run)).filter(|iterations| iterations.end <= numbers.len())?;
        let range = self.cap_to_scale(id, self.get_domain(id).ok()?);
        numbers.range(iterations).map(|value| range.contains(value).then_some(value)).collect()
    }

    fn sort_iterations(&mut self, id: GroupId) {
        let (model, data) = (self.model, &self.state.data);
        let iterations = data.runs[id].latest();
        let mut order: Vec<_> = iterations.clone().collect();
        order.sort_by(|&one, &other| data.compare(model, id, [one, other]));
        let mut sorted = Data::new(model);
        sorted.runs[id].open();
        order.into_iter().for_each(|iteration| sorted.copy_iteration(model, data, id, iteration));
        self.state.rewind(id, iterations.start);
        (0..iterations.len())
            .for_each(|iteration| self.state.data.copy_iteration(model, &sorted, id, iteration));
    }
}

fn is_distinct(mut values: Vec<i128>) -> bool {
    values.sort_unstable();
    values.windows(2).all(|pair| pair[0] != pair[1])
}
