//! Scalars.

use alloc::vec::Vec;
use core::ops::{Add, Mul, Neg, Sub};

use ark_ff::PrimeField;
use pairlane_engine::encoding::{is_scalar, read_scalar, write_scalar};
use sha2::{Digest, Sha512};

use super::{join, single};
use crate::{Backend, Error, Function};

type ArkFr = ark_bls12_381::Fr;

/// An integer modulo the group order r.
///
/// The operators work in place, one value at a time; the functions on lists call the backend.
/// The ordering is that of the bytes, good for sorting and nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fr([u8; 32]);

impl Fr {
    /// Zero.
    pub const ZERO: Self = Self([0; 32]);
    /// One.
    pub const ONE: Self = {
        let mut bytes = [0; 32];
        bytes[0] = 1;
        Self(bytes)
    };

    /// Reads 32 little-endian bytes. An integer of r or more is refused, never reduced.
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        if is_scalar(bytes) { Ok(Self(*bytes)) } else { Err(Error::InvalidScalar) }
    }

    /// Reads 32 big-endian bytes. An integer of r or more is refused, never reduced.
    pub fn from_be_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        let mut bytes = *bytes;
        bytes.reverse();
        Self::from_bytes(&bytes)
    }

    /// Reduces a little-endian integer of any length modulo r. Several inputs give each scalar,
    /// so never read a nullifier or another public input this way.
    pub fn from_bytes_reduced(bytes: &[u8]) -> Self {
        Self::from_ark(ArkFr::from_le_bytes_mod_order(bytes))
    }

    /// Reduces a big-endian integer of any length modulo r. See [`Self::from_bytes_reduced`].
    pub fn from_be_bytes_reduced(bytes: &[u8]) -> Self {
        Self::from_ark(ArkFr::from_be_bytes_mod_order(bytes))
    }

    /// Maps any bytes, such as an account or a set's element, to a scalar: SHA-512 of
    /// `pairlane/hash-to-scalar/v1` and then the bytes, read little-endian, modulo r.
    pub fn hash(bytes: &[u8]) -> Self {
        let digest = Sha512::new_with_prefix(b"pairlane/hash-to-scalar/v1").chain_update(bytes);
        Self::from_bytes_reduced(&digest.finalize())
    }

    /// The 32 little-endian bytes.
    pub const fn to_bytes(&self) -> [u8; 32] {
        self.0
    }

    /// The 32 big-endian bytes.
    pub fn to_be_bytes(&self) -> [u8; 32] {
        let mut bytes = self.0;
        bytes.reverse();
        bytes
    }

    /// The same scalar as arkworks' `value`.
    pub fn from_ark(value: ArkFr) -> Self {
        Self(write_scalar(&value.into_bigint()))
    }

    /// The same scalar as arkworks' type.
    pub fn to_ark(&self) -> ArkFr {
        self.limbs() * ArkFr::new_unchecked(ArkFr::R2)
    }

    /// aᵢ·bᵢ for each i.
    pub fn mul_each<B: Backend>(a: &[Self], b: &[Self]) -> Result<Vec<Self>, Error> {
        Self::list::<B>(Function::FrMul, a, b)
    }

    /// aᵢ + bᵢ for each i.
    pub fn add_each<B: Backend>(a: &[Self], b: &[Self]) -> Result<Vec<Self>, Error> {
        Self::list::<B>(Function::FrAdd, a, b)
    }

    /// 1/aᵢ for each i. Zero is refused.
    pub fn invert_each<B: Backend>(a: &[Self]) -> Result<Vec<Self>, Error> {
        Self::list::<B>(Function::FrInverse, a, &[])
    }

    /// Σ aᵢ·bᵢ.
    pub fn inner_product<B: Backend>(a: &[Self], b: &[Self]) -> Result<Self, Error> {
        single(&Function::FrInnerProduct.call::<B>(&join(a), &join(b))?).map(Self)
    }

    /// The n + 1 coefficients of ∏(x + aᵢ), lowest first.
    pub fn binomial_product<B: Backend>(a: &[Self]) -> Result<Vec<Self>, Error> {
        Self::list::<B>(Function::FrBinomialProduct, a, &[])
    }

    fn list<B: Backend>(function: Function, a: &[Self], b: &[Self]) -> Result<Vec<Self>, Error> {
        let output = function.call::<B>(&join(a), &join(b))?;
        Ok(output.as_chunks().0.iter().copied().map(Self).collect())
    }

    /// Sums need no Montgomery form: arkworks adds whatever limbs it is given, modulo r.
    fn limbs(self) -> ArkFr {
        ArkFr::new_unchecked(read_scalar(&self.0))
    }

    fn from_limbs(limbs: ArkFr) -> Self {
        Self(write_scalar(&limbs.0))
    }
}

impl AsRef<[u8]> for Fr {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl From<u128> for Fr {
    fn from(value: u128) -> Self {
        let mut bytes = [0; 32];
        bytes[..16].copy_from_slice(&value.to_le_bytes());
        Self(bytes)
    }
}

impl Add for Fr {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::from_limbs(self.limbs() + other.limbs())
    }
}

impl Sub for Fr {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::from_limbs(self.limbs() - other.limbs())
    }
}

impl Neg for Fr {
    type Output = Self;
    fn neg(self) -> Self {
        Self::from_limbs(-self.limbs())
    }
}

impl Mul for Fr {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        // With one factor in Montgomery form, the Montgomery product is the plain one.
        Self::from_limbs(self.to_ark() * other.limbs())
    }
}
