//! Maps source lines to edges. A coverage build stores this table in [`FILE_NAME`].
//!
//! Each row is a line number followed by edge ids, separated by spaces. The line can only have run
//! if one of those edges did. A line for which that is not certain has no row.

use std::collections::BTreeSet;
use std::fs;

use crate::program::cancellation::CancellationToken;
use crate::program::executable::{Executable, Origin};

pub const FILE_NAME: &str = "twinjudge-line-table";

/// The lines of the main source file that ran in none of the runs that gave `reached_edges`, in
/// ascending order. Empty unless `executable` is a coverage build.
pub fn list_unreached_lines(
    executable: &Executable,
    reached_edges: &BTreeSet<u32>,
    cancellation: CancellationToken,
) -> Vec<usize> {
    let Origin::Built(build) = &executable.origin else { return Vec::new() };
    if cancellation.is_cancelled() {
        return Vec::new();
    }
    let table = fs::read_to_string(build.directory.path().join(FILE_NAME)).unwrap_or_default();
    let parse_unreached_row = |row: &str| {
        let mut numbers = row.split(' ').map_while(|number| number.parse::<u32>().ok());
        let line = numbers.next()? as usize;
        numbers.all(|edge| !reached_edges.contains(&edge)).then_some(line)
    };
    table.lines().filter_map(parse_unreached_row).collect()
}
