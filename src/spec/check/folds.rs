//! Expressions over lists: `sum`, `min`, `max`, `len`, `count`, and conditions on each element.

use super::checker::{Checked, Checker, Rows};
use super::names::Declaration;
use super::typed::{Number, Typed};
use crate::spec::arithmetic::Operator;
use crate::spec::error::Span;
use crate::spec::expr::{Expr, Fold, List, Place};
use crate::spec::model::{FoldFields, GroupId};
use crate::spec::syntax::tree::{Form, Term};

/// Nested folds over names with many declarations multiply, so their number has a limit.
const MAX_FOLDS: usize = 2000;

impl Checker<'_> {
    /// Checks a term over rows, and folds it. With no list in it, the term is returned as it is.
    fn over_rows(
        &mut self,
        operator: Operator,
        rows: Rows,
        span: Span,
        term: &impl Fn(&mut Self) -> Checked<Number>,
    ) -> Checked<(Number, Option<List>)> {
        let outer = self.rows.replace(rows);
        let number = term(self);
        let Rows { mut lists, arrays, .. } = std::mem::replace(&mut self.rows, outer).expect("set");
        let Number { expr, places } = number?;
        if let (true, Some(&group)) = (lists.is_empty(), arrays.last())
            && expr.parts().any(|part| *part == Expr::RowNumber)
        {
            lists.push(List { field: self.model.groups[group].fields.start, group });
        }
        let Some(rows) = self.deepest(&lists) else { return Ok((Number { expr, places }, None)) };
        Ok((Number { expr: self.fold(operator, expr, lists, span)?, places }, Some(rows)))
    }

    /// Folds a term over every declaration of its list, as after `{ "1", x: 1..9 | "2", x: 0..1 }`.
    fn over_all_rows(
        &mut self,
        operator: Operator,
        rows: Rows,
        span: Span,
        term: &impl Fn(&mut Self) -> Checked<Number>,
    ) -> Checked<(Number, Option<List>)> {
        let (mut all, first) = self.over_rows(operator, rows.clone(), span, term)?;
        let Some(first) = first.filter(|list| !self.is_array(list.group)) else {
            return Ok((all, first));
        };
        for declaration in self.list_declarations(&self.model.fields[first.field].name) {
            if let Declaration::List(other) = declaration
                && other != first
                && !self.is_array(other.group)
            {
                let rows = Rows { beside: Some(other.field), ..rows.clone() };
                match self.over_rows(operator, rows, span, term) {
                    Ok((part, list)) if list == Some(other) => all = all.join(operator, part),
                    Err(error) if self.model.fold_fields.len() == MAX_FOLDS => return Err(error),
                    // The term does not apply to this declaration, which may be of another type.
                    _ => {}
                }
            }
        }
        Ok((all, Some(first)))
    }

    fn is_array(&self, group: GroupId) -> bool {
        self.model.groups[group].is_array
    }

    fn deepest(&self, lists: &[List]) -> Option<List> {
        let depth = |list: &List| {
            let groups = self.model.around(self.model.fields[list.field].group);
            groups.take_while(|&group| group != list.group).count()
        };
        lists.iter().copied().max_by_key(|list| (depth(list), list.field))
    }

    pub(super) fn fold(
        &mut self,
        operator: Operator,
        term: Expr,
        mut lists: Vec<List>,
        span: Span,
    ) -> Checked<Expr> {
        let id = self.model.fold_fields.len();
        if id == MAX_FOLDS {
            let message = format!("a spec has at most {MAX_FOLDS} expressions over lists");
            return Err(span.error(message, "use fewer"));
        }
        lists.dedup();
        let rows = self.deepest(&lists).expect("a fold has a list");
        let is_behind = |index: &Expr| match index {
            Expr::Binary(Operator::Subtract, row, back) => {
                **row == Expr::RowNumber && matches!(**back, Expr::Number(0..))
            }
            _ => *index == Expr::RowNumber,
        };
        let others = term.places().filter(|place| match place {
            Place::Row(list) => list.field > rows.field,
            Place::Element(list, index) => list.field > rows.field || !is_behind(index),
            Place::Latest(_) | Place::Cell(..) => true,
        });
        let mut others: Vec<_> = others.map(Place::field).collect();
        others.extend(term.folds().map(|inner| inner.rows.field));
        self.model.fold_fields.push(FoldFields { rows: rows.field, others });
        Ok(Expr::Fold(Fold { id, operator, term, rows, lists }.into()))
    }

    /// `sum`, `min` or `max` of one argument.
    pub(super) fn fold_call(&mut self, operator: Operator, term: &Term) -> Checked<Number> {
        self.call_over(operator, term.span, &|checker| checker.number(term))
    }

    fn call_over(
        &mut self,
        operator: Operator,
        span: Span,
        term: &impl Fn(&mut Self) -> Checked<Number>,
    ) -> Checked<Number> {
        let rows = Rows { is_call: true, has_position: true, ..Rows::default() };
        let (number, list) = self.over_all_rows(operator, rows.clone(), span, term)?;
        let is_done = matches!(&number.expr, Expr::Fold(inner) if inner.operator == operator);
        if list.is_some() || is_done {
            return Ok(number);
        }
        if number.expr.folds().next().is_none() {
            let running = Rows { is_running: true, ..rows };
            if let (number, Some(_)) = self.over_rows(operator, running, span, term)? {
                return Ok(number);
            }
        }
        let help = "name an array, or a field of a repeat that has ended; a condition on each \
                    iteration goes inside its repeat";
        Err(span.error("this is one value, not a list", help))
    }

    /// A condition, which holds for each row if it names a list.
    pub(super) fn condition(&mut self, term: &Term, arrays: &[GroupId]) -> Checked<Expr> {
        let is_own_list = |base: &Term| match base.form {
            Form::Name(name) => matches!(self.resolve_name(name), Some(Declaration::List(list))
                if self.model.groups[list.group].parent == self.group),
            _ => false,
        };
        let indexes_own_list = term.parts().iter().any(|part| {
            matches!(&part.form, Form::Index(base, index) if is_own_list(base) && index.mentions("i"))
        });
        let has_position = !arrays.is_empty() || indexes_own_list;
        let rows = Rows { has_position, arrays: arrays.to_vec(), ..Rows::default() };
        let truth = |checker: &mut Self| checker.number(term);
        Ok(self.over_all_rows(Operator::And, rows, term.span, &truth)?.0.expr)
    }

    /// The list that `term` names, if it is to be taken whole and not a row at a time.
    fn whole_list(&self, term: &Term) -> Option<List> {
        let Form::Name(name) = term.form else { return None };
        let Declaration::List(list) = self.resolve_name(name)? else { return None };
        let is_by_row = |rows: &Rows| rows.is_call || rows.arrays.contains(&list.group);
        let is_text = self.model.fields[list.field].pattern().is_some();
        (!is_text || !self.rows.as_ref().is_some_and(is_by_row)).then_some(list)
    }

    pub(super) fn length(&mut self, term: &Term) -> Checked<Number> {
        if let Some(list) = self.whole_list(term) {
            return match self.length_in_each_iteration(list) {
                Some(length) => Ok(Number::whole(length)),
                None => self.call_over(Operator::Add, term.span, &|checker| {
                    checker.type_term(term).map(|_| Number::whole(Expr::Number(1)))
                }),
            };
        }
        match self.type_term(term)? {
            Typed::Text(text) => Ok(Number::whole(Expr::Length(text))),
            Typed::Number(_) => {
                Err(term.span.error("a number has no length", "`len` takes a text or a list"))
            }
        }
    }

    /// Inside a call, `len(a)` of `repeat t { n: 1..9; a[n]: 0..1 }` is each iteration's `n`.
    fn length_in_each_iteration(&mut self, list: List) -> Option<Expr> {
        let array = &self.model.groups[self.model.fields[list.field].group];
        let rows = self.rows.as_mut().filter(|rows| rows.is_call && array.is_array)?;
        let count = array.count.as_ref()?;
        let inside = &self.model.groups[list.group].fields;
        let as_list = |part: &Expr| match *part {
            Expr::Field(Place::Latest(field)) if inside.contains(&field) => {
                Some(List { field, ..list })
            }
            _ => None,
        };
        let lists: Vec<_> = count.parts().filter_map(as_list).collect();
        let is_arithmetic = count.parts().all(|part| {
            matches!(part, Expr::Number(_) | Expr::Binary(..) | Expr::Field(Place::Latest(_)))
        });
        (is_arithmetic && !lists.is_empty()).then(|| {
            rows.lists.extend(lists);
            count.rewrite(&|part| as_list(part).map(|list| Expr::Field(Place::Row(list))))
        })
    }

    pub(super) fn count(&mut self, term: &Term, needle: &Term) -> Checked<Number> {
        let in_one = |checker: &mut Self| match (checker.type_term(term)?, &needle.form) {
            (Typed::Text(text), Form::Text(needle)) if !needle.is_empty() => {
                Ok(Number::whole(Expr::Count(text, needle.as_bytes().into())))
            }
            (Typed::Text(_), _) => Err(needle
                .span
                .error("this must be some letters in quotes", "write `count(s, \"a\")`")),
            (Typed::Number(value), _) => Ok(value.join(Operator::Equal, checker.number(needle)?)),
        };
        match self.whole_list(term) {
            Some(_) => self.call_over(Operator::Add, term.span, &in_one),
            None => in_one(self),
        }
    }
}
