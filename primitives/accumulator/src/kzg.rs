//! KZG openings, with the commitment and the proof in G1.

use pairlane_host::{Backend, Error, Fr, G1, G2, Point, pairing_check};

use crate::Tau;

/// The claim that a committed polynomial f has f(`point`) = `value`, and its proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// \[f\], which is infinity for the zero polynomial.
    pub commitment: G1,
    /// Where f is evaluated.
    pub point: Fr,
    /// What f is claimed to be there.
    pub value: Fr,
    /// \[(f − value) / (x − point)\], which is infinity for a constant polynomial.
    pub proof: G1,
}

impl Opening {
    /// Whether the claim holds under the setup of `tau`.
    pub fn verify<B: Backend>(&self, tau: &Tau) -> Result<bool, Error> {
        // f − value + point·q = x·q for the quotient q, which keeps the scalar products in G1.
        let shifted = G1::msm::<B>(
            &[self.commitment, G1::GENERATOR, self.proof],
            &[Fr::ONE, -self.value, self.point],
        )?;
        pairing_check::<B>(&[shifted, -self.proof], &[G2::GENERATOR, tau.point()])
    }
}
