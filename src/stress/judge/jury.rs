//! The programs and rules that decide what is valid and what is correct.

use std::time::Duration;

use super::checker::{Checker, CheckerInput};
use super::compare::{CompareOptions, Comparison, Difference, compare_outputs, split_tokens};
use super::generator::InputGenerator;
use super::interactor::Interactor;
use super::jury_program::JuryProgram;
use super::program::NamedFiles;
use super::reference::Reference;
use super::reference_budget::Priority;
use super::validator::InputValidator;
use crate::program::{CancellationToken, ExecutionMode};
use crate::stress::error::Error;
use crate::stress::input::{ExpectedOutput, TestInput};

/// A built-in problem has no programs: its inputs come with their expected output.
#[derive(Default)]
pub struct Jury {
    /// The most trusted first.
    pub references: Vec<Reference>,
    /// A reference with the solution's own source. It is only checked against the user's tests.
    pub self_reference: Option<Reference>,
    pub checker: Option<Checker>,
    pub validator: Option<InputValidator>,
    pub generator: Option<InputGenerator>,
    pub interactor: Option<Interactor>,
    /// Applies where there is no checker.
    pub compare_options: CompareOptions,
    pub files: NamedFiles,
}

impl Jury {
    pub fn list_programs(&self) -> impl Iterator<Item = &JuryProgram> {
        (self.references.iter().map(|reference| &reference.program))
            .chain(self.checker.iter().map(|checker| &checker.program))
            .chain(self.validator.iter().map(|validator| &validator.program))
            .chain(self.generator.iter().map(|generator| &generator.program))
            .chain(self.interactor.iter().map(|interactor| &interactor.program))
    }

    /// Whether any program can judge the output for an input that comes without an expected one.
    pub fn can_judge_output(&self) -> bool {
        !self.references.is_empty() || self.checker.is_some() || self.interactor.is_some()
    }

    /// Whether the validator, if there is one, accepts `input`.
    pub fn validate_input(
        &self,
        input: &TestInput,
        cancellation: CancellationToken,
    ) -> Result<bool, Error> {
        self.validator.as_ref().map_or(Ok(true), |validator| {
            validator.validate_input(input.get_text(), ExecutionMode::Server, cancellation)
        })
    }

    /// The output of the first reference that can afford `input`. Every later one that can must
    /// agree with it.
    pub fn compute_expected_output(
        &self,
        input: &TestInput,
        priority: Priority,
        solution_time: Duration,
        cancellation: CancellationToken,
    ) -> Result<Option<ExpectedOutput>, Error> {
        let mut first: Option<ExpectedOutput> = None;
        for (index, reference) in self.references.iter().enumerate() {
            let Some(text) =
                reference.compute_output(input, priority, solution_time, cancellation)?
            else {
                continue;
            };
            let Some(ExpectedOutput { text: expected, reference_index: Some(trusted_index) }) =
                &first
            else {
                first = Some(ExpectedOutput { text, reference_index: Some(index) });
                continue;
            };
            let files =
                CheckerInput { input: input.get_text(), expected: Some(expected), actual: &text };
            if let Some(difference) =
                self.check_output(files, ExecutionMode::Server, cancellation)?.difference()
            {
                let trusted = self.references[*trusted_index].program.path.display();
                let detail = describe_difference(difference, expected, &text);
                let fault = format!("disagrees with the reference {trusted} ({detail})");
                return Err(reference.program.blame(&fault, input.get_text()));
            }
        }
        Ok(first)
    }

    /// Fails if there are references, and none has answered any input.
    pub fn require_reference_output(&self) -> Result<(), Error> {
        let Some(first) = self
            .references
            .first()
            .filter(|_| !self.references.iter().any(Reference::has_answered))
        else {
            return Ok(());
        };
        Err(match first.get_smallest_failure() {
            Some((input, failure)) => {
                first.program.blame(&format!("answered nothing. It {failure}"), &input)
            }
            None => first.program.create_error("had no time to answer any input".into()),
        })
    }

    /// Judges `files.actual`. A checker needs no expected output if there is no reference.
    pub fn check_output(
        &self,
        files: CheckerInput,
        mode: ExecutionMode,
        cancellation: CancellationToken,
    ) -> Result<Comparison, Error> {
        match (&self.checker, files.expected) {
            (Some(_), None) if !self.references.is_empty() => Ok(Comparison::NotMade),
            (Some(checker), _) => checker.check_output(files, mode, cancellation),
            (None, Some(expected)) => {
                Ok(compare_outputs(expected, files.actual, self.compare_options))
            }
            (None, None) => Ok(Comparison::NotMade),
        }
    }
}

/// A phrase such as `"5" for "6"`, with the token of `actual` first.
pub fn describe_difference(difference: &Difference, expected: &[u8], actual: &[u8]) -> String {
    match *difference {
        Difference::At { expected: expected_offset, actual: actual_offset } => {
            format!(
                "{} for {}",
                quote_token(actual, actual_offset),
                quote_token(expected, expected_offset)
            )
        }
        Difference::Checker(ref message) => format!("the checker says: {message}"),
    }
}

/// The token at `offset`, quoted and clipped.
pub fn quote_token(text: &[u8], offset: usize) -> String {
    match split_tokens(text).find(|(start, token)| start + token.len() >= offset) {
        Some((_, token)) if offset < text.len() || !text.ends_with(b"\n") => {
            format!("{:?}", String::from_utf8_lossy(&token[..token.len().min(40)]))
        }
        _ => "no more".into(),
    }
}
