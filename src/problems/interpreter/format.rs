//! Programs separated by blank lines, in each judge's layout.

use std::fmt;
use std::str::FromStr;

use super::optimized::{self, Tiers};
use super::rules::{Interpreter, Judge};
use super::types::{Answer, Case, Loop, Outcome, RAM_WORDS, Skipped};
use crate::problem::{Count, EMPTY_INPUT, Format, Span, SyntaxError, Text, push_number, trim_end};

const NO_COUNT_HINT: &str = "if the input has no count line, use `judge=zoj`, poj or kattis";
const ONE_CASE_HINT: &str = "this judge takes one program; for several, use `judge=uva` or zoj";

impl Format for Interpreter {
    fn parse(&self, text: &mut Text) -> Result<Option<Case>, SyntaxError> {
        text.skip_blanks();
        let mut words = Vec::new();
        while let Some(line) = text.line().filter(|line| !line.bytes.is_empty()) {
            push_words(line, &mut words)?;
        }
        Ok(Case::new(words))
    }

    /// Up to the end of the last blank line.
    fn boundary(&self, bytes: &[u8]) -> usize {
        let ends_blank_line = |&newline: &usize| {
            let line = bytes[..newline].strip_suffix(b"\r").unwrap_or(&bytes[..newline]);
            trim_end(line).last().is_none_or(|&byte| byte == b'\n')
        };
        memchr::memrchr_iter(b'\n', bytes).find(ends_blank_line).map_or(0, |newline| newline + 1)
    }

    fn parse_header(&self, text: &mut Text) -> Result<Count, SyntaxError> {
        match self.judge {
            Judge::Uva => Ok(Count::Exactly { cases: count_line(text)?, hint: NO_COUNT_HINT }),
            Judge::Zoj => no_count_line(self.judge, text.clone()).map(|()| Count::Any),
            Judge::Poj | Judge::Kattis => no_count_line(self.judge, text.clone())
                .map(|()| Count::Exactly { cases: 1, hint: ONE_CASE_HINT }),
        }
    }

    fn skim(&self, tiers: Tiers, text: &mut Text, answers: &mut Vec<Answer>) {
        answers.extend(optimized::skim(self, tiers, text));
    }

    fn write_header(&self, cases: u64, out: &mut Vec<u8>) {
        if self.judge == Judge::Uva {
            out.extend_from_slice(format!("{cases}\n\n").as_bytes());
        }
    }

    fn write_case(&self, number: u64, case: &Case, out: &mut Vec<u8>) {
        if number > 1 {
            out.push(b'\n');
        }
        for word in case.words() {
            out.extend([word / 100, word / 10 % 10, word % 10].map(|digit| b'0' + digit as u8));
            out.push(b'\n');
        }
    }

    fn write_answer(&self, number: u64, answer: &Answer, out: &mut Vec<u8>) {
        let Outcome::Halts(steps) = answer.outcome else { return };
        if number > 1 && self.judge == Judge::Uva {
            out.push(b'\n');
        }
        push_number(steps, out);
        out.push(b'\n');
    }

    fn refusal(&self, answer: &Answer) -> Option<String> {
        match answer.outcome {
            Outcome::Halts(_) => None,
            Outcome::NeverHalts(Loop { period, lowest, highest }) => Some(format!(
                "the program never halts: it loops within addresses {lowest} to {highest}, \
                 and its state repeats every {period} step{}",
                if period == 1 { "" } else { "s" }
            )),
            Outcome::OutOfSteps => Some(format!(
                "the program has not halted after {} steps (`max_steps` raises the limit)",
                self.max_steps
            )),
        }
    }

    fn caveat(&self, answer: &Answer) -> Option<String> {
        let Skipped { word, address } = answer.skipped.filter(|_| self.halt.is_none())?;
        Some(format!(
            "the word {word} at address {address} counts as a step and does nothing, \
             as do all from 101 to 199 (`halt=1xx` makes them halt)"
        ))
    }
}

fn count_line(text: &mut Text) -> Result<u64, SyntaxError> {
    const COUNT: &str = "the number of cases";
    text.skip_blanks();
    let line = text
        .line()
        .ok_or_else(|| SyntaxError { found: EMPTY_INPUT.into(), ..text.ended(COUNT) })?;
    for word in line.words() {
        if let Some(index) = word.bytes.iter().position(|byte| !byte.is_ascii_digit()) {
            return Err(word.error_at(index, COUNT));
        }
    }
    let count = number(line).ok_or_else(|| match line.words().count() {
        1 => line.error(COUNT),
        _ => line.error(format!("{COUNT} ({NO_COUNT_HINT})")),
    })?;
    // Three digits could as well be a program's first word, unless a blank line follows.
    if line.bytes.len() >= 3 && !is_paragraph_over(text.clone()) {
        return Err(line.error(format!("{COUNT} and then a blank line ({NO_COUNT_HINT})")));
    }
    Ok(count)
}

/// Refuses a short first word that could be a count. Run as a word it would be a jump that is not
/// taken, and the answer would quietly be one too many.
fn no_count_line(judge: Judge, mut text: Text) -> Result<(), SyntaxError> {
    text.skip_blanks();
    let Some(line) = text.line() else { return Ok(()) };
    let Some(first) = line.words().next().filter(|word| word.bytes.len() < 3) else {
        return Ok(());
    };
    let is_alone = first.bytes == line.bytes;
    match number(first) {
        Some(count @ 1..)
            if count == 1 || is_alone && (judge == Judge::Zoj || is_paragraph_over(text)) =>
        {
            Err(first.error(format!(
                "a program with no count before it (for a count, use `judge=uva`; \
                 if this is a word, write it as {count:03})"
            )))
        }
        _ => Ok(()),
    }
}

fn is_paragraph_over(mut text: Text) -> bool {
    text.line().is_none_or(|line| line.bytes.is_empty())
}

fn push_words(line: Span, words: &mut Vec<u16>) -> Result<(), SyntaxError> {
    for word in line.words() {
        if let Some(index) = word.bytes.iter().take(4).position(|byte| !byte.is_ascii_digit()) {
            return Err(word.error_at(index, "a digit"));
        }
        let value = number(word).filter(|_| word.bytes.len() <= 3);
        let value = value.ok_or_else(|| word.error("a word from 000 to 999"))?;
        if words.len() == RAM_WORDS {
            return Err(
                word.error(format!("a blank line (a program has at most {RAM_WORDS} words)"))
            );
        }
        words.push(value as u16);
    }
    Ok(())
}

fn number(digits: Span) -> Option<u64> {
    digits.bytes.iter().try_fold(0u64, |number, &byte| {
        number.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?.into())
    })
}

impl FromStr for Case {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let mut words = Vec::new();
        push_words(Span::new(text), &mut words)?;
        Self::new(words).ok_or_else(|| Text::new(text).ended("at least one word"))
    }
}

/// The words on one line.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words: Vec<_> = self.words().iter().map(|word| format!("{word:03}")).collect();
        f.write_str(&words.join(" "))
    }
}

impl TryFrom<String> for Case {
    type Error = SyntaxError;

    fn try_from(text: String) -> Result<Self, SyntaxError> {
        text.parse()
    }
}

impl From<Case> for String {
    fn from(case: Case) -> Self {
        case.to_string()
    }
}
