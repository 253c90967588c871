//! Tells a hang from a solution that is merely slow, in about one time limit.
//!
//! The original input runs under the whole limit on one core. Meanwhile another core times its
//! prefixes. If their times grow steadily, the algorithm is slow, and the original is reported.
//! Otherwise that core shrinks it under short timeouts, and gives the result the whole limit too.

use std::f64::consts::SQRT_2;
use std::iter;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::context::TriageContext;
use super::reproduce::isolate_further;
use super::shrink::{Shrinking, shrink_failure};
use crate::program::{CancellationToken, ExecutionMode};
use crate::stress::error::{Error, ignore_interrupt};
use crate::stress::input::TestInput;
use crate::stress::judge::execution::{Execution, RunOptions};
use crate::stress::judge::reference_budget::Priority;
use crate::stress::pool::run_with_pool;

const SHRINK_TIMEOUT: Duration = Duration::from_millis(800);

/// The growth rate is estimated from the last two lengths, doubling until a run takes this long.
/// Reading the input and a JIT compiler's warm-up lower the estimate, so for one below 2 the
/// doubling goes on up to the maximum.
const GROWTH_SAMPLE_TIME: Duration = Duration::from_millis(60);
const MAX_GROWTH_SAMPLE_TIME: Duration = Duration::from_millis(300);
const MIN_GROWTH_SAMPLE_LENGTH: u64 = 4;
const MAX_DOUBLING_COUNT: u32 = 9;

pub struct TimeoutTriage {
    /// From an isolated run under the whole limit. It need not be a timeout.
    pub failure: Execution,
    pub shrinking: Shrinking,
    /// The run time grows about as the length to this power.
    pub growth_exponent: Option<f64>,
}

enum Branch {
    Shrunk,
    Original,
}

/// `None` if `suspect` passes under the whole limit. Later runs then get a longer timeout or more
/// isolation.
pub fn triage_timeout(
    context: TriageContext,
    suspect: &Execution,
) -> Result<Option<TimeoutTriage>, Error> {
    let judge = context.judge;
    let had_full_limits = suspect.options.limits == judge.timeouts.get_full_limits(&suspect.input);
    // Set once the shrunk input has failed or the original has passed. It cancels the other branch.
    let is_decided = AtomicBool::new(false);
    let run_branch = |branch, cancellation: CancellationToken| {
        let is_obsolete = || is_decided.load(Ordering::Relaxed);
        let context =
            TriageContext { cancellation: cancellation.with_condition(&is_obsolete), ..context };
        match branch {
            Branch::Shrunk => {
                if let Some(exponent) = estimate_growth(context, &suspect.input)? {
                    return Ok((None, Shrinking::Skipped, Some(exponent)));
                }
                let (smaller, shrinking) = shrink_failure(context, suspect, SHRINK_TIMEOUT)?;
                let failure = smaller
                    .map(|smaller| run_with_full_limits(context, &smaller.input))
                    .transpose()?
                    .flatten();
                is_decided.fetch_or(failure.is_some(), Ordering::Relaxed);
                Ok::<_, Error>((failure, shrinking, None))
            }
            Branch::Original if had_full_limits && judge.is_isolated(suspect) => {
                Ok((Some(suspect.clone()), Shrinking::Finished, None))
            }
            Branch::Original => {
                let failure = run_with_full_limits(context, &suspect.input)?;
                is_decided.fetch_or(failure.is_none(), Ordering::Relaxed);
                Ok((failure, Shrinking::Finished, None))
            }
        }
    };
    // Runs that share a working directory could make each other hang.
    let worker_count =
        if judge.shares_working_directory() { 1 } else { judge.get_core_count().min(2) };
    let triage = run_with_pool(worker_count, context.cancellation, run_branch, |queue| {
        queue.push(Branch::Shrunk);
        queue.push(Branch::Original);
        let mut pop = || queue.pop().expect("both branches were pushed");
        let (failure, shrinking, growth_exponent) =
            ignore_interrupt(pop())?.unwrap_or((None, Shrinking::Interrupted, None));
        let failure = match failure {
            Some(failure) => Some(failure),
            None => pop()?.0,
        };
        Ok::<_, Error>(failure.map(|failure| TimeoutTriage { failure, shrinking, growth_exponent }))
    })?;
    match triage {
        None if had_full_limits || hangs_on_server(context, suspect)? => {
            isolate_further(context, suspect)
        }
        None => judge.timeouts.record_run_time(&suspect.input, suspect.options.limits.cpu),
        Some(_) => {}
    }
    Ok(triage)
}

/// Whether the server times out on `suspect` again, although a new process passed it too quickly to
/// raise its timeout.
fn hangs_on_server(context: TriageContext, suspect: &Execution) -> Result<bool, Error> {
    Ok(!suspect.run.is_spawned
        && context.judge.timeouts.get_search_limits(&suspect.input) == suspect.options.limits
        && context.execute(&suspect.input, suspect.options)?.is_timeout())
}

/// How `input` fails under the whole limit, if it does.
///
/// The limit is for each case, so the cases of a batch first run one by one. State that is kept
/// between cases can still hang a batch whose cases pass alone.
fn run_with_full_limits(
    context: TriageContext,
    input: &TestInput,
) -> Result<Option<Execution>, Error> {
    let timeouts = &context.judge.timeouts;
    let run = |input: &TestInput, limits| {
        context.execute(input, RunOptions::spawn(limits).with_priority(Priority::Optional))
    };
    let mut total_time = Duration::ZERO;
    for case in
        (input.case_count > 1).then(|| context.format.split_input(input, 1)).into_iter().flatten()
    {
        match run(&case, timeouts.get_full_limits(&case))? {
            execution if execution.is_failure() => return Ok(Some(execution)),
            execution => total_time += execution.run.time(),
        }
    }
    Ok(Some(run(input, timeouts.get_batch_limits(total_time))?).filter(Execution::is_failure))
}

/// The exponent of the run time in the length, to the nearest half, from prefixes of `input`.
fn estimate_growth(context: TriageContext, input: &TestInput) -> Result<Option<f64>, Error> {
    let full_length = input.get_parsed().map_or(0, |parsed| parsed.get_length());
    // The shortest prefix measures the start-up time.
    let first_length = (full_length >> MAX_DOUBLING_COUNT).max(2 * MIN_GROWTH_SAMPLE_LENGTH);
    let doubled_lengths = iter::successors(Some(first_length), |length| Some(2 * length));
    let lengths = iter::once(MIN_GROWTH_SAMPLE_LENGTH).chain(doubled_lengths);
    let (mut startup_time, mut previous_time) = (Duration::MAX, Duration::ZERO);
    for length in lengths.take_while(|&length| length < full_length) {
        let Some(prefix) = context.format.truncate_input(input, length) else { continue };
        let expected_time = 2 * previous_time.max(GROWTH_SAMPLE_TIME);
        let limits = context.judge.timeouts.get_shrink_limits(&prefix, expected_time);
        let options = RunOptions { mode: ExecutionMode::Server, ..RunOptions::spawn(limits) };
        let Some(Execution { run, .. }) = context.execute_if_valid(&prefix, options)? else {
            continue;
        };
        startup_time = startup_time.min(run.cpu);
        let time = run.cpu - startup_time;
        if run.exceeded.is_some() || !run.status.success() {
            break;
        }
        if time >= GROWTH_SAMPLE_TIME {
            // An integer logarithm keeps libm, which is slow to load, out of the binary.
            let squared_ratio = time.div_duration_f64(previous_time).powi(2);
            let half_count = ((squared_ratio * SQRT_2) as u64).checked_ilog2();
            match half_count.unwrap_or(0) {
                count if count < 4 && time < MAX_GROWTH_SAMPLE_TIME => {}
                count @ 3..=10 => return Ok(Some(f64::from(count) / 2.0)),
                // A sudden jump shows a threshold, and linear growth does not explain a timeout.
                _ => break,
            }
        }
        previous_time = time;
    }
    Ok(None)
}
