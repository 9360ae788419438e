use pairlane_groth16::{
    Claim, Error, Flaw, MAX_BATCH, PreparedKey, Shape, VerifyingKey, testing::Trapdoor,
};
use pairlane_host::{Backend, Fr, G1, G2, Host, Point, Wasm};

const SHAPES: [Shape; 5] = [
    Shape::plain(0),
    Shape::plain(1),
    Shape::plain(40),
    Shape { inputs: 2, commitments: 1 },
    Shape { inputs: 0, commitments: 3 },
];

fn key(shape: Shape) -> VerifyingKey {
    Trapdoor::new(shape, 1).key::<Host>().unwrap()
}

fn proved(shape: Shape, count: u32) -> (PreparedKey, Vec<Claim>) {
    let trapdoor = Trapdoor::new(shape, 1);
    let claims = (0..count).map(|seed| trapdoor.claim::<Host>(seed).unwrap());
    (key(shape).prepare::<Host>().unwrap(), claims.collect())
}

fn shift(point: &mut [u8; 48], by: G1) {
    *point =
        G1::sum::<Host>(&[G1::decompress::<Host>(&[*point]).unwrap()[0], by]).unwrap().compress();
}

/// The claim with each of its parts changed in turn, and still well formed.
fn falsified(claim: &Claim) -> Vec<Claim> {
    let mut all = Vec::new();
    let mut with = |change: &dyn Fn(&mut Claim)| {
        let mut claim = claim.clone();
        change(&mut claim);
        all.push(claim);
    };
    with(&|claim| shift(&mut claim.proof.a, G1::GENERATOR));
    with(&|claim| claim.proof.b = G2::GENERATOR.compress());
    with(&|claim| claim.proof.b = G2::INFINITY.compress());
    with(&|claim| claim.proof.c = G1::INFINITY.compress());
    if let Some(last) = claim.inputs.len().checked_sub(1) {
        with(&|claim| claim.inputs[last][0] ^= 1);
    }
    for index in 0..claim.proof.commitments.as_ref().map_or(0, |all| all.points.len()) {
        with(&|c| shift(&mut c.proof.commitments.as_mut().unwrap().points[index], G1::GENERATOR));
        with(&|c| shift(&mut c.proof.commitments.as_mut().unwrap().knowledge, G1::GENERATOR));
    }
    all
}

fn tells_true_from_false<B: Backend>() {
    for shape in SHAPES {
        let (prepared, claims) = proved(shape, 2);
        assert_eq!(key(shape).prepare::<B>().as_ref(), Ok(&prepared));
        assert!(prepared.to_bytes().len() <= PreparedKey::max_bytes(shape) as usize);
        assert_eq!(prepared.verify::<B>(&claims[0].proof, &claims[0].inputs), Ok(true));
        assert_eq!(prepared.verify_batch::<B>(&claims), Ok(true));
        for claim in falsified(&claims[0]) {
            assert_eq!(prepared.verify::<B>(&claim.proof, &claim.inputs), Ok(false));
            assert_eq!(prepared.verify_batch::<B>(&[claims[1].clone(), claim]), Ok(false));
        }
    }
}

#[test]
fn on_host_any_change_makes_a_proof_false() {
    tells_true_from_false::<Host>();
}

#[test]
fn on_wasm_any_change_makes_a_proof_false() {
    tells_true_from_false::<Wasm>();
}

#[test]
fn one_bad_proof_fails_a_batch_wherever_it_sits() {
    let (key, claims) = proved(Shape::plain(1), 64);
    assert_eq!(key.verify_batch::<Host>(&claims), Ok(true));
    for index in 0..claims.len() {
        let mut claims = claims.clone();
        shift(&mut claims[index].proof.c, G1::GENERATOR);
        assert_eq!(key.verify_batch::<Host>(&claims), Ok(false), "at {index}");
    }
}

#[test]
fn errors_that_would_cancel_under_equal_coefficients_fail_a_batch() {
    let (key, claims) = proved(Shape::plain(1), 4);
    let mut opposite = claims.clone();
    shift(&mut opposite[0].proof.c, G1::GENERATOR);
    shift(&mut opposite[3].proof.c, -G1::GENERATOR);
    assert_eq!(key.verify_batch::<Host>(&opposite), Ok(false));

    let mut exchanged = claims.clone();
    (exchanged[1].inputs, exchanged[2].inputs) =
        (claims[2].inputs.clone(), claims[1].inputs.clone());
    assert_eq!(key.verify_batch::<Host>(&exchanged), Ok(false));
}

#[test]
fn a_batch_has_from_one_proof_to_its_limit() {
    let (key, claims) = proved(Shape::plain(1), 1);
    let batch = |count: u32| key.verify_batch::<Host>(&vec![claims[0].clone(); count as usize]);
    assert_eq!(batch(0), Err(Error::EmptyBatch));
    assert_eq!((batch(1), batch(MAX_BATCH)), (Ok(true), Ok(true)));
    assert_eq!(batch(MAX_BATCH + 1), Err(Error::BatchTooLarge));
}

#[test]
fn each_fault_of_a_proof_has_its_own_error() {
    let (key, mut claims) = proved(Shape::plain(2), 1);
    let Claim { mut proof, inputs } = claims.remove(0);
    for found in [0, 1, 3] {
        let result = key.verify::<Host>(&proof, &vec![inputs[0]; found as usize]);
        assert_eq!(result, Err(Error::WrongInputCount { expected: 2, found }));
    }
    let mut r = (-Fr::ONE).to_bytes();
    r[0] += 1;
    assert_eq!(
        key.verify::<Host>(&proof, &[inputs[0], r]),
        Err(Error::InputOutOfRange { index: 1 })
    );
    // (0, 2) is on the curve, with order 3.
    proof.c = std::array::from_fn(|i| if i == 0 { 0x80 } else { 0 });
    assert_eq!(key.verify::<Host>(&proof, &inputs), Err(Error::MalformedProof));
}

#[test]
fn forgeable_and_broken_keys_are_refused_by_name() {
    let refusal = |change: fn(&mut VerifyingKey)| {
        let mut key = key(Shape { inputs: 1, commitments: 1 });
        change(&mut key);
        key.prepare::<Host>().unwrap_err()
    };
    let forgeable = Error::ForgeableKey;
    assert_eq!(refusal(|key| key.ic[1] = G1::INFINITY.compress()), forgeable(Flaw::Infinity));
    assert_eq!(refusal(|key| key.delta = G2::INFINITY.compress()), forgeable(Flaw::Infinity));
    assert_eq!(refusal(|key| key.delta = key.gamma), forgeable(Flaw::NoContribution));
    let opposite = |key: &mut VerifyingKey| {
        key.beta = key.delta;
        key.beta[0] ^= pairlane_host::encoding::LARGER_Y;
    };
    assert_eq!(refusal(opposite), forgeable(Flaw::RepeatedPoint));
    assert_eq!(refusal(|key| key.alpha = [0; 48]), Error::MalformedKey);
    assert_eq!(refusal(|key| key.ic.clear()), Error::InconsistentKey);
    let beyond =
        |key: &mut VerifyingKey| key.commitments.as_mut().unwrap().keys[0].committed[0] = 1;
    assert_eq!(refusal(beyond), Error::InconsistentKey);
}
