//! The resources of one run at a time, which are reused by later runs.

use std::path::PathBuf;

use super::request::Request;
use super::working_directory::WorkingDirectory;
use crate::program::exec::{Executor, Invocation, Limits, SpawnExecutor};

pub struct WorkerSlot {
    pub spawner: SpawnExecutor,
    pub server: Option<Box<dyn Executor>>,
    /// The run count after which `server` is replaced.
    pub remaining_server_runs: usize,
    /// Whether the current run uses `server`.
    pub uses_server: bool,
    /// The path of the current run's output file.
    pub output_path: Option<PathBuf>,
    /// `None` for a command that runs in the current directory.
    pub directory: Option<WorkingDirectory>,
}

impl WorkerSlot {
    pub fn new(spawner: SpawnExecutor, directory: Option<WorkingDirectory>) -> Self {
        let (server, output_path) = (None, None);
        Self {
            spawner,
            server,
            remaining_server_runs: 0,
            uses_server: false,
            output_path,
            directory,
        }
    }

    pub fn create_invocation<'a>(
        &'a mut self,
        request: Request<'a>,
        memory: u64,
    ) -> Invocation<'a> {
        Invocation {
            executor: match &mut self.server {
                Some(server) if self.uses_server => server.as_mut(),
                _ => &mut self.spawner,
            },
            arguments: request.arguments,
            limits: Limits { time: request.time, memory, output: request.output_limit },
            output_file: self.output_path.as_deref(),
        }
    }
}
