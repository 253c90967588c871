//! The values that `choose` and `take` can select. They are derived from an input's data on demand,
//! and follow it when it is rewound.

use std::collections::{HashMap, VecDeque};

use super::data::{Data, Value};
use super::interval::Interval;
use super::model::{FieldId, Kind, Model, Pool};

#[derive(Default)]
pub struct PoolState {
    /// The sources, and then the fields that take.
    members: Vec<Member>,
    ids: HashMap<Value, usize>,
    /// By id: a value, and how often it was supplied minus how often it was taken.
    values: Vec<(Value, isize)>,
    /// The same difference over all values. A `take` with no name changes only this.
    pub balance: isize,
    /// Holds each id whose count is positive, oldest first. Others are removed when they are met.
    candidates: VecDeque<usize>,
    /// In a range, no number below this is free.
    free_from: Option<i128>,
}

struct Member {
    field: FieldId,
    /// 1 for a source, and -1 for a field that takes.
    change: isize,
    /// The index of its first value in the pool's scope.
    start: usize,
    /// The ids of the values that have been counted. A `take` with no name has none.
    counted: Vec<Option<usize>>,
}

impl PoolState {
    /// Counts the values that `data` has gained, and returns their number.
    pub fn update(&mut self, model: &Model, data: &Data, pool: &Pool) -> usize {
        let iteration = data.runs[pool.scope].total().saturating_sub(1);
        let get_start = |field: FieldId| {
            data.descend(model, pool.scope, iteration..iteration + 1, model.fields[field].group)
                .start
        };
        if self.members.is_empty() || self.members.iter().any(|it| it.start != get_start(it.field))
        {
            let takers = pool.selectors.iter().filter(|_| pool.is_take).map(|&field| (field, -1));
            let members = pool.sources.iter().map(|&field| (field, 1)).chain(takers);
            let members = members.map(|(field, change)| Member {
                field,
                change,
                start: get_start(field),
                counted: Vec::new(),
            });
            *self = Self { members: members.collect(), ..Self::default() };
        }
        let mut new_count = 0;
        for member in 0..self.members.len() {
            let Member { field, change, start, ref counted } = self.members[member];
            for index in start + counted.len()..data.columns[field].len() {
                let has_name = !matches!(model.fields[field].kind, Kind::Hidden);
                let id = has_name.then(|| self.intern(data.get_value(model, field, index)));
                self.count(id, change);
                self.members[member].counted.push(id);
                new_count += 1;
            }
        }
        new_count
    }

    /// Forgets the values of each field from the index that `get_kept_count` gives.
    pub fn truncate(&mut self, get_kept_count: impl Fn(FieldId) -> usize) {
        for member in 0..self.members.len() {
            let Member { field, change, start, ref mut counted } = self.members[member];
            let kept_count = get_kept_count(field).saturating_sub(start).min(counted.len());
            counted.split_off(kept_count).into_iter().for_each(|id| self.count(id, -change));
        }
    }

    fn intern(&mut self, value: Value) -> usize {
        *self.ids.entry(value).or_insert_with_key(|value| {
            self.values.push((value.clone(), 0));
            self.values.len() - 1
        })
    }

    fn count(&mut self, id: Option<usize>, change: isize) {
        self.balance += change;
        let Some(id) = id else { return };
        self.values[id].1 += change;
        if change > 0 {
            self.candidates.push_back(id);
            if let Value::Number(number) = self.values[id].0 {
                self.free_from = self.free_from.map(|from| from.min(number));
            }
        }
    }

    pub fn get_count(&self, value: &Value) -> isize {
        self.ids.get(value).map_or(0, |&id| self.values[id].1)
    }

    /// A value with a positive count. `pick_index` selects it among a number of candidates, oldest first.
    pub fn pick_value(&mut self, mut pick_index: impl FnMut(usize) -> usize) -> Option<Value> {
        while !self.candidates.is_empty() {
            let index = pick_index(self.candidates.len());
            match &self.values[self.candidates[index]] {
                (value, 1..) => return Some(value.clone()),
                _ => self.candidates.swap_remove_front(index),
            };
        }
        None
    }

    /// The least number of `range` that has not been taken.
    pub fn find_free_number(&mut self, range: Interval) -> Option<i128> {
        let mut numbers = self.free_from.unwrap_or(range.low)..=range.high;
        self.free_from = Some(numbers.find(|&it| self.get_count(&Value::Number(it)) == 0)?);
        self.free_from
    }
}
