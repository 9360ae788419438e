//! The hashes of gnark's commitment extension, as its default verifier computes them.
//!
//! Each commitment is hashed to a challenge, which the circuit takes as one more public input.

use alloc::vec::Vec;

use pairlane_host::{Fr, G1, hashing};

/// Appends the challenge of each commitment to `wires`, which starts as the public inputs.
pub fn push_challenges(wires: &mut Vec<Fr>, commitments: &[G1], committed: &[Vec<u32>]) {
    for (commitment, indices) in commitments.iter().zip(committed) {
        let values = indices.iter().filter_map(|&index| wires.get(index as usize));
        wires.push(hash_to_scalar(b"bsb22-commitment", commitment.as_ref(), values));
    }
}

/// `scale` times the factor by which each commitment enters the one proof of knowledge: the
/// powers of a hash of all the challenges.
pub fn folding_factors(challenges: &[Fr], scale: Fr) -> Vec<Fr> {
    let mut factors = alloc::vec![scale; challenges.len()];
    if challenges.len() > 1 {
        let ratio = hash_to_scalar(b"G16-BSB22", &[], challenges.iter());
        for i in 1..factors.len() {
            factors[i] = factors[i - 1] * ratio;
        }
    }
    factors
}

/// RFC 9380's `hash_to_field` with `expand_message_xmd` and SHA-256, for one scalar from 48
/// bytes. The message is `prefix` and then `values` in big-endian.
fn hash_to_scalar<'a>(dst: &[u8], prefix: &[u8], values: impl Iterator<Item = &'a Fr>) -> Fr {
    let mut message = prefix.to_vec();
    values.for_each(|value| message.extend_from_slice(&value.to_be_bytes()));
    let mut wide = [0; 48];
    hashing::expand(&message, dst, &mut wide);
    Fr::from_be_bytes_reduced(&wide)
}
