//! Integer keys that collide in `std::unordered_map`, and in Python's `dict` and `set`.

use std::iter;

use super::attack::{Attack, AttackTarget};
use super::blueprint::{get_capacity, list_data_fields};
use crate::spec::interval::Interval;
use crate::spec::model::{FieldId, Model};

/// An attack that causes fewer probes at full size is not listed.
const MIN_PROBES: i128 = 10_000_000;

pub fn list_attacks(model: &Model, target: &AttackTarget) -> Vec<Attack> {
    let mut fields = list_data_fields(model);
    fields.retain(|&id| model.fields[id].places() == 0 && model.fields[id].hull.width() >= 10_000);
    let mut attacks = list_bucket_attacks(model, &fields, &target.bucket_counts);
    // Distinct keys need a wide range to be selected from, and too few join a set's probe sequence.
    let is_wide = |&id: &FieldId| model.fields[id].hull.width() >= 64 * get_capacity(model, id);
    let tables: &[PythonTable] = match requires_distinct(model, &fields) {
        _ if !target.is_python || fields.is_empty() => &[],
        true if fields.iter().any(is_wide) => &[PythonTable::Dict],
        true => &[],
        false => &[PythonTable::Dict, PythonTable::Set],
    };
    attacks.extend(tables.iter().map(|table| table.make_attack(&fields)));
    attacks
}

fn requires_distinct(model: &Model, fields: &[FieldId]) -> bool {
    fields.iter().any(|&id| model.groups[model.fields[id].group].shape.distinct)
}

fn list_bucket_attacks(model: &Model, fields: &[FieldId], bucket_counts: &[u64]) -> Vec<Attack> {
    const NAME: &str = "keys that collide in std::unordered_map";
    const CURE: &str = "Use std::map, sort the keys, or supply a randomly seeded hash function.";
    let is_distinct = requires_distinct(model, fields);
    let is_effective = |&id: &FieldId| {
        let (count, range) = (get_capacity(model, id), model.fields[id].hull);
        let plans = rank_bucket_plans(bucket_counts, count, range, is_distinct);
        plans.first().is_some_and(|plan| plan.probe_count >= MIN_PROBES)
    };
    if !fields.iter().any(is_effective) {
        return Vec::new();
    }
    // A program may store a few more keys than the input has, so the second plan is also tried.
    let variants = [(0, false), (0, true), (1, false)].into_iter();
    let attacks = variants.filter(|it| !(it.1 && is_distinct)).map(|(rank, uses_prefix_sums)| {
        let (fields, bucket_counts) = (fields.to_vec(), bucket_counts.to_vec());
        Attack::new(NAME, CURE, move |blueprint| {
            blueprint.fill_fields(&fields, |_, count, range| {
                let key_range = if uses_prefix_sums { Interval::new(0, 1 << 62) } else { range };
                let plans =
                    rank_bucket_plans(&bucket_counts, count as i128, key_range, is_distinct);
                if uses_prefix_sums {
                    let plan = plans.iter().find(|plan| range.contains(plan.bucket_count))?;
                    return Some(vec![plan.bucket_count; count]);
                }
                Some(plans.get(rank)?.list_keys(count, range, is_distinct))
            })
        })
    });
    attacks.collect()
}

/// Keys that share one bucket while the table has `bucket_count` buckets.
struct BucketPlan {
    bucket_count: i128,
    /// Keys in other buckets, which make the table grow to `bucket_count`.
    filler_count: i128,
    colliding_count: i128,
    /// An estimate.
    probe_count: i128,
}

/// The plans for `count` keys in `range`, the most expensive first.
fn rank_bucket_plans(
    bucket_counts: &[u64],
    count: i128,
    range: Interval,
    is_distinct: bool,
) -> Vec<BucketPlan> {
    let plans = bucket_counts.array_windows().filter_map(|&[previous, bucket_count]| {
        let (min_size, bucket_count) = (i128::from(previous) + 1, i128::from(bucket_count));
        let available = (range.high - range.low.max(0)).checked_div(bucket_count)? + 1;
        let colliding_count = available.min(count).min(bucket_count);
        let filler_count = (min_size - colliding_count).max(0);
        let size = filler_count + colliding_count;
        // Insertions collide only after the table has grown. Repeated keys always do.
        let insertion_probes = colliding_count.pow(2) - (min_size - filler_count).pow(2);
        let lookup_probes = if is_distinct { 0 } else { (count - size) * colliding_count };
        let probe_count = (insertion_probes + lookup_probes) / 2;
        let plan = BucketPlan { bucket_count, filler_count, colliding_count, probe_count };
        (size <= count && colliding_count > 1 && probe_count > 0).then_some(plan)
    });
    let mut plans: Vec<_> = plans.collect();
    plans.sort_by_key(|plan| -plan.probe_count);
    plans
}

impl BucketPlan {
    fn list_keys(&self, count: usize, range: Interval, is_distinct: bool) -> Vec<i128> {
        let start = range.low.max(0);
        let mut fillers = (start..).filter(|key| (key - start) % self.bucket_count != 0);
        let colliding = (0..self.colliding_count).map(|index| start + index * self.bucket_count);
        let mut keys: Vec<_> = fillers.by_ref().take(self.filler_count as usize).collect();
        match is_distinct {
            true => keys.extend(colliding.chain(fillers).take(count - keys.len())),
            false => keys.extend(colliding.cycle().take(count - keys.len())),
        }
        keys
    }
}

/// CPython's open-addressing tables. A small non-negative `int` is its own hash.
#[derive(Clone, Copy)]
enum PythonTable {
    Dict,
    Set,
}

impl PythonTable {
    fn make_attack(self, fields: &[FieldId]) -> Attack {
        let name = match self {
            Self::Dict => "keys that collide in Python's dict",
            Self::Set => "keys that collide in Python's set",
        };
        let cure = "XOR each key with one random number, convert keys to str, or sort instead.";
        let fields = fields.to_vec();
        Attack::new(name, cure, move |blueprint| {
            let is_distinct = requires_distinct(blueprint.model, &fields);
            blueprint.fill_fields(&fields, |_, count, it| self.list_keys(count, it, is_distinct))
        })
    }

    /// For each table size, the least and the greatest number of keys at which it is in use.
    fn list_sizes(self) -> impl Iterator<Item = (usize, [usize; 2])> {
        let get_max_keys = move |size: usize| match self {
            Self::Dict => 2 * size / 3,
            Self::Set => (3 * (size - 1)).div_ceil(5) - 1,
        };
        iter::successors(Some((8, [0, get_max_keys(8)])), move |&(size, [_, max_keys])| {
            let factor = if matches!(self, Self::Set) && max_keys < 50_000 { 4 } else { 2 };
            Some((factor * size, [max_keys + 1, get_max_keys(factor * size)]))
        })
    }

    /// The first slot of each step in the probe sequence of `key`, and whether its hash still
    /// perturbs the next step. After that, all keys follow one cycle through the table.
    fn list_steps(key: i128, size: usize) -> impl Iterator<Item = (usize, bool)> {
        let states = iter::successors(Some((key as usize % size, key as usize)), move |state| {
            Some(((5 * state.0 + 1 + (state.1 >> 5)) % size, state.1 >> 5))
        });
        states.map(|(slot, perturbation)| (slot, perturbation != 0))
    }

    /// The slots that one step examines.
    fn list_slots(self, slot: usize, size: usize) -> std::ops::RangeInclusive<usize> {
        slot..=slot + if matches!(self, Self::Set) && slot + 9 < size { 9 } else { 0 }
    }

    /// Keys that occupy a long probe sequence, followed by keys that traverse it.
    fn list_keys(self, count: usize, range: Interval, is_distinct: bool) -> Option<Vec<i128>> {
        let start = range.low.max(0);
        let sizes = self.list_sizes().take_while(|&(size, [min_keys, _])| {
            min_keys < count
                && (size as i128) * if is_distinct { 64 } else { 1 } <= range.high - start
        });
        let plans = sizes.map(|(size, [min_keys, max_keys])| {
            let end = if is_distinct { count.min(max_keys) } else { count };
            let chain_length = (end / 2).min(max_keys - 1).max(min_keys);
            (chain_length * (end - chain_length), size, chain_length)
        });
        let (_, size, chain_length) = plans.max().filter(|plan| plan.2 > 0)?;
        let target = start + size as i128;
        let mut is_occupied = vec![false; size];
        let slots = Self::list_steps(target, size).flat_map(|it| self.list_slots(it.0, size));
        let slots = slots.filter(|&slot| !std::mem::replace(&mut is_occupied[slot], true));
        let get_key = |slot: usize| start + (slot as i128 - start).rem_euclid(size as i128);
        let mut keys: Vec<_> = slots.take(chain_length).map(get_key).collect();
        if !is_distinct {
            keys.resize(count, target);
            return Some(keys);
        }
        let joins_chain = |&key: &i128| {
            let mut steps = Self::list_steps(key, size).take_while(|step| step.1);
            steps.all(|(slot, _)| is_occupied[slot])
        };
        let search_end = range.high.min(target + 200 * count as i128);
        let others = (target..search_end).filter(joins_chain).chain(search_end..=range.high);
        keys.extend(others.take(count - chain_length));
        Some(keys)
    }
}
