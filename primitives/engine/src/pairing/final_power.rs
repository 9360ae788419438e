//! The final exponentiation, by 3(p¹² − 1)/r as in arkworks.

use super::fq12::Fq12;
use crate::{curve::bits_of_u, field::Field};

pub fn raise<F: Field>(value: &Fq12<F>) -> Fq12<F> {
    let factors = Fq12::frobenius_factors();
    let frobenius = |value: &Fq12<F>| value.frobenius(&factors);

    // The power (p⁶ − 1)(p² + 1) leads into the cyclotomic subgroup.
    let unitary = value.conjugate().mul(&value.inverse());
    let f = frobenius(&frobenius(&unitary)).mul(&unitary);

    // The rest is (z − 1)²(z + p)(z² + p² − 1) + 3, where z = −u (ePrint 2020/875).
    let a = to_z(&f).mul(&f.conjugate());
    let a = to_z(&a).mul(&a.conjugate());
    let b = to_z(&a).mul(&frobenius(&a));
    let c = to_z(&to_z(&b)).mul(&frobenius(&frobenius(&b))).mul(&b.conjugate());
    c.mul(&f.cyclotomic_square()).mul(&f)
}

fn to_z<F: Field>(base: &Fq12<F>) -> Fq12<F> {
    let mut power = *base;
    for bit in bits_of_u() {
        power = power.cyclotomic_square();
        if bit {
            power = power.mul(base);
        }
    }
    power.conjugate()
}
