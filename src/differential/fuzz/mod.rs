//! Targets for libFuzzer, each of which takes one line:
//!
//! ```text
//! libfuzzer_sys::fuzz_target!(|input: CaseInput<NumPuzz>| input.check());
//! ```
//!
//! The first [`CONTROL_BYTES`] choose the rules and a family or a splitting. For the case target,
//! the rest drive that family's generator, or are judge text if none is chosen. For the text target
//! they are always judge text. So one [`seed`] file suits both.

mod parts;
mod seed;

use std::fmt;
use std::path::Path;

use arbitrary::{Arbitrary, Unstructured};

use super::finding::Finding;
use super::oracle::Trial;
use super::panics::Hush;
use super::regression::one_line;
use crate::problem::Generate;
pub use parts::CONTROL_BYTES;
pub(super) use parts::Parts;
pub use seed::seed;

const GUARDS: &str = "Found by fuzzing.";

/// The case target: holds the engines against each other on the case that these bytes make.
///
/// # Panics
/// If they disagree, with the shrunk case as RON.
pub fn case_target<P: Generate>(bytes: &[u8]) {
    CaseInput(Trial::<P>::from_bytes(bytes)).check();
}

/// The text target: compares whole runs over these bytes.
///
/// # Panics
/// If they differ, with the case as RON.
pub fn text_target<P: Generate>(bytes: &[u8]) {
    TextInput(Parts::<P>::of(bytes)).check();
}

/// The input of the [case target](case_target), as a type that `cargo fuzz fmt` can show.
pub struct CaseInput<P: Generate>(Option<Trial<P>>);

impl<P: Generate> CaseInput<P> {
    /// Holds the engines against each other.
    ///
    /// # Panics
    /// If they disagree, with the shrunk case as RON.
    #[track_caller]
    pub fn check(self) {
        if let Some(finding) = self.finding() {
            panic!("{}", finding.report(None));
        }
    }

    /// Like [`check`](Self::check), but a failure is also saved under `corpus`.
    #[track_caller]
    pub fn check_and_save(self, corpus: impl AsRef<Path>) {
        if let Some(finding) = self.finding() {
            panic!("{}", finding.report(Some(corpus.as_ref())));
        }
    }

    fn finding(self) -> Option<Finding<P>> {
        let trial = self.0?;
        let _hush = Hush::new();
        let first = trial.check().err()?;
        let trial = trial.shrunk();
        let reason = trial.check().err().unwrap_or(first).to_string();
        Some(Finding { reason, guards: GUARDS, trial, text: None })
    }
}

impl<'a, P: Generate> Arbitrary<'a> for CaseInput<P> {
    fn arbitrary(u: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self(Trial::from_bytes(u.bytes(u.len())?)))
    }
}

impl<P: Generate> fmt::Debug for CaseInput<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Some(trial) => f.write_str(&trial.fields()),
            None => f.write_str("no case"),
        }
    }
}

/// The input of the [text target](text_target), as a type that `cargo fuzz fmt` can show.
pub struct TextInput<'a, P>(Option<Parts<'a, P>>);

impl<P: Generate> TextInput<'_, P> {
    /// Compares whole runs.
    ///
    /// # Panics
    /// If they differ, with the case as RON.
    #[track_caller]
    pub fn check(self) {
        if let Some(finding) = self.finding() {
            panic!("{}", finding.report(None));
        }
    }

    fn finding(self) -> Option<Finding<P>> {
        let _hush = Hush::new();
        let parts = self.0?;
        let reason = parts.check_as_text().err()?.to_string();
        let (trial, text) = parts.to_keep();
        Some(Finding { reason, guards: GUARDS, trial, text })
    }
}

impl<'a, P: Generate> Arbitrary<'a> for TextInput<'a, P> {
    fn arbitrary(u: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self(Parts::of(u.bytes(u.len())?)))
    }
}

impl<P: Generate> fmt::Debug for TextInput<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(parts) = &self.0 else { return f.write_str("no text") };
        writeln!(f, "rules: {},", one_line(&parts.rules))?;
        writeln!(f, "{:?},", parts.splitting())?;
        write!(f, "text: b\"{}\",", parts.payload.escape_ascii())
    }
}
