//! Identity-based encryption to a round of the drand beacon (Boneh and Franklin's BasicIdent).
//!
//! drand's signature of a round is the private key of that round's identity, so anyone can open
//! the ciphertext once the round is published, a runtime included.
//!
//! Nothing in Pairlane is constant-time. Opening uses only public values. Sealing uses a secret, and
//! is here only to have something to open: do it with another library. BasicIdent does not detect
//! a changed ciphertext.
//!
//! Run it with a round of drand's quicknet: `timelock PUBLIC_KEY ROUND SIGNATURE`, in hex.

use std::error::Error;

use pairlane_host::{Fr, G1, G2, Gt, Host, Point, pairing};
use sha2::{Digest, Sha256};

const DST: &[u8] = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";
const MESSAGE: &[u8; 32] = b"Not to be read before its round.";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Ciphertext {
    hint: G2,
    masked: [u8; 32],
}

fn mask(message: &[u8; 32], shared: Gt) -> [u8; 32] {
    let pad = Sha256::digest(shared.to_bytes());
    std::array::from_fn(|i| message[i] ^ pad[i])
}

/// Masks with e(identity, key)^secret.
fn seal(key: G2, round: u64, message: &[u8; 32], secret: Fr) -> Result<Ciphertext> {
    let identity = G1::hash_to_curve::<Host>(&Sha256::digest(round.to_be_bytes()), DST)?;
    let [hint, blinded] = G2::mul_each::<Host>(&[G2::GENERATOR, key], &[secret; 2])?[..] else {
        return Err("two points give two products".into());
    };
    Ok(Ciphertext { hint, masked: mask(message, pairing::<Host>(&[identity], &[blinded])?) })
}

/// e(signature, hint) is the same value.
fn open(ciphertext: &Ciphertext, signature: G1) -> Result<[u8; 32]> {
    Ok(mask(&ciphertext.masked, pairing::<Host>(&[signature], &[ciphertext.hint])?))
}

fn point<P: Point>(text: &str) -> Result<P> {
    let bytes = hex::decode(text)?[..].try_into().map_err(|_| "a point has the wrong length")?;
    Ok(P::decompress::<Host>(&[bytes])?[0])
}

fn seal_and_open(key: &str, round: u64, signature: &str) -> Result<[u8; 32]> {
    let ciphertext = seal(point(key)?, round, MESSAGE, Fr::hash(b"a real secret is random"))?;
    open(&ciphertext, point(signature)?)
}

fn main() -> Result<()> {
    let [key, round, signature] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: timelock PUBLIC_KEY ROUND SIGNATURE".into());
    };
    let message = seal_and_open(key, round.parse()?, signature)?;
    println!("{}", str::from_utf8(&message).map_err(|_| "this is not that round's signature")?);
    Ok(())
}

#[test]
#[ignore = "reads ../shared/vectors"]
fn only_the_round_s_published_signature_opens_the_ciphertext() {
    let file = std::fs::read(concat!(env!("PAIRLANE_VECTORS"), "/drand/quicknet.json")).unwrap();
    let file: serde_json::Value = serde_json::from_slice(&file).unwrap();
    let (key, beacon) = (file["public_key"].as_str().unwrap(), &file["beacons"][0]);
    let (round, signature) =
        (beacon["round"].as_u64().unwrap(), beacon["signature"].as_str().unwrap());
    assert_eq!(&seal_and_open(key, round, signature).unwrap(), MESSAGE);
    assert_ne!(&seal_and_open(key, round + 1, signature).unwrap(), MESSAGE);
}
