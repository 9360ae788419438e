use codec::{Decode, Encode};
use frame_support::{
    assert_noop, assert_ok, derive_impl, parameter_types,
    traits::{
        ConstU32, ConstU64, LinearStoragePrice,
        fungible::{HoldConsideration, Mutate},
    },
};
use pairlane_groth16::files::KeyFile;
use pairlane_host::EveryBackend;
use pairlane_weights::TestWeights;
use pallet_groth16::VerifyGroth16;
use sp_runtime::{BuildStorage, DispatchError};

use crate::{Error, Event};

frame_support::construct_runtime!(
    pub enum Test {
        System: frame_system,
        Balances: pallet_balances,
        Groth16: pallet_groth16,
        Voting: crate,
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
    pub const Hold: RuntimeHoldReason = RuntimeHoldReason::Voting(crate::HoldReason::Vote);
}

const FUNDS: u64 = 100;
const DEPOSIT: u64 = 10;
type Price = LinearStoragePrice<ConstU64<DEPOSIT>, ConstU64<0>, u64>;

/// Funds an account of the benchmarks, which see its type only as a generic one.
pub fn fund(who: &impl Encode) {
    Balances::set_balance(&u64::decode(&mut &who.encode()[..]).unwrap(), FUNDS);
}

impl pallet_groth16::Config for Test {
    type Backend = EveryBackend;
    type Consideration = ();
    type MaxInputs = ConstU32<4>;
    type MaxCommitments = ConstU32<0>;
    type MaxBatch = ConstU32<2>;
    type MaxBatchInputs = ConstU32<8>;
    type WeightInfo = TestWeights<EveryBackend>;
}

impl crate::Config for Test {
    type Consideration = HoldConsideration<u64, Balances, Hold, Price>;
    type Verifier = Groth16;
    type AdminOrigin = frame_system::EnsureRoot<u64>;
    type WeightInfo = TestWeights<EveryBackend>;
}

pub fn externalities() -> sp_io::TestExternalities {
    RuntimeGenesisConfig::default().build_storage().unwrap().into()
}

/// snarkjs made the proof, for an aye from account 1 in poll 0 of this mock chain.
#[test]
fn a_real_proof_counts_once_and_only_as_it_was_meant() {
    externalities().execute_with(|| {
        System::set_block_number(1);
        fund(&1u64);
        let file = KeyFile::read(include_bytes!("../circuit/verification_key.json"), None).unwrap();
        let proof = file.read_proof(include_bytes!("../circuit/proof.json")).unwrap();
        let inputs = file.read_inputs(include_bytes!("../circuit/public.json")).unwrap();
        let (key_hash, signed, root) =
            (file.key.hash(), RuntimeOrigin::signed, RuntimeOrigin::root);
        assert_ok!(Groth16::register_key(signed(9), file.key));
        assert_noop!(Voting::open(signed(9), key_hash, inputs[0]), DispatchError::BadOrigin);
        (0..2).for_each(|_| Voting::open(root(), key_hash, inputs[0]).unwrap());
        assert_ok!(Groth16::unregister_key(signed(9), key_hash));

        let vote = |who, poll, aye| Voting::vote(signed(who), poll, aye, inputs[1], proof.clone());
        let false_proof = || pallet_groth16::Error::<Test>::FalseProof;
        assert_noop!(vote(2, 0, true), false_proof());
        assert_noop!(vote(1, 1, true), false_proof());
        assert_noop!(vote(1, 0, false), false_proof());
        let genesis = frame_system::BlockHash::<Test>::take(0);
        assert_noop!(vote(1, 0, true), false_proof());
        frame_system::BlockHash::<Test>::insert(0, genesis);
        assert_ok!(vote(1, 0, true));
        assert_noop!(vote(1, 0, true), Error::<Test>::AlreadyVoted);
        assert_eq!(Balances::free_balance(1), FUNDS - DEPOSIT);
        assert_noop!(Voting::clear(signed(2), 0, 10), Error::<Test>::StillOpen);
        assert_ok!(Voting::check_state());
        crate::Spent::<Test>::remove(0, inputs[1]);
        assert_eq!(Voting::check_state(), Err("a poll miscounts".into()));
        crate::Spent::<Test>::insert(0, inputs[1], ());

        assert_ok!(Voting::close(root(), 0));
        System::assert_last_event(Event::Closed { poll: 0, ayes: 1, nays: 0 }.into());
        assert_noop!(vote(1, 0, true), Error::<Test>::UnknownPoll);
        assert_ok!(Voting::clear(signed(2), 0, 10));
        System::assert_last_event(Event::Cleared { poll: 0, count: 1 }.into());
        assert_eq!((Balances::free_balance(1), crate::Spent::<Test>::iter().count()), (FUNDS, 0));
        assert_ok!(Voting::close(root(), 1));
        assert_eq!(Groth16::shape(&key_hash), None);
    });
}

#[test]
fn a_poll_closes_after_root_removed_its_key() {
    externalities().execute_with(|| {
        let key_hash = Groth16::benchmark_key(crate::SHAPE).unwrap();
        assert_ok!(Voting::open(RuntimeOrigin::root(), key_hash, [1; 32]));
        assert_ok!(Groth16::force_remove_key(RuntimeOrigin::root(), key_hash, 0));
        assert_ok!(Voting::check_state());
        assert_ok!(Voting::close(RuntimeOrigin::root(), 0));
    });
}
