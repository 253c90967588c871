//! What must hold of every problem.

use std::io::{self, Read};
use std::iter;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestCaseResult;

use super::properties::Properties;
use crate::differential::oracle::{LARGEST_CHUNK, On, Transcript, Trial, check_text, compare};
use crate::differential::regression::Regression;
use crate::problem::{Backend, Entropy, Generate, Text};
use crate::solve::{Solver, Splitting, read_cases};

/// Bytes that mean something to one parser or another, and their neighbours.
const TELLING_BYTES: &[u8] = b"\n\n\n\r  \t/019:@AIJZ[`aijz{\0\x80\xff";

/// A long text is cut into no more pieces than about this, to keep its test quick.
const MOST_PIECES: usize = 500;

impl<P: Generate> Properties<P> {
    /// Checks that the engines agree, and that cases and answers come back from RON unchanged. That
    /// is all there is to check of a [`Pair`](crate::differential::twins::Pair).
    #[track_caller]
    pub fn check_engines(&self) -> &Self {
        self.for_all(Just(()), |trial, ()| Ok(trial.check()?));
        self.one_in(10).for_all(Just(()), |trial, ()| ron_round_trips(trial));
        self
    }

    /// Checks [the engines](Self::check_engines), and then the judge's text: that cases are read
    /// back as they were written, wherever the input is cut, and that whole runs agree on damaged
    /// input, on any number of threads, and in any encoding.
    #[track_caller]
    pub fn check_all(&self) -> &Self {
        self.check_engines();
        self.one_in(10).run(
            Just(()),
            |trial, ()| text_round_trips(trial),
            |trial, ()| Some(trial.rules.input(&repeated(trial))),
        );
        self.one_in(5).run(
            (Damage::any(), 1..=LARGEST_CHUNK, any::<u64>()),
            |trial, (damage, chunk_bytes, seed)| {
                let text = damage.text(trial);
                whole_runs_agree(&trial.rules, &text, chunk_bytes)?;
                reads_can_be_split_anywhere(&trial.rules, &text, seed)
            },
            |trial, (damage, ..)| Some(damage.text(trial)),
        );
        self
    }

    /// Checks that [`skim`](crate::problem::Format::skim) reads the whole of a judge's layout, on
    /// every back end. Comparing answers would not show one that leaves all the work to the parser.
    #[track_caller]
    pub fn check_fast_path(&self) -> &Self {
        self.one_in(10).for_all(any::<bool>(), fast_path_reads_everything);
        self
    }
}

fn ron_round_trips<P: Generate>(trial: &Trial<P>) -> TestCaseResult {
    let regression = Regression::new(trial.clone(), "A \"quoted\"\nsentence.");
    let read_back = Regression::from_ron(&regression.to_ron())?;
    Ok(compare("the case that is read back from RON", &regression, || read_back)?)
}

fn text_round_trips<P: Generate>(trial: &Trial<P>) -> TestCaseResult {
    let rules = &trial.rules;
    let cases = repeated(trial);
    let input = rules.input(&cases);
    let expected = Ok(cases);
    compare("`parse`, on what `write_case` wrote,", &expected, || {
        let mut text = Text::new(&input);
        let parsed = rules.parse_header(&mut text).and_then(|_| {
            iter::from_fn(|| rules.parse(&mut text).transpose()).collect::<Result<_, _>>()
        });
        parsed.map_err(|error| error.to_string())
    })?;
    let in_pieces = Trickle::new(&input, 1, 0);
    let result = compare("input that comes in pieces", &expected, || {
        read_cases(rules, in_pieces).map_err(|error| error.to_string())
    });
    let advice =
        "`Format::boundary` must not cut within a case. By default it cuts after any line.";
    result.map_err(|disagreement| TestCaseError::fail(format!("{disagreement}\n{advice}")))
}

fn whole_runs_agree<P: Generate>(rules: &P, text: &[u8], chunk_bytes: usize) -> TestCaseResult {
    let chunk_bytes = chunk_bytes.max(text.len() / MOST_PIECES);
    Ok(check_text(rules, text, [Splitting { chunk_bytes, threads: Some(3) }])?)
}

fn reads_can_be_split_anywhere<P: Generate>(rules: &P, text: &[u8], seed: u64) -> TestCaseResult {
    let solver = Solver::new(rules);
    let in_pieces = || Transcript::of(&solver, Trickle::new(text, 7, seed));
    Ok(compare("input that comes in pieces", &Transcript::of(&solver, text), in_pieces)?)
}

fn fast_path_reads_everything<P: Generate>(trial: &Trial<P>, has_crlf: bool) -> TestCaseResult {
    let Trial { rules, case } = trial;
    let mut input = Vec::new();
    (1..=2).for_each(|number| rules.write_case(number, case, &mut input));
    let input = if has_crlf { with_crlf(&input) } else { input };
    let expected = Skimmed { answers: vec![rules.reference(case); 2], bytes_left: 0 };
    for backend in P::Backend::all() {
        compare(On("the fast path for input", backend), &expected, || {
            let mut text = Text::new(&input);
            let mut answers = Vec::new();
            // It may stop after each answer.
            (0..2).for_each(|_| rules.skim(backend, &mut text, &mut answers));
            Skimmed { answers, bytes_left: text.rest().len() }
        })?;
    }
    Ok(())
}

#[derive(Debug, PartialEq)]
struct Skimmed<A> {
    answers: Vec<A>,
    bytes_left: usize,
}

/// The case three times, or as often as an input may have it.
fn repeated<P: Generate>(trial: &Trial<P>) -> Vec<P::Case> {
    vec![trial.case.clone(); trial.rules.most_cases().min(3)]
}

fn with_crlf(text: &[u8]) -> Vec<u8> {
    text.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
}

/// What happens to an input on its way to the solver.
#[derive(Clone, Debug)]
struct Damage {
    /// Where a byte goes, which it is, and whether it takes the place of another.
    edits: Vec<(Index, u8, bool)>,
    saved_as: SavedAs,
}

#[derive(Clone, Copy, Debug)]
enum SavedAs {
    Plain,
    Crlf,
    Utf8WithMark,
    Utf16,
}

impl Damage {
    fn any() -> impl Strategy<Value = Self> {
        use SavedAs::*;
        let edits = vec((any::<Index>(), select(TELLING_BYTES), any::<bool>()), 0..3);
        let saved_as = select(&[Plain, Plain, Crlf, Crlf, Utf8WithMark, Utf16][..]);
        (edits, saved_as).prop_map(|(edits, saved_as)| Self { edits, saved_as })
    }

    /// An input of three cases, after the damage.
    fn text<P: Generate>(&self, trial: &Trial<P>) -> Vec<u8> {
        let mut text = trial.rules.input(&vec![trial.case.clone(); 3]);
        for &(index, byte, overwrites) in &self.edits {
            let at = index.index(text.len() + 1);
            text.splice(at..text.len().min(at + usize::from(overwrites)), [byte]);
        }
        match self.saved_as {
            SavedAs::Plain => text,
            SavedAs::Crlf => with_crlf(&text),
            SavedAs::Utf8WithMark => [b"\xef\xbb\xbf", &text[..]].concat(),
            SavedAs::Utf16 => [0xff, 0xfe]
                .into_iter()
                .chain(text.into_iter().flat_map(|byte| [byte, 0]))
                .collect(),
        }
    }
}

/// A reader that gives a few bytes at a time, and is sometimes interrupted.
struct Trickle<'a> {
    rest: &'a [u8],
    longest: usize,
    entropy: Entropy,
}

impl<'a> Trickle<'a> {
    fn new(text: &'a [u8], longest: usize, seed: u64) -> Self {
        let longest = longest.max(text.len() / MOST_PIECES);
        Self { rest: text, longest, entropy: Entropy::new(seed) }
    }
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.entropy.below(self.longest + 1) {
            0 => Err(io::ErrorKind::Interrupted.into()),
            length => self.rest.by_ref().take(length as u64).read(buffer),
        }
    }
}
