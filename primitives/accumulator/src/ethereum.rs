//! Ethereum's KZG ceremony, the default setup.

use hex_literal::hex;
use pairlane_host::{G1, G2, Point};
use sha2::{Digest, Sha256};

use crate::Setup;

const POWERS: (usize, usize) = (4096, 65);

/// SHA-256 of the uncompressed powers, G1's first. A test puts them through the full check.
const DIGEST: [u8; 32] = hex!("34ad279fcecc16eaba4a329809a2c4e1af9d6988e3ff68323d2953b37488ccfa");

/// The ceremony, if these are exactly its uncompressed powers.
pub(crate) fn recognise(g1: &[[u8; 96]], g2: &[[u8; 192]]) -> Option<Setup> {
    let digest = || Sha256::new_with_prefix(g1.as_flattened()).chain_update(g2.as_flattened());
    ((g1.len(), g2.len()) == POWERS && digest().finalize()[..] == DIGEST).then(|| Setup {
        g1: g1.iter().copied().map(G1::from_trusted_bytes).collect(),
        g2: g2.iter().copied().map(G2::from_trusted_bytes).collect(),
    })
}

#[cfg(feature = "std")]
impl Setup {
    /// Ethereum's KZG ceremony: 4,096 powers in G1 and 65 in G2, loaded on first use.
    pub fn ethereum() -> &'static Self {
        static CEREMONY: std::sync::LazyLock<Setup> = std::sync::LazyLock::new(|| {
            let shipped = ekzg_trusted_setup::TrustedSetup::default();
            let g1: Vec<_> = shipped.g1_monomial.iter().map(|p| p.to_uncompressed()).collect();
            let g2: Vec<_> = shipped.g2_monomial.iter().map(|p| p.to_uncompressed()).collect();
            recognise(&g1, &g2).expect("ekzg-trusted-setup ships Ethereum's ceremony")
        });
        &CEREMONY
    }
}
