//! One line of clicks a case, and a numbered board an answer.

use std::str::FromStr;

use super::optimized;
use super::types::{Answer, Case, MAX_CLICKS, NumPuzz};
use crate::problem::{Format, Span, SyntaxError, Text, Vectors, push_number};

impl Format for NumPuzz {
    fn parse(&self, text: &mut Text) -> Result<Option<Case>, SyntaxError> {
        text.line().map(clicks).transpose()
    }

    fn skim(&self, vectors: Vectors, text: &mut Text, answers: &mut Vec<Answer>) {
        optimized::skim(vectors, text, answers);
    }

    fn write_case(&self, _: u64, case: &Case, out: &mut Vec<u8>) {
        out.extend_from_slice(case.letters().as_bytes());
        out.push(b'\n');
    }

    #[inline(always)]
    fn write_answer(&self, number: u64, &Answer(board): &Answer, out: &mut Vec<u8>) {
        const BLANK: &[u8] = b":\n0 0 0\n0 0 0\n0 0 0\n";
        out.extend_from_slice(b"Case #");
        push_number(number, out);
        let start = out.len();
        out.extend_from_slice(BLANK);
        let rows = &mut out[start..][..BLANK.len()];
        for (square, digit) in board.as_flattened().iter().enumerate() {
            rows[2 + 2 * square] = b'0' + digit;
        }
    }
}

fn clicks(line: Span) -> Result<Case, SyntaxError> {
    let is_click = |byte: &u8| matches!(byte, b'a'..=b'i' | b'A'..=b'I');
    let length = line.bytes.iter().take(MAX_CLICKS).take_while(|byte| is_click(byte)).count();
    let expected = match line.bytes.get(length) {
        None => return Ok(Case(String::from_utf8_lossy(line.bytes).to_ascii_lowercase())),
        Some(byte) if is_click(byte) => format!("at most {MAX_CLICKS} clicks on a line"),
        Some(_) if line.words().next().is_some_and(|word| word.bytes.len() == length) => {
            "a letter from a to i (were lines joined when pasted?)".into()
        }
        Some(_) => "a letter from a to i".into(),
    };
    Err(line.error_at(length, expected))
}

impl FromStr for Case {
    type Err = SyntaxError;

    fn from_str(letters: &str) -> Result<Self, SyntaxError> {
        clicks(Span::new(letters))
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
