//! An attack, and what is known of the program that it targets.

use std::fmt;
use std::sync::Arc;

use super::blueprint::Blueprint;
use crate::spec::mutate::Dictionary;

/// The properties of a solution that select attacks.
#[derive(Clone, Debug)]
pub struct AttackTarget<'a> {
    /// The bucket counts that its `std::unordered_map` grows through, ascending. Empty if unused.
    pub bucket_counts: Vec<u64>,
    /// Whether it is a Python program.
    pub is_python: bool,
    /// The constants in its source.
    pub dictionary: &'a Dictionary,
}

/// Returns `None` if the attack does not fit the blueprint's maximum length.
type Recipe = dyn Fn(&mut Blueprint) -> Option<()> + Send + Sync;

/// One variant of an adversarial input, for one spec.
#[derive(Clone)]
pub struct Attack {
    /// A noun phrase for the input. Variants of one attack share it.
    pub name: &'static str,
    /// One sentence on the usual fix.
    pub cure: &'static str,
    /// Whether it aims at an overflow or an overrun, which a sanitizer can detect.
    pub targets_overflow: bool,
    recipe: Arc<Recipe>,
}

impl Attack {
    pub(super) fn new(
        name: &'static str,
        cure: &'static str,
        recipe: impl Fn(&mut Blueprint) -> Option<()> + Send + Sync + 'static,
    ) -> Self {
        Self { name, cure, targets_overflow: false, recipe: Arc::new(recipe) }
    }

    pub(super) fn target_overflow(self) -> Self {
        Self { targets_overflow: true, ..self }
    }

    pub(super) fn fill_blueprint(&self, blueprint: &mut Blueprint) -> Option<()> {
        (self.recipe)(blueprint)
    }
}

impl fmt::Debug for Attack {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Attack").field("name", &self.name).finish_non_exhaustive()
    }
}
