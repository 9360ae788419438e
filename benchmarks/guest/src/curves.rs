//! The five curves of Substrate's host-function proposal, on arkworks and on `sp-crypto-ec-utils`.

use alloc::vec::Vec;
use core::{hint::black_box, iter};

use ark_ec::{AffineRepr, CurveGroup, pairing::Pairing};
use ark_ff::{Field, PrimeField};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize};
use codec::{Decode, Encode};
use sp_crypto_ec_utils as upstream;

/// Where arkworks does the arithmetic.
#[derive(Clone, Copy, Encode, Decode)]
pub enum Place {
    /// In the caller's own code, be that Wasm or native.
    Here,
    /// Behind the host functions of `sp-crypto-ec-utils`.
    OnHost,
}

/// What is done with two lists.
#[derive(Clone, Copy, PartialEq, Encode, Decode)]
pub enum Work {
    /// They are decoded, and a constant is encoded.
    Empty,
    /// The product of their pairings, or their MSM.
    Whole,
    /// The first point, made projective, times the first scalar.
    MulProjective,
    /// The first point times the first scalar.
    MulAffine,
}

type Run = fn(Work, &[u8], &[u8]) -> Option<Vec<u8>>;

/// A pairing, or a group.
pub struct Subject {
    /// The curve, then `pairing` or the group.
    pub name: &'static str,
    /// Two lists of this many items, uncompressed.
    pub input: fn(usize) -> [Vec<u8>; 2],
    here: Run,
    on_host: Run,
}

impl Subject {
    /// The result, uncompressed. Points are not validated.
    pub fn run(&self, place: Place, work: Work, first: &[u8], second: &[u8]) -> Option<Vec<u8>> {
        match place {
            Place::Here => (self.here)(work, first, second),
            Place::OnHost => (self.on_host)(work, first, second),
        }
    }

    const fn pairing<Here: Pairing, OnHost: Pairing>(name: &'static str) -> Self {
        let input = |count| [points::<Here::G1>(count), points::<Here::G2>(count)];
        Self { name, input, here: pair::<Here>, on_host: pair::<OnHost> }
    }

    const fn group<Here: CurveGroup, OnHost: CurveGroup>(name: &'static str) -> Self {
        let input = |count| [points::<Here>(count), encode(&scalars::<Here::ScalarField>(count))];
        Self { name, input, here: multiply::<Here>, on_host: multiply::<OnHost> }
    }
}

macro_rules! subjects {
    ($($name:literal: $kind:ident $here:ident / $on_host:ident :: $item:ident;)+) => {
        /// Everything that the proposal times, in its order.
        pub const SUBJECTS: &[Subject] =
            &[$(Subject::$kind::<$here::$item, upstream::$on_host::$item>($name)),+];
    };
}

subjects! {
    "BLS12-381 pairing": pairing ark_bls12_381 / bls12_381::Bls12_381;
    "BLS12-381 G1": group ark_bls12_381 / bls12_381::G1Projective;
    "BLS12-381 G2": group ark_bls12_381 / bls12_381::G2Projective;
    "BLS12-377 pairing": pairing ark_bls12_377 / bls12_377::Bls12_377;
    "BLS12-377 G1": group ark_bls12_377 / bls12_377::G1Projective;
    "BLS12-377 G2": group ark_bls12_377 / bls12_377::G2Projective;
    "BW6-761 pairing": pairing ark_bw6_761 / bw6_761::BW6_761;
    "BW6-761 G1": group ark_bw6_761 / bw6_761::G1Projective;
    "BW6-761 G2": group ark_bw6_761 / bw6_761::G2Projective;
    "Bandersnatch, Weierstrass": group ark_ed_on_bls12_381_bandersnatch / ed_on_bls12_381_bandersnatch::SWProjective;
    "Bandersnatch, Edwards": group ark_ed_on_bls12_381_bandersnatch / ed_on_bls12_381_bandersnatch::EdwardsProjective;
    "Edwards on BLS12-377": group ark_ed_on_bls12_377 / ed_on_bls12_377::EdwardsProjective;
}

fn pair<E: Pairing>(work: Work, first: &[u8], second: &[u8]) -> Option<Vec<u8>> {
    let (g1s, g2s) = black_box((decode::<E::G1Affine>(first), decode::<E::G2Affine>(second)));
    let product = match work {
        Work::Empty => E::TargetField::ONE,
        _ => E::multi_pairing(g1s, g2s).0,
    };
    Some(encode(&[product]))
}

fn multiply<G: CurveGroup>(work: Work, first: &[u8], second: &[u8]) -> Option<Vec<u8>> {
    let (points, scalars) = black_box((decode::<G::Affine>(first), decode(second)));
    let (point, scalar) = (points.first()?, G::ScalarField::into_bigint(*scalars.first()?));
    let product = match work {
        Work::Empty => G::generator(),
        Work::Whole => G::msm(&points, &scalars).ok()?,
        Work::MulProjective => point.into_group().mul_bigint(scalar),
        Work::MulAffine => point.mul_bigint(scalar),
    };
    Some(encode(&[product.into_affine()]))
}

/// Full-width, and unrelated as far as an MSM can tell.
fn scalars<F: PrimeField>(count: usize) -> Vec<F> {
    let start = F::from_le_bytes_mod_order(&[0xa7; 64]);
    iter::successors(Some(start), |scalar| Some(scalar.square() + start)).take(count).collect()
}

fn points<G: CurveGroup>(count: usize) -> Vec<u8> {
    let step = G::generator() * scalars::<G::ScalarField>(1)[0];
    let points = iter::successors(Some(step), |point| Some(point.double() + G::generator()));
    encode(&points.take(count).map(G::into_affine).collect::<Vec<_>>())
}

fn decode<T: CanonicalDeserialize>(mut list: &[u8]) -> Vec<T> {
    iter::from_fn(|| T::deserialize_uncompressed_unchecked(&mut list).ok()).collect()
}

fn encode<T: CanonicalSerialize>(items: &[T]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for item in items {
        item.serialize_uncompressed(&mut bytes).expect("a vector takes any write");
    }
    bytes
}
