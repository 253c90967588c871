//! Folders of [`Regression`] files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use include_dir::{Dir, include_dir};

use super::regression::{Regression, problem_named_in};
use crate::files;
use crate::problem::Format;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/corpus");

/// Far above the longest case of any problem.
const LARGEST_FILE_MIB: u64 = 16;

/// A file that cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It could not be read or written.
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    /// It is not a valid case.
    #[error("{}:{}: {}", .0.display(), .1.span.start, .1.code)]
    Invalid(PathBuf, Box<ron::error::SpannedError>),
}

impl From<files::Error> for Error {
    fn from(files::Error { path, cause }: files::Error) -> Self {
        Self::Io(path, cause)
    }
}

/// A RON file, of a problem that is not yet known.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Where it came from.
    pub path: PathBuf,
    text: String,
}

impl Entry {
    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = String::from_utf8(files::read_text(path, LARGEST_FILE_MIB)?)
            .map_err(|error| Error::Io(path.into(), io::Error::other(error)))?;
        Ok(Self { path: path.into(), text })
    }

    /// The name of its problem.
    pub fn problem(&self) -> Result<String, Error> {
        problem_named_in(&self.text)
            .map_err(|error| Error::Invalid(self.path.clone(), error.into()))
    }

    /// Its case.
    pub fn parse<P: Format>(&self) -> Result<Regression<P>, Error> {
        Regression::from_ron(&self.text)
            .map_err(|error| Error::Invalid(self.path.clone(), error.into()))
    }
}

/// The corpus that was built into the crate.
pub fn built_in() -> Vec<Entry> {
    let files = BUILT_IN.dirs().flat_map(Dir::files).filter(|file| is_ron(file.path()));
    let entry = |file: &include_dir::File| Entry {
        path: Path::new("corpus").join(file.path()),
        text: String::from_utf8_lossy(file.contents()).into(),
    };
    files.map(entry).collect()
}

/// The built-in cases of one problem.
pub fn built_in_for<P: Format>() -> Vec<Regression<P>> {
    let folder = Path::new("corpus").join(P::NAME);
    let entries = built_in().into_iter().filter(|entry| entry.path.starts_with(&folder));
    entries.map(|entry| entry.parse().expect("the tests replay the whole corpus")).collect()
}

/// The file at `path`, or every `.ron` file below it, in order of name.
pub fn read(path: &Path) -> Result<Vec<Entry>, Error> {
    if !path.is_dir() {
        return Ok(vec![Entry::read(path)?]);
    }
    let list =
        || fs::read_dir(path)?.map(|child| Ok(child?.path())).collect::<io::Result<Vec<_>>>();
    let mut children = list().map_err(|error| Error::Io(path.into(), error))?;
    children.retain(|child| is_ron(child) || (child.is_dir() && !child.is_symlink()));
    children.sort();
    Ok(children.iter().map(|child| read(child)).collect::<Result<Vec<_>, _>>()?.concat())
}

/// Saves a case as `<name>.ron` in `folder`, and returns the path. It never overwrites: if the name
/// is taken by another case, a number is added.
pub fn save<P: Format>(
    folder: &Path,
    name: &str,
    regression: &Regression<P>,
) -> Result<PathBuf, Error> {
    save_files(folder, name, &[("ron", regression.to_ron().as_bytes())])
}

/// Saves files that differ only in extension, as [`save`] does, and returns the path of the first.
pub fn save_files(folder: &Path, name: &str, files: &[(&str, &[u8])]) -> Result<PathBuf, Error> {
    Ok(files::save(folder, name, files)?)
}

fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "ron")
}
