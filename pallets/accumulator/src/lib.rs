//! Pairing-based accumulators and KZG openings on BLS12-381.
//!
//! An accumulator is one point that stands for a set. Anyone can prove that elements are in the
//! set or outside it, and only its owner can change it. Accounts verify through the calls, other
//! pallets through [`VerifyAccumulator`], and clients for free through [`AccumulatorApi`].
//!
//! Whoever knows the set can compute any witness, so a witness says nothing about its sender.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

mod accumulators;
#[cfg(any(test, feature = "runtime-benchmarks"))]
mod benchmarking;
#[cfg(any(test, feature = "runtime-benchmarks", feature = "test-helpers"))]
mod fixtures;
mod invariants;
mod runtime_api;
mod setups;
#[cfg(test)]
mod tests;
mod traits;
mod verification;
pub mod weights;

pub use accumulators::Record;
pub use pairlane_accumulator::wire::{Absence, Commitment, Element, OpeningClaim, Powers};
pub use pallet::*;
pub use runtime_api::*;
pub use setups::{Progress, SetupInfo};
pub use traits::VerifyAccumulator;
pub use weights::WeightInfo;

/// The number of a setup. Those in genesis count from 0, and no number is used twice.
pub type SetupId = u32;
/// The number of an accumulator. No number is used twice.
pub type AccumulatorId = u64;

#[frame_support::pallet]
#[allow(missing_docs, reason = "FRAME generates undocumented items")]
#[allow(clippy::large_enum_variant, reason = "a call is decoded once and soon dropped")]
pub mod pallet {
    use alloc::vec::Vec;

    use frame_support::{
        pallet_prelude::*,
        traits::{Consideration, Footprint},
    };
    use frame_system::pallet_prelude::*;
    use pairlane_accumulator::Setup;
    use pairlane_host::Backend;
    use sp_runtime::traits::StaticLookup;

    use crate::{
        Absence, AccumulatorId, Commitment, Element, OpeningClaim, Powers, Record, SetupId,
        SetupInfo, VerifyAccumulator, WeightInfo, setups::Page, verification::Statement,
        weights::Proof,
    };

    const STORAGE_VERSION: StorageVersion = StorageVersion::new(1);

    #[pallet::pallet]
    #[pallet::storage_version(STORAGE_VERSION)]
    pub struct Pallet<T>(_);

    #[pallet::config]
    pub trait Config: frame_system::Config<RuntimeEvent: From<Event<Self>>> {
        /// Where the curve arithmetic runs.
        type Backend: Backend;

        /// The deposit on an accumulator.
        type Consideration: Consideration<Self::AccountId, Footprint>;

        /// Who registers, disables and removes setups, and can destroy any accumulator.
        type SetupOrigin: EnsureOrigin<Self::RuntimeOrigin>;

        /// The most elements in one call. A setup may allow fewer.
        #[pallet::constant]
        type MaxSubset: Get<u32>;

        /// The most powers in one `extend_setup`: a multiple of 64.
        #[pallet::constant]
        type MaxUpload: Get<u32>;

        /// Weights measured on this backend.
        type WeightInfo: WeightInfo<Backend = Self::Backend>;
    }

    /// Why this pallet holds funds.
    #[pallet::composite_enum]
    pub enum HoldReason {
        /// The deposit on an accumulator.
        Accumulator,
    }

    #[pallet::storage]
    pub type NextSetup<T> = StorageValue<_, SetupId, ValueQuery>;

    /// Each setup's τ, how much of it is stored, and how many accumulators use it.
    #[pallet::storage]
    pub type Setups<T> = StorageMap<_, Twox64Concat, SetupId, SetupInfo>;

    /// The setups that were disabled, moved here so that verification reads nothing more.
    #[pallet::storage]
    pub type DisabledSetups<T> = StorageMap<_, Twox64Concat, SetupId, SetupInfo>;

    /// A setup's uncompressed powers, by setup, group (1 or 2) and page.
    #[pallet::storage]
    pub(crate) type Pages<T> = StorageMap<_, Twox64Concat, (SetupId, u8, u32), Page>;

    #[pallet::storage]
    pub type NextAccumulator<T> = StorageValue<_, AccumulatorId, ValueQuery>;

    #[pallet::storage]
    pub type Accumulators<T: Config> =
        StorageMap<_, Twox64Concat, AccumulatorId, Record<T::AccountId>>;

    /// Each accumulator's creator, and their deposit.
    #[pallet::storage]
    pub type Deposits<T: Config> =
        StorageMap<_, Twox64Concat, AccumulatorId, (T::AccountId, T::Consideration)>;

    /// The block from which an accumulator that another pallet froze can change again.
    #[pallet::storage]
    pub type FrozenUntil<T: Config> =
        StorageMap<_, Twox64Concat, AccumulatorId, BlockNumberFor<T>, ValueQuery>;

    #[pallet::genesis_config]
    #[derive(frame_support::DefaultNoBound)]
    pub struct GenesisConfig<T: Config> {
        /// Each setup's uncompressed powers in G1 and in G2, end to end.
        pub setups: Vec<(sp_core::Bytes, sp_core::Bytes)>,
        #[serde(skip)]
        pub _config: PhantomData<T>,
    }

    #[pallet::genesis_build]
    impl<T: Config> BuildGenesisConfig for GenesisConfig<T> {
        fn build(&self) {
            // A panic is the only way in which FRAME lets a genesis be refused.
            for (index, (g1, g2)) in self.setups.iter().enumerate() {
                let ((g1, []), (g2, [])) = (g1.as_chunks(), g2.as_chunks()) else {
                    panic!("genesis setup {index} is not a whole number of uncompressed points");
                };
                let setup = Setup::from_bytes::<T::Backend>(g1, g2).map_err(Error::<T>::from);
                if let Err(error) = setup.and_then(|setup| Pallet::<T>::store_setup(&setup)) {
                    panic!("genesis setup {index} is refused: {error:?}");
                }
            }
        }
    }

    #[pallet::event]
    #[pallet::generate_deposit(pub(crate) fn deposit_event)]
    pub enum Event<T: Config> {
        /// An accumulator was created. It is empty if its commitment is the generator.
        Created { id: AccumulatorId, owner: T::AccountId, setup: SetupId, commitment: Commitment },
        /// These elements were added, giving this commitment.
        Added { id: AccumulatorId, elements: Vec<Element>, commitment: Commitment },
        /// These elements were removed, giving this commitment.
        Removed { id: AccumulatorId, elements: Vec<Element>, commitment: Commitment },
        /// The owner put another set in place, which the chain does not know.
        Replaced { id: AccumulatorId, commitment: Commitment },
        /// The accumulator has a new owner.
        Transferred { id: AccumulatorId, owner: T::AccountId },
        /// The accumulator is gone, and its creator has the deposit back.
        Destroyed { id: AccumulatorId },
        /// `who` showed that these elements are in the set.
        MembershipVerified { who: T::AccountId, id: AccumulatorId, elements: Vec<Element> },
        /// `who` showed that none of these elements is in the set.
        NonMembershipVerified { who: T::AccountId, id: AccumulatorId, elements: Vec<Element> },
        /// `who` showed that the committed polynomial is `value` at `point`.
        OpeningVerified {
            who: T::AccountId,
            setup: SetupId,
            commitment: [u8; 48],
            point: [u8; 32],
            value: [u8; 32],
        },
        /// A setup awaits its powers.
        SetupBegun { setup: SetupId },
        /// All of a setup is checked and stored, and it can be used.
        SetupReady { setup: SetupId },
        /// A setup is gone.
        SetupRemoved { setup: SetupId },
        /// Nothing verifies under this setup any more.
        SetupDisabled { setup: SetupId },
    }

    #[pallet::error]
    pub enum Error<T> {
        /// The witness or opening is well formed but false.
        FalseProof,
        /// The accumulator has changed since the witness was made. Prove again.
        Stale,
        /// No accumulator has this number.
        UnknownAccumulator,
        /// Only the accumulator's owner can do this.
        NotOwner,
        /// Another pallet has frozen the accumulator for now.
        Frozen,
        /// A point is malformed, off the curve, outside the subgroup or in the wrong group.
        MalformedPoint,
        /// An element or scalar is not below the group order r.
        ScalarOutOfRange,
        /// The call names no element.
        EmptySubset,
        /// The call names an element twice.
        RepeatedElement,
        /// The call names more elements than `MaxSubset`, or than the setup allows.
        SubsetTooLarge,
        /// An accumulator at infinity would have every member.
        AccumulatorAtInfinity,
        /// No setup has this number.
        UnknownSetup,
        /// The setup still lacks some of its powers.
        SetupIncomplete,
        /// An accumulator uses the setup.
        SetupInUse,
        /// A setup has 2 to 65,537 powers in each group, sent `MaxUpload` at most at a time, in
        /// multiples of 64 until the last.
        WrongPowerCount,
        /// The setup's first power is not the generator.
        SetupNotGenerator,
        /// A power is infinity or repeats, so everyone knows τ.
        SetupTauKnown,
        /// The points are not all powers of one τ.
        SetupWrongPower,
        /// Every number has been used.
        OutOfNumbers,
        /// A stored value cannot be read.
        DamagedStorage,
        /// The setup is disabled, because its τ may be known.
        SetupDisabled,
    }

    #[pallet::hooks]
    impl<T: Config> Hooks<BlockNumberFor<T>> for Pallet<T> {
        fn integrity_test() {
            Self::assert_limits_fit();
        }

        #[cfg(feature = "try-runtime")]
        fn try_state(_: BlockNumberFor<T>) -> Result<(), sp_runtime::TryRuntimeError> {
            Self::check_state()
        }
    }

    /// A call that takes `current` names the commitment that it was made against. If that has
    /// changed, the call fails with `Stale` before any curve work, and is refunded the rest.
    #[pallet::call]
    impl<T: Config> Pallet<T> {
        /// Creates an accumulator that the signer owns, and holds their deposit.
        ///
        /// The commitment's group becomes the accumulator's. The generator is the empty set.
        #[pallet::call_index(0)]
        #[pallet::weight(T::WeightInfo::create())]
        pub fn create(
            origin: OriginFor<T>,
            setup: SetupId,
            commitment: Commitment,
        ) -> DispatchResult {
            Self::create_for(ensure_signed(origin)?, setup, commitment).map(drop)
        }

        /// Verifies that all `elements` are in the set. Any account can sign.
        #[pallet::call_index(1)]
        #[pallet::weight(Pallet::<T>::proof_weight(Proof::Membership, current, elements.len()))]
        pub fn verify_membership(
            origin: OriginFor<T>,
            id: AccumulatorId,
            current: Commitment,
            elements: Vec<Element>,
            witness: Commitment,
        ) -> DispatchResultWithPostInfo {
            let who = ensure_signed(origin)?;
            Self::admit(id, &current, None)?
                .verify::<T>(&elements, Statement::Members(&witness))?;
            Self::deposit_event(Event::MembershipVerified { who, id, elements });
            Ok(().into())
        }

        /// Verifies that none of `elements` is in the set. Any account can sign.
        #[pallet::call_index(2)]
        #[pallet::weight(Pallet::<T>::proof_weight(Proof::NonMembership, current, elements.len()))]
        pub fn verify_non_membership(
            origin: OriginFor<T>,
            id: AccumulatorId,
            current: Commitment,
            elements: Vec<Element>,
            witness: Absence,
        ) -> DispatchResultWithPostInfo {
            let who = ensure_signed(origin)?;
            Self::admit(id, &current, None)?.verify::<T>(&elements, Statement::Absent(&witness))?;
            Self::deposit_event(Event::NonMembershipVerified { who, id, elements });
            Ok(().into())
        }

        /// Adds `elements`, which `absence` shows are not in the set, giving `new`. For the owner.
        #[pallet::call_index(3)]
        #[pallet::weight(Pallet::<T>::proof_weight(Proof::Addition, current, elements.len()))]
        pub fn add(
            origin: OriginFor<T>,
            id: AccumulatorId,
            current: Commitment,
            elements: Vec<Element>,
            new: Commitment,
            absence: Absence,
        ) -> DispatchResultWithPostInfo {
            let mut record = Self::admit(id, &current, Some(ensure_signed(origin)?))?;
            record.advance::<T>(&elements, Statement::Added(&new, &absence))?;
            Accumulators::<T>::insert(id, record);
            Self::deposit_event(Event::Added { id, elements, commitment: new });
            Ok(().into())
        }

        /// Removes `elements`. Their witness of membership becomes the accumulator. For the owner.
        #[pallet::call_index(4)]
        #[pallet::weight(Pallet::<T>::proof_weight(Proof::Removal, current, elements.len()))]
        pub fn remove(
            origin: OriginFor<T>,
            id: AccumulatorId,
            current: Commitment,
            elements: Vec<Element>,
            witness: Commitment,
        ) -> DispatchResultWithPostInfo {
            let mut record = Self::admit(id, &current, Some(ensure_signed(origin)?))?;
            record.advance::<T>(&elements, Statement::Members(&witness))?;
            Accumulators::<T>::insert(id, record);
            Self::deposit_event(Event::Removed { id, elements, commitment: witness });
            Ok(().into())
        }

        /// Puts any other commitment of the same group in place, with no proof. For the owner.
        #[pallet::call_index(5)]
        #[pallet::weight(T::WeightInfo::replace())]
        pub fn replace(
            origin: OriginFor<T>,
            id: AccumulatorId,
            current: Commitment,
            new: Commitment,
        ) -> DispatchResultWithPostInfo {
            let record = Self::admit(id, &current, Some(ensure_signed(origin)?))?;
            ensure!(new.group() == current.group(), Error::<T>::MalformedPoint);
            Accumulators::<T>::insert(id, Record::new::<T>(record.owner, record.setup, new)?);
            Self::deposit_event(Event::Replaced { id, commitment: new });
            Ok(().into())
        }

        /// Hands the accumulator to `owner`. The deposit stays its creator's. For the owner.
        #[pallet::call_index(6)]
        #[pallet::weight(T::WeightInfo::transfer())]
        pub fn transfer(
            origin: OriginFor<T>,
            id: AccumulatorId,
            owner: <T::Lookup as StaticLookup>::Source,
        ) -> DispatchResult {
            let mut record = Self::record(id, Some(ensure_signed(origin)?))?;
            record.owner = T::Lookup::lookup(owner)?;
            Accumulators::<T>::insert(id, &record);
            Self::deposit_event(Event::Transferred { id, owner: record.owner });
            Ok(())
        }

        /// Removes the accumulator, and returns the deposit to its creator. For the owner.
        #[pallet::call_index(7)]
        #[pallet::weight(Pallet::<T>::get_destroy_weight())]
        pub fn destroy(origin: OriginFor<T>, id: AccumulatorId) -> DispatchResult {
            Self::destroy_for(Some(ensure_signed(origin)?), id)
        }

        /// Verifies a KZG opening under a setup. Any account can sign.
        #[pallet::call_index(8)]
        #[pallet::weight(T::WeightInfo::verify_opening())]
        pub fn verify_opening(
            origin: OriginFor<T>,
            setup: SetupId,
            claim: OpeningClaim,
        ) -> DispatchResult {
            let who = ensure_signed(origin)?;
            <Self as VerifyAccumulator<T::AccountId>>::verify_opening(setup, &claim)?;
            let OpeningClaim { commitment, point, value, .. } = claim;
            Self::deposit_event(Event::OpeningVerified { who, setup, commitment, point, value });
            Ok(())
        }

        /// Announces a setup by its τ in both groups and its numbers of powers. For `SetupOrigin`.
        #[pallet::call_index(9)]
        #[pallet::weight(T::WeightInfo::begin_setup())]
        pub fn begin_setup(
            origin: OriginFor<T>,
            tau_g1: [u8; 48],
            tau_g2: [u8; 96],
            g1_powers: u32,
            g2_powers: u32,
        ) -> DispatchResult {
            T::SetupOrigin::ensure_origin(origin)?;
            let setup = Self::begin(tau_g1, tau_g2, [g1_powers, g2_powers])?;
            Self::deposit_event(Event::SetupBegun { setup });
            Ok(())
        }

        /// Checks and stores a setup's next powers, from the generator on. For `SetupOrigin`.
        #[pallet::call_index(10)]
        #[pallet::weight(Pallet::<T>::upload_weight(powers))]
        pub fn extend_setup(
            origin: OriginFor<T>,
            setup: SetupId,
            powers: Powers,
        ) -> DispatchResult {
            T::SetupOrigin::ensure_origin(origin)?;
            if Self::extend(setup, &powers)?.is_ready() {
                Self::deposit_event(Event::SetupReady { setup });
            }
            Ok(())
        }

        /// Removes a setup that no accumulator uses, even an incomplete or disabled one.
        /// For `SetupOrigin`.
        #[pallet::call_index(11)]
        #[pallet::weight(Pallet::<T>::get_remove_setup_weight(crate::setups::MAX_PAGES))]
        pub fn remove_setup(origin: OriginFor<T>, setup: SetupId) -> DispatchResultWithPostInfo {
            T::SetupOrigin::ensure_origin(origin)?;
            let pages = Self::erase(setup)?;
            Self::deposit_event(Event::SetupRemoved { setup });
            Ok(Some(Pallet::<T>::get_remove_setup_weight(pages)).into())
        }

        /// Permanently stops all verification under a setup whose τ has leaked. For `SetupOrigin`.
        ///
        /// Its accumulators can still be destroyed. Disable every setup that has this τ.
        #[pallet::call_index(12)]
        #[pallet::weight(Pallet::<T>::get_disable_setup_weight())]
        pub fn disable_setup(origin: OriginFor<T>, setup: SetupId) -> DispatchResult {
            T::SetupOrigin::ensure_origin(origin)?;
            DisabledSetups::<T>::insert(setup, Self::get_enabled_setup(setup)?);
            Setups::<T>::remove(setup);
            Self::deposit_event(Event::SetupDisabled { setup });
            Ok(())
        }

        /// Removes any accumulator, even a frozen one, and returns the deposit to its creator. For
        /// `SetupOrigin`.
        #[pallet::call_index(13)]
        #[pallet::weight(Pallet::<T>::get_destroy_weight())]
        pub fn force_destroy(origin: OriginFor<T>, id: AccumulatorId) -> DispatchResult {
            T::SetupOrigin::ensure_origin(origin)?;
            Self::destroy_for(None, id)
        }
    }
}
