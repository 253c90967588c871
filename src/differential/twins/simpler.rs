//! The smaller neighbours of any `serde` value.
//!
//! The value becomes a tree of numbers, strings, lists and maps, as CBOR has them. The tree is edited
//! with no regard for the type, and the type then reads it back or refuses it. So a tuple never loses
//! a field, and whatever a type checks as it is deserialized holds of its neighbours too.

use std::collections::BTreeMap;
use std::iter;
use std::rc::Rc;

use ciborium::Value;
use ciborium::value::Integer;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::cuts::cut_long_lists;
use crate::problem::spans;

type Edits<T> = Box<dyn Iterator<Item = T>>;

/// Values like this one with fewer items, or with numbers nearer to 0, the boldest first.
///
/// Each is shorter in CBOR, or as long and earlier in byte order, so following them comes to an end.
pub fn simpler<T: Serialize + DeserializeOwned>(value: &T) -> impl Iterator<Item = T> + use<T> {
    let bound = rank(value);
    let tree = Value::serialized(value).unwrap_or(Value::Null);
    let edited =
        cut_long_lists(tree.clone()).chain(edits(tree.clone())).chain(equal_numbers_lowered(tree));
    edited.filter_map(|tree| tree.deserialized().ok()).filter(move |other| rank(other) < bound)
}

fn rank(value: &impl Serialize) -> (usize, Vec<u8>) {
    let mut cbor = Vec::new();
    ciborium::into_writer(value, &mut cbor).expect("cases are plain data");
    (cbor.len(), cbor)
}

fn edits(tree: Value) -> Edits<Value> {
    let parts: Vec<_> = recursive_parts(&tree).cloned().collect();
    let own: Edits<Value> = match tree {
        Value::Bool(true) => Box::new(iter::once(false.into())),
        Value::Integer(number) => Box::new(lowered(number).map(Value::Integer)),
        Value::Float(number) => {
            let whole = number as i64;
            let wholes = iter::once(whole.into()).chain(towards_zero(whole.into()));
            Box::new(wholes.map(|whole| Value::Float(whole as f64)))
        }
        Value::Text(text) => {
            let plainer = |_| Box::new(['a', 'b', ' ', '0', 'A', '¡'].into_iter()) as _;
            Box::new(
                list_edits(text.chars().collect(), plainer).map(String::from_iter).map(Value::Text),
            )
        }
        Value::Bytes(bytes) => {
            let lower = |byte: u8| Box::new(towards_zero(byte.into()).map(|byte| byte as u8)) as _;
            Box::new(list_edits(bytes, lower).map(Value::Bytes))
        }
        Value::Array(items) => {
            Box::new(list_edits(items.clone(), edits).chain(sums(items)).map(Value::Array))
        }
        Value::Map(entries) => Box::new(list_edits(entries, entry_edits).map(Value::Map)),
        // A number of more than 64 bits is its bytes under a tag.
        Value::Tag(tag, inner) => {
            Box::new(edits(*inner).map(move |new| Value::Tag(tag, new.into())))
        }
        _ => return Box::new(iter::empty()),
    };
    // `Some(x)` is just `x` in the tree, and `None` is null.
    Box::new(parts.into_iter().chain(own).chain([Value::Null]))
}

/// What could stand in for a node of a recursive type, as `x` does for `{"Add": [x, y]}`.
fn recursive_parts(tree: &Value) -> impl Iterator<Item = &Value> {
    fn children(tree: &Value) -> impl Iterator<Item = &Value> {
        let values = tree.as_map().into_iter().flatten().map(|(_, value)| value);
        values.chain(tree.as_array().into_iter().flatten())
    }
    let below = children(tree).flat_map(|child| iter::once(child).chain(children(child)));
    // A struct is a map, and an enum is a map or just the name of a variant.
    below.filter(|part| tree.is_map() && (part.is_map() || part.is_text()))
}

fn entry_edits((key, value): (Value, Value)) -> Edits<(Value, Value)> {
    let new_values = edits(value.clone()).zip(iter::repeat(key.clone()));
    Box::new(new_values.map(|(value, key)| (key, value)).chain(edits(key).zip(iter::repeat(value))))
}

/// The list with a span deleted, then with a span made as plain as can be, and then with one item edited.
fn list_edits<T: Clone + 'static>(items: Vec<T>, item_edits: fn(T) -> Edits<T>) -> Edits<Vec<T>> {
    let length = items.len();
    let items = Rc::<[T]>::from(items);
    let plainest = move |item: &T| item_edits(item.clone()).next().unwrap_or_else(|| item.clone());

    let deleted = spans(length).map(|span| (span, Vec::new()));
    let blanked = spans(length).filter(|span| span.len() > 1).map({
        let items = Rc::clone(&items);
        move |span| (span.clone(), items[span].iter().map(plainest).collect())
    });
    let edited = (0..length).flat_map({
        let items = Rc::clone(&items);
        move |at| item_edits(items[at].clone()).map(move |item| (at..at + 1, vec![item]))
    });
    let splices = deleted.chain(blanked).chain(edited);
    Box::new(
        splices.map(move |(span, new)| [&items[..span.start], &new, &items[span.end..]].concat()),
    )
}

/// The list with two neighbours added up. A bug that needs a total, as in `[147, 109]`, goes away if
/// either is deleted or lowered.
fn sums(items: Vec<Value>) -> impl Iterator<Item = Vec<Value>> {
    (1..items.len()).filter_map(move |at| {
        let sum = i128::from(items[at - 1].as_integer()?) + i128::from(items[at].as_integer()?);
        Some([&items[..at - 1], &[Value::Integer(sum.try_into().ok()?)], &items[at + 1..]].concat())
    })
}

/// A bug that needs a repeat, as in `[77, 77]`, goes away if either number is lowered alone.
fn equal_numbers_lowered(mut tree: Value) -> impl Iterator<Item = Value> {
    let mut counts = BTreeMap::<Integer, usize>::new();
    each_number(&mut tree, &mut |number| *counts.entry(*number).or_default() += 1);
    let repeated = counts.into_iter().filter(|&(_, count)| count > 1);
    let changes = repeated.flat_map(|(old, _)| lowered(old).map(move |new| (old, new)));
    changes.map(move |(old, new)| {
        let mut tree = tree.clone();
        each_number(&mut tree, &mut |number| *number = if *number == old { new } else { *number });
        tree
    })
}

fn each_number(tree: &mut Value, visit: &mut impl FnMut(&mut Integer)) {
    match tree {
        Value::Integer(number) => visit(number),
        Value::Array(items) => items.iter_mut().for_each(|item| each_number(item, visit)),
        Value::Map(entries) => {
            for (key, value) in entries {
                each_number(key, visit);
                each_number(value, visit);
            }
        }
        _ => {}
    }
}

fn lowered(number: Integer) -> impl Iterator<Item = Integer> {
    towards_zero(number.into()).filter_map(|number| number.try_into().ok())
}

/// 0, and then steps of each power of two. For -20: 0, -4, -12, -16, -18, -19, and lastly 20.
fn towards_zero(number: i128) -> impl Iterator<Item = i128> {
    let steps = (0..64).rev().map(|bit| 1 << bit).filter(move |&step| step < number.abs());
    let nearer = steps.map(move |step| number - number.signum() * step);
    (number != 0).then_some(0).into_iter().chain(nearer).chain((number < 0).then_some(-number))
}
