//! Signing with secrets that everyone knows, for tests and benchmarks.

use alloc::{vec, vec::Vec};

use pairlane_host::{Backend, Error, Fr, Point, SourceGroup};

/// The secret of signer number `signer`.
pub fn secret(signer: u32) -> Fr {
    Fr::hash(&signer.to_le_bytes())
}

/// The keys of the first `count` signers.
pub fn keys<B: Backend, K: SourceGroup>(count: u32) -> Result<Vec<K>, Error> {
    let secrets: Vec<Fr> = (0..count).map(secret).collect();
    K::mul_each::<B>(&vec![K::GENERATOR; secrets.len()], &secrets)
}

/// The aggregate in which signer i signs `messages[i]`.
pub fn sign<B: Backend, S: Point>(dst: &[u8], messages: &[impl AsRef<[u8]>]) -> Result<S, Error> {
    let (mut hashes, mut secrets) = (Vec::<S>::new(), Vec::new());
    for (message, signer) in messages.iter().zip(0..) {
        let previous =
            hashes.last().filter(|_| messages[signer as usize - 1].as_ref() == message.as_ref());
        hashes.push(
            previous
                .map_or_else(|| S::hash_to_curve::<B>(message.as_ref(), dst), |hash| Ok(*hash))?,
        );
        secrets.push(secret(signer));
    }
    S::msm::<B>(&hashes, &secrets)
}
