//! The worst cases, in order of importance.

use super::order::Order;
use super::primes;
use super::rng::Rng;
use super::style::{Alphabet, Style, TreeShape, ValueDistribution};
use crate::spec::model::{Field, FieldId, GroupId, Model, Role, Step};

/// At most this many alternatives of a choice get a case of their own.
const MAX_ALTERNATIVES: usize = 5;

#[derive(Clone, Copy, Debug)]
pub struct WorstCase {
    pub style: Style,
    pub sizes: Sizes,
    pub mix: Mix,
    /// Replaces the style's distribution in the fields with a large enough range.
    factoring: Option<Factoring>,
}

/// How sizes share a bound on their sum or product.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizes {
    /// Each size takes all that it can, in as many tests as can be that large.
    FirstLargest,
    /// Each size leaves room for the later ones: one row of many columns, or a dense graph.
    LastLargest,
    /// This size is 3, as for many edges between a few vertices, or many queries on one index.
    Tiny(FieldId),
    /// A square grid.
    Even,
    MostTests,
    /// About as many tests as each has elements.
    SomeTests,
    /// This length is half its maximum. Naive string matching takes `m * (n - m)` steps, which is
    /// almost none if both lengths are at their maximum.
    Halved(FieldId),
}

/// Which alternatives the iterations of a repeat take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mix {
    Random,
    RoundRobin,
    /// Each in one stretch, so that a pool fills up before it is emptied.
    Phases,
    /// The one with this index, modulo their number. The others come once each at the end, to
    /// expose its effect.
    Mostly(usize),
}

/// The numbers that take longest to factor.
#[derive(Clone, Copy, Debug)]
enum Factoring {
    Prime,
    SquareOfPrime,
}

impl WorstCase {
    /// The case for `seed`, and whether it fixes the styles. In the second cycle through the cases,
    /// styles are random.
    pub fn from_seed(model: &Model, seed: u64, rng: &mut Rng) -> (Self, bool) {
        let cases = list_cases(model);
        let count = cases.len() as u64;
        let mut case = cases[(seed % count) as usize];
        case.style.parameter_seed = rng.bits();
        (case, seed / count != 1)
    }

    /// A seed for [`Self::from_seed`] whose case has every size at its maximum.
    pub fn find_full_size_seed(model: &Model, seed: u64) -> u64 {
        let cases = list_cases(model);
        let is_full =
            |&index: &usize| matches!(cases[index].sizes, Sizes::FirstLargest | Sizes::Even);
        let full: Vec<_> = (0..cases.len()).filter(is_full).collect();
        // From the third round on, cases are the same as in the first but for their random values.
        let round = 2 + seed / full.len() as u64 % (1 << 40);
        round * cases.len() as u64 + full[(seed % full.len() as u64) as usize] as u64
    }

    /// The first seed of each of the [`Sizes`] that can give the longest input.
    pub fn list_size_strategy_seeds(model: &Model) -> Vec<u64> {
        let is_shared = |field: &Field| field.role != Role::Value && !field.watches.is_empty();
        let count = if model.fields.iter().any(is_shared) { 3 } else { 1 };
        let cases = list_cases(model);
        let strategies =
            [Sizes::FirstLargest, Sizes::Even, Sizes::MostTests].into_iter().take(count);
        let seeds =
            strategies.filter_map(|sizes| cases.iter().position(|case| case.sizes == sizes));
        seeds.map(|seed| seed as u64).collect()
    }

    /// The case that mostly takes one alternative, if the spec has a choice.
    pub fn pick_one_sided(model: &Model, rng: &mut Rng) -> Option<Self> {
        let count = list_choices(model).map(<[_]>::len).max()?;
        Some(Self::widest().with_mix(Mix::Mostly(rng.below(count))))
    }

    pub fn list_styles(&self, model: &Model) -> Vec<Style> {
        let mut styles: Vec<_> =
            model.fields.iter().map(|field| self.get_field_style(field)).collect();
        // In `m: 1..1e5, q: 1..m`, the size `q` is only at its maximum if `m` is.
        let sizes = model.fields.iter().filter(|field| field.role != Role::Value);
        for bound in sizes.filter_map(|size| size.high.link()).map(|link| link.field) {
            if model.fields[bound].role == Role::Value {
                styles[bound].distribution = ValueDistribution::Top;
            }
        }
        // A query on the widest range stops at a segment tree's root, and would miss errors below
        // it.
        if let Mix::Mostly(only) = self.mix {
            for all in list_choices(model) {
                for &other in all.iter().filter(|&&it| it != all[only % all.len()]) {
                    styles[model.groups[other].fields.clone()].fill(Style::UNIFORM);
                }
            }
        }
        styles
    }

    fn get_field_style(&self, field: &Field) -> Style {
        if field.target.is_some_and(|size| self.sizes == Sizes::Tiny(size)) {
            return Style::UNIFORM;
        }
        let Some((factoring, largest)) = self.factoring.zip(get_factorable_limit(field)) else {
            return self.style;
        };
        let value = match factoring {
            Factoring::Prime => primes::find_prime_at_most(largest),
            Factoring::SquareOfPrime => primes::find_prime_at_most(largest.isqrt()).pow(2),
        };
        Style { distribution: ValueDistribution::Exactly(value), ..self.style }
    }

    fn new(
        distribution: ValueDistribution,
        alphabet: Alphabet,
        tree_shape: TreeShape,
        sizes: Sizes,
    ) -> Self {
        let order = match distribution {
            ValueDistribution::Rising | ValueDistribution::Widest => Order::Sorted,
            ValueDistribution::Falling => Order::Reversed,
            ValueDistribution::Pool => Order::Periodic,
            ValueDistribution::Logarithmic => Order::Palindrome,
            _ => Order::Unchanged,
        };
        let style = Style { distribution, order, alphabet, tree_shape, ..Style::UNIFORM };
        Self { style, sizes, mix: Mix::Random, factoring: None }
    }

    fn widest() -> Self {
        Self::new(ValueDistribution::Widest, Alphabet::Last, TreeShape::Path, Sizes::Even)
    }

    fn with_mix(self, mix: Mix) -> Self {
        Self { mix, ..self }
    }
}

/// A search may only have time for the first few, so cases that do not apply to `model` are
/// omitted.
fn list_cases(model: &Model) -> Vec<WorstCase> {
    use {Sizes::*, TreeShape::*, ValueDistribution::*};
    let case = WorstCase::new;
    let widest = WorstCase::widest();
    let alternatives = list_choices(model).map(<[_]>::len).max().unwrap_or(0).min(MAX_ALTERNATIVES);
    let mut one_sided = (0..alternatives).map(|only| widest.with_mix(Mix::Mostly(only)));
    let [first_halved, second_halved] = find_two_lengths(model)
        .map(|length| length.map(|it| case(Top, Alphabet::Last, Path, Halved(it))));
    let mut prime = case(Uniform, Alphabet::Few(2), Deep, LastLargest);
    prime.style.copies_earlier = true;
    prime.factoring = Some(Factoring::Prime);
    let square = WorstCase { factoring: Some(Factoring::SquareOfPrime), ..prime };
    let square =
        model.fields.iter().any(|field| get_factorable_limit(field).is_some()).then_some(square);
    let mut factoring = [prime].into_iter().chain(square);

    let mut cases = vec![
        case(Top, Alphabet::Last, Path, FirstLargest),
        case(Uniform, Alphabet::All, Random, Even),
    ];
    // With no size to grow, a program can only be slow in a value.
    if model.fields.iter().all(|field| field.role != Role::Size) {
        cases.extend(&mut factoring);
    }
    if alternatives > 0 && !model.pools.is_empty() {
        cases.extend(
            [Uniform, Rising].map(|it| case(it, Alphabet::All, Random, Even).with_mix(Mix::Phases)),
        );
    }
    cases.extend(second_halved);
    cases.extend((alternatives > 0).then(|| widest.with_mix(Mix::RoundRobin)));
    cases.extend(one_sided.next());
    cases.push(case(Rising, Alphabet::First(1), Star, Even));
    cases.push(case(Top, Alphabet::All, Random, MostTests));
    cases.extend(one_sided);
    cases.extend(
        find_indexed_size(model).map(|size| case(Falling, Alphabet::First(2), Star, Tiny(size))),
    );
    cases.push(case(Falling, Alphabet::First(2), Caterpillar, LastLargest));
    cases.push(case(Bottom, Alphabet::Mostly, Binary, Even));
    cases.extend((alternatives == 0).then_some(widest));
    cases.extend(factoring);
    cases.extend(first_halved);
    cases.extend([
        case(Uniform, Alphabet::All, Deep, MostTests),
        case(Ends, Alphabet::Balanced, Broom, FirstLargest).with_mix(Mix::Mostly(2)),
        case(NearTop, Alphabet::Mostly, Spider, Even).with_mix(Mix::Mostly(1)),
        case(Uniform, Alphabet::Few(3), Path, SomeTests),
        case(Pool, Alphabet::Few(2), Star, FirstLargest).with_mix(Mix::Mostly(0)),
        case(Logarithmic, Alphabet::All, Caterpillar, Even),
    ]);
    cases
}

/// The alternatives of each choice.
fn list_choices(model: &Model) -> impl Iterator<Item = &[GroupId]> {
    let steps = model.groups.iter().flat_map(|group| &group.body);
    steps.filter_map(|step| if let Step::Choice(all) = step { Some(&all[..]) } else { None })
}

/// The first size that others point into, if it can be tiny while another size stays large.
fn find_indexed_size(model: &Model) -> Option<FieldId> {
    let size = model.fields.iter().find_map(|field| field.target)?;
    let is_free = |(id, field): (FieldId, &Field)| {
        id != size && field.role == Role::Size && field.high.fields().all(|it| it != size)
    };
    let needs_vertices = model.groups.iter().any(|it| it.shape.simple || it.shape.forest);
    (!needs_vertices && model.fields.iter().enumerate().any(is_free)).then_some(size)
}

/// The first two fields that are the length of a text or an array, if there are two.
fn find_two_lengths(model: &Model) -> [Option<FieldId>; 2] {
    let is_length = |&id: &FieldId| {
        let texts = model.fields.iter().filter(|field| field.pattern().is_some());
        let arrays = model.groups.iter().filter(|group| group.is_array);
        let mut lengths = texts.map(|it| &it.high).chain(arrays.filter_map(|it| it.count.as_ref()));
        model.fields[id].pattern().is_some() || lengths.any(|it| it.fields().any(|it| it == id))
    };
    let sizes = (0..model.fields.len()).filter(|&id| model.fields[id].role == Role::Size);
    let mut lengths = sizes.filter(is_length);
    let both = lengths.next().zip(lengths.next());
    both.map_or([None; 2], |(first, second)| [Some(first), Some(second)])
}

/// The largest value of a field that holds integers worth factoring.
fn get_factorable_limit(field: &Field) -> Option<u64> {
    let is_integer = field.pattern().is_none() && field.places() == 0;
    let is_independent = is_integer && field.role == Role::Value && field.target.is_none();
    u64::try_from(field.hull.high).ok().filter(|&largest| is_independent && largest >= 100)
}
