//! A problem's generators and its shrinker, as a proptest strategy.

use std::cell::{Cell, OnceCell};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use proptest::prelude::*;
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::TestRunner;

use crate::differential::oracle::Trial;
use crate::differential::panics::catch;
use crate::differential::shrink::{BUDGET, STOPPED_EARLY, try_shrink};
use crate::problem::{Entropy, Generate};
use crate::shrink::Ending;

/// Bytes make no trial if the rules' `Arbitrary` refuses them. It may do so this often in a row.
const ATTEMPTS: usize = 32;

/// Cases from every family, under any rules. They shrink through [`Generate::smaller`].
///
/// proptest stops shrinking after four attempts for each case that it ran, unless it is given
/// another limit, as it is by [`config`](super::config). If shrinking times out, a line on stderr
/// says so.
pub fn trials<P: Generate>() -> impl Strategy<Value = Trial<P>> {
    Trials { decode_trial: Trial::from_bytes, is_minimal: None }
}

/// [`trials`] that go on past a generator's panic, and leave the first in `panic`.
///
/// A generator may run the optimized engine to search for hard cases. If that is what panics, the
/// oracle is about to find a case that shows it, which is the better report.
///
/// `is_minimal` is set once shrinking reaches a fixed point, and so not if proptest interrupts it.
pub(super) fn trials_past_panics<P: Generate>(
    panic: &OnceCell<String>,
    is_minimal: Arc<AtomicBool>,
) -> impl Strategy<Value = Trial<P>> {
    let decode_trial = |bytes: &[u8]| {
        catch(|| Trial::from_bytes(bytes)).map_err(|first| panic.set(first)).ok().flatten()
    };
    Trials { decode_trial, is_minimal: Some(is_minimal) }
}

/// The trials that a function makes of random bytes.
struct Trials<F> {
    decode_trial: F,
    /// `None` if no caller reports how shrinking ended.
    is_minimal: Option<Arc<AtomicBool>>,
}

impl<F> fmt::Debug for Trials<F> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("trials()")
    }
}

impl<P: Generate, F: Fn(&[u8]) -> Option<Trial<P>>> Strategy for Trials<F> {
    type Tree = Tree<P>;
    type Value = Trial<P>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        for _ in 0..ATTEMPTS {
            let mut entropy = Entropy::new(any::<u64>().new_tree(runner)?.current());
            // Few bytes make a simple case.
            let length = [16 + entropy.below(184), Entropy::PLENTY][entropy.below(2)];
            let mut bytes = entropy.bytes(length);
            // The first byte chooses the family, and 0 would choose none.
            bytes[0] = 1 + entropy.below(P::FAMILIES.len()) as u8;
            if let Some(best) = (self.decode_trial)(&bytes) {
                let is_minimal = self.is_minimal.clone();
                return Ok(Tree {
                    best,
                    candidate: None,
                    is_tested: Cell::new(false),
                    shrinking: None,
                    is_minimal,
                });
            }
        }
        Err("random bytes make no trial".into())
    }
}

/// proptest tests [`current`](ValueTree::current), and then calls `simplify` if it failed or
/// `complicate` if it passed.
struct Tree<P: Generate> {
    best: Trial<P>,
    /// The smaller case that is being tested.
    candidate: Option<P::Case>,
    /// Whether `current` has returned `candidate`.
    is_tested: Cell<bool>,
    shrinking: Option<Shrinking<P>>,
    is_minimal: Option<Arc<AtomicBool>>,
}

impl<P: Generate> Tree<P> {
    /// Gives the verdict on the candidate, if there is one, and takes the next.
    fn advance(&mut self, has_failed: bool) {
        let shrinking = self
            .shrinking
            .get_or_insert_with(|| Shrinking::start(self.best.clone(), self.is_minimal.clone()));
        if let Some(tested) = self.candidate.take() {
            let _ = shrinking.verdicts.send(has_failed);
            if has_failed {
                self.best.case = tested;
            }
        }
        self.candidate = shrinking.candidates.recv().ok();
        self.is_tested.set(false);
    }
}

impl<P: Generate> ValueTree for Tree<P> {
    type Value = Trial<P>;

    fn current(&self) -> Trial<P> {
        self.is_tested.set(true);
        let case = self.candidate.as_ref().unwrap_or(&self.best.case).clone();
        Trial { rules: self.best.rules.clone(), case }
    }

    fn simplify(&mut self) -> bool {
        self.advance(true);
        self.candidate.is_some()
    }

    /// After the last candidate, going back to the best case counts as a change too.
    fn complicate(&mut self) -> bool {
        let has_candidate = self.candidate.is_some();
        if has_candidate && self.is_tested.get() {
            self.advance(false);
        } else if has_candidate {
            // proptest has reached one of its limits, and is backing out without running the test.
            (self.candidate, self.shrinking) = (None, None);
        }
        has_candidate
    }
}

/// The shrinking loop wants to call the test, and so does proptest. So the loop runs on a thread of
/// its own, where its "test" is to send a candidate here and wait for the verdict.
struct Shrinking<P: Generate> {
    candidates: Receiver<P::Case>,
    verdicts: Sender<bool>,
}

impl<P: Generate> Shrinking<P> {
    fn start(Trial { rules, case }: Trial<P>, is_minimal: Option<Arc<AtomicBool>>) -> Self {
        let (offer, candidates) = mpsc::channel();
        let (verdicts, verdict) = mpsc::channel();
        let shrink = move || {
            let result = try_shrink(&rules, case, Instant::now() + BUDGET, |candidate| {
                let _ = offer.send(candidate.clone());
                verdict.recv()
            });
            // `offer` is still open, so the receiver cannot see the end before this has run.
            match (result, is_minimal) {
                (Ok((_, Ending::Settled)), Some(flag)) => flag.store(true, Ordering::Release),
                (Ok((_, Ending::OutOfTime)), None) => eprintln!("{STOPPED_EARLY}"),
                _ => {}
            }
        };
        // Without a name, a panic in the problem's own `smaller` would be hushed.
        thread::Builder::new().name("shrinking".into()).spawn(shrink).expect("a thread can start");
        Self { candidates, verdicts }
    }
}
