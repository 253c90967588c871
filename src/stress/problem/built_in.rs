//! A problem with two engines. Its inputs are batches of cases, which exposes state kept between them.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use rand::RngExt;

use super::interface::{Plan, PlanRequest, SearchSpace};
use crate::differential::corpus::{self, Entry};
use crate::differential::{Regression, Trial};
use crate::problem::{Engine, Entropy, Generate, Sampler, spans};
use crate::program::{BuildProfile, CancellationToken};
use crate::shrink::{Ending, Shrinker};
use crate::solve::read_cases;
use crate::stress::error::Error;
use crate::stress::input::{FindFailing, InputFormat, TestInput, shrink_with};
use crate::stress::judge::jury::Jury;
use crate::stress::judge::reference_budget::Priority;
use crate::stress::search::outcome::TaskEnd;
use crate::stress::search::schedule::{OPENING_CASE_COUNT, Quota, Schedule, Step, WeightedStage};
use crate::stress::search::stages::stored::StoredStage;
use crate::stress::search::stats::Origin;
use crate::stress::search::task::{Stage, Task, TaskKind, create_rng};
use crate::stress::store::failures::{Archive, FailureRecord};
use crate::strict;

/// Few enough that a slow solution still keeps every core busy.
const STORED_CASES_PER_RUN: usize = 6;

/// The batch size and the entropy of each case double after this many runs.
const RUNS_PER_DOUBLING: usize = 2;
const MIN_ENTROPY_BYTES: usize = 32;

/// The output limit is twice the expected output, and this much more.
const OUTPUT_MARGIN: usize = 1 << 20;

fn create_input<P: Generate>(rules: &P, cases: &[P::Case]) -> TestInput {
    let expected = rules.output(cases.iter().map(|case| rules.answer(Engine::default(), case)));
    let mut input = TestInput::from_text(rules.input(cases));
    (input.case_count, input.output_limit) = (cases.len(), 2 * expected.len() + OUTPUT_MARGIN);
    input.with_expected(expected)
}

impl<P: Generate> InputFormat for P {
    fn parse_input(&self, text: &[u8]) -> Result<TestInput, String> {
        Ok(create_input(
            self,
            &strict::read(self, text).map_err(|departure| departure.to_string())?,
        ))
    }

    fn split_input(&self, input: &TestInput, test_count: usize) -> Vec<TestInput> {
        self.parse_cases(input.get_text())
            .chunks(test_count)
            .map(|cases| create_input(self, cases))
            .collect()
    }

    fn truncate_input(&self, _: &TestInput, _: u64) -> Option<TestInput> {
        None
    }

    fn limit_values(&self, _: &TestInput, _: u64) -> Option<TestInput> {
        None
    }

    fn shrink_input(
        &self,
        input: &TestInput,
        deadline: Instant,
        find_failing: FindFailing,
    ) -> Result<Ending, Error> {
        let cases = self.parse_cases(input.get_text());
        shrink_with(
            &BatchShrinker(self),
            cases,
            |cases| create_input(self, cases),
            deadline,
            find_failing,
        )
    }

    fn verify_expected_output(&self, input: &TestInput) -> Result<(), Error> {
        let by_reference =
            self.output(self.parse_cases(input.get_text()).iter().map(|case| self.reference(case)));
        match &input.expected {
            Some(expected) if *expected.text == by_reference => Ok(()),
            _ => Err(Error::EnginesDisagree(String::from_utf8_lossy(input.get_text()).into())),
        }
    }
}

impl<P: Generate> SearchSpace for P {
    type Case = P::Case;

    const MIN_CASE_COUNT: u64 = OPENING_CASE_COUNT;

    fn list_stored_cases(&self) -> Vec<P::Case> {
        corpus::built_in_for::<P>().into_iter().map(|stored| stored.case).collect()
    }

    fn parse_cases(&self, text: &[u8]) -> Vec<P::Case> {
        read_cases(self, text).expect("a format reads what it writes")
    }

    fn get_max_case_count(&self) -> usize {
        self.most_cases()
    }

    fn get_jury(&self) -> Option<&Jury> {
        None
    }

    fn generate_sample(
        &self,
        seed: u64,
        index: usize,
        _: CancellationToken,
    ) -> Result<Option<TestInput>, Error> {
        Ok(FamilyStage { rules: self, seed, first_run: 0 }
            .generate_batch(index, 3)
            .map(|(input, _)| input))
    }

    fn plan_search(&self, request: PlanRequest<P::Case>) -> Plan<'_> {
        let inputs = batch_stored_cases(self, request.stored_cases)
            .into_iter()
            .map(|input| (Origin::Corpus, input))
            .collect();
        let stored = Arc::new(StoredStage {
            name: "corpus",
            format: self,
            inputs,
            inputs_per_task: 1,
            priority: Priority::Required,
        });
        let create_families =
            |first_run| Arc::new(FamilyStage { rules: self, seed: request.seed, first_run });
        let sanitized = TaskKind::Replay(BuildProfile::Sanitized);
        let stages = vec![
            WeightedStage { stage: stored.clone(), weight: 1.0, first_case: 0 },
            WeightedStage {
                stage: create_families(0),
                weight: 1.0,
                first_case: stored.count_cases(),
            },
        ];
        let steps = vec![
            Step::Search { case_count: OPENING_CASE_COUNT, timeout: None },
            Step::complete(stored, sanitized),
            Step::fixed(
                create_families(FULL_SIZE_RUN),
                sanitized,
                Quota { min_task_count: 1, timeout_millis: 300 },
            ),
            Step::SEARCH_TO_END,
        ];
        Plan { schedule: Schedule { stages, steps }, ..Plan::default() }
    }
}

/// The strict `cases`, a few to a run, from small to large.
fn batch_stored_cases<P: Generate>(rules: &P, cases: &[P::Case]) -> Vec<TestInput> {
    let mut cases: Vec<_> = cases.iter().filter(|case| rules.is_strict(case)).cloned().collect();
    cases.sort_by_cached_key(|case| rules.input(std::slice::from_ref(case)).len());
    let batch_size = STORED_CASES_PER_RUN.min(rules.most_cases());
    // The smallest case also goes last in a run, where an empty one is easily lost.
    let smallest_last: Vec<_> = cases.iter().take(3).rev().cloned().collect();
    cases
        .chunks(batch_size)
        .chain(smallest_last.chunks(batch_size))
        .map(|cases| create_input(rules, cases))
        .collect()
}

/// From this run on, batches and cases have their full size.
const FULL_SIZE_RUN: usize = 20 * RUNS_PER_DOUBLING;

/// Batches from the problem's families. Each task is one run.
struct FamilyStage<'a, P> {
    rules: &'a P,
    seed: u64,
    first_run: usize,
}

impl<P: Generate> FamilyStage<'_, P> {
    fn generate_batch(&self, run: usize, case_count: usize) -> Option<(TestInput, Vec<Origin>)> {
        let families = P::strict_families();
        // Every other run keeps to one family, which can fill an input as a mixture cannot.
        let chosen = if run.is_multiple_of(2) {
            &families[..]
        } else {
            &families[run / 2 % families.len()..][..1]
        };
        let mut sampler =
            Sampler::new(self.rules, chosen, create_rng(self.seed, "batch", run).random());
        sampler.bytes = double_for_run(MIN_ENTROPY_BYTES, run).min(Entropy::PLENTY);
        // Families promise strict cases, but a bug in one must never be blamed on a solution.
        let samples = sampler
            .take(case_count.min(self.rules.most_cases()))
            .filter(|(_, case)| self.rules.is_strict(case));
        let (origins, cases): (Vec<_>, Vec<_>) =
            samples.map(|(family, case)| (Origin::Family(family.name), case)).unzip();
        (!cases.is_empty()).then(|| (create_input(self.rules, &cases), origins))
    }
}

impl<P: Generate> Stage for FamilyStage<'_, P> {
    fn get_name(&self) -> &'static str {
        "families"
    }

    /// Runs have 2, 2, 4, 4, 8 cases and so on, up to the most that the statement allows.
    fn get_task_size(&self, index: usize) -> Option<u64> {
        let (run, max_count) = (self.first_run + index, self.rules.most_cases());
        let case_count = match double_for_run(2, run) {
            count if count < max_count => count,
            // A batch that stops short of the limit can fail in ways of its own.
            _ if run % 8 == 7 => {
                create_rng(self.seed, "batch size", run).random_range(1..=max_count)
            }
            _ => max_count,
        };
        let is_past_replay = self.first_run > 0 && index >= 2 * P::strict_families().len();
        (!is_past_replay).then_some(case_count as u64)
    }

    fn run_task(&self, task: &mut Task) -> Result<(), TaskEnd> {
        let batch =
            self.generate_batch(self.first_run + task.spec.index, task.spec.case_count as usize);
        batch.map_or(Ok(()), |(input, origins)| {
            task.test_cases(input, &origins, Some(Priority::Required)).map(drop)
        })
    }
}

fn double_for_run(initial: usize, run: usize) -> usize {
    initial << (run.min(FULL_SIZE_RUN) / RUNS_PER_DOUBLING)
}

impl<P: Generate> Archive for P {
    fn get_archive_name(&self, _: &Path) -> String {
        P::NAME.into()
    }

    fn serialize_failure(&self, _: &str, failure: &FailureRecord) -> String {
        let cases = self.parse_cases(failure.input);
        let case = cases[find_failing_case(self, &cases, failure.difference_offset)].clone();
        let mut regression =
            Regression::new(Trial { rules: self.clone(), case }, failure.describe());
        regression.text = (cases.len() > 1).then(|| failure.input.into());
        regression.to_ron()
    }

    fn load_failure(&self, path: &Path) -> Result<Option<Vec<u8>>, String> {
        let load = || {
            let entry = Entry::read(path)?;
            if entry.problem()? != P::NAME {
                return Ok(None);
            }
            // It may have been saved under another judge, which has another layout.
            let Regression { rules, case, text, .. } = entry.parse::<P>()?;
            let cases = text
                .and_then(|text| read_cases(&rules, &text[..]).ok())
                .unwrap_or_else(|| vec![case]);
            Ok(Some(self.input(&cases)))
        };
        load().map_err(|error| match error {
            corpus::Error::Io(_, error) => error.to_string(),
            corpus::Error::Invalid(_, error) => format!("it is not a RON case ({error})"),
        })
    }

    fn is_identifiable(&self) -> bool {
        true
    }
}

/// The index of the case whose answer contains byte `offset` of the expected output, or of the last.
pub fn find_failing_case<P: Generate>(
    rules: &P,
    cases: &[P::Case],
    offset: Option<usize>,
) -> usize {
    let mut output = Vec::new();
    let contains_offset = |(number, case)| {
        rules.write_answer(number, &rules.answer(Engine::default(), case), &mut output);
        offset.is_some_and(|offset| output.len() > offset)
    };
    (1..).zip(cases).position(contains_offset).unwrap_or(cases.len() - 1)
}

/// Shrinks a batch, by its number of cases and then by its text.
struct BatchShrinker<'a, P>(&'a P);

enum Pass {
    DeleteCases,
    ShrinkEachCase,
}

impl<P: Generate> Shrinker for BatchShrinker<'_, P> {
    type Case = Vec<P::Case>;
    type Pass = Pass;
    /// Some cases, and the one that replaces them.
    type Edit = (Range<usize>, Option<P::Case>);
    type Measure = (usize, usize, Vec<u8>);

    fn passes(&self) -> impl Iterator<Item = Pass> {
        [Pass::DeleteCases, Pass::ShrinkEachCase].into_iter()
    }

    fn edits(&self, cases: &Vec<P::Case>, pass: &Pass) -> impl Iterator<Item = Self::Edit> {
        let (deletable_count, shrinkable) = match pass {
            Pass::DeleteCases => (cases.len(), &[][..]),
            Pass::ShrinkEachCase => (0, &cases[..]),
        };
        let replacements = shrinkable.iter().enumerate().flat_map(|(index, case)| {
            self.0.smaller(case).map(move |case| (index..index + 1, Some(case)))
        });
        spans(deletable_count).map(|span| (span, None)).chain(replacements)
    }

    fn apply(&self, cases: &Vec<P::Case>, (span, case): Self::Edit) -> Option<Vec<P::Case>> {
        let is_strict = case.iter().all(|case| self.0.is_strict(case));
        let edited = [&cases[..span.start], case.as_slice(), &cases[span.end..]].concat();
        (is_strict && !edited.is_empty()).then_some(edited)
    }

    fn measure(&self, cases: &Vec<P::Case>) -> Self::Measure {
        let text = self.0.input(cases);
        (cases.len(), text.len(), text)
    }
}
