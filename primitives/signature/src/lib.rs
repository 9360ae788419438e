//! BLS signatures on BLS12-381, as in the IRTF's draft, on any [`Backend`].
//!
//! Keys are in the group `K` and signatures in the other: Ethereum has its keys in G1, and drand's
//! quicknet in G2. A signature is a validated point of `K::Other`. This crate only verifies:
//! nothing in Pairlane is constant-time, so sign with another library.
//!
//! ```
//! use pairlane_host::{Fr, G1, G2, Host, Point};
//! use pairlane_signature::{PublicKey, Suite};
//!
//! let (secret, dst) = ([Fr::from(7)], Suite::Basic.dst::<G1>());
//! let key = PublicKey::new(G1::msm::<Host>(&[G1::GENERATOR], &secret)?)?;
//! let signature = G2::msm::<Host>(&[G2::hash_to_curve::<Host>(b"hello", dst)?], &secret)?;
//! assert!(key.verify::<Host>(dst, b"hello", &signature)?);
//! assert!(!key.verify::<Host>(dst, b"goodbye", &signature)?);
//! # Ok::<(), pairlane_signature::Error>(())
//! ```

#![cfg_attr(not(feature = "std"), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod testing;

use alloc::{collections::BTreeSet, vec, vec::Vec};

use pairlane_host::{Backend, Group, Point, SourceGroup};

/// A refusal. A well-formed signature that is false is not one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The key at infinity would accept one signature for every message.
    #[error("a public key is the point at infinity")]
    KeyAtInfinity,
    /// There is no key or no signature to aggregate.
    #[error("there is nothing to aggregate")]
    Empty,
    /// Without proofs of possession, two signers of one message could be one forger.
    #[error("two messages of an aggregate are the same")]
    RepeatedMessage,
    /// A point is invalid, or a message, a DST or a list is outside its limits.
    #[error(transparent)]
    Backend(#[from] pairlane_host::Error),
}

/// The standard domain separation tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suite {
    /// Signatures of the basic scheme, such as drand's.
    Basic,
    /// Signatures of the scheme with proofs of possession, such as Ethereum's.
    Possession,
    /// The proofs of possession themselves.
    Proof,
}

impl Suite {
    /// The tag for keys in `K`.
    pub const fn dst<K: SourceGroup>(self) -> &'static [u8] {
        match (self, K::GROUP) {
            (Self::Basic, Group::G1) => b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_",
            (Self::Basic, Group::G2) => b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_",
            (Self::Possession, Group::G1) => b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_",
            (Self::Possession, Group::G2) => b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_",
            (Self::Proof, Group::G1) => b"BLS_POP_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_",
            (Self::Proof, Group::G2) => b"BLS_POP_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_",
        }
    }
}

/// A validated key that is not infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey<K>(K);

/// A key whose owner has shown that they know its secret. Only such keys can share a message:
/// otherwise one could be chosen to cancel the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProvenKey<K>(K);

impl<K: SourceGroup> PublicKey<K> {
    /// Refuses infinity.
    pub fn new(point: K) -> Result<Self, Error> {
        if point.is_infinity() { Err(Error::KeyAtInfinity) } else { Ok(Self(point)) }
    }

    /// Validates compressed keys, all in one call to the backend.
    pub fn decompress<B: Backend>(keys: &[K::Compressed]) -> Result<Vec<Self>, Error> {
        if keys.is_empty() {
            return Err(Error::Empty);
        }
        K::decompress::<B>(keys)?.into_iter().map(Self::new).collect()
    }

    /// Its point.
    pub fn point(&self) -> K {
        self.0
    }

    /// Whether this key signed `message`.
    pub fn verify<B: Backend>(
        &self,
        dst: &[u8],
        message: &[u8],
        signature: &K::Other,
    ) -> Result<bool, Error> {
        verify_aggregate::<B, K>(&[(*self, message)], dst, signature)
    }

    /// The key as a proven one, if `proof` is its signature of itself.
    pub fn verify_possession<B: Backend>(
        &self,
        proof: &K::Other,
    ) -> Result<Option<ProvenKey<K>>, Error> {
        let holds = self.verify::<B>(Suite::Proof.dst::<K>(), self.0.compress().as_ref(), proof)?;
        Ok(holds.then_some(ProvenKey(self.0)))
    }

    /// The same with no check, for a key whose proof was verified before or elsewhere.
    pub fn assume_proven(self) -> ProvenKey<K> {
        ProvenKey(self.0)
    }
}

/// One signature that stands for all of these.
pub fn aggregate<B: Backend, S: Point>(signatures: &[S]) -> Result<S, Error> {
    if signatures.is_empty() { Err(Error::Empty) } else { Ok(S::sum::<B>(signatures)?) }
}

/// Whether all `keys` signed one `message`. It takes two pairings, however many they are.
pub fn verify_fast_aggregate<B: Backend, K: SourceGroup>(
    keys: &[ProvenKey<K>],
    dst: &[u8],
    message: &[u8],
    signature: &K::Other,
) -> Result<bool, Error> {
    let sum = aggregate::<B, K>(&keys.iter().map(|key| key.0).collect::<Vec<_>>())?;
    PublicKey::new(sum)?.verify::<B>(dst, message, signature)
}

/// Whether each key signed its own message. The messages must all differ.
pub fn verify_aggregate<B: Backend, K: SourceGroup>(
    signed: &[(PublicKey<K>, &[u8])],
    dst: &[u8],
    signature: &K::Other,
) -> Result<bool, Error> {
    if signed.is_empty() {
        return Err(Error::Empty);
    }
    if signed.iter().map(|(_, message)| message).collect::<BTreeSet<_>>().len() < signed.len() {
        return Err(Error::RepeatedMessage);
    }
    let (mut keys, mut hashes) = (vec![-K::GENERATOR], vec![*signature]);
    for (key, message) in signed {
        keys.push(key.0);
        hashes.push(Point::hash_to_curve::<B>(message, dst)?);
    }
    Ok(K::pairs_cancel::<B>(&keys, &hashes)?)
}
