//! The state of checking a spec.

use crate::spec::error::Error;
use crate::spec::expr::List;
use crate::spec::model::{FieldId, GroupId, Model};

pub type Checked<T = ()> = Result<T, Error>;

pub struct Checker<'a> {
    pub spec: &'a str,
    pub model: Model,
    /// The group whose insides are being checked.
    pub group: GroupId,
    /// The field whose domain is being checked.
    pub declaring: Option<FieldId>,
    /// The fold whose term is being checked.
    pub rows: Option<Rows>,
    pub selectors: Vec<Selector>,
}

/// What is known of a fold while its term is checked.
#[derive(Clone, Default)]
pub struct Rows {
    /// The lists that the term has used so far.
    pub lists: Vec<List>,
    /// Whether it is a call like `sum(...)`, and not a condition on each row.
    pub is_call: bool,
    /// Whether `i` is the row, and not the iteration of the repeat around.
    pub has_position: bool,
    /// The arrays on a condition's line.
    pub arrays: Vec<GroupId>,
    /// Where names have several declarations, take those beside this one.
    pub beside: Option<FieldId>,
    /// Whether a name in an open repeat stands for its values so far.
    pub is_running: bool,
}

/// A field that is declared with `choose` or `take`.
#[derive(Clone, Copy)]
pub struct Selector {
    pub field: FieldId,
    pub is_take: bool,
    /// The latest declaration of the name that it selects from, or `None` for a range.
    pub source: Option<FieldId>,
}
