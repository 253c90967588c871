//! Runs real programs through a [`Runner`]. The first line of a fixture's input, or its first
//! argument, selects its behaviour, so that one build serves many cases.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

mod files;
mod interaction;
mod lifetime;
mod servers;

use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use super::{
    BuildContext, BuildProfile, CancellationToken, Executable, ExecutionMode, JudgeProfile,
    Request, Run, Runner, TimeLimits, build_program,
};

const MEMORY_LIMIT: u64 = 200 << 20;
const MODES: [ExecutionMode; 2] = [ExecutionMode::Server, ExecutionMode::Spawn];

/// No terminating fixture reaches this limit, however loaded the machine is.
const GENEROUS_TIME: TimeLimits = TimeLimits::uniform(Duration::from_secs(30));

fn build_source(file_name: &str, source: &str) -> Arc<Executable> {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join(file_name);
    std::fs::write(&path, source).unwrap();
    let context = BuildContext::without_cache(JudgeProfile::Usual);
    build_program(&context, &path, BuildProfile::Release).unwrap().unwrap().into()
}

fn create_runner(file_name: &str, source: &str) -> Runner {
    Runner::new(build_source(file_name, source), MEMORY_LIMIT)
}

/// Asserts that the run used a server exactly if `request` asked for one.
#[track_caller]
fn run_request(runner: &Runner, request: Request) -> Run {
    let run = runner.run(request, CancellationToken::NEVER).unwrap();
    let failure = runner.get_server_failure();
    assert_eq!(run.is_spawned, request.mode == ExecutionMode::Spawn, "failure: {failure:?}");
    run
}

/// Whether `command` succeeds.
fn is_available(command: &[&str]) -> bool {
    let output = Command::new(command[0]).args(&command[1..]).output();
    let is_available = output.is_ok_and(|output| output.status.success());
    if !is_available {
        eprintln!("skipped: {command:?} fails");
    }
    is_available
}
