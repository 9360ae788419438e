use std::sync::Mutex;

use pairlane_accumulator::{
    Error as Refusal, Setup, SetupError, Subset,
    prover::{self, Error, Prover, ProverGroup},
    testing::{KnownTau, elements},
};
use pairlane_host::{Fr, G1, G2, Group, Host, Point, Wasm};

fn setup(g1: usize, g2: usize) -> Setup {
    KnownTau::default().setup::<Host>(g1, g2).unwrap()
}

/// The commitment by another route: one product with the known τ.
fn oracle<A: Point>(set: &[Fr]) -> A {
    KnownTau::default().commit::<Wasm, A>(set).unwrap()
}

fn witnesses_hold<A: ProverGroup>() {
    let setup = setup(80, 80);
    for (size, count) in [(1, 1), (2, 1), (9, 9), (40, 17), (70, 9)] {
        let (set, strangers) = (elements(0..size), elements(100..100 + count));
        let (members, rest) = set.split_at(count as usize);
        let prover = Prover::<A>::new(&setup, &set).unwrap();
        let (accumulator, witness) =
            (prover.commit().unwrap(), prover.prove_membership(members).unwrap());
        assert_eq!((accumulator, witness), (oracle(&set), oracle(rest)));

        let subset = |elements| Subset::<A>::commit::<Host>(setup.powers(), elements).unwrap();
        let (inside, outside) = (subset(members), subset(&strangers));
        assert_eq!(Subset::commit::<Wasm>(setup.powers(), members), Ok(inside));
        assert_eq!(inside.verify_membership::<Wasm>(&accumulator, &witness), Ok(true));
        assert_eq!(outside.verify_membership::<Host>(&accumulator, &witness), Ok(false));

        let (larger, absence) = prover.prove_addition(&strangers).unwrap();
        assert_eq!(outside.verify_addition::<Host>(&accumulator, &larger, &absence), Ok(true));
        assert_eq!(outside.verify_addition::<Host>(&accumulator, &witness, &absence), Ok(false));
        assert_eq!(inside.verify_non_membership::<Host>(&accumulator, &absence), Ok(false));

        let each = prover.prove_each_non_member(&strangers, &|_| ()).unwrap();
        for (one, absence) in strangers.chunks(1).zip(&each) {
            assert_eq!(subset(one).verify_non_membership::<Host>(&accumulator, absence), Ok(true));
        }
    }
}

fn bulk_witnesses_match<A: ProverGroup>() {
    let setup = setup(140, 140);
    for (size, count) in [(1, 1), (64, 64), (65, 65), (139, 139), (139, 3), (139, 70)] {
        let (set, done) = (elements(0..size), Mutex::new(0.0));
        let prover = Prover::<A>::new(&setup, &set).unwrap();
        let each = prover.prove_each_member(&set[..count], &|share| *done.lock().unwrap() += share);
        let without = |index: usize| oracle::<A>(&[&set[..index], &set[index + 1..]].concat());
        assert_eq!(each.unwrap(), (0..count).map(without).collect::<Vec<_>>());
        assert!((*done.lock().unwrap() - 1.0f64).abs() < 0.01);
    }
}

#[test]
fn in_g1() {
    witnesses_hold::<G1>();
    bulk_witnesses_match::<G1>();
}

#[test]
fn in_g2() {
    witnesses_hold::<G2>();
    bulk_witnesses_match::<G2>();
}

#[test]
fn a_set_of_32767_works_on_a_larger_setup() {
    let (setup, set) = (setup(32_768, 65), elements(0..32_767));
    let prover = Prover::<G1>::new(&setup, &set).unwrap();
    let (accumulator, strangers) = (prover.commit().unwrap(), elements(40_000..40_002));
    assert_eq!(accumulator, oracle(&set));
    assert_eq!(prover.prove_membership(&set[..64]), Ok(oracle(&set[64..])));
    let subset = Subset::commit::<Host>(setup.powers(), &strangers).unwrap();
    let absence = prover.prove_non_membership(&strangers).unwrap();
    assert_eq!(subset.verify_non_membership::<Host>(&accumulator, &absence), Ok(true));
}

#[test]
fn the_prover_names_what_it_cannot_prove() {
    let (setup, set) = (setup(5, 3), elements(0..5));
    let new = |set| Prover::<G1>::new(&setup, set);
    assert_eq!(new(&set).err(), Some(Error::SetTooLarge { size: 5, limit: 4 }));
    let twice = [set[0]; 2];
    assert_eq!(new(&twice).err(), Some(Refusal::RepeatedElement.into()));
    let prover = new(&set[..4]).unwrap();
    assert_eq!(prover.prove_membership(&set[3..]), Err(Error::Absent(1)));
    assert_eq!(prover.prove_non_membership(&set[3..]), Err(Error::Present(0)));
    let too_many = Refusal::SubsetTooLarge { size: 3, limit: 2 };
    assert_eq!(prover.prove_membership(&set[..3]), Err(too_many.into()));
    assert_eq!(prover.prove_addition(&set[4..]), Err(Error::SetTooLarge { size: 5, limit: 4 }));
}

#[test]
fn openings_hold_even_at_infinity() {
    let setup = setup(9, 2);
    for coefficients in [vec![], elements(0..1), elements(0..9)] {
        let mut opening = prover::open(&setup, &coefficients, Fr::from(3)).unwrap();
        assert_eq!(opening.verify::<Host>(&setup.tau()), Ok(true));
        opening.value = opening.value + Fr::ONE;
        assert_eq!(opening.verify::<Host>(&setup.tau()), Ok(false));
    }
}

#[test]
fn a_setup_is_checked_in_full() {
    let check =
        |setup: &Setup| Setup::new::<Host>(setup.powers().to_vec(), setup.powers().to_vec());
    assert_eq!(check(Setup::ethereum()).as_ref(), Ok(Setup::ethereum()));
    let of = |tau| check(&KnownTau(tau).setup::<Host>(4, 4).unwrap());
    assert_eq!(of(Fr::ONE), Err(SetupError::RepeatedPower(Group::G1)));
    assert_eq!(of(Fr::ZERO), Err(SetupError::PowerAtInfinity(Group::G1)));

    let good = setup(9, 4);
    let mut g2 = good.powers::<G2>().to_vec();
    g2[3] = g2[2];
    let wrong = Setup::new::<Host>(good.powers().to_vec(), g2);
    assert_eq!(wrong, Err(SetupError::WrongPower(Group::G2)));
}
