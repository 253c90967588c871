//! What each field is for, as far as the spec shows: a size, the number of tests, or an index.

use crate::spec::arithmetic::Operator;
use crate::spec::expr::{Expr, Place};
use crate::spec::model::{Field, FieldId, Group, GroupId, Item, Kind, Model, ROOT, Role, Step};

/// A bound on indices that is no larger than this is a size, like `n` in `u, v: 1..n`.
const MAX_IMPLICIT_SIZE: i128 = 10_000_000;

pub fn assign(model: &mut Model, has_selectors: bool) {
    for (field, role) in sizes(model) {
        model.fields[field].role = role;
    }
    for field in (0..model.fields.len()).rev() {
        if model.fields[field].role != Role::Value {
            for source in sources(model, field) {
                model.fields[source].role = Role::Size;
            }
        }
    }
    for id in 0..model.fields.len() {
        let field = &model.fields[id];
        let varies = [&field.low, &field.high].iter().any(|it| model.varies_in(it, field.group));
        model.fields[id].is_positional |= varies;
        model.fields[id].target = target(model, id);
        model.fields[id].is_lower_end = is_lower_end(model, id);
    }
    for group in 1..model.groups.len() {
        model.groups[group].is_independent = is_independent(model, &model.groups[group]);
        // One alternative can only select what another has added in an earlier iteration.
        let shares_values =
            has_selectors && matches!(model.groups[group].body[..], [Step::Choice(_)]);
        if let Some(count) = test_count(model, group).filter(|_| !shares_values) {
            model.fields[count].role = Role::Tests;
        }
    }
    model.needs_reparse = (0..model.groups.len()).any(|group| is_ambiguous(model, group));
}

fn sizes(model: &Model) -> Vec<(FieldId, Role)> {
    let mut counts: Vec<&Expr> = model.groups.iter().flat_map(|group| &group.count).collect();
    counts.extend(model.groups.iter().flat_map(|group| &group.graph).map(|graph| &graph.high));
    let mut sizes = Vec::new();
    for (id, field) in model.fields.iter().enumerate() {
        if let Some(pattern) = field.pattern() {
            counts.extend(pattern.counts.iter().flatten());
            let is_fixed = |[least, most]: &[Expr; 2]| least == most && most.places().count() == 0;
            sizes.extend((!pattern.counts.iter().all(is_fixed)).then_some((id, Role::Size)));
        }
        let is_pair = model.fields.get(id + 1).is_some_and(|next| {
            next.high == field.high && next.group == field.group && field.group != ROOT
        });
        let is_shared = |size: FieldId| {
            let size = &model.fields[size];
            size.group != field.group && size.hull.high <= MAX_IMPLICIT_SIZE
        };
        if is_pair && field.high.link().is_some_and(|link| is_shared(link.field)) {
            counts.push(&field.high);
        }
    }
    sizes.extend(counts.iter().flat_map(|count| count.places()).map(|it| (it.field(), Role::Size)));
    for part in counts.iter().flat_map(|count| count.parts()) {
        if let Expr::Binary(Operator::Power, _, exponent) = part {
            sizes.extend(exponent.places().map(|place| (place.field(), Role::Exponent)));
        }
    }
    sizes
}

/// The fields that force a size up: `n` in `m: n-1..1e5`, or in `where sum(m) == n`.
fn sources(model: &Model, size: FieldId) -> Vec<FieldId> {
    let mut sources: Vec<_> = model.fields[size].low.places().map(Place::field).collect();
    for watch in &model.fields[size].watches {
        if let Expr::Binary(Operator::Equal, left, right) = &model.rules[watch.rule].test {
            for (total, parts) in [(left, right), (right, left)] {
                if parts.places().all(|place| model.fields[place.field()].role != Role::Value) {
                    sources.extend(total.link().map(|link| link.field));
                }
            }
        }
    }
    sources.retain(|&source| model.fields[source].role == Role::Value);
    sources
}

fn target(model: &Model, id: FieldId) -> Option<FieldId> {
    let field = &model.fields[id];
    let grows_faster = field.high.parts().any(|part| {
        matches!(part, Expr::Binary(Operator::Multiply | Operator::Power, ..) | Expr::Fold(_))
    });
    if grows_faster || !matches!(field.kind, Kind::Number { places: 0 }) {
        return None;
    }
    field.high.parts().find_map(|part| match part {
        Expr::Position(group) => model.groups[*group].link.map(|link| link.field),
        Expr::Field(Place::Latest(bound)) if model.fields[*bound].role == Role::Size => {
            Some(*bound)
        }
        Expr::Field(place) => model.fields[place.field()].target,
        Expr::Length(text) => text.field(),
        _ => None,
    })
}

fn is_independent(model: &Model, group: &Group) -> bool {
    let has_even_ends = group.graph.as_ref().is_none_or(|graph| {
        let ends = graph.ends.map(|end| &model.fields[end]);
        ends.iter().all(|end| end.low == graph.low && end.high == graph.high)
    });
    let is_free = |&field: &FieldId| {
        let field = &model.fields[field];
        field.pattern().is_none() && field.watches.is_empty() && !field.is_positional
    };
    has_even_ends
        && group.children.is_empty()
        && group.sentinel.is_none()
        && group.own_fields.iter().all(is_free)
        && group.body.iter().all(|step| matches!(step, Step::Line(_)))
}

/// `t; repeat t { a, b }` and `n; repeat n { x, y }` only differ in their names, so names count.
fn test_count(model: &Model, id: GroupId) -> Option<FieldId> {
    let group = &model.groups[id];
    let count = group.link.filter(|link| link.slope == 1 && link.offset == 0)?.field;
    let is_alone = model.groups[ROOT].children == [id] && !group.is_array;
    let is_read_inside = model.fields.iter().any(|it| it.high.fields().any(|read| read == count));
    let has_sizes = group.fields.clone().any(|field| model.fields[field].role != Role::Value);
    let is_likely = match model.fields[count].name.to_ascii_lowercase().as_str() {
        "" | "t" | "tc" | "tt" | "z" => true,
        "n" | "m" | "h" => false,
        name => name.contains("test") || name.contains("case") || has_sizes && group.body.len() > 1,
    };
    let is_shaped = group.shape != Default::default();
    (is_alone && is_likely && !is_read_inside && !is_shaped).then_some(count)
}

/// Whether a generated run of a group might read differently, or might break a rule by being sorted.
fn is_ambiguous(model: &Model, id: GroupId) -> bool {
    let group = &model.groups[id];
    let leading_word = |&alternative: &GroupId| match model.groups[alternative].body.first() {
        Some(Step::Line(items)) => match &items[0] {
            Item::Literal(text) if !text.is_empty() => text.split(|&it| it == b' ').next(),
            _ => None,
        },
        _ => None,
    };
    let has_ambiguous_alternatives = group.body.iter().any(|step| {
        let Step::Choice(alternatives) = step else { return false };
        let mut words: Vec<_> = alternatives.iter().map(leading_word).collect();
        words.sort();
        words[0].is_none() || words.windows(2).any(|pair| pair[0] == pair[1])
    });
    let has_ambiguous_text =
        group.own_fields.iter().map(|&field| &model.fields[field]).any(|field| {
            field.pattern().is_some_and(|it| it.letters.contains(b' ') || field.hull.low == 0)
        });
    let is_positional = group.fields.clone().any(|field| model.fields[field].is_positional);
    has_ambiguous_alternatives
        || has_ambiguous_text
        || model.get_hidden_count(id).is_some()
        || group.shape.sorted && (is_positional || !group.is_array && !group.is_independent)
}

/// Knows `l: 1..n, r: l..n`, `r: 1..n, l: 1..r` and `l: 1..n, length: 1..n-l+1`. Of fields with the
/// same bounds, like `x1, y1, x2, y2: 1..n`, the first half are taken for lower ends.
fn is_lower_end(model: &Model, id: FieldId) -> bool {
    let field = &model.fields[id];
    let beside = model.groups[field.group].own_fields.iter().map(|&it| (it, &model.fields[it]));
    let values: Vec<_> = beside.filter(|(_, it)| it.role == Role::Value).collect();
    let is_bounded_by = |lower: &Field, upper: FieldId| {
        lower.high.link().is_some_and(|link| link.field == upper && link.slope > 0)
    };
    if values.iter().any(|(_, other)| is_bounded_by(other, id)) {
        return false;
    }
    let is_paired = values.iter().any(|&(at, other)| {
        is_bounded_by(field, at) || other.low.fields().chain(other.high.fields()).any(|it| it == id)
    });
    let mut matching = values.iter().filter(|(_, it)| it.low == field.low && it.high == field.high);
    let half = matching.clone().count() / 2;
    is_paired || matching.position(|&(at, _)| at == id).is_some_and(|index| index < half)
}
