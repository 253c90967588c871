//! What every step of triage needs.

use crate::program::CancellationToken;
use crate::stress::clock::Clock;
use crate::stress::error::Error;
use crate::stress::input::{InputFormat, TestInput};
use crate::stress::judge::execution::{Execution, RunOptions};
use crate::stress::judge::solution_judge::Judge;

#[derive(Clone, Copy)]
pub struct TriageContext<'a> {
    pub judge: &'a Judge<'a>,
    pub format: &'a dyn InputFormat,
    pub clock: &'a dyn Clock,
    pub cancellation: CancellationToken<'a>,
}

impl TriageContext<'_> {
    pub fn execute(&self, input: &TestInput, options: RunOptions) -> Result<Execution, Error> {
        self.judge.execute(input.clone(), options, self.cancellation)
    }

    /// Runs a derived `input`, unless the validator rejects it.
    pub fn execute_if_valid(
        &self,
        input: &TestInput,
        options: RunOptions,
    ) -> Result<Option<Execution>, Error> {
        let is_valid = self.judge.jury.validate_input(input, self.cancellation)?;
        is_valid.then(|| self.execute(input, options)).transpose()
    }
}
