//! Eight integers in signed limbs of 52 bits, and Montgomery multiplication on them.

use std::ops::{Add, Neg, Sub};

use super::word::{Word, transpose};
use crate::field::{Additive, Mask};

pub const BITS: usize = 52;
pub const LOW: Word = Word::splat((1 << BITS) - 1);

/// Limb i of every lane is in word i. Sums and differences carry nothing.
#[derive(Clone, Copy)]
pub struct Limbs<const N: usize>(pub [Word; N]);

/// The columns of a product of up to eight limbs by eight.
pub type Columns = Limbs<16>;

/// An odd modulus of `N` limbs. Its Montgomery radix is 2^(52·N).
pub struct Modulus<const N: usize> {
    pub limbs: Limbs<N>,
    /// −1/modulus mod 2^52, in the low bits.
    pub inverse: Word,
}

impl<const N: usize> Add for Limbs<N> {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        for i in 0..N {
            self.0[i] = self.0[i].add(other.0[i]);
        }
        self
    }
}

impl<const N: usize> Sub for Limbs<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        for i in 0..N {
            self.0[i] = self.0[i].sub(other.0[i]);
        }
        self
    }
}

impl<const N: usize> Neg for Limbs<N> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl<const N: usize> Additive for Limbs<N> {
    const ZERO: Self = Self([Word::ZERO; N]);
}

impl<const N: usize> Limbs<N> {
    /// One integer in every lane.
    pub const fn splat(limbs: [u64; N]) -> Self {
        let mut words = [Word::ZERO; N];
        let mut i = 0;
        while i < N {
            words[i] = Word::splat(limbs[i]);
            i += 1;
        }
        Self(words)
    }

    /// From each lane's 64-bit limbs.
    #[inline(always)]
    pub fn from_integers<const M: usize>(integer: impl Fn(usize) -> [u64; M]) -> Self {
        let mut rows = [Word::ZERO; 8];
        for (lane, row) in rows.iter_mut().enumerate() {
            let mut padded = [0; 8];
            padded[..M].copy_from_slice(&integer(lane));
            *row = Word::new(padded);
        }
        let (wide, mut out) = (transpose(rows), Self::ZERO);
        unroll!(i < N => {
            let (source, shift) = (i * BITS / 64, i * BITS % 64);
            out.0[i] = wide[source].right(shift).or(wide[source + 1].left(64 - shift)).and(LOW)
        });
        out
    }

    /// Each lane's 64-bit limbs, for carried values that are not negative.
    #[inline(always)]
    pub fn to_integers(self) -> [[u64; 8]; 8] {
        let mut wide = [Word::ZERO; 8];
        unroll!(i < N => {
            let (target, shift) = (i * BITS / 64, i * BITS % 64);
            wide[target] = wide[target].or(self.0[i].left(shift));
            wide[target + 1] = wide[target + 1].or(self.0[i].right(64 - shift))
        });
        let rows = transpose(wide);
        array!(|lane| rows[lane].lanes())
    }

    #[inline(always)]
    pub fn blend(mask: Mask, set: &Self, clear: &Self) -> Self {
        let mut out = *clear;
        for i in 0..N {
            out.0[i] = Word::select(mask, set.0[i], clear.0[i]);
        }
        out
    }

    /// Carries upwards but leaves each limb's high bits, which a multiplication ignores.
    #[inline(always)]
    pub fn carry_unmasked(mut self) -> Self {
        for i in 1..N {
            self.0[i] = self.0[i].add(self.0[i - 1].right_signed(BITS));
        }
        self
    }

    /// The same value with every limb but the last within 2^12 of 0..2^52. Unlike a full carry,
    /// this is no chain.
    #[inline(always)]
    pub fn carry_once(self) -> Self {
        let mut out = self;
        for i in 0..N - 1 {
            out.0[i] = out.0[i].and(LOW);
        }
        for i in 1..N {
            out.0[i] = out.0[i].add(self.0[i - 1].right_signed(BITS));
        }
        out
    }

    /// The same value with every limb but the last in 0..2^52.
    #[inline(always)]
    pub fn carry(self) -> Self {
        let mut out = self.carry_unmasked();
        for i in 0..N - 1 {
            out.0[i] = out.0[i].and(LOW);
        }
        out
    }
}

impl Columns {
    /// Adds `factor`·`other`·2^(52·row).
    #[inline(always)]
    pub fn add_row<const N: usize>(&mut self, row: usize, factor: Word, other: &Limbs<N>) {
        for j in 0..N {
            self.0[row + j] = self.0[row + j].add_low(factor, other.0[j]);
        }
        for j in 0..N {
            self.0[row + j + 1] = self.0[row + j + 1].add_high(factor, other.0[j]);
        }
    }

    /// Adds a·b, of which each column takes up to 2N − 1 terms below 2^52.
    #[inline(always)]
    pub fn add_product<const N: usize>(&mut self, a: &Limbs<N>, b: &Limbs<N>) {
        unroll!(i < N => self.add_row(i, a.0[i], b));
    }

    #[inline(always)]
    pub fn square<const N: usize>(a: &Limbs<N>) -> Self {
        let mut out = Self::ZERO;
        unroll!(i < N => for j in i + 1..N {
            out.0[i + j] = out.0[i + j].add_low(a.0[i], a.0[j]);
            out.0[i + j + 1] = out.0[i + j + 1].add_high(a.0[i], a.0[j]);
        });
        out = out.double();
        for i in 0..N {
            out.0[2 * i] = out.0[2 * i].add_low(a.0[i], a.0[i]);
            out.0[2 * i + 1] = out.0[2 * i + 1].add_high(a.0[i], a.0[i]);
        }
        out
    }
}

impl<const N: usize> Modulus<N> {
    /// Adds the multiple of the modulus that clears column `row`, and carries out of it.
    #[inline(always)]
    fn clear(&self, columns: &mut Columns, row: usize) {
        let (columns, limbs) = (&mut columns.0, &self.limbs.0);
        let times = Word::ZERO.add_low(columns[row], self.inverse);
        // The column rises to the next multiple of 2^52, so its carry need not wait for `times`.
        let carry = columns[row].add(LOW).right_signed(BITS).add_high(times, limbs[0]);
        columns[row + 1] = columns[row + 1].add_low(times, limbs[1]).add(carry);
        for j in 2..N {
            columns[row + j] = columns[row + j].add_low(times, limbs[j]);
        }
        for j in 1..N {
            columns[row + j + 1] = columns[row + j + 1].add_high(times, limbs[j]);
        }
    }

    #[inline(always)]
    fn upper_half(columns: &Columns) -> Limbs<N> {
        let mut out = Limbs::ZERO;
        out.0.copy_from_slice(&columns.0[N..2 * N]);
        out
    }

    /// `columns` over the radix, plus less than the modulus; not carried.
    #[inline(always)]
    pub fn reduce(&self, mut columns: Columns) -> Limbs<N> {
        unroll!(i < N => self.clear(&mut columns, i));
        Self::upper_half(&columns)
    }

    /// The reduction of a·b. Its rows alternate, so that the product hides the reduction's latency.
    #[inline(always)]
    pub fn multiply(&self, a: &Limbs<N>, b: &Limbs<N>) -> Limbs<N> {
        let mut columns = Columns::ZERO;
        unroll!(i < N => {
            columns.add_row(i, a.0[i], b);
            self.clear(&mut columns, i)
        });
        Self::upper_half(&columns)
    }
}
