//! Affine points and their uncompressed bytes.

use crate::{
    Error,
    encoding::{self, FQ_BYTES, Form, INFINITY},
    field::{Field, Mask},
};

/// Points side by side. Which lanes are finite is kept apart, in a mask.
#[derive(Clone, Copy)]
pub struct Affine<F> {
    pub x: F,
    pub y: F,
}

/// Bytes in an uncompressed point.
pub const fn point_bytes<F: Field>() -> usize {
    2 * F::DEGREE * FQ_BYTES
}

/// The lanes of `points`, at most one for each, that are finite. Checks flags and ranges.
pub fn finite_lanes<F: Field>(points: &[u8], compressed: bool) -> Result<Mask, Error> {
    let size = point_bytes::<F>() >> usize::from(compressed);
    points.chunks_exact(size).enumerate().try_fold(0, |finite, (lane, point)| {
        let form = encoding::form(point, compressed).map_err(|_| Error::InvalidPoint)?;
        Ok(finite | Mask::from(form != Form::Infinity) << lane)
    })
}

/// Coordinate `index` of each point of `size` bytes. Idle lanes repeat the last point.
#[inline(always)]
pub fn read_coordinate<F: Field>(points: &[u8], size: usize, index: usize) -> F {
    F::read(
        #[inline(always)]
        |lane, part| {
            let point = &points[(lane * size).min(points.len() - size)..];
            encoding::coordinate(point, (index + 1) * F::DEGREE - 1 - part)
        },
    )
}

/// x³ + b.
#[inline(always)]
pub fn y_squared<F: Field>(x: &F) -> F {
    x.square().mul(x) + F::ONE.twist().double().double()
}

impl<F: Field> Affine<F> {
    pub const ZERO: Self = Self { x: F::ZERO, y: F::ZERO };

    /// At most one point for each lane, checked to be on the curve, and the finite lanes.
    pub fn read(points: &[u8]) -> Result<(Self, Mask), Error> {
        let finite = finite_lanes::<F>(points, false)?;
        kernel!(F, {
            let x: F = read_coordinate(points, point_bytes::<F>(), 0);
            let y: F = read_coordinate(points, point_bytes::<F>(), 1);
            if finite & !y.square().equal(&y_squared(&x)) != 0 {
                return Err(Error::InvalidPoint);
            }
            Ok((Self { x, y }, finite))
        })
    }

    /// Writes as many lanes as fit.
    pub fn write(&self, finite: Mask, out: &mut [u8]) {
        let size = point_bytes::<F>();
        for (index, coordinate) in [&self.x, &self.y].into_iter().enumerate() {
            coordinate.write(|lane, part, integer| {
                let start = lane * size + ((index + 1) * F::DEGREE - 1 - part) * FQ_BYTES;
                if let Some(bytes) = out.get_mut(start..start + FQ_BYTES) {
                    encoding::write_fq(&integer, bytes);
                }
            });
        }
        for (lane, point) in out.chunks_exact_mut(size).enumerate() {
            if finite >> lane & 1 == 0 {
                point.fill(0);
                point[0] = INFINITY;
            }
        }
    }

    #[inline(always)]
    pub fn scatter(&self) -> impl Fn(usize) -> Affine<F::One> {
        let (x, y) = (self.x.scatter(), self.y.scatter());
        #[inline(always)]
        move |lane| Affine { x: x(lane), y: y(lane) }
    }
}
