//! Drawing, shrinking and checking single cases.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use twinjudge::differential::{Regression, Trial, shrink};
use twinjudge::problem::{Backend, Engine, Family, Generate, Reach, Sampler};

use crate::deadline::deadline;

/// Cases of one family, which are checked to be strict if it says so.
pub fn sample<P: Generate>(rules: &P, family: &str, count: usize) -> Vec<P::Case> {
    sample_lazily(rules, family, count).collect()
}

/// [`sample`], for a test that stops at its first matches.
pub fn sample_lazily<P: Generate>(
    rules: &P,
    name: &str,
    count: usize,
) -> impl Iterator<Item = P::Case> {
    let guard = deadline();
    let family: &'static Family<P> = P::FAMILIES.iter().find(|known| known.name == name).unwrap();
    let extremes = [&[][..], &[255; 3000], &[1; 20]].map(|bytes| family.case(rules, bytes));
    let random = Sampler::new(rules, vec![family].leak(), 1).take(count).map(|(_, case)| case);
    extremes.into_iter().chain(random).inspect(move |case| {
        let _guard = &guard;
        let is_as_declared = family.reach != Reach::Strict || rules.is_strict(case);
        assert!(is_as_declared, "{name} under {rules:?} made {case:?}");
    })
}

pub fn shrunk<P: Generate>(case: P::Case, fails: impl FnMut(&P::Case) -> bool) -> P::Case {
    shrink(&P::default(), case, Instant::now() + Duration::from_secs(120), fails)
}

/// Compares the evidence of every back end with the reference's, and prints a failure as RON.
///
/// `Trial::check` would run each back end a second time to test the fast path for input, which the
/// properties and `fast_paths` cover.
#[track_caller]
pub fn agree<P: Generate>(rules: P, case: P::Case) {
    let _deadline = deadline();
    let is_equal = catch_unwind(AssertUnwindSafe(|| {
        let expected = rules.evidence(Engine::Reference, &case);
        P::Backend::all()
            .into_iter()
            .all(|backend| rules.evidence(Engine::Optimized(backend), &case) == expected)
    }));
    if !is_equal.unwrap_or(false) {
        let trial = Trial { rules, case };
        let reason = trial.check().map_or_else(
            |error| error.to_string(),
            |()| "a disagreement that did not repeat".into(),
        );
        panic!("{reason}\n{}", Regression::new(trial, "Found by a sweep.").to_ron());
    }
}
