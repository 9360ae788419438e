//! BLS signatures as calls, with keys in either group.
//!
//! Any signed account may make a call. The pallet stores nothing, and a failure pays in full. An
//! event names what was verified by the BLAKE2b-256 of the SCALE-encoded `(keys, dst, messages)`.
//! Another pallet calls `pairlane-signature` itself, and can charge these weights.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

#[cfg(any(test, feature = "runtime-benchmarks"))]
mod benchmarking;
mod points;
#[cfg(test)]
mod tests;
pub mod weights;

pub use pallet::*;
pub use points::{Points, Signed};
pub use weights::WeightInfo;

#[frame_support::pallet]
#[allow(missing_docs, reason = "FRAME generates undocumented items")]
pub mod pallet {
    use alloc::vec::Vec;

    use frame_support::pallet_prelude::*;
    use frame_system::pallet_prelude::*;
    use pairlane_host::{Backend, shape::MAX_DST};
    use pairlane_weights::assert_fits_block;

    use crate::{Points, Signed, WeightInfo, points::Check};

    const STORAGE_VERSION: StorageVersion = StorageVersion::new(1);

    #[pallet::pallet]
    #[pallet::storage_version(STORAGE_VERSION)]
    pub struct Pallet<T>(_);

    #[pallet::config]
    pub trait Config: frame_system::Config<RuntimeEvent: From<Event<Self>>> {
        /// Where the curve arithmetic runs.
        type Backend: Backend;

        /// The most keys that sign one message, and the most signatures to aggregate.
        #[pallet::constant]
        type MaxKeys: Get<u32>;

        /// The most messages in an aggregate.
        #[pallet::constant]
        type MaxMessages: Get<u32>;

        /// The most bytes in a message.
        #[pallet::constant]
        type MaxMessageBytes: Get<u32>;

        /// Weights measured on this backend.
        type WeightInfo: WeightInfo<Backend = Self::Backend>;
    }

    #[pallet::event]
    #[pallet::generate_deposit(fn deposit_event)]
    pub enum Event<T: Config> {
        /// Each key signed its own message.
        Verified { who: T::AccountId, statement: [u8; 32] },
        /// The keys' sum signed the message. They all did only if each has a proof of possession.
        FastAggregateVerified { who: T::AccountId, statement: [u8; 32] },
        /// The key's owner knows its secret.
        PossessionVerified { who: T::AccountId, key: Points },
        /// The aggregate of the signatures, compressed.
        Aggregated { who: T::AccountId, signature: Vec<u8> },
    }

    #[pallet::error]
    pub enum Error<T> {
        /// The signature is well formed but false.
        FalseSignature,
        /// A key or signature is malformed, off the curve or outside the subgroup.
        MalformedPoint,
        /// A key, or the sum of the keys, is the point at infinity.
        KeyAtInfinity,
        /// There is no key or signature, or not one key for each message.
        WrongKeyCount,
        /// Two messages of an aggregate are the same.
        RepeatedMessage,
        /// The DST must have 1 to 255 bytes.
        BadDst,
        /// The call is over `MaxKeys`, `MaxMessages` or `MaxMessageBytes`.
        TooLarge,
    }

    #[pallet::hooks]
    impl<T: Config> Hooks<BlockNumberFor<T>> for Pallet<T> {
        fn integrity_test() {
            let (keys, messages) = (T::MaxKeys::get(), T::MaxMessages::get());
            let bytes = 96 + T::MaxMessageBytes::get() as usize;
            let get_max_message_weight = |count| {
                Self::get_long_message_weight(core::iter::repeat_n(usize::MAX, count as usize))
            };
            let weight = T::WeightInfo::shared_g1(keys).max(T::WeightInfo::shared_g2(keys));
            let length = MAX_DST + 96 * keys as usize + bytes;
            assert_fits_block::<T>(
                "verify_fast_aggregate",
                weight.saturating_add(get_max_message_weight(1)),
                length,
            );
            let weight =
                T::WeightInfo::distinct_g1(messages).max(T::WeightInfo::distinct_g2(messages));
            let length = MAX_DST + messages as usize * bytes;
            assert_fits_block::<T>(
                "verify_aggregate",
                weight.saturating_add(get_max_message_weight(messages)),
                length,
            );
        }
    }

    #[pallet::call]
    impl<T: Config> Pallet<T> {
        /// Verifies that the one key in `signed` signed `message` under the tag `dst`.
        #[pallet::call_index(0)]
        #[pallet::weight(Pallet::<T>::distinct_weight(signed, 1)
            .saturating_add(Pallet::<T>::get_long_message_weight([message.len()])))]
        pub fn verify(
            origin: OriginFor<T>,
            signed: Signed,
            dst: Vec<u8>,
            message: Vec<u8>,
        ) -> DispatchResult {
            Self::verify_aggregate(origin, signed, dst, alloc::vec![message])
        }

        /// Verifies that each key signed its own message. The messages must all differ.
        #[pallet::call_index(1)]
        #[pallet::weight(Pallet::<T>::distinct_weight(signed, messages.len())
            .saturating_add(Pallet::<T>::get_long_message_weight(messages.iter().map(Vec::len))))]
        pub fn verify_aggregate(
            origin: OriginFor<T>,
            signed: Signed,
            dst: Vec<u8>,
            messages: Vec<Vec<u8>>,
        ) -> DispatchResult {
            let who = ensure_signed(origin)?;
            ensure!(signed.keys().len() == messages.len(), Error::<T>::WrongKeyCount);
            Self::check_sizes(&dst, &messages)?;
            signed.check::<T>(Check::Distinct(&dst, &messages))?;
            Self::deposit_event(Event::Verified {
                who,
                statement: signed.statement(&dst, &messages),
            });
            Ok(())
        }

        /// Verifies that the sum of the keys signed `message`.
        ///
        /// This shows that they all signed only if each key has passed `verify_possession`, here or
        /// elsewhere. The call does not check that.
        #[pallet::call_index(2)]
        #[pallet::weight(Pallet::<T>::shared_weight(signed)
            .saturating_add(Pallet::<T>::get_long_message_weight([message.len()])))]
        pub fn verify_fast_aggregate(
            origin: OriginFor<T>,
            signed: Signed,
            dst: Vec<u8>,
            message: Vec<u8>,
        ) -> DispatchResult {
            let (who, messages) = (ensure_signed(origin)?, [message]);
            ensure!(signed.keys().len() <= T::MaxKeys::get() as usize, Error::<T>::TooLarge);
            Self::check_sizes(&dst, &messages)?;
            signed.check::<T>(Check::Shared(&dst, &messages[0]))?;
            let statement = signed.statement(&dst, &messages);
            Self::deposit_event(Event::FastAggregateVerified { who, statement });
            Ok(())
        }

        /// Verifies the proof of possession of the one key in `signed`.
        #[pallet::call_index(3)]
        #[pallet::weight(Pallet::<T>::distinct_weight(signed, 1))]
        pub fn verify_possession(origin: OriginFor<T>, signed: Signed) -> DispatchResult {
            let who = ensure_signed(origin)?;
            ensure!(signed.keys().len() == 1, Error::<T>::WrongKeyCount);
            signed.check::<T>(Check::Possession)?;
            Self::deposit_event(Event::PossessionVerified { who, key: signed.keys() });
            Ok(())
        }

        /// Validates signatures, and emits their aggregate.
        #[pallet::call_index(4)]
        #[pallet::weight(Pallet::<T>::sum_weight(signatures))]
        pub fn aggregate(origin: OriginFor<T>, signatures: Points) -> DispatchResult {
            let who = ensure_signed(origin)?;
            ensure!(signatures.len() <= T::MaxKeys::get() as usize, Error::<T>::TooLarge);
            Self::deposit_event(Event::Aggregated { who, signature: signatures.sum::<T>()? });
            Ok(())
        }
    }

    impl<T: Config> Pallet<T> {
        fn check_sizes(dst: &[u8], messages: &[Vec<u8>]) -> Result<(), Error<T>> {
            ensure!((1..=MAX_DST).contains(&dst.len()), Error::BadDst);
            let fits = |message: &Vec<u8>| message.len() <= T::MaxMessageBytes::get() as usize;
            let few = messages.len() <= T::MaxMessages::get() as usize;
            ensure!(few && messages.iter().all(fits), Error::TooLarge);
            Ok(())
        }
    }
}
