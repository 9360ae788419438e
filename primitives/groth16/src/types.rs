//! Keys, proofs and inputs as calls carry them: compressed points, not yet validated.

use alloc::vec::Vec;

use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;

use crate::Error;

/// A public input: 32 little-endian bytes, below r.
pub type Input = [u8; 32];

/// The name of a key. See [`VerifyingKey::hash`].
pub type KeyHash = [u8; 32];

/// A verifying key.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, DecodeWithMemTracking, TypeInfo)]
pub struct VerifyingKey {
    /// α, in G1.
    pub alpha: [u8; 48],
    /// β, in G2.
    pub beta: [u8; 96],
    /// γ, in G2.
    pub gamma: [u8; 96],
    /// δ, in G2.
    pub delta: [u8; 96],
    /// Points of G1: the constant term, one for each public input, one for each commitment.
    pub ic: Vec<[u8; 48]>,
    /// Present only if the circuit makes gnark commitments.
    pub commitments: Option<CommitmentKeys>,
}

/// The part of a gnark key that checks commitments.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, DecodeWithMemTracking, TypeInfo)]
pub struct CommitmentKeys {
    /// The point of G2 that all the commitments share.
    pub base: [u8; 96],
    /// One for each commitment, and at least one.
    pub keys: Vec<CommitmentKey>,
}

/// What checks one gnark commitment.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, DecodeWithMemTracking, TypeInfo)]
pub struct CommitmentKey {
    /// −σ times the base, in G2.
    pub sigma: [u8; 96],
    /// What is hashed with the commitment: indices from 0 into the public inputs, followed by
    /// the challenges of the earlier commitments.
    pub committed: Vec<u32>,
}

/// A proof.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, DecodeWithMemTracking, TypeInfo)]
pub struct Proof {
    /// A, in G1.
    pub a: [u8; 48],
    /// B, in G2.
    pub b: [u8; 96],
    /// C, in G1.
    pub c: [u8; 48],
    /// Present only if the circuit makes gnark commitments.
    pub commitments: Option<Commitments>,
}

/// The commitments in a gnark proof.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, DecodeWithMemTracking, TypeInfo)]
pub struct Commitments {
    /// The commitments, in G1.
    pub points: Vec<[u8; 48]>,
    /// One proof of knowledge for them all, in G1.
    pub knowledge: [u8; 48],
}

/// A proof with its public inputs: one item of a batch.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, DecodeWithMemTracking, TypeInfo)]
pub struct Claim {
    /// The proof.
    pub proof: Proof,
    /// Its public inputs.
    pub inputs: Vec<Input>,
}

/// The sizes that a key fixes for its proofs, and on which the cost of verifying depends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub struct Shape {
    /// The number of public inputs.
    pub inputs: u32,
    /// The number of gnark commitments: 0 for any other prover.
    pub commitments: u32,
}

impl VerifyingKey {
    /// BLAKE2b-256 of the key's SCALE encoding. It does not depend on the file that it came from.
    pub fn hash(&self) -> KeyHash {
        self.using_encoded(sp_crypto_hashing::blake2_256)
    }

    /// The shape that the key declares. [`Self::prepare`] checks it.
    pub fn shape(&self) -> Shape {
        let commitments = count(self.commitment_keys());
        Shape { inputs: count(&self.ic).saturating_sub(commitments).saturating_sub(1), commitments }
    }

    pub(crate) fn commitment_keys(&self) -> &[CommitmentKey] {
        self.commitments.as_ref().map_or(&[], |commitments| &commitments.keys)
    }

    /// α, then IC.
    pub(crate) fn g1s(&self) -> Vec<[u8; 48]> {
        [&[self.alpha], &self.ic[..]].concat()
    }

    /// β, γ, δ, then with commitments their base and each one's σ.
    pub(crate) fn g2s(&self) -> Vec<[u8; 96]> {
        let base = self.commitments.as_ref().map(|commitments| commitments.base);
        let sigmas = self.commitment_keys().iter().map(|key| key.sigma);
        [self.beta, self.gamma, self.delta].into_iter().chain(base).chain(sigmas).collect()
    }
}

impl Proof {
    /// A, C, then with commitments their proof of knowledge and each of them.
    pub(crate) fn g1s(&self) -> impl Iterator<Item = [u8; 48]> {
        let extra = self.commitments.iter().flat_map(|commitments| {
            core::iter::once(commitments.knowledge).chain(commitments.points.iter().copied())
        });
        [self.a, self.c].into_iter().chain(extra)
    }
}

impl Shape {
    /// The shape of a circuit with this many public inputs and no commitments.
    pub const fn plain(inputs: u32) -> Self {
        Self { inputs, commitments: 0 }
    }

    /// The shape that a proof and its inputs have.
    pub fn of(proof: &Proof, inputs: &[Input]) -> Self {
        let commitments = proof.commitments.as_ref().map_or(0, |present| count(&present.points));
        Self { inputs: count(inputs), commitments }
    }

    /// Whether neither size is over that of `limit`.
    pub const fn fits(self, limit: Self) -> bool {
        self.inputs <= limit.inputs && self.commitments <= limit.commitments
    }

    /// Checks that a proof and its inputs have exactly this shape.
    pub fn check(self, proof: &Proof, inputs: &[Input]) -> Result<(), Error> {
        let found = Self::of(proof, inputs);
        if found.inputs != self.inputs {
            Err(Error::WrongInputCount { expected: self.inputs, found: found.inputs })
        } else if found.commitments != self.commitments {
            Err(Error::WrongCommitmentCount {
                expected: self.commitments,
                found: found.commitments,
            })
        } else if found.commitments == 0 && proof.commitments.is_some() {
            Err(Error::MalformedProof)
        } else {
            Ok(())
        }
    }
}

pub(crate) fn count<T>(items: &[T]) -> u32 {
    items.len().try_into().unwrap_or(u32::MAX)
}
