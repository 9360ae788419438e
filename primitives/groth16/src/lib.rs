//! Groth16 verification on BLS12-381, on any [`Backend`](pairlane_host::Backend).
//!
//! A [`VerifyingKey`] is validated once, by [`VerifyingKey::prepare`]. The [`PreparedKey`] then
//! checks single proofs and batches, with or without gnark's commitments. A refusal is an
//! [`Error`]; a well-formed proof that is false is `Ok(false)`. With `std`, [`files`] reads what
//! snarkjs, arkworks, bellman and gnark write.
//!
//! Anyone can turn a proof into another of the same statement, so never identify one by its bytes.
//!
//! ```
//! use pairlane_groth16::files::KeyFile;
//! use pairlane_host::{Fr, Host};
//!
//! let key = KeyFile::read(include_bytes!("../fixtures/circom/verification_key.json"), None)?;
//! let proof = key.read_proof(include_bytes!("../fixtures/circom/proof.json"))?;
//! let mut inputs = key.read_inputs(include_bytes!("../fixtures/circom/public.json"))?;
//! assert!(key.prepared.verify::<Host>(&proof, &inputs)?);
//!
//! inputs[0] = Fr::from(65_537).to_bytes();
//! assert!(!key.prepared.verify::<Host>(&proof, &inputs)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(not(feature = "std"), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

mod commitment;
mod error;
#[cfg(feature = "std")]
pub mod files;
mod key;
pub mod testing;
mod types;
mod verify;

pub use error::{Error, Flaw};
pub use key::PreparedKey;
pub use types::{
    Claim, CommitmentKey, CommitmentKeys, Commitments, Input, KeyHash, Proof, Shape, VerifyingKey,
};

/// The most proofs in a batch.
pub const MAX_BATCH: u32 = 256;
/// The most public inputs of a key. A runtime sets a lower bound of its own.
pub const MAX_INPUTS: u32 = 1 << 16;
/// The most commitments of a key. A runtime sets a lower bound of its own.
pub const MAX_COMMITMENTS: u32 = 64;
