//! What a sum, an extreme or a condition over a list can come to, while the list is being made.

use super::{FeasibilityAnalysis, Outlook};
use crate::spec::arithmetic::{Fault, HUGE, Operator};
use crate::spec::expr::{Fold, List};
use crate::spec::interval::Interval;
use crate::spec::model::{FieldId, ROOT};

impl FeasibilityAnalysis<'_> {
    /// A view of some later row of a fold.
    fn later(&self, fold: &Fold) -> Self {
        let starts = fold.lists.iter().map(|list| self.state.model.groups[list.group].fields.start);
        Self { later_from: starts.fold(self.later_from, FieldId::min), row: None, ..*self }
    }

    /// How many more values a list gets, with the one under test.
    fn count_values_left(&self, list: List, later: &Self) -> Interval {
        let model = self.state.model;
        let typical = if self.outlook == Outlook::Identical { self } else { later };
        let mut in_this_iteration = Interval::point((!self.has_passed(list.field)).into());
        let mut in_each_iteration = Interval::point(1);
        for group in model.around(model.fields[list.field].group) {
            in_this_iteration = if self.is_in_progress(group) {
                let left = Interval::point(self.state.count_iterations_left(group) as i128);
                in_this_iteration
                    .apply(Operator::Add, left.apply(Operator::Multiply, in_each_iteration))
            } else {
                in_this_iteration.apply(Operator::Multiply, self.iterations(group))
            };
            if group == list.group {
                break;
            }
            in_each_iteration =
                in_each_iteration.apply(Operator::Multiply, typical.iterations(group));
        }
        in_this_iteration
    }

    /// A condition on each row. The rows before have been seen to, and one row stands for the rest.
    pub(super) fn each(&self, fold: &Fold) -> Interval {
        let is_chosen = |list: &&List| Some(list.field) == self.field && self.has_started(**list);
        let truth = if let Some(&list) = fold.lists.iter().find(is_chosen) {
            let row = self.state.data.list(self.state.model, list).len();
            let at = |row| Self { row: Some(row), ..*self }.range(&fold.term);
            // `a[i] < a[i+1]` is only decided for a row when the next one is chosen.
            let looks_ahead = self.state.model.fold_fields[fold.id].others.contains(&list.field);
            let before = if row > 0 && looks_ahead { at(row - 1) } else { Interval::TRUE };
            at(row).apply(Operator::And, before)
        } else {
            let later = self.later(fold);
            let has_rows = self.count_values_left(fold.rows, &later).low > 0;
            if has_rows { later.range(&fold.term) } else { Interval::MAYBE }
        };
        if truth == Interval::FALSE { truth } else { Interval::MAYBE }
    }

    /// The rows that are there, joined with the one under way and with those to come.
    pub(super) fn fold(&self, fold: &Fold) -> Interval {
        let (model, rows) = (self.state.model, fold.rows);
        let later = self.later(fold);
        let mut count = self.count_values_left(rows, &later);
        let mut typical = None;
        let mut total = None;
        let mut join = |part: Interval| {
            total = Some(total.map_or(part, |total: Interval| total.apply(fold.operator, part)));
        };
        if self.has_started(rows) {
            let done = self.state.data.list(model, rows).len();
            let is_settled = model.fold_fields[fold.id]
                .others
                .iter()
                .all(|&other| self.has_passed(other) && !self.is_open_list(fold, other));
            match is_settled.then(|| self.state.fold(fold)) {
                Some(Ok(result)) => join(Interval::point(result)),
                Some(Err(Fault::Missing)) => {}
                _ => count = count.apply(Operator::Add, Interval::point(done as i128)),
            }
            let group = model.fields[rows.field].group;
            if group != ROOT && self.is_in_progress(group) && !self.has_passed(rows.field) {
                let current = Self { row: Some(done), ..*self }.range(&fold.term);
                join(current);
                count = count.apply(Operator::Subtract, Interval::point(1));
                typical = (self.outlook == Outlook::Identical).then_some(current);
            }
        }
        if count.high > 0 {
            let term = typical.unwrap_or_else(|| later.range(&fold.term));
            join(match fold.operator {
                Operator::Add => term.apply(Operator::Multiply, count),
                Operator::Min if count.low == 0 => Interval { high: HUGE, ..term },
                Operator::Max if count.low == 0 => Interval { low: -HUGE, ..term },
                _ => term,
            });
        }
        total.unwrap_or(if fold.operator == Operator::Add {
            Interval::FALSE
        } else {
            Interval::ANY
        })
    }

    /// Whether `field` is one of the fold's lists, and still gets values.
    fn is_open_list(&self, fold: &Fold, field: FieldId) -> bool {
        fold.lists.iter().any(|list| list.field == field && self.is_in_progress(list.group))
    }
}
