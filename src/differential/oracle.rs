//! The oracle: the reference engine against every back end of the optimized one.

use std::fmt::{Debug, Display};
use std::iter;

use super::panics::catch;
use crate::problem::{Backend, Engine, Format, Text};
use crate::solve::{Event, Solver, Splitting};

/// How much is quoted on either side of the first difference, in characters.
const CONTEXT: usize = 80;

/// The text target and the properties cut input into chunks of up to this many bytes.
pub(super) const LARGEST_CHUNK: usize = 128;

/// A case, and the rules to run it under.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial<P: Format> {
    /// The rules.
    pub rules: P,
    /// The case.
    pub case: P::Case,
}

/// Two results that should have been the same, quoted around their first difference.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{culprit} disagrees\n  expected: {expected}\n    actual: {actual}")]
pub struct Disagreement {
    /// What gave the unexpected result.
    pub culprit: String,
    /// The result that is taken to be right.
    pub expected: String,
    /// The other.
    pub actual: String,
}

impl<P: Format> Trial<P> {
    /// Compares the [evidence](crate::problem::Problem::evidence) of every back end with the
    /// reference's, and likewise its fast path for input. A panic is a disagreement.
    pub fn check(&self) -> Result<(), Disagreement> {
        let Self { rules, case } = self;
        let expected = from_reference(|| rules.evidence(Engine::Reference, case))?;
        for backend in P::Backend::all() {
            let evidence = || rules.evidence(Engine::Optimized(backend), case);
            compare(On("the optimized engine", backend), &expected, evidence)?;
        }
        self.check_fast_path()
    }

    /// The fast path may leave a case to the parser, but not lose it or answer it wrongly.
    fn check_fast_path(&self) -> Result<(), Disagreement> {
        let Self { rules, case } = self;
        let mut input = Vec::new();
        rules.write_case(1, case, &mut input);
        let mut expected = None;
        for backend in P::Backend::all() {
            let answers = catch(|| skimmed(rules, backend, &input)).transpose();
            let Some(answers) = answers else { continue };
            // The answer is part of the evidence, so the optimized engine can now stand for both.
            let expected =
                expected.get_or_insert_with(|| vec![rules.optimized(Default::default(), case)]);
            judge(On("the fast path for input", backend), expected, answers)?;
        }
        Ok(())
    }
}

/// The answers of the fast path and then of the parser, unless the fast path did nothing at all.
fn skimmed<P: Format>(rules: &P, backend: P::Backend, input: &[u8]) -> Option<Vec<P::Answer>> {
    let mut text = Text::new(input);
    let mut answers = Vec::new();
    rules.skim(backend, &mut text, &mut answers);
    if answers.is_empty() && text.offset() == 0 {
        return None;
    }
    let left = iter::from_fn(|| rules.parse(&mut text).ok()?);
    answers.extend(left.map(|case| rules.optimized(backend, &case)));
    Some(answers)
}

/// A part of the optimized engine, and the back end that it ran on if there is a choice.
pub(super) struct On<B>(pub &'static str, pub B);

impl<B: Backend> Display for On<B> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match B::all().len() {
            1 => write!(f, "{}", self.0),
            _ => write!(f, "{} on {:?}", self.0, self.1),
        }
    }
}

/// Everything that solving an input shows its user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    /// The answers.
    pub output: String,
    /// The caveat and the error, if any.
    pub messages: Vec<String>,
}

impl Transcript {
    /// What `solver` makes of `input`.
    pub fn of<P: Format>(solver: &Solver<P>, input: impl std::io::Read + Send) -> Self {
        let (mut output, mut messages) = (Vec::new(), Vec::new());
        let result = solver.run(input, &mut output, |event| {
            if let Event::Caveat { case, message } = event {
                messages.push(format!("case {case}: {message}"));
            }
        });
        messages.extend(result.err().map(|error| error.to_string()));
        Self { output: String::from_utf8_lossy(&output).into(), messages }
    }
}

/// Compares whole runs over any bytes: the reference with the general parser on one thread, against
/// every back end with its fast path, and against the default one under each splitting.
pub fn check_text<P: Format>(
    rules: &P,
    text: &[u8],
    splittings: impl IntoIterator<Item = Splitting>,
) -> Result<(), Disagreement> {
    let whole = Splitting { threads: Some(1), ..Splitting::default() };
    let transcript =
        |engine, splitting| Transcript::of(&Solver { problem: rules, engine, splitting }, text);
    let expected = from_reference(|| transcript(Engine::Reference, whole))?;
    let backends = P::Backend::all().into_iter().map(|backend| (Engine::Optimized(backend), whole));
    let splits = splittings.into_iter().map(|splitting| (Engine::default(), splitting));
    backends.chain(splits).try_for_each(|(engine, splitting)| {
        compare(format_args!("{engine:?} with {splitting:?}"), &expected, || {
            transcript(engine, splitting)
        })
    })
}

/// What the reference engine gives, unless it panics.
fn from_reference<T>(work: impl FnOnce() -> T) -> Result<T, Disagreement> {
    catch(work).map_err(|panic| Disagreement {
        culprit: "the reference engine".into(),
        expected: "an answer".into(),
        actual: panic,
    })
}

/// Checks that `actual` gives what is expected, and does not panic.
pub(super) fn compare<T: PartialEq + Debug>(
    culprit: impl Display,
    expected: &T,
    actual: impl FnOnce() -> T,
) -> Result<(), Disagreement> {
    judge(culprit, expected, catch(actual))
}

fn judge<T: PartialEq + Debug>(
    culprit: impl Display,
    expected: &T,
    actual: Result<T, String>,
) -> Result<(), Disagreement> {
    if actual.as_ref() == Ok(expected) {
        return Ok(());
    }
    let expected = format!("{expected:?}");
    let (expected, actual) = match actual.map(|actual| format!("{actual:?}")) {
        Ok(actual) => {
            let same = expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).count();
            (around(same, &expected), around(same, &actual))
        }
        Err(panic) => (around(0, &expected), panic),
    };
    Err(Disagreement { culprit: culprit.to_string(), expected, actual })
}

fn around(position: usize, text: &str) -> String {
    text.chars().skip(position.saturating_sub(CONTEXT)).take(2 * CONTEXT).collect()
}
