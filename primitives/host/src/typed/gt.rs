//! The pairing and its results.

use pairlane_engine::encoding::GT_BYTES;

use super::{G1, G2, join, single};
use crate::{Backend, Error, Function};

/// The result of a pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gt([u8; GT_BYTES]);

impl Gt {
    /// The neutral element.
    pub const ONE: Self = {
        let mut bytes = [0; GT_BYTES];
        bytes[0] = 1;
        Self(bytes)
    };

    /// Takes back what [`Self::to_bytes`] gave, with no check: for a pallet's own storage.
    pub const fn from_trusted_bytes(bytes: [u8; GT_BYTES]) -> Self {
        Self(bytes)
    }

    /// The 576 bytes, as arkworks writes them.
    pub const fn to_bytes(&self) -> [u8; GT_BYTES] {
        self.0
    }
}

/// ∏ e(Pᵢ, Qᵢ).
pub fn pairing<B: Backend>(g1s: &[G1], g2s: &[G2]) -> Result<Gt, Error> {
    single(&Function::PairingUnchecked.call::<B>(&join(g1s), &join(g2s))?).map(Gt)
}

/// Whether ∏ e(Pᵢ, Qᵢ) is one.
pub fn pairing_check<B: Backend>(g1s: &[G1], g2s: &[G2]) -> Result<bool, Error> {
    Ok(Function::PairingCheckUnchecked.call::<B>(&join(g1s), &join(g2s))? == [1])
}
