//! The operations on one group.
//!
//! arkworks' decoders skip the curve equation, its projective product in G1 has a split of its
//! own, and its MSM negates scalars near r. So points are decoded here, and only the digits of our
//! split ever reach its affine product and its MSM, which take those as plain integers.

use alloc::vec::Vec;

use ark_bls12_381::{Fq, Fr};
use ark_ec::{
    AffineRepr, CurveGroup,
    hashing::{
        curve_maps::wb::{WBConfig, WBMap},
        map_to_curve_hasher::MapToCurve,
    },
    short_weierstrass::{Affine, Projective, SWCurveConfig},
};
use ark_ff::Field;
use pairlane_engine::{
    Subgroup,
    encoding::{Form, INFINITY, SCALAR_BYTES, form, read_scalar},
    hashing,
};

use super::coordinate::Coordinate;
use crate::Error;

/// The curve of G1 or of G2.
pub trait Curve: SWCurveConfig<BaseField: Coordinate> {}
impl<C: SWCurveConfig<BaseField: Coordinate>> Curve for C {}

pub fn decompress<C: Curve>(points: &[u8], out: &mut [u8]) -> Result<(), Error> {
    let points = points.chunks_exact(C::BaseField::BYTES);
    let points = points.map(|point| decode::<C>(point, true).filter(in_subgroup));
    write(&points.collect::<Option<Vec<_>>>().ok_or(Error::InvalidPoint)?, out);
    Ok(())
}

pub fn validate<C: Curve>(points: &[u8], out: &mut [u8]) -> Result<(), Error> {
    read::<C>(points, Subgroup::Checked).map(|_| out.copy_from_slice(points))
}

pub fn msm<C: Curve<ScalarField = Fr>>(
    points: &[u8],
    scalars: &[u8],
    subgroup: Subgroup,
    out: &mut [u8],
) -> Result<(), Error> {
    // Keeps each allocation, the encoded lists of a host call too, far below a runtime's 32 MiB.
    const POINTS_AT_ONCE: usize = 1 << 13;

    let points = read::<C>(points, subgroup)?;
    let scalars = scalars.as_chunks().0.chunks(POINTS_AT_ONCE);
    let mut total = Projective::default();
    for (points, scalars) in points.chunks(POINTS_AT_ONCE).zip(scalars) {
        let terms = points.iter().zip(scalars).flat_map(|(&point, scalar)| split(point, scalar));
        let (bases, digits): (Vec<_>, Vec<_>) =
            terms.map(|(base, digit)| (base, Fr::from(digit))).unzip();
        total += C::msm(&bases, &digits).map_err(|_| Error::UnequalLists)?;
    }
    write(&[total.into_affine()], out);
    Ok(())
}

pub fn mul_each<C: Curve>(
    points: &[u8],
    scalars: &[u8],
    subgroup: Subgroup,
    out: &mut [u8],
) -> Result<(), Error> {
    // As many as share one inversion. All at once would be too large an allocation in G2.
    const POINTS_AT_ONCE: usize = 1 << 10;

    let points = read::<C>(points, subgroup)?;
    let mut products = points.into_iter().zip(scalars.as_chunks().0).map(|(point, scalar)| {
        split(point, scalar).map(|(base, digit)| times(&base, digit)).sum::<Projective<C>>()
    });
    for out in out.chunks_mut(POINTS_AT_ONCE * 2 * C::BaseField::BYTES) {
        let products: Vec<_> = products.by_ref().take(POINTS_AT_ONCE).collect();
        write(&Projective::normalize_batch(&products), out);
    }
    Ok(())
}

pub fn sum<C: Curve>(points: &[u8], subgroup: Subgroup, out: &mut [u8]) -> Result<(), Error> {
    let total: Projective<C> = read::<C>(points, subgroup)?.iter().sum();
    write(&[total.into_affine()], out);
    Ok(())
}

/// `ark-bls12-381-ext` has no hash-to-curve configuration, so this always runs in the runtime.
pub fn hash<C>(message: &[u8], dst: &[u8], out: &mut [u8]) -> Result<(), Error>
where
    C: Curve + WBConfig<BaseField: Field<BasePrimeField = Fq>>,
{
    let degree = C::BaseField::extension_degree() as usize;
    let mut sum = Projective::<C>::default();
    for parts in hashing::to_field(message, dst, degree) {
        let element = Field::from_base_prime_field_elems(parts.into_iter().take(degree));
        sum += element.and_then(|u| WBMap::<C>::map_to_curve(u).ok()).ok_or(Error::InvalidPoint)?;
    }
    write(&[sum.into_affine().clear_cofactor()], out);
    Ok(())
}

/// Decodes a list of uncompressed points.
pub fn read<C: Curve>(points: &[u8], subgroup: Subgroup) -> Result<Vec<Affine<C>>, Error> {
    let acceptable = |point: &Affine<C>| subgroup == Subgroup::Unchecked || in_subgroup(point);
    let points = points.chunks_exact(2 * C::BaseField::BYTES);
    let mut list = Vec::with_capacity(points.len());
    for point in points {
        list.push(decode(point, false).filter(acceptable).ok_or(Error::InvalidPoint)?);
    }
    Ok(list)
}

fn decode<C: Curve>(point: &[u8], compressed: bool) -> Option<Affine<C>> {
    let Form::Finite { larger_y } = form(point, compressed).ok()? else {
        return Some(Affine::identity());
    };
    let x = C::BaseField::read(point, 0)?;
    if compressed {
        return Affine::get_point_from_x_unchecked(x, larger_y);
    }
    // `is_on_curve` would accept (0, 0), which is how arkworks stores infinity.
    let y = C::BaseField::read(point, 1)?;
    (y.square() == x.square() * x + C::COEFF_B).then(|| Affine::new_unchecked(x, y))
}

fn write<C: Curve>(points: &[Affine<C>], out: &mut [u8]) {
    for (point, out) in points.iter().zip(out.chunks_exact_mut(2 * C::BaseField::BYTES)) {
        if let Some((x, y)) = point.xy() {
            let (x_bytes, y_bytes) = out.split_at_mut(C::BaseField::BYTES);
            x.write(x_bytes);
            y.write(y_bytes);
        } else {
            out.fill(0);
            out[0] = INFINITY;
        }
    }
}

/// The subgroup is exactly where the endomorphism acts as a product by the base (Scott, ePrint 2021/1130).
///
/// Each product is by u. A host that uses GLV decomposes u² into the endomorphism itself, so one
/// product by u² would accept every point.
fn in_subgroup<C: Curve>(point: &Affine<C>) -> bool {
    let multiply = |point: &Affine<C>| C::mul_affine(point, &[crate::U]);
    let product = (1..C::BaseField::BASE_DEGREE)
        .fold(multiply(point), |product, _| multiply(&product.into()));
    product == endomorphism(point)
}

/// The terms (Eʲ(P), sⱼ) whose sum is s·P, without those that are zero.
fn split<C: Curve>(
    mut point: Affine<C>,
    scalar: &[u8; SCALAR_BYTES],
) -> impl Iterator<Item = (Affine<C>, u128)> {
    C::BaseField::digits(read_scalar(scalar)).enumerate().filter_map(move |(j, digit)| {
        if j > 0 {
            point = endomorphism(&point);
        }
        (digit != 0).then_some((point, digit))
    })
}

fn endomorphism<C: Curve>(point: &Affine<C>) -> Affine<C> {
    let image = point.xy().map(|(x, y)| C::BaseField::endomorphism(x, y));
    image.map_or_else(Affine::identity, |(x, y)| Affine::new_unchecked(x, y))
}

fn times<C: Curve>(point: &Affine<C>, integer: u128) -> Projective<C> {
    C::mul_affine(point, &[integer as u64, (integer >> 64) as u64])
}

#[cfg(test)]
mod tests {
    use ark_bls12_381::g1;
    use ark_ec::CurveConfig;
    use ark_ff::{AdditiveGroup, BigInt};

    use super::*;

    /// G1 on a host whose scalar products all use the GLV decomposition.
    struct GlvHost;

    impl CurveConfig for GlvHost {
        type BaseField = Fq;
        type ScalarField = Fr;
        const COFACTOR: &[u64] = g1::Config::COFACTOR;
        const COFACTOR_INV: Fr = g1::Config::COFACTOR_INV;
    }

    impl SWCurveConfig for GlvHost {
        type ZeroFlag = ();
        const COEFF_A: Fq = Fq::ZERO;
        const COEFF_B: Fq = g1::Config::COEFF_B;
        const GENERATOR: Affine<Self> =
            Affine::new_unchecked(g1::G1_GENERATOR_X, g1::G1_GENERATOR_Y);

        fn mul_affine(point: &Affine<Self>, scalar: &[u64]) -> Projective<Self> {
            let mut limbs = [0; 4];
            limbs[..scalar.len()].copy_from_slice(scalar);
            let terms = [*point, endomorphism(point)].into_iter().zip(Fq::digits(BigInt(limbs)));
            let multiply = |(base, digit): (Affine<Self>, u128)| {
                ark_ec::scalar_mul::double_and_add_affine(
                    &base,
                    [digit as u64, (digit >> 64) as u64],
                )
            };
            terms.map(multiply).sum()
        }
    }

    #[test]
    fn the_g1_subgroup_check_is_sound_on_a_glv_host() {
        assert!(in_subgroup(&GlvHost::GENERATOR) && in_subgroup(&Affine::<GlvHost>::identity()));
        let points = (0..20).filter_map(|x| Affine::get_point_from_x_unchecked(Fq::from(x), true));
        let points: Vec<Affine<GlvHost>> = points.collect();
        assert!(points.len() > 5 && !points.iter().any(in_subgroup));
    }
}
