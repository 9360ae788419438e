//! Reading the files that provers write, as they are.
//!
//! The key's content tells the format, and the format tells how to read proofs and inputs. JSON
//! describes itself, so a JSON proof or JSON inputs go with a key of any format.

mod binary;
mod error;
mod json;
mod mistakes;
mod point;

use core::{fmt, str::FromStr};

pub use error::{Fault, FileError, Kind};
use pairlane_host::{G1, G2, Host, encoding::is_scalar};

use crate::{Error, Input, PreparedKey, Proof, VerifyingKey, types::count};

/// A prover's file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// snarkjs' JSON, and what other tools export in its style.
    Snarkjs,
    /// arkworks' `CanonicalSerialize`, compressed or not.
    Arkworks,
    /// bellman's `write`, with little-endian inputs.
    Bellman,
    /// gnark's `WriteTo` or `WriteRawTo`.
    Gnark,
    /// gnark's bellman layout: a compressed key padded with zeros, and big-endian inputs.
    GnarkBellman,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 5] =
        [Self::Snarkjs, Self::Arkworks, Self::Bellman, Self::Gnark, Self::GnarkBellman];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Snarkjs => "snarkjs",
            Self::Arkworks => "arkworks",
            Self::Bellman => "bellman",
            Self::Gnark => "gnark",
            Self::GnarkBellman => "gnark-bellman",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| format!("the formats are {}", Self::ALL.map(Self::name).join(", ")))
    }
}

/// A valid key from a file, which reads the proofs and inputs that go with it.
#[derive(Clone, Debug)]
pub struct KeyFile {
    /// The format that it was in.
    pub format: Format,
    /// The key, as a call carries it.
    pub key: VerifyingKey,
    /// The key, ready to verify.
    pub prepared: PreparedKey,
}

impl KeyFile {
    /// Reads and validates a key, in `format` or else in the one that its content shows.
    pub fn read(bytes: &[u8], format: Option<Format>) -> Result<Self, FileError> {
        let (format, key) = match (json::text(bytes)?, format) {
            (Some(text), None | Some(Format::Snarkjs)) => (Format::Snarkjs, json::key(text)?),
            (Some(_), Some(format)) => return Err(FileError::NotInFormat(format)),
            (None, _) => binary::key(bytes, format)
                .map_err(|error| mistakes::explain(bytes, Kind::Key, error))?,
        };
        let prepared = key.prepare::<Host>().map_err(|error| {
            let g1_name = |i| if i == 0 { "alpha".into() } else { format!("IC[{}]", i - 1) };
            let g2_name =
                |i| name(i, &["beta", "gamma", "delta", "the commitments' base"], "sigma");
            let culprit = || {
                point::check_all::<G1>(&key.g1s(), g1_name)?;
                point::check_all::<G2>(&key.g2s(), g2_name)
            };
            (error == Error::MalformedKey)
                .then(culprit)
                .and_then(Result::err)
                .unwrap_or(error.into())
        })?;
        Ok(Self { format, key, prepared })
    }

    /// Reads a proof and validates its points.
    pub fn read_proof(&self, bytes: &[u8]) -> Result<Proof, FileError> {
        let proof = match json::text(bytes)? {
            Some(text) => json::proof(text)?,
            None => binary::proof(bytes, self.format)
                .map_err(|error| mistakes::explain(bytes, Kind::Proof, error))?,
        };
        let expected = self.key.shape().commitments;
        let found = crate::Shape::of(&proof, &[]).commitments;
        if found != expected {
            return Err(Error::WrongCommitmentCount { expected, found }.into());
        }
        let g1_name = |i| name(i, &["A", "C", "the proof of knowledge"], "commitment");
        point::check_all::<G1>(&proof.g1s().collect::<Vec<_>>(), g1_name)?;
        point::check_all::<G2>(&[proof.b], |_| "B".into())?;
        Ok(proof)
    }

    /// Reads public inputs, and checks their number and that each is below r.
    pub fn read_inputs(&self, bytes: &[u8]) -> Result<Vec<Input>, FileError> {
        let expected = self.key.shape().inputs;
        let read_binary = |inputs: &[Input]| {
            if count(inputs) != expected {
                return Err(Error::WrongInputCount { expected, found: count(inputs) }.into());
            }
            let mut inputs = inputs.to_vec();
            // The format sets the byte order. No other order is ever tried.
            if matches!(self.format, Format::Gnark | Format::GnarkBellman) {
                inputs.iter_mut().for_each(|input| input.reverse());
            }
            Ok(inputs)
        };
        let inputs = match json::text(bytes) {
            Ok(Some(text)) => json::inputs(text, expected),
            Ok(None) => binary::inputs(bytes, self.format).and_then(read_binary),
            Err(FileError::TextTooLarge) => Err(FileError::TextTooLarge),
            // Binary scalars can be any bytes: none, printable ones or a byte-order mark.
            Err(error) => {
                binary::inputs(bytes, self.format).map_err(|_| error).and_then(read_binary)
            }
        };
        let checked =
            inputs.and_then(|inputs| match inputs.iter().position(|input| !is_scalar(input)) {
                Some(index) => Err(FileError::InputOutOfRange { index }),
                None => Ok(inputs),
            });
        checked.map_err(|error| mistakes::explain(bytes, Kind::Inputs, error))
    }
}

/// The name of the `index`th point of a list that has `fixed` points and then numbered ones.
fn name(index: usize, fixed: &[&str], numbered: &str) -> String {
    match fixed.get(index) {
        Some(name) => name.to_string(),
        None => format!("{numbered}[{}]", index - fixed.len()),
    }
}
