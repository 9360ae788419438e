//! One element of Fr, always below r.

use std::ops::{Add, Sub};

use ark_bls12_381::{Fr, FrConfig};
use ark_ff::{BigInt, MontConfig};

use super::words;
use crate::{
    encoding::{read_scalar, write_scalar},
    field::{Additive, Lanes},
    scalars::{Bytes, Scalars},
};

/// The limbs of arkworks' Montgomery form.
#[derive(Clone, Copy)]
pub struct Scalar([u64; 4]);

impl Add for Scalar {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(words::add_mod(self.0, &other.0, false, &FrConfig::MODULUS.0))
    }
}

impl Sub for Scalar {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(words::sub_mod(self.0, &other.0, false, &FrConfig::MODULUS.0))
    }
}

impl Additive for Scalar {
    const ZERO: Self = Self([0; 4]);
}

impl Lanes for Scalar {
    const LANES: usize = 1;

    #[inline(always)]
    fn kernel<R>(body: impl FnOnce() -> R) -> R {
        body()
    }
}

impl Scalars for Scalar {
    const RADIX_SQUARED: Self = Self(FrConfig::R2.0);

    #[inline(always)]
    fn read<'a>(lane: impl Fn(usize) -> &'a Bytes) -> Self {
        Self(read_scalar(lane(0)).0)
    }

    #[inline(always)]
    fn write(&self, out: &mut [Bytes]) {
        out[0] = write_scalar(&BigInt(self.0));
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        let mut product = Fr::new_unchecked(BigInt(self.0));
        FrConfig::mul_assign(&mut product, &Fr::new_unchecked(BigInt(other.0)));
        Self(product.0.0)
    }

    #[inline(always)]
    fn broadcast(&self, _: usize) -> Self {
        *self
    }

    #[inline(always)]
    fn shift(&self, below: &Self, places: usize) -> Self {
        if places == 0 { *self } else { *below }
    }

    #[inline(always)]
    fn convolve(&self, other: &Self, _: &Self) -> Self {
        self.mul(other)
    }
}
