//! A user's source file, and locations in it.

use std::path::{self, Path, PathBuf};

use super::error::Error;
use crate::files;

const MAX_SOURCE_MIB: u64 = 16;

/// A snapshot of a source file. Builds use this text, so a later edit does not affect them.
#[derive(Clone, Debug)]
pub struct Source {
    /// As the user gave it.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// A line of the user's own code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLocation {
    /// The file.
    pub path: PathBuf,
    /// The line number, starting at 1.
    pub line: usize,
    /// The text of the line, trimmed.
    pub code: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Error> {
        Ok(Self {
            path: path.into(),
            bytes: files::read_text(path, MAX_SOURCE_MIB).map_err(Error::Source)?,
        })
    }

    /// The contents as UTF-8. Invalid bytes, as in comments in a legacy code page, are replaced.
    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    /// The absolute path of the directory that contains the file.
    pub fn get_directory(&self) -> Result<PathBuf, Error> {
        Ok(path::absolute(&self.path)?.with_file_name(""))
    }

    pub fn location(&self, line: usize) -> Option<SourceLocation> {
        let code = self.text().lines().nth(line.checked_sub(1)?)?.trim().into();
        Some(SourceLocation { path: self.path.clone(), line, code })
    }

    /// The first line that contains one of `needles` outside a `//` comment.
    pub fn find(&self, needles: &[&str]) -> Option<SourceLocation> {
        let has_needle = |line: &str| {
            let code = line.split("//").next().unwrap_or(line);
            needles.iter().any(|needle| code.contains(needle))
        };
        self.location(1 + self.text().lines().position(has_needle)?)
    }

    /// The first and last lines of this file that `messages` refers to, as `path:12` or
    /// `path", line 12`, each with its byte offset in `messages`.
    pub fn mentions(&self, messages: &str) -> Vec<(usize, SourceLocation)> {
        let name = self.path.display().to_string();
        let parse_reference = |(offset, _): (usize, &str)| {
            let is_whole = !messages[..offset].ends_with(|c: char| c.is_alphanumeric() || c == '/');
            let rest = is_whole.then_some(&messages[offset + name.len()..])?;
            let rest = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
            Some((offset, rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?))
        };
        let mut lines: Vec<(usize, usize)> =
            messages.match_indices(&name).filter_map(parse_reference).collect();
        // A deep recursion has thousands of frames, and only the outermost and innermost matter.
        if lines.len() > 2 {
            lines.drain(1..lines.len() - 1);
        }
        lines
            .into_iter()
            .filter_map(|(offset, line)| Some((offset, self.location(line)?)))
            .collect()
    }
}
