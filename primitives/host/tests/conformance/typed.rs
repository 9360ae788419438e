//! The typed API against arkworks, on each backend.

use ark_bls12_381::{Bls12_381, Fr as ArkFr, g1, g2};
use ark_ec::{
    AffineRepr, CurveGroup,
    pairing::Pairing,
    short_weierstrass::{Affine, Projective, SWCurveConfig},
};
use ark_ff::{AdditiveGroup, BigInteger, Field, PrimeField};
use ark_serialize::Compress;
use pairlane_host::{Backend, Error, Fr, G1, G2, Gt, Point, pairing, pairing_check};

use crate::samples::{bytes, point, scalar, serialize, stray};

fn array<T: for<'a> TryFrom<&'a [u8]>>(bytes: Vec<u8>) -> T {
    T::try_from(&bytes).ok().unwrap()
}

fn ours<P: Point>(point: Affine<impl SWCurveConfig>) -> P {
    P::from_trusted_bytes(array(bytes(point)))
}

fn list(scalars: impl IntoIterator<Item = ArkFr>) -> Vec<Fr> {
    scalars.into_iter().map(Fr::from_ark).collect()
}

fn scalar_lists<B: Backend>() {
    // Past the size from which a product of binomials takes the FFT.
    let a: Vec<_> = (0..300).map(scalar).chain([ArkFr::ONE, -ArkFr::ONE]).collect();
    let b: Vec<_> = (300..600).map(scalar).chain([ArkFr::ZERO, -ArkFr::ONE]).collect();
    let pairs = || a.iter().zip(&b);
    let (our_a, our_b) = (list(a.clone()), list(b.clone()));
    assert_eq!(Fr::mul_each::<B>(&our_a, &our_b), Ok(list(pairs().map(|(a, b)| a * b))));
    assert_eq!(Fr::add_each::<B>(&our_a, &our_b), Ok(list(pairs().map(|(a, b)| a + b))));
    assert_eq!(Fr::invert_each::<B>(&our_a), Ok(list(a.iter().map(|a| a.inverse().unwrap()))));
    assert_eq!(Fr::invert_each::<B>(&our_b), Err(Error::ZeroInverse));
    let inner_product = Fr::from_ark(pairs().map(|(a, b)| a * b).sum());
    assert_eq!(Fr::inner_product::<B>(&our_a, &our_b), Ok(inner_product));
    assert_eq!(Fr::inner_product::<B>(&our_a, &our_b[1..]), Err(Error::UnequalLists));

    let x = scalar(600);
    for count in [1, 2, 64, 65, 127, 128, 129, 256, b.len()] {
        let coefficients = Fr::binomial_product::<B>(&our_b[..count]).unwrap();
        assert_eq!(coefficients.len(), count + 1);
        let value = coefficients.iter().rfold(ArkFr::ZERO, |value, next| value * x + next.to_ark());
        assert_eq!(value, b[..count].iter().map(|b| x + b).product());
    }
}

fn group<B: Backend, P: Point, C: SWCurveConfig<ScalarField = ArkFr>>() {
    let (p, infinity) = (point::<C>(0), Affine::<C>::identity());
    let theirs: Vec<_> = [p, p, -p, infinity].into_iter().chain((1..8).map(point)).collect();
    let scalars: Vec<_> = (0..9).map(scalar).chain([ArkFr::ZERO, -ArkFr::ONE]).collect();
    let points: Vec<P> = theirs.iter().copied().map(ours).collect();
    assert_eq!([P::GENERATOR, P::INFINITY], [Affine::<C>::generator(), infinity].map(ours));

    let compress = |point| array::<P::Compressed>(serialize(point, Compress::Yes));
    let compressed: Vec<_> = theirs.iter().copied().map(compress).collect();
    assert_eq!(points.iter().map(P::compress).collect::<Vec<_>>(), compressed);
    assert_eq!(P::decompress::<B>(&compressed).as_ref(), Ok(&points));
    assert_eq!(
        P::validate::<B>(&points.iter().map(P::to_bytes).collect::<Vec<_>>()).as_ref(),
        Ok(&points)
    );
    assert_eq!(P::decompress::<B>(&[compress(stray(1))]), Err(Error::InvalidPoint));
    assert_eq!(P::validate::<B>(&[array(bytes(stray::<C>(1)))]), Err(Error::InvalidPoint));
    for (&point, &theirs) in points.iter().zip(&theirs) {
        assert_eq!((-point, point.is_infinity()), (ours(-theirs), theirs.is_zero()));
    }

    let affine = |point: Projective<C>| ours::<P>(point.into_affine());
    let products = || theirs.iter().zip(&scalars).map(|(&point, scalar)| point * scalar);
    let our_scalars = list(scalars.clone());
    assert_eq!(P::mul_each::<B>(&points, &our_scalars), Ok(products().map(affine).collect()));
    assert_eq!(P::msm::<B>(&points, &our_scalars), Ok(affine(products().sum())));
    assert_eq!(P::sum::<B>(&points), Ok(affine(theirs.iter().sum())));
    assert_eq!(P::sum::<B>(&points[1..4]), Ok(P::INFINITY));
    assert_eq!(P::sum::<B>(&[]), Err(Error::EmptyList));
}

fn pairings<B: Backend>() {
    let generators = pairing::<B>(&[G1::GENERATOR], &[G2::GENERATOR]).unwrap();
    assert_eq!(generators.to_bytes()[..4], [0xb6, 0x89, 0x17, 0xca]);
    assert_eq!(pairing::<B>(&[G1::INFINITY], &[G2::GENERATOR]), Ok(Gt::ONE));

    // More pairs than one Miller loop of the arkworks backends takes.
    let p: Vec<_> = (0..65).map(point::<g1::Config>).collect();
    let q: Vec<_> = (65..130).map(point::<g2::Config>).collect();
    let g1s: Vec<G1> = p.iter().copied().map(ours).collect();
    let g2s: Vec<G2> = q.iter().copied().map(ours).collect();
    let expected = Gt::from_trusted_bytes(array(bytes(Bls12_381::multi_pairing(&p, &q))));
    assert_eq!(pairing::<B>(&g1s, &g2s), Ok(expected));

    let swapped = [ours(point::<g1::Config>(65)), -g1s[0]];
    let partners = [ours(point::<g2::Config>(0)), g2s[0]];
    assert_eq!(pairing_check::<B>(&swapped, &partners), Ok(true));
    assert_eq!(pairing_check::<B>(&[swapped[0], g1s[0]], &partners), Ok(false));
}

macro_rules! on_backend {
    ($($module:ident: $backend:ident),+) => {$(
        mod $module {
            use pairlane_host::$backend;

            use super::*;

            #[test]
            fn scalar_lists_match_arkworks() {
                scalar_lists::<$backend>();
            }

            #[test]
            fn g1_matches_arkworks() {
                group::<$backend, G1, g1::Config>();
            }

            #[test]
            fn g2_matches_arkworks() {
                group::<$backend, G2, g2::Config>();
            }

            #[test]
            fn pairings_match_arkworks() {
                pairings::<$backend>();
            }
        }
    )+};
}
on_backend!(host: Host, rfc163: Rfc163, wasm: Wasm);

#[test]
fn scalar_operators_match_arkworks() {
    let values = [ArkFr::ZERO, ArkFr::ONE, -ArkFr::ONE, scalar(1), scalar(2)];
    for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
        let (x, y) = (Fr::from_ark(a), Fr::from_ark(b));
        assert_eq!([x + y, x - y, x * y, -x].map(|z| z.to_ark()), [a + b, a - b, a * b, -a]);
        assert_eq!(x.to_bytes().to_vec(), bytes(a));
    }
    assert_eq!(
        [Fr::ZERO, Fr::ONE, Fr::from(u128::MAX)].to_vec(),
        list([0, 1, u128::MAX].map(ArkFr::from))
    );
}

#[test]
fn only_the_functions_named_so_reduce_a_scalar() {
    let (little, big) = (ArkFr::MODULUS.to_bytes_le(), ArkFr::MODULUS.to_bytes_be());
    assert_eq!(Fr::from_bytes(&array(little.clone())), Err(Error::InvalidScalar));
    assert_eq!(Fr::from_be_bytes(&array(big.clone())), Err(Error::InvalidScalar));
    assert_eq!([Fr::from_bytes_reduced(&little), Fr::from_be_bytes_reduced(&big)], [Fr::ZERO; 2]);

    let largest = -Fr::ONE;
    assert_eq!(Fr::from_bytes(&largest.to_bytes()), Ok(largest));
    assert_eq!(Fr::from_be_bytes(&largest.to_be_bytes()), Ok(largest));
    assert_eq!(Fr::from(258).to_be_bytes()[30..], [1, 2]);
}

#[test]
fn the_hash_to_a_scalar_is_pinned() {
    // Computed with Python's hashlib from the definition.
    let expected = "f26b4666aa0d5c92c78f01ee1489baeb2866951efe0e47bd4ad41e25dbb3f071";
    assert_eq!(hex::encode(Fr::hash(b"abc").to_bytes()), expected);
}
