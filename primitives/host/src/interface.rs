//! The boundary between a runtime and its node.
//!
//! Old blocks are replayed through these functions, so what one returns can never change. To
//! change a result, add a `#[version(2)]` beside it.

// The macro declares the imports of a runtime in `extern` blocks.
#![allow(unsafe_code)]

use sp_runtime_interface::{
    pass_by::{PassFatPointerAndRead as Read, PassFatPointerAndWrite as Write},
    runtime_interface,
};

#[cfg(not(substrate_runtime))]
use crate::Function;

#[cfg(not(substrate_runtime))]
fn status(function: Function, first: &[u8], second: &[u8], out: &mut [u8]) -> u32 {
    pairlane_engine::run(function.operation(), first, second, out)
        .map_or_else(|error| error as u32, |()| 0)
}

/// The raw host functions. Each fills `out` and returns 0, or zeroes it and returns the
/// discriminant of an [`Error`](crate::Error).
#[runtime_interface]
pub trait Pairlane {
    /// See [`crate::bytes::fr_mul`].
    fn fr_mul(a: Read<&[u8]>, b: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::FrMul, a, b, out)
    }

    /// See [`crate::bytes::fr_add`].
    fn fr_add(a: Read<&[u8]>, b: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::FrAdd, a, b, out)
    }

    /// See [`crate::bytes::fr_inverse`].
    fn fr_inverse(a: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::FrInverse, a, &[], out)
    }

    /// See [`crate::bytes::fr_inner_product`].
    fn fr_inner_product(a: Read<&[u8]>, b: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::FrInnerProduct, a, b, out)
    }

    /// See [`crate::bytes::fr_binomial_product`].
    fn fr_binomial_product(a: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::FrBinomialProduct, a, &[], out)
    }

    /// See [`crate::bytes::g1_decompress`].
    fn g1_decompress(points: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::G1Decompress, points, &[], out)
    }

    /// See [`crate::bytes::g1_validate`].
    fn g1_validate(points: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::G1Validate, points, &[], out)
    }

    /// See [`crate::bytes::g1_msm`].
    fn g1_msm(points: Read<&[u8]>, scalars: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::G1Msm, points, scalars, out)
    }

    /// See [`crate::bytes::g1_msm_unchecked`].
    fn g1_msm_unchecked(points: Read<&[u8]>, scalars: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::G1MsmUnchecked, points, scalars, out)
    }

    /// See [`crate::bytes::g1_mul_each`].
    fn g1_mul_each(points: Read<&[u8]>, scalars: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::G1MulEach, points, scalars, out)
    }

    /// See [`crate::bytes::g1_mul_each_unchecked`].
    fn g1_mul_each_unchecked(
        points: Read<&[u8]>,
        scalars: Read<&[u8]>,
        out: Write<&mut [u8]>,
    ) -> u32 {
        status(Function::G1MulEachUnchecked, points, scalars, out)
    }

    /// See [`crate::bytes::g1_sum`].
    fn g1_sum(points: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::G1Sum, points, &[], out)
    }

    /// See [`crate::bytes::g1_sum_unchecked`].
    fn g1_sum_unchecked(points: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::G1SumUnchecked, points, &[], out)
    }

    /// See [`crate::bytes::g2_decompress`].
    fn g2_decompress(points: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::G2Decompress, points, &[], out)
    }

    /// See [`crate::bytes::g2_validate`].
    fn g2_validate(points: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::G2Validate, points, &[], out)
    }

    /// See [`crate::bytes::g2_msm`].
    fn g2_msm(points: Read<&[u8]>, scalars: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::G2Msm, points, scalars, out)
    }

    /// See [`crate::bytes::g2_msm_unchecked`].
    fn g2_msm_unchecked(points: Read<&[u8]>, scalars: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::G2MsmUnchecked, points, scalars, out)
    }

    /// See [`crate::bytes::g2_mul_each`].
    fn g2_mul_each(points: Read<&[u8]>, scalars: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::G2MulEach, points, scalars, out)
    }

    /// See [`crate::bytes::g2_mul_each_unchecked`].
    fn g2_mul_each_unchecked(
        points: Read<&[u8]>,
        scalars: Read<&[u8]>,
        out: Write<&mut [u8]>,
    ) -> u32 {
        status(Function::G2MulEachUnchecked, points, scalars, out)
    }

    /// See [`crate::bytes::g2_sum`].
    fn g2_sum(points: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::G2Sum, points, &[], out)
    }

    /// See [`crate::bytes::g2_sum_unchecked`].
    fn g2_sum_unchecked(points: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::G2SumUnchecked, points, &[], out)
    }

    /// See [`crate::bytes::pairing`].
    fn pairing(g1s: Read<&[u8]>, g2s: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::Pairing, g1s, g2s, out)
    }

    /// See [`crate::bytes::pairing_unchecked`].
    fn pairing_unchecked(g1s: Read<&[u8]>, g2s: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::PairingUnchecked, g1s, g2s, out)
    }

    /// See [`crate::bytes::pairing_check`].
    fn pairing_check(g1s: Read<&[u8]>, g2s: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::PairingCheck, g1s, g2s, out)
    }

    /// See [`crate::bytes::pairing_check_unchecked`].
    fn pairing_check_unchecked(g1s: Read<&[u8]>, g2s: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::PairingCheckUnchecked, g1s, g2s, out)
    }

    /// See [`crate::bytes::hash_to_g1`].
    fn hash_to_g1(message: Read<&[u8]>, dst: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::HashToG1, message, dst, out)
    }

    /// See [`crate::bytes::hash_to_g2`].
    fn hash_to_g2(message: Read<&[u8]>, dst: Read<&[u8]>, out: Write<&mut [u8]>) -> u32 {
        status(Function::HashToG2, message, dst, out)
    }
}
