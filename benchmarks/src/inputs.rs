//! Reproducible inputs, in the bytes of the byte API.

use ark_bls12_381::{Fr, G1Projective, G2Projective};
use ark_ec::CurveGroup;
use ark_ff::{AdditiveGroup, UniformRand};
use ark_serialize::{CanonicalSerialize, Compress};
use ark_std::rand::{SeedableRng, rngs::StdRng};
use pairlane_engine::{Group, Operation, encoding, shape::Item};

/// The domain separation tag of every hash.
const DST: &[u8] = b"PAIRLANE-BENCHMARK-with-BLS12381_XMD:SHA-256_SSWU_RO_";

/// The lists of an operation. One that takes a single list has an empty `second`.
#[derive(Clone)]
pub struct Input {
    pub first: Vec<u8>,
    pub second: Vec<u8>,
}

impl Input {
    /// Random points and full-width scalars. The product of the pairings of two or more pairs is
    /// one, so that a wrong result shows in the verdict.
    pub fn random(operation: Operation, size: usize) -> Self {
        let rng = &mut StdRng::seed_from_u64(size as u64);
        match operation.inputs() {
            (_, Some(Item::Point(_))) => pairs(size, rng),
            (Item::Byte, _) => Self { first: list(Item::Byte, size, rng), second: DST.to_vec() },
            (first, second) => Self {
                first: list(first, size, rng),
                second: second.map_or_else(Vec::new, |item| list(item, size, rng)),
            },
        }
    }

    /// Changes to a random input that send a bucket method into its exceptional cases, or pile up
    /// in one bucket. "P" is an item of the first list, and "s" one of the second.
    pub fn crafted(&self, operation: Operation) -> [(&'static str, Self); 5] {
        let (Self { first, second }, (item, _)) = (self, operation.inputs());
        let size = first.len() / item.bytes();
        let point = &first[..item.bytes()];
        let mut opposite = point.to_vec();
        match item {
            Item::Point(_) => encoding::negate(&mut opposite[point.len() / 2..]),
            Item::Compressed(_) => opposite[0] ^= encoding::LARGER_Y,
            Item::Byte | Item::Scalar => {}
        }
        let repeated = point.repeat(size);
        let alternating = [point, &opposite].concat().repeat(size)[..first.len()].to_vec();
        let equal = second[..second.len() / size].repeat(size);
        let input =
            |first: &[u8], second: &[u8]| Self { first: first.into(), second: second.into() };
        [
            ("one P", input(&repeated, second)),
            ("±P", input(&alternating, second)),
            ("one s", input(first, &equal)),
            ("one P, one s", input(&repeated, &equal)),
            ("±P, one s", input(&alternating, &equal)),
        ]
    }

    pub fn bytes(&self) -> usize {
        self.first.len() + self.second.len()
    }
}

/// Scalars or uncompressed points, end to end.
pub fn encode<T: CanonicalSerialize>(items: &[T]) -> Vec<u8> {
    encode_as(items, Compress::No)
}

fn encode_as<T: CanonicalSerialize>(items: &[T], compress: Compress) -> Vec<u8> {
    let mut bytes = Vec::new();
    for item in items {
        item.serialize_with_mode(&mut bytes, compress).expect("a vector takes any write");
    }
    bytes
}

fn list(item: Item, size: usize, rng: &mut StdRng) -> Vec<u8> {
    let (group, compress) = match item {
        Item::Byte => return (0..size).map(|_| u8::rand(rng)).collect(),
        Item::Scalar => return encode(&(0..size).map(|_| Fr::rand(rng)).collect::<Vec<_>>()),
        Item::Compressed(group) => (group, Compress::Yes),
        Item::Point(group) => (group, Compress::No),
    };
    match group {
        Group::G1 => encode_as(&points::<G1Projective>(size, rng).0, compress),
        Group::G2 => encode_as(&points::<G2Projective>(size, rng).0, compress),
    }
}

/// Points and their discrete logarithms. Each is twice the last plus a fixed point: cheap to make,
/// and without the equal partial sums that an arithmetic progression would bring.
fn points<G: CurveGroup<ScalarField = Fr>>(
    size: usize,
    rng: &mut StdRng,
) -> (Vec<G::Affine>, Vec<Fr>) {
    let (start, step) = (Fr::rand(rng), Fr::rand(rng));
    let step_point = (G::generator() * step).into_affine();
    let next = |(point, log): &(G, Fr)| Some((point.double() + step_point, log.double() + step));
    let (points, logs): (Vec<G>, _) =
        std::iter::successors(Some((G::generator() * start, start)), next).take(size).unzip();
    (G::normalize_batch(&points), logs)
}

fn pairs(size: usize, rng: &mut StdRng) -> Input {
    let (mut g1s, a) = points::<G1Projective>(size, rng);
    let (g2s, b) = points::<G2Projective>(size, rng);
    if size > 1 {
        let rest: Fr = a.iter().zip(&b).skip(1).map(|(a, b)| a * b).sum();
        g1s[0] = (g1s[0] * (-rest / (a[0] * b[0]))).into_affine();
    }
    Input { first: encode(&g1s), second: encode(&g2s) }
}
