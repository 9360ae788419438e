//! Setups, checked and stored page by page.

use alloc::vec::Vec;
use core::ops::Range;

use codec::{Decode, Encode, MaxEncodedLen};
use frame_support::{
    BoundedVec, ensure,
    traits::{ConstU32, Get},
};
use pairlane_accumulator::{MAX_POWERS, Setup, SetupError, SourceGroup, Tau, wire::PAGE};
use pairlane_host::{G1, G2, Group, Point};
use scale_info::TypeInfo;

use crate::{
    Commitment, Config, DisabledSetups, Error, NextSetup, Pages, Pallet, Powers, SetupId, Setups,
};

/// The most pages of a setup, in both groups together.
pub(crate) const MAX_PAGES: u32 = 2 * (MAX_POWERS as u32).div_ceil(PAGE);

pub(crate) type Page = BoundedVec<u8, ConstU32<{ PAGE * 192 }>>;

/// How much of a setup is stored in one group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub struct Progress {
    /// The powers that are checked and stored.
    pub stored: u32,
    /// The powers that were announced.
    pub total: u32,
}

/// A setup, without its powers.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub struct SetupInfo {
    /// τ in G1, uncompressed.
    pub tau_g1: [u8; 96],
    /// τ in G2, uncompressed.
    pub tau_g2: [u8; 192],
    /// Its powers in G1 and in G2.
    pub powers: [Progress; 2],
    /// How many accumulators use it.
    pub users: u64,
}

impl SetupInfo {
    /// Whether every power is checked and stored.
    pub fn is_ready(&self) -> bool {
        self.powers.iter().all(|progress| progress.stored == progress.total)
    }

    pub(crate) fn tau(&self) -> Tau {
        let (g1, g2) = (G1::from_trusted_bytes(self.tau_g1), G2::from_trusted_bytes(self.tau_g2));
        Tau::from_trusted_points(g1, g2)
    }

    pub(crate) fn progress(&mut self, group: Group) -> &mut Progress {
        &mut self.powers[usize::from(group == Group::G2)]
    }

    /// The keys of its stored pages.
    pub(crate) fn pages(&self, id: SetupId) -> impl Iterator<Item = (SetupId, u8, u32)> {
        self.powers.into_iter().zip([Group::G1, Group::G2]).flat_map(move |(progress, group)| {
            (0..progress.stored.div_ceil(PAGE)).map(move |page| page_key(id, group, page))
        })
    }
}

fn page_key(id: SetupId, group: Group, page: u32) -> (SetupId, u8, u32) {
    (id, if group == Group::G1 { 1 } else { 2 }, page)
}

impl<T: Config> Pallet<T> {
    pub(crate) fn get_enabled_setup(id: SetupId) -> Result<SetupInfo, Error<T>> {
        Setups::<T>::get(id).ok_or_else(|| match DisabledSetups::<T>::contains_key(id) {
            true => Error::SetupDisabled,
            false => Error::UnknownSetup,
        })
    }

    pub(crate) fn ready_setup(id: SetupId) -> Result<SetupInfo, Error<T>> {
        let info = Self::get_enabled_setup(id)?;
        ensure!(info.is_ready(), Error::SetupIncomplete);
        Ok(info)
    }

    /// Reads only the pages that hold these stored powers.
    pub(crate) fn powers<P: Point>(id: SetupId, range: Range<u32>) -> Result<Vec<P>, Error<T>> {
        let mut powers = Vec::with_capacity(range.len());
        for number in range.start / PAGE..range.end.div_ceil(PAGE) {
            let page = Pages::<T>::get(page_key(id, P::GROUP, number)).unwrap_or_default();
            let points = page.chunks_exact(P::GROUP.uncompressed_bytes()).zip(number * PAGE..);
            let wanted = points.filter(|(_, index)| range.contains(index));
            let encodings = wanted.filter_map(|(bytes, _)| bytes.try_into().ok());
            powers.extend(encodings.map(P::from_trusted_bytes));
        }
        ensure!(powers.len() == range.len(), Error::DamagedStorage);
        Ok(powers)
    }

    /// Stores a setup that is already checked.
    pub(crate) fn store_setup(setup: &Setup) -> Result<SetupId, Error<T>> {
        let (g1, g2) = (setup.powers::<G1>(), setup.powers::<G2>());
        let (id, mut info) = Self::announce(setup.tau(), [g1.len() as u32, g2.len() as u32])?;
        Self::append(id, &mut info, g1);
        Self::append(id, &mut info, g2);
        Ok(id)
    }

    pub(crate) fn begin(g1: [u8; 48], g2: [u8; 96], totals: [u32; 2]) -> Result<SetupId, Error<T>> {
        Setup::check_counts(totals[0] as usize, totals[1] as usize)?;
        let g1 = Commitment::G1(g1).open::<T::Backend, _>()?;
        let g2 = Commitment::G2(g2).open::<T::Backend, _>()?;
        Ok(Self::announce(Tau::new::<T::Backend>(g1, g2)?, totals)?.0)
    }

    pub(crate) fn extend(id: SetupId, powers: &Powers) -> Result<SetupInfo, Error<T>> {
        match powers {
            Powers::G1(powers) => Self::extend_in::<G1>(id, powers),
            Powers::G2(powers) => Self::extend_in::<G2>(id, powers),
        }
    }

    /// Removes a setup, and gives the number of its pages.
    pub(crate) fn erase(id: SetupId) -> Result<u32, Error<T>> {
        let info = Setups::<T>::take(id).or_else(|| DisabledSetups::<T>::take(id));
        let info = info.ok_or(Error::UnknownSetup)?;
        ensure!(info.users == 0, Error::SetupInUse);
        info.pages(id).for_each(Pages::<T>::remove);
        Ok(info.pages(id).count() as u32)
    }

    fn announce(tau: Tau, totals: [u32; 2]) -> Result<(SetupId, SetupInfo), Error<T>> {
        let id = NextSetup::<T>::get();
        NextSetup::<T>::put(id.checked_add(1).ok_or(Error::OutOfNumbers)?);
        let info = SetupInfo {
            tau_g1: tau.point::<G1>().to_bytes(),
            tau_g2: tau.point::<G2>().to_bytes(),
            powers: totals.map(|total| Progress { stored: 0, total }),
            users: 0,
        };
        Setups::<T>::insert(id, &info);
        Ok((id, info))
    }

    fn extend_in<P: SourceGroup>(
        id: SetupId,
        new: &[P::Compressed],
    ) -> Result<SetupInfo, Error<T>> {
        let mut info = Self::get_enabled_setup(id)?;
        let Progress { stored, total } = *info.progress(P::GROUP);
        let missing = total.saturating_sub(stored) as usize;
        let fills_pages = new.len() == missing || new.len().is_multiple_of(PAGE as usize);
        let fits = (1..=missing.min(T::MaxUpload::get() as usize)).contains(&new.len());
        ensure!(fills_pages && fits, Error::WrongPowerCount);

        let new = P::decompress::<T::Backend>(new)?;
        let previous = Self::powers::<P>(id, stored.saturating_sub(1)..stored)?.pop();
        info.tau().check_page::<T::Backend, P>(previous, &new)?;
        Self::append(id, &mut info, &new);
        Ok(info)
    }

    fn append<P: Point>(id: SetupId, info: &mut SetupInfo, powers: &[P]) {
        let progress = info.progress(P::GROUP);
        for page in powers.chunks(PAGE as usize) {
            let bytes = page.iter().map(P::as_ref).collect::<Vec<_>>().concat();
            let key = page_key(id, P::GROUP, progress.stored / PAGE);
            Pages::<T>::insert(key, Page::truncate_from(bytes));
            progress.stored += page.len() as u32;
        }
        Setups::<T>::insert(id, &*info);
    }
}

impl<T> From<SetupError> for Error<T> {
    fn from(error: SetupError) -> Self {
        match error {
            SetupError::PowerCount(_) => Self::WrongPowerCount,
            SetupError::NotGenerator(_) => Self::SetupNotGenerator,
            SetupError::PowerAtInfinity(_) | SetupError::RepeatedPower(_) => Self::SetupTauKnown,
            SetupError::WrongPower(_) => Self::SetupWrongPower,
            SetupError::Backend(error) => error.into(),
        }
    }
}
