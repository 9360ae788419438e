//! Points as calls carry them: compressed, and not yet validated.

use alloc::vec::Vec;

use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use pairlane_host::{Backend, Error, Fr, G1, Group, Point};
use scale_info::TypeInfo;

use crate::{Bezout, SourceGroup, kzg::Opening};

/// Powers in one page of a stored setup.
pub const PAGE: u32 = 64;

/// An element of a set: 32 little-endian bytes, below r.
pub type Element = [u8; 32];

/// An accumulator, or a witness of membership, in either group.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Encode,
    Decode,
    DecodeWithMemTracking,
    MaxEncodedLen,
    TypeInfo,
)]
pub enum Commitment {
    /// In G1.
    G1([u8; 48]),
    /// In G2.
    G2([u8; 96]),
}

/// A witness of non-membership. It has one point in each group, wherever the accumulator is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, DecodeWithMemTracking, TypeInfo)]
pub struct Absence {
    /// \[b\] for an accumulator in G1, and \[a\] for one in G2.
    pub g1: [u8; 48],
    /// The other one.
    pub g2: [u8; 96],
}

/// A KZG opening: the polynomial behind `commitment` is `value` at `point`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, DecodeWithMemTracking, TypeInfo)]
pub struct OpeningClaim {
    /// The commitment, in G1.
    pub commitment: [u8; 48],
    /// A little-endian scalar.
    pub point: [u8; 32],
    /// A little-endian scalar.
    pub value: [u8; 32],
    /// The proof, in G1.
    pub proof: [u8; 48],
}

/// The next powers of a setup in one group.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, DecodeWithMemTracking, TypeInfo)]
pub enum Powers {
    /// In G1.
    G1(Vec<[u8; 48]>),
    /// In G2.
    G2(Vec<[u8; 96]>),
}

impl Commitment {
    /// The compressed form of `point`.
    pub fn of<P: Point>(point: &P) -> Self {
        let bytes = point.compress();
        match P::GROUP {
            Group::G1 => Self::G1(core::array::from_fn(|i| bytes.as_ref()[i])),
            Group::G2 => Self::G2(core::array::from_fn(|i| bytes.as_ref()[i])),
        }
    }

    /// From 48 or 96 bytes.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        bytes.try_into().map(Self::G1).or_else(|_| bytes.try_into().map(Self::G2)).ok()
    }

    /// The compressed point.
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::G1(bytes) => bytes,
            Self::G2(bytes) => bytes,
        }
    }

    /// Which group it claims to be in.
    pub const fn group(&self) -> Group {
        match self {
            Self::G1(_) => Group::G1,
            Self::G2(_) => Group::G2,
        }
    }

    /// The validated point. One of the other group is invalid.
    pub fn open<B: Backend, P: Point>(&self) -> Result<P, Error> {
        let bytes = self.bytes().try_into().map_err(|_| Error::InvalidPoint)?;
        P::decompress::<B>(&[bytes])?.pop().ok_or(Error::InvalidPoint)
    }
}

impl Absence {
    /// The compressed form of `witness`.
    pub fn of<A: SourceGroup>(witness: &Bezout<A>) -> Self {
        let mut absence = Self { g1: [0; 48], g2: [0; 96] };
        for point in [Commitment::of(&witness.a), Commitment::of(&witness.b)] {
            match point {
                Commitment::G1(bytes) => absence.g1 = bytes,
                Commitment::G2(bytes) => absence.g2 = bytes,
            }
        }
        absence
    }

    /// The validated witness, for an accumulator in `A`.
    pub fn open<B: Backend, A: SourceGroup>(&self) -> Result<Bezout<A>, Error> {
        let (g1, g2) = (Commitment::G1(self.g1), Commitment::G2(self.g2));
        let (b, a) = if A::GROUP == Group::G1 { (g1, g2) } else { (g2, g1) };
        Ok(Bezout { a: a.open::<B, _>()?, b: b.open::<B, _>()? })
    }
}

impl OpeningClaim {
    /// The compressed form of `opening`.
    pub fn of(opening: &Opening) -> Self {
        Self {
            commitment: opening.commitment.compress(),
            point: opening.point.to_bytes(),
            value: opening.value.to_bytes(),
            proof: opening.proof.compress(),
        }
    }

    /// The validated opening.
    pub fn open<B: Backend>(&self) -> Result<Opening, Error> {
        let (point, value) = (Fr::from_bytes(&self.point)?, Fr::from_bytes(&self.value)?);
        let points = G1::decompress::<B>(&[self.commitment, self.proof])?;
        Ok(Opening { commitment: points[0], point, value, proof: points[1] })
    }
}
