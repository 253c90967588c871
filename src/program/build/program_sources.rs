//! Resolves a path to the source files of one program.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::context::BuildContext;
use crate::files;
use crate::program::error::Error;
use crate::program::language::{JAVASCRIPT, Language, PYTHON, RUST, extensions};
use crate::program::local_modules::find_local_modules;
use crate::program::source::Source;

pub(super) struct ProgramSources {
    pub language: &'static Language,
    /// The file with the entry point.
    pub main: Source,
    /// The other files to compile with it.
    pub companions: Vec<Source>,
}

impl ProgramSources {
    /// Returns `None` if `path` is neither a directory nor a file in a known language.
    pub fn read(context: &BuildContext, path: &Path) -> Result<Option<Self>, Error> {
        let mut program = if path.is_dir() {
            Self::read_directory(context, path)?
        } else if let Some(language) = Language::from_path(path) {
            Self { language, main: context.read_source(path)?, companions: Vec::new() }
        } else {
            return Ok(None);
        };
        if program.language == RUST {
            program.companions = read_sources(context, &find_local_modules(RUST, &program.main))?;
        }
        Ok(Some(program))
    }

    fn read_directory(context: &BuildContext, directory: &Path) -> Result<Self, Error> {
        let create_error = |cause| Error::Source(files::Error::at(directory)(cause));
        let reject = |message: String| Err(create_error(io::Error::other(message)));
        let paths = list_source_paths(directory).map_err(create_error)?;
        let Some(language) = paths.first().and_then(|path| Language::from_path(path)) else {
            return reject(format!("the directory has no file that ends in {}", extensions()));
        };
        if paths.iter().any(|path| Language::from_path(path) != Some(language)) {
            let names = join_file_names(&paths);
            return reject(format!("the directory mixes languages ({names}); name one file"));
        }
        let mut sources = read_sources(context, &paths)?;
        match find_entry_points(language, &sources)[..] {
            [index] => Ok(Self { language, main: sources.remove(index), companions: sources }),
            _ => reject(format!(
                "cannot tell which of {} is the program's entry point; name one file",
                join_file_names(&paths)
            )),
        }
    }
}

/// The files directly in `directory` that are in a known language and not hidden, sorted.
fn list_source_paths(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_source = |path: &PathBuf| path.is_file() && Language::from_path(path).is_some();
        paths.extend(Some(entry.path()).filter(|path| !is_hidden && is_source(path)));
    }
    paths.sort();
    Ok(paths)
}

fn read_sources(context: &BuildContext, paths: &[PathBuf]) -> Result<Vec<Source>, Error> {
    paths.iter().map(|path| context.read_source(path)).collect()
}

/// The indices of the `sources` that could be the entry point.
fn find_entry_points(language: &Language, sources: &[Source]) -> Vec<usize> {
    let select = |predicate: &dyn Fn(&Source) -> bool| -> Vec<usize> {
        (0..sources.len()).filter(|&index| predicate(&sources[index])).collect()
    };
    if sources.len() == 1 {
        return vec![0];
    }
    if ![PYTHON, JAVASCRIPT].contains(&language) {
        return select(&|source| source.text().lines().any(declares_main));
    }
    let named_main = select(&|source| {
        source.path.file_stem().is_some_and(|stem| stem == "main" || stem == "__main__")
    });
    if !named_main.is_empty() {
        return named_main;
    }
    let imported: Vec<_> =
        sources.iter().flat_map(|source| find_local_modules(language, source)).collect();
    select(&|source| !imported.contains(&source.path))
}

fn declares_main(line: &str) -> bool {
    let code = line.split("//").next().unwrap_or(line);
    code.match_indices("main").any(|(index, name)| {
        let is_whole_word = index == 0 || code[..index].ends_with(char::is_whitespace);
        is_whole_word && code[index + name.len()..].trim_start().starts_with('(')
    })
}

fn join_file_names(paths: &[PathBuf]) -> String {
    let names = paths.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy()));
    names.collect::<Vec<_>>().join(", ")
}
