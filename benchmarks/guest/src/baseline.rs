//! ark-groth16: the verifier that a runtime would have without Pairlane.

use alloc::vec::Vec;

use ark_ec::pairing::Pairing;
use ark_groth16::{Groth16, PreparedVerifyingKey, Proof, VerifyingKey, prepare_verifying_key};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize};
use pairlane_groth16::Claim;
use sp_crypto_ec_utils::bls12_381::Bls12_381 as OnHost;

use crate::curves::Place;

/// The prepared key, in the form that is quickest to read back.
pub fn store(place: Place, key: &pairlane_groth16::VerifyingKey) -> Option<Vec<u8>> {
    match place {
        Place::Here => store_for::<ark_bls12_381::Bls12_381>(key),
        Place::OnHost => store_for::<OnHost>(key),
    }
}

/// Whether all the proofs hold, one after the other. The key is trusted, and the proofs are not.
pub fn verify(place: Place, stored: &[u8], claims: &[Claim]) -> Option<bool> {
    match place {
        Place::Here => verify_on::<ark_bls12_381::Bls12_381>(stored, claims),
        Place::OnHost => verify_on::<OnHost>(stored, claims),
    }
}

/// Reads a scalar or a compressed point, and validates it.
fn read<T: CanonicalDeserialize>(bytes: &[u8]) -> Option<T> {
    T::deserialize_compressed(bytes).ok()
}

fn store_for<E: Pairing>(key: &pairlane_groth16::VerifyingKey) -> Option<Vec<u8>> {
    let key = VerifyingKey::<E> {
        alpha_g1: read(&key.alpha)?,
        beta_g2: read(&key.beta)?,
        gamma_g2: read(&key.gamma)?,
        delta_g2: read(&key.delta)?,
        gamma_abc_g1: key.ic.iter().map(|point| read(point)).collect::<Option<_>>()?,
    };
    let mut bytes = Vec::new();
    prepare_verifying_key(&key).serialize_uncompressed(&mut bytes).ok()?;
    Some(bytes)
}

fn verify_on<E: Pairing>(stored: &[u8], claims: &[Claim]) -> Option<bool> {
    let key = PreparedVerifyingKey::<E>::deserialize_uncompressed_unchecked(stored).ok()?;
    claims.iter().try_fold(true, |all, Claim { proof, inputs }| {
        let proof = Proof { a: read(&proof.a)?, b: read(&proof.b)?, c: read(&proof.c)? };
        let inputs = inputs.iter().map(|input| read(input)).collect::<Option<Vec<_>>>()?;
        Some(all & Groth16::<E>::verify_proof(&key, &proof, &inputs).ok()?)
    })
}
