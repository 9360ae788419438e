//! Stores Groth16 verifying keys and verifies proofs on BLS12-381.
//!
//! A key is validated once and stored under its hash. It stays while anyone holds a deposit on it
//! or a pallet pins it. Accounts verify through the calls, other pallets through
//! [`VerifyGroth16`], and clients for free through [`Groth16Api`].
//!
//! The pallet remembers no proof, so the same statement verifies any number of times and for any
//! sender. A circuit that must not allow that takes a nullifier and the sender as public inputs.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

#[cfg(any(test, feature = "runtime-benchmarks"))]
mod benchmarking;
mod invariants;
mod keys;
mod pins;
mod runtime_api;
#[cfg(test)]
mod tests;
mod traits;
mod verification;
pub mod weights;

pub use keys::KeyInfo;
pub use pairlane_groth16::{Claim, Input, KeyHash, MAX_BATCH, Proof, Shape, VerifyingKey};
pub use pallet::*;
pub use runtime_api::*;
pub use traits::VerifyGroth16;
pub use verification::statement;
pub use weights::WeightInfo;

#[frame_support::pallet]
#[allow(missing_docs, reason = "FRAME generates undocumented items")]
#[allow(clippy::large_enum_variant, reason = "a call is decoded once and soon dropped")]
pub mod pallet {
    use alloc::vec::Vec;

    use codec::DecodeAll;
    use frame_support::{
        pallet_prelude::*,
        traits::{Consideration, Footprint},
    };
    use frame_system::pallet_prelude::*;
    use pairlane_host::Backend;

    use crate::{
        Claim, Input, KeyHash, KeyInfo, Proof, Shape, VerifyGroth16, VerifyingKey, WeightInfo,
        keys::MaxKeyBytes, pins::PinCounts, statement,
    };

    const STORAGE_VERSION: StorageVersion = StorageVersion::new(1);

    #[pallet::pallet]
    #[pallet::storage_version(STORAGE_VERSION)]
    pub struct Pallet<T>(_);

    #[pallet::config]
    pub trait Config: frame_system::Config<RuntimeEvent: From<Event<Self>>> {
        /// Where the curve arithmetic runs.
        type Backend: Backend;

        /// The deposit on a key. Its footprint is all the bytes that the key takes in storage.
        type Consideration: Consideration<Self::AccountId, Footprint>;

        /// The maximum number of public inputs of a key. A stored key with more does not verify.
        #[pallet::constant]
        type MaxInputs: Get<u32>;

        /// The maximum number of gnark commitments of a key. A stored key with more does not verify.
        #[pallet::constant]
        type MaxCommitments: Get<u32>;

        /// The most proofs in a batch: from 2 to [`MAX_BATCH`](crate::MAX_BATCH).
        #[pallet::constant]
        type MaxBatch: Get<u32>;

        /// The most public inputs of all the proofs of a batch together.
        #[pallet::constant]
        type MaxBatchInputs: Get<u32>;

        /// Weights measured on this backend.
        type WeightInfo: WeightInfo<Backend = Self::Backend>;
    }

    /// Why this pallet holds funds.
    #[pallet::composite_enum]
    pub enum HoldReason {
        /// The deposit on a verifying key.
        Key,
    }

    /// Each key's shape, and what keeps it stored. A call is checked against this before the key
    /// itself is read, so that no call reads more than it paid for.
    #[pallet::storage]
    pub type Keys<T> = StorageMap<_, Identity, KeyHash, KeyInfo>;

    /// Each key, validated and uncompressed.
    #[pallet::storage]
    pub(crate) type PreparedKeys<T: Config> =
        StorageMap<_, Identity, KeyHash, BoundedVec<u8, MaxKeyBytes<T>>>;

    /// The deposit of each holder of each key.
    #[pallet::storage]
    pub type Deposits<T: Config> =
        StorageDoubleMap<_, Identity, KeyHash, Blake2_128Concat, T::AccountId, T::Consideration>;

    /// Which pallets own each key's pins. The rest of `KeyInfo::pins` has no recorded owner.
    #[pallet::storage]
    pub type Pins<T> = StorageMap<_, Identity, KeyHash, PinCounts, ValueQuery>;

    /// The records of force-removed keys that still have deposits or pins. Such a key cannot be
    /// registered, so a pallet that pinned it never accepts a proof under it again.
    #[pallet::storage]
    pub type RevokedKeys<T> = StorageMap<_, Identity, KeyHash, KeyInfo>;

    #[pallet::genesis_config]
    #[derive(frame_support::DefaultNoBound)]
    pub struct GenesisConfig<T: Config> {
        /// SCALE-encoded keys, as `pairlane groth16 encode` prints them. Each is pinned.
        pub keys: Vec<sp_core::Bytes>,
        #[serde(skip)]
        pub _config: PhantomData<T>,
    }

    #[pallet::genesis_build]
    impl<T: Config> BuildGenesisConfig for GenesisConfig<T> {
        fn build(&self) {
            // A panic is the only way in which FRAME lets a genesis be refused.
            for (index, bytes) in self.keys.iter().enumerate() {
                let Ok(key) = VerifyingKey::decode_all(&mut &bytes[..]) else {
                    panic!("Groth16 genesis key {index} is not a SCALE-encoded key");
                };
                if let Err(error) = Pallet::<T>::store_genesis_key(&key) {
                    panic!("Groth16 genesis key {index} is refused: {error:?}");
                }
            }
        }
    }

    #[pallet::event]
    #[pallet::generate_deposit(pub(crate) fn deposit_event)]
    pub enum Event<T: Config> {
        /// `who` now holds a deposit on the key.
        KeyRegistered { who: T::AccountId, key_hash: KeyHash },
        /// `who` has taken back their deposit on the key.
        KeyUnregistered { who: T::AccountId, key_hash: KeyHash },
        /// The key's last deposit or pin has gone, and the key with it.
        KeyRemoved { key_hash: KeyHash },
        /// `who` proved a statement: BLAKE2b-256 of the key's hash and the inputs, end to end.
        Verified { who: T::AccountId, key_hash: KeyHash, statement: [u8; 32] },
        /// Root removed the key. No proof verifies under it.
        KeyRevoked { key_hash: KeyHash },
    }

    #[pallet::error]
    pub enum Error<T> {
        /// The proof is well formed but false. In a batch, at least one proof is.
        FalseProof,
        /// No key with this hash is registered.
        UnknownKey,
        /// A point of the proof is malformed, off the curve or outside the subgroup.
        MalformedProof,
        /// The number of public inputs is not the key's.
        WrongInputCount,
        /// The number of commitments in the proof is not the key's.
        WrongCommitmentCount,
        /// A public input is not below the group order r.
        InputOutOfRange,
        /// The batch has no proofs.
        EmptyBatch,
        /// The batch has more proofs than `MaxBatch`, or more inputs than `MaxBatchInputs`.
        BatchTooLarge,
        /// A point of the key is malformed, off the curve or outside the subgroup.
        MalformedKey,
        /// The key has too few IC points, or commits to an input that it does not have.
        InconsistentKey,
        /// The key has more inputs than `MaxInputs`, or more commitments than `MaxCommitments`.
        KeyTooLarge,
        /// Anyone can forge proofs under the key: one of its points is infinity.
        ForgeableKeyInfinity,
        /// Anyone can forge proofs under the key: it has had no phase-2 contribution.
        ForgeableKeyNoContribution,
        /// Anyone can forge proofs under the key: two of its G2 points are equal up to sign.
        ForgeableKeyRepeatedPoint,
        /// The sender already holds a deposit on the key.
        AlreadyRegistered,
        /// The sender holds no deposit on the key.
        NotHolder,
        /// The calling pallet has no pin on the key.
        NotPinned,
        /// The stored key cannot be read.
        DamagedKey,
        /// Root removed the key, and it cannot be registered while any deposit or pin on it remains.
        Revoked,
        /// The maximum number of pallets already pin the key.
        TooManyPinOwners,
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

    #[pallet::call]
    impl<T: Config> Pallet<T> {
        /// Validates and stores a key, and holds a deposit from the signer.
        ///
        /// Several accounts can register one key; it stays until the last of them unregisters.
        /// Fails if the key is malformed, too large or forgeable, or the signer cannot pay.
        #[pallet::call_index(0)]
        #[pallet::weight(Pallet::<T>::get_register_weight(key.shape()))]
        pub fn register_key(origin: OriginFor<T>, key: VerifyingKey) -> DispatchResult {
            let who = ensure_signed(origin)?;
            let key_hash = Self::add_holder(&who, &key)?;
            Self::deposit_event(Event::KeyRegistered { who, key_hash });
            Ok(())
        }

        /// Returns the signer's deposit on a key, and removes the key unless another deposit or a
        /// pin keeps it.
        #[pallet::call_index(1)]
        #[pallet::weight(Pallet::<T>::get_unregister_weight())]
        pub fn unregister_key(origin: OriginFor<T>, key_hash: KeyHash) -> DispatchResult {
            Self::remove_holder(ensure_signed(origin)?, key_hash)
        }

        /// Verifies a proof under a registered key, and emits `Verified`.
        ///
        /// Any account can sign. Points are compressed, and each input is 32 little-endian bytes.
        /// A false proof fails with `FalseProof` and pays the full fee.
        #[pallet::call_index(2)]
        #[pallet::weight(Pallet::<T>::verify_weight(Shape::of(proof, inputs)))]
        pub fn verify(
            origin: OriginFor<T>,
            key_hash: KeyHash,
            proof: Proof,
            inputs: Vec<Input>,
        ) -> DispatchResult {
            let who = ensure_signed(origin)?;
            <Self as VerifyGroth16>::verify(&key_hash, &proof, &inputs)?;
            let statement = statement(&key_hash, &inputs);
            Self::deposit_event(Event::Verified { who, key_hash, statement });
            Ok(())
        }

        /// Verifies up to `MaxBatch` proofs under one registered key, and emits `Verified` for each.
        ///
        /// Any account can sign. The batch passes or fails whole: one false proof fails it with
        /// `FalseProof`, at the full fee.
        #[pallet::call_index(3)]
        #[pallet::weight(Pallet::<T>::claims_weight(claims))]
        pub fn verify_batch(
            origin: OriginFor<T>,
            key_hash: KeyHash,
            claims: Vec<Claim>,
        ) -> DispatchResult {
            let who = ensure_signed(origin)?;
            <Self as VerifyGroth16>::verify_batch(&key_hash, &claims)?;
            for claim in &claims {
                let statement = statement(&key_hash, &claim.inputs);
                Self::deposit_event(Event::Verified { who: who.clone(), key_hash, statement });
            }
            Ok(())
        }

        /// Removes a key at once, even a pinned one, and returns up to `max_holders` deposits.
        ///
        /// The origin must be root. Any other holders get their deposits back from another such
        /// call, or from `unregister_key`. Fails with `UnknownKey` if nothing of the key is stored.
        #[pallet::call_index(4)]
        #[pallet::weight(Pallet::<T>::get_force_remove_weight(*max_holders))]
        pub fn force_remove_key(
            origin: OriginFor<T>,
            key_hash: KeyHash,
            max_holders: u32,
        ) -> DispatchResultWithPostInfo {
            ensure_root(origin)?;
            let holder_count = Self::revoke_key(key_hash, max_holders)?;
            Ok(Some(Self::get_force_remove_weight(holder_count)).into())
        }
    }
}
