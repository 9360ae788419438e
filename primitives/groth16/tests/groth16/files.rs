use std::{fs, path::Path};

use ark_bls12_381::{Bls12_381, Fr};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize, Compress};
use pairlane_groth16::files::{FileError, Format, KeyFile};
use pairlane_host::{
    Host,
    settings::{self, Arithmetic, Settings},
};
use serde_json::{Value, json};

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)).unwrap()
}

type Files = [Vec<u8>; 3];

fn circom() -> Files {
    ["verification_key", "proof", "public"].map(|name| fixture(&format!("circom/{name}.json")))
}

fn gnark(folder: &str) -> Files {
    ["vk", "proof", "public"].map(|name| fixture(&format!("gnark/{folder}/{name}.bin")))
}

/// The format and the verdict. A valid proof must be false with any one input changed.
fn verdict([key, proof, public]: &Files) -> Result<(Format, bool), FileError> {
    let key = KeyFile::read(key, None)?;
    let (proof, inputs) = (key.read_proof(proof)?, key.read_inputs(public)?);
    let valid = key.prepared.verify::<Host>(&proof, &inputs)?;
    for index in (0..inputs.len()).filter(|_| valid) {
        let mut changed = inputs.clone();
        changed[index][0] ^= 1;
        assert_ne!(key.prepared.verify::<Host>(&proof, &changed), Ok(true));
    }
    Ok((key.format, valid))
}

#[track_caller]
fn refuses(files: &Files, cause: &str) {
    let message = verdict(files).unwrap_err().to_string();
    assert!(message.contains(cause), "wanted {cause:?} in: {message}");
}

/// The circom files, with one of them changed.
fn edited(index: usize, change: impl Fn(&mut Value)) -> Files {
    let mut files = circom();
    let mut value = serde_json::from_slice(&files[index]).unwrap();
    change(&mut value);
    files[index] = value.to_string().into();
    files
}

#[test]
#[ignore = "reads ../shared/vectors"]
fn every_outside_proof_gets_its_verdict_on_every_engine() {
    let folders = fs::read_dir(concat!(env!("PAIRLANE_VECTORS"), "/groth16")).unwrap();
    let folders: Vec<_> = folders.map(|entry| entry.unwrap().path()).collect();
    assert_eq!(folders.len(), 60);
    for (arithmetic, threads) in Arithmetic::supported().flat_map(|each| [(each, 1), (each, 2)]) {
        settings::install(Settings { arithmetic, threads }).unwrap();
        for folder in &folders {
            let read = |name: String| fs::read(folder.join(name));
            let files = ["vk", "proof", "public"]
                .map(|name| read(format!("{name}.json")).or(read(format!("{name}.bin"))).unwrap());
            let (format, valid) = verdict(&files).unwrap_or_else(|e| panic!("{folder:?}: {e}"));
            assert_eq!(valid, read("expect".into()).unwrap() == b"valid\n", "{folder:?}");
            let prefix = format!("{}-", format.name().replace('-', ""));
            assert!(
                folder.file_name().unwrap().to_str().unwrap().starts_with(&prefix),
                "{folder:?}"
            );
        }
    }
}

#[test]
fn gnark_proofs_verify_with_any_commitments() {
    for folder in ["public-and-secret", "public-only", "two", "three-chained"] {
        assert_eq!(verdict(&gnark(folder)), Ok((Format::Gnark, true)), "{folder}");
    }
}

#[test]
fn arkworks_files_are_read_in_each_form() {
    fn ark<T: CanonicalDeserialize>(bytes: &[u8]) -> T {
        T::deserialize_compressed(bytes).unwrap()
    }
    fn write(value: &impl CanonicalSerialize, compress: Compress) -> Vec<u8> {
        let mut bytes = Vec::new();
        value.serialize_with_mode(&mut bytes, compress).unwrap();
        bytes
    }
    let [key, proof, public] = circom();
    let file = KeyFile::read(&key, None).unwrap();
    let (proof, inputs) = (file.read_proof(&proof).unwrap(), file.read_inputs(&public).unwrap());
    let key = ark_groth16::VerifyingKey::<Bls12_381> {
        alpha_g1: ark(&file.key.alpha),
        beta_g2: ark(&file.key.beta),
        gamma_g2: ark(&file.key.gamma),
        delta_g2: ark(&file.key.delta),
        gamma_abc_g1: file.key.ic.iter().map(|point| ark(point)).collect(),
    };
    let proof =
        ark_groth16::Proof::<Bls12_381> { a: ark(&proof.a), b: ark(&proof.b), c: ark(&proof.c) };
    let counted = write(&inputs.iter().map(|input| ark(input)).collect::<Vec<Fr>>(), Compress::Yes);
    for compress in [Compress::Yes, Compress::No] {
        for public in [counted.clone(), inputs.concat(), public.clone()] {
            let files = [write(&key, compress), write(&proof, compress), public];
            assert_eq!(verdict(&files), Ok((Format::Arkworks, true)));
            assert_eq!(KeyFile::read(&files[0], None).unwrap().key, file.key);
        }
    }
}

#[test]
fn json_is_read_as_people_save_it() {
    let saved = |text: Vec<u8>| {
        let text = String::from_utf8(text).unwrap().replace('\n', " \r\n\r\n");
        format!("\u{feff}\r\n{text}\r\n").into_bytes()
    };
    assert_eq!(verdict(&circom().map(saved)), Ok((Format::Snarkjs, true)));
    assert_eq!(
        verdict(&edited(0, |key| key["curve"] = json!("BLS12-381"))),
        Ok((Format::Snarkjs, true))
    );

    let [key, proof, public] = circom();
    let public = String::from_utf8(public).unwrap();
    for text in [public.replace('"', ""), public.replace("4294967297", "0X100000001")] {
        assert_eq!(
            verdict(&[key.clone(), proof.clone(), text.into()]),
            Ok((Format::Snarkjs, true))
        );
    }
}

#[test]
fn each_usual_mistake_is_named() {
    let [key, proof, public] = circom();
    refuses(&edited(0, |key| key["curve"] = json!("bn128")), "--prime bls12381");
    refuses(&gnark("bn254"), "--prime bls12381");
    refuses(&edited(0, |key| key["protocol"] = json!("plonk")), "PLONK, not Groth16");
    refuses(&[fixture("gnark/plonk/vk-head.bin"), vec![], vec![]], "PLONK, not Groth16");
    for [key, proof, public] in [circom(), gnark("two")] {
        refuses(&[proof, key, public], "is a proof, not a verifying key");
    }
    let swap = |proof: &mut Value| {
        let coordinates = proof["pi_b"].as_array_mut().unwrap();
        coordinates[..2].iter_mut().for_each(|pair| pair.as_array_mut().unwrap().reverse());
    };
    refuses(&edited(1, swap), "halves of its G2 coordinates are swapped");
    refuses(&edited(1, |proof| proof["pi_a"][0] = json!("5")), "pi_a is not a valid point");
    let r = "0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001";
    refuses(&edited(2, |inputs| inputs[1] = json!(r)), "index 1 is not below the group order");
    refuses(&edited(2, |inputs| inputs[0] = json!(-1)), "index 0 is -1");
    refuses(&edited(2, |inputs| *inputs = json!(["1"])), "takes 2, and got 1");
    refuses(
        &[fixture("circom/no_contribution_key.json"), proof.clone(), public.clone()],
        "phase-2",
    );
    refuses(&[key[..500].to_vec(), proof, public], "cut off");
}

#[test]
fn a_binary_file_cut_anywhere_is_refused() {
    let whole = gnark("two");
    for (index, file) in whole.iter().enumerate() {
        for length in 0..file.len() {
            let mut files = whole.clone();
            files[index].truncate(length);
            assert!(verdict(&files).is_err(), "file {index} cut at {length}");
        }
    }
}

#[test]
fn a_count_beyond_the_file_is_refused() {
    let mut files = gnark("two");
    files[0][432..436].fill(0xff);
    refuses(&files, "counts 4294967295 IC points");
}

#[test]
fn an_oversized_list_is_rejected_before_its_items_are_read() {
    let key = KeyFile::read(include_bytes!("../../fixtures/circom/verification_key.json"), None);
    let read = |count| {
        let text = format!("[{}null]", "null,".repeat(count));
        key.as_ref().unwrap().read_inputs(text.as_bytes()).unwrap_err().to_string()
    };
    assert_eq!(read(99), "wrong number of public inputs: the key takes 2, and got 100");
    assert_eq!(read(14 << 20), "the file is over 64 MiB, the limit for JSON");
}
