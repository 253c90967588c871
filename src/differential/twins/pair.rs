//! Two functions as a problem, so that they go through the same code as a judge's.

use std::fmt;
use std::marker::PhantomData;

use arbitrary::{Arbitrary, Unstructured};
use serde::{Deserialize, Serialize};

use super::functions::Twins;
use crate::differential::regression::one_line;
use crate::problem::{Entropy, Family, Format, Generate, Problem, SyntaxError, Text};

/// How often a generator is asked for a valid case before it is taken to have none.
const ATTEMPTS: usize = 2000;

/// The problem whose engines are the two functions of `T`.
///
/// Where the harness needs a case as text, as in a fuzzer's seed, that is a line of RON.
#[derive(Arbitrary, Serialize, Deserialize)]
#[arbitrary(bound = "")]
#[serde(bound = "")]
pub struct Pair<T>(PhantomData<fn() -> T>);

impl<T: Twins> Problem for Pair<T> {
    const NAME: &str = T::NAME;
    const TITLE: &str = T::NAME;
    /// No judge sets it.
    const NUMBER: u32 = 0;

    type Case = T::Case;
    type Answer = T::Answer;
    type Backend = ();

    fn reference(&self, case: &T::Case) -> T::Answer {
        T::reference(case)
    }

    fn optimized(&self, (): (), case: &T::Case) -> T::Answer {
        T::optimized(case)
    }
}

impl<T: Twins> Format for Pair<T> {
    fn parse(&self, text: &mut Text) -> Result<Option<T::Case>, SyntaxError> {
        text.skip_blanks();
        let Some(line) = text.line() else { return Ok(None) };
        let case = ron::de::from_bytes(line.bytes).ok().filter(T::is_valid);
        case.map(Some).ok_or_else(|| line.error("a valid case in RON"))
    }

    fn write_case(&self, _: u64, case: &T::Case, out: &mut Vec<u8>) {
        out.extend(one_line(case).bytes().chain(*b"\n"));
    }

    fn write_answer(&self, _: u64, answer: &T::Answer, out: &mut Vec<u8>) {
        out.extend(one_line(answer).bytes().chain(*b"\n"));
    }
}

impl<T: Twins> Generate for Pair<T> {
    const FAMILIES: &[Family<Self>] =
        &[Family::strict("any", "any valid case", |_, u| Ok(valid_case::<T>(u)))];

    fn most_cases(&self) -> usize {
        100
    }

    fn is_strict(&self, case: &T::Case) -> bool {
        T::is_valid(case)
    }

    fn smaller(&self, case: &T::Case) -> impl Iterator<Item = T::Case> {
        T::smaller(case)
    }
}

/// The case that these bytes make or, failing that, the first from random bytes that they seed.
fn valid_case<T: Twins>(u: &mut Unstructured) -> T::Case {
    let bytes = u.peek_bytes(u.len()).unwrap_or_default();
    let attempt = |u: &mut Unstructured| T::generate(u).ok().filter(T::is_valid);
    let retry = || {
        let seed = bytes.iter().fold(0u64, |seed, &byte| seed.wrapping_mul(257) ^ u64::from(byte));
        let mut entropy = Entropy::new(seed);
        (0..ATTEMPTS).find_map(|_| attempt(&mut Unstructured::new(&entropy.bytes(Entropy::PLENTY))))
    };
    attempt(u).or_else(retry).unwrap_or_else(|| {
        panic!(
            "no valid case of {} in {ATTEMPTS} attempts: write `Twins::generate` for it",
            T::NAME
        )
    })
}

// Deriving these would ask the same of `T`, which only lends its name to the functions.

impl<T> Default for Pair<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<T> Clone for Pair<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> PartialEq for Pair<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T: Twins> fmt::Debug for Pair<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(T::NAME)
    }
}
