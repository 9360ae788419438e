//! The verification equation, for one proof and for a batch.
//!
//! A proof with public inputs x holds if e(A, B) · e(L, −γ) · e(C, −δ) = e(α, β), where
//! L = IC₀ + Σ xᵢ·ICᵢ. With gnark's commitments Dⱼ, their challenges follow the inputs, L gains
//! Σ Dⱼ, and the proof of knowledge K must satisfy e(K, base) · ∏ e(fⱼ·Dⱼ, σⱼ) = 1.
//!
//! However many equations there are, they are checked as one product with one final
//! exponentiation, each raised to a coefficient that its author could not predict.

use alloc::{vec, vec::Vec};
use core::iter::once;

use codec::Encode;
use pairlane_host::{Backend, Fr, G1, G2, Point, pairing, pairing_check};
use sp_crypto_hashing::{blake2_256, blake2_512};

use crate::{
    Claim, Error, Input, MAX_BATCH, PreparedKey, Proof,
    commitment::{folding_factors, push_challenges},
};

/// The base in which the host splits a scalar for G1.
const U_SQUARED: u128 = (pairlane_host::U as u128).pow(2);

/// A proof and its inputs, borrowed. It encodes as a [`Claim`] does.
type ClaimRef<'a> = (&'a Proof, &'a [Input]);

/// A proof whose points and inputs are validated.
struct Opened {
    a: G1,
    b: G2,
    c: G1,
    /// With commitments: the proof of knowledge, then each commitment.
    pedersen: Vec<G1>,
    /// The public inputs, then each commitment's challenge.
    wires: Vec<Fr>,
}

impl Opened {
    fn commitments(&self) -> &[G1] {
        self.pedersen.get(1..).unwrap_or_default()
    }

    /// The scalars for [`Self::pedersen`] that raise its equation to `coefficient`.
    fn pedersen_scalars(&self, coefficient: Fr) -> Vec<Fr> {
        let challenges = &self.wires[self.wires.len() - self.commitments().len()..];
        once(coefficient).chain(folding_factors(challenges, coefficient)).collect()
    }
}

impl PreparedKey {
    /// Whether `proof` holds for `inputs`.
    ///
    /// It calls the backend four times: two decompressions, an MSM and a product of three
    /// pairings. Commitments add one call.
    pub fn verify<B: Backend>(&self, proof: &Proof, inputs: &[Input]) -> Result<bool, Error> {
        let claims = [(proof, inputs)];
        let opened = self.open::<B>(&claims)?.pop().ok_or(Error::MalformedProof)?;

        let points: Vec<G1> = self.ic().chain(opened.commitments().iter().copied()).collect();
        let mut scalars = [&[Fr::ONE], &opened.wires[..]].concat();
        scalars.resize(points.len(), Fr::ONE);
        let linear = match points[..] {
            [constant] => constant,
            _ => G1::msm::<B>(&points, &scalars)?,
        };

        let mut g1s = vec![opened.a, linear, opened.c];
        if !opened.pedersen.is_empty() {
            let scalars = opened.pedersen_scalars(self.coefficients(&claims, 1)[0]);
            g1s.extend(G1::mul_each::<B>(&opened.pedersen, &scalars)?);
        }
        let g2s: Vec<G2> = once(opened.b).chain(self.g2s()).collect();
        Ok(pairing::<B>(&g1s, &g2s)?.to_bytes() == self.0.alpha_beta)
    }

    /// Whether all of 1 to [`MAX_BATCH`] proofs hold. It does not tell which one is false.
    ///
    /// Each proof costs its decompression, one Miller loop and two short multiplications. The MSM
    /// over the key and the final exponentiation are shared.
    pub fn verify_batch<B: Backend>(&self, claims: &[Claim]) -> Result<bool, Error> {
        match claims {
            [] => return Err(Error::EmptyBatch),
            [only] => return self.verify::<B>(&only.proof, &only.inputs),
            _ if claims.len() > MAX_BATCH as usize => return Err(Error::BatchTooLarge),
            _ => {}
        }
        let claims = borrow(claims);
        let opened = self.open::<B>(&claims)?;
        let equations = if self.0.committed.is_empty() { 1 } else { 2 };
        let coefficients = self.coefficients(&claims, equations * claims.len());
        let (main, pedersen) = coefficients.split_at(claims.len());
        let total = main.iter().fold(Fr::ZERO, |sum, &coefficient| sum + coefficient);

        let mut g1s = G1::mul_each::<B>(
            &column(&opened, |proof| proof.a, [G1::from_trusted_bytes(self.0.minus_alpha)]),
            &[main, &[total]].concat(),
        )?;

        let mut points: Vec<G1> = self.ic().collect();
        let mut scalars = vec![total];
        scalars.extend(fold_wires::<B>(&column(&opened, |proof| &proof.wires[..], []), main)?);
        for (proof, &coefficient) in opened.iter().zip(main) {
            points.extend(proof.commitments());
            scalars.resize(points.len(), coefficient);
        }
        g1s.push(G1::msm::<B>(&points, &scalars)?);
        g1s.push(G1::msm::<B>(&column(&opened, |proof| proof.c, []), main)?);

        let rows: Vec<Vec<Fr>> =
            opened.iter().zip(pedersen).map(|(proof, &by)| proof.pedersen_scalars(by)).collect();
        for i in 0..rows.first().map_or(0, Vec::len) {
            let points = column(&opened, |proof| proof.pedersen[i], []);
            g1s.push(G1::msm::<B>(&points, &column(&rows, |row| row[i], []))?);
        }

        let fixed = once(G2::from_trusted_bytes(self.0.beta)).chain(self.g2s());
        Ok(pairing_check::<B>(&g1s, &column(&opened, |proof| proof.b, fixed))?)
    }

    /// Checks counts, then inputs, then points, with one call to the backend for each group.
    fn open<B: Backend>(&self, claims: &[ClaimRef]) -> Result<Vec<Opened>, Error> {
        let shape = self.shape();
        claims.iter().try_for_each(|(proof, inputs)| shape.check(proof, inputs))?;
        let wires = claims.iter().map(|(_, inputs)| self.read_inputs(inputs));
        let wires = wires.collect::<Result<Vec<_>, _>>()?;

        let g1s: Vec<_> = claims.iter().flat_map(|(proof, _)| proof.g1s()).collect();
        let g1s = G1::decompress::<B>(&g1s).map_err(|_| Error::MalformedProof)?;
        let g2s = column(claims, |(proof, _)| proof.b, []);
        let g2s = G2::decompress::<B>(&g2s).map_err(|_| Error::MalformedProof)?;

        let proofs = g1s.chunks_exact(g1s.len() / claims.len()).zip(g2s).zip(wires);
        let opened = proofs.map(|((g1s, b), mut wires)| {
            push_challenges(&mut wires, g1s.get(3..).unwrap_or_default(), &self.0.committed);
            Opened { a: g1s[0], b, c: g1s[1], pedersen: g1s[2..].to_vec(), wires }
        });
        Ok(opened.collect())
    }

    /// The inputs as scalars, with room for the challenges.
    pub(crate) fn read_inputs(&self, inputs: &[Input]) -> Result<Vec<Fr>, Error> {
        let mut wires = Vec::with_capacity(self.0.ic.len());
        for (index, input) in (0..).zip(inputs) {
            wires.push(Fr::from_bytes(input).map_err(|_| Error::InputOutOfRange { index })?);
        }
        Ok(wires)
    }

    /// `count` nonzero coefficients, each from 128 bits that are hashed from a tag, the key, and the
    /// number of claims and all their bytes.
    ///
    /// The two halves become the two digits of G1's scalar split. That gives as many different
    /// scalars as a plain integer would, and their products take half the doublings.
    pub(crate) fn coefficients(&self, claims: &[ClaimRef], count: usize) -> Vec<Fr> {
        let transcript = (b"pairlane/groth16/batch/v1", &self.0.hash, claims);
        let mut block = [0; 36];
        block[..32].copy_from_slice(&transcript.using_encoded(blake2_256));
        let stream = (0u32..).flat_map(|counter| {
            block[32..].copy_from_slice(&counter.to_le_bytes());
            let digest = blake2_512(&block);
            let words = digest.as_chunks::<16>().0;
            core::array::from_fn::<_, 4, _>(|i| u128::from_le_bytes(words[i]))
        });
        let base = Fr::from(U_SQUARED);
        let spread = |word: u128| Fr::from(word >> 64) * base + Fr::from(u128::from(word as u64));
        stream.filter(|&word| word != 0).map(spread).take(count).collect()
    }

    fn ic(&self) -> impl Iterator<Item = G1> {
        self.0.ic.iter().copied().map(G1::from_trusted_bytes)
    }

    fn g2s(&self) -> impl Iterator<Item = G2> {
        self.0.g2s.iter().copied().map(G2::from_trusted_bytes)
    }
}

pub(crate) fn borrow(claims: &[Claim]) -> Vec<ClaimRef<'_>> {
    column(claims, |claim| (&claim.proof, &claim.inputs[..]), [])
}

/// Σ coefficientᵢ · rowᵢ, for rows of one length.
pub(crate) fn fold_wires<B: Backend>(
    rows: &[&[Fr]],
    coefficients: &[Fr],
) -> Result<Vec<Fr>, Error> {
    (0..rows.first().map_or(0, |row| row.len()))
        .map(|i| Ok(Fr::inner_product::<B>(&column(rows, |row| row[i], []), coefficients)?))
        .collect()
}

/// One field of each row, and then `tail`.
fn column<'a, R, T>(
    rows: &'a [R],
    field: impl Fn(&'a R) -> T,
    tail: impl IntoIterator<Item = T>,
) -> Vec<T> {
    rows.iter().map(field).chain(tail).collect()
}
