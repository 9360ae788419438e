//! Compressing the points of a file, and naming the fault of a bad one.

use ark_bls12_381::{Fq, Fq2};
use ark_ff::Field;
use pairlane_host::{
    Group, Host, Point,
    encoding::{COMPRESSED, FQ_BYTES, Form, INFINITY, LARGER_Y, coordinate, form, is_larger},
};

use super::{Fault, FileError};

/// Compresses an uncompressed point into `N` bytes. Compression drops y, so the curve equation
/// is checked first; the subgroup is left to [`check_all`].
pub fn compress<const N: usize>(point: &[u8], name: &str) -> Result<[u8; N], FileError> {
    if let Err(fault) = check_curve(point, false) {
        let swapped = N == 2 * FQ_BYTES && check_curve(&swap_halves(point), false).is_ok();
        let fault = if swapped { Fault::SwappedHalves } else { fault };
        return Err(FileError::Point { name: name.into(), fault });
    }
    let mut compressed: [u8; N] = core::array::from_fn(|i| point[i]);
    compressed[0] |= if is_larger(&point[N..]) { COMPRESSED | LARGER_Y } else { COMPRESSED };
    Ok(compressed)
}

/// Validates points together. The host does not say which is bad or why, so if one is, this
/// looks for it.
pub fn check_all<P: Point>(
    points: &[P::Compressed],
    name: impl Fn(usize) -> String,
) -> Result<(), FileError> {
    if P::decompress::<Host>(points).is_ok() {
        return Ok(());
    }
    let valid = |bytes: &[u8]| {
        P::Compressed::try_from(bytes).is_ok_and(|point| P::decompress::<Host>(&[point]).is_ok())
    };
    let Some(index) = points.iter().position(|point| !valid(point.as_ref())) else { return Ok(()) };
    let point = points[index].as_ref();
    let swapped = || {
        // The flags may have moved with their half, or have been set afterwards.
        let mut swapped = swap_halves(point);
        let flags = swapped[FQ_BYTES] & (COMPRESSED | INFINITY | LARGER_Y);
        swapped[FQ_BYTES] ^= flags;
        swapped[0] |= flags;
        valid(&swapped)
    };
    let fault = match P::GROUP {
        Group::G2 if swapped() => Fault::SwappedHalves,
        _ => check_curve(point, true).err().unwrap_or(Fault::OutsideSubgroup),
    };
    Err(FileError::Point { name: name(index), fault })
}

/// Checks the encoding and the curve equation of one point of either group.
pub fn check_curve(point: &[u8], compressed: bool) -> Result<(), Fault> {
    fn holds<F: Field>(x: F, y: Option<F>, b: F) -> bool {
        let square = x.square() * x + b;
        y.map_or_else(|| !square.legendre().is_qnr(), |y| y.square() == square)
    }

    if form(point, compressed)? == Form::Infinity {
        return Ok(());
    }
    let fq = |i| Fq::new(coordinate(point, i));
    let fq2 = |i| Fq2::new(fq(i + 1), fq(i));
    let four = Fq::from(4);
    let on_curve = if point.len() == if compressed { FQ_BYTES } else { 2 * FQ_BYTES } {
        holds(fq(0), (!compressed).then(|| fq(1)), four)
    } else {
        holds(fq2(0), (!compressed).then(|| fq2(2)), Fq2::new(four, four))
    };
    if on_curve { Ok(()) } else { Err(Fault::OffCurve) }
}

fn swap_halves(point: &[u8]) -> Vec<u8> {
    let mut swapped = point.to_vec();
    swapped.chunks_exact_mut(2 * FQ_BYTES).for_each(|pair| pair.rotate_left(FQ_BYTES));
    swapped
}
