//! The input language: one description that generates input, checks it and shrinks it.
//!
//! ```
//! use twinjudge::spec::{Scale, Spec};
//!
//! let spec = Spec::parse("n: 1..2e5; a[n]: -1e9..1e9")?;
//! let input = spec.generate(7, Scale { length: 5, magnitude: 100 })?;
//! assert_eq!(spec.read(input.text())?, input);
//!
//! let mismatch = spec.read(b"2\n5\n").unwrap_err().to_string();
//! assert_eq!(
//!     mismatch,
//!     "2:2: expected `a[2]` in -1000000000..1000000000, found the end of the line"
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/spec.md` describes the language. A spec is also a [`Shrinker`](crate::shrink::Shrinker).

// `syntax` parses a spec, and `check` makes a `model` of it. `generate`, `read` and `edit` each
// traverse that model to fill in `data`, with `evaluate` for exact values and `feasibility` for the
// ranges of future ones.
mod adjacency;
pub mod adversarial;
mod arithmetic;
mod big_integer;
mod brackets;
mod check;
mod conform;
mod data;
mod edit;
mod enumerate;
mod error;
mod evaluate;
mod expr;
mod feasibility;
mod generate;
mod generation_error;
mod ids;
mod input;
mod interval;
mod limits;
mod model;
pub mod mutate;
mod numbers;
mod pattern;
mod polygon;
mod pool;
mod primes;
mod reachability;
mod read;
mod selection;
mod shape;
mod shrink;
mod state;
mod syntax;
mod variants;
mod write;

use std::sync::{Arc, OnceLock};

use self::data::Data;
use self::error::Span;
pub use self::error::{Error, Mismatch};
use self::generate::{Request, Target, find_witness, list_longest_targets};
use self::generation_error::Cause;
pub use self::input::{Input, Scale};
pub use self::limits::{INPUT_BYTES, SPEC_BYTES};
use self::model::{Model, ROOT, Role};

/// A description of a problem's input.
#[derive(Debug)]
pub struct Spec {
    text: Arc<str>,
    model: Arc<Model>,
    /// A small valid input, which proves that the spec is satisfiable.
    witness: Option<Input>,
    full_length: OnceLock<u64>,
}

impl Spec {
    /// Checks the syntax, the names and the limits, and that some input exists.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        if text.len() > SPEC_BYTES {
            let message = format!("a spec has at most {} KiB", SPEC_BYTES >> 10);
            return Err(Span::default().error(message, "is this an input, and not its spec?"));
        }
        let text: Arc<str> =
            text.replace("\r\n", "\n").replace(['\r'], "\n").replace('\u{a0}', " ").into();
        let model = syntax::parse(&text).and_then(|block| check::check(&text, &block));
        let model = Arc::new(model.map_err(|error| error.within(&text))?);
        let witness =
            find_witness(&text, &model).map_err(|error| Error::from(error).within(&text))?;
        Ok(Self { text, model, witness, full_length: OnceLock::new() })
    }

    /// The spec as it was written, with plain spaces and line ends.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A random input, determined by `seed` and `scale`. The seed also selects its style. Where a
    /// condition is hard to satisfy, it can be far smaller than `scale`.
    pub fn generate(&self, seed: u64, scale: Scale) -> Result<Input, Error> {
        self.generate_within_scale(Target::Random(scale), seed)
    }

    /// An input of this length in which each field keeps to one end of its range. The seed picks the ends.
    pub fn generate_corner(&self, seed: u64, length: u64) -> Result<Input, Error> {
        self.generate_within_scale(Target::Corner(length), seed)
    }

    /// A worst case, with sizes at their maximum. Seed 0 has every bound at its maximum, and the
    /// next dozen each differ in kind.
    ///
    /// It never substitutes a small input. The error names the condition or the count that kept it
    /// below a tenth of the size that the bounds allow.
    pub fn generate_maximum(&self, seed: u64) -> Result<Input, Error> {
        self.generate_worst_case(&mut self.create_request(Target::WorstCase, seed))
    }

    /// Only the worst cases in which no size is reduced in favour of another, as the vertex count
    /// is in a dense graph.
    pub fn generate_largest(&self, seed: u64) -> Result<Input, Error> {
        self.generate_worst_case(&mut self.create_request(Target::Largest, seed))
    }

    /// The [length](Input::get_length) of the largest worst case. If a condition obstructs that, it is
    /// the length that the bounds allow. The first call generates up to three full-size inputs.
    pub fn get_full_length(&self) -> u64 {
        *self.full_length.get_or_init(|| {
            let mut full_length = 1;
            for (target, seed) in list_longest_targets(&self.model) {
                let mut request = self.create_request(target, seed);
                let Ok(input) = self.generate_worst_case(&mut request) else {
                    let planned_length =
                        request.history.planned_length.max(self.full_scale().length);
                    return planned_length.min(limits::GENERATED_VALUES as u64).max(full_length);
                };
                full_length = full_length.max(input.get_length());
            }
            full_length
        })
    }

    /// Every valid input, smallest first, with each spelling of a decimal (`2.5`, `2.50`).
    ///
    /// `None` if there are more than `limit`, or if a fraction of a second does not decide it, as
    /// for `a, b: 1..1e9 where a*b % 1000003 == 1`.
    pub fn enumerate(&self, limit: usize) -> Option<Vec<Input>> {
        let random = Target::Random(Scale { length: 40, magnitude: u64::MAX });
        let targets = [Target::Corner(40)].into_iter().chain([random; 7]).zip(0..);
        let samples = targets.map_while(|(target, seed)| {
            let mut request = self.create_request(target, seed);
            let sample = request.attempt();
            // A spec whose inputs are all large gets one sample.
            (seed == 0 || request.history.work < 100_000).then_some(sample)
        });
        if samples
            .flatten()
            .any(|it| variants::count_variants(&self.model, it.data()) > limit as u64)
        {
            return None;
        }
        let read = |text: &[u8]| self.read(text).ok();
        let mut inputs = Vec::from_iter(enumerate::enumerate_inputs(&self.model, limit, read)?);
        inputs.sort_by_cached_key(|input| (input.tokens(), input.text().len(), input.clone()));
        Some(inputs)
    }

    /// About the largest scale that the spec allows, within the limit on generated values.
    pub fn full_scale(&self) -> Scale {
        Scale::find_full(&self.model)
    }

    /// Checks an input, which has no byte order mark. CRLF, spaces at the end of a line and blank
    /// lines at the end of the file do not count.
    pub fn read(&self, text: &[u8]) -> Result<Input, Mismatch> {
        let (data, text) = read::read(&self.text, &self.model, text)?;
        Ok(Input::new(&self.model, data, text))
    }

    fn write(&self, data: &Data) -> Vec<u8> {
        write::text(&self.model, data, ROOT, 0)
    }

    fn create_request(&self, target: Target, seed: u64) -> Request<'_> {
        Request::new(&self.text, &self.model, target, seed)
    }

    /// A scale is only an upper bound, so the witness is a valid result if every attempt fails.
    fn generate_within_scale(&self, target: Target, seed: u64) -> Result<Input, Error> {
        self.create_request(target, seed).generate().or_else(|error| {
            let witness = self.witness.clone().filter(|_| error.cause != Cause::TooLarge);
            witness.ok_or_else(|| Error::from(error).within(&self.text))
        })
    }

    fn generate_worst_case(&self, request: &mut Request) -> Result<Input, Error> {
        let has_sizes = self.model.fields.iter().any(|field| field.role != Role::Value);
        let (outcome, history) = (request.generate(), &request.history);
        let error = match (outcome, history.obstruction, &self.witness) {
            (Ok(input), Some(error), _) if 10 * input.get_length() < history.planned_length => {
                error
            }
            (Ok(input), ..) => return Ok(input),
            (Err(_), _, Some(witness)) if !has_sizes => return Ok(witness.clone()),
            (Err(error), obstruction, _) => obstruction.unwrap_or(error),
        };
        Err(error.report_at_full_size().within(&self.text))
    }
}
