//! Reading with a limit, and writing that never overwrites.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::TempPath;

/// The largest input or output of a test that is read.
pub const LARGEST_TEST_MIB: u64 = 256;

/// A file or directory that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Error {
    /// Which one.
    pub path: PathBuf,
    /// What the system said.
    pub cause: io::Error,
}

impl Error {
    /// For `map_err`: puts this path on an error.
    pub fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self { path: path.into(), cause }
    }
}

/// All that `reader` gives, unless that is more than so many MiB.
pub fn read_at_most(reader: impl Read, mebibytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let limit = mebibytes << 20;
    if reader.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        let message = format!("the limit is {mebibytes} MiB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// A text file of at most so many MiB, without its byte order mark, and in UTF-8 if it was in UTF-16.
pub fn read_text(path: &Path, mebibytes: u64) -> Result<Vec<u8>, Error> {
    File::open(path).and_then(|file| read_text_from(file, mebibytes)).map_err(Error::at(path))
}

/// [`read_text`] for a file that an editor saved: CR becomes LF if that is the file's only kind of line end.
pub fn read_edited_text(path: &Path, mebibytes: u64) -> Result<Vec<u8>, Error> {
    let mut text = read_text(path, mebibytes)?;
    if !text.contains(&b'\n') {
        text.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    Ok(text)
}

/// [`read_text`], from anything that can be read.
pub fn read_text_from(reader: impl Read + Send, mebibytes: u64) -> io::Result<Vec<u8>> {
    read_at_most(decoded(reader), mebibytes)
}

/// The same text without its byte order mark, and in UTF-8 if it was in UTF-16.
pub(crate) fn decoded<R: Read + Send>(input: R) -> impl Read + Send {
    // Given only a few bytes of room, the decoder can lose the end of its text.
    BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(input))
}

/// Saves files that differ only in extension, and returns the path of the first.
///
/// It never overwrites, even while another process saves under the same name: if that is taken by
/// other contents, a number is added. After an error, such as a full disk, none of them is left.
pub fn save(directory: &Path, name: &str, files: &[(&str, &[u8])]) -> Result<PathBuf, Error> {
    fs::create_dir_all(directory).map_err(Error::at(directory))?;
    let mut stem = name.to_owned();
    for number in 2.. {
        let path = |extension| directory.join(format!("{stem}.{extension}"));
        let files: Vec<_> =
            files.iter().map(|&(extension, contents)| (path(extension), contents)).collect();
        if save_unless_taken(directory, &files)? {
            break;
        }
        stem = format!("{name}-{number}");
    }
    Ok(directory.join(format!("{stem}.{}", files[0].0)))
}

/// Returns whether every path now holds its contents.
fn save_unless_taken(directory: &Path, files: &[(PathBuf, &[u8])]) -> Result<bool, Error> {
    let (present, missing): (Vec<_>, Vec<_>) =
        files.iter().partition(|(path, _)| path.symlink_metadata().is_ok());
    if !present.iter().all(|(path, contents)| holds(path, contents)) {
        return Ok(false);
    }
    // Every file is written out before any gets its name.
    let drafts =
        missing.iter().map(|(path, contents)| draft(directory, contents).map_err(Error::at(path)));
    let drafts = drafts.collect::<Result<Vec<_>, _>>()?;

    let mut named = Vec::new();
    for (draft, (path, contents)) in drafts.into_iter().zip(missing) {
        match draft.persist_noclobber(path).map_err(|failure| failure.error) {
            Ok(()) => named.push(path),
            Err(_) if holds(path, contents) => {}
            // Another process got here first. It went past the files that are already named, so
            // they are its files too, and must stay.
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => return Ok(false),
            Err(cause) => {
                for path in named {
                    let _ = fs::remove_file(path);
                }
                return Err(Error { path: path.clone(), cause });
            }
        }
    }
    Ok(true)
}

/// A hidden file with these contents, which is deleted unless it is given a name.
fn draft(directory: &Path, contents: &[u8]) -> io::Result<TempPath> {
    // The files that `tempfile` opens by itself can be read only by their owner.
    let mut draft = tempfile::Builder::new().make_in(directory, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(contents)?;
    Ok(draft.into_temp_path())
}

fn holds(path: &Path, contents: &[u8]) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() == contents.len() as u64)
        && fs::read(path).is_ok_and(|old| old == contents)
}
