//! Checks the user's tests against the spec and the jury. A faulty test is never blamed on the solution.

use std::time::Duration;

use super::layout::TestFile;
use crate::program::{CancellationToken, ExecutionMode};
use crate::stress::error::Error;
use crate::stress::input::{InputFormat, TestInput};
use crate::stress::judge::checker::CheckerInput;
use crate::stress::judge::compare::{Comparison, Difference, classify_near_miss};
use crate::stress::judge::jury::quote_token;
use crate::stress::judge::reference_budget::Priority;
use crate::stress::judge::solution_judge::Judge;
use crate::stress::note::Note;

/// The input of `file` with its expected output, or an [`Error::Test`] that says what is wrong.
pub fn load_test(
    file: &TestFile,
    format: &dyn InputFormat,
    judge: &Judge,
    cancellation: CancellationToken,
) -> Result<TestInput, Error> {
    let jury = judge.jury;
    let create_error = |reason, clue| Error::Test { path: file.input_path.clone(), reason, clue };
    let input = format.parse_input(&file.input);
    let mut input = input
        .map_err(|mismatch| create_error(format!("it is not valid input, at {mismatch}"), None))?;
    if !jury.validate_input(&input, cancellation)? {
        return Err(create_error("the validator rejects it".into(), None));
    }
    // A statement's sample of an interactive problem is a dialogue, not an output.
    let Some((expected_path, given)) = file.expected.as_ref().filter(|_| jury.interactor.is_none())
    else {
        return Ok(input);
    };

    if input.expected.is_none() {
        input.expected =
            jury.compute_expected_output(&input, Priority::Extended, Duration::ZERO, cancellation)?;
    }
    let computed = match (&input.expected, &jury.self_reference) {
        (Some(expected), _) => Some(expected.text.clone()),
        (None, Some(reference)) => {
            reference.compute_output(&input, Priority::Extended, Duration::ZERO, cancellation)?
        }
        (None, None) => None,
    };
    if let Some(computed) = computed {
        let files =
            CheckerInput { input: input.get_text(), expected: Some(given), actual: &computed };
        let detail = match jury.check_output(files, ExecutionMode::Server, cancellation)? {
            Comparison::Wrong(Difference::At { expected, actual }) => Some(format!(
                "it has {} where the reference has {}",
                quote_token(given, expected),
                quote_token(&computed, actual)
            )),
            Comparison::Wrong(Difference::Checker(message))
            | Comparison::BadlySpaced(Difference::Checker(message)) => {
                let reason = if message.is_empty() { message } else { format!(" ({message})") };
                Some(format!("the checker rejects the reference's output{reason}"))
            }
            _ => None,
        };
        if let Some(detail) = detail {
            let reason = format!(
                "the answer in {} differs from the reference's: {detail}",
                expected_path.display()
            );
            return Err(create_error(reason, classify_near_miss(given, &computed)));
        }
    } else if !jury.references.is_empty() {
        judge.add_note(Note::UnverifiedTest(file.input_path.clone()));
    }
    Ok(if input.expected.is_some() { input } else { input.with_expected(&given[..]) })
}
