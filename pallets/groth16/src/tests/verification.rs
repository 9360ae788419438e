//! Verifying through the calls, the trait and the runtime API.

use frame_support::{assert_noop, assert_ok, assert_storage_noop, dispatch::GetDispatchInfo};
use pairlane_groth16::{Error as Refusal, testing};
use pairlane_host::Fr;

use super::mock::*;
use crate::*;

const SHAPE: Shape = Shape::plain(2);

fn verify(key_hash: KeyHash, Claim { proof, inputs }: Claim) -> Call<Test> {
    Call::verify { key_hash, proof, inputs }
}

fn edited(edit: fn(&mut Claim)) -> Claim {
    let mut claim = claims(SHAPE, 1).remove(0);
    edit(&mut claim);
    claim
}

#[test]
fn events_name_the_statement_whatever_the_proof() {
    run(|| {
        for shape in [Shape::plain(0), SHAPE, Groth16::max_shape()] {
            let key_hash = register(ALICE, shape);
            let claims = claims(shape, 3);
            let event = |claim: &Claim| {
                let bytes = [&key_hash[..], &claim.inputs.concat()].concat();
                Event::Verified {
                    who: BOB,
                    key_hash,
                    statement: sp_io::hashing::blake2_256(&bytes),
                }
            };
            let events: Vec<_> = claims.iter().map(event).collect();
            take_events();

            for claim in claims.clone() {
                assert_ok!(dispatch(BOB, verify(key_hash, claim)));
            }
            assert_eq!(take_events(), events);
            assert_ok!(dispatch(BOB, Call::verify_batch { key_hash, claims }));
            assert_eq!(take_events(), events);
        }
    });
}

#[test]
fn each_bad_claim_has_its_own_error_and_changes_nothing() {
    let committed =
        Claim { proof: claims(Groth16::max_shape(), 1).remove(0).proof, ..edited(|_| {}) };
    run(|| {
        let key_hash = register(ALICE, SHAPE);
        for (claim, error) in [
            (edited(|claim| claim.inputs.reverse()), Error::<Test>::FalseProof),
            (edited(|claim| claim.proof.a = [0; 48]), Error::MalformedProof),
            (edited(|claim| claim.proof.b[95] ^= 1), Error::MalformedProof),
            (edited(|claim| claim.inputs.truncate(1)), Error::WrongInputCount),
            (edited(|claim| claim.inputs.push([0; 32])), Error::WrongInputCount),
            (edited(|claim| claim.inputs[1] = [0xff; 32]), Error::InputOutOfRange),
            (committed, Error::WrongCommitmentCount),
        ] {
            let error = sp_runtime::DispatchError::from(error);
            assert_noop!(dispatch(BOB, verify(key_hash, claim.clone())), error);
            for place in 0..3 {
                let mut claims = claims(SHAPE, 3);
                claims[place] = claim.clone();
                assert_noop!(dispatch(BOB, Call::verify_batch { key_hash, claims }), error);
            }
        }
        assert_noop!(dispatch(BOB, verify([0; 32], edited(|_| {}))), Error::<Test>::UnknownKey);
    });
}

#[test]
fn a_batch_is_refused_just_past_each_limit() {
    run(|| {
        let batch = |shape, count| Call::verify_batch {
            key_hash: key(shape).hash(),
            claims: vec![claims(shape, 1).remove(0); count],
        };
        register(ALICE, SHAPE);
        register(ALICE, Shape::plain(0));
        assert_noop!(dispatch(BOB, batch(SHAPE, 0)), Error::<Test>::EmptyBatch);
        assert_ok!(dispatch(BOB, batch(Shape::plain(0), 256)));
        assert_noop!(dispatch(BOB, batch(Shape::plain(0), 257)), Error::<Test>::BatchTooLarge);
        assert_ok!(dispatch(BOB, batch(SHAPE, 150)));
        assert_noop!(dispatch(BOB, batch(SHAPE, 151)), Error::<Test>::BatchTooLarge);
    });
}

#[test]
fn a_key_of_another_shape_is_not_read() {
    run(|| {
        let hash = register(ALICE, Groth16::max_shape());
        let bytes = PreparedKeys::<Test>::take(hash).unwrap();
        assert_noop!(dispatch(BOB, verify(hash, edited(|_| {}))), Error::<Test>::WrongInputCount);
        let matching = claims(Groth16::max_shape(), 1).remove(0);
        assert_noop!(dispatch(BOB, verify(hash, matching)), Error::<Test>::DamagedKey);
        PreparedKeys::<Test>::insert(hash, bytes);
    });
}

#[test]
fn the_free_check_names_its_verdict() {
    run(|| {
        let hash = register(ALICE, SHAPE);
        let check = |hash, claim: Claim| Groth16::check(&hash, &claim.proof, &claim.inputs);
        assert_storage_noop!(assert_eq!(check(hash, edited(|_| {})), Verdict::Valid));
        assert_eq!(check(hash, edited(|claim| claim.inputs.reverse())), Verdict::False);
        assert_eq!(check([0; 32], edited(|_| {})), Verdict::UnknownKey);
        assert_eq!(
            check(hash, edited(|claim| claim.inputs.clear())),
            Verdict::Refused(Refusal::WrongInputCount { expected: 2, found: 0 })
        );
    });
}

#[test]
fn another_pallet_proves_inputs_of_its_choice_for_benchmarks() {
    run(|| {
        let shape = Shape { inputs: 2, commitments: 1 };
        let hash = Groth16::benchmark_key(shape).unwrap();
        let inputs = [Fr::hash(b"sender").to_bytes(), Fr::from(5).to_bytes()];
        let proof = Groth16::benchmark_proof(shape, &inputs).unwrap();
        let verify = <Groth16 as VerifyGroth16>::verify;
        assert_storage_noop!(assert_eq!(verify(&hash, &proof, &inputs), Ok(())));
        assert_noop!(verify(&hash, &proof, &testing::inputs(2, 0)), Error::<Test>::FalseProof);
    });
}

#[test]
fn a_batch_is_charged_for_the_product_of_its_sizes() {
    let time = |inputs, commitments, proofs| {
        Groth16::verify_batch_weight(Shape { inputs, commitments }, proofs).ref_time()
    };
    let per_input =
        |commitments, proofs| time(9, commitments, proofs) - time(8, commitments, proofs);
    assert!(per_input(0, 20) > per_input(0, 10));
    assert!(per_input(2, 20) > per_input(2, 10));
    assert_eq!(Groth16::verify_batch_weight(SHAPE, 1), Groth16::verify_weight(SHAPE));
}

#[test]
fn a_call_over_the_limits_weighs_as_the_largest_allowed() {
    let call = verify([0; 32], edited(|claim| claim.inputs = vec![[0; 32]; 5000]));
    assert_eq!(call.get_dispatch_info().call_weight, Groth16::verify_weight(Shape::plain(16)));
}

#[test]
fn commitments_past_the_benchmarked_count_are_charged_in_proportion() {
    MaxCommitments::set(16);
    let get_weights = |commitments| {
        let shape = Shape { inputs: 8, commitments };
        let batch = Groth16::verify_batch_weight(shape, 10);
        [Groth16::get_register_weight(shape), Groth16::verify_weight(shape), batch]
    };
    let measured = get_weights(4);
    for (weight, measured) in get_weights(16).into_iter().zip(measured) {
        assert!(weight.ref_time() > 3 * measured.ref_time(), "{weight} against {measured}");
    }
    MaxCommitments::set(4);
    assert_eq!(get_weights(4), measured);
}
