//! Runs a coverage build. Its output, time and memory are never judged.

use super::builds::OptionalBuild;
use super::program::NamedFiles;
use super::solution_judge::Judge;
use crate::program::{BuildProfile, CancellationToken, ExecutionMode, Observations, Request};
use crate::stress::clock::Stopwatch;
use crate::stress::error::Error;
use crate::stress::input::TestInput;

/// What the solution, or the first reference if `is_reference`, does on a valid `input`. `None` if
/// it has no coverage build, or does not finish quickly. `stopwatch` pauses during the build.
pub fn trace_input(
    judge: &Judge,
    is_reference: bool,
    input: &TestInput,
    stopwatch: &Stopwatch,
    cancellation: CancellationToken,
) -> Result<Option<Observations>, Error> {
    const PROFILE: BuildProfile = BuildProfile::Coverage;
    let pause = stopwatch.pause();
    let program = match judge.jury.references.first() {
        // A coverage build discards its output, so it cannot hold a dialogue.
        _ if judge.jury.interactor.is_some() => return Ok(None),
        Some(reference) if is_reference => {
            match reference.program.program.wait_for_build(PROFILE, cancellation)? {
                OptionalBuild::Ready(_) => &*reference.program.program,
                _ => return Ok(None),
            }
        }
        _ if !is_reference && judge.prepare_build(PROFILE, cancellation)? => judge.solution,
        _ => return Ok(None),
    };
    drop(pause);
    let request = Request::new(
        input.get_text(),
        ExecutionMode::Server,
        judge.timeouts.get_trace_limits(input),
    );
    let files = NamedFiles { input: judge.jury.files.input.clone(), output: None };
    let run = files.apply(request, |request| program.run(PROFILE, request, cancellation))?;
    Ok(Observations::parse(&run.stdout))
}
