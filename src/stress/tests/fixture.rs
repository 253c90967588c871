//! The two problems of these tests: the built-in NumPuzz, and a custom one that sums an array.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::script::{Invocation, Response, ScriptedClock, ScriptedProgram};
use crate::problem::{Engine, Format, Problem};
use crate::problems::numpuzz::{Case, NumPuzz};
use crate::solve::read_cases;
use crate::spec::Spec;
use crate::stress::judge::generator::InputGenerator;
use crate::stress::judge::jury::Jury;
use crate::stress::judge::jury_program::JuryProgram;
use crate::stress::judge::program::NamedFiles;
use crate::stress::judge::reference::Reference;
use crate::stress::judge::validator::InputValidator;
use crate::stress::{
    Budget, Convention, CustomProblem, Error, Report, Role, Solution, Stress, TestProblem, Verdict,
};

pub const TIME_LIMIT: Duration = Duration::from_secs(2);
pub const CASE_COUNT: u64 = 600;

pub const ARRAY_SPEC: &str = "n: 1..100\na[n]: 0..1000";

/// The settings of one stress test.
pub struct Settings {
    pub seed: u64,
    pub budget: Budget,
    pub min_case_count: u64,
    pub tests: Vec<PathBuf>,
    pub clock: ScriptedClock,
    pub interrupt: Arc<AtomicBool>,
}

impl Settings {
    pub fn from_budget(time: Option<Duration>, cases: Option<u64>) -> Self {
        Self {
            seed: 0,
            budget: Budget { time, cases },
            min_case_count: 0,
            tests: Vec::new(),
            clock: ScriptedClock::new(),
            interrupt: Arc::default(),
        }
    }

    pub fn run<P: TestProblem>(
        &self,
        problem: &P,
        program: &ScriptedProgram,
    ) -> Result<Report<P>, Error> {
        let solution = Solution::command("scripted", [""; 0]);
        let stress = Stress {
            seed: self.seed,
            budget: self.budget,
            min_case_count: self.min_case_count,
            tests: self.tests.clone(),
            time_limit: TIME_LIMIT,
            interrupt: &self.interrupt,
            ..Stress::new(problem, &solution)
        };
        stress.run_program(program, &self.clock, &|_| {})
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::from_budget(None, Some(CASE_COUNT))
    }
}

/// Runs [`CASE_COUNT`] cases.
pub fn run_stress<P: TestProblem>(problem: &P, program: &ScriptedProgram) -> Report<P> {
    Settings::default().run(problem, program).unwrap()
}

/// The verdict and the failing input.
#[track_caller]
pub fn get_failure<P: TestProblem>(report: &Report<P>) -> (Verdict, &str) {
    let failure = report.failure.as_ref().expect("the solution fails");
    (failure.verdict, str::from_utf8(&failure.input).unwrap())
}

/// The role, the path and the fault of an [`Error::Jury`].
#[track_caller]
pub fn get_jury_error<P: TestProblem>(result: Result<Report<P>, Error>) -> (Role, PathBuf, String) {
    match result.map(|report| report.verdict()) {
        Err(Error::Jury { role, path, fault }) => (role, path, fault),
        other => panic!("expected Error::Jury, got {other:?}"),
    }
}

/// A NumPuzz solution. `script` gets the cases of each run.
pub fn script_numpuzz(
    script: impl Fn(&[Case], &Invocation) -> Response + Send + Sync + 'static,
) -> ScriptedProgram {
    ScriptedProgram::new(move |run| script(&read_cases(&NumPuzz, run.input).unwrap(), run))
}

pub fn solve_numpuzz(cases: &[Case]) -> Response {
    Response::print(
        NumPuzz.output(cases.iter().map(|case| NumPuzz.answer(Engine::default(), case))),
    )
}

pub fn count_letters(cases: &[Case]) -> usize {
    cases.iter().map(|case| case.letters().len()).sum()
}

/// A program that reads a length and an array. `script` gets the array of each run.
pub fn script_array(
    script: impl Fn(&[u64], &Invocation) -> Response + Send + Sync + 'static,
) -> ScriptedProgram {
    ScriptedProgram::new(move |run| script(&parse_array(run.input), run))
}

pub fn parse_array(input: &[u8]) -> Vec<u64> {
    let tokens = str::from_utf8(input).unwrap().split_ascii_whitespace();
    tokens.skip(1).map(|token| token.parse().unwrap()).collect()
}

/// The input with `length` zeros, which is the smallest of that length.
pub fn format_zeros(length: usize) -> String {
    format!("{length}\n{}\n", vec!["0"; length].join(" "))
}

pub fn print_sum(values: &[u64]) -> Response {
    Response::print(format!("{}\n", values.iter().sum::<u64>()))
}

/// Prints the sum, or a wrong answer if `is_wrong`.
pub fn print_sum_unless(is_wrong: bool, values: &[u64]) -> Response {
    if is_wrong { Response::print("-1\n") } else { print_sum(values) }
}

pub fn script_sum() -> ScriptedProgram {
    script_array(|values, _| print_sum(values))
}

/// The references have the paths `reference-0`, `reference-1` and so on.
pub fn create_jury(references: &[&ScriptedProgram]) -> Jury {
    let create_reference = |(index, program): (usize, &&ScriptedProgram)| {
        let program = create_jury_program(Role::Reference, &format!("reference-{index}"), program);
        Reference::new(program, NamedFiles::default())
    };
    let references = references.iter().enumerate().map(create_reference).collect();
    Jury { references, ..Jury::default() }
}

pub fn create_validator(is_valid: fn(&[u64]) -> bool) -> Option<InputValidator> {
    let program = script_array(move |values, _| Response::exit(i32::from(!is_valid(values))));
    let program = create_jury_program(Role::Validator, "validator", &program);
    Some(InputValidator::new(program, Convention::Testlib))
}

/// Writes arrays of one element: the seed modulo `input_count`.
pub fn create_generator(input_count: u64) -> Option<InputGenerator> {
    let program = ScriptedProgram::new(move |run| {
        Response::print(format!("1\n{}\n", run.arguments[0].parse::<u64>().unwrap() % input_count))
    });
    Some(InputGenerator { program: create_jury_program(Role::Generator, "generator", &program) })
}

pub fn create_problem(spec: Option<&str>, jury: Jury) -> CustomProblem {
    CustomProblem::new("scripted".into(), spec.map(|text| Spec::parse(text).unwrap()), jury)
}

/// A problem with a correct reference that takes no time.
pub fn create_sum_problem(spec: &str) -> CustomProblem {
    create_problem(Some(spec), create_jury(&[&script_sum()]))
}

/// A generator writes its inputs: one value of about nine digits. Only shrinking gives small ones.
pub fn create_large_value_problem() -> CustomProblem {
    let generator = create_generator(1_000_000_000);
    let jury = Jury { generator, ..create_jury(&[&script_sum()]) };
    create_problem(Some("n: 1..1\na[n]: 0..1e9"), jury)
}

pub fn create_jury_program(role: Role, path: &str, program: &ScriptedProgram) -> JuryProgram {
    JuryProgram::new(role, path.into(), Box::new(program.clone()))
}
