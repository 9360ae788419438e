//! Each BLS12-381 host function as a call, and its weight for other pallets to reuse.
//!
//! Any signed account may make a call. Its arguments are the lists of
//! [`pairlane_host::bytes`], and its result is the event [`Event::Computed`]. The pallet stores
//! nothing, and a refused call pays in full.
//!
//! A pallet that does its own arithmetic weighs it with [`weights::of`], whether or not the runtime
//! includes these calls.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

#[macro_use]
mod table;

#[cfg(any(test, feature = "runtime-benchmarks"))]
#[allow(unused_imports, reason = "FRAME's macro makes one when another macro calls it")]
mod benchmarking;
#[cfg(test)]
mod mock;
#[cfg(test)]
mod tests;
pub mod weights;

use frame_support::{ensure, pallet_prelude::*};
use frame_system::{WeightInfo as _, pallet_prelude::*};
use pairlane_host::{Function, Operation};
pub use pallet::*;
use sp_io::hashing::blake2_256;
pub use weights::WeightInfo;

#[frame_support::pallet]
#[allow(missing_docs, reason = "FRAME generates undocumented items")]
pub mod pallet {
    use alloc::vec::Vec;

    use pairlane_host::{Backend, Function::*};

    use super::*;

    const STORAGE_VERSION: StorageVersion = StorageVersion::new(1);

    #[pallet::pallet]
    #[pallet::storage_version(STORAGE_VERSION)]
    pub struct Pallet<T>(_);

    /// What the runtime chooses.
    #[pallet::config]
    pub trait Config: frame_system::Config<RuntimeEvent: From<Event<Self>>> {
        /// Where the arithmetic runs.
        type Backend: Backend;

        /// The weights measured on that backend.
        type WeightInfo: WeightInfo<Backend = Self::Backend>;

        /// The most scalars in a list of a scalar function.
        #[pallet::constant]
        type MaxScalars: Get<u32>;

        /// The most factors in a binomial product.
        #[pallet::constant]
        type MaxBinomials: Get<u32>;

        /// The most points in a list.
        #[pallet::constant]
        type MaxPoints: Get<u32>;

        /// The most pairs in a product of pairings.
        #[pallet::constant]
        type MaxPairs: Get<u32>;

        /// The most bytes in a message to hash.
        #[pallet::constant]
        type MaxMessage: Get<u32>;
    }

    #[pallet::event]
    #[pallet::generate_deposit(pub(super) fn deposit_event)]
    pub enum Event<T: Config> {
        /// A function gave its result.
        Computed {
            /// The caller.
            who: T::AccountId,
            /// The result. That of a pairing check is one byte, 1 or 0.
            output: Vec<u8>,
            /// The function that was called.
            function: Function,
            /// BLAKE2b-256 of the call's SCALE-encoded arguments.
            input_hash: [u8; 32],
        },
    }

    #[pallet::error]
    pub enum Error<T> {
        /// A list's length is not a whole number of items.
        RaggedList,
        /// A list, or the DST, is empty.
        EmptyList,
        /// The two lists have different numbers of items.
        UnequalLists,
        /// A list is over this chain's limit for it, or a DST over 255 bytes.
        TooManyItems,
        /// A scalar is not below the group order r.
        InvalidScalar,
        /// Zero has no inverse.
        ZeroInverse,
        /// A point is malformed, off the curve or outside the subgroup.
        InvalidPoint,
        /// The backend disagrees with the runtime about the result's length.
        OutputLength,
    }

    #[pallet::hooks]
    impl<T: Config> Hooks<BlockNumberFor<T>> for Pallet<T> {
        fn integrity_test() {
            Function::ALL.iter().copied().for_each(assert_largest_call_fits::<T>);
        }
    }

    #[pallet::call]
    impl<T: Config> Pallet<T> {
        /// aᵢ·bᵢ for each i.
        #[pallet::call_index(0)]
        #[pallet::weight(weigh::<T>(FrMul, a, b))]
        pub fn fr_mul(origin: OriginFor<T>, a: Vec<u8>, b: Vec<u8>) -> DispatchResult {
            Self::compute(origin, FrMul, &a, &b)
        }

        /// aᵢ + bᵢ for each i.
        #[pallet::call_index(1)]
        #[pallet::weight(weigh::<T>(FrAdd, a, b))]
        pub fn fr_add(origin: OriginFor<T>, a: Vec<u8>, b: Vec<u8>) -> DispatchResult {
            Self::compute(origin, FrAdd, &a, &b)
        }

        /// 1/aᵢ for each i. Zero is refused.
        #[pallet::call_index(2)]
        #[pallet::weight(weigh::<T>(FrInverse, a, &[]))]
        pub fn fr_inverse(origin: OriginFor<T>, a: Vec<u8>) -> DispatchResult {
            Self::compute(origin, FrInverse, &a, &[])
        }

        /// Σ aᵢ·bᵢ.
        #[pallet::call_index(3)]
        #[pallet::weight(weigh::<T>(FrInnerProduct, a, b))]
        pub fn fr_inner_product(origin: OriginFor<T>, a: Vec<u8>, b: Vec<u8>) -> DispatchResult {
            Self::compute(origin, FrInnerProduct, &a, &b)
        }

        /// The n + 1 coefficients of ∏(x + aᵢ), lowest first.
        #[pallet::call_index(4)]
        #[pallet::weight(weigh::<T>(FrBinomialProduct, a, &[]))]
        pub fn fr_binomial_product(origin: OriginFor<T>, a: Vec<u8>) -> DispatchResult {
            Self::compute(origin, FrBinomialProduct, &a, &[])
        }

        /// Compressed G1 points, validated and uncompressed.
        #[pallet::call_index(5)]
        #[pallet::weight(weigh::<T>(G1Decompress, points, &[]))]
        pub fn g1_decompress(origin: OriginFor<T>, points: Vec<u8>) -> DispatchResult {
            Self::compute(origin, G1Decompress, &points, &[])
        }

        /// Uncompressed G1 points, unchanged once validated.
        #[pallet::call_index(6)]
        #[pallet::weight(weigh::<T>(G1Validate, points, &[]))]
        pub fn g1_validate(origin: OriginFor<T>, points: Vec<u8>) -> DispatchResult {
            Self::compute(origin, G1Validate, &points, &[])
        }

        /// Σ sᵢ·Pᵢ in G1.
        #[pallet::call_index(7)]
        #[pallet::weight(weigh::<T>(G1Msm, points, scalars))]
        pub fn g1_msm(origin: OriginFor<T>, points: Vec<u8>, scalars: Vec<u8>) -> DispatchResult {
            Self::compute(origin, G1Msm, &points, &scalars)
        }

        /// Σ sᵢ·Pᵢ in G1, with no subgroup test: for points validated before.
        #[pallet::call_index(8)]
        #[pallet::weight(weigh::<T>(G1MsmUnchecked, points, scalars))]
        pub fn g1_msm_unchecked(
            origin: OriginFor<T>,
            points: Vec<u8>,
            scalars: Vec<u8>,
        ) -> DispatchResult {
            Self::compute(origin, G1MsmUnchecked, &points, &scalars)
        }

        /// Each sᵢ·Pᵢ in G1.
        #[pallet::call_index(9)]
        #[pallet::weight(weigh::<T>(G1MulEach, points, scalars))]
        pub fn g1_mul_each(
            origin: OriginFor<T>,
            points: Vec<u8>,
            scalars: Vec<u8>,
        ) -> DispatchResult {
            Self::compute(origin, G1MulEach, &points, &scalars)
        }

        /// Each sᵢ·Pᵢ in G1, with no subgroup test: for points validated before.
        #[pallet::call_index(10)]
        #[pallet::weight(weigh::<T>(G1MulEachUnchecked, points, scalars))]
        pub fn g1_mul_each_unchecked(
            origin: OriginFor<T>,
            points: Vec<u8>,
            scalars: Vec<u8>,
        ) -> DispatchResult {
            Self::compute(origin, G1MulEachUnchecked, &points, &scalars)
        }

        /// Σ Pᵢ in G1.
        #[pallet::call_index(11)]
        #[pallet::weight(weigh::<T>(G1Sum, points, &[]))]
        pub fn g1_sum(origin: OriginFor<T>, points: Vec<u8>) -> DispatchResult {
            Self::compute(origin, G1Sum, &points, &[])
        }

        /// Σ Pᵢ in G1, with no subgroup test: for points validated before.
        #[pallet::call_index(12)]
        #[pallet::weight(weigh::<T>(G1SumUnchecked, points, &[]))]
        pub fn g1_sum_unchecked(origin: OriginFor<T>, points: Vec<u8>) -> DispatchResult {
            Self::compute(origin, G1SumUnchecked, &points, &[])
        }

        /// Compressed G2 points, validated and uncompressed.
        #[pallet::call_index(13)]
        #[pallet::weight(weigh::<T>(G2Decompress, points, &[]))]
        pub fn g2_decompress(origin: OriginFor<T>, points: Vec<u8>) -> DispatchResult {
            Self::compute(origin, G2Decompress, &points, &[])
        }

        /// Uncompressed G2 points, unchanged once validated.
        #[pallet::call_index(14)]
        #[pallet::weight(weigh::<T>(G2Validate, points, &[]))]
        pub fn g2_validate(origin: OriginFor<T>, points: Vec<u8>) -> DispatchResult {
            Self::compute(origin, G2Validate, &points, &[])
        }

        /// Σ sᵢ·Pᵢ in G2.
        #[pallet::call_index(15)]
        #[pallet::weight(weigh::<T>(G2Msm, points, scalars))]
        pub fn g2_msm(origin: OriginFor<T>, points: Vec<u8>, scalars: Vec<u8>) -> DispatchResult {
            Self::compute(origin, G2Msm, &points, &scalars)
        }

        /// Σ sᵢ·Pᵢ in G2, with no subgroup test: for points validated before.
        #[pallet::call_index(16)]
        #[pallet::weight(weigh::<T>(G2MsmUnchecked, points, scalars))]
        pub fn g2_msm_unchecked(
            origin: OriginFor<T>,
            points: Vec<u8>,
            scalars: Vec<u8>,
        ) -> DispatchResult {
            Self::compute(origin, G2MsmUnchecked, &points, &scalars)
        }

        /// Each sᵢ·Pᵢ in G2.
        #[pallet::call_index(17)]
        #[pallet::weight(weigh::<T>(G2MulEach, points, scalars))]
        pub fn g2_mul_each(
            origin: OriginFor<T>,
            points: Vec<u8>,
            scalars: Vec<u8>,
        ) -> DispatchResult {
            Self::compute(origin, G2MulEach, &points, &scalars)
        }

        /// Each sᵢ·Pᵢ in G2, with no subgroup test: for points validated before.
        #[pallet::call_index(18)]
        #[pallet::weight(weigh::<T>(G2MulEachUnchecked, points, scalars))]
        pub fn g2_mul_each_unchecked(
            origin: OriginFor<T>,
            points: Vec<u8>,
            scalars: Vec<u8>,
        ) -> DispatchResult {
            Self::compute(origin, G2MulEachUnchecked, &points, &scalars)
        }

        /// Σ Pᵢ in G2.
        #[pallet::call_index(19)]
        #[pallet::weight(weigh::<T>(G2Sum, points, &[]))]
        pub fn g2_sum(origin: OriginFor<T>, points: Vec<u8>) -> DispatchResult {
            Self::compute(origin, G2Sum, &points, &[])
        }

        /// Σ Pᵢ in G2, with no subgroup test: for points validated before.
        #[pallet::call_index(20)]
        #[pallet::weight(weigh::<T>(G2SumUnchecked, points, &[]))]
        pub fn g2_sum_unchecked(origin: OriginFor<T>, points: Vec<u8>) -> DispatchResult {
            Self::compute(origin, G2SumUnchecked, &points, &[])
        }

        /// ∏ e(Pᵢ, Qᵢ), in 576 bytes.
        #[pallet::call_index(21)]
        #[pallet::weight(weigh::<T>(Pairing, g1s, g2s))]
        pub fn pairing(origin: OriginFor<T>, g1s: Vec<u8>, g2s: Vec<u8>) -> DispatchResult {
            Self::compute(origin, Pairing, &g1s, &g2s)
        }

        /// ∏ e(Pᵢ, Qᵢ), in 576 bytes, with no subgroup test in G1.
        #[pallet::call_index(22)]
        #[pallet::weight(weigh::<T>(PairingUnchecked, g1s, g2s))]
        pub fn pairing_unchecked(
            origin: OriginFor<T>,
            g1s: Vec<u8>,
            g2s: Vec<u8>,
        ) -> DispatchResult {
            Self::compute(origin, PairingUnchecked, &g1s, &g2s)
        }

        /// Whether ∏ e(Pᵢ, Qᵢ) is one.
        #[pallet::call_index(23)]
        #[pallet::weight(weigh::<T>(PairingCheck, g1s, g2s))]
        pub fn pairing_check(origin: OriginFor<T>, g1s: Vec<u8>, g2s: Vec<u8>) -> DispatchResult {
            Self::compute(origin, PairingCheck, &g1s, &g2s)
        }

        /// Whether ∏ e(Pᵢ, Qᵢ) is one, with no subgroup test in G1.
        #[pallet::call_index(24)]
        #[pallet::weight(weigh::<T>(PairingCheckUnchecked, g1s, g2s))]
        pub fn pairing_check_unchecked(
            origin: OriginFor<T>,
            g1s: Vec<u8>,
            g2s: Vec<u8>,
        ) -> DispatchResult {
            Self::compute(origin, PairingCheckUnchecked, &g1s, &g2s)
        }

        /// The hash of `message` to G1, by RFC 9380.
        #[pallet::call_index(25)]
        #[pallet::weight(weigh::<T>(HashToG1, message, &[]))]
        pub fn hash_to_g1(origin: OriginFor<T>, message: Vec<u8>, dst: Vec<u8>) -> DispatchResult {
            Self::compute(origin, HashToG1, &message, &dst)
        }

        /// The hash of `message` to G2, by RFC 9380.
        #[pallet::call_index(26)]
        #[pallet::weight(weigh::<T>(HashToG2, message, &[]))]
        pub fn hash_to_g2(origin: OriginFor<T>, message: Vec<u8>, dst: Vec<u8>) -> DispatchResult {
            Self::compute(origin, HashToG2, &message, &dst)
        }
    }
}

impl<T: Config> Pallet<T> {
    /// The most items that a call of `function` takes in each list.
    pub fn limit(function: Function) -> u32 {
        use Operation::*;
        match function.operation() {
            FrMul | FrAdd | FrInverse | FrInnerProduct => T::MaxScalars::get(),
            FrBinomialProduct => T::MaxBinomials::get(),
            HashToCurve(_) => T::MaxMessage::get(),
            Pairing(_) | PairingCheck(_) => T::MaxPairs::get(),
            Decompress(_) | Validate(_) | Msm(..) | MulEach(..) | Sum(..) => T::MaxPoints::get(),
        }
    }

    fn compute(
        origin: OriginFor<T>,
        function: Function,
        first: &[u8],
        second: &[u8],
    ) -> DispatchResult {
        let who = ensure_signed(origin)?;
        let count = function.operation().count(first, second, None).map_err(Error::<T>::from)?;
        ensure!(count <= Self::limit(function) as usize, Error::<T>::TooManyItems);
        let output = function.call::<T::Backend>(first, second).map_err(Error::<T>::from)?;
        let input_hash = hash_arguments(function, first, second);
        Self::deposit_event(Event::Computed { who, output, function, input_hash });
        Ok(())
    }
}

fn hash_arguments(function: Function, first: &[u8], second: &[u8]) -> [u8; 32] {
    match function.arguments() {
        [_] => first.using_encoded(blake2_256),
        _ => (first, second).using_encoded(blake2_256),
    }
}

fn weigh<T: Config>(function: Function, first: &[u8], second: &[u8]) -> Weight {
    let (first_item, second_item) = function.operation().inputs();
    let second_count = second_item.map_or(0, |item| second.len() / item.bytes());
    let count = second_count.max(first.len() / first_item.bytes());
    get_call_weight::<T>(function, pairlane_weights::at_most(count, Pallet::<T>::limit(function)))
}

/// The function's weight, plus that of hashing its arguments for the event.
fn get_call_weight<T: Config>(function: Function, count: u32) -> Weight {
    let hashing = T::SystemWeightInfo::remark_with_event;
    let hashing = hashing(get_argument_bytes(function, count)).saturating_sub(hashing(0));
    weights::of::<T::WeightInfo>(function, count).saturating_add(hashing)
}

fn get_argument_bytes(function: Function, count: u32) -> u32 {
    let (first, second) = function.operation().inputs();
    count.saturating_mul((first.bytes() + second.map_or(0, |item| item.bytes())) as u32)
}

fn assert_largest_call_fits<T: Config>(function: Function) {
    let (name, operation) = (function.name(), function.operation());
    let limit = Pallet::<T>::limit(function);
    assert!(
        (1..=operation.limit()).contains(&(limit as usize)),
        "{name} cannot take {limit} items"
    );

    let length = get_argument_bytes(function, limit) as usize;
    pairlane_weights::assert_fits_block::<T>(name, get_call_weight::<T>(function, limit), length);
}

impl<T> From<pairlane_host::Error> for Error<T> {
    fn from(error: pairlane_host::Error) -> Self {
        use pairlane_host::Error::*;
        match error {
            RaggedList => Self::RaggedList,
            EmptyList => Self::EmptyList,
            UnequalLists => Self::UnequalLists,
            OutputLength => Self::OutputLength,
            TooManyItems => Self::TooManyItems,
            InvalidScalar => Self::InvalidScalar,
            ZeroInverse => Self::ZeroInverse,
            InvalidPoint => Self::InvalidPoint,
        }
    }
}
