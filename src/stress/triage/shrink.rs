//! Shrinks a failing input on every core, keeping its verdict. The result is what one core would find.

use std::time::Duration;

use super::context::TriageContext;
use crate::program::{BuildProfile, ExecutionMode};
use crate::shrink::Ending;
use crate::stress::error::Error;
use crate::stress::input::TestInput;
use crate::stress::judge::execution::{Execution, RunOptions};
use crate::stress::judge::reference_budget::Priority;
use crate::stress::pool::run_with_pool;

/// How shrinking ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shrinking {
    /// No edit gives a smaller input with the same verdict.
    Finished,
    /// It reached its timeout.
    OutOfTime,
    /// It was interrupted.
    Interrupted,
    /// The solution is slow and does not hang, so only a large input fails.
    Skipped,
}

/// The smallest failure found within `timeout`, if any is smaller than `failure`.
pub fn shrink_failure(
    context: TriageContext,
    failure: &Execution,
    timeout: Duration,
) -> Result<(Option<Execution>, Shrinking), Error> {
    let deadline = context.clock.now() + timeout;
    let is_late = || context.clock.now() >= deadline;
    let worker_count = context.judge.get_core_count();
    let mut smallest = None;
    let ending = run_with_pool(
        worker_count,
        context.cancellation.with_condition(&is_late),
        |input, cancellation| match test_candidate(
            TriageContext { cancellation, ..context },
            failure,
            &input,
        ) {
            // The failure in hand does not depend on how the jury copes with another input.
            Err(Error::Jury { .. }) => Ok(None),
            result => result,
        },
        |queue| {
            context.format.shrink_input(&failure.input, deadline, &mut |candidates| {
                for index in 0.. {
                    candidates
                        .take(worker_count + 1 - queue.len())
                        .for_each(|input| queue.push(input));
                    let Some(result) = queue.pop() else { break };
                    if let Some(smaller) = result? {
                        queue.clear();
                        smallest = Some(smaller);
                        return Ok(Some(index));
                    }
                }
                Ok(None)
            })
        },
    );
    let shrinking = match ending {
        Ok(Ending::Settled) => Shrinking::Finished,
        Err(Error::Interrupted) if context.cancellation.is_cancelled() => Shrinking::Interrupted,
        Ok(Ending::OutOfTime) | Err(Error::Interrupted) => Shrinking::OutOfTime,
        Err(error) => return Err(error),
    };
    Ok((smallest, shrinking))
}

fn test_candidate(
    context: TriageContext,
    failure: &Execution,
    input: &TestInput,
) -> Result<Option<Execution>, Error> {
    if context.cancellation.is_cancelled() {
        return Err(Error::Interrupted);
    }
    let (timeouts, profile) = (&context.judge.timeouts, failure.options.profile);
    let run_time = if failure.is_timeout() { Duration::ZERO } else { failure.run.time() };
    let mut limits = timeouts.get_shrink_limits(input, run_time);
    if profile == BuildProfile::Sanitized {
        limits = timeouts.get_sanitized_limits(limits);
    } else if failure.is_deadlocked {
        limits = failure.options.limits;
    }
    // A crash or a timeout is evident without the reference.
    let priority = failure.comparison.difference().map(|_| Priority::Normal);
    let options =
        RunOptions { profile, mode: ExecutionMode::Server, priority, ..RunOptions::spawn(limits) };
    let is_alike = |smaller: &Execution| {
        smaller.verdict == failure.verdict && smaller.is_deadlocked == failure.is_deadlocked
    };
    Ok(context.execute_if_valid(input, options)?.filter(is_alike))
}
