//! The schedule of a custom problem: which stages it has, their weights, and their order.

use std::sync::Arc;
use std::time::Duration;

use rand::seq::SliceRandom;

use super::interface::{Plan, PlanRequest};
use crate::program::{BuildProfile, Executable};
use crate::spec::mutate::Dictionary;
use crate::spec::{Input, Spec};
use crate::stress::input::InputFormat;
use crate::stress::judge::jury::Jury;
use crate::stress::judge::reference_budget::Priority;
use crate::stress::search::schedule::{OPENING_CASE_COUNT, Quota, Schedule, Step, WeightedStage};
use crate::stress::search::stages::attack::AttackStage;
use crate::stress::search::stages::generate::{GeneratorStage, TASK_SIZE};
use crate::stress::search::stages::max_size::WORST_CASE_COUNT;
use crate::stress::search::stages::spec_stage::{InputSpace, RunTask, SpecStage};
use crate::stress::search::stages::stored::StoredStage;
use crate::stress::search::stages::{bisect, cost, descend, generate, grow, max_size, mutate};
use crate::stress::search::stats::{ENUMERATION, Origin};
use crate::stress::search::task::{Stage, TaskKind, create_rng};

/// A spec with at most this many inputs is enumerated.
const MAX_DOMAIN_SIZE: u64 = 20_000;

/// An enumeration starts with this many of its smallest inputs, and as many of its largest.
const EXTREME_INPUT_COUNT: usize = 12;

/// The large inputs come after this many cases, as they are slow to shrink from, or after
/// `OPENING_TIMEOUT`, so that a time limit is reported early.
const CASES_BEFORE_LARGE_INPUTS: u64 = 1200;
const OPENING_TIMEOUT: Duration = Duration::from_millis(700);

/// The coverage builds start after this many cases, so that they do not delay the easy bugs.
const CASES_BEFORE_COVERAGE: u64 = 1500;

/// The reference's long runs, and the patterns that the cost stage has found, come after this many.
const CASES_BEFORE_SLOW_RUNS: u64 = 4500;

const LARGE: TaskKind = TaskKind::Large;
const SANITIZED: TaskKind = TaskKind::Replay(BuildProfile::Sanitized);
const TRACED: TaskKind = TaskKind::Replay(BuildProfile::Coverage);

pub fn plan_custom_search<'a>(
    format: &'a dyn InputFormat,
    spec: Option<&'a Spec>,
    jury: &'a Jury,
    request: PlanRequest<Vec<u8>>,
) -> Plan<'a> {
    let domain_limit =
        request.case_limit.map_or(MAX_DOMAIN_SIZE, |limit| limit.min(MAX_DOMAIN_SIZE));
    let mut plan = match (&jury.generator, spec) {
        // A generator may keep a guarantee that the spec does not, so it makes every input.
        (Some(generator), _) => {
            plan_single_stage(Arc::new(GeneratorStage { generator, format }), &request)
        }
        (None, Some(spec)) => match spec.enumerate(domain_limit as usize) {
            Some(inputs) => return plan_enumeration(format, spec, inputs, &request),
            None => plan_guided_search(spec, jury, request.solution),
        },
        (None, None) => return Plan::default(),
    };
    let inputs: Vec<_> = request
        .stored_cases
        .iter()
        .filter_map(|text| Some((Origin::Corpus, format.parse_input(text).ok()?)))
        .collect();
    let stage = StoredStage {
        name: "corpus",
        format,
        inputs,
        inputs_per_task: TASK_SIZE as usize,
        priority: Priority::Optional,
    };
    plan.schedule.stages.push(WeightedStage {
        stage: Arc::new(stage),
        weight: 50.0,
        first_case: 0,
    });
    plan
}

fn plan_single_stage<'a>(stage: Arc<dyn Stage + 'a>, request: &PlanRequest<Vec<u8>>) -> Plan<'a> {
    let mut steps = vec![
        Step::Search { case_count: OPENING_CASE_COUNT, timeout: Some(OPENING_TIMEOUT) },
        Step::fixed(stage.clone(), SANITIZED, Quota { min_task_count: 2, timeout_millis: 150 }),
        Step::SEARCH_TO_END,
    ];
    // A search that the user has cut short is not worth a coverage build.
    steps.extend(request.case_limit.is_none().then(|| {
        Step::fixed(stage.clone(), TRACED, Quota { min_task_count: 2, timeout_millis: 1000 })
    }));
    let stages = vec![WeightedStage { stage, weight: 45.0, first_case: 0 }];
    Plan { schedule: Schedule { stages, steps }, ..Plan::default() }
}

/// The order is random after the extremes, in case the budget ends first.
fn plan_enumeration<'a>(
    format: &'a dyn InputFormat,
    spec: &'a Spec,
    mut inputs: Vec<Input>,
    request: &PlanRequest<Vec<u8>>,
) -> Plan<'a> {
    let domain_size = Some(inputs.len() as u64);
    if let Some(rest) = inputs.get_mut(EXTREME_INPUT_COUNT..) {
        rest.reverse();
        rest.get_mut(EXTREME_INPUT_COUNT..).unwrap_or_default().shuffle(&mut create_rng(
            request.seed,
            ENUMERATION,
            0,
        ));
    }
    let inputs =
        inputs.into_iter().map(|input| (Origin::Family(ENUMERATION), input.into())).collect();
    let stage = StoredStage {
        name: ENUMERATION,
        format,
        inputs,
        inputs_per_task: TASK_SIZE as usize,
        priority: Priority::Normal,
    };
    Plan { domain_size, spec: Some(spec), ..plan_single_stage(Arc::new(stage), request) }
}

fn plan_guided_search<'a>(spec: &'a Spec, jury: &Jury, solution: &Executable) -> Plan<'a> {
    let references =
        jury.references.iter().map(|reference| reference.program.program.get_release_build());
    let sources: Vec<_> = [solution]
        .into_iter()
        .chain(references)
        .map(|build| build.source().map(|source| source.text()).unwrap_or_default())
        .collect();
    let space = InputSpace::new(
        spec,
        Dictionary::extract(&Vec::from_iter(sources.iter().map(|text| &**text))),
    );
    let is_python = solution
        .source()
        .is_some_and(|source| source.path.extension().is_some_and(|extension| extension == "py"));
    let attacks = Arc::new(AttackStage::new(space.clone(), &sources[0], is_python));
    let schedule = Schedule { stages: list_stages(&space), steps: list_steps(&space, attacks) };
    Plan { schedule, domain_size: None, spec: Some(spec) }
}

/// The stages that share the budget.
fn list_stages<'a>(space: &Arc<InputSpace<'a>>) -> Vec<WeightedStage<'a>> {
    let create_stage = |name, task_size, run: RunTask| -> Arc<dyn Stage + 'a> {
        Arc::new(SpecStage { name, space: space.clone(), task_size, task_count: usize::MAX, run })
    };
    // Short inputs leave no room to extend a pattern, and their bugs depend on single values.
    let is_short = space.spec.full_scale().length <= cost::MAX_LENGTH;
    let mut stages = vec![
        WeightedStage {
            stage: create_stage("random", TASK_SIZE, generate::test_random_inputs),
            weight: 42.0,
            first_case: 0,
        },
        WeightedStage {
            stage: create_stage("boundary", bisect::TASK_SIZE, bisect::test_boundaries),
            weight: if is_short { 33.0 } else { 11.0 },
            first_case: OPENING_CASE_COUNT,
        },
        WeightedStage {
            stage: create_stage("dictionary", TASK_SIZE, generate::test_dictionary_inputs),
            weight: 14.0,
            first_case: OPENING_CASE_COUNT,
        },
        WeightedStage {
            stage: create_stage("mutation", TASK_SIZE, mutate::test_mutants),
            weight: 8.0,
            first_case: CASES_BEFORE_LARGE_INPUTS,
        },
        WeightedStage {
            stage: create_stage("traced", TASK_SIZE, mutate::trace_random_inputs),
            weight: 2.0,
            first_case: CASES_BEFORE_COVERAGE,
        },
        WeightedStage {
            stage: create_stage("coverage", TASK_SIZE, mutate::trace_mutants),
            weight: 8.0,
            first_case: CASES_BEFORE_COVERAGE,
        },
        WeightedStage {
            stage: create_stage("comparison", descend::TASK_SIZE, descend::test_comparisons),
            weight: 11.0,
            first_case: CASES_BEFORE_COVERAGE,
        },
    ];
    stages.extend((!is_short).then(|| WeightedStage {
        stage: create_stage("cost", 1, cost::maximize_cost),
        weight: 4.0,
        first_case: CASES_BEFORE_COVERAGE,
    }));
    stages
}

/// The order in which the search alternates with work outside the budget.
fn list_steps<'a>(space: &Arc<InputSpace<'a>>, attacks: Arc<AttackStage<'a>>) -> Vec<Step<'a>> {
    let create_stage = |name, task_count, run: RunTask| -> Arc<dyn Stage + 'a> {
        Arc::new(SpecStage { name, space: space.clone(), task_size: 1, task_count, run })
    };
    let random: Arc<dyn Stage> = Arc::new(SpecStage {
        name: "random",
        space: space.clone(),
        task_size: TASK_SIZE,
        task_count: usize::MAX,
        run: generate::test_random_inputs,
    });
    let worst_cases = create_stage("full-size", WORST_CASE_COUNT, max_size::test_worst_case);
    let length_count = space.count_intermediate_lengths();
    let long_inputs =
        create_stage("full-size", length_count + WORST_CASE_COUNT, max_size::compare_large_input);
    let slow_comparisons = create_stage("full-size", 2, max_size::compare_worst_case);
    let value_count = max_size::INPUTS_PER_MAGNITUDE * space.count_rising_magnitudes();
    let large_values = create_stage("large-value", value_count, max_size::compare_large_values);
    let grown_inputs = create_stage("growth", 64, grow::test_grown_inputs);
    let patterns = create_stage("pattern", cost::EXTENSION_COUNT, cost::test_extended_pattern);
    vec![
        Step::Search { case_count: OPENING_CASE_COUNT, timeout: Some(OPENING_TIMEOUT / 2) },
        Step::fixed(random.clone(), SANITIZED, Quota { min_task_count: 2, timeout_millis: 100 }),
        Step::Search { case_count: CASES_BEFORE_LARGE_INPUTS, timeout: Some(OPENING_TIMEOUT / 2) },
        Step::fixed(worst_cases.clone(), LARGE, Quota { min_task_count: 4, timeout_millis: 1600 }),
        Step::Search { case_count: CASES_BEFORE_LARGE_INPUTS, timeout: Some(OPENING_TIMEOUT) },
        Step::fixed(
            long_inputs,
            LARGE,
            Quota { min_task_count: length_count + 2, timeout_millis: 1200 },
        )
        .only_if(|stats| stats.compared > 0),
        Step::fixed(
            worst_cases.clone(),
            SANITIZED,
            Quota { min_task_count: 2, timeout_millis: 800 },
        ),
        Step::fixed(grown_inputs, LARGE, Quota { min_task_count: 2, timeout_millis: 1500 })
            .only_if(|stats| stats.rejected > 0),
        Step::Search { case_count: CASES_BEFORE_SLOW_RUNS, timeout: Some(Duration::from_secs(3)) },
        Step::fixed(large_values, LARGE, Quota { min_task_count: 0, timeout_millis: 1500 })
            .only_if(|stats| stats.uncompared > 0),
        Step::fixed(slow_comparisons, LARGE, Quota { min_task_count: 2, timeout_millis: 0 })
            .only_if(|stats| stats.uncompared > 0),
        Step::fixed(patterns, LARGE, Quota { min_task_count: 3, timeout_millis: 800 }),
        Step::SEARCH_TO_END,
        Step::fixed(attacks, LARGE, Quota { min_task_count: 6, timeout_millis: 2600 }),
        Step::fixed(random, TRACED, Quota { min_task_count: 2, timeout_millis: 200 })
            .only_if(|stats| stats.traced > 0),
        Step::fixed(worst_cases, TRACED, Quota { min_task_count: 0, timeout_millis: 200 })
            .only_if(|stats| stats.traced > 0),
    ]
}
