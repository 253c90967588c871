//! Our own object files, which are linked into native programs.

use std::fs;
use std::path::{Path, PathBuf};

use crate::program::build::cache::CacheEntry;
use crate::program::build::context::BuildContext;
use crate::program::build::directory::BuildDirectory;
use crate::program::error::Error;
use crate::program::exec::CommandSpec;

/// A source file, and the compiler's name for its language.
#[derive(Hash)]
pub struct RuntimeSource {
    language: &'static str,
    text: &'static str,
}

const FORK_SERVER: RuntimeSource = RuntimeSource {
    language: "c",
    text: concat!(include_str!("snapshot.c"), include_str!("server.c")),
};
pub const COVERAGE: RuntimeSource =
    RuntimeSource { language: "c", text: include_str!("../../coverage/runtime.c") };
pub const ALLOCATION_OPERATORS: RuntimeSource =
    RuntimeSource { language: "c++", text: include_str!("c_family/allocation_operators.cpp") };

/// Part of the cache key of every program that links one of these.
pub const ALL_SOURCES: [RuntimeSource; 3] = [FORK_SERVER, COVERAGE, ALLOCATION_OPERATORS];

/// A build has this file if its program contains the fork server.
const FORK_SERVER_MARKER: &str = "twinjudge-fork-server";

/// A build has this file, with the reason, if the fork server could not be linked.
const FORK_SERVER_ERROR: &str = "twinjudge-fork-server-error";

pub struct RuntimeObject(CacheEntry);

impl RuntimeObject {
    pub fn build(
        context: &BuildContext,
        compiler: &CommandSpec,
        source: &RuntimeSource,
    ) -> Result<Self, Error> {
        let key = (compiler, BuildContext::identify_tool(compiler)?, source);
        let entry = context.find_or_build(key, |directory| {
            directory.write("runtime", source.text)?;
            let command =
                compiler.clone().with(["-O2", "-w", "-fPIE", "-c", "-x", source.language]);
            let paths = [directory.join("runtime"), "-o".into(), directory.join("runtime.o")];
            directory.run_in(None, command.with(paths)).map(drop)
        })?;
        Ok(Self(entry))
    }

    pub fn get_path(&self) -> PathBuf {
        self.0.path().join("runtime.o")
    }
}

/// Calls `link` with the fork server's object file, which `compiler` builds. If either step fails,
/// it calls `link` with `None`. [`find_fork_server`] returns the outcome.
pub fn link_with_fork_server(
    context: &BuildContext,
    directory: &BuildDirectory,
    compiler: &CommandSpec,
    link: impl Fn(Option<PathBuf>) -> Result<(), Error>,
) -> Result<(), Error> {
    if !cfg!(target_os = "linux") {
        return link(None);
    }
    let reason = match RuntimeObject::build(context, compiler, &FORK_SERVER) {
        Ok(server) => match link(Some(server.get_path())) {
            Ok(()) => return directory.write(FORK_SERVER_MARKER, ""),
            Err(Error::Compile { output, .. }) if output.contains("runtime.o") => output,
            Err(error) => return Err(error),
        },
        Err(Error::Compile { output, .. }) => output,
        Err(Error::Spawn(name, error)) => format!("{name}: {error}"),
        Err(error) => return Err(error),
    };
    link(None)?;
    let mut lines = reason.lines();
    let summary = lines.clone().find(|line| line.contains("error")).or(lines.next());
    directory.write(FORK_SERVER_ERROR, summary.unwrap_or_default())
}

/// Whether the program in `directory` contains the fork server. A failure to link it adds a note.
pub fn find_fork_server(directory: &Path, notes: &mut Vec<String>) -> bool {
    if let Ok(reason) = fs::read_to_string(directory.join(FORK_SERVER_ERROR)) {
        notes.push(format!("It starts more slowly, as the fork server did not build ({reason})."));
    }
    directory.join(FORK_SERVER_MARKER).exists()
}
