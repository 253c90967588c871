//! Repeats a failure in a new process, to rule out the search's optimizations as its cause.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::context::TriageContext;
use crate::program::{BuildProfile, ExecutionMode};
use crate::stress::error::{Error, ignore_interrupt};
use crate::stress::judge::execution::{Execution, RunOptions};
use crate::stress::judge::solution_judge::Isolation;
use crate::stress::judge::verdict::Verdict;

/// This many runs show whether an input always gives the same result.
const REPETITION_COUNT: usize = 3;

/// A slower failure is not repeated to test for nondeterminism.
const MAX_REPEATED_RUN_TIME: Duration = Duration::from_millis(1250);

/// A failure from an isolated run.
pub struct Reproduction {
    pub execution: Execution,
    /// What another run printed, if the verdict is [`Verdict::Nondeterministic`].
    pub other_output: Option<Vec<u8>>,
}

/// `None` if a server or a concurrent run caused `failure`. The judge's isolation is then raised.
/// `search_start` dates the files that concurrent runs may have written.
pub fn reproduce_failure(
    context: TriageContext,
    failure: Execution,
    search_start: SystemTime,
) -> Result<Option<Reproduction>, Error> {
    if context.judge.is_isolated(&failure) {
        return Ok(Some(Reproduction { execution: failure, other_output: None }));
    }
    let mut other_output = None;
    for _ in 0..REPETITION_COUNT {
        match repeat(context, &failure, ExecutionMode::Spawn)? {
            execution if execution.verdict == failure.verdict => {
                return Ok(Some(Reproduction { execution, other_output: None }));
            }
            execution if execution.is_failure() => {
                other_output = None;
                break;
            }
            execution => other_output = Some(execution.run.stdout),
        }
    }
    // A solution that fails only now and then gets here too, and must not pass. A server's run
    // is no evidence of that: the search goes on in new processes, where it can fail again.
    let is_flaky = other_output.is_some()
        && is_repeatable(failure.verdict)
        && failure.run.is_spawned
        && !has_working_directory_changed(search_start);
    if is_flaky {
        return Ok(Some(Reproduction {
            execution: Execution { verdict: Verdict::Nondeterministic, ..failure },
            other_output,
        }));
    }
    isolate_further(context, &failure);
    Ok(None)
}

/// Removes the optimization that `execution` used.
pub fn isolate_further(context: TriageContext, execution: &Execution) {
    context.judge.raise_isolation(if execution.run.is_spawned {
        Isolation::Serial
    } else {
        Isolation::Spawn
    });
}

/// Stops using the server if it hides `failure`, which would defeat shrinking and the search.
pub fn check_server(context: TriageContext, failure: &Execution) -> Result<(), Error> {
    let execution = repeat(context, failure, ExecutionMode::Server)?;
    if !execution.run.is_spawned && !execution.is_failure() {
        isolate_further(context, &execution);
    }
    Ok(())
}

/// Changes the verdict to [`Verdict::Nondeterministic`] if another run gives another result.
pub fn detect_nondeterminism(
    context: TriageContext,
    failure: &mut Reproduction,
) -> Result<(), Error> {
    let first = &failure.execution;
    for _ in (1..REPETITION_COUNT)
        .filter(|_| is_repeatable(first.verdict) && first.run.time() < MAX_REPEATED_RUN_TIME)
    {
        let Some(other) = ignore_interrupt(repeat(context, first, ExecutionMode::Spawn))? else {
            break;
        };
        let has_other_output =
            first.verdict != Verdict::RuntimeError && other.run.stdout != first.run.stdout;
        let is_comparable = !other.is_failure() || is_repeatable(other.verdict);
        if is_comparable && (other.verdict != first.verdict || has_other_output) {
            failure.execution.verdict = Verdict::Nondeterministic;
            failure.other_output = Some(other.run.stdout);
            break;
        }
    }
    Ok(())
}

/// Whether a run exceeds a limit, and what it has printed by then, depends on the machine's load.
fn is_repeatable(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::WrongAnswer | Verdict::PresentationError | Verdict::RuntimeError)
}

fn repeat(
    context: TriageContext,
    failure: &Execution,
    mode: ExecutionMode,
) -> Result<Execution, Error> {
    let timeouts = &context.judge.timeouts;
    let limits = match failure.options.profile {
        BuildProfile::Sanitized => timeouts.get_diagnosis_limits(&failure.input),
        _ => timeouts.get_full_limits(&failure.input),
    };
    context.execute(&failure.input, RunOptions { mode, limits, ..failure.options })
}

fn has_working_directory_changed(since: SystemTime) -> bool {
    let is_modified = |path: &Path| {
        path.metadata().and_then(|file| file.modified()).is_ok_and(|time| time >= since)
    };
    is_modified(Path::new("."))
        || fs::read_dir(".").into_iter().flatten().flatten().any(|entry| is_modified(&entry.path()))
}
