//! The order in which edits are tried. Running a candidate is expensive, so edits that remove
//! tokens come first, and a large input gets only a sample of its edits.

use super::sample::sample;
use super::values::{self, Change};
use crate::spec::edit::cut::{self, Axis, Cut, Repair};
use crate::spec::edit::edges::Pairs;
use crate::spec::input::Input;
use crate::spec::model::{FieldId, Model, Role};

#[derive(Debug)]
pub(super) enum Action {
    /// Keep at most `size` positions of each axis, starting `offset / 256` of the way through.
    Window {
        size: usize,
        offset: usize,
        repair: Repair,
    },
    Cut(Cut),
    Change(Change),
    /// Delete something and change a few values, at random.
    Mutate(u64),
    /// Generate a new, smaller input.
    Regenerate(u64),
}

/// One kind of edit.
#[derive(Clone, Copy, Debug)]
pub struct Pass(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    /// Keep a short window of each axis, at this many offsets.
    Windows(usize),
    /// Delete spans of this many tests.
    Tests(usize),
    /// Keep only the first or the last position of one list.
    Ends,
    /// Keep this many from either end of a list that has up to twice as many.
    Halves(usize),
    /// Delete spans of this many elements, iterations, vertices or letters.
    Delete(usize, Repair),
    /// Delete one element, and subtract it from a total.
    Totals,
    /// Contract an edge.
    Edges,
    /// Delete two positions that lie apart, like matching brackets or the ends of a palindrome.
    DistantPairs,
    Columns,
    EqualValues,
    Values,
    Letters,
    Mutate,
    Regenerate,
}

/// A longer input is too large to try every edit on.
const MAX_SMALL_BYTES: usize = 2000;

/// A list with more spans than this has already survived the deletion of longer ones.
const MAX_UNSAMPLED_SPANS: usize = 16;

pub fn list_passes() -> impl Iterator<Item = Pass> {
    use {Kind::*, Repair::*};
    let spans = |repairs: &'static [Repair]| {
        let sizes = (0..26).rev().map(|bit| 1 << bit);
        sizes.flat_map(move |size| repairs.iter().map(move |&repair| Delete(size, repair)))
    };
    let kinds = [Windows(4)].into_iter();
    let kinds = kinds.chain((0..26).rev().map(|bit| Tests(1 << bit)));
    // These cost four runs for an irreducible list, so it cannot delay a reducible one.
    let kinds = kinds.chain([Ends]).chain((0..26).rev().map(|bit| Halves(1 << bit)));
    let kinds = kinds.chain(spans(&[Relabel, Drop, Clamp]));
    let kinds = kinds.chain([Windows(32), Edges]);
    let kinds = kinds.chain(spans(&[Merge, Raise, Lower]));
    // Some elements can only be deleted in pairs or triples.
    let kinds = kinds.chain([Totals, DistantPairs, Delete(3, Relabel)]);
    kinds.chain([Columns, EqualValues, Values, Letters, Mutate, Regenerate]).map(Pass)
}

impl Pass {
    pub(super) fn list_actions(self, model: &Model, input: &Input) -> Vec<Action> {
        let data = input.data();
        let is_small = input.text().len() <= MAX_SMALL_BYTES;
        // How many offsets one pass tries, which is bounded by the time to repair each candidate.
        let budget = (200 * MAX_SMALL_BYTES / input.text().len().max(1)).clamp(3, 200);
        let axes = |is_included: &dyn Fn(FieldId) -> bool| -> Vec<Axis> {
            let fields = cut::axis_fields(model).filter(|&field| is_included(field));
            let axes = fields.flat_map(|field| cut::axes(model, data, field));
            axes.filter(|axis| axis.spare(model) > 0).collect()
        };
        let is_tests = |field: FieldId| model.fields[field].role == Role::Tests;
        let deletions = |axes: Vec<Axis>, size: usize, repair| {
            let spans =
                axes.into_iter().filter(|axis| axis.spare(model) > size / 2).flat_map(|axis| {
                    let spans = list_spans(axis, size, model);
                    let count = if spans.len() <= MAX_UNSAMPLED_SPANS {
                        MAX_UNSAMPLED_SPANS
                    } else {
                        budget
                    };
                    let spans = sample(spans, count);
                    spans.map(move |span| Action::Cut(Cut::deleting(axis, span, repair)))
                });
            sample(spans.collect(), 4 * budget.max(8)).collect()
        };
        let ends = |size: usize, longest: usize| {
            let lists = axes(&|it| !is_tests(it)).into_iter().filter(|axis| {
                (size + 1..=longest).contains(&axis.length)
                    && axis.length - size <= axis.spare(model)
            });
            let cuts = lists.flat_map(|axis| {
                [0, axis.length - size].map(|at| Cut::keeping(axis, at..at + size, Repair::Relabel))
            });
            sample(cuts.collect(), budget.max(8)).map(Action::Cut).collect()
        };
        // Few inputs are smaller than a tiny one, so a few random tries cover them.
        let count_tries = || (input.tokens().pow(2) + input.text().len()).min(150) as u64;
        let changes = |changes: Vec<_>| changes.into_iter().map(Action::Change).collect();
        match self.0 {
            Kind::Windows(_) | Kind::Ends | Kind::Halves(_) if is_small => Vec::new(),
            Kind::Windows(offsets) => list_windows(input.scale().length as usize, offsets),
            Kind::Ends => ends(1, usize::MAX),
            Kind::Halves(size) => ends(size, 2 * size),
            Kind::Tests(size) => deletions(axes(&is_tests), size, Repair::Relabel),
            Kind::Delete(size, repair) => {
                deletions(axes(&|it| !is_tests(it) && repair.suits(model, it)), size, repair)
            }
            Kind::Columns => changes(values::list_column_changes(model, data)),
            Kind::Letters => changes(values::list_letter_changes(model, data, budget)),
            _ if !is_small => Vec::new(),
            Kind::Totals => {
                let totals = model.plain_fields().flat_map(|total| {
                    let repair = Repair::Deduct(total);
                    deletions(axes(&|field| repair.suits(model, field)), 1, repair)
                });
                totals.collect()
            }
            Kind::Edges => {
                let cuts = axes(&|_| true).into_iter().flat_map(|axis| {
                    let pairs = Pairs::list_on_axis(model, axis.field);
                    pairs.flat_map(move |pairs| pairs.list_contractions(model, data, axis))
                });
                cuts.map(Action::Cut).collect()
            }
            Kind::DistantPairs => {
                let axes = axes(&|it| !is_tests(it)).into_iter().filter(|it| it.spare(model) > 1);
                sample(axes.flat_map(list_distant_pairs).collect(), budget / 2)
                    .map(Action::Cut)
                    .collect()
            }
            Kind::EqualValues => changes(values::list_equal_value_changes(model, data)),
            Kind::Values => changes(values::list_single_value_changes(model, data)),
            Kind::Mutate => (0..count_tries()).map(Action::Mutate).collect(),
            Kind::Regenerate => (0..2 * count_tries()).map(Action::Regenerate).collect(),
        }
    }
}

/// Spans that tile `axis` from its end, so that the last of each size is a binary search for its
/// length. The shortest spans start at every index.
fn list_spans(axis: Axis, size: usize, model: &Model) -> Vec<std::ops::Range<usize>> {
    let step = if size <= 3 && axis.length <= 12 { 1 } else { size };
    let ends = (1..=axis.length).rev().step_by(step).take(1 << 16);
    let spans = ends.map(|end| end.saturating_sub(size)..end);
    let is_useful = |span: &std::ops::Range<usize>| {
        span.len() > size / 2
            && span.len() <= axis.spare(model)
            && (step == size || span.len() == size)
    };
    let mut spans: Vec<_> = spans.filter(is_useful).collect();
    spans.reverse();
    spans
}

fn list_distant_pairs(axis: Axis) -> impl Iterator<Item = Cut> {
    let length = if axis.length <= 100 { axis.length } else { 0 };
    let pairs =
        (0..length).flat_map(move |one| (one + 2..length).rev().map(move |other| [one, other]));
    pairs.map(move |pair| Cut { axis, spans: pair.map(|at| at..at + 1), repair: Repair::Relabel })
}

/// Each window costs a pass over a large input, and the first that still fails ends the pass. So
/// the likeliest sizes come first, and every size is tried at one offset before the next.
fn list_windows(length: usize, offsets: usize) -> Vec<Action> {
    let offsets = (0..offsets).map(|index| (index * 256 / (offsets - 1), Repair::Relabel));
    let mut variants: Vec<_> = offsets.collect();
    // An overflow that took 200,000 modest values may need only three large ones.
    variants.splice(1..1, [(0, Repair::Clamp), (0, Repair::Raise)]);
    let sizes = [20, 6, 200, 2, 2000].into_iter().filter(|size| 4 * size < length);
    let windows =
        |(offset, repair)| sizes.clone().map(move |size| Action::Window { size, offset, repair });
    variants.into_iter().flat_map(windows).collect()
}
