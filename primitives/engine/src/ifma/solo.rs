//! One element of Fq, with its eight limbs across the lanes of one register.
//!
//! This is how a point is stored, and how serial work still fills the lanes: a sum is one
//! instruction, and the independent products of a formula are transposed into an [`Octet`].
//! The bounds are that type's.

use super::{
    limbs::{BITS, LOW, Limbs},
    octet::{Octet, P, RADIX, quotient},
    word::{self, Word},
};
use crate::field::{Field, Integer, Lanes, Mask};

pub type Solo = Limbs<1>;

impl Solo {
    #[inline(always)]
    fn in_every_lane(&self) -> Octet {
        Octet::gather(|_| self)
    }
}

/// [`Field::multiply_list`] for up to `N` pairs. A small `N` lets the compiler drop shuffles.
#[inline(always)]
fn multiply_lanes<const N: usize>(pairs: &mut [[Solo; 2]]) {
    let pair = |lane: usize| &pairs[(lane % N.next_power_of_two()).min(pairs.len() - 1)];
    let (a, b) = (Octet::gather(|i| &pair(i)[0]), Octet::gather(|i| &pair(i)[1]));
    let products = a.mul_inline(&b);
    let product = products.scatter();
    unroll!(lane < N => if let Some([out, _]) = pairs.get_mut(lane) {
        *out = product(lane);
    });
}

impl Lanes for Solo {
    const LANES: usize = 1;

    #[inline(always)]
    fn kernel<R>(body: impl FnOnce() -> R) -> R {
        word::kernel(body)
    }
}

impl Field for Solo {
    type One = Self;
    /// A product is reduced at once, so a sum of them needs only tightening.
    type Product = Self;

    const ONE: Self = Limbs([Word::new(RADIX)]);
    const BATCHED: bool = true;

    prime_field_items!();

    fn read(integer: impl Fn(usize, usize) -> Integer) -> Self {
        let integer = integer(0, 0);
        kernel!(Self, Octet::read(|_, _| integer).scatter()(0))
    }

    fn write(&self, mut put: impl FnMut(usize, usize, Integer)) {
        let mut integer = Integer::zero();
        kernel!(Self, self.in_every_lane().write(|_, _, value| integer = value));
        put(0, 0, integer);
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
        if mask & 1 != 0 { *set } else { *clear }
    }

    fn zeros(&self) -> Mask {
        kernel!(Self, self.in_every_lane().zeros() & 1)
    }

    #[inline(always)]
    fn tighten(self) -> Self {
        let [limbs] = self.0;
        let limbs = limbs.sub(quotient(limbs.broadcast(7)).times(Word::new(P)));
        let carries = limbs.right_signed(BITS).shift(Word::ZERO, 1);
        Limbs([Word::select(0x7f, limbs.and(LOW), limbs).add(carries)])
    }

    #[inline(always)]
    fn product(&self, other: &Self) -> Self {
        Self::products([(self, other)])[0]
    }

    #[inline(always)]
    fn square_product(&self) -> Self {
        self.product(self)
    }

    #[inline(always)]
    fn reduce(product: &Self) -> Self {
        product.tighten()
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        self.product(other)
    }

    #[inline(always)]
    fn square(&self) -> Self {
        self.product(self)
    }

    #[inline(always)]
    fn into_product(self) -> Self {
        self
    }

    #[inline(always)]
    fn multiply_list(pairs: &mut [[Self; 2]]) {
        let (full, rest) = pairs.as_chunks_mut::<8>();
        if !full.is_empty() {
            kernel!(
                Self,
                for pairs in full {
                    multiply_lanes::<8>(pairs);
                }
            );
        }
        match rest.len() {
            0 => {}
            1..=4 => kernel!(Self, multiply_lanes::<4>(rest)),
            _ => kernel!(Self, multiply_lanes::<8>(rest)),
        }
    }

    #[inline(always)]
    fn products<const N: usize>(pairs: [(&Self, &Self); N]) -> [Self; N] {
        let mut factors: [_; N] = array!(|i| [*pairs[i].0, *pairs[i].1]);
        if matches!(N, 4 | 6) {
            // The rounds of a point operation, whose latency is all that counts.
            multiply_lanes::<N>(&mut factors);
        } else {
            Self::multiply_list(&mut factors);
        }
        array!(|i| factors[i][0])
    }

    #[inline(always)]
    fn multiply<const N: usize>(pairs: [(&Self, &Self); N]) -> [Self; N] {
        Self::products(pairs)
    }
}
