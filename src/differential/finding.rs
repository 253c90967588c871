//! The report of a failed test: why it failed, and one case as RON.

use std::path::Path;

use super::corpus;
use super::oracle::Trial;
use super::panics::catch;
use super::regression::{Regression, one_line};
use crate::problem::Format;
use crate::wording::escaped;

/// A failure, as small as it is going to get.
pub(super) struct Finding<P: Format> {
    pub reason: String,
    pub guards: &'static str,
    pub trial: Trial<P>,
    /// The whole input, if the case alone does not show the failure.
    pub text: Option<Vec<u8>>,
}

impl<P: Format> Finding<P> {
    /// The text to fail the test with. The case is saved under `corpus`, if that is given.
    pub fn report(self, corpus: Option<&Path>) -> String {
        let Self { reason, guards, trial, text } = self;
        // A panic message or a custom `Debug` may quote control characters from the case.
        let reason = escaped(reason);
        let Trial { rules, case } = &trial;
        // Where the reference engine is the one that panics, the other's answer is the best there is.
        let answer = catch(|| rules.reference(case))
            .or_else(|_| catch(|| rules.optimized(Default::default(), case)));
        let Ok(answer) = answer else {
            return format!(
                "{reason}\nNeither engine has an answer to store for\n{}",
                trial.fields()
            );
        };
        let mut regression = Regression::with_answer(trial, answer, guards.into());
        regression.text = text;
        let saved = match corpus.map(|all| corpus::save(&all.join(P::NAME), "found", &regression)) {
            Some(Ok(path)) => format!("Saved as {}", path.display()),
            Some(Err(error)) => format!("Not saved: {error}"),
            None => String::new(),
        };
        format!("{reason}\n{}{saved}", regression.to_ron())
    }
}

impl<P: Format> Trial<P> {
    /// The lines that a RON file would have for this trial.
    pub(super) fn fields(&self) -> String {
        let case = format!("case: {},", one_line(&self.case));
        if self.rules == P::default() {
            return case;
        }
        format!("rules: {},\n{case}", one_line(&self.rules))
    }
}
