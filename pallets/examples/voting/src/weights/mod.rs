//! The measured weights. Each benchmark includes the verifier's work.

pub mod host_ifma;
pub mod host_portable;
#[cfg(feature = "rfc163")]
pub mod rfc163;
pub mod wasm;

pairlane_weights::weight_info! {
    /// Opening a poll.
    fn open();
    /// A vote.
    fn vote();
    /// Closing a poll, whose key then goes.
    fn close();
    /// Clearing this many nullifiers.
    fn clear(count);
}
