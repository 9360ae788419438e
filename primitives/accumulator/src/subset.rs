//! Membership, non-membership and addition.
//!
//! For a subset T let P = ∏(x + t). Every check pairs the accumulator with [P], the commitment to
//! P in the other group.

use pairlane_host::{Backend, Fr, Point};

use crate::SourceGroup;

/// Why a statement is refused before its equation is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The empty subset is inside and outside every set, so it proves nothing.
    #[error("the subset is empty")]
    EmptySubset,
    /// An element is named twice.
    #[error("an element is repeated")]
    RepeatedElement,
    /// The setup has too few powers for this many elements.
    #[error("{size} elements are too many for one witness: the setup's limit is {limit}")]
    SubsetTooLarge {
        /// The number of elements.
        size: usize,
        /// The most that the setup allows.
        limit: usize,
    },
    /// An accumulator at infinity would have every member.
    #[error("the accumulator is the point at infinity")]
    AccumulatorAtInfinity,
    /// The backend refused its input.
    #[error(transparent)]
    Backend(#[from] pairlane_host::Error),
}

/// A witness of non-membership: commitments to the a and b of a·S + b·P = 1, where S and P are
/// the polynomials of the set and the subset. Either point may be infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bezout<A: SourceGroup> {
    /// Paired with the accumulator.
    pub a: A::Other,
    /// Paired with the subset.
    pub b: A,
}

/// Distinct elements, committed to for checks against accumulators in the group `A`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subset<A: SourceGroup>(A::Other);

impl<A: SourceGroup> Subset<A> {
    /// Commits to `elements` over a setup's `powers`, of which it uses one more than there are
    /// elements.
    pub fn commit<B: Backend>(powers: &[A::Other], elements: &[Fr]) -> Result<Self, Error> {
        check_elements(elements, powers.len())?;
        let coefficients = Fr::binomial_product::<B>(elements)?;
        Ok(Self(A::Other::msm::<B>(&powers[..=elements.len()], &coefficients)?))
    }

    /// Whether every element is in the set: e(A, g) = e(W, \[P\]). If so, the witness is the
    /// accumulator of the set without them.
    pub fn verify_membership<B: Backend>(
        &self,
        accumulator: &A,
        witness: &A,
    ) -> Result<bool, Error> {
        check_finite(accumulator)?;
        Ok(A::pairs_cancel::<B>(&[-*accumulator, *witness], &[A::Other::GENERATOR, self.0])?)
    }

    /// Whether no element is in the set: e(A, \[a\]) · e(\[b\], \[P\]) = e(g, g).
    pub fn verify_non_membership<B: Backend>(
        &self,
        accumulator: &A,
        witness: &Bezout<A>,
    ) -> Result<bool, Error> {
        check_finite(accumulator)?;
        Ok(A::pairs_cancel::<B>(
            &[*accumulator, witness.b, -A::GENERATOR],
            &[witness.a, self.0, A::Other::GENERATOR],
        )?)
    }

    /// Whether `new` is `old` with the elements added, none of which was in it.
    pub fn verify_addition<B: Backend>(
        &self,
        old: &A,
        new: &A,
        absence: &Bezout<A>,
    ) -> Result<bool, Error> {
        check_finite(new)?;
        // Two checks, not one product: in a product, `new` could make up for a false `absence`.
        Ok(self.verify_non_membership::<B>(old, absence)?
            && self.verify_membership::<B>(new, old)?)
    }
}

/// Checks that `elements` are a subset which a setup with this many `powers` can commit to.
pub(crate) fn check_elements(elements: &[Fr], powers: usize) -> Result<(), Error> {
    if elements.is_empty() {
        Err(Error::EmptySubset)
    } else if elements.len() >= powers {
        Err(Error::SubsetTooLarge { size: elements.len(), limit: powers.saturating_sub(1) })
    } else if has_repeat(elements) {
        Err(Error::RepeatedElement)
    } else {
        Ok(())
    }
}

pub(crate) fn has_repeat(elements: &[Fr]) -> bool {
    let mut sorted = elements.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).any(|pair| pair[0] == pair[1])
}

fn check_finite(accumulator: &impl Point) -> Result<(), Error> {
    if accumulator.is_infinity() { Err(Error::AccumulatorAtInfinity) } else { Ok(()) }
}
