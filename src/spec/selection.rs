//! What a `choose` or `take` field can select at the current point of an input.

use std::cell::RefMut;

use super::data::Value;
use super::model::{FieldId, GroupId, Kind, Pool};
use super::pool::PoolState;
use super::state::State;

impl<'a> State<'a> {
    /// The pool of the selector `field`, up to date.
    fn get_pool(&self, field: FieldId) -> (&'a Pool, RefMut<'_, PoolState>) {
        let id = self.model.fields[field].pool.expect("the field is a selector");
        let (pool, mut state) = (&self.model.pools[id], self.pools[id].borrow_mut());
        self.add_work(1 + 3 * state.update(self.model, &self.data, pool));
        (pool, state)
    }

    /// How many values the selector `field` has left to select from.
    pub fn count_selectable(&self, field: FieldId) -> i128 {
        let (pool, state) = self.get_pool(field);
        let range = self.bounds(field).ok().filter(|_| pool.sources.is_empty());
        range.map_or(0, |range| range.width() + 1) + state.balance as i128
    }

    /// Whether the selector `field` can select `value`, which lies within its bounds.
    pub fn can_select(&self, field: FieldId, value: &Value) -> bool {
        self.count_selectable(field) > 0 && {
            let (pool, state) = self.get_pool(field);
            matches!(self.model.fields[field].kind, Kind::Hidden)
                || state.get_count(value) + isize::from(pool.sources.is_empty()) > 0
        }
    }

    /// A value that the selector `field` can select: by `pick_index` among a number of earlier values,
    /// oldest first, or the least free number of a range.
    pub fn pick_selectable(
        &self,
        field: FieldId,
        pick_index: impl FnMut(usize) -> usize,
    ) -> Option<Value> {
        let bounds = self.bounds(field).ok().filter(|_| self.count_selectable(field) > 0)?;
        match (self.get_pool(field), &self.model.fields[field].kind) {
            (_, Kind::Hidden) => Some(Value::Number(bounds.low)),
            ((pool, mut state), _) if pool.sources.is_empty() => {
                state.find_free_number(bounds).map(Value::Number)
            }
            ((_, mut state), _) => state.pick_value(pick_index),
        }
    }

    /// Whether each selector in `alternative` would have a value to select.
    pub fn can_supply(&self, alternative: GroupId) -> bool {
        let fields = &self.model.groups[alternative].own_fields;
        fields.iter().all(|&field| {
            let Some(pool) = self.model.fields[field].pool.map(|id| &self.model.pools[id]) else {
                return true;
            };
            let count_earlier = |all: &[FieldId]| {
                all.iter().filter(|it| **it < field && fields.contains(it)).count() as i128
            };
            let taken_count = if pool.is_take { count_earlier(&pool.selectors) } else { 0 };
            // A range whose bounds are in the alternative is not known yet.
            self.model.encloses(alternative, pool.scope)
                || self.count_selectable(field) + count_earlier(&pool.sources) > taken_count
        })
    }
}
