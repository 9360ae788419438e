//! The arithmetic for AVX-512 IFMA: eight lanes, in limbs of 52 bits.
//!
//! Nothing here may run unless [`is_supported`] holds. `Engine` is the only user of these types,
//! and it checks that when it is made.

/// Repeats `$body` for each `$index` below `$count`, which is at most eight. The compiler does not
/// unroll loops this large by itself, and the limbs would then leave their registers.
macro_rules! unroll {
    ($index:ident < $count:expr => $body:expr) => {
        unroll!(@ $index, $count, $body, 0 1 2 3 4 5 6 7)
    };
    (@ $index:ident, $count:expr, $body:expr, $($value:literal)*) => {
        $(for $index in ($value..$count).take(1) {
            $body;
        })*
    };
}

mod limbs;
#[cfg(pairlane_ifma_model)]
mod model;
mod octet;
mod scalar;
mod solo;
mod word;

pub use octet::Octet;
pub use scalar::ScalarOctet;
pub use word::is_supported;
