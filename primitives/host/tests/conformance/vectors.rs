//! Outside test data.

use ark_bls12_381::Fr as ArkFr;
use num_bigint::BigUint;
use pairlane_host::{
    Error, Fr, Function, Group, Host,
    encoding::{FQ_BYTES, INFINITY},
    shape::Item,
};
use serde_json::Value;

use crate::implementations::{Call, is_unchecked, twin};

fn cases(file: &str) -> Vec<Value> {
    let path = format!("{}/{file}.json", env!("PAIRLANE_VECTORS"));
    let text = std::fs::read(&path).unwrap_or_else(|error| panic!("cannot read {path}: {error}"));
    let cases: Vec<Value> = serde_json::from_slice(&text).unwrap();
    assert!(!cases.is_empty(), "{path} has no cases");
    cases
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn unhex(value: &Value) -> Vec<u8> {
    hex::decode(text(value)).unwrap()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn edges(file: &str) {
    for case in cases(&format!("edges/{file}")) {
        let (name, args) = (text(&case["name"]), items(&case["args"]));
        let function = Function::from_name(text(&case["function"])).unwrap();
        let (first, second) = (unhex(&args[0]), args.get(1).map(unhex).unwrap_or_default());
        let expected = match &case["expected"] {
            Value::Null => None,
            &Value::Bool(verdict) => Some(vec![verdict.into()]),
            output => Some(unhex(output)),
        };
        // A twin answers as its plain function does, and what it refuses is refused by both.
        let implied = twin(function).filter(|_| is_unchecked(function) == expected.is_none());
        for function in [function].into_iter().chain(implied) {
            let result = Call::new(name, function, &first, &second).everywhere();
            assert_eq!(result.ok(), expected, "{name} through {}", function.name());
        }
    }
}

/// An EIP-2537 item in our encoding. Padding that is not zero stays, and makes the list ragged.
fn from_eip(item: Item, bytes: &[u8]) -> Vec<u8> {
    let Item::Point(group) = item else {
        return Fr::from_be_bytes_reduced(bytes).to_bytes().to_vec();
    };
    let mut parts: Vec<_> = bytes.chunks(64).collect();
    if group == Group::G2 {
        parts.chunks_mut(2).for_each(<[_]>::reverse);
    }
    let unpadded = parts.iter().map(|part| part.strip_prefix(&[0; 16]).unwrap_or(part));
    let mut point = unpadded.collect::<Vec<_>>().concat();
    if point.iter().all(|&byte| byte == 0) {
        point[0] = INFINITY;
    }
    point
}

/// Splits EIP-2537's list of pairs into our two lists. A cut-off pair goes to the first as it is.
fn lists_from_eip(function: Function, input: &[u8]) -> [Vec<u8>; 2] {
    let padded = |item: Item| if item == Item::Scalar { 32 } else { item.bytes() / FQ_BYTES * 64 };
    let (left, right) = function.operation().inputs();
    let (right, mut lists) = (right.unwrap(), [Vec::new(), Vec::new()]);
    let pairs = input.chunks_exact(padded(left) + padded(right));
    lists[0].extend(pairs.remainder());
    for pair in pairs {
        let (first, second) = pair.split_at(padded(left));
        lists[0].extend(from_eip(left, first));
        lists[1].extend(from_eip(right, second));
    }
    lists
}

fn eip2537(function: Function, files: &[&str]) {
    for case in files.iter().flat_map(|file| cases(&format!("eip2537/{file}_bls"))) {
        let name = text(&case["Name"]);
        let [first, second] = lists_from_eip(function, &unhex(&case["Input"]));
        let result = Call::new(name, function, &first, &second).everywhere();
        let expected = match case.get("ExpectedError").map(text) {
            Some(_) if first.is_empty() => Err(Error::EmptyList),
            Some("invalid input length" | "invalid field element top bytes") => {
                Err(Error::RaggedList)
            }
            Some(_) => Err(Error::InvalidPoint),
            None if function == Function::PairingCheck => {
                Ok(unhex(&case["Expected"])[31..].to_vec())
            }
            None => Ok(from_eip(function.operation().inputs().0, &unhex(&case["Expected"]))),
        };
        assert_eq!(result, expected, "{name}");
    }
}

/// A function of the case's group.
fn plutus_function(case: &Value, name: &str) -> Function {
    Function::from_name(&format!("{}_{name}", text(&case["group"]).to_lowercase())).unwrap()
}

/// A signed decimal integer of any size, modulo r.
fn plutus_scalar(value: &Value) -> [u8; 32] {
    let digits = text(value).trim_start_matches('-');
    let magnitude = Fr::from_ark(ArkFr::from(digits.parse::<BigUint>().unwrap()));
    if text(value).starts_with('-') { -magnitude } else { magnitude }.to_bytes()
}

#[test]
#[ignore = "reads ../shared/vectors"]
fn plutus_msm() {
    // A case without a result is Plutus's bound on an integer's size, which we do not share.
    for case in cases("plutus/multiScalarMul").iter().filter(|case| !case["expected"].is_null()) {
        let name = text(&case["name"]);
        let decompress = |points: &[Value]| {
            let compressed: Vec<_> = points.iter().flat_map(unhex).collect();
            Call::new(name, plutus_function(case, "decompress"), &compressed, &[]).everywhere()
        };
        let msm = |points: &[Value], scalars: &[Value]| {
            let points = if points.is_empty() { Vec::new() } else { decompress(points).unwrap() };
            let scalars: Vec<_> = scalars.iter().flat_map(plutus_scalar).collect();
            Call::new(name, plutus_function(case, "msm"), &points, &scalars).everywhere()
        };
        let (points, scalars) = (items(&case["points"]), items(&case["scalars"]));
        let shorter = points.len().min(scalars.len());
        if shorter == 0 {
            assert_eq!(msm(points, scalars), Err(Error::EmptyList), "{name}");
            continue;
        }
        if points.len() != scalars.len() {
            assert_eq!(msm(points, scalars), Err(Error::UnequalLists), "{name}");
        }
        let expected = decompress(std::slice::from_ref(&case["expected"])).unwrap();
        assert_eq!(msm(&points[..shorter], &scalars[..shorter]), Ok(expected), "{name}");
    }
}

#[test]
#[ignore = "reads ../shared/vectors"]
fn plutus_uncompress() {
    for case in cases("plutus/uncompress") {
        let (name, input) = (text(&case["name"]), unhex(&case["input"]));
        let result =
            Call::new(name, plutus_function(&case, "decompress"), &input, &[]).everywhere();
        assert_eq!(case["valid"], result.is_ok(), "{name}");
    }
}

/// A point whose coordinates are "0x…" in Fq, or "0x…,0x…" in Fq2 with the real part first.
fn from_coordinates(point: &Value) -> Vec<u8> {
    let parts = ["x", "y"].into_iter().flat_map(|name| text(&point[name]).rsplit(','));
    parts.flat_map(|part| hex::decode(&part.trim()[2..]).unwrap()).collect()
}

fn rfc9380(function: Function, group: &str) {
    let path =
        format!("{}/rfc9380/BLS12381{group}_XMD_SHA-256_SSWU_RO.json", env!("PAIRLANE_VECTORS"));
    let suite: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(!items(&suite["vectors"]).is_empty());
    for case in items(&suite["vectors"]) {
        let (message, dst) = (text(&case["msg"]), text(&suite["dst"]));
        let result = Call::new(message, function, message.as_bytes(), dst.as_bytes()).everywhere();
        assert_eq!(result, Ok(from_coordinates(&case["P"])));
    }
}

fn other_hashes() {
    for case in cases("bls-eth/hash_to_G2") {
        let message = text(&case["input"]["msg"]).as_bytes();
        let dst = b"QUUX-V01-CS02-with-BLS12381G2_XMD:SHA-256_SSWU_RO_";
        let result = Call::new("bls-eth", Function::HashToG2, message, dst).everywhere();
        assert_eq!(result, Ok(from_coordinates(&case["output"])));
    }
    for case in cases("plutus/hashToGroup") {
        let function = if case["group"] == "G1" { Function::HashToG1 } else { Function::HashToG2 };
        let (name, message, dst) = (text(&case["name"]), unhex(&case["msg"]), unhex(&case["dst"]));
        let expected = match dst.len() {
            0 => Err(Error::EmptyList),
            256.. => Err(Error::TooManyItems),
            _ => plutus_function(&case, "decompress").call::<Host>(&unhex(&case["expected"]), &[]),
        };
        assert_eq!(Call::new(name, function, &message, &dst).everywhere(), expected, "{name}");
    }
}

macro_rules! tests {
    ($($name:ident: $body:expr;)+) => {$(
        #[test]
        #[ignore = "reads ../shared/vectors"]
        fn $name() {
            $body;
        }
    )+};
}

tests! {
    rfc9380_g1: rfc9380(Function::HashToG1, "G1");
    rfc9380_g2: rfc9380(Function::HashToG2, "G2");
    hashes_of_ethereum_and_plutus: other_hashes();
    edges_of_fr: edges("fr");
    edges_of_g1: edges("g1");
    edges_of_g2: edges("g2");
    edges_of_the_pairing: edges("pairing");
    eip2537_g1_msm: eip2537(Function::G1Msm, &["msm_G1", "fail-msm_G1", "mul_G1", "fail-mul_G1"]);
    eip2537_g2_msm: eip2537(Function::G2Msm, &["msm_G2", "geth-msm_G2", "fail-msm_G2", "mul_G2", "fail-mul_G2"]);
    eip2537_g1_mul: eip2537(Function::G1MulEach, &["mul_G1", "fail-mul_G1"]);
    eip2537_g2_mul: eip2537(Function::G2MulEach, &["mul_G2", "fail-mul_G2"]);
    eip2537_pairing: eip2537(Function::PairingCheck, &["pairing_check", "geth-pairing_check", "fail-pairing_check"]);
}
