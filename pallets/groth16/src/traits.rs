//! The way in for other pallets.

use frame_support::{traits::PalletInfoAccess, weights::Weight};
use sp_runtime::{DispatchError, DispatchResult};

use crate::{Claim, Config, Input, KeyHash, Keys, Pallet, Proof, Shape};

/// Groth16 verification as a service to another pallet.
///
/// Pin a key for as long as you rely on it, or its holders can remove it. Verifying emits no
/// event and charges nothing: add the matching weight to your call's.
pub trait VerifyGroth16 {
    /// Where the arithmetic runs. Tie your own weights to it.
    type Backend: pairlane_host::Backend;

    /// Succeeds only if `proof` holds for `inputs`.
    fn verify(key_hash: &KeyHash, proof: &Proof, inputs: &[Input]) -> DispatchResult;

    /// Succeeds only if every claim holds.
    fn verify_batch(key_hash: &KeyHash, claims: &[Claim]) -> DispatchResult;

    /// Keeps a registered key stored until the matching [`Self::unpin`], and returns its shape.
    /// `Owner` is the calling pallet: write `pin::<Self>`. Pins are counted, and take no deposit,
    /// so guard or charge for the call that makes one. Root can still remove the key.
    fn pin<Owner: PalletInfoAccess>(key_hash: &KeyHash) -> Result<Shape, DispatchError>;

    /// Removes one of `Owner`'s pins, even if root has removed the key, or fails with `NotPinned`.
    /// The key is removed if nothing else keeps it.
    fn unpin<Owner: PalletInfoAccess>(key_hash: &KeyHash) -> DispatchResult;

    /// Removes a pin that was stored without an owner, by a runtime whose `pin` took none. Call it
    /// only for a pin that your pallet made then. It never removes an owned pin.
    fn unpin_unowned(key_hash: &KeyHash) -> DispatchResult;

    /// The shape of a registered key.
    fn shape(key_hash: &KeyHash) -> Option<Shape>;

    /// The weight of [`Self::verify`] with a proof and inputs of this [shape](Shape::of).
    fn verify_weight(shape: Shape) -> Weight;

    /// The weight of [`Self::verify_batch`] with `proofs` claims, the first of this shape.
    fn verify_batch_weight(shape: Shape, proofs: u32) -> Weight;

    /// The weight of [`Self::pin`], [`Self::unpin`], [`Self::unpin_unowned`] or [`Self::shape`].
    fn pin_weight() -> Weight;

    /// For benchmarks: stores a key of this shape, with an unowned pin. Anyone can prove anything
    /// under it.
    #[cfg(any(test, feature = "runtime-benchmarks", feature = "test-helpers"))]
    fn benchmark_key(shape: Shape) -> Result<KeyHash, DispatchError>;

    /// For benchmarks: a valid proof of any `inputs` under [`Self::benchmark_key`] of this shape.
    #[cfg(any(test, feature = "runtime-benchmarks", feature = "test-helpers"))]
    fn benchmark_proof(shape: Shape, inputs: &[Input]) -> Result<Proof, DispatchError>;
}

impl<T: Config> VerifyGroth16 for Pallet<T> {
    type Backend = T::Backend;

    fn verify(key_hash: &KeyHash, proof: &Proof, inputs: &[Input]) -> DispatchResult {
        Self::require_valid(Self::check(key_hash, proof, inputs))
    }

    fn verify_batch(key_hash: &KeyHash, claims: &[Claim]) -> DispatchResult {
        Self::require_valid(Self::check_batch(key_hash, claims))
    }

    fn pin<Owner: PalletInfoAccess>(key_hash: &KeyHash) -> Result<Shape, DispatchError> {
        Ok(Self::add_pin::<Owner>(key_hash)?)
    }

    fn unpin<Owner: PalletInfoAccess>(key_hash: &KeyHash) -> DispatchResult {
        Ok(Self::remove_pin::<Owner>(key_hash)?)
    }

    fn unpin_unowned(key_hash: &KeyHash) -> DispatchResult {
        Ok(Self::remove_unowned_pin(key_hash)?)
    }

    fn shape(key_hash: &KeyHash) -> Option<Shape> {
        Keys::<T>::get(key_hash).map(|info| info.shape)
    }

    fn verify_weight(shape: Shape) -> Weight {
        Self::single_weight(shape)
    }

    fn verify_batch_weight(shape: Shape, proofs: u32) -> Weight {
        Self::batch_weight(shape, proofs)
    }

    fn pin_weight() -> Weight {
        Self::get_pin_weight()
    }

    #[cfg(any(test, feature = "runtime-benchmarks", feature = "test-helpers"))]
    fn benchmark_key(shape: Shape) -> Result<KeyHash, DispatchError> {
        let key = pairlane_groth16::testing::Trapdoor::new(shape, 0).key::<T::Backend>();
        Ok(Self::store_pinned(&key.map_err(crate::Error::<T>::from)?)?)
    }

    #[cfg(any(test, feature = "runtime-benchmarks", feature = "test-helpers"))]
    fn benchmark_proof(shape: Shape, inputs: &[Input]) -> Result<Proof, DispatchError> {
        let proof =
            pairlane_groth16::testing::Trapdoor::new(shape, 0).prove::<T::Backend>(inputs, 0);
        Ok(proof.map_err(crate::Error::<T>::from)?)
    }
}
