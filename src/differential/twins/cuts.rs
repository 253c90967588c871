//! Deletions from the long lists of a CBOR tree, at any depth.
//!
//! A depth-first walk would edit every item of one list before it shortened the next. Every
//! candidate is a copy of the whole tree, so the long lists are cut first, wherever they are.

use std::cmp::Reverse;
use std::ops::Range;

use ciborium::Value;

use crate::problem::spans;

/// Shorter sequences are cheap to edit, and include most tuples, structs and field names.
const MIN_LENGTH: usize = 16;

/// Copies of `tree` with one span of one long list, map or string deleted, the longest span first.
/// A span of integers is also replaced by its sum, which preserves a failure that needs a total.
pub fn cut_long_lists(mut tree: Value) -> impl Iterator<Item = Value> {
    let mut cuts = Vec::new();
    collect_cuts(&mut tree, &mut Vec::new(), &mut cuts);
    cuts.sort_by_key(|(_, span)| Reverse(span.len()));
    let edits = [delete_span, merge_span];
    let cuts = cuts.into_iter().flat_map(move |cut| edits.map(|edit| (cut.clone(), edit)));
    cuts.filter_map(move |((path, span), edit)| {
        let mut tree = tree.clone();
        let node =
            path.iter().fold(&mut tree, |node, &index| get_children(node).swap_remove(index));
        edit(node, span).map(|()| tree)
    })
}

/// The child indices that lead from the root to a sequence, and the span to delete from it.
type Cut = (Vec<usize>, Range<usize>);

fn collect_cuts(node: &mut Value, path: &mut Vec<usize>, cuts: &mut Vec<Cut>) {
    let length = match node {
        Value::Array(items) => items.len(),
        Value::Map(entries) => entries.len(),
        Value::Text(text) => text.chars().count(),
        Value::Bytes(bytes) => bytes.len(),
        _ => 0,
    };
    if length >= MIN_LENGTH {
        cuts.extend(spans(length).filter(|span| span.len() > 1).map(|span| (path.clone(), span)));
    }
    for (index, child) in get_children(node).into_iter().enumerate() {
        path.push(index);
        collect_cuts(child, path, cuts);
        path.pop();
    }
}

fn get_children(node: &mut Value) -> Vec<&mut Value> {
    match node {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Map(entries) => entries.iter_mut().map(|(_, value)| value).collect(),
        _ => Vec::new(),
    }
}

fn delete_span(node: &mut Value, span: Range<usize>) -> Option<()> {
    match node {
        Value::Array(items) => drop(items.drain(span)),
        Value::Map(entries) => drop(entries.drain(span)),
        Value::Bytes(bytes) => drop(bytes.drain(span)),
        Value::Text(text) => {
            *text = text.chars().take(span.start).chain(text.chars().skip(span.end)).collect()
        }
        _ => return None,
    }
    Some(())
}

fn merge_span(node: &mut Value, span: Range<usize>) -> Option<()> {
    let items = node.as_array_mut()?;
    let sum: Option<i128> =
        items[span.clone()].iter().map(|item| item.as_integer().map(i128::from)).sum();
    items.splice(span, [Value::Integer(sum?.try_into().ok()?)]);
    Some(())
}
