//! ∏(x + aᵢ) as a tree of products.
//!
//! A polynomial is a list of blocks, each holding as many consecutive coefficients as there are
//! lanes. Every polynomial is monic and fills its blocks, with the leading 1 left out.

use super::{Bytes, ONE, Scalars, ZERO, ntt::Roots};
use crate::threads::Threads;

/// The most blocks in the shorter factor for which the schoolbook product beats the NTT.
const fn schoolbook_limit<S: Scalars>() -> usize {
    if S::LANES == 1 { 16 } else { 4 }
}

/// The fewest factors that are worth two threads.
const LEAST_SPLIT: usize = 512;

/// A leaf takes its factors one by one. That is a chain, whose latency other leaves hide if they
/// are made together: as many as hold this many factors.
const AT_ONCE: usize = 32;

const fn leaf_blocks<S: Scalars>() -> usize {
    if S::LANES == 1 { AT_ONCE } else { 1 }
}

pub fn binomial_product<S: Scalars>(threads: &Threads, terms: &[Bytes], out: &mut [Bytes]) {
    let blocks = terms.len().div_ceil(S::LANES);
    let mut polynomial = vec![S::ZERO; blocks];
    let mut scratch = Vec::with_capacity(blocks);
    for (terms, out) in terms.chunks(AT_ONCE).zip(polynomial.chunks_mut(AT_ONCE / S::LANES)) {
        leaves(terms, out, &mut scratch);
    }
    // One short transform does not repay its roots.
    let needs_roots = blocks > 4 * schoolbook_limit::<S>();
    let roots = needs_roots.then(|| Roots::new(blocks.next_power_of_two())).flatten();
    expand(threads, roots.as_ref(), &mut polynomial, &mut scratch);

    // The last block was filled up with factors x, which shifted the coefficients.
    let places = terms.len().wrapping_sub(1) % S::LANES + 1;
    kernel!(S, {
        let one = S::read(|_| &ONE);
        for (index, out) in out[..terms.len()].chunks_mut(S::LANES).enumerate() {
            let above = polynomial.get(index + 1).copied().unwrap_or(S::ZERO);
            above.shift(&polynomial[index], places).mul(&one).write(out);
        }
    });
    out[terms.len()] = ONE;
}

/// Replaces leaves with their product.
fn expand<S: Scalars>(
    threads: &Threads,
    roots: Option<&Roots<S>>,
    out: &mut [S],
    scratch: &mut Vec<S>,
) {
    let blocks = out.len();
    if blocks <= leaf_blocks::<S>() {
        return;
    }
    // A power of two on the left wastes the least of each NTT.
    let (left, right) = out.split_at_mut(blocks.next_power_of_two() / 2);
    if blocks * S::LANES < LEAST_SPLIT {
        expand(threads, roots, left, scratch);
        expand(threads, roots, right, scratch);
    } else {
        let halves = [&mut *left, &mut *right].into_iter();
        threads.map(halves, |half| expand(threads, roots, half, &mut Vec::new()));
    }
    match roots.filter(|_| right.len() > schoolbook_limit::<S>()) {
        Some(roots) => roots.product(left, right, scratch),
        None => schoolbook(left, right, scratch),
    }
    // (xᵐ + A)(xⁿ + B) = xᵐ⁺ⁿ + AB + xⁿA + xᵐB.
    kernel!(S, {
        for (part, offset) in [(&*left, right.len()), (&*right, left.len())] {
            for (sum, block) in scratch[offset..].iter_mut().zip(part) {
                *sum = *sum + *block;
            }
        }
    });
    out.copy_from_slice(&scratch[..out.len()]);
}

/// Turns zeros into leaves, in Montgomery form. Each grows downwards from its leading 1.
fn leaves<S: Scalars>(terms: &[Bytes], out: &mut [S], blocks: &mut Vec<S>) {
    kernel!(S, {
        let one = S::read(|_| &ONE).mul(&S::RADIX_SQUARED);
        blocks.clear();
        for terms in terms.chunks(S::LANES) {
            blocks.push(S::read_padded(terms, &ZERO).mul(&S::RADIX_SQUARED));
        }
        let factors = leaf_blocks::<S>() * S::LANES;
        for step in 0..factors.min(terms.len()) {
            let leaves = out.chunks_mut(leaf_blocks::<S>());
            for (leaf, factor) in leaves.zip((step..terms.len()).step_by(factors)) {
                let term = blocks[factor / S::LANES].broadcast(factor % S::LANES);
                let top = leaf.len() - 1;
                for index in top - step / S::LANES..=top {
                    let product = if index == top && (S::LANES == 1 || step == 0) {
                        term.shift(&S::ZERO, S::LANES - 1)
                    } else {
                        let above = leaf.get(index + 1).unwrap_or(&one);
                        term.mul(&above.shift(&leaf[index], S::LANES - 1))
                    };
                    leaf[index] = leaf[index] + product;
                }
            }
        }
    })
}

fn schoolbook<S: Scalars>(a: &[S], b: &[S], out: &mut Vec<S>) {
    kernel!(S, {
        out.clear();
        out.resize(a.len() + b.len(), S::ZERO);
        // With several lanes, a product of two blocks spills into the next.
        let spill = usize::from(S::LANES > 1);
        let zero = S::ZERO;
        for (offset, factor) in b.iter().enumerate() {
            let mut below = &zero;
            for (index, sum) in out[offset..][..a.len() + spill].iter_mut().enumerate() {
                let block = a.get(index).unwrap_or(&zero);
                *sum = *sum + factor.convolve(block, below);
                below = block;
            }
        }
    })
}
