//! Mistakes in a judge problem's text, which its answers alone would not show.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use arbitrary::Arbitrary;
use serde::{Deserialize, Serialize};
use twinjudge::differential::import::{Source, import};
use twinjudge::differential::testing::Properties;
use twinjudge::differential::{Regression, Trial};
use twinjudge::problem::{Backend, Family, Format, Generate, Problem, SyntaxError, Text};

use crate::report;

const NONE: u8 = 0;
const NO_BOUNDARY: u8 = 1;
const WRONG_FAST_PATH: u8 = 2;
const FAST_PATH_LOSES_THE_CASE: u8 = 3;
const IDLE_FAST_PATH: u8 = 4;
const WRONG_FROM_200: u8 = 5;
const COUNTS_BYTES: u8 = 6;

/// The bytes that `boundary` has been given, under `COUNTS_BYTES`.
static SEARCHED: AtomicUsize = AtomicUsize::new(0);

/// A case is two numbers, on a line each, and then a blank line. The answer is their sum.
#[derive(Clone, Debug, Default, PartialEq, Arbitrary, Serialize, Deserialize)]
struct Add<const BUG: u8>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Path {
    #[default]
    Usual,
    Rare,
}

impl Backend for Path {
    fn all() -> Vec<Self> {
        vec![Self::Usual, Self::Rare]
    }
}

impl<const BUG: u8> Problem for Add<BUG> {
    const NAME: &str = "add";
    const TITLE: &str = "A + B";
    const NUMBER: u32 = 1;
    type Case = (u8, u8);
    type Answer = u16;
    type Backend = Path;

    fn reference(&self, &(a, b): &(u8, u8)) -> u16 {
        u16::from(a) + u16::from(b)
    }

    fn optimized(&self, _: Path, &(a, b): &(u8, u8)) -> u16 {
        u16::from(b) + u16::from(a) + u16::from(BUG == WRONG_FROM_200 && a >= 200)
    }
}

impl<const BUG: u8> Format for Add<BUG> {
    fn parse(&self, text: &mut Text) -> Result<Option<(u8, u8)>, SyntaxError> {
        text.skip_blanks();
        if text.rest().is_empty() {
            return Ok(None);
        }
        let mut number = || {
            let line = text.line().ok_or_else(|| text.ended("a number"))?;
            String::from_utf8_lossy(line.bytes).parse().map_err(|_| line.error("a number"))
        };
        let case = (number()?, number()?);
        text.skip_blanks();
        Ok(Some(case))
    }

    fn boundary(&self, bytes: &[u8]) -> usize {
        if BUG == COUNTS_BYTES {
            SEARCHED.fetch_add(bytes.len(), Relaxed);
        }
        let end: &[u8] = if BUG == NO_BOUNDARY { b"\n" } else { b"\n\n" };
        memchr::memmem::rfind(bytes, end).map_or(0, |at| at + end.len())
    }

    fn skim(&self, path: Path, text: &mut Text, answers: &mut Vec<u16>) {
        let mut after = text.clone();
        let Ok(Some(case)) = self.parse(&mut after) else { return };
        match (BUG, path) {
            (IDLE_FAST_PATH, Path::Rare) => return,
            (FAST_PATH_LOSES_THE_CASE, Path::Rare) => {}
            (WRONG_FAST_PATH, Path::Rare) => answers.push(999),
            _ => answers.push(self.optimized(path, &case)),
        }
        *text = after;
    }

    fn write_case(&self, _: u64, (a, b): &(u8, u8), out: &mut Vec<u8>) {
        out.extend(format!("{a}\n{b}\n\n").bytes());
    }

    fn write_answer(&self, _: u64, sum: &u16, out: &mut Vec<u8>) {
        out.extend(format!("{sum}\n").bytes());
    }
}

impl<const BUG: u8> Generate for Add<BUG> {
    const FAMILIES: &[Family<Self>] = &[Family::strict("any", "any two", |_, u| u.arbitrary())];

    fn most_cases(&self) -> usize {
        20
    }

    fn is_strict(&self, _: &(u8, u8)) -> bool {
        true
    }

    /// A larger `b` counts as simpler: the order is the problem's to choose.
    fn smaller(&self, &(a, b): &(u8, u8)) -> impl Iterator<Item = (u8, u8)> {
        [a.checked_sub(1).map(|a| (a, b)), b.checked_add(1).map(|b| (a, b))].into_iter().flatten()
    }
}

#[test]
fn a_right_problem_passes() {
    Properties::<Add<NONE>>::new(500).check_all().check_fast_path();
}

#[test]
fn a_forgotten_boundary_is_named_and_its_case_replays() {
    let properties = Properties::<Add<NO_BOUNDARY>>::new(1);
    let report = report(|| properties.check_all());
    assert!(report.contains("`Format::boundary`"), "{report}");
    let kept = import(&Add::<NO_BOUNDARY>, Source::Log, report.as_bytes(), "").unwrap();
    assert!(kept[0].replay().is_err());
}

#[test]
fn the_oracle_runs_the_fast_path_on_every_back_end() {
    let wrong = Trial { rules: Add::<WRONG_FAST_PATH>, case: (1, 2) }.check().unwrap_err();
    assert_eq!((&*wrong.culprit, &*wrong.actual), ("the fast path for input on Rare", "[999]"));
    let lost = Trial { rules: Add::<FAST_PATH_LOSES_THE_CASE>, case: (1, 2) }.check().unwrap_err();
    assert_eq!((&*lost.expected, &*lost.actual), ("[3]", "[]"));
}

#[test]
fn a_fast_path_that_does_nothing_is_right_but_is_noticed() {
    let properties = Properties::<Add<IDLE_FAST_PATH>>::new(10);
    properties.check_all();
    assert!(report(|| properties.check_fast_path()).contains("on Rare"));
}

#[test]
fn the_first_disagreement_in_judge_input_is_kept_alone_and_shrunk() {
    let input = b"1\n2\n\n250\n3\n\n4\n5\n";
    let kept = import(&Add::<WRONG_FROM_200>, Source::Judge, input, "").unwrap();
    assert_eq!(kept.iter().map(|kept| kept.case).collect::<Vec<_>>(), [(200, 255)]);
}

#[test]
fn replaying_a_long_text_is_linear() {
    let searched_for = |length: usize| {
        let mut stored = Regression::new(Trial { rules: Add::<COUNTS_BYTES>, case: (1, 2) }, "");
        stored.text = Some([&b" ".repeat(length)[..], b"1\n2\n"].concat());
        stored.replay().unwrap();
        SEARCHED.swap(0, Relaxed)
    };
    let short = searched_for(64 << 10);
    assert!(searched_for(256 << 10) < 5 * short);
}
