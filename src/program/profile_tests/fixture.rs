//! Builds and runs programs for the tests.

use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use crate::program::{
    BuildContext, BuildProfile, CancellationToken, Error, Executable, ExecutionMode, JudgeProfile,
    Request, Run, Runner, TimeLimits, build_program,
};

pub const NEVER: CancellationToken = CancellationToken::NEVER;

/// A directory of source files, with a build cache of its own.
pub struct Fixture {
    pub directory: TempDir,
    pub context: BuildContext<'static>,
}

impl Fixture {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let directory = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = directory.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let context =
            BuildContext::with_cache_at(JudgeProfile::Usual, &directory.path().join(".cache"));
        Self { directory, context }
    }

    pub fn try_build(
        &self,
        name: &str,
        profile: BuildProfile,
    ) -> Result<Option<Executable>, Error> {
        build_program(&self.context, &self.directory.path().join(name), profile)
    }

    pub fn build_runner(&self, name: &str, profile: BuildProfile) -> Runner {
        Runner::new(self.try_build(name, profile).unwrap().unwrap().into(), 2 << 30)
    }
}

pub fn run_input(runner: &Runner, mode: ExecutionMode, input: &str) -> Run {
    let limits = TimeLimits::uniform(Duration::from_secs(60));
    runner.run(Request::new(input.as_bytes(), mode, limits), NEVER).unwrap()
}
