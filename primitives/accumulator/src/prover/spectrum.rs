//! Fourier transforms of lists of points, to slide a polynomial along them in O(n log n).

use ark_bls12_381::{Fr as ArkFr, G1Projective, G2Projective};
use ark_ec::CurveGroup;
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize};
use pairlane_host::{Fr, G1, G2, Host};
use rayon::prelude::*;

use super::{Error, polynomial};
use crate::SourceGroup;

/// Butterflies that share one inversion, and one thread.
const BATCH: usize = 256;

/// A group that arkworks can add in. The engine multiplies, but has no addition item by item.
pub trait ProverGroup: SourceGroup {
    /// The same group as arkworks' type.
    type Ark: CurveGroup;
}

impl ProverGroup for G1 {
    type Ark = G1Projective;
}

impl ProverGroup for G2 {
    type Ark = G2Projective;
}

/// The transform of a list of points, padded to a power of two.
pub struct Spectrum<A> {
    domain: Radix2EvaluationDomain<ArkFr>,
    values: Vec<A>,
}

impl<A: ProverGroup> Spectrum<A> {
    pub fn new(points: &[A]) -> Result<Self, Error> {
        let domain = Radix2EvaluationDomain::new(points.len())
            .expect("a setup is far shorter than the field's longest transform");
        let mut values = points.to_vec();
        values.resize(domain.size(), A::INFINITY);
        let roots: Vec<_> = domain.elements().map(Fr::from_ark).collect();
        Ok(Self { domain, values: transform(&values, |k| roots[k])? })
    }

    /// Σⱼ coefficients\[j\]·points\[k + j\] for each k below `count`. No index may pass the end of
    /// the points.
    pub fn slide(&self, coefficients: &[Fr], count: usize) -> Result<Vec<A>, Error> {
        // The inverse transform of the coefficients mirrors them, and brings the 1/n along.
        let weights = polynomial::from_ark(&self.domain.ifft(&polynomial::to_ark(coefficients)));
        let roots: Vec<_> = self.domain.elements().map(Fr::from_ark).collect();
        let product = A::mul_each::<Host>(&self.values, &weights)?;
        let mut sums = transform(&product, |k| roots[roots.len() - k])?;
        sums.truncate(count);
        Ok(sums)
    }
}

/// Σⱼ ωʲᵏ·points\[j\] for each k, where `root(k)` is ωᵏ for 0 < k < n/2.
///
/// Stockham's ordering needs no bit reversal, and puts the points that a stage multiplies by one
/// in front, so that the rest go to the engine as one list.
fn transform<A: ProverGroup>(points: &[A], root: impl Fn(usize) -> Fr) -> Result<Vec<A>, Error> {
    let mut points = points.to_vec();
    let mut stride = points.len() / 2;
    while stride > 0 {
        let (mut even, mut odd) = (Vec::new(), Vec::new());
        for block in points.chunks(2 * stride) {
            even.extend_from_slice(&block[..stride]);
            odd.extend_from_slice(&block[stride..]);
        }
        if odd.len() > stride {
            let twiddles: Vec<Fr> = (stride..odd.len()).map(|i| root(i - i % stride)).collect();
            let turned = A::mul_each::<Host>(&odd[stride..], &twiddles)?;
            odd[stride..].copy_from_slice(&turned);
        }
        even.par_chunks_mut(BATCH).zip(odd.par_chunks_mut(BATCH)).for_each(butterflies);
        points = [even, odd].concat();
        stride /= 2;
    }
    Ok(points)
}

/// Turns each pair (p, q) into (p + q, p − q).
fn butterflies<A: ProverGroup>((left, right): (&mut [A], &mut [A])) {
    let to_ark = |point: &A| {
        <A::Ark as CurveGroup>::Affine::deserialize_uncompressed_unchecked(point.as_ref())
            .expect("arkworks reads the encoding of a valid point")
    };
    let pairs = left.iter().map(to_ark).zip(right.iter().map(to_ark));
    let results: Vec<A::Ark> = pairs.flat_map(|(p, q)| [p + q, p - q]).collect();
    let slots = left.iter_mut().zip(right).flat_map(|(p, q)| [p, q]);
    let mut bytes = Vec::new();
    for (slot, result) in slots.zip(A::Ark::normalize_batch(&results)) {
        bytes.clear();
        result.serialize_uncompressed(&mut bytes).expect("a vector takes any bytes");
        let encoding = bytes[..].try_into().ok().expect("arkworks writes the same encoding");
        *slot = A::from_trusted_bytes(encoding);
    }
}
