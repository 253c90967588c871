//! The trait that names the two functions under test.

use arbitrary::{Result, Unstructured};

use super::draw::draw;
use super::simpler::simpler;
use crate::problem::Data;

/// Two functions that should give the same answer for every case.
///
/// Cases are made and shrunk through their `serde` implementations, so the last three methods are
/// needed only to narrow them down or to aim them.
pub trait Twins: 'static {
    /// The name in RON files, and of their directory.
    const NAME: &str;

    /// What both functions take. Use a tuple or a struct for several arguments.
    type Case: Data;
    /// What they return.
    type Answer: Data;

    /// The function that is plainly right.
    fn reference(case: &Self::Case) -> Self::Answer;

    /// The function under test.
    fn optimized(case: &Self::Case) -> Self::Answer;

    /// Whether the functions must handle this case. They are given no other, whether it was
    /// generated, shrunk or made up by a fuzzer.
    fn is_valid(_case: &Self::Case) -> bool {
        true
    }

    /// Makes a case from any bytes. It is asked again if that fails or is not valid.
    fn generate(u: &mut Unstructured) -> Result<Self::Case> {
        draw(u)
    }

    /// Simpler cases than this one, the boldest first. Following them must come to an end.
    fn smaller(case: &Self::Case) -> impl Iterator<Item = Self::Case> {
        simpler(case)
    }
}
