//! sᵢ·Pᵢ for each i, one point to a lane, by tables of small multiples.

use super::{
    Affine, Endomorphism, Projective, in_lanes, point_bytes,
    split::{digit_count, digits, signed_bits, window},
};
use crate::{
    Error,
    field::{Field, Mask},
    scalars::Bytes,
    threads::Threads,
};

const WIDTH: usize = 4;
/// P, 2P, and so on up to the largest signed window.
const MULTIPLES: usize = 1 << (WIDTH - 1);

pub fn mul_each<F: Field>(
    threads: &Threads,
    points: &[u8],
    scalars: &[Bytes],
    out: &mut [u8],
) -> Result<(), Error> {
    let size = point_bytes::<F>();
    let share = threads.share(scalars.len(), 8);
    let shares = points.chunks(share * size).zip(out.chunks_mut(share * size));
    threads.try_each(shares.zip(scalars.chunks(share)), |((points, out), scalars)| {
        let many = in_lanes::<F>(scalars.len(), 4);
        let (many_out, few_out) = out.split_at_mut(many * size);
        multiply_all::<F>(&points[..many * size], &scalars[..many], many_out)?;
        multiply_all::<F::One>(&points[many * size..], &scalars[many..], few_out)
    })
}

fn multiply_all<F: Field>(points: &[u8], scalars: &[Bytes], out: &mut [u8]) -> Result<(), Error> {
    if scalars.is_empty() {
        return Ok(());
    }
    let (endomorphism, size) = (Endomorphism::new(), F::LANES * point_bytes::<F>());
    let lanes = points.chunks(size).zip(scalars.chunks(F::LANES));
    for ((points, scalars), out) in lanes.zip(out.chunks_mut(size)) {
        sum_of_products::<F>(&endomorphism, points, scalars)?.write(out);
    }
    Ok(())
}

/// In each lane, the sum of the products that fall to it. They share their doublings.
pub fn sum_of_products<F: Field>(
    endomorphism: &Endomorphism<F>,
    points: &[u8],
    scalars: &[Bytes],
) -> Result<Projective<F>, Error> {
    let digits: Vec<[u128; 4]> = scalars.iter().map(digits::<F>).collect();
    // For each pass through the lanes: the multiples of P, then of E(P), and so on.
    let pass = digit_count::<F>() * MULTIPLES;
    let mut table = Vec::with_capacity(scalars.len().div_ceil(F::LANES) * pass);
    for points in points.chunks(F::LANES * point_bytes::<F>()) {
        let ((point, finite), first) = (Affine::<F>::read(points)?, table.len());
        kernel!(F, {
            table.push(Projective::new(&point, finite));
            for i in 1..MULTIPLES {
                table.push(if i % 2 == 1 {
                    table[first + i / 2].double()
                } else {
                    table[first + i - 1].add(&table[first])
                });
            }
            for i in first..first + pass - MULTIPLES {
                table.push(endomorphism.of_projective(&table[i]));
            }
        });
    }
    kernel!(F, {
        let mut sum = Projective::INFINITY;
        let mut started = false;
        for start in (0..signed_bits::<F>()).step_by(WIDTH).rev() {
            for _ in 0..if started { WIDTH } else { 0 } {
                sum = sum.double();
            }
            for (index, multiples) in table.chunks(MULTIPLES).enumerate() {
                let mut lanes_of_size: [Mask; MULTIPLES + 1] = [0; MULTIPLES + 1];
                let mut negatives: Mask = 0;
                let (pass, power) = (index / digit_count::<F>(), index % digit_count::<F>());
                for (lane, digits) in digits[pass * F::LANES..].iter().take(F::LANES).enumerate() {
                    let (size, negative) = window(digits[power], start, WIDTH);
                    lanes_of_size[size] |= 1 << lane;
                    negatives |= Mask::from(negative) << lane;
                }
                if lanes_of_size[1..] == [0; MULTIPLES] {
                    continue;
                }
                let mut term = Projective::INFINITY;
                for (&lanes, multiple) in lanes_of_size[1..].iter().zip(multiples) {
                    if lanes != 0 {
                        term = Projective::select(lanes, multiple, &term);
                    }
                }
                term.y = F::select(negatives, &-term.y, &term.y);
                sum = sum.add(&term);
                started = true;
            }
        }
        Ok(sum)
    })
}
