//! The measured weights, and which one a call takes.

pub mod host_ifma;
pub mod host_portable;
#[cfg(feature = "rfc163")]
pub mod rfc163;
pub mod wasm;

use frame_support::{traits::Get, weights::Weight};
use pairlane_weights::at_most;

use crate::{Config, Pallet, Points, Signed};

/// The message length in the verification benchmarks. Each further byte is charged separately, so
/// the weights hold for any `MaxMessageBytes`.
pub const BASE_MESSAGE_BYTES: u32 = 1024;

pairlane_weights::weight_info! {
    /// This many keys in G1, each with its own message of [`BASE_MESSAGE_BYTES`].
    fn distinct_g1(keys);
    /// This many keys in G2, each with its own message of [`BASE_MESSAGE_BYTES`].
    fn distinct_g2(keys);
    /// This many keys in G1, with one message of [`BASE_MESSAGE_BYTES`].
    fn shared_g1(keys);
    /// This many keys in G2, with one message of [`BASE_MESSAGE_BYTES`].
    fn shared_g2(keys);
    /// Aggregating this many signatures in G1.
    fn aggregate_g1(signatures);
    /// Aggregating this many signatures in G2.
    fn aggregate_g2(signatures);
    /// Decoding, comparing and hashing this many KiB of messages.
    fn message_kibibytes(count);
}

impl<T: Config> Pallet<T> {
    /// What messages of these lengths cost beyond [`BASE_MESSAGE_BYTES`] each.
    pub fn get_long_message_weight(lengths: impl IntoIterator<Item = usize>) -> Weight {
        let excess =
            |length| at_most(length, T::MaxMessageBytes::get()).saturating_sub(BASE_MESSAGE_BYTES);
        let lengths = lengths.into_iter().take(T::MaxMessages::get() as usize);
        match lengths.map(excess).fold(0, u32::saturating_add) {
            0 => Weight::zero(),
            byte_count => T::WeightInfo::message_kibibytes(byte_count.div_ceil(1024)),
        }
    }

    pub(crate) fn distinct_weight(signed: &Signed, messages: usize) -> Weight {
        let count = at_most(messages, T::MaxMessages::get());
        match signed {
            Signed::KeysInG1(..) => T::WeightInfo::distinct_g1(count),
            Signed::KeysInG2(..) => T::WeightInfo::distinct_g2(count),
        }
    }

    pub(crate) fn shared_weight(signed: &Signed) -> Weight {
        let most = T::MaxKeys::get();
        match signed {
            Signed::KeysInG1(keys, _) => T::WeightInfo::shared_g1(at_most(keys.len(), most)),
            Signed::KeysInG2(keys, _) => T::WeightInfo::shared_g2(at_most(keys.len(), most)),
        }
    }

    pub(crate) fn sum_weight(signatures: &Points) -> Weight {
        let count = at_most(signatures.len(), T::MaxKeys::get());
        match signatures {
            Points::G1(_) => T::WeightInfo::aggregate_g1(count),
            Points::G2(_) => T::WeightInfo::aggregate_g2(count),
        }
    }
}
