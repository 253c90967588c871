//! Edits that ignore the spec's rules, and the repair that restores them. Mutation and shrinking
//! share both.

mod apply;
pub(super) mod buffer;
pub(super) mod cut;
pub(super) mod edges;
pub(super) mod indices;
mod relabel;
mod repair;
