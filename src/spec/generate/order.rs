//! Arranges a sequence, or makes it resemble another.

use super::rng::Rng;

/// How an array's values, or a text's letters, are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Unchanged,
    Sorted,
    Reversed,
    NearlySorted,
    Rotated,
    Mountain,
    Palindrome,
    Periodic,
    Runs,
}

impl Order {
    /// Whether it only moves items, and copies none over others.
    pub fn keeps_values(self) -> bool {
        !matches!(self, Self::Palindrome | Self::Periodic | Self::Runs)
    }

    pub fn arrange<T: Copy + Ord>(self, items: &mut [T], rng: &mut Rng) {
        let length = items.len();
        if length < 2 {
            return;
        }
        if self.keeps_values() && self != Self::Unchanged {
            items.sort_unstable();
        }
        match self {
            Self::Unchanged | Self::Sorted => {}
            Self::Reversed => items.reverse(),
            Self::NearlySorted => items.swap(rng.below(length), rng.below(length)),
            Self::Rotated => items.rotate_left(rng.below(length)),
            Self::Mountain => {
                let up = items.iter().step_by(2);
                let down = items[1..].iter().step_by(2).rev();
                let mountain: Vec<T> = up.chain(down).copied().collect();
                items.copy_from_slice(&mountain);
            }
            Self::Palindrome => (0..length / 2).for_each(|at| items[length - 1 - at] = items[at]),
            Self::Periodic => {
                let longest = if rng.one_in(3) { length / 2 } else { (length / 2).min(3) };
                let period = 1 + rng.below(longest).max(usize::from(length > 2));
                (period..length).for_each(|at| items[at] = items[at - period]);
            }
            Self::Runs => {
                let run = 2 + rng.below(length.isqrt());
                for at in 1..length {
                    if !rng.one_in(run) {
                        items[at] = items[at - 1];
                    }
                }
            }
        }
        // One defect in a pattern distinguishes "almost" from "exactly".
        if !self.keeps_values() && rng.one_in(3) {
            items[rng.below(length)] = items[rng.below(length)];
        }
    }
}

/// Overwrites `items` with a slice of `earlier`, and applies up to two edits. Two random sequences
/// are almost never a few operations apart, which many problems ask about.
pub fn copy_with_edits<T: Copy + Ord>(items: &mut [T], earlier: &[T], rng: &mut Rng) {
    let mut length = items.len().min(earlier.len());
    if length == 0 {
        return;
    }
    // A shorter slice at another offset is an insertion or an overlap.
    if rng.one_in(3) {
        length -= rng.below(length.min(4));
    }
    let mut offset = |spare: usize| [0, spare, rng.below(spare + 1)][rng.below(3)];
    let slice = &earlier[offset(earlier.len() - length)..][..length];
    let start = offset(items.len() - length);
    let copy = &mut items[start..start + length];
    let fresh = rng.pick(copy);
    copy.copy_from_slice(slice);
    for _ in 0..rng.pick(&[0, 1, 1, 1, 1, 1, 2, 2]) {
        apply_random_edit(copy, fresh, rng);
    }
}

/// The first index, the last, or a random one.
pub fn pick_outlier_index(length: usize, rng: &mut Rng) -> usize {
    let any = rng.below(length);
    rng.pick(&[0, length - 1, any])
}

fn apply_random_edit<T: Copy>(items: &mut [T], fresh: T, rng: &mut Rng) {
    let length = items.len();
    let [one, other] = [rng.below(length), rng.below(length)];
    let part = one.min(other)..=one.max(other);
    let few = (1 + rng.below(3)) % length;
    match rng.below(12) {
        0 => items.reverse(),
        1 => items[part].reverse(),
        2 | 3 => rng.shuffle(items),
        4 => items.rotate_left(one),
        5 => items.rotate_left(few),
        6 => items.rotate_right(few),
        7 => items[part].rotate_left(1),
        8 => items.swap(one, other),
        9 => items.swap(one, one.saturating_sub(1)),
        _ => items[one] = fresh,
    }
}
