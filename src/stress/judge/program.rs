//! A program in all its builds, as the judge runs it. Unit tests substitute a script.

use std::sync::{Arc, OnceLock};

use super::builds::{Builds, OptionalBuild};
use crate::program::{BuildProfile, CancellationToken, Executable, Request, Run, Runner};
use crate::stress::error::Error;

/// The instrumentation's memory is not the program's, so this limit only protects the machine.
const INSTRUMENTED_MEMORY_LIMIT: u64 = 3 << 30;

pub trait Program: Send + Sync {
    /// Blocks until the build for `profile` has finished.
    fn wait_for_build(
        &self,
        profile: BuildProfile,
        cancellation: CancellationToken,
    ) -> Result<OptionalBuild, Error>;

    fn get_release_build(&self) -> &Executable;

    /// Whether concurrent runs can interfere through their working directory.
    fn shares_working_directory(&self) -> bool {
        self.get_release_build().shares_working_directory()
    }

    /// Runs a build that [is ready](Self::wait_for_build).
    fn run(
        &self,
        profile: BuildProfile,
        request: Request,
        cancellation: CancellationToken,
    ) -> Result<Run, Error>;

    /// The runner of a ready build, for an interactive run. A script has none.
    fn get_runner(&self, profile: BuildProfile) -> Option<&Runner>;
}

/// Applies to every build of a program.
#[derive(Clone, Copy)]
pub struct RunnerOptions {
    pub memory_limit: u64,
    pub stack_limit: Option<u64>,
    /// Whether Java's `assert` is enabled.
    pub has_assertions: bool,
}

pub struct BuiltProgram {
    builds: Arc<Builds>,
    options: RunnerOptions,
    /// Indexed by [`BuildProfile`].
    runners: [OnceLock<Runner>; 3],
}

impl BuiltProgram {
    pub fn new(builds: Arc<Builds>, options: RunnerOptions) -> Self {
        let program = Self { builds, options, runners: Default::default() };
        program.create_runner(BuildProfile::Release, &program.builds.release);
        program
    }

    fn create_runner(&self, profile: BuildProfile, executable: &Arc<Executable>) {
        let RunnerOptions { memory_limit, stack_limit, has_assertions } = self.options;
        self.runners[profile as usize].get_or_init(|| {
            let runner = match profile {
                BuildProfile::Release => {
                    Runner::new(executable.clone(), memory_limit).with_stack_limit(stack_limit)
                }
                _ => Runner::new(executable.clone(), INSTRUMENTED_MEMORY_LIMIT),
            };
            if has_assertions { runner.with_assertions() } else { runner }
        });
    }
}

impl Program for BuiltProgram {
    fn wait_for_build(
        &self,
        profile: BuildProfile,
        cancellation: CancellationToken,
    ) -> Result<OptionalBuild, Error> {
        let build = self.builds.wait_for_build(profile, cancellation)?;
        if let OptionalBuild::Ready(executable) = &build {
            self.create_runner(profile, executable);
        }
        Ok(build)
    }

    fn get_release_build(&self) -> &Executable {
        &self.builds.release
    }

    fn run(
        &self,
        profile: BuildProfile,
        request: Request,
        cancellation: CancellationToken,
    ) -> Result<Run, Error> {
        Ok(self.get_runner(profile).expect("the build is ready").run(request, cancellation)?)
    }

    fn get_runner(&self, profile: BuildProfile) -> Option<&Runner> {
        self.runners[profile as usize].get()
    }
}

/// The files that a problem uses in place of stdin and stdout.
#[derive(Clone, Debug, Default)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl NamedFiles {
    /// Calls `run` with `request` extended by these files. The input is also on stdin.
    pub fn apply<T>(&self, request: Request, run: impl FnOnce(Request) -> T) -> T {
        let input_file = self.input.as_deref().map(|name| (name, request.input));
        run(Request {
            files: input_file.as_slice(),
            output_file: self.output.as_deref(),
            ..request
        })
    }
}
