//! Products of polynomials by the number-theoretic transform.
//!
//! With L lanes the transform is in y = x^L and acts on whole blocks, so it needs no shuffles.
//! It ends at residues mod x^L − ζ, which are multiplied as small polynomials.

use ark_bls12_381::Fr;
use ark_ff::{FftField, Field, PrimeField};

use super::Scalars;

/// Roots of unity in bit-reversed order, in which one table serves every smaller size.
pub struct Roots<S> {
    forward: Vec<S>,
    backward: Vec<S>,
}

impl<S: Scalars> Roots<S> {
    /// For products of up to `blocks` blocks, which is a power of two.
    pub fn new(blocks: usize) -> Option<Self> {
        let root = Fr::get_root_of_unity(blocks as u64)?;
        let inverse = root.pow([blocks as u64 - 1]);
        Some(Self { forward: Self::table(root, blocks), backward: Self::table(inverse, blocks) })
    }

    fn table(root: Fr, order: usize) -> Vec<S> {
        let mut table = Vec::with_capacity(order / 2);
        table.push(S::constant(Fr::ONE));
        while table.len() < order / 2 {
            let step = S::constant(root.pow([(order / 4 / table.len()) as u64]));
            kernel!(S, {
                for index in 0..table.len() {
                    table.push(table[index].mul(&step));
                }
            });
        }
        table
    }

    /// Leaves a·b at the start of `out`.
    pub fn product(&self, a: &[S], b: &[S], out: &mut Vec<S>) {
        let size = (a.len() + b.len()).next_power_of_two();
        let half = Fr::from(Fr::MODULUS_MINUS_ONE_DIV_TWO) + Fr::ONE;
        let scale = S::constant(half.pow([u64::from(size.ilog2())]));
        out.clear();
        out.resize(2 * size, S::ZERO);
        let (first, second) = out.split_at_mut(size);
        kernel!(S, {
            first[..a.len()].copy_from_slice(a);
            for (scaled, block) in second.iter_mut().zip(b) {
                *scaled = block.mul(&scale);
            }
            // Neither factor reaches the upper half, so the first level is a copy.
            first.copy_within(..size / 2, size / 2);
            second.copy_within(..size / 2, size / 2);
        });
        let halves = first.chunks_mut(size / 2).zip(second.chunks_mut(size / 2));
        for (group, (first, second)) in halves.enumerate() {
            self.multiply_residues(first, second, group);
        }
        self.join(first, 0);
    }

    /// Multiplies `a` by `b`, modulo yⁿ − ζ where ζ is the square of root number `group`.
    fn multiply_residues(&self, a: &mut [S], b: &mut [S], group: usize) {
        self.split(a, group);
        self.split(b, group);
        let half = a.len() / 2;
        if half > 1 {
            for (side, (a, b)) in a.chunks_mut(half).zip(b.chunks_mut(half)).enumerate() {
                self.multiply_residues(a, b, 2 * group + side);
            }
        } else {
            kernel!(S, {
                let root = &self.forward[group];
                a[0] = a[0].convolve(&b[0], &b[0].mul(root));
                a[1] = a[1].convolve(&b[1], &(S::ZERO - b[1].mul(root)));
            });
        }
        self.join(a, group);
    }

    /// From a residue mod y²ⁿ − w² to those mod yⁿ − w and yⁿ + w.
    fn split(&self, blocks: &mut [S], group: usize) {
        kernel!(S, {
            let root = &self.forward[group];
            let (low, high) = blocks.split_at_mut(blocks.len() / 2);
            for (low, high) in low.iter_mut().zip(high) {
                let turned = high.mul(root);
                (*low, *high) = (*low + turned, *low - turned);
            }
        })
    }

    /// Twice the inverse of [`Self::split`].
    fn join(&self, blocks: &mut [S], group: usize) {
        kernel!(S, {
            let root = &self.backward[group];
            let (low, high) = blocks.split_at_mut(blocks.len() / 2);
            for (low, high) in low.iter_mut().zip(high) {
                (*low, *high) = (*low + *high, (*low - *high).mul(root));
            }
        })
    }
}
