//! All that `stress` needs of a problem.

use std::fmt::Debug;

use crate::program::{CancellationToken, Executable};
use crate::spec::Spec;
use crate::stress::error::Error;
use crate::stress::input::TestInput;
use crate::stress::judge::jury::Jury;
use crate::stress::search::schedule::Schedule;
use crate::stress::store::failures::Archive;

/// A problem that a solution can be tested on: any type that implements
/// [`Generate`](crate::problem::Generate), or a [`CustomProblem`](crate::stress::CustomProblem).
pub trait TestProblem: SearchSpace {}

impl<P: SearchSpace> TestProblem for P {}

pub trait SearchSpace: Archive + Sized {
    /// An input is a list of these.
    type Case: Clone + Debug + Send + Sync;

    /// A default search goes on beyond its time until this many cases have run.
    const MIN_CASE_COUNT: u64;

    fn list_stored_cases(&self) -> Vec<Self::Case>;

    /// The cases of a valid input.
    fn parse_cases(&self, text: &[u8]) -> Vec<Self::Case>;

    /// The most cases that one run may have.
    fn get_max_case_count(&self) -> usize;

    /// The user's programs. `None` if the inputs come with trustworthy expected outputs.
    fn get_jury(&self) -> Option<&Jury>;

    /// Input number `index` of the random search, if the problem generates inputs.
    fn generate_sample(
        &self,
        seed: u64,
        index: usize,
        cancellation: CancellationToken,
    ) -> Result<Option<TestInput>, Error>;

    fn plan_search(&self, request: PlanRequest<Self::Case>) -> Plan<'_>;
}

pub struct PlanRequest<'a, C> {
    pub solution: &'a Executable,
    pub stored_cases: &'a [C],
    pub seed: u64,
    /// The cases that the budget leaves after the tests.
    pub case_limit: Option<u64>,
}

#[derive(Default)]
pub struct Plan<'a> {
    pub schedule: Schedule<'a>,
    /// The number of inputs that fit the spec, if the schedule enumerates them.
    pub domain_size: Option<u64>,
    /// The spec, if it generates the inputs.
    pub spec: Option<&'a Spec>,
}
