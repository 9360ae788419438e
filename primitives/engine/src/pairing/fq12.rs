//! Arkworks' tower: Fq6 = Fq2\[v\]/(v³ − ξ) and Fq12 = Fq6\[w\]/(w² − v).
//!
//! Each operation is one round of independent products, and each coefficient is reduced once.
//! No coefficient sums more than 60 products in Fq, and all results are tight.

use std::ops::{Add, Sub};

use ark_bls12_381::Fq12Config;
use ark_ff::{Field as _, Fp12Config, PrimeField};

use crate::{
    encoding::FQ_BYTES,
    field::{Additive, Field, Fq2},
    inlining::array_in_place,
};

/// The coefficients of 1, v and v·w in a line's value.
pub type Line<F> = [Fq2<F>; 3];

#[derive(Clone, Copy)]
struct Fq6<F>([Fq2<F>; 3]);

/// The coefficients of 1 and w.
#[derive(Clone, Copy)]
pub struct Fq12<F>(Fq6<F>, Fq6<F>);

impl<F: Additive> Add for Fq6<F> {
    type Output = Self;

    #[inline(always)]
    fn add(self, Self(other): Self) -> Self {
        Self([self.0[0] + other[0], self.0[1] + other[1], self.0[2] + other[2]])
    }
}

impl<F: Additive> Sub for Fq6<F> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, Self(other): Self) -> Self {
        Self([self.0[0] - other[0], self.0[1] - other[1], self.0[2] - other[2]])
    }
}

impl<F: Additive> Fq6<F> {
    const ZERO: Self = Self([Fq2::ZERO; 3]);

    #[inline(always)]
    fn times_v(self) -> Self {
        Self([self.0[2].times_xi(), self.0[0], self.0[1]])
    }

    /// This side's six factors in Karatsuba's product.
    #[inline(always)]
    fn factors(self) -> [Fq2<F>; 6] {
        let [a, b, c] = self.0;
        [a, b, c, b + c, a + b, a + c]
    }

    /// Karatsuba's product, from the six products of those factors.
    #[inline(always)]
    fn from_products(terms: &[Fq2<F>]) -> Self {
        let (a, b, c) = (terms[0], terms[1], terms[2]);
        Self([
            a + (terms[3] - b - c).times_xi(),
            terms[4] - a - b + c.times_xi(),
            terms[5] - a - c + b,
        ])
    }
}

impl<F: Field> Fq6<F> {
    #[inline(always)]
    fn reduce(Fq6(products): &Fq6<F::Product>) -> Self {
        Self([Fq2::reduce(&products[0]), Fq2::reduce(&products[1]), Fq2::reduce(&products[2])])
    }

    fn mul(&self, other: &Self) -> Self {
        kernel!(F, {
            let (a, b) = (self.factors(), other.factors());
            let terms = Fq2::products::<6>(array!(|i| (&a[i], &b[i])));
            Self::reduce(&Fq6::from_products(&terms))
        })
    }

    fn inverse(&self) -> Self {
        kernel!(F, {
            let [a, b, c] = &self.0;
            let [aa, bb, cc, ab, bc, ac] =
                Fq2::multiply([(a, a), (b, b), (c, c), (a, b), (b, c), (a, c)]);
            let adjugate = Self([aa - bc.times_xi(), cc.times_xi() - ab, bb - ac]);
            let norm = self.mul(&adjugate).0[0];
            adjugate.mul(&Self([norm.inverse(), Fq2::ZERO, Fq2::ZERO]))
        })
    }
}

impl<F: Field> Fq12<F> {
    pub const ONE: Self = Self(Fq6([Fq2::ONE, Fq2::ZERO, Fq2::ZERO]), Fq6::ZERO);

    /// Karatsuba's product, from those of the two halves and of their sums.
    #[inline(always)]
    fn from_karatsuba(low: Fq6<F::Product>, high: Fq6<F::Product>, sums: Fq6<F::Product>) -> Self {
        Self(Fq6::reduce(&(low + high.times_v())), Fq6::reduce(&(sums - low - high)))
    }

    pub fn mul(&self, other: &Self) -> Self {
        kernel!(F, {
            let a = [self.0.factors(), self.1.factors(), (self.0 + self.1).factors()];
            let b = [other.0.factors(), other.1.factors(), (other.0 + other.1).factors()];
            let (a, b) = (a.as_flattened(), b.as_flattened());
            let terms = Fq2::products::<18>(array!(|i| (&a[i], &b[i])));
            Self::from_karatsuba(
                Fq6::from_products(&terms[..6]),
                Fq6::from_products(&terms[6..12]),
                Fq6::from_products(&terms[12..]),
            )
        })
    }

    pub fn square(&self) -> Self {
        kernel!(F, {
            let a = [self.0.factors(), (self.0 + self.1).factors()];
            let b = [self.1.factors(), (self.0 + self.1.times_v()).factors()];
            let (a, b) = (a.as_flattened(), b.as_flattened());
            let terms = Fq2::products::<12>(array!(|i| (&a[i], &b[i])));
            let (cross, mixed) = (Fq6::from_products(&terms[..6]), Fq6::from_products(&terms[6..]));
            Self(Fq6::reduce(&(mixed - cross - cross.times_v())), Fq6::reduce(&(cross + cross)))
        })
    }

    pub fn mul_line(&mut self, line: &Line<F>) {
        if F::LANES > 1 {
            self.mul_line_by_schoolbook(line)
        } else {
            self.mul_line_by_karatsuba(line)
        }
    }

    /// Eighteen products in Fq2 for Karatsuba's thirteen, but summed in registers. With many lanes
    /// a product is a kilobyte, and moving it costs more than making it.
    fn mul_line_by_schoolbook(&mut self, [l0, l1, l4]: &Line<F>) {
        #[inline(always)]
        fn factors<F: Field>(value: &Fq2<F>) -> [F; 3] {
            kernel!(F, [value.re.factor(), value.im.factor(), (value.re + value.im).factor()])
        }
        kernel!(F, {
            // By the power of w, whose sixth is ξ.
            let (a, b) = (&self.0.0, &self.1.0);
            let f: [_; 6] = array_in_place(|power| factors(&[a, b][power % 2][power / 2]));
            let line = [l0, l1, l4, &l1.times_xi(), &l4.times_xi()];
            let line: [_; 5] = array_in_place(|index| factors(line[index]));
            for power in 0..6 {
                let (square, cube) = (if power < 2 { 3 } else { 1 }, if power < 3 { 4 } else { 2 });
                let terms = [(power, 0), ((power + 4) % 6, square), ((power + 3) % 6, cube)];
                let sum = |part: usize| F::dot(terms.map(|(i, j)| (&f[i][part], &line[j][part])));
                let (real, imaginary, total) = (sum(0), sum(1), sum(2));
                let half = if power % 2 == 0 { &mut self.0 } else { &mut self.1 };
                half.0[power / 2].re = F::reduce(&(real - imaginary));
                half.0[power / 2].im = F::reduce(&(total - real - imaginary));
            }
        })
    }

    fn mul_line_by_karatsuba(&mut self, [l0, l1, l4]: &Line<F>) {
        /// (a₀ + a₁v + a₂v²)(l₀ + l₁v), from a₀l₀, a₁l₁, a₂l₀, a₂l₁ and (a₀ + a₁)(l₀ + l₁).
        #[inline(always)]
        fn sparse<P: Additive>(t: &[Fq2<P>]) -> Fq6<P> {
            Fq6([t[0] + t[3].times_xi(), t[4] - t[0] - t[1], t[1] + t[2]])
        }
        kernel!(F, {
            let (a, b, s) = (&self.0.0, &self.1.0, &(self.0 + self.1).0);
            let l14 = &(*l1 + *l4);
            #[rustfmt::skip]
            let terms = Fq2::products([
                (&a[0], l0), (&a[1], l1), (&a[2], l0), (&a[2], l1), (&(a[0] + a[1]), &(*l0 + *l1)),
                (&s[0], l0), (&s[1], l14), (&s[2], l0), (&s[2], l14), (&(s[0] + s[1]), &(*l0 + *l14)),
                (&b[0], l4), (&b[1], l4), (&b[2], l4),
            ]);
            let high = Fq6([terms[10], terms[11], terms[12]]).times_v();
            *self = Self::from_karatsuba(sparse(&terms[..5]), high, sparse(&terms[5..10]));
        })
    }

    /// The square of an element of the cyclotomic subgroup (Granger and Scott, ePrint 2009/565).
    pub fn cyclotomic_square(&self) -> Self {
        /// (x + y·s)² where s² = ξ, from x², y² and (x + y)².
        #[inline(always)]
        fn in_fq4<F: Field>(t: &[Fq2<F::Product>]) -> (Fq2<F>, Fq2<F>) {
            (Fq2::reduce(&(t[0] + t[1].times_xi())), Fq2::reduce(&(t[2] - t[0] - t[1])))
        }
        #[inline(always)]
        fn thrice_plus_twice<F: Field>(square: Fq2<F>, old: Fq2<F>) -> Fq2<F> {
            ((square + old).double() + square).tighten()
        }
        #[inline(always)]
        fn thrice_less_twice<F: Field>(square: Fq2<F>, old: Fq2<F>) -> Fq2<F> {
            ((square - old).double() + square).tighten()
        }
        kernel!(F, {
            let (a, b) = (&self.0.0, &self.1.0);
            let sums = [a[0] + b[1], b[0] + a[2], a[1] + b[2]];
            let bases = [&a[0], &b[1], &sums[0], &b[0], &a[2], &sums[1], &a[1], &b[2], &sums[2]];
            let terms = Fq2::products::<9>(array!(|i| (bases[i], bases[i])));
            let (first, second, third) =
                (in_fq4::<F>(&terms[..3]), in_fq4::<F>(&terms[3..6]), in_fq4::<F>(&terms[6..]));
            Self(
                Fq6([
                    thrice_less_twice(first.0, a[0]),
                    thrice_less_twice(second.0, a[1]),
                    thrice_less_twice(third.0, a[2]),
                ]),
                Fq6([
                    thrice_plus_twice(third.1.times_xi(), b[0]),
                    thrice_plus_twice(first.1, b[1]),
                    thrice_plus_twice(second.1, b[2]),
                ]),
            )
        })
    }

    /// The p⁶-th power, which inverts an element of the cyclotomic subgroup.
    pub fn conjugate(&self) -> Self {
        kernel!(F, Self(self.0, Fq6::ZERO - self.1))
    }

    pub fn inverse(&self) -> Self {
        let conjugate = self.conjugate();
        conjugate.mul(&Self(self.mul(&conjugate).0.inverse(), Fq6::ZERO))
    }

    /// The p-th power's factors for w, w², up to w⁵.
    pub fn frobenius_factors() -> [Fq2<F>; 5] {
        let gamma = Fq12Config::FROBENIUS_COEFF_FP12_C1[1];
        let parts: Vec<_> = gamma.to_base_prime_field_elements().map(|c| c.into_bigint()).collect();
        let mut factors = [Fq2::read(|_, part| parts[part]); 5];
        kernel!(F, {
            for i in 1..5 {
                factors[i] = factors[i - 1].mul(&factors[0]);
            }
        });
        factors
    }

    /// The p-th power.
    pub fn frobenius(&self, factors: &[Fq2<F>; 5]) -> Self {
        kernel!(F, {
            let (a, b) = (&self.0.0, &self.1.0);
            let mut by_power = [b[0], a[1], b[1], a[2], b[2]];
            for coefficient in &mut by_power {
                *coefficient = coefficient.conjugate();
            }
            let [b0, a1, b1, a2, b2] = Fq2::multiply(array!(|i| (&by_power[i], &factors[i])));
            Self(Fq6([a[0].conjugate(), a1, a2]), Fq6([b0, b1, b2]))
        })
    }

    /// The element in each lane.
    pub fn lanes(&self) -> Vec<Fq12<F::One>> {
        kernel!(F, {
            let mut lanes = vec![Fq12::ONE; F::LANES];
            for i in 0..3 {
                let (low, high) = (self.0.0[i].scatter(), self.1.0[i].scatter());
                for (lane, out) in lanes.iter_mut().enumerate() {
                    (out.0.0[i], out.1.0[i]) = (low(lane), high(lane));
                }
            }
            lanes
        })
    }

    fn coefficients(&self) -> impl Iterator<Item = &Fq2<F>> {
        self.0.0.iter().chain(&self.1.0)
    }

    /// Whether the first lane is 1.
    pub fn is_one(&self) -> bool {
        let mut both = self.coefficients().zip(Self::ONE.0.0.into_iter().chain([Fq2::ZERO; 3]));
        both.all(|(coefficient, unit)| kernel!(F, coefficient.equal(&unit) & 1 == 1))
    }

    /// Arkworks' bytes of a one-lane element: twelve little-endian integers, lowest first.
    pub fn write(&self, out: &mut [u8]) {
        for (coefficient, out) in self.coefficients().zip(out.chunks_exact_mut(2 * FQ_BYTES)) {
            coefficient.write(|_, part, integer| {
                for (bytes, limb) in out[part * FQ_BYTES..].chunks_exact_mut(8).zip(integer.0) {
                    bytes.copy_from_slice(&limb.to_le_bytes());
                }
            });
        }
    }
}
