//! A corpus as tests.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Failed, Trial as Test};

use super::watchdog;
use crate::differential::corpus::{self, Entry};
use crate::problem::Format;

type Replayer = fn(&Entry) -> Result<(), Failed>;

/// The `main` of a test target with `harness = false`, in which each RON file is a test of its own.
///
/// ```no_run
/// use twinjudge::differential::testing::Replay;
/// use twinjudge::problems::{numpuzz::NumPuzz, yuanfen::YuanFen};
///
/// fn main() -> std::process::ExitCode {
///     Replay::new("corpus").of::<NumPuzz>().of::<YuanFen>().run()
/// }
/// ```
#[derive(Debug)]
#[must_use = "nothing is replayed until `run` is called"]
pub struct Replay {
    folder: PathBuf,
    problems: BTreeMap<&'static str, Replayer>,
}

impl Replay {
    /// The `.ron` files anywhere below `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), problems: BTreeMap::new() }
    }

    /// Names a problem that the files may be cases of. A file of any other problem fails.
    pub fn of<P: Format>(&mut self) -> &mut Self {
        self.problems.insert(P::NAME, replay::<P>);
        self
    }

    /// Runs the tests that the command line asks for, as `cargo test` would.
    #[must_use = "`main` has to return it"]
    pub fn run(&self) -> ExitCode {
        libtest_mimic::run(&Arguments::from_args(), self.tests()).exit_code()
    }

    fn tests(&self) -> Vec<Test> {
        // A new crate has saved nothing yet, which is no failure. A mistyped name should still show.
        if !self.folder.exists() {
            let name = format!("{} (no such folder)", self.folder.display());
            return vec![Test::test(name, || Ok(())).with_ignored_flag(true)];
        }
        match corpus::read(&self.folder) {
            Ok(entries) => entries.into_iter().map(|entry| self.test(entry)).collect(),
            Err(error) => vec![Test::test(self.folder.display().to_string(), || Err(error.into()))],
        }
    }

    fn test(&self, entry: Entry) -> Test {
        let name = entry.path.strip_prefix(&self.folder).unwrap_or(&entry.path);
        let problems = self.problems.clone();
        Test::test(name.display().to_string(), move || {
            let problem = entry.problem()?;
            let unknown = || format!("the problem {problem:?} was not named with `Replay::of`");
            problems.get(&*problem).ok_or_else(unknown)?(&entry)
        })
    }
}

fn replay<P: Format>(entry: &Entry) -> Result<(), Failed> {
    let regression = entry.parse::<P>()?;
    let result = watchdog::watch(&entry.path.display().to_string(), None, |watchdog| {
        watchdog.blaming(regression.trial(), regression.text.clone(), || regression.replay())
    });
    result
        .map_err(|disagreement| format!("{disagreement}\n    guards: {}", regression.guards).into())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::problems::yuanfen::YuanFen;

    #[test]
    fn each_file_passes_or_fails_alone() {
        let right =
            r#"(version: 1, problem: "yuanfen", guards: "", case: "QWERTY", answer: Some(2277))"#;
        let folder = tempfile::tempdir().unwrap();
        for (name, contents) in [
            ("empty.ron", ""),
            ("right.ron", right),
            ("unknown.ron", &right.replace("yuanfen", "sudoku")),
            ("wrong.ron", &right.replace("2277", "1")),
        ] {
            fs::write(folder.path().join(name), contents).unwrap();
        }
        let log = folder.path().join("log");
        let arguments = Arguments { logfile: log.to_str().map(Into::into), ..Default::default() };
        let tests = Replay::new(folder.path()).of::<YuanFen>().tests();
        assert_eq!(libtest_mimic::run(&arguments, tests).num_failed, 3);
        let log = fs::read_to_string(log).unwrap();
        assert!(
            log.lines().any(|line| line.contains("right.ron") && line.ends_with("ok")),
            "{log}"
        );
    }
}
