//! An input's values, stored by column.
//!
//! A group's iterations are numbered through the whole input, and iteration `k` owns value `k` of each of the
//! group's fields and run `k` of each group directly inside. For `repeat 2 { k: 1..3, a[k]: 0..9 }`
//! and the lines `2 7 8` and `1 9`, `k` is `[2, 1]`, `a` is `[7, 8, 9]`, and the array's runs end
//! at `[2, 3]`.

use std::cmp::Ordering;
use std::ops::Range;

use super::expr::List;
use super::model::{FieldId, GroupId, Item, Model, ROOT, Step};
use super::numbers::Numbers;

#[derive(Clone, Debug)]
pub struct Data {
    pub columns: Vec<Column>,
    pub runs: Vec<Runs>,
}

/// The values of one field. For text, each number is where a value ends among the letters.
#[derive(Clone, Debug, Default)]
pub struct Column {
    pub numbers: Numbers,
    pub letters: Vec<u8>,
    pub omitted_zeros: OmittedZeros,
}

/// For each decimal of a column, how many trailing zeros its text may omit: 1 writes 2.50 as `2.5`.
/// Missing entries are 0, and any entry gives valid text, so edits need not keep it aligned.
#[derive(Clone, Debug, Default)]
pub struct OmittedZeros(Vec<u8>);

impl OmittedZeros {
    /// Omits every trailing zero of `length` values.
    pub fn all(length: usize) -> Self {
        Self(vec![u8::MAX; length])
    }

    pub fn get(&self, index: usize) -> u8 {
        self.0.get(index).copied().unwrap_or(0)
    }

    /// Sets the entry at `index`, and discards the later ones.
    pub fn set(&mut self, index: usize, count: u8) {
        self.0.truncate(index);
        if count > 0 {
            self.0.resize(index, 0);
            self.0.push(count);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Number(i128),
    Text(Vec<u8>),
}

/// The iteration at which each run of a group ends.
#[derive(Clone, Debug, Default)]
pub struct Runs(Vec<usize>);

impl Column {
    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn letter_range(&self, index: usize) -> Range<usize> {
        let start = index.checked_sub(1).map_or(0, |previous| self.numbers.get(previous));
        start as usize..self.numbers.get(index) as usize
    }

    pub fn text(&self, index: usize) -> &[u8] {
        &self.letters[self.letter_range(index)]
    }

    pub fn push_number(&mut self, value: i128, omitted_zeros: u8) {
        self.omitted_zeros.set(self.len(), omitted_zeros);
        self.numbers.push(value);
    }

    pub fn push_value(&mut self, value: Value) {
        match value {
            Value::Number(number) => self.numbers.push(number),
            Value::Text(text) => self.push_owned_text(text),
        }
    }

    pub fn push_text(&mut self, text: &[u8]) {
        self.letters.extend_from_slice(text);
        self.numbers.push(self.letters.len() as i128);
    }

    /// Spares a long first text from being copied.
    pub fn push_owned_text(&mut self, mut text: Vec<u8>) {
        if self.letters.is_empty() {
            std::mem::swap(&mut self.letters, &mut text);
        }
        self.push_text(&text);
    }

    fn truncate(&mut self, length: usize) {
        self.numbers.truncate(length);
        if !self.letters.is_empty() {
            self.letters.truncate(self.numbers.last().map_or(0, |end| end as usize));
        }
    }
}

impl Runs {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The number of iterations before a run.
    pub fn start(&self, run: usize) -> usize {
        run.min(self.len()).checked_sub(1).map_or(0, |previous| self.0[previous])
    }

    pub fn iterations(&self, run: usize) -> Range<usize> {
        self.start(run)..self.start(run + 1)
    }

    pub fn total(&self) -> usize {
        self.start(self.len())
    }

    pub fn latest(&self) -> Range<usize> {
        self.iterations(self.len().saturating_sub(1))
    }

    /// The run that an iteration belongs to.
    pub fn owner(&self, iteration: usize) -> usize {
        self.0.partition_point(|&end| end <= iteration)
    }

    pub fn open(&mut self) {
        self.0.push(self.total());
    }

    /// Adds an iteration to the latest run.
    pub fn advance(&mut self) {
        self.end_at(self.total() + 1);
    }

    /// Moves the end of the latest run, if there is one.
    pub fn end_at(&mut self, iteration: usize) {
        if let Some(end) = self.0.last_mut() {
            *end = iteration;
        }
    }
}

impl Data {
    /// An input that is at its start.
    pub fn new(model: &Model) -> Self {
        let mut runs = vec![Runs::default(); model.groups.len()];
        runs[ROOT] = Runs(vec![1]);
        Self { columns: vec![Column::default(); model.fields.len()], runs }
    }

    pub fn get_value(&self, model: &Model, field: FieldId, index: usize) -> Value {
        match model.fields[field].pattern() {
            Some(_) => Value::Text(self.columns[field].text(index).into()),
            None => Value::Number(self.columns[field].numbers.get(index)),
        }
    }

    /// The values of two numeric `fields` of one group, in each of `iterations`.
    pub fn list_pairs(&self, fields: [FieldId; 2], iterations: Range<usize>) -> Vec<[i128; 2]> {
        iterations.map(|index| fields.map(|field| self.columns[field].numbers.get(index))).collect()
    }

    /// The iterations of `inner` that lie in some iterations of `outer`, a group around it.
    pub fn descend(
        &self,
        model: &Model,
        outer: GroupId,
        iterations: Range<usize>,
        inner: GroupId,
    ) -> Range<usize> {
        if inner == outer {
            return iterations;
        }
        let runs = self.descend(model, outer, iterations, model.groups[inner].parent);
        self.runs[inner].start(runs.start)..self.runs[inner].start(runs.end)
    }

    /// The iterations of `group` that come under one value of a field.
    pub fn under(
        &self,
        model: &Model,
        field: FieldId,
        index: usize,
        group: GroupId,
    ) -> Range<usize> {
        let outer = model.fields[field].group;
        if model.encloses(outer, group) {
            self.descend(model, outer, index..index + 1, group)
        } else {
            0..0
        }
    }

    /// The iteration of `outer` in which an iteration of `inner` lies.
    pub fn ascend(&self, model: &Model, inner: GroupId, iteration: usize, outer: GroupId) -> usize {
        let between = model.around(inner).take_while(|&group| group != outer);
        between.fold(iteration, |iteration, group| self.runs[group].owner(iteration))
    }

    /// Where a list lies in its field's column.
    pub fn list(&self, model: &Model, list: List) -> Range<usize> {
        let iterations = self.runs[list.group].latest();
        let iterations =
            self.descend(model, list.group, iterations, model.fields[list.field].group);
        let end = self.columns[list.field].len();
        iterations.start.min(end)..end
    }

    /// Rewinds the latest run of `group` from `iteration` on.
    pub fn rewind(&mut self, model: &Model, group: GroupId, iteration: usize) {
        self.runs[group].end_at(iteration);
        for &field in &model.groups[group].own_fields {
            self.columns[field].truncate(iteration);
        }
        for &child in &model.groups[group].children {
            self.runs[child].0.truncate(iteration);
            self.rewind(model, child, self.runs[child].total());
        }
    }

    /// Adds an iteration of `source` to the latest run of `group`.
    pub fn copy_iteration(
        &mut self,
        model: &Model,
        source: &Data,
        group: GroupId,
        iteration: usize,
    ) {
        self.runs[group].advance();
        for &field in &model.groups[group].own_fields {
            let (from, to) = (&source.columns[field], &mut self.columns[field]);
            match model.fields[field].pattern() {
                Some(_) => to.push_text(from.text(iteration)),
                None => {
                    to.push_number(from.numbers.get(iteration), from.omitted_zeros.get(iteration))
                }
            }
        }
        for &child in &model.groups[group].children {
            self.runs[child].open();
            for inner in source.runs[child].iterations(iteration) {
                self.copy_iteration(model, source, child, inner);
            }
        }
    }

    /// The order of `sorted`: by the first value in which two iterations differ.
    pub fn compare(&self, model: &Model, group: GroupId, iterations: [usize; 2]) -> Ordering {
        let runs = |&inner: &GroupId| {
            let [left, right] = iterations.map(|run| self.runs[inner].iterations(run));
            let by_length = left.len().cmp(&right.len());
            let pairs = left.zip(right).map(|pair| self.compare(model, inner, pair.into()));
            find_first_difference(pairs).then(by_length)
        };
        find_first_difference(model.groups[group].body.iter().map(|step| match step {
            Step::Line(items) => find_first_difference(items.iter().map(|item| match item {
                Item::Literal(_) => Ordering::Equal,
                Item::Field(field) => self.compare_values(model, *field, iterations),
                Item::Array(array) => runs(array),
            })),
            Step::Repeat(inner) => runs(inner),
            Step::Choice(alternatives) => {
                let rank =
                    |iteration| alternatives.iter().position(|&one| self.chose(one, iteration));
                let inside = || find_first_difference(alternatives.iter().map(runs));
                rank(iterations[0]).cmp(&rank(iterations[1])).then_with(inside)
            }
            Step::Require(_) => Ordering::Equal,
        }))
    }

    pub fn chose(&self, alternative: GroupId, run: usize) -> bool {
        !self.runs[alternative].iterations(run).is_empty()
    }

    fn compare_values(&self, model: &Model, field: FieldId, [a, b]: [usize; 2]) -> Ordering {
        let column = &self.columns[field];
        match model.fields[field].pattern() {
            Some(_) => model.compare_texts([Some(field), None], column.text(a), column.text(b)),
            None => column.numbers.get(a).cmp(&column.numbers.get(b)),
        }
    }
}

fn find_first_difference(mut orders: impl Iterator<Item = Ordering>) -> Ordering {
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}
