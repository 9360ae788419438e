//! G1 and G2, told apart only by the field of their coordinates.

mod affine;
mod buckets;
mod hash;
mod msm;
mod mul_each;
mod projective;
mod split;
mod validate;

pub use affine::{Affine, point_bytes};
pub use hash::hash_to_curve;
pub use msm::{msm, sum};
pub use mul_each::mul_each;
pub use projective::{Doubling, Projective};
pub use split::{Endomorphism, bits_of_u};
pub use validate::{decompress, validate};

use crate::field::Field;

/// How many of `count` items go through all the lanes, if it takes `least` to be worth a pass.
/// The rest go one by one.
pub fn in_lanes<F: Field>(count: usize, least: usize) -> usize {
    let rest = count % F::LANES;
    if rest < least { count - rest } else { count }
}
