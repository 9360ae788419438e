//! Recognising what a refused file really is. Nothing here makes a file acceptable.

use num_bigint::BigUint;
use pairlane_host::{G1, Host, Point};

use super::{FileError, Format, Kind, binary};

/// The likely cause if `bytes` are some other well-known file, or else `error`.
pub fn explain(bytes: &[u8], expected: Kind, error: FileError) -> FileError {
    let is_proof = |format| binary::proof(bytes, format).is_ok();
    let found = if !starts_with_g1(bytes) {
        None
    } else if binary::key(bytes, None).is_ok() {
        Some(Kind::Key)
    } else {
        [Format::Arkworks, Format::Gnark].into_iter().any(is_proof).then_some(Kind::Proof)
    };
    match found {
        Some(found) if found != expected => FileError::WrongKind { expected, found },
        _ if expected == Kind::Inputs || starts_with_g1(bytes) => error,
        _ if bytes.starts_with(b"zkey") => FileError::ProvingKey,
        _ if has_bn254_layout(bytes) => FileError::Bn254,
        _ if bytes.len() % 32 == 12 && binary::inputs(bytes, Format::Gnark).is_ok() => {
            FileError::WrongKind { expected, found: Kind::Inputs }
        }
        // gnark's PLONK keys start with small 64-bit integers, where a Groth16 key has a point.
        _ if bytes.len() > 512 && bytes[..4] == [0; 4] && bytes[4..16] != [0; 12] => {
            FileError::OtherProtocol("PLONK".into())
        }
        _ => error,
    }
}

/// Whether y² = x³ + 3 in BN254's base field.
pub fn is_on_bn254(x: &BigUint, y: &BigUint) -> bool {
    const MODULUS: &[u8] = b"30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47";
    BigUint::parse_bytes(MODULUS, 16).is_some_and(|p| y * y % &p == (x.pow(3) + 3u8) % &p)
}

fn starts_with_g1(bytes: &[u8]) -> bool {
    bytes.first_chunk().is_some_and(|point| G1::decompress::<Host>(&[*point]).is_ok())
        || bytes.first_chunk().is_some_and(|point| G1::validate::<Host>(&[*point]).is_ok())
}

/// Whether the counts and the length fit a key or a proof whose coordinates take 32 bytes.
fn has_bn254_layout(bytes: &[u8]) -> bool {
    // The bytes of a G1 point, compressed or not. A G2 point takes twice as many.
    [32, 64].into_iter().any(|g1: usize| {
        let after = |g1s: usize| bytes.get(g1s * g1..).unwrap_or_default();
        let le_count = |g1s| {
            let (count, rest) = after(g1s).split_first_chunk()?;
            Some((u64::from_le_bytes(*count), (rest.len() / g1) as u64))
        };
        let be_count = |g1s| {
            let (count, rest) = after(g1s).split_first_chunk()?;
            Some((u32::from_be_bytes(*count) as usize, rest.len() / g1))
        };
        let arkworks_key = le_count(7).is_some_and(|(count, room)| count > 0 && count == room);
        let gnark_key = be_count(9).is_some_and(|(count, room)| (1..=room).contains(&count));
        let gnark_proof =
            be_count(4).is_some_and(|(count, room)| room.checked_sub(1) == Some(count));
        arkworks_key || gnark_key || gnark_proof || bytes.len() == 4 * g1
    })
}
