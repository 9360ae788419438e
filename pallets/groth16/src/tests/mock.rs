//! A runtime with balances, and what the tests share.

use codec::{Decode, Encode};
use frame_support::{
    derive_impl, parameter_types,
    traits::{
        ConstU32, ConstU64, LinearStoragePrice,
        fungible::{HoldConsideration, Mutate},
    },
};
use pairlane_groth16::testing::Trapdoor;
use pairlane_host::Host;
use sp_runtime::BuildStorage;

use crate::{Claim, Event, HoldReason, KeyHash, Shape, VerifyingKey};

pub const ALICE: u64 = 1;
pub const BOB: u64 = 2;
pub const PAUPER: u64 = 3;
pub const FUNDS: u64 = 1_000_000;

frame_support::construct_runtime!(
    pub enum Test {
        System: frame_system,
        Balances: pallet_balances,
        Groth16: crate,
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
    pub const KeyHold: RuntimeHoldReason = RuntimeHoldReason::Groth16(HoldReason::Key);
    pub static MaxInputs: u32 = 16;
    pub static MaxCommitments: u32 = 2;
    pub static MaxBatchInputs: u32 = 300;
}

impl crate::Config for Test {
    type Backend = pairlane_host::EveryBackend;
    type Consideration = HoldConsideration<
        u64,
        Balances,
        KeyHold,
        LinearStoragePrice<ConstU64<100>, ConstU64<1>, u64>,
    >;
    type MaxInputs = MaxInputs;
    type MaxCommitments = MaxCommitments;
    type MaxBatch = ConstU32<{ crate::MAX_BATCH }>;
    type MaxBatchInputs = MaxBatchInputs;
    type WeightInfo = pairlane_weights::TestWeights<Self::Backend>;
}

pub fn externalities() -> sp_io::TestExternalities {
    with_genesis_keys(Vec::new())
}

pub fn with_genesis_keys(keys: Vec<sp_core::Bytes>) -> sp_io::TestExternalities {
    let mut genesis = RuntimeGenesisConfig::default();
    genesis.balances.balances = vec![(ALICE, FUNDS), (BOB, FUNDS), (PAUPER, 100)];
    genesis.groth_16.keys = keys;
    let mut externalities = sp_io::TestExternalities::new(genesis.build_storage().unwrap());
    externalities.execute_with(|| System::set_block_number(1));
    externalities
}

/// Runs a test, and checks the pallet's invariants after it.
pub fn run(test: impl FnOnce()) {
    externalities().execute_with(|| {
        test();
        assert_eq!(Groth16::check_state(), Ok(()));
    });
}

/// Funds an account of the benchmarks, which see its type only as a generic one.
pub fn fund(who: &impl Encode) {
    Balances::set_balance(&u64::decode(&mut &who.encode()[..]).unwrap(), FUNDS);
}

pub fn key(shape: Shape) -> VerifyingKey {
    Trapdoor::new(shape, 7).key::<Host>().unwrap()
}

pub fn claims(shape: Shape, count: u32) -> Vec<Claim> {
    let trapdoor = Trapdoor::new(shape, 7);
    (0..count).map(|seed| trapdoor.claim::<Host>(seed).unwrap()).collect()
}

pub fn signed(who: u64) -> RuntimeOrigin {
    RuntimeOrigin::signed(who)
}

/// Dispatches as a block does, so that a failure is rolled back.
pub fn dispatch(who: u64, call: crate::Call<Test>) -> sp_runtime::DispatchResult {
    use sp_runtime::traits::Dispatchable;
    RuntimeCall::from(call).dispatch(signed(who)).map(drop).map_err(|failure| failure.error)
}

pub fn register(who: u64, shape: Shape) -> KeyHash {
    let key = key(shape);
    Groth16::register_key(signed(who), key.clone()).unwrap();
    key.hash()
}

/// The pallet's events since the last call.
pub fn take_events() -> Vec<Event<Test>> {
    let events = System::read_events_for_pallet();
    System::reset_events();
    events
}
