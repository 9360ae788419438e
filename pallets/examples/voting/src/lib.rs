//! An example to copy: one vote for each secret in a census, by a Groth16 proof.
//!
//! The circuit is `circuit/vote.circom`. The pallet computes three of its four public inputs
//! itself, which binds a proof to this chain, poll, sender and vote. The fourth is a nullifier,
//! which the same secret always repeats within a poll. Votes and senders are public; which member
//! of the census stands behind a sender is not.
//!
//! A voter holds a deposit for their nullifier. Once the poll has closed, anyone can clear its
//! nullifiers, which returns the deposits.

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
#[allow(clippy::large_enum_variant, reason = "a call is decoded once and soon dropped")]
pub mod pallet {
    use frame_support::{
        pallet_prelude::*,
        traits::{Consideration, Footprint},
    };
    use frame_system::pallet_prelude::*;
    use pairlane_host::Fr;
    use pallet_groth16::{Input, KeyHash, Proof, Shape, VerifyGroth16};

    use crate::WeightInfo;

    /// The circuit has four public inputs.
    pub const SHAPE: Shape = Shape::plain(4);

    /// The maximum number of nullifiers that one `clear` removes.
    pub const MAX_CLEAR_COUNT: u32 = 64;

    const STORAGE_VERSION: StorageVersion = StorageVersion::new(1);

    #[pallet::pallet]
    #[pallet::storage_version(STORAGE_VERSION)]
    pub struct Pallet<T>(_);

    #[pallet::config]
    pub trait Config: frame_system::Config<RuntimeEvent: From<Event<Self>>> {
        type Verifier: VerifyGroth16;
        /// Who opens and closes polls. Voters trust it with the key and the census.
        type AdminOrigin: EnsureOrigin<Self::RuntimeOrigin>;
        /// The deposit on a vote.
        type Consideration: Consideration<Self::AccountId, Footprint>;
        type WeightInfo: WeightInfo<Backend = <Self::Verifier as VerifyGroth16>::Backend>;
    }

    #[pallet::composite_enum]
    pub enum HoldReason {
        /// The deposit on a vote.
        Vote,
    }

    #[derive(Debug, PartialEq, Encode, Decode, MaxEncodedLen, TypeInfo)]
    pub struct Poll {
        pub key_hash: KeyHash,
        pub census: Input,
        pub ayes: u32,
        pub nays: u32,
    }

    #[pallet::storage]
    pub type NextPoll<T> = StorageValue<_, u32, ValueQuery>;

    /// The open polls.
    #[pallet::storage]
    pub type Polls<T> = StorageMap<_, Twox64Concat, u32, Poll>;

    /// The nullifiers that have voted in each poll.
    #[pallet::storage]
    pub type Spent<T> = StorageDoubleMap<_, Twox64Concat, u32, Blake2_128Concat, Input, ()>;

    /// Who paid for each nullifier, and their deposit.
    #[pallet::storage]
    pub type Deposits<T: Config> = StorageDoubleMap<
        _,
        Twox64Concat,
        u32,
        Blake2_128Concat,
        Input,
        (T::AccountId, T::Consideration),
    >;

    #[pallet::event]
    #[pallet::generate_deposit(fn deposit_event)]
    pub enum Event<T: Config> {
        Opened { poll: u32 },
        Voted { poll: u32, aye: bool },
        Closed { poll: u32, ayes: u32, nays: u32 },
        Cleared { poll: u32, count: u32 },
    }

    #[pallet::error]
    pub enum Error<T> {
        /// No open poll has this number.
        UnknownPoll,
        /// The key does not take this circuit's four inputs.
        WrongKey,
        /// This nullifier has voted in the poll.
        AlreadyVoted,
        /// The poll is still open, so it needs its nullifiers.
        StillOpen,
    }

    #[pallet::hooks]
    impl<T: Config> Hooks<BlockNumberFor<T>> for Pallet<T> {
        fn integrity_test() {
            pairlane_weights::assert_fits_block::<T>("vote", T::WeightInfo::vote(), 512);
            pairlane_weights::assert_fits_block::<T>(
                "clear",
                T::WeightInfo::clear(MAX_CLEAR_COUNT),
                8,
            );
        }

        #[cfg(feature = "try-runtime")]
        fn try_state(_: BlockNumberFor<T>) -> Result<(), sp_runtime::TryRuntimeError> {
            Self::check_state()
        }
    }

    #[pallet::call]
    impl<T: Config> Pallet<T> {
        /// Opens a poll under a registered key, which is pinned until the poll closes.
        #[pallet::call_index(0)]
        #[pallet::weight(T::WeightInfo::open())]
        pub fn open(origin: OriginFor<T>, key_hash: KeyHash, census: Input) -> DispatchResult {
            T::AdminOrigin::ensure_origin(origin)?;
            ensure!(T::Verifier::pin::<Self>(&key_hash)? == SHAPE, Error::<T>::WrongKey);
            let poll = NextPoll::<T>::get();
            NextPoll::<T>::put(poll.checked_add(1).ok_or(sp_runtime::ArithmeticError::Overflow)?);
            Polls::<T>::insert(poll, Poll { key_hash, census, ayes: 0, nays: 0 });
            Self::deposit_event(Event::Opened { poll });
            Ok(())
        }

        /// Casts a vote, and holds a deposit. The proof verifies only for the account that signs.
        #[pallet::call_index(1)]
        #[pallet::weight(T::WeightInfo::vote())]
        pub fn vote(
            origin: OriginFor<T>,
            poll: u32,
            aye: bool,
            nullifier: Input,
            proof: Proof,
        ) -> DispatchResult {
            let who = ensure_signed(origin)?;
            let mut state = Polls::<T>::get(poll).ok_or(Error::<T>::UnknownPoll)?;
            ensure!(!Spent::<T>::contains_key(poll, nullifier), Error::<T>::AlreadyVoted);
            let inputs = [state.census, nullifier, Self::scope(poll), Self::ballot(&who, aye)];
            T::Verifier::verify(&state.key_hash, &proof, &inputs)?;

            let deposit = T::Consideration::new(&who, Self::get_footprint())?;
            Deposits::<T>::insert(poll, nullifier, (who, deposit));
            Spent::<T>::insert(poll, nullifier, ());
            let tally = if aye { &mut state.ayes } else { &mut state.nays };
            *tally = tally.saturating_add(1);
            Polls::<T>::insert(poll, state);
            Self::deposit_event(Event::Voted { poll, aye });
            Ok(())
        }

        /// Closes a poll, and emits its result.
        #[pallet::call_index(2)]
        #[pallet::weight(T::WeightInfo::close())]
        pub fn close(origin: OriginFor<T>, poll: u32) -> DispatchResult {
            T::AdminOrigin::ensure_origin(origin)?;
            let Poll { key_hash, ayes, nays, .. } =
                Polls::<T>::take(poll).ok_or(Error::<T>::UnknownPoll)?;
            // A stored poll may predate pin owners. A new pallet needs only `unpin`.
            T::Verifier::unpin::<Self>(&key_hash)
                .or_else(|_| T::Verifier::unpin_unowned(&key_hash))?;
            Self::deposit_event(Event::Closed { poll, ayes, nays });
            Ok(())
        }

        /// Removes up to `limit` nullifiers of a closed poll, at most [`MAX_CLEAR_COUNT`], and returns
        /// their deposits. Any account can sign. None remain once `Cleared` counts fewer.
        #[pallet::call_index(3)]
        #[pallet::weight(T::WeightInfo::clear(MAX_CLEAR_COUNT.min(*limit)))]
        pub fn clear(origin: OriginFor<T>, poll: u32, limit: u32) -> DispatchResultWithPostInfo {
            ensure_signed(origin)?;
            ensure!(!Polls::<T>::contains_key(poll), Error::<T>::StillOpen);
            let mut count = 0;
            for (nullifier, ()) in
                Spent::<T>::drain_prefix(poll).take(limit.min(MAX_CLEAR_COUNT) as usize)
            {
                if let Some((who, deposit)) = Deposits::<T>::take(poll, nullifier) {
                    deposit.drop(&who)?;
                }
                count += 1;
            }
            Self::deposit_event(Event::Cleared { poll, count });
            Ok(Some(T::WeightInfo::clear(count)).into())
        }
    }

    impl<T: Config> Pallet<T> {
        /// What a voter pays for: the nullifier's two keys, and the deposit's own record.
        pub fn get_footprint() -> Footprint {
            Footprint::from_mel::<([(u32, Input); 2], T::AccountId, T::Consideration)>()
        }

        /// The input that names this chain and a poll.
        pub fn scope(poll: u32) -> Input {
            let genesis = frame_system::Pallet::<T>::block_hash(BlockNumberFor::<T>::zero());
            (b"pairlane/voting", genesis, poll).using_encoded(Fr::hash).to_bytes()
        }

        /// The input that names a sender and their vote.
        pub fn ballot(who: &T::AccountId, aye: bool) -> Input {
            (who, aye).using_encoded(Fr::hash).to_bytes()
        }

        /// Checks that each open poll has as many votes as nullifiers, and each deposit a nullifier.
        #[cfg(any(test, feature = "try-runtime"))]
        pub(crate) fn check_state() -> DispatchResult {
            for (number, poll) in Polls::<T>::iter() {
                let votes = poll.ayes as usize + poll.nays as usize;
                ensure!(Spent::<T>::iter_prefix(number).count() == votes, "a poll miscounts");
            }
            for (poll, nullifier) in Deposits::<T>::iter_keys() {
                ensure!(Spent::<T>::contains_key(poll, nullifier), "a deposit has no nullifier");
            }
            Ok(())
        }
    }
}
