//! What holds of every call whatever the machine's speed.

use std::cell::Cell;

use codec::Decode;
use frame_support::traits::GetCallMetadata;
use pairlane_groth16::{Error as Refusal, Shape};
use pairlane_runtime::{Extrinsic, Groth16, Limits, Runtime, RuntimeCall};
use pairlane_weights::WeightSet;
use pallet_groth16::VerifyGroth16;
use sp_runtime::transaction_validity::{TransactionSource, TransactionValidity};

use super::{
    calls::{Plan, SINGLE, remark},
    sandbox::{GENESIS, Sandbox},
};

/// Each call at one small size and at its limit.
fn prepared(set: WeightSet) -> (Plan, Sandbox) {
    let plan = Plan::new(Limits::of(set), &[2], GENESIS, 0).unwrap();
    let mut sandbox = Sandbox::new(set).unwrap();
    plan.preparation.iter().for_each(|call| sandbox.commit(call).unwrap());
    assert_eq!(sandbox.api("WeightSetApi_weight_set", ()).ok(), Some(set));
    (plan, sandbox)
}

/// An extrinsic that fits no block is an error of `outcome`.
#[test]
fn with_each_weight_set_every_call_fits_a_block_and_ends_as_planned() {
    for set in WeightSet::ALL {
        let (plan, sandbox) = prepared(set);
        // The inputs are the same code for every set, and the other backends are slow.
        let inputs = if set == WeightSet::HostPortable { usize::MAX } else { 1 };
        for row in &plan.rows {
            for case in row.cases.iter().take(inputs) {
                let outcome = sandbox.outcome(&sandbox.sign(&case.call)).unwrap();
                assert_eq!(outcome.succeeded, case.succeeds, "{} on {}", row.label(), case.input);
            }
        }
    }
}

#[test]
fn the_plan_has_every_call_of_our_pallets() {
    let plan = Plan::new(Limits::of(WeightSet::Wasm), &[], GENESIS, 0).unwrap();
    let names: Vec<_> = plan.rows.iter().map(|row| row.name() + " ").collect();
    let sdk = ["System", "Timestamp", "Grandpa", "Balances", "Sudo"];
    for pallet in RuntimeCall::get_module_names().iter().filter(|pallet| !sdk.contains(pallet)) {
        for call in RuntimeCall::get_call_names(pallet) {
            let name = format!("{pallet}.{call} ");
            assert!(names.iter().any(|planned| planned.starts_with(&name)), "{name}");
        }
    }
}

#[test]
fn what_is_not_paid_for_reaches_no_curve_function() {
    let (plan, mut sandbox) = prepared(WeightSet::HostPortable);
    sandbox.forbid_curves(WeightSet::HostPortable).unwrap();
    for case in plan.rows.iter().flat_map(|row| &row.cases) {
        let extrinsic = Extrinsic::decode(&mut &sandbox.sign(&case.call)[..]).unwrap();
        let arguments = (TransactionSource::External, extrinsic, GENESIS);
        let method = "TaggedTransactionQueue_validate_transaction";
        let validity: TransactionValidity = sandbox.api(method, arguments).unwrap();
        assert!(validity.is_ok(), "{validity:?}");
    }

    let largest =
        |name| plan.rows.iter().rfind(|row| row.name() == name).unwrap().cases[0].call.clone();
    let RuntimeCall::Groth16(pallet_groth16::Call::verify { key_hash, proof, mut inputs }) =
        largest(SINGLE)
    else {
        panic!("the row is of another call");
    };
    let check = |inputs: &[_]| sandbox.api("Groth16Api_check", (key_hash, &proof, inputs));
    assert!(check(&inputs).unwrap_err().to_string().contains("ext_pairlane_g1_decompress"));
    let Shape { inputs: expected, .. } = Shape::of(&proof, &inputs);
    inputs.push(inputs[0]);
    let refusal = Refusal::WrongInputCount { expected, found: expected + 1 };
    assert_eq!(check(&inputs).ok(), Some(pallet_groth16::Verdict::Refused(refusal)));

    let RuntimeCall::Accumulator(pallet_accumulator::Call::verify_membership {
        id,
        current,
        mut elements,
        witness,
    }) = largest("Accumulator.verify_membership (G1)")
    else {
        panic!("the row is of another call");
    };
    elements.push([0; 32]);
    let verdict = sandbox.api("AccumulatorApi_check_membership", (id, current, elements, witness));
    let refusal = pallet_accumulator::Error::<Runtime>::SubsetTooLarge.into();
    assert_eq!(verdict.ok(), Some(pallet_accumulator::Verdict::Refused(refusal)));
}

#[test]
fn an_import_writes_no_debug_text_whatever_the_log_level() {
    thread_local!(static DEBUG_LINES: Cell<usize> = const { Cell::new(0) });
    struct Counter;
    impl log::Log for Counter {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }
        fn log(&self, record: &log::Record) {
            if record.target().starts_with("runtime") && record.level() > log::Level::Info {
                DEBUG_LINES.set(DEBUG_LINES.get() + 1);
            }
        }
        fn flush(&self) {}
    }

    let sandbox = Sandbox::new(WeightSet::HostPortable).unwrap();
    log::set_logger(&Counter).unwrap();
    log::set_max_level(log::LevelFilter::Debug);
    let block = sandbox.block_of(&remark(1), 1).unwrap();
    assert_ne!(DEBUG_LINES.take(), 0, "authoring still logs");
    sandbox.time(&block).unwrap();
    assert_eq!(DEBUG_LINES.take(), 0);
}

#[test]
fn a_batch_s_weight_rises_with_each_commitment_and_never_falls() {
    let weights = |proofs| {
        let shapes = (0..=4).map(|commitments| Shape { inputs: 1, commitments });
        shapes.map(move |shape| Groth16::verify_batch_weight(shape, proofs).ref_time())
    };
    assert!(weights(33).is_sorted_by(|fewer, more| fewer < more));
    assert!((1..=256).all(|proofs| weights(proofs).is_sorted()));
}
