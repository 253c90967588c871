//! Whole-process wall time, with stdin from a file and stdout thrown away.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use twinjudge::each_problem;
use twinjudge::problem::Problem;

pub const TWINJUDGE: &str = env!("CARGO_BIN_EXE_twinjudge");

/// Programs take turns until both of these are reached.
const FEWEST_ROUNDS: usize = 5;
const SHORTEST_RACE: Duration = Duration::from_secs(2);

pub struct Bench {
    directory: tempfile::TempDir,
}

impl Bench {
    /// Builds the baselines.
    pub fn new() -> Self {
        let bench = Self { directory: tempfile::tempdir().unwrap() };
        for problem in each_problem!(P => P::NAME) {
            let source = Path::new(env!("CARGO_MANIFEST_DIR"))
                .join(format!("benches/baselines/{problem}.c"));
            let built = Command::new("gcc")
                .arg("-O2")
                .arg(source)
                .arg("-o")
                .arg(bench.path(problem))
                .status();
            assert!(built.expect("gcc is installed").success());
        }
        bench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    /// Checks that the outputs match, and returns the baseline's time and ours.
    pub fn race(&self, problem: &str, input: &[u8]) -> (Duration, Duration) {
        fs::write(self.path("input"), input).unwrap();
        let mut commands = [Command::new(self.path(problem)), solve(&[problem])];
        let outputs =
            commands.each_mut().map(|command| command.stdin(self.input()).output().unwrap());
        assert!(outputs[0] == outputs[1], "the outputs for {problem} differ");
        self.medians(commands).into()
    }

    /// Our time alone.
    pub fn time(&self, problem: &str, input: &[u8]) -> Duration {
        self.time_each([solve(&[problem])], input)[0]
    }

    /// The time of each command, as they take turns on one input.
    pub fn time_each<const N: usize>(&self, commands: [Command; N], input: &[u8]) -> [Duration; N] {
        fs::write(self.path("input"), input).unwrap();
        self.medians(commands)
    }

    /// Our peak resident size, with `piece` piped in until it makes `bytes`. Only Linux tells.
    pub fn peak_kibibytes(&self, arguments: &[&str], piece: &[u8], bytes: usize) -> Option<f64> {
        let mut child =
            solve(arguments).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        (0..bytes.div_ceil(piece.len()))
            .for_each(|_| child.stdin.as_ref().unwrap().write_all(piece).unwrap());
        let status = fs::read_to_string(format!("/proc/{}/status", child.id()));
        assert!(child.wait().unwrap().success());
        status.ok()?.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()
    }

    fn medians<const N: usize>(&self, mut commands: [Command; N]) -> [Duration; N] {
        let (mut times, start) = ([const { Vec::new() }; N], Instant::now());
        while times[0].len() < FEWEST_ROUNDS || start.elapsed() < SHORTEST_RACE {
            for (command, times) in commands.iter_mut().zip(&mut times) {
                command.stdin(self.input()).stdout(Stdio::null());
                let start = Instant::now();
                assert!(command.status().unwrap().success());
                times.push(start.elapsed());
            }
        }
        times.map(median)
    }

    fn input(&self) -> File {
        File::open(self.path("input")).unwrap()
    }
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn solve(arguments: &[&str]) -> Command {
    let mut command = Command::new(TWINJUDGE);
    command.arg("solve").args(arguments);
    command
}
