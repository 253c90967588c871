//! Builds the programs, runs one test and prints its report. Watch mode reuses the session.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{mem, thread};

use anyhow::{Result, bail, ensure};
use twinjudge::stress::{
    BuildOptions, CustomProblem, Error, JudgeProfile, Note, ProblemConfig, Report, Solution,
    Stress, TestProblem, Verdict,
};

use super::commands::{format_debug_command, format_reproduce_command};
use super::headers::PrepareHeaders;
use super::json::{write_compile_error, write_json};
use super::options::StressOptions;
use super::progress::ProgressBar;
use super::report::{CommandReport, find_lenient_option, save_failure};
use super::search::{configure_test, run_test};
use super::shell::format_command;
use super::watch::{FileWatcher, Scope};
use crate::cli::for_problem::CliProblem;
use crate::cli::invocation::Invocation;
use crate::cli::{Status, print_to_stdout};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ProblemKind {
    BuiltIn,
    /// A debugger can replay a saved failure only if `reads_stdin_file`.
    Custom {
        reads_stdin_file: bool,
    },
}

pub struct Session<'a> {
    /// The arguments as typed, without those of the configuration file.
    pub invocation: Invocation,
    pub config_path: Option<PathBuf>,
    pub watcher: Option<FileWatcher>,
    interrupt: &'a AtomicBool,
    /// The previous run's problem, with its servers and the references' outputs.
    problem: Option<CustomProblem>,
    corpus: Vec<Vec<u8>>,
}

impl<'a> Session<'a> {
    pub fn new(invocation: Invocation, interrupt: &'a AtomicBool) -> Self {
        Self {
            invocation,
            config_path: None,
            watcher: None,
            interrupt,
            problem: None,
            corpus: Vec::new(),
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::SeqCst)
    }

    pub fn discard_problem(&mut self) {
        self.problem = None;
    }

    pub fn watch_files(
        &mut self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        scope: Scope,
    ) -> Result<()> {
        let Some(watcher) = &mut self.watcher else { return Ok(()) };
        paths.into_iter().try_for_each(|path| watcher.add_file(path.as_ref(), scope))
    }

    pub fn test_built_in<P: CliProblem>(
        &mut self,
        options: &StressOptions,
        rules: &P,
    ) -> Result<Status> {
        ensure!(options.files.len() < 2, "name one solution: {} needs no brute force", P::NAME);
        let bar = ProgressBar::new();
        let solution = self.build_solution(options, P::NAME, rules.get_judge())?;
        let report = run_test(
            configure_test(options, rules, &solution, rules.get_judge(), false, self.interrupt)?,
            bar,
        )?;

        let mut command_report = self.create_command_report(
            options,
            rules,
            P::NAME,
            &solution,
            &report,
            ProblemKind::BuiltIn,
        );
        if let Some((failure, saved)) = report.failure.as_ref().zip(command_report.saved.as_ref()) {
            let mut words = ["twinjudge", "explain", P::NAME].map(String::from).to_vec();
            words.extend(rules.list_strict_arguments());
            words.push(saved.input.display().to_string());
            if failure.cases.len() > 1 {
                words.extend(["--case".into(), (failure.culprit(rules) + 1).to_string()]);
            }
            command_report.explain = Some(format_command(words));
        }
        self.print_report(
            options,
            &command_report,
            PrepareHeaders { judge: rules.get_judge(), files: options.files.clone() },
        )
    }

    pub fn test_custom(
        &mut self,
        options: &StressOptions,
        config: ProblemConfig,
        named_judge: Option<JudgeProfile>,
    ) -> Result<Status> {
        let (name, judge) = (options.get_solution_name(), named_judge.unwrap_or_default());
        let headers = PrepareHeaders {
            judge,
            files: options.files.iter().chain(&config.references).cloned().collect(),
        };
        let is_interactive = config.interactor.is_some();
        let reads_stdin_file = !is_interactive && config.input_file.is_none();
        let unused_reference =
            (is_interactive && !config.references.is_empty()).then_some(Note::UnusedReference);

        let (bar, interrupt, previous) = (ProgressBar::new(), self.interrupt, self.problem.take());
        let (solution, problem) = thread::scope(|scope| {
            let problem = scope
                .spawn(|| previous.map_or_else(|| CustomProblem::build(config, interrupt), Ok));
            (
                self.build_solution(options, &name, judge),
                problem.join().expect("building does not panic"),
            )
        });
        let (solution, problem) = match solution {
            Ok(solution) => (solution, problem?),
            Err(error) => {
                self.problem = problem.ok();
                return Err(error);
            }
        };
        self.watch_files(problem.list_source_files(), Scope::Problem)?;

        let stress = Stress {
            stored: self.corpus.clone(),
            ..configure_test(options, &problem, &solution, judge, is_interactive, interrupt)?
        };
        let status = run_test(stress, bar).and_then(|mut report| {
            self.corpus = mem::take(&mut report.corpus);
            report.notes.extend(unused_reference);
            report.notes.extend(
                solution
                    .find_macro_dependent_redirect()
                    .filter(|_| named_judge.is_none())
                    .map(Note::MacroDependentRedirect),
            );
            let command_report = self.create_command_report(
                options,
                &problem,
                &name,
                &solution,
                &report,
                ProblemKind::Custom { reads_stdin_file },
            );
            self.print_report(options, &command_report, headers)
        });
        self.problem = (status.is_ok() || self.is_interrupted()).then_some(problem);
        status
    }

    fn build_solution(
        &mut self,
        options: &StressOptions,
        problem: &str,
        judge: JudgeProfile,
    ) -> Result<Solution> {
        let build_options = BuildOptions { judge, sanitize: !options.no_sanitize };
        let solution = match (options.files.first(), options.command.split_first()) {
            (None, Some((program, arguments))) => Ok(Solution::command(program, arguments)),
            (Some(file), None) => Solution::build_with(file, build_options, self.interrupt),
            (Some(_), Some(_)) => {
                bail!("name a source file or put a command after --, but not both")
            }
            (None, None) => bail!("name a source file, or put a command after --"),
        };
        match &solution {
            Ok(solution) if self.watcher.is_some() => {
                self.watch_files(solution.list_source_files(), Scope::Solution)?
            }
            Err(error @ Error::UnknownLanguage(_)) => {
                bail!("{error}; to test a command, put it after --")
            }
            Err(Error::Compile { status, output }) if options.json => {
                print_to_stdout(|out| {
                    write_compile_error(problem, &options.get_solution_name(), *status, output, out)
                })?;
            }
            _ => {}
        }
        Ok(solution?)
    }

    /// Saves the failure, if there is one.
    fn create_command_report<'b, P: TestProblem>(
        &self,
        options: &StressOptions,
        rules: &P,
        problem: &'b str,
        solution: &Solution,
        report: &'b Report<P>,
        kind: ProblemKind,
    ) -> CommandReport<'b, P> {
        let saved = report
            .failure
            .as_ref()
            .and_then(|failure| save_failure(failure, rules, &options.failures));
        let debug = saved
            .as_ref()
            .filter(|_| kind != ProblemKind::Custom { reads_stdin_file: false })
            .and_then(|saved| solution.create_debug_command(&saved.input, self.interrupt));
        // A count, unlike a time, reaches the same case on any machine.
        let case_count = options.has_budget().then(|| report.required_case_count.max(1));
        let reproduce = format_reproduce_command(&self.invocation, report.seed, case_count);
        let is_custom = kind != ProblemKind::BuiltIn;
        CommandReport {
            problem,
            report,
            config_path: self.config_path.clone(),
            saved,
            lenient_option: report
                .failure
                .as_ref()
                .and_then(|it| find_lenient_option(it, is_custom)),
            explain: None,
            debug: debug.map(format_debug_command),
            reproduce,
        }
    }

    fn print_report<P: TestProblem>(
        &self,
        options: &StressOptions,
        command_report: &CommandReport<P>,
        headers: PrepareHeaders,
    ) -> Result<Status> {
        // A search that a save cancelled has no verdict worth printing.
        if self.watcher.is_some()
            && self.is_interrupted()
            && command_report.report.failure.is_none()
        {
            return Err(Error::Interrupted.into());
        }
        print_to_stdout(|out| {
            if options.json { write_json(command_report, out) } else { command_report.write(out) }
        })?;
        if !self.is_interrupted() {
            headers.start_in_background();
        }
        Ok(match command_report.report.verdict() {
            Verdict::Inconclusive => Status::Inconclusive,
            verdict if verdict.is_failure() => Status::Disagreement,
            _ => Status::Success,
        })
    }
}
