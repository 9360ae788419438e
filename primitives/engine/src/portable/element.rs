//! One element of Fq, below p unless it is a sum for use as a factor.

use std::ops::{Add, Neg, Sub};

use ark_bls12_381::{Fq, FqConfig};
use ark_ff::{BigInt, BigInteger, MontConfig};

#[cfg(target_arch = "x86_64")]
use super::adx::Adx;
use super::words;
use crate::field::{Additive, Field, Integer, Lanes, Mask};

const MODULUS: [u64; 6] = FqConfig::MODULUS.0;

/// The limbs of arkworks' Montgomery form.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Element([u64; 6]);

/// An integer below p·2^384.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Product {
    low: [u64; 6],
    high: [u64; 6],
}

/// The arithmetic of a CPU without ADX.
mod plain {
    use super::*;

    #[cold]
    pub fn multiply(a: &Element, b: &Element) -> Element {
        let [a, b] = [a, b].map(|factor| words::reduce_once(factor.0, &MODULUS));
        Element((Fq::new_unchecked(BigInt(a)) * Fq::new_unchecked(BigInt(b))).0.0)
    }

    #[cold]
    pub fn product(a: &Element, b: &Element) -> Product {
        let (low, high) = BigInt(a.0).mul(&BigInt(b.0));
        Product { low: low.0, high: high.0 }
    }

    #[cold]
    pub fn reduce(product: &Product) -> Element {
        let low = FqConfig::into_bigint(Fq::new_unchecked(BigInt(product.low)));
        Element(words::add_mod(low.0, &product.high, false, &MODULUS))
    }
}

// Sums are not inlined: a formula full of them spills more than their calls cost.
impl Add for Element {
    type Output = Self;

    #[inline(never)]
    fn add(self, other: Self) -> Self {
        Self(words::add_mod(self.0, &other.0, false, &MODULUS))
    }
}

impl Sub for Element {
    type Output = Self;

    #[inline(never)]
    fn sub(self, other: Self) -> Self {
        Self(words::sub_mod(self.0, &other.0, false, &MODULUS))
    }
}

impl Neg for Element {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Additive for Element {
    const ZERO: Self = Self([0; 6]);
}

impl Add for Product {
    type Output = Self;

    #[inline(never)]
    fn add(self, other: Self) -> Self {
        let (low, carry) = words::add(self.low, &other.low, false);
        Self { low, high: words::add_mod(self.high, &other.high, carry, &MODULUS) }
    }
}

impl Sub for Product {
    type Output = Self;

    #[inline(never)]
    fn sub(self, other: Self) -> Self {
        let (low, borrow) = words::sub(self.low, &other.low, false);
        Self { low, high: words::sub_mod(self.high, &other.high, borrow, &MODULUS) }
    }
}

impl Additive for Product {
    const ZERO: Self = Self { low: [0; 6], high: [0; 6] };
}

impl Lanes for Element {
    const LANES: usize = 1;

    #[inline(never)]
    fn kernel<R>(body: impl FnOnce() -> R) -> R {
        body()
    }
}

impl Field for Element {
    type One = Self;
    type Product = Product;

    const ONE: Self = Self(FqConfig::R.0);

    prime_field_items!();

    #[inline(always)]
    fn read(integer: impl Fn(usize, usize) -> Integer) -> Self {
        Self(integer(0, 0).0).mul(&Self(FqConfig::R2.0))
    }

    #[inline(always)]
    fn write(&self, mut put: impl FnMut(usize, usize, Integer)) {
        put(0, 0, BigInt(Self::reduce(&Product { low: self.0, high: [0; 6] }).0));
    }

    #[inline(always)]
    fn gather<'a>(lane: impl Fn(usize) -> &'a Self) -> Self {
        *lane(0)
    }

    #[inline(always)]
    fn scatter(&self) -> impl Fn(usize) -> Self {
        |_| *self
    }

    #[inline(always)]
    fn select(mask: Mask, set: &Self, clear: &Self) -> Self {
        *std::hint::select_unpredictable(mask & 1 != 0, set, clear)
    }

    #[inline(always)]
    fn zeros(&self) -> Mask {
        self.0.iter().all(|&limb| limb == 0).into()
    }

    #[inline(always)]
    fn tighten(self) -> Self {
        self
    }

    #[inline(always)]
    fn product(&self, other: &Self) -> Product {
        #[cfg(target_arch = "x86_64")]
        if let Some(adx) = Adx::detect() {
            return adx.product(self, other);
        }
        plain::product(self, other)
    }

    #[inline(always)]
    fn square_product(&self) -> Product {
        self.product(self)
    }

    #[inline(never)]
    fn reduce(product: &Product) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(adx) = Adx::detect() {
            return Self(words::add_mod(adx.divide(&product.low), &product.high, false, &MODULUS));
        }
        plain::reduce(product)
    }

    #[inline(never)]
    fn mul(&self, other: &Self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(adx) = Adx::detect() {
            return Self(words::reduce_once(adx.multiply(&self.0, &other.0), &MODULUS));
        }
        plain::multiply(self, other)
    }

    /// Below 2p, which the three spare bits leave room for.
    #[inline(always)]
    fn factor_sum(&self, other: &Self) -> Self {
        Self(words::add(self.0, &other.0, false).0)
    }

    /// The sums were not reduced, so the difference is never negative.
    #[inline(never)]
    fn cross_terms(total: &Product, first: &Product, second: &Product) -> Product {
        let less = |a: Product, b: &Product| {
            let (low, borrow) = words::sub(a.low, &b.low, false);
            Product { low, high: words::sub(a.high, &b.high, borrow).0 }
        };
        less(less(*total, first), second)
    }

    #[inline(always)]
    fn square(&self) -> Self {
        self.mul(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::tests::hard_elements;

    /// Most test machines have ADX, so nothing else would run the plain routines.
    #[test]
    fn the_plain_routines_agree_with_arkworks() {
        for a in hard_elements() {
            for b in hard_elements() {
                let (x, y) = (Element(a.0.0), Element(b.0.0));
                assert_eq!(plain::reduce(&plain::product(&x, &y)).0, (a * b).0.0);
                let sum = x.factor_sum(&y);
                let square = ((a + b) * (a + b)).0.0;
                assert_eq!(plain::multiply(&sum, &sum).0, square);
                assert_eq!(sum.mul(&sum).0, square);
            }
        }
    }
}
