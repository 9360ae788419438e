//! `golden.json` pins what each host function returns. Old blocks are replayed through these
//! functions, so an entry must never change. To add entries for a new function, run this test with
//! `PAIRLANE_WRITE_GOLDEN=1` and check that the difference holds only additions.

use pairlane_host::{Function, Operation, encoding::negate};
use serde_json::{Value, json};

use crate::{
    implementations::Call,
    samples::{
        Sample::{Stray, Valid, Zero},
        lists,
    },
};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance/golden.json");

fn cases(function: Function) -> Vec<(&'static str, [Vec<u8>; 2])> {
    let mut cases = vec![
        ("one item", lists(function, &[Valid(1)], &[Valid(2)])),
        (
            "a repeated item",
            lists(function, &[Valid(1), Valid(3), Valid(1)], &[Valid(2), Valid(4), Valid(5)]),
        ),
        (
            "a zero in each list",
            lists(function, &[Zero, Valid(1), Valid(3)], &[Valid(2), Zero, Valid(4)]),
        ),
        ("strays in the first list", lists(function, &[Stray(1), Stray(7)], &[Valid(2), Valid(4)])),
    ];
    if function.arguments().len() == 2 {
        cases.push(("strays in the second list", lists(function, &[Valid(1)], &[Stray(1)])));
    }
    if let Operation::Pairing(_) | Operation::PairingCheck(_) = function.operation() {
        let mut balanced = lists(function, &[Valid(1), Valid(2)], &[Valid(2), Valid(1)]);
        negate(&mut balanced[0][48..96]);
        cases.push(("a product of one", balanced));
    }
    cases
}

fn entry(function: Function, name: &str, lists: &[Vec<u8>; 2]) -> Value {
    let result = Call::new(name, function, &lists[0], &lists[1]).everywhere();
    json!({
        "function": function.name(),
        "name": name,
        "args": lists[..function.arguments().len()].iter().map(hex::encode).collect::<Vec<_>>(),
        "status": result.as_ref().map_or_else(|&error| error as u32, |_| 0),
        "output": result.ok().map(hex::encode),
    })
}

#[test]
fn every_function_still_returns_what_it_always_has() {
    let mut entries = Vec::new();
    for &function in Function::ALL {
        entries.extend(cases(function).iter().map(|(name, lists)| entry(function, name, lists)));
    }
    if std::env::var_os("PAIRLANE_WRITE_GOLDEN").is_some() {
        std::fs::write(PATH, serde_json::to_string_pretty(&entries).unwrap() + "\n").unwrap();
    }
    let golden: Vec<Value> = serde_json::from_slice(&std::fs::read(PATH).unwrap()).unwrap();
    assert_eq!(entries.len(), golden.len());
    for (entry, golden) in entries.iter().zip(&golden) {
        assert_eq!(entry, golden);
    }
}
