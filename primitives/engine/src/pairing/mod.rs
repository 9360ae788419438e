//! Products of optimal ate pairings.

mod final_power;
mod fq12;
mod miller;

use fq12::Fq12;

use crate::{
    Error,
    curve::{in_lanes, point_bytes},
    field::{Field, Fq2},
    threads::Threads,
};

/// The most passes through the lanes that share one loop's squarings. More would leave the cache.
const PASSES_AT_ONCE: usize = 64;

/// ∏ e(Pᵢ, Qᵢ). All points must be on their curves, and each Qᵢ in G2.
pub fn product<F: Field>(threads: &Threads, g1s: &[u8], g2s: &[u8]) -> Result<Fq12<F::One>, Error> {
    let size = point_bytes::<F>();
    let count = g1s.len() / size;
    let share = threads.share(count, 8).min(PASSES_AT_ONCE * F::LANES);
    let shares = g1s.chunks(share * size).zip(g2s.chunks(share * point_bytes::<Fq2<F>>()));
    let parts = threads.map(shares, |(g1s, g2s)| {
        let count = g1s.len() / size;
        // Only the first pass through the lanes pays for squarings.
        let many = in_lanes::<F>(count, if count < F::LANES { 7 } else { 4 }) * size;
        let mut parts = miller::product::<F>(&g1s[..many], &g2s[..2 * many])?;
        parts.extend(miller::product::<F::One>(&g1s[many..], &g2s[2 * many..])?);
        Ok(parts)
    });
    let parts: Vec<_> = parts.into_iter().collect::<Result<_, Error>>()?;
    let product = parts.into_iter().flatten().reduce(|product, part| product.mul(&part));
    Ok(final_power::raise(&product.unwrap_or(Fq12::ONE)))
}
