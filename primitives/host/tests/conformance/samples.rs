//! Test values, made with arkworks and a hash so that they never change.

use ark_bls12_381::{Fr, g1, g2};
use ark_ec::{
    AffineRepr, CurveGroup,
    short_weierstrass::{Affine, SWCurveConfig},
};
use ark_ff::PrimeField;
use ark_serialize::{CanonicalSerialize, Compress};
use pairlane_host::{Function, Group, shape::Item};
use sha2::{Digest, Sha512};

/// SHA-512 of the seed's eight little-endian bytes, read little-endian, modulo r.
pub fn scalar(seed: u64) -> Fr {
    Fr::from_le_bytes_mod_order(&Sha512::digest(seed.to_le_bytes()))
}

/// The generator times [`scalar`].
pub fn point<C: SWCurveConfig<ScalarField = Fr>>(seed: u64) -> Affine<C> {
    (Affine::<C>::generator() * scalar(seed)).into_affine()
}

/// The point with the least integer x from `seed` up, and the smaller y. It is outside the subgroup.
pub fn stray<C: SWCurveConfig>(seed: u64) -> Affine<C> {
    let point = (seed..).find_map(|x| Affine::<C>::get_point_from_x_unchecked(x.into(), false));
    point.filter(|point| !point.is_in_correct_subgroup_assuming_on_curve()).unwrap()
}

/// A scalar, an uncompressed point or a pairing's result, as arkworks writes it.
pub fn bytes(value: impl CanonicalSerialize) -> Vec<u8> {
    serialize(value, Compress::No)
}

pub fn serialize(value: impl CanonicalSerialize, compress: Compress) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.serialize_with_mode(&mut bytes, compress).unwrap();
    bytes
}

/// What an item of a list can be.
#[derive(Clone, Copy)]
pub enum Sample {
    /// [`scalar`] or [`point`].
    Valid(u64),
    /// Zero, or the point at infinity.
    Zero,
    /// A [`stray`] point. In a list of scalars, the negative of the seed.
    Stray(u64),
}

impl Sample {
    pub fn encode(self, item: Item) -> Vec<u8> {
        match (item, self) {
            (Item::Scalar | Item::Byte, Self::Valid(seed)) => bytes(scalar(seed)),
            (Item::Scalar | Item::Byte, Self::Zero) => bytes(Fr::from(0)),
            (Item::Scalar | Item::Byte, Self::Stray(seed)) => bytes(-Fr::from(seed)),
            (Item::Point(Group::G1), _) => bytes(self.point::<g1::Config>()),
            (Item::Point(Group::G2), _) => bytes(self.point::<g2::Config>()),
            (Item::Compressed(Group::G1), _) => {
                serialize(self.point::<g1::Config>(), Compress::Yes)
            }
            (Item::Compressed(Group::G2), _) => {
                serialize(self.point::<g2::Config>(), Compress::Yes)
            }
        }
    }

    fn point<C: SWCurveConfig<ScalarField = Fr>>(self) -> Affine<C> {
        match self {
            Self::Valid(seed) => point(seed),
            Self::Zero => Affine::identity(),
            Self::Stray(seed) => stray(seed),
        }
    }
}

/// A function's two lists. The second is empty if the function takes only one.
pub fn lists(function: Function, first: &[Sample], second: &[Sample]) -> [Vec<u8>; 2] {
    let list = |samples: &[Sample], item| samples.iter().flat_map(|s| s.encode(item)).collect();
    let items = function.operation().inputs();
    [list(first, items.0), items.1.map_or_else(Vec::new, |item| list(second, item))]
}

/// Valid lists of `count` items.
pub fn valid_lists(function: Function, count: u64) -> [Vec<u8>; 2] {
    let samples: Vec<_> = (0..2 * count).map(Sample::Valid).collect();
    let (first, second) = samples.split_at(count as usize);
    lists(function, first, second)
}
