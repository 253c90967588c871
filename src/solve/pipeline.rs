//! Answers chunks on several threads, with the output in order.
//!
//! A thread takes a chunk all the way from input to output, so its bytes stay in one cache. Reading,
//! numbering and writing go through turnstiles; answering and printing run side by side.

use std::io::{Read, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use super::backlog::{self, Backlog, Keeper};
use super::chunks::{Chunk, Chunks};
use super::error::Error;
use super::ledger::Ledger;
use super::sink::{Event, Page, Sink};
use super::threads;
use super::turnstile::Turnstile;
use crate::problem::{Engine, Format, SyntaxError};

/// More threads would queue at the turnstiles, and each has its own buffers.
const MOST_THREADS: usize = 4;

/// How input is shared out. The output never depends on it.
#[derive(Clone, Copy, Debug)]
pub struct Splitting {
    /// The most bytes read at a time. Threads start once this much input has come.
    pub chunk_bytes: usize,
    /// How many threads to use, or `None` to go by the number of cores.
    pub threads: Option<usize>,
}

impl Default for Splitting {
    fn default() -> Self {
        // Small enough to stay in the cache of the core that read it.
        Self { chunk_bytes: 128 << 10, threads: None }
    }
}

/// An engine, ready to answer whole inputs.
#[derive(Debug)]
pub struct Solver<'a, P: Format> {
    /// The problem and its rules.
    pub problem: &'a P,
    /// The engine that answers.
    pub engine: Engine<P::Backend>,
    /// How the work is shared out.
    pub splitting: Splitting,
}

impl<'a, P: Format> Solver<'a, P> {
    /// The fastest solver for this machine.
    pub fn new(problem: &'a P) -> Self {
        Self { problem, engine: Engine::default(), splitting: Splitting::default() }
    }

    /// Answers every case. Answers are flushed as their cases arrive, so those before an error are
    /// already out.
    pub fn run(
        &self,
        input: impl Read + Send,
        output: impl Write + Send,
        listener: impl FnMut(Event) + Send,
    ) -> Result<(), Error> {
        let chunks = Chunks::new(self.problem, input, self.splitting.chunk_bytes)?;
        run(self, chunks, output, listener)
    }
}

fn run<P: Format>(
    solver: &Solver<P>,
    chunks: Chunks<P>,
    output: impl Write + Send,
    listener: impl FnMut(Event) + Send,
) -> Result<(), Error> {
    let pipeline = Pipeline {
        solver,
        tickets: AtomicU64::new(0),
        input: Turnstile::new(chunks),
        ledger: Turnstile::new(Ledger::default()),
        output: Turnstile::new(Sink::new(output, listener)),
    };
    let help = || pipeline.work(|_| {});
    thread::scope(|scope| {
        let Splitting { chunk_bytes, threads: wanted } = solver.splitting;
        let cores = || thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        let mut bytes_until_large = Some(chunk_bytes);
        pipeline.work(|bytes| {
            bytes_until_large = bytes_until_large.map(|left| left.saturating_sub(bytes));
            if bytes_until_large.take_if(|left| *left == 0).is_some() {
                threads::spawn(scope, wanted.unwrap_or_else(cores).saturating_sub(1), &help);
            }
        });
    });
    pipeline.output.into_inner().error.map_or(Ok(()), Err)
}

struct Pipeline<'a, 'c, P: Format, W, L> {
    solver: &'a Solver<'a, P>,
    tickets: AtomicU64,
    input: Turnstile<Chunks<'c, P>>,
    ledger: Turnstile<Ledger>,
    output: Turnstile<Sink<W, L>>,
}

impl<P: Format, W: Write + Send, L: FnMut(Event) + Send> Pipeline<'_, '_, P, W, L> {
    fn work(&self, on_read: impl FnMut(usize)) {
        backlog::keep(|held| _ = self.show_early(held), |keeper| self.take_chunks(keeper, on_read));
    }

    /// Goes on until the input ends or a turnstile closes.
    fn take_chunks(
        &self,
        mut keeper: Keeper<P::Answer>,
        mut on_read: impl FnMut(usize),
    ) -> Option<()> {
        let _panic_guard = OnDrop(|| {
            if thread::panicking() {
                self.close();
            }
        });
        let problem = self.solver.problem;
        let mut buffer = Vec::new();
        let mut answers = Vec::new();
        let mut page = Page::default();
        loop {
            let ticket = self.tickets.fetch_add(1, Ordering::Relaxed);
            let chunk = self.input.pass(ticket, |chunks| chunks.next(&mut buffer))??;
            on_read(chunk.bytes.len());

            answers.clear();
            let hold = |answers: &mut _| keeper.hold(ticket, chunk.count, answers);
            let malformed = self.answer(&chunk, &mut answers, hold).err();
            let shown = keeper.release(&mut answers);
            let entry = self
                .ledger
                .pass(ticket, |ledger| ledger.enter(problem, chunk, answers.len(), malformed))?;

            page.error = entry.error;
            page.print(problem, entry.first_case + shown as u64, &answers[shown..entry.cases]);
            self.output.pass(ticket, |sink| self.deliver(sink, &mut page))?;
        }
    }

    /// Answers the cases of a chunk, up to the first that is malformed or refused. Before it starts
    /// on another, `hold` takes the answers so far.
    fn answer(
        &self,
        chunk: &Chunk,
        answers: &mut Vec<P::Answer>,
        mut hold: impl FnMut(&mut Vec<P::Answer>),
    ) -> Result<(), SyntaxError> {
        let Solver { problem, engine, .. } = *self.solver;
        let mut text = chunk.text();
        while !self.output.is_closed() {
            if let Engine::Optimized(backend) = engine {
                problem.skim(backend, &mut text, answers);
            }
            if answers.is_empty() {
                let Some(case) = problem.parse(&mut text)? else { break };
                answers.push(problem.answer(engine, &case));
            }
            let is_refused = answers.last().is_some_and(|last| problem.refusal(last).is_some());
            if is_refused || text.rest().is_empty() {
                break;
            }
            hold(answers);
        }
        Ok(())
    }

    /// Prints the answers that are being held, if all those before them are out.
    fn show_early(&self, held: &mut Backlog<P::Answer>) -> Option<()> {
        held.answers.get(held.shown)?;
        let wanted = self.ledger.peek(held.ticket, |ledger| ledger.wanted(held.count))?;
        let end = held.answers.len().min(wanted.most);
        self.output.peek(held.ticket, |sink| {
            let mut page = Page::default();
            let first_case = wanted.first_case + held.shown as u64;
            page.print(self.solver.problem, first_case, &held.answers[held.shown..end]);
            held.shown = end;
            self.deliver(sink, &mut page);
        })
    }

    fn deliver(&self, sink: &mut Sink<W, L>, page: &mut Page) {
        sink.deliver(page);
        if sink.error.is_some() {
            self.close();
        }
    }

    fn close(&self) {
        self.output.close();
        self.ledger.close();
        self.input.close();
    }
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}
