//! How limits and servers differ between language runtimes.

use std::path::Path;

use rustix::process::{Resource, getrlimit};

use crate::program::cancellation::CancellationToken;
use crate::program::error::Error;
use crate::program::exec::{
    CommandSpec, Executor, ForkServer, InProcessServer, Limit, ProcessOptions, Run, StdoutKind,
};
use crate::program::executable::Executable;

/// What a managed runtime needs in addition to its heap. Judges limit only the heap.
const RUNTIME_OVERHEAD_BYTES: u64 = 256 << 20;

/// The stack that Node.js needs for native frames, in addition to that of JavaScript.
const NODE_NATIVE_STACK_BYTES: u64 = 8 << 20;
const NODE_DEFAULT_STACK_BYTES: u64 =
    if cfg!(target_arch = "aarch64") { 864 << 10 } else { 984 << 10 };
const JVM_DEFAULT_STACK_BYTES: u64 = 64 << 20;

/// The range of `-Xss` that the JVM accepts on every platform.
const JVM_STACK_RANGE: (u64, u64) = (512 << 10, 1 << 30);

/// No output limit is larger.
const MAX_FILE_BYTES: u64 = 4 << 30;

const LOCALE: &str = if cfg!(target_vendor = "apple") { "en_US.UTF-8" } else { "C.UTF-8" };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Native,
    Go,
    Python,
    Jvm,
    Node,
}

/// A program's runtime, with the settings that apply to all of its runs.
#[derive(Clone, Copy)]
pub struct Runtime {
    kind: Kind,
    memory_limit: u64,
    pub stack_limit: Option<u64>,
    pub has_assertions: bool,
}

impl Runtime {
    pub fn new(executable: &Executable, memory_limit: u64) -> Self {
        let kind = match executable.get_built_extension() {
            Some("go") => Kind::Go,
            Some("py") => Kind::Python,
            Some("java" | "kt") => Kind::Jvm,
            Some("cjs" | "mjs") => Kind::Node,
            _ => Kind::Native,
        };
        Self { kind, memory_limit, stack_limit: None, has_assertions: false }
    }

    fn has_managed_heap(self) -> bool {
        matches!(self.kind, Kind::Jvm | Kind::Node)
    }

    /// The stack size in effect, or `None` if the runtime grows its stacks by itself.
    pub fn get_stack_limit(self) -> Option<u64> {
        let hard_limit = getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX);
        Some(match (self.kind, self.stack_limit) {
            (Kind::Go, _) => return None,
            (Kind::Jvm, None) => JVM_DEFAULT_STACK_BYTES,
            (Kind::Jvm, Some(bytes)) => bytes.clamp(JVM_STACK_RANGE.0, JVM_STACK_RANGE.1),
            (Kind::Node, None) => NODE_DEFAULT_STACK_BYTES,
            (Kind::Node, Some(bytes)) => {
                bytes.min(hard_limit.saturating_sub(NODE_NATIVE_STACK_BYTES))
            }
            (Kind::Native | Kind::Python, _) => {
                self.get_process_options().stack_bytes.min(hard_limit)
            }
        })
    }

    pub fn get_process_options(self) -> ProcessOptions {
        let default = ProcessOptions::default();
        let stack_bytes = match (self.kind, self.stack_limit) {
            (Kind::Native | Kind::Python, Some(bytes)) => bytes,
            (Kind::Node, Some(bytes)) => bytes.saturating_add(NODE_NATIVE_STACK_BYTES),
            _ => default.stack_bytes,
        };
        ProcessOptions { stack_bytes, file_size_bytes: Some(MAX_FILE_BYTES), ..default }
    }

    /// The limit on the resident size of the process tree.
    pub fn get_resident_limit(self) -> u64 {
        let overhead = if self.has_managed_heap() { RUNTIME_OVERHEAD_BYTES } else { 0 };
        self.memory_limit.saturating_add(overhead)
    }

    pub fn get_stdout_kind(self) -> StdoutKind {
        if self.kind == Kind::Node { StdoutKind::File } else { StdoutKind::Pipe }
    }

    /// Adds the limits and the locale to `command`.
    pub fn configure_command(self, command: &CommandSpec) -> CommandSpec {
        let heap_mebibytes = self.memory_limit >> 20;
        let stack_kibibytes = self.get_stack_limit().unwrap_or_default() >> 10;
        let options = match self.kind {
            Kind::Jvm => vec![
                Some(format!("-Xmx{heap_mebibytes}m")),
                Some(format!("-Xss{stack_kibibytes}k")),
                self.has_assertions.then(|| "-ea".into()),
            ],
            Kind::Node => vec![
                Some(format!("--max-old-space-size={heap_mebibytes}")),
                self.stack_limit.map(|_| format!("--stack-size={stack_kibibytes}")),
            ],
            Kind::Native | Kind::Go | Kind::Python => Vec::new(),
        };
        let mut command = command.clone().with_variable("LC_ALL", LOCALE);
        command.words.splice(1..1, options.into_iter().flatten().map(Into::into));
        command.with_variable("LANG", LOCALE).with_variable("LANGUAGE", "en")
    }

    pub fn start_server(
        self,
        command: &CommandSpec,
        argument_count: usize,
        directory: &Path,
        cancellation: CancellationToken,
    ) -> Result<Box<dyn Executor>, Error> {
        let (command, options) = (self.configure_command(command), self.get_process_options());
        Ok(if self.has_managed_heap() {
            Box::new(InProcessServer::start(&command, directory, options, cancellation)?)
        } else {
            Box::new(ForkServer::start(&command, argument_count, directory, options, cancellation)?)
        })
    }

    /// The run count after which the server with the given `index` is replaced.
    pub fn get_server_lifetime(self, index: usize) -> usize {
        match self.kind {
            // Forks share a hash seed. Short lifetimes sample several seeds early, and long ones
            // amortize the start of the interpreter.
            Kind::Python => 8 << index.min(9),
            // This bounds what the runtime retains of past runs.
            Kind::Jvm | Kind::Node => 4096,
            Kind::Native | Kind::Go => usize::MAX,
        }
    }

    /// Reports a full heap as an exceeded memory limit.
    pub fn detect_heap_exhaustion(self, run: &mut Run) {
        if self.has_managed_heap() && !run.status.success() {
            let stderr = String::from_utf8_lossy(&run.stderr);
            let messages = ["java.lang.OutOfMemoryError", "JavaScript heap out of memory"];
            let is_exhausted = messages.iter().any(|message| stderr.contains(message));
            run.exceeded = run.exceeded.or(is_exhausted.then_some(Limit::Memory));
        }
    }
}
