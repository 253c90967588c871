//! Reuses an earlier word, as when a name refers to an earlier definition.

use std::ops::Range;

use super::generator::Generator;
use crate::spec::model::FieldId;
use crate::spec::pattern::{Counts, Pattern};

impl Generator<'_> {
    /// An earlier word that matches `pattern`, if the field's style reuses words.
    pub(super) fn pick_earlier_word(
        &mut self,
        id: FieldId,
        pattern: &Pattern,
        counts: &Counts,
    ) -> Option<Vec<u8>> {
        let style = Some(self.get_style(id)).filter(|style| style.reuses_words)?;
        let sources = (0..=id).rev().map(|source| (source, self.list_reusable_words(source, id)));
        let sources: Vec<_> = sources.filter(|(_, words)| !words.is_empty()).collect();
        // Always taking the newest word of another field makes a chain.
        let (source, index) = match sources.iter().find(|&&(source, _)| source != id) {
            Some((source, words)) if style.parameter_seed.is_multiple_of(3) => {
                (*source, words.end - 1)
            }
            _ => {
                let (source, words) = sources.get(self.rng.below(sources.len()))?;
                (*source, words.start + self.rng.below(words.len()))
            }
        };
        let word = self.state.data.columns[source].text(index);
        self.fields[id].matcher.matches(pattern, counts.clone(), word)?.then(|| word.into())
    }

    /// The values of `source` in the current test, before the current iteration of `id`.
    fn list_reusable_words(&self, source: FieldId, id: FieldId) -> Range<usize> {
        let (model, data) = (self.model, &self.state.data);
        let [from, to] = [source, id].map(|field| model.fields[field].group);
        let value_count = data.columns[source].len();
        let iterations = data.runs[from].latest();
        match model.fields[source].pattern() {
            None => 0..0,
            Some(_) if from == to => iterations.start..value_count.min(iterations.end - 1),
            Some(_) if model.encloses(from, to) => value_count.saturating_sub(1)..value_count,
            Some(_) => iterations.start..value_count.min(iterations.end),
        }
    }
}
