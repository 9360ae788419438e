//! The weight of each function, for this pallet's calls and for other pallets.

pub mod host_ifma;
pub mod host_portable;
#[cfg(feature = "rfc163")]
pub mod rfc163;
pub mod wasm;

use pairlane_host::Function;
use pairlane_weights::Weight;

macro_rules! declare {
    ($($function:ident = $name:ident($($list:ident),+);)+) => {
        pairlane_weights::weight_info! {$(
            #[doc = concat!("`", stringify!($name), "` as measured. Prefer [`of`].")]
            fn $name(count);
        )+}

        fn measured<W: WeightInfo>(function: Function, count: u32) -> Weight {
            match function {
                $(Function::$function => W::$name(count),)+
            }
        }
    };
}
for_each_call!(declare);

/// The weight of `function` on lists of `count` items, by weight set `W`. It holds past this
/// pallet's limits too.
///
/// ```
/// use pairlane_host::Function;
/// use pairlane_weights::Weight;
/// use pallet_bls12_381::{WeightInfo, weights};
///
/// /// Decompressing `count` points and checking their MSM with two pairings.
/// fn my_call<W: WeightInfo>(count: u32) -> Weight {
///     weights::of::<W>(Function::G1Decompress, count)
///         .saturating_add(weights::of::<W>(Function::G1MsmUnchecked, count))
///         .saturating_add(weights::of::<W>(Function::PairingCheckUnchecked, 2))
/// }
/// ```
pub fn of<W: WeightInfo>(function: Function, count: u32) -> Weight {
    if function != Function::FrBinomialProduct {
        return measured::<W>(function, count);
    }
    // It is the one cost that outgrows its input: doubling the input at most quadruples it.
    let tree = |leaves: u32| {
        let excess = leaves.div_ceil(MEASURED_BINOMIALS).max(1);
        measured::<W>(function, leaves).saturating_mul(excess.into())
    };
    // Transforms have power-of-two sizes, so only the tree's second half can be smaller than whole.
    let Some(whole) = count.checked_next_power_of_two() else { return Weight::MAX };
    let half = whole.div_ceil(2);
    let rest = count.saturating_sub(half).next_power_of_two();
    tree(whole).saturating_sub(tree(half)).saturating_add(tree(rest)).max(tree(half))
}

/// The top rung of the binomial product's benchmark.
pub(crate) const MEASURED_BINOMIALS: u32 = 4096;
