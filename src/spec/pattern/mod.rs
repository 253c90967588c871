//! Regular expressions whose counts are expressions, like `[a-z]{1,n}`.

mod compile;
mod matcher;
mod node;
mod positions;

pub use self::compile::{FIRST_PLACEHOLDER, Pattern, UNBOUNDED};
pub use self::matcher::Matcher;
pub use self::node::{Class, Counts, Node};
