//! Patterns across the fields of a long list: diagonals, lines and lattices.

use super::attack::Attack;
use super::blueprint::{list_long_fields, map_rank};
use crate::spec::model::Model;

const CURE: &str = "Check the running time, and counts that may overflow, when many rows tie.";

/// The ranks of row `index` of `count`, in the even and in the odd fields.
type Pattern = fn(usize, usize) -> [usize; 2];

const PATTERNS: [(&str, Pattern); 6] = [
    ("rows on a diagonal", |index, _| [index, index]),
    ("rows on an anti-diagonal", |index, count| [index, count - 1 - index]),
    ("rows that tie in one field", |index, _| [0, index]),
    ("rows that tie in one field", |index, count| [index, count - 1]),
    ("rows on a square lattice", |index, count| [index / count.isqrt(), index % count.isqrt()]),
    ("rows on two crossing lines", |index, count| match index % 2 {
        0 => [index, count / 4 * 2],
        _ => [count / 4 * 2, index],
    }),
];

pub fn list_attacks(model: &Model) -> Vec<Attack> {
    let fields = list_long_fields(model);
    let attacks = PATTERNS.into_iter().filter(|_| fields.len() > 1).map(|(name, pattern)| {
        let fields = fields.clone();
        Attack::new(name, CURE, move |blueprint| {
            // The parity restarts in each row, and continues across parallel arrays.
            let model = blueprint.model;
            let get_parity = |ordinal: usize| {
                let group = model.fields[fields[ordinal]].group;
                let earlier =
                    fields[..ordinal].iter().filter(|&&id| model.fields[id].group == group);
                if model.groups[group].is_array { ordinal % 2 } else { earlier.count() % 2 }
            };
            blueprint.fill_fields(&fields, |ordinal, count, range| {
                let parity = get_parity(ordinal);
                let ranks = (0..count).map(move |index| pattern(index, count)[parity]);
                let rank_count = ranks.clone().max()? + 1;
                Some(ranks.map(move |rank| map_rank(rank, rank_count, range)))
            })
        })
    });
    attacks.collect()
}
