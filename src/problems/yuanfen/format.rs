//! One name a case, and one line an answer.

use std::str::FromStr;

use super::optimized;
use super::types::{Answer, Case, MAX_LETTERS, YuanFen};
use crate::problem::{Format, NO_BREAK_SPACE, Span, SyntaxError, Text, Vectors, push_number};

impl Format for YuanFen {
    fn parse(&self, text: &mut Text) -> Result<Option<Case>, SyntaxError> {
        text.word().map(name).transpose()
    }

    /// Whole words, so that a line can hold any number of names.
    fn boundary(&self, bytes: &[u8]) -> usize {
        let words = memchr::memrchr3(b'\n', b' ', b'\t', bytes).map_or(0, |blank| blank + 1);
        let last_space = memchr::memmem::rfind(&bytes[words..], NO_BREAK_SPACE);
        let words = last_space.map_or(words, |space| words + space + NO_BREAK_SPACE.len());
        // A word that is far too long is refused without waiting for its end.
        if bytes.len() - words > 2 * MAX_LETTERS { bytes.len() } else { words }
    }

    fn skim(&self, vectors: Vectors, text: &mut Text, answers: &mut Vec<Answer>) {
        optimized::skim(vectors, text, answers);
    }

    fn write_case(&self, _: u64, case: &Case, out: &mut Vec<u8>) {
        out.extend_from_slice(case.letters().as_bytes());
        out.push(b'\n');
    }

    #[inline]
    fn write_answer(&self, _: u64, answer: &Answer, out: &mut Vec<u8>) {
        match answer.0 {
            Some(st) => push_number(st.into(), out),
            None => out.extend_from_slice(b":("),
        }
        out.push(b'\n');
    }
}

fn name(word: Span) -> Result<Case, SyntaxError> {
    let length =
        word.bytes.iter().take(MAX_LETTERS).take_while(|b| b.is_ascii_alphabetic()).count();
    match word.bytes.get(length) {
        None if length == 0 => Err(word.error("a name")),
        None => Ok(Case(String::from_utf8_lossy(word.bytes).to_ascii_uppercase())),
        Some(byte) if byte.is_ascii_alphabetic() => {
            Err(word.error_at(length, format!("at most {MAX_LETTERS} letters in a name")))
        }
        Some(_) => Err(word.error_at(length, "a letter from A to Z")),
    }
}

impl FromStr for Case {
    type Err = SyntaxError;

    fn from_str(letters: &str) -> Result<Self, SyntaxError> {
        name(Span::new(letters))
    }
}

impl TryFrom<String> for Case {
    type Error = SyntaxError;

    fn try_from(letters: String) -> Result<Self, SyntaxError> {
        letters.parse()
    }
}

impl From<Case> for String {
    fn from(case: Case) -> Self {
        case.0
    }
}
