//! Each form of Fq against arkworks, on hard limbs and at the stated bounds.

use ark_bls12_381::{Fq, FqConfig};
use ark_ff::{AdditiveGroup, BigInt, Field as _, MontConfig, PrimeField, UniformRand};

use super::{Field, MAX_PRODUCTS, MAX_WEIGHT};

/// Elements whose limbs are all ones or all zeros: as integers, and in both Montgomery forms.
pub fn hard_elements() -> Vec<Fq> {
    let two = Fq::from(2);
    let mut integers = vec![Fq::ZERO, Fq::ONE, -Fq::ONE, -two, two.inverse().unwrap()];
    integers.extend([52, 64, 364, 380].map(|bits| two.pow([bits]) - Fq::ONE));
    let mut below_p = [u64::MAX; 6];
    below_p[5] = (FqConfig::MODULUS.0[5] >> 44 << 44) - 1;
    integers.push(Fq::new(BigInt(below_p)));
    integers.push(Fq::rand(&mut ark_std::test_rng()));
    let radixes = [0, 384, 416].map(|bits| two.pow([bits]).inverse().unwrap());
    radixes.iter().flat_map(|radix| integers.iter().map(move |value| *value * radix)).collect()
}

fn read<F: Field>(values: &[Fq]) -> F {
    F::read(|lane, _| values[lane].into_bigint())
}

#[track_caller]
fn check<F: Field>(value: F, expected: impl Fn(usize) -> Fq) {
    value.write(|lane, _, integer| assert_eq!(integer, expected(lane).into_bigint()));
    let zeros = (0..F::LANES).map(|lane| u8::from(expected(lane) == Fq::ZERO) << lane).sum::<u8>();
    assert_eq!(value.zeros(), zeros);
}

fn times<T: super::Additive>(value: T, count: i64) -> T {
    (0..count.abs()).fold(T::ZERO, |sum, _| if count < 0 { sum - value } else { sum + value })
}

#[inline(always)]
fn holds_at_the_bounds<F: Field>() {
    let hard = hard_elements();
    let (weight, products) = (MAX_WEIGHT as i64, MAX_PRODUCTS as i64);
    let lanes =
        |start: usize| -> Vec<Fq> { (0..8).map(|i| hard[(start + i) % hard.len()]).collect() };
    for (i, j) in (0..hard.len()).flat_map(|i| (0..hard.len()).map(move |j| (i, j))) {
        let (m, n) = [(1, 1), (weight, weight), (weight, -weight), (-weight, -weight)][(i + j) % 4];
        let (x, y) = (lanes(i), lanes(j));
        let (a, b) = (times(read::<F>(&x), m), times(read::<F>(&y), n));
        let (x, y) = (|lane: usize| x[lane] * Fq::from(m), |lane: usize| y[lane] * Fq::from(n));
        check(a, x);
        check(a.mul(&b), |lane| x(lane) * y(lane));
        check(b.square(), |lane| y(lane).square());
        check(times(b.tighten(), weight), |lane| y(lane) * Fq::from(weight));
        let count = products * n.signum();
        let sum = F::reduce(&times(a.product(&b), count));
        check(times(sum, weight), |lane| x(lane) * y(lane) * Fq::from(count * weight));
        let dot = F::reduce(&times(F::dot([(&a.factor(), &b.factor()); 3]), count / 3));
        check(dot, |lane| x(lane) * y(lane) * Fq::from(count / 3 * 3));
        let sum = F::reduce(&times(a.square_product(), count));
        check(sum, |lane| x(lane).square() * Fq::from(count));
    }
}

fn inverts<F: Field>() {
    let rng = &mut ark_std::test_rng();
    let mut values: Vec<Fq> = (0..800).map(|_| Fq::rand(rng)).collect();
    values.extend((0..381).map(|bits| Fq::from(2).pow([bits])));
    values.extend(hard_elements().into_iter().filter(|value| *value != Fq::ZERO));
    for lanes in values.windows(F::LANES) {
        check(read::<F>(lanes).inverse(), |lane| lanes[lane].inverse().unwrap());
    }
}

fn agrees_with_arkworks<F: Field>() {
    kernel!(F, holds_at_the_bounds::<F>());
    inverts::<F>();
}

#[test]
fn portable_agrees_with_arkworks() {
    agrees_with_arkworks::<crate::portable::Element>();
}

#[test]
#[cfg(target_arch = "x86_64")]
fn ifma_agrees_with_arkworks() {
    use crate::ifma::{Octet, is_supported};
    if !is_supported() {
        return eprintln!("skipped: this CPU has no AVX-512 IFMA");
    }
    agrees_with_arkworks::<Octet>();
    agrees_with_arkworks::<<Octet as Field>::One>();
}
