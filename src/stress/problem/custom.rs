//! A problem that the user describes: a spec for its input, and their own programs for the rest.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};
use std::{fmt, fs, thread};

use xxhash_rust::xxh3::xxh3_64;

use super::config::{Arguments, ProblemConfig};
use super::custom_schedule::plan_custom_search;
use super::interface::{Plan, PlanRequest, SearchSpace};
use crate::program::{CancellationToken, list_source_files};
use crate::shrink::Ending;
use crate::spec::mutate::Dictionary;
use crate::spec::{self, Spec};
use crate::stress::error::{Error, Role};
use crate::stress::input::{FindFailing, InputFormat, TestInput, shrink_with};
use crate::stress::judge::builds::SanitizerPolicy;
use crate::stress::judge::checker::Checker;
use crate::stress::judge::compare::{CompareOptions, Tolerance};
use crate::stress::judge::generator::InputGenerator;
use crate::stress::judge::interactor::Interactor;
use crate::stress::judge::jury::Jury;
use crate::stress::judge::jury_program::JuryProgram;
use crate::stress::judge::program::NamedFiles;
use crate::stress::judge::reference::Reference;
use crate::stress::judge::reference_budget::Priority;
use crate::stress::judge::validator::InputValidator;
use crate::stress::search::stages::generate::{GeneratorStage, generate_input};
use crate::stress::search::stages::spec_stage::InputSpace;
use crate::stress::store::failures::{Archive, FailureRecord};
use crate::stress::store::saved_failure::ProblemIdentity;

/// Any problem, with its programs built. It keeps their servers and the references' outputs, so
/// testing another solution against it is faster.
///
/// ```
/// use std::sync::atomic::AtomicBool;
/// use twinjudge::spec::Spec;
/// use twinjudge::stress::{CustomProblem, ProblemConfig, Solution, Stress, Verdict};
///
/// let spec = Some(Spec::parse("n: 1..1000")?);
/// let problem = CustomProblem::build(ProblemConfig { spec, ..Default::default() }, &AtomicBool::new(false))?;
/// let fails_from_7 = Solution::command("sh", ["-c", "read n; [ $n -lt 7 ]"]);
/// let failure = Stress::new(&problem, &fails_from_7).run(|_| {})?.failure.unwrap();
/// assert_eq!((failure.verdict, &failure.input[..]), (Verdict::RuntimeError, &b"7\n"[..]));
/// # Ok::<(), twinjudge::stress::Error>(())
/// ```
pub struct CustomProblem {
    spec: Option<Spec>,
    jury: Jury,
    identity: ProblemIdentity,
}

impl CustomProblem {
    /// Builds the programs concurrently, unless `interrupt` is set.
    pub fn build(config: ProblemConfig, interrupt: &AtomicBool) -> Result<Self, Error> {
        let jury = build_jury(&config, CancellationToken::new(interrupt))?;
        Ok(Self::new(config.name, config.spec, jury))
    }

    pub(in crate::stress) fn new(solution: String, spec: Option<Spec>, jury: Jury) -> Self {
        let hash_source =
            |program: &JuryProgram| Some(format!("{:016x}", xxh3_64(&read_source(&program.path)?)));
        let identity = ProblemIdentity {
            solution,
            spec: spec.as_ref().map(|spec| spec.text().into()),
            reference: jury
                .references
                .iter()
                .chain(&jury.self_reference)
                .next()
                .and_then(|reference| hash_source(&reference.program)),
            generator: jury
                .generator
                .as_ref()
                .and_then(|generator| hash_source(&generator.program)),
        };
        Self { spec, jury, identity }
    }

    /// Whether the validator, if there is one, accepts `input`.
    pub fn validate_input(
        &self,
        input: &spec::Input,
        interrupt: &AtomicBool,
    ) -> Result<bool, Error> {
        self.jury.validate_input(&input.clone().into(), CancellationToken::new(interrupt))
    }

    /// The output of the first reference that can afford `input`. Go from small inputs to large
    /// ones, so that a slow reference is not given an input that it cannot finish.
    pub fn compute_expected_output(
        &self,
        input: &spec::Input,
        interrupt: &AtomicBool,
    ) -> Result<Option<Vec<u8>>, Error> {
        let cancellation = CancellationToken::new(interrupt);
        let expected = self.jury.compute_expected_output(
            &input.clone().into(),
            Priority::Extended,
            Duration::ZERO,
            cancellation,
        )?;
        Ok(expected.map(|expected| expected.text.to_vec()))
    }

    /// Fails if there are references, and none has answered any input.
    pub fn require_reference_output(&self) -> Result<(), Error> {
        self.jury.require_reference_output()
    }

    /// The user's files that the jury's programs were built from.
    pub fn list_source_files(&self) -> Vec<PathBuf> {
        self.jury
            .list_programs()
            .flat_map(|program| list_source_files(program.program.get_release_build()))
            .collect()
    }
}

fn build_jury(config: &ProblemConfig, cancellation: CancellationToken) -> Result<Jury, Error> {
    let sanitizer =
        if config.is_unsanitized { SanitizerPolicy::Never } else { SanitizerPolicy::OnDemand };
    let build = |role, path: &PathBuf, arguments: &Option<Arguments>| {
        let mut program = JuryProgram::build(role, path.clone(), sanitizer, cancellation)?;
        program.arguments = arguments.clone().unwrap_or_default().0;
        Ok::<_, Error>(program)
    };
    let others = [
        (Role::Checker, &config.checker, &config.checker_args),
        (Role::Validator, &config.validator, &config.validator_args),
        (Role::Generator, &config.generator, &config.generator_args),
        (Role::Interactor, &config.interactor, &config.interactor_args),
    ];
    let (references, [checker, validator, generator, interactor]) = thread::scope(|scope| {
        let start = |role, path, arguments| scope.spawn(move || build(role, path, arguments));
        let join =
            |thread: thread::ScopedJoinHandle<_>| thread.join().expect("building does not panic");
        // An interactor judges alone.
        let paths = config.references.iter().filter(|_| config.interactor.is_none());
        let references: Vec<_> = paths.map(|path| start(Role::Reference, path, &None)).collect();
        let others = others
            .map(|(role, path, arguments)| path.as_ref().map(|path| start(role, path, arguments)));
        (
            references.into_iter().map(join).collect::<Result<Vec<_>, _>>(),
            others.map(|thread| thread.map(join).transpose()),
        )
    });

    let files = NamedFiles { input: config.input_file.clone(), output: config.output_file.clone() };
    let solution_source = read_source(config.name.as_ref());
    let is_solution = |reference: &Reference| {
        solution_source.is_some() && read_source(&reference.program.path) == solution_source
    };
    let references = references?.into_iter().map(|program| Reference::new(program, files.clone()));
    let (mut self_references, references): (Vec<_>, _) = references.partition(is_solution);
    let [absolute, relative] = [config.absolute_tolerance, config.relative_tolerance]
        .map(|error| error.or(config.tolerance));
    let tolerance = absolute.or(relative).map(|_| Tolerance {
        absolute: absolute.unwrap_or(0.0),
        relative: relative.unwrap_or(0.0),
    });
    let convention = config.convention;
    Ok(Jury {
        references,
        self_reference: self_references.pop(),
        checker: checker?.map(|program| Checker::new(program, convention)),
        validator: validator?.map(|program| InputValidator::new(program, convention)),
        generator: generator?.map(|program| InputGenerator { program }),
        interactor: interactor?.map(|program| Interactor { program, convention }),
        compare_options: CompareOptions {
            ignore_case: config.ignore_case,
            tolerance,
            ..CompareOptions::default()
        },
        files,
    })
}

/// The contents of a file, or of every file below a directory.
fn read_source(path: &Path) -> Option<Vec<u8>> {
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| Some(entry.ok()?.into_path())).collect::<Option<Vec<_>>>()?;
    Some(
        paths
            .iter()
            .filter(|path| path.is_file())
            .map(|path| fs::read(path).ok())
            .collect::<Option<Vec<_>>>()?
            .concat(),
    )
}

impl InputFormat for CustomProblem {
    fn parse_input(&self, text: &[u8]) -> Result<TestInput, String> {
        match &self.spec {
            Some(spec) => Ok(spec.read(text).map_err(|mismatch| mismatch.to_string())?.into()),
            None => Ok(TestInput::from_text(normalize_lines(text))),
        }
    }

    fn split_input(&self, input: &TestInput, _: usize) -> Vec<TestInput> {
        let tests =
            self.spec.as_ref().zip(input.get_parsed()).map(|(spec, input)| spec.tests_alone(input));
        tests.into_iter().flatten().map(Into::into).collect()
    }

    fn truncate_input(&self, input: &TestInput, length: u64) -> Option<TestInput> {
        Some(self.spec.as_ref()?.truncate(input.get_parsed()?, length)?.into())
    }

    fn limit_values(&self, input: &TestInput, maximum: u64) -> Option<TestInput> {
        /// Each value takes a pass over the input.
        const MAX_VALUE_COUNT: usize = 1000;
        let (spec, input, maximum) = (self.spec.as_ref()?, input.get_parsed()?, maximum.into());
        let mut variables = spec.list_variables(input);
        variables.retain(|variable| !variable.is_index && variable.value > maximum);
        let limit_value = |input, &variable| spec.set_variable(&input, variable, maximum);
        let variables = Some(variables).filter(|it| it.len() <= MAX_VALUE_COUNT)?;
        variables.iter().try_fold(input.clone(), limit_value).map(Into::into)
    }

    fn shrink_input(
        &self,
        input: &TestInput,
        deadline: Instant,
        find_failing: FindFailing,
    ) -> Result<Ending, Error> {
        match self.spec.as_ref().zip(input.get_parsed()) {
            Some((spec, input)) => shrink_with(
                spec,
                input.clone(),
                |input| input.clone().into(),
                deadline,
                find_failing,
            ),
            None => Ok(Ending::Settled),
        }
    }

    /// An expected output that comes with an input is the user's own test.
    fn verify_expected_output(&self, _: &TestInput) -> Result<(), Error> {
        Ok(())
    }
}

/// `text` with no trailing white space on any line, and a line feed after the last.
fn normalize_lines(text: &[u8]) -> Vec<u8> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.flat_map(|line| [line.trim_ascii_end(), b"\n"]).flatten().copied().collect()
}

impl SearchSpace for CustomProblem {
    /// The text of an input.
    type Case = Vec<u8>;

    const MIN_CASE_COUNT: u64 = 30_000;

    fn list_stored_cases(&self) -> Vec<Vec<u8>> {
        Vec::new()
    }

    fn parse_cases(&self, text: &[u8]) -> Vec<Vec<u8>> {
        vec![text.into()]
    }

    fn get_max_case_count(&self) -> usize {
        1
    }

    fn get_jury(&self) -> Option<&Jury> {
        Some(&self.jury)
    }

    fn generate_sample(
        &self,
        seed: u64,
        index: usize,
        cancellation: CancellationToken,
    ) -> Result<Option<TestInput>, Error> {
        Ok(match (&self.jury.generator, &self.spec) {
            (Some(generator), _) => {
                Some(GeneratorStage { generator, format: self }.generate_input(
                    seed,
                    index,
                    cancellation,
                )?)
            }
            (None, Some(spec)) => {
                generate_input(&InputSpace::new(spec, Dictionary::default()), seed, index)
                    .map(|(_, input)| input.into())
            }
            (None, None) => None,
        })
    }

    fn plan_search(&self, request: PlanRequest<Vec<u8>>) -> Plan<'_> {
        plan_custom_search(self, self.spec.as_ref(), &self.jury, request)
    }
}

impl Archive for CustomProblem {
    fn get_archive_name(&self, directory: &Path) -> String {
        self.identity.get_archive_name(directory)
    }

    fn serialize_failure(&self, archive_name: &str, failure: &FailureRecord) -> String {
        self.identity.serialize_failure(archive_name, failure)
    }

    fn load_failure(&self, path: &Path) -> Result<Option<Vec<u8>>, String> {
        self.identity.load_failure(path)
    }

    fn is_identifiable(&self) -> bool {
        let ProblemIdentity { spec, reference, generator, .. } = &self.identity;
        spec.is_some() || reference.is_some() || generator.is_some()
    }
}

impl fmt::Debug for CustomProblem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("CustomProblem")
            .field("solution", &self.identity.solution)
            .finish_non_exhaustive()
    }
}
