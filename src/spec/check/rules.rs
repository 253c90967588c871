//! Rules, both stated and implied, and the fields that have to watch each.

use std::collections::BTreeSet;

use super::checker::{Checked, Checker};
use super::hints::record_hints;
use crate::spec::arithmetic::Operator;
use crate::spec::expr::{Expr, List, Place, Text};
use crate::spec::feasibility::FeasibilityAnalysis;
use crate::spec::generation_error::{Cause, GenerationError};
use crate::spec::interval::Interval;
use crate::spec::limits;
use crate::spec::model::{FieldId, GroupId, Model, Rule, RuleId, Step, Watch};
use crate::spec::state::State;
use crate::spec::syntax::tree::{Form, Term};

impl Checker<'_> {
    /// What an expression can be in any input.
    pub(super) fn range(&self, expr: &Expr) -> Interval {
        match *expr {
            Expr::Number(number) => Interval::point(number),
            _ => FeasibilityAnalysis::of_any_input(&State::new(&self.model)).range(expr),
        }
    }

    /// Whether `expr` can read an element that does not exist.
    fn can_be_missing(&self, expr: &Expr) -> bool {
        let group_of = |list: &List| self.model.fields[list.field].group;
        let is_partial = |part: &Expr| match part {
            Expr::Fold(fold) => {
                matches!(fold.operator, Operator::Min | Operator::Max)
                    || fold.lists.iter().any(|list| group_of(list) != group_of(&fold.rows))
            }
            Expr::Length(text) | Expr::Count(text, _) => matches!(text, Text::Letter(..)),
            Expr::Compare(_, texts) => texts.iter().any(|it| matches!(it, Text::Letter(..))),
            _ => false,
        };
        expr.parts().any(is_partial)
            || expr.places().any(|it| matches!(it, Place::Element(..) | Place::Cell(..)))
    }

    fn add_rule(&mut self, test: Expr, error: GenerationError) -> RuleId {
        let before = self.model.fields.len();
        let is_strict = error.cause != Cause::TooLarge && !self.can_be_missing(&test);
        self.model.rules.push(Rule { test, error, group: self.group, before, is_strict });
        self.model.rules.len() - 1
    }

    /// A `where`, on a line with these arrays.
    pub(super) fn require(&mut self, term: &Term, arrays: &[GroupId]) -> Checked {
        match &term.form {
            Form::Brackets(inner) => return self.require(inner, arrays),
            Form::Binary(Operator::And, left, right) => {
                return self.require(left, arrays).and_then(|()| self.require(right, arrays));
            }
            Form::Binary(Operator::Or, ..) | Form::Not(_) => {}
            Form::Call(function, _) if ["is_prime", "has_path"].contains(&function.text) => {}
            Form::Binary(operator, ..) if operator.is_comparison() => {}
            _ => {
                self.condition(term, arrays)?;
                let help = "compare it with something, like `sum(n) <= 2e5`";
                return Err(term.span.error("this is a number, not a condition", help));
            }
        }
        let test = self.condition(term, arrays)?;
        let error = Cause::Condition.at(term.span);
        if self.range(&test) == Interval::FALSE {
            return Err(error.into());
        }
        record_hints(&mut self.model, self.group, &test);
        if let Expr::HasPath(path) = &test {
            // Two different vertices need an edge.
            let [from, to] = path.vertices.clone();
            let count = self.model.groups[path.graph].count.clone().expect("a graph is a repeat");
            self.imply(from.join(Operator::Unequal, to), count, error)?;
        }
        let rule = self.add_rule(test, error);
        self.add_step(Step::Require(rule));
        Ok(())
    }

    /// Notes that a range or a shape needs `low <= high`, so that earlier values leave room for it.
    pub(super) fn imply(&mut self, low: Expr, high: Expr, error: GenerationError) -> Checked {
        let is_bounded_alike = matches!(low, Expr::Field(Place::Latest(field))
            if self.model.fields[field].high == high);
        if low == high || is_bounded_alike {
            return Ok(());
        }
        let test = low.join(Operator::AtMost, high);
        match self.range(&test) {
            Interval::FALSE => return Err(error.into()),
            Interval::TRUE => return Ok(()),
            _ => {}
        }
        // For `b[n]: a[i]+1..9`, each element of `a` has to leave room when it is generated.
        let position = self.position();
        let is_position = |part: &Expr| Some(part) == position.as_ref();
        let lists = test.places().filter_map(|place| match place {
            Place::Element(list, index) if index.parts().any(is_position) => Some(*list),
            _ => None,
        });
        let lists: Vec<_> = lists.collect();
        if !lists.is_empty() {
            let term = test.rewrite(&|part| is_position(part).then_some(Expr::RowNumber));
            let each = self.fold(Operator::And, term, lists, error.span)?;
            self.add_rule(each, error);
        }
        self.add_rule(test, error);
        Ok(())
    }

    /// Keeps generated inputs to a size that can be run, where nested counts multiply with no bound on a sum.
    pub(super) fn limit_generated_totals(&mut self) -> Checked {
        for field in 0..self.model.fields.len() {
            let declared = &self.model.fields[field];
            let (span, is_text) = (declared.span, declared.pattern().is_some());
            let around: Vec<_> = self.model.around(declared.group).collect();
            if around.len() + usize::from(is_text) < 2 {
                continue;
            }
            let list = List { field, group: around[around.len() - 1] };
            let (term, limit) = match is_text {
                true => (Expr::Length(Text::Field(Place::Row(list))), limits::GENERATED_LETTERS),
                false => (Expr::Number(1), limits::GENERATED_VALUES),
            };
            let total = self.fold(Operator::Add, term, vec![list], span)?;
            if self.range(&total).low <= limit {
                self.imply(total, Expr::Number(limit), Cause::TooLarge.at(span))?;
            }
        }
        Ok(())
    }
}

pub fn assign_watches(model: &mut Model) {
    for id in 0..model.rules.len() {
        for field in influences(model, &model.rules[id]) {
            let rule = &model.rules[id];
            let own_group = model.fields[field].group;
            let between = model.around(rule.group).filter(|&it| !model.encloses(it, own_group));
            let guards: Vec<_> = between.collect();
            // Another alternative can always be taken instead.
            if field >= rule.before || guards.iter().any(|&it| model.groups[it].count.is_none()) {
                continue;
            }
            let shares_a_sum = rule.test.folds().any(|fold| {
                fold.operator == Operator::Add && model.encloses(fold.rows.group, own_group)
            });
            let is_positional = rule.test.parts().any(|part| match part {
                Expr::Fold(fold) => fold.lists.iter().any(|list| *list != fold.rows),
                _ => matches!(part, Expr::RowNumber | Expr::Position(_)),
            }) || rule
                .test
                .places()
                .any(|it| matches!(it, Place::Element(..) | Place::Cell(..)));
            let watcher = &mut model.fields[field];
            for part in rule.test.parts() {
                if let Expr::Count(Text::Field(place), needle) = part
                    && place.field() == field
                    && !watcher.needles.contains(needle)
                {
                    watcher.needles.push(needle.clone());
                }
            }
            watcher.shares_a_sum |= shares_a_sum;
            watcher.is_positional |= is_positional;
            watcher.watches.push(Watch { rule: id, guards });
        }
    }
}

/// The fields that a rule reads, and those that set their bounds and counts in turn.
fn influences(model: &Model, rule: &Rule) -> BTreeSet<FieldId> {
    let count = |group: GroupId| &model.groups[group].count;
    let mut found = BTreeSet::new();
    let mut counted = BTreeSet::new();
    let mut pending = vec![&rule.test];
    pending.extend(model.around(rule.group).flat_map(count));
    while let Some(expr) = pending.pop() {
        for field in expr.places().map(Place::field).filter(|&field| found.insert(field)) {
            pending.extend([&model.fields[field].low, &model.fields[field].high]);
        }
        for part in expr.parts() {
            let group = match part {
                Expr::Fold(fold) => model.fields[fold.rows.field].group,
                Expr::Position(group) => *group,
                _ => continue,
            };
            pending.extend(model.around(group).filter(|&it| counted.insert(it)).flat_map(count));
        }
    }
    found
}
