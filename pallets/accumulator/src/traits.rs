//! The way in for other pallets.

use frame_support::{ensure, weights::Weight};
use sp_runtime::{DispatchResult, Saturating};

use crate::{
    Absence, AccumulatorId, Accumulators, Commitment, Config, Element, Error, FrozenUntil,
    OpeningClaim, Pallet, Record, SetupId, WeightInfo, verification::Statement, weights::Proof,
};

/// Accumulator checks as a service to another pallet.
///
/// Verifying emits no event and charges nothing: add the matching weight to your call's. An
/// accumulator's owner can change it unless it is frozen, so rely only on one whose owner you trust.
pub trait VerifyAccumulator<AccountId> {
    /// Where the arithmetic runs. Tie your own weights to it.
    type Backend: pairlane_host::Backend;

    /// An accumulator's owner, setup and commitment.
    fn get(id: AccumulatorId) -> Option<Record<AccountId>>;

    /// Succeeds only if the accumulator is at `current` and holds all `elements`.
    fn verify_membership(
        id: AccumulatorId,
        current: &Commitment,
        elements: &[Element],
        witness: &Commitment,
    ) -> DispatchResult;

    /// Succeeds only if the accumulator is at `current` and holds none of `elements`.
    fn verify_non_membership(
        id: AccumulatorId,
        current: &Commitment,
        elements: &[Element],
        witness: &Absence,
    ) -> DispatchResult;

    /// Succeeds only if the KZG opening holds under `setup`.
    fn verify_opening(setup: SetupId, claim: &OpeningClaim) -> DispatchResult;

    /// Stops every change to an accumulator for the next `blocks` blocks, this one included, so
    /// that its witnesses stay valid. Guard the call that does this: the owner cannot undo it.
    fn freeze(id: AccumulatorId, blocks: u32) -> DispatchResult;

    /// The weight of [`Self::get`] or [`Self::freeze`].
    fn get_weight() -> Weight;

    /// The weight of [`Self::verify_membership`] with this many elements.
    fn membership_weight(current: &Commitment, elements: usize) -> Weight;

    /// The weight of [`Self::verify_non_membership`] with this many elements.
    fn non_membership_weight(current: &Commitment, elements: usize) -> Weight;

    /// The weight of [`Self::verify_opening`].
    fn opening_weight() -> Weight;

    /// For benchmarks: stores an accumulator of `set` in G1, on a setup of
    /// [`KnownTau`](pairlane_accumulator::testing::KnownTau)'s default, which gives any witness.
    /// The setup takes subsets as large as `set`.
    #[cfg(any(test, feature = "runtime-benchmarks", feature = "test-helpers"))]
    fn benchmark_accumulator(owner: AccountId, set: &[pairlane_host::Fr]) -> AccumulatorId;
}

impl<T: Config> VerifyAccumulator<T::AccountId> for Pallet<T> {
    type Backend = T::Backend;

    fn get(id: AccumulatorId) -> Option<Record<T::AccountId>> {
        Accumulators::<T>::get(id)
    }

    fn verify_membership(
        id: AccumulatorId,
        current: &Commitment,
        elements: &[Element],
        witness: &Commitment,
    ) -> DispatchResult {
        let record = Self::admit(id, current, None).map_err(|failure| failure.error)?;
        Ok(record.verify::<T>(elements, Statement::Members(witness))?)
    }

    fn verify_non_membership(
        id: AccumulatorId,
        current: &Commitment,
        elements: &[Element],
        witness: &Absence,
    ) -> DispatchResult {
        let record = Self::admit(id, current, None).map_err(|failure| failure.error)?;
        Ok(record.verify::<T>(elements, Statement::Absent(witness))?)
    }

    fn verify_opening(setup: SetupId, claim: &OpeningClaim) -> DispatchResult {
        let tau = Self::ready_setup(setup)?.tau();
        let holds = claim.open::<T::Backend>().and_then(|claim| claim.verify::<T::Backend>(&tau));
        ensure!(holds.map_err(Error::<T>::from)?, Error::<T>::FalseProof);
        Ok(())
    }

    fn freeze(id: AccumulatorId, blocks: u32) -> DispatchResult {
        Self::record(id, None)?;
        let end = frame_system::Pallet::<T>::block_number().saturating_add(blocks.into());
        FrozenUntil::<T>::mutate(id, |until| *until = end.max(*until));
        Ok(())
    }

    // A transfer reads the same two values, and writes one.
    fn get_weight() -> Weight {
        T::WeightInfo::transfer()
    }

    fn membership_weight(current: &Commitment, elements: usize) -> Weight {
        Self::proof_weight(Proof::Membership, current, elements)
    }

    fn non_membership_weight(current: &Commitment, elements: usize) -> Weight {
        Self::proof_weight(Proof::NonMembership, current, elements)
    }

    fn opening_weight() -> Weight {
        T::WeightInfo::verify_opening()
    }

    #[cfg(any(test, feature = "runtime-benchmarks", feature = "test-helpers"))]
    fn benchmark_accumulator(owner: T::AccountId, set: &[pairlane_host::Fr]) -> AccumulatorId {
        crate::fixtures::accumulator::<T, pairlane_host::G1>(owner, set, set.len() as u32).0
    }
}
