//! The JSON file in which witnesses travel.

use std::{fmt, path::Path};

use anyhow::{Context, Result, bail, ensure};
use codec::{DecodeAll, Encode};
use pairlane_accumulator::{Setup, files::Entry, wire::Commitment};
use pairlane_host::{Fr, G1, Point};
use serde::{Deserialize, Serialize};

use super::{calls::Witness, inputs::As};
use crate::files::{self, from_hex, to_hex};

/// The format version of every file that the commands write.
pub const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Membership,
    NonMembership,
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Membership => "membership",
            Self::NonMembership => "non-membership",
        })
    }
}

/// Elements are kept as their owner wrote them, so what the file shows is what it proves.
#[derive(Debug, Serialize, Deserialize)]
pub struct WitnessFile {
    version: u32,
    pub kind: Kind,
    /// τ in G1, which tells one setup from another.
    setup: String,
    commitment: String,
    #[serde(rename = "as")]
    pub notation: As,
    pub claims: Vec<Claim>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Claim {
    pub elements: Vec<String>,
    /// One compressed point, or for non-membership that of G1 and then that of G2.
    witness: String,
}

pub fn setup_name(setup: &Setup) -> String {
    to_hex(setup.tau().point::<G1>().compress())
}

pub fn parse_commitment(text: &str) -> Result<Commitment> {
    Commitment::from_bytes(&from_hex(text)?).context("a compressed point has 48 or 96 bytes")
}

impl Claim {
    pub fn new(entries: &[Entry], witness: Witness) -> Self {
        let witness = match witness {
            Witness::Membership(point) => to_hex(point.bytes()),
            Witness::NonMembership(points) => to_hex(points.encode()),
        };
        Self { elements: entries.iter().map(|entry| entry.text.clone()).collect(), witness }
    }
}

impl WitnessFile {
    pub fn new(
        kind: Kind,
        setup: &Setup,
        at: Commitment,
        notation: As,
        claims: Vec<Claim>,
    ) -> Self {
        let (setup, commitment) = (setup_name(setup), to_hex(at.bytes()));
        Self { version: VERSION, kind, setup, commitment, notation, claims }
    }

    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let text = files::read_text(path)?;
        files::about(path, || {
            let Versioned { version } =
                serde_json::from_str(&text).context("not a witness file")?;
            ensure!(
                version == VERSION,
                "its format version is {version}; this program reads {VERSION}"
            );
            let file: Self = serde_json::from_str(&text).context("not a witness file")?;
            ensure!(!file.claims.is_empty(), "it has no witnesses");
            Ok(file)
        })
    }

    pub fn commitment(&self) -> Result<Commitment> {
        parse_commitment(&self.commitment).context("cannot read the commitment")
    }

    pub fn check_setup(&self, setup: &Setup) -> Result<()> {
        if from_hex(&self.setup).ok() != from_hex(&setup_name(setup)).ok() {
            bail!("the witnesses were made under another setup; give its file with --setup");
        }
        Ok(())
    }

    pub fn open(&self, claim: &Claim) -> Result<(Vec<Fr>, Witness)> {
        let elements = claim.elements.iter().map(|text| self.notation.element(text));
        let witness = match self.kind {
            Kind::Membership => parse_commitment(&claim.witness).map(Witness::Membership),
            Kind::NonMembership => DecodeAll::decode_all(&mut &from_hex(&claim.witness)?[..])
                .map(Witness::NonMembership)
                .map_err(|_| anyhow::anyhow!("its two points take 144 bytes")),
        };
        Ok((elements.collect::<Result<_>>()?, witness.context("cannot read a witness")?))
    }
}
