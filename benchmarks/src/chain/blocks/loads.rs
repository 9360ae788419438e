//! What the blocks are filled with.

use anyhow::{Context, Result};
use pairlane_runtime::RuntimeCall;

use crate::chain::calls::{BAD_POINT, BATCH, Case, FALSE, Plan, RANDOM, SINGLE};

/// The call, its size or else its largest, and its input.
type Choice = (&'static str, Option<u32>, &'static str);

const HEAVIEST: &[Choice] = &[
    (SINGLE, Some(1), RANDOM),
    (BATCH, None, RANDOM),
    (BATCH, None, FALSE),
    ("Groth16.verify (4 commitments)", None, RANDOM),
    ("Groth16.verify_batch (4 commitments, the most inputs)", None, RANDOM),
    ("Groth16.register_key", None, RANDOM),
    ("Groth16.register_key", None, BAD_POINT),
    ("Accumulator.verify_membership (G1)", None, RANDOM),
    ("Accumulator.add (G1)", None, FALSE),
    ("Signature.verify_aggregate (G1)", None, RANDOM),
    ("Signature.verify_fast_aggregate (G2)", None, FALSE),
    ("Bls12381.g2_mul_each", None, RANDOM),
    ("Bls12381.g2_decompress", None, BAD_POINT),
    ("Bls12381.pairing", None, RANDOM),
    // These are so light that their bytes fill the block.
    ("Bls12381.fr_mul", None, RANDOM),
    ("System.remark", None, RANDOM),
];

const FLOOD: &[Choice] = &[(SINGLE, Some(1), FALSE), (SINGLE, Some(1), BAD_POINT)];

/// A call that can be made again and again.
pub struct Load {
    pub name: String,
    pub case: Case,
}

impl Load {
    pub fn heaviest(plan: &Plan) -> Result<Vec<Self>> {
        HEAVIEST.iter().map(|&choice| Self::find(plan, choice)).collect()
    }

    pub fn flood(plan: &Plan) -> Result<Vec<Self>> {
        FLOOD.iter().map(|&choice| Self::find(plan, choice)).collect()
    }

    fn find(plan: &Plan, (name, size, input): Choice) -> Result<Self> {
        let mut rows = plan.rows.iter().filter(|row| row.name() == name);
        let row = rows.rfind(|row| size.is_none_or(|size| size == row.size)).context(name)?;
        let case = row.cases.iter().find(|case| case.input == input).context(input)?;
        Ok(Self { name: format!("{}, {input}", row.label()), case: case.clone() })
    }

    /// The call to send with this nonce. A key can be registered once, so each is another.
    pub fn call(&self, nonce: u32) -> RuntimeCall {
        let mut call = self.case.call.clone();
        if let RuntimeCall::Groth16(pallet_groth16::Call::register_key { key }) = &mut call {
            let places = key.ic.len() - 1;
            let (first, second) = (nonce as usize % places, nonce as usize / places % places);
            key.ic[..places].rotate_left(first);
            key.ic.swap(0, second);
        }
        call
    }

    /// How many Groth16 proofs one call holds.
    pub fn proofs(&self) -> Option<usize> {
        match &self.case.call {
            RuntimeCall::Groth16(pallet_groth16::Call::verify { .. }) => Some(1),
            RuntimeCall::Groth16(pallet_groth16::Call::verify_batch { claims, .. }) => {
                Some(claims.len())
            }
            _ => None,
        }
    }
}
