//! What any bytes mean as a test, for proptest and libFuzzer alike.

use std::iter;

use arbitrary::Unstructured;

use crate::differential::oracle::{Disagreement, LARGEST_CHUNK, Trial, check_text};
use crate::differential::panics::catch;
use crate::problem::{Generate, Text};
use crate::solve::{Splitting, read_cases};

/// The length of the part that is not the case.
pub const CONTROL_BYTES: usize = 8;

/// The bytes of a test, taken apart.
pub struct Parts<'a, P> {
    /// The first byte, which chooses the family or the splitting.
    choice: usize,
    pub rules: P,
    pub payload: &'a [u8],
}

impl<'a, P: Generate> Parts<'a, P> {
    pub fn of(bytes: &'a [u8]) -> Option<Self> {
        let ([choice, rules @ ..], payload) = bytes.split_first_chunk::<CONTROL_BYTES>()?;
        let rules = P::arbitrary(&mut Unstructured::new(rules)).ok()?;
        Some(Self { choice: usize::from(*choice), rules, payload })
    }

    pub fn splitting(&self) -> Splitting {
        let threads = Some(2 + self.choice / LARGEST_CHUNK);
        Splitting { chunk_bytes: 1 + self.choice % LARGEST_CHUNK, threads }
    }

    pub fn check_as_text(&self) -> Result<(), Disagreement> {
        check_text(&self.rules, self.payload, [self.splitting()])
    }

    /// What a regression keeps of the text: the case that the engines disagree on, shrunk, or else
    /// any case and the whole text.
    pub fn to_keep(&self) -> (Trial<P>, Option<Vec<u8>>) {
        let trial = |case| Trial { rules: self.rules.clone(), case };
        // It may be the parser that panics.
        let cases = catch(|| self.cases()).unwrap_or_default();
        let trials: Vec<_> = cases.into_iter().map(trial).collect();
        if let Some(failing) = trials.iter().find(|trial| trial.check().is_err()) {
            return (failing.clone().shrunk(), None);
        }
        let simplest = || trial(P::FAMILIES[0].case(&self.rules, &[]));
        (trials.into_iter().next().unwrap_or_else(simplest), Some(self.payload.into()))
    }

    /// The cases in the payload, up to its first error.
    fn cases(&self) -> Vec<P::Case> {
        read_cases(&self.rules, self.payload).unwrap_or_else(|_| {
            let mut text = Text::new(self.payload);
            let _ = self.rules.parse_header(&mut text);
            iter::from_fn(|| self.rules.parse(&mut text).ok()?).collect()
        })
    }
}

impl<P: Generate> Trial<P> {
    /// The trial that the case target makes of these bytes, if they make one.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let parts = Parts::<P>::of(bytes)?;
        let case = match (parts.choice % (P::FAMILIES.len() + 1)).checked_sub(1) {
            Some(family) => P::FAMILIES[family].case(&parts.rules, parts.payload),
            None => parts.cases().into_iter().next()?,
        };
        Some(Self { rules: parts.rules, case })
    }
}
