//! Precomputes the values of a run whose shape could not be met one iteration at a time.

use super::convex::generate_polygon;
use super::generator::{Generated, Generator};
use super::graph::{self, Edges};
use super::number;
use super::order::Order;
use super::style::ValueDistribution;
use crate::spec::generation_error::Cause;
use crate::spec::interval::Interval;
use crate::spec::model::{FieldId, Graph, GroupId};

pub enum Plan {
    None,
    Distinct(FieldId, Vec<i128>),
    Edges([FieldId; 2], Edges),
    /// The vertices of a polygon, or edges that were relabelled for a path.
    Pairs([FieldId; 2], Vec<[i128; 2]>),
}

impl Generator<'_> {
    pub(super) fn plan_run(&mut self, id: GroupId, count: usize) -> Generated<Plan> {
        let (model, group) = (self.model, &self.model.groups[id]);
        let is_plannable = |&field: &FieldId| {
            let field = &model.fields[field];
            let is_constrained = field.pool.is_some()
                || field.hint.is_some()
                || field.shares_a_sum
                || group.shape.sorted && field.is_positional
                || [&field.low, &field.high].iter().any(|bound| model.varies_in(bound, id));
            group.shape.distinct && !is_constrained
        };
        let plan = if count == 0 {
            return Ok(Plan::None);
        } else if let Some(graph) = &group.graph {
            self.plan_graph(id, graph, count)?
        } else if let Some(coordinates) = group.get_coordinates() {
            Plan::Pairs(coordinates, self.plan_polygon(id, coordinates, count)?)
        } else if let Some(field) = group.get_only_number(model).filter(is_plannable) {
            Plan::Distinct(field, self.plan_distinct(field, count)?)
        } else {
            return Ok(Plan::None);
        };
        self.state.add_work(2 * count);
        Ok(plan)
    }

    fn plan_graph(&mut self, id: GroupId, graph: &Graph, count: usize) -> Generated<Plan> {
        let group = &self.model.groups[id];
        let to_error = |fault| Cause::Fault(fault).at(group.span);
        let vertices = self.state.vertices(graph).map_err(to_error)?;
        let tree_shape = self.fields[graph.ends[0]].style.tree_shape;
        let edges = graph::generate_edges(group.shape, vertices, count, tree_shape, self.rng);
        let mut edges = edges.ok_or(Cause::Shape(graph::WRONG_COUNT).at(group.span))?;
        // Labels in order are a test case of their own, and the only one that some rules allow.
        let ordered_odds = match self.profile.worst_case {
            _ if !group.is_independent && self.profile.keeps_label_order => 1,
            _ if !group.is_independent => 4,
            Some(case) if case.style.order == Order::Sorted => 1,
            Some(_) => usize::MAX,
            None => 8,
        };
        if !self.rng.one_in(ordered_odds) {
            edges.shuffle(group.shape, self.rng);
        }
        if graph.paths.is_empty() {
            return Ok(Plan::Edges(graph.ends, edges));
        }
        let mut pairs: Vec<_> = (0..count).map(|edge| edges.get_edge(edge)).collect();
        self.state.satisfy_paths(id, graph, &mut pairs).map_err(to_error)?;
        Ok(Plan::Pairs(graph.ends, pairs))
    }

    /// The box grows from what the scale allows until `count` vertices fit.
    fn plan_polygon(
        &mut self,
        id: GroupId,
        fields: [FieldId; 2],
        count: usize,
    ) -> Generated<Vec<[i128; 2]>> {
        let domains = [self.get_domain(fields[0])?, self.get_domain(fields[1])?];
        let mut bounds = [0, 1].map(|axis| self.cap_to_scale(fields[axis], domains[axis]));
        let is_random = match self.profile.worst_case {
            Some(_) => self.get_style(fields[0]).distribution == ValueDistribution::Uniform,
            None => !self.rng.one_in(3),
        };
        // A polygon in a w x h box has about 3.5 * (w*h)^(1/3) vertices at most.
        let least_width = (count as i128).pow(3).isqrt() / 6;
        loop {
            self.state.add_work(12 * count);
            match generate_polygon(bounds, count, is_random, self.rng) {
                Ok(vertices) => return Ok(vertices),
                Err(most) if bounds == domains => {
                    self.limit_iterations(id, most);
                    self.history.planned_length = 0;
                    let help =
                        "the ranges of the coordinates are too narrow for this many vertices";
                    return Err(Cause::Shape(help).at(self.model.groups[id].span));
                }
                Err(_) => {
                    for (range, domain) in bounds.iter_mut().zip(domains) {
                        let margin = range.width().max(least_width) / 2 + 1;
                        *range =
                            domain.toward(Interval::new(range.low - margin, range.high + margin));
                    }
                }
            }
        }
    }

    /// Sorted values from a range that is `count - 1` shorter, with 0, 1, 2... added, are distinct.
    fn plan_distinct(&mut self, field: FieldId, count: usize) -> Generated<Vec<i128>> {
        let domain = self.get_domain(field)?;
        let spare = count as i128 - 1;
        if domain.width() < spare {
            return Err(Cause::TOO_FEW_VALUES.at(self.model.fields[field].span));
        }
        let mut range = self.cap_to_scale(field, domain);
        if range.width() < spare {
            let width = spare + self.rng.below(3) as i128;
            range.high = domain.clamp(range.low + width);
            range.low = domain.clamp(range.high - width);
        }
        range.high -= spare;
        let style = self.get_style(field);
        let mut values = vec![range.low; count];
        if range.width() > 0 {
            values.fill_with(|| number::sample_number(&self.state, field, range, &style, self.rng));
            values.sort_unstable();
        }
        values.iter_mut().zip(0..).for_each(|(value, rank)| *value += rank);
        if !self.model.groups[self.model.fields[field].group].shape.sorted {
            self.rng.shuffle(&mut values);
        }
        Ok(values)
    }

    /// Sets the planned values of iteration `index`. After a rejection, a distinct value is swapped with a
    /// later one and an edge is reversed. After more, the iteration is generated without the plan.
    pub(super) fn apply_plan(
        &mut self,
        id: GroupId,
        plan: &mut Plan,
        index: usize,
        rejection_count: usize,
    ) {
        let (fields, mut pair) = match plan {
            Plan::Distinct(field, values) if rejection_count < 20 => {
                if rejection_count > 0 {
                    let later = index + self.rng.below(values.len() - index);
                    values.swap(index, later);
                }
                self.fields[*field].planned = Some(values[index]);
                return;
            }
            Plan::Edges(ends, edges) => (*ends, edges.get_edge(index)),
            Plan::Pairs(fields, pairs) => (*fields, pairs[index]),
            _ => return,
        };
        match rejection_count {
            _ if self.model.groups[id].shape.convex => {}
            0 => {}
            1 => pair.reverse(),
            _ => return,
        }
        fields
            .into_iter()
            .zip(pair)
            .for_each(|(field, value)| self.fields[field].planned = Some(value));
    }

    /// Appends all values of `plan` to their columns.
    pub(super) fn write_plan(&mut self, plan: Plan, count: usize) {
        let columns = &mut self.state.data.columns;
        match plan {
            Plan::None => {}
            Plan::Distinct(field, values) => columns[field].numbers.extend(values),
            Plan::Edges(ends, edges) => (0..2).for_each(|side| {
                columns[ends[side]]
                    .numbers
                    .extend((0..count).map(|edge| edges.get_end(edge, side)));
            }),
            Plan::Pairs(fields, pairs) => (0..2).for_each(|side| {
                columns[fields[side]].numbers.extend(pairs.iter().map(|pair| pair[side]));
            }),
        }
    }
}
