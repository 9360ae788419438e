//! RFC 9380's `hash_to_curve`: the simplified SWU map, an isogeny, and clearing the cofactor.

use std::sync::LazyLock;

use ark_bls12_381::{Fq, g1, g2};
use ark_ec::{
    hashing::curve_maps::{swu::SWUConfig, wb::WBConfig},
    short_weierstrass::SWCurveConfig,
};
use ark_ff::{BigInteger, Field as ArkField, PrimeField};

use super::{Endomorphism, Projective};
use crate::{
    field::{Field, Integer, Mask},
    hashing,
};

/// An element of Fq or Fq2, real part first.
type Constant = [Integer; 2];

/// The curve y² = x³ + ax + b that the map lands on, and its isogeny to ours.
struct Suite {
    a: Constant,
    b: Constant,
    z: Constant,
    /// A square root of −norm(z)³, in Fq.
    root_factor: Constant,
    /// The numerator and denominator of x, then of y, lowest coefficient first.
    isogeny: [Vec<Constant>; 4],
}

static SUITES: LazyLock<[Suite; 2]> =
    LazyLock::new(|| [Suite::new::<g1::Config>(|z| z), Suite::new::<g2::Config>(|z| z.norm())]);

impl Suite {
    fn new<C: WBConfig<BaseField: ArkField<BasePrimeField = Fq>>>(
        norm: fn(C::BaseField) -> Fq,
    ) -> Self {
        fn constant(value: &impl ArkField<BasePrimeField = Fq>) -> Constant {
            let mut parts = value.to_base_prime_field_elements().map(Fq::into_bigint);
            array!(|_part| parts.next().unwrap_or_default())
        }
        let (map, z) = (C::ISOGENY_MAP, C::IsogenousCurve::ZETA);
        let lists = [
            map.x_map_numerator,
            map.x_map_denominator,
            map.y_map_numerator,
            map.y_map_denominator,
        ];
        Self {
            a: constant(&C::IsogenousCurve::COEFF_A),
            b: constant(&C::IsogenousCurve::COEFF_B),
            z: constant(&z),
            root_factor: constant(&(-norm(z).pow([3])).sqrt().unwrap_or_default()),
            isogeny: lists.map(|list| list.iter().map(constant).collect()),
        }
    }
}

/// Writes the hash of `message`, uncompressed.
pub fn hash_to_curve<F: Field>(message: &[u8], dst: &[u8], out: &mut [u8]) {
    let elements =
        hashing::to_field(message, dst, F::DEGREE).map(|parts| parts.map(Fq::into_bigint));
    let mut points = Vec::with_capacity(2);
    for elements in elements.chunks(F::LANES) {
        let lanes = map::<F>(elements);
        kernel!(F, {
            let (x, y, z) = (lanes.x.scatter(), lanes.y.scatter(), lanes.z.scatter());
            for lane in 0..elements.len() {
                points.push(Projective { x: x(lane), y: y(lane), z: z(lane) });
            }
        });
    }
    clear_cofactor(&points[0].add(&points[1])).write(out);
}

fn splat<F: Field>(constant: &Constant) -> F {
    F::read(|_, part| constant[part])
}

/// The RFC's `sgn0`.
fn is_odd(value: &Constant) -> bool {
    value.iter().find(|part| !part.is_zero()).is_some_and(BigInteger::is_odd)
}

/// One element in each of the first lanes, onto our curve.
fn map<F: Field>(elements: &[Constant]) -> Projective<F> {
    let suite = &SUITES[F::DEGREE - 1];
    let element = |lane: usize| &elements[lane % elements.len()];
    kernel!(F, {
        let u = F::read(|lane, part| element(lane)[part]);
        let (a, b, z): (F, F, F) = (splat(&suite.a), splat(&suite.b), splat(&suite.z));
        let zuu = z.mul(&u.square());
        let sum = zuu.square() + zuu;
        let denominator = a.mul(&F::select(sum.zeros(), &z, &-sum));
        let first = b.mul(&(sum + F::ONE)).mul(&denominator.inverse());
        let curve = |x: &F| kernel!(F, (x.square() + a).mul(x) + b);

        // If the first x has no y, the second has: its y² is z³u⁶ times the first's. So one power
        // tells which it is, and gives the root of either norm.
        let norm = curve(&first).norm();
        let root = norm.root();
        let is_square = root.square().equal(&norm);
        let other_root = root.mul(&splat(&suite.root_factor)).mul(&u.square().mul(&u).norm());
        let x = F::select(is_square, &first, &first.mul(&zuu));
        let y = curve(&x).root_from_norm_root(&F::Base::select(is_square, &root, &other_root));

        let mut ys = [Constant::default(); 8];
        y.write(|lane, part, integer| ys[lane][part] = integer);
        let differs = |lane: usize| Mask::from(is_odd(&ys[lane]) != is_odd(element(lane))) << lane;
        let y = F::select((0..F::LANES).map(differs).sum(), &-y, &y);

        let [x_above, x_below, y_above, y_below] = array!(|index| {
            let mut value = F::ZERO;
            for coefficient in suite.isogeny[index].iter().rev() {
                value = value.mul(&x) + splat(coefficient);
            }
            value
        });
        let z = x_below.mul(&y_below);
        let point = Projective { x: x_above.mul(&y_below), y: y.mul(&y_above).mul(&x_below), z };
        Projective::select(z.zeros(), &Projective::INFINITY, &point)
    })
}

/// Times u + 1 in G1. In G2, (u + 1)(uP + E(P)) − P + 2E²(P), as in the RFC's appendix G.3.
fn clear_cofactor<F: Field>(point: &Projective<F>) -> Projective<F> {
    let times_next = |point: &Projective<F>| point.times_u().add(point);
    if F::DEGREE == 1 {
        return times_next(point);
    }
    let endomorphism = Endomorphism::new();
    let image = endomorphism.of_projective(point);
    let negative = kernel!(F, Projective { y: -point.y, ..*point });
    let rest = endomorphism.of_projective(&image).double().add(&negative);
    times_next(&point.times_u().add(&image)).add(&rest)
}
