//! Keys and signatures as calls carry them, and the checks on them in either group.

use alloc::vec::Vec;

use codec::{Decode, DecodeWithMemTracking, Encode};
use frame_support::{Blake2_256, StorageHasher};
use pairlane_host::{G1, G2, Point, SourceGroup};
use pairlane_signature::{Error as Refusal, PublicKey};
use scale_info::TypeInfo;

use crate::{Config, Error};

/// Compressed points of one group.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, DecodeWithMemTracking, TypeInfo)]
pub enum Points {
    /// In G1.
    G1(Vec<[u8; 48]>),
    /// In G2.
    G2(Vec<[u8; 96]>),
}

/// Compressed keys, and their signature in the other group.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, DecodeWithMemTracking, TypeInfo)]
pub enum Signed {
    /// As in Ethereum.
    KeysInG1(Vec<[u8; 48]>, [u8; 96]),
    /// As in drand's quicknet.
    KeysInG2(Vec<[u8; 96]>, [u8; 48]),
}

/// What a signature is claimed to be, with its DST and messages.
pub(crate) enum Check<'a> {
    Distinct(&'a [u8], &'a [Vec<u8>]),
    Shared(&'a [u8], &'a [u8]),
    Possession,
}

impl Points {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::G1(points) => points.len(),
            Self::G2(points) => points.len(),
        }
    }

    pub(crate) fn sum<T: Config>(&self) -> Result<Vec<u8>, Error<T>> {
        fn sum<T: Config, P: Point>(points: &[P::Compressed]) -> Result<Vec<u8>, Refusal> {
            let points = P::decompress::<T::Backend>(points)?;
            Ok(pairlane_signature::aggregate::<T::Backend, P>(&points)?
                .compress()
                .as_ref()
                .to_vec())
        }
        Ok(match self {
            Self::G1(points) => sum::<T, G1>(points)?,
            Self::G2(points) => sum::<T, G2>(points)?,
        })
    }
}

impl Signed {
    pub(crate) fn keys(&self) -> Points {
        match self {
            Self::KeysInG1(keys, _) => Points::G1(keys.clone()),
            Self::KeysInG2(keys, _) => Points::G2(keys.clone()),
        }
    }

    /// What the events call these keys having signed these messages.
    pub fn statement(&self, dst: &[u8], messages: &[Vec<u8>]) -> [u8; 32] {
        (self.keys(), dst, messages).using_encoded(Blake2_256::hash)
    }

    pub(crate) fn check<T: Config>(&self, check: Check) -> Result<(), Error<T>> {
        let holds = match self {
            Self::KeysInG1(keys, signature) => check.holds::<T, G1>(keys, *signature)?,
            Self::KeysInG2(keys, signature) => check.holds::<T, G2>(keys, *signature)?,
        };
        holds.then_some(()).ok_or(Error::FalseSignature)
    }
}

impl Check<'_> {
    fn holds<T: Config, K: SourceGroup>(
        self,
        keys: &[K::Compressed],
        signature: <K::Other as Point>::Compressed,
    ) -> Result<bool, Refusal> {
        let keys = PublicKey::<K>::decompress::<T::Backend>(keys)?;
        let signature = &K::Other::decompress::<T::Backend>(&[signature])?[0];
        match self {
            Self::Distinct(dst, messages) => {
                let signed: Vec<_> =
                    keys.into_iter().zip(messages.iter().map(Vec::as_slice)).collect();
                pairlane_signature::verify_aggregate::<T::Backend, K>(&signed, dst, signature)
            }
            Self::Shared(dst, message) => {
                let keys: Vec<_> = keys.into_iter().map(PublicKey::assume_proven).collect();
                pairlane_signature::verify_fast_aggregate::<T::Backend, K>(
                    &keys, dst, message, signature,
                )
            }
            Self::Possession => Ok(keys[0].verify_possession::<T::Backend>(signature)?.is_some()),
        }
    }
}

impl<T> From<Refusal> for Error<T> {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::KeyAtInfinity => Self::KeyAtInfinity,
            Refusal::Empty | Refusal::Backend(pairlane_host::Error::EmptyList) => {
                Self::WrongKeyCount
            }
            Refusal::RepeatedMessage => Self::RepeatedMessage,
            Refusal::Backend(pairlane_host::Error::InvalidPoint) => Self::MalformedPoint,
            Refusal::Backend(_) => Self::TooLarge,
        }
    }
}
