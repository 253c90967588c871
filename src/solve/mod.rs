//! Streams judge input through an engine to judge output, in constant memory.
//!
//! ```
//! use twinjudge::{problems::yuanfen::YuanFen, solve::Solver};
//!
//! let mut output = Vec::new();
//! Solver::new(&YuanFen).run(&b"JYFTYR\nYTHHLS\n"[..], &mut output, |_| {})?;
//! assert_eq!(output, b"148\n:(\n");
//! # Ok::<(), twinjudge::solve::Error>(())
//! ```

mod backlog;
mod chunks;
mod error;
mod ledger;
mod pipeline;
mod sink;
mod threads;
mod turnstile;

use std::io::Read;
use std::ops::ControlFlow;

use crate::problem::Format;
use chunks::Chunks;
pub use chunks::MAX_CASE_BYTES;
pub use error::{Error, Position};
use ledger::Ledger;
pub use pipeline::{Solver, Splitting};
pub use sink::Event;

/// Hands each case of an input to `visit`, until it breaks off.
pub fn each_case<P: Format>(
    problem: &P,
    input: impl Read + Send,
    mut visit: impl FnMut(P::Case) -> ControlFlow<()>,
) -> Result<(), Error> {
    let mut chunks = Chunks::new(problem, input, Splitting::default().chunk_bytes)?;
    let (mut ledger, mut buffer) = (Ledger::default(), Vec::new());
    while let Some(chunk) = chunks.next(&mut buffer) {
        let (mut cases, mut text) = (Vec::new(), chunk.text());
        let parsed = std::iter::from_fn(|| problem.parse(&mut text).transpose())
            .try_for_each(|case| case.map(|case| cases.push(case)));
        let entry = ledger.enter(problem, chunk, cases.len(), parsed.err());
        if cases.into_iter().take(entry.cases).try_for_each(&mut visit).is_break() {
            break;
        }
        entry.error.map_or(Ok(()), Err)?;
    }
    Ok(())
}

/// All the cases of an input.
pub fn read_cases<P: Format>(problem: &P, input: impl Read + Send) -> Result<Vec<P::Case>, Error> {
    let mut cases = Vec::new();
    each_case(problem, input, |case| {
        cases.push(case);
        ControlFlow::Continue(())
    })?;
    Ok(cases)
}
