//! Precompiles C++ headers while the user reads a report, so that their next run is quick.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::Result;
use clap::ValueEnum;
use twinjudge::stress::{JudgeProfile, Solution, spawn_detached};

use crate::cli::Status;

#[derive(clap::Args)]
pub struct PrepareHeaders {
    #[arg(value_enum)]
    pub judge: JudgeProfile,
    pub files: Vec<PathBuf>,
}

impl PrepareHeaders {
    /// Does nothing unless stderr is a terminal: a script expects no process to be left running.
    pub fn start_in_background(self) {
        let (Ok(twinjudge), Some(judge)) = (env::current_exe(), self.judge.to_possible_value())
        else {
            return;
        };
        if io::stderr().is_terminal() && !self.files.is_empty() {
            let mut command = Command::new(twinjudge);
            command.args(["prepare-headers", "--", judge.get_name()]).args(self.files);
            // A failure only makes the next build slower.
            let _ = spawn_detached(
                command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()),
            );
        }
    }

    pub fn run(self) -> Result<Status> {
        self.files.iter().try_for_each(|file| Solution::prepare_headers(file, self.judge))?;
        Ok(Status::Success)
    }
}
