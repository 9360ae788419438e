//! The pallet in a mock runtime. The verifier's own tests are in `pairlane-groth16`.

mod keys;
pub(crate) mod mock;
mod verification;
