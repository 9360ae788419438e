//! The instructions of `word.rs` in plain Rust, lane by lane, as Intel's manual defines them.
//!
//! With `--cfg pairlane_ifma_model` they replace the real ones, so that a CPU without IFMA can
//! test everything above them.

use std::array::from_fn;

use crate::field::Mask;

#[allow(non_camel_case_types, reason = "it has the name of the type that it stands for")]
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct __m512i([u64; 8]);

fn product(a: u64, b: u64) -> u128 {
    u128::from(low_52(a)) * u128::from(low_52(b))
}

fn low_52(value: u64) -> u64 {
    value & ((1 << 52) - 1)
}

fn count(bits: u64) -> u32 {
    bits.min(64) as u32
}

/// Defines each instruction by the value of its lane `$i`. Inlined, they would take many minutes
/// to compile.
macro_rules! by_lane {
    ($i:ident: $($name:ident($($word:ident),+) = $lane:expr;)*) => {$(
        #[inline(never)]
        pub fn $name($(__m512i($word): __m512i),+) -> __m512i {
            __m512i(from_fn(|$i| $lane))
        }
    )*};
}

by_lane! { i:
    _mm512_add_epi64(a, b) = a[i].wrapping_add(b[i]);
    _mm512_sub_epi64(a, b) = a[i].wrapping_sub(b[i]);
    _mm512_and_si512(a, b) = a[i] & b[i];
    _mm512_or_si512(a, b) = a[i] | b[i];
    _mm512_mullo_epi64(a, b) = a[i].wrapping_mul(b[i]);
    _mm512_madd52lo_epu64(sum, a, b) = sum[i].wrapping_add(low_52(product(a[i], b[i]) as u64));
    _mm512_madd52hi_epu64(sum, a, b) = sum[i].wrapping_add((product(a[i], b[i]) >> 52) as u64);
    _mm512_sllv_epi64(a, bits) = a[i].unbounded_shl(count(bits[i]));
    _mm512_srlv_epi64(a, bits) = a[i].unbounded_shr(count(bits[i]));
    _mm512_srav_epi64(a, bits) = (a[i] as i64).unbounded_shr(count(bits[i])) as u64;
    _mm512_permutexvar_epi64(from, a) = a[from[i] as usize % 8];
    _mm512_permutex2var_epi64(a, from, b) = [a, b].as_flattened()[from[i] as usize % 16];
    _mm512_unpacklo_epi64(a, b) = [a, b][i % 2][i & !1];
    _mm512_unpackhi_epi64(a, b) = [a, b][i % 2][i | 1];
}

pub fn _mm512_shuffle_i64x2<const PAIRS: usize>(a: __m512i, b: __m512i) -> __m512i {
    __m512i(from_fn(|i| [a, b][i / 4].0[2 * (PAIRS >> (i & !1) & 3) + i % 2]))
}

pub fn _mm512_mask_blend_epi64(mask: Mask, clear: __m512i, set: __m512i) -> __m512i {
    __m512i(from_fn(|i| if mask >> i & 1 == 1 { set.0[i] } else { clear.0[i] }))
}

pub fn _mm512_testn_epi64_mask(a: __m512i, b: __m512i) -> Mask {
    mask(|i| a.0[i] & b.0[i] == 0)
}

pub fn _mm512_movepi64_mask(a: __m512i) -> Mask {
    mask(|i| a.0[i] >> 63 == 1)
}

fn mask(is_set: impl Fn(usize) -> bool) -> Mask {
    (0..8).map(|i| Mask::from(is_set(i)) << i).sum()
}
