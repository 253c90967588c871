//! Runs one program repeatedly, on any number of threads.

mod request;
mod runtime;
mod slot;
mod working_directory;

use std::env;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::cancellation::CancellationToken;
use super::error::Error;
use super::exec::{self, FORK_EACH_RUN_VARIABLE, Interaction, Run, SpawnExecutor};
use super::executable::Executable;
use crate::sync::lock;
pub use request::{ExecutionMode, Request};
use runtime::Runtime;
use slot::WorkerSlot;
use working_directory::WorkingDirectory;

pub struct Runner {
    pub executable: Arc<Executable>,
    runtime: Runtime,
    is_server_disabled: AtomicBool,
    /// Whether a run has done something that a child of the fork server cannot undo.
    needs_fork: AtomicBool,
    server_failure: OnceLock<String>,
    started_server_count: AtomicUsize,
    idle_slots: Mutex<Vec<WorkerSlot>>,
}

impl Runner {
    pub fn new(executable: Arc<Executable>, memory_limit: u64) -> Self {
        Self {
            runtime: Runtime::new(&executable, memory_limit),
            executable,
            is_server_disabled: false.into(),
            needs_fork: false.into(),
            server_failure: OnceLock::new(),
            started_server_count: 0.into(),
            idle_slots: Mutex::default(),
        }
    }

    /// Sets the stack size. `None` is the judges' default: 256 MiB for native code, 64 MiB on the
    /// JVM, and Node's own default.
    pub fn with_stack_limit(mut self, bytes: Option<u64>) -> Self {
        self.runtime.stack_limit = bytes;
        lock(&self.idle_slots).clear();
        self
    }

    /// Enables `assert` on the JVM, which jury programs rely on and judges disable for solutions.
    pub fn with_assertions(mut self) -> Self {
        self.runtime.has_assertions = true;
        lock(&self.idle_slots).clear();
        self
    }

    /// The stack size in effect, in bytes. `None` for Go, which grows its stacks by itself.
    pub fn get_stack_limit(&self) -> Option<u64> {
        self.runtime.get_stack_limit()
    }

    /// Whether a run in `mode` would use a server.
    pub fn uses_server(&self, mode: ExecutionMode) -> bool {
        mode != ExecutionMode::Spawn
            && self.executable.server.is_some()
            && !self.is_server_disabled.load(Ordering::Relaxed)
    }

    /// Makes every later run spawn a process.
    pub fn disable_server(&self) {
        self.is_server_disabled.store(true, Ordering::Relaxed);
    }

    /// Why the runner disabled its server by itself, if it did.
    pub fn get_server_failure(&self) -> Option<&str> {
        self.server_failure.get().map(String::as_str)
    }

    /// The process that would execute the next served run.
    #[cfg(test)]
    pub fn get_idle_server_pid(&self) -> rustix::process::Pid {
        lock(&self.idle_slots).last().and_then(|slot| slot.server.as_ref()).unwrap().get_pid()
    }

    pub fn run(&self, request: Request, cancellation: CancellationToken) -> Result<Run, Error> {
        let mut slot = self.acquire_slot(request, cancellation)?;
        let invocation = slot.create_invocation(request, self.runtime.get_resident_limit());
        let stdout_kind = self.runtime.get_stdout_kind();
        let result = exec::run_batch(invocation, request.input, stdout_kind, cancellation);
        if self.handle_server_failure(&slot) {
            return self.run(request, cancellation);
        }
        let result = result.map_err(|error| slot.spawner.classify_error(error));
        let result = result.and_then(|run| self.complete_run(&slot, request, run));
        self.release_slot(slot);
        result
    }

    /// Returns a slot with the files of `request`, and with a server if the run is to use one.
    fn acquire_slot(
        &self,
        request: Request,
        cancellation: CancellationToken,
    ) -> Result<WorkerSlot, Error> {
        let needs_directory = !self.executable.shares_working_directory()
            || request.list_file_names().next().is_some();
        let idle_slot = lock(&self.idle_slots).pop();
        let idle_slot = idle_slot.filter(|slot| slot.directory.is_some() == needs_directory);
        let mut slot = idle_slot.map_or_else(|| self.create_slot(needs_directory), Ok)?;
        let Some(directory) = &mut slot.directory else { return Ok(slot) };

        slot.uses_server = false;
        if let Some(command) = &self.executable.server
            && self.uses_server(request.mode)
        {
            let argument_count = request.arguments.len();
            slot.server
                .take_if(|it| slot.remaining_server_runs == 0 || !it.is_reusable(argument_count));
            if slot.server.is_none() {
                let index = self.started_server_count.fetch_add(1, Ordering::Relaxed);
                slot.remaining_server_runs = self.runtime.get_server_lifetime(index);
                let path = directory.get_path();
                let mut command = command.clone();
                if self.needs_fork.load(Ordering::Relaxed) {
                    command = command.with_variable(FORK_EACH_RUN_VARIABLE, "1");
                }
                match self.runtime.start_server(&command, argument_count, path, cancellation) {
                    Err(Error::Io(error)) => self.record_server_failure(&error.to_string()),
                    server => slot.server = Some(server?),
                }
            }
            slot.remaining_server_runs -= 1;
            slot.uses_server = slot.server.is_some();
        }
        directory.prepare_files(request)?;
        slot.output_path = request.output_file.map(|name| directory.get_path().join(name));
        Ok(slot)
    }

    /// A command that needs a private directory gets a mirror of the current one, so that its
    /// relative paths still resolve.
    fn create_slot(&self, needs_directory: bool) -> Result<WorkerSlot, Error> {
        let mut command = self.runtime.configure_command(&self.executable.launch);
        let is_mirrored = needs_directory && self.executable.shares_working_directory();
        let mirrored = is_mirrored.then(env::current_dir).transpose()?;
        if let Some(current) = &mirrored {
            let is_outside = |path: &Path| path.starts_with("..") && path.exists();
            for word in command.words.iter_mut().filter(|word| is_outside(word.as_ref())) {
                *word = current.join(&word).into();
            }
        }
        let directory = needs_directory.then(|| WorkingDirectory::create(mirrored.as_deref()));
        let directory = directory.transpose()?;
        let path = directory.as_ref().map(WorkingDirectory::get_path);
        let spawner = SpawnExecutor::new(&command, path, self.runtime.get_process_options())?;
        Ok(WorkerSlot::new(spawner, directory))
    }

    /// If the server in `slot` could not execute its run, selects a slower way for later runs and
    /// returns true.
    fn handle_server_failure(&self, slot: &WorkerSlot) -> bool {
        let Some(server) = &slot.server else { return false };
        self.needs_fork.fetch_or(server.needs_fork(), Ordering::Relaxed);
        let failure = server.get_failure().inspect(|reason| self.record_server_failure(reason));
        failure.is_some() || server.needs_fork()
    }

    fn record_server_failure(&self, reason: &str) {
        self.server_failure.get_or_init(|| reason.into());
        self.disable_server();
    }

    fn complete_run(
        &self,
        slot: &WorkerSlot,
        request: Request,
        mut run: Run,
    ) -> Result<Run, Error> {
        self.runtime.detect_heap_exhaustion(&mut run);
        if let Some(directory) = &slot.directory {
            directory.collect_files(request, &mut run)?;
        }
        Ok(run)
    }

    /// Keeps `slot` for another run, unless its directory cannot be cleared.
    fn release_slot(&self, mut slot: WorkerSlot) {
        slot.server.take_if(|_| !self.uses_server(ExecutionMode::Server));
        if slot.directory.as_ref().is_none_or(|directory| directory.clear().is_ok()) {
            lock(&self.idle_slots).push(slot);
        }
    }
}

/// Runs `solution` against `interactor`, each one's stdout being the other's stdin. A run's `stdout`
/// is empty unless its request has an `output_file`. Recording the transcript relays every message
/// through this process, which is slower.
pub fn run_interactive(
    solution: (&Runner, Request),
    interactor: (&Runner, Request),
    record_transcript: bool,
    cancellation: CancellationToken,
) -> Result<Interaction, Error> {
    let mut solution_slot = solution.0.acquire_slot(solution.1, cancellation)?;
    let mut interactor_slot = interactor.0.acquire_slot(interactor.1, cancellation)?;
    let invocations = [
        solution_slot.create_invocation(solution.1, solution.0.runtime.get_resident_limit()),
        interactor_slot.create_invocation(interactor.1, interactor.0.runtime.get_resident_limit()),
    ];
    let result = exec::supervise_interaction(invocations, record_transcript, cancellation);
    if solution.0.handle_server_failure(&solution_slot)
        | interactor.0.handle_server_failure(&interactor_slot)
    {
        return run_interactive(solution, interactor, record_transcript, cancellation);
    }
    let result = result
        .map_err(|error| solution_slot.spawner.classify_error(error))
        .map_err(|error| interactor_slot.spawner.classify_error(error))
        .and_then(|it| {
            Ok(Interaction {
                solution: solution.0.complete_run(&solution_slot, solution.1, it.solution)?,
                interactor: interactor.0.complete_run(
                    &interactor_slot,
                    interactor.1,
                    it.interactor,
                )?,
                ..it
            })
        });
    solution.0.release_slot(solution_slot);
    interactor.0.release_slot(interactor_slot);
    result
}
