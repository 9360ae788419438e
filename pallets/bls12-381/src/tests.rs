use codec::{Decode, Encode};
use frame_support::{
    assert_noop, assert_ok,
    dispatch::GetDispatchInfo,
    traits::{GetCallName, GetStorageVersion, IntegrityTest, UnfilteredDispatchable},
};
use pairlane_host::{Fr, Function, Host};
use pairlane_weights::TestWeights;
use sp_runtime::DispatchError;

use crate::{Call, Error, Event, benchmarking::arguments, mock::*, weights};

const ALICE: u64 = 1;

fn alice() -> RuntimeOrigin {
    RuntimeOrigin::signed(ALICE)
}

/// The call that has the function's name, on valid lists of `count` items.
fn call(function: Function, count: u32) -> Call<Test> {
    let names = Call::<Test>::get_call_names();
    let index = names.iter().position(|name| *name == function.name()).unwrap() as u8;
    // A call of one list leaves the second, empty one unread.
    Call::decode(&mut &(index, arguments::<Host>(function, count)).encode()[..]).unwrap()
}

fn scalars(values: &[u128]) -> Vec<u8> {
    values.iter().flat_map(|&value| Fr::from(value).to_bytes()).collect()
}

#[test]
fn the_event_names_the_function_its_input_and_its_result() {
    externalities().execute_with(|| {
        let (a, b) = (scalars(&[2, 3]), scalars(&[4, 5]));
        for (function, call, output) in [
            (
                Function::FrBinomialProduct,
                Call::fr_binomial_product { a: a.clone() },
                &[6, 5, 1][..],
            ),
            (Function::FrMul, Call::<Test>::fr_mul { a, b }, &[8, 15]),
        ] {
            let input_hash = sp_io::hashing::blake2_256(&call.encode()[1..]);
            assert_ok!(call.dispatch_bypass_filter(alice()));
            let event =
                Event::Computed { who: ALICE, output: scalars(output), function, input_hash };
            System::assert_last_event(event.into());
        }
    });
}

#[test]
fn every_function_takes_its_limit_and_no_more() {
    externalities().execute_with(|| {
        for &function in Function::ALL {
            let limit = Bls::limit(function);
            assert_ok!(call(function, limit).dispatch_bypass_filter(alice()));
            assert_noop!(
                call(function, limit + 1).dispatch_bypass_filter(alice()),
                Error::<Test>::TooManyItems
            );
        }
    });
}

#[test]
fn every_call_needs_a_signature() {
    externalities().execute_with(|| {
        for &function in Function::ALL {
            let result = call(function, 1).dispatch_bypass_filter(RuntimeOrigin::none());
            assert_eq!(result, Err(DispatchError::BadOrigin.into()));
        }
    });
}

#[test]
fn each_refusal_has_its_own_error() {
    externalities().execute_with(|| {
        let one = || scalars(&[1]);
        assert_noop!(Bls::fr_inverse(alice(), vec![1; 31]), Error::<Test>::RaggedList);
        assert_noop!(Bls::fr_inverse(alice(), vec![]), Error::<Test>::EmptyList);
        assert_noop!(Bls::fr_add(alice(), one(), scalars(&[1, 2])), Error::<Test>::UnequalLists);
        assert_noop!(Bls::fr_mul(alice(), one(), vec![0xff; 32]), Error::<Test>::InvalidScalar);
        assert_noop!(Bls::fr_inverse(alice(), scalars(&[0])), Error::<Test>::ZeroInverse);
        assert_noop!(Bls::g1_msm(alice(), vec![0; 96], one()), Error::<Test>::InvalidPoint);
    });
}

#[test]
fn weight_follows_the_count_up_to_the_limit() {
    for &function in Function::ALL {
        let limit = Bls::limit(function);
        for (count, charged) in [(1, 1), (2, 2), (limit + 1, limit)] {
            let weight = call(function, count).get_dispatch_info().call_weight;
            let hashing = <() as frame_system::WeightInfo>::remark_with_event;
            let hashing = hashing(crate::get_argument_bytes(function, charged)) - hashing(0);
            assert_eq!(weight, weights::of::<TestWeights<Host>>(function, charged) + hashing);
        }
    }
}

#[test]
fn a_binomial_product_is_charged_as_a_tree() {
    let weight = |count| weights::of::<TestWeights<Host>>(Function::FrBinomialProduct, count);
    assert_eq!(weight(64 + 17), TestWeights::<Host>::at(64 + 32));
    assert_eq!(weight(128), TestWeights::<Host>::at(128));
    assert!((0..10_000).all(|count| weight(count).all_lte(weight(count + 1))));
    assert_eq!(weight(8192), TestWeights::<Host>::at(8192) * 2);
}

#[test]
#[should_panic(expected = "the largest fr_mul has 32000000 bytes")]
fn a_limit_that_fits_no_block_fails_the_integrity_test() {
    MaxScalars::set(500_000);
    <Bls as IntegrityTest>::integrity_test();
}

#[test]
fn genesis_sets_the_storage_version() {
    externalities().execute_with(|| assert_eq!(Bls::on_chain_storage_version(), 1));
}

#[test]
fn the_integrity_test_counts_the_extensions_and_the_length() {
    use frame_support::{dispatch::DispatchClass::Normal, traits::Get, weights::Weight};

    let block: frame_system::limits::BlockWeights =
        <Test as frame_system::Config>::BlockWeights::get();
    let limit = block.get(Normal).max_extrinsic.unwrap();
    let fits = |weight: Weight, length| {
        std::panic::catch_unwind(|| {
            pairlane_weights::assert_fits_block::<Test>("f", weight, length)
        })
        .is_ok()
    };
    assert!(!fits(limit.set_proof_size(0), 0));
    let weight = Weight::from_parts(0, limit.proof_size() - 100_000);
    assert!(fits(weight, 0) && !fits(weight, 100_000));
}
