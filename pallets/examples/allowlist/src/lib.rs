//! An example to copy: each account in an accumulator claims once.
//!
//! Removing a member at its claim would make every other witness stale, so that one claim at most
//! could succeed in a block. Here the accumulator is frozen for a period instead, and claims are
//! recorded beside it. The element is the signer's own, so a copied witness is of no use.
//!
//! A list and each claim hold a deposit. Claims count in every later period, so they can be cleared
//! only once the accumulator is destroyed. Clearing returns the deposits.

#![cfg_attr(not(feature = "std"), no_std)]

#[cfg(any(test, feature = "runtime-benchmarks"))]
mod benchmarking;
#[cfg(test)]
mod tests;
pub mod weights;

pub use pallet::*;
pub use weights::WeightInfo;

#[frame_support::pallet]
#[allow(missing_docs, reason = "FRAME generates undocumented items")]
pub mod pallet {
    use frame_support::{
        pallet_prelude::*,
        traits::{Consideration, Footprint},
    };
    use frame_system::pallet_prelude::*;
    use pairlane_host::Fr;
    use pallet_accumulator::{AccumulatorId, Commitment, VerifyAccumulator};
    use sp_runtime::Saturating;

    use crate::WeightInfo;

    /// The maximum number of claims that one `clear` removes.
    pub const MAX_CLEAR_COUNT: u32 = 64;

    const STORAGE_VERSION: StorageVersion = StorageVersion::new(1);

    #[pallet::pallet]
    #[pallet::storage_version(STORAGE_VERSION)]
    pub struct Pallet<T>(_);

    #[pallet::config]
    pub trait Config: frame_system::Config<RuntimeEvent: From<Event<Self>>> {
        type Accumulators: VerifyAccumulator<Self::AccountId>;
        /// The deposit on a list or a claim.
        type Consideration: Consideration<Self::AccountId, Footprint>;
        type WeightInfo: WeightInfo<
            Backend = <Self::Accumulators as VerifyAccumulator<Self::AccountId>>::Backend,
        >;
    }

    #[pallet::composite_enum]
    pub enum HoldReason {
        /// The deposit on a list or a claim.
        Record,
    }

    /// Each list's commitment, and the block from which it takes no more claims.
    #[pallet::storage]
    pub type Lists<T: Config> =
        StorageMap<_, Twox64Concat, AccumulatorId, (Commitment, BlockNumberFor<T>)>;

    /// Who has claimed from each list, in any of its periods.
    #[pallet::storage]
    pub type Claims<T: Config> =
        StorageDoubleMap<_, Twox64Concat, AccumulatorId, Blake2_128Concat, T::AccountId, ()>;

    /// Who first opened each list, and their deposit.
    #[pallet::storage]
    pub type ListDeposits<T: Config> =
        StorageMap<_, Twox64Concat, AccumulatorId, (T::AccountId, T::Consideration)>;

    /// The deposit on each claim.
    #[pallet::storage]
    pub type ClaimDeposits<T: Config> = StorageDoubleMap<
        _,
        Twox64Concat,
        AccumulatorId,
        Blake2_128Concat,
        T::AccountId,
        T::Consideration,
    >;

    #[pallet::event]
    #[pallet::generate_deposit(fn deposit_event)]
    pub enum Event<T: Config> {
        Opened { list: AccumulatorId, until: BlockNumberFor<T> },
        Claimed { list: AccumulatorId, who: T::AccountId },
        Cleared { list: AccumulatorId, count: u32 },
    }

    #[pallet::error]
    pub enum Error<T> {
        /// The signer owns no accumulator in G1 with this number.
        NotYourList,
        /// The list takes no claims now.
        Closed,
        /// The signer has claimed from this list.
        AlreadyClaimed,
        /// The list's accumulator still exists, so the list could open again.
        AccumulatorExists,
    }

    #[pallet::hooks]
    impl<T: Config> Hooks<BlockNumberFor<T>> for Pallet<T> {
        fn integrity_test() {
            pairlane_weights::assert_fits_block::<T>("claim", T::WeightInfo::claim(), 512);
            pairlane_weights::assert_fits_block::<T>(
                "clear",
                T::WeightInfo::clear(MAX_CLEAR_COUNT),
                12,
            );
        }

        #[cfg(feature = "try-runtime")]
        fn try_state(_: BlockNumberFor<T>) -> Result<(), sp_runtime::TryRuntimeError> {
            Self::check_state()
        }
    }

    #[pallet::call]
    impl<T: Config> Pallet<T> {
        /// Freezes the signer's accumulator, and takes claims against it for so many blocks. The
        /// first opening holds a deposit.
        #[pallet::call_index(0)]
        #[pallet::weight(T::WeightInfo::open())]
        pub fn open(origin: OriginFor<T>, list: AccumulatorId, blocks: u32) -> DispatchResult {
            let who = ensure_signed(origin)?;
            // A claim's weight is measured in G1.
            let record = T::Accumulators::get(list)
                .filter(|record| {
                    record.owner == who && matches!(record.commitment, Commitment::G1(_))
                })
                .ok_or(Error::<T>::NotYourList)?;
            if !ListDeposits::<T>::contains_key(list) {
                let deposit = T::Consideration::new(&who, Self::get_footprint())?;
                ListDeposits::<T>::insert(list, (who, deposit));
            }
            T::Accumulators::freeze(list, blocks)?;
            let end = frame_system::Pallet::<T>::block_number().saturating_add(blocks.into());
            let until = Lists::<T>::get(list).map_or(end, |(_, until)| until.max(end));
            Lists::<T>::insert(list, (record.commitment, until));
            Self::deposit_event(Event::Opened { list, until });
            Ok(())
        }

        /// Claims, with the witness that the signer's account is in the list, and holds a deposit.
        #[pallet::call_index(1)]
        #[pallet::weight(T::WeightInfo::claim())]
        pub fn claim(
            origin: OriginFor<T>,
            list: AccumulatorId,
            witness: [u8; 48],
        ) -> DispatchResult {
            let who = ensure_signed(origin)?;
            let now = frame_system::Pallet::<T>::block_number();
            let (commitment, _) = Lists::<T>::get(list)
                .filter(|(_, until)| now < *until)
                .ok_or(Error::<T>::Closed)?;
            ensure!(!Claims::<T>::contains_key(list, &who), Error::<T>::AlreadyClaimed);
            let element = who.using_encoded(Fr::hash).to_bytes();
            T::Accumulators::verify_membership(
                list,
                &commitment,
                &[element],
                &Commitment::G1(witness),
            )?;

            // A real pallet gives the member something here.
            ClaimDeposits::<T>::insert(
                list,
                &who,
                T::Consideration::new(&who, Self::get_footprint())?,
            );
            Claims::<T>::insert(list, &who, ());
            Self::deposit_event(Event::Claimed { list, who });
            Ok(())
        }

        /// Removes a list whose accumulator is destroyed and up to `limit` of its claims, at most
        /// [`MAX_CLEAR_COUNT`], and returns their deposits. Any account can sign. No claims remain once
        /// `Cleared` counts fewer.
        #[pallet::call_index(2)]
        #[pallet::weight(T::WeightInfo::clear(MAX_CLEAR_COUNT.min(*limit)))]
        pub fn clear(
            origin: OriginFor<T>,
            list: AccumulatorId,
            limit: u32,
        ) -> DispatchResultWithPostInfo {
            ensure_signed(origin)?;
            ensure!(T::Accumulators::get(list).is_none(), Error::<T>::AccumulatorExists);
            Lists::<T>::remove(list);
            if let Some((who, deposit)) = ListDeposits::<T>::take(list) {
                deposit.drop(&who)?;
            }
            let mut count = 0;
            for (who, ()) in
                Claims::<T>::drain_prefix(list).take(limit.min(MAX_CLEAR_COUNT) as usize)
            {
                if let Some(deposit) = ClaimDeposits::<T>::take(list, &who) {
                    deposit.drop(&who)?;
                }
                count += 1;
            }
            Self::deposit_event(Event::Cleared { list, count });
            Ok(Some(T::WeightInfo::clear(count)).into())
        }
    }

    impl<T: Config> Pallet<T> {
        /// What a deposit pays for: a list with its deposit's record, which is larger than a claim.
        pub fn get_footprint() -> Footprint {
            Footprint::from_mel::<(Commitment, BlockNumberFor<T>, T::AccountId, T::Consideration)>()
        }

        /// Checks that no open list's accumulator has changed, and that each deposit has its record.
        #[cfg(any(test, feature = "try-runtime"))]
        pub(crate) fn check_state() -> DispatchResult {
            let now = frame_system::Pallet::<T>::block_number();
            for (list, (commitment, until)) in Lists::<T>::iter() {
                // A privileged origin can destroy a frozen accumulator.
                let is_unchanged =
                    T::Accumulators::get(list).is_none_or(|record| record.commitment == commitment);
                ensure!(now >= until || is_unchanged, "an open list has changed");
            }
            ensure!(
                ListDeposits::<T>::iter_keys().all(Lists::<T>::contains_key),
                "a deposit has no list"
            );
            for (list, who) in ClaimDeposits::<T>::iter_keys() {
                ensure!(Claims::<T>::contains_key(list, who), "a deposit has no claim");
            }
            Ok(())
        }
    }
}
