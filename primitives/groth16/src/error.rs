//! Why a key, a proof or its inputs are refused.

use codec::{Decode, Encode};
use scale_info::TypeInfo;

use crate::{MAX_BATCH, MAX_COMMITMENTS, MAX_INPUTS};

/// A refusal. A well-formed proof that is false is not one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, TypeInfo, thiserror::Error)]
pub enum Error {
    /// A point of the key is malformed, off the curve or outside the subgroup.
    #[error("a point of the key is malformed, off the curve or outside the subgroup")]
    MalformedKey,
    /// The key has too few IC points, or commits to an input that it does not have.
    #[error("the key has too few IC points, or commits to an input that it does not have")]
    InconsistentKey,
    /// The key is over [`MAX_INPUTS`] or [`MAX_COMMITMENTS`].
    #[error("a key can have at most {MAX_INPUTS} public inputs and {MAX_COMMITMENTS} commitments")]
    KeyTooLarge,
    /// Anyone could forge proofs under the key.
    #[error("anyone can forge proofs under this key: {0}")]
    ForgeableKey(Flaw),
    /// A point of the proof is malformed, off the curve or outside the subgroup.
    #[error("a point of the proof is malformed, off the curve or outside the subgroup")]
    MalformedProof,
    /// The number of public inputs is not the key's.
    #[error("wrong number of public inputs: the key takes {expected}, and got {found}")]
    WrongInputCount {
        /// How many the key takes.
        expected: u32,
        /// How many there are.
        found: u32,
    },
    /// The number of commitments is not the key's.
    #[error("wrong number of commitments: the key takes {expected}, and the proof has {found}")]
    WrongCommitmentCount {
        /// How many the key takes.
        expected: u32,
        /// How many there are.
        found: u32,
    },
    /// A public input is r or more.
    #[error("the public input at index {index} is not below the group order r")]
    InputOutOfRange {
        /// Which one, counting from 0.
        index: u32,
    },
    /// A batch has no proofs.
    #[error("a batch needs at least one proof")]
    EmptyBatch,
    /// A batch is over [`MAX_BATCH`].
    #[error("a batch can have at most {MAX_BATCH} proofs")]
    BatchTooLarge,
    /// The backend refused values that were validated. Only a damaged stored key can cause this.
    #[error("the prepared key is damaged")]
    DamagedKey,
}

/// What makes a key forgeable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, TypeInfo, thiserror::Error)]
pub enum Flaw {
    /// One of its points is infinity.
    #[error(
        "one of its points is infinity; if it is an IC point, a public input is in no \
         constraint, so constrain it and run the setup again"
    )]
    Infinity,
    /// γ = ±δ, as in a key that has had no phase-2 contribution.
    #[error(
        "it has had no phase-2 contribution (gamma equals delta); run `snarkjs zkey contribute` \
         and export the key again"
    )]
    NoContribution,
    /// β is ±γ or ±δ, or two points of its commitment keys are equal up to sign.
    #[error("two of its G2 points are equal up to sign; run the setup again")]
    RepeatedPoint,
}

impl From<pairlane_host::Error> for Error {
    fn from(_: pairlane_host::Error) -> Self {
        Self::DamagedKey
    }
}
