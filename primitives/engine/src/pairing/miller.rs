//! The Miller loop, one pair to a lane, with all pairs sharing the squarings.

use super::fq12::{Fq12, Line};
use crate::{
    Error,
    curve::{Affine, Doubling, Endomorphism, Projective, bits_of_u, point_bytes},
    field::{Additive, Field, Fq2, Mask},
};

struct Pair<F> {
    p: Affine<F>,
    q: Affine<Fq2<F>>,
    /// The multiple of Q that the loop has reached.
    t: Projective<Fq2<F>>,
    q_finite: Mask,
    /// Lanes where both points are finite. The others contribute 1.
    active: Mask,
}

/// Values, one for each lane, whose product is that of all the pairs' loops.
///
/// The loop ends at u·Q, which gives G2's subgroup test for a few products more.
pub fn product<F: Field>(g1s: &[u8], g2s: &[u8]) -> Result<Vec<Fq12<F::One>>, Error> {
    if g1s.is_empty() {
        return Ok(Vec::new());
    }
    let size = F::LANES * point_bytes::<F>();
    let mut pairs = Vec::with_capacity(g1s.len().div_ceil(size));
    for (g1s, g2s) in g1s.chunks(size).zip(g2s.chunks(2 * size)) {
        let ((p, p_finite), (q, q_finite)) = (Affine::<F>::read(g1s)?, Affine::read(g2s)?);
        let t = kernel!(F, Projective::new(&q, q_finite));
        pairs.push(Pair { p, q, t, q_finite, active: p_finite & q_finite });
    }

    let mut value = Fq12::<F>::ONE;
    for (index, bit) in bits_of_u().enumerate() {
        if index > 0 {
            value = value.square();
        }
        for pair in &mut pairs {
            value.mul_line(&pair.double());
            if bit {
                value.mul_line(&pair.add());
            }
        }
    }

    let endomorphism = Endomorphism::new();
    for Pair { q, t, q_finite, .. } in &pairs {
        if q_finite & !t.equals(&endomorphism.of_affine(q)) != 0 {
            return Err(Error::InvalidPoint);
        }
    }
    // The curve's parameter is −u.
    Ok(value.conjugate().lanes())
}

impl<F: Field> Pair<F> {
    /// Doubles T, and gives its tangent at P.
    fn double(&mut self) -> Line<F> {
        kernel!(F, {
            let Projective { x, y, z } = &self.t;
            let [xy, yy, yz, zz, xx] = Fq2::multiply([(x, y), (y, y), (y, z), (z, z), (x, x)]);
            let doubling = Doubling::new(xy, yy, yz, zz);
            self.t = doubling.finish();
            self.line(doubling.zz3b - doubling.yy, &xx.triple(), &-doubling.yz2)
        })
    }

    /// Adds Q to T, and gives the line through both at P.
    fn add(&mut self) -> Line<F> {
        kernel!(F, {
            let (t, q) = (&self.t, &self.q);
            let [x, y] = Fq2::multiply([(&q.x, &t.z), (&q.y, &t.z)]);
            let (run, rise) = (t.x - x, t.y - y);
            let [first, second] = Fq2::products([(&rise, &q.x), (&run, &q.y)]);
            self.t = t.add(&Projective::new(q, self.q_finite));
            self.line(Fq2::reduce(&(first - second)), &-rise, &run)
        })
    }

    /// constant + of_x·x + of_y·y at P.
    #[inline(always)]
    fn line(&self, constant: Fq2<F>, of_x: &Fq2<F>, of_y: &Fq2<F>) -> Line<F> {
        let Affine { x, y } = &self.p;
        let [a, b, c, d] =
            F::multiply([(&of_x.re, x), (&of_x.im, x), (&of_y.re, y), (&of_y.im, y)]);
        let mut line = [constant, Fq2 { re: a, im: b }, Fq2 { re: c, im: d }];
        if self.active != F::ALL {
            for (part, unit) in line.iter_mut().zip([Fq2::ONE, Fq2::ZERO, Fq2::ZERO]) {
                *part = Fq2::select(self.active, part, &unit);
            }
        }
        line
    }
}
