//! A problem, its two engines, and their back ends.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Plain data that can be compared, sent to another thread and stored as RON.
pub trait Data: Clone + Debug + PartialEq + Send + Sync + Serialize + DeserializeOwned {}

impl<T: Clone + Debug + PartialEq + Send + Sync + Serialize + DeserializeOwned> Data for T {}

/// A problem and its two engines.
///
/// A value of the implementing type holds the rules that a user can choose, such as the judge. A
/// problem with no such choices is a unit struct.
pub trait Problem: Data + Default + 'static {
    /// The name on the command line and in the corpus.
    const NAME: &str;
    /// The title of the statement.
    const TITLE: &str;
    /// The number at UVa.
    const NUMBER: u32;

    /// One case. Every value of this type is valid.
    type Case: Data;
    /// What the engines say of a case.
    type Answer: Data;
    /// The ways in which the optimized engine can run, or `()` if there is one.
    type Backend: Backend;

    /// Answers by following the statement line for line.
    fn reference(&self, case: &Self::Case) -> Self::Answer;

    /// Answers as fast as possible, sharing no logic with [`reference`](Self::reference).
    fn optimized(&self, backend: Self::Backend, case: &Self::Case) -> Self::Answer;

    /// Answers on either engine.
    fn answer(&self, engine: Engine<Self::Backend>, case: &Self::Case) -> Self::Answer {
        match engine {
            Engine::Reference => self.reference(case),
            Engine::Optimized(backend) => self.optimized(backend, case),
        }
    }

    /// What the oracle compares. Override it to expose the errors that an answer would hide.
    fn evidence(&self, engine: Engine<Self::Backend>, case: &Self::Case) -> impl PartialEq + Debug {
        self.answer(engine, case)
    }
}

/// One way to run an optimized engine. The default is the fastest on this machine.
pub trait Backend: Copy + Debug + Default + Send + Sync {
    /// Every back end that this machine can run. The oracle tries each.
    fn all() -> Vec<Self>;
}

impl Backend for () {
    fn all() -> Vec<Self> {
        vec![()]
    }
}

/// Which of a problem's two engines to use.
#[derive(Clone, Copy, Debug)]
pub enum Engine<B> {
    /// The one that is plainly right.
    Reference,
    /// The fast one, on this back end.
    Optimized(B),
}

impl<B: Backend> Default for Engine<B> {
    fn default() -> Self {
        Self::Optimized(B::default())
    }
}
