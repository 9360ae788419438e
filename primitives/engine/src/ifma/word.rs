//! One 512-bit register, and every instruction that the IFMA arithmetic uses.

#![allow(unsafe_code)]
#![cfg_attr(pairlane_ifma_model, allow(unused_unsafe))]

#[cfg(not(pairlane_ifma_model))]
use std::arch::x86_64::*;
use std::mem::transmute;

#[cfg(pairlane_ifma_model)]
use super::model::*;
use crate::field::Mask;

/// Whether this CPU has the features that [`kernel`] enables, or a model stands in for them.
pub fn is_supported() -> bool {
    cfg!(pairlane_ifma_model)
        || is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512ifma")
}

/// Runs `body` in a function of its own that is compiled for IFMA.
#[inline(always)]
pub fn kernel<R>(body: impl FnOnce() -> R) -> R {
    #[inline(never)]
    #[cfg_attr(not(pairlane_ifma_model), target_feature(enable = "avx512f,avx512dq,avx512ifma"))]
    fn enabled<R>(body: impl FnOnce() -> R) -> R {
        body()
    }
    // SAFETY: this module is reached only once `is_supported` holds.
    unsafe { enabled(body) }
}

/// Eight 64-bit lanes.
#[derive(Clone, Copy)]
pub struct Word(__m512i);

macro_rules! instructions {
    ($($(#[$doc:meta])* fn $name:ident($($argument:tt)*) -> $out:ty = $body:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name($($argument)*) -> $out {
            // SAFETY: these touch no memory, and this module is reached only once `is_supported`
            // holds.
            unsafe { $body }
        }
    )*};
}

impl Word {
    pub const ZERO: Self = Self::splat(0);

    #[inline(always)]
    pub const fn new(lanes: [u64; 8]) -> Self {
        // SAFETY: both types are 64 bytes, for which any bits are valid.
        Self(unsafe { transmute::<[u64; 8], __m512i>(lanes) })
    }

    #[inline(always)]
    pub const fn lanes(self) -> [u64; 8] {
        // SAFETY: both types are 64 bytes, for which any bits are valid.
        unsafe { transmute::<__m512i, [u64; 8]>(self.0) }
    }

    #[inline(always)]
    pub const fn splat(value: u64) -> Self {
        Self::new([value; 8])
    }

    instructions! {
        fn add(self, other: Self) -> Self = Self(_mm512_add_epi64(self.0, other.0));
        fn sub(self, other: Self) -> Self = Self(_mm512_sub_epi64(self.0, other.0));
        fn and(self, other: Self) -> Self = Self(_mm512_and_si512(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(_mm512_or_si512(self.0, other.0));
        /// The low 64 bits of the product.
        fn times(self, other: Self) -> Self = Self(_mm512_mullo_epi64(self.0, other.0));
        /// Adds the low 52 bits of a·b, reading only the low 52 bits of each.
        fn add_low(self, a: Self, b: Self) -> Self = Self(_mm512_madd52lo_epu64(self.0, a.0, b.0));
        /// Adds the high 52 bits of that product.
        fn add_high(self, a: Self, b: Self) -> Self = Self(_mm512_madd52hi_epu64(self.0, a.0, b.0));
        fn left(self, bits: usize) -> Self =
            Self(_mm512_sllv_epi64(self.0, Self::splat(bits as u64).0));
        fn right(self, bits: usize) -> Self =
            Self(_mm512_srlv_epi64(self.0, Self::splat(bits as u64).0));
        fn right_signed(self, bits: usize) -> Self =
            Self(_mm512_srav_epi64(self.0, Self::splat(bits as u64).0));
        fn zeros(self) -> Mask = _mm512_testn_epi64_mask(self.0, self.0);
        fn negatives(self) -> Mask = _mm512_movepi64_mask(self.0);
        fn select(mask: Mask, set: Self, clear: Self) -> Self =
            Self(_mm512_mask_blend_epi64(mask, clear.0, set.0));
        /// One lane, in all eight.
        fn broadcast(self, lane: usize) -> Self =
            Self(_mm512_permutexvar_epi64(Self::splat(lane as u64).0, self.0));
        /// Moves the lanes up, and fills the gap from the top of `below`.
        fn shift(self, below: Self, places: usize) -> Self = {
            let from = Self::new([8, 9, 10, 11, 12, 13, 14, 15]).sub(Self::splat(places as u64));
            Self(_mm512_permutex2var_epi64(below.0, from.0, self.0))
        };
        /// The even lanes of the two in turn, then the odd lanes.
        fn interleave(self, other: Self) -> (Self, Self) = (
            Self(_mm512_unpacklo_epi64(self.0, other.0)),
            Self(_mm512_unpackhi_epi64(self.0, other.0)),
        );
        /// The even pairs of lanes of one and then the other, then the odd pairs.
        fn deal_pairs(self, other: Self) -> (Self, Self) = (
            Self(_mm512_shuffle_i64x2::<0x88>(self.0, other.0)),
            Self(_mm512_shuffle_i64x2::<0xdd>(self.0, other.0)),
        );
    }
}

/// Exchanges rows and lanes.
#[inline(always)]
pub fn transpose(mut rows: [Word; 8]) -> [Word; 8] {
    for i in [0, 2, 4, 6] {
        (rows[i], rows[i + 1]) = rows[i].interleave(rows[i + 1]);
    }
    for i in [0, 1, 4, 5] {
        (rows[i], rows[i + 2]) = rows[i].deal_pairs(rows[i + 2]);
    }
    for i in 0..4 {
        (rows[i], rows[i + 4]) = rows[i].deal_pairs(rows[i + 4]);
    }
    rows
}
