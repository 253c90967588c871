//! Makes a failing case small enough to follow by hand.

use std::cmp::Reverse;
use std::convert::Infallible;
use std::hash::{Hash, Hasher};
use std::iter;
use std::time::{Duration, Instant};

use super::oracle::Trial;
use super::panics::Hush;
use super::regression::one_line;
use crate::problem::Generate;
use crate::shrink::{Ending, Shrinker, minimize};

/// How long a failing trial is shrunk for, at most.
pub(super) const BUDGET: Duration = Duration::from_secs(20);

/// Shrinking reaches a fixed point with the first `COARSE_EDIT_COUNT` neighbours of each case before
/// it tries the rest. A long list is then cut before its items are edited one at a time, each at a
/// cost that is linear in its length.
const COARSE_EDIT_COUNT: usize = 64;

/// The line that accompanies a case whose shrinking did not reach a fixed point.
pub(super) const STOPPED_EARLY: &str = "Shrinking stopped early, so a smaller case may fail too.";

/// The smallest case found by `deadline` that still `fails`. It is strict if `case` is.
pub fn shrink<P: Generate>(
    rules: &P,
    case: P::Case,
    deadline: Instant,
    mut fails: impl FnMut(&P::Case) -> bool,
) -> P::Case {
    let Ok((smallest, _)) =
        try_shrink(rules, case, deadline, |case| Ok::<_, Infallible>(fails(case)));
    smallest
}

/// [`shrink`], with a fallible test. Also returns why shrinking stopped.
pub(super) fn try_shrink<P: Generate, E>(
    rules: &P,
    case: P::Case,
    deadline: Instant,
    mut fails: impl FnMut(&P::Case) -> Result<bool, E>,
) -> Result<(P::Case, Ending), E> {
    let stays_strict = rules.is_strict(&case);
    let mut best = Descendant { generation: 0, case };
    let mut run_phase = |edit_limit| {
        let neighbours = Neighbours { rules, stays_strict, edit_limit };
        minimize(&neighbours, &mut best, deadline, |candidates| {
            for (position, candidate) in candidates {
                if fails(&candidate.case)? {
                    return Ok(Some((position, candidate)));
                }
            }
            Ok(None)
        })
    };
    run_phase(COARSE_EDIT_COUNT)?;
    let ending = run_phase(usize::MAX)?;
    Ok((best.case, ending))
}

impl<P: Generate> Trial<P> {
    /// The smallest trial found on which the engines still disagree, or this one if they agree.
    ///
    /// If shrinking times out, a line on stderr says so.
    pub fn shrunk(self) -> Self {
        let fails = |case: &P::Case| {
            Self { rules: self.rules.clone(), case: case.clone() }.check().is_err()
        };
        if !fails(&self.case) {
            return self;
        }
        let _hush = Hush::new();
        let deadline = Instant::now() + BUDGET;
        let Ok((case, ending)) = try_shrink(&self.rules, self.case.clone(), deadline, |case| {
            Ok::<_, Infallible>(fails(case))
        });
        if ending == Ending::OutOfTime {
            eprintln!("{STOPPED_EARLY}");
        }
        Self { case, ..self }
    }
}

/// A problem's [`smaller`](Generate::smaller) neighbours, as the one pass of a [`Shrinker`].
struct Neighbours<'a, P> {
    rules: &'a P,
    stays_strict: bool,
    /// How many neighbours of each case are tried.
    edit_limit: usize,
}

/// A case, and how many calls of `smaller` led to it.
struct Descendant<C> {
    generation: u64,
    case: C,
}

/// A problem does not state its order on cases, only that each neighbour is smaller. So a later
/// generation counts as smaller, whatever it looks like.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    generation: Reverse<u64>,
    ron: String,
}

/// A case that has passed is not tried again when a later generation leads to it too.
impl Hash for Rank {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.ron.hash(state);
    }
}

impl<P: Generate> Shrinker for Neighbours<'_, P> {
    type Case = Descendant<P::Case>;
    type Pass = ();
    type Edit = P::Case;
    type Measure = Rank;

    fn passes(&self) -> impl Iterator<Item = ()> {
        iter::once(())
    }

    fn edits(&self, parent: &Self::Case, (): &()) -> impl Iterator<Item = P::Case> {
        self.rules.smaller(&parent.case).take(self.edit_limit)
    }

    fn apply(&self, parent: &Self::Case, case: P::Case) -> Option<Self::Case> {
        let is_allowed = !self.stays_strict || self.rules.is_strict(&case);
        is_allowed.then_some(Descendant { generation: parent.generation + 1, case })
    }

    fn measure(&self, Descendant { generation, case }: &Self::Case) -> Rank {
        Rank { generation: Reverse(*generation), ron: one_line(case) }
    }
}
