//! Registering, pinning and removing keys.

use codec::Encode;
use frame_support::{
    assert_noop, assert_ok,
    traits::{GetStorageVersion, fungible::InspectHold},
};
use pairlane_host::{G1, Point};
use sp_runtime::{DispatchError, TokenError};

use super::mock::*;
use crate::*;

const SHAPE: Shape = Shape::plain(2);

fn held(who: u64) -> u64 {
    Balances::balance_on_hold(&KeyHold::get(), &who)
}

#[test]
fn a_key_stays_until_its_last_holder_leaves() {
    run(|| {
        let key_hash = register(ALICE, SHAPE);
        register(BOB, SHAPE);
        let deposit = 100 + Groth16::footprint(SHAPE).size;
        assert_eq!((held(ALICE), held(BOB)), (deposit, deposit));

        assert_ok!(Groth16::unregister_key(signed(ALICE), key_hash));
        assert_eq!((Balances::free_balance(ALICE), held(BOB)), (FUNDS, deposit));
        assert_eq!(Groth16::shape(&key_hash), Some(SHAPE));

        assert_ok!(Groth16::unregister_key(signed(BOB), key_hash));
        assert_eq!((Groth16::shape(&key_hash), held(BOB)), (None, 0));
        assert_eq!(
            take_events(),
            [
                Event::KeyRegistered { who: ALICE, key_hash },
                Event::KeyRegistered { who: BOB, key_hash },
                Event::KeyUnregistered { who: ALICE, key_hash },
                Event::KeyUnregistered { who: BOB, key_hash },
                Event::KeyRemoved { key_hash },
            ]
        );
    });
}

#[test]
fn the_deposit_covers_the_stored_bytes_of_any_shape() {
    run(|| {
        for shape in [Shape::plain(0), Shape::plain(16), Groth16::max_shape()] {
            let stored = PreparedKeys::<Test>::get(register(ALICE, shape)).unwrap().len() as u64;
            let charged = Groth16::footprint(shape).size;
            assert!((stored..stored + 300).contains(&charged), "{charged} for {stored} bytes");
        }
    });
}

#[test]
fn only_a_holder_unregisters_and_nobody_registers_twice() {
    run(|| {
        let hash = register(ALICE, SHAPE);
        assert_noop!(Groth16::unregister_key(signed(BOB), hash), Error::<Test>::NotHolder);
        let again = Call::register_key { key: key(SHAPE) };
        assert_noop!(dispatch(ALICE, again), Error::<Test>::AlreadyRegistered);
        let unsigned = Groth16::register_key(RuntimeOrigin::none(), key(SHAPE));
        assert_eq!(unsigned, Err(DispatchError::BadOrigin));
    });
}

#[test]
fn a_key_is_not_stored_without_its_deposit() {
    run(|| {
        let call = Call::register_key { key: key(SHAPE) };
        assert_noop!(dispatch(PAUPER, call), TokenError::FundsUnavailable);
    });
}

#[test]
fn each_bad_key_has_its_own_error_and_changes_nothing() {
    let edited = |edit: fn(&mut VerifyingKey)| {
        let mut key = key(SHAPE);
        edit(&mut key);
        key
    };
    run(|| {
        for (key, error) in [
            (edited(|key| key.alpha = [0xff; 48]), Error::<Test>::MalformedKey),
            (edited(|key| key.ic.clear()), Error::InconsistentKey),
            (edited(|key| key.ic[1] = G1::INFINITY.compress()), Error::ForgeableKeyInfinity),
            (edited(|key| key.delta = key.gamma), Error::ForgeableKeyNoContribution),
            (edited(|key| key.beta = key.delta), Error::ForgeableKeyRepeatedPoint),
            (key(Shape::plain(17)), Error::KeyTooLarge),
            (key(Shape { inputs: 1, commitments: 3 }), Error::KeyTooLarge),
        ] {
            assert_noop!(dispatch(ALICE, Call::register_key { key }), error);
        }
    });
}

#[test]
fn pins_are_counted_and_outlive_deposits() {
    run(|| {
        let (pin, unpin) = (Groth16::pin::<System>, Groth16::unpin::<System>);
        let key_hash = register(ALICE, SHAPE);
        assert_noop!(unpin(&key_hash), Error::<Test>::NotPinned);
        assert_noop!(pin(&[0; 32]), Error::<Test>::UnknownKey);
        assert_eq!((pin(&key_hash), pin(&key_hash)), (Ok(SHAPE), Ok(SHAPE)));

        assert_ok!(Groth16::unregister_key(signed(ALICE), key_hash));
        assert_eq!(held(ALICE), 0);
        assert_ok!(unpin(&key_hash));
        assert_eq!(Groth16::shape(&key_hash), Some(SHAPE));

        assert_ok!(unpin(&key_hash));
        assert_eq!(take_events().last(), Some(&Event::KeyRemoved { key_hash }));
        assert_eq!(PreparedKeys::<Test>::iter().count(), 0);
    });
}

#[test]
fn a_pallet_cannot_remove_the_pin_of_another() {
    run(|| {
        let key_hash = Groth16::benchmark_key(SHAPE).unwrap();
        assert_ok!(Groth16::pin::<System>(&key_hash));
        assert_noop!(Groth16::unpin::<Balances>(&key_hash), Error::<Test>::NotPinned);
        assert_ok!(Groth16::unpin_unowned(&key_hash));
        assert_noop!(Groth16::unpin_unowned(&key_hash), Error::<Test>::NotPinned);
        assert_eq!(Groth16::shape(&key_hash), Some(SHAPE));
    });
}

#[test]
fn root_removes_a_key_at_once_and_returns_every_deposit() {
    run(|| {
        let key_hash = register(ALICE, SHAPE);
        register(BOB, SHAPE);
        assert_ok!(Groth16::pin::<System>(&key_hash));
        let force_remove = |origin| Groth16::force_remove_key(origin, key_hash, 1);
        assert_noop!(force_remove(signed(ALICE)), DispatchError::BadOrigin);

        assert_ok!(force_remove(RuntimeOrigin::root()));
        assert!(take_events().contains(&Event::KeyRevoked { key_hash }));
        assert_eq!(Groth16::check_batch(&key_hash, &claims(SHAPE, 1)), Verdict::UnknownKey);
        assert!((held(ALICE) == 0) != (held(BOB) == 0));
        assert_eq!(Groth16::check_state(), Ok(()));
        assert_ok!(force_remove(RuntimeOrigin::root()));
        assert_eq!([ALICE, BOB].map(Balances::free_balance), [FUNDS; 2]);

        let register_again = || dispatch(ALICE, Call::register_key { key: key(SHAPE) });
        assert_noop!(register_again(), Error::<Test>::Revoked);
        assert_noop!(Groth16::pin::<Balances>(&key_hash), Error::<Test>::UnknownKey);
        assert_ok!(Groth16::unpin::<System>(&key_hash));
        assert_noop!(force_remove(RuntimeOrigin::root()), Error::<Test>::UnknownKey);
        assert_ok!(register_again());
    });
}

#[test]
fn a_key_over_a_lowered_limit_verifies_nothing_and_returns_its_deposit() {
    run(|| {
        let key_hash = register(ALICE, SHAPE);
        MaxInputs::set(1);
        let rejection = Verdict::Refused(pairlane_groth16::Error::KeyTooLarge);
        assert_eq!(Groth16::check_batch(&key_hash, &claims(SHAPE, 1)), rejection);
        assert_eq!(Groth16::check_state(), Ok(()));
        assert_ok!(Groth16::unregister_key(signed(ALICE), key_hash));
        assert_eq!(held(ALICE), 0);
    });
}

#[test]
fn a_genesis_key_verifies_and_no_account_can_remove_it() {
    with_genesis_keys(vec![key(SHAPE).encode().into()]).execute_with(|| {
        let hash = register(ALICE, SHAPE);
        assert_ok!(Groth16::unregister_key(signed(ALICE), hash));
        assert_eq!(Groth16::check_batch(&hash, &claims(SHAPE, 1)), Verdict::Valid);
        assert_eq!(Groth16::check_state(), Ok(()));
        assert_eq!(Groth16::on_chain_storage_version(), 1);
        assert_noop!(Groth16::unpin_unowned(&hash), Error::<Test>::NotPinned);
        assert_ok!(Groth16::force_remove_key(RuntimeOrigin::root(), hash, 0));
        assert_noop!(dispatch(BOB, Call::register_key { key: key(SHAPE) }), Error::<Test>::Revoked);
    });
}

#[test]
#[should_panic(expected = "Groth16 genesis key 0 is refused: ForgeableKeyNoContribution")]
fn a_forgeable_genesis_key_stops_the_genesis() {
    let key = key(SHAPE);
    with_genesis_keys(vec![VerifyingKey { delta: key.gamma, ..key }.encode().into()]);
}

#[test]
fn the_state_check_sees_each_missing_part() {
    let damages: [fn(KeyHash); 3] = [
        |hash| Keys::<Test>::remove(hash),
        |hash| PreparedKeys::<Test>::remove(hash),
        |hash| Deposits::<Test>::remove(hash, ALICE),
    ];
    for (index, damage) in damages.into_iter().enumerate() {
        externalities().execute_with(|| {
            damage(register(ALICE, SHAPE));
            assert!(Groth16::check_state().is_err(), "damage {index}");
        });
    }
}

#[test]
#[should_panic(expected = "the largest verify_batch has")]
fn the_integrity_test_refuses_a_batch_longer_than_a_block() {
    MaxBatchInputs::set(1 << 17);
    externalities().execute_with(Groth16::assert_limits_fit);
}
