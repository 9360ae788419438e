//! Validating a key once, into the form that verification uses.

use alloc::vec::Vec;

use codec::{Decode, DecodeAll, Encode};
use pairlane_host::{Backend, G1, G2, Point, encoding::GT_BYTES, pairing};

use crate::{Error, Flaw, KeyHash, MAX_COMMITMENTS, MAX_INPUTS, Shape, VerifyingKey, types::count};

/// A key whose points are validated and uncompressed.
///
/// It implements no `Decode`, so that it cannot be a call's argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PreparedKey(pub(crate) Stored);

/// The layout in storage. It is the same on every backend.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) struct Stored {
    pub hash: KeyHash,
    /// e(α, β), which spares a single proof one Miller loop of four.
    pub alpha_beta: [u8; GT_BYTES],
    pub minus_alpha: [u8; 96],
    pub beta: [u8; 192],
    /// What every proof is paired with: −γ, −δ, then the commitments' base and each one's σ.
    pub g2s: Vec<[u8; 192]>,
    pub ic: Vec<[u8; 96]>,
    pub committed: Vec<Vec<u32>>,
}

impl VerifyingKey {
    /// Validates every point, and refuses a key under which anyone can forge proofs.
    pub fn prepare<B: Backend>(&self) -> Result<PreparedKey, Error> {
        self.check_sizes()?;
        let g1s = G1::decompress::<B>(&self.g1s()).map_err(|_| Error::MalformedKey)?;
        let g2s = G2::decompress::<B>(&self.g2s()).map_err(|_| Error::MalformedKey)?;
        let ([alpha, ic @ ..], [beta, gamma, delta, pedersen @ ..]) = (&g1s[..], &g2s[..]) else {
            return Err(Error::MalformedKey);
        };
        if g1s.iter().any(G1::is_infinity) || g2s.iter().any(G2::is_infinity) {
            return Err(Error::ForgeableKey(Flaw::Infinity));
        }
        if repeats_up_to_sign(&[*gamma, *delta]) {
            return Err(Error::ForgeableKey(Flaw::NoContribution));
        }
        // With σ = ±1 any point passes for a commitment, and commitments that share a σ can
        // stand in for one another.
        if repeats_up_to_sign(&[*beta, *gamma, *delta]) || repeats_up_to_sign(pedersen) {
            return Err(Error::ForgeableKey(Flaw::RepeatedPoint));
        }
        Ok(PreparedKey(Stored {
            hash: self.hash(),
            alpha_beta: pairing::<B>(&[*alpha], &[*beta])?.to_bytes(),
            minus_alpha: (-*alpha).to_bytes(),
            beta: beta.to_bytes(),
            g2s: [-*gamma, -*delta].iter().chain(pedersen).map(G2::to_bytes).collect(),
            ic: ic.iter().map(G1::to_bytes).collect(),
            committed: self.commitment_keys().iter().map(|key| key.committed.clone()).collect(),
        }))
    }

    /// The part of [`Self::prepare`] that needs no arithmetic. A key that passes is no longer than
    /// its shape allows.
    pub fn check_sizes(&self) -> Result<(), Error> {
        let (shape, keys) = (self.shape(), self.commitment_keys());
        if !shape.fits(Shape { inputs: MAX_INPUTS, commitments: MAX_COMMITMENTS }) {
            return Err(Error::KeyTooLarge);
        }
        let consistent = self.ic.len() > keys.len()
            && self.commitments.is_none() == keys.is_empty()
            && keys.iter().zip(shape.inputs..).all(|(key, known)| {
                count(&key.committed) <= known && key.committed.iter().all(|&index| index < known)
            });
        if consistent { Ok(()) } else { Err(Error::InconsistentKey) }
    }
}

fn repeats_up_to_sign(points: &[G2]) -> bool {
    points.iter().enumerate().any(|(i, &point)| {
        let earlier = &points[..i];
        earlier.contains(&point) || earlier.contains(&-point)
    })
}

impl PreparedKey {
    /// The [hash](VerifyingKey::hash) of the key that this came from.
    pub fn hash(&self) -> KeyHash {
        self.0.hash
    }

    /// The sizes that its proofs must have.
    pub fn shape(&self) -> Shape {
        let commitments = count(&self.0.committed);
        Shape { inputs: count(&self.0.ic).saturating_sub(commitments + 1), commitments }
    }

    /// The bytes to store.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.encode()
    }

    /// Takes back what [`Self::to_bytes`] gave, with no validation: for a pallet's own storage.
    /// Bytes that a user chose must go through [`VerifyingKey::prepare`].
    pub fn from_trusted_bytes(mut bytes: &[u8]) -> Result<Self, Error> {
        Stored::decode_all(&mut bytes).map(Self).map_err(|_| Error::DamagedKey)
    }

    /// An upper bound on the length of [`Self::to_bytes`] for any key of this shape.
    pub const fn max_bytes(shape: Shape) -> u32 {
        const LENGTH: u32 = 4;
        const FIXED: u32 = 32 + GT_BYTES as u32 + 96 + 4 * 192 + 3 * LENGTH;
        let wires = shape.inputs.saturating_add(shape.commitments);
        let per_commitment = wires.saturating_mul(4).saturating_add(192 + LENGTH);
        let ic = wires.saturating_add(1).saturating_mul(96);
        FIXED.saturating_add(ic).saturating_add(per_commitment.saturating_mul(shape.commitments))
    }
}
