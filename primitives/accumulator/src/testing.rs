//! Setups and witnesses from a known τ, for tests and benchmarks.
//!
//! Whoever knows τ can prove anything, so such a setup must never guard anything.

use alloc::{vec, vec::Vec};
use core::iter::successors;

use pairlane_host::{Backend, Error, Fr, Point};

use crate::{Bezout, Setup, SourceGroup};

/// A τ that everyone knows.
#[derive(Clone, Copy, Debug)]
pub struct KnownTau(pub Fr);

impl Default for KnownTau {
    fn default() -> Self {
        Self(Fr::hash(b"a tau for tests only"))
    }
}

impl KnownTau {
    /// Its first `count` powers in one group.
    pub fn powers<B: Backend, P: Point>(self, count: usize) -> Result<Vec<P>, Error> {
        let powers = successors(Some(Fr::ONE), |&power| Some(power * self.0));
        P::mul_each::<B>(&vec![P::GENERATOR; count], &powers.take(count).collect::<Vec<_>>())
    }

    /// A setup with this many powers in G1 and in G2.
    pub fn setup<B: Backend>(self, g1: usize, g2: usize) -> Result<Setup, Error> {
        Ok(Setup { g1: self.powers::<B, _>(g1.max(2))?, g2: self.powers::<B, _>(g2.max(2))? })
    }

    /// The accumulator of `set`, however large.
    pub fn commit<B: Backend, P: Point>(self, set: &[Fr]) -> Result<P, Error> {
        P::msm::<B>(&[P::GENERATOR], &[self.value(set)])
    }

    /// A witness that verifies for `subset` being outside `set`, whether or not it is.
    pub fn absence<B: Backend, A: SourceGroup>(
        self,
        set: &[Fr],
        subset: &[Fr],
    ) -> Result<Bezout<A>, Error> {
        let inverse = Fr::invert_each::<B>(&[self.value(subset)])?[0];
        let b = (Fr::ONE - self.0 * self.value(set)) * inverse;
        Ok(Bezout {
            a: Point::msm::<B>(&[A::Other::GENERATOR], &[self.0])?,
            b: Point::msm::<B>(&[A::GENERATOR], &[b])?,
        })
    }

    fn value(self, set: &[Fr]) -> Fr {
        set.iter().fold(Fr::ONE, |product, &element| product * (self.0 + element))
    }
}

/// Full-width elements, one for each number in `range`.
pub fn elements(range: core::ops::Range<u32>) -> Vec<Fr> {
    range.map(|number| Fr::hash(&number.to_le_bytes())).collect()
}
