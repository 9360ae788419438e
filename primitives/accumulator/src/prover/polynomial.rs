//! Polynomials over the scalars, as their coefficients, lowest first.

use ark_bls12_381::Fr as ArkFr;
use ark_ff::{AdditiveGroup, Field};
use pairlane_host::{Fr, Host, Point};

use super::{Error, check_size};

/// ∏(x + e) over `elements`.
pub fn of(elements: &[Fr]) -> Result<Vec<Fr>, Error> {
    Ok(if elements.is_empty() { vec![Fr::ONE] } else { Fr::binomial_product::<Host>(elements)? })
}

/// Σ cᵢ·powers\[i\].
pub fn commit<P: Point>(powers: &[P], coefficients: &[Fr]) -> Result<P, Error> {
    let Some(degree) = coefficients.len().checked_sub(1) else { return Ok(P::INFINITY) };
    check_size(degree, powers.len() - 1)?;
    Ok(P::msm::<Host>(&powers[..=degree], coefficients)?)
}

/// The quotient and the remainder of a division by x + `shift`.
pub fn divide(dividend: &[ArkFr], shift: ArkFr) -> (Vec<ArkFr>, ArkFr) {
    let mut quotient = dividend.to_vec();
    let mut carry = ArkFr::ZERO;
    for coefficient in quotient.iter_mut().rev() {
        (*coefficient, carry) = (carry, *coefficient - shift * carry);
    }
    quotient.pop();
    (quotient, carry)
}

/// The a and b of least degree with a·S + b·P = 1, for S = `set` and P the polynomial of `subset`.
///
/// With Pₜ = P / (x + t) and cₜ = 1 / (S·Pₜ)(−t), interpolation gives a = Σ cₜ·Pₜ. Then by partial
/// fractions b = −Σ cₜ·Sₜ, where Sₜ is the quotient of S by x + t.
pub fn bezout(set: &[Fr], subset: &[Fr]) -> Result<(Vec<Fr>, Vec<Fr>), Error> {
    let (set, product) = (to_ark(set), to_ark(&of(subset)?));
    let (mut a, mut b) = (vec![ArkFr::ZERO; subset.len()], vec![ArkFr::ZERO; set.len() - 1]);
    for (index, shift) in subset.iter().map(Fr::to_ark).enumerate() {
        let (set_quotient, set_value) = divide(&set, shift);
        let (others, _) = divide(&product, shift);
        let (_, others_value) = divide(&others, shift);
        let weight = (set_value * others_value).inverse().ok_or(Error::Present(index))?;
        a.iter_mut().zip(others).for_each(|(sum, term)| *sum += weight * term);
        b.iter_mut().zip(set_quotient).for_each(|(sum, term)| *sum -= weight * term);
    }
    Ok((from_ark(&a), from_ark(&b)))
}

pub fn to_ark(coefficients: &[Fr]) -> Vec<ArkFr> {
    coefficients.iter().map(Fr::to_ark).collect()
}

pub fn from_ark(coefficients: &[ArkFr]) -> Vec<Fr> {
    coefficients.iter().copied().map(Fr::from_ark).collect()
}
