//! From a spec as written to a [`Model`]: names are looked up, and errors are found.

mod big_integers;
mod checker;
mod fields;
mod folds;
mod hints;
mod indices;
mod names;
mod roles;
mod rules;
mod selections;
mod shapes;
mod terms;
mod typed;

use self::checker::{Checked, Checker};
pub use self::shapes::OF_REPEATS;
use super::arithmetic::HUGE;
use super::error::Span;
use super::expr::Expr;
use super::generation_error::Cause;
use super::interval::Interval;
use super::model::{FieldId, Group, GroupId, Item, Kind, Model, ROOT, Step};
use super::syntax::tree::{Block, Domain, Piece, Repeat, Statement, Term, Values, Word};

pub fn check(spec: &str, block: &Block) -> Checked<Model> {
    let root = Group { span: Span { start: 0, end: spec.trim_end().len() }, ..Group::default() };
    let model = Model { groups: vec![root], ..Model::default() };
    let mut checker =
        Checker { spec, model, group: ROOT, declaring: None, rows: None, selectors: Vec::new() };
    checker.block(block)?;
    checker.model.groups[ROOT].fields.end = checker.model.fields.len();
    if checker.model.groups[ROOT].body.iter().all(|step| matches!(step, Step::Require(_))) {
        let help = "describe each line of the input, like `n: 1..100; a[n]: 0..9`";
        return Err(Span::default().error("this spec describes no input", help));
    }
    shapes::find_sentinels(&mut checker.model);
    checker.limit_generated_totals()?;
    rules::assign_watches(&mut checker.model);
    roles::assign(&mut checker.model, !checker.selectors.is_empty());
    checker.assign_pools();
    Ok(checker.model)
}

fn has_selection(block: &Block) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Line { pieces, .. } => pieces.iter().any(|piece| {
            matches!(piece, Piece::Field { domain: Some(it), .. } if matches!(it.values, Values::Selection { .. }))
        }),
        Statement::Repeat(repeat) => repeat.alternatives.iter().any(has_selection),
    })
}

impl Checker<'_> {
    fn add_step(&mut self, step: Step) {
        self.model.groups[self.group].body.push(step);
    }

    fn block(&mut self, block: &Block) -> Checked {
        block.iter().try_for_each(|statement| match statement {
            Statement::Line { pieces, conditions } => self.line(pieces, conditions),
            Statement::Repeat(repeat) => self.repeat(repeat),
        })
    }

    /// Adds a group, whose insides `fill` checks.
    fn nest(
        &mut self,
        count: Option<Expr>,
        span: Span,
        fill: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked<GroupId> {
        if let Some(count) = &count {
            self.imply(Expr::Number(0), count.clone(), Cause::NegativeCount.at(span))?;
        }
        let (id, parent) = (self.model.groups.len(), self.group);
        let link = count.as_ref().and_then(Expr::link);
        let fields = self.model.fields.len()..FieldId::MAX;
        let count_size = count.iter().flat_map(Expr::parts).count();
        let hull = count.as_ref().map_or(Interval::MAYBE, |count| self.range(count));
        let hull = Interval::new(0, HUGE).toward(hull);
        let group =
            Group { span, parent, count, count_size, hull, link, fields, ..Group::default() };
        self.model.groups.push(group);
        self.model.groups[parent].children.push(id);
        self.group = id;
        fill(self)?;
        self.group = parent;
        self.model.groups[id].fields.end = self.model.fields.len();
        self.imply_enough_values(id)?;
        Ok(id)
    }

    fn repeat(&mut self, repeat: &Repeat) -> Checked {
        let mut count = self.integer(&repeat.count)?;
        let mut span = repeat.count.span;
        if let Some(most) = &repeat.most {
            span = span.to(most.span);
            let most = self.integer(most)?;
            let hidden = self.add_field(Word { text: "", span }, span, Kind::Hidden)?;
            self.set_bounds(hidden, count, most)?;
            count = Expr::latest(hidden);
        }
        let group = self.nest(Some(count), span, |checker| match &repeat.alternatives[..] {
            [only] => checker.block(only),
            several => {
                // An alternative can select from one that is written after it, so those with a selector go last.
                let mut order: Vec<_> = (0..several.len()).collect();
                order.sort_by_key(|&index| has_selection(&several[index]));
                let mut alternatives = vec![ROOT; several.len()];
                for index in order {
                    alternatives[index] =
                        checker.nest(None, span, |it| it.block(&several[index]))?;
                }
                checker.add_step(Step::Choice(alternatives));
                Ok(())
            }
        })?;
        self.shape(group, &repeat.shapes, shapes::OF_REPEATS)?;
        self.add_step(Step::Repeat(group));
        Ok(())
    }

    fn line(&mut self, pieces: &[Piece], conditions: &[Term]) -> Checked {
        let first_field = self.model.fields.len();
        let mut items = Vec::new();
        for (at, piece) in pieces.iter().enumerate() {
            let (name, length) = match piece {
                Piece::Literal(text) => {
                    items.push(Item::Literal(text.trim_end().into()));
                    continue;
                }
                Piece::Field { name, length, .. } => (*name, length),
            };
            let mut earlier = self.model.fields[first_field..].iter();
            if !name.text.is_empty() && earlier.any(|field| field.name == name.text) {
                let message = format!("`{}` is declared twice on this line", name.text);
                return Err(name.span.error(message, "give each field a name of its own"));
            }
            let domain = pieces[at..].iter().find_map(|piece| match piece {
                Piece::Field { domain, .. } => domain.as_deref(),
                Piece::Literal(_) => None,
            });
            let domain = domain.expect("the parser saw to the last field's domain");
            items.push(match length {
                Some(length) => Item::Array(self.array(name, length, domain)?),
                None => {
                    shapes::reject_shapes_on_scalar(&shapes::list_group_shapes(domain))?;
                    Item::Field(self.field(name, domain)?)
                }
            });
        }
        let arrays = items.iter().filter_map(|item| match item {
            Item::Array(array) => Some(*array),
            _ => None,
        });
        let arrays: Vec<_> = arrays.collect();
        let is_hidden =
            |item: &Item| matches!(*item, Item::Field(it) if self.model.fields[it].name.is_empty());
        if !items.iter().all(is_hidden) {
            self.add_step(Step::Line(items));
        } else if let Some(Step::Line(previous)) = self.model.groups[self.group].body.last_mut() {
            previous.extend(items);
        } else if !items.is_empty() {
            let help = "put it on a line that writes something, like `\"pop\", take x`";
            return Err(self.model.fields[first_field].span.error("this writes nothing", help));
        }
        conditions.iter().try_for_each(|condition| self.require(condition, &arrays))
    }

    fn array(&mut self, name: Word, length: &Term, domain: &Domain) -> Checked<GroupId> {
        let count = self.integer(length)?;
        let array = self.nest(Some(count), length.span, |checker| {
            let field = checker.field(name, domain)?;
            checker.add_step(Step::Line(vec![Item::Field(field)]));
            Ok(())
        })?;
        self.model.groups[array].is_array = true;
        self.shape(array, &shapes::list_group_shapes(domain), shapes::OF_ARRAYS)?;
        Ok(array)
    }
}
