//! Checks the jury on a failing input, in new processes, before the solution is blamed.

use std::time::Duration;

use super::context::TriageContext;
use super::mask_overflow::detect_mask_overflow;
use crate::program::{BuildProfile, Diagnosis, ExecutionMode, Request, TimeLimits};
use crate::stress::clue::Clue;
use crate::stress::error::Error;
use crate::stress::input::TestInput;
use crate::stress::judge::builds::OptionalBuild;
use crate::stress::judge::checker::{CheckerInput, Ruling};
use crate::stress::judge::compare::{Comparison, classify_near_miss};
use crate::stress::judge::execution::Execution;
use crate::stress::judge::reference::Reference;
use crate::stress::judge::reference_budget::JURY_TIMEOUT;
use crate::stress::judge::self_test::require_acceptance;

/// A nondeterministic reference can repeat a wrong output by chance, so it gets more runs while
/// they are cheap.
const REFERENCE_REPETITION_COUNT: usize = 6;
const REFERENCE_REPETITION_TIMEOUT: Duration = Duration::from_millis(120);

/// Returns false if `failure` is due to a jury program's server, which is then disabled, or to an
/// input past the reference's range. It is an error if the program itself is at fault.
pub fn verify_jury(context: TriageContext, failure: &Execution) -> Result<bool, Error> {
    let (jury, cancellation) = (context.judge.jury, context.cancellation);
    let Execution { input, run, comparison, .. } = failure;
    let text = input.get_text();
    if let Some(validator) = &jury.validator
        && !validator.validate_input(text, ExecutionMode::Spawn, cancellation)?
    {
        let error =
            || validator.program.blame("gives different verdicts from one run to the next", text);
        return validator.program.disable_server().then_some(false).ok_or_else(error);
    }
    if comparison.difference().is_none() || jury.interactor.is_some() {
        return Ok(true);
    }
    context.format.verify_expected_output(input)?;
    let expected = input.expected.as_ref().map(|expected| &*expected.text);
    let files = CheckerInput { input: text, expected, actual: &run.stdout };
    if let Some(reference) = get_reference(context, input) {
        if detect_mask_overflow(context, reference, input)? {
            return Ok(false);
        }
        let deadline = context.clock.now() + REFERENCE_REPETITION_TIMEOUT;
        let mut output = reference.require_output(input, ExecutionMode::Spawn, cancellation)?;
        for _ in 0..REFERENCE_REPETITION_COUNT {
            if Some(&*output) == expected && context.clock.now() < deadline {
                output = reference.require_output(input, ExecutionMode::Server, cancellation)?;
            }
        }
        if let Some(checker) = &jury.checker {
            require_acceptance(checker, text, &output, cancellation)?;
        }
        if jury.check_output(
            CheckerInput { actual: &output, ..files },
            ExecutionMode::Spawn,
            cancellation,
        )? != Comparison::Right
        {
            let error = || {
                reference.program.blame("gives different answers from one run to the next", text)
            };
            return reference.disable_server().then_some(false).ok_or_else(error);
        }
    }
    let Some(checker) = &jury.checker else { return Ok(true) };
    if checker.check_output(files, ExecutionMode::Spawn, cancellation)? == Comparison::Right {
        let error =
            || checker.program.blame("gives different verdicts from one run to the next", text);
        return checker.program.disable_server().then_some(false).ok_or_else(error);
    }
    let with_own_answer = CheckerInput { expected: Some(&run.stdout), ..files };
    if expected.is_none()
        && matches!(
            checker.run(with_own_answer, ExecutionMode::Spawn, cancellation)?,
            Ruling::Verdict(Comparison::Right)
        )
    {
        let fault = "needs an answer file, so give a --reference other than the solution. Its verdict changes with that file";
        return Err(checker.program.blame(fault, text));
    }
    Ok(true)
}

/// Fails if the expected output of `failure` may come from undefined behaviour in the reference.
///
/// A report is harmless, as for a hash that overflows, if it also occurs on an input where both
/// programs agree. Rust's overflow is defined, so it counts only if it explains the difference.
pub fn sanitize_reference(context: TriageContext, failure: &Execution) -> Result<(), Error> {
    let Execution { input, run, comparison, .. } = failure;
    let (Some(reference), Some(expected), Some(_)) =
        (get_reference(context, input), &input.expected, comparison.difference())
    else {
        return Ok(());
    };
    let (program, cancellation) = (&*reference.program.program, context.cancellation);
    let OptionalBuild::Ready(executable) =
        program.wait_for_build(BuildProfile::Sanitized, cancellation)?
    else {
        return Ok(());
    };
    let sanitize = |input: &TestInput| {
        let request = Request::new(
            input.get_text(),
            ExecutionMode::Spawn,
            TimeLimits::uniform(JURY_TIMEOUT / 5),
        );
        let run = reference.get_files().apply(request, |request| {
            program.run(BuildProfile::Sanitized, request, cancellation)
        })?;
        Ok::<_, Error>(Diagnosis::from_sanitizer_report(&executable, &run))
    };
    let Some(report) = sanitize(input)? else { return Ok(()) };
    let is_congruent =
        matches!(classify_near_miss(&expected.text, &run.stdout), Some(Clue::CongruentOutputs(_)));
    if report.is_defined_behaviour() && !is_congruent {
        return Ok(());
    }
    for accepted in context.judge.list_accepted_inputs().iter().filter(|_| !is_congruent) {
        if sanitize(accepted)?.is_some_and(|other| other.location == report.location) {
            return Ok(());
        }
    }
    let line = report
        .location
        .as_ref()
        .map(|location| format!(" at line {}", location.line))
        .unwrap_or_default();
    let kind = if report.is_defined_behaviour() { "overflows" } else { "has undefined behaviour" };
    Err(reference.program.blame(&format!("{kind}{line} ({})", report.message), input.get_text()))
}

/// The reference that computed the expected output of `input`.
fn get_reference<'a>(context: TriageContext<'a>, input: &TestInput) -> Option<&'a Reference> {
    context.judge.jury.references.get(input.expected.as_ref()?.reference_index?)
}
