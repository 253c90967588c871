//! A problem from outside the library, through its public API alone: sum the first n cubes.
//!
//! Its optimized engine works in `BITS` bits. With too few, it is a wrong engine to be caught.

use arbitrary::Arbitrary;
use serde::{Deserialize, Serialize};
use twinjudge::differential::import::{Source, import};
use twinjudge::differential::{Trial, corpus};
use twinjudge::problem::{Entropy, Family, Format, Generate, Problem, SyntaxError, Text};
use twinjudge::solve::Solver;

#[derive(Clone, Debug, Default, PartialEq, Arbitrary, Serialize, Deserialize)]
struct Cubes<const BITS: u32>;

impl<const BITS: u32> Problem for Cubes<BITS> {
    const NAME: &str = "cubes";
    const TITLE: &str = "Summation of Polynomials";
    const NUMBER: u32 = 10302;
    type Case = u16;
    type Answer = u64;
    type Backend = ();

    fn reference(&self, &n: &u16) -> u64 {
        (1..=u64::from(n)).map(|k| k.pow(3)).sum()
    }

    fn optimized(&self, (): (), &n: &u16) -> u64 {
        (u64::from(n) * (u64::from(n) + 1) / 2).pow(2) & (u64::MAX >> (64 - BITS))
    }
}

impl<const BITS: u32> Format for Cubes<BITS> {
    fn parse(&self, text: &mut Text) -> Result<Option<u16>, SyntaxError> {
        let Some(word) = text.word() else { return Ok(None) };
        String::from_utf8_lossy(word.bytes).parse().map(Some).map_err(|_| word.error("a number"))
    }

    fn write_case(&self, _: u64, n: &u16, out: &mut Vec<u8>) {
        out.extend(format!("{n}\n").bytes());
    }

    fn write_answer(&self, _: u64, sum: &u64, out: &mut Vec<u8>) {
        out.extend(format!("{sum}\n").bytes());
    }
}

impl<const BITS: u32> Generate for Cubes<BITS> {
    const FAMILIES: &[Family<Self>] =
        &[Family::strict("any", "any n", |_, u| u.int_in_range(1..=50_000))];

    fn most_cases(&self) -> usize {
        20
    }

    fn is_strict(&self, n: &u16) -> bool {
        (1..=50_000).contains(n)
    }

    fn smaller(&self, n: &u16) -> impl Iterator<Item = u16> {
        (0..16).rev().filter_map(|bit| n.checked_sub(1 << bit))
    }
}

#[test]
fn it_is_solved() {
    let mut output = Vec::new();
    let error = Solver::new(&Cubes::<64>).run(&b"2\r\n3\nx"[..], &mut output, |_| {}).unwrap_err();
    assert_eq!(
        (&*output, &*error.to_string()),
        (&b"9\n36\n"[..], "3:1: expected a number, found \"x\"")
    );
}

#[test]
fn a_wrong_engine_is_caught_shrunk_saved_and_replayed() {
    let fails = |bytes: &Vec<u8>| {
        Trial::<Cubes<32>>::from_bytes(bytes).is_some_and(|trial| trial.check().is_err())
    };
    let artifact = (0..100).map(|seed| Entropy::new(seed).bytes(16)).find(fails).unwrap();
    let found =
        import(&Cubes::<32>, Source::CaseArtifact, &artifact, "A narrow sum.").unwrap().remove(0);
    assert_eq!((found.case, found.answer), (362, 4_316_884_209));

    let folder = tempfile::tempdir().unwrap();
    let stored =
        corpus::Entry::read(&corpus::save(folder.path(), "narrow", &found).unwrap()).unwrap();
    assert_eq!(stored.parse::<Cubes<32>>().unwrap().replay().unwrap_err().actual, "21916913");
    assert_eq!(stored.parse::<Cubes<64>>().unwrap().replay(), Ok(()));
}

#[test]
#[cfg(all(feature = "stress", unix))]
fn a_wrong_solution_is_caught_and_a_wrong_engine_accuses_nobody() {
    use twinjudge::stress::{Error, Solution, Stress};
    let echo = Solution::command("cat", ["-"]);
    assert_eq!(
        Stress::new(&Cubes::<64>, &echo).run(|_| {}).unwrap().failure.unwrap().input,
        b"2\n"
    );
    assert!(matches!(Stress::new(&Cubes::<2>, &echo).run(|_| {}), Err(Error::EnginesDisagree(_))));
}
