//! Cuts a stream into chunks of whole cases.

use std::io::{self, BufRead, BufReader, Read};

use super::error::Error;
use crate::files::decoded;
use crate::problem::{Count, Format, SyntaxError, Text};

/// The most text that one case may take, white space included.
pub const MAX_CASE_BYTES: usize = 2 << 20;

/// Whole cases, which can be parsed without the rest of the input.
pub(super) struct Chunk<'b> {
    pub bytes: &'b [u8],
    /// The cases are `bytes[start..]`.
    start: usize,
    /// What the header says, once it has been read.
    pub count: Count,
    pub sequel: Sequel,
}

/// What follows a chunk.
pub(super) enum Sequel {
    More,
    End,
    Malformed(SyntaxError),
    Unreadable(io::Error),
}

impl<'b> Chunk<'b> {
    pub fn text(&self) -> Text<'b> {
        let mut text = Text::new(self.bytes);
        text.advance(self.start);
        text
    }

    pub fn is_blank(&self) -> bool {
        is_blank(self.bytes)
    }
}

pub(super) struct Chunks<'a, P> {
    problem: &'a P,
    input: Box<dyn Read + Send + 'a>,
    chunk_bytes: usize,
    /// The start of a case whose end has not been read.
    unfinished: Vec<u8>,
    count: Option<Count>,
    ended: bool,
}

impl<'a, P: Format> Chunks<'a, P> {
    pub fn new(
        problem: &'a P,
        input: impl Read + Send + 'a,
        chunk_bytes: usize,
    ) -> Result<Self, Error> {
        let mut input = BufReader::new(input);
        let first_byte = patiently(|| input.fill_buf().map(|bytes| bytes.first().copied()));
        // The decoder waits for three bytes, which would hold back a short first line as typed.
        let input: Box<dyn Read + Send> = match first_byte.map_err(Error::Read)? {
            None => Box::new(io::empty()),
            Some(byte) if byte.is_ascii() => Box::new(input),
            Some(_) => Box::new(decoded(input)),
        };
        let chunk_bytes = chunk_bytes.max(1);
        Ok(Self { problem, input, chunk_bytes, unfinished: Vec::new(), count: None, ended: false })
    }

    /// Reads no further than it must to finish a case, so that a typist gets each answer at once.
    pub fn next<'b>(&mut self, buffer: &'b mut Vec<u8>) -> Option<Chunk<'b>> {
        if self.ended {
            return None;
        }
        let (length, mut sequel) = self.fill(buffer);
        let bytes = &buffer[..length];
        let mut text = Text::new(bytes);
        let mut count = self.count;
        if count.is_none() {
            let may_be_to_come = is_blank(bytes) && !matches!(sequel, Sequel::End);
            match self.problem.parse_header(&mut text) {
                // The format may yet object to what starts the first case, so it is asked again.
                Ok(so_far) if may_be_to_come && text.offset() == 0 => count = Some(so_far),
                Ok(found) => (count, self.count) = (Some(found), Some(found)),
                Err(_) if may_be_to_come => text = Text::new(bytes),
                Err(error) => {
                    text.advance(text.rest().len());
                    sequel = Sequel::Malformed(error);
                }
            }
        }
        if length == MAX_CASE_BYTES && matches!(sequel, Sequel::More) && self.is_unfinished(bytes) {
            sequel = Sequel::Malformed(self.overlong(text.clone()));
            text.advance(text.rest().len());
        }
        self.ended = !matches!(sequel, Sequel::More);
        Some(Chunk { bytes, start: text.offset(), count: count.unwrap_or(Count::Any), sequel })
    }

    /// Returns the length of the chunk that it has put in `buffer`.
    fn fill(&mut self, buffer: &mut Vec<u8>) -> (usize, Sequel) {
        let mut filled = self.unfinished.len();
        grow(buffer, filled);
        buffer[..filled].copy_from_slice(&self.unfinished);
        self.unfinished.clear();
        while filled < MAX_CASE_BYTES {
            // Starting small spares a small input the cost of a large buffer.
            let room = self.chunk_bytes.min(4096.max(4 * buffer.len()));
            let end = MAX_CASE_BYTES.min(filled + room);
            grow(buffer, end);
            match patiently(|| self.input.read(&mut buffer[filled..end])) {
                Ok(0) => return (filled, Sequel::End),
                Ok(length) => filled += length,
                Err(error) => return (0, Sequel::Unreadable(error)),
            }
            let boundary = self.problem.boundary(&buffer[..filled]);
            if boundary > 0 {
                self.unfinished.extend_from_slice(&buffer[boundary..filled]);
                return (boundary, Sequel::More);
            }
        }
        (filled, Sequel::More)
    }

    fn is_unfinished(&self, bytes: &[u8]) -> bool {
        self.problem.boundary(bytes) == 0
    }

    /// The parser can usually name a tighter limit that the case has passed.
    fn overlong(&self, mut text: Text) -> SyntaxError {
        let offset = text.offset();
        self.problem.parse(&mut text).err().unwrap_or_else(|| SyntaxError {
            offset,
            expected: format!("a case of at most {} MiB", MAX_CASE_BYTES >> 20),
            found: "a longer one".into(),
        })
    }
}

fn is_blank(bytes: &[u8]) -> bool {
    let mut text = Text::new(bytes);
    text.skip_blanks();
    text.rest().is_empty()
}

fn patiently<T>(mut read: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match read() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

fn grow(buffer: &mut Vec<u8>, length: usize) {
    if buffer.len() < length {
        buffer.resize(length, 0);
    }
}
