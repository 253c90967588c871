//! A failure is one shrunk case as RON, whichever way an engine goes wrong.

use std::process::{self, Command, Output};
use std::{env, panic, thread};

use arbitrary::{Arbitrary, Unstructured};
use twinjudge::differential::fuzz::{CaseInput, case_target};
use twinjudge::differential::testing::Properties;
use twinjudge::differential::twins::{Pair, Twins};
use twinjudge::differential::{Trial, corpus};
use twinjudge::problem::Entropy;

use crate::manual::PAGE;
use crate::{fast, report, slow};

const WRONG_SUM: u8 = 0;
const PANIC: u8 = 1;
const PANIC_ON_A_THREAD: u8 = 2;
const PANIC_IN_REFERENCE: u8 = 3;
const ENDLESS_LOOP: u8 = 4;

/// The manual's example, with a bug that shows on sums from 256 up.
struct Buggy<const BUG: u8>;

impl<const BUG: u8> Twins for Buggy<BUG> {
    const NAME: &str = "max_sum";
    type Case = Vec<i32>;
    type Answer = i64;

    fn reference(numbers: &Vec<i32>) -> i64 {
        assert!(BUG != PANIC_IN_REFERENCE || slow(numbers) < 256, "too large");
        slow(numbers)
    }

    fn optimized(numbers: &Vec<i32>) -> i64 {
        match (BUG, fast(numbers)) {
            (WRONG_SUM, sum) => sum % 256,
            (PANIC, 256..) => panic!("too large"),
            (PANIC_ON_A_THREAD, 256..) => thread::spawn(|| panic!("too large")).join().unwrap(),
            (ENDLESS_LOOP, 256..) => loop {
                thread::park();
            },
            (_, sum) => sum,
        }
    }
}

fn check<const BUG: u8>() {
    Properties::<Pair<Buggy<BUG>>>::new(1000).check_engines();
}

/// Runs `body` as the whole of the current test in a process of its own, and returns all its output.
fn alone(variables: &[(&str, &str)], body: impl FnOnce()) -> (Output, String) {
    const IS_CHILD: &str = "TWINJUDGE_TEST_IS_CHILD";
    if env::var_os(IS_CHILD).is_some() {
        body();
        process::exit(0);
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap()]).env(IS_CHILD, "1");
    let output = command.env("RUST_BACKTRACE", "0").envs(variables.to_vec()).output().unwrap();
    let text = String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into();
    (output, text)
}

#[track_caller]
fn assert_one_shrunk_case(text: &str) {
    assert_eq!(text.matches("version: 1").count(), 1, "{text}");
    assert!(text.contains("case: [256],") && text.lines().count() < 40, "{text}");
}

#[test]
fn a_wrong_answer_is_reported_as_the_manual_shows() {
    let (_, text) = alone(&[("PROPTEST_RNG_SEED", "1")], check::<WRONG_SUM>);
    let shown = PAGE.split("```text\n").nth(1).unwrap().split("Saved as").next().unwrap();
    assert!(text.contains(shown), "{text}");
}

#[test]
fn a_report_says_when_shrinking_stopped_early() {
    for (iteration_limit, note_count) in [("2", 1), ("100000", 0)] {
        let (_, text) =
            alone(&[("PROPTEST_MAX_SHRINK_ITERS", iteration_limit)], check::<WRONG_SUM>);
        assert_eq!(text.matches("Shrinking stopped early").count(), note_count, "{text}");
        assert_eq!(text.contains("case: [256],"), note_count == 0, "{text}");
    }
}

#[test]
fn a_panic_is_told_once_with_its_place_and_the_seed() {
    let (_, text) = alone(&[("PROPTEST_RNG_SEED", "77")], check::<PANIC>);
    assert_one_shrunk_case(&text);
    assert_eq!(text.matches("too large").count(), 1, "{text}");
    assert!(text.contains("reports.rs:") && text.contains("PROPTEST_RNG_SEED=77"), "{text}");
}

#[test]
fn panics_on_an_engines_own_threads_do_not_bury_the_case() {
    assert_one_shrunk_case(&alone(&[], check::<PANIC_ON_A_THREAD>).1);
}

#[test]
fn a_panic_in_the_reference_engine_is_put_down_to_it() {
    let report = report(check::<PANIC_IN_REFERENCE>);
    assert_one_shrunk_case(&report);
    assert!(report.starts_with("the reference engine"), "{report}");
}

#[test]
fn an_endless_loop_fails_the_test_with_its_case() {
    let (output, text) = alone(&[], check::<ENDLESS_LOOP>);
    assert_eq!(output.status.code(), Some(101));
    assert!(text.contains("but the test does not") && text.contains("case: ["), "{text}");
}

fn failing_bytes() -> Vec<u8> {
    let fails = |bytes: &Vec<u8>| {
        Trial::<Pair<Buggy<PANIC>>>::from_bytes(bytes).is_some_and(|trial| fast(&trial.case) > 999)
    };
    (0..).map(|seed| Entropy::new(seed).bytes(100)).find(fails).unwrap()
}

#[test]
fn a_panic_gives_its_case_under_a_hook_that_ends_the_process_as_libfuzzers_does() {
    let (_, text) = alone(&[("RUST_TEST_NOCAPTURE", "1")], || {
        panic::set_hook(Box::new(|panic| {
            eprintln!("{panic}");
            process::exit(77);
        }));
        case_target::<Pair<Buggy<PANIC>>>(&failing_bytes());
    });
    assert_one_shrunk_case(&text);
}

#[test]
fn a_fuzzers_input_is_shown_as_its_case() {
    let bytes = b"\0\0\0\0\0\0\0\0[3, -4]\n";
    let input = CaseInput::<Pair<Buggy<PANIC>>>::arbitrary_take_rest(Unstructured::new(bytes));
    assert_eq!(format!("{:#?}", input.unwrap()), "case: [3, -4],");
}

#[test]
fn a_saved_failure_fails_until_the_bug_is_mended() {
    type Wrong = Pair<Buggy<WRONG_SUM>>;
    type Mended = Pair<Buggy<99>>;
    let folder = tempfile::tempdir().unwrap();
    let properties = Properties::<Wrong>::new(1000).save_to(folder.path());
    for _ in 0..2 {
        assert!(report(|| properties.check_engines()).ends_with("found.ron"));
    }
    let [saved] = &corpus::read(folder.path()).unwrap()[..] else { panic!("not saved once") };
    assert_eq!(saved.parse::<Wrong>().unwrap().replay().unwrap_err().expected, "256");
    assert_eq!(saved.parse::<Mended>().unwrap().replay(), Ok(()));
}
