//! The life of a stored key.

use alloc::vec::Vec;
use core::marker::PhantomData;

use codec::{Decode, Encode, MaxEncodedLen};
use frame_support::{
    BoundedVec, ensure,
    traits::{Consideration, Footprint, Get},
};
use pairlane_groth16::PreparedKey;
use scale_info::TypeInfo;
use sp_runtime::{DispatchError, DispatchResult};

use crate::{
    Config, Deposits, Error, Event, KeyHash, Keys, Pallet, PreparedKeys, RevokedKeys, Shape,
    VerifyingKey,
};

/// A stored key's shape, and what keeps it stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub struct KeyInfo {
    /// The sizes that its proofs must have.
    pub shape: Shape,
    /// How many accounts hold a deposit on it.
    pub holders: u32,
    /// How many pins it has, from pallets and from genesis.
    pub pins: u32,
}

/// The size of the largest key in storage.
pub struct MaxKeyBytes<T>(PhantomData<T>);

impl<T: Config> Get<u32> for MaxKeyBytes<T> {
    fn get() -> u32 {
        PreparedKey::max_bytes(Pallet::<T>::max_shape())
    }
}

impl<T: Config> Pallet<T> {
    /// The shape of the largest key that can be registered.
    pub fn max_shape() -> Shape {
        Shape { inputs: T::MaxInputs::get(), commitments: T::MaxCommitments::get() }
    }

    /// What each holder of a key pays for: the key, its record and the holder's own deposit.
    pub fn footprint(shape: Shape) -> Footprint {
        let records = KeyInfo::max_encoded_len()
            + T::AccountId::max_encoded_len()
            + T::Consideration::max_encoded_len();
        Footprint::from_parts(1, records.saturating_add(PreparedKey::max_bytes(shape) as usize))
    }

    pub(crate) fn add_holder(
        who: &T::AccountId,
        key: &VerifyingKey,
    ) -> Result<KeyHash, DispatchError> {
        let hash = Self::bounded_hash(key)?;
        ensure!(!Deposits::<T>::contains_key(hash, who), Error::<T>::AlreadyRegistered);
        Deposits::<T>::insert(hash, who, T::Consideration::new(who, Self::footprint(key.shape()))?);
        Self::store(&hash, key, |info| info.holders = info.holders.saturating_add(1))?;
        Ok(hash)
    }

    pub(crate) fn remove_holder(who: T::AccountId, key_hash: KeyHash) -> DispatchResult {
        Deposits::<T>::take(key_hash, &who).ok_or(Error::<T>::NotHolder)?.drop(&who)?;
        Self::deposit_event(Event::KeyUnregistered { who, key_hash });
        Self::update(&key_hash, |info| info.holders = info.holders.saturating_sub(1))?;
        Ok(())
    }

    /// Makes the key unusable, and returns how many deposits it released.
    pub(crate) fn revoke_key(key_hash: KeyHash, max_holders: u32) -> Result<u32, DispatchError> {
        let (info, is_revoked) = Self::get_record(&key_hash).ok_or(Error::<T>::UnknownKey)?;
        if !is_revoked {
            Keys::<T>::remove(key_hash);
            PreparedKeys::<T>::remove(key_hash);
            RevokedKeys::<T>::insert(key_hash, info);
            Self::deposit_event(Event::KeyRevoked { key_hash });
        }
        let holders = Deposits::<T>::iter_key_prefix(key_hash).take(max_holders as usize);
        let holders: Vec<_> = holders.collect();
        let holder_count = holders.len() as u32;
        holders.into_iter().try_for_each(|who| Self::remove_holder(who, key_hash))?;
        Ok(holder_count)
    }

    /// The key's record, and whether the key is revoked.
    pub(crate) fn get_record(hash: &KeyHash) -> Option<(KeyInfo, bool)> {
        let revoked = || RevokedKeys::<T>::get(hash).map(|info| (info, true));
        Keys::<T>::get(hash).map(|info| (info, false)).or_else(revoked)
    }

    /// Stores a key with one pin that has no owner yet.
    pub(crate) fn store_pinned(key: &VerifyingKey) -> Result<KeyHash, Error<T>> {
        let hash = Self::bounded_hash(key)?;
        Self::store(&hash, key, |info| info.pins = info.pins.saturating_add(1))?;
        Ok(hash)
    }

    /// Changes what keeps a key stored, and removes the key once nothing does.
    pub(crate) fn update(
        hash: &KeyHash,
        change: impl FnOnce(&mut KeyInfo),
    ) -> Result<Shape, Error<T>> {
        let (mut info, is_revoked) = Self::get_record(hash).ok_or(Error::<T>::UnknownKey)?;
        change(&mut info);
        let record = (info.holders > 0 || info.pins > 0).then_some(info);
        if is_revoked {
            RevokedKeys::<T>::set(hash, record);
        } else {
            Keys::<T>::set(hash, record);
            if record.is_none() {
                PreparedKeys::<T>::remove(hash);
                Self::deposit_event(Event::KeyRemoved { key_hash: *hash });
            }
        }
        Ok(info.shape)
    }

    /// The key's hash, once the key is known to be no larger than what its weight covers.
    fn bounded_hash(key: &VerifyingKey) -> Result<KeyHash, Error<T>> {
        ensure!(key.shape().fits(Self::max_shape()), Error::<T>::KeyTooLarge);
        key.check_sizes()?;
        Ok(key.hash())
    }

    fn store(
        hash: &KeyHash,
        key: &VerifyingKey,
        keep: impl FnOnce(&mut KeyInfo),
    ) -> Result<(), Error<T>> {
        let mut info = match Self::get_record(hash) {
            Some((_, true)) => return Err(Error::Revoked),
            Some((info, false)) => info,
            None => {
                let bytes = BoundedVec::try_from(key.prepare::<T::Backend>()?.to_bytes());
                PreparedKeys::<T>::insert(hash, bytes.map_err(|_| Error::<T>::KeyTooLarge)?);
                KeyInfo { shape: key.shape(), holders: 0, pins: 0 }
            }
        };
        keep(&mut info);
        Keys::<T>::insert(hash, info);
        Ok(())
    }
}
