//! The powers in a JSON setup. It is streamed, because most of a ceremony's transcript is other data.

use std::{fmt, io::Read, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{SeqAccess, Visitor},
};

use super::ceremony::{CeremonyError, Format, PowerList, Powers};

#[derive(Deserialize)]
struct Document {
    version: Option<u32>,
    #[serde(alias = "setup_G1")]
    g1_monomial: Option<StreamedList<PowerList, String>>,
    #[serde(alias = "setup_G2")]
    g2_monomial: Option<StreamedList<PowerList, String>>,
    transcripts: Option<StreamedList<LargestTranscript, Transcript>>,
}

#[derive(Deserialize)]
struct Transcript {
    #[serde(rename = "powersOfTau")]
    powers: TranscriptPowers,
}

#[derive(Deserialize)]
struct TranscriptPowers {
    #[serde(rename = "G1Powers")]
    g1: StreamedList<PowerList, String>,
    #[serde(rename = "G2Powers")]
    g2: StreamedList<PowerList, String>,
}

#[derive(Default)]
struct LargestTranscript(Option<Powers>);

impl Extend<Transcript> for LargestTranscript {
    fn extend<I: IntoIterator<Item = Transcript>>(&mut self, transcripts: I) {
        let powers =
            transcripts.into_iter().map(|t| Powers { g1: t.powers.g1.0, g2: t.powers.g2.0 });
        self.0 = self.0.take().into_iter().chain(powers).max_by_key(|powers| powers.g1.count);
    }
}

/// A JSON list whose items go into the collection `C` one at a time, so that `C` bounds the memory.
struct StreamedList<C, Item>(C, PhantomData<Item>);

impl<'de, C: Default + Extend<Item>, Item: Deserialize<'de>> Deserialize<'de>
    for StreamedList<C, Item>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(C::default(), PhantomData))
    }
}

impl<'de, C: Extend<Item>, Item: Deserialize<'de>> Visitor<'de> for StreamedList<C, Item> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(item) = list.next_element()? {
            self.0.extend([item]);
        }
        Ok(self)
    }
}

/// Taking `dyn Read` keeps the parser in this crate, which is optimised in full.
pub fn read_powers(file: &mut dyn Read) -> Result<(Powers, Format), CeremonyError> {
    let document: Document =
        serde_json::from_reader(std::io::BufReader::new(file)).map_err(|error| {
            if error.is_io() { CeremonyError::Io(error.into()) } else { CeremonyError::Json(error) }
        })?;
    if let Some(version @ (0 | 2..)) = document.version {
        return Err(CeremonyError::Version(version));
    }
    let largest =
        document.transcripts.and_then(|StreamedList(LargestTranscript(powers), _)| powers);
    match (document.g1_monomial, document.g2_monomial, largest) {
        (Some(g1), Some(g2), _) => Ok((Powers { g1: g1.0, g2: g2.0 }, Format::MonomialJson)),
        (_, _, Some(powers)) => Ok((powers, Format::EthereumTranscript)),
        (None, Some(_), None) => Err(CeremonyError::LagrangeOnly),
        _ => Err(CeremonyError::Unrecognised),
    }
}
