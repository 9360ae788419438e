use ark_bls12_381::Fr;
use ark_ff::{AdditiveGroup, Field, UniformRand};
use ark_std::rand::Rng;
use pairlane_engine::Operation::*;

use crate::{check, encode, rng};

/// Random scalars, mixed with limbs of all ones as integers and in both Montgomery forms.
pub fn scalars(count: usize, seed: usize) -> Vec<Fr> {
    let (rng, two) = (&mut rng(seed), Fr::from(2));
    let u = Fr::from(0xd201_0000_0001_0000_u64);
    let mut hard = vec![Fr::ZERO, Fr::ONE, -Fr::ONE, u, u - Fr::ONE, u * u, u * u - Fr::ONE];
    for radix in [0, 256, 260].map(|bits| two.pow([bits]).inverse().unwrap()) {
        hard.push(-radix);
        hard.extend([52, 64, 128, 208, 254].map(|bits| (two.pow([bits]) - Fr::ONE) * radix));
    }
    let mut draw = || match rng.gen_range(0..3 * hard.len()) {
        index if index < hard.len() => hard[index],
        _ => Fr::rand(rng),
    };
    (0..count).map(|_| draw()).collect()
}

#[test]
fn element_by_element() {
    for count in (1..=18).chain([1000, 16_383, 16_385]) {
        let (a, b) = (scalars(count, count), scalars(count, count + 1));
        let products: Vec<Fr> = a.iter().zip(&b).map(|(a, b)| a * b).collect();
        let sums: Vec<Fr> = a.iter().zip(&b).map(|(a, b)| a + b).collect();
        let (first, second) = (encode(&a), encode(&b));
        check(FrMul, &first, &second, Ok(encode(&products)));
        check(FrAdd, &first, &second, Ok(encode(&sums)));
        check(FrInnerProduct, &first, &second, Ok(encode(&[products.iter().sum::<Fr>()])));

        let units: Vec<Fr> = a.iter().map(|&a| if a == Fr::ZERO { Fr::ONE } else { a }).collect();
        let inverses: Vec<Fr> = units.iter().map(|a| a.inverse().unwrap()).collect();
        check(FrInverse, &encode(&units), &[], Ok(encode(&inverses)));
    }
}

#[test]
fn binomial_products() {
    for count in (1..=140).chain([255, 256, 257, 511, 512, 513, 1057, 2500]) {
        for terms in [scalars(count, count), vec![-Fr::ONE; count]] {
            let mut coefficients = vec![Fr::ONE];
            for term in &terms {
                coefficients.insert(0, Fr::ZERO);
                for i in 1..coefficients.len() {
                    let product = coefficients[i] * term;
                    coefficients[i - 1] += product;
                }
            }
            check(FrBinomialProduct, &encode(&terms), &[], Ok(encode(&coefficients)));
        }
    }
}
