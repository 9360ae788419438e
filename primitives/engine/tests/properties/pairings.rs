use ark_bls12_381::{Bls12_381, Fr, G1Affine, G2Affine, g1, g2};
use ark_ec::{AffineRepr, CurveGroup, pairing::Pairing as _};
use ark_ff::Zero;
use pairlane_engine::{Error::InvalidPoint, Operation::*, Subgroup::*};

use crate::{
    check,
    curves::{of_small_order, outsider, points},
    encode,
};

#[test]
fn products_of_pairings() {
    for count in (1..=20).chain([64, 65, 515]) {
        let (g1s, mut g2s) = (points::<g1::Config>(count), points::<g2::Config>(count + 1));
        g2s.pop();
        let expected = Bls12_381::multi_pairing(&g1s, &g2s);
        let (first, second) = (encode(&g1s), encode(&g2s));
        check(Pairing(Checked), &first, &second, Ok(encode(&[expected])));
        check(PairingCheck(Unchecked), &first, &second, Ok(vec![expected.is_zero().into()]));
    }
}

#[test]
fn the_twin_ignores_a_g1_cofactor_part() {
    let (p, q, five) = (G1Affine::generator(), G2Affine::generator(), Fr::from(5));
    let shifted = (p * five + of_small_order::<g1::Config>()).into_affine();
    for repeats in [1, 4] {
        let first = encode(&[shifted, -p]).repeat(repeats);
        let second = encode(&[q, (q * five).into_affine()]).repeat(repeats);
        check(PairingCheck(Unchecked), &first, &second, Ok(vec![1]));
        check(PairingCheck(Checked), &first, &second, Err(InvalidPoint));
    }
}

#[test]
fn a_g2_outsider_is_refused_in_every_lane() {
    let order_13 = of_small_order::<g2::Config>();
    for (count, index) in [(1, 0), (3, 1), (10, 9)].into_iter().chain((0..8).map(|i| (8, i))) {
        for bad in [order_13, outsider(index), (order_13 + G2Affine::generator()).into_affine()] {
            for partner in [G1Affine::generator(), G1Affine::zero()] {
                let (mut g1s, mut g2s) = (points::<g1::Config>(count), points(count));
                (g1s[index], g2s[index]) = (partner, bad);
                check(PairingCheck(Unchecked), &encode(&g1s), &encode(&g2s), Err(InvalidPoint));
            }
        }
    }
}
