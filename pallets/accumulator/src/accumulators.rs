//! The life of an accumulator.

use codec::{Decode, Encode, MaxEncodedLen};
use frame_support::{
    BoundedVec,
    dispatch::{DispatchErrorWithPostInfo, WithPostDispatchInfo},
    ensure,
    traits::{Consideration, ConstU32, Footprint},
};
use pairlane_host::{G1, G2, Group, Point};
use scale_info::TypeInfo;
use sp_runtime::{DispatchError, DispatchResult};

use crate::{
    AccumulatorId, Accumulators, Commitment, Config, Deposits, DisabledSetups, Error, Event,
    FrozenUntil, NextAccumulator, Pallet, SetupId, SetupInfo, Setups, WeightInfo,
};

/// A stored accumulator.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub struct Record<AccountId> {
    /// Who can change it.
    pub owner: AccountId,
    /// The setup that its witnesses are checked against.
    pub setup: SetupId,
    /// Its value, as calls name it.
    pub commitment: Commitment,
    /// The same point, validated and uncompressed.
    uncompressed: BoundedVec<u8, ConstU32<192>>,
}

impl<AccountId> Record<AccountId> {
    /// Validates `commitment`.
    pub(crate) fn new<T: Config>(
        owner: AccountId,
        setup: SetupId,
        commitment: Commitment,
    ) -> Result<Self, Error<T>> {
        let mut record = Self { owner, setup, commitment, uncompressed: BoundedVec::new() };
        match commitment.group() {
            Group::G1 => record.set(commitment.open::<T::Backend, G1>()?)?,
            Group::G2 => record.set(commitment.open::<T::Backend, G2>()?)?,
        }
        Ok(record)
    }

    pub(crate) fn set<T, P: Point>(&mut self, point: P) -> Result<(), Error<T>> {
        ensure!(!point.is_infinity(), Error::AccumulatorAtInfinity);
        self.commitment = Commitment::of(&point);
        self.uncompressed = BoundedVec::truncate_from(point.as_ref().to_vec());
        Ok(())
    }

    pub(crate) fn point<T, P: Point>(&self) -> Result<P, Error<T>> {
        let bytes = self.uncompressed[..].try_into().map_err(|_| Error::DamagedStorage)?;
        Ok(P::from_trusted_bytes(bytes))
    }
}

impl<T: Config> Pallet<T> {
    /// What an accumulator's creator pays for: its record and the deposit's own.
    pub fn footprint() -> Footprint {
        Footprint::from_mel::<(Record<T::AccountId>, T::AccountId, T::Consideration)>()
    }

    pub(crate) fn create_for(
        owner: T::AccountId,
        setup: SetupId,
        commitment: Commitment,
    ) -> Result<AccumulatorId, DispatchError> {
        let mut info = Self::ready_setup(setup)?;
        let record = Record::new::<T>(owner.clone(), setup, commitment)?;
        let id = NextAccumulator::<T>::get();
        NextAccumulator::<T>::put(id.checked_add(1).ok_or(Error::<T>::OutOfNumbers)?);
        Deposits::<T>::insert(id, (&owner, T::Consideration::new(&owner, Self::footprint())?));
        Accumulators::<T>::insert(id, record);
        info.users = info.users.saturating_add(1);
        Setups::<T>::insert(setup, info);
        Self::deposit_event(Event::Created { id, owner, setup, commitment });
        Ok(id)
    }

    /// With no `owner`, neither ownership nor a freeze is checked.
    pub(crate) fn destroy_for(owner: Option<T::AccountId>, id: AccumulatorId) -> DispatchResult {
        let record = Self::record(id, owner)?;
        let (creator, deposit) = Deposits::<T>::take(id).ok_or(Error::<T>::DamagedStorage)?;
        deposit.drop(&creator)?;
        Accumulators::<T>::remove(id);
        FrozenUntil::<T>::remove(id);
        let remove_user = |info: &mut SetupInfo| info.users = info.users.saturating_sub(1);
        if Setups::<T>::contains_key(record.setup) {
            Setups::<T>::mutate_extant(record.setup, remove_user);
        } else {
            DisabledSetups::<T>::mutate_extant(record.setup, remove_user);
        }
        Self::deposit_event(Event::Destroyed { id });
        Ok(())
    }

    /// The accumulator, if it exists. Where an `owner` is given, they must be free to change it.
    pub(crate) fn record(
        id: AccumulatorId,
        owner: Option<T::AccountId>,
    ) -> Result<Record<T::AccountId>, Error<T>> {
        let record = Accumulators::<T>::get(id).ok_or(Error::UnknownAccumulator)?;
        if let Some(owner) = owner {
            ensure!(owner == record.owner, Error::NotOwner);
            let now = frame_system::Pallet::<T>::block_number();
            ensure!(now >= FrozenUntil::<T>::get(id), Error::Frozen);
        }
        Ok(record)
    }

    /// The same, if it is still at `current`. A failure is charged only for this lookup.
    pub(crate) fn admit(
        id: AccumulatorId,
        current: &Commitment,
        owner: Option<T::AccountId>,
    ) -> Result<Record<T::AccountId>, DispatchErrorWithPostInfo> {
        Self::record(id, owner)
            .and_then(|record| {
                (record.commitment == *current).then_some(record).ok_or(Error::Stale)
            })
            .map_err(|error| error.with_weight(T::WeightInfo::stale()))
    }
}
