use pairlane_accumulator::{
    SourceGroup,
    prover::{self, Prover},
    testing::elements,
};
use pairlane_host::{Fr, G1, G2, Point};

use super::mock::*;
use crate::{Absence, Call, Commitment, Element, Event, OpeningClaim, Verdict, VerifyAccumulator};

fn bytes(elements: &[Fr]) -> Vec<Element> {
    elements.iter().map(Fr::to_bytes).collect()
}

fn commit<A: SourceGroup>(set: &[Fr]) -> Commitment {
    Commitment::of(&Prover::<A>::new(&SETUP, set).unwrap().commit().unwrap())
}

fn absence<A: SourceGroup>(set: &[Fr], subset: &[Fr]) -> Absence {
    Absence::of(&Prover::<A>::new(&SETUP, set).unwrap().prove_non_membership(subset).unwrap())
}

fn create(commitment: Commitment) -> Commitment {
    succeeds(OWNER, Call::create { setup: 0, commitment });
    commitment
}

fn member(current: Commitment, elements: Vec<Element>, witness: Commitment) -> Call<Test> {
    Call::verify_membership { id: 0, current, elements, witness }
}

fn whole_life<A: SourceGroup>() {
    let (id, set) = (0, elements(0..66));
    let (gone, kept) = set.split_at(65);
    let (empty, full, rest) = (create(commit::<A>(&[])), commit::<A>(&set), commit::<A>(kept));

    let add = |current, elements: &[Fr], absence| Call::add {
        id,
        current,
        elements: bytes(elements),
        new: full,
        absence,
    };
    assert!(fails(STRANGER, add(empty, &set, absence::<A>(&[], &set)), Refusal::NotOwner));
    succeeds(OWNER, add(empty, &set, absence::<A>(&[], &set)));
    System::assert_last_event(Event::Added { id, elements: bytes(&set), commitment: full }.into());
    succeeds(STRANGER, member(full, bytes(gone), rest));

    let remove = || Call::remove { id, current: full, elements: bytes(gone), witness: rest };
    fails(STRANGER, remove(), Refusal::NotOwner);
    succeeds(OWNER, remove());
    System::assert_last_event(
        Event::Removed { id, elements: bytes(gone), commitment: rest }.into(),
    );
    assert!(fails(STRANGER, member(full, bytes(gone), rest), Refusal::Stale));
    assert!(!fails(STRANGER, member(rest, bytes(gone), rest), Refusal::FalseProof));

    let witness = absence::<A>(kept, gone);
    let absent = |elements| Call::verify_non_membership { id, current: rest, elements, witness };
    succeeds(STRANGER, absent(bytes(gone)));
    fails(STRANGER, absent(bytes(&set)), Refusal::FalseProof);
    succeeds(OWNER, add(rest, gone, witness));
    assert_eq!(Accumulator::get(id).unwrap().commitment, full);
}

#[test]
fn an_accumulator_in_g1_follows_its_set() {
    run(whole_life::<G1>);
}

#[test]
fn an_accumulator_in_g2_follows_its_set() {
    run(whole_life::<G2>);
}

#[test]
fn adding_needs_both_equations() {
    run(|| {
        let set = elements(0..3);
        let current = create(commit::<G1>(&set[..2]));
        let absence = absence::<G1>(&set[..2], &set[2..]);
        let add = |elements, new| Call::add { id: 0, current, elements, new, absence };
        fails(OWNER, add(bytes(&set[2..]), commit::<G1>(&elements(0..4))), Refusal::FalseProof);
        let twice = pairlane_accumulator::testing::KnownTau::default()
            .commit::<pairlane_host::Host, G1>(&[set[0], set[1], set[1]]);
        fails(OWNER, add(bytes(&set[1..2]), Commitment::of(&twice.unwrap())), Refusal::FalseProof);
    });
}

#[test]
fn each_fault_has_its_own_error_and_no_refund() {
    run(|| {
        let set = elements(0..2);
        let (current, witness) = (create(commit::<G1>(&set)), commit::<G1>(&set[1..]));
        let one = bytes(&set[..1]);
        for (elements, witness, error) in [
            (vec![], witness, Refusal::EmptySubset),
            (one.repeat(2), witness, Refusal::RepeatedElement),
            (bytes(&elements(0..70)), witness, Refusal::SubsetTooLarge),
            (vec![[0xff; 32]], witness, Refusal::ScalarOutOfRange),
            (one.clone(), Commitment::G1([0xff; 48]), Refusal::MalformedPoint),
            (one.clone(), commit::<G2>(&set[1..]), Refusal::MalformedPoint),
            (one.clone(), Commitment::of(&G1::INFINITY), Refusal::FalseProof),
        ] {
            assert!(!fails(STRANGER, member(current, elements, witness), error));
        }
        let in_g2 = create(commit::<G2>(&set));
        let elements = bytes(&elements(0..81));
        let call = Call::verify_membership { id: 1, current: in_g2, elements, witness: in_g2 };
        fails(STRANGER, call, Refusal::SubsetTooLarge);
    });
}

#[test]
fn no_accumulator_is_at_infinity_or_changes_group() {
    run(|| {
        let (infinity, current) = (Commitment::of(&G1::INFINITY), create(commit::<G1>(&[])));
        fails(
            OWNER,
            Call::create { setup: 0, commitment: infinity },
            Refusal::AccumulatorAtInfinity,
        );
        fails(OWNER, Call::create { setup: 9, commitment: current }, Refusal::UnknownSetup);
        let replace = |new| Call::replace { id: 0, current, new };
        fails(OWNER, replace(infinity), Refusal::AccumulatorAtInfinity);
        fails(OWNER, replace(commit::<G2>(&[])), Refusal::MalformedPoint);
        let new = commit::<G1>(&elements(0..5));
        fails(STRANGER, replace(new), Refusal::NotOwner);
        succeeds(OWNER, replace(new));
        assert!(fails(OWNER, replace(new), Refusal::Stale));
    });
}

#[test]
fn the_deposit_returns_to_the_creator_after_a_transfer() {
    run(|| {
        let current = create(commit::<G1>(&[]));
        assert_eq!(Balances::reserved_balance(OWNER), 10 + 2 * Accumulator::footprint().size);
        fails(STRANGER, Call::transfer { id: 0, owner: STRANGER }, Refusal::NotOwner);
        succeeds(OWNER, Call::transfer { id: 0, owner: STRANGER });
        fails(OWNER, Call::destroy { id: 0 }, Refusal::NotOwner);
        succeeds(STRANGER, Call::destroy { id: 0 });
        assert_eq!(Balances::free_balance(OWNER), FUNDS);
        assert!(fails(OWNER, member(current, vec![[1; 32]], current), Refusal::UnknownAccumulator));
        create(current);
        assert!(Accumulator::get(0).is_none() && Accumulator::get(1).is_some());
    });
}

#[test]
fn other_pallets_and_clients_get_the_same_verdicts() {
    run(|| {
        let set = elements(0..3);
        let id = Accumulator::benchmark_accumulator(OWNER, &set);
        let (current, witness) = (commit::<G1>(&set), commit::<G1>(&set[1..]));
        let check = |current, subset| {
            Verdict::of::<Test>(<Accumulator as VerifyAccumulator<u64>>::verify_membership(
                id,
                current,
                &bytes(subset),
                &witness,
            ))
        };
        assert_eq!(check(&current, &set[..1]), Verdict::Valid);
        assert_eq!(check(&current, &set[..2]), Verdict::False);
        assert_eq!(check(&witness, &set[..1]), Verdict::Refused(Refusal::Stale.into()));
    });
}

#[test]
fn openings_verify_under_a_setup() {
    run(|| {
        let claim = OpeningClaim::of(&prover::open(&SETUP, &elements(0..9), Fr::from(7)).unwrap());
        let open = |claim| Call::verify_opening { setup: 0, claim };
        succeeds(STRANGER, open(claim));
        fails(STRANGER, open(OpeningClaim { value: [1; 32], ..claim }), Refusal::FalseProof);
        fails(
            STRANGER,
            open(OpeningClaim { point: [0xff; 32], ..claim }),
            Refusal::ScalarOutOfRange,
        );
        fails(STRANGER, open(OpeningClaim { proof: [0; 48], ..claim }), Refusal::MalformedPoint);
    });
}

#[test]
fn a_frozen_accumulator_cannot_change_until_its_time_is_up() {
    run(|| {
        let current = create(commit::<G1>(&[]));
        Accumulator::freeze(0, 5).unwrap();
        Accumulator::freeze(0, 1).unwrap();
        System::set_block_number(5);
        fails(OWNER, Call::replace { id: 0, current, new: current }, Refusal::Frozen);
        fails(OWNER, Call::destroy { id: 0 }, Refusal::Frozen);
        System::set_block_number(6);
        succeeds(OWNER, Call::destroy { id: 0 });
    });
}

#[test]
fn nothing_verifies_under_a_disabled_setup_and_its_accumulators_can_be_removed() {
    const ROOT: Option<u64> = None;
    run(|| {
        let set = elements(0..1);
        let (current, empty) = (create(commit::<G1>(&set)), create(commit::<G1>(&[])));
        Accumulator::freeze(0, 100).unwrap();
        fails(OWNER, Call::disable_setup { setup: 0 }, sp_runtime::DispatchError::BadOrigin);
        fails(ROOT, Call::disable_setup { setup: 1 }, Refusal::UnknownSetup);
        succeeds(ROOT, Call::disable_setup { setup: 0 });
        System::assert_last_event(Event::SetupDisabled { setup: 0 }.into());
        assert_eq!(Accumulator::check_state(), Ok(()));

        let claim = OpeningClaim::of(&prover::open(&SETUP, &set, Fr::ONE).unwrap());
        let (elements, absence) = (bytes(&set), absence::<G1>(&[], &set));
        for call in [
            member(current, elements.clone(), empty),
            Call::add { id: 1, current: empty, elements, new: current, absence },
            Call::create { setup: 0, commitment: empty },
            Call::verify_opening { setup: 0, claim },
        ] {
            fails(OWNER, call, Refusal::SetupDisabled);
        }

        succeeds(OWNER, Call::destroy { id: 1 });
        fails(ROOT, Call::remove_setup { setup: 0 }, Refusal::SetupInUse);
        fails(OWNER, Call::force_destroy { id: 0 }, sp_runtime::DispatchError::BadOrigin);
        succeeds(ROOT, Call::force_destroy { id: 0 });
        assert_eq!(Balances::free_balance(OWNER), FUNDS);
        succeeds(ROOT, Call::remove_setup { setup: 0 });
    });
}
