//! The user's input generator.

use super::jury_program::JuryProgram;
use crate::program::{CancellationToken, ExecutionMode, Request};
use crate::stress::error::Error;
use crate::stress::input::{InputFormat, TestInput};

/// In the generator's arguments, this stands for the seed.
pub const SEED_PLACEHOLDER: &str = "{seed}";

/// Seeds fit the `atoi` that most generators read them with.
const MAX_SEED: u64 = 1_000_000_000;

pub struct InputGenerator {
    pub program: JuryProgram,
}

impl InputGenerator {
    /// The input for a seed that is derived from `random_bits`. The seed is the last argument
    /// unless the user's arguments place it.
    pub fn generate_input(
        &self,
        random_bits: u64,
        format: &dyn InputFormat,
        cancellation: CancellationToken,
    ) -> Result<TestInput, Error> {
        let program = &self.program;
        let seed = (1 + random_bits % MAX_SEED).to_string();
        let mut arguments: Vec<_> =
            program.arguments.iter().map(|word| word.replace(SEED_PLACEHOLDER, &seed)).collect();
        if !program.arguments.iter().any(|word| word.contains(SEED_PLACEHOLDER)) {
            arguments.push(seed);
        }
        let words: Vec<_> = arguments.iter().map(String::as_str).collect();
        let request =
            Request { arguments: &words, ..program.create_request(b"", ExecutionMode::Server) };
        let run = program.run(request, |run| !run.is_success(), cancellation)?;
        let fault = match run.is_success().then(|| format.parse_input(&run.stdout)) {
            Some(Ok(input)) => return Ok(input),
            Some(Err(mismatch)) => {
                format!("writes input that does not fit the spec, at {mismatch},")
            }
            None => program.describe_failure(&run),
        };
        Err(program.create_error(format!("{fault} when its argument is {}", words.join(" "))))
    }
}
