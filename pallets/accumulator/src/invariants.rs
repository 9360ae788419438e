//! What must hold of the configuration, and of the stored state.

use frame_support::traits::Get;
use pairlane_accumulator::{MAX_POWERS, wire::PAGE};
use pairlane_weights::assert_fits_block;

use crate::{Config, Pallet, WeightInfo, setups::MAX_PAGES};

impl<T: Config> Pallet<T> {
    /// Panics unless the limit is one that the verifier takes, and the largest calls fit a block.
    pub(crate) fn assert_limits_fit() {
        let most = T::MaxSubset::get();
        assert!((1..MAX_POWERS).contains(&(most as usize)), "MaxSubset cannot be {most}");
        let length = 32 * most as usize + 512;
        assert_fits_block::<T>("add in G1", T::WeightInfo::add_g1(most), length);
        assert_fits_block::<T>("add in G2", T::WeightInfo::add_g2(most), length);
        let powers = T::MaxUpload::get();
        assert!(
            powers > 0 && powers.is_multiple_of(PAGE),
            "MaxUpload must be a multiple of {PAGE}"
        );
        let upload = T::WeightInfo::extend_setup_g2(powers);
        assert_fits_block::<T>("extend_setup", upload, 96 * powers as usize);
        assert_fits_block::<T>("remove_setup", Self::get_remove_setup_weight(MAX_PAGES), 4);
    }

    /// Checks that setups, pages, accumulators and deposits agree.
    #[cfg(any(test, feature = "try-runtime"))]
    pub(crate) fn check_state() -> sp_runtime::DispatchResult {
        use frame_support::ensure;

        use crate::{
            Accumulators, Deposits, DisabledSetups, NextAccumulator, NextSetup, Pages, Record,
            Setups,
        };

        let mut pages = 0;
        for (id, info) in Setups::<T>::iter().chain(DisabledSetups::<T>::iter()) {
            ensure!(id < NextSetup::<T>::get(), "a setup's number is yet to be given");
            ensure!(info.pages(id).all(Pages::<T>::contains_key), "a setup lacks a page");
            pages += info.pages(id).count();
            let users = Accumulators::<T>::iter_values().filter(|record| record.setup == id);
            ensure!(users.count() as u64 == info.users, "a setup miscounts its users");
        }
        ensure!(Pages::<T>::iter_keys().count() == pages, "a page has no setup");
        for (id, record) in Accumulators::<T>::iter() {
            ensure!(id < NextAccumulator::<T>::get(), "an accumulator's number is yet to be given");
            ensure!(Deposits::<T>::contains_key(id), "an accumulator has no deposit");
            if !DisabledSetups::<T>::contains_key(record.setup) {
                Self::ready_setup(record.setup)?;
            }
            let fresh = Record::new::<T>(record.owner.clone(), record.setup, record.commitment)?;
            ensure!(fresh == record, "an accumulator's two forms differ");
        }
        let mut deposits = Deposits::<T>::iter_keys();
        ensure!(deposits.all(Accumulators::<T>::contains_key), "a deposit has no accumulator");
        Ok(())
    }
}
