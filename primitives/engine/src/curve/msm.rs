//! Σ sᵢ·Pᵢ by Pippenger's buckets, and Σ Pᵢ.

use std::ops::Range;

use super::{
    Affine, Endomorphism, Projective,
    buckets::{Buckets, Handle},
    mul_each::sum_of_products,
    point_bytes,
    split::{digit_count, digits, signed_bits, window},
};
use crate::{Error, field::Field, scalars::Bytes, threads::Threads};

/// Windows are filled together, to share inversions, while their buckets number about this many.
const BUCKETS_AT_ONCE: usize = 2048;
/// Up to this many points are summed without buckets, whose inversions would cost more.
const SHORT_SUM: usize = 32;

/// Up to this many points, an MSM is faster by tables of multiples than by buckets.
const fn short_msm<F: Field>() -> usize {
    if F::DEGREE == 1 { 3 } else { 1 }
}

/// The most points that fill the same buckets. Their terms take up to 16 MiB, and more
/// would lose to the cache and to page faults what wider windows gain.
const fn longest_share<F: Field>() -> usize {
    (1 << 16) / (F::DEGREE * F::DEGREE)
}

pub fn msm<F: Field>(
    threads: &Threads,
    points: &[u8],
    scalars: &[Bytes],
    out: &mut [u8],
) -> Result<(), Error> {
    if scalars.len() <= short_msm::<F>() {
        sum_of_products::<F::One>(&Endomorphism::new(), points, scalars)?.write(out);
        return Ok(());
    }
    let share = threads.share(scalars.len(), 32);
    let share = share.div_ceil(share.div_ceil(longest_share::<F>()));
    let shares = points.chunks(share * point_bytes::<F>()).zip(scalars.chunks(share));
    write_total(threads.map(shares, |(points, scalars)| msm_share::<F>(points, scalars)), out)
}

pub fn sum<F: Field>(threads: &Threads, points: &[u8], out: &mut [u8]) -> Result<(), Error> {
    let share = threads.share(points.len() / point_bytes::<F>(), 1024);
    write_total(threads.map(points.chunks(share * point_bytes::<F>()), sum_share::<F>), out)
}

fn write_total<F: Field>(
    parts: Vec<Result<Projective<F>, Error>>,
    out: &mut [u8],
) -> Result<(), Error> {
    let total = parts.into_iter().reduce(|total, part| Ok(total?.add(&part?)));
    total.unwrap_or(Ok(Projective::INFINITY))?.write(out);
    Ok(())
}

fn sum_share<F: Field>(bytes: &[u8]) -> Result<Projective<F::One>, Error> {
    let count = bytes.len() / point_bytes::<F>();
    let mut points = Vec::with_capacity(count + Buckets::<F>::room(1, count));
    for bytes in bytes.chunks(F::LANES * point_bytes::<F>()) {
        let (lanes, finite) = Affine::<F>::read(bytes)?;
        kernel!(F, {
            let finite_lanes = (0..F::LANES).filter(|lane| finite >> lane & 1 == 1);
            points.extend(finite_lanes.map(lanes.scatter()));
        });
    }
    let count = points.len();
    if count <= SHORT_SUM {
        let add = |sum: Projective<_>, point| sum.add(&Projective::new(point, 1));
        return Ok(points.iter().fold(Projective::INFINITY, add));
    }
    let mut buckets = Buckets::<F>::new(points);
    buckets.reset(1);
    (0..count).for_each(|index| buckets.add(0, Handle::new(index, false)));
    buckets.settle();
    Ok(buckets.sum(0).unwrap_or(Projective::INFINITY))
}

fn msm_share<F: Field>(points: &[u8], scalars: &[Bytes]) -> Result<Projective<F::One>, Error> {
    let (mut points, digits) = split_terms::<F>(points, scalars)?;
    let longest = digits.iter().fold(0, |all, digit| all | digit);
    let bits = (u128::BITS - longest.leading_zeros()) as usize + 1;
    let layout = Layout::new(digits.len(), bits.min(signed_bits::<F>()));
    points.reserve_exact(layout.room::<F>(digits.len()));
    let Layout { windows, stride, at_once } = layout;

    let mut buckets = Buckets::<F>::new(points);
    let mut total: Option<Projective<F::One>> = None;
    for windows in windows.rchunks(at_once) {
        buckets.reset(windows.len() * stride);
        for (slot, bits) in windows.iter().enumerate() {
            for (index, &digit) in digits.iter().enumerate() {
                let (size, negative) = window(digit, bits.start, bits.len());
                if size != 0 {
                    buckets.add(slot * stride + size, Handle::new(index, negative));
                }
            }
        }
        buckets.settle();
        fold_to_bits(&mut buckets, windows, stride);
        for (slot, bits) in windows.iter().enumerate().rev() {
            for bit in (0..bits.len()).rev() {
                total = match (total, buckets.sum(slot * stride + (1 << bit))) {
                    (Some(total), Some(sum)) => Some(total.double().add(&sum)),
                    (Some(total), None) => Some(total.double()),
                    (None, sum) => sum,
                };
            }
        }
    }
    Ok(total.unwrap_or(Projective::INFINITY))
}

/// Points, and the nonzero digit of each.
type Terms<F> = (Vec<Affine<F>>, Vec<u128>);

/// Each Eʲ(Pᵢ) with its digit, leaving out infinity and zero.
fn split_terms<F: Field>(bytes: &[u8], scalars: &[Bytes]) -> Result<Terms<F::One>, Error> {
    let most = scalars.len() * digit_count::<F>();
    // Growing the list for the sums would copy all of it.
    let room = Layout::new(most, signed_bits::<F>()).room::<F>(most);
    let (mut points, mut all_digits) = (Vec::with_capacity(most + room), Vec::with_capacity(most));
    let endomorphism = Endomorphism::<F>::new();
    for (bytes, scalars) in
        bytes.chunks(F::LANES * point_bytes::<F>()).zip(scalars.chunks(F::LANES))
    {
        let (mut image, finite) = Affine::<F>::read(bytes)?;
        let mut lane_digits = [[0; 4]; 8];
        for (out, scalar) in lane_digits.iter_mut().zip(scalars) {
            *out = digits::<F>(scalar);
        }
        kernel!(F, {
            for power in 0..digit_count::<F>() {
                if power > 0 {
                    image = endomorphism.of_affine(&image);
                }
                let point = image.scatter();
                for (lane, digits) in lane_digits[..F::LANES].iter().enumerate() {
                    if finite >> lane & 1 == 1 && digits[power] != 0 {
                        points.push(point(lane));
                        all_digits.push(digits[power]);
                    }
                }
            }
        });
    }
    Ok((points, all_digits))
}

/// How the digits are cut into windows, and where their buckets lie.
struct Layout {
    windows: Vec<Range<usize>>,
    /// Bucket k of a window takes the points whose digit is ±k there. Bucket 0 stays empty.
    stride: usize,
    /// How many windows are filled together.
    at_once: usize,
}

impl Layout {
    /// Cuts `bits` into the windows, of nearly equal width, that need the fewest additions.
    fn new(terms: usize, bits: usize) -> Self {
        let cost = |count: &usize| {
            let (width, wider) = (bits / count, bits % count);
            let buckets = (count + wider) << (width - 1);
            // A bucket saves one addition as it fills, and costs two, and some cache, as it folds.
            4 * count * terms + 5 * buckets
        };
        let count = (bits.div_ceil(16)..=bits).min_by_key(cost).unwrap_or(bits);
        let windows = (0..count).map(|i| i * bits / count..(i + 1) * bits / count).collect();
        let stride = (1 << (bits.div_ceil(count) - 1)) + 1;
        Self {
            windows,
            stride,
            at_once: count.div_ceil((count * stride).div_ceil(BUCKETS_AT_ONCE)),
        }
    }

    fn room<F: Field>(&self, terms: usize) -> usize {
        Buckets::<F>::room(self.at_once * self.stride, self.at_once * terms)
    }
}

/// Leaves in each window's bucket 2ᵇ the sum of its buckets whose number has bit b set.
///
/// The upper half of the buckets is added to the lower, again and again. Each upper half is left
/// behind as the terms of one bit, and is summed by the same halving.
fn fold_to_bits<F: Field>(buckets: &mut Buckets<F>, windows: &[Range<usize>], stride: usize) {
    for level in (0..(stride - 1).ilog2() as usize).rev() {
        let half = 1 << level;
        for (slot, bits) in windows.iter().enumerate().filter(|(_, bits)| level + 1 < bits.len()) {
            let left_behind = (level + 1..bits.len() - 1).map(|bit| 1 << bit..(1 << bit) + half);
            for bucket in (1..half).chain(left_behind.flatten()) {
                buckets.add_bucket(slot * stride + bucket, slot * stride + bucket + half);
            }
        }
        buckets.settle();
    }
}
