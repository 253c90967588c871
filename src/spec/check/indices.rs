//! Finds an index that is out of bounds in every input. A condition on such an element would always hold.

use super::checker::{Checked, Checker};
use crate::spec::arithmetic::{Operator, add};
use crate::spec::error::Span;
use crate::spec::expr::{Expr, List, Place, Text};
use crate::spec::interval::Interval;

impl Checker<'_> {
    /// The number of values that `list` has at most, if one count gives it.
    pub(super) fn get_list_length(&self, list: List) -> Option<&Expr> {
        let is_flat =
            self.find_counted_group(self.model.fields[list.field].group) == Some(list.group);
        self.model.groups[list.group].count.as_ref().filter(|_| is_flat)
    }

    /// An error if `index` is always below 1, or always above `length`.
    pub(super) fn check_index(&self, index: &Expr, length: Option<&Expr>, span: Span) -> Checked {
        let is_past_the_end = |length| self.estimate_difference(index, length).low > 0;
        let help = if self.range(index).high < 1 {
            "indices start at 1: the first element is `a[1]`"
        } else if length.is_some_and(is_past_the_end) {
            "indices run from 1 to the length: the last element of `a[n]` is `a[n]`"
        } else {
            return Ok(());
        };
        Err(span.error("this index is out of bounds in every input", help))
    }

    /// The range of `left - right`, after equal terms have cancelled.
    fn estimate_difference(&self, left: &Expr, right: &Expr) -> Interval {
        let mut terms = Vec::new();
        self.collect_terms(left, 1, &mut terms);
        self.collect_terms(right, -1, &mut terms);
        terms.into_iter().fold(Interval::point(0), |sum, (term, factor)| {
            let product = self.range(term).apply(Operator::Multiply, Interval::point(factor));
            sum.apply(Operator::Add, product)
        })
    }

    /// Adds `sign * expr` to `terms`, a sum of distinct expressions with their factors.
    fn collect_terms<'e>(&'e self, expr: &'e Expr, sign: i128, terms: &mut Vec<(&'e Expr, i128)>) {
        let known_length = match expr {
            Expr::Fold(fold) if fold.operator == Operator::Add && fold.term == Expr::Number(1) => {
                let has_every_iteration =
                    self.model.fields[fold.rows.field].group == fold.rows.group;
                let has_ended = !self.model.encloses(fold.rows.group, self.group);
                self.get_list_length(fold.rows).filter(|_| has_every_iteration && has_ended)
            }
            Expr::Length(Text::Field(Place::Latest(text))) => {
                let text = &self.model.fields[*text];
                (text.low == text.high).then_some(&text.high)
            }
            _ => None,
        };
        let is_simple =
            |length: &&Expr| length.link().is_some() || matches!(length, Expr::Number(_));
        match (expr, known_length.filter(is_simple)) {
            (_, Some(length)) => self.collect_terms(length, sign, terms),
            (Expr::Binary(operator @ (Operator::Add | Operator::Subtract), left, right), _) => {
                self.collect_terms(left, sign, terms);
                self.collect_terms(
                    right,
                    if *operator == Operator::Add { sign } else { -sign },
                    terms,
                );
            }
            _ => match terms.iter_mut().find(|(term, _)| *term == expr) {
                Some((_, factor)) => *factor = add(*factor, sign),
                None => terms.push((expr, sign)),
            },
        }
    }
}
