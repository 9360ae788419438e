//! Points of the two prime-order groups.

use alloc::vec::Vec;
use core::{fmt::Debug, ops::Neg};

use hex_literal::hex;
use pairlane_engine::{
    Group,
    encoding::{COMPRESSED, INFINITY, LARGER_Y, is_larger, negate},
};

use super::{Fr, join, single};
use crate::{Backend, Error, Function};

/// A point of the prime-order subgroup: [`G1`] or [`G2`].
pub trait Point:
    Copy + Debug + Ord + Neg<Output = Self> + AsRef<[u8]> + Send + Sync + 'static
{
    /// The uncompressed encoding: 96 bytes in G1, 192 in G2.
    type Bytes: Copy + Debug + Ord + AsRef<[u8]> + for<'a> TryFrom<&'a [u8]>;
    /// The compressed encoding: 48 bytes in G1, 96 in G2.
    type Compressed: Copy + Debug + Ord + AsRef<[u8]> + for<'a> TryFrom<&'a [u8]>;

    /// Which group this is.
    const GROUP: Group;
    /// The point at infinity, which is the group's zero.
    const INFINITY: Self;
    /// The standard generator.
    const GENERATOR: Self;

    /// Validates and uncompresses points, all in one call to the backend.
    fn decompress<B: Backend>(points: &[Self::Compressed]) -> Result<Vec<Self>, Error>;

    /// Validates uncompressed points, all in one call to the backend.
    fn validate<B: Backend>(points: &[Self::Bytes]) -> Result<Vec<Self>, Error>;

    /// Takes back what [`Self::to_bytes`] gave, with no check: for a pallet's own storage.
    /// Bytes that a user chose must go through [`Self::validate`] or [`Self::decompress`].
    fn from_trusted_bytes(bytes: Self::Bytes) -> Self;

    /// The uncompressed encoding.
    fn to_bytes(&self) -> Self::Bytes;

    /// The compressed encoding.
    fn compress(&self) -> Self::Compressed;

    /// Σ sᵢ·Pᵢ.
    fn msm<B: Backend>(points: &[Self], scalars: &[Fr]) -> Result<Self, Error>;

    /// sᵢ·Pᵢ for each i.
    fn mul_each<B: Backend>(points: &[Self], scalars: &[Fr]) -> Result<Vec<Self>, Error>;

    /// Σ Pᵢ.
    fn sum<B: Backend>(points: &[Self]) -> Result<Self, Error>;

    /// The hash of `message` by RFC 9380, under a domain separation tag of 1 to 255 bytes.
    fn hash_to_curve<B: Backend>(message: &[u8], dst: &[u8]) -> Result<Self, Error>;

    /// Whether this is the point at infinity.
    fn is_infinity(&self) -> bool {
        *self == Self::INFINITY
    }
}

macro_rules! point {
    (
        $(#[$doc:meta])*
        $name:ident, $half:literal, $generator:expr,
        $decompress:ident, $validate:ident, $msm:ident, $mul_each:ident, $sum:ident, $hash:ident
    ) => {
        $(#[$doc])*
        ///
        /// The ordering is that of the bytes, good for sorting and nothing else.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name([u8; 2 * $half]);

        impl $name {
            fn list(output: Vec<u8>) -> Vec<Self> {
                output.as_chunks().0.iter().copied().map(Self).collect()
            }
        }

        impl Point for $name {
            type Bytes = [u8; 2 * $half];
            type Compressed = [u8; $half];

            const GROUP: Group = Group::$name;
            const INFINITY: Self = {
                let mut bytes = [0; 2 * $half];
                bytes[0] = INFINITY;
                Self(bytes)
            };
            const GENERATOR: Self = Self($generator);

            fn decompress<B: Backend>(points: &[Self::Compressed]) -> Result<Vec<Self>, Error> {
                Function::$decompress.call::<B>(points.as_flattened(), &[]).map(Self::list)
            }

            fn validate<B: Backend>(points: &[Self::Bytes]) -> Result<Vec<Self>, Error> {
                Function::$validate.call::<B>(points.as_flattened(), &[]).map(Self::list)
            }

            fn from_trusted_bytes(bytes: Self::Bytes) -> Self {
                Self(bytes)
            }

            fn to_bytes(&self) -> Self::Bytes {
                self.0
            }

            fn compress(&self) -> Self::Compressed {
                let (x, y) = self.0.split_at($half);
                let mut bytes = [0; $half];
                bytes.copy_from_slice(x);
                bytes[0] |= if is_larger(y) { COMPRESSED | LARGER_Y } else { COMPRESSED };
                bytes
            }

            fn msm<B: Backend>(points: &[Self], scalars: &[Fr]) -> Result<Self, Error> {
                single(&Function::$msm.call::<B>(&join(points), &join(scalars))?).map(Self)
            }

            fn mul_each<B: Backend>(points: &[Self], scalars: &[Fr]) -> Result<Vec<Self>, Error> {
                Function::$mul_each.call::<B>(&join(points), &join(scalars)).map(Self::list)
            }

            fn sum<B: Backend>(points: &[Self]) -> Result<Self, Error> {
                single(&Function::$sum.call::<B>(&join(points), &[])?).map(Self)
            }

            fn hash_to_curve<B: Backend>(message: &[u8], dst: &[u8]) -> Result<Self, Error> {
                single(&Function::$hash.call::<B>(message, dst)?).map(Self)
            }
        }

        impl Neg for $name {
            type Output = Self;
            fn neg(mut self) -> Self {
                negate(&mut self.0[$half..]);
                self
            }
        }

        impl AsRef<[u8]> for $name {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }
    };
}

point! {
    /// A point of G1, the subgroup of order r over Fq.
    G1, 48,
    hex!(
        "17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb"
        "08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1"
    ),
    G1Decompress, G1Validate, G1MsmUnchecked, G1MulEachUnchecked, G1SumUnchecked, HashToG1
}

point! {
    /// A point of G2, the subgroup of order r over Fq2.
    G2, 96,
    hex!(
        "13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e"
        "024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8"
        "0606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be"
        "0ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801"
    ),
    G2Decompress, G2Validate, G2MsmUnchecked, G2MulEachUnchecked, G2SumUnchecked, HashToG2
}
