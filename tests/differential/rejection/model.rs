//! The accepted input of each problem, as docs/problems.md states it.
//!
//! The model holds the whole text as lines of characters. It shares no code with the parsers, and
//! has no chunks, offsets or counters.

use twinjudge::problems::interpreter::Judge;

/// A line and a column, both from 1.
pub type Position = (usize, usize);

/// The cases before the first error, each as its canonical text, and the position of that error.
#[derive(Debug, Default, PartialEq)]
pub struct Parsed {
    pub cases: Vec<String>,
    pub error: Option<Position>,
}

struct Word {
    text: String,
    position: Position,
}

impl Word {
    /// The position of the first of its `limit` leading characters that `is_invalid` selects, given
    /// its index.
    fn find_invalid(
        &self,
        limit: usize,
        is_invalid: impl Fn(usize, char) -> bool,
    ) -> Option<Position> {
        let index = self
            .text
            .chars()
            .take(limit)
            .enumerate()
            .position(|(index, character)| is_invalid(index, character))?;
        Some((self.position.0, self.position.1 + index))
    }

    fn find_non_digit(&self, limit: usize) -> Option<Position> {
        self.find_invalid(limit, |_, character| !character.is_ascii_digit())
    }
}

/// The words of each line. `str::lines` strips LF and CRLF, and keeps any other CR.
fn split_words(text: &str) -> Vec<Vec<Word>> {
    let split_line = |(line, line_number): (&str, usize)| {
        let (mut words, mut column) = (Vec::new(), 1);
        for text in line.split([' ', '\t', '\u{a0}']) {
            if !text.is_empty() {
                words.push(Word { text: text.into(), position: (line_number, column) });
            }
            column += text.chars().count() + 1;
        }
        words
    };
    text.lines().zip(1..).map(split_line).collect()
}

fn collect_cases(cases: impl IntoIterator<Item = Result<String, Position>>) -> Parsed {
    let mut parsed = Parsed::default();
    parsed.error =
        cases.into_iter().try_for_each(|case| case.map(|case| parsed.cases.push(case))).err();
    parsed
}

pub fn parse_names(text: &str) -> Parsed {
    collect_cases(split_words(text).iter().flatten().map(|word| {
        let is_invalid = |index, letter: char| index == 100 || !letter.is_ascii_alphabetic();
        word.find_invalid(usize::MAX, is_invalid).map_or_else(|| Ok(word.text.to_uppercase()), Err)
    }))
}

pub fn parse_clicks(text: &str) -> Parsed {
    collect_cases(split_words(text).iter().map(|words| {
        let Some(word) = words.first() else { return Ok(String::new()) };
        let is_invalid =
            |index, letter| index == 1 << 20 || !matches!(letter, 'a'..='i' | 'A'..='I');
        match word.find_invalid(usize::MAX, is_invalid) {
            Some(position) => Err(position),
            None if words.len() > 1 => Err((word.position.0, word.position.1 + word.text.len())),
            None => Ok(word.text.to_lowercase()),
        }
    }))
}

pub fn parse_programs(judge: Judge, text: &str) -> Parsed {
    let lines = split_words(text);
    let lines = &lines[lines.iter().take_while(|words| words.is_empty()).count()..];
    let end = (text.split('\n').count(), text.rsplit('\n').next().unwrap().chars().count() + 1);
    let (count, lines) = match parse_count(judge, lines, end) {
        Ok(count) => (count, &lines[usize::from(judge == Judge::Uva)..]),
        Err(position) => return Parsed { cases: Vec::new(), error: Some(position) },
    };
    let paragraphs: Vec<_> = lines.split(Vec::is_empty).filter(|lines| !lines.is_empty()).collect();
    let mut parsed = collect_cases(paragraphs.iter().map(|lines| parse_program(lines)));
    if let Some(count) = count.filter(|&count| count != parsed.cases.len()) {
        let first_surplus = paragraphs.get(count).map(|lines| lines[0][0].position);
        parsed.error = parsed.error.or(first_surplus).or(Some(end));
        parsed.cases.truncate(count);
    }
    parsed
}

/// The required number of cases, if there is one. `lines` starts at the first that is not blank.
fn parse_count(
    judge: Judge,
    lines: &[Vec<Word>],
    end: Position,
) -> Result<Option<usize>, Position> {
    let implied_count = (judge != Judge::Zoj).then_some(1);
    let Some(words) = lines.first() else {
        return if judge == Judge::Uva { Err(end) } else { Ok(implied_count) };
    };
    let (first, is_alone) = (&words[0], words.len() == 1);
    let precedes_blank = lines.get(1).is_none_or(Vec::is_empty);
    let number = first.text.parse::<usize>().ok().filter(|_| first.find_non_digit(1).is_none());
    if judge != Judge::Uva {
        let resembles_count = number.is_some_and(|number| {
            number == 1 || number > 1 && is_alone && (judge == Judge::Zoj || precedes_blank)
        });
        return if first.text.len() < 3 && resembles_count {
            Err(first.position)
        } else {
            Ok(implied_count)
        };
    }
    if let Some(position) = words.iter().find_map(|word| word.find_non_digit(usize::MAX)) {
        return Err(position);
    }
    let is_count = is_alone && (first.text.len() < 3 || precedes_blank);
    number.filter(|_| is_count).map(Some).ok_or(first.position)
}

fn parse_program(lines: &[Vec<Word>]) -> Result<String, Position> {
    let words =
        lines.iter().flatten().enumerate().map(|(index, word)| match word.find_non_digit(4) {
            Some(position) => Err(position),
            None if word.text.len() > 3 || index == 1000 => Err(word.position),
            None => Ok(format!("{:0>3}", word.text)),
        });
    Ok(words.collect::<Result<Vec<_>, _>>()?.join(" "))
}
