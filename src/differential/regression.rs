//! A case worth keeping, and its RON form.

use std::ops::RangeInclusive;

use ron::ser::PrettyConfig;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::oracle::{Disagreement, LARGEST_CHUNK, Trial, check_text, compare};
use crate::problem::Format;
use crate::solve::Splitting;

/// The version of the RON format that this release writes.
pub const FORMAT_VERSION: u32 = 1;

/// The longest input that libFuzzer is asked for.
const LONGEST_FUZZED_TEXT: usize = 8 << 10;

/// A case, its answer, and why it is kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct Regression<P: Format> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    #[serde(deserialize_with = "same_problem::<P, _>")]
    problem: String,
    /// A sentence on the mistake that this case would catch.
    pub guards: String,
    /// The rules, where they are not the default ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: P,
    /// The case.
    pub case: P::Case,
    /// Its answer.
    pub answer: P::Answer,
    /// A whole input, for a mistake that shows only in how text is read.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "serde_bytes")]
    pub text: Option<Vec<u8>>,
}

impl<P: Format> Regression<P> {
    /// Takes the answer from the reference engine.
    pub fn new(trial: Trial<P>, guards: impl Into<String>) -> Self {
        let answer = trial.rules.reference(&trial.case);
        Self::with_answer(trial, answer, guards.into())
    }

    pub(super) fn with_answer(trial: Trial<P>, answer: P::Answer, guards: String) -> Self {
        let Trial { rules, case } = trial;
        let problem = P::NAME.into();
        Self { version: FORMAT_VERSION, problem, guards, rules, case, answer, text: None }
    }

    /// Reads RON. Unknown fields and invalid cases are refused, with their position.
    pub fn from_ron(text: &str) -> Result<Self, ron::error::SpannedError> {
        ron::from_str(text)
    }

    /// Writes RON, one field a line.
    pub fn to_ron(&self) -> String {
        to_ron(self, 1) + "\n"
    }

    /// The case under its rules.
    pub fn trial(&self) -> Trial<P> {
        Trial { rules: self.rules.clone(), case: self.case.clone() }
    }

    /// Checks the stored answer against the reference engine, and that against every back end.
    pub fn replay(&self) -> Result<(), Disagreement> {
        compare("the reference engine", &self.answer, || self.rules.reference(&self.case))?;
        self.trial().check()?;
        let Some(text) = &self.text else { return Ok(()) };
        let splitting = |chunk_bytes| Splitting { chunk_bytes, threads: Some(2) };
        check_text(&self.rules, text, chunk_sizes(text.len()).map(splitting))
    }
}

/// The sizes of chunk that a stored text is cut into: each that a fuzzer or a property could have used.
///
/// A long text gets a few larger ones instead. An unfinished case is searched for its end after each
/// read, so reading a long one a byte at a time would take quadratic time.
fn chunk_sizes(length: usize) -> RangeInclusive<usize> {
    if length <= LONGEST_FUZZED_TEXT { 1..=LARGEST_CHUNK } else { length / 64..=length / 64 + 7 }
}

/// Any part of a regression, as it stands in the file.
pub(super) fn one_line(value: &impl Serialize) -> String {
    to_ron(value, 0)
}

/// RON that has a line for each item down to `depth`.
fn to_ron(value: &impl Serialize, depth: usize) -> String {
    let layout = PrettyConfig::new().depth_limit(depth).new_line("\n");
    let ron = ron::ser::to_string_pretty(value, layout).expect("cases and answers are plain data");
    escape_char_literals(&ron)
}

/// `ron` escapes strings with `escape_debug`, but in a `char` literal only `\` and `'`. So any raw
/// unprintable character that follows an apostrophe is the content of such a literal.
fn escape_char_literals(ron: &str) -> String {
    let mut escaped = String::with_capacity(ron.len());
    for character in ron.chars() {
        if escaped.ends_with('\'') && !character.is_ascii_graphic() {
            escaped.extend(character.escape_debug());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// The name of the problem that some RON is a case of.
pub(super) fn problem_named_in(text: &str) -> Result<String, ron::error::SpannedError> {
    #[derive(Deserialize)]
    #[serde(rename = "Regression")]
    struct Heading {
        problem: String,
    }
    ron::from_str::<Heading>(text).map(|heading| heading.problem)
}

fn is_default<P: Default + PartialEq>(rules: &P) -> bool {
    *rules == P::default()
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        FORMAT_VERSION => Ok(FORMAT_VERSION),
        other => Err(de::Error::custom(format!(
            "format version {other} is unknown; this release reads version {FORMAT_VERSION}"
        ))),
    }
}

fn same_problem<'de, P: Format, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    match String::deserialize(deserializer)? {
        name if name == P::NAME => Ok(name),
        name => Err(de::Error::custom(format!("expected a case of {}, found {name:?}", P::NAME))),
    }
}
