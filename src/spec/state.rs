//! A partial input, with the caches that `evaluate` and `selection` compute from it.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use super::arithmetic::Fault;
use super::data::Data;
use super::model::{FieldId, GroupId, Model};
use super::pool::PoolState;
use super::reachability::Reachability;

pub struct State<'a> {
    pub model: &'a Model,
    pub data: Data,
    /// The iterations that each group's latest run is to have.
    planned: Vec<usize>,
    pub totals: Vec<RefCell<Totals>>,
    pub pools: Vec<RefCell<PoolState>>,
    /// For each group that `has_path` has searched, the graph of its latest run.
    pub graphs: RefCell<Vec<(GroupId, Reachability)>>,
    /// The numbers that were found to be prime, since each is tested several times.
    pub primes: RefCell<HashSet<u64>>,
    /// Counts values produced and expressions evaluated, as a deterministic measure of time.
    work: Cell<usize>,
}

/// A fold's result after each row, so that `x: 1..max(a)` costs nothing for each further `x`.
#[derive(Clone, Default)]
pub struct Totals {
    /// Where the rows start, and how many values the fold's other inputs had.
    pub key: (usize, usize),
    pub running: Vec<Result<i128, Fault>>,
}

impl<'a> State<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            data: Data::new(model),
            planned: vec![0; model.groups.len()],
            totals: vec![RefCell::default(); model.fold_fields.len()],
            pools: model.pools.iter().map(|_| RefCell::default()).collect(),
            graphs: RefCell::default(),
            primes: RefCell::default(),
            work: Cell::new(0),
        }
    }

    pub fn work(&self) -> usize {
        self.work.get()
    }

    pub fn add_work(&self, work: usize) {
        self.work.set(self.work() + work);
    }

    /// Starts a run of `iterations` iterations.
    pub fn open(&mut self, group: GroupId, iterations: usize) {
        self.data.runs[group].open();
        self.planned[group] = iterations;
        self.graphs.get_mut().retain(|&(graph, _)| graph != group);
    }

    /// Starts an iteration, and returns its number.
    pub fn advance(&mut self, group: GroupId) -> usize {
        self.add_work(1 + self.model.groups[group].own_fields.len());
        self.data.runs[group].advance();
        self.data.runs[group].total() - 1
    }

    /// Starts a run of each alternative, and an iteration of the chosen one.
    pub fn choose(&mut self, alternatives: &[GroupId], chosen: GroupId) {
        alternatives.iter().for_each(|&alternative| self.open(alternative, 0));
        self.advance(chosen);
    }

    /// The iteration that a group's run is at, from 1.
    pub fn position(&self, group: GroupId) -> usize {
        self.data.runs[group].latest().len()
    }

    /// The iterations of a group's run that come after this one.
    pub fn count_iterations_left(&self, group: GroupId) -> usize {
        self.planned[group].saturating_sub(self.position(group))
    }

    /// Rewinds the latest run of `group` from `iteration` on.
    pub fn rewind(&mut self, group: GroupId, iteration: usize) {
        self.data.rewind(self.model, group, iteration);
        self.invalidate_caches(group, iteration);
    }

    /// Drops the running totals that a change in `group` from `iteration` on makes stale.
    pub fn invalidate_caches(&mut self, group: GroupId, iteration: usize) {
        let fields = &self.model.groups[group].fields;
        let get_kept_count = |field: FieldId| match fields.contains(&field) {
            true => {
                self.data
                    .descend(self.model, group, 0..iteration, self.model.fields[field].group)
                    .end
            }
            false => usize::MAX,
        };
        self.pools.iter_mut().for_each(|pool| pool.get_mut().truncate(get_kept_count));
        self.graphs.get_mut().retain(|&(graph, _)| !self.model.encloses(group, graph));
        for (totals, fold) in self.totals.iter_mut().zip(&self.model.fold_fields) {
            let totals = totals.get_mut();
            if fold.others.iter().any(|field| fields.contains(field)) {
                totals.running.clear();
            } else {
                totals.running.truncate(get_kept_count(fold.rows).saturating_sub(totals.key.0));
            }
        }
    }
}
