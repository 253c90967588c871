//! Coverage builds: their instrumentation, what one run observed, and the lines that no run reached.

pub(super) mod assembly;
pub(super) mod line_table;
mod observations;

pub use line_table::list_unreached_lines;
pub use observations::{ComparisonOperands, Observations};
