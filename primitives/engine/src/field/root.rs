//! Square roots, for p = 3 mod 4. Callers square the result to learn whether there was one.

use ark_bls12_381::Fq;
use ark_ff::{BigInteger, PrimeField};

use super::{Field, Fq2};

const WINDOW: usize = 5;

/// a^((p − 3)/4) in Fq: the inverse of a square root of a, or else of −a.
pub fn reciprocal<F: Field>(a: &F) -> F {
    kernel!(F, {
        let exponent = Fq::MODULUS >> 2;
        let square = a.square();
        let mut odd_powers = [*a; 1 << (WINDOW - 1)];
        for i in 1..odd_powers.len() {
            odd_powers[i] = odd_powers[i - 1].mul(&square);
        }
        let mut power = *a;
        let mut left = exponent.num_bits() as usize - 1;
        while left > 0 {
            let mut window = 0;
            let mut low = left - 1;
            if exponent.get_bit(low) {
                low = left.saturating_sub(WINDOW);
                while !exponent.get_bit(low) {
                    low += 1;
                }
            }
            for bit in (low..left).rev() {
                power = power.square();
                window = 2 * window + usize::from(exponent.get_bit(bit));
            }
            if window != 0 {
                power = power.mul(&odd_powers[window / 2]);
            }
            left = low;
        }
        power
    })
}

/// A root in Fq2 from one more power in Fq and no inversion (Scott, ePrint 2020/1497, section 6).
pub fn in_fq2<F: Field>(a: &Fq2<F>, norm_root: &F) -> Fq2<F> {
    kernel!(F, {
        let mut half = Fq::MODULUS >> 1;
        half.add_with_carry(&1u64.into());
        let half = F::read(|_, _| half);
        let mean = (a.re + *norm_root).mul(&half);
        // The mean is zero only if a is real, and the norm's other root then gives a itself.
        let mean = F::select(mean.zeros(), &a.re, &mean);
        let reciprocal = reciprocal(&mean);
        let root = reciprocal.mul(&mean);
        let other = reciprocal.mul(&a.im).mul(&half);
        let is_square = root.square().equal(&mean);
        Fq2::select(is_square, &Fq2 { re: root, im: other }, &Fq2 { re: -other, im: root })
    })
}
