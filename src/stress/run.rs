//! One stress test from start to report: load the tests, test the jury, search, triage, summarize.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use super::clock::{Clock, Stopwatch, SystemClock};
use super::error::Error;
use super::input::TestInput;
use super::judge::builds::OptionalBuild;
use super::judge::compare::{CompareOptions, Spacing};
use super::judge::jury::Jury;
use super::judge::program::{BuiltProgram, Program, RunnerOptions};
use super::judge::reference_budget::Priority;
use super::judge::self_test::SelfTest;
use super::judge::solution_judge::Judge;
use super::judge::verdict::Verdict;
use super::note::Note;
use super::problem::interface::{Plan, PlanRequest, TestProblem};
use super::report::failure::{Failure, GeneratedInput};
use super::report::notes::collect_notes;
use super::report::result::Report;
use super::report::summary::ComparisonSummary;
use super::search::corpus::Corpus;
use super::search::fuzzer::{Fuzzer, SearchResults};
use super::search::outcome::CandidateFailure;
use super::search::schedule::{Budget, Step};
use super::search::stages::stored::StoredStage;
use super::search::stats::{ENUMERATION, Origin};
use super::search::task::{SearchContext, TaskKind};
use super::solution::Solution;
use super::store::failures::load_saved_inputs;
use super::store::layout::TestSuite;
use super::store::user_test::load_test;
use super::triage::confirm::{ConfirmedFailure, TriageResult, triage_failure};
use super::triage::context::TriageContext;
use super::triage::diagnose::{Explanation, diagnose_failure};
use crate::program::{BuildProfile, CancellationToken, JudgeProfile, list_unreached_lines};
use crate::spec::Spec;
use crate::sync::lock;

/// A random input with this index is small, and not trivial.
const SAMPLE_INDEX: usize = 20;

/// A stress test of one solution.
#[derive(Debug)]
pub struct Stress<'a, P: TestProblem> {
    /// The problem and its rules.
    pub rules: &'a P,
    /// The program under test.
    pub solution: &'a Solution,
    /// The same seed gives the same cases, in the same order.
    pub seed: u64,
    /// When to stop searching.
    pub budget: Budget,
    /// Until this many cases have run, the search may outlast the budget's time, for up to 15
    /// seconds in all.
    pub min_case_count: u64,
    /// The names of stages to leave out, such as `adversarial`.
    pub disabled_stages: Vec<String>,
    /// The CPU time for any one case.
    pub time_limit: Duration,
    /// The resident memory for one run, in bytes.
    pub memory_limit: u64,
    /// The stack size in bytes, if not the usual one of online judges.
    pub stack_limit: Option<u64>,
    /// Whether the expected tokens pass, whatever the white space.
    pub ignore_spacing: bool,
    /// The online judge, which may ignore some white space. It starts as the solution's.
    pub judge: JudgeProfile,
    /// Test files, or directories of them, to run first.
    pub tests: Vec<PathBuf>,
    /// Where failures were [saved](Failure::save), to be run next.
    pub failures: Option<PathBuf>,
    /// Cases to run before any is generated. They start as the problem's built-in corpus, if any.
    pub stored: Vec<P::Case>,
    /// Set this to kill the solution. The test ends with [`Error::Interrupted`], or with the
    /// smallest failure so far if one was being shrunk.
    pub interrupt: &'a AtomicBool,
}

/// How far a test has come.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// This many cases have passed.
    Searching(u64),
    /// A failure has been found.
    Shrinking(Verdict),
}

impl<'a, P: TestProblem> Stress<'a, P> {
    /// The default limit on resident memory, which is that of the most generous judge.
    pub const MEMORY_LIMIT: u64 = 1 << 30;

    /// A test with the default limits, and a seed of 0.
    pub fn new(rules: &'a P, solution: &'a Solution) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self {
            rules,
            solution,
            seed: 0,
            budget: Budget::default(),
            min_case_count: P::MIN_CASE_COUNT,
            disabled_stages: Vec::new(),
            time_limit: solution.builds.release.time_limit(),
            memory_limit: Self::MEMORY_LIMIT,
            stack_limit: None,
            ignore_spacing: false,
            judge: solution.judge,
            tests: Vec::new(),
            failures: None,
            stored: rules.list_stored_cases(),
            interrupt: &NEVER,
        }
    }

    /// Searches on every core, and shrinks the first failure.
    pub fn run(&self, progress: impl Fn(Progress) + Sync) -> Result<Report<P>, Error> {
        let options = RunnerOptions {
            memory_limit: self.memory_limit,
            stack_limit: self.stack_limit,
            has_assertions: false,
        };
        self.run_program(
            &BuiltProgram::new(self.solution.builds.clone(), options),
            &SystemClock,
            &progress,
        )
    }

    pub(super) fn run_program(
        &self,
        solution: &dyn Program,
        clock: &dyn Clock,
        progress: &dyn Fn(Progress),
    ) -> Result<Report<P>, Error> {
        let (cancellation, search_start) =
            (CancellationToken::new(self.interrupt), SystemTime::now());
        let compare_options =
            CompareOptions { spacing: self.get_spacing(), ..CompareOptions::default() };
        let built_in_jury = Jury { compare_options, ..Jury::default() };
        let judge =
            &Judge::new(solution, self.rules.get_jury().unwrap_or(&built_in_jury), self.time_limit);

        let stored_inputs = self.load_stored_inputs(judge, cancellation)?;
        let tests: Vec<_> = stored_inputs
            .iter()
            .filter(|(origin, _)| *origin == Origin::Test)
            .map(|(_, input)| input.clone())
            .collect();
        let generate_sample = &|index| self.rules.generate_sample(self.seed, index, cancellation);
        SelfTest { judge, tests: &tests, generate_sample, cancellation }.run()?;

        let mut plan = self.create_plan(stored_inputs);
        let (corpus, stopwatch) = (Mutex::new(Corpus::default()), Stopwatch::start(clock));
        let has_generated_inputs = !plan.schedule.stages.is_empty();
        let context =
            SearchContext { judge, corpus: &corpus, stopwatch: &stopwatch, seed: self.seed };
        let mut fuzzer = Fuzzer::new(
            context,
            std::mem::take(&mut plan.schedule),
            self.budget,
            self.min_case_count,
        );
        let triage = TriageContext { judge, format: self.rules, clock, cancellation };
        let mut failure = None;
        while failure.is_none()
            && let Some(candidate) =
                fuzzer.find_failure(&|count| progress(Progress::Searching(count)), cancellation)?
        {
            let _pause = stopwatch.pause();
            progress(Progress::Shrinking(candidate.execution.verdict));
            if let TriageResult::Confirmed(confirmed) =
                triage_failure(triage, candidate.execution.clone(), search_start)?
            {
                failure = Some(self.create_failure(triage, candidate, *confirmed)?);
            }
        }

        let results = fuzzer.finish(failure.is_some());
        let summary = failure
            .is_none()
            .then(|| self.summarize(judge, &plan, has_generated_inputs, &results))
            .transpose()?;
        let release_build = solution.get_release_build();
        let corpus = lock(&corpus)
            .get_entries(u32::MAX)
            .iter()
            .flat_map(|entry| self.rules.parse_cases(entry.input.text()))
            .collect();
        Ok(Report {
            solution: self.solution.name.clone(),
            seed: self.seed,
            required_case_count: results.required_case_count,
            tally: results.stats,
            usage: results.usage,
            summary,
            failure,
            corpus,
            warnings: release_build.warnings.clone(),
            notes: collect_notes(judge),
        })
    }

    fn get_spacing(&self) -> Spacing {
        match self.judge {
            _ if self.ignore_spacing => Spacing::None,
            JudgeProfile::Kattis | JudgeProfile::Codeforces => Spacing::None,
            JudgeProfile::Poj | JudgeProfile::Baekjoon => Spacing::WithinLines,
            JudgeProfile::Usual | JudgeProfile::Uva => Spacing::All,
        }
    }

    /// The user's tests and then the saved failures, each with no more cases than a run may have.
    fn load_stored_inputs(
        &self,
        judge: &Judge,
        cancellation: CancellationToken,
    ) -> Result<Vec<(Origin, TestInput)>, Error> {
        let max_case_count = self.rules.get_max_case_count();
        let suite = TestSuite::read(&self.tests, self.solution.path.as_deref())
            .map_err(|error| Error::Saved(error.into()))?;
        let mut inputs = Vec::new();
        for file in &suite.files {
            match load_test(file, self.rules, judge, cancellation) {
                Ok(input) => {
                    if input.case_count > max_case_count {
                        judge.add_note(Note::SplitTest {
                            path: file.input_path.clone(),
                            case_count: max_case_count,
                        });
                    }
                    inputs.push((Origin::Test, input));
                }
                // The engines of a built-in problem are trusted, so the test is at fault.
                Err(Error::Test { path, reason, .. }) if self.rules.get_jury().is_none() => {
                    judge.add_note(Note::SkippedFile { path, reason })
                }
                Err(error) => return Err(error),
            }
        }
        let saved = self.failures.iter().flat_map(|directory| {
            load_saved_inputs(self.rules, directory, |note| judge.add_note(note))
        });
        inputs.extend(saved.map(|input| (Origin::Saved, input)));
        let split = |(origin, input): (Origin, TestInput)| {
            let parts = if input.case_count > max_case_count {
                self.rules.split_input(&input, max_case_count)
            } else {
                vec![input]
            };
            parts.into_iter().filter(|part| part.case_count > 0).map(move |part| (origin, part))
        };
        Ok(inputs.into_iter().flat_map(split).collect())
    }

    /// The problem's plan, with `inputs` first.
    fn create_plan(&self, inputs: Vec<(Origin, TestInput)>) -> Plan<'a> {
        let stored = Arc::new(StoredStage {
            name: "tests",
            format: self.rules,
            inputs,
            inputs_per_task: 1,
            priority: Priority::Required,
        });
        let mut plan = self.rules.plan_search(PlanRequest {
            solution: &self.solution.builds.release,
            stored_cases: &self.stored,
            seed: self.seed,
            case_limit: self.budget.cases.map(|limit| limit.saturating_sub(stored.count_cases())),
        });
        let steps = &mut plan.schedule.steps;
        // The first search step does not wait for the sanitized build.
        steps.insert(
            steps.len().min(1),
            Step::complete(stored.clone(), TaskKind::Replay(BuildProfile::Sanitized)),
        );
        steps.insert(0, Step::complete(stored, TaskKind::Stored));
        plan.schedule.remove_stages(&self.disabled_stages);
        plan
    }

    fn create_failure(
        &self,
        context: TriageContext,
        candidate: CandidateFailure,
        confirmed: ConfirmedFailure,
    ) -> Result<Failure<P>, Error> {
        let sample = self.rules.generate_sample(self.seed, SAMPLE_INDEX, context.cancellation);
        let Explanation { release, stderr, diagnosis, mut clues } =
            diagnose_failure(context, &confirmed, sample.unwrap_or_default())?;
        clues.extend(candidate.clue);
        if candidate.origin == Origin::Saved {
            context.judge.add_note(Note::SavedInput);
        }
        let get_expected =
            |input: &TestInput| input.expected.as_ref().map(|expected| expected.text.to_vec());
        let (original, input) = (&candidate.execution.input, release.input.get_text());
        let is_from_generator =
            context.judge.jury.generator.is_some() && original.get_text() != input;
        Ok(Failure {
            verdict: release.verdict,
            cases: self.rules.parse_cases(input),
            input: input.into(),
            expected: get_expected(&release.input).unwrap_or_default(),
            has_expected: release.input.expected.is_some(),
            generated: is_from_generator.then(|| GeneratedInput {
                input: original.get_text().into(),
                expected: get_expected(original),
            }),
            time: release.run.time(),
            actual: release.run.stdout,
            other_actual: confirmed.other_output,
            is_interactive: context.judge.jury.interactor.is_some(),
            transcript: release.transcript,
            stderr,
            status: release.run.status,
            comparison: release.comparison,
            diagnosis,
            clues,
            shrinking: confirmed.shrinking,
        })
    }

    /// It is an error if a jury program kept the search from testing anything.
    fn summarize(
        &self,
        judge: &Judge,
        plan: &Plan,
        has_generated_inputs: bool,
        results: &SearchResults,
    ) -> Result<ComparisonSummary, Error> {
        let (jury, stats, cancellation) =
            (judge.jury, &results.stats, CancellationToken::new(self.interrupt));
        if let Some(validator) =
            jury.validator.as_ref().filter(|_| stats.distinct == 0 && stats.rejected > 0)
        {
            return Err(validator.blame_for_rejecting_all());
        }
        if stats.compared == 0 {
            jury.require_reference_output()?;
        }
        let can_judge_output = self.rules.get_jury().is_none_or(Jury::can_judge_output);
        let enumerated_count =
            stats.origins.get(&Origin::Family(ENUMERATION)).unwrap_or(&0) + stats.rejected;
        let coverage_build = (stats.traced > 0)
            .then(|| judge.solution.wait_for_build(BuildProfile::Coverage, cancellation));
        let reference_failure =
            jury.references.last().and_then(|reference| reference.get_smallest_failure());
        Ok(ComparisonSummary {
            can_judge_output,
            has_generated_inputs,
            has_case_limit: self.budget.cases.is_some(),
            is_exhaustive: plan.domain_size.is_some_and(|size| enumerated_count >= size)
                && (!can_judge_output || stats.distinct_compared == stats.distinct),
            max_case_count: self.rules.get_max_case_count(),
            full_length: plan.spec.map(Spec::get_full_length),
            reference_failure: reference_failure
                .map(|(input, failure)| format!("{failure} on an input of {} bytes", input.len())),
            outputs: results.outputs.clone(),
            unreached_lines: match coverage_build.transpose()? {
                Some(OptionalBuild::Ready(build)) => {
                    list_unreached_lines(&build, &results.solution_edges, cancellation)
                }
                _ => Vec::new(),
            },
            time_limit: self.time_limit,
        })
    }
}
