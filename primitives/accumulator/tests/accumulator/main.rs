//! The prover, the verifier, and the readers of sets and setups.

mod files;
mod proofs;
mod sets;
mod vectors;
