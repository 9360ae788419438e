//! The calls of the Groth16 pallet.

use pairlane_groth16::{Claim, KeyHash, VerifyingKey};

use crate::Call;

/// The pallet's name in the runtime.
pub const PALLET: &str = "Groth16";
/// The failure of a well-formed proof that is false.
pub const FALSE_PROOF: &str = "Groth16::FalseProof";
/// The failure of registering a key that the sender already holds.
pub const ALREADY_REGISTERED: &str = "Groth16::AlreadyRegistered";

/// `register_key`.
pub fn register(key: &VerifyingKey) -> Call {
    Call::new(PALLET, "register_key", key)
}

/// `unregister_key`.
pub fn unregister(key_hash: KeyHash) -> Call {
    Call::new(PALLET, "unregister_key", key_hash)
}

/// `force_remove_key`, for root.
pub fn force_remove(key_hash: KeyHash, max_holders: u32) -> Call {
    Call::new(PALLET, "force_remove_key", (key_hash, max_holders))
}

/// `verify` for one claim, and `verify_batch` for any other number.
pub fn verify(key_hash: KeyHash, claims: &[Claim]) -> Call {
    match claims {
        [claim] => Call::new(PALLET, "verify", (key_hash, claim)),
        _ => Call::new(PALLET, "verify_batch", (key_hash, claims)),
    }
}
