//! Named kinds of case.

use arbitrary::Unstructured;

use super::engines::Problem;
use super::format::Format;

/// Makes a case from any bytes. Once they run out, every choice is the simplest.
type Generator<P> = fn(&P, &mut Unstructured) -> arbitrary::Result<<P as Problem>::Case>;

/// A named kind of case.
#[derive(Debug)]
pub struct Family<P: Format> {
    /// The name on the command line.
    pub name: &'static str,
    /// What its cases have in common.
    pub about: &'static str,
    /// Whether other people's programs may be given its cases.
    pub reach: Reach,
    pub(super) is_costly: bool,
    generate: Generator<P>,
}

/// The set of inputs that a family stays within.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// What the statement promises.
    Strict,
    /// Anything that the parser accepts.
    Accepted,
}

impl<P: Format> Family<P> {
    /// A family whose cases are all strict.
    pub const fn strict(name: &'static str, about: &'static str, generate: Generator<P>) -> Self {
        Self { name, about, reach: Reach::Strict, is_costly: false, generate }
    }

    /// A family that goes beyond the statement, and so tests only the engines.
    pub const fn accepted(name: &'static str, about: &'static str, generate: Generator<P>) -> Self {
        Self { reach: Reach::Accepted, ..Self::strict(name, about, generate) }
    }

    /// Marks a family that has to search for each case. A [`Sampler`](super::Sampler) thins it out.
    pub const fn costly(self) -> Self {
        Self { is_costly: true, ..self }
    }

    /// The case that these bytes stand for.
    ///
    /// # Panics
    /// If the generator fails, as it does when it asks for a choice among nothing.
    pub fn case(&self, problem: &P, bytes: &[u8]) -> P::Case {
        (self.generate)(problem, &mut Unstructured::new(bytes))
            .unwrap_or_else(|error| panic!("the {} family failed: {error}", self.name))
    }
}
