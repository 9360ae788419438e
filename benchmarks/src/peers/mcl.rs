//! mcl as a peer.

use mcl_rust::{Fp, Fp2, Fr, G1, G2, GT};
use pairlane_engine::{
    Group, Operation,
    Operation::*,
    encoding::{FQ_BYTES, SCALAR_BYTES},
};

use super::{each, schoolbook, validated, verdict};
use crate::{inputs::Input, race::Contender};

pub const NAME: &str = "mcl";

/// A field whose elements convert from and to the Zcash encoding.
trait Coordinate {
    fn one() -> Self;
    fn read(bytes: &[u8]) -> Self;
    fn write(&self) -> Vec<u8>;
}

impl Coordinate for Fp {
    fn one() -> Self {
        Self::from_int(1)
    }

    fn read(bytes: &[u8]) -> Self {
        let mut element = Self::zero();
        element.set_little_endian(&bytes.iter().rev().copied().collect::<Vec<_>>());
        element
    }

    fn write(&self) -> Vec<u8> {
        self.serialize().into_iter().rev().collect()
    }
}

impl Coordinate for Fp2 {
    fn one() -> Self {
        Self { d: [Fp::one(), Fp::zero()] }
    }

    fn read(bytes: &[u8]) -> Self {
        Self { d: [Fp::read(&bytes[FQ_BYTES..]), Fp::read(&bytes[..FQ_BYTES])] }
    }

    fn write(&self) -> Vec<u8> {
        [self.d[1].write(), self.d[0].write()].concat()
    }
}

macro_rules! curve {
    ($module:ident, $point:ident, $field:ident, $reader:ty) => {
        mod $module {
            use super::*;

            pub fn decode(list: &[u8]) -> Vec<$point> {
                let read = |point: &[u8]| {
                    let (x, y) = point.split_at(point.len() / 2);
                    $point { x: $field::read(x), y: $field::read(y), z: $field::one() }
                };
                list.chunks(Group::$point.uncompressed_bytes()).map(read).collect()
            }

            fn into_new(write: impl FnOnce(&mut $point)) -> $point {
                let mut point = $point::zero();
                write(&mut point);
                point
            }

            fn one(point: $point) -> Vec<u8> {
                let affine = into_new(|out| $point::normalize(out, &point));
                [affine.x.write(), affine.y.write()].concat()
            }

            fn all(points: Vec<$point>) -> Vec<u8> {
                points.into_iter().flat_map(one).collect()
            }

            /// mcl reads its own compressed form, at the same cost: a square root and a subgroup
            /// test.
            fn decompress(input: &Input) -> Contender<'static> {
                let uncompress = |point| {
                    let point = <$reader>::from_compressed_unchecked(point);
                    point.unwrap().to_uncompressed()
                };
                let list: Vec<u8> = input.first.as_chunks().0.iter().flat_map(uncompress).collect();
                let compressed: Vec<_> = decode(&list).iter().map($point::serialize).collect();
                let read = |bytes: &Vec<u8>| {
                    let mut point = $point::zero();
                    point.deserialize(bytes).then_some(point)
                };
                Contender::new(NAME, move || compressed.iter().filter_map(read).collect(), all)
            }

            pub fn contenders(operation: Operation, input: &Input) -> Vec<Contender<'static>> {
                if let Decompress(_) = operation {
                    return vec![decompress(input)];
                }
                let (points, scalars) = (decode(&input.first), scalars(&input.second));
                let product = |p: &$point, s: &Fr| into_new(|out| $point::mul(out, p, s));
                vec![match operation {
                    Validate(_) => {
                        let work = move || points.iter().all($point::is_valid);
                        Contender::new(NAME, work, validated(input))
                    }
                    Msm(..) if points.len() == 1 => {
                        Contender::new(NAME, move || product(&points[0], &scalars[0]), one)
                    }
                    Msm(..) => {
                        let work = move || into_new(|out| $point::mul_vec(out, &points, &scalars));
                        Contender::new(NAME, work, one)
                    }
                    MulEach(..) => {
                        Contender::new(NAME, move || each(&points, &scalars, product), all)
                    }
                    Sum(..) => {
                        let work = move || into_new(|sum| points.iter().for_each(|p| *sum += p));
                        Contender::new(NAME, work, one)
                    }
                    _ => return Vec::new(),
                }]
            }
        }
    };
}
curve!(g1, G1, Fp, blstrs::G1Affine);
curve!(g2, G2, Fp2, blstrs::G2Affine);

pub fn contenders(operation: Operation, input: &Input) -> Vec<Contender<'static>> {
    let encode = |result: Vec<Fr>| result.iter().flat_map(Fr::serialize).collect();
    match operation {
        FrMul => {
            let (a, b) = (scalars(&input.first), scalars(&input.second));
            vec![Contender::new(NAME, move || each(&a, &b, |a, b| a * b), encode)]
        }
        FrBinomialProduct => {
            let roots = scalars(&input.first);
            vec![Contender::new(NAME, move || schoolbook(&roots, Fr::from_int(1)), encode)]
        }
        PairingCheck(_) => {
            let (p, q) = (g1::decode(&input.first), g2::decode(&input.second));
            vec![Contender::new(NAME, move || pairing_check(&p, &q), verdict)]
        }
        Decompress(group) | Validate(group) | Msm(group, _) | MulEach(group, _) | Sum(group, _) => {
            match group {
                Group::G1 => g1::contenders(operation, input),
                Group::G2 => g2::contenders(operation, input),
            }
        }
        _ => Vec::new(),
    }
}

fn pairing_check(g1s: &[G1], g2s: &[G2]) -> bool {
    let (mut product, mut value) = (GT::from_int(1), GT::zero());
    for (p, q) in g1s.iter().zip(g2s) {
        mcl_rust::miller_loop(&mut value, p, q);
        product *= &value;
    }
    mcl_rust::final_exp(&mut value, &product);
    value.is_one()
}

fn scalars(list: &[u8]) -> Vec<Fr> {
    let read = |bytes: &[u8]| {
        let mut scalar = Fr::zero();
        scalar.deserialize(bytes).then_some(scalar)
    };
    list.chunks(SCALAR_BYTES).filter_map(read).collect()
}
