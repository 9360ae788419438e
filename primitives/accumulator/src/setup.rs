//! Setups: the powers of one secret τ in both groups, and the check that they are.

use alloc::vec::Vec;
use core::{iter::successors, slice};

use pairlane_host::{Backend, Fr, G1, G2, Group, Point, pairing_check, shape::MAX_BINOMIALS};
use sha2::{Digest, Sha512};

use crate::{SourceGroup, ethereum};

/// The most powers in one group: enough for the longest product of binomials.
pub const MAX_POWERS: usize = MAX_BINOMIALS + 1;

/// Why points are not a setup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// A group has fewer than 2 powers, or more than [`MAX_POWERS`].
    #[error("a setup needs from 2 to {MAX_POWERS} powers in {0:?}")]
    PowerCount(Group),
    /// The first power is not the generator.
    #[error("the first power in {0:?} is not the generator")]
    NotGenerator(Group),
    /// A power is infinity, so τ is zero.
    #[error("a power in {0:?} is the point at infinity")]
    PowerAtInfinity(Group),
    /// A later power is the generator again or its negative, so τ is a root of unity.
    #[error(
        "the powers in {0:?} repeat, so tau is known (a setup with no contribution has tau = 1)"
    )]
    RepeatedPower(Group),
    /// Some point is not τ times the one before it.
    #[error("the points in {0:?} are not all powers of the same tau as the other group's")]
    WrongPower(Group),
    /// The backend refused a point.
    #[error(transparent)]
    Backend(#[from] pairlane_host::Error),
}

/// One τ in both groups. It tells a setup from any other, and checks its powers page by page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tau(G1, G2);

impl Tau {
    /// Checks that both points hide the same τ, and that it is not 0, 1 or −1.
    pub fn new<B: Backend>(g1: G1, g2: G2) -> Result<Self, SetupError> {
        check_not_degenerate(&[g1])?;
        check_not_degenerate(&[g2])?;
        let agree = pairing_check::<B>(&[g1, -G1::GENERATOR], &[G2::GENERATOR, g2])?;
        agree.then_some(Self(g1, g2)).ok_or(SetupError::WrongPower(Group::G2))
    }

    /// Takes back the points of a `Tau`, with no check: for a pallet's own storage.
    pub const fn from_trusted_points(g1: G1, g2: G2) -> Self {
        Self(g1, g2)
    }

    /// \[τ\] in the group `P`.
    pub fn point<P: SourceGroup>(&self) -> P {
        P::pick(slice::from_ref(&self.0), slice::from_ref(&self.1))[0]
    }

    /// Checks that `page` holds the powers of τ that follow `previous`, the last power checked so
    /// far, or the first ones if there is none.
    pub fn check_page<B: Backend, P: SourceGroup>(
        &self,
        previous: Option<P>,
        page: &[P],
    ) -> Result<(), SetupError> {
        let chain: Vec<P> = previous.iter().chain(page).copied().collect();
        let (first, later) = chain.split_first().ok_or(SetupError::PowerCount(P::GROUP))?;
        if previous.is_none() && *first != P::GENERATOR {
            return Err(SetupError::NotGenerator(P::GROUP));
        }
        if later.is_empty() {
            return Ok(());
        }
        check_not_degenerate(later)?;

        // Each point is τ times the one before if a random combination of them is. The weights
        // are powers of a hash of all the points, so a wrong page passes with odds of len / r.
        let tau: P::Other = self.point();
        let transcript = Sha512::new_with_prefix(b"pairlane/setup-page/v1").chain_update(tau);
        let digest = chain.iter().fold(transcript, Digest::chain_update).finalize();
        let base = Fr::from_bytes_reduced(&digest);
        let weights: Vec<Fr> =
            successors(Some(base), |weight| Some(*weight * base)).take(later.len()).collect();
        let lower = P::msm::<B>(&chain[..later.len()], &weights)?;
        let upper = P::msm::<B>(later, &weights)?;
        let holds = P::pairs_cancel::<B>(&[lower, -upper], &[tau, P::Other::GENERATOR])?;
        holds.then_some(()).ok_or(SetupError::WrongPower(P::GROUP))
    }
}

/// Two powers of a nonzero τ are equal up to sign only if an earlier one is ± the generator, so
/// repeats show without comparing one page with another.
fn check_not_degenerate<P: Point>(powers: &[P]) -> Result<(), SetupError> {
    if powers.contains(&P::INFINITY) {
        Err(SetupError::PowerAtInfinity(P::GROUP))
    } else if powers.contains(&P::GENERATOR) || powers.contains(&-P::GENERATOR) {
        Err(SetupError::RepeatedPower(P::GROUP))
    } else {
        Ok(())
    }
}

/// The points \[τ⁰\], \[τ¹\], … in both groups, all checked against one τ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub(crate) g1: Vec<G1>,
    pub(crate) g2: Vec<G2>,
}

impl Setup {
    /// Checks the powers. No check can tell whether someone knows τ: take them from a ceremony.
    pub fn new<B: Backend>(g1: Vec<G1>, g2: Vec<G2>) -> Result<Self, SetupError> {
        Self::check_counts(g1.len(), g2.len())?;
        let tau = Tau::new::<B>(g1[1], g2[1])?;
        tau.check_page::<B, G1>(None, &g1)?;
        tau.check_page::<B, G2>(None, &g2)?;
        Ok(Self { g1, g2 })
    }

    /// Validates and checks uncompressed powers. Ethereum's ceremony is known by its hash and
    /// takes no curve arithmetic, which keeps a genesis quick to build on any backend.
    pub fn from_bytes<B: Backend>(g1: &[[u8; 96]], g2: &[[u8; 192]]) -> Result<Self, SetupError> {
        Self::check_counts(g1.len(), g2.len())?;
        match ethereum::recognise(g1, g2) {
            Some(setup) => Ok(setup),
            None => Self::new::<B>(G1::validate::<B>(g1)?, G2::validate::<B>(g2)?),
        }
    }

    /// Checks that a setup may have these numbers of powers in G1 and G2.
    pub fn check_counts(g1: usize, g2: usize) -> Result<(), SetupError> {
        let check = |count, group| {
            (2..=MAX_POWERS).contains(&count).then_some(()).ok_or(SetupError::PowerCount(group))
        };
        check(g1, Group::G1).and(check(g2, Group::G2))
    }

    /// The powers in the group `P`, lowest first. There are at least two.
    pub fn powers<P: SourceGroup>(&self) -> &[P] {
        P::pick(&self.g1, &self.g2)
    }

    /// Its τ in both groups.
    pub fn tau(&self) -> Tau {
        Tau(self.g1[1], self.g2[1])
    }

    /// The most elements in a set whose accumulator is in `A`.
    pub fn max_set<A: SourceGroup>(&self) -> usize {
        self.powers::<A>().len() - 1
    }

    /// The most elements that one witness covers, for an accumulator in `A`.
    pub fn max_subset<A: SourceGroup>(&self) -> usize {
        self.max_set::<A::Other>()
    }
}
