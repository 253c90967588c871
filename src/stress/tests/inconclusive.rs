//! Each rule that keeps a search without a failure from being a pass.

use std::time::Duration;

use super::fixture::*;
use super::script::{Response, ScriptedProgram};
use crate::stress::judge::jury::Jury;
use crate::stress::{Bottleneck, CustomProblem, Report, Role, Shortfall, Verdict};

/// Runs a correct solution whose every run takes `run_millis`, for one second and with no case limit.
fn run_for_a_second(problem: &CustomProblem, run_millis: u64) -> Report<CustomProblem> {
    let settings = Settings::from_budget(Some(Duration::from_secs(1)), None);
    let solution = script_array(move |values, _| {
        print_sum(values).with_time(Duration::from_millis(run_millis))
    });
    settings.run(problem, &solution.with_clock(&settings.clock)).unwrap()
}

#[track_caller]
fn get_shortfall(report: &Report<CustomProblem>) -> Shortfall {
    assert_eq!(report.verdict(), Verdict::Inconclusive, "{:?}", report.tally);
    let shortfalls = report.summary.as_ref().unwrap().list_shortfalls(&report.tally);
    let [shortfall] = shortfalls.try_into().expect("there is one shortfall");
    shortfall
}

#[track_caller]
fn get_bottleneck(report: &Report<CustomProblem>) -> Bottleneck {
    match get_shortfall(report) {
        Shortfall::FewInputs { bottleneck, .. } => bottleneck,
        other => panic!("expected Shortfall::FewInputs, got {other:?}"),
    }
}

fn create_generator_jury(reference: &ScriptedProgram, input_count: u64) -> Jury {
    Jury { generator: create_generator(input_count), ..create_jury(&[reference]) }
}

#[test]
fn too_few_inputs_in_the_time_budget() {
    let problem = create_large_value_problem();
    assert_eq!(get_bottleneck(&run_for_a_second(&problem, 50)), Bottleneck::Time);
    assert_eq!(run_for_a_second(&problem, 1).verdict(), Verdict::Accepted);
}

#[test]
fn too_few_distinct_inputs_from_the_generator() {
    let problem = create_problem(None, create_generator_jury(&script_sum(), 5));
    let expected = Shortfall::FewInputs { input_count: 5, bottleneck: Bottleneck::Variety };
    assert_eq!(get_shortfall(&run_for_a_second(&problem, 1)), expected);
}

#[test]
fn too_few_inputs_that_the_validator_accepts() {
    let validator = create_validator(|values| values[0] % 4 == 0);
    let jury = Jury { validator, ..create_generator_jury(&script_sum(), 1_000_000) };
    let report = run_for_a_second(&create_problem(None, jury), 30);
    assert_eq!(get_bottleneck(&report), Bottleneck::Validator);
}

#[test]
fn too_few_inputs_that_the_reference_answers() {
    let reference =
        script_array(
            |values, _| if values[0] % 20 == 0 { print_sum(values) } else { Response::exit(1) },
        );
    let problem = create_problem(None, create_generator_jury(&reference, 1_000_000));
    assert_eq!(get_bottleneck(&run_for_a_second(&problem, 2)), Bottleneck::Reference);
}

#[test]
fn no_input_at_all_even_with_a_case_limit() {
    let report = Settings::from_budget(None, Some(0))
        .run(&create_problem(None, Jury::default()), &script_sum());
    assert!(matches!(get_shortfall(&report.unwrap()), Shortfall::FewInputs { input_count: 0, .. }));
}

#[test]
fn constant_expected_output_unless_every_input_ran() {
    let program = ScriptedProgram::new(|_| Response::print("NO\n"));
    let report = run_stress(&create_problem(Some(ARRAY_SPEC), create_jury(&[&program])), &program);
    assert_eq!(get_shortfall(&report), Shortfall::ConstantOutput(report.tally.distinct_compared));

    let problem = create_problem(Some("n: 1..200"), create_jury(&[&program]));
    assert_eq!(run_stress(&problem, &program).verdict(), Verdict::Accepted);
}

#[test]
fn no_large_input_that_the_validator_accepts() {
    let validator = create_validator(|values| values.len() <= 8);
    let jury = Jury { validator, ..create_jury(&[&script_sum()]) };
    let report = run_stress(&create_problem(Some(ARRAY_SPEC), jury), &script_sum());
    let expected = Shortfall::SmallInputs { max_length: 9, full_length: 101, has_rejections: true };
    assert_eq!(get_shortfall(&report), expected);
}

#[test]
fn enumeration_is_not_exhaustive_if_cut_short_or_uncompared() {
    let spec = "n: 1..1\na[n]: 1..500";
    let report = run_for_a_second(&create_sum_problem(spec), 50);
    assert_eq!(get_bottleneck(&report), Bottleneck::Time);

    let reference =
        script_array(
            |values, _| if values[0] <= 20 { print_sum(values) } else { Response::exit(1) },
        );
    let report = run_for_a_second(&create_problem(Some(spec), create_jury(&[&reference])), 0);
    let expected = Shortfall::FewInputs { input_count: 20, bottleneck: Bottleneck::Reference };
    assert_eq!(get_shortfall(&report), expected);
}

#[test]
fn search_without_a_reference_shows_only_no_crash() {
    for spec in [ARRAY_SPEC, "n: 1..1\na[n]: 1..5"] {
        let report = run_stress(&create_problem(Some(spec), Jury::default()), &script_sum());
        assert_eq!(report.verdict(), Verdict::NoCrash);
    }
}

#[test]
fn validator_that_rejects_every_input_is_blamed() {
    let jury = Jury { validator: create_validator(|_| false), ..create_jury(&[&script_sum()]) };
    let result = Settings::default().run(&create_problem(Some(ARRAY_SPEC), jury), &script_sum());
    assert_eq!(get_jury_error(result).0, Role::Validator);
}
