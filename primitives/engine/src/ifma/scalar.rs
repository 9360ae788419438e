//! Eight elements of Fr, in Montgomery form with radix 2^260.
//!
//! Values are carried and below 2r. The radix is above 35r, so a sum of eight products, which is
//! below 32r², still reduces to less than 2r.

use std::ops::{Add, Sub};

use ark_bls12_381::{Fr, FrConfig};
use ark_ff::{BigInt, MontConfig, MontFp};

use super::{
    limbs::{BITS, Columns, Limbs, Modulus},
    word::{self, Word},
};
use crate::{
    encoding::{read_scalar, write_scalar},
    field::{Additive, Lanes, limbs::repack},
    scalars::{Bytes, Scalars},
};

const MODULUS: Modulus<5> = Modulus {
    limbs: Limbs::splat(repack(FrConfig::MODULUS.0, 64, BITS)),
    inverse: Word::splat(FrConfig::INV),
};
/// Arkworks' form of 2^264 is 2^520 mod r.
const TWO_TO_264: Fr =
    MontFp!("0x247db575276a7fa6f1563642bdce3c3e2e750561039ef63500000234fffffdcb");

#[derive(Clone, Copy)]
pub struct ScalarOctet(Limbs<5>);

/// `first` in the lanes where it is not negative, and `second` elsewhere.
#[inline(always)]
fn not_negative(first: Limbs<5>, second: Limbs<5>) -> Limbs<5> {
    let (first, second) = (first.carry(), second.carry());
    Limbs::blend(first.0[4].negatives(), &second, &first)
}

impl Add for ScalarOctet {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let sum = self.0 + other.0;
        Self(not_negative(sum - MODULUS.limbs.double(), sum))
    }
}

impl Sub for ScalarOctet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let difference = self.0 - other.0;
        Self(not_negative(difference, difference + MODULUS.limbs.double()))
    }
}

impl Additive for ScalarOctet {
    const ZERO: Self = Self(Limbs::ZERO);
}

impl Lanes for ScalarOctet {
    const LANES: usize = 8;

    #[inline(always)]
    fn kernel<R>(body: impl FnOnce() -> R) -> R {
        word::kernel(body)
    }
}

impl Scalars for ScalarOctet {
    const RADIX_SQUARED: Self = Self(Limbs::splat(repack(TWO_TO_264.0.0, 64, BITS)));

    #[inline(always)]
    fn read<'a>(lane: impl Fn(usize) -> &'a Bytes) -> Self {
        Self(Limbs::from_integers(|i| read_scalar(lane(i)).0))
    }

    #[inline(always)]
    fn write(&self, out: &mut [Bytes]) {
        let integers = not_negative(self.0 - MODULUS.limbs, self.0).to_integers();
        for (out, limbs) in out.iter_mut().zip(&integers) {
            *out = write_scalar(&BigInt([limbs[0], limbs[1], limbs[2], limbs[3]]));
        }
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        Self(MODULUS.multiply(&self.0, &other.0).carry())
    }

    #[inline(always)]
    fn broadcast(&self, lane: usize) -> Self {
        let mut out = *self;
        for word in &mut out.0.0 {
            *word = word.broadcast(lane);
        }
        out
    }

    #[inline(always)]
    fn shift(&self, below: &Self, places: usize) -> Self {
        let mut out = *self;
        for (word, below) in out.0.0.iter_mut().zip(below.0.0) {
            *word = word.shift(below, places);
        }
        out
    }

    #[inline(always)]
    fn convolve(&self, other: &Self, below: &Self) -> Self {
        kernel!(Self, {
            let mut columns = Columns::ZERO;
            // A polynomial's last block of factors is padded, which leaves its low lanes zero.
            let [a, b, c, d, e] = self.0.0;
            for lane in a.or(b).or(c).or(d).or(e).zeros().trailing_ones() as usize..8 {
                columns.add_product(&self.broadcast(lane).0, &other.shift(below, lane).0);
            }
            Self(MODULUS.reduce(columns).carry())
        })
    }
}
