//! The golden files pin what the pallets store. Chains hold such values, so a change to one needs a
//! migration, tested on that file.
//!
//! `stored_values.json` is the state of a chain at `spec_version` 3, and never changes.
//! `stored_values_added.json` has the entries that the same calls and the later ones store beyond
//! it. To add an item, run this test with `PAIRLANE_WRITE_GOLDEN=1` and check that the difference
//! holds only additions.

use std::collections::BTreeMap;

use frame_support::{assert_noop, assert_ok, traits::StorageInfoTrait};
use pairlane_accumulator::testing::{KnownTau, elements};
use pairlane_groth16::{Claim, Shape, VerifyingKey, testing::Trapdoor};
use pairlane_host::{Fr, G1, G2, Host, Point};
use pairlane_runtime::*;
use pallet_accumulator::{Commitment, Powers};
use sp_core::Bytes;
use sp_io::TestExternalities;
use sp_runtime::{BuildStorage, DispatchResult};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored_values.json");
const ADDED_PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored_values_added.json");
const OWNER: AccountId = AccountId::new([1; 32]);
const FUNDS: Balance = 100 * UNIT;
const COMMITTING: Shape = Shape { inputs: 1, commitments: 2 };

/// The keys and values of each storage item.
type Items = BTreeMap<String, BTreeMap<Bytes, Bytes>>;

fn signed() -> RuntimeOrigin {
    RuntimeOrigin::signed(OWNER)
}

fn key(shape: Shape) -> VerifyingKey {
    Trapdoor::new(shape, 0).key::<Host>().unwrap()
}

/// The owner's account comes first.
fn set() -> Vec<Fr> {
    [vec![Fr::hash(OWNER.as_ref())], elements(0..1)].concat()
}

fn commit<P: Point>(set: &[Fr]) -> Commitment {
    Commitment::of(&KnownTau::default().commit::<Host, P>(set).unwrap())
}

fn vote(nullifier: u8) -> DispatchResult {
    let inputs = [[1; 32], [nullifier; 32], Voting::scope(0), Voting::ballot(&OWNER, true)];
    let proof = Trapdoor::new(pallet_voting::SHAPE, 0).prove::<Host>(&inputs, 0).unwrap();
    Voting::vote(signed(), 0, true, inputs[1], proof)
}

fn claim() -> DispatchResult {
    Allowlist::claim(signed(), 0, commit::<G1>(&set()[1..]).bytes().try_into().unwrap())
}

fn powers<P: Point>() -> Vec<P::Compressed> {
    KnownTau::default().powers::<Host, P>(3).unwrap().iter().map(P::compress).collect()
}

fn store_one_of_everything() {
    let (root, g1, g2) = (RuntimeOrigin::root, powers::<G1>(), powers::<G2>());
    for shape in [COMMITTING, pallet_voting::SHAPE] {
        assert_ok!(Groth16::register_key(signed(), key(shape)));
    }
    assert_ok!(Voting::open(root(), key(pallet_voting::SHAPE).hash(), [1; 32]));
    assert_ok!(vote(2));
    assert_ok!(Accumulator::begin_setup(root(), g1[1], g2[1], 3, 3));
    assert_ok!(Accumulator::extend_setup(root(), 0, Powers::G1(g1)));
    assert_ok!(Accumulator::extend_setup(root(), 0, Powers::G2(g2)));
    assert_ok!(Accumulator::create(signed(), 0, commit::<G1>(&set())));
    assert_ok!(Accumulator::create(signed(), 0, commit::<G2>(&set())));
    assert_ok!(Allowlist::open(signed(), 0, 10));
    assert_ok!(claim());
}

/// A revoked key that a poll still pins, and a disabled setup.
fn store_forced_removals() {
    let (root, g1, g2) = (RuntimeOrigin::root, powers::<G1>(), powers::<G2>());
    assert_ok!(Groth16::force_remove_key(root(), key(pallet_voting::SHAPE).hash(), 0));
    assert_ok!(Accumulator::begin_setup(root(), g1[1], g2[1], 3, 3));
    assert_ok!(Accumulator::disable_setup(root(), 1));
}

/// Every item of our pallets, with their versions and the accounts that hold their deposits.
fn stored() -> Items {
    let mut items = <(Groth16, Accumulator, Voting, Allowlist)>::storage_info();
    items.extend(pallet_balances::Holds::<Runtime>::storage_info());
    items.extend(frame_system::Account::<Runtime>::storage_info());
    let name = |bytes: &[u8]| String::from_utf8(bytes.into()).unwrap();
    let items = items.into_iter().map(|item| (name(&item.pallet_name), name(&item.storage_name)));
    let pallets = ["Bls12381", "Groth16", "Accumulator", "Signature", "Voting", "Allowlist"];
    let versions = pallets.map(|pallet| (pallet.into(), ":__STORAGE_VERSION__:".into()));
    let read = |(pallet, item): (String, String)| {
        let prefix = frame_support::storage::storage_prefix(pallet.as_bytes(), item.as_bytes());
        let keys =
            std::iter::successors(Some(prefix.to_vec()), |key| sp_io::storage::next_key(key));
        let entry =
            |key: Vec<u8>| Some((key.clone().into(), sp_io::storage::get(&key)?.to_vec().into()));
        let entries: BTreeMap<_, _> =
            keys.take_while(|key| key.starts_with(&prefix)).filter_map(entry).collect();
        (format!("{pallet}.{item}"), entries)
    };
    items.chain(versions).map(read).collect()
}

fn new_chain() -> TestExternalities {
    let mut genesis = RuntimeGenesisConfig::default();
    genesis.balances.balances = vec![(OWNER, FUNDS)];
    genesis.build_storage().unwrap().into()
}

fn read_golden(path: &str) -> Items {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn the_pallets_still_store_the_same_bytes() {
    let (mut items, later_items) = new_chain().execute_with(|| {
        store_one_of_everything();
        let items = stored();
        store_forced_removals();
        (items, stored())
    });
    for (name, entries) in later_items {
        let earlier = items.get_mut(&name).unwrap();
        if earlier.is_empty() {
            assert!(!entries.is_empty(), "nothing here stores {name}");
            *earlier = entries;
        }
    }
    // The examples' deposits are additional holds on the owner's account.
    let mut original = read_golden(PATH);
    original.retain(|name, _| !["Balances.Holds", "System.Account"].contains(&name.as_str()));
    let (unchanged, added): (Items, Items) =
        items.into_iter().partition(|(name, _)| original.contains_key(name));
    assert_eq!(unchanged, original);
    if std::env::var_os("PAIRLANE_WRITE_GOLDEN").is_some() {
        std::fs::write(ADDED_PATH, serde_json::to_string_pretty(&added).unwrap() + "\n").unwrap();
    }
    assert_eq!(added, read_golden(ADDED_PATH));
}

#[test]
fn what_was_stored_still_works_and_returns_its_deposits() {
    new_chain().execute_with(|| {
        for (key, value) in read_golden(PATH).into_values().flatten() {
            sp_io::storage::set(&key, &value);
        }
        let Claim { proof, inputs } = Trapdoor::new(COMMITTING, 0).claim::<Host>(0).unwrap();
        assert_ok!(Groth16::verify(signed(), key(COMMITTING).hash(), proof, inputs));
        let (current, members) = (commit::<G2>(&set()), set().iter().map(Fr::to_bytes).collect());
        assert_ok!(Accumulator::verify_membership(
            signed(),
            1,
            current,
            members,
            commit::<G2>(&[])
        ));
        assert_noop!(claim(), pallet_allowlist::Error::<Runtime>::AlreadyClaimed);
        assert_noop!(vote(2), pallet_voting::Error::<Runtime>::AlreadyVoted);
        assert_ok!(vote(3));
        assert_noop!(
            Accumulator::destroy(signed(), 0),
            pallet_accumulator::Error::<Runtime>::Frozen
        );

        assert!(Balances::free_balance(OWNER) < FUNDS);
        System::set_block_number(10);
        for (id, shape) in [(0, COMMITTING), (1, pallet_voting::SHAPE)] {
            assert_ok!(Accumulator::destroy(signed(), id));
            assert_ok!(Groth16::unregister_key(signed(), key(shape).hash()));
        }
        assert_ok!(Voting::close(RuntimeOrigin::root(), 0));
        assert_ok!(Voting::clear(signed(), 0, 10));
        assert_ok!(Allowlist::clear(signed(), 0, 10));
        assert_eq!(Balances::free_balance(OWNER), FUNDS);
        let items = stored();
        for name in ["Groth16.Keys", "Voting.Spent", "Allowlist.Lists", "Allowlist.Claims"] {
            assert!(items[name].is_empty(), "{name} remains");
        }
    });
}
