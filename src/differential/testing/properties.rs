//! Runs a law over many trials, and reports a failure as one shrunk RON case.

use std::cell::OnceCell;
use std::marker::PhantomData;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestError, TestRunner};

use super::strategy::trials_past_panics;
use super::watchdog;
use crate::differential::finding::Finding;
use crate::differential::oracle::Trial;
use crate::differential::panics::{Hush, catch};
use crate::differential::shrink::STOPPED_EARLY;
use crate::problem::Generate;
use crate::wording::escaped;

/// proptest's settings for so many cases from a fixed seed, with no file of its own for failures.
///
/// Its variables, such as `PROPTEST_CASES` and `PROPTEST_RNG_SEED`, override these.
pub fn config(cases: u32) -> Config {
    proptest::test_runner::contextualize_config(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        // Shrinking is limited by time instead. `u32::MAX` would stand for the default.
        max_shrink_iters: u32::MAX - 1,
        ..Config::default()
    })
}

/// Short for [`Properties::new`] and then [`Properties::for_all`].
#[track_caller]
pub fn for_all<P: Generate, S: Strategy>(
    cases: u32,
    extra: S,
    law: impl Fn(&Trial<P>, S::Value) -> TestCaseResult,
) {
    Properties::new(cases).for_all(extra, law);
}

/// Property tests of one problem.
///
/// A check that fails panics with the reason, the seed and one shrunk case as RON. An engine that
/// never ends cannot be stopped, so its case is printed and the process exits.
#[derive(Clone, Debug)]
#[must_use = "nothing is checked until a method says what to check"]
pub struct Properties<P> {
    config: Config,
    corpus: Option<PathBuf>,
    problem: PhantomData<P>,
}

impl<P: Generate> Properties<P> {
    /// Tests of so many trials, set up by [`config`].
    pub fn new(cases: u32) -> Self {
        Self { config: config(cases), corpus: None, problem: PhantomData }
    }

    /// Also saves a failure, in this problem's folder under `corpus`.
    pub fn save_to(self, corpus: impl Into<PathBuf>) -> Self {
        Self { corpus: Some(corpus.into()), ..self }
    }

    /// Checks a law of your own, on trials that each come with an `extra` value.
    #[track_caller]
    pub fn for_all<S: Strategy>(
        &self,
        extra: S,
        law: impl Fn(&Trial<P>, S::Value) -> TestCaseResult,
    ) {
        self.run(extra, law, |_, _| None);
    }

    /// The same tests on one trial in so many, for a law that is slow or needs few.
    pub(super) fn one_in(&self, trials: u32) -> Self {
        let config = Config { cases: self.config.cases.div_ceil(trials), ..self.config.clone() };
        Self { config, ..self.clone() }
    }

    /// `text` gives the whole input that the law was about, if it was about one.
    #[track_caller]
    pub(super) fn run<S: Strategy>(
        &self,
        extra: S,
        law: impl Fn(&Trial<P>, S::Value) -> TestCaseResult,
        text: impl Fn(&Trial<P>, &S::Value) -> Option<Vec<u8>>,
    ) {
        let seed = format!("PROPTEST_RNG_SEED={}", self.config.rng_seed);
        let generator_panic = OnceCell::new();
        let is_minimal = Arc::new(AtomicBool::new(false));
        let strategy = (trials_past_panics(&generator_panic, Arc::clone(&is_minimal)), extra);
        let result = watchdog::watch(&seed, self.corpus.as_deref(), |watchdog| {
            let hush_once_failed = OnceCell::new();
            TestRunner::new(self.config.clone()).run(&strategy, |(trial, extra)| {
                let text = text(&trial, &extra);
                let result = watchdog.blaming(trial.clone(), text, || catch(|| law(&trial, extra)));
                let result = result.unwrap_or_else(|panic| Err(TestCaseError::fail(panic)));
                if let Err(TestCaseError::Fail(_)) = result {
                    hush_once_failed.get_or_init(Hush::new);
                }
                result
            })
        });
        match (result, generator_panic.get()) {
            (Err(TestError::Fail(reason, (trial, extra))), _) => {
                let text = text(&trial, &extra);
                let is_extra_needed = text.is_none() && size_of_val(&extra) > 0;
                let with = if is_extra_needed { format!(", with {extra:?}") } else { "".into() };
                let mut reason = format!("{reason}\n{seed}{with}");
                if !is_minimal.load(Ordering::Acquire) {
                    reason = format!("{reason}\n{STOPPED_EARLY}");
                }
                let finding = Finding { reason, guards: "Found by proptest.", trial, text };
                panic!("{}", finding.report(self.corpus.as_deref()));
            }
            (_, Some(panic)) => panic!("a generator failed with {}\n{seed}", escaped(panic)),
            (Err(TestError::Abort(reason)), None) => panic!("{reason}\n{seed}"),
            (Ok(()), None) => {}
        }
    }
}
