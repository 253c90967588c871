//! Even sampling of a list of edits.

/// At most `count` items, evenly spread, with the first and the last.
pub fn sample<T>(items: Vec<T>, count: usize) -> impl Iterator<Item = T> {
    let last = items.len().saturating_sub(1).max(1);
    let bucket = move |index: usize| index * (count - 1) / last;
    let starts_a_bucket = move |index: usize| index == 0 || bucket(index) > bucket(index - 1);
    items.into_iter().enumerate().filter_map(move |(at, item)| starts_a_bucket(at).then_some(item))
}
