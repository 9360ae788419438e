//! Fq2 = Fq\[i\]/(i² + 1), over any form of Fq.

use std::ops::{Add, Neg, Sub};

use super::{Additive, Field, Integer, Lanes, Mask, products_in_turn, root};
use crate::inlining::Triples;

/// re + im·i.
#[derive(Clone, Copy)]
pub struct Fq2<F> {
    pub re: F,
    pub im: F,
}

impl<F: Additive> Fq2<F> {
    /// Times ξ = 1 + i, which doubles the weight.
    #[inline(always)]
    pub fn times_xi(self) -> Self {
        Self { re: self.re - self.im, im: self.re + self.im }
    }
}

impl<F: Additive> Add for Fq2<F> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { re: self.re + other.re, im: self.im + other.im }
    }
}

impl<F: Additive> Sub for Fq2<F> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { re: self.re - other.re, im: self.im - other.im }
    }
}

impl<F: Field> Neg for Fq2<F> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { re: -self.re, im: -self.im }
    }
}

impl<F: Additive> Additive for Fq2<F> {
    const ZERO: Self = Self { re: F::ZERO, im: F::ZERO };
}

impl<F: Lanes> Lanes for Fq2<F> {
    const LANES: usize = F::LANES;

    #[inline(always)]
    fn kernel<R>(body: impl FnOnce() -> R) -> R {
        F::kernel(body)
    }
}

impl<F: Field> Field for Fq2<F> {
    type One = Fq2<F::One>;
    type Base = F;
    type Product = Fq2<F::Product>;

    const DEGREE: usize = 2;
    const ONE: Self = Self { re: F::ONE, im: F::ZERO };
    const BATCHED: bool = F::BATCHED;

    #[inline(always)]
    fn read(integer: impl Fn(usize, usize) -> Integer) -> Self {
        Self { re: F::read(|lane, _| integer(lane, 0)), im: F::read(|lane, _| integer(lane, 1)) }
    }

    #[inline(always)]
    fn write(&self, mut put: impl FnMut(usize, usize, Integer)) {
        self.re.write(|lane, _, integer| put(lane, 0, integer));
        self.im.write(|lane, _, integer| put(lane, 1, integer));
    }

    #[inline(always)]
    fn gather<'a>(lane: impl Fn(usize) -> &'a Self::One) -> Self {
        Self { re: F::gather(|i| &lane(i).re), im: F::gather(|i| &lane(i).im) }
    }

    #[inline(always)]
    fn scatter(&self) -> impl Fn(usize) -> Self::One {
        let (re, im) = (self.re.scatter(), self.im.scatter());
        #[inline(always)]
        move |lane| Fq2 { re: re(lane), im: im(lane) }
    }

    #[inline(always)]
    fn select(mask: Mask, set: &Self, clear: &Self) -> Self {
        Self { re: F::select(mask, &set.re, &clear.re), im: F::select(mask, &set.im, &clear.im) }
    }

    #[inline(always)]
    fn zeros(&self) -> Mask {
        match self.re.zeros() {
            0 => 0,
            real => real & self.im.zeros(),
        }
    }

    #[inline(always)]
    fn tighten(self) -> Self {
        Self { re: self.re.tighten(), im: self.im.tighten() }
    }

    /// Karatsuba's, in which each part is a sum of up to three products.
    #[inline(always)]
    fn product(&self, other: &Self) -> Self::Product {
        kernel!(F, {
            if F::BATCHED {
                return Self::products([(self, other)])[0];
            }
            let (real, imaginary) = (self.re.product(&other.re), self.im.product(&other.im));
            let total = self.re.factor_sum(&self.im).product(&other.re.factor_sum(&other.im));
            Fq2 { re: real - imaginary, im: F::cross_terms(&total, &real, &imaginary) }
        })
    }

    #[inline(always)]
    fn square_product(&self) -> Self::Product {
        kernel!(F, {
            if F::BATCHED {
                return Self::products([(self, self)])[0];
            }
            let [[a, b], [c, d]] = &self.square_factors();
            Fq2 { re: a.product(b), im: c.product(d) }
        })
    }

    #[inline(always)]
    fn reduce(product: &Self::Product) -> Self {
        Self { re: F::reduce(&product.re), im: F::reduce(&product.im) }
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        Self::reduce(&self.product(other))
    }

    #[inline(always)]
    fn square(&self) -> Self {
        kernel!(F, {
            if F::BATCHED {
                return Self::multiply([(self, self)])[0];
            }
            let [[a, b], [c, d]] = &self.square_factors();
            Self { re: a.mul(b), im: c.mul(d) }
        })
    }

    #[inline(always)]
    fn scale(&self, factor: &F) -> Self {
        let [re, im] = F::multiply([(&self.re, factor), (&self.im, factor)]);
        Self { re, im }
    }

    #[inline(always)]
    fn norm(&self) -> F {
        kernel!(F, {
            let [re, im] = F::products([(&self.re, &self.re), (&self.im, &self.im)]);
            F::reduce(&(re + im))
        })
    }

    #[inline(always)]
    fn inverse_from_norm(&self, inverse_norm: &F) -> Self {
        self.scale(inverse_norm).conjugate()
    }

    #[inline(always)]
    fn conjugate(self) -> Self {
        Self { re: self.re, im: -self.im }
    }

    #[inline(always)]
    fn twist(self) -> Self {
        self.times_xi()
    }

    fn root_from_norm_root(&self, norm_root: &F) -> Self {
        root::in_fq2(self, norm_root)
    }

    #[inline(always)]
    fn products<const N: usize>(pairs: [(&Self, &Self); N]) -> [Self::Product; N] {
        if !F::BATCHED {
            return products_in_turn(pairs);
        }
        let mut list = Triples::<[F; 2], N>::new();
        let starts: [usize; N] = array!(|i| {
            let ((a, b), start) = (pairs[i], list.as_mut_slice().len());
            if std::ptr::eq(a, b) {
                let [real, imaginary] = a.square_factors();
                list.push(real);
                list.push(imaginary);
            } else {
                list.push([a.re, b.re]);
                list.push([a.im, b.im]);
                list.push([a.re + a.im, b.re + b.im]);
            }
            start
        });
        let list = list.as_mut_slice();
        F::multiply_list(list);
        array!(|i| {
            let terms = &list[starts[i]..];
            let (first, second) = (terms[0][0].into_product(), terms[1][0].into_product());
            if std::ptr::eq(pairs[i].0, pairs[i].1) {
                Fq2 { re: first, im: second }
            } else {
                Fq2 { re: first - second, im: terms[2][0].into_product() - first - second }
            }
        })
    }
}

impl<F: Field> Fq2<F> {
    /// The factors of the square's real part, and of its imaginary part.
    #[inline(always)]
    fn square_factors(&self) -> [[F; 2]; 2] {
        [[self.re.factor_sum(&self.im), self.re - self.im], [self.re.factor_sum(&self.re), self.im]]
    }
}
