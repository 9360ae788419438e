//! The bytes of scalars and points: flags and ranges, with no curve arithmetic.
//!
//! A scalar is 32 little-endian bytes below r. A point is in the Zcash encoding: big-endian
//! integers below p, the imaginary part of an Fq2 element first, and three flags on top.

use ark_bls12_381::{Fq, Fr};
use ark_ff::{BigInt, BigInteger, PrimeField};

/// Bytes in a scalar.
pub const SCALAR_BYTES: usize = 32;
/// Bytes in an element of the base field Fq.
pub const FQ_BYTES: usize = 48;
/// Bytes in the result of a pairing.
pub const GT_BYTES: usize = 12 * FQ_BYTES;

/// In a point's first byte: only x follows.
pub const COMPRESSED: u8 = 0x80;
/// In a point's first byte: the point at infinity.
pub const INFINITY: u8 = 0x40;
/// In a compressed point's first byte: y is the larger of the two square roots.
pub const LARGER_Y: u8 = 0x20;
const FLAGS: u8 = COMPRESSED | INFINITY | LARGER_Y;

/// What the flags of a well-formed point say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The point at infinity.
    Infinity,
    /// A point with coordinates below p, which may or may not be on the curve.
    Finite {
        /// Whether a compressed point has the larger y.
        larger_y: bool,
    },
}

/// Why bytes are not the encoding of any pair of coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    /// The flags contradict each other or the expected form.
    #[error("its flag bits do not fit its form")]
    Flags,
    /// The infinity flag is set beside other bits.
    #[error("it is marked as infinity but has other bits set")]
    DirtyInfinity,
    /// A coordinate is p or more.
    #[error("a coordinate is not below the field's modulus")]
    Range,
}

/// Checks the flags and ranges of one point of either group.
pub fn form(point: &[u8], compressed: bool) -> Result<Form, Malformed> {
    let (&first, rest) = point.split_first().ok_or(Malformed::Flags)?;
    let larger_y = first & LARGER_Y != 0;
    let infinity = first & INFINITY != 0;
    if (first & COMPRESSED != 0) != compressed || (larger_y && (infinity || !compressed)) {
        return Err(Malformed::Flags);
    }
    if infinity {
        let clean = first & !FLAGS == 0 && rest.iter().all(|&byte| byte == 0);
        return if clean { Ok(Form::Infinity) } else { Err(Malformed::DirtyInfinity) };
    }
    let in_range = (0..point.len() / FQ_BYTES).all(|i| coordinate(point, i) < Fq::MODULUS);
    if in_range { Ok(Form::Finite { larger_y }) } else { Err(Malformed::Range) }
}

/// The `index`th 48-byte integer of a point, without the flags.
#[inline]
pub fn coordinate(point: &[u8], index: usize) -> BigInt<6> {
    let mut integer = read_fq(&point[index * FQ_BYTES..][..FQ_BYTES]);
    if index == 0 {
        integer.0[5] &= !(u64::from(FLAGS) << 56);
    }
    integer
}

#[inline]
fn read_fq(bytes: &[u8]) -> BigInt<6> {
    let words = bytes.as_chunks::<8>().0;
    BigInt(core::array::from_fn(|i| u64::from_be_bytes(words[5 - i])))
}

/// Writes one 48-byte big-endian integer.
#[inline]
pub fn write_fq(integer: &BigInt<6>, out: &mut [u8]) {
    for (bytes, word) in out.as_chunks_mut::<8>().0.iter_mut().zip(integer.0.iter().rev()) {
        *bytes = word.to_be_bytes();
    }
}

/// Whether the encoded coordinate `y`, in Fq or Fq2, is greater than its negative.
pub fn is_larger(y: &[u8]) -> bool {
    let leading = y.chunks_exact(FQ_BYTES).map(read_fq).find(|part| !part.is_zero());
    leading.is_some_and(|part| part > Fq::MODULUS_MINUS_ONE_DIV_TWO)
}

/// Negates the encoded coordinate `y`, in Fq or Fq2.
pub fn negate(y: &mut [u8]) {
    for bytes in y.chunks_exact_mut(FQ_BYTES) {
        let part = read_fq(bytes);
        if !part.is_zero() {
            let mut negative = Fq::MODULUS;
            negative.sub_with_borrow(&part);
            write_fq(&negative, bytes);
        }
    }
}

/// The integer that a scalar's bytes spell, whatever its size.
#[inline]
pub fn read_scalar(bytes: &[u8; SCALAR_BYTES]) -> BigInt<4> {
    let words = bytes.as_chunks::<8>().0;
    BigInt(core::array::from_fn(|i| u64::from_le_bytes(words[i])))
}

/// The bytes of a scalar.
#[inline]
pub fn write_scalar(integer: &BigInt<4>) -> [u8; SCALAR_BYTES] {
    let mut out = [0; SCALAR_BYTES];
    for (bytes, word) in out.as_chunks_mut::<8>().0.iter_mut().zip(integer.0) {
        *bytes = word.to_le_bytes();
    }
    out
}

/// Whether a scalar is below r.
#[inline]
pub fn is_scalar(bytes: &[u8; SCALAR_BYTES]) -> bool {
    read_scalar(bytes) < Fr::MODULUS
}
