//! Whether input is strict: what its statement promises, laid out as the judge does it.
//!
//! A file that was saved with CRLF, trailing spaces or no final newline counts as a clean one.
//!
//! ```
//! use twinjudge::{problems::yuanfen::YuanFen, strict};
//!
//! assert_eq!(strict::read(&YuanFen, b"LYXM \r\nQWERTY").unwrap().len(), 2);
//! let departure = strict::read(&YuanFen, b"LYXM\nQWeRTY\n").unwrap_err();
//! assert_eq!((departure.position.line, departure.position.column), (2, 3));
//! ```

use crate::problem::Generate;
use crate::solve::{self, Position, read_cases};

/// How much of a line a message quotes, in characters.
const QUOTED: usize = 40;

/// Where and why input is not strict.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{position}: {reason}")]
pub struct Departure<C> {
    /// Where.
    pub position: Position,
    /// Why.
    pub reason: String,
    /// The case that starts there, if the fault is in what it means and not in how it is written.
    pub case: Option<C>,
}

/// The cases of a strict input. Their number is not held against it.
pub fn read<P: Generate>(rules: &P, text: &[u8]) -> Result<Vec<P::Case>, Departure<P::Case>> {
    let departure = |position, reason| Departure { position, reason, case: None };
    let cases = read_cases(rules, text).map_err(|error| match error {
        solve::Error::Syntax { position, expected, found } => {
            departure(position, format!("expected {expected}, found {found}"))
        }
        error => departure(Position::default(), error.to_string()),
    })?;

    let (given, proper) = (String::from_utf8_lossy(text), rules.input(&cases));
    let proper = String::from_utf8_lossy(&proper);
    let mut proper_lines = proper.lines();
    for (line, given) in (1..).zip(given.lines()) {
        let (given, proper) = (given.trim_end(), proper_lines.next().unwrap_or_default());
        if given != proper {
            let column =
                1 + given.chars().zip(proper.chars()).take_while(|(a, b)| a == b).count() as u64;
            let [proper, given] = [proper, given].map(quoted);
            let reason = format!("expected {proper}, as the judge would write it, found {given}");
            return Err(departure(Position { line, column }, reason));
        }
    }

    match cases.iter().position(|case| !rules.is_strict(case)) {
        None => Ok(cases),
        Some(index) => Err(Departure {
            position: start_of(rules, &cases, index),
            reason: format!("case {} goes beyond what the statement promises", index + 1),
            case: Some(cases[index].clone()),
        }),
    }
}

/// Where a case starts, in the input that holds these cases.
pub fn start_of<P: Generate>(rules: &P, cases: &[P::Case], index: usize) -> Position {
    let lines = |text: &[u8]| memchr::memchr_iter(b'\n', text).count() as u64;
    // Written as the first, it has no blank line before it.
    let mut alone = Vec::new();
    rules.write_case(1, &cases[index], &mut alone);
    Position { line: 1 + lines(&rules.input(&cases[..=index])) - lines(&alone), column: 1 }
}

fn quoted(line: &str) -> String {
    match line.char_indices().nth(QUOTED) {
        _ if line.is_empty() => "a blank line".into(),
        Some((end, _)) => format!("{:?}...", &line[..end]),
        None => format!("{line:?}"),
    }
}
