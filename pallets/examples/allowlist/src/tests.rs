use codec::{Decode, Encode};
use frame_support::{
    assert_noop, assert_ok, derive_impl, parameter_types,
    traits::{
        ConstU32, ConstU64, LinearStoragePrice,
        fungible::{HoldConsideration, Mutate},
    },
};
use pairlane_host::EveryBackend;
use pairlane_weights::TestWeights;
use pallet_accumulator::Commitment;
use sp_runtime::BuildStorage;

use crate::{Error, benchmarking::list};

frame_support::construct_runtime!(
    pub enum Test {
        System: frame_system,
        Balances: pallet_balances,
        Accumulator: pallet_accumulator,
        Allowlist: crate,
    }
);

#[derive_impl(frame_system::config_preludes::TestDefaultConfig)]
impl frame_system::Config for Test {
    type Block = frame_system::mocking::MockBlock<Test>;
    type AccountData = pallet_balances::AccountData<u64>;
}

#[derive_impl(pallet_balances::config_preludes::TestDefaultConfig)]
impl pallet_balances::Config for Test {
    type AccountStore = System;
}

parameter_types! {
    pub const Hold: RuntimeHoldReason = RuntimeHoldReason::Allowlist(crate::HoldReason::Record);
}

const FUNDS: u64 = 100;
const DEPOSIT: u64 = 10;
type Price = LinearStoragePrice<ConstU64<DEPOSIT>, ConstU64<0>, u64>;

/// Funds an account of the benchmarks, which see its type only as a generic one.
pub fn fund(who: &impl Encode) {
    Balances::set_balance(&u64::decode(&mut &who.encode()[..]).unwrap(), FUNDS);
}

impl pallet_accumulator::Config for Test {
    type Backend = EveryBackend;
    type Consideration = ();
    type SetupOrigin = frame_system::EnsureRoot<u64>;
    type MaxSubset = ConstU32<1>;
    type MaxUpload = ConstU32<64>;
    type WeightInfo = TestWeights<EveryBackend>;
}

impl crate::Config for Test {
    type Consideration = HoldConsideration<u64, Balances, Hold, Price>;
    type Accumulators = Accumulator;
    type WeightInfo = TestWeights<EveryBackend>;
}

pub fn externalities() -> sp_io::TestExternalities {
    RuntimeGenesisConfig::default().build_storage().unwrap().into()
}

#[test]
fn a_member_claims_once_while_the_list_is_frozen() {
    externalities().execute_with(|| {
        type Refusal = pallet_accumulator::Error<Test>;
        let ((list, witness), signed) = (list::<Test>(&1), RuntimeOrigin::signed);
        fund(&1u64);
        let claim = |who| Allowlist::claim(signed(who), list, witness);
        assert_noop!(claim(1), Error::<Test>::Closed);
        assert_noop!(Allowlist::open(signed(2), list, 5), Error::<Test>::NotYourList);
        assert_ok!(Allowlist::open(signed(1), list, 5));

        System::set_block_number(4);
        assert_noop!(Accumulator::destroy(signed(1), list), Refusal::Frozen);
        assert_noop!(claim(2), Refusal::FalseProof);
        assert_ok!(claim(1));
        assert_noop!(claim(1), Error::<Test>::AlreadyClaimed);
        assert_ok!(Allowlist::check_state());

        System::set_block_number(5);
        assert_noop!(claim(2), Error::<Test>::Closed);
        assert_eq!(Balances::free_balance(1), FUNDS - 2 * DEPOSIT);
        assert_noop!(Allowlist::clear(signed(2), list, 10), Error::<Test>::AccumulatorExists);
        let (current, _) = crate::Lists::<Test>::get(list).unwrap();
        assert_ok!(Accumulator::replace(signed(1), list, current, Commitment::G1(witness)));
        assert_ok!(Allowlist::check_state());
        System::set_block_number(4);
        assert_eq!(Allowlist::check_state(), Err("an open list has changed".into()));

        assert_ok!(Accumulator::force_destroy(RuntimeOrigin::root(), list));
        assert_ok!(Allowlist::check_state());
        assert_ok!(Allowlist::clear(signed(2), list, 10));
        assert_eq!(Balances::free_balance(1), FUNDS);
        assert_eq!(crate::Claims::<Test>::iter().count() + crate::Lists::<Test>::iter().count(), 0);
    });
}
