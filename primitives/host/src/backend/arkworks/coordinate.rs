//! What differs between G1 and G2, told by the field of their coordinates.

use ark_bls12_381::{Fq, Fq2, g1::BETA};
use ark_ff::{AdditiveGroup, BigInt, Field, MontFp, PrimeField};
use pairlane_engine::encoding::{FQ_BYTES, coordinate, write_fq};

/// The absolute value of the curve's parameter.
const U: u128 = crate::U as u128;

/// ψ(x, y) = (x̄·PSI_X, ȳ·PSI_Y), where the factors are 1/(1 + i) to the powers (p − 1)/3 and
/// (p − 1)/2.
const PSI_X: Fq2 = Fq2::new(
    Fq::ZERO,
    MontFp!(
        "0x1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4897d29650fb85f9b409427eb4f49fffd8bfd00000000aaad"
    ),
);
const PSI_Y: Fq2 = Fq2::new(
    MontFp!(
        "0x135203e60180a68ee2e9c448d77a2cd91c3dedd930b1cf60ef396489f61eb45e304466cf3e67fa0af1ee7b04121bdea2"
    ),
    MontFp!(
        "0x06af0e0437ff400b6831e36d6bd17ffe48395dabc2d3435e77f76e17009241c5ee67992f72ec05f4c81084fbede3cc09"
    ),
);

pub trait Coordinate: Field {
    /// Bytes in one coordinate.
    const BYTES: usize;
    /// The endomorphism multiplies the subgroup by u to this power: the base of the scalar split.
    const BASE_DEGREE: u32;

    /// The `index`th coordinate of a point whose form has been checked.
    fn read(point: &[u8], index: usize) -> Option<Self>;

    fn write(&self, out: &mut [u8]);

    /// The endomorphism E of the split.
    fn endomorphism(x: Self, y: Self) -> (Self, Self);

    /// A scalar's digits in base u to the power [`Self::BASE_DEGREE`], lowest first.
    fn digits(scalar: BigInt<4>) -> impl Iterator<Item = u128>;
}

impl Coordinate for Fq {
    const BYTES: usize = FQ_BYTES;
    const BASE_DEGREE: u32 = 2;

    fn read(point: &[u8], index: usize) -> Option<Self> {
        Self::from_bigint(coordinate(point, index))
    }

    fn write(&self, out: &mut [u8]) {
        write_fq(&self.into_bigint(), out);
    }

    fn endomorphism(x: Self, y: Self) -> (Self, Self) {
        (x * BETA, -y)
    }

    fn digits(scalar: BigInt<4>) -> impl Iterator<Item = u128> {
        let [a, b, c, d] = in_base_u(scalar);
        [a + b * U, c + d * U].into_iter()
    }
}

impl Coordinate for Fq2 {
    const BYTES: usize = 2 * FQ_BYTES;
    const BASE_DEGREE: u32 = 1;

    fn read(point: &[u8], index: usize) -> Option<Self> {
        Some(Self::new(Fq::read(point, 2 * index + 1)?, Fq::read(point, 2 * index)?))
    }

    fn write(&self, out: &mut [u8]) {
        let (imaginary, real) = out.split_at_mut(FQ_BYTES);
        self.c1.write(imaginary);
        self.c0.write(real);
    }

    fn endomorphism(x: Self, y: Self) -> (Self, Self) {
        let conjugate = |z: Self| Self::new(z.c0, -z.c1);
        (conjugate(x) * PSI_X, -(conjugate(y) * PSI_Y))
    }

    fn digits(scalar: BigInt<4>) -> impl Iterator<Item = u128> {
        in_base_u(scalar).into_iter()
    }
}

/// Four digits are enough, because r = u⁴ − u² + 1.
fn in_base_u(mut scalar: BigInt<4>) -> [u128; 4] {
    core::array::from_fn(|_| {
        scalar.0.iter_mut().rev().fold(0, |remainder, limb| {
            let dividend = (remainder << 64) | u128::from(*limb);
            *limb = (dividend / U) as u64;
            dividend % U
        })
    })
}
