//! The input of one run, and the operations on it that depend on the problem.

use std::sync::Arc;
use std::time::Instant;

use xxhash_rust::xxh3::xxh3_64;

use super::error::Error;
use crate::shrink::{Ending, Shrinker, minimize};
use crate::spec;

/// The output limit when the length of a correct output is unknown.
const DEFAULT_OUTPUT_LIMIT: usize = 64 << 20;

/// What a program reads in one run. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct TestInput {
    content: Content,
    /// The time limit applies to each case. Only built-in problems batch several in one input.
    pub case_count: usize,
    pub output_limit: usize,
    pub expected: Option<ExpectedOutput>,
}

#[derive(Clone, Debug)]
enum Content {
    Text(Arc<[u8]>),
    Parsed(spec::Input),
}

#[derive(Clone, Debug)]
pub struct ExpectedOutput {
    pub text: Arc<[u8]>,
    /// The reference that computed it. `None` if it came with the input.
    pub reference_index: Option<usize>,
}

impl TestInput {
    pub fn from_text(text: impl Into<Arc<[u8]>>) -> Self {
        Self::new(Content::Text(text.into()))
    }

    fn new(content: Content) -> Self {
        Self { content, case_count: 1, output_limit: DEFAULT_OUTPUT_LIMIT, expected: None }
    }

    pub fn with_expected(self, text: impl Into<Arc<[u8]>>) -> Self {
        Self { expected: Some(ExpectedOutput { text: text.into(), reference_index: None }), ..self }
    }

    pub fn get_text(&self) -> &[u8] {
        match &self.content {
            Content::Text(text) => text,
            Content::Parsed(input) => input.text(),
        }
    }

    /// Its values, if a spec describes it.
    pub fn get_parsed(&self) -> Option<&spec::Input> {
        match &self.content {
            Content::Text(_) => None,
            Content::Parsed(input) => Some(input),
        }
    }

    pub fn get_hash(&self) -> u64 {
        xxh3_64(self.get_text())
    }
}

impl From<spec::Input> for TestInput {
    fn from(input: spec::Input) -> Self {
        Self::new(Content::Parsed(input))
    }
}

/// Returns the index of the first candidate that still fails.
pub type FindFailing<'a> =
    &'a mut dyn FnMut(&mut dyn Iterator<Item = TestInput>) -> Result<Option<usize>, Error>;

/// The problem-specific operations that test files and triage need.
pub trait InputFormat: Sync {
    /// Parses a file. The error is `line:column: reason`.
    fn parse_input(&self, text: &[u8]) -> Result<TestInput, String>;

    /// Splits `input` into valid inputs of at most `test_count` tests each. The result may be
    /// empty if `input` holds a single test.
    fn split_input(&self, input: &TestInput, test_count: usize) -> Vec<TestInput>;

    /// The same kind of input with every list cut to `length`, if the format has lengths.
    fn truncate_input(&self, input: &TestInput, length: u64) -> Option<TestInput>;

    /// The same input with no value above `maximum`, if the format has values.
    fn limit_values(&self, input: &TestInput, maximum: u64) -> Option<TestInput>;

    /// Offers ever smaller valid inputs to `find_failing`, starting from `input`.
    fn shrink_input(
        &self,
        input: &TestInput,
        deadline: Instant,
        find_failing: FindFailing,
    ) -> Result<Ending, Error>;

    /// Fails if the expected output that came with `input` is not trustworthy.
    fn verify_expected_output(&self, input: &TestInput) -> Result<(), Error>;
}

/// Implements [`InputFormat::shrink_input`] with a [`Shrinker`] whose cases `create_input` converts.
pub fn shrink_with<S: Shrinker>(
    shrinker: &S,
    mut case: S::Case,
    create_input: impl Fn(&S::Case) -> TestInput,
    deadline: Instant,
    find_failing: FindFailing,
) -> Result<Ending, Error> {
    minimize(shrinker, &mut case, deadline, |candidates| {
        let mut offered = Vec::new();
        let index =
            find_failing(&mut candidates.map(|(_, case)| create_input(offered.push_mut(case))))?;
        Ok(index.map(|index| (index, offered.swap_remove(index))))
    })
}
