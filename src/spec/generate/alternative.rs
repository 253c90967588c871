//! Which alternative an iteration takes.

use std::cmp::Reverse;

use super::generator::Generator;
use super::worst_case::Mix;
use crate::spec::model::GroupId;

impl Generator<'_> {
    /// The alternative that the mix prefers, or a random one if that has nothing to select.
    pub(super) fn choose_alternative(
        &mut self,
        repeat: GroupId,
        alternatives: &[GroupId],
    ) -> GroupId {
        let preferred = alternatives[self.pick_alternative_index(repeat, alternatives)];
        if self.state.can_supply(preferred) {
            return preferred;
        }
        let mut others = alternatives.to_vec();
        self.rng.shuffle(&mut others);
        others.into_iter().find(|&other| self.state.can_supply(other)).unwrap_or(preferred)
    }

    /// Alternatives are uniform, mostly of one kind, or in phases such as updates and then queries.
    fn pick_alternative_index(&mut self, repeat: GroupId, alternatives: &[GroupId]) -> usize {
        let count = alternatives.len();
        let style = self.fields.get(self.model.groups[repeat].fields.start).map(|it| it.style);
        let parameter_seed = style.map_or(0, |style| style.parameter_seed as usize >> 8);
        let index = self.state.position(repeat) - 1;
        let remaining = self.state.count_iterations_left(repeat);
        match (self.profile.mix, parameter_seed % 8) {
            _ if self.rejections.count > 0 => self.rng.below(count),
            (Some(Mix::RoundRobin), _) => index % count,
            (Some(Mix::Phases), _) => {
                // The alternatives that select have the highest ids.
                let id_rank = index * count / (index + remaining + 1);
                let get_rank =
                    |id: &GroupId| alternatives.iter().filter(|other| *other < id).count();
                alternatives.iter().position(|id| get_rank(id) == id_rank).unwrap_or(0)
            }
            (Some(Mix::Mostly(only)), _) if index == 0 || remaining + 1 >= count => only % count,
            (Some(Mix::Mostly(only)), _) => {
                // A query has fewer fields than an update, and should precede an update that resets
                // the state.
                let mut others: Vec<_> = (0..count).filter(|&it| it != only % count).collect();
                others.sort_by_key(|&it| Reverse(self.model.groups[alternatives[it]].fields.len()));
                others[remaining]
            }
            _ if remaining == 0 => self.rng.below(count),
            (None, 0) if !self.rng.one_in(4) => parameter_seed / 8 % count,
            (None, 1) => (parameter_seed / 8 + index * count / (index + remaining + 1)) % count,
            _ => self.rng.below(count),
        }
    }
}
