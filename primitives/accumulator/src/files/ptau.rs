//! The powers in a snarkjs `.ptau`.
//!
//! After the magic come a version, a count of sections, and the sections, each with a 32-bit kind
//! and a 64-bit length. Integers are little-endian, and coordinates are in Montgomery form.

use std::{
    collections::HashMap,
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
};

use ark_bls12_381::Fq;
use ark_ff::{BigInt, BigInteger, PrimeField};
use ark_serialize::CanonicalDeserialize;
use pairlane_host::{G1, G2, Host, Point, encoding::FQ_BYTES};

use super::ceremony::{CeremonyError, Wanted, validate};

pub const MAGIC: &[u8] = b"ptau";

const HEADER: u32 = 1;
const TAU_G1: u32 = 2;
const TAU_G2: u32 = 3;
/// snarkjs writes 7 sections, or 11 once a file is prepared for phase 2.
const MAX_SECTIONS: u32 = 64;

/// Reads only the wanted powers, since a file may be many gigabytes long.
pub fn read(
    mut file: impl Read + Seek,
    wanted: Wanted,
) -> Result<(Vec<G1>, Vec<G2>), CeremonyError> {
    let sections = sections(&mut file)?;
    let mut section = |kind, most: usize| {
        let range = sections.get(&kind).ok_or(CeremonyError::Unrecognised)?;
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(range.start))?;
        file.by_ref().take((range.end - range.start).min(most as u64)).read_to_end(&mut bytes)?;
        Ok::<_, CeremonyError>(bytes)
    };
    let field = [&(FQ_BYTES as u32).to_le_bytes()[..], &Fq::MODULUS.to_bytes_le()].concat();
    if section(HEADER, field.len())? != field {
        return Err(CeremonyError::WrongCurve);
    }
    let g1 = points(&section(TAU_G1, wanted.g1.saturating_mul(size_of::<G1>()))?)?;
    let g2 = points(&section(TAU_G2, wanted.g2.saturating_mul(size_of::<G2>()))?)?;
    Ok((g1, g2))
}

/// Where each kind of section lies in the file.
fn sections(file: &mut (impl Read + Seek)) -> Result<HashMap<u32, Range<u64>>, CeremonyError> {
    let file_end = file.seek(SeekFrom::End(0))?;
    file.seek(SeekFrom::Start(MAGIC.len() as u64))?;
    let (version, count) = (u32::from_le_bytes(next(file)?), u32::from_le_bytes(next(file)?));
    if version != 1 {
        return Err(CeremonyError::Version(version));
    }
    let mut sections = HashMap::new();
    for _ in 0..count.min(MAX_SECTIONS) {
        let (kind, length) = (u32::from_le_bytes(next(file)?), u64::from_le_bytes(next(file)?));
        let start = file.stream_position()?;
        let end = start.checked_add(length).filter(|&end| end <= file_end);
        let end = file.seek(SeekFrom::Start(end.ok_or(CeremonyError::CutOff)?))?;
        sections.insert(kind, start..end);
    }
    Ok(sections)
}

fn next<const N: usize>(file: &mut impl Read) -> Result<[u8; N], CeremonyError> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => CeremonyError::CutOff,
        _ => error.into(),
    })
}

fn points<P: Point>(section: &[u8]) -> Result<Vec<P>, CeremonyError> {
    let points = section.chunks(P::GROUP.uncompressed_bytes());
    validate(points.map(encoding::<P>), P::validate::<Host>)
}

/// From snarkjs' form to Zcash's, which has the halves of an Fq2 element the other way round.
fn encoding<P: Point>(point: &[u8]) -> Option<P::Bytes> {
    if point.iter().all(|&byte| byte == 0) {
        return Some(P::INFINITY.to_bytes());
    }
    let mut bytes = Vec::with_capacity(point.len());
    for coordinate in point.chunks(P::GROUP.compressed_bytes()) {
        for half in coordinate.chunks(FQ_BYTES).rev() {
            let limbs = BigInt::deserialize_uncompressed(half).ok().filter(|l| *l < Fq::MODULUS)?;
            bytes.extend(Fq::new_unchecked(limbs).into_bigint().to_bytes_be());
        }
    }
    bytes[..].try_into().ok()
}
