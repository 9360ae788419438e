use ark_bls12_381::{Fq, Fq2, Fr, g1, g2};
use ark_ec::{
    AffineRepr, CurveGroup, VariableBaseMSM,
    hashing::{
        HashToCurve as _,
        curve_maps::wb::{WBConfig, WBMap},
        map_to_curve_hasher::MapToCurveBasedHasher,
    },
    short_weierstrass::{Affine, Projective},
};
use ark_ff::{
    AdditiveGroup, BitIteratorBE, Field, PrimeField, UniformRand, Zero,
    field_hashers::DefaultFieldHasher,
};
use ark_serialize::CanonicalSerialize;
use ark_std::rand::Rng;
use num_bigint::BigUint;
use pairlane_engine::{Error::InvalidPoint, Group, Operation::*, Subgroup::*};
use sha2::Sha256;

use crate::{check, encode, rng, scalars::scalars};

const U: u64 = 0xd201_0000_0001_0000;

/// A group, with the contract's split written out plainly.
pub trait Curve: WBConfig<ScalarField = Fr> {
    const GROUP: Group;
    const BASE: u128;
    /// The smallest prime in the cofactor.
    const SMALL_ORDER: u32;
    fn endomorphism(x: Self::BaseField, y: Self::BaseField) -> Affine<Self>;
}

impl Curve for g1::Config {
    const GROUP: Group = Group::G1;
    const BASE: u128 = U as u128 * U as u128;
    const SMALL_ORDER: u32 = 3;

    fn endomorphism(x: Fq, y: Fq) -> Affine<Self> {
        Affine::new_unchecked(x * g1::BETA, -y)
    }
}

impl Curve for g2::Config {
    const GROUP: Group = Group::G2;
    const BASE: u128 = U as u128;
    const SMALL_ORDER: u32 = 13;

    fn endomorphism(x: Fq2, y: Fq2) -> Affine<Self> {
        let xi = Fq2::new(Fq::ONE, Fq::ONE);
        let root = |n: u32| xi.pow(((BigUint::from(Fq::MODULUS) - 1u32) / n).to_u64_digits());
        Affine::new_unchecked(x.frobenius_map(1) / root(3), -y.frobenius_map(1) / root(2))
    }
}

/// Times a plain integer, with no endomorphism.
fn times<C: Curve>(point: Affine<C>, integer: &BigUint) -> Projective<C> {
    let step = |sum: Projective<C>, bit| if bit { sum.double() + point } else { sum.double() };
    BitIteratorBE::new(integer.to_u64_digits()).fold(Projective::ZERO, step)
}

fn split_product<C: Curve>(mut point: Affine<C>, scalar: Fr) -> Projective<C> {
    let (mut sum, mut rest) = (Projective::ZERO, BigUint::from(scalar));
    while let Some((x, y)) = point.xy().filter(|_| !rest.is_zero()) {
        sum += times(point, &(&rest % C::BASE));
        (point, rest) = (C::endomorphism(x, y), rest / C::BASE);
    }
    sum
}

/// Subgroup points, with infinity, repeats and opposites mixed in.
pub fn points<C: Curve>(count: usize) -> Vec<Affine<C>> {
    let rng = &mut rng(count);
    let (mut fresh, step) = (Projective::<C>::rand(rng), Projective::<C>::rand(rng));
    let mut list: Vec<Projective<C>> = Vec::new();
    while list.len() < count {
        fresh = fresh.double() + step;
        list.push(match (rng.gen_range(0..12), list.last()) {
            (0, _) => Projective::ZERO,
            (1, Some(&last)) => last,
            (2, Some(&last)) => -last,
            _ => fresh,
        });
    }
    Projective::normalize_batch(&list)
}

/// A point on the curve and outside the subgroup.
pub fn outsider<C: Curve>(seed: usize) -> Affine<C> {
    let rng = &mut rng(seed);
    let draw = || Affine::get_point_from_x_unchecked(C::BaseField::rand(rng), seed % 2 == 1);
    std::iter::repeat_with(draw).flatten().next().unwrap()
}

/// A point of order 3 in G1's curve, or 13 in G2's.
pub fn of_small_order<C: Curve>() -> Affine<C> {
    let limbs: Vec<u8> = C::COFACTOR.iter().flat_map(|limb| limb.to_le_bytes()).collect();
    let mut rest = BigUint::from_bytes_le(&limbs) * BigUint::from(Fr::MODULUS);
    while (&rest % C::SMALL_ORDER).is_zero() {
        rest /= C::SMALL_ORDER;
    }
    let point = (0..).map(|seed| times(outsider::<C>(seed), &rest)).find(|point| !point.is_zero());
    let point = point.unwrap().into_affine();
    assert!(times(point, &C::SMALL_ORDER.into()).is_zero());
    point
}

fn one<C: Curve>(point: Projective<C>) -> Vec<u8> {
    encode(&[point.into_affine()])
}

fn compress<C: Curve>(points: &[Affine<C>]) -> Vec<u8> {
    let mut bytes = Vec::new();
    points.iter().for_each(|point| point.serialize_compressed(&mut bytes).unwrap());
    bytes
}

fn sums_and_msms<C: Curve>() {
    for count in (1..=40).chain([63, 64, 65, 127, 300, 1023, 2047, 2049, 9001]) {
        let (points, scalars) = (points::<C>(count), scalars(count, count));
        let expected = one(Projective::msm(&points, &scalars).unwrap());
        check(Msm(C::GROUP, Unchecked), &encode(&points), &encode(&scalars), Ok(expected));
        let expected = one(points.iter().sum::<Projective<C>>());
        check(Sum(C::GROUP, Unchecked), &encode(&points), &[], Ok(expected));
    }
}

fn colliding_buckets<C: Curve>() {
    let point = Projective::<C>::rand(&mut rng(0)).into_affine();
    for count in [1, 2, 7, 8, 33, 100, 2600] {
        let equal = vec![Fr::rand(&mut rng(1)); count];
        let short: Vec<Fr> = (0..count as u64).map(|i| Fr::from(i % 5)).collect();
        for cycle in [&[point][..], &[point, -point], &[point, point, -point], &[Affine::zero()]] {
            let points: Vec<_> = cycle.iter().copied().cycle().take(count).collect();
            for scalars in [&equal, &short, &vec![Fr::ZERO; count], &scalars(count, 2)] {
                let expected = one(Projective::msm(&points, scalars).unwrap());
                check(Msm(C::GROUP, Unchecked), &encode(&points), &encode(scalars), Ok(expected));
            }
            let expected = one(points.iter().sum::<Projective<C>>());
            check(Sum(C::GROUP, Unchecked), &encode(&points), &[], Ok(expected));
        }
    }
}

fn products_on_and_off_the_subgroup<C: Curve>() {
    let small = of_small_order::<C>();
    for count in [1, 2, 3, 4, 8, 11, 12, 16, 25, 70] {
        let (mut points, scalars) = (points::<C>(count), scalars(count, count));
        for (i, point) in points.iter_mut().enumerate() {
            *point = [*point, outsider(i), small][(i + count) % 3];
        }
        let each: Vec<_> =
            points.iter().zip(&scalars).map(|(&p, &s)| split_product(p, s)).collect();
        let (first, second) = (encode(&points), encode(&scalars));
        let expected = encode(&Projective::normalize_batch(&each));
        check(MulEach(C::GROUP, Unchecked), &first, &second, Ok(expected));
        check(
            Msm(C::GROUP, Unchecked),
            &first,
            &second,
            Ok(one(each.iter().sum::<Projective<C>>())),
        );
    }
}

fn validation<C: Curve>() {
    for count in (1..=13).chain([31, 32, 33, 50]) {
        let points = points::<C>(count);
        check(Validate(C::GROUP), &encode(&points), &[], Ok(encode(&points)));
        check(Decompress(C::GROUP), &compress(&points), &[], Ok(encode(&points)));
    }
}

fn one_bad_point_anywhere<C: Curve>() {
    let (x, y) = C::GENERATOR.xy().unwrap();
    // On an isomorphic curve, so that only the curve equation gives it away.
    let off_curve = Affine::<C>::new_unchecked(x.double().double(), y.double().double().double());
    let has_no_y = |x: &C::BaseField| Affine::<C>::get_ys_from_x_unchecked(*x).is_none();
    let no_y = Affine::new_unchecked((1u64..).map(C::BaseField::from).find(has_no_y).unwrap(), y);
    let small = of_small_order::<C>();
    let mixed = (small + C::GENERATOR).into_affine();
    for (count, index) in [(1, 0), (3, 2), (33, 32)].into_iter().chain((0..9).map(|i| (9, i))) {
        let zeros = encode(&vec![Fr::ZERO; count]);
        for bad in [outsider(index), small, mixed, no_y, off_curve] {
            let mut points = points::<C>(count);
            points[index] = bad;
            let (first, group) = (encode(&points), C::GROUP);
            check(Validate(group), &first, &[], Err(InvalidPoint));
            let subgroup = if bad.is_on_curve() { Checked } else { Unchecked };
            check(Msm(group, subgroup), &first, &zeros, Err(InvalidPoint));
            check(MulEach(group, subgroup), &first, &zeros, Err(InvalidPoint));
            check(Sum(group, subgroup), &first, &[], Err(InvalidPoint));
            check(Decompress(group), &compress(&points), &[], Err(InvalidPoint));
        }
    }
}

fn hashing<C: Curve>() {
    type Hasher<C> = MapToCurveBasedHasher<Projective<C>, DefaultFieldHasher<Sha256>, WBMap<C>>;
    for length in (0..70).chain([1 << 20]) {
        let (message, dst) = (vec![length as u8; length], vec![b'd'; 255 - length % 255]);
        let expected = Hasher::<C>::new(&dst).unwrap().hash(&message).unwrap();
        check(HashToCurve(C::GROUP), &message, &dst, Ok(encode(&[expected])));
    }
}

macro_rules! in_both_groups {
    ($($test:ident),*) => {
        mod in_g1 {
            $(#[test] fn $test() { super::$test::<super::g1::Config>() })*
        }
        mod in_g2 {
            $(#[test] fn $test() { super::$test::<super::g2::Config>() })*
        }
    };
}
in_both_groups!(
    sums_and_msms,
    colliding_buckets,
    products_on_and_off_the_subgroup,
    validation,
    hashing,
    one_bad_point_anywhere
);
