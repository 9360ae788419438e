//! Eight elements of Fq, in Montgomery form with radix 2^416.
//!
//! A tight value is within (−p/16, 17p/16), with limbs within ±(2^52 + 2^12). At the greatest
//! weight, 512, a value is then within ±544p and its limbs within ±2^62. A factor is lifted by
//! 1024p, which makes it positive and below 2^11·p. A product is below 2^22·p², with columns below
//! 15·2^52, so 100 of them and a reduction stay within ±2^63, and their sum over the radix is
//! within ±p/64.

use ark_bls12_381::{Fq, FqConfig};
use ark_ff::{BigInt, MontConfig, MontFp};

use super::{
    limbs::{BITS, Columns, LOW, Limbs, Modulus},
    solo::Solo,
    word::{self, Word, transpose},
};
use crate::field::{Additive, Field, Integer, Lanes, MAX_WEIGHT, Mask, limbs::repack};

pub type Octet = Limbs<8>;

pub const P: [u64; 8] = repack(FqConfig::MODULUS.0, 64, BITS);
/// 2^416 mod p: arkworks' form of 2^32.
pub const RADIX: [u64; 8] = limbs_of(MontFp!("0x100000000"));

const MODULUS: Modulus<8> = Modulus { limbs: Limbs::splat(P), inverse: Word::splat(FqConfig::INV) };
/// 2^832 mod p: arkworks' form of 2^448.
const RADIX_SQUARED: Octet = Limbs::splat(limbs_of(MontFp!(
    "0x411cd9d20d7e399594137cc89a9b0bb206f497dfcafb872b2b91b9dc1f5b1e97784894e27525bc342b7fde37dba9366"
)));
const LIFT_TIMES: u64 = 2 * MAX_WEIGHT;
const LIFT: Octet = {
    let mut limbs = P;
    let mut i = 0;
    while i < 8 {
        limbs[i] *= LIFT_TIMES;
        i += 1;
    }
    Limbs::splat(limbs)
};

const fn limbs_of(element: Fq) -> [u64; 8] {
    repack(element.0.0, 64, BITS)
}

/// The value over p, rounded down to within 1/100, from its top limb alone.
#[inline(always)]
pub fn quotient(top: Word) -> Word {
    top.times(Word::splat((1 << 48) / P[7])).right_signed(48)
}

impl Octet {
    /// The product, inlined into its caller.
    #[inline(always)]
    pub fn mul_inline(&self, other: &Self) -> Self {
        MODULUS.multiply(&self.factor(), &other.factor()).carry_once()
    }

    /// The lanes that equal `times`·p.
    #[cold]
    fn multiples(&self, times: &Word) -> Mask {
        kernel!(Self, {
            let mut multiple = Columns::ZERO;
            multiple.add_row(0, *times, &MODULUS.limbs);
            let difference = (*self + LIFT - Limbs(array!(|i| multiple.0[i]))).carry();
            let mut any = Word::ZERO;
            for limb in difference.0 {
                any = any.or(limb);
            }
            any.zeros()
        })
    }
}

impl Lanes for Octet {
    const LANES: usize = 8;

    #[inline(always)]
    fn kernel<R>(body: impl FnOnce() -> R) -> R {
        word::kernel(body)
    }
}

impl Field for Octet {
    type One = Solo;
    type Product = Columns;

    const ONE: Self = Limbs::splat(RADIX);

    prime_field_items!();

    #[inline(always)]
    fn read(integer: impl Fn(usize, usize) -> Integer) -> Self {
        kernel!(Self, Self::from_integers(|lane| integer(lane, 0).0).mul(&RADIX_SQUARED))
    }

    #[inline(always)]
    fn write(&self, mut put: impl FnMut(usize, usize, Integer)) {
        // A factor is positive and far below the radix, so this is in 1..=p.
        let integers = kernel!(Self, {
            let mut columns = Columns::ZERO;
            columns.0[..8].copy_from_slice(&(*self + LIFT).carry().0);
            MODULUS.reduce(columns).carry().to_integers()
        });
        for (lane, limbs) in integers.iter().enumerate() {
            let integer = BigInt(array!(|i| limbs[i]));
            put(lane, 0, if integer == FqConfig::MODULUS { Integer::zero() } else { integer });
        }
    }

    #[inline(always)]
    fn gather<'a>(lane: impl Fn(usize) -> &'a Solo) -> Self {
        let mut rows = [Word::ZERO; 8];
        unroll!(i < 8 => rows[i] = lane(i).0[0]);
        Self(transpose(rows))
    }

    #[inline(always)]
    fn scatter(&self) -> impl Fn(usize) -> Solo {
        let rows = transpose(self.0);
        #[inline(always)]
        move |lane| Limbs([rows[lane]])
    }

    #[inline(always)]
    fn select(mask: Mask, set: &Self, clear: &Self) -> Self {
        Self::blend(mask, set, clear)
    }

    #[inline(always)]
    fn zeros(&self) -> Mask {
        // If the lifted value is k·p, its lowest limb gives k, and that is seldom small by chance.
        let lowest = self.0[0].add(LIFT.0[0]);
        let times = Word::ZERO.sub(Word::ZERO.add_low(lowest, MODULUS.inverse)).and(LOW);
        match times.sub(Word::splat(2 * LIFT_TIMES)).negatives() {
            0 => 0,
            small => small & self.multiples(&times),
        }
    }

    #[inline(always)]
    fn tighten(mut self) -> Self {
        let quotient = quotient(self.0[7]);
        for i in 0..8 {
            self.0[i] = self.0[i].sub(quotient.times(MODULUS.limbs.0[i]));
        }
        self.carry_once()
    }

    #[inline(always)]
    fn product(&self, other: &Self) -> Columns {
        let mut columns = Columns::ZERO;
        columns.add_product(&self.factor(), &other.factor());
        columns
    }

    #[inline(always)]
    fn factor(&self) -> Self {
        (*self + LIFT).carry_unmasked()
    }

    #[inline(always)]
    fn dot(pairs: [(&Self, &Self); 3]) -> Columns {
        kernel!(Self, {
            let mut columns = Columns::ZERO;
            unroll!(i < pairs.len() => columns.add_product(pairs[i].0, pairs[i].1));
            columns
        })
    }

    #[inline(always)]
    fn square_product(&self) -> Columns {
        Columns::square(&self.factor())
    }

    #[inline(always)]
    fn reduce(product: &Columns) -> Self {
        kernel!(Self, MODULUS.reduce(*product).carry_once())
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        kernel!(Self, self.mul_inline(other))
    }

    #[inline(always)]
    fn square(&self) -> Self {
        kernel!(Self, MODULUS.reduce(Columns::square(&self.factor())).carry_once())
    }
}
