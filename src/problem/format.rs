//! The judge's input and output.

use super::engines::Problem;
use super::text::{SyntaxError, Text};

/// How many cases an input must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// As many as there are.
    Any,
    /// No more and no fewer.
    Exactly {
        /// The number of cases.
        cases: u64,
        /// What to tell a user whose input has another number.
        hint: &'static str,
    },
}

/// Turns text into cases, and cases and answers into text.
///
/// Input is cut at [`boundary`](Self::boundary) into chunks that are parsed independently, so the
/// parser keeps no state from one case to the next.
///
/// A message names a rule by its field, in backticks: `` `max_steps` `` or `` `judge=zoj` ``. The
/// command shows that as its flag.
pub trait Format: Problem {
    /// Reads the next case, or `None` at the end of the text.
    fn parse(&self, text: &mut Text) -> Result<Option<Self::Case>, SyntaxError>;

    /// Writes a case as the judge would lay it out. Cases are numbered from 1.
    fn write_case(&self, number: u64, case: &Self::Case, out: &mut Vec<u8>);

    /// Writes an answer as the judge expects it.
    fn write_answer(&self, number: u64, answer: &Self::Answer, out: &mut Vec<u8>);

    /// The length of the longest prefix of `bytes` that can be parsed without seeing what follows.
    /// By default, whole lines.
    fn boundary(&self, bytes: &[u8]) -> usize {
        memchr::memrchr(b'\n', bytes).map_or(0, |newline| newline + 1)
    }

    /// Reads what comes before the first case.
    ///
    /// While the input has been blank so far, an error only means that more of it is needed.
    fn parse_header(&self, _text: &mut Text) -> Result<Count, SyntaxError> {
        Ok(Count::Any)
    }

    /// Writes what comes before the first of so many cases.
    fn write_header(&self, _cases: u64, _out: &mut Vec<u8>) {}

    /// The optimized engine's fast path: answers cases straight from the front of `text`.
    ///
    /// It leaves anything unusual to [`parse`](Self::parse), so it never reports an error, and it
    /// stops after an answer that is a [`refusal`](Self::refusal).
    fn skim(&self, _backend: Self::Backend, _text: &mut Text, _answers: &mut Vec<Self::Answer>) {}

    /// Why this answer cannot be printed, if it cannot. Solving stops there.
    fn refusal(&self, _answer: &Self::Answer) -> Option<String> {
        None
    }

    /// What the user should know about this answer, if it rests on a point that the statement
    /// leaves open.
    fn caveat(&self, _answer: &Self::Answer) -> Option<String> {
        None
    }

    /// A whole input that holds these cases.
    fn input(&self, cases: &[Self::Case]) -> Vec<u8> {
        let mut out = Vec::new();
        self.write_header(cases.len() as u64, &mut out);
        (1..).zip(cases).for_each(|(number, case)| self.write_case(number, case, &mut out));
        out
    }

    /// A whole output that holds these answers.
    fn output(&self, answers: impl IntoIterator<Item = Self::Answer>) -> Vec<u8> {
        let mut out = Vec::new();
        (1..)
            .zip(answers)
            .for_each(|(number, answer)| self.write_answer(number, &answer, &mut out));
        out
    }
}

/// Writes a number in decimal.
#[inline(always)]
pub fn push_number(number: u64, out: &mut Vec<u8>) {
    if !(1..100_000_000).contains(&number) {
        return out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }
    // Eight digits, split within one integer, take one store where `itoa` would take a call to copy.
    // 12345678 becomes the fields 1234|5678, then 12|34|56|78, then a digit to a byte. The odd
    // constants divide every field at once: x * 5243 >> 19 is x / 100, and x * 103 >> 10 is x / 10.
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = ((fours * 5243) >> 19) & 0x7f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    let digits = tens | (twos - 10 * tens) << 8;
    let zeros = 7 - (number as u32).ilog10() as usize;
    let end = out.len() + 8 - zeros;
    out.extend_from_slice(&((digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros)).to_le_bytes());
    out.truncate(end);
}
