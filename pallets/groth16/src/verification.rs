//! Verifying under a stored key, and naming the outcome.

use frame_support::traits::Get;
use pairlane_groth16::{Error as Refusal, Flaw, PreparedKey};
use sp_runtime::DispatchResult;

use crate::{Claim, Config, Error, Input, KeyHash, Keys, Pallet, PreparedKeys, Proof, Verdict};

/// The name of a statement in the `Verified` event: BLAKE2b-256 of the key's hash and the inputs,
/// end to end.
pub fn statement(key_hash: &KeyHash, inputs: &[Input]) -> [u8; 32] {
    sp_io::hashing::blake2_256(&[key_hash, inputs.as_flattened()].concat())
}

impl<T: Config> Pallet<T> {
    /// The verdict on one proof. It changes nothing; a runtime answers [`crate::Groth16Api`] with it.
    pub fn check(key_hash: &KeyHash, proof: &Proof, inputs: &[Input]) -> Verdict {
        Self::with_key(key_hash, proof, inputs, |key| key.verify::<T::Backend>(proof, inputs))
    }

    pub(crate) fn check_batch(key_hash: &KeyHash, claims: &[Claim]) -> Verdict {
        let Some(first) = claims.first() else { return Verdict::Refused(Refusal::EmptyBatch) };
        let inputs = first.inputs.len().saturating_mul(claims.len());
        if claims.len() > T::MaxBatch::get() as usize || inputs > T::MaxBatchInputs::get() as usize
        {
            return Verdict::Refused(Refusal::BatchTooLarge);
        }
        Self::with_key(key_hash, &first.proof, &first.inputs, |key| {
            key.verify_batch::<T::Backend>(claims)
        })
    }

    /// The weight was computed from the shape of `proof` and `inputs`, so the key is read only if
    /// it has that shape. The weight stops growing at the limits, which may have been lowered since
    /// the key was stored.
    fn with_key(
        key_hash: &KeyHash,
        proof: &Proof,
        inputs: &[Input],
        verify: impl FnOnce(PreparedKey) -> Result<bool, Refusal>,
    ) -> Verdict {
        let Some(info) = Keys::<T>::get(key_hash) else { return Verdict::UnknownKey };
        if !info.shape.fits(Self::max_shape()) {
            return Verdict::Refused(Refusal::KeyTooLarge);
        }
        let outcome = info.shape.check(proof, inputs).and_then(|()| {
            let bytes = PreparedKeys::<T>::get(key_hash).ok_or(Refusal::DamagedKey)?;
            verify(PreparedKey::from_trusted_bytes(&bytes)?)
        });
        match outcome {
            Ok(true) => Verdict::Valid,
            Ok(false) => Verdict::False,
            Err(refusal) => Verdict::Refused(refusal),
        }
    }

    pub(crate) fn require_valid(verdict: Verdict) -> DispatchResult {
        let error = match verdict {
            Verdict::Valid => return Ok(()),
            Verdict::False => Error::<T>::FalseProof,
            Verdict::UnknownKey => Error::UnknownKey,
            Verdict::Refused(refusal) => refusal.into(),
        };
        Err(error.into())
    }
}

impl<T> From<Refusal> for Error<T> {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::MalformedKey => Self::MalformedKey,
            Refusal::InconsistentKey => Self::InconsistentKey,
            Refusal::KeyTooLarge => Self::KeyTooLarge,
            Refusal::ForgeableKey(Flaw::Infinity) => Self::ForgeableKeyInfinity,
            Refusal::ForgeableKey(Flaw::NoContribution) => Self::ForgeableKeyNoContribution,
            Refusal::ForgeableKey(Flaw::RepeatedPoint) => Self::ForgeableKeyRepeatedPoint,
            Refusal::MalformedProof => Self::MalformedProof,
            Refusal::WrongInputCount { .. } => Self::WrongInputCount,
            Refusal::WrongCommitmentCount { .. } => Self::WrongCommitmentCount,
            Refusal::InputOutOfRange { .. } => Self::InputOutOfRange,
            Refusal::EmptyBatch => Self::EmptyBatch,
            Refusal::BatchTooLarge => Self::BatchTooLarge,
            Refusal::DamagedKey => Self::DamagedKey,
        }
    }
}
