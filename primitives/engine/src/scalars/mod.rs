//! Arithmetic on lists of Fr.

mod binomial;
mod ntt;

use ark_bls12_381::Fr;
use ark_ff::{Field, PrimeField};
pub use binomial::binomial_product;

use crate::{
    encoding::{SCALAR_BYTES, read_scalar, write_scalar},
    field::{Additive, Lanes},
    threads::Threads,
};

/// An encoded scalar below r.
pub type Bytes = [u8; SCALAR_BYTES];

const ZERO: Bytes = [0; SCALAR_BYTES];
const ONE: Bytes = {
    let mut bytes = ZERO;
    bytes[0] = 1;
    bytes
};

/// The fewest scalars that are worth a thread.
const LEAST_SHARE: usize = 1 << 13;

/// Residues mod r side by side, with Montgomery's product for some radix R.
pub trait Scalars: Lanes + Additive {
    /// R² mod r.
    const RADIX_SQUARED: Self;

    /// The integers as they are, not in Montgomery form.
    fn read<'a>(lane: impl Fn(usize) -> &'a Bytes) -> Self;
    /// Writes as many lanes as fit, as they are.
    fn write(&self, out: &mut [Bytes]);
    /// self·other/R.
    fn mul(&self, other: &Self) -> Self;
    /// One lane, in all of them.
    fn broadcast(&self, lane: usize) -> Self;
    /// Moves the lanes up, and fills the gap from the top of `below`.
    fn shift(&self, below: &Self, places: usize) -> Self;
    /// Σₖ self\[k\]·other.shift(below, k)/R: one block of a product of polynomials.
    fn convolve(&self, other: &Self, below: &Self) -> Self;

    /// The first lanes from `list`, and `padding` in the rest.
    #[inline(always)]
    fn read_padded(list: &[Bytes], padding: &Bytes) -> Self {
        Self::read(|lane| list.get(lane).unwrap_or(padding))
    }

    /// `value` in Montgomery form, in every lane.
    fn constant(value: Fr) -> Self {
        let bytes = encode(value);
        kernel!(Self, Self::read(|_| &bytes).mul(&Self::RADIX_SQUARED))
    }
}

fn encode(value: Fr) -> Bytes {
    write_scalar(&value.into_bigint())
}

fn decode(bytes: &Bytes) -> Fr {
    Fr::new(read_scalar(bytes))
}

pub fn mul<S: Scalars>(threads: &Threads, a: &[Bytes], b: &[Bytes], out: &mut [Bytes]) {
    each_pair(
        threads,
        a,
        b,
        out,
        #[inline(always)]
        |a: S, b| a.mul(&b).mul(&S::RADIX_SQUARED),
    );
}

pub fn add<S: Scalars>(threads: &Threads, a: &[Bytes], b: &[Bytes], out: &mut [Bytes]) {
    each_pair(
        threads,
        a,
        b,
        out,
        #[inline(always)]
        |a: S, b| a + b,
    );
}

fn each_pair<S: Scalars>(
    threads: &Threads,
    a: &[Bytes],
    b: &[Bytes],
    out: &mut [Bytes],
    operation: impl Fn(S, S) -> S + Sync,
) {
    let share = threads.share(a.len(), LEAST_SHARE);
    let tasks = a.chunks(share).zip(b.chunks(share)).zip(out.chunks_mut(share));
    threads.map(tasks, |((a, b), out)| {
        kernel!(S, {
            let blocks = a.chunks(S::LANES).zip(b.chunks(S::LANES));
            for ((a, b), out) in blocks.zip(out.chunks_mut(S::LANES)) {
                operation(S::read_padded(a, &ZERO), S::read_padded(b, &ZERO)).write(out);
            }
        })
    });
}

pub fn inner_product<S: Scalars>(threads: &Threads, a: &[Bytes], b: &[Bytes]) -> Bytes {
    let share = threads.share(a.len(), LEAST_SHARE);
    let lanes = threads.map(a.chunks(share).zip(b.chunks(share)), |(a, b)| {
        kernel!(S, {
            let mut sum = S::ZERO;
            for (a, b) in a.chunks(S::LANES).zip(b.chunks(S::LANES)) {
                sum = sum + S::read_padded(a, &ZERO).mul(&S::read_padded(b, &ZERO));
            }
            let mut lanes = [ZERO; 8];
            sum.mul(&S::RADIX_SQUARED).write(&mut lanes);
            lanes
        })
    });
    encode(lanes.iter().flat_map(|lanes| &lanes[..S::LANES]).map(decode).sum())
}

/// Montgomery's trick, along each lane. No input is zero. The powers of R cancel by themselves.
pub fn inverse<S: Scalars>(threads: &Threads, a: &[Bytes], out: &mut [Bytes]) {
    let share = threads.share(a.len(), LEAST_SHARE);
    threads.map(a.chunks(share).zip(out.chunks_mut(share)), |(a, out)| {
        kernel!(S, {
            // The output holds the running products until the inverses replace them.
            let mut running = S::read(|_| &ONE);
            for (a, out) in a.chunks(S::LANES).zip(out.chunks_mut(S::LANES)) {
                running.write(out);
                running = running.mul(&S::read_padded(a, &ONE));
            }
            let mut totals = [ONE; 8];
            running.write(&mut totals);
            invert_few(&mut totals[..S::LANES]);
            running = S::read_padded(&totals, &ONE);
            for (a, out) in a.chunks(S::LANES).zip(out.chunks_mut(S::LANES)).rev() {
                running.mul(&S::read_padded(out, &ONE)).write(out);
                running = running.mul(&S::read_padded(a, &ONE));
            }
        })
    });
}

/// Arkworks' batch inversion would use rayon's global pool.
fn invert_few(list: &mut [Bytes]) {
    let values: Vec<Fr> = list.iter().map(decode).collect();
    let inverse = values.iter().product::<Fr>().inverse().unwrap_or_default();
    for (index, out) in list.iter_mut().enumerate() {
        let others = values[..index].iter().chain(&values[index + 1..]);
        *out = encode(inverse * others.product::<Fr>());
    }
}
