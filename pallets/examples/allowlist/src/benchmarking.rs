//! Benchmarks. The accumulator pallet supplies a setup whose τ is known, so no prover runs here.

use codec::Encode;
use frame_benchmarking::v2::*;
use frame_support::traits::Consideration;
use frame_system::RawOrigin;
use pairlane_accumulator::testing::{KnownTau, elements};
use pairlane_host::{Fr, G1, Point};
use pallet_accumulator::{AccumulatorId, VerifyAccumulator};

use crate::*;

/// A list that `who` owns and is in, and their witness.
pub(crate) fn list<T: Config>(who: &T::AccountId) -> (AccumulatorId, [u8; 48]) {
    let set = [&[who.using_encoded(Fr::hash)], &elements(0..3)[..]].concat();
    let witness =
        KnownTau::default().commit::<<T::WeightInfo as WeightInfo>::Backend, G1>(&set[1..]);
    let witness = witness.expect("its scalars are valid").compress();
    (T::Accumulators::benchmark_accumulator(who.clone(), &set), witness)
}

/// An account that can pay a deposit. It is not whitelisted, so its balance is weighed too.
fn create_account<T: Config>(index: u32) -> T::AccountId {
    let who = account("depositor", index, 0);
    #[cfg(feature = "runtime-benchmarks")]
    T::Consideration::ensure_successful(&who, Pallet::<T>::get_footprint());
    #[cfg(test)]
    crate::tests::fund(&who);
    who
}

#[benchmarks]
mod benchmarks {
    use super::*;

    #[benchmark]
    fn open() {
        let (list, _) = list::<T>(&create_account::<T>(0));
        // Creating the accumulator spent the first funds.
        let who = create_account::<T>(0);

        #[extrinsic_call]
        _(RawOrigin::Signed(who), list, 10);

        assert!(Lists::<T>::contains_key(list));
    }

    #[benchmark]
    fn claim() -> Result<(), BenchmarkError> {
        let (list, witness) = list::<T>(&create_account::<T>(0));
        Pallet::<T>::open(RawOrigin::Signed(create_account::<T>(0)).into(), list, 10)?;
        let who = create_account::<T>(0);

        #[extrinsic_call]
        _(RawOrigin::Signed(who.clone()), list, witness);

        assert!(Claims::<T>::contains_key(list, who));
        Ok(())
    }

    #[benchmark]
    fn clear(n: Linear<0, MAX_CLEAR_COUNT>) -> Result<(), BenchmarkError> {
        let (list, owner) = (AccumulatorId::MAX, create_account::<T>(n));
        let hold = |who: &T::AccountId| T::Consideration::new(who, Pallet::<T>::get_footprint());
        ListDeposits::<T>::insert(list, (&owner, hold(&owner)?));
        for who in (0..n).map(create_account::<T>) {
            ClaimDeposits::<T>::insert(list, &who, hold(&who)?);
            Claims::<T>::insert(list, who, ());
        }

        #[extrinsic_call]
        _(RawOrigin::Signed(whitelisted_caller()), list, MAX_CLEAR_COUNT);

        assert_eq!(ClaimDeposits::<T>::iter_prefix(list).count(), 0);
        Ok(())
    }

    impl_benchmark_test_suite!(Pallet, crate::tests::externalities(), crate::tests::Test);
}
