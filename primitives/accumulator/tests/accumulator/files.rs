use std::io::{self, Cursor, Read, Seek};

use pairlane_accumulator::{
    Setup,
    files::{CeremonyError, Format, Wanted, ensure_large_tau, read_setup},
    testing::KnownTau,
};
use pairlane_host::{Fr, G1, G2, Host, Point};

const PTAU: &[u8] = include_bytes!("../../fixtures/small.ptau");

fn setup(bytes: impl AsRef<[u8]>) -> Result<(Setup, Format), CeremonyError> {
    read_setup(Cursor::new(bytes.as_ref()), Wanted::ALL)
}

#[test]
fn one_setup_is_read_from_each_layout() {
    let (expected, format) = setup(PTAU).unwrap();
    let (g1, g2) = (expected.powers::<G1>(), expected.powers::<G2>());
    assert_eq!((format, g1.len(), g2.len()), (Format::Ptau, 15, 8));

    let g1: Vec<_> = g1.iter().map(|point| hex::encode_upper(point.compress())).collect();
    let g2: Vec<_> =
        g2.iter().map(|point| format!("0x{}", hex::encode(point.compress()))).collect();
    let text =
        format!("\u{feff}15\r\n8\r\n{0}\r\n\r\n{1}\r\n{0}", g1.join("\r\n"), g2.join("\r\n"));
    let monomial = serde_json::json!({ "version": 1, "g2_monomial": g2, "g1_monomial": g1 });
    let transcript = serde_json::json!({ "transcripts": [{ "powersOfTau": { "G1Powers": g1, "G2Powers": g2 } }] });
    for file in [text, monomial.to_string(), transcript.to_string()] {
        assert_eq!(setup(file).unwrap().0, expected);
    }
    let (fewer, _) = read_setup(Cursor::new(PTAU), Wanted { g1: 4, g2: 2 }).unwrap();
    assert_eq!(fewer.powers::<G1>(), &expected.powers()[..4]);
}

#[test]
fn a_bad_setup_is_refused_by_name() {
    let message = |bytes: &[u8]| setup(bytes).unwrap_err().to_string();
    assert!(message(include_bytes!("../../fixtures/no-contribution.ptau")).contains("tau = 1"));
    assert!(message(include_bytes!("../../fixtures/bn254.ptau")).contains("not on BLS12-381"));
    assert!(message(b"999999999999\n65\nab").contains("cut off"));
    assert!(message(br#"{"version": 2}"#).contains("version is 2"));
    assert!(message(&PTAU[..PTAU.len() - 1]).contains("cut off"));
    assert!((0..PTAU.len()).all(|length| setup(&PTAU[..length]).is_err()));
    let mut damaged = PTAU.to_vec();
    damaged[300] ^= 1;
    assert!(message(&damaged).contains("power 2 in G1"));
}

#[test]
fn a_tau_below_two_to_the_twenty_is_found_in_either_sign() {
    let check = |tau| ensure_large_tau(&KnownTau(tau).setup::<Host>(2, 2).unwrap());
    for tau in [2, 1023, 1024, 1337, (1 << 20) - 1] {
        let scalar = Fr::from(tau as u128);
        assert!(matches!(check(scalar), Err(CeremonyError::SmallTau(found)) if found == tau));
        assert!(matches!(check(-scalar), Err(CeremonyError::SmallTau(found)) if found == -tau));
    }
    assert!(check(Fr::from(1 << 20)).is_ok() && check(KnownTau::default().0).is_ok());
}

/// A file that is generated as it is read.
struct Stream<R>(R);

impl<R: Read> Read for Stream<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R> Seek for Stream<R> {
    fn seek(&mut self, _: io::SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}

#[test]
fn a_file_over_128_mib_is_read_whole_or_rejected() {
    let read = |head: &str, filler, tail: &str| {
        let file = head.as_bytes().chain(io::repeat(filler).take(129 << 20)).chain(tail.as_bytes());
        read_setup(Stream(file), Wanted::ALL)
    };
    let expected = KnownTau::default().setup::<Host>(3, 2).unwrap();
    let g1: Vec<_> = expected.powers::<G1>().iter().map(|p| hex::encode(p.compress())).collect();
    let g2: Vec<_> = expected.powers::<G2>().iter().map(|p| hex::encode(p.compress())).collect();
    let transcript =
        |count| serde_json::json!({ "powersOfTau": { "G1Powers": g1[..count], "G2Powers": g2 } });
    let tail = format!(r#""], "transcripts": [{}, {}]}}"#, transcript(3), transcript(2));
    assert_eq!(read(r#"{"participantIds": [""#, b'a', &tail).unwrap().0, expected);
    assert!(matches!(read("3 2", b' ', ""), Err(CeremonyError::TooLarge)));
}
