//! The weighted table of mutators, and the loop that stacks them.

use super::context::{Context, MutationOptions};
use super::template::Template;
use super::{letters, numbers, structure};
use crate::spec::generate::Rng;
use crate::spec::{Input, Spec};

/// Edits the template. Returns `None`, and changes nothing, if it does not apply to the input.
type Mutator = fn(&mut Context) -> Option<()>;

const MUTATORS: [(usize, Mutator); 26] = [
    (10, numbers::set_neighbor),
    (3, numbers::scale_number),
    (3, numbers::set_bound),
    (6, numbers::set_random),
    (6, numbers::copy_number),
    (2, numbers::combine_numbers),
    (4, numbers::set_dictionary_number),
    (3, numbers::rewrite_span),
    (2, numbers::replace_equal_numbers),
    (2, numbers::swap_numbers),
    (16, letters::set_letter),
    (6, letters::permute_letters),
    (5, letters::copy_letters),
    (2, letters::replace_text),
    (4, letters::overwrite_word),
    (4, letters::insert_word),
    (6, structure::insert_random),
    (8, structure::duplicate_span),
    (9, structure::delete_span),
    (5, structure::permute_rows),
    (3, structure::replace_row),
    (4, structure::splice_rows),
    (8, structure::rewire_edge),
    (4, structure::add_leaf),
    (3, structure::subdivide_edge),
    (2, structure::add_twin),
];

/// Attempts at a result that is valid and differs from the parent.
const MAX_ATTEMPTS: usize = 8;

/// Selections from [`MUTATORS`] to find one that applies.
const MAX_SELECTIONS: usize = 32;

impl Spec {
    /// A valid input that is one to four random mutations from `input`, and differs from it.
    ///
    /// Returns `None` if several attempts find none.
    pub fn mutate(&self, input: &Input, seed: u64, options: MutationOptions) -> Option<Input> {
        let rng = &mut Rng::new(seed);
        (0..MAX_ATTEMPTS).find_map(|_| {
            let stack_depth = rng.pick(&[1, 1, 1, 1, 2, 2, 3, 4]);
            self.apply_mutators(input, &MUTATORS, stack_depth, rng, options)
        })
    }

    fn apply_mutators(
        &self,
        input: &Input,
        mutators: &[(usize, Mutator)],
        stack_depth: usize,
        rng: &mut Rng,
        options: MutationOptions,
    ) -> Option<Input> {
        let mut context = Context { template: Template::new(self, input), rng, options };
        for _ in 0..stack_depth {
            (0..MAX_SELECTIONS).find_map(|_| context.rng.weighted(mutators)(&mut context))?;
            context.template.data = context.template.assemble(context.rng)?;
        }
        let text = self.write(&context.template.data);
        let mutant = (text != input.text()).then(|| self.read(&text).ok())??;
        let length = mutant.scale().length;
        (length <= options.max_length || length <= input.scale().length).then_some(mutant)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::mutate::Dictionary;

    #[test]
    fn each_mutator_alone_produces_a_different_valid_input() {
        let spec = "n: 1..99, m: 0..99; a[n]: 0..999; repeat m simple { u, v: 1..n }; s: /[a-z]+/";
        let spec = Spec::parse(spec).unwrap();
        let input = spec.read(b"4 2\n5 1 9 5\n1 2\n2 3\nabcab\n").unwrap();
        let donor = spec.read(b"3 1\n70 71 72\n3 1\nxyz\n").unwrap();
        let dictionary = &Dictionary::extract(&["x = 777; y = \"word\";"]);
        let options = MutationOptions { dictionary, donor: Some(&donor), max_length: 20 };
        for (index, mutator) in MUTATORS.into_iter().enumerate() {
            let mutants = (0..40).filter_map(|seed| {
                spec.apply_mutators(&input, &[mutator], 1, &mut Rng::new(seed), options)
            });
            let success_count = mutants.count();
            assert!(success_count >= 10, "mutator {index}: {success_count} of 40");
        }
    }
}
