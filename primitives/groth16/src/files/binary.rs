//! The binary formats of arkworks, bellman and gnark.

use pairlane_host::encoding::COMPRESSED;

use super::{FileError, Format, point};
use crate::{CommitmentKey, CommitmentKeys, Commitments, Error, Input, Proof, VerifyingKey};

/// Reads a key in `format`, or else in the format that its layout shows.
pub fn key(bytes: &[u8], format: Option<Format>) -> Result<(Format, VerifyingKey), FileError> {
    let mut file = Reader::new(bytes);
    let arkworks = match format {
        Some(Format::Snarkjs) => return Err(FileError::NotInFormat(Format::Snarkjs)),
        Some(format) => format == Format::Arkworks,
        None => !file.starts_with_two_g1s(),
    };
    // The others also write β and δ in G1, which no verifier needs.
    let unused = if arkworks { 0 } else { file.width(48) };
    let alpha = file.point("alpha")?;
    file.take(unused, "beta")?;
    let (beta, gamma) = (file.point("beta")?, file.point("gamma")?);
    file.take(unused, "delta")?;
    let delta = file.point("delta")?;
    let claimed = match arkworks {
        true => u64::from_le_bytes(file.array("the IC count")?),
        false => file.be_u32("the IC count")?,
    };
    let ic = file.g1s(claimed, "IC points", "IC")?;

    // gnark's own trailer has 8 bytes or more, and only when it has exactly 8 are they all zero.
    let padding = file.rest.iter().all(|&byte| byte == 0);
    let format = format.unwrap_or(match file.rest.len() {
        _ if arkworks => Format::Arkworks,
        0 if !file.compressed => Format::Bellman,
        9.. if padding => Format::GnarkBellman,
        _ => Format::Gnark,
    });
    let commitments = if format == Format::Gnark { commitment_keys(&mut file)? } else { None };
    if !(format == Format::GnarkBellman && padding) {
        file.finish()?;
    }
    Ok((format, VerifyingKey { alpha, beta, gamma, delta, ic, commitments }))
}

fn commitment_keys(file: &mut Reader) -> Result<Option<CommitmentKeys>, FileError> {
    const PLACE: &str = "gnark's trailer";
    let mut lists = Vec::new();
    let claimed = file.be_u32(PLACE)?;
    for _ in 0..file.bound(claimed, 4, "commitments")? {
        let claimed = file.be_u32(PLACE)?;
        let indices = (0..file.bound(claimed, 8, "committed inputs")?).map(|_| {
            // gnark counts from 1: its wire 0 is the constant.
            let index = u64::from_be_bytes(file.array(PLACE)?).checked_sub(1);
            Ok(index.and_then(|index| index.try_into().ok()).ok_or(Error::InconsistentKey)?)
        });
        lists.push(indices.collect::<Result<Vec<u32>, FileError>>()?);
    }
    let claimed = file.be_u32(PLACE)?;
    if file.bound(claimed, file.width(2 * 96), "commitment keys")? != lists.len() {
        return Err(Error::InconsistentKey.into());
    }
    let mut all = None;
    for (i, committed) in lists.into_iter().enumerate() {
        let base = file.point("the commitments' base")?;
        let all = all.get_or_insert(CommitmentKeys { base, keys: Vec::new() });
        if all.base != base {
            return Err(Error::InconsistentKey.into());
        }
        all.keys.push(CommitmentKey { sigma: file.point(&format!("sigma[{i}]"))?, committed });
    }
    Ok(all)
}

/// Reads a proof that goes with a key in `format`.
pub fn proof(bytes: &[u8], format: Format) -> Result<Proof, FileError> {
    if format == Format::Snarkjs {
        return Err(FileError::NotInFormat(format));
    }
    let mut file = Reader::new(bytes);
    let (a, b, c) = (file.point("A")?, file.point("B")?, file.point("C")?);
    let mut commitments = None;
    if format == Format::Gnark {
        let claimed = file.be_u32("gnark's trailer")?;
        let points = file.g1s(claimed, "commitments", "commitment")?;
        let knowledge = file.point("the proof of knowledge")?;
        commitments = (!points.is_empty()).then_some(Commitments { points, knowledge });
    } else if !file.rest.is_empty() && proof(bytes, Format::Gnark).is_ok() {
        return Err(FileError::GnarkProof(format));
    }
    file.finish()?;
    Ok(Proof { a, b, c, commitments })
}

/// Locates the inputs, still in the byte order of `format`.
pub fn inputs(bytes: &[u8], format: Format) -> Result<&[Input], FileError> {
    const PLACE: &str = "the count of inputs";
    let mut file = Reader::new(bytes);
    let (claimed, public) = match format {
        Format::Snarkjs => return Err(FileError::NotInFormat(format)),
        Format::Arkworks if bytes.len() % 32 == 8 => (u64::from_le_bytes(file.array(PLACE)?), None),
        Format::Gnark => {
            // A full witness has its secret values after the public ones.
            let (public, secret) = (file.be_u32(PLACE)?, file.be_u32(PLACE)?);
            if file.be_u32(PLACE)? != public + secret {
                return Err(FileError::NotInFormat(format));
            }
            (public + secret, Some(public as usize))
        }
        _ if bytes.len().is_multiple_of(32) => (bytes.len() as u64 / 32, None),
        _ => return Err(FileError::CutOff(format!("the input at index {}", bytes.len() / 32))),
    };
    let count = file.bound(claimed, 32, "inputs")?;
    let inputs = file.take(32 * count, "the inputs")?.as_chunks().0;
    file.finish()?;
    Ok(&inputs[..public.unwrap_or(count)])
}

/// A position in a file whose points are all compressed or all not, as its first one is.
struct Reader<'a> {
    rest: &'a [u8],
    compressed: bool,
}

impl<'a> Reader<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, compressed: bytes.first().is_some_and(|byte| byte & COMPRESSED != 0) }
    }

    /// The bytes that stand here for what takes `compressed` bytes when compressed.
    fn width(&self, compressed: usize) -> usize {
        if self.compressed { compressed } else { 2 * compressed }
    }

    /// Whether α is followed by a point of G1, as in bellman's order, and not by one of G2.
    fn starts_with_two_g1s(&self) -> bool {
        if self.compressed {
            [48, 96].iter().all(|&i| self.rest.get(i).is_some_and(|byte| byte & COMPRESSED != 0))
        } else {
            self.rest.get(96..192).is_some_and(|point| point::check_curve(point, false).is_ok())
        }
    }

    fn take(&mut self, length: usize, place: &str) -> Result<&'a [u8], FileError> {
        self.rest.split_off(..length).ok_or_else(|| FileError::CutOff(place.into()))
    }

    fn array<const N: usize>(&mut self, place: &str) -> Result<[u8; N], FileError> {
        self.take(N, place).map(|bytes| core::array::from_fn(|i| bytes[i]))
    }

    fn be_u32(&mut self, place: &str) -> Result<u64, FileError> {
        self.array(place).map(|bytes| u32::from_be_bytes(bytes).into())
    }

    /// A count, once the rest of the file is known to hold that many items of `size` bytes.
    fn bound(&self, claimed: u64, size: usize, items: &'static str) -> Result<usize, FileError> {
        let room = self.rest.len() / size;
        let count = usize::try_from(claimed).ok().filter(|&count| count <= room);
        count.ok_or(FileError::Count { items, claimed, room })
    }

    fn point<const N: usize>(&mut self, name: &str) -> Result<[u8; N], FileError> {
        match self.compressed {
            true => self.array(name),
            false => point::compress(self.take(2 * N, name)?, name),
        }
    }

    fn g1s(
        &mut self,
        claimed: u64,
        items: &'static str,
        name: &str,
    ) -> Result<Vec<[u8; 48]>, FileError> {
        let count = self.bound(claimed, self.width(48), items)?;
        (0..count).map(|i| self.point(&format!("{name}[{i}]"))).collect()
    }

    fn finish(self) -> Result<(), FileError> {
        if self.rest.is_empty() { Ok(()) } else { Err(FileError::Trailing(self.rest.len())) }
    }
}
