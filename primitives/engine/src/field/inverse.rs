//! Inversion in Fq by the variable-time divsteps of Bernstein and Yang (ePrint 2019/266).
//!
//! A small MSM spends a dozen inversions, and this one is several times faster than arkworks'.

use ark_bls12_381::{Fq, FqConfig};
use ark_ff::{BigInt, MontConfig, PrimeField};

use super::{Field, Integer, limbs::repack};

const BITS: usize = 62;
const LOW: i64 = (1 << BITS) - 1;

/// Limbs of 62 bits, of which only the last is signed.
type Signed = [i64; 7];

/// The inverse of each lane of Fq, if none is zero, for the price of one.
pub fn of_lanes<F: Field>(values: &F) -> F {
    invert_across(values, 1)
}

/// Lanes that are less than `distance` apart hold the same value.
fn invert_across<F: Field>(values: &F, distance: usize) -> F {
    if distance == F::LANES {
        let mut integer = Integer::zero();
        values.write(|_, _, value| integer = value);
        let inverse = invert(&integer);
        return F::read(|_, _| inverse);
    }
    let partners = kernel!(F, {
        let element = values.scatter();
        let lanes: [F::One; 8] = array!(|lane| element(lane));
        F::gather(|lane| &lanes[lane ^ distance])
    });
    invert_across(&values.mul(&partners), 2 * distance).mul(&partners)
}

/// 1/`value` mod p, or zero for zero.
fn invert(value: &Integer) -> Integer {
    let signed = |integer: &Integer| repack(integer.0, 64, BITS).map(|limb| limb as i64);
    let modulus: Signed = signed(&Fq::MODULUS);
    // Throughout, d·value = f and e·value = g, mod p.
    let (mut f, mut g) = (modulus, signed(value));
    let (mut d, mut e) = ([0; 7], [1, 0, 0, 0, 0, 0, 0]);
    let mut eta = -1;
    while g != [0; 7] {
        let [first, second] = divsteps(&mut eta, f[0], g[0]);
        (f, g) = (combine(first, &f, &g, None), combine(second, &f, &g, None));
        (d, e) = (combine(first, &d, &e, Some(&modulus)), combine(second, &d, &e, Some(&modulus)));
    }
    // Now f = ±1, and d has grown by at most p in each round.
    if f[6] < 0 {
        d = add_multiple(&[0; 7], -1, &d);
    }
    while d[6] >= 0 {
        d = add_multiple(&d, -1, &modulus);
    }
    while d[6] < 0 {
        d = add_multiple(&d, 1, &modulus);
    }
    BigInt(repack(d.map(|limb| limb as u64), BITS, 64))
}

/// The matrix, times 2^62, of the next 62 divsteps. They depend only on the low limbs.
fn divsteps(eta: &mut i64, mut f: i64, mut g: i64) -> [[i64; 2]; 2] {
    let (mut u, mut v, mut q, mut r) = (1i64, 0i64, 0i64, 1i64);
    let mut left = BITS as i64;
    loop {
        let zeros = i64::from((g | -1 << left).trailing_zeros());
        (g, u, v) = (g >> zeros, u << zeros, v << zeros);
        *eta -= zeros;
        left -= zeros;
        if left == 0 {
            return [[u, v], [q, r]];
        }
        if *eta < 0 {
            *eta = -*eta;
            (f, g, u, v, q, r) = (g, f.wrapping_neg(), q, r, -u, -v);
        }
        // f·(f² − 2) is −1/f mod 64, so this clears up to six low bits of g.
        let mask = (1 << (*eta + 1).min(left).min(6)) - 1;
        let times = f.wrapping_mul(g).wrapping_mul(f.wrapping_mul(f).wrapping_sub(2)) & mask;
        g = g.wrapping_add(f.wrapping_mul(times));
        q += u * times;
        r += v * times;
    }
}

/// (u·a + v·b) / 2^62: exactly, or modulo p if that is given.
#[inline(always)]
fn combine([u, v]: [i64; 2], a: &Signed, b: &Signed, modulus: Option<&Signed>) -> Signed {
    let wide = |x: i64, y: i64| i128::from(x) * i128::from(y);
    let times = ((wide(u, a[0]) + wide(v, b[0])) as i64).wrapping_mul(FqConfig::INV as i64) & LOW;
    let column =
        |i: usize| wide(u, a[i]) + wide(v, b[i]) + modulus.map_or(0, |p| wide(times, p[i]));
    let mut out = [0; 7];
    let mut carry = column(0) >> BITS;
    for i in 1..7 {
        carry += column(i);
        out[i - 1] = carry as i64 & LOW;
        carry >>= BITS;
    }
    out[6] = carry as i64;
    out
}

/// a + sign·b.
fn add_multiple(a: &Signed, sign: i64, b: &Signed) -> Signed {
    let mut out: Signed = array!(|i| a[i] + sign * b[i]);
    for i in 0..6 {
        out[i + 1] += out[i] >> BITS;
        out[i] &= LOW;
    }
    out
}
