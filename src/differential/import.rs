//! Turns whatever showed a bug into [`Regression`]s, with any disagreement shrunk.

use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::fuzz::Parts;
use super::oracle::Trial;
use super::regression::Regression;
use crate::files;
use crate::problem::Generate;
use crate::solve::{self, each_case};

/// The most cases that are kept of one input.
const MOST_CASES: usize = 100;

/// The cases after those are searched for a disagreement, until this long after the start.
const SEARCH_TIME: Duration = Duration::from_secs(1);

/// A regression is replayed on every run of the tests, so the engines must be through with it by now.
const SLOWEST_CASE: Duration = Duration::from_secs(5);

/// How a case starts and ends in the output of a failed test.
const RON_START: &str = "(\n    version:";
const RON_END: &str = "\n)";

/// What some bytes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Source {
    /// Judge input
    Judge,
    /// The output of a failed test or fuzzer, which holds the case as RON
    Log,
    /// An artifact of a `<problem>_case` fuzz target
    CaseArtifact,
    /// An artifact of a `<problem>_text` fuzz target
    TextArtifact,
}

/// Bytes that hold no case to keep.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The judge input is malformed.
    #[error(transparent)]
    Input(#[from] solve::Error),
    /// The RON in a log is malformed.
    #[error("the RON case in it is invalid: {0}")]
    Ron(#[from] Box<ron::error::SpannedError>),
    /// There is no case.
    #[error("it holds no case")]
    Empty,
    /// There are too many cases for [`import`], and none stands out.
    #[error("no disagreement was found, and at most {MOST_CASES} other cases are added at once")]
    TooMany,
}

impl Source {
    /// Goes by libFuzzer's file names, by the folder that `cargo fuzz` puts them in, and by RON.
    pub fn of<P: Generate>(path: Option<&Path>, bytes: &[u8]) -> Self {
        let name = path.and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        let folder = path.and_then(Path::parent).unwrap_or(Path::new("")).to_string_lossy();
        let kinds = ["crash-", "timeout-", "oom-", "leak-", "slow-unit-", "minimized-from-"];
        if !kinds.iter().any(|kind| name.starts_with(kind)) || name.contains('.') {
            return if ron_in(bytes).is_some() { Self::Log } else { Self::Judge };
        }
        let fails_as_text =
            || Parts::<P>::of(bytes).is_some_and(|text| text.check_as_text().is_err());
        let is_text = folder.ends_with("_text") || !folder.ends_with("_case") && fails_as_text();
        if is_text { Self::TextArtifact } else { Self::CaseArtifact }
    }
}

/// The cases that were chosen from some bytes.
#[derive(Debug)]
pub struct Selection<P: Generate> {
    /// The first case that the engines disagree on, shrunk, or else the first hundred.
    pub regressions: Vec<Regression<P>>,
    /// Set if cases were left out for being too many.
    pub overflow: Option<Overflow>,
}

impl<P: Generate> Selection<P> {
    fn of(regression: Regression<P>) -> Self {
        Self { regressions: vec![regression], overflow: None }
    }
}

/// An input with more cases than are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overflow {
    /// How many it has.
    pub cases: usize,
    /// How many of them, from the first, there was time to compare the engines on.
    pub compared: usize,
}

/// Like [`select`], but an input with too many cases is an error.
pub fn import<P: Generate>(
    rules: &P,
    source: Source,
    bytes: &[u8],
    guards: &str,
) -> Result<Vec<Regression<P>>, Error> {
    let Selection { regressions, overflow } = select(rules, source, bytes, guards)?;
    if overflow.is_some() { Err(Error::TooMany) } else { Ok(regressions) }
}

/// The cases worth keeping in `bytes`. Only judge input is read under `rules`: the rest has its own.
///
/// A case that the engines take seconds over is refused. That run cannot be stopped, and
/// goes on in the background.
pub fn select<P: Generate>(
    rules: &P,
    source: Source,
    bytes: &[u8],
    guards: &str,
) -> Result<Selection<P>, Error> {
    let shrunk = |trial: Trial<P>| engines_agree(&trial, 1).map(|_| trial.shrunk());
    let (trial, text) = match source {
        Source::Judge => return select_from_judge(rules, bytes, guards),
        Source::CaseArtifact => (shrunk(Trial::from_bytes(bytes).ok_or(Error::Empty)?)?, None),
        Source::TextArtifact => Parts::of(bytes).ok_or(Error::Empty)?.to_keep(),
        Source::Log => {
            let ron = ron_in(bytes).ok_or(Error::Empty)?;
            let logged = Regression::from_ron(&ron).map_err(Box::new)?;
            (shrunk(logged.trial())?, logged.text)
        }
    };
    let mut regression = Regression::new(trial, guards);
    regression.text = text;
    Ok(Selection::of(regression))
}

fn select_from_judge<P: Generate>(
    rules: &P,
    input: &[u8],
    guards: &str,
) -> Result<Selection<P>, Error> {
    let deadline = Instant::now() + SEARCH_TIME;
    let mut regressions = Vec::new();
    let mut count = Overflow { cases: 0, compared: 0 };
    let mut failing_or_slow = None;
    each_case(rules, input, |case| {
        count.cases += 1;
        let has_room = count.cases <= MOST_CASES;
        if has_room || Instant::now() < deadline {
            count.compared += 1;
            let trial = Trial { rules: rules.clone(), case };
            match engines_agree(&trial, count.cases) {
                Ok(true) => regressions.extend(has_room.then(|| Regression::new(trial, guards))),
                Ok(false) => failing_or_slow = Some(Ok(trial)),
                Err(too_slow) => failing_or_slow = Some(Err(too_slow)),
            }
        }
        if failing_or_slow.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    match failing_or_slow.transpose()? {
        Some(failing) => Ok(Selection::of(Regression::new(failing.shrunk(), guards))),
        None if regressions.is_empty() => Err(Error::Empty),
        None => {
            Ok(Selection { regressions, overflow: (count.cases > MOST_CASES).then_some(count) })
        }
    }
}

/// Whether the oracle passes the trial of this number, unless it takes too long to say.
fn engines_agree<P: Generate>(trial: &Trial<P>, number: usize) -> Result<bool, solve::Error> {
    let trial = trial.clone();
    let (sender, verdict) = mpsc::channel();
    thread::spawn(move || sender.send(trial.check().is_ok()));
    verdict.recv_timeout(SLOWEST_CASE).map_err(|_| solve::Error::Refused {
        case: number as u64,
        reason: format!(
            "the engines have not answered after {} s, and a stored case has to be quick \
             (where the rules have a limit on steps, lower it)",
            SLOWEST_CASE.as_secs()
        ),
    })
}

/// The last case in a log, which is the most shrunk.
fn ron_in(log: &[u8]) -> Option<String> {
    let mut bytes = Vec::new();
    files::decoded(log).read_to_end(&mut bytes).ok()?;
    let log = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
    let from_start = &log[log.rfind(RON_START)?..];
    Some(from_start[..from_start.find(RON_END)? + RON_END.len()].into())
}
