//! The measured weights, and how a call's weight is put together from them.
//!
//! Each benchmark has one size. Commitments are measured in three classes (none, one, and the most,
//! which is at most [`MEASURED_COMMITMENTS`]), and a batch is a sum of parts, so that no product
//! of two sizes is ever fitted to a line.

pub mod host_ifma;
pub mod host_portable;
#[cfg(feature = "rfc163")]
pub mod rfc163;
pub mod wasm;

use frame_support::{traits::Get, weights::Weight};
use pairlane_weights::get_read_weight;
use sp_runtime::Perbill;

use crate::{Claim, Config, Pallet, Shape};

/// The maximum number of commitments in a benchmark. More are charged in proportion, so the
/// weights hold for any `MaxCommitments`.
pub const MEASURED_COMMITMENTS: u32 = 4;

/// Each cost is a constant plus a term for each commitment, so a proportional charge covers it.
fn scale_to_commitments(measured: Weight, commitments: u32) -> Weight {
    let factor = commitments.max(MEASURED_COMMITMENTS);
    measured.saturating_mul(factor.into()) / u64::from(MEASURED_COMMITMENTS)
}

pairlane_weights::weight_info! {
    /// Registering a key with this many inputs, and the most commitments.
    fn register_key(inputs);
    /// Unregistering the largest key, which removes it.
    fn unregister_key();
    /// Unpinning the largest key, which removes it.
    fn unpin();
    /// One proof with this many inputs and no commitment.
    fn verify_plain(inputs);
    /// One proof with this many inputs and one commitment.
    fn verify_one_commitment(inputs);
    /// One proof with this many inputs and the most commitments.
    fn verify_most_commitments(inputs);
    /// A batch of this many proofs, with no inputs and no commitment.
    fn batch(proofs);
    /// A batch of this many proofs, with no inputs and one commitment.
    fn batch_one_commitment(proofs);
    /// A batch of this many proofs, with no inputs and the most commitments.
    fn batch_most_commitments(proofs);
    /// Decoding, checking, hashing and summing this many inputs of a batch, with one commitment.
    fn batch_inputs(inputs);
    /// The same with the most commitments, each of which hashes every input.
    fn batch_inputs_most_commitments(inputs);
}

impl<T: Config> Pallet<T> {
    /// A call over a limit is refused before any curve work. Charging it as the largest allowed
    /// one lets it into a block, where it gets its named error.
    pub(crate) fn clamp(shape: Shape) -> Shape {
        let max = Self::max_shape();
        Shape {
            inputs: shape.inputs.min(max.inputs),
            commitments: shape.commitments.min(max.commitments),
        }
    }

    /// The weight of reading `RevokedKeys` or `Pins`. `unpin` reads `Keys`, which is keyed alike.
    fn get_lookup_weight() -> Weight {
        get_read_weight::<T>(T::WeightInfo::unpin())
    }

    pub(crate) fn get_register_weight(shape: Shape) -> Weight {
        let Shape { inputs, commitments } = Self::clamp(shape);
        scale_to_commitments(T::WeightInfo::register_key(inputs), commitments)
            .saturating_add(Self::get_lookup_weight())
    }

    pub(crate) fn get_unregister_weight() -> Weight {
        T::WeightInfo::unregister_key().saturating_add(Self::get_lookup_weight())
    }

    /// Updating the record, plus the lookup of a revoked key and the update of the owner's count.
    pub(crate) fn get_pin_weight() -> Weight {
        T::WeightInfo::unpin()
            .saturating_add(Self::get_lookup_weight().saturating_mul(2))
            .saturating_add(T::DbWeight::get().writes(1))
    }

    /// Moving the record, which is `unpin` with one more lookup and write, and each unregistration.
    pub(crate) fn get_force_remove_weight(holder_count: u32) -> Weight {
        let holders = T::WeightInfo::unregister_key().saturating_mul(holder_count.into());
        Self::get_pin_weight().saturating_add(holders)
    }

    pub(crate) fn single_weight(shape: Shape) -> Weight {
        let Shape { inputs, commitments } = Self::clamp(shape);
        match commitments {
            0 => T::WeightInfo::verify_plain(inputs),
            1 => T::WeightInfo::verify_one_commitment(inputs),
            _ => scale_to_commitments(T::WeightInfo::verify_most_commitments(inputs), commitments),
        }
    }

    pub(crate) fn batch_weight(shape: Shape, proofs: u32) -> Weight {
        let single = Self::single_weight(shape);
        if proofs <= 1 {
            return single;
        }
        let (shape, proofs) = (Self::clamp(shape), proofs.min(T::MaxBatch::get()));
        let curve = match shape.commitments {
            0 => T::WeightInfo::batch(proofs),
            1 => T::WeightInfo::batch_one_commitment(proofs),
            commitments => Self::several_commitments_weight(commitments, proofs),
        };
        let inputs = shape.inputs.saturating_mul(proofs).min(T::MaxBatchInputs::get());
        let scalars = match shape.commitments {
            0 | 1 => T::WeightInfo::batch_inputs(inputs),
            commitments => scale_to_commitments(
                T::WeightInfo::batch_inputs_most_commitments(inputs),
                commitments,
            ),
        };
        // A batch reads the key and does the MSM over it once, as a single proof does. The rest of
        // a single proof's time is in `curve`.
        let bare = Self::single_weight(Shape { inputs: 0, ..shape });
        let key = single.saturating_sub(bare.set_proof_size(0));
        key.saturating_add(curve).saturating_add(scalars)
    }

    /// What each proof's commitments cost grows with their number. Their pairs come once for the
    /// batch, and can begin a new vector at any number, so those are charged as for the most.
    fn several_commitments_weight(commitments: u32, proofs: u32) -> Weight {
        let one = T::WeightInfo::batch_one_commitment(proofs);
        let most = T::WeightInfo::batch_most_commitments(proofs);
        let measured_count = MEASURED_COMMITMENTS.min(T::MaxCommitments::get());
        if commitments >= measured_count {
            return scale_to_commitments(most, commitments);
        }
        let share = Perbill::from_rational(commitments - 1, measured_count - 1);
        let pairs = T::WeightInfo::verify_most_commitments(0)
            .saturating_sub(T::WeightInfo::verify_one_commitment(0));
        one.saturating_add(share * most.saturating_sub(one)).saturating_add(pairs).min(most)
    }

    /// Every claim must have the first one's shape, which is checked before any other work.
    pub(crate) fn claims_weight(claims: &[Claim]) -> Weight {
        let shape = claims.first().map(|claim| Shape::of(&claim.proof, &claim.inputs));
        Self::batch_weight(shape.unwrap_or_default(), claims.len().try_into().unwrap_or(u32::MAX))
    }
}
