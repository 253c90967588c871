//! Makes the rows of a `distinct` repeat of independent numbers differ, in expected linear time.

use std::collections::HashSet;

use super::generator::{Generated, Generator};
use crate::spec::arithmetic::multiply;
use crate::spec::generation_error::Cause;
use crate::spec::interval::Interval;
use crate::spec::model::GroupId;

impl Generator<'_> {
    /// Replaces each duplicate row in the latest run of group `id` with a uniformly random unused one.
    pub(super) fn replace_duplicate_rows(&mut self, id: GroupId) -> Generated {
        let fields = &self.model.groups[id].own_fields;
        let rows = self.state.data.runs[id].latest();
        let ranges = self.widen_ranges(id, rows.len())?;
        let columns = &mut self.state.data.columns;
        let mut used_ranks = HashSet::with_capacity(rows.len());
        let is_duplicate = |&row: &usize| {
            let values = fields.iter().map(|&field| columns[field].numbers.get(row));
            !used_ranks.insert(compute_rank(&ranges, values))
        };
        let duplicates: Vec<_> = rows.clone().filter(is_duplicate).collect();
        let tuple_count = count_tuples(&ranges);
        if tuple_count <= 2 * rows.len() as i128 {
            let mut free_ranks: Vec<_> =
                (0..tuple_count as u64).filter(|rank| !used_ranks.contains(rank)).collect();
            self.rng.shuffle(&mut free_ranks);
            for (row, mut rank) in duplicates.into_iter().zip(free_ranks) {
                for (&field, range) in fields.iter().zip(&ranges).rev() {
                    let radix = range.width() as u64 + 1;
                    columns[field].numbers.set(row, range.low + i128::from(rank % radix));
                    rank /= radix;
                }
            }
        } else {
            // More than half of the tuples are free, so a row takes fewer than two tries on average.
            let mut values = Vec::new();
            for row in duplicates {
                loop {
                    values.clear();
                    values.extend(ranges.iter().map(|&range| self.rng.within(range)));
                    if used_ranks.insert(compute_rank(&ranges, values.iter().copied())) {
                        break;
                    }
                }
                for (&field, &value) in fields.iter().zip(&values) {
                    columns[field].numbers.set(row, value);
                }
            }
        }
        self.state.add_work(4 * rows.len());
        Ok(())
    }

    /// The ranges of the fields of group `id`, doubled from those of the scale until they hold
    /// `row_count` tuples.
    fn widen_ranges(&mut self, id: GroupId, row_count: usize) -> Generated<Vec<Interval>> {
        let group = &self.model.groups[id];
        let fields = group.own_fields.iter().copied();
        let domains =
            fields.clone().map(|it| self.get_domain(it)).collect::<Generated<Vec<_>>>()?;
        let capacity = count_tuples(&domains);
        if capacity < row_count as i128 {
            self.limit_iterations(id, capacity as usize);
            self.history.planned_length = 0;
            return Err(Cause::TOO_FEW_VALUES.at(group.span));
        }
        let mut ranges: Vec<_> =
            fields.zip(&domains).map(|(field, &domain)| self.cap_to_scale(field, domain)).collect();
        while count_tuples(&ranges) < row_count as i128 {
            for (range, domain) in ranges.iter_mut().zip(&domains) {
                let margin = range.width() / 2 + 1;
                *range = domain.toward(Interval::new(range.low - margin, range.high + margin));
            }
        }
        Ok(ranges)
    }
}

fn count_tuples(ranges: &[Interval]) -> i128 {
    ranges.iter().map(|range| range.width() + 1).fold(1, multiply)
}

/// The lexicographic index of `values` among the tuples of `ranges`, modulo 2^64. A collision only
/// replaces a row that was not a duplicate.
fn compute_rank(ranges: &[Interval], values: impl Iterator<Item = i128>) -> u64 {
    ranges.iter().zip(values).fold(0, |rank: u64, (range, value)| {
        rank.wrapping_mul((range.width() + 1) as u64).wrapping_add((value - range.low) as u64)
    })
}
