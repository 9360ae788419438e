//! Homogeneous coordinates, with the complete formulas of Renes, Costello and Batina
//! (ePrint 2015/1060). Both curves have odd order, so the formulas have no exception, even off the
//! subgroup. Each is two rounds of independent products, which suits a batched field.

use super::{Affine, bits_of_u};
use crate::field::{Additive, Field, Mask};

/// (x/z, y/z), or infinity where z is zero. Coordinates have weight 8 at most.
#[derive(Clone, Copy)]
pub struct Projective<F> {
    pub x: F,
    pub y: F,
    pub z: F,
}

/// Times 3b, which multiplies the weight by 24 at most.
#[inline(always)]
fn times_3b<F: Field>(value: F) -> F {
    value.twist().triple().double().double()
}

/// The first round of a doubling, which the tangent line shares.
pub struct Doubling<F> {
    xy: F,
    pub yy: F,
    /// 2yz.
    pub yz2: F,
    /// 3b·z².
    pub zz3b: F,
}

impl<F: Field> Doubling<F> {
    #[inline(always)]
    pub fn new(xy: F, yy: F, yz: F, zz: F) -> Self {
        Self { xy, yy, yz2: yz.double(), zz3b: times_3b(zz) }
    }

    /// The second round. No factor's weight is above 73.
    #[inline(always)]
    pub fn finish(&self) -> Projective<F> {
        let zz9b = self.zz3b.triple();
        let (difference, sum, zz6b) = (self.yy - zz9b, self.yy + zz9b, self.zz3b.double());
        let [x, sum_squared, zz6b_squared, z] = F::products([
            (&self.xy, &difference),
            (&sum, &sum),
            (&zz6b, &zz6b),
            (&self.yy, &self.yz2),
        ]);
        Projective {
            x: F::reduce(&x).double(),
            y: F::reduce(&(sum_squared - zz6b_squared.triple())),
            z: F::reduce(&z).double().double(),
        }
    }
}

impl<F: Field> Projective<F> {
    pub const INFINITY: Self = Self { x: F::ZERO, y: F::ONE, z: F::ZERO };

    #[inline(always)]
    pub fn new(point: &Affine<F>, finite: Mask) -> Self {
        Self::select(finite, &Self { x: point.x, y: point.y, z: F::ONE }, &Self::INFINITY)
    }

    #[inline(always)]
    pub fn select(mask: Mask, set: &Self, clear: &Self) -> Self {
        Self {
            x: F::select(mask, &set.x, &clear.x),
            y: F::select(mask, &set.y, &clear.y),
            z: F::select(mask, &set.z, &clear.z),
        }
    }

    #[inline(always)]
    pub fn double(&self) -> Self {
        kernel!(F, {
            let Self { x, y, z } = self;
            let [xy, yy, yz, zz] = F::multiply([(x, y), (y, y), (y, z), (z, z)]);
            Doubling::new(xy, yy, yz, zz).finish()
        })
    }

    /// No factor's weight is above 73.
    #[inline(always)]
    pub fn add(&self, other: &Self) -> Self {
        kernel!(F, {
            let (a, b) = (self, other);
            let [xx, yy, zz, xy, yz, xz] = F::multiply([
                (&a.x, &b.x),
                (&a.y, &b.y),
                (&a.z, &b.z),
                (&(a.x + a.y), &(b.x + b.y)),
                (&(a.y + a.z), &(b.y + b.z)),
                (&(a.x + a.z), &(b.x + b.z)),
            ]);
            let (xy, yz, xz3b) = (xy - xx - yy, yz - yy - zz, times_3b(xz - xx - zz));
            let (xx3, zz3b) = (xx.triple(), times_3b(zz));
            let (sum, difference) = (yy + zz3b, yy - zz3b);
            let terms = F::products([
                (&xy, &difference),
                (&yz, &xz3b),
                (&sum, &difference),
                (&xx3, &xz3b),
                (&yz, &sum),
                (&xx3, &xy),
            ]);
            Self {
                x: F::reduce(&(terms[0] - terms[1])),
                y: F::reduce(&(terms[2] + terms[3])),
                z: F::reduce(&(terms[4] + terms[5])),
            }
        })
    }

    /// Times the plain integer u.
    pub fn times_u(&self) -> Self {
        kernel!(F, {
            let mut multiple = *self;
            for bit in bits_of_u() {
                multiple = multiple.double();
                if bit {
                    multiple = multiple.add(self);
                }
            }
            multiple
        })
    }

    /// The lanes that equal `other`, which is finite.
    pub fn equals(&self, other: &Affine<F>) -> Mask {
        kernel!(F, {
            let [x, y] = F::multiply([(&other.x, &self.z), (&other.y, &self.z)]);
            x.equal(&self.x) & y.equal(&self.y) & !self.z.zeros()
        })
    }

    /// Writes as many lanes as fit, uncompressed.
    pub fn write(&self, out: &mut [u8]) {
        kernel!(F, {
            let infinite = self.z.zeros();
            let inverse = F::select(infinite, &F::ONE, &self.z).inverse();
            let [x, y] = F::multiply([(&self.x, &inverse), (&self.y, &inverse)]);
            Affine { x, y }.write(!infinite, out);
        })
    }
}
