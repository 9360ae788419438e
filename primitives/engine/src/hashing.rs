//! The part of RFC 9380 that needs no curve: from a message to field elements, with SHA-256.

use ark_bls12_381::Fq;
use ark_ff::{BigInt, MontFp};
use sha2::{Digest, Sha256};

/// Fills `out` by `expand_message_xmd`. `dst` has at most 255 bytes, and
/// `out` at most 255 digests.
pub fn expand(message: &[u8], dst: &[u8], out: &mut [u8]) {
    let finish = |hasher: Sha256, counter: usize| -> [u8; 32] {
        let hasher = hasher.chain_update([counter as u8]).chain_update(dst);
        hasher.chain_update([dst.len() as u8]).finalize().into()
    };
    let message = Sha256::new_with_prefix([0; 64]).chain_update(message);
    let seed = finish(message.chain_update((out.len() as u16).to_be_bytes()), 0);
    let mut block = [0; 32];
    for (index, out) in out.chunks_mut(32).enumerate() {
        let mixed: [u8; 32] = core::array::from_fn(|i| seed[i] ^ block[i]);
        block = finish(Sha256::new_with_prefix(mixed), index + 1);
        out.copy_from_slice(&block[..out.len()]);
    }
}

/// `hash_to_field` for two elements of Fq, or of Fq2 if `degree` is 2: each one's parts, real first.
pub fn to_field(message: &[u8], dst: &[u8], degree: usize) -> [[Fq; 2]; 2] {
    const TWO_TO_256: Fq =
        MontFp!("0x10000000000000000000000000000000000000000000000000000000000000000");
    let half = |bytes: &[u8]| {
        let mut words = bytes.as_chunks().0.iter().rev().copied().map(u64::from_be_bytes);
        Fq::new(BigInt(core::array::from_fn(|_| words.next().unwrap_or(0))))
    };
    let mut bytes = [0; 256];
    let bytes = &mut bytes[..128 * degree];
    expand(message, dst, bytes);
    let mut elements = [[Fq::default(); 2]; 2];
    for (index, wide) in bytes.chunks(64).enumerate() {
        elements[index / degree][index % degree] =
            half(&wide[..32]) * TWO_TO_256 + half(&wide[32..]);
    }
    elements
}
