//! The words that give an array or a repeat a shape, and the lines that end uncounted repeats.

use super::checker::{Checked, Checker};
use crate::find_similar_word;
use crate::spec::arithmetic::Operator::{Divide, Max, Min, Multiply, Remainder, Subtract};
use crate::spec::brackets::{BRACKET_PAIRS, find_bracket_pair};
use crate::spec::error::Span;
use crate::spec::expr::{Expr, Place, Text};
use crate::spec::generation_error::Cause;
use crate::spec::model::{FieldId, Graph, GroupId, Item, Kind, Model, Shape, Step};
use crate::spec::polygon::MAX_COORDINATE;
use crate::spec::syntax::tree::{Domain, Values, Word};
use crate::spec::write;

pub const OF_ARRAYS: &[&str] = &["distinct", "sorted"];
pub const OF_REPEATS: &[&str] =
    &["distinct", "sorted", "tree", "simple", "connected", "acyclic", "directed", "convex"];

const BALANCED: &str = "balanced";

/// The words after `domain`, other than the one that applies to each text.
pub fn list_group_shapes<'a>(domain: &Domain<'a>) -> Vec<Word<'a>> {
    domain.shapes.iter().copied().filter(|word| word.text != BALANCED).collect()
}

pub fn reject_shapes_on_scalar(words: &[Word]) -> Checked {
    let Some(word) = words.first() else { return Ok(()) };
    Err(if OF_REPEATS.contains(&word.text) {
        let help = "a shape follows an array's domain or a repeat's count; for single values, \
                    write a condition like `where u != v`";
        word.span.error(format!("one value cannot be `{}`", word.text), help)
    } else {
        let help = "`,` separates fields, `;` ends a line, and `where` starts a condition";
        word.span.error(format!("expected the end of the field, found `{}`", word.text), help)
    })
}

fn parse(words: &[Word], known: &[&str]) -> Checked<Shape> {
    if let Some(Word { text, span }) = words.iter().find(|word| !known.contains(&word.text)) {
        let help = match find_similar_word(text, known.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None if *text == "convex" => {
                "a polygon is a repeat, like `repeat n convex { x, y: 0..9 }`".to_owned()
            }
            None if OF_REPEATS.contains(text) => {
                format!("a graph is a repeat, like `repeat m {text} {{ u, v: 1..n }}`")
            }
            None => format!("the shapes here are `{}`", known.join("`, `")),
        };
        return Err(span.error(format!("unknown shape `{text}`"), help));
    }
    let has = |text| words.iter().any(|word| word.text == text);
    let forest = has("tree") || has("acyclic") && !has("directed");
    Ok(Shape {
        distinct: has("distinct"),
        sorted: has("sorted"),
        simple: has("simple"),
        connected: has("connected") || has("tree"),
        acyclic: has("acyclic") || forest,
        directed: has("directed"),
        forest,
        convex: has("convex"),
    })
}

impl Checker<'_> {
    pub(super) fn shape(&mut self, group: GroupId, words: &[Word], known: &[&str]) -> Checked {
        let shape = parse(words, known)?;
        self.model.groups[group].shape = shape;
        let (Some(first), Some(last)) = (words.first(), words.last()) else { return Ok(()) };
        let span = first.span.to(last.span);
        let count = self.model.groups[group].count.clone().expect("shapes follow a count");
        if let Some(variety) = self.count_variety(group).filter(|_| shape.distinct) {
            self.imply(count.clone(), variety, Cause::TOO_FEW_VALUES.at(span))?;
        }
        if words.iter().all(|word| OF_ARRAYS.contains(&word.text)) {
            return Ok(());
        }
        if shape.convex {
            self.check_polygon(group, span)?;
            return self.imply(
                Expr::Number(3),
                count,
                Cause::Shape("a polygon has at least 3 vertices").at(span),
            );
        }
        let graph = self.graph(group, span)?;
        let others = graph.high.clone().join(Subtract, graph.low.clone());
        let vertices = others.clone().plus(1);
        let others = others.join(Max, Expr::Number(0));
        self.model.groups[group].graph = Some(graph);
        let mut need = |low: &Expr, high: &Expr, what| {
            self.imply(low.clone(), high.clone(), Cause::Shape(what).at(span))
        };
        let tree = "a tree on n vertices has n-1 edges, as in `repeat n-1 tree { u, v: 1..n }`";
        let unless_tree = |what| if shape.forest && shape.connected { tree } else { what };
        if shape.connected {
            need(&others, &count, unless_tree("connecting n vertices takes n-1 edges or more"))?;
        }
        if shape.forest {
            need(&count, &others, unless_tree("a forest on n vertices has at most n-1 edges"))?;
        } else if shape.simple {
            let (ways, help) = match shape {
                Shape { directed: false, .. } => {
                    (2, "a simple graph on n vertices has at most n*(n-1)/2 edges, or 45 on 10")
                }
                Shape { acyclic: true, .. } => {
                    (2, "a simple DAG on n vertices has at most n*(n-1)/2 edges, or 45 on 10")
                }
                _ => (
                    1,
                    "a simple directed graph on n vertices has at most n*(n-1) edges, or 90 on 10",
                ),
            };
            let pairs = vertices.join(Multiply, others).join(Divide, Expr::Number(ways));
            need(&count, &pairs, help)?;
        } else if shape.acyclic {
            need(&count.join(Min, Expr::Number(1)), &others, "an edge needs two vertices")?;
        }
        Ok(())
    }

    fn check_polygon(&self, group: GroupId, span: Span) -> Checked {
        let repeat = &self.model.groups[group];
        if (Shape { convex: false, distinct: false, ..repeat.shape }) != Shape::default() {
            let help =
                "a polygon's vertices go counter-clockwise, and are no graph; write only `convex`";
            return Err(span.error("`convex` cannot be combined with these shapes", help));
        }
        let is_coordinate = |id: FieldId| {
            let field = &self.model.fields[id];
            matches!(field.kind, Kind::Number { .. })
                && field.hull.abs().high <= MAX_COORDINATE
                && [&field.low, &field.high].iter().all(|it| !self.model.varies_in(it, group))
                && self.selectors.iter().all(|selector| selector.field != id)
        };
        if repeat.get_coordinates().is_some_and(|fields| fields.into_iter().all(is_coordinate)) {
            return Ok(());
        }
        let help = "start each iteration with two numbers of up to 2^62 whose ranges are the same in \
                    every iteration, like `{ x, y: -1e9..1e9 }`";
        Err(span.error("this repeat has no points to shape", help))
    }

    /// Applies the word `balanced`, if `domain` has it, to its field `id`.
    pub(super) fn check_balanced(&mut self, id: FieldId, domain: &Domain) -> Checked {
        let Some(Word { span, .. }) = domain.shapes.iter().find(|it| it.text == BALANCED) else {
            return Ok(());
        };
        let pattern =
            self.model.fields[id].pattern().filter(|_| matches!(domain.values, Values::Pattern(_)));
        let letters = pattern.map_or(&[][..], |pattern| &pattern.letters.letters);
        let pairs = BRACKET_PAIRS.map(|pair| pair.map(|bracket| letters.contains(&bracket)));
        if !pairs.contains(&[true, true]) || pairs.iter().any(|[opens, closes]| opens != closes) {
            let help = "allow both brackets of each kind, of `()`, `[]` and `{}`, like `/[a-z()]+/ balanced`";
            return Err(span.error("`balanced` needs a pattern with pairs of brackets", help));
        }
        let has_only_brackets = letters.iter().all(|&letter| find_bracket_pair(letter).is_some());
        self.model.fields[id].is_balanced = true;
        if !has_only_brackets {
            return Ok(());
        }
        let parity = Expr::Length(Text::Field(Place::Latest(id))).join(Remainder, Expr::Number(2));
        self.imply(
            parity,
            Expr::Number(0),
            Cause::Shape("a text of balanced brackets has an even length").at(*span),
        )
    }

    /// The latest repeat that has ended and has a graph's shape. Without one, the latest whose iterations
    /// start with two integers becomes an undirected graph.
    pub(super) fn find_graph(&mut self, span: Span) -> Checked<GroupId> {
        let model = &self.model;
        let mut visible = (1..model.groups.len()).rev().filter(|&id| {
            let group = &model.groups[id];
            let has_ended =
                model.encloses(group.parent, self.group) && !model.encloses(id, self.group);
            has_ended && group.count.is_some() && !group.shape.convex
        });
        if let Some(id) = visible.clone().find(|&id| model.groups[id].graph.is_some()) {
            return Ok(id);
        }
        let Some((id, graph)) = visible.find_map(|id| Some((id, self.graph(id, span).ok()?)))
        else {
            let help = "describe its edges first, like `repeat m directed { u, v: 1..n }`";
            return Err(span.error("no graph comes before this", help));
        };
        self.model.groups[id].graph = Some(graph);
        Ok(id)
    }

    /// An upper bound on the number of different iterations, where that is plain.
    fn count_variety(&self, group: GroupId) -> Option<Expr> {
        let inside = &self.model.groups[group];
        let fields = &inside.own_fields;
        if !inside.children.is_empty() || fields.len() > 8 {
            return None;
        }
        fields.iter().try_fold(Expr::Number(1), |all, &field| {
            let field = &self.model.fields[field];
            let own = match field.pattern() {
                _ if field.big_range.is_some() => return None,
                Some(pattern) => pattern.variety()?,
                None => field.high.clone().join(Subtract, field.low.clone()).plus(1),
            };
            let is_known = !self.model.varies_in(&own, group);
            is_known.then(|| all.join(Multiply, own.join(Max, Expr::Number(0))))
        })
    }

    /// The vertices run from the lowest that an end can be to the highest, so that
    /// `u: 1..n-1, v: u+1..n` has the same ones as `u, v: 1..n`.
    fn graph(&self, group: GroupId, span: Span) -> Checked<Graph> {
        let model = &self.model;
        let report_error = || {
            let help = "start each iteration with two integers of one range, like `{ u, v: 1..n }`";
            span.error("this repeat has no edges to shape", help)
        };
        let [first, second, ..] = model.groups[group].own_fields[..] else {
            return Err(report_error());
        };
        let ends = [first, second].map(|end| &model.fields[end]);
        let has_selector = self.selectors.iter().any(|it| [first, second].contains(&it.field));
        if has_selector || !ends.iter().all(|end| matches!(end.kind, Kind::Number { places: 0 })) {
            return Err(report_error());
        }
        let outermost = |bounds: [&Expr; 2], operator| {
            let fixed = bounds.into_iter().filter(|bound| !model.varies_in(bound, group)).cloned();
            fixed.reduce(|one, other| one.join(operator, other)).ok_or_else(report_error)
        };
        let low = outermost(ends.map(|end| &end.low), Min)?;
        let high = outermost(ends.map(|end| &end.high), Max)?;
        Ok(Graph { ends: [first, second], low, high, paths: Vec::new() })
    }
}

/// Gives each uncounted repeat the line after it, if that line can only be one thing.
pub fn find_sentinels(model: &mut Model) {
    for group in 1..model.groups.len() {
        let after = model.list_steps_after(group).find(|step| !matches!(step, Step::Require(_)));
        let (Some(_), Some(Step::Line(items))) = (model.get_hidden_count(group), after) else {
            continue;
        };
        let words = items.iter().map(|item| match item {
            Item::Literal(text) => Some(text.clone()),
            &Item::Field(field) => {
                let field = &model.fields[field];
                let value =
                    field.hull.as_point().filter(|_| matches!(field.kind, Kind::Number { .. }))?;
                Some(write::show(value, field.places()).into_bytes())
            }
            Item::Array(_) => None,
        });
        let words: Option<Vec<_>> = words.collect();
        model.groups[group].sentinel = words.map(|words| words.join(&b' '));
    }
}
