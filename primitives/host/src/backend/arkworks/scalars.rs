//! The operations on lists of scalars.

use alloc::{vec, vec::Vec};

use ark_ff::{Field, batch_inversion};
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};

use crate::{Error, Fr};

type ArkFr = ark_bls12_381::Fr;

/// Up to this many binomials, the schoolbook product beats the FFT.
const SCHOOLBOOK_LIMIT: usize = 64;

pub fn each(a: &[u8], b: &[u8], out: &mut [u8], op: impl Fn(Fr, Fr) -> Fr) -> Result<(), Error> {
    for ((a, b), out) in read(a).zip(read(b)).zip(out.as_chunks_mut().0) {
        *out = op(a?, b?).to_bytes();
    }
    Ok(())
}

pub fn inverse(a: &[u8], out: &mut [u8]) -> Result<(), Error> {
    let mut scalars = read_ark(a)?;
    batch_inversion(&mut scalars);
    write(&scalars, out);
    Ok(())
}

pub fn inner_product(a: &[u8], b: &[u8], out: &mut [u8]) -> Result<(), Error> {
    let sum = read(a).zip(read(b)).try_fold(Fr::ZERO, |sum, (a, b)| Ok(sum + a? * b?));
    sum.map(|sum| out.copy_from_slice(sum.as_ref()))
}

pub fn binomial_product(a: &[u8], out: &mut [u8]) -> Result<(), Error> {
    read_ark(a).map(|scalars| write(&product_tree(&scalars), out))
}

/// The tree splits at powers of two, as its weight assumes.
fn product_tree(scalars: &[ArkFr]) -> Vec<ArkFr> {
    if scalars.len() > SCHOOLBOOK_LIMIT {
        let domain = Radix2EvaluationDomain::new(scalars.len()).expect("the limit is under 2^32");
        let (left, right) = scalars.split_at(domain.size() / 2);
        let [left, right] = [left, right].map(|half| domain.fft(&product_tree(half)));
        let mut product = domain.ifft(&domain.mul_polynomials_in_evaluation_domain(&left, &right));
        // The leading 1 of a product that fills the domain has wrapped around.
        if scalars.len() == domain.size() {
            product[0] -= ArkFr::ONE;
        }
        product.resize(scalars.len() + 1, ArkFr::ONE);
        return product;
    }
    // The product so far is the tail of the list, and grows towards the front.
    let mut coefficients = vec![ArkFr::ONE; scalars.len() + 1];
    for (start, scalar) in scalars.iter().enumerate().rev() {
        coefficients[start] = coefficients[start + 1] * scalar;
        for i in start + 1..scalars.len() {
            let term = coefficients[i + 1] * scalar;
            coefficients[i] += term;
        }
    }
    coefficients
}

fn read(list: &[u8]) -> impl Iterator<Item = Result<Fr, Error>> {
    list.as_chunks().0.iter().map(Fr::from_bytes)
}

fn read_ark(list: &[u8]) -> Result<Vec<ArkFr>, Error> {
    read(list).map(|scalar| Ok(scalar?.to_ark())).collect()
}

fn write(scalars: &[ArkFr], out: &mut [u8]) {
    for (scalar, out) in scalars.iter().zip(out.as_chunks_mut().0) {
        *out = Fr::from_ark(*scalar).to_bytes();
    }
}
