//! What can be wrong with a file, and how to put it right.

use pairlane_host::encoding::Malformed;

use super::Format;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Kind {
    /// A verifying key.
    #[error("a verifying key")]
    Key,
    /// A proof.
    #[error("a proof")]
    Proof,
    /// Public inputs.
    #[error("a list of public inputs")]
    Inputs,
}

/// What is wrong with a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// Its flags or the range of its coordinates.
    #[error(transparent)]
    Encoding(#[from] Malformed),
    /// It is not a list of two or three coordinates.
    #[error("it is not a list of coordinates in decimal or 0x hex, with z = 1 if there is a z")]
    Coordinates,
    /// It is not on the curve.
    #[error("it is not on the BLS12-381 curve")]
    OffCurve,
    /// It is on the curve but not in the group of order r.
    #[error("it is on the curve but outside the subgroup of order r")]
    OutsideSubgroup,
    /// It is a point of G2 once the two halves of each coordinate are exchanged.
    #[error(
        "the two halves of its G2 coordinates are swapped, as in Solidity call data; swap them \
         back, or use the file that the prover wrote"
    )]
    SwappedHalves,
}

/// Why a file is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    /// The file is for BN254.
    #[error(
        "the file is for the BN254 curve (bn128), not BLS12-381; compile the circuit with \
         `circom --prime bls12381`, or choose BLS12-381 in your prover, and run the setup again"
    )]
    Bn254,
    /// The file names some other curve.
    #[error("the file is for the curve {0:?}; only BLS12-381 is supported")]
    OtherCurve(String),
    /// The file is for another proof system.
    #[error(
        "the file is for {0}, not Groth16; run a Groth16 setup (`snarkjs groth16 setup`, or \
         gnark's `groth16.Setup`) and prove again"
    )]
    OtherProtocol(String),
    /// The file is a snarkjs proving key.
    #[error(
        "the file is a proving key; get the verifying key with `snarkjs zkey export \
         verificationkey`"
    )]
    ProvingKey,
    /// The file holds something other than what was asked for.
    #[error("the file is {found}, not {expected}; were two files exchanged?")]
    WrongKind {
        /// What was asked for.
        expected: Kind,
        /// What it holds.
        found: Kind,
    },
    /// The file is in another format than the one given, or the key's.
    #[error("the file is not in the {0} format")]
    NotInFormat(Format),
    /// The proof is gnark's and the key is not.
    #[error(
        "the proof is gnark's, but the key was read as {0}; take both from one prover (a raw \
         gnark key that is cut off before its trailer looks like bellman's)"
    )]
    GnarkProof(Format),
    /// The file has no content.
    #[error("the file is empty")]
    Empty,
    /// The file ends too early.
    #[error("the file is cut off in {0}")]
    CutOff(String),
    /// A count is more than the rest of the file can hold.
    #[error("the file is cut off or damaged: it counts {claimed} {items}, but has room for {room}")]
    Count {
        /// What is counted.
        items: &'static str,
        /// What the count says.
        claimed: u64,
        /// How many fit.
        room: usize,
    },
    /// The file goes on after its last field.
    #[error("the file has {0} more bytes after its last field")]
    Trailing(usize),
    /// The file is text in another encoding.
    #[error("the file is UTF-16 text; save it as UTF-8")]
    Utf16,
    /// The file is text, but not JSON.
    #[error("the file is text but not JSON; give the JSON or binary file that the prover wrote")]
    NotJson,
    /// The file is text, and over the size limit.
    #[error("the file is over {} MiB, the limit for JSON", super::json::MAX_JSON_BYTES >> 20)]
    TextTooLarge,
    /// The JSON is broken, or not what a prover writes.
    #[error("{0}")]
    Json(String),
    /// A point is not valid.
    #[error("{name} is not a valid point: {fault}")]
    Point {
        /// Which one.
        name: String,
        /// What is wrong with it.
        fault: Fault,
    },
    /// A public input is not an integer of zero or more.
    #[error(
        "the public input at index {index} is {text}; write it as an integer from 0, in decimal \
         digits or as a hex string that starts with 0x"
    )]
    InputNotInteger {
        /// Which one, counting from 0.
        index: usize,
        /// The start of what is written there.
        text: String,
    },
    /// A public input is r or more.
    #[error(
        "the public input at index {index} is not below the group order r; inputs are never \
         reduced, so give the value that the prover used"
    )]
    InputOutOfRange {
        /// Which one, counting from 0.
        index: usize,
    },
    /// The file was read, and the verifier refuses its content.
    #[error(transparent)]
    Refused(#[from] crate::Error),
}
