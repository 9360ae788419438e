//! Keys and valid proofs of any shape with no circuit, for tests and benchmarks.
//!
//! A [`Trapdoor`] knows its key's secrets, which come from a small seed, so it proves any
//! statement, and so can anyone else. Such a key must never guard anything.

use alloc::{vec, vec::Vec};

use codec::Encode;
use pairlane_host::{Backend, Fr, G1, G2, Point};

use crate::{
    Claim, CommitmentKey, CommitmentKeys, Commitments, Error, Input, PreparedKey, Proof, Shape,
    VerifyingKey,
    commitment::{folding_factors, push_challenges},
    verify::{borrow, fold_wires},
};

/// The secrets behind a key. Each commitment covers all that it can, which is the slowest case.
#[derive(Clone, Debug)]
pub struct Trapdoor {
    shape: Shape,
    alpha: Fr,
    beta: Fr,
    gamma: Fr,
    delta: Fr,
    ic: Vec<Fr>,
    sigmas: Vec<Fr>,
    committed: Vec<Vec<u32>>,
}

impl Trapdoor {
    /// The secrets of a key of this shape. The same seed gives the same key.
    pub fn new(shape: Shape, seed: u32) -> Self {
        let wires = shape.inputs + shape.commitments;
        let fixed = scalars("key", seed, 4);
        Self {
            shape,
            alpha: fixed[0],
            beta: fixed[1],
            gamma: fixed[2],
            delta: fixed[3],
            ic: scalars("ic", seed, wires + 1),
            sigmas: scalars("sigma", seed, shape.commitments),
            committed: (shape.inputs..wires).map(|known| (0..known).collect()).collect(),
        }
    }

    /// The verifying key.
    pub fn key<B: Backend>(&self) -> Result<VerifyingKey, Error> {
        let g1s = multiples::<B, G1>(&[&[self.alpha], &self.ic[..]].concat())?;
        let mut secrets = vec![self.beta, self.gamma, self.delta];
        secrets.extend(self.sigmas.iter().map(|&sigma| -sigma));
        let g2s: Vec<_> = multiples::<B, G2>(&secrets)?.iter().map(G2::compress).collect();
        let keys = g2s[3..].iter().zip(self.committed.clone());
        let keys = keys.map(|(&sigma, committed)| CommitmentKey { sigma, committed }).collect();
        Ok(VerifyingKey {
            alpha: g1s[0].compress(),
            beta: g2s[0],
            gamma: g2s[1],
            delta: g2s[2],
            ic: g1s[1..].iter().map(G1::compress).collect(),
            commitments: (self.shape.commitments > 0)
                .then(|| CommitmentKeys { base: G2::GENERATOR.compress(), keys }),
        })
    }

    /// A valid proof of `inputs`. Each seed gives another.
    pub fn prove<B: Backend>(&self, inputs: &[Input], seed: u32) -> Result<Proof, Error> {
        let mut wires = inputs.iter().map(Fr::from_bytes).collect::<Result<Vec<_>, _>>()?;
        let hidden = scalars("commitment", seed, self.shape.commitments);
        let points = multiples::<B, G1>(&hidden)?;
        push_challenges(&mut wires, &points, &self.committed);
        let factors = folding_factors(&wires[inputs.len()..], Fr::ONE);
        let terms = hidden.iter().zip(&self.sigmas).zip(factors);
        let knowledge =
            terms.fold(Fr::ZERO, |sum, ((&d, &sigma), factor)| sum + d * sigma * factor);

        let linear = Fr::inner_product::<B>(&self.ic, &[&[Fr::ONE], &wires[..]].concat())?;
        let linear = hidden.iter().fold(linear, |sum, &d| sum + d);
        let blinds = scalars("proof", seed, 2);
        let (a, b) = (blinds[0], blinds[1]);
        let inverse = Fr::invert_each::<B>(&[self.delta])?[0];
        let c = (a * b - self.alpha * self.beta - linear * self.gamma) * inverse;
        let g1s = multiples::<B, G1>(&[a, c, knowledge])?;
        Ok(Proof {
            a: g1s[0].compress(),
            b: multiples::<B, G2>(&[b])?[0].compress(),
            c: g1s[1].compress(),
            commitments: (!points.is_empty()).then(|| Commitments {
                points: points.iter().map(G1::compress).collect(),
                knowledge: g1s[2].compress(),
            }),
        })
    }

    /// Full-width inputs and a valid proof of them. Each seed gives others.
    pub fn claim<B: Backend>(&self, seed: u32) -> Result<Claim, Error> {
        let inputs = inputs(self.shape.inputs, seed);
        Ok(Claim { proof: self.prove::<B>(&inputs, seed)?, inputs })
    }
}

/// `count` full-width public inputs.
pub fn inputs(count: u32, seed: u32) -> Vec<Input> {
    scalars("input", seed, count).iter().map(Fr::to_bytes).collect()
}

/// All that a batch does once for every input of every proof, and none of its curve work, so
/// that a benchmark can weigh the two apart.
pub fn batch_scalar_work<B: Backend>(
    key: &PreparedKey,
    claims: &[Claim],
) -> Result<Vec<Fr>, Error> {
    let commitments = vec![G1::GENERATOR; key.0.committed.len()];
    let rows = claims.iter().map(|claim| {
        let mut wires = key.read_inputs(&claim.inputs)?;
        push_challenges(&mut wires, &commitments, &key.0.committed);
        Ok(wires)
    });
    let rows = rows.collect::<Result<Vec<_>, Error>>()?;
    let coefficients = key.coefficients(&borrow(claims), claims.len());
    fold_wires::<B>(&rows.iter().map(Vec::as_slice).collect::<Vec<_>>(), &coefficients)
}

/// The powers of a hashed scalar: as good as random here, and quicker than a hash for each.
fn scalars(purpose: &str, seed: u32, count: u32) -> Vec<Fr> {
    let ratio = (purpose, seed).using_encoded(Fr::hash);
    let powers = core::iter::successors(Some(ratio), |&power| Some(power * ratio));
    powers.take(count as usize).collect()
}

fn multiples<B: Backend, P: Point>(scalars: &[Fr]) -> Result<Vec<P>, Error> {
    if scalars.is_empty() {
        return Ok(Vec::new());
    }
    Ok(P::mul_each::<B>(&vec![P::GENERATOR; scalars.len()], scalars)?)
}
