//! Makes attempts at one input until one succeeds, and relaxes the profile after each failure.

use std::sync::Arc;

use super::generator::{Generated, Generator, History, WORK_LIMIT};
use super::profile::GenerationProfile;
use super::rng::Rng;
use super::style::ValueDistribution::{self, Falling, Rising};
use super::worst_case::WorstCase;
use crate::spec::data::Data;
use crate::spec::generation_error::{Cause, GenerationError};
use crate::spec::input::{Input, Scale};
use crate::spec::limits::INPUT_BYTES;
use crate::spec::model::{Model, ROOT};
use crate::spec::{read, write};

const MAX_ATTEMPTS: usize = 61;

/// The `positional_distribution` and `keeps_label_order` of successive attempts, cyclically.
const RETRY_CYCLE: [(Option<ValueDistribution>, bool); 6] = [
    (None, false),
    (None, true),
    (Some(Rising), false),
    (Some(Falling), true),
    (None, false),
    (None, true),
];

/// The numbers of failures after which styles become random, sizes get slack, and the magnitude
/// shrinks (repeatedly).
const FIXED_STYLE_ATTEMPTS: usize = 4;
const EXACT_SIZE_ATTEMPTS: usize = 6;
const ATTEMPTS_PER_MAGNITUDE: usize = 12;

/// The work that is charged for the allocations of one attempt.
const ATTEMPT_WORK: usize = 100;

/// The work after which the search for a witness stops: some tens of milliseconds.
const WITNESS_WORK_LIMIT: usize = 1_000_000;

/// The kind of input to generate.
#[derive(Clone, Copy)]
pub enum Target {
    Random(Scale),
    /// Each field at one end of its range, with this length.
    Corner(u64),
    WorstCase,
    /// A worst case in which no size is reduced in favour of another.
    Largest,
}

pub struct Request<'a> {
    source: &'a str,
    model: &'a Arc<Model>,
    rng: Rng,
    profile: GenerationProfile,
    pub history: History,
}

impl<'a> Request<'a> {
    /// `source` is the text of the spec that `model` was checked from.
    pub fn new(source: &'a str, model: &'a Arc<Model>, target: Target, seed: u64) -> Self {
        let seed = if let Target::Largest = target {
            WorstCase::find_full_size_seed(model, seed)
        } else {
            seed
        };
        let mut rng = Rng::new(seed);
        let profile = match target {
            Target::Random(scale) => GenerationProfile::for_random_input(model, scale, &mut rng),
            Target::Corner(length) => GenerationProfile::for_corner(model, length, &mut rng),
            Target::WorstCase | Target::Largest => {
                GenerationProfile::for_worst_case(model, seed, &mut rng)
            }
        };
        Self { source, model, rng, profile, history: History::new(model) }
    }

    /// Retries until an input is valid. It can be smaller than planned: see [`History`].
    pub fn generate(&mut self) -> Generated<Input> {
        let mut failure_count = 0;
        loop {
            let error = match self.attempt() {
                Ok(input) => return Ok(input),
                Err(error) => error,
            };
            self.history.obstruction.get_or_insert(error);
            failure_count += 1;
            if error.cause == Cause::TooLarge
                || failure_count == MAX_ATTEMPTS
                || self.history.work > WORK_LIMIT
            {
                return Err(error);
            }
            self.relax_profile(failure_count);
        }
    }

    fn relax_profile(&mut self, failure_count: usize) {
        let (profile, full) = (&mut self.profile, Scale::find_full(self.model));
        (profile.positional_distribution, profile.keeps_label_order) =
            RETRY_CYCLE[failure_count % RETRY_CYCLE.len()];
        profile.styles.take_if(|_| failure_count >= FIXED_STYLE_ATTEMPTS);
        profile.has_size_slack = failure_count >= EXACT_SIZE_ATTEMPTS;
        let scale = &mut profile.scale;
        if failure_count.is_multiple_of(ATTEMPTS_PER_MAGNITUDE) {
            let magnitude = scale.magnitude.min(full.magnitude);
            scale.magnitude = magnitude.isqrt().max(magnitude.min(30));
        }
        if self.history.work > WORK_LIMIT / 3 && scale.length > 100 {
            scale.length = scale.length.min(full.length) / 8;
        }
    }

    pub fn attempt(&mut self) -> Generated<Input> {
        let model = self.model;
        self.history.work += ATTEMPT_WORK;
        let data = Generator::new(model, &self.profile, &mut self.rng, &mut self.history)
            .generate_data()?;
        if !model.needs_reparse && self.estimate_max_bytes(&data) <= INPUT_BYTES {
            return Ok(Input::unwritten(model, data));
        }
        let (text, span) = (write::text(model, &data, ROOT, 0), model.groups[ROOT].span);
        self.history.work += text.len() / 4;
        if text.len() > INPUT_BYTES {
            return Err(Cause::TooLarge.at(span));
        }
        let (data, text) = match model.needs_reparse {
            true => read::read(self.source, model, &text).map_err(|_| Cause::Ambiguous.at(span))?,
            false => (data, text),
        };
        Ok(Input::new(model, data, text))
    }

    /// An upper bound on the text's length. No iteration has more literal text than the spec.
    fn estimate_max_bytes(&self, data: &Data) -> usize {
        const MAX_NUMBER_BYTES: usize = 42;
        let values = data.columns.iter().map(|it| MAX_NUMBER_BYTES * it.len() + it.letters.len());
        values.chain(data.runs.iter().map(|runs| runs.total() * self.source.len())).sum()
    }
}

/// The worst cases, as targets and seeds, of which one is the longest input.
pub fn list_longest_targets(model: &Model) -> impl Iterator<Item = (Target, u64)> {
    WorstCase::list_size_strategy_seeds(model).into_iter().map(|seed| (Target::WorstCase, seed))
}

/// A small valid input, unless all are large. The error is the one that most attempts ended with.
pub fn find_witness(source: &str, model: &Arc<Model>) -> Generated<Option<Input>> {
    if model.rules.is_empty() && model.is_always_large() {
        return Ok(None);
    }
    let mut error_counts: Vec<(GenerationError, usize)> = Vec::new();
    let mut work = 0;
    for seed in 0..2000 {
        let length = [1, 2, 3, 4, 8, 30, 200][seed % 7];
        let magnitude = [3, 10, 1000, 1 << 30, u64::MAX][seed % 5];
        let mut request =
            Request::new(source, model, Target::Random(Scale { length, magnitude }), seed as u64);
        let error = match request.attempt() {
            Ok(input) => return Ok(Some(input)),
            Err(error) => error,
        };
        match error_counts.iter_mut().find(|(known, _)| *known == error) {
            Some((_, count)) => *count += 1,
            None => error_counts.push((error, 1)),
        }
        work += request.history.work;
        if work > WITNESS_WORK_LIMIT * if seed < 10 { 20 } else { 1 } {
            break;
        }
    }
    Err(error_counts.into_iter().max_by_key(|&(_, count)| count).expect("an attempt failed").0)
}
