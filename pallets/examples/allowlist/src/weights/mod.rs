//! The measured weights. Each benchmark includes the accumulator's work.

pub mod host_ifma;
pub mod host_portable;
#[cfg(feature = "rfc163")]
pub mod rfc163;
pub mod wasm;

pairlane_weights::weight_info! {
    /// Opening a list.
    fn open();
    /// A claim.
    fn claim();
    /// Clearing a list and this many claims.
    fn clear(count);
}
