//! Setups from the files of Ethereum's ceremony or of snarkjs, told apart by their content.

use std::io::{self, BufRead, BufReader, Read, Seek};

use pairlane_host::{Group, Host, Point};

use super::{json, ptau};
use crate::{MAX_POWERS, Setup, SetupError};

/// Several times the `trusted_setup.txt` of the largest setup. JSON and `.ptau` have no limit.
const MAX_TEXT_BYTES: usize = 128 << 20;

/// The layouts of a setup file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// c-kzg's `trusted_setup.txt`.
    EthereumText,
    /// JSON with `g1_monomial` and `g2_monomial`, as in Ethereum's consensus specification.
    MonomialJson,
    /// The ceremony's `transcript.json`, which holds four setups. The largest is read.
    EthereumTranscript,
    /// A snarkjs `.ptau`.
    Ptau,
}

impl Format {
    /// Its name, for people.
    pub const fn name(self) -> &'static str {
        match self {
            Self::EthereumText => "Ethereum trusted_setup.txt",
            Self::MonomialJson => "JSON of monomial powers",
            Self::EthereumTranscript => "Ethereum ceremony transcript",
            Self::Ptau => "snarkjs .ptau",
        }
    }
}

/// The most powers to read in each group. The first powers of a setup are a setup too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanted {
    /// In G1.
    pub g1: usize,
    /// In G2.
    pub g2: usize,
}

impl Wanted {
    /// As many as a setup may have.
    pub const ALL: Self = Self { g1: MAX_POWERS, g2: MAX_POWERS };
}

/// Why a file gives no setup.
#[derive(Debug, thiserror::Error)]
pub enum CeremonyError {
    /// It cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is in none of the layouts.
    #[error("not a setup: expected Ethereum's trusted_setup.txt or JSON, or a snarkjs .ptau")]
    Unrecognised,
    /// It begins as JSON, but is not valid or has a field of the wrong type.
    #[error("not a setup in JSON: {0}")]
    Json(serde_json::Error),
    /// It was written by a later Pairlane or snarkjs.
    #[error("its format version is {0}, and only version 1 can be read")]
    Version(u32),
    /// It holds less than its counts claim.
    #[error("the file is cut off: it holds less than its header claims")]
    CutOff,
    /// It has no monomial powers in G1.
    #[error("it has G1 only in Lagrange form: use a newer file, which has the monomial form too")]
    LagrangeOnly,
    /// It is for another curve.
    #[error("the ceremony is not on BLS12-381 (snarkjs: `powersoftau new bls12381`, not bn128)")]
    WrongCurve,
    /// The power with this index, counted from 0, is not a point of the group.
    #[error("power {1} in {0:?} is not a valid point of that group")]
    BadPoint(Group, usize),
    /// It is text, and over the size limit.
    #[error("the file is over {} MiB, the limit for a trusted_setup.txt", MAX_TEXT_BYTES >> 20)]
    TooLarge,
    /// Its τ is this small integer.
    #[error("its tau is {0}, so anyone can forge witnesses: use the output of a real ceremony")]
    SmallTau(i64),
    /// Its points are not a setup.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// Reads the `wanted` first powers of a setup file, and checks them in full.
pub fn read_setup(
    mut file: impl Read + Seek,
    wanted: Wanted,
) -> Result<(Setup, Format), CeremonyError> {
    let mut bytes = Vec::new();
    file.by_ref().take(ptau::MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == ptau::MAGIC {
        let (g1, g2) = ptau::read(file, wanted)?;
        return Ok((Setup::new::<Host>(g1, g2)?, Format::Ptau));
    }
    let start = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let mut file = BufReader::new(start.chain(file));
    let (powers, format) = match skip_whitespace(&mut file)? {
        Some(b'{') => json::read_powers(&mut file)?,
        Some(b'0'..=b'9') => (read_text(file)?, Format::EthereumText),
        _ => return Err(CeremonyError::Unrecognised),
    };
    let setup = Setup::new::<Host>(powers.g1.decode(wanted.g1)?, powers.g2.decode(wanted.g2)?)?;
    Ok((setup, format))
}

/// Returns the first byte that is not white space, and leaves it unread.
fn skip_whitespace(file: &mut impl BufRead) -> io::Result<Option<u8>> {
    loop {
        match file.fill_buf()?.first().copied() {
            Some(byte) if byte.is_ascii_whitespace() => file.consume(1),
            next => return Ok(next),
        }
    }
}

/// A setup's powers, not yet validated.
pub(super) struct Powers {
    pub g1: PowerList,
    pub g2: PowerList,
}

/// The first [`MAX_POWERS`] compressed points of a list in hex.
#[derive(Default)]
pub(super) struct PowerList {
    /// An entry is empty if its text cannot be a point.
    encodings: Vec<Vec<u8>>,
    /// The length of the whole list.
    pub count: usize,
}

impl<Text: AsRef<str>> Extend<Text> for PowerList {
    fn extend<I: IntoIterator<Item = Text>>(&mut self, texts: I) {
        for text in texts {
            self.count += 1;
            if self.count <= MAX_POWERS {
                let digits = text.as_ref().trim().trim_start_matches("0x").trim_start_matches("0X");
                let fits = digits.len() <= 2 * Group::G2.compressed_bytes();
                self.encodings
                    .push(fits.then(|| hex::decode(digits).ok()).flatten().unwrap_or_default());
            }
        }
    }
}

impl PowerList {
    fn decode<P: Point>(&self, max_count: usize) -> Result<Vec<P>, CeremonyError> {
        let encodings = self.encodings.iter().take(max_count);
        validate(encodings.map(|bytes| bytes[..].try_into().ok()), P::decompress::<Host>)
    }
}

/// The two counts, then G1 in Lagrange form, G2, and G1 in monomial form.
fn read_text(file: impl Read) -> Result<Powers, CeremonyError> {
    let mut bytes = Vec::new();
    if file.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_TEXT_BYTES {
        return Err(CeremonyError::TooLarge);
    }
    let mut words =
        str::from_utf8(&bytes).map_err(|_| CeremonyError::Unrecognised)?.split_whitespace();
    let mut count = || words.next()?.parse::<usize>().ok();
    let (g1_count, g2_count) = count().zip(count()).ok_or(CeremonyError::Unrecognised)?;
    let mut words = words.skip(g1_count);
    let (mut g1, mut g2) = (PowerList::default(), PowerList::default());
    g2.extend(words.by_ref().take(g2_count));
    g1.extend(words.take(g1_count));
    if g1.count == 0 && g2.count == g2_count {
        Err(CeremonyError::LagrangeOnly)
    } else if g1.count < g1_count {
        Err(CeremonyError::CutOff)
    } else {
        Ok(Powers { g1, g2 })
    }
}

/// Validates all the points with one call, and looks for the culprit only if that fails.
pub(super) fn validate<E, P: Point>(
    encodings: impl Iterator<Item = Option<E>>,
    check: fn(&[E]) -> Result<Vec<P>, pairlane_host::Error>,
) -> Result<Vec<P>, CeremonyError> {
    let bad = |index| CeremonyError::BadPoint(P::GROUP, index);
    let encodings = encodings.enumerate().map(|(index, encoding)| encoding.ok_or(bad(index)));
    let encodings = encodings.collect::<Result<Vec<E>, _>>()?;
    check(&encodings).map_err(|_| {
        let culprit = encodings.chunks(1).position(|one| check(one).is_err());
        culprit.map_or(SetupError::PowerCount(P::GROUP).into(), bad)
    })
}
