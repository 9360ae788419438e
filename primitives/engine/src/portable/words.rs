//! Sums and differences of 64-bit limbs with no branch. Arkworks' branch on the carry, which is
//! unpredictable, costs a pairing a fifth of its time.

use std::hint::select_unpredictable;

/// a + b + carry, and the carry out.
#[inline(always)]
fn add_word(a: u64, b: u64, carry: bool) -> (u64, bool) {
    // The intrinsics keep a chain of carries in the flags, where the plain form often does not.
    #[cfg(target_arch = "x86_64")]
    {
        let mut sum = 0;
        let carry = std::arch::x86_64::_addcarry_u64(carry.into(), a, b, &mut sum);
        (sum, carry != 0)
    }
    #[cfg(not(target_arch = "x86_64"))]
    a.carrying_add(b, carry)
}

/// a − b − borrow, and the borrow out.
#[inline(always)]
fn sub_word(a: u64, b: u64, borrow: bool) -> (u64, bool) {
    #[cfg(target_arch = "x86_64")]
    {
        let mut difference = 0;
        let borrow = std::arch::x86_64::_subborrow_u64(borrow.into(), a, b, &mut difference);
        (difference, borrow != 0)
    }
    #[cfg(not(target_arch = "x86_64"))]
    a.borrowing_sub(b, borrow)
}

#[inline(always)]
pub fn add<const N: usize>(mut a: [u64; N], b: &[u64; N], mut carry: bool) -> ([u64; N], bool) {
    for i in 0..N {
        (a[i], carry) = add_word(a[i], b[i], carry);
    }
    (a, carry)
}

#[inline(always)]
pub fn sub<const N: usize>(mut a: [u64; N], b: &[u64; N], mut borrow: bool) -> ([u64; N], bool) {
    for i in 0..N {
        (a[i], borrow) = sub_word(a[i], b[i], borrow);
    }
    (a, borrow)
}

/// a mod `modulus`, for a below twice that.
#[inline(always)]
pub fn reduce_once<const N: usize>(a: [u64; N], modulus: &[u64; N]) -> [u64; N] {
    let (less, below) = sub(a, modulus, false);
    array!(|i| select_unpredictable(below, a[i], less[i]))
}

/// a + b + carry mod `modulus`, which leaves the top bit free.
#[inline(always)]
pub fn add_mod<const N: usize>(
    a: [u64; N],
    b: &[u64; N],
    carry: bool,
    modulus: &[u64; N],
) -> [u64; N] {
    reduce_once(add(a, b, carry).0, modulus)
}

/// a − b − borrow mod `modulus`.
#[inline(always)]
pub fn sub_mod<const N: usize>(
    a: [u64; N],
    b: &[u64; N],
    borrow: bool,
    modulus: &[u64; N],
) -> [u64; N] {
    let (difference, negative) = sub(a, b, borrow);
    add(difference, &array!(|i| select_unpredictable(negative, modulus[i], 0)), false).0
}
