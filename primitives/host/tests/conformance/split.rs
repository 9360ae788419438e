//! What the twins return outside the subgroup, computed straight from the specification.

use ark_bls12_381::{Bls12_381, Fq, Fq2, Fr, G1Affine, G2Affine, g1, g2};
use ark_ec::{
    AffineRepr, CurveConfig, CurveGroup,
    pairing::Pairing,
    short_weierstrass::{Affine, Projective, SWCurveConfig},
};
use ark_ff::{Field, PrimeField};
use num_bigint::BigUint;
use pairlane_host::Function;

use crate::{
    implementations::Call,
    samples::{bytes, point, scalar, stray},
};

const U: u64 = 0xd201_0000_0001_0000;

fn g1_endomorphism(point: G1Affine) -> G1Affine {
    G1Affine::new_unchecked(point.x * g1::BETA, -point.y)
}

/// The factors of ψ: 1/(1 + i) to the powers (p − 1)/3 and (p − 1)/2.
fn psi_factors() -> [Fq2; 2] {
    let base = Fq2::new(Fq::ONE, Fq::ONE).inverse().unwrap();
    [3u32, 2].map(|part| base.pow(((BigUint::from(Fq::MODULUS) - 1u32) / part).to_u64_digits()))
}

fn g2_endomorphism(point: G2Affine) -> G2Affine {
    let [x_factor, y_factor] = psi_factors();
    G2Affine::new_unchecked(
        point.x.frobenius_map(1) * x_factor,
        -point.y.frobenius_map(1) * y_factor,
    )
}

fn check<C: SWCurveConfig<ScalarField = Fr>>(
    [mul_each, msm]: [Function; 2],
    base: u128,
    endomorphism: fn(Affine<C>) -> Affine<C>,
) {
    let product = |(mut point, scalar): (Affine<C>, Fr)| {
        let (mut rest, mut sum) = (BigUint::from(scalar), Projective::<C>::default());
        while rest != BigUint::ZERO {
            sum += point.mul_bigint((&rest % base).to_u64_digits());
            (rest, point) = (rest / base, endomorphism(point));
        }
        sum
    };
    let (base, one) = (Fr::from(base), Fr::ONE);
    let edges = [one, -one, base - one, base, base + one, -base, Fr::from(u128::MAX)];
    let scalars: Vec<_> = edges.into_iter().chain((0..10).map(scalar)).collect();
    let points: Vec<_> = (1..=scalars.len() as u64).map(stray::<C>).collect();
    let products: Vec<_> =
        points.iter().copied().zip(scalars.iter().copied()).map(product).collect();

    let points: Vec<_> = points.iter().flat_map(bytes).collect();
    let scalars: Vec<_> = scalars.iter().flat_map(bytes).collect();
    let each = products.iter().flat_map(|product| bytes(product.into_affine())).collect();
    assert_eq!(Call::new("strays", mul_each, &points, &scalars).everywhere(), Ok(each));
    let sum = bytes(products.into_iter().sum::<Projective<C>>().into_affine());
    assert_eq!(Call::new("strays", msm, &points, &scalars).everywhere(), Ok(sum));
}

#[test]
fn g1_splits_scalars_in_base_u_squared() {
    let functions = [Function::G1MulEachUnchecked, Function::G1MsmUnchecked];
    check(functions, u128::from(U).pow(2), g1_endomorphism);
}

#[test]
fn g2_splits_scalars_in_base_u() {
    check([Function::G2MulEachUnchecked, Function::G2MsmUnchecked], U.into(), g2_endomorphism);
}

#[test]
fn the_pairing_s_twin_ignores_the_cofactor_part_in_g1() {
    let (p, q) = (point::<g1::Config>(1), point::<g2::Config>(2));
    let cofactor_part = stray::<g1::Config>(1).mul_bigint(Fr::MODULUS).into_affine();
    assert!(!cofactor_part.is_zero());
    assert_eq!(cofactor_part.mul_bigint(g1::Config::COFACTOR).into_affine(), G1Affine::zero());
    let (g1s, g2s) = (bytes((p + cofactor_part).into_affine()), bytes(q));
    let result = Call::new("a stray", Function::PairingUnchecked, &g1s, &g2s).everywhere();
    assert_eq!(result, Ok(bytes(Bls12_381::pairing(p, q))));
}
