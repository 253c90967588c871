//! Runs the release binary as a user would, with its cache and its findings in the bench's directory.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde::Deserialize;

use crate::measure::{Bench, TWINJUDGE};
use crate::plain;
use crate::problem_set::Problem;

const CACHE: &str = "cache";

/// What `stress --json` printed, and how long the whole process took.
#[derive(Deserialize)]
pub struct Report {
    pub verdict: String,
    pub cases: u32,
    pub input: String,
    #[serde(skip)]
    pub time: Duration,
}

impl Report {
    pub fn accepted(&self) -> bool {
        self.verdict == "accepted"
    }

    pub fn is_failure(&self) -> bool {
        !["accepted", "no crash", "inconclusive"].contains(&&*self.verdict)
    }
}

impl Bench {
    /// `gen`, at the spec's full size.
    pub fn gen_max(&self, spec: &str, seed: u64) -> Command {
        let mut command = self.twinjudge("gen", seed);
        command.args(["--spec", spec, "--size", "max"]);
        command
    }

    /// `stress`, yet to be told what to test.
    pub fn stress(&self, seed: u64) -> Command {
        let mut command = self.twinjudge("stress", seed);
        command.arg("--json");
        command
    }

    /// `stress` with this problem's spec and options.
    pub fn stress_problem(
        &self,
        problem: &Problem,
        solution: &Path,
        reference: Option<PathBuf>,
        seed: u64,
    ) -> Command {
        let mut command = self.stress(seed);
        command
            .arg(solution)
            .args(reference.into_iter().flat_map(|path| ["--reference".into(), path]));
        command.arg("--spec-file").arg(problem.spec()).args(problem.options());
        command
    }

    /// Runs `stress` with no saved failure to start from. If it gives no verdict, returns why.
    pub fn report(&self, stress: &mut Command) -> Result<Report, String> {
        let _ = fs::remove_dir_all(self.path("twinjudge-failures"));
        let start = Instant::now();
        let output = stress.output().unwrap();
        let time = start.elapsed();
        match output.status.code() {
            Some(0 | 1 | 3) => {
                Ok(Report { time, ..serde_json::from_slice(&output.stdout).unwrap() })
            }
            _ => Err(format!("{}: {}", output.status, String::from_utf8_lossy(&output.stderr))),
        }
    }

    pub fn empty_cache(&self) {
        let _ = fs::remove_dir_all(self.path(CACHE));
    }

    fn twinjudge(&self, subcommand: &str, seed: u64) -> Command {
        let mut command = plain::command(TWINJUDGE);
        command.args([subcommand, "--seed", &seed.to_string()]);
        command.env("XDG_CACHE_HOME", self.path(CACHE)).current_dir(self.path(""));
        command
    }
}
