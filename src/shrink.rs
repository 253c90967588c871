//! The one shrinking loop, which serves the oracle, proptest and `stress`.
//!
//! It makes small edits to a failing case, and keeps each one after which the case still fails. A
//! case is only ever replaced by one of a lower measure, so the loop ends. A candidate that passed
//! before the first failing one of its batch is cached and not offered again. Those after it are not
//! cached, so a caller that tests ahead may test them twice.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::time::Instant;

/// The ways to make one kind of case smaller.
pub trait Shrinker {
    /// What is shrunk.
    type Case;
    /// One kind of edit, such as "delete a span of elements".
    type Pass;
    /// One edit. The loop passes over many without applying them, so it should be cheap to make.
    type Edit;
    /// The order on cases, simplest first. Cases of equal measure count as the same case.
    type Measure: Ord + Hash;

    /// The passes in the order to try them, the boldest first.
    fn passes(&self) -> impl Iterator<Item = Self::Pass>;

    /// The edits of one pass, the boldest first.
    fn edits(&self, case: &Self::Case, pass: &Self::Pass) -> impl Iterator<Item = Self::Edit>;

    /// The edited case, unless it would not be valid.
    fn apply(&self, case: &Self::Case, edit: Self::Edit) -> Option<Self::Case>;

    /// Where a case stands in the order.
    fn measure(&self, case: &Self::Case) -> Self::Measure;
}

/// Why shrinking stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// No edit gives a smaller case that fails.
    Settled,
    /// The deadline came first.
    OutOfTime,
}

/// Cases to test, each with its position among them.
pub type Candidates<'a, C> = &'a mut dyn Iterator<Item = (usize, C)>;

/// Shrinks `case` in place, so that it holds the best so far even after an error.
///
/// `first_failing` returns the earliest candidate that still fails. It may look ahead, as it does
/// when it tests several at once, without changing the result.
///
/// ```
/// use std::time::{Duration, Instant};
/// use twinjudge::shrink::{Ending, Shrinker, minimize};
///
/// struct Subtract;
///
/// impl Shrinker for Subtract {
///     type Case = u32;
///     type Pass = ();
///     type Edit = u32;
///     type Measure = u32;
///
///     fn passes(&self) -> impl Iterator<Item = ()> {
///         [()].into_iter()
///     }
///     fn edits(&self, _: &u32, (): &()) -> impl Iterator<Item = u32> {
///         (0..32).rev().map(|bit| 1 << bit)
///     }
///     fn apply(&self, number: &u32, amount: u32) -> Option<u32> {
///         number.checked_sub(amount)
///     }
///     fn measure(&self, number: &u32) -> u32 {
///         *number
///     }
/// }
///
/// let mut number = 1_000_000;
/// let deadline = Instant::now() + Duration::from_secs(60);
/// let ending = minimize(&Subtract, &mut number, deadline, |candidates| {
///     Ok::<_, ()>(candidates.filter(|&(_, number)| number >= 362).next())
/// });
/// assert_eq!((number, ending), (362, Ok(Ending::Settled)));
/// ```
pub fn minimize<S: Shrinker, E>(
    shrinker: &S,
    case: &mut S::Case,
    deadline: Instant,
    mut first_failing: impl FnMut(Candidates<S::Case>) -> Result<Option<(usize, S::Case)>, E>,
) -> Result<Ending, E> {
    let mut passed = HashSet::new();
    loop {
        let mut has_shrunk = false;
        for pass in shrinker.passes() {
            // The edits before a success have just been tried, so the pass goes on from there.
            let (mut resume_at, mut last_success, mut streak) = (0, 0, 0_u32);
            loop {
                let mut offered = Vec::new();
                let found = {
                    let edits = shrinker.edits(case, &pass).enumerate().skip(resume_at);
                    let edits = edits.take_while(|_| Instant::now() < deadline);
                    let bound = shrinker.measure(case);
                    let candidates = edits.filter_map(|(index, edit)| {
                        let smaller = shrinker.apply(case, edit)?;
                        let measure = shrinker.measure(&smaller);
                        let key = (measure < bound).then(|| fingerprint(&measure))?;
                        passed.insert(key).then(|| offered.push((index, key)))?;
                        Some(smaller)
                    });
                    first_failing(&mut candidates.enumerate())?
                };
                let Some((position, smaller)) = found else { break };
                // Forgetting what was looked at ahead keeps the result the same on any machine.
                for (_, key) in &offered[position..] {
                    passed.remove(key);
                }
                let (index, _) = offered[position];
                streak = if index == last_success { streak + 1 } else { 1 };
                last_success = index;
                // A timid edit that works again and again may have opened the way for a bolder one.
                resume_at = if streak >= 8 && streak.is_power_of_two() { 0 } else { index };
                *case = smaller;
                has_shrunk = true;
            }
        }
        if Instant::now() >= deadline {
            return Ok(Ending::OutOfTime);
        }
        if !has_shrunk {
            return Ok(Ending::Settled);
        }
    }
}

fn fingerprint(measure: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(measure)
}

#[test]
fn small_steps_that_keep_working_do_not_crowd_out_large_ones() {
    struct Subtract;
    impl Shrinker for Subtract {
        type Case = u32;
        type Pass = ();
        type Edit = u32;
        type Measure = u32;

        fn passes(&self) -> impl Iterator<Item = ()> {
            [()].into_iter()
        }
        fn edits(&self, _: &u32, (): &()) -> impl Iterator<Item = u32> {
            [10_000, 100, 1].into_iter()
        }
        /// The large steps are not valid at first.
        fn apply(&self, &number: &u32, amount: u32) -> Option<u32> {
            number.checked_sub(amount).filter(|_| amount == 1 || number < 100_000)
        }
        fn measure(&self, number: &u32) -> u32 {
            *number
        }
    }
    let (mut number, mut tests) = (100_002, 0);
    let deadline = Instant::now() + std::time::Duration::from_secs(600);
    let ending = minimize(&Subtract, &mut number, deadline, |candidates| {
        tests += 1;
        Ok::<_, ()>(candidates.next())
    });
    assert_eq!((number, ending), (0, Ok(Ending::Settled)));
    assert!(tests < 300, "{tests}");
}
