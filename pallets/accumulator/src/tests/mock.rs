//! A runtime with balances and one small setup, and what the tests share.

use std::sync::LazyLock;

use codec::{Decode, Encode};
use frame_support::{
    derive_impl, parameter_types,
    traits::{
        ConstU32, ConstU64, LinearStoragePrice,
        fungible::{HoldConsideration, Mutate},
    },
};
use pairlane_accumulator::{Setup, testing::KnownTau};
use pairlane_host::{G1, G2, Host, Point};
use sp_runtime::{BuildStorage, DispatchError, traits::Dispatchable};

use crate::{Call, Error, HoldReason};

pub const OWNER: u64 = 1;
pub const STRANGER: u64 = 2;
pub const FUNDS: u64 = 1_000_000;

/// Setup 0. It has a second page in each group.
pub static SETUP: LazyLock<Setup> =
    LazyLock::new(|| KnownTau::default().setup::<Host>(100, 70).unwrap());

frame_support::construct_runtime!(
    pub enum Test {
        System: frame_system,
        Balances: pallet_balances,
        Accumulator: crate,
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
    pub const Hold: RuntimeHoldReason = RuntimeHoldReason::Accumulator(HoldReason::Accumulator);
}

type Price = LinearStoragePrice<ConstU64<10>, ConstU64<2>, u64>;

impl crate::Config for Test {
    type Backend = pairlane_host::EveryBackend;
    type Consideration = HoldConsideration<u64, Balances, Hold, Price>;
    type SetupOrigin = frame_system::EnsureRoot<u64>;
    type MaxUpload = ConstU32<128>;
    type MaxSubset = ConstU32<80>;
    type WeightInfo = pairlane_weights::TestWeights<Self::Backend>;
}

pub fn externalities() -> sp_io::TestExternalities {
    let g1: Vec<u8> = SETUP.powers::<G1>().iter().flat_map(G1::to_bytes).collect();
    let g2: Vec<u8> = SETUP.powers::<G2>().iter().flat_map(G2::to_bytes).collect();
    let mut genesis = RuntimeGenesisConfig::default();
    genesis.balances.balances = vec![(OWNER, FUNDS), (STRANGER, FUNDS)];
    genesis.accumulator.setups = vec![(g1.into(), g2.into())];
    genesis.build_storage().unwrap().into()
}

/// Runs a test, and checks the pallet's invariants after it.
pub fn run(test: impl FnOnce()) {
    externalities().execute_with(|| {
        System::set_block_number(1);
        test();
        assert_eq!(Accumulator::check_state(), Ok(()));
    });
}

/// Funds an account of the benchmarks, which see its type only as a generic one.
pub fn fund(who: &impl Encode) {
    Balances::set_balance(&u64::decode(&mut &who.encode()[..]).unwrap(), FUNDS);
}

/// Dispatches as a block does, signed by `who` or else as root.
#[track_caller]
pub fn succeeds(who: impl Into<Option<u64>>, call: Call<Test>) {
    RuntimeCall::from(call).dispatch(origin(who)).unwrap();
}

/// Asserts that the call fails so and changes nothing, and tells whether it got a refund.
#[track_caller]
pub fn fails(
    who: impl Into<Option<u64>>,
    call: Call<Test>,
    error: impl Into<DispatchError>,
) -> bool {
    let _unchanged = frame_support::StorageNoopGuard::default();
    let failure = RuntimeCall::from(call).dispatch(origin(who)).unwrap_err();
    assert_eq!(failure.error, error.into());
    failure.post_info.actual_weight.is_some()
}

pub type Refusal = Error<Test>;

fn origin(who: impl Into<Option<u64>>) -> RuntimeOrigin {
    who.into().map_or(RuntimeOrigin::root(), RuntimeOrigin::signed)
}
