//! Benchmarks. The verifier supplies a key and valid proofs, so no prover runs here.

use frame_benchmarking::v2::*;
use frame_support::traits::Consideration;
use frame_system::RawOrigin;
use pairlane_host::Fr;
use pallet_groth16::{KeyHash, VerifyGroth16};

use crate::*;

fn admin<T: Config>() -> Result<T::RuntimeOrigin, BenchmarkError> {
    pairlane_weights::privileged::<T, T::AdminOrigin>().ok_or(BenchmarkError::Weightless)
}

fn scalar() -> [u8; 32] {
    Fr::hash(b"full width").to_bytes()
}

/// Opens poll 0, as the only thing that keeps its key.
fn open_poll<T: Config>() -> Result<KeyHash, BenchmarkError> {
    let key_hash = T::Verifier::benchmark_key(SHAPE)?;
    Pallet::<T>::open(admin::<T>()?, key_hash, scalar())?;
    T::Verifier::unpin_unowned(&key_hash)?;
    Ok(key_hash)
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
    fn open() -> Result<(), BenchmarkError> {
        let (origin, key_hash) = (admin::<T>()?, T::Verifier::benchmark_key(SHAPE)?);

        #[extrinsic_call]
        _(origin as T::RuntimeOrigin, key_hash, [1; 32]);

        assert!(Polls::<T>::contains_key(0));
        Ok(())
    }

    #[benchmark(pov_mode = MaxEncodedLen { Groth16::PreparedKeys: Measured })]
    fn vote() -> Result<(), BenchmarkError> {
        open_poll::<T>()?;
        let (who, nullifier) = (create_account::<T>(0), scalar());
        let inputs = [scalar(), nullifier, Pallet::<T>::scope(0), Pallet::<T>::ballot(&who, true)];
        let proof = T::Verifier::benchmark_proof(SHAPE, &inputs)?;

        #[extrinsic_call]
        _(RawOrigin::Signed(who), 0, true, nullifier, proof);

        assert!(Spent::<T>::contains_key(0, nullifier));
        Ok(())
    }

    #[benchmark]
    fn close() -> Result<(), BenchmarkError> {
        let (key_hash, origin) = (open_poll::<T>()?, admin::<T>()?);

        #[extrinsic_call]
        _(origin as T::RuntimeOrigin, 0);

        assert!(T::Verifier::shape(&key_hash).is_none());
        Ok(())
    }

    #[benchmark]
    fn clear(n: Linear<0, MAX_CLEAR_COUNT>) -> Result<(), BenchmarkError> {
        for index in 0..n {
            let (who, nullifier) =
                (create_account::<T>(index), Fr::from(u128::from(index)).to_bytes());
            let deposit = T::Consideration::new(&who, Pallet::<T>::get_footprint())?;
            Deposits::<T>::insert(0, nullifier, (who, deposit));
            Spent::<T>::insert(0, nullifier, ());
        }

        #[extrinsic_call]
        _(RawOrigin::Signed(whitelisted_caller()), 0, MAX_CLEAR_COUNT);

        assert_eq!(Deposits::<T>::iter_prefix(0).count(), 0);
        Ok(())
    }

    impl_benchmark_test_suite!(Pallet, crate::tests::externalities(), crate::tests::Test);
}
