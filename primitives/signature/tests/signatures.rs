//! Signatures of our own and from outside, on every backend at once.

use base64::prelude::*;
use pairlane_host::{EveryBackend as B, G1, G2, Point, SourceGroup};
use pairlane_signature::{
    Error, PublicKey, Suite, aggregate, testing, verify_aggregate, verify_fast_aggregate,
};
use serde_json::Value;

fn own_signatures<K: SourceGroup>() {
    let points = testing::keys::<B, K>(3).unwrap();
    let keys: Vec<_> = points.iter().map(|&point| PublicKey::new(point).unwrap()).collect();
    let dst = Suite::Possession.dst::<K>();
    let sign = |dst, messages: &[&[u8]]| testing::sign::<B, K::Other>(dst, messages).unwrap();

    let own_bytes = points[0].compress();
    let proof = sign(Suite::Proof.dst::<K>(), &[own_bytes.as_ref()]);
    assert_eq!(keys[0].verify_possession::<B>(&proof), Ok(Some(keys[0].assume_proven())));
    assert_eq!(keys[1].verify_possession::<B>(&proof), Ok(None));
    assert_eq!(keys[0].verify_possession::<B>(&sign(dst, &[own_bytes.as_ref()])), Ok(None));

    let (proven, shared) = (
        keys.iter().map(|key| key.assume_proven()).collect::<Vec<_>>(),
        sign(dst, &[b"", b"", b""]),
    );
    assert_eq!(verify_fast_aggregate::<B, K>(&proven, dst, b"", &shared), Ok(true));
    assert_eq!(verify_fast_aggregate::<B, K>(&proven[..2], dst, b"", &shared), Ok(false));
    let opposite = [proven[0], PublicKey::new(-points[0]).unwrap().assume_proven()];
    let cancelled = verify_fast_aggregate::<B, K>(&opposite, dst, b"", &Point::INFINITY);
    assert_eq!(cancelled, Err(Error::KeyAtInfinity));

    let verify = |a: &[u8], b: &[u8]| {
        verify_aggregate::<B, K>(&[(keys[0], a), (keys[1], b)], dst, &sign(dst, &[b"a", b"b"]))
    };
    assert_eq!((verify(b"a", b"b"), verify(b"b", b"a")), (Ok(true), Ok(false)));
    assert_eq!(verify(b"a", b"a"), Err(Error::RepeatedMessage));
}

#[test]
fn with_keys_in_g1() {
    own_signatures::<G1>();
}

#[test]
fn with_keys_in_g2() {
    own_signatures::<G2>();
}

fn file(name: &str) -> Value {
    let path = format!("{}/{name}.json", env!("PAIRLANE_VECTORS"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().unwrap().trim_start_matches("0x")).unwrap()
}

fn point<P: Point>(value: &Value) -> Option<P> {
    P::decompress::<B>(&[bytes(value)[..].try_into().ok()?]).ok()?.pop()
}

fn key<K: SourceGroup>(value: &Value) -> Option<PublicKey<K>> {
    PublicKey::new(point(value)?).ok()
}

/// Checks each case's verdict. Ethereum's cases count a refusal as false.
fn verdicts(name: &str, verdict: impl Fn(&Value) -> Option<bool>) {
    let cases = file(&format!("bls-eth/{name}"));
    assert!(!list(&cases).is_empty());
    for case in list(&cases) {
        assert_eq!(case["output"], verdict(&case["input"]) == Some(true), "{}", case["name"]);
    }
}

#[test]
#[ignore = "reads ../shared/vectors"]
fn ethereum_s_cases() {
    let dst = Suite::Possession.dst::<G1>();
    let verify = |public, message, signature| {
        key::<G1>(&public)?.verify::<B>(dst, &bytes(&message), &point(&signature)?).ok()
    };
    let keys = |input: &Value| list(&input["pubkeys"]).iter().map(key).collect::<Option<Vec<_>>>();
    verdicts("deserialization_G1", |input| point::<G1>(&input["pubkey"]).map(|_| true));
    verdicts("deserialization_G2", |input| point::<G2>(&input["signature"]).map(|_| true));
    verdicts("verify", |input| {
        verify(input["pubkey"].clone(), input["message"].clone(), input["signature"].clone())
    });
    verdicts("batch_verify", |input| {
        let one = |i: usize| {
            let [key, message, signature] =
                ["pubkeys", "messages", "signatures"].map(|name| input[name][i].clone());
            verify(key, message, signature) == Some(true)
        };
        Some((0..list(&input["pubkeys"]).len()).all(one))
    });
    verdicts("fast_aggregate_verify", |input| {
        let keys: Vec<_> = keys(input)?.into_iter().map(PublicKey::assume_proven).collect();
        let signature = point(&input["signature"])?;
        verify_fast_aggregate::<B, G1>(&keys, dst, &bytes(&input["message"]), &signature).ok()
    });
    verdicts("aggregate_verify", |input| {
        let messages: Vec<_> = list(&input["messages"]).iter().map(bytes).collect();
        let signed: Vec<_> =
            keys(input)?.into_iter().zip(messages.iter().map(Vec::as_slice)).collect();
        verify_aggregate::<B, G1>(&signed, dst, &point(&input["signature"])?).ok()
    });
    for case in list(&file("bls-eth/aggregate")) {
        let signatures: Vec<G2> = list(&case["input"]).iter().filter_map(point).collect();
        let expected = case["output"].is_string().then(|| point(&case["output"]).unwrap());
        assert_eq!(aggregate::<B, G2>(&signatures).ok(), expected, "{}", case["name"]);
    }
}

#[test]
#[ignore = "reads ../shared/vectors"]
fn a_sync_committee_s_aggregate() {
    let file = file("bls-eth/sync_committee");
    let decode = |value: &Value| BASE64_STANDARD.decode(value.as_str().unwrap()).unwrap();
    let keys: Vec<_> =
        list(&file["public_keys"]).iter().map(|key| decode(key).try_into().unwrap()).collect();
    let keys = PublicKey::<G1>::decompress::<B>(&keys).unwrap();
    let keys: Vec<_> = keys.into_iter().map(PublicKey::assume_proven).collect();
    let signature =
        G2::decompress::<B>(&[decode(&file["signature"]).try_into().unwrap()]).unwrap()[0];
    let (dst, message) = (Suite::Possession.dst::<G1>(), decode(&file["message"]));
    assert_eq!(verify_fast_aggregate::<B, G1>(&keys, dst, &message, &signature), Ok(true));
    assert_eq!(verify_fast_aggregate::<B, G1>(&keys[1..], dst, &message, &signature), Ok(false));
}

#[test]
#[ignore = "reads ../shared/vectors"]
fn drand_s_beacons() {
    let file = file("drand/quicknet");
    let (key, beacons) = (key::<G2>(&file["public_key"]).unwrap(), list(&file["beacons"]));
    for (signed, claimed) in beacons.iter().flat_map(|a| beacons.iter().map(move |b| (a, b))) {
        let signature = point(&signed["signature"]).unwrap();
        let holds =
            key.verify::<B>(Suite::Basic.dst::<G2>(), &bytes(&claimed["message"]), &signature);
        assert_eq!(holds, Ok(signed == claimed));
    }
}
