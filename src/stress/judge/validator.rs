//! The user's input validator.

use std::sync::OnceLock;

use super::jury_program::{Convention, JuryProgram, has_crashed};
use crate::program::{CancellationToken, ExecutionMode, Request};
use crate::stress::error::Error;

pub struct InputValidator {
    pub program: JuryProgram,
    convention: Convention,
    /// The first rejected input, and how the validator ended on it.
    first_rejection: OnceLock<(Vec<u8>, String)>,
}

impl InputValidator {
    pub fn new(program: JuryProgram, convention: Convention) -> Self {
        Self { program, convention, first_rejection: OnceLock::new() }
    }

    pub fn validate_input(
        &self,
        input: &[u8],
        mode: ExecutionMode,
        cancellation: CancellationToken,
    ) -> Result<bool, Error> {
        let program = &self.program;
        let request = Request {
            arguments: &program.list_arguments(&[]),
            ..program.create_request(input, mode)
        };
        let run = program.run(request, has_crashed, cancellation)?;
        if has_crashed(&run) {
            return Err(program.blame(&program.describe_failure(&run), input));
        }
        let valid_status = if self.convention == Convention::Kattis { 42 } else { 0 };
        let is_valid = run.status.code() == Some(valid_status);
        if !is_valid {
            self.first_rejection.get_or_init(|| (input.into(), program.describe_failure(&run)));
        }
        Ok(is_valid)
    }

    pub fn blame_for_rejecting_all(&self) -> Error {
        let (input, failure) = self.first_rejection.get().cloned().unwrap_or_default();
        self.program.blame(&format!("rejects every input. For one, it {failure}"), &input)
    }
}
