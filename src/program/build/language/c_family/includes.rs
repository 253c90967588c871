//! Works out which headers a compilation read, and which new files would change that.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::compiler::Compiler;
use super::headers::LINKED_DIRECTORY;
use crate::program::build::directory::BuildDirectory;
use crate::program::error::Error;
use crate::program::exec::CommandSpec;

const DEPENDENCY_FILE: &str = "twinjudge-inputs";
const SEARCH_LIST_END: &str = "End of search list.\n";
const INCLUDE_VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

pub struct CompilerOutput {
    /// The compiler's messages.
    pub log: String,
    /// The headers that are not the system's or the compiler's.
    pub user_headers: Vec<PathBuf>,
}

/// Runs the compilation `command`, and records its dependencies in `directory`. It runs in the
/// user's current directory, as the paths in their flags and variables are relative to that.
pub fn run_and_track(
    compiler: &Compiler,
    directory: &mut BuildDirectory,
    command: CommandSpec,
) -> Result<CompilerOutput, Error> {
    let command = command.with(["-Wp,-v", "-MD", "-MF"]).with([directory.join(DEPENDENCY_FILE)]);
    let output = directory.run_in(None, command).map_err(|error| match error {
        Error::Compile { status, output } => {
            Error::Compile { status, output: split_output(&output).1.into() }
        }
        error => error,
    })?;
    let (search_list, log) = split_output(&output);
    let current_directory = env::current_dir()?;
    let mut search_path = SearchPath::parse(search_list, compiler, &current_directory);
    search_path.system.retain(|path| !path.starts_with(directory.path));

    let mut headers = directory.read_prerequisites(DEPENDENCY_FILE, &current_directory)?;
    for header in &mut headers {
        if header.starts_with(directory.join(LINKED_DIRECTORY)) {
            *header = header.canonicalize()?;
        }
    }
    headers.retain(|header| !header.starts_with(directory.path));
    let is_user_header = |header: &&PathBuf| {
        search_path
            .is_user_header(header)
            .unwrap_or_else(|| compiler.text.contains(&*header.to_string_lossy()))
    };
    let user_headers: Vec<_> = headers.iter().filter(is_user_header).cloned().collect();

    let mut names = search_path.list_relative_names(&headers);
    names.extend(list_included_names(&compiler.text).map(PathBuf::from));
    for header in &user_headers {
        let bytes = fs::read(header)?;
        names.extend(list_included_names(&String::from_utf8_lossy(&bytes)).map(PathBuf::from));
        // A quoted include is looked up beside the file that contains it first.
        search_path.user.insert(header.with_file_name(""));
    }
    directory.search_candidates.extend(search_path.list_candidates(&names));
    directory.inputs.extend(headers);
    Ok(CompilerOutput { log: log.into(), user_headers })
}

/// Splits a compiler's output into what `-Wp,-v` printed, and the rest.
fn split_output(output: &str) -> (&str, &str) {
    output.split_once(SEARCH_LIST_END).unwrap_or(("", output))
}

/// The names in the `#include` and `__has_include` directives of `text`.
pub fn list_included_names(text: &str) -> impl Iterator<Item = &str> {
    let directives = text.lines().filter(|line| line.trim_start().starts_with('#'));
    let operands = directives.flat_map(|line| line.split("include").skip(1));
    operands.filter_map(|operand| operand.split(['"', '<', '>']).nth(1))
}

/// The directories that a compilation searched, including those that do not exist.
#[derive(Default)]
struct SearchPath {
    user: BTreeSet<PathBuf>,
    system: BTreeSet<PathBuf>,
}

impl SearchPath {
    fn parse(search_list: &str, compiler: &Compiler, current_directory: &Path) -> Self {
        let variables = INCLUDE_VARIABLES.into_iter().filter_map(env::var_os);
        let flags = compiler.user_flags.iter().map(|flag| flag.to_string_lossy());
        let user_paths: Vec<PathBuf> = variables
            .flat_map(|value| Vec::from_iter(env::split_paths(&value)))
            .chain(flags.filter_map(|flag| Some(flag[flag.find('/')?..].into())))
            .collect();
        let mut search_path = Self::default();
        search_path.user.extend(compiler.quote_directory.clone());
        for line in search_list.lines() {
            let missing = line
                .strip_prefix("ignoring nonexistent directory \"")
                .and_then(|it| it.strip_suffix('"'));
            let Some(path) = line.strip_prefix(' ').or(missing).map(Path::new) else { continue };
            if path.is_relative() || user_paths.iter().any(|user_path| user_path == path) {
                search_path.user.insert(current_directory.join(path));
            } else if !search_path.user.contains(path) {
                // GCC reports a system header by its canonical path, if that is shorter.
                search_path.system.extend(path.canonicalize().into_iter().chain([path.into()]));
            }
        }
        search_path
    }

    /// Whether the innermost directory that contains `header` is the user's. `None` if none does.
    fn is_user_header(&self, header: &Path) -> Option<bool> {
        let is_searched = |path: &&Path| self.system.contains(*path) || self.user.contains(*path);
        header.ancestors().find(is_searched).map(|path| !self.system.contains(path))
    }

    /// Every name by which one of `headers` could have been included.
    fn list_relative_names(&self, headers: &[PathBuf]) -> BTreeSet<PathBuf> {
        let directories = self.user.iter().chain(&self.system);
        let names = directories
            .flat_map(|directory| headers.iter().flat_map(move |it| it.strip_prefix(directory)));
        names.map(Into::into).collect()
    }

    /// Paths whose stamps change if a header with one of `names` appears in any of the directories.
    /// System directories rarely change, so their own stamps stand in for those of their files.
    fn list_candidates(&self, names: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
        let parents: BTreeSet<_> =
            names.iter().filter_map(|name| name.parent()).filter(|it| it.is_relative()).collect();
        let files =
            self.user.iter().flat_map(|directory| names.iter().map(|name| directory.join(name)));
        let directories =
            self.system.iter().flat_map(|directory| parents.iter().map(|it| directory.join(it)));
        files.chain(directories).collect()
    }
}
