//! Errors, their order, and the limits. Every call here also checks that an error zeroes the buffer.

use ark_bls12_381::{Fq, Fr, G1Affine, G2Affine};
use ark_ec::AffineRepr;
use ark_ff::{BigInteger, PrimeField};
use pairlane_host::{
    Error::{self, *},
    Function, Group, Host,
    encoding::{COMPRESSED, INFINITY, LARGER_Y},
    shape::Item,
};

use crate::{
    implementations::{Call, is_unchecked},
    samples::{Sample, bytes, lists, valid_lists},
};

/// All but the hashes, whose arguments are no lists of items.
fn list_functions() -> impl Iterator<Item = Function> {
    Function::ALL.iter().copied().filter(|function| function.operation().inputs().0 != Item::Byte)
}

/// Each list of each function: the function, the list's index and what it holds.
fn every_list() -> impl Iterator<Item = (Function, usize, Item)> {
    list_functions().flat_map(|function| {
        let (first, second) = function.operation().inputs();
        [Some(first), second]
            .into_iter()
            .flatten()
            .enumerate()
            .map(move |(i, item)| (function, i, item))
    })
}

#[track_caller]
fn refuses(label: &str, function: Function, [first, second]: &[Vec<u8>; 2], error: Error) {
    let result = Call::new(label, function, first, second).everywhere();
    assert_eq!(result.err(), Some(error), "{}, {label}", function.name());
}

/// Lists of `count` items that are neither scalars nor points.
fn garbage(function: Function, count: usize) -> [Vec<u8>; 2] {
    let (first, second) = function.operation().inputs();
    [first.bytes(), second.map_or(0, Item::bytes)].map(|bytes| vec![0xff; count * bytes])
}

#[test]
fn statuses_keep_their_numbers() {
    let errors = [
        RaggedList,
        EmptyList,
        UnequalLists,
        OutputLength,
        TooManyItems,
        InvalidScalar,
        ZeroInverse,
        InvalidPoint,
    ];
    assert_eq!(errors.map(|error| error as u32), [1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn lengths_are_checked_first_and_in_order() {
    for (function, index, item) in every_list() {
        // Each input has every later fault too: bad items and, below, a wrong buffer.
        let refuses = |label, [first, second]: &[Vec<u8>; 2], error| {
            let call = Call::new(label, function, first, second).with_buffer_off_by(1);
            assert_eq!(call.everywhere(), Err(error), "{}, {label}", function.name());
        };
        let mut lists = garbage(function, 0);
        lists[index] = vec![0xff; item.bytes() + 1];
        refuses("ragged beside empty", &lists, RaggedList);

        let mut lists = garbage(function, 2);
        lists[index].clear();
        refuses("empty beside two", &lists, EmptyList);

        if function.arguments().len() == 2 {
            lists[index] = vec![0xff; item.bytes()];
            refuses("one beside two", &lists, UnequalLists);
        }
        refuses("a long buffer", &garbage(function, 2), OutputLength);
    }
}

#[test]
fn the_buffer_must_be_exact() {
    for &function in Function::ALL {
        let [first, second] = valid_lists(function, 2);
        for change in [-1, 1, isize::MIN] {
            let call = Call::new("buffer", function, &first, &second).with_buffer_off_by(change);
            assert_eq!(call.everywhere(), Err(OutputLength), "{}", function.name());
        }
    }
}

#[test]
fn limits_come_after_lengths_and_before_items() {
    for function in list_functions() {
        let limit = match function.name() {
            "fr_binomial_product" => 1 << 16,
            name if name.starts_with("fr_") => 1 << 19,
            name if name.starts_with("pairing") => 1 << 12,
            _ => 1 << 17,
        };
        let [first, second] = garbage(function, limit + 1);
        let call = Call::new("past the limit", function, &first, &second);
        assert_eq!(call.on_backends(), Err(TooManyItems), "{}", function.name());
        assert_eq!(call.with_buffer_off_by(1).on_backends(), Err(OutputLength));
        assert_eq!(function.call::<Host>(&first, &second), Err(TooManyItems));

        // At the limit the items are looked at, and scalars before points.
        let has_scalars = every_list().any(|(f, _, item)| f == function && item == Item::Scalar);
        let error = if has_scalars { InvalidScalar } else { InvalidPoint };
        let [first, second] = garbage(function, limit);
        let call = Call::new("at the limit", function, &first, &second);
        assert_eq!(call.on_backends(), Err(error), "{}", function.name());
    }
}

#[test]
fn lists_at_the_limit_are_computed() {
    use Function::*;
    for function in
        [FrInnerProduct, G1MsmUnchecked, G2MsmUnchecked, G1SumUnchecked, PairingUnchecked]
    {
        // Two items at the ends, and zeros between them.
        let [first, second] = valid_lists(function, 2);
        let expected = Call::new("two items", function, &first, &second).on_backends().unwrap();
        let zeros = lists(function, &[Sample::Zero], &[Sample::Zero]);
        let pad = |list: &[u8], zero: &[u8]| {
            let (head, tail) = list.split_at(zero.len());
            [head, &zero.repeat(function.operation().limit() - 2), tail].concat()
        };
        let (first, second) = (pad(&first, &zeros[0]), pad(&second, &zeros[1]));
        assert_eq!(
            Call::new("at the limit", function, &first, &second).on_backends(),
            Ok(expected)
        );
    }
}

#[test]
fn the_most_binomials_are_multiplied() {
    let scalars: Vec<_> = (1..=1 << 16).map(Fr::from).collect();
    let list: Vec<_> = scalars.iter().flat_map(bytes).collect();
    let product = Call::new("", Function::FrBinomialProduct, &list, &[]).on_backends().unwrap();
    let x = crate::samples::scalar(0);
    let horner = |value, coefficient| value * x + Fr::from_le_bytes_mod_order(coefficient);
    let value = product.rchunks(32).fold(Fr::from(0), horner);
    assert_eq!(value, scalars.iter().map(|scalar| x + scalar).product());
}

#[test]
fn a_scalar_of_r_is_refused_wherever_it_stands() {
    for (function, index, _) in every_list().filter(|list| list.2 == Item::Scalar) {
        let valid = valid_lists(function, 9);
        for position in [0, 4, 8] {
            let mut lists = valid.clone();
            lists[index][32 * position..][..32].copy_from_slice(&Fr::MODULUS.to_bytes_le());
            refuses("r", function, &lists, InvalidScalar);
        }
    }
}

#[test]
fn zero_has_no_inverse_and_a_bad_scalar_is_named_before_it() {
    let zero = [0; 32].to_vec();
    refuses("zero", Function::FrInverse, &[zero.clone(), vec![]], ZeroInverse);
    refuses("both", Function::FrInverse, &[[zero, vec![0xff; 32]].concat(), vec![]], InvalidScalar);
}

/// Encodings that no function accepts, by name.
fn malformed(item: Item) -> Vec<(&'static str, Vec<u8>)> {
    let edit = |sample: Sample, change: &dyn Fn(&mut [u8])| {
        let mut point = sample.encode(item);
        change(&mut point);
        point
    };
    let (valid, last) = (Sample::Valid(0), item.bytes() - 1);
    let modulus = Fq::MODULUS.to_bytes_be();
    let mut points = vec![
        ("the other form's flag", edit(valid, &|point| point[0] ^= COMPRESSED)),
        ("infinity's flag on a point", edit(valid, &|point| point[0] |= INFINITY)),
        ("infinity with a sign", edit(Sample::Zero, &|point| point[0] |= LARGER_Y)),
        ("infinity with a low bit", edit(Sample::Zero, &|point| point[last] = 1)),
        ("all zeros", vec![0; item.bytes()]),
        (
            "p as a coordinate",
            edit(valid, &|point| {
                let flags = point[0] & COMPRESSED;
                point[last - 47..].copy_from_slice(&modulus);
                point[0] |= flags;
            }),
        ),
    ];
    match item {
        // Neither 1 + 4 nor 1 + 4(1 + i) has a square root.
        Item::Compressed(_) => points.push((
            "no y",
            edit(Sample::Zero, &|point| {
                (point[0], point[last]) = (COMPRESSED, 1);
            }),
        )),
        _ => points.extend([
            ("a sign on an uncompressed point", edit(valid, &|point| point[0] |= LARGER_Y)),
            ("off the curve", edit(valid, &|point| point[last] ^= 1)),
            ("of order r on another curve", on_another_curve(item)),
        ]),
    }
    points
}

/// (4x, 8y) passes a subgroup test that trusts the curve equation.
fn on_another_curve(item: Item) -> Vec<u8> {
    if item == Item::Point(Group::G1) {
        let G1Affine { x, y, .. } = G1Affine::generator();
        bytes(G1Affine::new_unchecked(x * Fq::from(4), y * Fq::from(8)))
    } else {
        let G2Affine { x, y, .. } = G2Affine::generator();
        let (four, eight): (ark_bls12_381::Fq2, ark_bls12_381::Fq2) = (4.into(), 8.into());
        bytes(G2Affine::new_unchecked(x * four, y * eight))
    }
}

/// Lists with `point` last in list `index`, beside a zero that might tempt to skip it.
fn beside_zero(function: Function, index: usize, point: &[u8]) -> [Vec<u8>; 2] {
    let samples = [Sample::Valid(1), Sample::Zero];
    let mut lists = lists(function, &samples, &samples);
    lists[index][point.len()..].copy_from_slice(point);
    lists
}

#[test]
fn a_malformed_point_is_refused_even_beside_zero() {
    for (function, index, item) in every_list().filter(|list| list.2 != Item::Scalar) {
        for (fault, point) in malformed(item) {
            refuses(fault, function, &beside_zero(function, index, &point), InvalidPoint);
        }
    }
}

#[test]
fn only_twins_take_points_outside_the_subgroup_and_never_in_a_pairing_s_g2() {
    for (function, index, item) in every_list().filter(|list| list.2 != Item::Scalar) {
        let [first, second] = beside_zero(function, index, &Sample::Stray(1).encode(item));
        let result = Call::new("a stray point", function, &first, &second).everywhere();
        let expected = if is_unchecked(function) && index == 0 { None } else { Some(InvalidPoint) };
        assert_eq!(result.err(), expected, "{}, list {index}", function.name());
    }
}

#[test]
fn a_hash_takes_any_message_and_dst_within_their_limits() {
    for function in [Function::HashToG1, Function::HashToG2] {
        let error = |message: usize, dst: usize| {
            Call::new("a hash", function, &vec![1; message], &vec![2; dst]).everywhere().err()
        };
        assert_eq!([error(0, 1), error(1 << 20, 255)], [None; 2]);
        assert_eq!(error(1, 0), Some(EmptyList));
        assert_eq!([error(1, 256), error((1 << 20) + 1, 1)], [Some(TooManyItems); 2]);
    }
}
