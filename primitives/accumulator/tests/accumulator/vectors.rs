//! Outside test data.

use std::fs::{self, File};

use pairlane_accumulator::{
    Bezout, Error, Setup, Subset,
    files::{Notation, Wanted, read_setup},
    prover::Prover,
    wire::{Commitment, OpeningClaim},
};
use pairlane_host::{Fr, G1, G2, Host, Point};
use serde_json::Value;

fn path(name: &str) -> String {
    format!("{}/{name}", env!("PAIRLANE_VECTORS"))
}

fn file(name: &str) -> Value {
    serde_json::from_slice(&fs::read(path(name)).unwrap()).unwrap()
}

fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().unwrap().trim_start_matches("0x")).unwrap()
}

fn list<T>(value: &Value, read: impl Fn(&Value) -> T) -> Vec<T> {
    value.as_array().unwrap().iter().map(read).collect()
}

fn point<P: Point>(value: &Value) -> P {
    Commitment::from_bytes(&bytes(value)).unwrap().open::<Host, P>().unwrap()
}

fn little_endian(value: &Value) -> Fr {
    Fr::from_bytes(&bytes(value).try_into().unwrap()).unwrap()
}

fn decimal(value: &Value) -> Fr {
    Notation::Scalar.element(value.as_str().unwrap()).unwrap()
}

#[test]
#[ignore = "reads ../shared/vectors"]
fn the_ceremony_cases_get_their_verdicts_and_our_prover_agrees() {
    let (file, setup) = (file("accumulator/ceremony.json"), Setup::ethereum());
    let set = list(&file["set"], little_endian);
    let prover = Prover::<G1>::new(setup, &set).unwrap();
    assert_eq!(prover.commit(), Ok(point(&file["accumulator_g1"])));
    let cases =
        [list(&file["membership"], Value::clone), list(&file["non_membership"], Value::clone)];
    assert_eq!(cases.concat().len(), 40);
    for case in cases.concat() {
        let elements = list(&case["subset"], little_endian);
        let accumulator = point(case.get("accumulator_g1").unwrap_or(&file["accumulator_g1"]));
        let subset = Subset::<G1>::commit::<Host>(setup.powers(), &elements);
        let (verdict, ours) = match case.get("witness_g1").map(point) {
            Some(witness) => (
                subset.and_then(|subset| subset.verify_membership::<Host>(&accumulator, &witness)),
                prover.prove_membership(&elements) == Ok(witness),
            ),
            None => {
                let witness = Bezout { a: point(&case["a_g2"]), b: point(&case["b_g1"]) };
                let verify =
                    |s: Subset<G1>| s.verify_non_membership::<Host>(&accumulator, &witness);
                (subset.and_then(verify), prover.prove_non_membership(&elements) == Ok(witness))
            }
        };
        assert_eq!(verdict.ok(), case["expected"].as_bool(), "{}", case["name"]);
        assert!(ours || verdict != Ok(true), "{}", case["name"]);
    }
}

#[test]
#[ignore = "reads ../shared/vectors"]
fn the_hydrozoa_cases_hold_unless_empty() {
    let file = file("accumulator/hydrozoa.json");
    let setup =
        Setup::new::<Host>(list(&file["crs_g1"], point), list(&file["crs_g2"], point)).unwrap();
    for case in list(&file["cases"], Value::clone) {
        let (set, elements) = (list(&case["set"], decimal), list(&case["elements"], decimal));
        let accumulator: G1 = point(&case["accumulator_g1"]);
        assert_eq!(Prover::new(&setup, &set).unwrap().commit(), Ok(accumulator));
        let verdict = Subset::commit::<Host>(setup.powers(), &elements).and_then(|subset| {
            subset.verify_membership::<Host>(&accumulator, &point(&case["proof_g1"]))
        });
        assert_eq!(verdict, if elements.is_empty() { Err(Error::EmptySubset) } else { Ok(true) });
    }
}

#[test]
#[ignore = "reads ../shared/vectors"]
fn the_plutus_cases_hold_unless_they_repeat_an_element() {
    let cases = list(&file("accumulator/plutus-accumulator.json")["cases"], Value::clone);
    assert_eq!(cases.len(), 18);
    for case in cases {
        let (elements, accumulator) =
            (list(&case["elements"], decimal), point(&case["accumulator_g2"]));
        let verify = |subset: Subset<G2>| match case.get("proof_g1").map(point) {
            Some(a) => subset.verify_non_membership::<Host>(
                &accumulator,
                &Bezout { a, b: point(&case["proof_g2"]) },
            ),
            None => subset.verify_membership::<Host>(&accumulator, &point(&case["proof_g2"])),
        };
        let verdict =
            Subset::commit::<Host>(&list(&case["crs_g1"], point), &elements).and_then(verify);
        let repeats = (1..elements.len()).any(|index| elements[..index].contains(&elements[index]));
        let expected =
            if repeats { Err(Error::RepeatedElement) } else { Ok(case["valid"] == true) };
        assert_eq!(verdict, expected, "{}", case["name"]);
    }
}

#[test]
#[ignore = "reads ../shared/vectors"]
fn the_kzg_cases_get_their_verdicts() {
    let (setup, _) =
        read_setup(File::open(path("kzg/trusted_setup.txt")).unwrap(), Wanted::ALL).unwrap();
    assert_eq!(&setup, Setup::ethereum());
    let cases = list(&file("kzg/verify_kzg_proof.json"), Value::clone);
    assert_eq!(cases.len(), 86);
    for case in cases {
        let scalar =
            |name: &str| bytes(&case[name]).into_iter().rev().collect::<Vec<_>>().try_into().ok();
        let point = |name: &str| bytes(&case[name]).try_into().ok();
        let verdict = || {
            let (commitment, proof) = (point("commitment")?, point("proof")?);
            let claim =
                OpeningClaim { commitment, point: scalar("z")?, value: scalar("y")?, proof };
            claim.open::<Host>().ok()?.verify::<Host>(&setup.tau()).ok()
        };
        assert_eq!(verdict(), case["output"].as_bool(), "{}", case["name"]);
    }
}

#[test]
#[ignore = "reads ../shared/vectors"]
fn the_consensus_specification_s_test_setup_has_a_small_tau() {
    let file = File::open(path("reports/consensus-specs-testing-json/trusted_setup.json")).unwrap();
    let (setup, _) = read_setup(file, Wanted::ALL).unwrap();
    let error = pairlane_accumulator::files::ensure_large_tau(&setup).unwrap_err();
    assert!(error.to_string().starts_with("its tau is 1337"), "{error}");
}
