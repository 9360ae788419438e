//! Sums of points in buckets, by affine additions that share one inversion.
//!
//! A bucket holds at most one point. A second one pairs up with it and leaves the bucket empty,
//! and when a batch of pairs has been added each sum goes back to its bucket in the same way. So
//! nothing is sorted, batches are full however the points fall, and n points cost under n additions.

use std::hint::select_unpredictable;

use super::{Affine, Projective};
use crate::{
    field::{Field, Mask},
    inlining::prefetch,
};

/// Pairs in a batch: enough to hide the inversion, few enough to stay in cache.
const BATCH: usize = 1024;
/// How many pairs ahead their points are fetched.
const LOOK_AHEAD: usize = 16;

/// A stored point, or its negative: the index, and the sign in the lowest bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Handle(u32);

impl Handle {
    const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn new(index: usize, negative: bool) -> Self {
        Self((index as u32) << 1 | u32::from(negative))
    }

    #[inline(always)]
    fn index(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline(always)]
    fn is_negative(self) -> bool {
        self.0 & 1 == 1
    }
}

#[derive(Clone, Copy)]
struct Pair {
    left: Handle,
    right: Handle,
    bucket: u32,
}

/// What the first pass over a batch leaves for the second, for one pair in each lane.
struct Step<F: Field> {
    /// The product of the norms of all earlier denominators.
    earlier: F::Base,
    norm: F::Base,
    /// Lanes whose points have the same x.
    tangent: Mask,
}

pub struct Buckets<F: Field> {
    /// The inputs, then the sums. All are finite; x is tight, and y has weight 2 at most.
    points: Vec<Affine<F::One>>,
    inputs: usize,
    held: Vec<Handle>,
    /// Has one slot more than the `waiting` pairs, so that `insert` needs no branch.
    pairs: Vec<Pair>,
    waiting: usize,
    /// Where sums were stored that have since been added to something.
    free: Vec<u32>,
    /// Whether a sum can be in two buckets, and so may not be freed.
    shared: bool,
    steps: Vec<Step<F>>,
    sums: Vec<(u32, Handle)>,
}

impl<F: Field> Buckets<F> {
    /// Room to leave after the inputs for sums, with this many buckets and insertions.
    pub fn room(buckets: usize, insertions: usize) -> usize {
        insertions.min(buckets + 2 * BATCH) + 2 * buckets + 8
    }

    pub fn new(inputs: Vec<Affine<F::One>>) -> Self {
        Self {
            inputs: inputs.len(),
            points: inputs,
            held: Vec::new(),
            pairs: vec![Pair { left: Handle::NONE, right: Handle::NONE, bucket: 0 }; BATCH + 8],
            waiting: 0,
            free: Vec::new(),
            shared: false,
            steps: Vec::new(),
            sums: Vec::new(),
        }
    }

    /// Starts again with `count` empty buckets.
    pub fn reset(&mut self, count: usize) {
        self.points.truncate(self.inputs);
        self.free.clear();
        self.shared = false;
        self.held.clear();
        self.held.resize(count, Handle::NONE);
    }

    #[inline(always)]
    pub fn add(&mut self, bucket: usize, point: Handle) {
        self.insert(bucket, point);
        while self.waiting == BATCH {
            self.add_pairs();
        }
    }

    /// Adds one settled bucket to another, and leaves it as it is.
    #[inline(always)]
    pub fn add_bucket(&mut self, bucket: usize, source: usize) {
        self.shared = true;
        if self.held[source] != Handle::NONE {
            self.add(bucket, self.held[source]);
        }
    }

    /// Finishes all additions.
    pub fn settle(&mut self) {
        while self.waiting > 0 {
            self.add_pairs();
        }
    }

    /// A settled bucket's sum, unless that is infinity.
    pub fn sum(&self, bucket: usize) -> Option<Projective<F::One>> {
        let handle = Some(self.held[bucket]).filter(|&handle| handle != Handle::NONE)?;
        let Affine { x, y } = &self.points[handle.index()];
        Some(kernel!(F, {
            Projective { x: *x, y: if handle.is_negative() { -*y } else { *y }, z: F::One::ONE }
        }))
    }

    #[inline(always)]
    fn insert(&mut self, bucket: usize, point: Handle) {
        let held = self.held[bucket];
        let paired = held != Handle::NONE;
        self.pairs[self.waiting] = Pair { left: held, right: point, bucket: bucket as u32 };
        self.waiting += usize::from(paired);
        self.held[bucket] = select_unpredictable(paired, Handle::NONE, point);
    }

    fn add_pairs(&mut self) {
        let count = std::mem::take(&mut self.waiting);
        let padded = count.next_multiple_of(F::LANES);
        let last = self.pairs[count - 1];
        self.pairs[count..padded].fill(last);
        let fresh = self.points.len()..self.points.len() + padded.saturating_sub(self.free.len());
        self.points.resize(fresh.end, Affine::ZERO);
        self.free.extend(fresh.map(|index| index as u32));

        let inverse = self.multiply_denominators(padded).inverse();
        self.add_with_inverse(count, inverse);

        let mut free = self.free.len() - padded;
        if !self.shared {
            self.free.resize(free + 2 * count, 0);
            for pair in &self.pairs[..count] {
                for index in [pair.left.index(), pair.right.index()] {
                    self.free[free] = index as u32;
                    free += usize::from(index >= self.inputs);
                }
            }
        }
        self.free.truncate(free);
        while let Some((bucket, sum)) = self.sums.pop() {
            self.insert(bucket as usize, sum);
        }
    }

    /// The first pass. Where two points share their x the slope is the tangent's, whose
    /// denominator 2y is never zero, because the curves have odd order.
    fn multiply_denominators(&mut self, padded: usize) -> F::Base {
        kernel!(F, {
            let points = &self.points[..];
            let mut product = F::Base::ONE;
            self.steps.clear();
            for (group, pairs) in self.pairs[..padded].chunks_exact(F::LANES).enumerate() {
                let ahead = self.pairs[..padded].iter().skip(group * F::LANES + LOOK_AHEAD);
                for Pair { left, right, .. } in ahead.take(F::LANES) {
                    prefetch(&points[left.index()]);
                    prefetch(&points[right.index()]);
                }
                let mut denominator = F::gather(|i| &points[pairs[i].right.index()].x)
                    - F::gather(|i| &points[pairs[i].left.index()].x);
                let tangent = denominator.zeros();
                if tangent != 0 {
                    let y = F::gather(|i| &points[pairs[i].left.index()].y);
                    denominator = F::select(tangent, &y.double(), &denominator);
                }
                let norm = denominator.norm();
                self.steps.push(Step { earlier: product, norm, tangent });
                product = product.mul(&norm);
            }
            product
        })
    }

    /// The second pass, backwards. It stores the sums at the last indices in `free`.
    fn add_with_inverse(&mut self, count: usize, mut inverse: F::Base) {
        kernel!(F, {
            let points = &mut self.points[..];
            let targets = &self.free[self.free.len() - self.steps.len() * F::LANES..];
            for (group, step) in self.steps.iter().enumerate().rev() {
                let start = group * F::LANES;
                let pairs = &self.pairs[start..][..F::LANES];
                let inverse_norm = inverse.mul(&step.earlier);
                inverse = inverse.mul(&step.norm);

                // The sum keeps the left sign, so only the right point is ever negated.
                let mut opposite: Mask = 0;
                for (lane, Pair { left, right, .. }) in pairs.iter().enumerate() {
                    opposite |= Mask::from(left.is_negative() != right.is_negative()) << lane;
                }
                let x1 = F::gather(|i| &points[pairs[i].left.index()].x);
                let y1 = F::gather(|i| &points[pairs[i].left.index()].y);
                let x2 = F::gather(|i| &points[pairs[i].right.index()].x);
                let y2 = F::gather(|i| &points[pairs[i].right.index()].y);
                let mut numerator = F::select(opposite, &-y2, &y2) - y1;
                let mut denominator = x2 - x1;
                let mut cancelled = 0;
                if step.tangent != 0 {
                    cancelled = step.tangent & !numerator.zeros();
                    numerator = F::select(step.tangent, &x1.square().triple(), &numerator);
                    denominator = F::select(step.tangent, &y1.double(), &denominator);
                }
                let slope = numerator.mul(&denominator.inverse_from_norm(&inverse_norm));
                let x = (slope.square() - x1 - x2).tighten();
                let y = (slope.mul(&(x1 - x)) - y1).tighten();

                let sums = Affine { x, y };
                let sum = sums.scatter();
                for (lane, &target) in targets[start..][..F::LANES].iter().enumerate() {
                    points[target as usize] = sum(lane);
                }
                for (lane, pair) in pairs.iter().enumerate().take(count - start) {
                    if cancelled >> lane & 1 == 0 {
                        let target = targets[start + lane] as usize;
                        self.sums.push((pair.bucket, Handle::new(target, pair.left.is_negative())));
                    }
                }
            }
        })
    }
}
