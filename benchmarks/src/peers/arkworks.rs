//! arkworks as a peer.

use ark_bls12_381::{Bls12_381, Fr, G1Affine, G2Affine, g1, g2};
use ark_ec::{
    AffineRepr, CurveGroup, VariableBaseMSM,
    pairing::Pairing,
    scalar_mul::glv::GLVConfig,
    short_weierstrass::{Affine, Projective},
};
use ark_ff::{Field, PrimeField, Zero};
use ark_serialize::CanonicalDeserialize;
use pairlane_engine::{Group, Operation, Operation::*, shape::Item};

use super::{each, schoolbook, validated, verdict};
use crate::{
    inputs::{Input, encode},
    race::Contender,
};

pub const NAME: &str = "arkworks";

/// Up to here, separate products can beat arkworks' MSM, which starts a thread pool.
const FEW: usize = 16;

pub fn contenders(operation: Operation, input: &Input) -> Vec<Contender<'static>> {
    let scalars = |result: Vec<Fr>| encode(&result);
    vec![match operation {
        FrMul => {
            let (a, b) = (decode::<Fr>(&input.first), decode::<Fr>(&input.second));
            Contender::new(NAME, move || each(&a, &b, |a, b| a * b), scalars)
        }
        FrBinomialProduct => {
            let roots = decode(&input.first);
            Contender::new(NAME, move || schoolbook(&roots, Fr::ONE), scalars)
        }
        PairingCheck(_) => {
            let (p, q) = (decode::<G1Affine>(&input.first), decode::<G2Affine>(&input.second));
            Contender::new(NAME, move || Bls12_381::multi_pairing(&p, &q).is_zero(), verdict)
        }
        _ => {
            return match operation.inputs().0 {
                Item::Point(Group::G1) | Item::Compressed(Group::G1) => {
                    on_curve::<g1::Config>(operation, input)
                }
                _ => on_curve::<g2::Config>(operation, input),
            };
        }
    }]
}

fn on_curve<C: GLVConfig<ScalarField = Fr>>(
    operation: Operation,
    input: &Input,
) -> Vec<Contender<'static>> {
    if let Decompress(group) = operation {
        let bytes = input.first.clone();
        let read = |point: &[u8]| Affine::<C>::deserialize_compressed(point).ok();
        let work = move || -> Option<Vec<_>> {
            bytes.chunks(group.compressed_bytes()).map(read).collect()
        };
        return vec![Contender::new(NAME, work, |points| encode(&points.unwrap_or_default()))];
    }
    let (points, scalars) = (decode::<Affine<C>>(&input.first), decode::<Fr>(&input.second));
    let one = |point: Projective<C>| encode(&[point.into_affine()]);
    let product =
        |point: &Affine<C>, scalar: &Fr| C::glv_mul_projective(point.into_group(), *scalar);
    match operation {
        Validate(_) => {
            let valid =
                |p: &Affine<C>| p.is_on_curve() && p.is_in_correct_subgroup_assuming_on_curve();
            vec![Contender::new(NAME, move || points.iter().all(valid), validated(input))]
        }
        Msm(..) => {
            let bases = points.clone();
            let integers: Vec<_> = scalars.iter().map(|scalar| scalar.into_bigint()).collect();
            let mut routines =
                vec![Contender::new(NAME, move || Projective::msm_bigint(&bases, &integers), one)];
            if points.len() <= FEW {
                let work = move || each(&points, &scalars, product).into_iter().sum();
                routines.push(Contender::new(NAME, work, one));
            }
            routines
        }
        MulEach(..) => {
            let all = |products: Vec<_>| encode(&Projective::normalize_batch(&products));
            vec![Contender::new(NAME, move || each(&points, &scalars, product), all)]
        }
        Sum(..) => vec![Contender::new(NAME, move || points.iter().sum(), one)],
        _ => Vec::new(),
    }
}

fn decode<T: CanonicalDeserialize>(mut list: &[u8]) -> Vec<T> {
    std::iter::from_fn(|| T::deserialize_uncompressed_unchecked(&mut list).ok()).collect()
}
