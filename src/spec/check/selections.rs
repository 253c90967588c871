//! `choose` and `take`: the domains of those fields, and the pools that they select from.

use super::checker::{Checked, Checker, Selector};
use crate::spec::arithmetic::Operator::{Min, Multiply, Subtract};
use crate::spec::expr::{Expr, Place};
use crate::spec::generation_error::Cause;
use crate::spec::interval::Interval;
use crate::spec::model::{FieldId, GroupId, Kind, Model, Pool, ROOT};
use crate::spec::pattern::Pattern;
use crate::spec::syntax::tree::Word;

impl Checker<'_> {
    /// Gives the selector `id` the domain of `source_name`.
    pub(super) fn declare_selector(
        &mut self,
        id: FieldId,
        is_take: bool,
        source_name: Word,
    ) -> Checked {
        let mut earlier = (0..id).rev().filter(|&it| self.is_source(it, source_name.text));
        let source = earlier
            .next()
            .ok_or_else(|| self.report_unknown_name(source_name.text, source_name.span))?;
        let selector = Selector { field: id, is_take, source: Some(source) };
        self.selectors.push(selector);
        self.copy_domain(id, &self.list_sources(selector));
        Ok(())
    }

    /// Makes the field `id`, whose bounds are set, take each number at most once.
    pub(super) fn declare_range_selector(&mut self, id: FieldId) -> Checked {
        let field = &self.model.fields[id];
        let mut parts = field.low.parts().chain(field.high.parts());
        let is_varying =
            parts.any(|it| matches!(it, Expr::Position(_)) || it.fields().any(|it| it == id));
        if is_varying || field.places() > 0 || field.pattern().is_some() {
            let help = "use 64-bit integer bounds that do not depend on `i`, like `take 1..m`";
            return Err(field.span.error("`take` cannot use this range", help));
        }
        self.selectors.push(Selector { field: id, is_take: true, source: None });
        Ok(())
    }

    /// In `x: take x`, the new `x` is no source.
    fn is_source(&self, id: FieldId, name: &str) -> bool {
        let has_name = |field: FieldId| self.model.fields[field].name == name;
        has_name(id)
            && !self.selectors.iter().any(|it| it.field == id && it.source.is_some_and(has_name))
    }

    /// The declarations so far of a selector's source name, with the type of the one that it found.
    fn list_sources(&self, selector: Selector) -> Vec<FieldId> {
        let Some(found) = selector.source.map(|it| &self.model.fields[it]) else {
            return Vec::new();
        };
        let is_earlier_in_input = |id: FieldId| {
            let mut around = self.model.around(self.model.fields[selector.field].group);
            id < selector.field
                || around.any(|it| {
                    self.model.groups[it].fields.contains(&id)
                        && self.is_shared_repeat(it, selector)
                })
        };
        let is_same_type = |id: FieldId| {
            let other = &self.model.fields[id];
            (other.pattern().is_some(), other.places())
                == (found.pattern().is_some(), found.places())
        };
        let named = (0..self.model.fields.len()).filter(|&id| self.is_source(id, &found.name));
        named.filter(|&id| is_same_type(id) && is_earlier_in_input(id)).collect()
    }

    /// Whether `group` is the selector's innermost repeat, whose later fields precede its next iteration.
    fn is_shared_repeat(&self, group: GroupId, selector: Selector) -> bool {
        let mut around = self.model.around(self.model.fields[selector.field].group);
        around.find(|&it| self.model.groups[it].count.is_some() && !self.model.groups[it].is_array)
            == Some(group)
    }

    /// Lets the field `id` hold any value of `sources`. A field with no name holds nothing.
    fn copy_domain(&mut self, id: FieldId, sources: &[FieldId]) {
        let fields = &mut self.model.fields;
        let sources: Vec<_> = sources.iter().map(|&source| &fields[source]).collect();
        let Some(first) = sources.first().filter(|_| !fields[id].name.is_empty()) else { return };
        let hull = sources.iter().fold(first.hull, |all, it| {
            Interval::new(all.low.min(it.hull.low), all.high.max(it.hull.high))
        });
        let patterns = sources.iter().filter_map(|source| source.pattern());
        let signs = sources.iter().filter(|it| it.big_range.is_some()).map(|_| b'-');
        let letters =
            patterns.flat_map(|pattern| pattern.letters.letters.iter().copied()).chain(signs);
        let kind = match first.pattern() {
            Some(_) => Kind::Text(Pattern::from_letters(letters, [hull.low, hull.high])),
            None => Kind::Number { places: first.places() },
        };
        let (target, big_range) = (first.target, first.big_range.clone());
        let field = &mut fields[id];
        (field.kind, field.hull, field.target, field.big_range) = (kind, hull, target, big_range);
        (field.low, field.high) = (Expr::Number(hull.low), Expr::Number(hull.high));
    }

    /// Bounds the count of `group`, which has ended, by the number of values that its fields can select.
    pub(super) fn imply_enough_values(&mut self, group: GroupId) -> Checked {
        let model = &self.model;
        let Some(count) = model.groups[group].count.clone() else { return Ok(()) };
        let own = self.selectors.iter().filter(|it| model.fields[it.field].group == group);
        let mut rules = Vec::new();
        for &selector in own.clone() {
            let field = &model.fields[selector.field];
            let supply = match self.list_sources(selector)[..] {
                [] => Some(field.high.clone().join(Subtract, field.low.clone()).plus(1)),
                [source] => {
                    let list = &model.groups[model.fields[source].group];
                    let has_ended = !model.encloses(model.fields[source].group, group);
                    list.count.clone().filter(|_| has_ended && model.encloses(list.parent, group))
                }
                _ => None,
            };
            let sharing =
                own.clone().filter(|it| it.is_take && self.is_same_supply(**it, selector));
            let demand = match selector.is_take {
                true => count.clone().join(Multiply, Expr::Number(sharing.count() as i128)),
                false => count.clone().join(Min, Expr::Number(1)),
            };
            let supply = supply.filter(|supply| !model.varies_in(supply, group));
            rules.extend(supply.map(|supply| (demand, supply, Cause::EMPTY_POOL.at(field.span))));
        }
        rules.into_iter().try_for_each(|(demand, supply, error)| self.imply(demand, supply, error))
    }

    /// Whether two selectors use one name, or one range in one declaration or one repeat.
    fn is_same_supply(&self, one: Selector, other: Selector) -> bool {
        let [left, right] = [one, other].map(|it| &self.model.fields[it.field]);
        let get_repeat = |it: Selector| {
            self.model
                .around(self.model.fields[it.field].group)
                .find(|&group| self.is_shared_repeat(group, it))
        };
        match [one, other].map(|it| it.source.map(|source| &self.model.fields[source].name)) {
            [None, None] if (&left.low, &left.high) == (&right.low, &right.high) => {
                left.span == right.span
                    || get_repeat(one)
                        .is_some_and(|it| get_repeat(other) == Some(it) && !self.model.is_tests(it))
            }
            [None, None] => false,
            [left_name, right_name] => left_name == right_name,
        }
    }

    /// Joins the selectors into pools. It needs the roles of all fields.
    pub(super) fn assign_pools(&mut self) {
        let mut founders: Vec<Selector> = Vec::new();
        for selector in self.selectors.clone() {
            let sources = self.list_sources(selector);
            self.copy_domain(selector.field, &sources);
            let (is_take, scope) =
                (selector.is_take, find_scope(&self.model, selector.field, &sources));
            let shared = founders.iter().zip(&self.model.pools).position(|(&founder, pool)| {
                pool.scope == scope
                    && pool.is_take == is_take
                    && self.is_same_supply(founder, selector)
            });
            let pools = &mut self.model.pools;
            let id = shared.unwrap_or_else(|| {
                founders.push(selector);
                pools.push(Pool { is_take, scope, sources: Vec::new(), selectors: Vec::new() });
                pools.len() - 1
            });
            // A later selector has every source of an earlier one.
            pools[id].sources = sources;
            pools[id].selectors.push(selector.field);
            let field = &mut self.model.fields[selector.field];
            field.pool = Some(id);
            self.model.groups[field.group].is_independent = false;
        }
    }
}

/// The group in each iteration of which the pool of the selector `id` starts afresh.
fn find_scope(model: &Model, id: FieldId, sources: &[FieldId]) -> GroupId {
    let field = &model.fields[id];
    let find_common = |group: GroupId| {
        model.around(field.group).find(|&it| model.encloses(it, group)).unwrap_or(ROOT)
    };
    let tests = model.around(field.group).find(|&group| model.is_tests(group));
    let source_scopes = sources.iter().map(|&source| {
        let own = model.fields[source].group;
        let common = find_common(own);
        let below = model.around(own).take_while(|&group| group != common).last();
        // A list that has ended belongs to one iteration. Any other value stays for the rest of its repeat.
        if below.is_some_and(|it| model.groups[it].count.is_some()) || Some(common) == tests {
            return common;
        }
        let repeat = model.around(common).find(|&it| model.groups[it].count.is_some());
        repeat.map_or(ROOT, |it| model.groups[it].parent)
    });
    source_scopes.min().unwrap_or_else(|| {
        let bounds = field.low.places().chain(field.high.places()).map(|place| match place {
            Place::Latest(bound) => model.fields[*bound].group,
            Place::Row(list) | Place::Element(list, _) | Place::Cell(list, _) => {
                model.groups[list.group].parent
            }
        });
        bounds.map(find_common).chain(tests).max().unwrap_or(ROOT)
    })
}
