//! The lines and words that parsers are written in.

use std::iter;

/// How much of the offending text an error quotes, in bytes on either side.
const QUOTED: usize = 16;

/// What an error says it found, when there is nothing but white space.
pub(crate) const EMPTY_INPUT: &str = "an empty input";

pub(crate) const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

/// Text that is not what the format allows.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}, found {found}")]
pub struct SyntaxError {
    /// Where it is, in bytes from the start of the [`Text`].
    pub offset: usize,
    /// What would have been accepted.
    pub expected: String,
    /// What was there, quoted and escaped.
    pub found: String,
}

/// A cursor over input. Lines end in LF or CRLF, and spaces and tabs around them are dropped.
///
/// A non-breaking space, which text gains when it is pasted from a web page, is a space.
#[derive(Clone, Debug)]
pub struct Text<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Text<'a> {
    /// A cursor at the start of `bytes`.
    pub fn new(bytes: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { bytes: bytes.as_ref(), offset: 0 }
    }

    /// How many bytes have been read.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The bytes that have not been read.
    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    /// Passes over `length` bytes.
    pub fn advance(&mut self, length: usize) {
        self.offset += length;
    }

    /// The next line, trimmed. A final newline does not start another.
    pub fn line(&mut self) -> Option<Span<'a>> {
        let (start, rest) = (self.offset, self.rest());
        let (line, length) = match memchr::memchr(b'\n', rest) {
            Some(end) => (rest[..end].strip_suffix(b"\r").unwrap_or(&rest[..end]), end + 1),
            None if rest.is_empty() => return None,
            None => (rest, rest.len()),
        };
        self.advance(length);
        let unindented = trim_start(line);
        Some(Span { bytes: trim_end(unindented), offset: start + line.len() - unindented.len() })
    }

    /// The next word, on whichever line it is.
    pub fn word(&mut self) -> Option<Span<'a>> {
        self.skip_blanks();
        let rest = self.rest();
        let length = (0..rest.len()).take_while(|&at| after_blank(&rest[at..]).is_none()).count();
        let word = Span { bytes: &rest[..length], offset: self.offset };
        self.advance(length);
        (length > 0).then_some(word)
    }

    /// Passes over spaces, tabs and line ends.
    pub fn skip_blanks(&mut self) {
        while let Some(rest) = after_blank(self.rest()) {
            self.offset = self.bytes.len() - rest.len();
        }
    }

    /// An error for input that stops too soon.
    pub fn ended(&self, expected: impl Into<String>) -> SyntaxError {
        let found = "the end of the input".into();
        SyntaxError { offset: self.bytes.len(), expected: expected.into(), found }
    }
}

fn after_space(bytes: &[u8]) -> Option<&[u8]> {
    match bytes {
        [b' ' | b'\t', rest @ ..] => Some(rest),
        _ => bytes.strip_prefix(NO_BREAK_SPACE),
    }
}

fn after_blank(bytes: &[u8]) -> Option<&[u8]> {
    match bytes {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
        _ => after_space(bytes),
    }
}

fn trim_start(mut bytes: &[u8]) -> &[u8] {
    while let Some(rest) = after_space(bytes) {
        bytes = rest;
    }
    bytes
}

/// The same text without the spaces and tabs at its end.
pub(crate) fn trim_end(mut bytes: &[u8]) -> &[u8] {
    loop {
        bytes = match (bytes, bytes.strip_suffix(NO_BREAK_SPACE)) {
            ([rest @ .., b' ' | b'\t'], _) | (_, Some(rest)) => rest,
            _ => return bytes,
        };
    }
}

/// A line or a word, which remembers where it came from.
#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    /// The text itself.
    pub bytes: &'a [u8],
    offset: usize,
}

impl<'a> Span<'a> {
    /// A span over all of `text`.
    pub fn new(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), offset: 0 }
    }

    /// The words of a line.
    pub fn words(self) -> impl Iterator<Item = Self> {
        let mut text = Text::new(self.bytes);
        iter::from_fn(move || text.word())
            .map(move |word| Self { offset: self.offset + word.offset, ..word })
    }

    /// An error that blames the whole span.
    pub fn error(self, expected: impl Into<String>) -> SyntaxError {
        SyntaxError { offset: self.offset, expected: expected.into(), found: self.quote(0) }
    }

    /// An error that blames the character at `index`.
    pub fn error_at(self, index: usize, expected: impl Into<String>) -> SyntaxError {
        let from_there = &self.bytes[index..self.bytes.len().min(index + char::MAX.len_utf8())];
        let character = String::from_utf8_lossy(from_there).chars().next().unwrap_or_default();
        let cause = match (character, from_there) {
            (_, [0, ..] | [_, 0, ..]) => " (UTF-16 needs a byte order mark: save it as UTF-8)",
            ('\r', _) => " (lines must end in LF or CRLF, and not in CR alone)",
            (char::REPLACEMENT_CHARACTER, _) => " (save the text as UTF-8)",
            _ => "",
        };
        let found = format!("{character:?} in {}{cause}", self.quote(index));
        SyntaxError { offset: self.offset + index, expected: expected.into(), found }
    }

    fn quote(self, around: usize) -> String {
        let (start, end) = (around.saturating_sub(QUOTED), self.bytes.len().min(around + QUOTED));
        let before = if start > 0 { "..." } else { "" };
        let after = if end < self.bytes.len() { "..." } else { "" };
        format!("{before}{:?}{after}", String::from_utf8_lossy(&self.bytes[start..end]))
    }
}
