//! Pins, and the pallets that own them.

use frame_support::{
    BoundedBTreeMap, ensure,
    traits::{ConstU32, PalletInfoAccess},
};

use crate::{Config, Error, KeyHash, Keys, Pallet, Pins, Shape, VerifyingKey};

/// The pin count of each pallet, by the hash of its name. The bound keeps the value smaller than
/// the trie overhead that a benchmark's proof size includes.
pub type PinCounts = BoundedBTreeMap<[u8; 16], u32, ConstU32<32>>;

impl<T: Config> Pallet<T> {
    pub(crate) fn add_pin<Owner: PalletInfoAccess>(hash: &KeyHash) -> Result<Shape, Error<T>> {
        ensure!(Keys::<T>::contains_key(hash), Error::UnknownKey);
        Self::record_pin::<Owner>(hash)?;
        Self::update(hash, |info| info.pins = info.pins.saturating_add(1))
    }

    /// A genesis key's pin belongs to this pallet and is permanent, so the key cannot be registered
    /// again after root removes it.
    pub(crate) fn store_genesis_key(key: &VerifyingKey) -> Result<(), Error<T>> {
        let hash = Self::store_pinned(key)?;
        Self::record_pin::<Self>(&hash)
    }

    pub(crate) fn remove_pin<Owner: PalletInfoAccess>(hash: &KeyHash) -> Result<(), Error<T>> {
        let mut counts = Pins::<T>::get(hash);
        let count = counts.get_mut(&Owner::name_hash()).ok_or(Error::NotPinned)?;
        *count = count.saturating_sub(1);
        counts.retain(|_, count| *count > 0);
        if counts.is_empty() {
            Pins::<T>::remove(hash)
        } else {
            Pins::<T>::insert(hash, counts)
        }
        Self::update(hash, |info| info.pins = info.pins.saturating_sub(1)).map(drop)
    }

    pub(crate) fn remove_unowned_pin(hash: &KeyHash) -> Result<(), Error<T>> {
        let pin_count = Self::get_record(hash).map_or(0, |(info, _)| info.pins);
        ensure!(pin_count > Self::count_owned_pins(hash), Error::NotPinned);
        Self::update(hash, |info| info.pins = info.pins.saturating_sub(1)).map(drop)
    }

    pub(crate) fn count_owned_pins(hash: &KeyHash) -> u32 {
        Pins::<T>::get(hash).values().copied().fold(0, u32::saturating_add)
    }

    fn record_pin<Owner: PalletInfoAccess>(hash: &KeyHash) -> Result<(), Error<T>> {
        Pins::<T>::try_mutate(hash, |counts| {
            let owner = Owner::name_hash();
            let count = counts.get(&owner).map_or(1, |count| count.saturating_add(1));
            counts.try_insert(owner, count).map(drop).map_err(|_| Error::TooManyPinOwners)
        })
    }
}
