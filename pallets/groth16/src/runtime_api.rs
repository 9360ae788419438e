//! The free check for clients.

use alloc::vec::Vec;

use codec::{Decode, Encode};
use scale_info::TypeInfo;

use crate::{Input, KeyHash, Proof};

/// What a check of a proof found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, TypeInfo)]
pub enum Verdict {
    /// The proof holds.
    Valid,
    /// The proof is well formed, and false.
    False,
    /// No key with this hash is registered.
    UnknownKey,
    /// The proof or its inputs cannot be checked.
    Refused(pairlane_groth16::Error),
}

sp_api::decl_runtime_apis! {
    /// Checks Groth16 proofs with no transaction and no fee.
    pub trait Groth16Api {
        /// What the `verify` call would find. One proof under a registered key bounds the work.
        fn check(key_hash: KeyHash, proof: Proof, inputs: Vec<Input>) -> Verdict;
    }
}
