//! Decompression and the subgroup test.

use super::{
    Affine, Endomorphism, Projective,
    affine::{finite_lanes, read_coordinate, y_squared},
    in_lanes, point_bytes,
};
use crate::{
    Error,
    encoding::{self, LARGER_Y},
    field::{Field, Fq2},
    portable::Element,
    threads::Threads,
};

/// The fewest points that are worth a thread.
const LEAST_SHARE: usize = 16;

/// Checks the encoding, the curve equation and the subgroup of uncompressed points.
pub fn validate<F: Field>(threads: &Threads, points: &[u8]) -> Result<(), Error> {
    let size = point_bytes::<F>();
    let share = threads.share(points.len() / size, LEAST_SHARE);
    threads.try_each(points.chunks(share * size), validate_share::<F>)
}

fn validate_share<F: Field>(points: &[u8]) -> Result<(), Error> {
    let size = point_bytes::<F>();
    let (many, few) = points.split_at(in_lanes::<F>(points.len() / size, 4) * size);
    test_subgroup::<F>(many)?;
    test_subgroup::<F::One>(few)
}

/// A point is in the subgroup exactly when E multiplies it by the base of the split
/// (Scott, ePrint 2021/1130; proved for this curve in ePrint 2022/352).
fn test_subgroup<F: Field>(points: &[u8]) -> Result<(), Error> {
    if points.is_empty() {
        return Ok(());
    }
    let endomorphism = Endomorphism::<F>::new();
    points.chunks(F::LANES * point_bytes::<F>()).try_for_each(|points| {
        let (point, finite) = Affine::<F>::read(points)?;
        let mut multiple = kernel!(F, Projective::new(&point, finite)).times_u();
        if F::DEGREE == 1 {
            multiple = multiple.times_u();
        }
        let outside = finite & !multiple.equals(&endomorphism.of_affine(&point));
        if outside == 0 { Ok(()) } else { Err(Error::InvalidPoint) }
    })
}

/// Decompresses, then validates.
pub fn decompress<F: Field>(threads: &Threads, points: &[u8], out: &mut [u8]) -> Result<(), Error> {
    let size = point_bytes::<F>() / 2;
    let share = threads.share(points.len() / size, LEAST_SHARE) * size;
    threads.try_each(points.chunks(share).zip(out.chunks_mut(2 * share)), |(points, out)| {
        let (many, few) = points.split_at(in_lanes::<F>(points.len() / size, 2) * size);
        let (many_out, few_out) = out.split_at_mut(2 * many.len());
        recover_y::<F>(many, many_out)?;
        // A lone root is one chain of products, which 64-bit limbs finish sooner.
        match F::DEGREE {
            1 => recover_y::<Element>(few, few_out)?,
            _ => recover_y::<Fq2<Element>>(few, few_out)?,
        }
        validate_share::<F>(out)
    })
}

/// Where x has no y, this writes a point off the curve, which validation then refuses.
fn recover_y<F: Field>(points: &[u8], out: &mut [u8]) -> Result<(), Error> {
    let size = point_bytes::<F>() / 2;
    for (points, out) in points.chunks(F::LANES * size).zip(out.chunks_mut(2 * F::LANES * size)) {
        let finite = finite_lanes::<F>(points, true)?;
        kernel!(F, {
            let x: F = read_coordinate(points, size, 0);
            Affine { x, y: y_squared(&x).root() }.write(finite, out);
        });
        for (point, out) in points.chunks_exact(size).zip(out.chunks_exact_mut(2 * size)) {
            if encoding::is_larger(&out[size..]) != (point[0] & LARGER_Y != 0) {
                encoding::negate(&mut out[size..]);
            }
        }
    }
    Ok(())
}
