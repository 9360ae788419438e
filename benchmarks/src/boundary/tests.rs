//! Real Wasm, through `WasmExecutor`.

use pairlane_benchmarks_guest::{Job, blobs};
use pairlane_host::{Error, Function, Host, shape::Item};

use super::{
    executor::{Common, Guest, Ours, Upstream},
    jobs, proposal,
};
use crate::inputs::Input;

/// The status and the buffer after a call from Wasm, which starts with a dirty buffer.
fn raw(guest: &Guest, index: usize, input: &Input, buffer: usize) -> (u8, Vec<u8>) {
    let Input { first, second } = input.clone();
    let job = Job::Raw(index as u8, first, second, vec![0xa5; buffer]);
    let answer = guest.run(&job, 1).unwrap().unwrap();
    (answer[0], answer[1..].to_vec())
}

fn every_function_answers_as_it_does_natively(guest: &Guest) {
    for (index, function) in Function::ALL.iter().enumerate() {
        for size in [1, 9] {
            let input = Input::random(function.operation(), size);
            let expected = function.call::<Host>(&input.first, &input.second).unwrap();
            let answer = raw(guest, index, &input, expected.len());
            assert_eq!(answer, (0, expected), "{} of {size}", function.name());
        }
    }
}

fn every_error_crosses_with_a_zeroed_buffer(guest: &Guest) {
    for (index, &function) in Function::ALL.iter().enumerate() {
        let operation = function.operation();
        let (valid, fits) = (Input::random(operation, 2), operation.output_bytes(2));
        let item = operation.inputs().0;
        if item == Item::Byte {
            let no_dst = Input { second: Vec::new(), ..valid };
            assert_eq!(raw(guest, index, &no_dst, fits), (Error::EmptyList as u8, vec![0; fits]));
            continue;
        }
        let with_first = |first: &[u8]| Input { first: first.to_vec(), ..valid.clone() };
        let head = &valid.first[..item.bytes()];
        let bad_item =
            if item == Item::Scalar { Error::InvalidScalar } else { Error::InvalidPoint };
        let mut cases = vec![
            (with_first(&valid.first[1..]), fits, Error::RaggedList),
            (with_first(&[]), fits, Error::EmptyList),
            (valid.clone(), fits + 1, Error::OutputLength),
            (valid.clone(), 0, Error::OutputLength),
            (with_first(&[head, &vec![0xff; item.bytes()]].concat()), fits, bad_item),
        ];
        if function.arguments().len() == 2 {
            cases.push((with_first(head), fits, Error::UnequalLists));
        }
        if function == Function::FrInverse {
            cases.push((with_first(&[head, &[0; 32]].concat()), fits, Error::ZeroInverse));
        }
        if function == Function::PairingCheck {
            let repeat = |list: &[u8]| list.repeat(operation.limit() / 2 + 1);
            let long = Input { first: repeat(&valid.first), second: repeat(&valid.second) };
            cases.push((long, fits, Error::TooManyItems));
        }
        for (input, buffer, error) in cases {
            let answer = raw(guest, index, &input, buffer);
            assert_eq!(answer, (error as u8, vec![0; buffer]), "{}: {error}", function.name());
        }
    }
}

/// Makes the job's statement false, and leaves it well formed.
fn falsify(job: &mut Job) {
    match job {
        Job::Groth16(_, claims) | Job::ArkGroth16(_, _, claims) => claims[0].inputs[0] = [0; 32],
        Job::Membership(statement, _) | Job::NonMembership(statement, ..) => {
            statement.elements[0] = [0; 32];
        }
        _ => unreachable!("only verifications are falsified"),
    }
}

fn tells_true_from_false(guest: &Guest, mut job: Job) {
    assert_eq!(guest.run(&job, 1).unwrap(), Some(vec![1]));
    falsify(&mut job);
    assert_eq!(guest.run(&job, 1).unwrap(), Some(vec![0]));
}

fn conforms(guest: &Guest) {
    every_function_answers_as_it_does_natively(guest);
    every_error_crosses_with_a_zeroed_buffer(guest);
    let cases = [
        jobs::groth16(2, 1),
        jobs::groth16(2, 3),
        jobs::accumulator(3, true),
        jobs::accumulator(3, false),
    ];
    for case in cases {
        tells_true_from_false(guest, case.unwrap().job);
    }
}

#[test]
fn host_conforms_without_the_functions_of_rfc_163() {
    conforms(&Guest::new::<Ours>(blobs::HOST).unwrap());
}

#[test]
fn rfc163_conforms_without_our_functions() {
    let guest = Guest::new::<Upstream>(blobs::RFC163).unwrap();
    conforms(&guest);
    for baseline in jobs::groth16(2, 2).unwrap().baselines.unwrap() {
        tells_true_from_false(&guest, baseline);
    }
    for proposal::Row { name, on_host, here, ours, .. } in proposal::rows(3).unwrap() {
        let expected = Some(here.run::<Host>(1).unwrap());
        assert_eq!(guest.run(&on_host, 1).unwrap(), expected, "{name}");
        assert!(ours.is_none_or(|job| job.run::<Host>(1) == expected), "{name}");
    }
}

#[test]
fn wasm_conforms_without_any_curve_function() {
    conforms(&Guest::new::<Common>(blobs::WASM).unwrap());
}

/// This is what makes the tests above say something about imports.
#[test]
fn a_guest_does_not_start_without_every_function_that_it_imports() {
    let guest = Guest::new::<Upstream>(blobs::HOST).unwrap();
    let error = guest.run(&Job::EmptyCall, 1).unwrap_err().to_string();
    for function in Function::ALL {
        let symbol = format!("ext_pairlane_{}_version_1", function.name());
        assert!(error.contains(&symbol), "{symbol} is not in: {error}");
    }
}
