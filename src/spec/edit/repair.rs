//! Rebuilds valid data from a buffer. Each value moves to the nearest that its bounds and the rules
//! allow, and each run or text is truncated or padded to its count.

use super::buffer::EditBuffer;
use crate::spec::conform::{conform_selection, conform_text, find_nearest_allowed};
use crate::spec::data::{Data, Value};
use crate::spec::model::{FieldId, GroupId, Item, Model, ROOT, Step};
use crate::spec::polygon::{find_convex_hull, is_convex};
use crate::spec::state::State;

struct Builder<'a> {
    model: &'a Model,
    buffer: &'a EditBuffer<'a>,
    state: State<'a>,
    /// The iterations and letters that may still be added as padding.
    padding: usize,
    /// Whether the current iteration failed because a `choose` or `take` had no value to select.
    is_starved: bool,
    /// The buffer's iterations that no value can repair: starved ones, and vertices inside a polygon.
    unrepairable: Vec<(GroupId, usize)>,
}

impl EditBuffer<'_> {
    pub fn repair(&self) -> Option<Data> {
        let (data, unrepairable) = self.rebuild()?;
        if unrepairable.is_empty() {
            return Some(data);
        }
        // Their counts come earlier in the input, so it takes a second pass.
        let mut buffer = self.clone();
        unrepairable
            .into_iter()
            .for_each(|(group, iteration)| buffer.drop_iteration(group, iteration));
        buffer.rebuild().and_then(|(data, unrepairable)| unrepairable.is_empty().then_some(data))
    }

    fn rebuild(&self) -> Option<(Data, Vec<(GroupId, usize)>)> {
        let (model, state) = (self.model, State::new(self.model));
        let mut builder = Builder {
            model,
            buffer: self,
            state,
            padding: 1000,
            is_starved: false,
            unrepairable: Vec::new(),
        };
        builder.rebuild_iteration(ROOT, 0)?;
        Some((builder.state.data, builder.unrepairable))
    }
}

impl Builder<'_> {
    /// Follows the buffer's iteration `old`.
    fn rebuild_iteration(&mut self, group: GroupId, old: usize) -> Option<()> {
        self.model.groups[group].body.iter().try_for_each(|step| match step {
            Step::Line(items) => items.iter().try_for_each(|item| match *item {
                Item::Literal(_) => Some(()),
                Item::Field(field) => self.rebuild_field(field, old),
                Item::Array(array) => self.rebuild_run(array, old),
            }),
            &Step::Repeat(repeat) => {
                self.model
                    .get_hidden_count(repeat)
                    .map_or(Some(()), |count| self.rebuild_field(count, old))?;
                self.rebuild_run(repeat, old)
            }
            Step::Choice(alternatives) => {
                let data = &self.buffer.data;
                let chosen = *alternatives.iter().find(|&&it| data.chose(it, old))?;
                self.state.choose(alternatives, chosen);
                self.rebuild_iteration(chosen, data.runs[chosen].start(old))
            }
            Step::Require(_) => Some(()),
        })
    }

    fn rebuild_run(&mut self, group: GroupId, old_run: usize) -> Option<()> {
        let count = self.state.iterations(group).ok()?;
        let all = self.buffer.data.runs[group].iterations(old_run);
        let mut kept =
            all.clone().filter(|&iteration| !self.buffer.dropped_iterations[group].has(iteration));
        let mut last = all.clone().next();
        let mut sources = Vec::new();
        self.state.open(group, count);
        for _ in 0..count {
            match kept.next() {
                Some(iteration) => last = Some(iteration),
                None => self.padding = self.padding.checked_sub(1)?,
            }
            let iteration = self.state.advance(group);
            if self.rebuild_iteration(group, last?).is_some() {
                sources.extend(last.filter(|_| self.model.groups[group].shape.convex));
            } else {
                std::mem::take(&mut self.is_starved).then_some(())?;
                self.state.rewind(group, iteration);
                self.unrepairable.push((group, last?));
            }
        }
        self.restore_order(group);
        self.restore_paths(group)?;
        self.restore_polygon(group, &sources)
    }

    fn overwrite_pairs(&mut self, group: GroupId, fields: [FieldId; 2], pairs: &[[i128; 2]]) {
        let start = self.state.data.runs[group].latest().start;
        for (side, field) in fields.into_iter().enumerate() {
            let values = pairs.iter().map(|pair| pair[side]).collect();
            self.state.data.columns[field].numbers.overwrite(start, values);
        }
        self.state.invalidate_caches(group, start);
    }

    fn restore_paths(&mut self, id: GroupId) -> Option<()> {
        if let Some(graph) = self.model.groups[id].graph.as_ref().filter(|it| !it.paths.is_empty())
        {
            let mut edges =
                self.state.data.list_pairs(graph.ends, self.state.data.runs[id].latest());
            self.state.satisfy_paths(id, graph, &mut edges).ok()?;
            self.overwrite_pairs(id, graph.ends, &edges);
        }
        Some(())
    }

    /// Replaces a polygon by its convex hull. `sources` are the buffer's iterations of its vertices.
    fn restore_polygon(&mut self, id: GroupId, sources: &[usize]) -> Option<()> {
        let Some(fields) = self.model.groups[id].get_coordinates() else { return Some(()) };
        let points = self.state.data.list_pairs(fields, self.state.data.runs[id].latest());
        if !is_convex(&points) {
            let hull = Some(find_convex_hull(&points)).filter(|hull| hull.len() >= 3)?;
            let mut is_inside = vec![true; points.len()];
            hull.iter().for_each(|&index| is_inside[index] = false);
            let inside = sources.iter().zip(is_inside).filter(|&(_, is_inside)| is_inside);
            self.unrepairable.extend(inside.map(|(&source, _)| (id, source)));
            self.overwrite_pairs(
                id,
                fields,
                &Vec::from_iter(hull.into_iter().map(|it| points[it])),
            );
        }
        Some(())
    }

    /// Restores `sorted` and `distinct` after values were changed independently.
    fn restore_order(&mut self, id: GroupId) -> Option<()> {
        let group = &self.model.groups[id];
        let field = group
            .get_only_number(self.model)
            .filter(|_| group.shape.distinct || group.shape.sorted)?;
        let domain = self.state.bounds(field).ok()?;
        let iterations = self.state.data.runs[id].latest();
        let numbers = &mut self.state.data.columns[field].numbers;
        if group.shape.sorted {
            numbers.sort(iterations.clone());
        }
        let mut order: Vec<_> = numbers.range(iterations.clone()).zip(iterations.clone()).collect();
        order.sort_unstable();
        if group.shape.distinct && order.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            let mut floor = i128::MIN;
            for (&(value, at), above) in order.iter().zip((0..order.len() as i128).rev()) {
                numbers.set(at, value.min(domain.high - above).max(floor));
                floor = numbers.get(at) + 1;
            }
        }
        self.state.invalidate_caches(id, iterations.start);
        Some(())
    }

    fn rebuild_field(&mut self, id: FieldId, old: usize) -> Option<()> {
        let (field, column) = (&self.model.fields[id], &self.buffer.data.columns[id]);
        if field.pool.is_some() {
            let value = match self.buffer.data.get_value(self.model, id, old) {
                Value::Number(number) => Value::Number(self.state.bounds(id).ok()?.clamp(number)),
                text => text,
            };
            let value = conform_selection(&self.state, id, value);
            self.is_starved = value.is_none();
            match value? {
                Value::Number(it) => {
                    self.state.data.columns[id].push_number(it, column.omitted_zeros.get(old))
                }
                text => self.state.data.columns[id].push_value(text),
            }
            return Some(());
        }
        if field.pattern().is_none() {
            let value = self.find_nearest(id, column.numbers.get(old))?;
            self.state.data.columns[id].push_number(value, column.omitted_zeros.get(old));
            return Some(());
        }
        let kept = column.letter_range(old).filter(|&at| !self.buffer.dropped_letters[id].has(at));
        let mut text: Vec<u8> = kept.map(|at| column.letters[at]).collect();
        let length = usize::try_from(self.find_nearest(id, text.len() as i128)?).ok()?;
        if length > text.len() {
            self.padding = self.padding.checked_sub(length - text.len())?;
            text.resize(length, *column.text(old).last()?);
        }
        text.truncate(length);
        self.state.data.columns[id].push_owned_text(conform_text(field, text));
        Some(())
    }

    fn find_nearest(&self, id: FieldId, value: i128) -> Option<i128> {
        let domain = self.state.bounds(id).ok().filter(|domain| !domain.is_empty())?;
        find_nearest_allowed(&self.state, id, domain, value)
    }
}
