//! A build in progress: its directory, the tools that it runs, and the files that they read.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, mem};

use crate::files;
use crate::program::cancellation::CancellationToken;
use crate::program::error::Error;
use crate::program::exec::{self, CommandSpec, Limit, Limits, Run, TimeLimits};

const BUILD_LIMITS: Limits = Limits {
    time: TimeLimits::uniform(Duration::from_secs(120)),
    memory: 4 << 30,
    output: 64 << 20,
};

pub(super) struct BuildDirectory<'a> {
    pub path: &'a Path,
    /// The files that the build has read. Those in this directory need not be listed.
    pub inputs: BTreeSet<PathBuf>,
    /// Paths at which a new file could shadow one of `inputs`.
    pub search_candidates: BTreeSet<PathBuf>,
    cancellation: CancellationToken<'a>,
}

impl<'a> BuildDirectory<'a> {
    pub fn new(path: &'a Path, cancellation: CancellationToken<'a>) -> Self {
        Self { path, inputs: BTreeSet::new(), search_candidates: BTreeSet::new(), cancellation }
    }

    /// The absolute path of the file `name` in this directory.
    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path.join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        let path = self.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(self.path))
            .and_then(|()| fs::write(&path, contents));
        written.map_err(files::Error::at(self.path)).map_err(Error::Directory)
    }

    /// Runs `tool` in this directory, and returns its stdout followed by its stderr.
    pub fn run(&self, tool: CommandSpec) -> Result<String, Error> {
        self.run_in(Some(self.path), tool)
    }

    /// Runs `tool` in `working_directory`, or in the user's current directory if that is `None`.
    pub fn run_in(
        &self,
        working_directory: Option<&Path>,
        tool: CommandSpec,
    ) -> Result<String, Error> {
        let tool = tool.with_variable("TMPDIR", self.path);
        let is_disk_full = |output: &str| {
            output.contains("No space left on device") || output.contains("Disk quota exceeded")
        };
        match run_tool(tool, working_directory, self.cancellation) {
            Ok(run) => Ok(merge_output(&run)),
            Err(Error::Compile { output, .. }) if is_disk_full(&output) => {
                let cause = io::ErrorKind::StorageFull.into();
                Err(Error::Directory(files::Error::at(self.path)(cause)))
            }
            Err(error) => Err(error),
        }
    }

    /// The prerequisites in the Makefile rule in the file `name`, resolved against `base_directory`.
    pub fn read_prerequisites(
        &self,
        name: &str,
        base_directory: &Path,
    ) -> io::Result<Vec<PathBuf>> {
        let prerequisites = parse_prerequisites(&fs::read(self.join(name))?);
        Ok(prerequisites.iter().map(|path| base_directory.join(path)).collect())
    }
}

/// Runs a build tool. Any unsuccessful exit is an [`Error::Compile`].
pub(super) fn run_tool(
    tool: CommandSpec,
    working_directory: Option<&Path>,
    cancellation: CancellationToken,
) -> Result<Run, Error> {
    // Its messages are parsed, so they must be in English. `LC_ALL=C` would cost the JVM its UTF-8.
    let tool = tool.with_variable("LANGUAGE", "en");
    let run = exec::run(&tool, working_directory, b"", BUILD_LIMITS, cancellation)?;
    let explanation = match run.exceeded {
        None if run.status.success() => return Ok(run),
        None => "",
        Some(Limit::Time) => "The compiler exceeded its time limit.",
        Some(Limit::Memory) => "The compiler exceeded its memory limit.",
        Some(Limit::Output) => "The compiler exceeded its output limit.",
    };
    let output = (merge_output(&run) + explanation).trim_end().into();
    Err(Error::Compile { status: run.status, output })
}

fn merge_output(run: &Run) -> String {
    String::from_utf8_lossy(&[&run.stdout[..], &run.stderr].concat()).into_owned()
}

/// The paths after the colon of the first rule, as in `Main.o: Main.c /my\ files/a.h`.
/// Only an unescaped ASCII space separates them, and they need not be UTF-8.
fn parse_prerequisites(mut rule: &[u8]) -> Vec<PathBuf> {
    let mut words = Vec::new();
    let mut word = Vec::new();
    loop {
        rule = match rule {
            [] | [b'\n', ..] => break,
            [b'\\', byte @ (b' ' | b'\t' | b'#'), rest @ ..] | [b'$', byte @ b'$', rest @ ..] => {
                word.push(*byte);
                rest
            }
            [b' ', rest @ ..] | [b'\\', b'\n', rest @ ..] => {
                words.push(mem::take(&mut word));
                rest
            }
            [byte, rest @ ..] => {
                word.push(*byte);
                rest
            }
        };
    }
    let words = words.into_iter().chain([word]).filter(|word| !word.is_empty());
    let prerequisites = words.skip_while(|word| !word.ends_with(b":")).skip(1);
    prerequisites.map(|word| OsString::from_vec(word).into()).collect()
}

/// Returns the result of the first of `options` that compiles. If none does, the error is the one
/// with the fewest messages, so that an old standard's complaints do not hide a typo in new code.
pub(super) fn compile_with_fallbacks<O, T>(
    options: impl IntoIterator<Item = O>,
    mut compile: impl FnMut(O) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut failures = Vec::new();
    for option in options {
        match compile(option) {
            // A compiler that was killed at a limit would exceed it with other flags too.
            Err(Error::Compile { status, output }) if status.code().is_some() => {
                failures.push((status, output))
            }
            result => return result,
        }
    }
    let closest = failures.into_iter().min_by_key(|(_, output)| output.matches("error").count());
    let (status, output) = closest.expect("`options` is not empty");
    Err(Error::Compile { status, output })
}

#[test]
fn prerequisites_are_split_only_at_unescaped_ascii_spaces() {
    let rule = "my\\ a.o: a\u{3000}b/k.h \\\n c\\ d\\#$$.h\nother: e.h\n";
    assert_eq!(parse_prerequisites(rule.as_bytes()), ["a\u{3000}b/k.h", "c d#$.h"].map(Path::new));
}
