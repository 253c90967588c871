//! Indices into a model's vectors.

/// Fields are numbered in the order in which the spec declares them.
pub type FieldId = usize;
/// A group's number is higher than that of the group around it.
pub type GroupId = usize;
pub type RuleId = usize;

/// The whole input, which has one run of one iteration.
pub const ROOT: GroupId = 0;
