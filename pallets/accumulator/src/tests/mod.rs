//! The pallet in a mock runtime. The verifier's own tests are in `pairlane-accumulator`.

mod accumulators;
pub(crate) mod mock;
mod setups;
