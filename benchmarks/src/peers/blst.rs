//! blst as a peer, through its own safe functions and those of blstrs.

use blst::{MultiPoint, blst_fp12};
use blstrs::{G1Affine, G1Projective, G2Affine, G2Projective, Scalar};
use pairlane_engine::{Group, Group::*, Operation, Operation::*};

use super::{each, schoolbook, validated, verdict};
use crate::{inputs::Input, race::Contender};

pub const NAME: &str = "blst";

const SCALAR_BITS: usize = 255;
/// Up to here, separate products, which use the endomorphism, can beat blst's MSM.
const FEW: usize = 8;

macro_rules! curve {
    ($module:ident, $affine:ty, $projective:ty) => {
        mod $module {
            use super::*;

            pub fn decode(list: &[u8]) -> Vec<$affine> {
                let read = |point| <$affine>::from_uncompressed_unchecked(point).into_option();
                list.as_chunks().0.iter().filter_map(read).collect()
            }

            pub fn raw<T: Copy>(list: &[u8]) -> Vec<T>
            where
                $affine: AsRef<T>,
            {
                decode(list).iter().map(|point| *point.as_ref()).collect()
            }

            pub fn contenders(operation: Operation, input: &Input) -> Vec<Contender<'static>> {
                if let Decompress(_) = operation {
                    let compressed = input.first.as_chunks().0.to_vec();
                    let work = move || -> Vec<_> {
                        let read = |point| <$affine>::from_compressed(point).into_option();
                        compressed.iter().filter_map(read).collect()
                    };
                    let all = |points: Vec<_>| {
                        points.iter().flat_map(<$affine>::to_uncompressed).collect()
                    };
                    return vec![Contender::new(NAME, work, all)];
                }
                let (points, bases) = (decode(&input.first), raw(&input.first));
                let (integers, scalars) = (input.second.clone(), scalars(&input.second));
                let product = |point: &$affine, scalar: &Scalar| point * scalar;
                let one = |point: $projective| point.to_uncompressed().to_vec();
                let one_raw = |raw| {
                    let mut point = <$projective>::from(<$affine>::default());
                    *point.as_mut() = raw;
                    one(point)
                };
                match operation {
                    Validate(_) => {
                        let valid = |p: &$affine| bool::from(p.is_on_curve() & p.is_torsion_free());
                        vec![Contender::new(
                            NAME,
                            move || points.iter().all(valid),
                            validated(input),
                        )]
                    }
                    Msm(..) => {
                        let work = move || bases.mult(&integers, SCALAR_BITS);
                        let mut routines = vec![Contender::new(NAME, work, one_raw)];
                        if points.len() <= FEW {
                            let work = move || each(&points, &scalars, product).into_iter().sum();
                            routines.push(Contender::new(NAME, work, one));
                        }
                        routines
                    }
                    MulEach(..) => {
                        let all = |products: Vec<_>| products.into_iter().flat_map(one).collect();
                        vec![Contender::new(NAME, move || each(&points, &scalars, product), all)]
                    }
                    Sum(..) => {
                        vec![Contender::new(NAME, move || MultiPoint::add(&bases[..]), one_raw)]
                    }
                    _ => Vec::new(),
                }
            }
        }
    };
}
curve!(g1, G1Affine, G1Projective);
curve!(g2, G2Affine, G2Projective);

pub fn contenders(operation: Operation, input: &Input) -> Vec<Contender<'static>> {
    let encode = |result: Vec<Scalar>| result.iter().flat_map(Scalar::to_bytes_le).collect();
    match operation {
        FrMul => {
            let (a, b) = (scalars(&input.first), scalars(&input.second));
            vec![Contender::new(NAME, move || each(&a, &b, |a, b| a * b), encode)]
        }
        FrBinomialProduct => {
            let roots = scalars(&input.first);
            vec![Contender::new(NAME, move || schoolbook(&roots, Scalar::from(1)), encode)]
        }
        PairingCheck(_) => {
            let (p, q) = (g1::raw(&input.first), g2::raw(&input.second));
            let one = blst_fp12::default();
            let work = move || blst_fp12::miller_loop_n(&q, &p).final_exp() == one;
            vec![Contender::new(NAME, work, verdict)]
        }
        Decompress(G1) | Validate(G1) | Msm(G1, _) | MulEach(G1, _) | Sum(G1, _) => {
            g1::contenders(operation, input)
        }
        _ => g2::contenders(operation, input),
    }
}

/// An MSM in G1 as a sum of single products.
#[cfg(feature = "boundary")]
pub fn naive_msm(name: &str, input: &Input) -> Contender<'static> {
    let (points, scalars) = (g1::decode(&input.first), scalars(&input.second));
    let work = move || points.iter().zip(&scalars).map(|(point, scalar)| point * scalar).sum();
    Contender::new(name, work, |sum: G1Projective| sum.to_uncompressed().to_vec())
}

/// An MSM in G1 in which each thread takes some bytes of every scalar.
#[cfg(feature = "boundary")]
pub fn threaded_msm<'a>(name: &str, input: &Input, pool: &'a rayon::ThreadPool) -> Contender<'a> {
    use rayon::prelude::*;
    let (bases, scalars) = (g1::raw::<blst::blst_p1_affine>(&input.first), input.second.clone());
    let width = 32usize.div_ceil(pool.current_num_threads());
    let share = move |start: usize| {
        let bytes = start..32.min(start + width);
        let digits: Vec<_> = scalars.chunks(32).flat_map(|s| &s[bytes.clone()]).copied().collect();
        let mut place = [0; 32];
        place[start] = 1;
        let mut sum = G1Projective::from(G1Affine::default());
        *sum.as_mut() = bases.mult(&digits, 8 * bytes.len());
        sum * self::scalars(&place)[0]
    };
    let work = move || pool.install(|| (0..32).into_par_iter().step_by(width).map(&share).sum());
    Contender::new(name, work, |sum: G1Projective| sum.to_uncompressed().to_vec())
}

pub fn hash(group: Group, input: &Input) -> Contender<'static> {
    let Input { first: message, second: dst } = input.clone();
    match group {
        G1 => {
            let work = move || G1Projective::hash_to_curve(&message, &dst, &[]);
            Contender::new(NAME, work, |point| point.to_uncompressed().to_vec())
        }
        G2 => {
            let work = move || G2Projective::hash_to_curve(&message, &dst, &[]);
            Contender::new(NAME, work, |point| point.to_uncompressed().to_vec())
        }
    }
}

fn scalars(list: &[u8]) -> Vec<Scalar> {
    list.as_chunks()
        .0
        .iter()
        .filter_map(|bytes| Scalar::from_bytes_le(bytes).into_option())
        .collect()
}
