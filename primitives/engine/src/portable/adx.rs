//! Products in Fq with BMI2 and ADX, whose two carry chains no compiler emits.

#![allow(unsafe_code)]

use std::{arch::asm, mem::MaybeUninit, sync::LazyLock};

use ark_bls12_381::FqConfig;
use ark_ff::MontConfig;

use super::element::{Element, Product};

/// The limbs of p, then −1/p mod 2^64.
static MODULUS: [u64; 7] = {
    let [a, b, c, d, e, f] = FqConfig::MODULUS.0;
    [a, b, c, d, e, f, FqConfig::INV]
};

/// Adds rdx times the six limbs at `$limbs` to seven registers, with no carry out.
#[rustfmt::skip]
macro_rules! add_row {
    ($limbs:literal, $t0:literal $t1:literal $t2:literal $t3:literal $t4:literal $t5:literal $t6:literal) => {
        concat!(
            "xor eax, eax\n",
            add_row!(@ $limbs, 0, $t0, $t1), add_row!(@ $limbs, 8, $t1, $t2),
            add_row!(@ $limbs, 16, $t2, $t3), add_row!(@ $limbs, 24, $t3, $t4),
            add_row!(@ $limbs, 32, $t4, $t5), add_row!(@ $limbs, 40, $t5, $t6),
            "mov eax, 0\n adox ", $t6, ", rax\n",
        )
    };
    (@ $limbs:literal, $offset:literal, $low:literal, $high:literal) => {
        concat!(
            "mulx r15, rax, [", $limbs, " + ", $offset, "]\n",
            "adox ", $low, ", rax\n adcx ", $high, ", r15\n",
        )
    };
}

/// Adds the limb of b (rcx) at `$offset` times a (rsi).
macro_rules! multiply_row {
    ($offset:literal, $($t:literal)*) => {
        concat!("mov rdx, [rcx + ", $offset, "]\n", add_row!("rsi", $($t)*))
    };
}

/// Adds the multiple of p (rdi) that clears the lowest register.
macro_rules! reduce_row {
    ($offset:literal, $t0:literal $($t:literal)*) => {
        concat!("mov rdx, [rdi + 48]\n imul rdx, ", $t0, "\n", add_row!("rdi", $t0 $($t)*))
    };
}

macro_rules! montgomery_row {
    ($($arguments:tt)*) => {
        concat!(multiply_row!($($arguments)*), reduce_row!($($arguments)*))
    };
}

/// Multiplies, then moves the finished lowest register to the output (rdi).
macro_rules! product_row {
    ($offset:literal, $t0:literal $($t:literal)*) => {
        concat!(
            multiply_row!($offset, $t0 $($t)*),
            "mov [rdi + ", $offset, "], ", $t0, "\n xor ", $t0, ", ", $t0, "\n",
        )
    };
}

/// Runs six rows on an accumulator that starts as `$start`, and gives its upper six limbs.
/// Each row leaves its lowest register zero, to be the next row's highest.
macro_rules! six_rows {
    ($row:ident, $start:expr, $($operands:tt)*) => {{
        let (start, mut out): ([u64; 6], [u64; 6]) = ($start, [0; 6]);
        asm!(
            $row!(0, "r8" "r9" "r10" "r11" "r12" "r13" "r14"),
            $row!(8, "r9" "r10" "r11" "r12" "r13" "r14" "r8"),
            $row!(16, "r10" "r11" "r12" "r13" "r14" "r8" "r9"),
            $row!(24, "r11" "r12" "r13" "r14" "r8" "r9" "r10"),
            $row!(32, "r12" "r13" "r14" "r8" "r9" "r10" "r11"),
            $row!(40, "r13" "r14" "r8" "r9" "r10" "r11" "r12"),
            inout("r8") start[0] => out[1], inout("r9") start[1] => out[2],
            inout("r10") start[2] => out[3], inout("r11") start[3] => out[4],
            inout("r12") start[4] => out[5], inout("r13") start[5] => _,
            inout("r14") 0u64 => out[0], out("rax") _, out("rdx") _, out("r15") _,
            $($operands)*
        );
        out
    }};
}

/// Proof that the CPU has BMI2 and ADX.
#[derive(Clone, Copy)]
pub struct Adx(());

impl Adx {
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        static DETECTED: LazyLock<bool> =
            LazyLock::new(|| is_x86_feature_detected!("adx") && is_x86_feature_detected!("bmi2"));
        DETECTED.then_some(Self(()))
    }

    /// a·b/2^384 mod p, below 2p.
    #[inline(always)]
    pub fn multiply(self, a: &[u64; 6], b: &[u64; 6]) -> [u64; 6] {
        // SAFETY: `self` proves the features. The code reads only the three arrays.
        unsafe {
            six_rows!(montgomery_row, [0; 6], in("rsi") a, in("rcx") b, in("rdi") &MODULUS,
                options(pure, readonly, nostack))
        }
    }

    #[inline(always)]
    pub fn product(self, a: &Element, b: &Element) -> Product {
        #[inline(never)]
        fn write(a: &Element, b: &Element, out: &mut MaybeUninit<Product>) {
            let halves = out.as_mut_ptr().cast::<[u64; 6]>();
            // SAFETY: `Adx` proves the features. An `Element` is six limbs and a `Product` twelve,
            // of which the code writes the low six.
            unsafe {
                let high = six_rows!(product_row, [0; 6], in("rsi") a, in("rcx") b,
                    in("rdi") halves, options(nostack));
                halves.add(1).write(high);
            }
        }
        let mut out = MaybeUninit::uninit();
        write(a, b, &mut out);
        // SAFETY: `write` has filled both halves.
        unsafe { out.assume_init() }
    }

    /// low/2^384 mod p, at most p.
    #[inline(always)]
    pub fn divide(self, low: &[u64; 6]) -> [u64; 6] {
        // SAFETY: `self` proves the features. The code reads only `MODULUS`.
        unsafe { six_rows!(reduce_row, *low, in("rdi") &MODULUS, options(pure, readonly, nostack)) }
    }
}
