//! The steps from a candidate failure to a confirmed one: reproduce, shrink, reproduce, verify.

use std::time::{Duration, SystemTime};

use super::context::TriageContext;
use super::reproduce::{Reproduction, check_server, detect_nondeterminism, reproduce_failure};
use super::shrink::{Shrinking, shrink_failure};
use super::time_limit::triage_timeout;
use super::verify::{sanitize_reference, verify_jury};
use crate::program::{BuildProfile, CancellationToken};
use crate::stress::clue::Clue;
use crate::stress::error::{Error, ignore_interrupt};
use crate::stress::judge::compare::Comparison;
use crate::stress::judge::execution::{Execution, RunOptions};
use crate::stress::judge::reference_budget::Priority;
use crate::stress::judge::verdict::Verdict;
use crate::stress::note::Note;

const SHRINK_TIMEOUT: Duration = Duration::from_secs(5);

/// Each candidate that deadlocks takes a large part of this.
const DEADLOCK_SHRINK_TIMEOUT: Duration = Duration::from_millis(400);

pub struct ConfirmedFailure {
    pub execution: Execution,
    /// What another run printed, if the verdict is [`Verdict::Nondeterministic`].
    pub other_output: Option<Vec<u8>>,
    pub shrinking: Shrinking,
    pub clues: Vec<Clue>,
}

pub enum TriageResult {
    Confirmed(Box<ConfirmedFailure>),
    /// The judge has been adjusted, so that the task can be repeated with another result.
    NotReproduced,
}

/// `search_start` is when the solution first ran.
pub fn triage_failure(
    context: TriageContext,
    candidate: Execution,
    search_start: SystemTime,
) -> Result<TriageResult, Error> {
    if candidate.is_timeout() {
        return match triage_timeout(context, &candidate)? {
            None => Ok(TriageResult::NotReproduced),
            Some(triage) if !triage.failure.is_timeout() => {
                triage_failure(context, triage.failure, search_start)
            }
            Some(triage) => {
                let reproduction = Reproduction { execution: triage.failure, other_output: None };
                conclude(
                    context,
                    reproduction,
                    triage.shrinking,
                    triage.growth_exponent.map(Clue::TimeGrowth),
                )
            }
        };
    }
    if candidate.run.is_spawned && !candidate.is_deadlocked {
        ignore_interrupt(check_server(context, &candidate))?;
    }
    let Some(original) = reproduce_failure(context, candidate, search_start)? else {
        return Ok(TriageResult::NotReproduced);
    };
    let (smaller, shrinking) = match &original.execution {
        Execution { verdict: Verdict::Nondeterministic, .. } => (None, Shrinking::Finished),
        failure if failure.is_deadlocked => {
            shrink_failure(context, failure, DEADLOCK_SHRINK_TIMEOUT)?
        }
        failure => shrink_failure(context, failure, SHRINK_TIMEOUT)?,
    };
    // An interrupt ends the shrinking, but what it found is still confirmed before it is reported.
    let uninterrupted = TriageContext { cancellation: CancellationToken::NEVER, ..context };
    let isolation = context.judge.get_isolation();
    let mut smallest = match smaller
        .map(|smaller| reproduce_failure(uninterrupted, smaller, search_start))
        .transpose()?
    {
        Some(Some(smallest)) => smallest,
        Some(None) if context.judge.get_isolation() > isolation => {
            return triage_failure(context, original.execution, search_start);
        }
        _ => original,
    };
    if is_indirect_finding(&smallest.execution) {
        return check_release_build(uninterrupted, smallest, shrinking);
    }
    detect_nondeterminism(context, &mut smallest)?;
    conclude(context, smallest, shrinking, None)
}

/// Whether the sanitized build failed with a wrong output or a defined overflow, and no other report.
fn is_indirect_finding(failure: &Execution) -> bool {
    failure.options.profile == BuildProfile::Sanitized
        && failure.sanitizer_report.as_ref().is_none_or(|report| report.is_defined_behaviour())
}

/// An indirect finding is the release build's own failure if it has one. Otherwise an overflow is
/// harmless where the output is correct, and a wrong output points at uninitialized memory.
fn check_release_build(
    context: TriageContext,
    finding: Reproduction,
    shrinking: Shrinking,
) -> Result<TriageResult, Error> {
    let judge = context.judge;
    let options = RunOptions::spawn(judge.timeouts.get_full_limits(&finding.execution.input))
        .with_priority(Priority::Extended);
    let release = context.execute(&finding.execution.input, options)?;
    if release.is_failure() {
        return conclude(
            context,
            Reproduction { execution: release, other_output: None },
            shrinking,
            None,
        );
    }
    let Some(overflow) = &finding.execution.sanitizer_report else {
        return conclude(context, finding, shrinking, Some(Clue::UninitializedMemory));
    };
    if release.comparison != Comparison::Right {
        if judge.jury.can_judge_output() {
            return conclude(context, finding, shrinking, None);
        }
        overflow
            .location
            .iter()
            .for_each(|location| judge.add_note(Note::UncomparedOverflow(location.clone())));
    }
    judge.allow_overflow(overflow.location.clone());
    Ok(TriageResult::NotReproduced)
}

fn conclude(
    context: TriageContext,
    failure: Reproduction,
    shrinking: Shrinking,
    clue: Option<Clue>,
) -> Result<TriageResult, Error> {
    let Reproduction { execution, other_output } = failure;
    if !verify_jury(
        TriageContext { cancellation: CancellationToken::NEVER, ..context },
        &execution,
    )? {
        return Ok(TriageResult::NotReproduced);
    }
    ignore_interrupt(sanitize_reference(context, &execution))?;
    Ok(TriageResult::Confirmed(
        ConfirmedFailure { execution, other_output, shrinking, clues: Vec::from_iter(clue) }.into(),
    ))
}
