//! Runs a process within limits, in bounded memory whatever the process does.
//!
//! An [`Executor`] starts each run, and a `Supervisor` enforces its [`Limits`].

mod batch;
mod capture;
mod command;
mod executor;
mod fork_server;
mod in_process_server;
mod interaction;
mod monitor;
mod poll;
mod procfs;
mod reaper;
mod run;
mod server_process;
mod spawn;
mod supervisor;
mod sys;
mod temporary_directory;

pub(super) use batch::{run, run_batch};
pub(super) use capture::StdoutKind;
pub(super) use command::{CommandSpec, is_runnable};
pub(super) use executor::Executor;
pub(super) use fork_server::{FORK_EACH_RUN_VARIABLE, ForkServer};
pub(super) use in_process_server::InProcessServer;
pub(super) use interaction::supervise_interaction;
pub use interaction::{Interaction, Side, Transcript};
pub use reaper::{adopt_orphans, spawn_detached};
pub(super) use run::Limits;
pub use run::{Limit, Run, TimeLimits};
pub(super) use spawn::{ProcessOptions, SpawnExecutor};
pub(super) use supervisor::Invocation;
pub use temporary_directory::{TemporaryDirectory, create_temporary_directory};
