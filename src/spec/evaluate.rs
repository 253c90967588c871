//! The exact values of expressions over a partial input.

use memchr::memmem;

use super::arithmetic::{Fault, Operator};
use super::expr::{Expr, Fold, List, Place, Text};
use super::generation_error::{Cause, GenerationError};
use super::interval::Interval;
use super::model::{FieldId, Graph, GroupId};
use super::reachability::{Edge, Reachability, relabel_for_path};
use super::state::State;
use super::{limits, primes};

/// The row that a fold is at: its list, and the offset in that.
pub type Row = Option<(List, usize)>;

impl State<'_> {
    pub fn value(&self, expr: &Expr) -> Result<i128, Fault> {
        match *expr {
            Expr::Number(number) => Ok(number),
            _ => self.number(expr, None),
        }
    }

    /// A condition says nothing of an element that does not exist, like `a[i-1]` at the first.
    pub fn holds(&self, condition: &Expr) -> bool {
        self.value(condition).map_or_else(|fault| fault == Fault::Missing, |truth| truth != 0)
    }

    /// The bounds of a field's next value, or of its length.
    pub fn bounds(&self, field: FieldId) -> Result<Interval, Fault> {
        let field = &self.model.fields[field];
        let (low, high) = (self.value(&field.low)?, self.value(&field.high)?);
        Ok(Interval::new(low.max(field.capacity.low), high.min(field.capacity.high)))
    }

    /// The first and the last vertex of a graph.
    pub fn vertices(&self, graph: &Graph) -> Result<Interval, Fault> {
        let capacity = self.model.fields[graph.ends[0]].capacity;
        let (low, high) = (self.value(&graph.low)?, self.value(&graph.high)?);
        Ok(Interval::new(capacity.clamp(low), capacity.clamp(high)))
    }

    /// The number of iterations that a group's next run must have.
    pub fn iterations(&self, group: GroupId) -> Result<usize, GenerationError> {
        let group = &self.model.groups[group];
        let count = group.count.as_ref().map_or(Ok(1), |count| self.value(count));
        let cause = match count {
            Ok(..0) => Cause::NegativeCount,
            Ok(count) if count <= limits::INPUT_VALUES as i128 => return Ok(count as usize),
            Ok(_) => Cause::TooLarge,
            Err(fault) => Cause::Fault(fault),
        };
        Err(cause.at(group.span))
    }

    /// The first row for which a condition on each row fails.
    pub fn find_first_violation(&self, fold: &Fold) -> Option<usize> {
        let rows = self.data.list(self.model, fold.rows).len();
        self.add_work(rows);
        (0..rows).find(|&row| {
            let truth = self.number(&fold.term, Some((fold.rows, row)));
            truth.map_or_else(|fault| fault != Fault::Missing, |truth| truth == 0)
        })
    }

    pub fn number(&self, expr: &Expr, row: Row) -> Result<i128, Fault> {
        Ok(match expr {
            Expr::Number(number) => *number,
            Expr::Field(place) => {
                self.data.columns[place.field()].numbers.get(self.find(place, row)?)
            }
            Expr::Position(group) => self.position(*group) as i128,
            Expr::RowNumber => row.ok_or(Fault::Missing)?.1 as i128 + 1,
            Expr::Abs(inner) => self.number(inner, row)?.abs(),
            Expr::IsPrime(inner) => self.is_prime(self.number(inner, row)?)?.into(),
            Expr::HasPath(path) => {
                let [from, to] = path.vertices.each_ref().map(|vertex| self.number(vertex, row));
                let vertices = [from?, to?];
                self.search_graph(path.graph, |graph| graph.has_path(vertices)).into()
            }
            Expr::Binary(operator, left, right) => match (operator, self.number(left, row)) {
                (Operator::And, Ok(0)) => 0,
                (Operator::Or, Ok(truth)) if truth != 0 => 1,
                (Operator::Min | Operator::Max, left) => {
                    skip_missing(*operator, left, self.number(right, row))?
                }
                (_, left) => operator.apply(left?, self.number(right, row)?)?,
            },
            Expr::Length(text) => self.text(text, row)?.len() as i128,
            Expr::Count(text, needle) => self.count(self.text(text, row)?, needle),
            Expr::Compare(operator, texts) => {
                let (left, right) = (self.text(&texts[0], row)?, self.text(&texts[1], row)?);
                let order =
                    self.model.compare_texts(texts.each_ref().map(Text::field), left, right);
                operator.accepts(order).into()
            }
            Expr::Fold(fold) => self.fold(fold)?,
        })
    }

    pub fn is_prime(&self, number: i128) -> Result<bool, Fault> {
        let number = u64::try_from(number.max(0)).map_err(|_| Fault::PrimeOverflow)?;
        let mut known = self.primes.borrow_mut();
        let is_known = known.contains(&number);
        let is_prime = is_known || primes::is_prime(number) && known.insert(number);
        self.add_work(if is_prime && !is_known { 2 * number.ilog2() as usize } else { 2 });
        Ok(is_prime)
    }

    /// Runs `query` on the graph of the latest run of `group`, which has ended.
    pub fn search_graph<T>(&self, group: GroupId, query: impl FnOnce(&mut Reachability) -> T) -> T {
        let mut graphs = self.graphs.borrow_mut();
        let index = graphs.iter().position(|&(known, _)| known == group).unwrap_or_else(|| {
            let repeat = &self.model.groups[group];
            let ends = repeat.graph.as_ref().expect("`has_path` has a graph").ends;
            let edges = self.data.list_pairs(ends, self.data.runs[group].latest());
            graphs.push((group, Reachability::new(&edges, repeat.shape.directed)));
            graphs.len() - 1
        });
        let answer = query(&mut graphs[index].1);
        self.add_work(1 + std::mem::take(&mut graphs[index].1.work));
        answer
    }

    /// Relabels `edges`, a run of `group`, for each `has_path` condition on its `graph`.
    pub fn satisfy_paths(
        &self,
        group: GroupId,
        graph: &Graph,
        edges: &mut [Edge],
    ) -> Result<(), Fault> {
        let is_directed = self.model.groups[group].shape.directed;
        for ([from, to], should_reach) in &graph.paths {
            let path = [self.value(from)?, self.value(to)?];
            relabel_for_path(edges, is_directed, self.vertices(graph)?, path, *should_reach);
            self.add_work(8 * edges.len());
        }
        Ok(())
    }

    /// The occurrences of `needle` that do not overlap.
    pub fn count(&self, text: &[u8], needle: &[u8]) -> i128 {
        self.add_work(text.len() / 64);
        match *needle {
            [letter] => memchr::memchr_iter(letter, text).count() as i128,
            _ => memmem::find_iter(text, needle).count() as i128,
        }
    }

    pub fn text<'t>(&'t self, text: &'t Text, row: Row) -> Result<&'t [u8], Fault> {
        match text {
            Text::Literal(letters) => Ok(letters),
            Text::Field(place) => Ok(self.data.columns[place.field()].text(self.find(place, row)?)),
            Text::Letter(text, index) => letter(self.text(text, row)?, self.number(index, row)?),
        }
    }

    /// Where a value lies in its column.
    pub fn find(&self, place: &Place, row: Row) -> Result<usize, Fault> {
        let (model, data) = (self.model, &self.data);
        let nth = |mut range: std::ops::Range<usize>, index: &Expr| {
            let offset = usize::try_from(self.number(index, row)? - 1).ok();
            offset.and_then(|offset| range.nth(offset)).ok_or(Fault::Missing)
        };
        let group = model.fields[place.field()].group;
        let length = data.columns[place.field()].len();
        let index = match place {
            Place::Latest(_) => length.wrapping_sub(1),
            Place::Element(list, index) => nth(data.list(model, *list), index)?,
            Place::Cell(list, indices) => {
                let iteration = nth(data.runs[list.group].latest(), &indices[0])?;
                nth(data.descend(model, list.group, iteration..iteration + 1, group), &indices[1])?
            }
            Place::Row(list) => {
                let (rows, offset) = row.ok_or(Fault::Missing)?;
                let inner = model.fields[rows.field].group;
                if model.encloses(group, inner) {
                    data.ascend(model, inner, data.list(model, rows).start + offset, group)
                } else {
                    data.list(model, *list).start + offset
                }
            }
        };
        if index < length { Ok(index) } else { Err(Fault::Missing) }
    }

    /// A fold over the rows that there are so far.
    pub fn fold(&self, fold: &Fold) -> Result<i128, Fault> {
        if fold.operator == Operator::And {
            return Ok(self.find_first_violation(fold).is_none().into());
        }
        let rows = self.data.list(self.model, fold.rows);
        if let (Operator::Add, Expr::Number(each)) = (fold.operator, &fold.term) {
            return Operator::Multiply.apply(*each, rows.len() as i128);
        }
        let others = &self.model.fold_fields[fold.id].others;
        let key = (rows.start, others.iter().map(|&field| self.data.columns[field].len()).sum());
        let mut totals = self.totals[fold.id].borrow_mut();
        if totals.key != key {
            totals.key = key;
            totals.running.clear();
        }
        let nothing = if fold.operator == Operator::Add { Ok(0) } else { Err(Fault::Missing) };
        let mut total = totals.running.last().copied().unwrap_or(nothing);
        for row in totals.running.len()..rows.len() {
            self.add_work(1);
            let term = self.number(&fold.term, Some((fold.rows, row)));
            total = skip_missing(fold.operator, total, term);
            totals.running.push(total);
        }
        total
    }
}

/// The letter at a position from 1.
pub fn letter(text: &[u8], position: i128) -> Result<&[u8], Fault> {
    let at = usize::try_from(position - 1).ok().filter(|&at| at < text.len());
    at.map(|at| &text[at..=at]).ok_or(Fault::Missing)
}

fn skip_missing(
    operator: Operator,
    left: Result<i128, Fault>,
    right: Result<i128, Fault>,
) -> Result<i128, Fault> {
    match (left, right) {
        (Err(Fault::Missing), only) | (only, Err(Fault::Missing)) => only,
        _ => operator.apply(left?, right?),
    }
}
