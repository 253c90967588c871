//! Looks for the cause of a confirmed failure, with a few more runs.

use super::confirm::ConfirmedFailure;
use super::context::TriageContext;
use super::shrink::Shrinking;
use crate::program::{BuildProfile, Diagnosis, ExecutionMode, Run};
use crate::stress::clue::Clue;
use crate::stress::error::{Error, ignore_interrupt};
use crate::stress::input::TestInput;
use crate::stress::judge::builds::OptionalBuild;
use crate::stress::judge::compare::{Comparison, classify_near_miss};
use crate::stress::judge::execution::{Execution, RunOptions};
use crate::stress::judge::reference_budget::Priority;
use crate::stress::judge::verdict::Verdict;

/// Calls that take a program's input or output from somewhere else.
const REDIRECTIONS: [&str; 8] = [
    "freopen",
    "fopen",
    "fstream ",
    "open(\"",
    "open('",
    "FileReader(",
    "new File(",
    "File::open(",
];

/// What the JVM, Node.js, Rust and AddressSanitizer print when the stack overflows.
const STACK_OVERFLOW_SIGNATURES: [&str; 4] =
    ["StackOverflowError", "Maximum call stack size", "overflowed its stack", "stack-overflow"];

/// With more tests in an input, the cause of its failure is likelier to be their number.
const MAX_SPLIT_TEST_COUNT: usize = 10;

pub struct Explanation {
    /// The release build's run, with its comparison, and the verdict of the failure.
    pub release: Execution,
    /// The stderr to show, with the user's own file names.
    pub stderr: Vec<u8>,
    pub diagnosis: Option<Diagnosis>,
    pub clues: Vec<Clue>,
}

/// `sample` is another valid input, if there is one. An interrupt only costs the details.
pub fn diagnose_failure(
    context: TriageContext,
    failure: &ConfirmedFailure,
    sample: Option<TestInput>,
) -> Result<Explanation, Error> {
    let (judge, execution) = (context.judge, &failure.execution);
    let is_sanitizer_finding = execution.options.profile == BuildProfile::Sanitized;
    let mut release = execution.clone();
    if is_sanitizer_finding || judge.jury.interactor.is_some() {
        let options = RunOptions {
            records_transcript: true,
            ..RunOptions::spawn(judge.timeouts.get_search_limits(&execution.input))
        };
        match ignore_interrupt(context.execute(&execution.input, options))? {
            Some(rerun) if is_sanitizer_finding => {
                release = Execution { verdict: execution.verdict, ..rerun }
            }
            Some(rerun) => release.transcript = rerun.transcript,
            None => {}
        }
    }
    if release.comparison == Comparison::NotMade && judge.jury.interactor.is_none() {
        release.options.priority = Some(Priority::Optional);
        // A checker need not cope with what a crash left behind.
        if let Err(error) = judge.compare_output(&mut release, context.cancellation)
            && !matches!(error, Error::Interrupted | Error::Jury { .. })
        {
            return Err(error);
        }
    }

    let sanitized = if is_sanitizer_finding {
        Some(execution.run.clone())
    } else if failure.shrinking == Shrinking::Skipped {
        // The growth of its run time already explains the failure.
        None
    } else {
        ignore_interrupt(run_sanitized(context, execution))?.flatten()
    };
    let release_build = judge.solution.get_release_build();
    let (mut stderr, mut diagnosis) = (release_build.localize(&release.run.stderr), None);
    if let Some(run) = &sanitized
        && let Ok(OptionalBuild::Ready(build)) =
            judge.solution.wait_for_build(BuildProfile::Sanitized, context.cancellation)
    {
        let crash = || Diagnosis::from_crash(&build, run).filter(|_| !release.run.status.success());
        diagnosis = Diagnosis::from_sanitizer_report(&build, run).or_else(crash);
        if is_sanitizer_finding {
            stderr = build.localize(&run.stderr);
        }
    }
    let diagnosis = diagnosis
        .or_else(|| Diagnosis::from_sanitizer_report(release_build, &release.run))
        .or_else(|| Diagnosis::from_crash(release_build, &release.run));

    // The failure stands, whatever stops the runs on other inputs.
    let mut clues = find_clues(context, &release, sample).unwrap_or_default();
    if release.verdict == Verdict::RuntimeError
        && sanitized.iter().chain([&release.run]).any(has_overflowed_stack)
    {
        clues.push(Clue::StackOverflow(
            judge
                .solution
                .get_runner(BuildProfile::Release)
                .and_then(|runner| runner.get_stack_limit()),
        ));
    }
    clues.extend(failure.clues.iter().cloned());
    Ok(Explanation { release, stderr, diagnosis, clues })
}

/// The sanitized build's run on the input of `failure`, unless it would not finish.
fn run_sanitized(context: TriageContext, failure: &Execution) -> Result<Option<Run>, Error> {
    let (judge, input) = (context.judge, &failure.input);
    if failure.is_deadlocked
        || !judge.prepare_build(BuildProfile::Sanitized, context.cancellation)?
    {
        return Ok(None);
    }
    let create_options = |mode, limits| RunOptions {
        profile: BuildProfile::Sanitized,
        mode,
        ..RunOptions::spawn(limits)
    };
    // A server does not symbolize its stack trace, so it can be given a short timeout.
    if failure.run.exceeded.is_some() {
        let limits = judge.timeouts.get_trace_limits(input);
        if context
            .execute(
                input,
                create_options(ExecutionMode::Server, judge.timeouts.get_sanitized_limits(limits)),
            )?
            .run
            .exceeded
            .is_some()
        {
            return Ok(None);
        }
    }
    Ok(Some(
        context
            .execute(
                input,
                create_options(ExecutionMode::Spawn, judge.timeouts.get_diagnosis_limits(input)),
            )?
            .run,
    ))
}

fn has_overflowed_stack(run: &Run) -> bool {
    let stderr = String::from_utf8_lossy(&run.stderr);
    STACK_OVERFLOW_SIGNATURES.iter().any(|signature| stderr.contains(signature))
}

fn find_clues(
    context: TriageContext,
    failure: &Execution,
    sample: Option<TestInput>,
) -> Result<Vec<Clue>, Error> {
    let Execution { input, run, verdict, .. } = failure;
    let judge = context.judge;
    if judge.jury.interactor.is_some() {
        return Ok(Vec::from_iter(failure.is_deadlocked.then_some(Clue::Deadlock)));
    }
    let execute = |input: &TestInput| {
        context.execute_if_valid(
            input,
            RunOptions::spawn(judge.timeouts.get_search_limits(input))
                .with_priority(Priority::Normal),
        )
    };
    let is_silent = |run: &Run| run.stdout.is_empty() && run.exceeded.is_none();
    let mut clues = Vec::new();
    if is_silent(run)
        && judge
            .list_accepted_inputs()
            .iter()
            .all(|input| input.expected.as_ref().is_some_and(|it| it.text.is_empty()))
        && let Some(other) = sample.map(|sample| execute(&sample)).transpose()?.flatten()
        && is_silent(&other.run)
    {
        let redirection = judge
            .solution
            .get_release_build()
            .source()
            .and_then(|source| source.find(&REDIRECTIONS));
        // A crash prints nothing too, and has its own diagnosis.
        clues.extend(
            (redirection.is_some() || run.status.success())
                .then_some(Clue::PrintsNothing(redirection)),
        );
    }
    if matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
        && let tests = context.format.split_input(input, 1)
        && (2..=MAX_SPLIT_TEST_COUNT).contains(&tests.len())
        && tests.iter().try_fold(true, |all, test| {
            Ok::<_, Error>(all && execute(test)?.is_some_and(|it| !it.is_failure()))
        })?
    {
        clues.push(Clue::PassesAlone);
    }
    if let (Verdict::WrongAnswer, Some(expected), None) =
        (verdict, &input.expected, &judge.jury.checker)
    {
        clues.extend(classify_near_miss(&expected.text, &run.stdout));
    }
    Ok(clues)
}
