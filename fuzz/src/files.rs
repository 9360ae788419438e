//! No file makes a reader panic, and what a reader accepts can be used.
//!
//! Each function gives the number of ways in which the bytes could be read.

use std::{io::Cursor, sync::LazyLock};

use clap::Parser;
use pairlane_accumulator::{
    files::{Column, Notation, SetFile, SetFormat, Wanted, read_setup},
    prover::Prover,
};
use pairlane_client::{accumulator, eval};
use pairlane_groth16::{
    Shape,
    files::{Format, KeyFile},
};
use pairlane_host::{Fr, G1, G2, Host, Point};

macro_rules! fixture {
    ($path:literal) => {
        include_bytes!(concat!("../../primitives/groth16/fixtures/", $path))
    };
}

/// A key with commitments, and one without as if it had come in each format.
static KEYS: LazyLock<Vec<KeyFile>> = LazyLock::new(|| {
    let read = |bytes| KeyFile::read(bytes, None).expect("the fixture is valid");
    let plain = read(fixture!("circom/verification_key.json"));
    let formats = Format::ALL.map(|format| KeyFile { format, ..plain.clone() });
    [&formats[..], &[read(fixture!("gnark/two/vk.bin"))]].concat()
});

/// Reads the bytes as a key, a proof and inputs, in every format.
pub fn groth16(data: &[u8]) -> usize {
    let mut accepted = 0;
    for format in Format::ALL.map(Some).into_iter().chain([None]) {
        if let Some(file) = or_message(KeyFile::read(data, format)) {
            assert_eq!(file.prepared.shape(), file.key.shape());
            accepted += 1;
        }
    }
    for file in KEYS.iter() {
        let Shape { inputs: count, .. } = file.key.shape();
        if let Some(proof) = or_message(file.read_proof(data)) {
            let inputs = vec![Fr::ONE.to_bytes(); count as usize];
            assert_eq!(file.prepared.verify::<Host>(&proof, &inputs).map(drop), Ok(()));
            accepted += 1;
        }
        if let Some(inputs) = or_message(file.read_inputs(data)) {
            assert_eq!(inputs.iter().flat_map(Fr::from_bytes).count(), count as usize);
            accepted += 1;
        }
    }
    accepted
}

/// Reads the bytes as a setup, and as a set in every notation.
pub fn accumulator(data: &[u8]) -> usize {
    let mut accepted = 0;
    if let Some((setup, _)) = or_message(read_setup(Cursor::new(data), Wanted::ALL)) {
        assert!(Prover::<G1>::new(&setup, &[Fr::ONE]).and_then(|set| set.commit()).is_ok());
        accepted += 1;
    }
    let text = String::from_utf8_lossy(data);
    let notations = [Notation::Text, Notation::Hex, Notation::Ss58, Notation::Scalar].map(Some);
    let lines =
        notations.into_iter().chain([None]).map(|notation| SetFormat { notation, column: None });
    let columns = [("name", true), ("2", false)].map(|(name, has_header)| {
        let column = Column { name: name.into(), has_header, delimiter: None };
        SetFormat { notation: None, column: Some(column) }
    });
    for format in lines.chain(columns) {
        let Some(set) = or_message(SetFile::read(text.to_string(), &format, 64)) else { continue };
        // A witness file holds the text of its elements, so that must read back the same.
        let notation = format.notation.unwrap_or(Notation::Text);
        assert!(
            set.entries().iter().all(|entry| notation.element(&entry.text) == Ok(entry.element))
        );
        assert!(set.format_without(&set).len() <= text.len());
        assert!(set.format_with(&set).starts_with(&*text));
        accepted += 1;
    }
    accepted
}

#[derive(Parser)]
#[allow(clippy::large_enum_variant, reason = "only one is made at a time")]
enum Command {
    Eval(eval::Command),
    #[command(subcommand)]
    Accumulator(accumulator::Command),
}

/// Gives the bytes to the commands that read a witness file and a file of hex.
pub fn client(data: &[u8]) -> usize {
    let file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    std::fs::write(&file, data).expect("the file can be written");
    let path = file.path().to_string_lossy();
    let list = format!("@{path}");
    let (g1, g2) = (hex::encode(G1::GENERATOR.compress()), hex::encode(G2::GENERATOR.compress()));
    let verify = ["", "accumulator", "verify", "--witness", &path, "--commitment"];
    let commands: [&[&str]; 3] = [
        &["", "eval", "g1_decompress", &list],
        &[&verify[..], &[&g1, "--kind", "non-membership", "--as", "scalar"]].concat(),
        &[&verify[..], &[&g2, "--element", "1"]].concat(),
    ];
    let outcomes = commands.into_iter().map(|words| match Command::parse_from(words) {
        Command::Eval(command) => command.run(),
        Command::Accumulator(command) => futures::executor::block_on(command.run()),
    });
    outcomes.filter_map(or_message).count()
}

/// A refusal must be able to say what it is.
fn or_message<T>(result: Result<T, impl ToString>) -> Option<T> {
    result.inspect_err(|error| assert!(!error.to_string().is_empty())).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_target_reaches_its_readers() {
        assert_eq!(groth16(fixture!("gnark/two/vk.bin")), 2);
        assert_eq!(groth16(fixture!("circom/proof.json")), Format::ALL.len());
        assert_eq!(accumulator(b"12\n34"), 4);
        assert_eq!(accumulator(b"id,name\n1,a"), 3);
        assert_eq!(client(format!("c0{}", "00".repeat(47)).as_bytes()), 1);
        assert_eq!(groth16(b"{") + client(b"{"), 0);
    }
}
