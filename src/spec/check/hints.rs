//! Recognizes the conditions that the generator meets by construction and not by search.

use crate::spec::arithmetic::Operator;
use crate::spec::expr::{Expr, Place};
use crate::spec::model::{FieldId, GroupId, Hint, Model};

/// Records what the condition `test`, which stands in `group`, requires of a field or of a graph.
pub fn record_hints(model: &mut Model, group: GroupId, test: &Expr) {
    match test {
        Expr::Fold(each) if each.operator == Operator::And => {
            record_hints(model, group, &each.term)
        }
        Expr::IsPrime(operand) => set_hint(model, operand, Hint::Prime, None),
        Expr::HasPath(path) => {
            let graph = model.groups[path.graph].fields.start;
            let [from, to] = &path.vertices;
            if is_known_before(from, graph) && is_known_before(to, graph) {
                return require_path(model, group, test, true);
            }
            let is_directed = model.groups[path.graph].shape.directed;
            for (source, target) in
                [(from, to), (to, from)].into_iter().take(if is_directed { 1 } else { 2 })
            {
                if find_field(target)
                    .is_some_and(|field| field >= model.groups[path.graph].fields.end)
                {
                    set_hint(
                        model,
                        target,
                        Hint::ReachableFrom(path.graph, source.clone()),
                        Some(source),
                    );
                }
            }
        }
        Expr::Binary(Operator::Equal, left, right) => {
            for (one, other) in [(left, right), (right, left)] {
                match (&**one, &**other) {
                    (Expr::Binary(Operator::Gcd, first, second), divisor) => {
                        for operand in [first, second] {
                            set_hint(
                                model,
                                operand,
                                Hint::MultipleOf(divisor.clone()),
                                Some(divisor),
                            );
                        }
                    }
                    (Expr::HasPath(_), Expr::Number(truth)) => {
                        require_path(model, group, one, *truth != 0)
                    }
                    _ => {}
                }
            }
        }
        _ => {}
    }
}

fn find_field(expr: &Expr) -> Option<FieldId> {
    match expr {
        Expr::Field(place @ (Place::Latest(_) | Place::Row(_))) => Some(place.field()),
        _ => None,
    }
}

/// Whether `expr` has its value before `field` gets one.
fn is_known_before(expr: &Expr, field: FieldId) -> bool {
    expr.places().all(|place| matches!(*place, Place::Latest(other) if other < field))
        && !expr.parts().any(|part| matches!(part, Expr::RowNumber | Expr::Position(_)))
}

/// Gives `hint` to the field that `operand` names, if the hint's `input` is known by then.
fn set_hint(model: &mut Model, operand: &Expr, hint: Hint, input: Option<&Expr>) {
    if let Some(field) =
        find_field(operand).filter(|&it| input.is_none_or(|input| is_known_before(input, it)))
    {
        model.fields[field].hint.get_or_insert(hint);
    }
}

fn require_path(model: &mut Model, group: GroupId, call: &Expr, should_reach: bool) {
    let Expr::HasPath(path) = call else { return };
    let edges = &mut model.groups[path.graph];
    if edges.parent == group
        && path.vertices.iter().all(|it| is_known_before(it, edges.fields.start))
    {
        edges.graph.iter_mut().for_each(|it| it.paths.push((path.vertices.clone(), should_reach)));
    }
}
