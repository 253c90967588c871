//! Lists every valid input of a spec that has few.
//!
//! An input is a sequence of integer choices: a value, a length, a letter or an alternative. The
//! search visits those sequences in lexicographic order, and replays the common prefix for each.

use std::collections::HashSet;

use super::data::Value;
use super::feasibility::FeasibilityAnalysis;
use super::generation_error::Cause;
use super::interval::Interval;
use super::model::{FieldId, GroupId, Item, Kind, Model, Pool, ROOT, Step};
use super::pattern::{Counts, Node};
use super::shape::ShapeCheck;
use super::state::State;
use super::write;

/// The search stops undecided after this much work, plus `WORK_PER_INPUT` for each input of its limit.
const BASE_WORK_LIMIT: usize = 50_000;
const WORK_PER_INPUT: usize = 400;

/// The work that is charged for the allocations of one candidate.
const CANDIDATE_WORK: usize = 20;

/// Every input that `read` accepts, or `None` if there are more than `limit` or the search exceeds
/// its work limit.
pub fn enumerate_inputs<T: Eq + std::hash::Hash>(
    model: &Model,
    limit: usize,
    read: impl Fn(&[u8]) -> Option<T>,
) -> Option<HashSet<T>> {
    let mut inputs = HashSet::new();
    let mut choices = Vec::new();
    let mut remaining_work = BASE_WORK_LIMIT + WORK_PER_INPUT * limit.min(1 << 20);
    loop {
        let state = State::new(model);
        let mut candidate =
            Candidate { model, state, choices, depth: 0, work_limit: remaining_work };
        if candidate.build_iteration(ROOT).is_some() {
            inputs.extend(read(&write::text(model, &candidate.state.data, ROOT, 0)));
        }
        remaining_work = remaining_work.checked_sub(candidate.state.work() + CANDIDATE_WORK)?;
        if inputs.len() > limit {
            return None;
        }
        choices = candidate.choices;
        choices.truncate(candidate.depth);
        while choices.pop_if(|choice| choice.width() == 0).is_some() {}
        match choices.last_mut() {
            Some(choice) => choice.low += 1,
            None => return Some(inputs),
        }
    }
}

struct Candidate<'a> {
    model: &'a Model,
    state: State<'a>,
    /// For each choice, its current value (`low`) and the values that are still to be visited.
    choices: Vec<Interval>,
    /// The number of `choices` that this candidate has consumed.
    depth: usize,
    work_limit: usize,
}

impl Candidate<'_> {
    /// The next choice, in `range`. With a `field`, values that break its rules are skipped.
    fn choose(&mut self, range: Interval, field: Option<FieldId>) -> Option<i128> {
        self.state.add_work(1);
        if self.state.work() > self.work_limit {
            return None;
        }
        if self.depth == self.choices.len() {
            self.choices.push(range);
        }
        let is_replayed = self.depth + 1 < self.choices.len();
        let choice = &mut self.choices[self.depth];
        if !is_replayed {
            let analysis = field.map(|it| FeasibilityAnalysis::new(&self.state, it).make_sound());
            choice.low = choice.least(&|trial| analysis.is_none_or(|it| it.allows(trial)))?;
        }
        self.depth += 1;
        Some(choice.low)
    }

    fn choose_index(&mut self, count: usize) -> Option<usize> {
        self.choose(Interval::new(0, count as i128 - 1), None).map(|index| index as usize)
    }

    fn build_iteration(&mut self, group: GroupId) -> Option<()> {
        self.model.groups[group].body.iter().try_for_each(|step| match step {
            Step::Line(items) => items.iter().try_for_each(|item| match *item {
                Item::Literal(_) => Some(()),
                Item::Field(field) => self.build_field(field),
                Item::Array(array) => self.build_run(array),
            }),
            &Step::Repeat(repeat) => {
                self.model.get_hidden_count(repeat).map_or(Some(()), |it| self.build_field(it))?;
                self.build_run(repeat)
            }
            Step::Choice(alternatives) => {
                let chosen = alternatives[self.choose_index(alternatives.len())?];
                self.state.choose(alternatives, chosen);
                self.build_iteration(chosen)
            }
            &Step::Require(rule) => self.state.holds(&self.model.rules[rule].test).then_some(()),
        })
    }

    fn build_run(&mut self, group: GroupId) -> Option<()> {
        // A count that is too large to build leaves the search undecided.
        let count = self.state.iterations(group);
        let is_too_large = count.is_err_and(|error| error.cause == Cause::TooLarge);
        self.state.add_work(if is_too_large { self.work_limit } else { 0 });
        let count = count.ok()?;
        self.state.open(group, count);
        let mut shape = ShapeCheck::new(&self.state, group, count).ok()?;
        for _ in 0..count {
            let iteration = self.state.advance(group);
            self.build_iteration(group)?;
            shape.check_ordered_iteration(&self.state, iteration).ok()?;
        }
        shape.finish().ok()
    }

    fn build_field(&mut self, id: FieldId) -> Option<()> {
        let field = &self.model.fields[id];
        let bounds = self.state.bounds(id).ok()?;
        let value = match (field.pool, &field.kind) {
            (Some(_), Kind::Hidden) => bounds.low,
            (Some(pool), _) if !self.model.pools[pool].sources.is_empty() => {
                return self.build_selection(id, &self.model.pools[pool]);
            }
            _ => self.choose(bounds, Some(id))?,
        };
        if field.pool.is_some() && !self.state.can_select(id, &Value::Number(value)) {
            return None;
        }
        let Some(pattern) = field.pattern() else { return self.push_number(id, value) };
        let (length, mut text) = (value as usize, Vec::new());
        match pattern.root.run() {
            Some(class) => {
                for _ in 0..length {
                    text.push(class.letters[self.choose_index(class.letters.len())?]);
                }
            }
            None => {
                let counts = pattern.counts(&self.state).ok()?;
                self.build_text(&pattern.root, &counts, length, &mut text)?;
            }
        }
        (text.len() == length).then(|| self.state.data.columns[id].push_text(&text))
    }

    fn build_selection(&mut self, id: FieldId, pool: &Pool) -> Option<()> {
        let source = pool.sources[self.choose_index(pool.sources.len())?];
        let index = self.choose_index(self.state.data.columns[source].len())?;
        let value = Some(self.state.data.get_value(self.model, source, index));
        match value.filter(|value| self.state.can_select(id, value))? {
            Value::Number(number) => self.push_number(id, number),
            Value::Text(text) => {
                self.state.data.columns[id].push_text(&text);
                Some(())
            }
        }
    }

    /// Chooses the spelling of `value`.
    fn push_number(&mut self, id: FieldId, value: i128) -> Option<()> {
        let zero_count = write::count_trailing_zeros(value, self.model.fields[id].places());
        let omitted = self.choose_index(usize::from(zero_count) + 1)?;
        self.state.data.columns[id].push_number(value, omitted as u8);
        Some(())
    }

    /// Appends a match of `node` to `text`, which must not grow past `length`.
    fn build_text(
        &mut self,
        node: &Node,
        counts: &Counts,
        length: usize,
        text: &mut Vec<u8>,
    ) -> Option<()> {
        match node {
            Node::Letter(_) if text.len() == length => None,
            Node::Letter(class) => {
                text.push(class.letters[self.choose_index(class.letters.len())?]);
                Some(())
            }
            Node::Sequence(parts) => {
                parts.iter().try_for_each(|part| self.build_text(part, counts, length, text))
            }
            Node::Either(parts) => {
                let part = &parts[self.choose_index(parts.len())?];
                self.build_text(part, counts, length, text)
            }
            Node::Repeat(inner, count) => {
                // Repetitions past the remaining length could only be empty.
                let [low, high] = counts[*count].map(|it| it.min(length - text.len()) as i128);
                let repetitions = self.choose(Interval::new(low, high), None)?;
                (0..repetitions).try_for_each(|_| self.build_text(inner, counts, length, text))
            }
        }
    }
}
