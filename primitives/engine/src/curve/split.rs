//! The split of a scalar along the endomorphism E, which is part of the contract.
//!
//! s·P means Σ sⱼ·Eʲ(P). In G1 the sⱼ are the two digits of s in base u², and E(x, y) = (βx, −y).
//! In G2 they are its four digits in base u, and E = −ψ. On the subgroup, E multiplies by the base.

use std::sync::LazyLock;

use ark_bls12_381::{Fq12Config, g1::BETA};
use ark_ff::{Field as _, Fp12Config, PrimeField};

use super::{Affine, Projective};
use crate::{
    U,
    encoding::read_scalar,
    field::{Field, Integer},
    scalars::Bytes,
};

/// The bits of u below its top one, highest first.
pub fn bits_of_u() -> impl Iterator<Item = bool> {
    (0..63).rev().map(|bit| U >> bit & 1 == 1)
}

/// How many digits a scalar has.
pub const fn digit_count<F: Field>() -> usize {
    2 * F::DEGREE
}

/// Bits in a digit, with one more for the carry of its signed windows.
pub const fn signed_bits<F: Field>() -> usize {
    128 / F::DEGREE + 1
}

/// The digits of a scalar below r, lowest first, padded with zeros.
#[inline]
pub fn digits<F: Field>(scalar: &Bytes) -> [u128; 4] {
    let mut limbs = read_scalar(scalar).0;
    let mut digits = [0; 4];
    for (index, digit) in digits.iter_mut().enumerate() {
        // Each quotient is one limb shorter, and its old top limb was below u.
        let mut remainder = limbs[3 - index];
        for limb in limbs[..3 - index].iter_mut().rev() {
            (*limb, remainder) = divide_by_u(remainder, *limb);
        }
        *digit = u128::from(remainder);
    }
    if F::DEGREE == 2 {
        return digits;
    }
    [digits[0] + digits[1] * u128::from(U), digits[2] + digits[3] * u128::from(U), 0, 0]
}

/// Quotient and remainder of high·2^64 + low, for high below u (Möller and Granlund, 2011).
#[inline(always)]
fn divide_by_u(high: u64, low: u64) -> (u64, u64) {
    const RECIPROCAL: u128 = (u128::MAX / U as u128) as u64 as u128;
    let estimate = RECIPROCAL * u128::from(high) + (u128::from(high) << 64 | u128::from(low));
    let quotient = ((estimate >> 64) as u64).wrapping_add(1);
    let remainder = low.wrapping_sub(quotient.wrapping_mul(U));
    let over = u64::from(remainder > estimate as u64);
    let (quotient, remainder) = (quotient.wrapping_sub(over), remainder.wrapping_add(over * U));
    if remainder >= U { (quotient + 1, remainder - U) } else { (quotient, remainder) }
}

/// Booth's signed window of `width` bits from bit `start`: its size, at most 2^(width − 1), and
/// whether it is negative.
#[inline(always)]
pub fn window(digit: u128, start: usize, width: usize) -> (usize, bool) {
    let shifted = if start == 0 { digit << 1 } else { digit >> (start - 1) };
    let bits = shifted as usize & ((2 << width) - 1);
    let (size, negative) = (bits.div_ceil(2), bits >> width == 1);
    (std::hint::select_unpredictable(negative, (1 << width) - size, size), negative)
}

/// The factors of x and y in −ψ: γ⁻² and −γ⁻³, where γ = ξ^((p − 1)/6).
static MINUS_PSI: LazyLock<[[Integer; 2]; 2]> = LazyLock::new(|| {
    let inverse = Fq12Config::FROBENIUS_COEFF_FP12_C1[1].inverse().unwrap_or_default();
    [inverse.square(), -inverse.square() * inverse]
        .map(|factor| [factor.c0.into_bigint(), factor.c1.into_bigint()])
});

/// E, with its constants in the field's own form.
pub struct Endomorphism<F> {
    x: F,
    y: F,
}

impl<F: Field> Endomorphism<F> {
    pub fn new() -> Self {
        if F::DEGREE == 1 {
            let beta = BETA.into_bigint();
            return Self { x: F::read(|_, _| beta), y: F::ZERO };
        }
        let [x, y] = MINUS_PSI.map(|factor| F::read(|_, part| factor[part]));
        Self { x, y }
    }

    pub fn of_affine(&self, point: &Affine<F>) -> Affine<F> {
        kernel!(F, {
            if F::DEGREE == 1 {
                return Affine { x: point.x.mul(&self.x), y: -point.y };
            }
            let (x, y) = (point.x.conjugate(), point.y.conjugate());
            let [x, y] = F::multiply([(&x, &self.x), (&y, &self.y)]);
            Affine { x, y }
        })
    }

    pub fn of_projective(&self, point: &Projective<F>) -> Projective<F> {
        kernel!(F, {
            let Affine { x, y } = self.of_affine(&Affine { x: point.x, y: point.y });
            Projective { x, y, z: point.z.conjugate() }
        })
    }
}
