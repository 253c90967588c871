//! Interval analysis of a partial input, so that a value is only chosen if the rules can still
//! hold.
//!
//! Values that are there count as they are, the one being chosen is a trial range, and those to
//! come range over their domains. With `sum(n) <= 10`, 6 spent, and two more iterations of `n: 1..9`
//! after this one, the sum is `6 + trial + [2, 18]`, so the trial must reach down to 2. Bisecting
//! the trial range then finds the values that are left, whatever the rule looks like.
//!
//! An analysis only guides. Each condition is checked exactly when the input reaches it.

mod folds;

use super::arithmetic::{HUGE, Operator};
use super::evaluate::letter;
use super::expr::{Expr, List, Place, Text};
use super::interval::Interval;
use super::model::{FieldId, GroupId, Role, RuleId};
use super::state::State;

/// What to assume of the values to come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outlook {
    /// They may be anything in their domains.
    Open,
    /// Every iteration to come is like this one, which gives each its fair share of a sum.
    Identical,
    /// Every size is at its maximum.
    Largest,
    /// Every size equals this one, as in a square grid.
    Even,
}

#[derive(Clone, Copy)]
pub struct FeasibilityAnalysis<'a> {
    state: &'a State<'a>,
    /// The field being chosen. None of the input is there if this is `None`.
    field: Option<FieldId>,
    /// The number under test, or the text's length.
    trial: Interval,
    /// How often the text under test holds some needles.
    pub counts: &'a [(&'a [u8], Interval)],
    /// The text under test, once it is generated.
    pub letters: Option<&'a [u8]>,
    outlook: Outlook,
    /// From this field on, look at some later iteration, where nothing is chosen yet.
    later_from: FieldId,
    /// The row of a fold, from 0, if it is one that has been begun.
    row: Option<usize>,
    /// The work left for following bounds and counts from one field to the next. Without it, a
    /// chain like `b: 1..a+a, c: 1..b+b` would take exponential time.
    reach: usize,
    /// Whether only strict rules count.
    is_sound: bool,
}

enum Status {
    Known(usize),
    OnTrial,
    ToCome,
    /// It could be any value of its field.
    Unsure,
    Absent,
}

fn to_truth(answer: Option<bool>) -> Interval {
    answer.map_or(Interval::MAYBE, |answer| Interval::point(answer.into()))
}

impl<'a> FeasibilityAnalysis<'a> {
    /// What holds in any input.
    pub fn of_any_input(state: &'a State<'a>) -> Self {
        Self { field: None, later_from: 0, reach: 0, ..Self::new(state, 0) }
    }

    /// What holds when `field` gets its next value.
    pub fn new(state: &'a State<'a>, field: FieldId) -> Self {
        Self {
            state,
            field: Some(field),
            trial: Interval::ANY,
            counts: &[],
            letters: None,
            outlook: Outlook::Open,
            later_from: FieldId::MAX,
            row: None,
            reach: 200,
            is_sound: false,
        }
    }

    pub fn with_outlook(self, outlook: Outlook) -> Self {
        Self { outlook, ..self }
    }

    /// An analysis that never excludes a value of a valid input.
    pub fn make_sound(self) -> Self {
        Self { is_sound: true, ..self }
    }

    pub fn allows(self, trial: Interval) -> bool {
        self.find_violated_rule(trial).is_none()
    }

    /// A rule that cannot hold if the value lies in `trial`.
    pub fn find_violated_rule(mut self, trial: Interval) -> Option<RuleId> {
        self.trial = trial;
        let model = self.state.model;
        let broken = model.fields[self.field?].watches.iter().find(|watch| {
            self.state.add_work(4);
            (model.rules[watch.rule].is_strict || !self.is_sound)
                && self.range(&model.rules[watch.rule].test) == Interval::FALSE
                && watch.guards.iter().all(|&group| self.iterations(group).low > 0)
        });
        broken.map(|watch| watch.rule)
    }

    pub fn range(&self, expr: &Expr) -> Interval {
        match expr {
            Expr::Number(number) => Interval::point(*number),
            Expr::Field(place) => self.measure(place),
            Expr::Position(group) if self.is_in_progress(*group) => {
                Interval::point(self.state.position(*group) as i128)
            }
            Expr::Position(group) => Interval::new(1, self.iterations(*group).high.max(1)),
            Expr::RowNumber => {
                self.row.map_or(Interval::new(1, HUGE), |row| Interval::point(row as i128 + 1))
            }
            Expr::Abs(inner) => self.range(inner).abs(),
            Expr::IsPrime(inner) => match self.range(inner) {
                range if range.high < 2 => Interval::FALSE,
                range => to_truth(range.as_point().and_then(|it| self.state.is_prime(it).ok())),
            },
            Expr::HasPath(path) => {
                let [from, to] =
                    path.vertices.each_ref().map(|vertex| self.range(vertex).as_point());
                let has_ended = self.has_passed(self.state.model.groups[path.graph].fields.end - 1);
                let vertices = from.zip(to).filter(|_| has_ended);
                to_truth(vertices.map(|it| {
                    self.state.search_graph(path.graph, |graph| graph.has_path(it.into()))
                }))
            }
            Expr::Binary(operator, left, right) => {
                self.range(left).apply(*operator, self.range(right))
            }
            Expr::Length(text) => self.length(text),
            Expr::Count(text, needle) => self.count(text, needle),
            Expr::Compare(operator, texts) => match (self.text(&texts[0]), self.text(&texts[1])) {
                (Some(left), Some(right)) => {
                    let fields = texts.each_ref().map(Text::field);
                    to_truth(Some(
                        operator.accepts(self.state.model.compare_texts(fields, left, right)),
                    ))
                }
                _ => Interval::MAYBE,
            },
            Expr::Fold(fold) if fold.operator == Operator::And => self.each(fold),
            Expr::Fold(fold) => self.fold(fold),
        }
    }

    /// The iterations in a run of `group`.
    pub fn iterations(&self, group: GroupId) -> Interval {
        let group = &self.state.model.groups[group];
        match (&group.count, self.further(group.count_size)) {
            (Some(count), Some(further)) => group.hull.toward(further.range(count)),
            _ => group.hull,
        }
    }

    /// A view for following an expression of the given number of parts, unless a hull has to do.
    fn further(&self, size: usize) -> Option<Self> {
        let reach = self.reach / size.max(2);
        (reach > 0).then_some(Self { reach, ..*self })
    }

    /// Whether the field being chosen lies in `group`, in the iteration that this looks at.
    fn is_in_progress(&self, group: GroupId) -> bool {
        let fields = &self.state.model.groups[group].fields;
        fields.start < self.later_from && self.field.is_some_and(|field| fields.contains(&field))
    }

    /// Whether the input has reached `field` in the iteration that this looks at.
    fn has_reached(&self, field: FieldId) -> bool {
        field < self.later_from && Some(field) <= self.field
    }

    fn has_passed(&self, field: FieldId) -> bool {
        self.has_reached(field) && Some(field) != self.field
    }

    fn has_started(&self, list: List) -> bool {
        self.has_reached(self.state.model.groups[list.group].fields.start)
    }

    /// Whether the list that is being generated ends less than `ahead` values after the one under test.
    fn is_past_the_end(&self, list: List, ahead: i128) -> bool {
        Some(list.field) == self.field
            && self.state.model.fields[list.field].group == list.group
            && ahead > self.state.count_iterations_left(list.group) as i128
    }

    fn status(&self, place: &Place) -> Status {
        let (model, data) = (self.state.model, &self.state.data);
        let field = place.field();
        let latest = || match data.columns[field].len().checked_sub(1) {
            Some(index) if self.has_passed(field) => Status::Known(index),
            _ if self.has_reached(field) && Some(field) == self.field => Status::OnTrial,
            _ => Status::ToCome,
        };
        let nth = |list: List, offset: i128| {
            let values = data.list(model, list);
            match offset - values.len() as i128 {
                _ if offset < 0 => Status::Absent,
                ..0 => Status::Known(values.start + offset as usize),
                0 if Some(field) == self.field => Status::OnTrial,
                ahead if self.is_past_the_end(list, ahead) => Status::Absent,
                _ => Status::Unsure,
            }
        };
        match place {
            Place::Latest(_) => latest(),
            Place::Row(list) => match self.row {
                Some(row) if Some(field) == self.field => nth(*list, row as i128),
                Some(_) if self.is_in_progress(model.fields[field].group) => latest(),
                Some(row) if self.has_passed(field) => nth(*list, row as i128),
                _ => Status::ToCome,
            },
            Place::Element(list, index) => match self.range(index).as_point() {
                Some(position) if self.has_started(*list) => nth(*list, position - 1),
                _ => Status::Unsure,
            },
            Place::Cell(list, indices) => {
                let [row, column] = [0, 1].map(|axis| self.range(&indices[axis]).as_point());
                let group = model.fields[field].group;
                let here = [list.group, group].map(|at| Some(self.state.position(at) as i128));
                let is_here = self.has_started(*list) && [row, column] == here;
                if is_here && Some(field) == self.field { Status::OnTrial } else { Status::Unsure }
            }
        }
    }

    /// A number, or a text's length.
    fn measure(&self, place: &Place) -> Interval {
        let field = &self.state.model.fields[place.field()];
        let column = &self.state.data.columns[place.field()];
        match self.status(place) {
            Status::Known(index) if field.pattern().is_some() => {
                Interval::point(column.text(index).len() as i128)
            }
            Status::Known(index) => Interval::point(column.numbers.get(index)),
            Status::OnTrial => self.trial,
            Status::ToCome => {
                let Some(further) = self.further(field.bounds_size) else { return field.hull };
                let (low, high) = (further.range(&field.low).low, further.range(&field.high).high);
                let domain = field.hull.toward(Interval::new(low, high));
                match self.outlook {
                    _ if field.role == Role::Value => domain,
                    Outlook::Largest => Interval::point(domain.high),
                    Outlook::Even => domain.toward(self.trial),
                    Outlook::Open | Outlook::Identical => domain,
                }
            }
            Status::Absent => Interval::ANY,
            Status::Unsure => field.hull,
        }
    }

    fn text<'t>(&'t self, text: &'t Text) -> Option<&'t [u8]> {
        match text {
            Text::Literal(letters) => Some(letters),
            Text::Field(place) => match self.status(place) {
                Status::Known(index) => Some(self.state.data.columns[place.field()].text(index)),
                Status::OnTrial => self.letters,
                _ => None,
            },
            Text::Letter(text, index) => {
                letter(self.text(text)?, self.range(index).as_point()?).ok()
            }
        }
    }

    fn length(&self, text: &Text) -> Interval {
        match text {
            Text::Literal(letters) => Interval::point(letters.len() as i128),
            Text::Field(place) => self.measure(place),
            Text::Letter(..) => Interval::point(1),
        }
    }

    fn count(&self, text: &Text, needle: &[u8]) -> Interval {
        if let Some(letters) = self.text(text) {
            return Interval::point(self.state.count(letters, needle));
        }
        let is_on_trial =
            matches!(text, Text::Field(place) if matches!(self.status(place), Status::OnTrial));
        match self.counts.iter().find(|(counted, _)| is_on_trial && *counted == needle) {
            Some(&(_, count)) => count,
            None => Interval::new(0, self.length(text).high / needle.len() as i128),
        }
    }
}
