//! The trait for several elements of Fq or Fq2 side by side.
//!
//! # Bounds
//!
//! An implementation may add and subtract without reducing. Call the result of a multiplication,
//! of [`Field::reduce`] or of [`Field::tighten`] a *tight* value, and the number of tight values
//! in a signed sum its *weight*. Every method accepts a weight of up to [`MAX_WEIGHT`] in Fq, which
//! is half as much in Fq2, and `reduce` accepts a signed sum of up to [`MAX_PRODUCTS`] products in
//! Fq. A loop that feeds a sum back into itself must tighten it.

mod fq2;
pub mod inverse;
pub mod limbs;
pub mod root;
#[cfg(test)]
pub mod tests;

use std::ops::{Add, Neg, Sub};

use ark_ff::BigInt;
pub use fq2::Fq2;

use crate::inlining::array_in_place;

/// The greatest weight of an operand.
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
pub const MAX_WEIGHT: u64 = 512;
/// The most products that share one reduction.
#[cfg_attr(not(test), expect(dead_code, reason = "a bound that the tests drive"))]
pub const MAX_PRODUCTS: u64 = 100;

/// One bit for each lane.
pub type Mask = u8;

/// An integer below p.
pub type Integer = BigInt<6>;

/// Values side by side.
pub trait Lanes {
    /// How many: a power of two, at most eight.
    const LANES: usize;
    /// The mask of every lane.
    const ALL: Mask = ((1u16 << Self::LANES) - 1) as Mask;

    /// Runs `body` with the CPU features that this type needs. Use it through `kernel!`.
    fn kernel<R>(body: impl FnOnce() -> R) -> R;
}

/// Values that add and subtract.
pub trait Additive: Copy + Add<Output = Self> + Sub<Output = Self> + Send + Sync + 'static {
    const ZERO: Self;

    #[inline(always)]
    fn double(self) -> Self {
        self + self
    }

    #[inline(always)]
    fn triple(self) -> Self {
        self + self + self
    }
}

/// Elements of Fq or of Fq2, side by side.
pub trait Field: Lanes + Additive + Neg<Output = Self> {
    /// One element: the form for storage, and for work with nothing to put in other lanes.
    type One: Field<One = Self::One>;
    /// The same lanes of Fq.
    type Base: Field;
    /// A product that awaits its reduction.
    type Product: Additive;

    /// The degree over Fq, which also tells G1's coordinates from G2's.
    const DEGREE: usize;
    const ONE: Self;
    /// Whether independent products are faster together, through [`Self::multiply_list`].
    const BATCHED: bool = false;

    /// From `integer(lane, part)`, where part 0 is the real one.
    fn read(integer: impl Fn(usize, usize) -> Integer) -> Self;
    /// Calls `put(lane, part, integer)` with each canonical integer.
    fn write(&self, put: impl FnMut(usize, usize, Integer));
    fn gather<'a>(lane: impl Fn(usize) -> &'a Self::One) -> Self;
    /// A function from a lane to its element.
    fn scatter(&self) -> impl Fn(usize) -> Self::One;
    fn select(mask: Mask, set: &Self, clear: &Self) -> Self;
    /// The lanes that hold zero.
    fn zeros(&self) -> Mask;
    fn tighten(self) -> Self;

    fn product(&self, other: &Self) -> Self::Product;
    fn square_product(&self) -> Self::Product;
    fn reduce(product: &Self::Product) -> Self;
    fn mul(&self, other: &Self) -> Self;
    fn square(&self) -> Self;

    /// The product with an element of Fq.
    fn scale(&self, factor: &Self::Base) -> Self;
    /// An element of Fq that is zero only if `self` is, from whose inverse `self`'s follows.
    fn norm(&self) -> Self::Base;
    fn inverse_from_norm(&self, inverse_norm: &Self::Base) -> Self;
    /// The Frobenius map.
    fn conjugate(self) -> Self;
    /// Times the curve's constant over four: 1 in Fq, and ξ = 1 + i in Fq2.
    fn twist(self) -> Self;
    /// A square root in each lane that has one, given one of its norm.
    fn root_from_norm_root(&self, norm_root: &Self::Base) -> Self;

    /// A square root in each lane that has one. In Fq, the other lanes get one of `-self`.
    fn root(&self) -> Self {
        kernel!(Self, {
            let norm = self.norm();
            self.root_from_norm_root(&root::reciprocal(&norm).mul(&norm))
        })
    }

    /// Replaces the first of each pair with their product.
    fn multiply_list(pairs: &mut [[Self; 2]]) {
        for [a, b] in pairs {
            *a = a.mul(b);
        }
    }

    /// A tight value as a term of a sum of products.
    fn into_product(self) -> Self::Product {
        self.product(&Self::ONE)
    }

    /// A sum that is used only as a factor, and so may skip its reduction.
    #[inline(always)]
    fn factor_sum(&self, other: &Self) -> Self {
        *self + *other
    }

    /// total − first − second, where `total` is a product of two [`Self::factor_sum`]s and the
    /// others are two of its four terms.
    #[inline(always)]
    fn cross_terms(
        total: &Self::Product,
        first: &Self::Product,
        second: &Self::Product,
    ) -> Self::Product {
        *total - *first - *second
    }

    /// The form that [`Self::dot`] takes, and nothing else does.
    #[inline(always)]
    fn factor(&self) -> Self {
        *self
    }

    /// The sum of three products of [`Self::factor`]s.
    fn dot(pairs: [(&Self, &Self); 3]) -> Self::Product {
        let [first, second, third] = Self::products(pairs);
        first + second + third
    }

    /// Independent products. A reference paired with itself is squared.
    #[inline(always)]
    fn products<const N: usize>(pairs: [(&Self, &Self); N]) -> [Self::Product; N] {
        products_in_turn(pairs)
    }

    /// [`Self::products`], each reduced.
    #[inline(always)]
    fn multiply<const N: usize>(pairs: [(&Self, &Self); N]) -> [Self; N] {
        if Self::BATCHED {
            let products = Self::products(pairs);
            return array!(|i| Self::reduce(&products[i]));
        }
        array_in_place(
            #[inline(always)]
            |i| {
                let (a, b) = pairs[i];
                if std::ptr::eq(a, b) { a.square() } else { a.mul(b) }
            },
        )
    }

    /// The inverses, if no lane is zero.
    fn inverse(&self) -> Self {
        self.inverse_from_norm(&inverse::of_lanes(&self.norm()))
    }

    /// The lanes that are equal.
    #[inline(always)]
    fn equal(&self, other: &Self) -> Mask {
        (*self - *other).zeros()
    }
}

#[inline(always)]
fn products_in_turn<F: Field, const N: usize>(pairs: [(&F, &F); N]) -> [F::Product; N] {
    array_in_place(
        #[inline(always)]
        |i| {
            let (a, b) = pairs[i];
            if std::ptr::eq(a, b) { a.square_product() } else { a.product(b) }
        },
    )
}

/// The items of [`Field`] that are the same for every form of Fq.
macro_rules! prime_field_items {
    () => {
        type Base = Self;
        const DEGREE: usize = 1;

        #[inline(always)]
        fn scale(&self, factor: &Self) -> Self {
            self.mul(factor)
        }

        #[inline(always)]
        fn norm(&self) -> Self {
            *self
        }

        #[inline(always)]
        fn inverse_from_norm(&self, inverse_norm: &Self) -> Self {
            *inverse_norm
        }

        #[inline(always)]
        fn conjugate(self) -> Self {
            self
        }

        #[inline(always)]
        fn twist(self) -> Self {
            self
        }

        #[inline(always)]
        fn root_from_norm_root(&self, norm_root: &Self) -> Self {
            *norm_root
        }
    };
}
