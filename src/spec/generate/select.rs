//! The value of a field that is declared with `choose` or `take`.

use super::generator::{Generated, Generator};
use super::style::ValueDistribution::{Bottom, Falling, Rising, Top, Widest};
use crate::spec::data::Value;
use crate::spec::feasibility::FeasibilityAnalysis;
use crate::spec::generation_error::Cause;
use crate::spec::interval::Interval;
use crate::spec::model::{FieldId, Pool};

/// How many values are tried against the field's rules, and against the numbers already taken.
const ATTEMPT_COUNT: usize = 8;

impl Generator<'_> {
    /// The first attempt follows the field's distribution: the newest value as in a stack, or the oldest
    /// as in a queue. Later ones are uniform.
    pub(super) fn generate_selection(&mut self, id: FieldId, pool: &Pool) -> Generated {
        let mut error = Cause::EMPTY_POOL.at(self.model.fields[id].span);
        let distribution = self.get_style(id).distribution;
        for attempt in 0..=ATTEMPT_COUNT {
            let value = if pool.sources.is_empty() && attempt < ATTEMPT_COUNT {
                let domain = self.get_domain(id)?;
                let range = self.cap_to_scale(id, domain);
                let number = if attempt == 0 {
                    self.choose_number(id, domain)?
                } else {
                    self.rng.within(range)
                };
                Some(Value::Number(number)).filter(|value| self.state.can_select(id, value))
            } else {
                self.state.pick_selectable(id, |count| match (attempt, distribution) {
                    (0, Top | Widest) => count - 1,
                    (0, Bottom | Rising | Falling) => 0,
                    _ => self.rng.below(count),
                })
            };
            let Some(value) = value else { continue };
            let mut analysis = FeasibilityAnalysis::new(&self.state, id);
            let measure = match &value {
                Value::Number(number) => *number,
                Value::Text(text) => analysis.letters.insert(text).len() as i128,
            };
            match analysis.find_violated_rule(Interval::point(measure)) {
                Some(rule) => error = self.model.rules[rule].error,
                None => {
                    self.state.data.columns[id].push_value(value);
                    return Ok(());
                }
            }
        }
        Err(error)
    }
}
