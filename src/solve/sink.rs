//! Turns answers into text, and delivers it with what the user should hear about it.

use std::io::Write;

use super::error::Error;
use crate::problem::Format;

/// Something that the user should hear of at once.
#[derive(Debug)]
pub enum Event<'a> {
    /// The first answer that rests on a point which the statement leaves open.
    Caveat {
        /// The number of its case.
        case: u64,
        /// What was assumed.
        message: &'a str,
    },
    /// The error that `Solver::run` will return once no thread is waiting for input.
    Failure(&'a Error),
}

/// Output that is ready to go.
#[derive(Default)]
pub(super) struct Page {
    text: Vec<u8>,
    caveat: Option<(u64, String)>,
    /// What follows the text.
    pub error: Option<Error>,
}

impl Page {
    /// Only the last answer can be a refusal, which then comes before any other error.
    pub fn print<P: Format>(&mut self, problem: &P, first_case: u64, answers: &[P::Answer]) {
        for (case, answer) in (first_case..).zip(answers) {
            if self.caveat.is_none() {
                self.caveat = problem.caveat(answer).map(|message| (case, message));
            }
            match problem.refusal(answer) {
                Some(reason) => self.error = Some(Error::Refused { case, reason }),
                None => problem.write_answer(case, answer, &mut self.text),
            }
        }
    }
}

pub(super) struct Sink<W, L> {
    output: W,
    listener: L,
    has_cautioned: bool,
    pub error: Option<Error>,
}

impl<W: Write, L: FnMut(Event)> Sink<W, L> {
    pub fn new(output: W, listener: L) -> Self {
        Self { output, listener, has_cautioned: false, error: None }
    }

    /// Leaves the page empty.
    pub fn deliver(&mut self, page: &mut Page) {
        let written = self.output.write_all(&page.text).and_then(|()| self.output.flush());
        page.text.clear();
        if let Some((case, message)) = page.caveat.take().filter(|_| !self.has_cautioned) {
            self.has_cautioned = true;
            (self.listener)(Event::Caveat { case, message: &message });
        }
        self.error = written.err().map(Error::Write).or(page.error.take());
        if let Some(error) = &self.error {
            (self.listener)(Event::Failure(error));
        }
    }
}
