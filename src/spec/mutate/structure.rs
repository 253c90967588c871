//! Mutators that insert, delete or reorder elements, and mutators of graphs.

use super::context::Context;
use super::graph::{EdgeList, Graph};
use super::random::{pick_length, pick_span};
use super::resize::{apply_cut, resize_axis};
use super::template::BLANK;
use crate::spec::edit::cut::{Axis, Cut, Repair};

fn counts_vertices(lists: &[EdgeList], axis: Axis) -> bool {
    lists.iter().any(|list| list.vertex_count == axis.field)
}

/// An axis that may grow. A graph's vertices have their own mutators.
fn pick_growable_axis(context: &mut Context) -> Option<Axis> {
    let lists = EdgeList::find_all(context.template.model);
    context.pick_axis(|context, axis| {
        context.get_remaining_capacity(axis) > 0 && !counts_vertices(&lists, axis)
    })
}

fn pick_graph(context: &mut Context, min_room: usize) -> Option<Graph> {
    let lists = EdgeList::find_all(context.template.model);
    let axis = context.pick_axis(|context, axis| {
        counts_vertices(&lists, axis)
            && axis.length > 0
            && context.get_remaining_capacity(axis) >= min_room
    })?;
    Graph::read(&context.template, axis)
}

pub fn insert_random(context: &mut Context) -> Option<()> {
    let axis = pick_growable_axis(context)?;
    let room = context.get_remaining_capacity(axis);
    let count = pick_length(context.rng, room.min(3))?;
    let position = context.rng.below(axis.length + 1);
    context.template.insert_positions(axis, position, &vec![BLANK; count]);
    Some(())
}

/// Inserts one or several copies of a span, adjacent to it or at a random position.
pub fn duplicate_span(context: &mut Context) -> Option<()> {
    let axis = pick_growable_axis(context)?;
    let (room, rng) = (context.get_remaining_capacity(axis), &mut *context.rng);
    let span = pick_span(rng, 0..axis.length, room)?;
    let copy_count = if rng.one_in(3) { pick_length(rng, (room / span.len()).min(16))? } else { 1 };
    let position = if rng.one_in(2) { span.end } else { rng.below(axis.length + 1) };
    let origins: Vec<_> = std::iter::repeat_n(span, copy_count).flatten().collect();
    context.template.insert_positions(axis, position, &origins);
    Some(())
}

pub fn delete_span(context: &mut Context) -> Option<()> {
    let model = context.template.model;
    let axis = context.pick_axis(|_, axis| axis.spare(model) > 0)?;
    let span = pick_span(context.rng, 0..axis.length, axis.spare(model).div_ceil(2))?;
    let repair = context.rng.pick(&[Repair::Relabel, Repair::Relabel, Repair::Drop, Repair::Clamp]);
    apply_cut(&mut context.template, &Cut::deleting(axis, span, repair))
}

/// Swaps the ends of a span of rows, or reverses, rotates or sorts it.
pub fn permute_rows(context: &mut Context) -> Option<()> {
    let (group, run, rows) = context.pick_run()?;
    let (template, rng) = (&mut context.template, &mut *context.rng);
    let span = pick_span(rng, 0..rows.len() - 1, usize::MAX)?;
    let mut order: Vec<_> = rows.collect();
    let span = &mut order[span.start..=span.end];
    match rng.below(6) {
        0 => span.reverse(),
        1 => span.rotate_left(1),
        2 => span.rotate_right(1),
        3 => span.sort_by(|&a, &b| template.data.compare(template.model, group, [a, b])),
        _ => span.swap(0, span.len() - 1),
    }
    template.select_rows(group, run..run + 1, None, |_| order.clone());
    Some(())
}

/// Replaces a row with a copy of another, or with a random one, which may change its alternative.
pub fn replace_row(context: &mut Context) -> Option<()> {
    let (group, run, rows) = context.pick_run()?;
    let mut order: Vec<_> = rows.collect();
    let source = if context.rng.one_in(2) { BLANK } else { context.rng.pick(&order) };
    let index = context.rng.below(order.len());
    order[index] = source;
    context.template.select_rows(group, run..run + 1, None, |_| order.clone());
    Some(())
}

/// Overwrites a span of rows with rows of the donor.
pub fn splice_rows(context: &mut Context) -> Option<()> {
    let donor = context.options.donor?.data();
    let (group, run, rows) = context.pick_run()?;
    let source = pick_span(context.rng, 0..donor.runs[group].total(), rows.len())?;
    let start = context.rng.below(rows.len() - source.len() + 1);
    let row_count = context.template.data.runs[group].total();
    let mut order: Vec<_> = rows.collect();
    order.splice(start..start + source.len(), source.map(|row| row_count + row));
    context.template.select_rows(group, run..run + 1, Some(donor), |_| order.clone());
    Some(())
}

pub fn rewire_edge(context: &mut Context) -> Option<()> {
    let graph = pick_graph(context, 0)?;
    let edge = context.rng.below(graph.edges.len());
    let mut ends = *graph.edges.get(edge)?;
    ends[context.rng.below(2)] = context.rng.below(graph.axis.length);
    graph.set_edge(&mut context.template, edge, ends);
    Some(())
}

pub fn add_leaf(context: &mut Context) -> Option<()> {
    let axis = pick_graph(context, 1)?.axis;
    resize_axis(&mut context.template, axis, axis.length + 1, context.rng)
}

pub fn subdivide_edge(context: &mut Context) -> Option<()> {
    let graph = pick_graph(context, 1).filter(|graph| !graph.edges.is_empty())?;
    graph.subdivide_edges(&mut context.template, &[context.rng.below(graph.edges.len())], 1);
    Some(())
}

pub fn add_twin(context: &mut Context) -> Option<()> {
    let graph = pick_graph(context, 1)?;
    let patch = graph.copy_twins(&[context.rng.below(graph.axis.length)], context.rng.one_in(2));
    graph.apply_patch(&mut context.template, &patch);
    Some(())
}
