//! `twinjudge stress`: merges the arguments with the configuration file, and runs once or on each save.

mod commands;
mod headers;
mod json;
mod options;
mod progress;
mod report;
mod search;
mod session;
mod shell;
mod watch;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{ArgMatches, Args, Command};

use super::config::{TRANSIENT_OPTIONS, get_default_path, load_config, save_config};
use super::for_problem::{
    AnyProblemCommand, CliProblem, ForAnyProblem, ProblemCommand, parse_strict_rules,
};
use super::invocation::Invocation;
use super::signals::{Signals, defer_signals};
use super::{Status, print_note, report_error};
pub use headers::PrepareHeaders;
pub use options::StressOptions;
use options::{CustomOptions, DEFAULT_FAILURE_DIRECTORY};
use session::Session;
use watch::{FileWatcher, Scope};

/// The options whose files a problem is built from.
const PROBLEM_FILE_OPTIONS: [&str; 6] =
    ["spec-file", "reference", "checker", "validator", "generator", "interactor"];

type StressCommand = ForAnyProblem<StressOptions>;

impl ProblemCommand for StressOptions {
    type Output = Box<dyn FnOnce(&mut Session) -> Result<Status>>;

    const USAGE: &str = "\
stress <SOLUTION> --reference <FILE> --spec <TEXT> [OPTIONS]
       twinjudge stress <PROBLEM> <SOLUTION | -- COMMAND...> [OPTIONS]";
    const EXAMPLES: &str = "\
Examples:
  twinjudge stress solution.cpp --reference brute.py --spec 'n: 1..2e5; a[n]: -1e9..1e9'
  twinjudge stress solution.cpp --interactor judge.py --spec 'x: 1..1e9' --save-config
  twinjudge stress solution.cpp --watch
  twinjudge stress yuanfen solution.cpp
  twinjudge stress interpreter --judge kattis --time 30 -- ./a.out

A spec is the statement's Input section, with its true bounds. `;` ends a line of input.
  several tests   t: 1..1e4; repeat t { n: 1..2e5; a[n]: 1..1e9 }; where sum(n) <= 2e5
  a permutation   n: 1..1e5; p[n]: 1..n distinct
  a string        s: /[a-z]{1,1e5}/
  a grid          h, w: 1..50; repeat h { row: /[.#]{w}/ }
  a tree          n: 2..2e5; repeat n-1 tree { u, v: 1..n }
  a graph         n: 2..1e5, m: 1..2e5; repeat m simple connected { u, v: 1..n, w: 1..1e9 }
  queries         n, q: 1..2e5; repeat q { \"1\", x: 1..n | \"2\", l: 1..n, r: l..n }

Exit status: 0 for a pass, 1 for a bug, 2 for an error, 3 if too little was tested for a pass.
Your programs run with your own rights: this is not a sandbox.";

    fn add_options<P: CliProblem>(command: Command) -> Command {
        P::StrictOptions::augment_args(command)
    }

    fn run<P: CliProblem>(self, matches: &ArgMatches) -> Result<Self::Output> {
        let rules = parse_strict_rules::<P>(matches)?;
        Ok(Box::new(move |session| session.test_built_in(&self, &rules)))
    }
}

impl AnyProblemCommand for StressOptions {
    type CustomOptions = CustomOptions;

    fn run_custom(self, custom: CustomOptions) -> Result<Self::Output> {
        let judge = custom.judge;
        let config = custom.create_config(&self)?;
        Ok(Box::new(move |session| session.test_custom(&self, config, judge)))
    }
}

pub fn run(parsed: StressCommand) -> Result<Status> {
    let command = StressCommand::build_command();
    let invocation = parsed.get_invocation(&command)?;
    defer_signals(|signals| {
        let mut session = Session::new(invocation, &signals.interrupt);
        if session.invocation.get_setting("watch").is_some() {
            watch_files(&command, session, signals)
        } else {
            run_once(&command, &mut session)
        }
    })
}

fn run_once(command: &Command, session: &mut Session) -> Result<Status> {
    let typed = session.invocation.clone();
    let config_path = typed.get_path("config").or_else(|| find_config_path(&typed));
    session.watch_files(&typed.positionals, Scope::Solution)?;
    session.watch_files(&config_path, Scope::Problem)?;

    let should_save = typed.get_setting("save-config").is_some();
    let must_exist = typed.get_setting("config").is_some() && !should_save;
    let defaults = config_path
        .as_ref()
        .filter(|path| must_exist || path.exists())
        .map(|path| load_config(path, command))
        .transpose()?;
    // A file that describes another problem does not apply.
    let defaults =
        defaults.filter(|defaults| typed.problem.is_none() || typed.problem == defaults.problem);
    let merged = typed.merge_defaults(command, &defaults.clone().unwrap_or_default());
    for name in PROBLEM_FILE_OPTIONS {
        let paths = merged.get_setting(name).into_iter().flat_map(|setting| &setting.values);
        session.watch_files(paths, Scope::Problem)?;
    }
    // A saved failure must be found again from any directory.
    let mut effective = merged.clone();
    session.config_path = config_path.filter(|_| should_save || defaults.is_some());
    if let (Some(path), None) = (&session.config_path, merged.get_setting("failures")) {
        effective.add_setting("failures", path.with_file_name(DEFAULT_FAILURE_DIRECTORY));
    }
    // Invalid options are reported here, so they never replace a saved file.
    let test_solution = StressCommand::from_invocation(command, &effective)?.run()?;
    if should_save {
        let path = session.config_path.as_ref();
        let path = path.context("--save-config needs one solution file, or --config FILE")?;
        // A saved seed would make every later run repeat one search.
        let mut unseeded = typed;
        unseeded.remove_settings(&["seed"]);
        let saved = unseeded.merge_defaults(command, &defaults.unwrap_or_default());
        let removed_keys = save_config(path, command, &saved)?.join(", ");
        let removal = if removed_keys.is_empty() { "" } else { ", and removed " };
        let path = twinjudge::escaped(path.display());
        print_note(format_args!("saved the options to {path}{removal}{removed_keys}"));
        // The file has the flags now, so a later edit of it must not be overridden by them.
        let is_kept = |name: &str| name == "seed" || TRANSIENT_OPTIONS.contains(&name);
        session.invocation.settings.retain(|setting| is_kept(&setting.name));
        session.invocation.remove_settings(&["save-config"]);
    }
    test_solution(session)
}

fn find_config_path(invocation: &Invocation) -> Option<PathBuf> {
    let [solution] = &invocation.positionals[..] else { return None };
    Some(get_default_path(Path::new(solution)))
}

fn watch_files(command: &Command, mut session: Session, signals: &Signals) -> Result<Status> {
    session.watcher = Some(FileWatcher::new(signals.interrupt.clone())?);
    loop {
        let result = run_once(command, &mut session);
        if !session.is_interrupted() {
            result.as_ref().err().map(report_error);
            print_note(format_args!("\nWatching for a save. Ctrl-C stops.\n"));
        }
        let watcher = session.watcher.as_ref().expect("it was set above");
        match watcher.wait_for_change(result.is_err(), || signals.has_caught()) {
            Some(Scope::Problem) => session.discard_problem(),
            Some(Scope::Solution) => {}
            None => return Ok(Status::Success),
        }
        signals.reset_interrupt();
    }
}
