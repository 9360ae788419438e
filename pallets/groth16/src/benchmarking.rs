//! Benchmarks. Inputs are full-width, all points differ, and each commitment hashes every input.
//! A false proof takes the same steps as a valid one, less the event.

use alloc::vec::Vec;

use codec::{DecodeAll, Encode};
use frame_benchmarking::v2::*;
use frame_support::traits::Get;
use frame_system::RawOrigin;
use pairlane_groth16::{
    PreparedKey,
    testing::{self, Trapdoor},
};

use crate::{weights::MEASURED_COMMITMENTS, *};

/// The one behind `benchmark_key`.
fn trapdoor(shape: Shape) -> Trapdoor {
    Trapdoor::new(shape, 0)
}

/// A shape with as many of these commitments as the runtime allows.
fn shape<T: Config>(inputs: u32, commitments: u32) -> Shape {
    Pallet::<T>::clamp(Shape { inputs, commitments })
}

fn key<T: Config>(shape: Shape) -> VerifyingKey {
    trapdoor(shape).key::<T::Backend>().expect("its scalars are valid")
}

/// An account that can pay for any key. It is not whitelisted, so its balance is weighed too.
fn holder<T: Config>() -> T::AccountId {
    let who = account("holder", 0, 0);
    #[cfg(feature = "runtime-benchmarks")]
    {
        use frame_support::traits::Consideration;
        T::Consideration::ensure_successful(&who, Pallet::<T>::footprint(Pallet::<T>::max_shape()));
    }
    #[cfg(test)]
    tests::mock::fund(&who);
    who
}

/// Stores a key, and makes `count` valid claims under it.
fn claims<T: Config>(shape: Shape, count: u32) -> (KeyHash, Vec<Claim>) {
    let hash = Pallet::<T>::benchmark_key(shape).expect("the key is valid");
    let trapdoor = trapdoor(shape);
    let claim = |seed| trapdoor.claim::<T::Backend>(seed).expect("its scalars are valid");
    (hash, (0..count).map(claim).collect())
}

fn single<T: Config>(shape: Shape) -> (KeyHash, Proof, Vec<Input>) {
    let (hash, mut claims) = claims::<T>(shape, 1);
    let Claim { proof, inputs } = claims.remove(0);
    (hash, proof, inputs)
}

/// A key, and encoded claims with `total` inputs. Each column of inputs costs a host call, so the
/// worst batch is the widest. What each row costs is in the `batch` benchmarks.
fn widest_batch<T: Config>(total: u32, commitments: u32) -> (PreparedKey, Vec<u8>) {
    let shape = shape::<T>(total.div_ceil(2), commitments);
    let key = key::<T>(shape).prepare::<T::Backend>().expect("the key is valid");
    let proof = trapdoor(shape).claim::<T::Backend>(0).expect("its scalars are valid").proof;
    let claim = |seed| Claim { proof: proof.clone(), inputs: testing::inputs(shape.inputs, seed) };
    let rows = total.div_ceil(shape.inputs.max(1)).max(2);
    (key, (0..rows).map(claim).collect::<Vec<_>>().encode())
}

/// Does all that a batch does with its inputs, and gives the number of their sums.
fn scalar_work<T: Config>(key: &PreparedKey, mut encoded: &[u8]) -> u32 {
    let claims = Vec::<Claim>::decode_all(&mut encoded).expect("it was just encoded");
    for claim in &claims {
        statement(&key.hash(), &claim.inputs);
    }
    testing::batch_scalar_work::<T::Backend>(key, &claims).expect("the inputs are valid").len()
        as u32
}

fn caller<T: Config>() -> RawOrigin<T::AccountId> {
    RawOrigin::Signed(whitelisted_caller())
}

fn assert_verified<T: Config>(proofs: u32) {
    assert_eq!(frame_system::Pallet::<T>::event_count(), proofs);
}

#[benchmarks]
mod benchmarks {
    use super::*;

    // The key is new, so it is validated and written.
    #[benchmark]
    fn register_key(n: Linear<0, { T::MaxInputs::get() }>) {
        let key = key::<T>(shape::<T>(n, MEASURED_COMMITMENTS));
        let (hash, who) = (key.hash(), holder::<T>());

        #[extrinsic_call]
        _(RawOrigin::Signed(who), key);

        assert!(PreparedKeys::<T>::contains_key(hash));
    }

    // The last holder leaves, so the key is removed.
    #[benchmark]
    fn unregister_key() -> Result<(), BenchmarkError> {
        let who = holder::<T>();
        let hash = Pallet::<T>::add_holder(&who, &key::<T>(Pallet::<T>::max_shape()))?;

        #[extrinsic_call]
        _(RawOrigin::Signed(who), hash);

        assert!(!PreparedKeys::<T>::contains_key(hash));
        Ok(())
    }

    // The last pin goes, so the key is removed. Pinning does a part of the same.
    #[benchmark]
    fn unpin() -> Result<(), BenchmarkError> {
        let hash = Pallet::<T>::benchmark_key(Pallet::<T>::max_shape())?;

        #[block]
        {
            <Pallet<T> as VerifyGroth16>::unpin_unowned(&hash)?;
        }

        assert!(!PreparedKeys::<T>::contains_key(hash));
        Ok(())
    }

    // A key is read only if it has the call's shape, so its measured size is its real one.
    #[benchmark(pov_mode = MaxEncodedLen { Groth16::PreparedKeys: Measured })]
    fn verify_plain(n: Linear<0, { T::MaxInputs::get() }>) {
        let (hash, proof, inputs) = single::<T>(shape::<T>(n, 0));

        #[extrinsic_call]
        verify(caller::<T>(), hash, proof, inputs);

        assert_verified::<T>(1);
    }

    #[benchmark(pov_mode = MaxEncodedLen { Groth16::PreparedKeys: Measured })]
    fn verify_one_commitment(n: Linear<0, { T::MaxInputs::get() }>) {
        let (hash, proof, inputs) = single::<T>(shape::<T>(n, 1));

        #[extrinsic_call]
        verify(caller::<T>(), hash, proof, inputs);

        assert_verified::<T>(1);
    }

    #[benchmark(pov_mode = MaxEncodedLen { Groth16::PreparedKeys: Measured })]
    fn verify_most_commitments(n: Linear<0, { T::MaxInputs::get() }>) {
        let (hash, proof, inputs) = single::<T>(shape::<T>(n, MEASURED_COMMITMENTS));

        #[extrinsic_call]
        verify(caller::<T>(), hash, proof, inputs);

        assert_verified::<T>(1);
    }

    // A batch is charged a single proof's proof size as well, which covers the key.
    #[benchmark(pov_mode = Ignored)]
    fn batch(m: Linear<2, { T::MaxBatch::get() }>) {
        let (hash, claims) = claims::<T>(shape::<T>(0, 0), m);

        #[extrinsic_call]
        verify_batch(caller::<T>(), hash, claims);

        assert_verified::<T>(m);
    }

    #[benchmark(pov_mode = Ignored)]
    fn batch_one_commitment(m: Linear<2, { T::MaxBatch::get() }>) {
        let (hash, claims) = claims::<T>(shape::<T>(0, 1), m);

        #[extrinsic_call]
        verify_batch(caller::<T>(), hash, claims);

        assert_verified::<T>(m);
    }

    #[benchmark(pov_mode = Ignored)]
    fn batch_most_commitments(m: Linear<2, { T::MaxBatch::get() }>) {
        let (hash, claims) = claims::<T>(shape::<T>(0, MEASURED_COMMITMENTS), m);

        #[extrinsic_call]
        verify_batch(caller::<T>(), hash, claims);

        assert_verified::<T>(m);
    }

    #[benchmark]
    fn batch_inputs(t: Linear<0, { T::MaxBatchInputs::get() }>) {
        let (key, encoded) = widest_batch::<T>(t, 1);
        let sums;

        #[block]
        {
            sums = scalar_work::<T>(&key, &encoded);
        }

        assert_eq!(sums, key.shape().inputs + key.shape().commitments);
    }

    #[benchmark]
    fn batch_inputs_most_commitments(t: Linear<0, { T::MaxBatchInputs::get() }>) {
        let (key, encoded) = widest_batch::<T>(t, MEASURED_COMMITMENTS);
        let sums;

        #[block]
        {
            sums = scalar_work::<T>(&key, &encoded);
        }

        assert_eq!(sums, key.shape().inputs + key.shape().commitments);
    }

    impl_benchmark_test_suite!(
        Pallet,
        crate::tests::mock::externalities(),
        crate::tests::mock::Test
    );
}
