//! The backends that need none of Pairlane's host functions.
//!
//! They give the same bytes and the same errors as [`Host`](crate::Host) for every input, points
//! outside the subgroup included.

mod coordinate;
mod points;
mod scalars;

use alloc::vec::Vec;
use core::marker::PhantomData;

use ark_bls12_381::{Fq, Fq2, Fq12, Fr, g1, g2};
use ark_ec::{
    pairing::{MillerLoopOutput, Pairing},
    short_weierstrass::{Affine, SWCurveConfig},
};
use ark_ff::{BigInteger, Field, PrimeField};
use pairlane_engine::{Group, Operation, Subgroup, encoding::FQ_BYTES};

use crate::{Backend, Error, Function};

/// The functions of the byte API on `E`, which is any arkworks implementation of BLS12-381.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arkworks<E>(PhantomData<E>);

/// All arithmetic in the runtime itself, with no curve host function. Slow, but runs on any node.
pub type Wasm = Arkworks<ark_bls12_381::Bls12_381>;

/// Curve arithmetic through the host functions of `sp-crypto-ec-utils`, which Polkadot's RFC 163
/// offers to parachains. Decoding and scalar arithmetic stay in the runtime.
#[cfg(feature = "rfc163")]
pub type Rfc163 = Arkworks<sp_crypto_ec_utils::bls12_381::Bls12_381>;

/// Pairs in one Miller loop. In Wasm each prepared G2 point takes a 64 KiB allocation.
const PAIRS_AT_ONCE: usize = 64;

impl<E, C1, C2> Backend for Arkworks<E>
where
    E: Pairing<G1Affine = Affine<C1>, G2Affine = Affine<C2>, TargetField = Fq12>,
    C1: SWCurveConfig<BaseField = Fq, ScalarField = Fr>,
    C2: SWCurveConfig<BaseField = Fq2, ScalarField = Fr>,
{
    fn run(function: Function, first: &[u8], second: &[u8], out: &mut [u8]) -> Result<(), Error> {
        use Group::{G1, G2};
        use Operation::*;

        let operation = function.operation();
        let zero = |out: &mut [u8]| out.fill(0);
        operation.guard(first, second, out, zero, |out| match operation {
            FrMul => scalars::each(first, second, out, |a, b| a * b),
            FrAdd => scalars::each(first, second, out, |a, b| a + b),
            FrInverse => scalars::inverse(first, out),
            FrInnerProduct => scalars::inner_product(first, second, out),
            FrBinomialProduct => scalars::binomial_product(first, out),
            Decompress(G1) => points::decompress::<C1>(first, out),
            Decompress(G2) => points::decompress::<C2>(first, out),
            Validate(G1) => points::validate::<C1>(first, out),
            Validate(G2) => points::validate::<C2>(first, out),
            Msm(G1, subgroup) => points::msm::<C1>(first, second, subgroup, out),
            Msm(G2, subgroup) => points::msm::<C2>(first, second, subgroup, out),
            MulEach(G1, subgroup) => points::mul_each::<C1>(first, second, subgroup, out),
            MulEach(G2, subgroup) => points::mul_each::<C2>(first, second, subgroup, out),
            Sum(G1, subgroup) => points::sum::<C1>(first, subgroup, out),
            Sum(G2, subgroup) => points::sum::<C2>(first, subgroup, out),
            HashToCurve(G1) => points::hash::<g1::Config>(first, second, out),
            HashToCurve(G2) => points::hash::<g2::Config>(first, second, out),
            Pairing(subgroup) => pairing::<E, C1, C2>(first, second, subgroup).map(|product| {
                let parts = product.to_base_prime_field_elements();
                for (bytes, part) in out.chunks_exact_mut(FQ_BYTES).zip(parts) {
                    bytes.copy_from_slice(&part.into_bigint().to_bytes_le());
                }
            }),
            PairingCheck(subgroup) => pairing::<E, C1, C2>(first, second, subgroup)
                .map(|product| out.fill(u8::from(product == Fq12::ONE))),
        })
    }
}

fn pairing<E, C1, C2>(g1s: &[u8], g2s: &[u8], subgroup: Subgroup) -> Result<Fq12, Error>
where
    E: Pairing<G1Affine = Affine<C1>, G2Affine = Affine<C2>, TargetField = Fq12>,
    C1: SWCurveConfig<BaseField = Fq>,
    C2: SWCurveConfig<BaseField = Fq2>,
{
    let g1s: Vec<Affine<C1>> = points::read(g1s, subgroup)?;
    let g2s: Vec<Affine<C2>> = points::read(g2s, Subgroup::Checked)?;
    let loops = g1s.chunks(PAIRS_AT_ONCE).zip(g2s.chunks(PAIRS_AT_ONCE));
    let product = loops.map(|(p, q)| E::multi_miller_loop(p.to_vec(), q.to_vec()).0).product();
    // Only zero has no final exponentiation, and no line of a point of G2 meets the curve over Fq.
    E::final_exponentiation(MillerLoopOutput(product)).map(|gt| gt.0).ok_or(Error::InvalidPoint)
}
