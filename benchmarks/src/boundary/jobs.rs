//! The guest's work.

use anyhow::{Context, Result};
use pairlane_accumulator::{Setup, prover::Prover};
use pairlane_benchmarks_guest::{Job, Statement, baseline, curves::Place};
use pairlane_groth16::{Shape, testing::Trapdoor};
use pairlane_host::{Fr, Function, G1, G2, Host, Operation, Point};

use crate::inputs::Input;

/// The elements of the set behind the accumulator. A verification's cost does not depend on it.
const SET_SIZE: u128 = 100;

/// A verification to time.
pub struct Verification {
    pub name: String,
    /// How many proofs the job holds. Times are reported for one.
    pub proofs: u32,
    pub job: Job,
    /// The same proofs for ark-groth16: on `sp-crypto-ec-utils`, then on plain arkworks.
    pub baselines: Option<[Job; 2]>,
}

/// A call of the function that computes `operation`, on a random input.
pub fn call(operation: Operation, size: usize) -> Result<Job> {
    let Input { first, second } = Input::random(operation, size);
    call_on(operation, [first, second])
}

pub fn call_on(operation: Operation, [first, second]: [Vec<u8>; 2]) -> Result<Job> {
    let index = Function::ALL.iter().position(|function| function.operation() == operation);
    Ok(Job::Call(index.context("no host function has this operation")? as u8, first, second))
}

pub fn groth16(inputs: u32, proofs: u32) -> Result<Verification> {
    let trapdoor = Trapdoor::new(Shape { inputs, commitments: 0 }, 0);
    let key = trapdoor.key::<Host>()?;
    let claims =
        (0..proofs).map(|seed| trapdoor.claim::<Host>(seed)).collect::<Result<Vec<_>, _>>()?;
    let baseline = |place| {
        let stored = baseline::store(place, &key).context("ark-groth16 refuses the key")?;
        anyhow::Ok(Job::ArkGroth16(place, stored, claims.clone()))
    };
    let plural = if inputs == 1 { "" } else { "s" };
    let batch = if proofs == 1 { String::new() } else { format!(", one of {proofs}") };
    Ok(Verification {
        name: format!("Groth16, {inputs} input{plural}{batch}"),
        proofs,
        baselines: Some([baseline(Place::OnHost)?, baseline(Place::Here)?]),
        job: Job::Groth16(key.prepare::<Host>()?.to_bytes(), claims),
    })
}

/// Membership of `size` elements, or their non-membership, over Ethereum's ceremony.
pub fn accumulator(size: usize, members: bool) -> Result<Verification> {
    let elements: Vec<_> = (0..2 * SET_SIZE).map(|i| Fr::hash(&i.to_le_bytes())).collect();
    let (set, outside) = elements.split_at(SET_SIZE as usize);
    let subset = if members { &set[..size] } else { &outside[..size] };
    let setup = Setup::ethereum();
    let prover = Prover::<G1>::new(setup, set)?;
    let statement = Statement {
        powers: setup.powers::<G2>()[..=size].iter().map(G2::to_bytes).collect(),
        accumulator: prover.commit()?.to_bytes(),
        elements: subset.iter().map(Fr::to_bytes).collect(),
    };
    let (kind, job) = if members {
        ("membership", Job::Membership(statement, prover.prove_membership(subset)?.compress()))
    } else {
        let witness = prover.prove_non_membership(subset)?;
        (
            "non-membership",
            Job::NonMembership(statement, witness.a.compress(), witness.b.compress()),
        )
    };
    Ok(Verification { name: format!("{kind} of {size}"), proofs: 1, job, baselines: None })
}
