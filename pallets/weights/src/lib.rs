//! Weights measured at a ladder of fixed sizes.
//!
//! frame-benchmarking fits one straight line, which under-charges an MSM of middling size and
//! over-charges a small one many times over. Here an ordinary benchmark with one `Linear`
//! component is measured at each of its [`rungs`] (the runtime wraps the pallet in `Ladders`), the
//! generated file is a [`Table`] of those measurements, and [`Ladder::weight`] bounds the cost of
//! every size from above.
//!
//! A pallet declares its weight functions with [`weight_info!`]:
//!
//! ```
//! use pairlane_host::Host;
//! use pairlane_weights::TestWeights;
//!
//! pairlane_weights::weight_info! {
//!     /// Verifying with this many inputs.
//!     fn verify(inputs);
//!     /// Removing a key.
//!     fn unregister();
//! }
//!
//! assert!(TestWeights::<Host>::verify(64).all_gt(TestWeights::<Host>::unregister()));
//! ```

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

#[cfg(feature = "runtime-benchmarks")]
mod benchmarking;
mod integrity;
mod ladder;
mod set;
#[cfg(test)]
mod tests;

use core::marker::PhantomData;

#[cfg(feature = "runtime-benchmarks")]
pub use benchmarking::Ladders;
use frame_support::traits::{EnsureOrigin, Get};
pub use frame_support::weights::Weight;
#[doc(hidden)]
pub use frame_system::Config as SystemConfig;
pub use integrity::assert_fits_block;
pub use ladder::{Ladder, MARGIN_PERCENT, Row, rungs, with_margin};
pub use pairlane_host::Backend;
pub use set::*;

/// What a generated weight file holds.
pub trait Table {
    /// The backend that was measured.
    type Backend: Backend;
    /// Every measurement. Those of one benchmark are adjacent, smallest size first.
    const ROWS: &'static [Row];
}

/// The weights of table `M`, with the database costs of runtime `T`.
pub struct Measured<M, T>(PhantomData<(M, T)>);

impl<M, T: SystemConfig> Measured<M, T> {
    /// The weight of `ladder` at `size`.
    pub fn at(ladder: Ladder, size: u32) -> Weight {
        ladder.weight(size, T::DbWeight::get())
    }
}

/// The size to charge for. A call over its limit is refused before any curve work; charging it as
/// the largest allowed one lets it into a block, where it gets its named error.
pub fn at_most(count: usize, limit: u32) -> u32 {
    u32::try_from(count).unwrap_or(u32::MAX).min(limit)
}

/// The weight of one more storage read, of a value no larger than those that `benchmark` reads.
pub fn get_read_weight<T: SystemConfig>(benchmark: Weight) -> Weight {
    T::DbWeight::get().reads(1).set_proof_size(benchmark.proof_size())
}

/// An origin that passes `O`, for a benchmark. As a test, without `runtime-benchmarks`, it is root.
pub fn privileged<T: SystemConfig, O: EnsureOrigin<T::RuntimeOrigin>>() -> Option<T::RuntimeOrigin>
{
    #[cfg(feature = "runtime-benchmarks")]
    return O::try_successful_origin().ok();
    #[cfg(not(feature = "runtime-benchmarks"))]
    Some(frame_system::RawOrigin::Root.into())
}

/// Made-up weights for a mock runtime on backend `B`. They grow with size and measure nothing.
pub struct TestWeights<B>(PhantomData<B>);

impl<B> TestWeights<B> {
    /// The weight of any function at `size`.
    pub const fn at(size: u32) -> Weight {
        Weight::from_parts(100_000_000 + 1_000_000 * size as u64, 1_000 + size as u64)
    }
}

/// Declares a pallet's `WeightInfo` trait, and implements it for [`Measured`] and [`TestWeights`].
///
/// Each function has the name of a benchmark, and one `u32` argument if that has a component.
#[macro_export]
macro_rules! weight_info {
    ($($(#[$doc:meta])* fn $name:ident($($size:ident)?);)+) => {
        /// The weights of this pallet on one backend.
        pub trait WeightInfo {
            /// The backend whose costs these are.
            type Backend: $crate::Backend;
            $($(#[$doc])* fn $name($($size: u32)?) -> $crate::Weight;)+
        }

        impl<M: $crate::Table, T: $crate::SystemConfig> WeightInfo for $crate::Measured<M, T> {
            type Backend = M::Backend;
            $(fn $name($($size: u32)?) -> $crate::Weight {
                let ladder = const { $crate::Ladder::find(M::ROWS, stringify!($name)) };
                Self::at(ladder, $crate::weight_info!(@size $($size)?))
            })+
        }

        impl<B: $crate::Backend> WeightInfo for $crate::TestWeights<B> {
            type Backend = B;
            $(fn $name($($size: u32)?) -> $crate::Weight {
                Self::at($crate::weight_info!(@size $($size)?))
            })+
        }
    };
    (@size) => { 0 };
    (@size $size:ident) => { $size };
}
