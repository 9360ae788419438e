//! The calls of the Groth16 pallet.

use anyhow::Result;
use pairlane_groth16::{Claim, KeyHash, Shape, VerifyingKey, testing::Trapdoor};
use pairlane_host::Host;
use pairlane_runtime::Runtime;
use sp_core::Get;

use super::{BAD_POINT, FALSE, Plan, bad_last, negated, repeated, spoil};

type Call = pallet_groth16::Call<Runtime>;

/// The rows of single proofs, whose size is their inputs.
pub const SINGLE: &str = "Groth16.verify (0 commitments)";
/// The rows of batches of proofs with one input.
pub const BATCH: &str = "Groth16.verify_batch (0 commitments)";

pub fn add(plan: &mut Plan) -> Result<()> {
    let most: u32 = <Runtime as pallet_groth16::Config>::MaxCommitments::get();
    let input_counts = [vec![0], plan.sizes(1, plan.limits.inputs)].concat();
    // Another seed than that of the stored keys, so that these are new.
    for &inputs in &input_counts {
        let key = Trapdoor::new(Shape { inputs, commitments: most }, 1).key::<Host>()?;
        let with = |ic| Call::register_key { key: VerifyingKey { ic, ..key.clone() } };
        plan.row("", inputs, with(key.ic.clone())).failing(BAD_POINT, with(bad_last(&key.ic)));
        for (input, ic) in repeated(&key.ic) {
            plan.case(input, true, with(ic));
        }
    }
    let largest = Shape { inputs: plan.limits.inputs, commitments: most };
    let key_hash = store(plan, Trapdoor::new(largest, 0).key::<Host>()?);
    plan.row("", largest.inputs, Call::unregister_key { key_hash });
    plan.row("", 1, super::as_root(Call::force_remove_key { key_hash, max_holders: 1 }));

    for commitments in 0..=most {
        for &inputs in &input_counts {
            single(plan, Shape { inputs, commitments })?;
        }
        let batches = plan.sizes(2, plan.limits.batch);
        // Commitments add as much to each proof of any batch, so fewer sizes show it.
        let some = || batches.iter().rev().step_by(4).rev();
        for &proofs in batches.iter().filter(|&size| commitments == 0 || some().any(|s| s == size))
        {
            batch(plan, "", Shape { inputs: 1, commitments }, proofs)?;
        }
        for &proofs in some() {
            let inputs = (plan.limits.batch_inputs / proofs).min(plan.limits.inputs);
            batch(plan, ", the most inputs", Shape { inputs, commitments }, proofs)?;
        }
    }
    Ok(())
}

pub fn store(plan: &mut Plan, key: VerifyingKey) -> KeyHash {
    let (hash, call) = (key.hash(), Call::register_key { key }.into());
    if !plan.preparation.contains(&call) {
        plan.prepare(call);
    }
    hash
}

/// The claim made false, and with a bad point where it is read last.
fn broken(claim: &Claim) -> [(&'static str, Claim); 2] {
    let (mut untrue, mut malformed) = (claim.clone(), claim.clone());
    untrue.proof.c = negated(claim.proof.c);
    spoil(&mut malformed.proof.b);
    [(FALSE, untrue), (BAD_POINT, malformed)]
}

fn single(plan: &mut Plan, shape: Shape) -> Result<()> {
    let trapdoor = Trapdoor::new(shape, 0);
    let (key, claim) = (trapdoor.key::<Host>()?, trapdoor.claim::<Host>(0)?);
    let call = |key_hash, Claim { proof, inputs }| Call::verify { key_hash, proof, inputs };
    let hash = store(plan, key.clone());
    plan.row(format!("{} commitments", shape.commitments), shape.inputs, call(hash, claim.clone()));
    for (input, claim) in broken(&claim) {
        plan.failing(input, call(hash, claim));
    }
    if shape.commitments == 0 && shape.inputs > 1 {
        let equal = Claim { inputs: vec![claim.inputs[0]; claim.inputs.len()], ..claim.clone() };
        plan.failing("one s", call(hash, equal.clone()));
        for (input, ic) in repeated(&key.ic) {
            let hash = store(plan, VerifyingKey { ic, ..key.clone() });
            plan.failing(input, call(hash, claim.clone()))
                .failing(input, call(hash, equal.clone()));
        }
    }
    Ok(())
}

fn batch(plan: &mut Plan, form: &str, shape: Shape, proofs: u32) -> Result<()> {
    let trapdoor = Trapdoor::new(shape, 0);
    let key_hash = store(plan, trapdoor.key::<Host>()?);
    let claims = (0..proofs).map(|seed| trapdoor.claim::<Host>(seed));
    let claims = claims.collect::<Result<Vec<_>, _>>()?;
    let call = |claims| Call::verify_batch { key_hash, claims };
    plan.row(format!("{} commitments{form}", shape.commitments), proofs, call(claims.clone()));
    plan.case("one proof", true, call(vec![claims[0].clone(); claims.len()]));
    for (input, last) in broken(&claims[0]) {
        plan.failing(input, call([&claims[1..], &[last]].concat()));
    }
    Ok(())
}
