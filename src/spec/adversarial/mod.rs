//! Inputs that are known to defeat common algorithms and data structures.
//!
//! Each family lists the attacks that a spec has room for. An attack fills the columns that it needs
//! in a blueprint, and the assembler of [`mutate`](super::mutate) generates all other values.

mod attack;
mod blueprint;
mod collision;
mod congruence;
mod divisors;
mod hash_tables;
mod patterns;
mod shortest_paths;
mod sorting;
mod string_hashes;
mod vertex_pairs;

pub use self::attack::{Attack, AttackTarget};
use self::blueprint::Blueprint;
use super::{Input, Spec};

/// The most attacks that [`Spec::list_attacks`] returns.
pub(crate) const MAX_ATTACKS: usize = 32;

impl Spec {
    /// The attacks on `target` that the spec has room for, the most promising first.
    pub fn list_attacks(&self, target: &AttackTarget) -> Vec<Attack> {
        let model = &*self.model;
        let families = [
            hash_tables::list_attacks(model, target),
            string_hashes::list_attacks(model, target.dictionary),
            congruence::list_attacks(model, target.dictionary),
            shortest_paths::list_attacks(model),
            divisors::list_attacks(model).into_iter().map(Attack::target_overflow).collect(),
            vertex_pairs::list_attacks(model),
            patterns::list_attacks(model).into_iter().map(Attack::target_overflow).collect(),
            sorting::list_attacks(model),
        ];
        // Families alternate, so that each has its best variants within the limit.
        let mut ranked: Vec<_> = families.into_iter().flat_map(|it| (0..).zip(it)).collect();
        ranked.sort_by_key(|&(rank, _): &(usize, _)| rank);
        ranked.into_iter().map(|(_, attack)| attack).take(MAX_ATTACKS).collect()
    }

    /// The input of `attack`, which must come from this spec, with no size above `max_length`.
    ///
    /// An attack on running time is as large as that allows. A hash collision is as small as
    /// possible, for any `max_length`. Returns `None` if the attack does not fit.
    pub fn generate_attack(&self, attack: &Attack, max_length: u64) -> Option<Input> {
        let mut blueprint = Blueprint::new(&self.model, max_length);
        attack.fill_blueprint(&mut blueprint)?;
        self.read(&self.write(&blueprint.assemble()?)).ok()
    }
}
