//! Cases from a seed, the same on every platform.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::family::Family;
use super::format::Format;

/// After so many cases, only one in so many may come from a costly family.
const THINNING: u64 = 1000;

/// Bytes for generators.
#[derive(Clone, Debug)]
pub struct Entropy(Xoshiro256PlusPlus);

impl Entropy {
    /// Enough bytes for the largest case of any family.
    pub const PLENTY: usize = 2048;

    /// The stream for this seed.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The next number.
    pub fn number(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// The next number below `end`.
    pub fn below(&mut self, end: usize) -> usize {
        (self.number() % end as u64) as usize
    }

    /// The next `length` bytes.
    pub fn bytes(&mut self, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        self.0.fill_bytes(&mut bytes);
        bytes
    }
}

/// An endless stream of cases from some families, each with the family that made it.
#[derive(Debug)]
pub struct Sampler<'a, P: Format> {
    /// How many bytes each case is made from. Fewer make simpler cases.
    pub bytes: usize,
    rules: &'a P,
    families: &'a [&'static Family<P>],
    cheap: Vec<&'static Family<P>>,
    entropy: Entropy,
    drawn: u64,
}

impl<'a, P: Format> Sampler<'a, P> {
    /// The stream for this seed. There must be at least one family.
    pub fn new(rules: &'a P, families: &'a [&'static Family<P>], seed: u64) -> Self {
        let cheap = families.iter().copied().filter(|family| !family.is_costly).collect();
        Self {
            bytes: Entropy::PLENTY,
            rules,
            families,
            cheap,
            entropy: Entropy::new(seed),
            drawn: 0,
        }
    }
}

impl<P: Format> Iterator for Sampler<'_, P> {
    type Item = (&'static Family<P>, P::Case);

    fn next(&mut self) -> Option<Self::Item> {
        let may_be_costly = self.drawn < THINNING || self.drawn.is_multiple_of(THINNING);
        let families =
            if may_be_costly || self.cheap.is_empty() { self.families } else { &self.cheap };
        let family = families[self.entropy.below(families.len())];
        self.drawn += 1;
        Some((family, family.case(self.rules, &self.entropy.bytes(self.bytes))))
    }
}
